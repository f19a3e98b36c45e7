"""The layouts in which two dice are read one after the other, as in d66."""

import re
from itertools import combinations_with_replacement, pairwise

from dicepress.interchange.found import Cells, ImportedRow, ImportedTable
from dicepress.interchange.layouts.section import GridSection, is_run
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds, range_in, ranges_in
from dicepress.interchange.which_die.die_names import dice_in, digit_dice, faces, is_die_heading, is_roll_word
from dicepress.problems import Text
from dicepress.rulebook.ranges import Range, range_of


def _joined(digits: list[Range], sides: list[int]) -> Range:
    """The totals of digit dice that show these faces."""
    base, totals = 10 ** len(str(max(sides[1:]))), [0]
    for found, top in zip(digits, sides, strict=True):
        shown = [face for face in range(1, top + 1) if found.covers(face) or not found.spans]
        totals = [total * base + face for total in totals for face in shown]
    return range_of(totals)


def _of_digits(section: GridSection, rows: list[tuple[list[Range], Text, Cells]], sides: list[int]) -> ImportedTable:
    roll = digit_dice(*sides)
    die = None if roll.isalnum() else ", ".join(f"d{top}" for top in sides)
    joined = [ImportedRow(key, cells, _joined(digits, sides)) for digits, key, cells in rows]
    return ImportedTable(section.where, joined, [""], roll=roll, die=die)


def _sides(heading: str, ranges: list[Range]) -> int:
    """The size of the one die that a heading names or, failing that, that its ranges span."""
    low, high = bounds(ranges)
    named = [totals[-1] for die in dice_in(heading) if (totals := faces(die.roll)) and totals[0] == 1]
    top = high if high in named or not named else named[0]
    return top if low == 1 and 2 <= top <= 20 else 0


def crossed(
    section: GridSection, roll_above: str = "", is_sure: bool = False, column_first: bool = False
) -> list[ImportedTable]:
    """One die picks the row and another the column, under a corner such as d66 or text that names that roll.

    With `is_sure`, the caller has other evidence that both are rolled.
    """
    across = ranges_in(list(section.header[1:]))
    down = section.ranges[0]
    if len(across) != section.width - 1 or len(down) != len(section.body) or not is_run(across) or not is_run(down):
        return []
    named = dice_in(roll_above or section.header[0])
    rows = [
        ([first, second], cell, [cell])
        for first, row in zip(down, section.body, strict=True)
        for second, cell in zip(across, row[1:], strict=True)
    ]
    sides = [_sides("", down), _sides("", across)]
    two_dice = len(re.findall(r"d[0-9]", plain(section.header[0]).lower())) > 1
    spellings = [form.format(*sides) for form in ("d{0}{1}", "2d{0}", "d{0}*d{1}", "d{1}*d{0}")]
    if not all(sides) or not (is_sure or two_dice or (named and named[0].roll in spellings)):
        return []
    if column_first:
        rows = sorted(((digits[::-1], key, cells) for digits, key, cells in rows), key=lambda row: row[0])
        sides.reverse()
    table = _of_digits(section, rows, sides)
    table.inferred = is_sure and not two_dice and not (named and named[0].roll in spellings)
    return [table]


def with_both_sides_numbered(section: GridSection) -> GridSection:
    """Six rows of six words with the numbers that they lack, if only their rows or only their columns have any."""
    numbers = [Text(str(face), section.where) for face in range(1, 7)]
    if len(section.body) != len(numbers):
        return section
    if list(map(plain, section.header)) == numbers:
        body = [[number, *row] for number, row in zip(numbers, section.body, strict=True)]
        return GridSection([Text("", section.where), *section.header], body, section.where)
    if section.width == len(numbers) + 1 and not any(section.header[1:]):
        return GridSection([section.header[0], *numbers], section.body, section.where)
    return section


def tens_and_units(section: GridSection) -> list[ImportedTable]:
    """A square whose rows are the tens, as in `10` or `1x`, and whose columns are the units."""
    count, corner = len(section.body), section.header[0]
    if count not in (6, 8, 10) or section.width != count + 1 or section.keyed[1:] or not is_roll_word(corner):
        return []
    down = [re.sub(r"(?<=^[0-9])[-x_?#]$|^0$", "0", plain(cell).lower()).zfill(2) for cell in section.columns[0]]
    across = [plain(cell).lower().lstrip("-+x_?#") for cell in section.header[1:]]
    first = 0 if count == 10 else 1
    units = range(1, count + 1) if across[0] == "1" else range(first, first + count)
    if down != [f"{ten}0" for ten in range(first, first + count)] or across != list(map(str, units)):
        return []
    cells = {
        int(ten) + unit or 100: cell
        for ten, row in zip(down, section.body, strict=True)
        for unit, cell in zip(units, row[1:], strict=True)
    }
    rows = [ImportedRow(Text(str(total), cell.where), [cell]) for total, cell in sorted(cells.items())]
    return [ImportedTable(section.where, rows, [""], corner)]


