"""Words above a plainly numbered list that speak of rolling, but show that no roll picks one of its items."""

import re

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.languages import ROLL_VERBS
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds
from dicepress.interchange.which_die.die_names import calls_random, dice_in, says_roll
from dicepress.interchange.which_die.evidence import heads_roll
from dicepress.interchange.which_die.other_uses import die_has_other_use
from dicepress.interchange.which_die.told_dice import last_sentences, names_table, ordered_dice, title_of

_LONGEST_EXAMPLE, _LONGEST_OPENING = 8, 60
_EXAMPLE = r"(?:examples?|beispiel|exemple|ejemplo|exemplo|esempio|пример)"
_EXAMPLE_TITLE = re.compile(
    rf"\W*(?:(?:an?|worked|combat|play|full|quick) ){{0,3}}{_EXAMPLE}"
    r"(?: ?[0-9]*(?:[:(—–-].*)?| of (?:play|combat|an? (?:round|turn|fight)).*| (?:combat|round|turn|fight|play)\W*)"
)
_EXAMPLE_TOLD = re.compile(
    rf"\W*(?:(?:for|zum|par|por|ad) {_EXAMPLE}\b|{_EXAMPLE}(?: [0-9]+)?[,:.]|(?:suppose|imagine|let['’]s say)\b)"
)
_TOLD_ROLL = re.compile(r"\b(?:rolled|rolls|roll(?:s|ed)? \w+ and (?:gets|got)) (?:an? )?[0-9]+(?![0-9]*[dw+-])\b")
_ORDER = re.compile(r"(?:^|[.,:(] ?)roll\b|\([0-9]?d[0-9]+\)")
_OTHER_REASONS = (
    # The occasions for a roll.
    r"\b(?:when(?:ever)?|if) (?:any|one|all|either) of (?:the following|these)\b|\bwhen to roll\b",
    r"\b(?:following|these) (?:situations|cases|circumstances|conditions (?:are|is)|triggers)\b",
    r"\bwhen(?:ever)? (?:you|they|(?:the|an?|any) (?:party|group|players?|pcs?|characters?)):$",
    # Things to do, or to roll for, one after another.
    r"\b(?:do|answer) the following\b|\bon each of (?:the following|these)\b|\b(?:kinds|types|sorts) of roll",
    r"\bfor each(?:,| of them)? in order\b|\bfor each (?:attribute|stat|ability)\b|\bturn order\b",
    r"\broll the following:$|\broll\b[^.]{0,60}\b(?:ability scores|attributes|stats|characteristics):$",
    r"\b(?:procedure|how to play)\W*$|\broll up (?:an?|your)\b",
    r"^(?:to|pour|para) (?:generate|make|create|build|roll|faire|hacer|fazer)\b[^,]*:$",
    r"\b(?:pasos|passos|étapes|schritte)\b|手順|步骤",
    r"^then,? (?:pick|choose) (?:one|two|[12]):$",
    # The results of rolls that have been made.
    r"\b(?:i|we) roll(?:ed)?\b.{0,80}\bgot\b",
    r"\b(?:do not|don['’]t|never) roll\b",
)
# A roll that is only passed or failed, or that settles who starts.
_NEEDS_NO_LIST = re.compile(r"\broll (?:an? \w+ )?(?:equal to or )?under\b|\bwho (?:starts|begins)\b")
_OTHER_REASON = re.compile("|".join(_OTHER_REASONS))
_CHOSEN = re.compile(r"\b(?:chooses?|picks?|selects?|asks?|do) (?:one|two|three|[123])\b")
_OR_ROLLED = re.compile(r"\bor\b|random|/")
_IS_TOLD_TO_ROLL = re.compile(rf"\b(?:{ROLL_VERBS})\b|[\u3040-\u9fff\uac00-\ud7a3]")


def lists_something_else(table: ImportedTable, context: Surroundings) -> bool:
    """Whether rows that are numbered one by one are an example, a choice or the like, whatever dice are near."""
    if not are_single(table.ranges) or bounds(table.ranges)[0] != 1:
        return False
    if len(table.ranges) <= _LONGEST_EXAMPLE and _is_example(table, context):
        return True
    if heads_roll(table.key_heading) or context.order:
        return False
    if die_has_other_use(table, context):
        return True
    title, words = plain(title_of(context)).lower(), last_sentences(context.intro, 1)
    if words and dice_in(title):
        return False
    if _NEEDS_NO_LIST.search(last_sentences(context.intro, 2)) and not dice_in(words) and not names_table(words):
        return True
    words = words or title
    is_chosen = _CHOSEN.search(words) and not _OR_ROLLED.search(f"{title} {last_sentences(context.intro, 2)}")
    if _OTHER_REASON.search(words) or (is_chosen and says_roll(words)):
        return True
    is_afterthought = words.endswith(".") and bool(ordered_dice(context.intro))
    return _only_mentions_rolls(words) and not is_afterthought


def opens_example(prose: str) -> bool:
    """Whether the words start as a worked example does, with "For example" or "Suppose"."""
    return bool(_EXAMPLE_TOLD.match(plain(prose[:_LONGEST_OPENING]).lower()))


def _is_example(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the words say that the rows are a worked example, or the rows tell what someone rolled."""
    results = [plain(" ".join(row.cells)[:300]).lower() for row in table.rows]
    title, words = plain(title_of(context)).lower(), plain(context.intro).lower()
    if sum(bool(_TOLD_ROLL.search(result)) for result in results) > len(results) / 3:
        return True
    is_told = _EXAMPLE_TITLE.fullmatch(title) or opens_example(title) or opens_example(words)
    is_ordered = _ORDER.search(f"{title}. {words}") or names_table(f"{title} {words}")
    return bool(is_told or _TOLD_ROLL.search(words)) and not is_ordered


def _only_mentions_rolls(words: str) -> bool:
    """Whether rolls are only the subject, as in "Tiradas de dados", with no order, die or table."""
    is_pointed = _IS_TOLD_TO_ROLL.search(words) or calls_random(words) or dice_in(words) or names_table(words)
    return says_roll(words) and not is_pointed and not re.search(r"\b(?:die|dice)\b", words)
