"""The lines of a text as they are typed, for finding secrets before anything is parsed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicepress.markdown.comments import MASK

_PREFIX = re.compile(rf"(?:[\s>{MASK}]|[-*+]\s|\d+[.)]\s|\[\^[^\]]+\]:)*")
_LIST_MARKS = re.compile(r"(?:[> \t]|(?:[-*+]|[0-9]+[.)])[ \t])*+")
FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
HEADING = re.compile(r"(#{1,6})(?:\s|$)|<h([1-6])\b", re.IGNORECASE)
CODE_INDENT = 4


class TypedLine(NamedTuple):
    """`text` is what follows the marks of the lists and quotations that the line is in."""

    start: int
    end: int
    text: str
    indent: int
    quotes: int


def line_at(text: str, at: int) -> TypedLine:
    start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
    line = text[start:] if end < 0 else text[start:end]
    body = _PREFIX.sub("", line, count=1)
    prefix = line.removesuffix(body)
    words = body.replace(MASK, "").rstrip()
    return TypedLine(start, start + len(line), words, len(prefix.expandtabs(CODE_INDENT)), prefix.count(">"))


def lines_after(text: str, line: TypedLine) -> Iterator[TypedLine]:
    while line.end < len(text):
        line = line_at(text, line.end + 1)
        yield line


def item_margin(line: str) -> str:
    """What starts each later line of the items and quotations that this line starts, or is in."""
    marks = _LIST_MARKS.match(line)
    return re.sub(r"[^>\t]", " ", marks[0] if marks else "")


def heading_level(text: str, line: TypedLine) -> int | None:
    if found := HEADING.match(line.text):
        return len(found[1]) if found[1] else int(found[2])
    below = next(lines_after(text, line), line)
    if line.text and re.fullmatch("=+|-{2,}", below.text):
        return 1 if below.text[0] == "=" else 2
    return None


def can_end(line: TypedLine, opener: TypedLine) -> bool:
    """Whether a line is no deeper in quotations or code than the one that opened a block."""
    return line.quotes <= opener.quotes and line.indent < opener.indent + CODE_INDENT


def closes_fence(line: TypedLine, opener: TypedLine, marks: str) -> bool:
    return line.text.startswith(marks) and not line.text.strip(marks[0]) and can_end(line, opener)
