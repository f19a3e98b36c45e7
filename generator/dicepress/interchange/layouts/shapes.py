"""The layouts in which a grid holds tables. Each reader gives the tables that it sees, or none."""

import re
from itertools import pairwise, zip_longest

from dicepress.dice.limits import MAX_SIDES
from dicepress.interchange.found import ImportedRow, ImportedTable
from dicepress.interchange.layouts.digit_shapes import (
    crossed,
    crossed_by_labels,
    digit_pairs,
    paired,
    paired_round_label,
    tens_and_units,
)
from dicepress.interchange.layouts.fudge_faces import fudge_faces
from dicepress.interchange.layouts.section import GridSection, is_run
from dicepress.interchange.prose import BREAK, plain
from dicepress.interchange.roll_cells import (
    are_single,
    bounds,
    coverage,
    is_nothing,
    is_orderly,
    is_range,
    range_in,
    ranges_by_weight,
    ranges_in,
)
from dicepress.interchange.which_die.die_names import (
    dice_in,
    faces,
    fits,
    implies_usual_die,
    is_die_heading,
    is_roll_word,
    plain_die,
    says_roll,
)
from dicepress.interchange.which_die.evidence import is_measure
from dicepress.interchange.which_die.told_dice import die_for_rows, spoken_dice
from dicepress.problems import Text
from dicepress.rulebook.ranges import Range, range_of

# The words for even and odd, without a plural's s.
_REMAINDERS = dict.fromkeys(("even", "gerade", "pair", "par", "pare", "pari", "чёт", "чет", "parzysty"), 0)
_REMAINDERS |= dict.fromkeys(("odd", "ungerade", "impair", "impar", "ímpar", "impare", "dispari", "нечет"), 1)
_REMAINDERS |= {"nieparzysty": 1, "oneven": 1}
_MOST_LISTED_FACES = 20
_FEWEST_WITH_SLIP = 7
_CARET_CELL = re.compile(r"\| *+\^{1,2} *+\|")


def weighted(section: GridSection) -> list[ImportedTable]:
    """A first column of weights, or of percentages that add up to 100, shares out one die, if none is named."""
    heading = plain(section.header[0]).lower()
    shares = [int(found.low) for found in section.ranges[0] if 0 < found.low == found.high]
    if section.width < 2 or len(shares) != len(section.body) or len(shares) < 2:
        return []
    if sum(shares) == len(shares) or sum(shares) > MAX_SIDES:
        return []
    if heading != "weight" and not (heading in ("%", "chance", "percent") and sum(shares) == 100):
        return []
    if any(is_die_heading(section.header[index]) for index in section.keyed):
        return []
    rows = [
        ImportedRow(row[0], row[1:], span) for row, span in zip(section.body, ranges_by_weight(shares), strict=True)
    ]
    return [ImportedTable(section.where, rows, list(section.header[1:]), roll=plain_die(sum(shares)), inferred=True)]


def odd_or_even(section: GridSection) -> list[ImportedTable]:
    """Two rows under a die, one for its odd faces and one for its even faces."""
    named = dice_in(section.header[0])
    if len(section.body) != 2 or section.width < 2 or len(named) != 1 or named[0].modified:
        return []
    remainders = [_REMAINDERS.get(plain(row[0]).lower().removesuffix("s")) for row in section.body]
    totals = faces(named[0].roll)
    if set(remainders) != {0, 1} or not 1 < len(totals) <= _MOST_LISTED_FACES:
        return []
    rows = [
        ImportedRow(
            row[0],
            [Text(f"{row[0]}: {row[1]}", row[1].where), *row[2:]],
            range_of([total for total in totals if total % 2 == remainder]),
        )
        for row, remainder in zip(section.body, remainders, strict=True)
    ]
    return [ImportedTable(section.where, rows, list(section.header[1:]), section.header[0], roll=named[0].roll)]


