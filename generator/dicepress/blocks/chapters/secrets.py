"""Secret passages, found line by line so that no quirk of Markdown can hide one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicepress.blocks.chapters.syntax import box_marker

_PREFIX = re.compile(r"(?:[\s>]|[-*+]\s|\d+[.)]\s|\[\^[^\]]+\]:)*")
_CALLOUT = re.compile(r"\[!\s*secret", re.IGNORECASE)
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}|<!--(?!.*-->)|%%(?!.*%%)")
_UNREAD_MARK = re.compile(r"""(?i)\{[^{}]{0,200}\.secret\b[^{}]{0,200}\}|\bclass\s*=\s*["']?[\w -]{0,200}\bsecret\b""")
_CODE_INDENT = 4


class Secret(NamedTuple):
    """Lines first to last, counted from 0. One that is never closed runs to the end of the file."""

    first: int
    last: int
    closed: bool = True


class _Line(NamedTuple):
    """A line's text, after the marks of the lists and quotations that it is in."""

    text: str
    indent: int
    quotes: int


def _split(line: str) -> _Line:
    prefix = _PREFIX.match(line)
    assert prefix
    return _Line(line[prefix.end() :].rstrip(), len(prefix[0].expandtabs(_CODE_INDENT)), prefix[0].count(">"))


def find_secrets(lines: list[str]) -> list[Secret]:
    split = list(map(_split, lines))
    return [*_boxes(split), *_callouts(split)]


def _boxes(lines: list[_Line]) -> Iterator[Secret]:
    """Anything that looks like a secret's start is one, but a ::: in its code or comments is not its end."""
    opened: list[_Line] = []
    first, fence = 0, ""
    for number, line in enumerate(lines):
        if fence:
            fence = "" if fence in line.text else fence
        elif opened and (found := _FENCE.match(line.text)):
            fence = found[0].replace("<!--", "-->")
        elif (marker := box_marker(line.text)) is None:
            continue
        elif marker.kind and (opened or marker.kind.lower() == "secret"):
            first = first if opened else number
            opened.append(line)
        elif opened and line.quotes <= opened[-1].quotes and line.indent < opened[-1].indent + _CODE_INDENT:
            opened.pop()
            if not opened:
                yield Secret(first, number)
    if opened:
        yield Secret(first, len(lines) - 1, closed=False)


def _callouts(lines: list[_Line]) -> Iterator[Secret]:
    """A callout runs to an empty line outside its own quotation."""
    first = None
    for number, line in enumerate([*lines, _Line("", 0, 0)]):
        if first is None and line.quotes and _CALLOUT.match(line.text):
            first = number
        elif first is not None and not line.text and line.quotes < lines[first].quotes:
            yield Secret(first, number - 1)
            first = None


def without(lines: list[str], secrets: list[Secret]) -> list[str]:
    """The lines with every secret one emptied, so that the rest keep their numbers."""
    hidden = {number for secret in secrets for number in range(secret.first, secret.last + 1)}
    return ["" if number in hidden else line for number, line in enumerate(lines)]


def unread_marks(lines: list[str]) -> list[int]:
    """Lines that mark a secret as other tools do, where nothing says how far it runs."""
    return [number for number, line in enumerate(lines) if "secret" in line.lower() and _UNREAD_MARK.search(line)]
