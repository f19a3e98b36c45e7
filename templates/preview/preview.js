"use strict";

const [title, sheets, statusLine, pdf, problems, pages] =
  ["title", "sheets", "status", "pdf", "problems", "pages"].map((id) => document.getElementById(id));
const PIXELS_A_POINT = 1.6;
const tab = Math.random();
const scrolls = new Map();
let shown = null;
let asking = new AbortController();

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function showSheets(state) {
  document.title = title.textContent = state.title;
  sheets.replaceChildren(...state.sheets.map((name) => element("a", {
    textContent: name, href: `#${encodeURIComponent(name)}`, ariaCurrent: name === state.sheet ? "page" : null,
  })));
  pdf.hidden = !state.pages.length;
  pdf.href = `pdf/${encodeURIComponent(state.sheet)}.pdf`;
}

function showProblems(state) {
  const errors = state.problems.filter((problem) => problem.severity === "error").length;
  const warnings = state.problems.length - errors;
  const counts = [errors && count(errors, "error"), warnings && count(warnings, "warning")].filter(Boolean).join(", ");
  if (Boolean(errors) !== problems.classList.contains("errors")) problems.open = Boolean(errors);
  problems.hidden = !state.problems.length;
  problems.classList.toggle("errors", errors > 0);
  problems.firstChild.textContent = counts + (errors && state.pages.length ? ". These are the last good pages." : "");
  problems.lastChild.replaceChildren(...state.problems.map((problem) => element("pre", {textContent: problem.text})));
  pages.classList.toggle("stale", errors > 0);
}

// Each page keeps its element and its size, so nothing moves, and its old picture stays until the new one has come.
function showPages(state) {
  if (!state.pages.length && state.sheet === shown) return;
  if (state.sheet !== shown) {
    scrolls.set(shown, scrollY);
    pages.replaceChildren();
  }
  while (pages.children.length > state.pages.length) pages.lastChild.remove();
  state.pages.forEach((page, index) => {
    const image = pages.children[index] || pages.appendChild(element("img", {loading: "lazy", alt: `Page ${index + 1}`}));
    image.width = Math.round(page.width * PIXELS_A_POINT);
    image.height = Math.round(page.height * PIXELS_A_POINT);
    if (image.getAttribute("src") !== page.url) image.src = page.url;
  });
  if (state.sheet !== shown) scrollTo(0, scrolls.get(state.sheet) || 0);
  shown = state.pages.length ? state.sheet : null;
}

// The server holds each request until it has something that this page has not seen.
async function follow() {
  let seen = "";
  for (;;) {
    try {
      asking = new AbortController();
      const sheet = new URLSearchParams(`sheet=${location.hash.slice(1)}`).get("sheet");
      const answer = await fetch(`state?${new URLSearchParams({tab, sheet, seen})}`, {signal: asking.signal});
      const state = await answer.json();
      if (state.version !== seen) {
        showSheets(state);
        showProblems(state);
        showPages(state);
        statusLine.textContent = state.building ? "Building…" : count(state.pages.length, "page");
      }
      seen = state.version;
    } catch (error) {
      seen = "";
      if (error.name === "AbortError") continue;
      statusLine.textContent = "The preview has stopped.";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

addEventListener("hashchange", () => asking.abort());
follow();
