"""The ways to give an imported table its die: as it is, with a modifier, as an inference, or not at all."""

import re
from math import inf

from dicepress.interchange.found import ImportedTable
from dicepress.interchange.roll_cells import bounds
from dicepress.interchange.which_die.die_names import faces, fits, from_zero, implied_digit_dice
from dicepress.rulebook.ranges import Range

NAME_THE_DIE = "Name the die at the head of the roll column, as in d6, and the table is checked in full."
_MOST_MODIFIERS = 60


def reading_of(roll: str, ranges: list[Range]) -> str | None:
    """The roll that these rows fit: the die itself, its dice read as digits, or dice whose faces start at 0."""
    digits = implied_digit_dice(ranges)
    if digits and re.fullmatch(r"[23]d[468]|d[468]{2,3}|d36|1?d[468][*+]1?d[468]", roll):
        return digits
    if fits(roll, ranges):
        return roll
    if roll.lstrip("1") in ("d10", "d100", "d1000") and bounds(ranges) == (0, faces(roll)[-1] - 1):
        return from_zero(1, faces(roll)[-1])
    dice = re.fullmatch(r"([1-9]?)d([0-9]{1,2})", roll)
    if dice and [found.spans for found in ranges] == [((total, total),) for total in range(len(faces(roll)))]:
        return from_zero(int(dice[1] or 1), int(dice[2]))
    return None


def use_die(table: ImportedTable, roll: str, named: str) -> None:
    """Use a reading of the named die. The page shows the name, unless the reading is as short as `d66`."""
    table.roll, table.die = roll, None if roll == named or roll.isalnum() else named


def runs_past(roll: str, ranges: list[Range]) -> bool:
    """Whether a row is open at one end or is below 0, and lies wholly outside the die, as `13+` does on 2d6."""
    totals = faces(roll)
    return any(
        (found.low < 0 and found.high < totals[0]) or (found.high == inf and found.low > totals[-1]) for found in ranges
    )


def allow_modifier(table: ImportedTable, roll: str) -> bool:
    """Use the die with the range of modifiers that brings every row within reach, if there is one."""
    totals, ranges = faces(roll), table.ranges
    # A die such as d66 skips numbers, so nothing is added to it.
    if not totals or totals[-1] - totals[0] >= len(totals):
        return False
    low, high = bounds(ranges)
    least, most = low - totals[0], high - totals[-1]
    open_below, open_above = any(found.low == -inf for found in ranges), any(found.high == inf for found in ranges)
    if open_below:
        least = min(least, 0) if open_above else min(least, most, 0)
    if open_above:
        most = max(least, most, 0)
    if not 0 <= most - least <= _MOST_MODIFIERS:
        return False
    table.die = f"{roll} + modifier"
    table.roll, table.modifier = (table.die, (least, most)) if least or most else (roll, None)
    return True


def use_inferred_die(table: ImportedTable, roll: str, message: str = "") -> None:
    """Use a die that the file does not name for this table, and say so."""
    table.roll, table.inferred = roll, True
    if zero := re.fullmatch(r"d\{0 to ([0-9]+)\}", roll):
        table.die = roll = f"d{int(zero[1]) + 1}"
    table.doubt("Its die is inferred.")
    message = message or f"no die is given for this table, so {roll} is inferred from its rows"
    table.warn(message, NAME_THE_DIE, "inferred")


def use_guessed_die(table: ImportedTable, roll: str) -> None:
    """Let a table be rolled on request, but print no die and no odds, since its author may never roll it."""
    table.guessed = table.hides_odds = True
    message = f"nothing says that this table is rolled, so it prints with no die; {roll} is inferred if you roll it"
    use_inferred_die(table, roll, message)


def use_die_from_afar(table: ImportedTable, roll: str) -> None:
    """Use a die that the file names, but not for this table."""
    message = f"no die is given for this table, so {table.die or roll} is inferred from the text above"
    use_inferred_die(table, roll, message)


def leave_unrolled(table: ImportedTable, cause: str) -> None:
    table.roll = None
    table.doubt("Its die is not known.")
    table.warn(f"{cause}, so it has no odds", NAME_THE_DIE, "unread")
