"""Dice as headers, headings and sentences name them, and the die that rows imply."""

import re
import unicodedata
from functools import lru_cache
from math import inf
from typing import NamedTuple

from dicepress.dice.api import odds
from dicepress.dice.limits import MAX_SIDES
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import bounds
from dicepress.problems import DicepressError
from dicepress.rulebook.ranges import Range

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 30, 100, 1000)
# Of the 21 that there are. A few may be missing by a slip.
_FEWEST_SORTED_ROLLS = 18
# W is German, T Swedish, K Polish and Russian, N Finnish, Z Turkish, and ק Hebrew.
_BARE_DIE = (
    r"[0-9]{0,3}d(?:[0-9]{1,6}%?|%|f)|[0-9]{0,2}[wtkкдק](?:100|666?|30|20|12|10|[468])|[0-9]?[wק]%|"
    r"[1-9][wtkкд][23]|[1-9]n(?:100|20|12|10|[468])|[1-9]?z(?:100|20|12|10|[468])"
)
# For patterns about the words round a single die.
ONE_DIE = r"\b1?[dwkкд](?:[0-9]{1,3}\b|%)"
# Japanese, Chinese and Korean put no space round a die.
UNSPACED = r"\u3040-\u9fff\uac00-\ud7a3"
_NUMBERS = {"two": 2, "three": 3, "four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_SIDED = re.compile(
    r"\b(?:(two|three|[23]) (?:(?:standard|ordinary|regular|normal) )?)?"
    r"(four|six|eight|ten|twelve|twenty|[0-9]{1,3})[- ]side(?:d|s?(?= dic?e))(?: dic?es?)?"
)
# `d20¹` has a footnote, and is no d201.
_FOOTNOTE = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FACED = re.compile(r"\b(?:dé|dado) (?:à|de|a|da) (\w{1,8}) (?:faces|caras|facce|lados)\b")
_SIDES_IN_WORDS = {
    word: sides
    for sides, words in {
        "4": "quatre quattro cuatro quatro",
        "6": "six sei seis",
        "8": "huit otto ocho oito",
        "10": "dix dieci diez dez",
        "12": "douze dodici doce doze",
        "20": "vingt venti veinte vinte",
    }.items()
    for word in words.split()
}
# After "a", the mark ends the sentence, and the die does not explode.
_EXCLAIMED = re.compile(r"\b(a d[0-9]{1,3})!")
# A chat's dice bot rolls for `rd20`.
_FOR_A_BOT = re.compile(r"\br(?=d[0-9]{1,3}\b)")
_COUNTED = re.compile(r"\b(two|three|four) (d[0-9]+)['’]?s?(?=,? (?:and |then )*(?:add|sum|total)\b(?! (?:it|each)))")
_SEVERAL = re.compile(r"\b(two|three|pair of) (d[0-9]{1,2})\b")
_TWO_SUMMED = re.compile(
    r"\b(1?d[0-9]+) and (?:an? )?(1?d[0-9]+)(?=,? (?:and |then ){0,2}(?:add|sum) (?:them|the results))"
)
_SPACED = re.compile(r"(?<=roll )([2-9]) (?=d[0-9])")
# As in "a Hazard Die (1d10/2)". In "1d6/2 levels" the stroke may mean "for each".
_HALVED = re.compile(r"\b1?d(4|6|10) ?/ ?2\b(?! ?[\w/])")
_DIE = rf"(?:{_BARE_DIE})(?:k[hl][0-9]?|!)?s?(?![^\W_x{UNSPACED}])"
_TERM = rf"(?:{_DIE}|[0-9]{{1,4}}(?![\w%]|-[0-9]))"
_ROLL = re.compile(
    rf"(?<![^\W_{UNSPACED}])(?P<first>{_DIE})(?P<rest>(?: ?[-+*x×] ?{_TERM}){{0,8}})"
    r"(?P<modifier> ?(?:[+±]|plus\b|minus\b))?"
)
# As in "Wits + 2d6", but not "gain +1d6".
_ADDED_BEFORE = re.compile(r"[^\W\d]{2}(?: \+ |\+)$")
# A die before one of these gives an amount.
UNITS = (
    r"rounds|turns|minutes|hours|days|weeks|feet|miles|damage|"
    r"Runden|Stunden|Tagen?|Wochen|giorni|ore|turni|d[ií]as|horas|turnos|semanas|jours|heures|tours|semaines"
)
_UNIT = re.compile(rf" (?:{UNITS})\b")
_ROLL_WORDS = re.compile(
    r"\b(?:augenzahl|kostka|kość|кость|кубик|noppa|dobbelsteen|tärning|결과값?|结果|結果|"
    r"rolls?|rolled|rolling|die|dice|results?|totals?|throw|on|an?|the|of|range|value|sum|number|num|nos?|nr|"
    r"valeur|valore?|check (?:total|result)|"
    r"index|id|d|percentile|wurf|würfel|ergebnis|tira(?:da)?|dad[oi]s?|resultados?|rolagem|jet|dés?|résultat|tiro|"
    r"risultato|rzut|wynik|slag|worp|бросок|результат|hod|heitto|dobás|terning|кидок|zar|[1-3]d|גלגול|תוצאה|"
    r"قيمة|(?:ال)?(?:نرد|رمية|نتيجة))\b|出目|ダイス目?|ロール|[掷擲]?骰子?|주사위|[\W_]"
)
_RANDOM = r"random\w*|zuf[aä]ll\w+|al[eé]at[oó]\w+|azar|hasard|casual[ei]|losow\w+|slump\w*|случайн\w+"
RANDOM_WORD = re.compile(rf"\b(?:{_RANDOM})\b|ランダム|[随隨][机機]")
# `die` alone is also a verb, and German for `the`.
_SAYS_ROLL = re.compile(
    r"\b(?:(?:re-?)?roll(?:s|ed|ing)?|rd[0-9]{1,3}|dice|(?:an?|the|one) die|throw|"
    r"sum(?= [2-9]d[0-9])|(?:aus|ge)?würf\w+|wurf|"
    r"tira(?:re?|das?|d|t[eo]|s|no)?|lanza[rd]?|dad[oi]s?|rol(?:ar|agem|e uma?)|"
    r"lance[rz]|jet de|dés?|rzu[tć]\w*|slå|tärning\w*|gooi|worp|брос\w+|кубик\w*|"
    r"wirf|werfen|jete[rz]|jette|lancia(?:te|re)?|jogue|rola|rolla(?:re|te)?|role (?:para|n[ao]|[0-9]*d[0-9]+)|"
    r"rzuca(?:j|ją)?(?= [0-9]?k[0-9])|heitä|hoď(?:te)?|кинь(?:те)?)\b|"
    r"^\W*(?:die|jet|tiro|hod|heitto|dobás|terning|кидок|zar|augenzahl|kostka|kość|кость|noppa|dobbelsteen|[1-3]d)"
    r"(?: results?| faces?| ?\+ ?\w+)?\W*$|^d?%$|🎲|"
    r"出目|ダイス|ロール|振[るっり]|骰|주사위|굴[려림리]|[掷擲]|קוביי?ה|גלג[ו]?ל|نرد|رمية"
)


