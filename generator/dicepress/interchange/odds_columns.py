"""Compares a table's own column of percentages with the exact odds."""

import re
from fractions import Fraction
from itertools import accumulate

from dicepress.dice.verdicts import judge, read_figure, restated
from dicepress.interchange.found import ImportedTable
from dicepress.interchange.prose import plain
from dicepress.problems import Problem, Text

_ODDS_HEADING = re.compile(r"(?:[^\w#]|chances?|odds|prob\w*|percent\w*|likelihood|frequency|approx\w*|exact|pct|p)+")


def _figure(cell: Text, in_percent: bool) -> list[Text]:
    """The figures in a cell such as `16.7%` or `6/36 (17%)`."""
    parts = [part.strip() for part in re.split(r"[()=]", plain(cell).lstrip("~≈ ")) if part.strip()]
    parts = [f"{part}%" if in_percent and re.fullmatch("[<>]? ?[0-9.,]+", part) else part for part in parts]
    return [Text(part, cell.where) for part in parts] if all(map(read_figure, parts)) else []


def _total(figures: list[list[Text]]) -> Fraction:
    return sum((read.value for cell in figures if cell and (read := read_figure(cell[0]))), Fraction(0))


def odds_columns(table: ImportedTable) -> dict[int, list[list[Text]]]:
    """The figures of each column that may be giving the rows' chances."""
    if not table.roll:
        return {}
    found = {}
    for index, heading in enumerate(table.headings):
        cells = [row.cells[index] for row in table.rows]
        is_named = bool(_ODDS_HEADING.fullmatch(plain(heading).lower()))
        if not is_named and not any(len(cell) < 12 and "%" in cell for cell in cells[:3]):
            continue
        # A row that is never rolled may be the total.
        cells = [
            cell if row.range and row.range.spans else Text("") for cell, row in zip(cells, table.rows, strict=True)
        ]
        figures = [_figure(cell, in_percent=False) for cell in cells]
        if "%" in heading or (_total(figures) > 20 and not any("%" in cell for cell in cells)):
            figures = [_figure(cell, in_percent=True) for cell in cells]
        if sum(map(bool, figures)) >= 0.6 * len(cells):
            found[index] = figures
    return found


def verify_odds(table: ImportedTable, chances: list[Fraction]) -> list[Problem]:
    """Find the wrong figures in the table's own odds. A table that has its own is printed without a second set."""
    below = list(accumulate(chances, initial=Fraction(0)))
    meanings = (chances, below[1:], [below[-1] - total for total in below[:-1]])
    problems = []
    for index, figures in odds_columns(table).items():
        heading = plain(table.headings[index])
        is_named = bool(_ODDS_HEADING.fullmatch(heading.lower()))
        faults = min((_faults(table, figures, exact) for exact in meanings), key=len)
        agrees = len(faults) <= 0.4 * sum(map(bool, figures))
        if is_named and not agrees and abs(_total(figures) - 1) <= Fraction(1, 5):
            faults, agrees = _faults(table, figures, chances), True
        if agrees:
            table.hides_odds = True
            problems += faults if is_named else [fault._replace(severity="warning") for fault in faults]
        elif is_named:
            message = f'the column "{heading}" does not give the odds of {table.roll}, so it is not verified'
            problems.append(Problem(message, table.where, "If it should, check the die.", "warning", "claim"))
    return problems


def _faults(table: ImportedTable, figures: list[list[Text]], exact: list[Fraction]) -> list[Problem]:
    problems = []
    is_sure = not table.inferred and not table.die and "overlap" not in table.excused
    for row, cell, chance in zip(table.rows, figures, exact, strict=True):
        for says in cell:
            if (verdict := judge(says, chance)) != "holds":
                shown = restated(says, chance)
                message = f"the row for {row.range} says {says}, but its chance on {table.roll} is {chance}"
                mend = f"Write {shown}." if verdict == "wrong" else f"It was cut short, not rounded. Write {shown}."
                is_error = verdict == "wrong" and is_sure
                problems.append(Problem(message, says.where, mend, "error" if is_error else "warning", "claim"))
    return problems
