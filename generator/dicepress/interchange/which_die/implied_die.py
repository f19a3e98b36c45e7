"""Infers a die from the rows of a table for which none is named. Being numbered is not enough."""

import re
from math import inf

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds, coverage, is_open_ended, is_orderly
from dicepress.interchange.row_ranges import read_blank_first_roll
from dicepress.interchange.which_die.die_names import (
    USUAL_SIDES,
    faces,
    implied_die,
    implied_digit_dice,
    implies_usual_die,
    is_roll_word,
)
from dicepress.interchange.which_die.evidence import (
    SURELY_ROLLED,
    are_counted,
    ends_in_more,
    gives_ability_modifiers,
    gives_chances,
    has_bands_of_a_move,
    heads_roll,
    is_among_random_tables,
    is_explained_otherwise,
    is_for_a_check,
    is_grid_of_figures,
    is_left_to_chance,
    is_measure,
    is_menu,
    is_never_rolled,
    is_oracle,
    is_plain_list,
    is_read_for_each_die,
    is_share_of_a_hundred,
    is_titled_as_chance,
    is_written_as_percentile,
    may_be_for_a_pool,
    may_be_levels,
    rolls_own_die,
)
from dicepress.interchange.which_die.table_die import (
    NAME_THE_DIE,
    leave_unrolled,
    use_die_from_afar,
    use_guessed_die,
    use_inferred_die,
)
from dicepress.interchange.which_die.told_dice import (
    invites_roll,
    is_told_to_roll,
    last_sentences,
    orders_roll,
    plainly_invites_roll,
    tells_another_roll,
)

# These may head rolls, but more often head the bands of some other number.
_BANDS = re.compile(r"\W*(?:range|value|total|sum|id|index)\W*")
# A spreadsheet may have a column for each end of a range.
_ENDS_OF_RANGES = re.compile(r"(?:from|min|low)\W+(?:to|max|high)\W*")


def take_implied_die(table: ImportedTable, context: Surroundings) -> bool:
    """Fill in the roll where the rows show it, and say whether this is a dice table, with or without one."""
    ranges = table.ranges
    if len(ranges) < 2 and not table.part:
        return False
    roll, is_usual = implied_die(ranges) or (None, False)
    if heads_roll(table.key_heading):
        if gives_chances(table) and not is_roll_word(table.key_heading):
            return False
        return _take_under_roll(table, roll, context)
    if is_written_as_percentile(table) and not tells_another_roll(context, "d100"):
        use_inferred_die(table, "d100")
        return True
    is_whole = bool(implied_digit_dice(ranges)) or 0.75 < coverage(ranges) < 1.25
    is_counted = are_counted(table, context) and not is_read_for_each_die(table, context)
    if not is_whole or is_counted or ends_in_more(table):
        return False
    if not _is_likely_rolled(table, context, is_usual):
        if is_usual and table.key_leads and len(table.headings) == 1:
            message = f"this may be a {roll} table, but no die is given, so it is not checked"
            table.warn(message, NAME_THE_DIE, "unread")
        return False
    if are_single(ranges) and (not roll or tells_another_roll(context, roll)):
        return False
    _infer(table, None if any(found.high == inf for found in ranges) and roll != "d20" else roll, context)
    return True


def _infer(table: ImportedTable, roll: str | None, context: Surroundings) -> None:
    """Use the die that the rows suggest, unless the words above are against it."""
    if not roll or _has_lost_first_roll(table):
        leave_unrolled(table, "no die is given for this table, and its rows do not show which it is")
    elif tells_another_roll(context, roll) or rolls_own_die(context) or _is_for_a_pool(table, roll, context):
        leave_unrolled(table, f"this table's rows suggest {roll}, but the text above it rolls something else")
    elif roll == "d20" and is_for_a_check(table, context):
        leave_unrolled(table, "this table's rows suggest a d20 with something added to it")
    elif not _is_said_to_be_rolled(table, context):
        use_guessed_die(table, roll)
    else:
        use_inferred_die(table, roll)
        table.hides_odds = any(row.range is None and any(row.cells) for row in table.rows)
        if has_bands_of_a_move(table):
            table.die = f"{roll} + modifier"


def _has_lost_first_roll(table: ImportedTable) -> bool:
    """Rows from 3 to 12 are no 3d4 if a result with no number comes first."""
    first = table.rows[0]
    return not first.key and any(first.cells) and bounds(table.ranges)[0] > 2


def _is_for_a_pool(table: ImportedTable, roll: str, context: Surroundings) -> bool:
    if roll == "d6" and context.reads_highest_die and len(table.ranges) < 5:
        return True
    return roll in ("d6", "d8", "d10", "d12", "d20") and may_be_for_a_pool(table, context)


