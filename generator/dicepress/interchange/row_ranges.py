"""Gives each row of a table its range, and reports the roll cells that have none."""

import re
from itertools import pairwise
from math import inf

from dicepress.interchange.found import ImportedRow, ImportedTable
from dicepress.interchange.prose import literal, plain
from dicepress.interchange.roll_cells import (
    bounds,
    chance_in,
    is_mistyped,
    is_natural,
    is_nothing,
    range_in,
    ranges_in,
    remarked_range,
    undated,
)
from dicepress.interchange.which_die.die_names import faces
from dicepress.problems import Problem, Text
from dicepress.rulebook.ranges import Range, range_of

_OTHERWISE = re.compile(
    r"(?i)(?:otherwise|(?:anything |everything )?else|(?:any |all )?others?(?: rolls?| results?)?):?"
)
_MOST_OTHER_ROLLS = 100
# In words.
_FEWEST_OF_A_HUNDRED = 20
_LONGEST_KEY = 3


def read_keys(table: ImportedTable) -> None:
    dated = []
    for row in table.rows[: _start_of_footnotes(table)]:
        if row.range:
            continue
        if mended := undated(row.key):
            row.range = mended
            dated.append(row)
        elif found := range_in(row.key):
            row.range = found
            if is_natural(row.key):
                table.excused["overlap"] = "A row for the dice as they fall may come before the others."
                _open_with(row, f"{plain(row.key)}:")
            elif len(set(found.spans)) < len(found.spans):
                table.doubt("A row such as 6 & 6 is for the dice as they fall, and not for their total.")
        elif is_nothing(row.key):
            row.range = Range(())
        elif remarked := remarked_range(row.key):
            row.range = remarked[0]
            _open_with(row, remarked[1])
            table.excused.setdefault("gap", "The words in one of its roll cells may stand for more rolls.")
        else:
            _report_key(table, row.key, any(row.cells))
    if dated:
        first = dated[0]
        message = f'a spreadsheet has turned ranges into dates: "{plain(first.key)}" is read as {first.range}'
        mend = "Format the roll column as text and type its ranges again."
        table.warn(message + (f", and {len(dated) - 1} more" if dated[1:] else ""), mend, "date", first.key.where)
        table.doubt("Some of its ranges were saved as dates.")
    if _are_bands_of_percentages(table):
        table.doubt("Its rows are percentages, each of which starts where the last one ends.")
    _read_loose_signs(table)
    _read_first_zero(table)
    _read_last_zero(table)
    _split_chances(table)


def _start_of_footnotes(table: ImportedTable) -> int:
    """How many rows come before those at the foot that are only a sentence, which may open with a note's number."""
    end = len(table.rows)
    while end and not any(table.rows[end - 1].cells) and len(table.rows[end - 1].key.split()) > _LONGEST_KEY:
        end -= 1
    highest = bounds(ranges_in([row.key for row in table.rows[:end]]))[1]
    # A row that has only lost its bar goes on from the numbers above it.
    goes_on = any((found := remarked_range(row.key)) and found[0].low > highest for row in table.rows[end:][:1])
    return len(table.rows) if goes_on or not highest else end


def _open_with(row: ImportedRow, words: str) -> None:
    """Only its range is printed for a roll cell, so any words that matter there go before the result."""
    row.cells[0] = Text(f"{literal(words)} {row.cells[0]}".strip(), row.cells[0].where)


def read_other_rolls(table: ImportedTable) -> None:
    """A row such as `Otherwise` takes the rolls that the other rows leave. This is known only once the die is."""
    rest = [row for row in table.rows if row.range is None]
    if len(rest) != 1 or not table.roll or table.modifier or not _OTHERWISE.fullmatch(plain(rest[0].key)):
        return
    ranges, totals = table.ranges, faces(table.roll)[: _MOST_OTHER_ROLLS + 1]
    others = [total for total in totals if not any(found.covers(total) for found in ranges[:_MOST_OTHER_ROLLS])]
    if others and len(totals) <= _MOST_OTHER_ROLLS:
        rest[0].range = range_of(others)
        table.problems = [each for each in table.problems if each.kind != "range" or each.where != rest[0].key.where]


