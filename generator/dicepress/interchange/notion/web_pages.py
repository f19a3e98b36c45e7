"""A page that Notion exported as HTML, with ordinary tags for what it marks only by class."""

import re

from dicepress.markdown.line_ends import only_line_ends
from dicepress.markdown.links import EXPORT_ID

TO_PAGE = "data-to-page"
"""The attribute of a link that leads to another page of the notes."""
# Icons, and what a bookmark quotes from the web.
_FURNITURE = re.compile(
    r'<img (?:src="[^"<>]*+" )?class="(?:icon|bookmark-image)\b[^<>]*+>|<span class="icon">[^<>]*+</span>'
    r'|<div class="bookmark-(?:description|href)">(?:[^<>]++|<img [^<>]*+>)*+</div>'
)
_TOGGLE_HEADING = re.compile(
    r'(?s)<summary style="font-weight:600;font-size:(1\.875|1\.5|1\.25)em[^<>]*+>((?:(?!</?summary).)*+)</summary>'
)
_LEVELS = {"1.875": 1, "1.5": 2, "1.25": 3}
_CALLOUT = re.compile(r'<figure [^<>]{0,200}?class="[^"<>]{0,80}?\bcallout\b')
_FIGURE_EDGE = re.compile(r"</?figure\b[^<>]*+>")
_TICK_BOX = re.compile(r'<div class="checkbox checkbox-(on|off)"></div>')
_NEXT_CHOICE = re.compile(r'(?<=</span>)(?=<span class="selected-value)')
_PAGE_LINK = re.compile(rf'<a (?=href="[^"<>:]*?%20{EXPORT_ID}\.html")')
_ATTACHMENT = re.compile(r'(<div class="source">\s*+<a [^<>]*+>\s*+)([^<>\s]*+)')


def as_ordinary_page(html: str) -> str:
    """The page, line for line."""
    html = _FURNITURE.sub(only_line_ends, html)
    html = _TOGGLE_HEADING.sub(lambda found: f"<h{_LEVELS[found[1]]}>{found[2]}</h{_LEVELS[found[1]]}>", html)
    html = _TICK_BOX.sub(lambda box: "☑ " if box[1] == "on" else "☐ ", html)
    html = _ATTACHMENT.sub(lambda link: link[1] + link[2].replace("%20", " "), html)
    return _with_callouts(_PAGE_LINK.sub(f"<a {TO_PAGE} ", _NEXT_CHOICE.sub(", ", html)))


def _with_callouts(html: str) -> str:
    """A callout is a figure, which may hold others."""
    are_callouts: list[bool] = []

    def edge(tag: re.Match[str]) -> str:
        if tag[0].startswith("</"):
            is_callout = bool(are_callouts) and are_callouts.pop()
        else:
            are_callouts.append(is_callout := bool(_CALLOUT.match(tag[0])))
        return tag[0].replace("figure", "blockquote", 1) if is_callout else tag[0]

    return _FIGURE_EDGE.sub(edge, html)
