"""Puts a grid's rows in order before its headers are looked for: fillers, merged cells and headers in two rows."""

import re

from dicepress.interchange.found import CellGrid, Cells, within_limits
from dicepress.interchange.layouts.cell_lists import lines_as_rows, lists_as_columns, numbered_cells_as_columns
from dicepress.interchange.layouts.sideways import with_rolls_on_top
from dicepress.interchange.layouts.split_ranges import with_rolls_joined
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import is_key, is_range
from dicepress.interchange.which_die.die_names import (
    dice_in,
    is_die_heading,
    is_roll_word,
    says_roll,
)
from dicepress.problems import Location, Text

_SPACES = re.compile(r"(?:&(?:nbsp|e[mn]sp|thinsp|#160|#x[aA]0);|<br>|\s)++")
_RULE = re.compile(r"[-\\]{3,}+")
_FILLER = re.compile(r"[-–—.:=_\\]*+")


def tidied_rows(grid: CellGrid) -> list[Cells]:
    """The rows that hold something, all of one width, with a column for each number and each result."""
    rows = _unmerged(squared([row for row in _without_fillers(grid.rows) if any(row)], grid.where))
    if not rows:
        return []
    rows = squared(with_rolls_joined(rows, grid.context.intro), grid.where)
    rows = _with_die_over_rolls(_with_die_in_header(rows))
    rows = numbered_cells_as_columns(lists_as_columns(lines_as_rows(rows)))
    return _with_names_in_headers(with_rolls_on_top(rows))


def squared(rows: list[Cells], where: Location) -> list[Cells]:
    """Rows of one width, without the columns that are empty all the way down."""
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    within_limits(len(rows), len(used), where)
    return [[row[index] if index < len(row) else Text("", row[0].where) for index in used] for row in rows]


def _heads_rolls(cell: str) -> bool:
    """Whether a cell is a die, or a few words that roll one, as `Jet de d20` is."""
    return is_die_heading(cell) or (len(cell.split()) <= 3 and bool(dice_in(cell)) and says_roll(cell))


def _without_fillers(rows: list[Cells]) -> list[Cells]:
    """Numbered rows without the spaces that keep an empty cell open, a header of dashes, or a mistyped rule.

    In any other grid, such cells may be there to write in.
    """
    if not any(is_key(row[0]) for row in rows[1:3] if row):
        return rows
    rows = [[Text("", cell.where) if _SPACES.fullmatch(cell) else cell for cell in row] for row in rows]
    top = [row for row in rows[:2] if not all(map(_FILLER.fullmatch, row))]
    return top + [row for row in rows[2:] if not all(map(_RULE.fullmatch, row))]


def _unmerged(rows: list[Cells]) -> list[Cells]:
    """Converters copy a merged cell into each of its columns. A title or a note beside rolls is kept once."""
    if len(rows) < 3 or len(rows[0]) < 2 or not any(is_key(row[0]) for row in rows):
        return rows
    # Obsidian's Sheets Extended merges a cell leftwards with `<`.
    title, *rest = rows[0]
    if all(len(cell) < 5 and plain(cell) == "<" for cell in rest):
        rows = [[title, *(Text("", cell.where) for cell in rest)], *rows[1:]]
    return [_merged_once(row, below[0]) for row, below in zip(rows, [*rows[1:], rows[-1]], strict=True)]


def _merged_once(row: Cells, below: Text) -> Cells:
    if not row[0] or is_key(row[0]):
        return row
    if row[0] != row[1] or is_roll_word(row[0]):
        return row
    is_over_header = _heads_rolls(below) or (says_roll(below) and is_roll_word(below))
    if is_over_header or (len(set(row)) == 1 and len(row[0].split()) > 1):
        return [Text("", cell.where) if at and cell == row[at - 1] else cell for at, cell in enumerate(row)]
    return row


def _spread_over_dice(upper: Cells, lower: Cells) -> Cells:
    """Names that stand close together, one for each die below, as cells that spanned two columns do once converted."""
    names, dice = list(filter(None, upper)), [index for index, cell in enumerate(lower) if _heads_rolls(cell)]
    if len(names) != len(dice) or upper[: len(names)] != names:
        return upper
    return [names[dice.index(index)] if index in dice else Text("", cell.where) for index, cell in enumerate(upper)]


def _with_die_in_header(rows: list[Cells]) -> list[Cells]:
    """One header, where a die stands alone in a row of its own just under `Roll`."""
    if len(rows) < 4 or not is_key(rows[2][0]) or not is_roll_word(rows[0][0]) or dice_in(rows[0][0]):
        return rows
    if not _heads_rolls(rows[1][0]) or any(rows[1][1:]) or not all(rows[0]):
        return rows
    return [[rows[1][0], *rows[0][1:]], *rows[2:]]


def _with_die_over_rolls(rows: list[Cells]) -> list[Cells]:
    """A header for rolls whose die stands beside the first of them, in a cell that spanned all the rows."""
    die, *first = rows[0]
    if len(first) < 2 or len(rows) < 2 or not _heads_rolls(die) or any(row[0] not in ("", die) for row in rows):
        return rows
    if not all(is_range(row[1]) for row in rows) or any(map(is_range, first[1:])):
        return rows
    return [[die, *[Text("", die.where)] * (len(first) - 1)], *(row[1:] for row in rows)]


def _labels_parts(upper: Cells, lower: Cells) -> bool:
    """Whether a row has only a name over each of several tables that stand side by side."""
    named = [index for index, cell in enumerate(upper) if cell]
    are_over_dice = all(_heads_rolls(lower[index]) and index + 1 < len(lower) for index in named)
    return len(named) > 1 and are_over_dice and not any(upper[index + 1] for index in named)


def _labelled(upper: Cells, lower: Cells) -> Cells:
    """The lower header, with each name added to the heading of its table's results."""
    header = lower[:1]
    for name, heading in zip(upper, lower[1:], strict=False):
        says_no_more = is_roll_word(heading) or plain(heading).lower() in plain(name).lower()
        header.append(Text(name if says_no_more else f"{name}: {heading}", heading.where) if name else heading)
    return header


def _with_names_in_headers(rows: list[Cells]) -> list[Cells]:
    """Each row of names over tables that stand side by side becomes part of the header under it."""
    joined = rows[:1]
    for row in rows[1:-1]:
        is_over_dice = "" in joined[-1] and not any(map(is_key, [*row, *joined[-1]])) and any(map(_heads_rolls, row))
        if is_over_dice and _labels_parts(names := _spread_over_dice(joined[-1], row), row):
            joined[-1] = _labelled(names, row)
        else:
            joined.append(row)
    return joined + rows[1:][-1:]