class NamedDie(NamedTuple):
    """A roll in the dice language. `modified` says that something unnamed is added to it."""

    roll: str
    modified: bool = False


@lru_cache(maxsize=1024)
def faces(roll: str) -> tuple[int, ...]:
    """The totals that a roll can give, in order; none if it is no roll of whole numbers."""
    try:
        totals = list(odds(roll).outcomes)
    except DicepressError:
        return ()
    whole = tuple(total for total in totals if type(total) is int)
    return whole if len(whole) == len(totals) else ()


def from_zero(count: int, sides: int) -> str:
    """Dice whose faces start at 0. The face that a real one shows is then the roll."""
    return f"{count if count > 1 else ''}d{{0 to {sides - 1}}}"


@lru_cache(maxsize=256)
def sentences_in(prose: str) -> tuple[str, ...]:
    """The bare sentences, in lower case. A line's end also ends one."""
    lines = (plain(line).lower() for line in prose.split("\n"))
    return tuple(sentence for line in lines for sentence in re.split(r"(?<=[.!?。]) ", line) if sentence)


def _lowered(prose: str) -> str:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", _FOOTNOTE.sub("", plain(prose))).lower())
    text = _FOR_A_BOT.sub("roll ", text)
    text = _EXCLAIMED.sub(r"\1", _FACED.sub(lambda die: f"d{_SIDES_IN_WORDS.get(die[1], die[1])}", text))
    if "side" in text:
        text = _SIDED.sub(lambda die: "d".join(str(_NUMBERS.get(word, word)) for word in die.groups("")), text)
    text = _COUNTED.sub(lambda dice: f"{_NUMBERS[dice[1]]}{dice[2]}", text)
    text = _TWO_SUMMED.sub(r"\1+\2", text)
    text = _SPACED.sub(r"\1", text)
    text = _HALVED.sub(lambda die: f"d{int(die[1]) // 2}", text)
    text = re.sub(r"^([1-9])d(?= ?\+ ?[a-z])", r"\1d6", text)
    return re.sub(r"^([0-9]{0,2}) ?(?:(?<=[0-9 ])[x×] ?)?d[ -]?(?=[0-9]+$)", r"\1d", text)


