"""Secret passages, found line by line so that no quirk of Markdown can hide one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MARKER = re.compile(r"(?:[\s>]|[-*+]\s|\d+[.)]\s)*:{3,}\s*\{?\s*\.?([\w-]*)")
_CALLOUT = re.compile(r"[\s>]*>\s*\[!\s*secret", re.IGNORECASE)


class Secret(NamedTuple):
    """Lines first to last, counted from 0. One that is never closed runs to the end of the file."""

    first: int
    last: int
    closed: bool = True


def find_secrets(lines: list[str]) -> Iterator[Secret]:
    depth = first = 0
    quoted = None
    for number, line in enumerate([*lines, ""]):
        if marker := _MARKER.match(line):
            if depth:
                depth += 1 if marker[1] else -1
                if not depth:
                    yield Secret(first, number)
            elif marker[1].lower() == "secret":
                depth, first = 1, number
        if quoted is None and _CALLOUT.match(line):
            quoted = number
        elif quoted is not None and not line.strip():
            yield Secret(quoted, number - 1)
            quoted = None
    if depth:
        yield Secret(first, len(lines) - 1, closed=False)


def without(lines: list[str], secrets: list[Secret]) -> list[str]:
    """The lines with every secret one emptied, so that the rest keep their numbers."""
    hidden = {number for secret in secrets for number in range(secret.first, secret.last + 1)}
    return ["" if number in hidden else line for number, line in enumerate(lines)]
