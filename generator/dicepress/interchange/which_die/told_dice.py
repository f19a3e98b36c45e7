"""What titles and sentences say about rolling: which dice they name for a table, and whether they order a roll."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from urllib.parse import unquote

from dicepress.blocks.chapters.excerpts import slug
from dicepress.interchange.found import Surroundings
from dicepress.interchange.languages import ROLL_VERBS
from dicepress.interchange.prose import plain
from dicepress.interchange.which_die.die_names import (
    ONE_DIE,
    UNITS,
    UNSPACED,
    USUAL_SIDES,
    NamedDie,
    dice_in,
    faces,
    says_roll,
    sentences_in,
    without_dice,
)
from dicepress.interchange.which_die.pools import speaks_of_pool, with_kept_dice

_DIE = rf"(?<![^\W{UNSPACED}])[0-9]*[dwkкд][0-9]+(?: ?[-+x×*] ?[0-9]+)?"
_WEAPONS = (
    r"bite|claw|fist|talon|jaw|fang|horn|tusk|beak|sting(?:er)?|tail|tentacle|slam|gore|touch|dagger|knife|\w*sword|"
    r"blade|\w*axe|mace|club|staff|spear|\w*hammer|\w*bow|sling|pistol|rifle"
)
# The die beside one of these is its hit die.
_CLASSES = "barbarian|bard|cleric|druid|fighter|magic.user|monk|paladin|ranger|rogue|sorcerer|thief|warlock|wizard"
# The die beside one of these is a bonus.
_FEATURES = "sneak attack|bardic inspiration|martial arts|superiority dic?e|second wind|song of rest"
_UNITS = (
    rf"{UNITS.lower()}|dmg|hp|hd|hit points|round|turn|minute|hour|day|week|ft|mile|[gsc]p|gold|coins|"
    r"\w*schaden|dégâts|da[nñ]o|danni|урона|obrażeń|zranění"
)
_GIVES = (
    r"(?:damage|урон|da[nñ]o|danni|dégâts|schaden) ?:|dmg(?: is)?|hp|hd|hit points|(?:hit|usage|damage) dic?e|"
    r"dés? de vie|dados? de (?:golpe|vida)|trefferwürfel|deals?|takes?|heals?|gains?|loses?"
)
_ATTACKS = r"attacks?|atk|ataques?|attaques?|angriffe?|attacc(?:o|hi)|атак[аи]"
_SMALL_WORD = (
    r"(?:for|to|on|each|per|every|a|at|in|and|or|by|after|para|pour|für|"
    r"ogni|cada|chaque|jede[nrs]?|par|por|pro|al)"
)
# Dice that give a number or belong to a creature, and so pick no row.
_AMOUNTS = (
    rf"{_DIE} (?:(?!{_SMALL_WORD} )\w+ )?(?:{_UNITS})\b(?! (?:types?|of|tables?|results?|effects?)\b)",
    rf"{_DIE} (?:times|of (?:each|the following|these|them)|mal|fois|veces|vezes|volte)\b",
    rf"\b(?:{_GIVES}):? {_DIE}(?: ?[/(] ?{_DIE})?",
    r"^damage [1-9]d[0-9]+(?= \w)",
    rf"\b(?:(?:amount|number|pool|instead) of|how many|extra|spare|additional|(?:may|can) add) {_DIE}\b(?!:)",
    rf"\b(?:add|subtract)s? {_DIE}(?= (?:to|from) the\b)(?![^.]{{0,80}}\b(?:table|chart|below)\b)",
    rf"\b(?:add|subtract)s? (?:[a-z]+ ){{0,5}}{_DIE}(?= (?:rolls? )?(?:to|from) (?:the )?(?:roll|result|total)\b)",
    rf"\b(?:(?:melee|ranged|an|one|two|its?) attacks?|takes? (?:\w+ )?damage|hit: +[0-9]+) \({_DIE}",
    rf"\b(?:{_WEAPONS}|claws|fangs|talons) \({_DIE}",
    rf"\b(?:{_ATTACKS}): (?![^\n]{{0,60}}(?:roll|random|table|tir[ae]|lance|würf|al[eé]at|azar|брос))"
    rf"(?:(?:[^\W\d]{{1,20}} ){{1,3}}\(?{_DIE}|{_DIE}(?=,? [^\W\d]))(?: \([^()]{{0,60}}\))?",
    rf"{_DIE} (?:initiative|in order|systems?|engine|games?|rpg|as an? (?:counter|marker|timer))\b",
    rf"\b(?:there are|(?:place|set|spend|grab|expend|all you roll is) an?|track\w* (?:\w+ ){{1,2}}with an?) {_DIE}",
    rf"^\W*(?:{_CLASSES}) \(1?d(?:4|6|8|10|12)\b",
    rf"[a-z] [-+][0-9]{{1,2}} \({_DIE}",
    rf"{_DIE} ?(?:[≤≥]|[<>]=?) ?[0-9]+",
    rf"[0-9](?:\+| or (?:more|less|higher|lower)) (?:on|in) (?:an? )?{_DIE}",
    r"(?<![\w+] )(?<!\w)\+[0-9]?d[0-9]+ (?:if|when|for|per)\b",
    r"\((?:room|area|hex) d[0-9]+\)",
    # A log of play gives what the die showed.
    rf"{_DIE}(?:[.。]?\) ?| ?(?:->|→) ?)[0-9]{{1,3}}(?=[!！]|\.?$)",
    rf"\b(?:{_FEATURES}):? \(?{_DIE}",
    r"\bd[0-9]+['’]?s\b",
    r"[0-9]{0,3}d[0-9]+ ?[点點]",
)
_AMOUNT = re.compile("|".join(_AMOUNTS))
_COUNT_OF_THINGS = re.compile(r"(?<=[a-z] )[0-9]+d[0-9]+ (?:[a-z]+ )?[a-z]{3,}s\b")
_SUMMED = re.compile(r"\b(?:combine|pool|sum|total|add up) (?:\w+ ){0,3}dice\b|\bdice together\b")
# The sum of a spell's dice, or a die whose size depends on how many there are.
_SUM_OF_A_POOL = re.compile(r"\[sum\w{0,2}\]|\bd\[dice")
_OTHER_ROLLS = re.compile(
    r"\b(?:attack|damage|saving|skill|defen[cs]e|initiative|action|hit|score|all|no|any|its) "
    r"(?:rolls?|throws?|dic?e)\b(?! (?:the|an?) \w+ die\b)|"
    r"\broll(?:s|ed|ing)? (?:(?:for )?initiative|up|with (?:dis)?advantage|to (?:hit|attack)|bonus|needed|call)\b|"
    rf"\brolls? (?:an? )?{_DIE}(?= for initiative|[^.]{{0,40}} (?:goes|go|acts?) first)|"
    rf"\brolls? {_DIE}(?= in order| (?:{_UNITS})\b)|"
    r"\broll for (?:your )?(?:stats|hp|hit points|attributes|abilities|surprise)\b|\b(?:a|to|group) roll$"
)
# English notes speak of rolls on every page, so only these forms count. In other languages any word for a roll does.
_ENGLISH = re.compile(r"\b(?:(?:re-?)?roll(?:s|ed|ing)?|dice|die|random\w*|throw)\b")
_ENGLISH_ORDER = re.compile(
    r"\broll(?:s|ed|ing)?\b[^.]{0,40}\b(?:tables?|charts?|lists?|below|following|columns?)\b|"
    r"\b(?:table|list|following) (?:is|(?:can|may) be) rolled\b|"
    r"\b(?:and|then) roll\.|"
    r"\b(?:or|die) roll\b|\broll results?\b|\bthrow (?:an?|one) die\b|(?:^|\. )roll\b[^.]{0,80}:$|"
    r"\brolls? (?:\w+ ){0,2}(?:on|for|from|once|twice|again|times|one|two|three|a dic?e(?! pool)|the dic?e(?=:$)|"
    r"to (?:determine|see|find|decide))\b|"
    rf"\broll(?:s|ing)? (?:an? |the |one |another )?(?:{_DIE}|d%|percentile)|\broll(?: or\b|(?: the)?(?: dic?e)?\W*$)|"
    r"\bdie (?:shows|determines|tells|decides)\b[^.]{0,80}:$|\bthis roll (?:determines|decides)\b|"
    r"\b(?:based on|according to) (?:the|your|their) dic?e(?:['’]s)? (?:number|result|value|face)\b|"
    r"\broll ?\+ ?[^\W\d]|\brolls? (?:the|an?) \w+ die\b|"
    r"^roll an? (?:\w+ )?(?!check|save|attack|test|die)[a-z]{3,}\W*$|"
    r"\brandom(?:ly|i[sz]e)?\b(?! (?:thoughts?|notes?|ideas?|stuff|things|facts|musings))"
)
_NAMED_ROLL = re.compile(r"\b(?:an?|the) (?:(?!(?:or|and|to|can|may|must)\b)\w+ ){0,2}roll\W*$|\bthe dic?e rolls\b")
_ROLL_IN_PASSING = re.compile(
    r"\b(?:an?|the|every|each|your) (?:(?:die|dice|next|first|second) )?rolls?\b(?! (?:results?|determines|decides))|"
    r"\b(?:was|were|have|has) rolled\b|\brandom (?:player|order|list of)\b"
)
_POINTS_TO_ROWS = re.compile(r"\b(?:below|following|these|(?:on|from) th(?:e|is) (?:\w+ ){0,3}(?:table|chart|list))\b")
_TITLED_ROLL = re.compile(r"^\W*(?:(?!(?:or|and|to)\b)\w+ ){1,3}rolls?\b")
_ROLL_VERB = re.compile(rf"\b(?:{ROLL_VERBS})\b")
_COUNTS = {3: "three", 4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}
_OUTCOMES = "results|outcomes|options|possibilities|entries|effects|faces"
_LONGEST_TITLE = 300
_LONGEST_BARE_ORDER = 12
_MOST_CLAUSES = 6
ROOM_KEY = re.compile(r"^\W*(?:\w+ )?([A-Z])([0-9]{1,2})\b")
_HAS_DIE = re.compile(r"[^\W\d][0-9%]|dF|side|ercentile")
_OF_A_TABLE = (
    r"tab(?:le|ell?|la)\w*|таблиц\w+|charts?|lists?|below|following|s[ie]gu[ie]{1,2}nt\w+|suivant\w*|folgend\w+"
)
_ON_A_TABLE = re.compile(
    r"d[0-9]{1,3}\b[^.]{0,80} on the [\w ]{0,40}(?:table|chart)\b|"
    r"\buse (?:an? )?1?d[0-9]{1,3}(?:\W*$| (?:for which|to (?:pick|choose|decide|determine)))"
)
_TRAILS_OFF = re.compile(r"1?d[0-9]{1,3}, [^0-9]{1,80}(?:\.\.\.|…|:)")
_NAMES_TABLE = re.compile(rf"\b(?:{_OF_A_TABLE})\b|表")
# As in a block of facts about a table: "Use: at sea. Die: d20".
_DIE_FIELD = rf"\b(?:die|kostka|kość|кость|noppa|{ROLL_VERBS}): [0-9]?[dwkкn][0-9]"
_POINTS_ON = re.compile(
    rf"\b(?:{_OF_A_TABLE}|these|(?:for|on) (?:each|every)|to (?:determine|see|find out|know|decide)(?! how m)|"
    rf"for a random|[0-9]*d[0-9]+ (?:each|every))\b|:\W*$|表|{_DIE_FIELD}"
)
# A sentence that says what the roll before it does, so that no table is needed.
_SETTLES_ROLL = re.compile(r"\W*(?:on an? [0-9]|if (?:the|your) (?:roll|result) is)")
_POINTS_BELOW = re.compile(
    r"(?::|\.\.\.|…)$|\([0-9]?d[0-9]+\)\W*$|\b(?:tables?|charts?|list|below|following|these|choose|pick)\b"
)
_ROLLS_BELOW = re.compile(
    r"\broll(?:ing)?\b[^.]{0,60}\b(?:(?:this|following) (?:table|chart)|(?:table|chart) below)\b|^roll for your \w+\.$"
)
_ROLLS_ABOVE = re.compile(r"\broll\b[^.]{0,40} on the (?:(?:table|list|chart) above|above (?:table|list|chart))\b")
_PICKS_A_ROW = re.compile(
    rf"\W*(?:(?:choose|pick)(?: one)?,? or )?roll (?:an? )?{ONE_DIE}"
    r"(?:,? (?:to|or) (?:choose|pick|select)(?: one)?| for a random \w+|"
    r" to (?:determine|see|decide) which(?: one)?)?\W*"
)
_ROLLS_ON_ROWS = re.compile(
    r"\broll (?:once )?on (?:(?:this|the following) (?:table|list)|the (?:table|list) below)[.:]?$|"
    r"\b(?:(?:choose|pick) or roll|roll or (?:choose|pick))(?: one(?: \w+)?)?:$|"
    r"^(?:(?:choose|pick) or roll|roll or (?:choose|pick))(?: one| based on [\w '’]{1,60})?\.$"
)
_ROLLED_FOR_EACH = re.compile(r"\bfor each(?: of)? (?:these|the following|(?:your|the) (?!following)\w+ \w+s)\W*$")
_ORDER_WITH_NAME = re.compile(r"(?i)\broll(?:s|ing)?\b[^.;]{0,400}")
_ORDER_TO_PICK = re.compile(
    r"(?i)roll\w* (?:(?:(?:\w+ ){0,2}on|for (?:or|one|two|three|a random)|or)\b|"
    r"an? \[(?!.{0,40}\b(?:checks?|saves?|saving|tests?|attacks?|rolls?|dic?e|reaction|morale)\b))"
)
_TABLE_NAME = re.compile(
    r"(?:\]\(|\[\[)#([^()\[\]|]+)|"
    r"\b(?:on|consult) (?:the )?[*_\[\"“]*+([^\W\d][\w '’-]{2,40}?)(?:[*_\]\"”,:(!]| table| chart|$)",
    re.IGNORECASE,
)
# As in "tira un d8 sulla tabella Presagi". The name is a link, is marked, or starts with a capital.
_ORDER_ELSEWHERE = re.compile(
    rf"(?P<order>\b(?i:{ROLL_VERBS})\b[^.;]{{0,60}}? "
    r"(?i:tab(?:el|la|leau|ul)\w*|таблиц\w+|table(?= des? )) )(?:d\w{1,4} )?"
    r"(?:[*_]{0,3}\[[^\[\]]{1,80}\]\(#(?P<link>[^()]{1,200})\)|"
    r"[*_\"“„«]{1,3} ?(?P<marked>\w[\w '’-]{2,40})|(?P<bare>[A-ZÀ-ÝА-Я][\w '’-]{2,40})(?:[.,:;]|$))"
)
_ADDED_AFTER_NAME = re.compile(
    r"[\W_]{0,6}?(?:table|chart)?[,(]? ?((?:and add|adding|plus|modified by) [\w '’*+]{1,60})"
)
_ORDER_WITH_NOTE = re.compile(r"\b([Rr]oll (?:\w+ ){0,2}on) (?:the )?[*_]{0,3}\[\[([^\[\]#|\\\n]{1,200})(?:\\?\||\]\])")

# Games call one table by any of these names.
_BACKGROUND = re.compile(r"(?:(?:previous|former|past|failed)-)?(?:profession|occupation|career)")


def _sentences(prose: str) -> list[str]:
    return re.split(r"(?<=[.!?。])\s+|\n", prose)


@lru_cache(maxsize=64)
def last_sentences(prose: str, count: int) -> str:
    return " ".join(_sentences(plain(prose))[-count:]).lower()


def title_of(context: Surroundings) -> str:
    return (context.headings[0] if context.headings else context.note)[:_LONGEST_TITLE]


def titles_with_dice(context: Surroundings) -> list[str]:
    """A table's title and those above it, without the keys of rooms, which may look like dice, as `D4` does."""
    titles = [title[:_LONGEST_TITLE] for title in (*context.headings, context.note)]
    return [ROOM_KEY.sub("", title) for title in titles] if context.is_in_keyed_room else titles


