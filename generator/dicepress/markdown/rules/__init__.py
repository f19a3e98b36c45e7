"""The constructs that dicepress adds to CommonMark, one a module. parser.py puts them in order."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token


def line_text(state: "StateBlock", line: int) -> str:
    """A line without its indent and the marks of the lists and quotations that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def push_block(state: "StateBlock", kind: str, first: int, end: int, content: str = "", info: str = "") -> "Token":
    """Add a block that holds no others, and move past its lines."""
    token = state.push(kind, "", 0)
    token.map, token.content, token.info = [first, end], content, info
    state.line = end
    return token


def push_paragraph(state: "StateBlock", first: int, end: int) -> None:
    """Add these lines as one paragraph, whatever is on them, and move past them."""
    state.push("paragraph_open", "p", 1).map = [first, end]
    words = state.push("inline", "", 0)
    words.content, words.map = "\n".join(line_text(state, at) for at in range(first, end)), [first, end]
    state.push("paragraph_close", "p", -1)
    state.line = end


def find_line(state: "StateBlock", first: int, end: int, is_it: Callable[[str], bool]) -> int | None:
    """The first of these lines whose text passes the test."""
    return next((line for line in range(first, end) if is_it(line_text(state, line))), None)


def find_closer(state: "StateBlock", first: int, end: int, closer: str) -> int | None:
    """The first of these lines that is the closer. A vain search is noted in `env`, and is not made again."""
    missing: dict[tuple[str, int], int] = state.env.setdefault("missing_closers", {})
    if missing.get((closer, end), end) <= first:
        return None
    line = find_line(state, first, end, closer.__eq__)
    if line is None:
        missing[closer, end] = first
    return line