def columns_with_dice(section: GridSection) -> list[ImportedTable]:
    """Columns such as `Name (d6)` and `Mood (d4)`, each with a result for every face of its own die."""
    is_numbered = [str(found) for found in section.ranges[0]] == [str(n + 1) for n in range(len(section.body))]
    tables = []
    for index in range(1 if is_numbered else 0, section.width):
        heading, cells = section.header[index], [row[index] for row in section.body if not is_nothing(row[index])]
        roll = die_for_rows(heading, len(cells))
        if not roll or index in section.keyed or cells != section.columns[index][: len(cells)]:
            return []
        rows = [ImportedRow(Text(str(n), cell.where), [cell]) for n, cell in zip(faces(roll), cells, strict=True)]
        tables.append(ImportedTable(section.where, rows, [heading], roll, part=heading))
    return tables if len({table.key_heading for table in tables}) > 1 else []


def matrix(section: GridSection) -> list[ImportedTable]:
    """Each row is a table: its cells are the ranges, and the header or the last row has the results."""
    results, body, subject = section.header, section.body, ""
    lacks_results = not all(results[1:]) or len(set(results[1:])) == 1
    if lacks_results and len(body) > 2 and not any(map(is_range, body[-1])):
        results, body, subject = body[-1], body[:-1], body[-1][0]
    if section.width < 3 or not all(results[1:]) or (0 in section.keyed and not is_measure(section.header[0])):
        return []
    holds_rolls = [all(is_range(cell) or is_nothing(cell) for cell in column) for column in zip(*body, strict=True)]
    # A second column may say more about each row.
    first = 1 if holds_rolls[1] else 2
    if section.width - first < 2 or not all(holds_rolls[first:]):
        return []
    runs = [ranges_in(list(row[first:])) for row in body]
    tiled = [run for run in runs if run and coverage(run) == 1 and implies_usual_die(run)]
    if len(tiled) < 0.6 * len(runs) or all(found.low == found.high for run in tiled for found in run):
        return []
    named = [dice_in(heading)[0].roll for heading in set(section.header[1:]) if dice_in(heading)]
    corner = section.header[0] if dice_in(section.header[0]) else "".join(named[:1] if len(named) == 1 else [])
    label = f"{section.header[0]} " if 0 in section.keyed else ""
    is_corner_used = label or corner == section.header[0]
    headed = [at for at in range(1 if is_corner_used else 0, first) if section.header[at]]
    tables = []
    for row in (row for row, run in zip(body, runs, strict=True) if run):
        pairs = zip(row[first:], results[first:], strict=True)
        rows = [ImportedRow(key, [result]) for key, result in pairs if is_range(key)]
        own = row[1] if first > 1 and is_die_heading(row[1]) and is_roll_word(section.header[1]) else ""
        tables.append(ImportedTable(section.where, rows, [subject], own or corner, part=label + row[0]))
        tables[-1].subtitle = " · ".join(
            f"{section.header[at]}: {row[at]}" for at in headed if row[at] not in ("", own)
        )
        if corner and corner != section.header[0]:
            tables[-1].doubt("Its die is taken from the heading of a result.")
    return tables


def _continues(section: GridSection, group: list[int], index: int) -> bool:
    """Whether a column of keys is the next fold of those in the group."""
    first, heading = section.header[group[0]], section.header[index]
    if heading and plain(heading).lower() != plain(first).lower():
        return False
    before = section.ranges[group[0]] + section.ranges[group[-1]]
    ranges = section.ranges[index]
    if not ranges or not before or not is_orderly(ranges) or index - group[-1] < 2:
        return False
    (low, high), (start, end) = bounds(before), bounds(ranges)
    if heading:
        return start != low
    carries_on = (
        start == high + 1
        or (end == low - 1 and ranges[0].high == end)
        or (start % 10 == 1 and high % 10 in (6, 8) and 0 < start - high < 50)
    )
    are_new = start > low and len(ranges) > 1 and set(before).isdisjoint(ranges)
    return carries_on or (are_new and _in_step(section, group, index))


