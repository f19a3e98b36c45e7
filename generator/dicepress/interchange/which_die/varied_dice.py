"""Finds a table whose die varies, as by level or by place, so that no one die's odds are right for it."""

import re

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import literal, plain
from dicepress.interchange.roll_cells import bounds, ranges_in
from dicepress.interchange.which_die.die_names import ONE_DIE, dice_in, faces, says_roll, sentences_in
from dicepress.interchange.which_die.told_dice import spoken_dice, title_of

_EITHER = re.compile(rf"{ONE_DIE}(?: ?/ ?|,? (?:or|oder|ou|o|или|up to|to) (?:an? )?){ONE_DIE}")
_FOR_A_CASE = re.compile(rf"{ONE_DIE} \(?(?:if|when|in|at|by|during|for (?:level|tier|rank))\b")
_REROLLED = re.compile(
    r"\b(?:re-?roll(?:ing)?|roll(?:ing)? again)(?: (?:on|any|all|an?|results?|rolls?|of)){0,4}"
    r"((?: [0-9]{1,3}(?:[-–][0-9]{1,3})?(?:['’]?s)?,?(?: and| or)?){1,6})"
)
_MOST_REROLLED = 10
_VARIES = re.compile(r"\b(?:instead|depending|depends|based on|according to|varies|je nach|selon|según)\b")


def note_varied_die(table: ImportedTable, context: Surroundings) -> None:
    """Label a table with each of its dice, and print no odds, if smaller dice are rolled on it too."""
    own = faces(table.roll or "")
    if not own or table.die or (own[0], own[-1], bounds(table.ranges)[1]) != (1, len(own), len(own)):
        return
    heading = plain(table.key_heading)
    if _EITHER.search(heading.lower()) and len({faces(die.roll) for die in dice_in(heading)}) > 1:
        table.die, table.hides_odds = literal(heading), True
    elif len(sizes := _sizes_told(context.intro or title_of(context))) > 1 and sizes[-1] == len(own):
        table.die, table.hides_odds = "/".join(f"d{size}" for size in sizes), True


def note_rerolled_faces(table: ImportedTable, context: Surroundings) -> None:
    """Roll again on the faces that have no row, if the words round it say to, as "rerolling 1s" does."""
    if table.die or not table.roll or not re.fullmatch(r"1?d[0-9]{1,3}", table.roll):
        return
    words = " | ".join([table.key_heading, title_of(context), context.intro, *context.later[:1]]).lower()
    if "roll" not in words or not (told := _REROLLED.search(plain(words))):
        return
    again = ranges_in(re.findall(r"[0-9]+(?:[-–][0-9]+)?", told[1]))
    missing = [face for face in faces(table.roll) if not any(found.covers(face) for found in table.ranges)]
    if 0 < len(missing) <= _MOST_REROLLED and missing == [
        face for face in faces(table.roll) if any(found.covers(face) for found in again)
    ]:
        table.roll, table.die = table.roll + "".join(f"r{face}" for face in missing), table.roll


def _sizes_told(prose: str) -> list[int]:
    """The sizes of the single dice among which the last orders to roll choose."""
    orders = [sentence for sentence in sentences_in(prose)[-3:] if says_roll(sentence)]
    words, has_cases = " ".join(orders), any(len(_FOR_A_CASE.findall(order)) > 1 for order in orders)
    if not (_EITHER.search(words) or _VARIES.search(words) or has_cases):
        return []
    singles = (re.fullmatch(r"1?d([0-9]+)", die.roll) for die in spoken_dice(words) if not die.modified)
    return sorted({int(single[1]) for single in singles if single})
