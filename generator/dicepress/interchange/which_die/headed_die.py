"""Gives a table the die that heads its roll column, unless the numbers under that die are not its faces."""

import re
from itertools import pairwise
from math import inf

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import literal, plain
from dicepress.interchange.roll_cells import are_single, bounds, coverage, is_range
from dicepress.interchange.which_die.bonuses import adds_to_roll, heads_bonus, speaks_of_bonus
from dicepress.interchange.which_die.die_names import NamedDie, dice_in, faces, fits, implied_digit_dice, is_die_heading
from dicepress.interchange.which_die.evidence import has_scale, is_grid_of_figures, is_measure
from dicepress.interchange.which_die.pools import words_that_keep
from dicepress.interchange.which_die.table_die import (
    allow_modifier,
    leave_unrolled,
    reading_of,
    runs_past,
    use_die,
    use_inferred_die,
)
from dicepress.interchange.which_die.told_dice import spoken_dice
from dicepress.rulebook.ranges import Range

_KEEPS_SOME = re.compile(r"\b(?:highest|lowest|best|worst|drop|keep|(?:dis)?advantage)\b")


def take_headed_die(table: ImportedTable, context: Surroundings) -> bool:
    """Fill in the roll of a table whose heading names a die, and say whether it is a dice table."""
    named, ranges, label = dice_in(table.key_heading), table.ranges, literal(plain(table.key_heading))
    if _is_blank_form(table) or _are_percentiles(table) or _are_figures(table, named):
        return False
    die = next((die for die in named if reading_of(die.roll, ranges)), named[0])
    table.roll, reading = die.roll, reading_of(die.roll, ranges)
    if not faces(die.roll):
        leave_unrolled(table, f'"{label}" is not a roll that can be worked out')
    elif tens := _tens_die(table):
        table.roll, table.die = tens, label
    elif reading and reading != die.roll:
        use_die(table, reading, die.roll)
    elif die.modified or heads_bonus(table.key_heading):
        if not allow_modifier(table, die.roll):
            table.doubt("A modifier is added to its roll.")
        table.die = label if re.search("[+±]", label) or die.modified else f"{label} (+ modifier)"
    elif _KEEPS_SOME.search(label.lower()):
        table.doubt("Only some of its dice are kept.")
        table.hides_odds = True
    elif reading:
        _warn_if_one_is_kept(table, context)
    elif not (_is_modified(die.roll, table, context) and allow_modifier(table, die.roll)):
        _take_misfit(table, die.roll)
    return True


def _is_blank_form(table: ImportedTable) -> bool:
    """Whether the table has only roll columns, with no results filled in yet."""
    cells = [cell for row in table.rows for cell in row.cells if cell]
    return set(table.headings) == {table.key_heading} and all(map(is_range, cells))


def _are_percentiles(table: ImportedTable) -> bool:
    """Whether `Percentile` heads bands of a measure, such as 0-10% and 10-25%, and not the faces of dice."""
    return (
        plain(table.key_heading).lower() == "percentile" and bounds(table.ranges)[0] == 0 and coverage(table.ranges) > 1
    )


def _are_figures(table: ImportedTable, named: tuple[NamedDie, ...]) -> bool:
    """Whether the numbers under a die are figures for use with it, such as what each shield needs on a d20."""
    ranges = table.ranges
    if not is_die_heading(table.key_heading):
        is_filled = any(reading_of(die.roll, ranges) for die in named) and 0.75 < coverage(ranges) < 1.25
        is_few = are_single(ranges) and len(ranges) <= len(faces(named[0].roll)) / 2
        are_targets = len(ranges) > 1 and all(found.high == inf for found in ranges)
        if not is_filled and (is_few or are_targets or is_measure(table.key_heading)):
            return True
    closed = [found for found in ranges if table.key_leads or -inf < found.low <= found.high < inf]
    if not closed or not are_single(closed) or implied_digit_dice(ranges) or _tens_die(table):
        return False
    if is_grid_of_figures(table) and _are_counts_or_examples(ranges, named[0]):
        return True
    written = {int(found.low) for found in closed}
    on_die = written.intersection(total for die in named for total in faces(die.roll))
    if 1 not in written and 2 * len(on_die) < len(written) and has_scale(table) and not named[0].modified:
        return True
    return not any(_may_be_faces(written, die, table) for die in named)


