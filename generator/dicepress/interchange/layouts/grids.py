"""From a file's grids of cells to its tables: each section is given a layout, a die and a title."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from dicepress.interchange.found import CellGrid, ImportedRow, ImportedTable, Surroundings
from dicepress.interchange.layouts.card_tables import drawn
from dicepress.interchange.layouts.digit_shapes import crossed, with_both_sides_numbered
from dicepress.interchange.layouts.headers import sections_of, with_headers_rejoined
from dicepress.interchange.layouts.labelled_rolls import with_labels_apart
from dicepress.interchange.layouts.left_over import cells_left_over
from dicepress.interchange.layouts.parts import Draft, with_dice_shared
from dicepress.interchange.layouts.run_ons import join, runs_on, split_runs
from dicepress.interchange.layouts.section import GridSection
from dicepress.interchange.layouts.shapes import SHAPES, upright
from dicepress.interchange.layouts.sideways import rolled_across, upright_reading
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds, coverage, is_nothing, is_range, ranges_in
from dicepress.interchange.row_ranges import read_other_rolls
from dicepress.interchange.titles import name_from_context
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
from dicepress.interchange.which_die.evidence import SURELY_ROLLED, is_measure, is_sequence
from dicepress.interchange.which_die.infer_die import infer_die
from dicepress.interchange.which_die.table_die import NAME_THE_DIE, use_inferred_die
from dicepress.interchange.which_die.told_dice import (
    die_for_rows,
    invites_roll,
    last_sentences,
    lists_things_to_roll_for,
    names_table,
    ordered_dice,
    orders_unnamed_die,
    picks_a_row,
    plainly_invites_roll,
    spoken_dice,
    titles_with_dice,
)
from dicepress.problems import Text
from dicepress.rulebook.ranges import Range

_COLUMN_FIRST = re.compile(r"\bfirst (?:(?!second|row)\w+ ){1,5}column|\bsecond (?:(?!first|column)\w+ ){1,5}row\b")
_NUMBER_ROWS = f"Start each row with its number or range. {NAME_THE_DIE}"


def tables_in(grids: list[CellGrid], other_lists: Sequence[CellGrid] = ()) -> list[ImportedTable]:
    """Every table in a file's grids. One that runs on in the next grid is joined up.

    `other_lists` are no tables alone, but may be the parts of one.
    """
    spare = {grid.lines for grid in other_lists}
    in_order = sorted([*grids, *other_lists], key=lambda grid: grid.lines.start) if spare else grids
    pieces = [
        _draft(grid, section, context)
        for grid in with_headers_rejoined(in_order)
        for section, context in sections_of(grid)
    ]
    drafts: list[Draft] = []
    # Under the index of each draft, the grids in which it runs on, as plain tables in case it has no die.
    rests: dict[int, list[ImportedTable]] = {}
    for piece in with_dice_shared(pieces):
        table, before = piece.tables[0], drafts[-1].tables if drafts else []
        if table.lines[0] in spare and not table.roll:
            continue
        if len(before) == 1 and len(piece.tables) == 1 and runs_on(before[0], table):
            join(before[0], table)
            rest = replace(_plain(piece.section), lines=table.lines, block_id=table.block_id, text=piece.context.intro)
            name_from_context(rest, piece.context)
            rests.setdefault(len(drafts) - 1, []).append(rest)
        else:
            drafts.append(piece)
    tables = []
    for index, draft in enumerate(drafts):
        tables += _finished(*draft)
        if index in rests and not tables[-1].keyed:
            tables[-1].lines = tables[-1].lines[:1]
            tables += rests[index]
    lists = {grid.lines for grid in grids if grid.is_list}
    return [table for table in tables if table.keyed or table.lines[0] not in lists]


def _draft(grid: CellGrid, section: GridSection, context: Surroundings) -> Draft:
    found = [part for table in _shaped(section, context) for part in split_runs(table)]
    if grid.is_rolled and not any(dice_in(table.key_heading) or table.roll for table in found):
        found = [_rolled_by_row(section, found)]
    found = found or [_plain(section)]
    for table in found:
        table.lines, table.block_id, table.is_list = (grid.lines,), grid.block_id, grid.is_list
        table.around = grid.around
    return Draft(found, section, context)


def _shaped(section: GridSection, context: Surroundings) -> list[ImportedTable]:
    if tables := drawn(section, context):
        return tables
    named = [die.roll for die in (*dice_in("".join(context.headings[:1])), *spoken_dice(context.intro))]
    square = with_both_sides_numbered(section) if "d66" in named else section
    corner = square.header[0]
    if not dice_in(corner) or square is not section:
        for roll in named:
            is_meant = is_roll_word(corner) or (roll == "d66" and not is_measure(corner))
            if is_meant and (tables := crossed(square, roll, column_first=_rolls_column_first(context))):
                return tables
    is_crossed = _is_rolled_both_ways(section, context)
    if is_crossed and (tables := crossed(section, is_sure=True, column_first=_rolls_column_first(context))):
        return tables
    section = _counted_on(section, named)
    turned = upright_reading(section, context)
    for reading in filter(None, (with_labels_apart(turned or section), turned)):
        if _are_rolled(tables := upright(reading), context):
            return tables
    for shape in SHAPES:
        if tables := shape(section):
            return tables
    return _unnumbered(section, context)


def _counted_on(section: GridSection, named: list[str]) -> GridSection:
    """Rows that are all numbered 1, as in a Markdown list, count on if there is one for each face of their die."""
    if {plain(cell).rstrip(".") for cell in section.columns[0]} != {"1"} or section.width < 2:
        return section
    totals = tuple(range(1, len(section.body) + 1))
    if all(faces(roll) != totals for roll in [die.roll for die in dice_in(section.header[0])] or named):
        return section
    body = [[Text(str(total), row[0].where), *row[1:]] for total, row in zip(totals, section.body, strict=True)]
    return GridSection(section.header, body, section.where)


def _are_rolled(tables: list[ImportedTable], context: Surroundings) -> bool:
    """Whether these would print with a die. A grid is rearranged for nothing less."""
    trials = [
        replace(table, rows=[ImportedRow(row.key, [*row.cells]) for row in table.rows], problems=[], excused={})
        for table in tables
    ]
    if not trials or not all(infer_die(trial, context) and trial.roll and not trial.guessed for trial in trials):
        return False
    # Bands from 1 to 20 are more often a character's levels than the faces of a die that nobody names.
    return not any(trial.inferred and trial.roll == "d20" and not says_roll(trial.key_heading) for trial in trials)


def _rolls_column_first(context: Surroundings) -> bool:
    return bool(_COLUMN_FIRST.search(plain(context.intro).lower()))


def _unnumbered(section: GridSection, context: Surroundings) -> list[ImportedTable]:
    """Rows with no numbers are a dice table if there is one for each face of a die that is named for them."""
    if len({die.roll for heading in section.header for die in dice_in(heading)}) > 1:
        return []
    is_headed = is_die_heading(section.header[0]) or all(map(dice_in, section.header))
    if not is_headed and any(_are_targets(section.ranges[at], len(section.body)) for at in section.keyed):
        return []
    title, above = titles_with_dice(context)[0] if context.headings else "", last_sentences(context.intro, 1)
    is_led_into = plainly_invites_roll(context) and not any(section.ranges) and not lists_things_to_roll_for(context)
    is_led_into = is_led_into and (names_table(above) or is_roll_word(above) or picks_a_row(above))
    for label in (section.header[0] if is_headed else "", title, above if is_led_into else ""):
        if roll := die_for_rows(label, len(section.body)):
            return [_row_for_each(section, roll, faces(roll))]
    if not any(section.ranges) and not is_headed and _have_implied_die(section, context):
        counted = _row_for_each(section, "", range(1, len(section.body) + 1))
        return [replace(counted, roll=None, key_heading="Roll")]
    # A long list of names may fill several columns, with or without a header.
    for rows in (section.body, [section.header, *section.body]):
        cells = [cell for column in zip(*rows, strict=True) for cell in column if cell]
        labels = (titles_with_dice(context)[0], above if is_led_into else "") if len(cells) >= SURELY_ROLLED else ()
        roll = next(filter(None, (die_for_rows(label, len(cells)) for label in labels)), None)
        if roll and not any(section.ranges) and (len(set(section.header)) == 1 or rows is not section.body):
            one_column = GridSection([Text("", section.where)], [[cell] for cell in cells], section.where)
            return [_row_for_each(one_column, roll, faces(roll))]
    return []


def _are_targets(ranges: list[Range], sides: int) -> bool:
    """Whether a column says what each row needs on the die, as 1, 1-2 and 1-3 or 4+ and 5-6 do."""
    are_low = all(found.low <= 1 and found.high < sides for found in ranges)
    are_high = all(1 < found.low <= sides and found.high in (sides, inf) for found in ranges)
    return not are_single(ranges) and (are_low or are_high)


def _have_implied_die(section: GridSection, context: Surroundings) -> bool:
    """Whether the words say to roll on these rows, and each is one result with no sign of a roll of its own."""
    has_figures = any(re.match(r"\W*[0-9]", cell) for cell in section.columns[0])
    is_whole = all(section.columns[0]) and section.width <= 2 and not any(map(says_roll, section.header))
    return is_whole and not has_figures and orders_unnamed_die(context, len(section.body))


def _is_rolled_both_ways(section: GridSection, context: Surroundings) -> bool:
    """Whether numbers over columns of words are a second roll: one die is named twice, or one for each side."""
    across, down = ranges_in(list(section.header[1:])), section.ranges[0]
    if len(across) < 2 or not down or not all(map(implies_usual_die, (across, down))) or is_sequence(context):
        return False
    if any(is_range(cell) for cell in section.body[0][1:]):
        return False
    corner, sides = plain(section.header[0]).lower(), {bounds(across)[1], bounds(down)[1]}
    if len(re.findall(r"\b(?:die|roll|1st|2nd|first|second)\b", corner)) > 1:
        return True
    if _is_square_of_words(section) and not is_measure(corner):
        return True
    named = {totals[-1] for die in (*dice_in(corner), *spoken_dice(context.intro)) if (totals := faces(die.roll))}
    is_rolled = says_roll(corner) or invites_roll(context)
    # Under a corner such as `Verbs`, a square of words is rolled both ways if its die is the last one ordered.
    ordered = {faces(die.roll)[-1:] for die in ordered_dice(context.earlier)[:1]}
    if (
        across == down
        and are_single(down)
        and (len(down),) in ordered
        and not is_measure(corner)
        and not dice_in(corner)
    ):
        return True
    return is_roll_word(corner) and (sides <= named or (is_rolled and not named and len(sides) == 1))


def _is_square_of_words(section: GridSection) -> bool:
    """Whether 36 different results are numbered 1 to 6 both ways, which is only ever done for a d66."""
    cells = [plain(cell) for row in section.body for cell in row[1:]]
    has_words = all(re.search(r"[^\W\d]{2}|[^\W\x00-\x7f]", cell) and not dice_in(cell[:4]) for cell in cells)
    return len(section.body) == section.width - 1 == 6 and has_words and len(set(cells)) > 0.9 * len(cells)


def _row_for_each(section: GridSection, roll: str, totals: Sequence[int]) -> ImportedTable:
    kept = [index for index in range(section.width) if set(section.columns[index]) - {"", "#"}]
    rows = [
        ImportedRow(Text(str(total), row[0].where), [row[index] for index in kept])
        for total, row in zip(totals, section.body, strict=True)
    ]
    return ImportedTable(section.where, rows, [section.header[index] for index in kept], roll)


def _rolled_by_row(section: GridSection, found: list[ImportedTable]) -> ImportedTable:
    """Dice Roller gives each row of a block the same chance. Rows that have ranges of their own keep them."""
    count = len(section.body)
    if len(found) != 1:
        return _row_for_each(section, plain_die(count), range(1, count + 1))
    if [plain(row.key) for row in found[0].rows] == [str(number) for number in range(1, count + 1)]:
        found[0].key_heading = plain_die(count)
    return found[0]


def _plain(section: GridSection) -> ImportedTable:
    rows = [ImportedRow(Text("", row[0].where), row) for row in section.body]
    return ImportedTable(section.where, rows, list(section.header), keyed=False)


def _finished(drafts: list[ImportedTable], section: GridSection, context: Surroundings) -> list[ImportedTable]:
    """The dice tables among the drafts, or else the grid as it stands."""
    are_dice = [table.keyed and (bool(table.roll) or infer_die(table, context)) for table in drafts]
    if _are_columns_of_percentiles(drafts):
        are_dice = [True] * len(drafts)
        for table in (table for table in drafts if table.guessed or not table.roll):
            table.guessed = table.hides_odds = False
            table.problems = [problem for problem in table.problems if problem.kind not in ("inferred", "unread")]
            use_inferred_die(table, "d100")
    if any(are_dice):
        for table, is_dice in zip(drafts, are_dice, strict=True):
            read_other_rolls(table)
            if not is_dice and table.ranges:
                _share_die(table, drafts)
            elif table.inferred and table.roll and not table.problems:
                use_inferred_die(table, table.roll)
        tables = drafts
    else:
        tables = [replace(_plain(section), lines=drafts[0].lines)]
        tables[0].problems = [problem for table in drafts for problem in table.problems if problem.kind == "unread"][:1]
        if not tables[0].problems and _promises_dice(section) and not section.ranges[0]:
            tables[0].warn(
                "this table's heading names a roll, but its rows have no ranges to check", _NUMBER_ROWS, "unread"
            )
        elif roll := rolled_across(section.header, context):
            message = f"some of this table's columns look like the faces of {roll}, but it is not checked"
            tables[0].warn(message, "Give those columns a table of their own, with the die in its corner.", "unread")
    for table in tables:
        table.text, table.block_id = context.intro if table is tables[0] else "", drafts[0].block_id
        name_from_context(table, context)
    left_over = cells_left_over(section, tables) if tables[0].keyed else []
    tables[0].subtitle = " · ".join(filter(None, [*left_over, tables[0].subtitle]))
    for table in tables:
        table.text = " ".join(filter(None, [table.text, table.subtitle]))
    # These words are already in the text, since they may name the die.
    tables[0].subtitle = " ".join(filter(None, [section.subtitle, tables[0].subtitle]))
    return tables


def _are_columns_of_percentiles(tables: list[ImportedTable]) -> bool:
    """One run of ranges from `01` to 100 may be the bands of some figure. Several in one grid are rolls."""
    firsts = [plain(row.key) for table in tables for row in table.rows if row.range and row.range.low == 1]
    are_whole = all(bounds(table.ranges) == (1, 100) and 0.9 < coverage(table.ranges) < 1.1 for table in tables)
    are_padded = all(key.startswith("01") and "%" not in key for key in firsts)
    return len(tables) > 1 and are_whole and are_padded and not any(are_single(table.ranges) for table in tables)


def _share_die(table: ImportedTable, drafts: list[ImportedTable]) -> None:
    """Several roll columns for one column of results take one die, if it fits them."""
    rolls = {other.roll for other in drafts if other.roll and other.headings == table.headings}
    if len(rolls) == 1 and fits(min(rolls), table.ranges):
        use_inferred_die(table, min(rolls))
    else:
        table.doubt("Its die is not known.")


def _promises_dice(section: GridSection) -> bool:
    heading = section.header[0]
    results = [cell for cell in section.columns[0] if not is_nothing(cell)]
    return is_die_heading(heading) and not all(dice_in(cell) for cell in results or [""])
