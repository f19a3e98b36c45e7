"""A die above a plain list that has a use of its own, and has a face for each item only by chance."""

import re

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.languages import ROLL_VERBS
from dicepress.interchange.prose import plain
from dicepress.interchange.which_die.die_names import ONE_DIE, dice_in, says_roll
from dicepress.interchange.which_die.told_dice import last_sentences, title_of

_LONGEST_KIT, _LONGEST_LINE = 160, 300
_ORDER = re.compile(rf"\b(?:{ROLL_VERBS})\b")
_KIT = re.compile(
    r"\b(materials|components|requirements|you need|will need|pens?|pencils?|"
    r"paper|(?:note ?|index )cards|timer|tokens)\b"
)
# As in `4 HP,`, `d6 STR,` and `Morale: 9`, in any language. A line's first number may have been taken for a key.
_FIGURE_OF_A_CREATURE = re.compile(
    r"(?<![-+–\w])(?:d?[0-9]{1,2}|\?) [^\W\d]{2,8}(?= ?[,|])|\b[^\W\d]{2,7}: [0-9]{1,3}\b(?![-–])|"
    r"\b(?:na|tt): \w|\b(?:ac|hd|hp|mv|ml|ca|dv|pv|rk|tw|tp|att|atk|armou?r|morale|str|dex) [0-9]|"
    r"^[^\W\d]{2,4}(?=, (?:[0-9]|str|dex))|[0-9] (?:hp|str|dex|wil)\b"
)
# The rest of a sentence whose roll is passed or failed, gives a number, or only comes before a choice.
_HAS_ITS_USE = re.compile(
    r"^ (?:roll )?(?:under|equal to)|"
    r"\bif (?:it|the (?:roll|result|total)) is (?:under|over|equal|less|greater|higher|lower)|"
    r"\bcompares? (?:it|the (?:result|total|roll)) (?:to|with|against)|\b(?:high|low)(?:er|est) (?:total )?wins|"
    r"\badd it to (?:one|any) of|\bhow many of (?:these|the following)\b|\bto see if\b|^\W+1 ?= ?[^\W\d]|"
    r"\b(?:then|and) buy\b|\b(?:pick|choose|ask) (?:two|three|one of)\b"
)
_PICKS_A_ROW = re.compile(r"\b(?:determin\w+|at random|randomly|or (?:choose|pick)|(?:table|chart|list) below)\b")
_IS_ABOUT_THE_ROLL = re.compile(
    r"\b(?:that|which) (?:modif|affect|change)|\bmodifiers are:$|"
    r"^\W*(?:tips|advice|consejos|consigli|dicas|conseils|tipps|how to roll)\b|"
    r"^after rolling\b.*\bapply\b|\b(?:reihenfolge|cet ordre|este orden|passaggi)\b"
)
_INITIATIVE = re.compile(r"\bini[tzc]iativ[ae]\W*$")
_TELLS_OUTCOME = re.compile(
    r"\W*(?:if|when|se|si|wenn|bei|если|když|jeśli|con|com|on an?)\b.{0,40}"
    r"(?:(?<![\w+])[0-9]++(?![dw][0-9])|\brol|r[eéi]sult|результат)"
)


def die_has_other_use(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the die above these rows is a creature's, is one of the things to bring, or is rolled for itself."""
    title, last = plain(title_of(context)).lower(), plain(context.section.rpartition("\n")[2]).lower()
    if _is_among_kit(context, last) or _is_a_creatures(table, title, last or title):
        return True
    if dice_in(title) and context.intro:
        return False
    return _is_rolled_for_itself(context, title) or _tell_outcomes(table)


def _is_among_kit(context: Surroundings, last: str) -> bool:
    words = plain(context.section[-_LONGEST_KIT:].replace("\n", " ")).lower()
    is_kit = len(set(_KIT.findall(words))) > 1 and bool(dice_in(last))
    return is_kit and not _ORDER.search(words) and not words.endswith(":")


def _has_figures(words: str) -> bool:
    return len(_FIGURE_OF_A_CREATURE.findall(words[-_LONGEST_LINE:])) > 1


def _is_a_creatures(table: ImportedTable, title: str, above: str) -> bool:
    """Whether the die is in a line of figures, or counts `1d4 Ghouls` whose figures are only in the first item."""
    if _ORDER.search(above) or _PICKS_A_ROW.search(above):
        return False
    if _has_figures(above):
        is_set_off = re.search(rf"[.:] {ONE_DIE}:$", above) or (dice_in(title) and not _has_figures(title))
        return bool(dice_in(above)) and not is_set_off
    have_figures = [_has_figures(plain("".join(row.cells[:1])[:_LONGEST_LINE]).lower()) for row in table.rows]
    is_amount = bool(re.match(r"[0-9]*d[0-9]+ \w", above)) and not says_roll(above)
    return is_amount and have_figures[0] and 2 * sum(have_figures) <= len(have_figures)


def _is_rolled_for_itself(context: Surroundings, title: str) -> bool:
    words = last_sentences(context.intro, 2)
    if _IS_ABOUT_THE_ROLL.search(last_sentences(context.intro, 1) or title):
        return True
    *before, rest = re.split(ONE_DIE, words)
    if _INITIATIVE.search(title) and rest.strip() != ":":
        return True
    return bool(before and _HAS_ITS_USE.search(rest)) and not _PICKS_A_ROW.search(words)


def _tell_outcomes(table: ImportedTable) -> bool:
    """Whether most items say for themselves which result they are for, as "If you roll a 6..." does."""
    told = sum(bool(_TELLS_OUTCOME.match(plain("".join(row.cells[:1])[:120]).lower())) for row in table.rows)
    return table.is_list and 2 * told > len(table.rows)