def _are_counts_or_examples(ranges: list[Range], die: NamedDie) -> bool:
    """Whether the numbers are in no order, as sample rolls are, or run far past the die, as a count of dice may."""
    totals, numbers = faces(die.roll), [found.low for found in ranges]
    falls = sum(later < earlier for earlier, later in pairwise(numbers))
    if 1 < falls < len(numbers) - 2:
        return True
    return bool(totals) and not die.modified and numbers[0] == 1 and max(numbers) > 1.5 * totals[-1]


def _may_be_faces(written: set[int], die: NamedDie, table: ImportedTable) -> bool:
    """Whether these numbers could be the die's rows, with some missing. A later column needs the better fit."""
    totals = faces(die.roll)
    if not totals or die.modified or fits(die.roll, table.ranges):
        return True
    has_most = len(written.intersection(totals)) > 0.6 * len(totals)
    starts_with_die = min(written) in (1, totals[0])
    if not table.key_leads:
        return has_most and starts_with_die
    return has_most or starts_with_die or max(written) == totals[-1] or len(written) >= len(totals)


def _tens_die(table: ImportedTable) -> str | None:
    """The roll for a d00 that is rolled alone, whose faces are 10, 20 and so on."""
    if not re.search(r"d(?:00\b|%)", plain(table.key_heading).lower()) or not are_single(table.ranges):
        return None
    written = sorted(found.low for found in table.ranges)
    if written == list(range(0, 100, 10)):
        return "d10 * 10 - 10"
    return "d10 * 10" if written == list(range(10, 110, 10)) else None


def _warn_if_one_is_kept(table: ImportedTable, context: Surroundings) -> None:
    if "k" not in str(table.roll) and (kept := words_that_keep(context.intro)):
        message = f'the text above says "{kept}", but the heading says {table.roll}, so no odds are printed'
        mend = "To keep one die of two, head the column as in 2d6kh1 (the higher) or 2d6kl1 (the lower)."
        table.warn(message, mend, "unread")
        table.hides_odds = True


def _is_modified(roll: str, table: ImportedTable, context: Surroundings) -> bool:
    """Whether the prose, or rows past the ends of the die, show that something is added to it."""
    totals, (low, high) = faces(roll), bounds(table.ranges)
    words = context.earlier if high > totals[-1] + 1 else context.intro
    if any(die.modified and faces(die.roll) == totals for die in spoken_dice(words)):
        return True
    is_told = speaks_of_bonus(context.intro) or adds_to_roll(table, context, roll)
    covers_die = all(any(found.covers(end) for found in table.ranges) for end in (totals[0], totals[-1]))
    spans_die = covers_die or (low <= totals[0] and high >= totals[-1])
    return spans_die and (runs_past(roll, table.ranges) or is_told)


def _take_misfit(table: ImportedTable, roll: str) -> None:
    """Rows that do not end where the die does are a fault, unless the die can be read in another way."""
    totals, (low, high) = faces(roll), bounds(table.ranges)
    if other := _die_meant(roll, table):
        message = f"the heading says {roll} but the rows run from {low} to {high}, so {other} is inferred"
        use_inferred_die(table, other, message)
    elif (low > totals[0] and high > totals[-1]) or (1 < low < totals[0] and high < totals[-1]):
        table.doubt(f"Its rows run from {low} to {high}, so a modifier may be added to the {roll}.")
        table.hides_odds = True
    elif not is_die_heading(table.key_heading):
        table.doubt(f'"{plain(table.key_heading)}" may not be naming its die.')
    elif len({die.roll for die in dice_in(table.key_heading)}) > 1:
        table.doubt("Its heading names several dice.")


def _die_meant(roll: str, table: ImportedTable) -> str | None:
    """The die that an author means by `2d10` over rows 1 to 100, or `d6, d6` over 11 to 66, and the like."""
    low, high = bounds(table.ranges)
    several = re.fullmatch(r"([2-9]|[1-9][0-9])d([0-9]+)", roll)
    if several and low == 1 and high == int(several[2]) and coverage(table.ranges) < 1.5:
        return f"d{high}"
    if (roll, low, high) == ("2d10", 1, 100):
        return "d100"
    if (roll, low) == ("d66", 1) and high in (36, 66):
        return f"d({high})"
    return implied_digit_dice(table.ranges) if faces(roll)[-1] < low else None