def without_other_rolls(words: str) -> str:
    """Lower-case words without rolls that have no table, such as an attack roll."""
    return _OTHER_ROLLS.sub("", words)


@lru_cache(maxsize=1024)
def spoken_dice(prose: str) -> tuple[NamedDie, ...]:
    """The dice of a title or paragraph that could pick a row, the last first. `1d6 damage` could not."""
    if not dice_in(prose):
        return ()
    words = _AMOUNT.sub("", plain(prose).lower())
    if words.endswith(".") and not says_roll(words):
        words = _COUNT_OF_THINGS.sub("", words)
    return dice_in(with_kept_dice(words))[::-1]


@lru_cache(maxsize=1024)
def ordered_dice(prose: str) -> tuple[NamedDie, ...]:
    """The dice of the sentences that speak of rolling, the last first."""
    sentences = [sentence for sentence in _sentences(prose) if _HAS_DIE.search(sentence) and _is_order(sentence)]
    return tuple(die for sentence in reversed(sentences) for die in spoken_dice(sentence))


def _is_order(sentence: str) -> bool:
    """A die "on the table" is rolled, whatever the verb, and so is one that opens a sentence which trails off."""
    words = plain(sentence).lower()
    return says_roll(sentence) or bool(
        _ON_A_TABLE.search(words) or _TRAILS_OFF.fullmatch(words) or re.search(_DIE_FIELD, words)
    )


