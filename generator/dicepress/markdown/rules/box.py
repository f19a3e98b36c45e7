r"""Lines that open and close a box, as `::: sidebar Title` and `:::` do, or that break the page, as `\page` does."""

import re
from typing import TYPE_CHECKING, NamedTuple

from dicepress.markdown.dialects.settings import words_in_settings
from dicepress.markdown.rules import line_text, push_block

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

GROUP = "{group}"
"""The kind of a box that only holds blocks together, and is not drawn."""
_BREAK = r"\\(?:page(?: ?\{[^{}]*\})?|newpage|(?i:pagebreak(?:num)?)|clear(?:double)?page)|@={5,}+"
_PAGE_BREAK = re.compile(rf"{_BREAK}|<div\b[^<>]*> ?(?:{_BREAK}) ?</div>")
_TITLE = re.compile(r"""\b(?:title|name)=(?:"([^"]*)"|'([^']*)')""")
_BOX = re.compile(
    r":{3,}\s*(?:\{(?P<braced>(?:=\"[^\"]{0,500}+\"|='[^']{0,500}+'|[^{}])*+)\}|\.?(?P<kind>[\w-]*))[\s:]*(?P<title>.*)"
)


class Marker(NamedTuple):
    """A line of colons. One without a kind ends a box."""

    kind: str
    title: str


def box_marker(line: str) -> Marker | None:
    """Of several kinds in braces, as Pandoc has them, secret wins."""
    if not (found := _BOX.fullmatch(line)):
        return None
    title, braced = found["title"].rstrip(": "), found["braced"] or ""
    title = re.sub(r'^\[(.*)\]$|^\{title="(.*)"\}$', r"\1\2", title)  # As Docusaurus writes it.
    named = _TITLE.search(braced)
    title, braced = title or ("".join(named.groups("")) if named else ""), _TITLE.sub("=", braced)
    kinds = [found["kind"]] if found["kind"] else re.findall(r"(?<!\S)\.?([\w-]+)(?!\S)", braced)
    if kinds:
        return Marker(min(kinds, key=lambda kind: kind.lower() != "secret"), title)
    return Marker("box" if title or braced else "", title)


def push_marker(state: "StateBlock", line: int, family: str, kind: str, title: str = "", lines: int = 1) -> "Token":
    """Add the start of a box, or with no kind the end of the last box of the same family."""
    token = push_block(state, "box_marker", line, line + lines, title, kind)
    token.markup, token.meta["title"] = family, title
    return token


def box(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    marker = None if state.is_code_block(line) else box_marker(line_text(state, line))
    if marker and not silent:
        stats = _stats(state, line) if state.env.get("keeps_lines") else ""
        push_marker(state, line, ":::", marker.kind, ", ".join(filter(None, (marker.title, stats))))
    return marker is not None


def _stats(state: "StateBlock", line: int) -> str:
    """The words that a filter of Pandoc's would show from a box's settings, as in `::: {.monster hp="5"}`."""
    found = _BOX.fullmatch(line_text(state, line))
    return words_in_settings(_TITLE.sub("", found["braced"] or ""), state.env["leave_out"]) if found else ""


def page_break(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    found = bool(_PAGE_BREAK.fullmatch(line_text(state, line))) and not state.is_code_block(line)
    if found and not silent:
        push_block(state, "page_break", line, line + 1)
    return found
