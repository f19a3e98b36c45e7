"""What people do only in the cells of a spreadsheet: a bare list, no header, and rules typed as text."""

import re

from dicepress.interchange.found import Cells, ImportedRow, ImportedTable, Surroundings
from dicepress.interchange.layouts.split_ranges import with_ranges_joined
from dicepress.interchange.prose import plain
from dicepress.interchange.which_die.die_names import USUAL_SIDES, dice_in, faces, is_die_heading, plain_die, says_roll
from dicepress.interchange.which_die.table_die import use_guessed_die, use_inferred_die
from dicepress.interchange.which_die.told_dice import invites_roll
from dicepress.problems import Text
from dicepress.rulebook.ranges import range_of

_HEADER_WORDS = {"name", "result", "item", "text", "entry", "description", "value"}
_WHOLE = re.compile(r"[0-9]{1,4}")
_RULE = re.compile(r"\\?\||\\?[-=]{3,}|")
_FEWEST_RANGES = 3


def one_column(cells: Cells, context: Surroundings) -> ImportedTable:
    """Results with no numbers are equally likely. They print with a die only if something says to roll them."""
    first, title = plain(cells[0]).lower(), "".join(context.headings[:1])
    named = [die.roll for die in dice_in(cells[0]) if len(faces(die.roll)) == len(cells) - 1]
    is_label = first.removesuffix("s") in (*_HEADER_WORDS, plain(title).lower().removesuffix("s"))
    has_header = len(cells) > 1 and bool(named or is_label or is_die_heading(cells[0]) or len(cells) - 1 in USUAL_SIDES)
    results = cells[1:] if has_header else cells
    named += [die.roll for die in dice_in(title) if len(faces(die.roll)) == len(results)]
    totals = faces(named[0]) if named else range(1, len(results) + 1)
    rows = [ImportedRow(cell, [cell], range_of([total])) for total, cell in zip(totals, results, strict=True)]
    table = ImportedTable(cells[0].where, rows, [cells[0] if has_header else ""], title=title)
    if named:
        table.roll = named[0]
    elif invites_roll(context) or (has_header and says_roll(cells[0])):
        use_inferred_die(table, plain_die(len(rows)))
    else:
        use_guessed_die(table, plain_die(len(rows)))
    return table


def tidied(rows: list[Cells]) -> list[Cells]:
    """Rows without typed rules, with their ranges in one column, and under a blank header if they have none."""
    width = max(map(len, rows))
    if width < 2 or len(rows) < _FEWEST_RANGES:
        return rows
    if any(sum(not each.strip("\\|") for each in row if each) > 1 for row in rows[:1]):
        rows = [[Text("", cell.where) if _RULE.fullmatch(cell) else cell for cell in row] for row in rows]
    rows = [row + [Text("", row[0].where)] * (width - len(row)) for row in rows]
    rows = with_ranges_joined(rows)
    return [[Text("", cell.where) for cell in rows[0]], *rows] if _opens_with_data(rows) else rows


def _opens_with_data(rows: list[Cells]) -> bool:
    """Whether a first row of mostly words has a number over every column of numbers, where a header would name them."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    tops = [top for top, *others in columns if all(_WHOLE.fullmatch(each) for each in others)]
    are_numbers = all(_WHOLE.fullmatch(top) for top in tops)
    return are_numbers and 0 < len(tops) < len(columns) / 2 and not any(map(str.isdigit, rows[1][0]))