def _in_step(section: GridSection, group: list[int], index: int) -> bool:
    """Whether the numbers run across the page, or miss the last column's end by a slip."""
    across = [(range_in(row[group[-1]]), range_in(row[index])) for row in section.body]
    if all(left and right and right.low == left.high + 1 for left, right in across[:-1]):
        return True
    ranges = section.ranges[index]
    return coverage(ranges) == 1 and abs(bounds(ranges)[0] - bounds(section.ranges[group[-1]])[1]) <= 2


def _starts_table(section: GridSection, first: int, index: int) -> bool:
    """Whether a later column of numbers is a roll of its own, and not a result."""
    ranges, heading = section.ranges[index], section.header[index]
    alike = bounds(ranges) == bounds(section.ranges[first])
    # One mistyped range spoils a run.
    has_slip = alike and len(ranges) > _FEWEST_WITH_SLIP and _mostly_follow_on(ranges)
    if not is_run(ranges) and not has_slip and not _has_die_several_times(section, index):
        return False
    if named := dice_in(heading):
        is_last_result = index == section.width - 1 and index - first > 1 and dice_in(section.header[first])
        if not spoken_dice(heading) or (is_last_result and not _spans_die(section, index)):
            return False
        return any(bounds(ranges)[0] <= totals[0] for die in named if (totals := faces(die.roll)))
    if is_roll_word(heading):
        return index - first > 1 and index < section.width - 1 and bounds(ranges)[0] == 1 and (alike or bool(heading))
    # A title that spanned its two columns is left over the first of them.
    has_titles = index - first > 1 and section.header[index + 1 : index + 2] == [""] == [section.header[first + 1]]
    return alike and not dice_in(section.header[first]) and (has_titles or not are_single(ranges))


def _mostly_follow_on(ranges: list[Range]) -> bool:
    return sum(above.high + 1 != below.low for above, below in pairwise(ranges)) <= 2


def _has_die_several_times(section: GridSection, index: int) -> bool:
    """Whether a column runs through the faces of its die again and again, as it may for each level."""
    ranges, heading = section.ranges[index], section.header[index]
    if not is_die_heading(heading) or not _spans_die(section, index) or are_single(ranges):
        return False
    low, high = bounds(ranges)
    steps = [below.low == (low if above.high == high else above.high + 1) for above, below in pairwise(ranges)]
    return sum(steps) >= 0.9 * len(steps) > 0


def _spans_die(section: GridSection, index: int) -> bool:
    return any(fits(die.roll, section.ranges[index]) for die in dice_in(section.header[index]))


def _is_roll_beside_count(section: GridSection, index: int) -> bool:
    """Whether a column such as `Roll` has the ranges, so that the first only counts the rows."""
    heading, ranges = section.header[index], section.ranges[index]
    return says_roll(heading) and is_roll_word(heading) and not are_single(ranges) and implies_usual_die(ranges)


def _key_groups(section: GridSection) -> list[list[int]]:
    """The roll columns, with the folds of one table together."""
    keyed = section.keyed
    runs = [index for index in keyed if index == 0 or is_run(section.ranges[index])]
    named = [
        index
        for index in keyed
        if is_die_heading(section.header[index]) and (index in runs or _spans_die(section, index))
    ]
    if keyed[:1] == [0] and dice_in(section.header[0]):
        named.insert(0, 0)
    elif named and named[0] > 0 and runs[:1] == [0] and not _starts_table(section, 0, named[0]):
        named = []
    if not named and runs[:1] == [0] and are_single(section.ranges[0]) and not says_roll(section.header[0]):
        named = [index for index in runs[1:] if _is_roll_beside_count(section, index)]
    if not named and not runs:
        return []
    first = (named or runs)[0]
    groups = [[first]]
    for index in keyed:
        if index <= first:
            continue
        has_results = first > 0 or index < section.width - 1
        if has_results and _continues(section, groups[-1], index):
            groups[-1].append(index)
        elif _starts_table(section, first, index):
            groups.append([index])
    return groups


