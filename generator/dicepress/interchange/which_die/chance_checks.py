"""A roll that only says whether a table is used, as "roll a d6 each hour; on a 1, roll below" does."""

import re

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import is_open_ended
from dicepress.interchange.which_die.bonuses import speaks_of_bonus
from dicepress.interchange.which_die.die_names import ONE_DIE, dice_in, faces, implied_die, says_roll
from dicepress.interchange.which_die.evidence import ENCOUNTERS
from dicepress.interchange.which_die.told_dice import names_table

_FACES = r"[0-9]{1,3}\b(?: ?(?:[-–]|or|to|oder|ou|o) ?(?:an? )?[0-9]{1,3}\b)?"
_ON = (
    r"on(?: an?)?(?: (?:roll|result) of(?: an?)?)?|an? (?:roll|result) of|if (?:\w+ ){1,2}(?:is|rolls?)(?: an?)?|"
    r"bei(?: einer)?|(?:sur|con|su|com|en) u[nm]o?|con un risultato di"
)
_CHECK = re.compile(
    rf"(?:\broll (?:an? )?)?(?P<die>{ONE_DIE})(?P<between>(?:(?!{ONE_DIE}).){{0,160}}?)"
    rf"\b(?:(?:{_ON}) {_FACES}|[0-9]{{1,2}}% chance)(?=(?P<outcome>[^.\n]{{0,100}}))",
    re.IGNORECASE | re.DOTALL,
)
# As in "on a roll of 1 on 1d6".
_CHECK_BY_NAME = re.compile(rf"\b{_FACES}\+? (?:on|in|auf|sur) (?:an? )?{ONE_DIE}", re.IGNORECASE)
_ENCOUNTER = re.compile(rf"\b(?:{ENCOUNTERS}|events?)\b")
_ROLLS_AGAIN = re.compile(r"\b(?:again|twice|re-?roll|instead)\b")
_WORDS_ABOVE = ("intro", "section", "lead_up", "openings", "earlier")


def without_chance_checks(table: ImportedTable, context: Surroundings) -> Surroundings:
    """The surroundings with no word of such a roll, if the rows fill a usual die that it does not use."""
    roll, is_usual = implied_die(table.ranges) or ("", False)
    if not is_usual or is_open_ended(table.ranges):
        return context
    intro, section, lead_up, openings, earlier = (_without_checks(getattr(context, at), roll) for at in _WORDS_ABOVE)
    return context._replace(intro=intro, section=section, lead_up=lead_up, openings=openings, earlier=earlier)


def _without_checks(prose: str, roll: str) -> str:
    if not dice_in(prose):
        return prose
    words = "\n".join(map(plain, prose.split("\n")))
    rest = _CHECK_BY_NAME.sub(lambda check: check[0] if _names(check[0], roll) else "", words)
    rest = _CHECK.sub(lambda check: "" if _is_check(check) and not _names(check["die"], roll) else check[0], rest)
    return prose if rest == words else rest


def _names(words: str, roll: str) -> bool:
    return any(faces(die.roll) == faces(roll) for die in dice_in(words))


def _is_check(check: re.Match[str]) -> bool:
    """Whether the die is plain, is rolled on no table, and brings an encounter or a roll on some faces."""
    between, outcome = check["between"].lower(), check["outcome"].lower()
    if names_table(between) or speaks_of_bonus(check["die"] + between) or _ROLLS_AGAIN.search(outcome):
        return False
    return bool(_ENCOUNTER.search(between + outcome)) or says_roll(outcome) or names_table(outcome)