def _spelled(roll: str) -> str:
    roll = re.sub(r"[wtnzкдק]|k(?![hl])", "d", roll.replace(" ", "").replace("s", ""))
    roll = re.sub(r"d(?:%|00\b)", "d100", re.sub(r"(?<=[0-9])%", "", roll))
    roll = re.sub(r"\b1(?=d666?\b)", "", re.sub("[x×]", "*", roll)).replace("df", "dF")
    return re.sub(r"(k[hl])(?![0-9])", r"\g<1>1", roll)


@lru_cache(maxsize=1024)
def dice_in(prose: str) -> tuple[NamedDie, ...]:
    """Every roll that the text may be naming, in the order written."""
    text = _lowered(prose)
    found = []
    for match in _ROLL.finditer(text):
        is_added_to = bool(match["modifier"] or _ADDED_BEFORE.search(text, max(0, match.start() - 5), match.start()))
        if match["rest"]:
            found.append(NamedDie(_spelled(match["first"] + match["rest"]), is_added_to))
        found.append(NamedDie(_spelled(match["first"]), is_added_to or bool(match["rest"])))
    # "Two d6" may be summed or read one by one. The rows will show which.
    found += [NamedDie(f"{_NUMBERS.get(count, 2)}{die}") for count, die in _SEVERAL.findall(text)]
    if "percentile" in text or text == "1-100":
        found.append(NamedDie("d100"))
    return tuple(die for die in dict.fromkeys(found) if is_modest(die.roll))


def is_modest(roll: str) -> bool:
    """Whether the roll's odds are quick to work out."""
    terms = re.findall(r"([0-9]*)d([0-9]+)", roll)
    return all(0 < int(count or 1) <= 20 and 0 < int(count or 1) * int(sides) <= 20_000 for count, sides in terms)


def without_dice(prose: str) -> str:
    """What a heading says besides its die: `Weather` for `Weather (d6)` and for `Roll 1d6: Weather`."""
    text = plain(prose)
    for match in reversed(list(_ROLL.finditer(text.lower()))):
        if not (match.start() and _UNIT.match(text, match.end())):
            text = text[: match.start()] + text[match.end() :]
    text = re.sub(
        r"[(\[]([^()\[\]]*)[)\]]", lambda aside: aside[0] if _ROLL_WORDS.sub("", aside[1].lower()) else "", text
    )
    text = re.sub(r"^\W*(?:roll|dice)\b(?: an?\b)?\W*(?:(?:for|on)\b)?", "", text, flags=re.I)
    return " ".join(text.split()).strip(" :;,.-–—/")


@lru_cache(maxsize=1024)
def is_roll_word(prose: str) -> bool:
    """Whether a heading says only such things as `Roll`, `#` or `d6 result`, or nothing."""
    return not _ROLL_WORDS.sub("", re.sub(r"(?<![0-9])[0-9]++ ?[-–] ?[0-9]+", "", without_dice(_lowered(prose))))