def read_blank_first_roll(table: ImportedTable) -> None:
    """A first result with a blank roll cell takes the lowest roll of a named die, if no other row has it."""
    totals = faces(table.roll) if table.roll and not table.inferred and not table.modifier else ()
    if len(table.rows) < 3 or len(totals) < 2:
        return
    first, second = table.rows[:2]
    is_left = second.range and second.range.spans and second.range.low == totals[1] == bounds(table.ranges)[0]
    if is_left and not first.key and all(first.cells):
        first.range = range_of(totals[:1])
        first.key = Text(str(totals[0]), first.key.where)
        table.warn(
            f"the first row has no roll, so it is read as {totals[0]}", "Write its number.", "range", first.key.where
        )


def _are_bands_of_percentages(table: ImportedTable) -> bool:
    do_touch = all(above.high == below.low for above, below in pairwise(table.ranges))
    return do_touch and len(table.ranges) > 1 and all("%" in row.key for row in table.rows)


def _split_chances(table: ImportedTable) -> None:
    """Percentages in the roll cells become a column, which is verified like any other."""
    if any(chance_in(row.key) for row in table.rows):
        table.headings = [*table.headings, "Chance"]
        for row in table.rows:
            row.cells = [*row.cells, Text(literal(chance_in(row.key)), row.key.where)]


def _report_key(table: ImportedTable, key: Text, has_text: bool) -> None:
    message, mend = f'"{plain(key)[:60]}" is not a range', "Write a number or a range, such as 4 or 2-5."
    if is_mistyped(key):
        table.problems.append(Problem(message, key.where, mend, kind="range"))
    elif has_text or any(map(str.isdigit, key)):
        table.warn(f"{message}, so its row is kept but never rolled", mend, "range", key.where)
        table.doubt("One of its roll cells could not be read.")


def _read_loose_signs(table: ImportedTable) -> None:
    """Read a sign beside a number as the next row shows that it is meant.

    `7-` is only 7 straight after a row that ends at 6. `-6` and `<6` are 6 or less straight before a row that starts
    at 7, and `+10` and `>10` are 10 or more straight after one that ends at 9. Rows may also fall.
    """
    for above, row in pairwise(table.rows):
        number = _number_in(row.key, "([0-9]+) ?[-–]") if row.key.rstrip("*_ ").endswith(("-", "–")) else -inf
        if above.range and above.range.spans and above.range.low > -inf and number == above.range.high + 1:
            row.range = Range(((number, number),))
    rows = [(row, row.range) for row in table.rows if row.range and row.range.spans]
    if len(rows) < 3:
        return
    if rows[1][1].low > rows[-2][1].low or (len(rows) == 3 and rows[0][1].low > rows[1][1].high):
        rows.reverse()
    (first, _), (_, second), (_, last_but_one), (last, _) = *rows[:2], *rows[-2:]
    if (number := _number_in(first.key, "[-–<] ?([0-9]+)")) > 0 and number == second.low - 1:
        first.range = Range(((-inf, number),))
    is_signed = plain(rows[-2][0].key).startswith("+")
    if (number := _number_in(last.key, "[+>] ?([0-9]+)")) > 1 and number == last_but_one.high + 1 and not is_signed:
        last.range = Range(((number, inf),))


def _number_in(key: str, pattern: str) -> float:
    match = re.fullmatch(pattern, plain(key)[:12])
    return int(match[1]) if match else -inf


def _read_first_zero(table: ImportedTable) -> None:
    """`00` is 100, but not above rows from `01` to `09`."""
    if len(table.ranges) < 2 or plain(table.rows[0].key) != "00":
        return
    low, high = bounds(table.ranges[1:])
    if low == 1 and high < _FEWEST_OF_A_HUNDRED:
        table.rows[0].range = range_of([0])


def _read_last_zero(table: ImportedTable) -> None:
    """A d10 shows its 10 as 0, and a spreadsheet cuts a d100's 00 to 0."""
    rows = [row for row in table.rows if row.range and row.range.spans]
    match = len(rows) > 1 and re.fullmatch(r"(?:([0-9]+) ?[-–—,/] ?)?0", plain(rows[-1].key))
    if not match:
        return
    *others, last = rows
    low, high = bounds([row.range for row in others if row.range])
    top = 10 if high < 10 else 100
    start = int(match[1] or top)
    if low == 1 and start == high + 1 and high < top:
        last.range = Range(((start, top),))
        if top == 100:
            table.warn("the last row's 0 is read as 100", "Write it as 100 or 00.", "range", last.key.where)
