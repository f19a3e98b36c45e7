"""Places in a user's files, what is wrong there, and the one error that users see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, Self

Severity = Literal["error", "warning"]
Kind = Literal[
    "cells", "claim", "cycle", "date", "duplicate", "embed", "empty", "export", "expression", "file", "fit", "gap",
    "glyph", "inferred", "input", "invalid", "key", "label", "layout", "limit", "loop", "name", "overflow", "overlap",
    "preflight", "range", "reference", "secret", "setup", "syntax", "table", "type", "unproved", "unreachable",
    "unread", "yaml",
]  # fmt: skip
_QUOTE_WIDTH = 100


class Location(NamedTuple):
    """A stretch of one line. Lines and columns count from 1; 0 means the whole file."""

    file: str
    line: int = 0
    column: int = 0
    width: int = 1
    source: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{max(self.column, 1)}" if self.line else self.file


class Text(str):
    """A string that knows where it was written."""

    where: Location

    def __new__(cls, value: str = "", where: Location = Location("")) -> Self:  # noqa: B008
        text = super().__new__(cls, value)
        text.where = where
        return text

    def at(self, start: int, end: int) -> Location:
        """The place of self[start:end], or of the whole text where that is not on its first line."""
        column = self.where.source.find(self[:end].strip(), max(self.where.column - 1, 0))
        if column < 0:
            return self.where
        indent = len(self) - len(self.lstrip())
        return self.where._replace(column=column + 1 + max(start - indent, 0), width=max(end - start, 1))

    def part(self, start: int, end: int) -> "Text":
        """A slice that keeps its place."""
        return Text(self[start:end], self.at(start, end))


def typed(text: str, name: str = "expression") -> Text:
    """Text that was typed on the command line or passed to the API."""
    return text if isinstance(text, Text) else Text(text, Location(name, 1, 1, len(text), text.partition("\n")[0]))


class Problem(NamedTuple):
    """One fault: its place, its cause and its mend."""

    message: str
    where: Location | None = None
    mend: str = ""
    severity: Severity = "error"
    kind: Kind = "invalid"
    values: tuple[int | str, ...] = ()
    subject: str = ""
    """The name of the definition at fault, where code needs to know it."""
    app_mend: str | None = None
    """What the app says in place of a mend that names an option of a command."""

    @property
    def mend_in_app(self) -> str:
        return self.mend if self.app_mend is None else self.app_mend

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where and self.where.file else ""
        lines = [f"{place}{self.severity}: {self.message}"]
        if self.where and self.where.source.strip():
            lines += _quote(self.where)
        lines += [f"  {line}" for line in self.mend.splitlines()]
        return printable("\n".join(lines))

    def as_json(self) -> dict[str, object]:
        where = self.where or Location("")
        return {
            "file": where.file or None,
            "line": where.line or None,
            "column": max(where.column, 1) if where.line else None,
            "severity": self.severity,
            "kind": self.kind,
            "message": self.message,
            "values": list(self.values),
            "mend": self.mend,
        }


def _quote(where: Location) -> list[str]:
    column = max(where.column - 1, 0)
    skip = max(column - _QUOTE_WIDTH // 2, 0) if len(where.source) > _QUOTE_WIDTH else 0
    shown = where.source[skip : skip + _QUOTE_WIDTH].replace("\t", " ").rstrip()
    carets = "^" * max(min(where.width, len(shown) - column + skip), 1)
    return [f"{where.line:>5} | {shown}", f"      | {' ' * (column - skip)}{carets}"]


def printable(text: str) -> str:
    """The text without the control codes through which a book could drive a terminal."""
    return "".join(char if char.isprintable() or (char.isspace() and char != "\r") else "\ufffd" for char in text)


class DicepressError(Exception):
    """A fault in what the user gave, as opposed to a bug. It carries every problem found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UsageError(DicepressError):
    """A wrong call, such as a path that is not there. The command exits with 2."""


class Overworked(DicepressError):
    """A figure was refused for its cost. That ends the run, since the next could take as long to refuse."""


def fault(message: str, where: Location | None = None, mend: str = "", kind: Kind = "invalid") -> DicepressError:
    """An error of one problem, ready to raise."""
    return DicepressError(Problem(message, where, mend, kind=kind))


@contextmanager
def collecting(problems: list[Problem]) -> Iterator[None]:
    """Note a fault and carry on, so that one run reports them all."""
    try:
        yield
    except Overworked as error:
        raise Overworked(*dict.fromkeys([*problems, *error.problems])) from None
    except DicepressError as error:
        problems.extend(error.problems)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def suggest(word: str, known: Iterable[str]) -> str:
    """A mend for an unknown name: the nearest known one, or else the choices."""
    from difflib import get_close_matches

    names = {name.lower(): name for name in known}
    if nearest := get_close_matches(word.lower(), names, 1):
        return f'Did you mean "{names[nearest[0]]}"?'
    listed = list(names.values())
    return f"Choose from: {', '.join(listed[:20])}{', ...' if listed[20:] else '.'}" if listed else ""


def counted(count: int, thing: str) -> str:
    """Words for a message, such as "1 page" and "2 pages"."""
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"