def dice_ordered_for_tables(prose: str) -> tuple[NamedDie, ...]:
    """Those of them whose sentences may be about a list further down, as "Roll a d8 for each" is."""
    return ordered_dice("\n".join(filter(_POINTS_ON.search, unsettled(sentences_in(prose)))))


def names_table(sentence: str) -> bool:
    return bool(_NAMES_TABLE.search(sentence))


def unsettled(sentences: Sequence[str]) -> list[str]:
    """The sentences that name a table, or are not followed by one such as "On a 1, it breaks"."""
    pairs = pairwise([*sentences, ""])
    return [first for first, second in pairs if names_table(first) or not _SETTLES_ROLL.match(second)]


def die_for_rows(label: str, count: int) -> str | None:
    """The die of a label such as `Omens (d6)` or `d6 Omens`, if it has a face for each of these unnumbered rows.

    A line of a creature's figures is no such label, nor is `1d4 goblins` or `1d2 Bears`.
    """
    dice, words = spoken_dice(label), plain(label)
    if len(dice) != 1 or dice[0].modified or re.search(r"[0-9]/[a-z]", words):
        return None
    if count < 2 or len(faces(dice[0].roll)) != count:
        return None
    if says_roll(re.sub(r"(?i)\bdic?e\b", "", words)):
        return dice[0].roll
    has_figures = len(re.findall(r"[0-9]+", without_dice(words))) > 1
    is_marked = re.search(r"^\W*[0-9]*[^\W\d][0-9]|[(\[:–—-] ?[0-9]*[^\W\d][0-9]|[0-9]:$|(?i:table)", words)
    is_amount = re.match(r"[0-9]+d[0-9]+ [a-z]|1d[23] \w", words)
    return dice[0].roll if is_marked and not has_figures and not is_amount else None