@lru_cache(maxsize=1024)
def says_roll(prose: str) -> bool:
    return bool(_SAYS_ROLL.search(plain(prose).lower())) or calls_random(prose)


def calls_random(prose: str) -> bool:
    return bool(RANDOM_WORD.search(plain(prose).lower()))


def is_die_heading(prose: str) -> bool:
    """Whether the cell opens with a die, as a roll column's heading does and `Dagger (d6)` does not."""
    return len(prose) < 80 and bool(dice_in(prose)) and (is_roll_word(prose) or bool(_ROLL.match(_lowered(prose))))


def digit_dice(*sides: int) -> str:
    """The roll for dice that are read side by side as one number."""
    if set(sides) == {6} and len(sides) <= 3:
        return "d" + "6" * len(sides)
    base = 10 ** len(str(max(sides[1:])))
    return " + ".join(f"d{n} * {base**place}" if place else f"d{n}" for place, n in list(enumerate(sides[::-1]))[::-1])


def fits(roll: str, ranges: list[Range]) -> bool:
    """Whether the rows start and end where the roll does."""
    totals = faces(roll)
    if not totals or not ranges:
        return False
    low, high = bounds(ranges)
    starts = low == totals[0] or (low > totals[0] and any(found.low == -inf for found in ranges))
    ends = high == totals[-1] or (high < totals[-1] and any(found.high == inf for found in ranges))
    return starts and ends


def implied_digit_dice(ranges: list[Range]) -> str | None:
    """The roll, such as d66, whose dice read as digits give nearly every number that is written."""
    low, high = bounds(ranges)
    if low not in (11, 111) or len(str(high)) != len(str(low)) or not set(str(high)) <= set("23468"):
        return None
    ends = {str(end) for found in ranges for span in found.spans for end in span if abs(end) != inf}
    made_of_faces = sum(all("1" <= digit <= top for digit, top in zip(end, str(high), strict=True)) for end in ends)
    return digit_dice(*map(int, str(high))) if made_of_faces >= 0.9 * len(ends) else None


def sorted_d66(ranges: list[Range]) -> str | None:
    """The roll for a d66 table that has rows only for the lower die read first, or only for the higher."""
    rolls = [divmod(total, 10) for total in faces("d66") if any(found.covers(total) for found in ranges)]
    if len(rolls) < _FEWEST_SORTED_ROLLS:
        return None
    if all(tens <= units for tens, units in rolls):
        return "let both = 2d6 in lowest(both) * 10 + highest(both)"
    if all(tens >= units for tens, units in rolls):
        return "let both = 2d6 in highest(both) * 10 + lowest(both)"
    return None


def implied_die(ranges: list[Range]) -> tuple[str, bool] | None:
    """The roll that the rows' ends suggest, and whether it is one that people really use."""
    low, high = bounds(ranges)
    if digits := implied_digit_dice(ranges):
        return digits, True
    # Many games read 2d6 as 6 or less, 7-9 and 10 or more.
    has_usual_bands = sorted(ranges)[1:2] == [Range(((7, 9),))] and 10 <= high <= 12
    if has_usual_bands or ((low, high) in ((6, 10), (6, 12)) and fits("2d6", ranges)):
        return "2d6", True
    if (low, high) == (-4, 4):
        return "4dF", True
    if low == 0 and high in (9, 99, 999):
        return from_zero(1, int(high) + 1), True
    if 2 <= low <= 5 and high % low == 0 and high // low in USUAL_SIDES[:6]:
        return f"{low}d{high // low}", True
    if low == 1 and 1 < high <= MAX_SIDES and (high in USUAL_SIDES or all(found.high < inf for found in ranges)):
        return plain_die(high), high in USUAL_SIDES
    return None


def implies_usual_die(ranges: list[Range]) -> bool:
    implied = implied_die(ranges)
    return implied is not None and implied[1]


def plain_die(sides: int) -> str:
    """A die numbered from 1, even one that has 66 sides."""
    return f"d({sides})" if re.fullmatch("6{2,}", str(sides)) else f"d{sides}"
