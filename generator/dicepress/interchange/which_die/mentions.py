"""The dice that the words around a table may be naming for it. The further off, the more the words must point to it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, is_open_ended
from dicepress.interchange.which_die.bonuses import speaks_of_bonus
from dicepress.interchange.which_die.die_names import NamedDie, calls_random, says_roll, sentences_in
from dicepress.interchange.which_die.evidence import (
    has_bands_of_a_move,
    heads_roll,
    is_plain_list,
    is_share_of_a_hundred,
    may_be_for_a_pool,
)
from dicepress.interchange.which_die.labels import dice_by_labels
from dicepress.interchange.which_die.pools import speaks_of_pool, without_variants
from dicepress.interchange.which_die.told_dice import (
    dice_ordered_for_tables,
    last_sentences,
    names_table,
    ordered_dice,
    points_below,
    spoken_dice,
    title_of,
    titles_with_dice,
    unsettled,
)

_MANY_PARAGRAPHS = 8
_OF_RESULTS = re.compile(r"\b(?:r[eéi]sult\w*|ergebnis\w*|outcomes?|happens|one of|choose|pick|options)\b")
_RESUMES_ROLL = re.compile(r"\b(?:die|dice|roll|result) (?:shows?|determines?|tells?|gives?|decides?)\b")
_ROLLS_STAT = re.compile(r"\broll(?: ?\+ ?| with (?!advantage|disadvantage)| (?=[a-z]+\W*$))[^\W\d]{3}")
# A die that settles who goes first, or that is only among the things needed, picks no item of a list.
_HAS_OTHER_USE = re.compile(r"\b(?:initiative|(?:goes|go|acts?) first|you(?: will|['’]ll)? need(?! to))\b")
_BARE_ORDER = re.compile(r"[0-9%](?: \([^()]*\))?\W*$")
# A label has its die at one end. In the middle of a sentence that has no word of rolling, it is about something else.
_DIE_AT_AN_END = re.compile(
    r"^\W*(?:[^\W\d]+\W+){0,3}[0-9]*[^\W\d][0-9%]|[^\W\d](?:[0-9]{1,4}|%)(?:[^()]{0,40}\)|(?: \w+)?)\W*$|side"
)
_DIE_SET_OFF = re.compile(r"^\W*[0-9]*[^\W\d][0-9%]|[^\W\d](?:[0-9]{1,4}|%)\W*$|[(\[]")


class Reach(IntEnum):
    """How far from a table its die is named."""

    TITLE = 0
    ABOVE = 1
    SECTION = 2
    FILE = 3


class Mention(NamedTuple):
    die: NamedDie
    reach: Reach


def dice_mentioned(table: ImportedTable, context: Surroundings) -> Iterator[Mention]:
    """Each die that could be the table's, the nearest first."""
    title = titles_with_dice(context)[0]
    # Columns headed `d20`, `2d6` and so on compare dice, and are not rolled with one.
    compares_dice = len({spoken_dice(heading) for heading in table.headings} - {()}) > 1
    title = "" if _is_far_below_title(table, context) else title
    labels = [title] if compares_dice else [*table.headings[:1], title]
    own = [die for words in labels for die in spoken_dice(words)[::-1]]
    # Where all dice have six sides, they are written `1D` and `2D`.
    if count := re.fullmatch(r"([1-3])d", plain(table.key_heading).lower()):
        own.insert(0, NamedDie("d6" if count[1] == "1" else f"{count[1]}d6"))
    groups = [own, _dice_above(table, context)]
    if not may_be_for_a_pool(table, context):
        groups += [_dice_in_section(table, context), _dice_in_file(table, context)]
    return (Mention(die, Reach(reach)) for reach, dice in enumerate(groups) for die in dice)


def _is_far_below_title(table: ImportedTable, context: Surroundings) -> bool:
    """Whether many paragraphs, of which the last has no word of rolling, part a plain list from its heading."""
    paragraphs = context.section.split("\n")
    is_far = len(paragraphs) >= _MANY_PARAGRAPHS and not context.has_caption and title_of(context) not in paragraphs
    return is_far and table.is_list and is_plain_list(table) and not says_roll(context.intro)


