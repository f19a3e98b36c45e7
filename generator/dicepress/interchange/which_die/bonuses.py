"""Decides whether something is added to a table's roll, so that the odds of its plain die hold only at +0."""

import re
from itertools import pairwise, takewhile

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds, is_nothing, is_open_ended
from dicepress.interchange.which_die.bonus_words import (
    STAT,
    bonuses_in,
    has_bonus_word,
    names_quantity,
    starts_with_sign,
)
from dicepress.interchange.which_die.die_names import NamedDie, dice_in, faces, says_roll, sentences_in
from dicepress.interchange.which_die.told_dice import orders_roll, spoken_dice, title_of

# A DM is a dice modifier, unless it does something.
_SUM = re.compile(
    r"\b(?:plus|minus|dms|sum the 1?d[0-9]+ and)\b|\bdm\b(?!['’]s| (?:may|can|will|should|must|(?!is\b)[a-z]+s)\b)|"
    r"(?:[0-9]|\b(?:roll|sum|total|result|dic?e)) ?\+ ?\[?[^\W\d]"
)
_DIE = re.compile(r"[0-9]*[dwtkкд](?:[0-9]{1,3}|%)|sided dic?e|percentile(?: dice)?")
_ROLL = re.compile(r"\b(?:roll(?:s|ing)?|throw)\b")
_ROLL_WITH_STAT = re.compile(rf"\broll(?:s|ing)? ?\+ ?[^\W\d]|\(\+ ?{STAT}")
_OTHER_ROLL = re.compile(
    rf"\b(?:initiative|saves?|saving throws?|(?:attack|damage) rolls?|an attack|to hit|{STAT} check)\b"
)
_FIGURE = re.compile(r"[-+−–±]?[0-9]+")
_CHECK = re.compile(
    r"\b(?:makes?|rolls?|attempts?) an? (?!(?:\w+ )?(?:encounter|monster))[\w ()/]{3,50} check\b(?![^.]{0,20}\bdc\b)"
)
# The words that follow tell what a result does.
_OUTCOME = re.compile(r"\W*(?:on an? |an? (?:roll|result) of |if (?:the|your) (?:roll|result) is )[0-9]")
# Once the words have told how one roll went, an order to roll is for another.
_SETTLED = re.compile(rf"fail|\bon an? (?:\w+ )?(?:hit|miss|success)\b|\bif you (?:miss|succeed)\b|^{_OUTCOME.pattern}")
_SENDS_BELOW = re.compile(r"\broll on (?:the following|the (?:\w+ )?(?:table|chart) below)(?!.*\b(?:again|twice)\b)")
_SUBJECT = re.compile(r"(?:\w{1,3} )?(\w{4,}s) (?!(?:are|can|may|is)\b)")
_OPENS_NOTE = re.compile(
    r"\W*(?:(?:in|if|at|during|for) [\w ]{1,30}, |\w+: (?=[-+−–])|"
    r"(?:(?:note|apply|roll|die|dice|any|the|following|situational)\W+){0,3})"
)
_FEATURE = re.compile(r"\*\*(?!(?i:note|modif|roll|dm))[^*]{1,40}(?:\.\*\*|\*\*\.|(?::\*\*|\*\*:).{100})")
_ON_A_DIE = re.compile(r"\b(?:on|to) (?:the|an?|your) [0-9]*d[0-9]")
# As after the die of "roll a d6 + 3 to see how many they find", or of "roll d6x5", which is five rolls.
_GIVES_AMOUNT = re.compile(r" ?[-+−–] ?[0-9]+ (?:to \w+|for) how m| ?[x×] ?[2-9]\b")
_OF_SEVERAL = re.compile(r"\b(?:tables|charts)\b|\broll on the table\b")
_MOST_BANDS = 8
_LONGEST_HEADING = 200


def speaks_of_bonus(prose: str) -> bool:
    """Whether the words speak of adding anything. That is enough for rows that the plain die cannot reach."""
    words = plain(prose).lower()
    return has_bonus_word(words) or bool(_SUM.search(words))


