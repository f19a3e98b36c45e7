"""Inline HTML as plain text with styled stretches, so that it can be measured and cut."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from markupsafe import Markup, escape

TWINS = str.maketrans("\u2028\u2029⏴⏵⏶⏷", "  ◂▸▴▾")
"""Characters that no bundled font has and that print as their look-alikes: line separators and small triangles."""
REFERENCE = re.compile(r'<a class="ref" href="#([^"]*)">(.*?)</a>', re.DOTALL)
"""A cross-reference, with the name that it leads to and its label."""
ICON = "\ufffc"
"""What stands in plain text for an `<img>`, whose tag is the last of its stretch."""
_TOKEN = re.compile(r"<(/?)([a-zA-Z][\w-]*)[^>]*>|[^<]+|<")
_SPACES = re.compile(r"[ \t\r\n]+")
_SPACE_THEN_TAGS = re.compile(r" +((?:<(?:a|b|i|em|strong|span|code|br)\b[^>]*>)+)")
_RANGE_DASH = re.compile(r"(?<=\d)–(?=\d)(?![^<]*>)")
_ICON_TAG = re.compile(r'<img class="icon" alt="([^"]*)"[^>]*>')
_PAGE_OF_REFERENCE = re.compile(r'\s*<span class="at"[^>]*>(?:[^<]|<span[^>]*>[^<]*</span>)*</span>')
_TALL = "margin:0;vertical-align:top"
_TALL_HEIGHT = re.compile(rf'<img [^>]*;height:([0-9.]+)em;{_TALL}"')
_EMPTY_ELEMENTS = frozenset({"wbr", "hr"})


class Tag(NamedTuple):
    name: str
    source: str


class Stretch(NamedTuple):
    start: int
    end: int
    tags: tuple[Tag, ...]


class Inline(NamedTuple):
    """Spaces are collapsed as a browser would, and a line break is a newline."""

    text: str
    stretches: tuple[Stretch, ...]

    def excerpt(self, start: int, end: int) -> Markup:
        """The HTML of text[start:end], with its tags opened and closed."""
        end = start + len(self.text[start:end].rstrip(" \n"))
        pieces = []
        first = bisect_right(self.stretches, start, key=lambda stretch: stretch.end)
        for stretch in self.stretches[first : bisect_left(self.stretches, end, key=lambda stretch: stretch.start)]:
            if words := self.text[max(start, stretch.start) : min(end, stretch.end)]:
                pieces += [tag.source for tag in stretch.tags]
                pieces.append(str(escape(words)).replace("\n", "<br>").replace(ICON, ""))
                pieces += [f"</{tag.name}>" for tag in reversed(stretch.tags) if tag.name != "img"]
        return Markup("".join(pieces))


@lru_cache(maxsize=65536)
def read(html: str) -> Inline:
    pieces: list[str] = []
    stretches: list[Stretch] = []
    tags: tuple[Tag, ...] = ()
    length = 0
    for token in _TOKEN.finditer(str(html)):
        name = (token[2] or "").lower()
        if name == "img":
            pieces.append(ICON)
            stretches.append(Stretch(length, length + 1, (*tags, Tag(name, token[0]))))
            length += 1
            continue
        if name and name != "br":
            if name not in _EMPTY_ELEMENTS:
                tags = tags[:-1] if token[1] else (*tags, Tag(name, token[0]))
            continue
        words = "\n" if name else _SPACES.sub(" ", unescape(token[0]).translate(TWINS))
        if not pieces or pieces[-1][-1] in " \n":
            words = words.lstrip(" ")
        if words:
            pieces.append(words)
            stretches.append(Stretch(length, length + len(words), tags))
            length += len(words)
    return Inline("".join(pieces), tuple(stretches))


def steady(html: Markup) -> Markup:
    """The same text, safe from two poor line breaks.

    A range such as 4–6 stays together. And each space before a tag moves inside it, because WeasyPrint breaks after the
    first word of any text whose last space, and only that, overhangs the line.
    """
    if " " not in html:
        return html
    # Text that was pasted from the web has these, and WeasyPrint then breaks its line after the first word.
    html = Markup(str(html).replace('\xa0<a href="http', ' <a href="http'))
    return Markup(_SPACE_THEN_TAGS.sub(r"\1 ", _RANGE_DASH.sub("–\u2060", str(html))))


def unlinked(html: str) -> Markup:
    """The same text without its links: for a drawing, for a link of its own, or to be printed a second time."""
    return Markup(re.sub(r"</?a\b[^>]*>", "", html))


def without_pages(html: str) -> Markup:
    """The text without the "(page 00)" after each reference, for a place where the number could not be filled in."""
    return Markup(_PAGE_OF_REFERENCE.sub("", str(html)))


def references(html: str) -> list[str]:
    """The names that the text's cross-references lead to."""
    return [unescape(name) for name, _ in REFERENCE.findall(html)]


def plain(html: str) -> str:
    """The text alone, on one line. Icons are left out, unless they are all that there is."""
    text = read(html).text.replace("\n", " ")
    if ICON in text:
        text = " ".join(text.replace(ICON, " ").split()) or without_icons(html)
    return text.strip()


def without_icons(html: str) -> str:
    """The text, in which each icon is its description."""
    return read(_ICON_TAG.sub(r"\1", html) if "<img" in html else html).text


def icon_html(source: str, description: str, width: float, height: float) -> Markup:
    """A picture within a line. Its lengths are in ems."""
    tag = Markup('<img class="icon" alt="{}" style="width:{:.2f}em;height:{:.2f}em" src="{}">')
    return tag.format(description, width, height, source)


def tall_picture_html(source: str, description: str, width: float, height: float) -> Markup:
    """A picture that makes its line taller, as in a table's cell. Its lengths are in ems."""
    tag = Markup('<img class="icon" alt="{}" style="width:{:.2f}em;height:{:.2f}em;{}" src="{}">')
    return tag.format(description, width, height, _TALL, source)


def tall_picture_heights(html: str) -> list[float]:
    """In ems."""
    return list(map(float, _TALL_HEIGHT.findall(html)))


def icon_width(tag: Tag) -> float:
    """In ems."""
    found = re.search(r'style="width:([0-9.]+)em', tag.source)
    return float(found[1]) if found else 1


def is_bold_label(html: Markup) -> bool:
    """Whether a paragraph is only a few bold words, which head what follows them."""
    return bool(re.fullmatch(r"<b>[^<.!?]{1,40}</b>:?", html))
