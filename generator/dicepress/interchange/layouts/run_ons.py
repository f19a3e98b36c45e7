"""Numbers that start again within one table, and numbers that run on from one table into the next."""

import re
from dataclasses import replace
from itertools import pairwise

from dicepress.interchange.found import ImportedRow, ImportedTable
from dicepress.interchange.layouts.section import is_run
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import bounds, is_key, is_orderly, is_range, range_in, ranges_in
from dicepress.interchange.which_die.die_names import dice_in, faces, fits, is_roll_word
from dicepress.problems import Text

CONTINUED = re.compile(r"(?i)\b(?:cont(?:inu\w+|['’]?d)?|fortsetzung|suite|segue|page|part)\b")


def split_runs(table: ImportedTable) -> list[ImportedTable]:
    """The tables whose rows are written as one."""
    return _with_inner_runs_apart(table) or _split_at_restarts(table)


def _with_inner_runs_apart(table: ImportedTable) -> list[ImportedTable]:
    """Rows that run through the whole die under one row, before the numbers go on, are a second roll for that row."""
    named = dice_in(table.key_heading)
    totals = faces(named[0].roll) if named and not table.roll else ()
    if not totals:
        return []
    tables = [_without_rows(table)]
    # The tables whose last face is still to come, the innermost last.
    unfinished = tables[:]
    for row in table.rows:
        found, above = range_in(row.key) if is_range(row.key) else None, unfinished[-1].rows[-1:]
        if found and found.low == totals[0] and above and is_range(above[0].key):
            subject = next(filter(None, above[0].cells), "")
            tables.append(replace(_without_rows(table), where=row.key.where, part=subject))
            unfinished.append(tables[-1])
        else:
            while len(unfinished) > 1 and _reaches(unfinished[-1], totals[-1]):
                unfinished.pop()
        unfinished[-1].rows.append(row)
    # Runs that only follow one another are not rolled one from the other.
    if len(tables) == 1 or tables[1].rows[0] is table.rows[len(tables[0].rows)]:
        return []
    runs = [ranges_in([row.key for row in each.rows]) for each in tables]
    return tables if all(fits(named[0].roll, run) and is_run(run) for run in runs) else []


def _reaches(table: ImportedTable, top: int) -> bool:
    return any(found.high >= top for found in ranges_in([row.key for row in table.rows[-1:]]))


def _without_rows(table: ImportedTable) -> ImportedTable:
    return replace(table, rows=[], problems=[], excused={}, intended={})


def _split_at_restarts(table: ImportedTable) -> list[ImportedTable]:
    """Split a table whose numbers start again. A label just above the new start names that part."""
    keyed = [(index, found) for index, row in enumerate(table.rows) if (found := range_in(row.key)) and found.spans]
    if table.roll or not keyed:
        return [table]
    low, starts = keyed[0][1].low, [0]
    for (_, before), (index, found) in pairwise(keyed):
        if found.low == low and before.low > low:
            starts.append(index if is_key(table.rows[index - 1].key) else index - 1)
    runs = [table.rows[start:end] for start, end in pairwise([*starts, len(table.rows)])]
    numbers = [ranges_in([row.key for row in run]) for run in runs]
    if len(runs) == 1 or not all(len(ranges) > 1 and is_orderly(ranges) for ranges in numbers):
        return [table]
    parts: list[ImportedTable] = []
    for run in runs:
        where = run[0].key.where if parts else table.where
        part = replace(_without_rows(table), rows=run, where=where)
        if not is_key(run[0].key):
            label = run.pop(0)
            part.part = " ".join(filter(None, [label.key, *label.cells]))
        elif not table.key_leads:
            part.part = ": ".join(filter(None, [_group_label(run), table.part]))
        if not any(fits(die.roll, ranges_in([row.key for row in run])) for die in dice_in(table.key_heading)):
            part.doubt("It is one of several tables that share a heading.")
        parts.append(part)
    return parts


def _group_label(rows: list[ImportedRow]) -> str:
    """What these rows have in common in the column before their rolls, which is now their last."""
    labels = {row.cells[-1] for row in rows} - {""}
    return min(labels) if len(labels) == 1 and len(rows[0].cells) > 1 else ""


def has_same_roll_column(earlier: ImportedTable, table: ImportedTable) -> bool:
    """Whether a later table's roll column has no heading, the same one, or the same die, as in `1d8 (continued)`."""
    first, second = ([faces(die.roll) for die in dice_in(each.key_heading)] for each in (earlier, table))
    is_same_die = bool(first) and first == second
    return is_same_die or plain(table.key_heading).lower() in ("", plain(earlier.key_heading).lower())


def follows_on(earlier: ImportedTable, table: ImportedTable) -> bool:
    """Whether a table's first roll is the next after the other's last. On a d66, 21 follows 16."""
    before, after = ranges_in([row.key for row in earlier.rows[-3:]]), ranges_in([row.key for row in table.rows[:3]])
    last, step = bounds(before)[1], bounds(after)[0] - bounds(before)[1]
    return bool(before and after) and (step == 1 or (step in (5, 45) and last % 10 == 6 and last > 10))


def runs_on(earlier: ImportedTable, table: ImportedTable) -> bool:
    """Whether a table is the rest of the one before it, as after a page break."""
    if not earlier.keyed or not table.keyed or earlier.roll or table.roll or (table.is_list and not earlier.is_list):
        return False
    if earlier.around or table.around:
        return False
    missing = len(earlier.headings) - len(table.headings)
    if missing < 0 or (missing and (any(table.headings) or not dice_in(earlier.key_heading))):
        return False
    if not has_same_roll_column(earlier, table):
        return False
    before, after = ranges_in([row.key for row in earlier.rows[-3:]]), ranges_in([row.key for row in table.rows])
    if not before or not after:
        return False
    step = bounds(after)[0] - bounds(before)[1]
    named = [totals for die in dice_in(earlier.key_heading) if (totals := faces(die.roll))]
    if named:
        return step > 0 and bounds(before)[1] < named[0][-1]
    return follows_on(earlier, table) and is_roll_word(earlier.key_heading)


def heading_words(table: ImportedTable) -> list[str]:
    """The words of each heading, without any that only say that the table goes on."""
    return [CONTINUED.sub("", plain(heading)).strip(" ().,").lower() for heading in table.headings]


def join(earlier: ImportedTable, rest: ImportedTable) -> None:
    """Add to a table the rows in which it runs on."""
    last, first = ranges_in([row.key for row in earlier.rows[-3:]]), ranges_in([row.key for row in rest.rows])
    if not rest.key_heading and bounds(first)[0] > bounds(last)[1] + 1:
        earlier.excused["gap"] = "Other text comes between its rows, and may hold the missing ones."
    for row in rest.rows:
        row.cells += [Text("", row.key.where)] * (len(earlier.headings) - len(row.cells))
    for at, (old, new) in enumerate(zip(heading_words(earlier), heading_words(rest), strict=False)):
        if set(re.findall(r"[^\W\d]{3,}", new)) - set(re.findall(r"\w+", old)):
            earlier.headings[at] = " / ".join(filter(None, [earlier.headings[at], rest.headings[at]]))
    earlier.rows += rest.rows
    earlier.lines += rest.lines
    earlier.block_id = earlier.block_id or rest.block_id