def heads_bonus(heading: str) -> bool:
    """Whether the head of a roll column adds to the roll, as `Roll + Wits` and `Modified 2d6` do."""
    words = plain(heading).lower()[:_LONGEST_HEADING]
    is_signed = any(starts_with_sign(words[term.end() :]) for term in (*_DIE.finditer(words), *_ROLL.finditer(words)))
    # The sign of `d12 + d8` or `2d6 + 3` is part of the roll.
    is_fixed = bool(re.search(r"[0-9] ?[-+] ?(?:[0-9]|d[0-9])", words))
    return (is_signed or any(bonuses_in(words))) and not is_fixed


def adds_to_roll(table: ImportedTable, context: Surroundings, roll: str) -> bool:
    """Whether the words about a table add something to this roll, as "each guide adds +1 to the roll" does."""
    if heads_bonus(table.key_heading) or _ROLL_WITH_STAT.search(plain(title_of(context)).lower()):
        return True
    return (
        _is_added_above(table, context, roll) or _is_added_below(table, context) or _is_added_elsewhere(table, context)
    )


def label_bonus(table: ImportedTable, context: Surroundings) -> None:
    """Label a table whose plain die reaches every row, if something is added to that die."""
    if table.roll and not table.die and adds_to_roll(table, context, table.roll):
        table.die = f"{table.roll} + modifier"