def crossed_by_labels(section: GridSection) -> list[ImportedTable]:
    """Words label the rows and columns, under a corner such as `d3, d4` whose dice have a face for each."""
    corner = re.fullmatch(r"1?d([0-9]+) ?(?:[,/x×&\\]|by|and) ?1?d([0-9]+)", plain(section.header[0]).lower())
    sides = [len(section.body), section.width - 1]
    if not corner or sorted(map(int, corner.groups())) != sorted(sides) or min(sides) < 2 or section.ranges[0]:
        return []
    rows = [
        ([range_of([down]), range_of([across])], cell, [row[0], section.header[across], cell])
        for down, row in enumerate(section.body, 1)
        for across, cell in enumerate(row[1:], 1)
    ]
    table = _of_digits(section, rows, sides)
    table.headings = ["", "", ""]
    return [table]


def paired(section: GridSection) -> list[ImportedTable]:
    """Two key columns, read one after the other. A blank first cell repeats the one above."""
    if section.width < 3 or section.keyed[:2] != [0, 1]:
        return []
    rows: list[tuple[list[Range], Text, Cells]] = []
    for row in section.body:
        first = range_in(row[0]) if row[0] or not rows else rows[-1][0][0]
        second = range_in(row[1] or "-")
        if not first or not second:
            return []
        rows.append(([first, second], row[1] or row[0], row[2:]))
    firsts, seconds = ([digits[index] for digits, _, _ in rows] for index in (0, 1))
    sides = [_sides(section.header[0], firsts), _sides(section.header[1], seconds)]
    distinct = len(set(zip(firsts, seconds, strict=True)))
    if not all(sides) or len(set(firsts)) > 0.6 * len(rows) or distinct < 0.9 * len(rows):
        return []
    table = _of_digits(section, rows, sides)
    table.headings = list(section.header[2:])
    for at, upper in enumerate(table.rows[:-1]):
        # With no second roll, a row over others of the same first roll only heads them.
        if not seconds[at].spans and firsts[at] == firsts[at + 1]:
            upper.key, upper.range = Text("", upper.key.where), Range(())
    if not all(dice_in(heading) for heading in section.header[:2]):
        named = sum(last - first + 1 for found in table.ranges for first, last in found.spans)
        if not 0.9 <= named / (sides[0] * sides[1]) <= 1.1 or min(sides) < 4:
            return []
        table.inferred = not dice_in(section.header[0])
        table.doubt("Its dice are inferred.")
    if not all(is_roll_word(heading) for heading in section.header[:2]):
        table.key_heading = ", ".join(filter(None, section.header[:2]))
    return [table]


def paired_round_label(section: GridSection) -> list[ImportedTable]:
    """A first die picks a kind, which is named before the second die. That has each of its faces for each kind."""
    if section.width < 4 or section.keyed[:2] != [0, 2] or not all(map(is_die_heading, section.header[0:3:2])):
        return []
    kinds = len(set(section.ranges[0]))
    faces_of_one = section.ranges[2][: len(section.body) // kinds] if kinds > 2 else []
    if not faces_of_one or section.ranges[2] != faces_of_one * kinds or not are_single(faces_of_one):
        return []
    header, *body = ([row[0], row[2], row[1], *row[3:]] for row in (section.header, *section.body))
    for above, row in pairwise(body):
        row[2] = row[2] or (row[2] if row[0] and row[0] != above[0] else above[2])
    return paired(GridSection(header, body, section.where))


def digit_pairs(section: GridSection) -> list[ImportedTable]:
    """One key column that holds two dice, as in 3-6;4-6, 1-3.2 or 1,1 to 6,6."""
    keys = [re.sub("(?<=[⚀-⚅])(?=[⚀-⚅])", ",", plain(cell)) for cell in section.columns[0]]
    between, has_spans = r"[-–,./:&+ ]+", True
    if all(";" in key for key in keys):
        between = ";"
    elif dice_in(section.header[0]) and all(re.fullmatch(r"[1-9][-–][1-9][.:/][1-9]", key) for key in keys):
        between = "[.:/]"
    else:
        has_spans = False
    pairs = [ranges_in(re.split(between, key)) for key in keys if len(key) < 20]
    if section.width < 2 or len(pairs) != len(keys) or any(len(pair) != 2 for pair in pairs):
        return []
    sides = [_sides("", [pair[index] for pair in pairs]) for index in (0, 1)]
    in_order = None if has_spans or not all(sides) else _roll_in_order(pairs, sides[0])
    if not all(sides) or not (has_spans or in_order or len(pairs) >= max(0.9 * sides[0] * sides[1], 9)):
        return []
    table = _of_digits(section, [(pair, row[0], row[1:]) for pair, row in zip(pairs, section.body, strict=True)], sides)
    table.headings, table.inferred = list(section.header[1:]), not dice_in(section.header[0])
    if in_order:
        table.roll, table.die = in_order, f"2d{sides[0]}"
    return [table]


def _roll_in_order(pairs: list[list[Range]], sides: int) -> str | None:
    """The roll for rows that have each pair of faces once, whichever die shows which."""
    typed = sorted((first.low, second.low) for first, second in pairs)
    rising = list(combinations_with_replacement(range(1, sides + 1), 2))
    if not 4 <= sides <= 8:
        return None
    if typed == rising:
        return f"let both = 2d{sides} in lowest(both) * 10 + highest(both)"
    if typed == sorted(pair[::-1] for pair in rising):
        return f"let both = 2d{sides} in highest(both) * 10 + lowest(both)"
    return None