def picks_a_row(sentence: str) -> bool:
    """Whether a sentence is only an order to roll a die for one of some rows, as "Roll a d6 to pick one" is."""
    return bool(_PICKS_A_ROW.fullmatch(plain(sentence[:_LONGEST_TITLE]).lower()))


def orders_unnamed_die(context: Surroundings, count: int) -> bool:
    """Whether the words above end as "Roll on this table:" does, over a row for each face of a usual die."""
    is_named = dice_in(f"{title_of(context)} {context.section} {context.intro}")
    is_ordered = _ROLLS_ON_ROWS.search(last_sentences(context.intro, 1))
    return count in USUAL_SIDES and bool(is_ordered) and not is_named


def orders_roll(prose: str) -> bool:
    """Whether the words tell the reader to roll on something or to take it at random, and do not only mention dice."""
    words = without_other_rolls(plain(prose).lower())
    return bool(_ENGLISH_ORDER.search(words)) or says_roll(_ENGLISH.sub("", _without_passing_clauses(words)))


def _without_passing_clauses(words: str) -> str:
    """A sentence of many clauses runs through a procedure, in which a roll is only one step."""
    sentences = _sentences(words)
    return " ".join(each for each in sentences if each.count(",") < _MOST_CLAUSES or each.endswith(":"))