def _is_added_elsewhere(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the file adds to a roll of this name, as "Charisma modifies reaction rolls" does."""
    is_banded = not are_single(table.ranges) and len(table.ranges) < _MOST_BANDS
    words = {word.removesuffix("s") for word in re.findall(r"\w+", plain(title_of(context)).lower())}
    return is_banded and any(words.issuperset(name.split()) for name in context.rolls_added_to if name)


def _is_added_above(table: ImportedTable, context: Surroundings, roll: str) -> bool:
    """Read on to the table. A sentence about some other roll undoes what has been said."""
    title, subject = plain(title_of(context)).lower(), _subject(table, context)
    may_be_check = roll in ("d20", "1d20") and not are_single(table.ranges)
    is_titled = any(faces(die.roll) == faces(roll) for die in spoken_dice(title))
    is_added, is_of_another = is_titled and _goes_on_to_add(table, _after_die(title, roll)), False
    # How many sentences back this roll was ordered. A die in the title or over the rows stands for an order.
    distance = 0 if is_titled or dice_in(table.key_heading) else None
    is_settled = False
    for sentence in sentences_in(_words_above(context)):
        if _tells_results(table, sentence) and not _SENDS_BELOW.search(sentence):
            continue
        is_settled = is_settled or bool(_SETTLED.search(sentence))
        dice = spoken_dice(sentence) if _may_order_dice(sentence) else ()
        kinds = [bonus.kind for bonus in bonuses_in(sentence) if bonus.is_aimed]
        is_near = distance is not None and (distance < 2 or not are_single(table.ranges))
        is_aimed = any(kind in subject or is_near for kind in kinds) and not (dice and _ON_A_DIE.search(sentence))
        if own := [die for die in dice if faces(die.roll) == faces(roll)]:
            is_sum = any(die.modified for die in own) and NamedDie(roll) not in own
            is_sum = is_sum and not _GIVES_AMOUNT.match(_after_die(sentence, roll))
            is_added = bool(kinds) or is_sum or _goes_on_to_add(table, _after_die(sentence, roll))
            distance, is_of_another, is_settled = 0, False, False
        elif (is_aimed and not is_of_another) or (may_be_check and _CHECK.search(sentence)):
            is_added, is_settled = True, False
        elif dice or _OTHER_ROLL.search(sentence):
            is_added, distance, is_of_another = is_added and not dice, None, True
        elif (order := _ROLL.search(sentence)) and orders_roll(sentence):
            is_added = (is_added and not is_settled) or _goes_on_to_add(table, sentence[order.end() :])
            distance, is_of_another, is_settled = 0, False, False
        elif distance is not None:
            distance += 1
            is_added = is_added or _adds_in_passing(table, sentence, roll, distance)
    return is_added


def _tells_results(table: ImportedTable, sentence: str) -> bool:
    """Whether a sentence says what a result does, as "On a 6..." or "Quirks give..." over a column of quirks does."""
    columns = {plain(heading).lower().removesuffix("s") for heading in table.headings if len(table.headings) > 2}
    subject = _SUBJECT.match(sentence)
    return bool(_OUTCOME.match(sentence) or (subject and subject[1].removesuffix("s") in columns))


def _words_above(context: Surroundings) -> str:
    """The words that may be about a table's roll. In a run of labelled features, each is a rule of its own."""
    own = context.section if context.intro in context.section else f"{context.section}\n{context.intro}"
    lines = f"{context.lead_up}\n{own}".split("\n")
    if len(features := [number for number, line in enumerate(lines) if _FEATURE.match(line)]) > 1:
        lines = lines[features[-1] :]
    for_all = [sentence for sentence in sentences_in(context.openings) if _OF_SEVERAL.search(sentence)]
    return "\n".join([*for_all, context.order, *lines])


def _subject(table: ImportedTable, context: Surroundings) -> str:
    """The words among which to find a roll's name, such as "reaction"."""
    return plain(" ".join([*context.headings[:2], table.key_heading, *table.headings])).lower()


def _may_order_dice(sentence: str) -> bool:
    """`2d6 + Wits` needs no verb, but `1d6-2` alone is an amount."""
    return says_roll(sentence) or sentence.endswith(":") or any(die.modified for die in dice_in(sentence)[:1])


def _after_die(sentence: str, roll: str) -> str:
    """The words from the last mention of this die up to any other die."""
    dice = list(_DIE.finditer(sentence))
    own = [die for die in dice if any(faces(named.roll) == faces(roll) for named in dice_in(die[0]))] or dice[:1]
    ends = {first.end(): second.start() for first, second in pairwise(dice)}
    return sentence[own[-1].end() : ends.get(own[-1].end())] if own else ""


def _goes_on_to_add(table: ImportedTable, rest: str) -> bool:
    """Whether the rest of a sentence that orders the roll adds to it."""
    is_fixed = bool(re.match(r" ?[-+−–] ?[0-9]*\W*$", rest) or _GIVES_AMOUNT.match(rest))
    return not is_fixed and (starts_with_sign(rest) or (any(bonuses_in(rest)) and not _gives_bonuses(table)))


def _adds_in_passing(table: ImportedTable, sentence: str, roll: str, distance: int) -> bool:
    """Whether a later sentence adds to the roll without naming it. Rows that call for a bonus need less."""
    (low, high), totals = bounds(table.ranges), faces(roll)
    if distance > 1 and not is_open_ended(table.ranges) and _gives_bonuses(table):
        return False
    if is_open_ended(table.ranges) or low < totals[0] or high > totals[-1]:
        return speaks_of_bonus(sentence) and not _is_denied(sentence)
    is_rarely_added_to = are_single(table.ranges) or len(totals) == 100
    if _gives_bonuses(table) or dice_in(sentence) or (distance > 1 and is_rarely_added_to):
        return False
    return any(names_quantity(sentence, bonus) for bonus in bonuses_in(sentence))


def _is_denied(sentence: str) -> bool:
    return bool(re.search(r"\b(?:no|not|never|without)\b", sentence)) and not any(bonuses_in(sentence))


def _gives_bonuses(table: ImportedTable) -> bool:
    """Whether the results are themselves bonuses or figures, so that talk of a bonus is likely to be about them."""
    results = [plain(cell) for row in table.rows for cell in row.cells[-1:] if not is_nothing(cell)]
    are_figures = all(map(_FIGURE.fullmatch, results))
    return are_figures or has_bonus_word(plain(" ".join(table.headings)).lower())


def _is_added_below(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the next words add to "the roll", or open as "Modifiers:" does, before they turn to something else."""
    for paragraph in takewhile(lambda words: not _FEATURE.match(words), context.later):
        for number, sentence in enumerate(sentences_in(paragraph)):
            turn = _OTHER_ROLL.search(sentence) or _DIE.search(sentence) or _OUTCOME.match(sentence)
            opening = _OPENS_NOTE.match(sentence) if number == 0 and not turn else None
            for bonus in bonuses_in(sentence):
                if bonus.is_aimed and (not turn or bonus.start < turn.start()):
                    return bonus.kind in _subject(table, context)
                if opening and bonus.start <= opening.end() and names_quantity(sentence, bonus):
                    return not _gives_bonuses(table)
            if turn or sentence.endswith(":"):
                return False
    return False