def _is_said_to_be_rolled(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the author speaks of rolling it, or of rolling the tables that it is among. Nobody counts 11 to 66."""
    if heads_roll(table.key_heading):
        return not gives_ability_modifiers(table)
    # Rows for 1-2 and 3-4 are more often those of a d6 whose last faces do nothing.
    if len(table.ranges) == 2 and bounds(table.ranges) == (1, 4):
        return False
    if context.is_among_rolls or implied_digit_dice(table.ranges) or is_read_for_each_die(table, context):
        return True
    if _is_rolled_oracle(table):
        return True
    is_random = is_among_random_tables(context)
    if not is_plain_list(table):
        return is_random or invites_roll(context)
    if not table.is_list and orders_roll(last_sentences(context.intro, 2)):
        return True
    # Any list is numbered in this way, so one that is only called random must have each face of a usual die once.
    is_exact = implies_usual_die(table.ranges) and coverage(table.ranges) == 1
    return is_told_to_roll(context) or (is_exact and (is_random or is_titled_as_chance(context)))


def _is_rolled_oracle(table: ImportedTable) -> bool:
    """A plain list of answers may only rank them."""
    is_whole = coverage(table.ranges) == 1 and not is_open_ended(table.ranges)
    return is_whole and is_oracle(table) and not (table.is_list and is_plain_list(table))


def _take_under_roll(table: ImportedTable, roll: str | None, context: Surroundings) -> bool:
    """The column is headed `Roll`. Where its rows show no die, the file may have only one for such tables."""
    digits = implied_digit_dice(table.ranges)
    is_sparse = len(table.ranges) < len(faces(digits)) / 4 if digits else coverage(table.ranges) < 0.5
    if is_sparse and (are_single(table.ranges) or (is_grid_of_figures(table) and not digits)):
        return False
    if whole := _die_with_first_roll_blank(table, roll):
        table.roll = whole
        read_blank_first_roll(table)
        use_inferred_die(table, whole)
    elif not roll and _are_top_faces(table, context.shared_die):
        use_die_from_afar(table, context.shared_die)
    elif not implies_usual_die(table.ranges) and not are_single(table.ranges) and bounds(table.ranges)[1] > 20:
        _infer(table, None, context)
    else:
        _infer(table, roll, context)
    return True


def _die_with_first_roll_blank(table: ImportedTable, roll: str | None) -> str | None:
    """The die of rows from 2 to 6, or from 3 to 12, that follow a result with no number."""
    first, (low, high) = table.rows[0], bounds(table.ranges)
    if first.key or not all(first.cells) or coverage(table.ranges) != 1 or is_open_ended(table.ranges):
        return None
    if (low, high) == (3, 12):
        return "2d6"
    return f"d{high}" if low == 2 and high in USUAL_SIDES and not roll else None


def _is_likely_rolled(table: ImportedTable, context: Surroundings, is_usual: bool) -> bool:
    """Whether rows with no gaps are rolled, though their heading does not say so."""
    ranges, heading = table.ranges, table.key_heading
    if implied_digit_dice(ranges) or (is_usual and _is_rolled_oracle(table)):
        return True
    if not is_orderly(ranges) or (is_explained_otherwise(context) and not context.order):
        return False
    if _ENDS_OF_RANGES.fullmatch(plain(heading).lower()):
        return is_usual
    if not is_roll_word(heading) or _BANDS.fullmatch(plain(heading).lower()):
        if are_single(ranges):
            return is_usual and is_roll_word(heading) and plainly_invites_roll(context)
        return is_usual and ((table.key_leads and invites_roll(context)) or is_share_of_a_hundred(table))
    if plainly_invites_roll(context):
        return is_usual or not table.is_list
    if are_single(ranges):
        return is_usual and _are_faces(table, context)
    if invites_roll(context):
        return is_usual or not table.is_list
    return is_usual and not is_measure("".join(context.headings[:1])) and not is_grid_of_figures(table)


def _are_faces(table: ImportedTable, context: Surroundings) -> bool:
    """Whether rows that are numbered one by one, and fill a usual die, are its faces."""
    count = len(table.ranges)
    if bounds(table.ranges)[0] > 1:
        return not is_grid_of_figures(table)
    # An inventory has many columns.
    is_plain = not any(table.headings[2:]) and not may_be_levels(table, context) and not is_never_rolled(table, context)
    if count >= 100 or (count >= SURELY_ROLLED and is_plain and not is_menu(context)):
        return True
    if is_read_for_each_die(table, context):
        return True
    fewest = 6 if table.is_list and not context.is_among_rolls else 4
    return count >= fewest and (invites_roll(context) or is_left_to_chance(table, context))


def _are_top_faces(table: ImportedTable, roll: str) -> bool:
    """Whether the rows are the highest faces of this die, with no gap."""
    totals, ranges = faces(roll) if roll else (), table.ranges
    low, high = bounds(ranges)
    return (
        bool(totals) and not is_open_ended(ranges) and coverage(ranges) == 1 and low > totals[0] and high == totals[-1]
    )
