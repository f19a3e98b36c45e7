"""Words that keep only some of the dice that are rolled, so that the odds of one die would be wrong."""

import re
from functools import lru_cache

from dicepress.interchange.which_die.die_names import dice_in, sentences_in

_KEEPS_ONE = re.compile(
    r"\b([2-9]d[0-9]+),? (?:and |then |\()*(?:keep|tak|us|pick)\w* (?:only )?(?:the )?(?:(high|be)|low|wor)\w+\b"
    r"(?! (?:[0-9]|two|three|four))"
)
_BEST = (
    r"(?:single )?(?:(?:high|low)e(?:st|r)|best|better|worst|worse|middle|median|melhor|maior|pior|mejor|mayor|peor|"
    r"más (?:alto|bajo)|meilleur|pire|plus (?:haut|élevé|bas)|miglior\w?|peggior\w?|più (?:alto|basso)|"
    r"höchste\w?|niedrigste\w?|beste\w?|наибольш\w+|лучш\w+|худш\w+|наименьш\w+|"
    r"(?:naj)?(?:wy|ni)ższ\w+|(?:nej)?(?:vyšší|nižší)|menor|högsta|lägsta|hoogste|laagste)"
)
_KEEP = (
    r"(?:tak|keep|us|read|look|pick|choos|consult|compar|qu[eé]d|elig|fique|escolh|gard|conserv|pren|ret[ei]|tien|"
    r"nimm|behalt|выб[еи]р|возьм|wybierz|weź|użyj|použij|vezm)\w*|which(?:ever)? (?:\w+ )?is"
)
# "The best supported" and "the lower path" are no dice.
_OF_DICE = (
    r"(?= ?(?:[^\w ]|$|[0-9]|d[0-9])| (?:of|one|two|three|dic?e|rolls?|rolled|results?|numbers?|values?|totals?|"
    r"scores?|faces?|and|or|then|as|on|from|among|between|d[aeiou]\w*|dés?|r[eéi]sult\w+|valor\w*|[eyo]|et|und|"
    r"w[uü]rf\w*|ergebnis|[^\W\da-z]\w*|wynik|hodnot\w+|výsled\w+)\b)"
)
_POOL = re.compile(
    rf"\b(?:(?:{_KEEP}) (?:only |at |con |com |apenas |solo |nur )?(?:the |your |[oe]l? |le |il |den |das )?"
    rf"{_BEST}{_OF_DICE}|"
    rf"{_BEST} (?:single )?(?:die|result|roll|value|dado|resultado|dé|résultat|risultato|würfel|wurf|кубик|результат)|"
    r"(?:dice|[0-9]?d[0-9]{1,2}) pool|pool of (?:[\w-]+ ){0,2}(?:dice|\w?d[0-9]+s?)|"
    r"count (?:the |your )?(?:successes|sixes|hits)|"
    r"(?:subtract|minus) (?:the|your) \w+['’]s (?:roll|die|[0-9]?d[0-9]+)|"
    r"(?:drop|discard)(?:ping)? the (?:lowest|highest)|(?:sixes|6s|dice|die) explodes?|exploding [0-9]?d\w+|"
    r"roll(?:s|ed)? (?:with|at) (?:dis)?advantage(?! (?:on (?!th)|to|against)\b)|"
    r"dice equal to|[0-9]d (?:per|for each)|"
    r"[0-9]?d[0-9]{1,3} (?:with (?:dis)?advantage|(?:per|for each) (?:point|rank|dot|pip)))\b|"
    r"取(?:最|较|較)[高低大小]"
)
_HIGHEST_DIE = re.compile(
    r"highest (?:single )?die\b|höchste\w? würfel|maior dado|dado (?:más alto|più alto)|meilleur dé\b"
)
_ONE_DIE = re.compile(r"\brolls? (?:an? |1)?d[0-9]+\b")
_IN_SOME_CASES = re.compile(r"\b(?:if|when|unless|may|can|instead|si|se|wenn|если)\b|^\(|^for ")
_ONE_MORE_DIE = re.compile(r"\b(?:twice|two|[23]d[0-9]+|(?:dis)?advantage)\b")


def with_kept_dice(words: str) -> str:
    """Lower-case words with "2d6 and keep the highest" as `2d6kh1`."""
    return _KEEPS_ONE.sub(lambda kept: kept[1] + ("kh1" if kept[2] else "kl1"), words)


@lru_cache(maxsize=256)
def without_variants(prose: str) -> str:
    """The sentences, one a line, less those that vary a roll already named, as "If it is likely, roll twice" does."""
    kept: list[str] = []
    has_die = False
    for sentence in sentences_in(prose):
        parts = []
        for part in re.split(r" (?=\()", sentence):
            is_extra = _ONE_MORE_DIE.search(part) and (has_die or "twice" in part or "advantage" in part)
            if not (is_extra and _IN_SOME_CASES.search(part) and _POOL.search(part)):
                parts.append(part)
                has_die = has_die or bool(dice_in(part))
        kept.append(" ".join(parts))
    return "\n".join(kept)


def speaks_of_pool(prose: str) -> bool:
    """Whether the words read one result from any number of dice, as by taking the highest."""
    return bool(_POOL.search(_KEEPS_ONE.sub("", _since_single_die(prose))))


def names_highest_die(words: str) -> bool:
    """Whether lower-case words speak of the highest die, as the rule for all of a game's rolls may."""
    return bool(_HIGHEST_DIE.search(words)) and "damage" not in words


def words_that_keep(prose: str) -> str:
    """The words that keep the best or worst of several dice, be they two or a pool. Blank if there are none."""
    kept = _POOL.search(_since_single_die(prose))
    return kept[0] if kept else ""


def _since_single_die(prose: str) -> str:
    words = without_variants(prose)
    return words[max((order.start() for order in _ONE_DIE.finditer(words)), default=0) :]
