"""A CSV file for each table, which a spreadsheet opens without changing it."""

import csv
import io
import re

from dicepress.interchange.outgoing import NO_RESULT, Outgoing, on_common_dice, words
from dicepress.problems import Problem
from dicepress.rulebook.ranges import Range


def _guarded(html: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return re.sub(r"^(?='*[-=+@])", "'", words(html))


def _rows(table: Outgoing) -> list[tuple[str, ...]]:
    if not table.roll:
        return table.as_written()
    rolled = on_common_dice(table, overlaps=True)
    # With a hyphen, 2-5 would become a date.
    return [
        (
            table.roll if table.roll in ("d66", "d666") else rolled.formula,
            table.headings[0] or "Result",
            *table.headings[1:],
        ),
        *((Range(((low, high),)).printed(), *cells) for low, high, cells in rolled.results),
        *((NO_RESULT, *row.cells) for row in rolled.idle),
    ]


def write(book: str, tables: list[Outgoing], problems: list[Problem]) -> dict[str, bytes]:
    files = {}
    for table in tables:
        text = io.StringIO()
        csv.writer(text).writerows([_guarded(cell) for cell in row] for row in _rows(table))
        # Excel reads UTF-8 only after a byte order mark.
        files[f"{table.name}.csv"] = text.getvalue().encode("utf-8-sig")
    return files