def upright(section: GridSection) -> list[ImportedTable]:
    """Roll columns with their results beside them: plain, folded, side by side, or several rolls to one result."""
    groups = _key_groups(section)
    keys = sorted(index for group in groups for index in group)
    others = [index for index in range(section.width) if index not in keys]
    # One row under several dice, as in a creature's scores, gives what each of them comes to.
    if not keys or not others or (len(section.body) == 1 and all(map(dice_in, section.header))):
        return []
    trailing = keys[-1] == section.width - 1
    are_adjacent = any(second - first == 1 for first, second in pairwise(keys))
    shared = are_adjacent or len(keys) == 1 or (trailing and keys[0] == 0)

    def results(key: int) -> list[int]:
        if shared:
            return sorted(others, key=lambda index: index < key and not _names_rows(section, index))
        position = keys.index(key)
        if trailing:
            return list(range(keys[position - 1] + 1 if position else 0, key))
        return [*range(key + 1, [*keys, section.width][position + 1]), *range(keys[0])]

    tables = []
    for group in groups:
        headings = _fold_headings(section, [results(key) for key in group])
        table = ImportedTable(section.where, [], headings, section.header[group[0]])
        table.key_leads = group[0] == 0
        for key in group:
            _add_rows(table, section, key, results(key), skip_blanks=shared and len(keys) > 1)
        if len(group) > 1 and all(is_range(row.key) for row in table.rows):
            table.rows.sort(key=lambda row: ranges_in([row.key])[0].low)
        if len(groups) > 1:
            table.part = table.key_heading if shared else table.headings[0] or table.key_heading
        tables.append(table)
    return tables


def _names_rows(section: GridSection, index: int) -> bool:
    """Whether a column before the rolls has results, and does not only count or group the rows."""
    cells = section.columns[index]
    return index not in section.keyed and len(set(filter(None, cells))) > 0.7 * len(cells)


def _fold_headings(section: GridSection, folds: list[list[int]]) -> list[str]:
    """The headings of the result columns. Where folds head one differently, it has them all, as in `Day / Night`."""
    headings = []
    for columns in zip_longest(*folds):
        typed = [section.header[index] for index in columns if index is not None]
        distinct = list({plain(heading).lower(): heading for heading in typed if heading}.values())
        headings.append(" / ".join(distinct) if len(distinct) > 1 else next(filter(None, typed), typed[0]))
    return headings


def _carries_on(key: Text, above: Text) -> bool:
    """Whether a roll cell is blank, has a ditto mark, or is merged with the one above by a caret."""
    return key in ("", '"', "〃") or (key == above and bool(_CARET_CELL.search(key.where.source)))


def _add_rows(table: ImportedTable, section: GridSection, key: int, results: list[int], skip_blanks: bool) -> None:
    for row in section.body:
        cells = [row[index] for index in results] + [Text("", row[key].where)] * (len(table.headings) - len(results))
        if is_nothing(row[key]) and all(map(is_nothing, cells)):
            continue
        if not table.rows or skip_blanks or not _carries_on(row[key], table.rows[-1].key):
            table.rows.append(ImportedRow(row[key], cells))
        else:
            above = table.rows[-1].cells
            above[:] = [
                Text(BREAK.join(filter(None, dict.fromkeys((old, new)))), old.where)
                for old, new in zip(above, cells, strict=True)
            ]


SHAPES = (
    fudge_faces,
    crossed,
    tens_and_units,
    crossed_by_labels,
    odd_or_even,
    paired,
    paired_round_label,
    digit_pairs,
    weighted,
    columns_with_dice,
    matrix,
    upright,
)