def invites_roll(context: Surroundings) -> bool:
    """Whether the title or the words just above say to roll, or a sentence elsewhere says to roll on this table."""
    return bool(context.order) or orders_roll(title_of(context)) or orders_roll(_lead_in(context.intro))


@lru_cache(maxsize=64)
def _lead_in(intro: str) -> str:
    """The last two sentences, after any earlier ones that say to roll on the table below."""
    return " ".join([*filter(_ROLLS_BELOW.search, sentences_in(intro)[:-2]), last_sentences(intro, 2)])


def is_told_to_roll(context: Surroundings) -> bool:
    """The same for a plain list. Its title needs a verb, and a word that may be a noun must lead into the items."""
    title = plain(title_of(context)).lower()
    if context.order or (_ROLL_VERB.search(_TITLED_ROLL.sub("", title)) and orders_roll(title)):
        return True
    sentences = sentences_in(_NAMED_ROLL.sub("", _lead_in(context.intro)))
    orders = filter(orders_roll, map(_without_passing_words, sentences))
    return any(_ENGLISH_ORDER.search(order) or names_table(order) or _leads_in(order) for order in orders)


def _without_passing_words(sentence: str) -> str:
    """A sentence that does not point to rows may speak of "every roll" or "a random player" and order nothing."""
    if _POINTS_TO_ROWS.search(sentence):
        return sentence
    sentence = _ROLL_IN_PASSING.sub("", sentence)
    return sentence if _leads_in(sentence) else re.sub(r"\brandom\b(?= [a-z])", "", sentence)


