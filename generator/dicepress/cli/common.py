"""Options and output that several commands share."""

import sys
from collections.abc import Iterable
from typing import Annotated

from typer import Option

from dicepress.api import Book, load
from dicepress.cli.like_warnings import gathered, is_weighty
from dicepress.problems import Problem, UsageError, printable

_MOST_SHOWN = 200
BookOption = Annotated[str | None, Option("--book", "-b", metavar="BOOK", help="A path, or overland or jorune.")]
PaperOption = Annotated[str | None, Option(metavar="letter|a4", help="Letter, unless the sheet says otherwise.")]
Use = Annotated[list[str] | None, Option("--use", metavar="READING=OPTION", help="Switch a reading. May be repeated.")]
Json = Annotated[bool, Option("--json", help="Print only JSON.")]
Force = Annotated[bool, Option("--force", help="Replace a file even if dicepress did not make it.")]
Font = Annotated[
    list[str] | None, Option(metavar="FILE", help="A font for letters that the bundled ones lack. May be repeated.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="The same seed gives the same dice.")]


def readings(use: list[str] | None) -> dict[str, str]:
    pairs = [entry.partition("=") for entry in use or ()]
    for name, _, option in pairs:
        if not option:
            raise UsageError(Problem(f"--use {name} names no option", None, "Write, say, --use doubles=any"))
    return {name.strip(): option.strip() for name, _, option in pairs}


def book_of(book: str | None, use: list[str] | None) -> Book:
    return load(book, readings(use)) if book else Book(None, readings(use))


def expression_of(words: list[str]) -> str:
    """An expression may be typed without quotes, as several words."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise UsageError(Problem(f"there is no option {word}", None, "See --help."))
    return " ".join(words)


def say(line: str) -> None:
    print(printable(line))


def print_json(content: object) -> None:
    import json

    print(json.dumps(content, indent=1))


def report(problems: Iterable[Problem]) -> None:
    found = gathered(problems)
    # When there are too many to show, the lesser warnings give way.
    lesser = sum(not is_weighty(problem) for problem in found)
    skipped = max(min(lesser, len(found) - _MOST_SHOWN), 0)
    for problem in [*found[: lesser - skipped], *found[lesser:]][:_MOST_SHOWN]:
        print(problem, file=sys.stderr)
    if found[_MOST_SHOWN:]:
        print(f"... and {len(found) - _MOST_SHOWN} more, which --json lists.", file=sys.stderr)
