"""Decides whether a table with ranges is a dice table, and which die it takes."""

import re

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import literal
from dicepress.interchange.roll_cells import bounds
from dicepress.interchange.row_ranges import read_blank_first_roll, read_keys
from dicepress.interchange.which_die.bonuses import label_bonus
from dicepress.interchange.which_die.chance_checks import without_chance_checks
from dicepress.interchange.which_die.defined_die import take_defined_die
from dicepress.interchange.which_die.die_names import dice_in, faces, implied_die, plain_die, sorted_d66
from dicepress.interchange.which_die.evidence import (
    compares_odds,
    counts_dice,
    heads_distance,
    heads_levels,
    heads_score_of_dice,
    is_log_of_rolls,
    is_measure,
    lists_modifiers,
)
from dicepress.interchange.which_die.excuses import excuse_odd_rows
from dicepress.interchange.which_die.headed_die import take_headed_die
from dicepress.interchange.which_die.implied_die import take_implied_die
from dicepress.interchange.which_die.labels import with_order_before_label
from dicepress.interchange.which_die.lead_ins import lists_something_else
from dicepress.interchange.which_die.nearby_die import take_nearby_die
from dicepress.interchange.which_die.table_die import allow_modifier, leave_unrolled, use_inferred_die
from dicepress.interchange.which_die.told_dice import with_order_for_columns
from dicepress.interchange.which_die.varied_dice import note_rerolled_faces, note_varied_die


def infer_die(table: ImportedTable, context: Surroundings) -> bool:
    """Fill in the table's ranges and roll, and say whether it is a dice table."""
    read_keys(table)
    if not table.ranges or counts_dice(table) or not _take_die(table, context):
        return False
    if table.roll == "d66" and (in_order := sorted_d66(table.ranges)):
        table.roll, table.die = in_order, "d66"
        message = "this table has one row for both 12 and 21, and so on, so its d66 is read with the dice in order"
        table.warn(message, "If that is not meant, add the missing rows.", "inferred")
    read_blank_first_roll(table)
    note_varied_die(table, context)
    note_rerolled_faces(table, context)
    label_bonus(table, context)
    excuse_odd_rows(table, context)
    return True


def _take_die(table: ImportedTable, context: Surroundings) -> bool:
    """Look at the head of the roll column, then at the words around the table, then at its rows."""
    if dice_in(table.key_heading):
        return take_headed_die(table, context)
    # One of several columns, such as `Day` beside `Night`, is headed by when it applies.
    is_counted = heads_levels(table.key_heading) if table.part else is_measure(table.key_heading)
    if (is_counted and not heads_score_of_dice(table, context)) or heads_distance(table) or lists_modifiers(table):
        return False
    if compares_odds(table) or is_log_of_rolls(table) or lists_something_else(table, context):
        return False
    context = with_order_for_columns(without_chance_checks(table, context), table.headings)
    context = with_order_before_label(table, context)
    return take_nearby_die(table, context) or take_defined_die(table, context) or take_implied_die(table, context)


def take_formula(table: ImportedTable, formula: str) -> None:
    """Use the roll that a program's file gives. An `@` reference to a character's number is a modifier."""
    roll = re.sub(r" ?[-+] ?@[\w.]+", "", formula).strip()
    implied = implied_die(table.ranges)
    if not roll and (implied or bounds(table.ranges)[1] > 0):
        use_inferred_die(table, implied[0] if implied else plain_die(bounds(table.ranges)[1]))
    elif not roll:
        leave_unrolled(table, "no die is given for this table")
    elif not faces(roll):
        leave_unrolled(table, f'the formula "{formula[:60]}" cannot be worked out')
    else:
        table.roll = roll
        if "@" in formula:
            table.doubt("A modifier is added to its roll.")
            allow_modifier(table, roll)
            table.die = f"{literal(roll)} + modifier"