def _leads_in(order: str) -> bool:
    return points_below(order) or len(order.split()) <= _LONGEST_BARE_ORDER


def plainly_invites_roll(context: Surroundings) -> bool:
    """Whether the last sentence says to roll on what follows, or the title opens with `Roll` or `Random`."""
    above, title = last_sentences(context.intro, 1), plain(title_of(context)).lower()
    if orders_roll(above) and _leads_in(above):
        return True
    return orders_roll(title) and says_roll(title.partition(" ")[0])


def points_below(prose: str) -> bool:
    """Whether the words lead into what follows them: they end in a colon or a die, speak of it, or are only a label."""
    words = plain(prose).lower()
    is_label = len(words.split()) <= 6 or (len(words) < 80 and not words.endswith("."))
    return is_label or bool(_POINTS_BELOW.search(words))


def points_above(prose: str) -> bool:
    """Whether the words under some rows order a roll on them."""
    return picks_a_row(prose) or bool(_ROLLS_ABOVE.search(plain(prose).lower()))


def lists_things_to_roll_for(context: Surroundings) -> bool:
    """Whether the words above end as "Roll a d6 for each of the following:" does."""
    return bool(_ROLLED_FOR_EACH.search(last_sentences(context.intro, 1)))


def states_count(sentence: str, count: int) -> bool:
    """Whether a sentence says how many things follow, and nothing of rolling, as "The 6 watches are:" does."""
    number = "|".join(filter(None, (str(count), _COUNTS.get(count))))
    is_counted = re.search(rf"\b(?:the|are|has|have|into) (?:{number}) (?:\w+ )?(?!{_OUTCOMES})\w+s\b", sentence)
    return bool(is_counted) and not says_roll(sentence) and not dice_in(sentence)


