"""Tables whose rolls run across the page, with the results under them."""

from dicepress.interchange.found import Cells, Surroundings
from dicepress.interchange.layouts.section import GridSection, is_run
from dicepress.interchange.roll_cells import are_single, is_key, is_orderly, is_range, ranges_in, remarked_range
from dicepress.interchange.which_die.die_names import dice_in, fits, is_die_heading, is_roll_word, says_roll
from dicepress.interchange.which_die.evidence import is_measure
from dicepress.interchange.which_die.told_dice import invites_roll
from dicepress.problems import Text

# Each becomes a column.
_MOST_TURNED_ROWS = 12


def _are_rolls(cells: Cells) -> bool:
    keys = [cell for cell in cells if cell]
    return len(keys) > 1 and all(map(is_range, keys)) and is_orderly(ranges_in(list(keys)))


def is_sideways(rows: list[Cells]) -> bool:
    """Whether the first row has ranges in order, and words label the rows under it."""
    return len(rows) > 1 and _are_rolls(rows[0][1:]) and not any(is_key(row[0]) for row in rows[1:])


def turned(rows: list[Cells]) -> list[Cells]:
    return [list(column) for column in zip(*rows, strict=True)]


def rolled_across(header: Cells, context: Surroundings) -> str | None:
    """The die, named above the table, whose faces head its columns."""
    ranges = ranges_in(list(header))
    named = (
        dice_in(" ".join([*context.headings[:1], context.intro])) if len(ranges) > 2 or not are_single(ranges) else ()
    )
    return next((die.roll for die in named if fits(die.roll, ranges) and is_orderly(ranges)), None)


def with_rolls_on_top(rows: list[Cells]) -> list[Cells]:
    """Rows with the rolls first, for a sideways table that is folded or has its rolls further down."""
    places = [at for at, row in enumerate(rows[:_MOST_TURNED_ROWS]) if _is_row_of_rolls(row)]
    if len(places) == 1 and places[0] and len(rows) <= _MOST_TURNED_ROWS and all(rows[0][1:]):
        others = rows[: places[0]] + rows[places[0] + 1 :]
        is_title_over_rolls = len(set(rows[0][1:])) == 1
        if not any(map(is_key, [*rows[0], *(row[0] for row in others)])) and not is_title_over_rolls:
            return [rows[places[0]], *others]
    return _unfolded(rows)


def _is_row_of_rolls(row: Cells) -> bool:
    label, *cells = row
    if not (is_die_heading(label) or (says_roll(label) and is_roll_word(label))) or not _are_rolls(cells):
        return False
    ranges = ranges_in(list(cells))
    return fits(dice_in(label)[0].roll, ranges) if dice_in(label) else is_run(ranges) and not are_single(ranges)


def _unfolded(rows: list[Cells]) -> list[Cells]:
    if len(rows) < 4 or len(rows) % 2 or len(rows[0]) < 3:
        return rows
    first = 0 if is_range(rows[0][0]) else 1
    keys, results = ([cell for row in rows[start::2] for cell in row[first:]] for start in (0, 1))
    pairs = [(key, result) for key, result in zip(keys, results, strict=True) if key or result]
    are_results = not any(is_key(result) for _, result in pairs)
    if not are_results or not all(is_range(key) for key, _ in pairs) or not is_run(ranges_in(list(keys))):
        return rows
    if first and any({row[0] for row in rows[start + 2 :: 2]} - {"", rows[start][0]} for start in (0, 1)):
        return rows
    return [[*rows[side][:first], *(pair[side] for pair in pairs)] for side in (0, 1)]


def upright_reading(section: GridSection, context: Surroundings) -> GridSection | None:
    """The section turned upright, if numbers head its columns. Whether they are rolled is not yet known."""
    rows = [section.header, *section.body] if any(section.header) else section.body
    if not 1 < len(rows) <= _MOST_TURNED_ROWS + 1:
        return None
    (corner, *keys), blank = rows[0], Text("", section.where)
    for keyed in (rows, rows[::-1]) if len(rows) == 2 else ():
        if keyed[0][0] and _are_rolls(keyed[0]) and rolled_across(keyed[0], context):
            return GridSection([blank, blank], turned(keyed), section.where)
    if len(keys) > 1 and all(map(remarked_range, rows[0])):
        return GridSection([blank] * len(rows), turned(rows), section.where)
    if not _are_rolls(keys) and not (len(keys) > 1 and all(map(remarked_range, keys))):
        return None
    header, *body = turned(rows)
    # A row of figures for each size of die compares them.
    if sum(map(is_die_heading, header[1:])) > 1 and all(cell[:1].isdigit() for row in body for cell in row):
        return None
    if any(map(is_key, header[1:])):
        if not _are_levels_rolled_across(rows, context):
            return None
        name = "" if dice_in(corner) else f"{corner} "
        header = [corner if dice_in(corner) else blank, *(Text(name + level, level.where) for level in header[1:])]
    elif len(rows) > 2 and not (is_roll_word(corner) or dice_in(corner) or is_measure(corner)):
        # Over several rows, a corner such as `Terrain` says what those rows are.
        header = [blank, Text(f"{corner}: {header[1]}", header[1].where), *header[2:]]
    return GridSection(header, body, section.where)


def _are_levels_rolled_across(rows: list[Cells], context: Surroundings) -> bool:
    """Whether a die's faces head columns of words, beside numbers that are only levels or scores."""
    corner, across, down = rows[0][0], ranges_in(list(rows[0][1:])), ranges_in([row[0] for row in rows[1:]])
    if any(is_key(cell) for row in rows[1:] for cell in row[1:]):
        return False
    if len(dice := dice_in(corner)) == 1:
        return fits(dice[0].roll, across) and not are_single(across) and not fits(dice[0].roll, down)
    return is_measure(corner) and bool(rolled_across(rows[0], context)) and invites_roll(context)
