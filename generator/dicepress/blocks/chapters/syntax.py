"""What chapters add to Markdown: boxes, page breaks, footnotes and wiki links."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from dicepress.rulebook.markdown import new_markdown

_BOX = re.compile(r":{3,}\s*(?:\{(?P<braced>[^{}]*)\}|\.?(?P<kind>[\w-]*))[\s:]*(?P<title>.*)")
_PAGE = re.compile(r"\\(?:page|newpage|pagebreak)")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\](?!\()")
# The parser drops what is nested deeper than this.
_MOST_NESTED = 100
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


class Marker(NamedTuple):
    """A line of colons. One without a kind ends a box."""

    kind: str
    title: str


def box_marker(line: str) -> Marker | None:
    """Of several kinds in braces, as Pandoc has them, secret wins."""
    if not (box := _BOX.fullmatch(line)):
        return None
    title, braced = box["title"].rstrip(": "), box["braced"] or ""
    kinds = [box["kind"]] if box["kind"] else re.findall(r"(?<!\S)\.?([\w-]+)(?!\S)", braced)
    kinds.sort(key=lambda kind: kind.lower() != "secret")
    return Marker(kinds[0] if kinds else "box" * bool(title or braced), title)


@cache
def chapter_markdown() -> MarkdownIt:
    """Raw HTML is parsed only so that its text can be kept; none of it is passed on."""
    markdown = new_markdown()
    markdown.options.update({"html": True, "maxNesting": _MOST_NESTED})
    markdown.enable(["table", "strikethrough", "html_block", "html_inline", "image"])
    markdown.use(footnote_plugin, move_to_end=False)
    markdown.block.ruler.before("table", "marker", _marker, {"alt": _INTERRUPTS})
    markdown.block.ruler.before("html_block", "html_table", _html_table, {"alt": _INTERRUPTS})
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)
    return markdown


def _marker(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line that opens or closes a box, or breaks the page."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
    box = box_marker(text)
    if state.is_code_block(line) or not (box or _PAGE.fullmatch(text)):
        return False
    if not silent:
        token = state.push("box_marker" if box else "page_break", "", 0)
        token.map = [line, line + 1]
        if box:
            token.info, token.content = box
        state.line = line + 1
    return True


def _html_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """An HTML table to its closing tag. Markdown would end it at the first empty line."""
    start = state.bMarks[line] + state.tShift[line]
    if state.is_code_block(line) or state.src[start : start + 6].lower() != "<table":
        return False
    depth = 0
    for last in range(line, end):
        text = state.src[state.bMarks[last] : state.eMarks[last]].lower()
        depth += text.count("<table") - text.count("</table")
        if not 0 < depth < _MOST_NESTED:
            break
    if depth <= 0 and not silent:
        token = state.push("html_block", "", 0)
        token.map, token.content = [line, last + 1], state.getLines(line, last + 1, state.blkIndent, True)
        state.line = last + 1
    return depth <= 0


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("wiki_image" if found[1] else "wiki_link", "", 0)
        token.info, token.content = found[2].strip(), (found[3] or "").strip()
    state.pos = found.end()
    return True
