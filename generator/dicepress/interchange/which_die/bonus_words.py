"""The words that add something to a roll, and what they say it is added to. All text here is in lower case."""

import re
from collections.abc import Iterator
from typing import NamedTuple

STAT = (
    r"(?:str|dex|con|int|wis|wil|cha|strength|dexterity|constitution|intelligence|wisdom|willpower|charisma|"
    r"presence|luck|level|lvl|rank|tier|stress|fatigue|morale|loyalty|reputation|proficiency|skill|stat|attribute)\b"
)
_ADD = r"add(?:s|ing|ed)?|subtract\w*|deduct\w*|take away"
_ADD_ELSEWHERE = (
    r"addier\w+|subtrahier\w+|abgezogen|hinzu\w*|dazu(?=\W*$)|ajout\w+|soustra\w+|retranch\w+|s[uú]ma\w*|"
    r"(?<=e )som[ae]|som(?:a|ando)|some(?= (?:\w+ (?:à|ao)|seu|sua|[oa]) )|"
    r"resta(?:ndo)?|añad\w+|adicion[ae]|subtraia|"
    r"aggiung\w+|somma\w*|sottra\w+|прибав\w+|добав\w+|вычт\w+|додай\w*|dodaj\w*|odejmij|přičt\w+|odečt\w+|"
    r"lägg till|dra av|erbij|lisää"
)
_MODIFIER = (
    r"modifi(?:ers?|ed|ée?s?|ziert\w*|[ck]a[dt]\w+|kátor\w*)|"
    r"modify(?:ing)?(?= (?:by|with|this|it|based on)\b)|modyfikator\w*|mods?|adjust(?:ed|ments?)|"
    r"модифи[кц]\w+|модифік\w+|dms?(?= ?(?:of )?[-+−–±])"
)
_TERM = re.compile(
    rf"\b(?:(?P<verb>{_ADD})|(?P<foreign>{_ADD_ELSEWHERE})|(?P<modifier>{_MODIFIER})|"
    r"(?P<bonus>bonus(?:es)?|penalt(?:y|ies)|malus|bônus|бонус\w*))\b|"
    r"(?P<figure>(?<![^ (:])(?<![0-9] )[-+−–±][0-9]{1,3}\b(?![-–%]|\.[0-9]))|"
    r"(?P<unspaced>修正|を加え|を足[しす]|加上|减去|減去|调整值|調整值|수정치|더[한하해])"
)
_DENIED = re.compile(r"(?:\b(?:no|not|never|without|ohne|kein\w*|nicht|sans|sin|sem|senza|без|не)|n['’]t) (?:\w+ )?$")
# What is added in these is one die to another, or a result to something else.
_DICE_THEMSELVES = re.compile(
    r" (?:up|(?:\w+ ){0,2}together|them|both|it|that|this|these|those|(?:the|their|los|os|les|i|die) (?:two )?"
    r"(?:r[eéi]sult\w+|dice|rolls|numbers|values|totals?|dad[oi]s?|dés|würfel))\b(?! (?:number|of))"
)
_QUANTITY = re.compile(
    rf" (?:[-+]?[0-9]+(?: (?:if|for|per|when|in|at|on|during)\b|[.,;:)]|$)|(?:[\w'’]+ ){{0,4}}{STAT}|"
    r"(?:one|two|three) (?:if|for|per)\b|(?:half )?(?:the (?:total )?)?number of|"
    r"(?:your )?(?!an?\W*$)\w+\W*$|(?:an? )?[0-9]?d[0-9])"
)
_MAY_BE_QUANTITY = re.compile(
    r" (?:[-+0-9]|(?:your|their|its|his|her|any|all|half|the(?! following))\b|an? $|\w+(?:[,.;)]| (?:and|to|then)\b))"
)
_CONDITION = re.compile(
    r" ?(?:[,.;:)/]|$|"
    r"(?:if|for|per|when|while|in|at|during|each|si|se|wenn|pro|par|por|за)\b|(?:bonus|penalty|modifier|dm)\b)"
)
_NO_SUM = re.compile(r" (?:tables?|charts?|shown|listed|given|items?|actions?)\b")
_IS_APPLIED = re.compile(r"(?:\b(?:appl\w+|add\w*|plus|with|w/|by) (?:(?!an? )[\w'’]+ ){0,3})$")
_ENGLISH_NOUN = re.compile(r"modifiers?|mods?|adjustments?")
_TARGET = re.compile(r"(?:[^.,;()]{0,70}?) (?:to|from|on|onto) (?!determine|see\b|find\b|get\b)([^.,;:()]{1,40})")
_THE_ROLL = re.compile(
    r"(?!table\b)(?:(?:the|this|these|that|your|their|each|an?|any) )?(?:(?P<kind>[\w'’]+) )?"
    r"(?:rolls?|rolled|results?|throw|table|chart|die|[0-9]*d[0-9]+|"
    r"total(?! (?!(?:and|or|for|of|before|when|if|roll\w*|then|to|on|you)\b)[a-z]))\b|"
    r"the (?:score|outcome)\b|it\b|this\W*$"
)
_TO_THE_ROLL_ELSEWHERE = re.compile(
    r"\b(?:[àa] (?:la )?(?:rolagem|jogada|tirada)|a[lou] (?:tiro|jet|r[eéi]sult\w+)|(?:zum|vom) (?:wurf|ergebnis)|"
    r"(?:к|из) (?:броск|результат)\w+|do (?:rzutu|wyniku))\b(?! (?:de|di|du)\b)"
)
_A_NUMBER_ELSEWHERE = re.compile(r"[0-9]|bonus|modifi|модифи|\b(?:[ck]h?arism|ni[vw]e|livell|stufe|харизм|уров)")
_ANY_ROLL = {"", "die", "dice", "final", "following", "same", "number"}
_OTHER_ROLLS = {"attack", "initiative", "damage", "next", "all", "saving", "future", "other", "subsequent"}
_ROLL_IS_CHANGED = re.compile(
    r"\badd (?:them|both) (?:\w+ )?(?:with|to) (?:the|your|their)\b|"
    rf"\badd (?:it|that|the result) to (?:your|their) {STAT}|"
    r"\b(?:modif|adjust|increas|decreas|reduc|lower|rais)\w* (?:the|this|that|your|their) (?:die )?"
    r"(?:roll|result|check)\b|"
    rf"\b(?:roll|result)s? (?:is|are|may be|can be) (?:modified|adjusted|increased|reduced|affected by)|"
    rf"\b{STAT} applies|\bmodifican? (?:es[ae]|est[ae]|el|la) (?:dado|tirada|resultado)\b"
)
_NAMED_ROLL = re.compile(
    r"\b(?:(?:modifies|to modify) (?:(?:the|all) (?:\w+ )?)?(\w+) rolls?|"
    r"(\w+) rolls? (?:is|are) (?:modified|adjusted))\b"
)
_NAMED_TABLE = re.compile(
    r"\broll(?:s|ing)? on the (?:(?:specific|appropriate|relevant|following|above|next|same) )?+"
    r"((?:\w+ ){0,3}?\w+) (?:table|chart)"
)
_SIGN = re.compile(
    rf"\W{{0,3}}(?:[+±]|plus\b|minus\b|moins\b|menos\b|meno\b|più\b|más (?:tu|su|el|la)\b|mais (?:[oa] )?s(?:eu|ua)\b|"
    rf"(?:[-−–]|less) ?(?:your\b|their\b|{STAT})|with (?:your )?{STAT})"
)


