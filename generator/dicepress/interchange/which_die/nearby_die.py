"""Gives a table a die that its title or the words around it name. The nearest die that suits its rows is taken."""

import re
from math import inf

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds, coverage, is_open_ended, is_orderly
from dicepress.interchange.which_die.bonuses import adds_to_roll, speaks_of_bonus
from dicepress.interchange.which_die.die_names import (
    NamedDie,
    faces,
    fits,
    implied_digit_dice,
    implies_usual_die,
    is_roll_word,
)
from dicepress.interchange.which_die.evidence import (
    ends_in_more,
    has_bands_of_a_move,
    heads_roll,
    is_looked_up,
    is_plain_list,
    is_scale,
    is_sequence,
    is_two_way,
)
from dicepress.interchange.which_die.mentions import Mention, Reach, dice_mentioned
from dicepress.interchange.which_die.pools import speaks_of_pool
from dicepress.interchange.which_die.table_die import allow_modifier, reading_of, runs_past, use_die, use_die_from_afar
from dicepress.interchange.which_die.told_dice import (
    invites_roll,
    last_sentences,
    names_table,
    ordered_dice,
    orders_roll,
    spoken_dice,
    titles_with_dice,
)

_READ_ONE_BY_ONE = re.compile(r"\b(?:(?:each|per) (?:die|column)|separately|duplicates|combine the results?)\b")
# Under `2d6 Goblins`, six rows may be the goblins. Under `3d20 Elements`, twenty are faces.
_FEWEST_FACES = 10
_FEWEST_UNFINISHED = 8
_SUM_FOR_EACH = re.compile(r"[0-9] ?\+ ?[0-9] (?:per|for (?:each|every)|pro|par|por|za|за)\b")
_LABEL_WITH_SUMS = re.compile(r"[\w ]{1,40}: [12]?d[0-9]+,? \(?[-+][0-9]+ (?:for|if|in|per)\b")
_ORDER_TO_LOOK_UP = re.compile(r"\broll\b[^.]{0,120}\b(?:table|chart)\b")


def take_nearby_die(table: ImportedTable, context: Surroundings) -> bool:
    """Fill in the roll, if a die that is named near the table is its own."""
    if (len(table.ranges) < 2 and not table.part) or speaks_of_pool(table.key_heading):
        return False
    mentions = [mention for mention in dice_mentioned(table, context) if faces(mention.die.roll)]
    if not mentions or (furthest := _furthest(table, context)) is None:
        return False
    mentions = [mention for mention in mentions if mention.reach <= furthest]
    near = [mention for mention in mentions if mention.reach <= Reach.ABOVE]
    far = [mention for mention in mentions if mention.reach > Reach.ABOVE]
    rivals = {faces(die.roll) for die, _ in far if die.modified or fits(die.roll, table.ranges)}
    if len(rivals) > 1 and is_open_ended(table.ranges):
        far = []
    # "Roll d12 + wounds, or a d6 for a scratch" adds to the first die, though the second is nearer.
    added_to = [mention for mention in far if mention.die.modified and mention.reach == far[0].reach]
    attempts = (
        (_take_fitting, near),
        (_take_with_fixed_sums, near),
        (_take_with_bonus, near),
        (_take_counted_from_one, near[:1]),
        (_take_fitting, far),
        (_take_with_bonus, added_to[:1] + far[:1]),
        (_take_unfilled, near[:1]),
        (_take_within_rows, near),
        (_take_one_of_several, near),
    )
    return any(take(table, mention, context) for take, group in attempts for mention in group)


def _furthest(table: ImportedTable, context: Surroundings) -> Reach | None:
    """How far off the die may be named. The less that the heading says of a roll, the nearer it must be."""
    if heads_roll(table.key_heading):
        return Reach.FILE
    if not is_orderly(table.ranges):
        return Reach.TITLE if is_roll_word(table.key_heading) and coverage(table.ranges) > 0.75 else None
    if not is_roll_word(table.key_heading):
        if is_scale(table) or ends_in_more(table) or not _is_whole(table) or coverage(table.ranges) > 1.25:
            return None
        return Reach.ABOVE if invites_roll(context) or ordered_dice(context.intro) else Reach.TITLE
    if is_two_way(table) or is_scale(table) or not _is_whole(table) or is_looked_up(context):
        return Reach.ABOVE
    if is_sequence(context):
        return Reach.ABOVE if is_plain_list(table) and not context.order else Reach.SECTION
    return Reach.SECTION if table.is_list and are_single(table.ranges) else Reach.FILE


def _is_whole(table: ImportedTable) -> bool:
    return coverage(table.ranges) > 0.75 or bool(implied_digit_dice(table.ranges))


