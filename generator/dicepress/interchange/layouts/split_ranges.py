"""Ranges with each end in a column of its own. People type them so because a spreadsheet turns `1-2` into a date."""

import re
from itertools import pairwise

from dicepress.interchange.found import Cells
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import is_key
from dicepress.interchange.which_die.die_names import USUAL_SIDES, dice_in, says_roll
from dicepress.problems import Text

_WHOLE = re.compile(r"[0-9]{1,4}")
_BETWEEN = re.compile(r"[-–—]?|to")
_FEWEST_RANGES = 3


def with_ranges_joined(rows: list[Cells]) -> list[Cells]:
    """Rows of one width, with each such range in its first column, and the others left blank."""
    for column in range(len(rows[0]) - 2):
        rows = _with_range_joined(rows, column)
    return rows


def with_rolls_joined(rows: list[Cells], intro: str) -> list[Cells]:
    """The same for the first column of numbers alone, if its heading or the words above speak of a roll."""
    first = next((at for row in rows[1:2] for at, cell in enumerate(row[:-2]) if is_key(cell)), None)
    if first is None or not any(dice_in(words) or says_roll(words) for words in (rows[0][first], intro)):
        return rows
    return _with_range_joined(rows, first)


def _with_range_joined(rows: list[Cells], first: int) -> list[Cells]:
    header, *body = rows
    body = [row for row in body if any(row[first : first + 3])]
    if len(body) < _FEWEST_RANGES or not all(_WHOLE.fullmatch(row[first]) for row in body):
        return rows
    last = first + (2 if all(_BETWEEN.fullmatch(plain(row[first + 1])) for row in body) else 1)
    if not all(_WHOLE.fullmatch(row[last] or "0") for row in body):
        return rows
    ends = [(int(row[first]), 100 if row[last] == "00" else int(row[last] or row[first])) for row in body]
    follow_on = all(high + 1 == low for (_, high), (low, _) in pairwise(ends)) and all(a <= b for a, b in ends)
    headings = list(dict.fromkeys(filter(None, header[first : last + 1])))
    is_rolled = any(dice_in(each) or says_roll(each) for each in headings)
    fills_die = ends[0][0] == 1 and ends[-1][1] in USUAL_SIDES
    # With a heading of its own, the second column may only chance to count along with the first.
    has_ranges = sum(low < high for low, high in ends) > (1 if header[last] else 0)
    if not follow_on or not has_ranges or not (is_rolled or fills_die):
        return rows

    def joined(row: Cells, words: str) -> Cells:
        blanks = [Text("", row[first].where)] * (last - first)
        return [*row[:first], Text(words, row[first].where), *blanks, *row[last + 1 :]]

    ranges = ("-".join(dict.fromkeys(filter(None, (row[first], row[last])))) for row in rows[1:])
    return [joined(header, " – ".join(headings)), *map(joined, rows[1:], ranges)]