class Bonus(NamedTuple):
    """`is_aimed` if the words say that it goes to a roll, and `kind` is any name that they give that roll."""

    start: int
    is_aimed: bool = False
    kind: str = ""


def has_bonus_word(words: str) -> bool:
    """Whether the words speak of adding at all, be it to a roll or to something else."""
    terms = (term for term in _TERM.finditer(words) if not _DICE_THEMSELVES.match(words, term.end()))
    return any(terms) or bool(_ROLL_IS_CHANGED.search(words))


def starts_with_sign(words: str) -> bool:
    """Whether the words after a die go on as "+ Wits" or "less your Fatigue" does."""
    return bool(_SIGN.match(words))


def bonuses_in(sentence: str) -> Iterator[Bonus]:
    """Each place where the sentence may add to a roll. "+1 Armour" and "add it to your pack" do not."""
    for change in _ROLL_IS_CHANGED.finditer(sentence):
        if not _is_denied(sentence, change.start()):
            yield Bonus(change.start(), is_aimed=True)
    for term in _TERM.finditer(sentence):
        start, rest = term.start(), sentence[term.end() : term.end() + 120]
        is_of_dice = not term["modifier"] and _DICE_THEMSELVES.match(rest)
        if _is_denied(sentence, start) or is_of_dice or _NO_SUM.match(rest):
            continue
        target = None if term["foreign"] or term["unspaced"] else _TARGET.match(rest)
        if target and (roll := _roll_among_targets(rest, target)):
            if (kind := roll["kind"] or "") not in _OTHER_ROLLS:
                yield Bonus(start, is_aimed=True, kind="" if kind in _ANY_ROLL or kind[-1].isdigit() else kind)
        elif _TO_THE_ROLL_ELSEWHERE.search(rest):
            yield Bonus(start, is_aimed=True)
        elif not (target and _is_for_something_else(term, target)) and _stands_alone(term, rest):
            yield Bonus(start)