def _dice_above(table: ImportedTable, context: Surroundings) -> list[NamedDie]:
    words = without_variants(context.intro)
    if is_plain_list(table):
        words = _words_about_list(words)
    if has_bands_of_a_move(table) and _ROLLS_STAT.search(plain(words).lower()):
        return [NamedDie("2d6", modified=True)]
    has_many_bands = len(table.ranges) > 3 and not are_single(table.ranges)
    # The words above a list's own label may be the end of something else.
    is_labelled = bool(context.headings) and context.section.rpartition("\n")[2] == context.headings[0]
    is_passing = table.is_list and (is_labelled or not points_below(context.intro)) and not has_many_bands
    dice = [*(ordered_dice if is_passing else spoken_dice)(words), *ordered_dice(context.below)]
    # The rows may be for a die of any size, as under "d12, d10, d8 or d6".
    is_for_any_die = len(set(dice)) > 3 and is_open_ended(table.ranges)
    return [] if is_for_any_die or speaks_of_pool(context.intro) else dice


def _dice_in_section(table: ImportedTable, context: Surroundings) -> list[NamedDie]:
    """Unless it is known to be rolled, a table takes from a higher section only what is meant for tables."""
    is_rolled = heads_roll(table.key_heading) or bool(context.order)
    dice = [*ordered_dice(context.order), *dice_by_labels(table, context)]
    dice += (dice_ordered_for_tables if is_plain_list(table) else ordered_dice)(context.lead_up)
    dice += _dice_before_intro(context) if is_plain_list(table) else ordered_dice(without_variants(context.section))
    for title in [] if _is_far_below_title(table, context) else titles_with_dice(context)[1:]:
        dice += spoken_dice(title) if is_rolled else _dice_of_outer_title(title)
    dice += ordered_dice(context.openings) if is_rolled else dice_ordered_for_tables(context.openings)
    return dice


def _dice_in_file(table: ImportedTable, context: Surroundings) -> list[NamedDie]:
    """The dice of earlier sections, in sentences about tables or about this one's subject.

    Any sentence will do for rows that share out a d100, or that are headed as in `Modified Roll`.
    """
    if is_plain_list(table):
        return []
    sentences, title = sentences_in(context.earlier), titles_with_dice(context)[0]
    if not is_share_of_a_hundred(table) and not speaks_of_bonus(table.key_heading):
        sentences = tuple(sentence for sentence in sentences if _is_about(sentence, title))
    return list((spoken_dice if heads_roll(table.key_heading) else ordered_dice)("\n".join(sentences)))


def _dice_before_intro(context: Surroundings) -> tuple[NamedDie, ...]:
    """The dice that the earlier paragraphs of its section may have ordered for a plain list."""
    words = without_variants("\n".join(line for line in context.section.split("\n") if line != context.intro))
    is_resumed = _RESUMES_ROLL.search(last_sentences(context.intro, 1))
    return ordered_dice(words) if is_resumed else dice_ordered_for_tables(words)


def _words_about_list(intro: str) -> str:
    """The sentences above a plain list in which a die may be the list's own, one a line.

    In "Roll 1d6 for hit points. The classes are:" the list has a lead-in of its own, and the die has another use.
    """
    *earlier, last = [each for each in sentences_in(intro) if not _HAS_OTHER_USE.search(each)] or [""]
    is_of_roll = says_roll(last) or names_table(last) or _OF_RESULTS.search(last)
    if last.endswith(":") and not is_of_roll:
        orders = filter(says_roll, unsettled([*earlier, last])[:-1])
        earlier = [each for each in orders if _BARE_ORDER.search(each) or calls_random(each) or _is_about(each, last)]
    if not is_of_roll and not ordered_dice(last) and not _DIE_AT_AN_END.search(last):
        last = ""
    return "\n".join([*(each for each in earlier if names_table(each) or ordered_dice(each)), last])


def _is_about(sentence: str, subject: str) -> bool:
    """Whether a sentence speaks of a table, or has one of the longer words of this title or lead-in."""
    stems = {word[:5] for word in re.findall(r"[^\W\d]{5,}", plain(subject).lower()) if not says_roll(word)}
    return names_table(sentence) or any(word[:5] in stems for word in re.findall(r"\w+", sentence))


def _dice_of_outer_title(title: str) -> tuple[NamedDie, ...]:
    """The dice of a higher heading that are for its tables, as in `Traits (d10)` but not `The D6 Game`."""
    return spoken_dice(title) if _DIE_SET_OFF.search(plain(title)) or says_roll(title) else ()
