"""Tables that only lay out numbered lists: a list in each cell, as people make them in Word, or an item in each."""

import re

from dicepress.interchange.found import Cells
from dicepress.interchange.prose import BREAK
from dicepress.interchange.roll_cells import bounds, coverage, is_range, ranges_in
from dicepress.interchange.which_die.die_names import USUAL_SIDES, dice_in
from dicepress.interchange.which_die.evidence import SURELY_ROLLED
from dicepress.problems import Text

_ITEM = re.compile(r"(?:- )?([0-9]{1,4})(?:\\?[.):])?\s+(\S.*)")
_PLACEHOLDER = re.compile(r"(?i)col(?:umn)? ?[0-9]+")
_NUMBERED_CELL = re.compile(r"\*{0,2}([0-9]{1,3}(?:[-–][0-9]{1,3})?)\*{0,2}(\\?[.):]| [-–—=]|)\*{0,2}(?: +|<br>)(\S.*)")


def numbered_cells_as_columns(rows: list[Cells]) -> list[Cells]:
    """A column of numbers before each column, if every cell is like `1. Eel`. Other rows are unchanged."""
    has_header = not _NUMBERED_CELL.fullmatch(rows[0][0])
    body = rows[1:] if has_header else rows
    if len(body) < 2 or not all(_NUMBERED_CELL.fullmatch(cell) for row in body for cell in row if cell.strip("-–—\\")):
        return rows
    items = [item for row in body for cell in row if (item := _NUMBERED_CELL.fullmatch(cell))]
    # With no mark after them, as in `1 Eel`, the numbers must run through the whole grid, or they may be amounts.
    ranges = ranges_in([item[1] for item in items])
    is_one_run = len(set(ranges)) == len(ranges) > 3 and len(rows[0]) > 1
    is_one_run = is_one_run and (coverage(ranges) == 1 or (len(ranges) == 36 and bounds(ranges) == (11, 66)))
    if not items or any(map(is_range, rows[0])) or not (is_one_run or all(item[2] for item in items)):
        return rows
    split = [[part for cell in row for part in _number_and_words(cell)] for row in body]
    is_named = has_header and not all(_PLACEHOLDER.fullmatch(heading) for heading in rows[0])
    return [_with_roll_columns(rows[0]), *split] if is_named else split


def _number_and_words(cell: Text) -> Cells:
    item = _NUMBERED_CELL.fullmatch(cell)
    return [Text(part, cell.where) for part in (item.group(1, 3) if item else ("", ""))]


def lists_as_columns(rows: list[Cells]) -> list[Cells]:
    """A column of numbers and one of results for each list, if all fill the same die. Other rows are unchanged."""
    if len(rows) != 2:
        return rows
    lists = [_items(cell) for cell in rows[1]]
    count = len(lists[0])
    is_rolled = count >= SURELY_ROLLED or all(dice_in(heading) for heading in rows[0])
    if count not in USUAL_SIDES or not is_rolled or any(len(items) != count for items in lists):
        return rows
    body = [[cell for item in across for cell in item] for across in zip(*lists, strict=True)]
    return [_with_roll_columns(rows[0]), *body]


def lines_as_rows(rows: list[Cells]) -> list[Cells]:
    """A row for each line, where a roll cell has several and each cell beside it has as many, as in a converted PDF."""
    split: list[Cells] = []
    for row in rows:
        lines = (
            [[Text(line.strip(), cell.where) for line in cell.split(BREAK)] for cell in row] if BREAK in row[0] else []
        )
        are_rows = (
            len(lines) > 1 and len(lines[0]) > 2 and len(set(map(len, lines))) == 1 and all(map(is_range, lines[0]))
        )
        split += map(list, zip(*lines, strict=True)) if are_rows else [row]
    return split


def _with_roll_columns(header: Cells) -> Cells:
    return [cell for heading in header for cell in (Text(_die_in(heading), heading.where), heading)]


def _die_in(heading: str) -> str:
    return "".join(die.roll for die in dice_in(heading)[:1])


def _items(cell: Text) -> list[Cells]:
    """The number and the words of each line, or nothing unless the lines are numbered from 1."""
    items = []
    for number, line in enumerate(filter(str.strip, cell.split(BREAK)), 1):
        item = _ITEM.fullmatch(line.strip())
        if not item or int(item[1]) != number:
            return []
        items.append([Text(item[1], cell.where), Text(item[2], cell.where)])
    return items