def rolls_added_to(sentence: str) -> set[str]:
    """The names of the rolls to which a sentence adds, such as "reaction", or of the tables that they are made on."""
    named = {first or second for first, second in _NAMED_ROLL.findall(sentence)}
    for bonus in bonuses_in(sentence):
        named.add(bonus.kind)
        if bonus.is_aimed and not bonus.kind:
            named.update(_NAMED_TABLE.findall(sentence, bonus.start, bonus.start + 200))
    return named - _ANY_ROLL - {"the", "this", "your"}


def names_quantity(sentence: str, bonus: Bonus) -> bool:
    """Whether what is added is plainly a number, as in "add your level" but not "add your name"."""
    term = _TERM.match(sentence, bonus.start)
    if term and term["foreign"]:
        return bool(_A_NUMBER_ELSEWHERE.search(sentence))
    return not term or not term["verb"] or bool(_QUANTITY.match(sentence, term.end()))


def _is_denied(sentence: str, start: int) -> bool:
    return bool(_DENIED.search(sentence[max(0, start - 30) : start]))


def _roll_among_targets(rest: str, first: re.Match[str]) -> re.Match[str] | None:
    """The roll may come second, as in "bonuses from gold apply to this roll"."""
    second = _TARGET.match(rest, first.start(1)) if rest[: first.start(1)].endswith(" from ") else None
    return _THE_ROLL.match(first[1]) or (_THE_ROLL.match(second[1]) if second else None)


def _is_for_something_else(term: re.Match[str], target: re.Match[str]) -> bool:
    """The "to" of "+1 to speed" starts a target. The "on" of "+1 if on foot" or "add the days on foot" does not."""
    between = target.string[: target.start(1)]
    is_part_of_amount = term["verb"] and (not between.endswith("to ") or re.match(r" the (?:number|distance)", between))
    return not is_part_of_amount and not re.search(r"\b(?:if|for|per|when|while|by)\b", between)


def _stands_alone(term: re.Match[str], rest: str) -> bool:
    """Whether a term with no target is a sum, as "+1 if it rains" is and "a bonus item" is not."""
    before = term.string[max(0, term.start() - 50) : term.start()]
    if term["figure"]:
        return bool(_CONDITION.match(rest))
    if term["verb"]:
        return not before.endswith((" to ", " for ")) and bool(_QUANTITY.match(rest) or _MAY_BE_QUANTITY.match(rest))
    if term[0] in ("modified", "adjusted"):
        return bool(re.match(r" (?:by|with|for|roll|result|total|die|[0-9]*d[0-9])", rest))
    if term["bonus"] or _ENGLISH_NOUN.fullmatch(term[0]):
        is_label = not before.strip(" *-") and not rest.startswith(" ") and not term["bonus"]
        is_applied = re.match(r" appl", rest) and not before.endswith("which ")
        return bool(is_label or is_applied or _IS_APPLIED.search(before))
    return True