def _take_fitting(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The rows start and end as the die does."""
    die = mention.die
    roll = reading_of(die.roll, table.ranges)
    # Rows that are open at an end fit many dice.
    is_loose = mention.reach == Reach.FILE or bounds(table.ranges)[1] < faces(die.roll)[-1] / 2
    if not roll or (is_open_ended(table.ranges) and mention.reach > Reach.ABOVE and is_loose):
        return False
    # Rows from 0 are no more one die's than another's, under words that list them all.
    if bounds(table.ranges)[0] == 0 and roll != die.roll and len(set(spoken_dice(context.intro))) > 2:
        return False
    use_die(table, roll, die.roll)
    is_told = mention.reach == Reach.TITLE or die in ordered_dice(f"{context.openings}\n{context.order}")
    is_move = has_bands_of_a_move(table) and (die.modified or (die.roll == "2d6" and mention.reach > Reach.ABOVE))
    if is_move or (die.modified and is_told):
        table.die = f"{die.roll} + modifier"
    is_own = mention.reach == Reach.TITLE or (mention.reach == Reach.ABOVE and is_roll_word(table.key_heading))
    if not is_own or not _is_whole(table):
        table.doubt(f"Its die, {die.roll}, is taken from the text above it.")
    return True


def _take_counted_from_one(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The first band starts below the lowest total, as `1-6` does under "roll 2d6"."""
    die, ranges = mention.die, table.ranges
    totals, (low, high) = faces(die.roll), bounds(ranges)
    is_move = has_bands_of_a_move(table) and totals == faces("2d6")
    is_told = mention.reach == Reach.TITLE or is_move or die in ordered_dice(last_sentences(context.intro, 2))
    is_filled = 0 <= low < totals[0] <= min(ranges).high and (high == totals[-1] or is_move) and coverage(ranges) == 1
    if not is_told or not is_filled or not _may_hold_rolls(table):
        return False
    use_die(table, die.roll, die.roll)
    if die.modified:
        table.die = f"{die.roll} + modifier"
    return True


def _take_with_fixed_sums(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The rows run past the die, and the words above give it sums that reach them, as `1d6-1` and `1d6+1` do."""
    roll = mention.die.roll
    sums = {die.roll for die in ordered_dice(context.section) if _base_of(die) == roll and not die.modified}
    totals = {total for each in sums for total in faces(each)}
    is_filled = len(sums) > 1 and bool(totals) and bounds(table.ranges) == (min(totals), max(totals))
    is_repeated = bool(_SUM_FOR_EACH.search(plain(context.intro).lower())) and _spans(mention.die, table)
    if roll != _base_of(mention.die) or not (is_filled or (is_repeated and sums)):
        return False
    if not _may_hold_rolls(table) or coverage(table.ranges) != 1 or not allow_modifier(table, roll):
        return False
    table.doubt("A modifier is added to its roll.")
    return True


def _base_of(die: NamedDie) -> str:
    return re.sub(r"[-+][0-9]+$", "", die.roll)


def _take_with_bonus(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The rows run past the die, and something is added to it."""
    heading, last = table.key_heading, last_sentences(context.intro, 1)
    if not _may_hold_rolls(table) or not _is_whole(table):
        return False
    if is_plain_list(table):
        is_told = mention.reach == Reach.TITLE or mention.die in ordered_dice(context.section)
        is_told = is_told or (mention.reach == Reach.ABOVE and bool(_LABEL_WITH_SUMS.match(last)))
        is_led_into = last.endswith(":") and not orders_roll(last)
        if is_led_into or not is_told or coverage(table.ranges) != 1:
            return False
    is_near, is_headed = mention.reach <= Reach.ABOVE, speaks_of_bonus(heading)
    is_added_to = _is_added_to_nearby if is_near else _is_added_to_afar
    if not (is_headed or is_added_to(table, mention, context)) or not allow_modifier(table, mention.die.roll):
        return False
    if is_near and not is_headed:
        table.doubt("A modifier is added to its roll.")
    else:
        use_die_from_afar(table, table.roll or mention.die.roll)
    return True


def _is_added_to_nearby(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    die, ranges = mention.die, table.ranges
    if implies_usual_die(ranges) and not is_open_ended(ranges) and mention.reach == Reach.ABOVE:
        # Rows from 1 to 6 under "1d4+2 wolves come" have a die of their own.
        is_fixed_sum = any(other.roll.startswith(f"{die.roll}+") for other in spoken_dice(context.intro))
        if is_fixed_sum or die not in ordered_dice(context.intro):
            return False
    if die.modified and not is_plain_list(table):
        return True
    return _spans(die, table) and (speaks_of_bonus(context.section) or runs_past(die.roll, ranges))


def _is_added_to_afar(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    die, ranges = mention.die, table.ranges
    if mention.reach == Reach.FILE or not _spans(die, table):
        return False
    is_rolled = heads_roll(table.key_heading) or invites_roll(context) or not are_single(ranges)
    is_modified = die.modified or (is_open_ended(ranges) and adds_to_roll(table, context, die.roll))
    is_within_reach = is_modified and bounds(ranges)[1] <= 3 * faces(die.roll)[-1]
    is_told = speaks_of_bonus(f"{context.openings} {context.lead_up} {context.section}")
    return is_rolled and is_told and (is_within_reach or not implies_usual_die(ranges))


def _spans(die: NamedDie, table: ImportedTable) -> bool:
    """Whether the rows start where the die does, or just below, and reach its highest total."""
    totals, (low, high) = faces(die.roll), bounds(table.ranges)
    starts = low in (totals[0], totals[0] - 1, 0) or any(found.low == -inf for found in table.ranges)
    is_open_above = any(found.high == inf for found in table.ranges) and runs_past(die.roll, table.ranges)
    return starts and (high >= totals[-1] or is_open_above)


def _may_hold_rolls(table: ImportedTable) -> bool:
    """Whether the heading leaves room for rows that do not fit their die."""
    return (is_roll_word(table.key_heading) or heads_roll(table.key_heading)) and not is_two_way(table)


def _take_unfilled(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The die is plainly meant for the table, though the rows match only one of its ends."""
    die, ranges = mention.die, table.ranges
    totals, (low, high) = faces(die.roll), bounds(ranges)
    if not _may_hold_rolls(table) or (low != totals[0] and high != totals[-1]):
        return False
    share = (high - low + 1) / len(totals)
    if implies_usual_die(ranges):
        return _take_unfinished(table, mention, context)
    if mention.reach == Reach.TITLE:
        is_meant = not are_single(ranges) or 0.5 < share < 1.5
    else:
        is_ordered = die in ordered_dice(last_sentences(context.intro, 2)) and _is_whole(table) and 0.5 < share < 3
        is_meant = is_ordered and (not is_plain_list(table) or (len(ranges) >= 6 and 0.75 < share < 1.25))
    if not is_meant:
        return False
    table.roll = die.roll
    if mention.reach != Reach.TITLE:
        table.doubt(f"Its die, {die.roll}, is taken from the text above it.")
    elif coverage(ranges) < 0.75 or share < 0.5 or die.modified:
        table.doubt(f"Its die, {die.roll}, is taken from its title.")
    return True


def _take_unfinished(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The same for rows that would fill a smaller die, as ten do under `Omens (d12)`, or that count 2d6 from 1."""
    die, (low, high) = mention.die, bounds(table.ranges)
    totals, order = faces(die.roll), last_sentences(context.intro, 1)
    is_own = (mention.reach == Reach.TITLE and not context.intro) or (die in ordered_dice(order) and names_table(order))
    is_short = totals[0] == 1 and len(totals) / 2 < len(table.ranges) < len(totals)
    is_from_one = (low, high) == (1, totals[-1]) and totals[0] > 1
    is_many = len(table.ranges) >= _FEWEST_UNFINISHED or heads_roll(table.key_heading)
    if not (is_own and is_many and (is_short or is_from_one)) or die.modified or not are_single(table.ranges):
        return False
    table.roll = die.roll
    table.doubt(f"Its die, {die.roll}, is taken from the words above it.")
    return True


def _take_within_rows(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The rows run past both ends of the die of "Roll 3d6 and look up the result on this table"."""
    totals, (low, high) = faces(mention.die.roll), bounds(table.ranges)
    orders = "\n".join(_ORDER_TO_LOOK_UP.findall(plain(context.intro).lower()))
    is_round_die = low < totals[0] and totals[-1] < high <= 1.5 * totals[-1]
    if not is_round_die or mention.die not in ordered_dice(orders):
        return False
    use_die_from_afar(table, mention.die.roll)
    return True


def _take_one_of_several(table: ImportedTable, mention: Mention, context: Surroundings) -> bool:
    """The rows are the faces of one die of `3d6`, and there is a column for each die or they are read one by one."""
    several = re.fullmatch(r"([2-9])(d[0-9]+)", mention.die.roll)
    if not several or is_open_ended(table.ranges) or not fits(several[2], table.ranges):
        return False
    words = f"{titles_with_dice(context)[0].lower()} {last_sentences(context.intro, 2)}"
    has_columns = len(table.headings) == int(several[1]) and heads_roll(table.key_heading)
    order = last_sentences(context.intro, 1)
    is_for_rows = mention.reach == Reach.TITLE or (mention.die in ordered_dice(order) and names_table(order))
    has_faces = is_for_rows and len(table.ranges) >= _FEWEST_FACES
    if not has_columns and not has_faces and not _READ_ONE_BY_ONE.search(words):
        return False
    use_die_from_afar(table, several[2])
    return True
