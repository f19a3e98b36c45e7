"""A book's table on its way out, put on dice that other tools can roll."""

import re
from bisect import bisect_left, bisect_right
from fractions import Fraction
from html import unescape
from math import gcd, lcm
from typing import NamedTuple

from dicepress.dice.api import odds
from dicepress.dice.limits import MAX_SIDES
from dicepress.problems import Location, Problem, fault
from dicepress.rulebook.ranges import Range

NO_RESULT = "—"
_PLAIN_SUM = re.compile(r"[0-9]*d[0-9]+(?:[-+](?:[0-9]*d[0-9]+|[0-9]+)){0,8}")


class Entry(NamedTuple):
    """A row. Its cells are HTML; `key` is what a table with no roll prints in place of a range."""

    range: Range
    cells: tuple[str, ...]
    key: str = ""


class Outgoing(NamedTuple):
    """A table with its figures worked out. `chances` has every total of its roll, and is empty without one."""

    name: str
    title: str
    text: str
    key_heading: str
    headings: tuple[str, ...]
    rows: tuple[Entry, ...]
    roll: str
    chances: dict[int, Fraction]
    exact: bool
    secret: bool
    where: Location

    def as_written(self) -> list[tuple[str, ...]]:
        """The header and rows of a table with no roll."""
        rows = [(self.key_heading, *self.headings), *((row.key, *row.cells) for row in self.rows)]
        return rows if any(row.key for row in self.rows) else [row[1:] for row in rows]

    def warning(self, message: str, mend: str = "") -> Problem:
        return Problem(f'table "{self.name}" {message}', self.where, mend, "warning", "export")


class Result(NamedTuple):
    """One closed range of a die that every tool has."""

    low: int
    high: int
    cells: tuple[str, ...]


class Rolled(NamedTuple):
    """`idle` has the rows that no roll gives."""

    formula: str
    results: list[Result]
    idle: list[Entry]


def words(html: str) -> str:
    """The bare text of a cell."""
    return unescape(re.sub(r"<[^>]*>", "", re.sub(r"<br ?/?>\n?", "\n", html))).strip()


def joined(table: Outgoing, cells: tuple[str, ...]) -> str:
    """All of a row's columns as one, each after the first under its heading."""
    labelled = (
        f"{heading}: {cell}" if heading else cell
        for heading, cell in zip(table.headings[1:], cells[1:], strict=True)
        if cell
    )
    return "; ".join(filter(None, (cells[0], *labelled)))


def _same_dice(table: Outgoing, shift: bool) -> tuple[str, int] | None:
    """A plain formula with the roll's very odds, and what it adds to each total."""
    roll, low, high = table.roll.replace(" ", "").lower(), min(table.chances), max(table.chances)
    offset = 1 - low if shift and low < 0 else 0
    if roll in ("d66", "d666"):
        return "1d6*100+" * (roll == "d666") + "1d6*10+1d6", 0
    if _PLAIN_SUM.fullmatch(roll) and not re.search("d66+(?![0-9])", roll) and not offset:
        return re.sub(r"(?<![0-9])d", "1d", roll), 0
    for count in range(1, min(high - low, 30) + 1):
        sides = (high - low) // count + 1
        is_likely = (high - low) % count == 0 and table.chances[low] == Fraction(1, sides**count)
        if is_likely and sides not in (66, 666):
            added, offset = (0, count - low) if offset else (low - count, 0)
            if odds(f"{count}d({sides}) + {low - count}").outcomes == table.chances:
                return f"{count}d{sides}" + (f"{added:+}" if added else ""), offset
    return None


def _groups(table: Outgoing) -> list[tuple[tuple[int, ...], list[int]]]:
    """Runs of totals that give the same rows, with the numbers of those rows."""
    totals = sorted(table.chances)
    matches: list[list[int]] = [[] for _ in totals]
    for number, row in enumerate(table.rows):
        for low, high in row.range.spans:
            for index in range(bisect_left(totals, low), bisect_right(totals, high)):
                matches[index] += [number] * (number not in matches[index][-1:])
    runs: list[tuple[tuple[int, ...], list[int]]] = []
    for total, numbers in zip(totals, matches, strict=True):
        if not runs or runs[-1][0] != tuple(numbers):
            runs.append((tuple(numbers), []))
        runs[-1][1].append(total)
    return runs


def _weights(table: Outgoing, runs: list[tuple[tuple[int, ...], list[int]]]) -> list[int]:
    """How many of the roll's equally likely outcomes fall in each run."""
    chances = [sum((table.chances[total] for total in totals), Fraction(0)) for _, totals in runs]
    scale = lcm(*(chance.denominator for chance in table.chances.values()))
    weights = [int(chance * scale) for chance in chances]
    if scale > 1000:
        weights = [weight // gcd(*weights) for weight in weights] if len(weights) > 1 else [1]
    if not table.exact or sum(weights) > MAX_SIDES:
        message = (
            f'table "{table.name}" cannot be exported: no die of up to {MAX_SIDES:,} sides has the odds of {table.roll}'
        )
        raise fault(message, table.where, "Give it a simpler roll, or mark it hidden: true to leave it out.", "export")
    return weights


def on_common_dice(table: Outgoing, *, overlaps: bool, negatives: bool = True, weighted: bool = False) -> Rolled:
    """The table with closed ranges and unchanged odds: on its own dice where those are plain, else on one big die.

    A gap gets a row that says so. Without `overlaps`, rows that share a total become one.
    """
    runs = _groups(table)
    same = None if weighted else _same_dice(table, shift=not negatives)
    if same and table.exact:
        formula, ends = same[0], [(totals[0] + same[1], totals[-1] + same[1]) for _, totals in runs]
    else:
        weights, ends, top = _weights(table, runs), [], 0
        # On a die of 66 sides, d66 would be read as two digits.
        factor = 2 if not weighted and sum(weights) in (66, 666) else 1
        for weight in weights:
            ends.append((top + 1, top := top + weight * factor))
        formula = f"1d{top}"
    results: list[Result] = []
    places: dict[tuple[int, ...], tuple[int, int]] = {}
    for index, ((numbers, _), (low, high)) in enumerate(zip(runs, ends, strict=True)):
        for group in [(number,) for number in numbers] if overlaps and numbers else [numbers]:
            place, last_run = places.get(group, (len(results), -2))
            if last_run == index - 1:
                results[place] = results[place]._replace(high=high)
            else:
                place = len(results)
                results.append(Result(low, high, _merged(table, group)))
            places[group] = place, index
    used = {number for numbers, _ in runs for number in numbers}
    return Rolled(formula, results, [row for number, row in enumerate(table.rows) if number not in used])


def _merged(table: Outgoing, numbers: tuple[int, ...]) -> tuple[str, ...]:
    if not numbers:
        return (NO_RESULT, *[""] * (len(table.headings) - 1))
    return tuple(
        "; ".join(filter(None, column)) for column in zip(*(table.rows[n].cells for n in numbers), strict=True)
    )
