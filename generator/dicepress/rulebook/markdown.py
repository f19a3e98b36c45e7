"""The Markdown that a book's text is written in. Raw HTML stays text, and 2*d6*3 stays a product."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MARKS = re.compile(r"[*_`\\\[<&~]")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def _star_in_word(state: Any, silent: bool) -> bool:
    if not re.fullmatch(r"[\w)]\*[\w(]", state.src[max(state.pos - 1, 0) : state.pos + 2]):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _line_break(state: Any, silent: bool) -> bool:
    found = _BREAK.match(state.src, state.pos)
    if found:
        state.pos = found.end()
        if not silent:
            state.push("hardbreak", "br", 0)
    return bool(found)


def new_markdown() -> "MarkdownIt":
    """A parser that others may add rules to."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False})
    markdown.inline.ruler.before("emphasis", "star_in_word", _star_in_word)
    markdown.inline.ruler.before("autolink", "line_break", _line_break)
    return markdown


@cache
def inline_markdown() -> "MarkdownIt":
    return new_markdown().disable("image")