def tells_another_roll(context: Surroundings, roll: str) -> bool:
    """Whether the words about a table say to roll something else, such as a larger die or the highest of a pool."""
    intro, section = ("\n".join(sentences_in(words)) for words in (context.intro, context.section))
    dice = ordered_dice(intro) or ordered_dice(context.order) or dice_ordered_for_tables(section)
    told = [faces(die.roll) for die in dice]
    if not told and _SUM_OF_A_POOL.search(last_sentences(context.intro, 2)):
        return True
    if not told and _SUMMED.search(last_sentences(context.intro or context.earlier, 1)):
        return bool(re.fullmatch(r"d[0-9]+", roll))
    return speaks_of_pool(context.intro) or (bool(told) and faces(roll) not in told)


def orders_by_table(lines: Sequence[str]) -> dict[str, str]:
    """Orders such as "roll a d8 on the Omens table" or "roll for one [omen](#omens)", by the slug of the name."""
    orders: dict[str, str] = {}
    for order in (order for line in lines if "oll" in line for order in _ORDER_WITH_NAME.findall(line)):
        for name in _TABLE_NAME.finditer(order):
            if not name[1] or _ORDER_TO_PICK.match(order):
                rest = _ADDED_AFTER_NAME.match(order, name.end())
                words = order[: name.start()] + (rest[1] if rest else "")
                orders.setdefault(table_slug(unquote(name[1] or name[2])), words or order)
    for told in (told for line in lines if "ab" in line or "абл" in line for told in _ORDER_ELSEWHERE.finditer(line)):
        orders.setdefault(table_slug(unquote(told["link"] or told["marked"] or told["bare"])), told["order"])
    return orders


def with_order_for_columns(context: Surroundings, headings: Sequence[str]) -> Surroundings:
    """The surroundings, with any order just above that calls the table by the heading of its only results."""
    if context.order or len(headings) != 1 or not headings[0]:
        return context
    return context._replace(order=orders_by_table([context.intro]).get(table_slug(plain(headings[0])), ""))


def orders_for_any_note(text: str) -> dict[str, str]:
    """Those orders that name both a die and a table, as "roll a d8 on the Omens table" does."""
    orders = orders_by_table([line for line in text.split("\n") if " tab" in line.lower() and "#" not in line])
    return {name: order for name, order in orders.items() if ordered_dice(order)}


def orders_for_notes(text: str) -> dict[str, str]:
    """Orders that link to a whole note, as "roll on the [[Wild Magic]] table" does, by the slug of its name."""
    return {table_slug(name.rpartition("/")[2]): order for order, name in _ORDER_WITH_NOTE.findall(text)}


def table_slug(title: str) -> str:
    """The same name for `Omens`, `Omen Table` and `#omens`."""
    name = re.sub(r"s?(?:-table|-chart)?$", "", slug(title), count=1)
    return "background" if _BACKGROUND.fullmatch(name) else name
