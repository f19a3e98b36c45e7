"""Dice and orders that a label, or a question, keeps apart from the rows that they are for."""

import re

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import coverage
from dicepress.interchange.which_die.die_names import USUAL_SIDES, NamedDie, dice_in, faces, fits, sentences_in
from dicepress.interchange.which_die.evidence import is_plain_list, is_sequence
from dicepress.interchange.which_die.pools import speaks_of_pool
from dicepress.interchange.which_die.told_dice import (
    die_for_rows,
    ordered_dice,
    spoken_dice,
    title_of,
    unsettled,
    without_other_rolls,
)

_LONGEST_LABEL, _LONGEST_PROMPT, _NEAR = 6, 14, 400
_FEWEST_ITEMS = 6
# A row finishes or answers one of these. Under a noun such as `Skills`, it may only be one of a kind.
_PROMPT = re.compile(r"(?:\?|\.\.\.|…)\W*$|^(?:you|they|it|he|she|we|i) [^.]*:$|\b(?:results?|rolled)\b[^.]*:$")
_OF_SEVERAL = re.compile(r"\b(?:tables|charts|lists|combine the|(?:each|every)\b[^.]{0,60} (?:table|chart|list))\b")
# A roll that is passed or failed, or is made for a named thing, needs no rows.
_NEEDS_NO_ROWS = re.compile(
    r"\b(?:succe\w+|fail\w*|hits?|miss(?:es)?|under|over|beats?|against|higher|lower|highest|lowest|how m\w+|"
    r"first|initiative|damage|equals?)\b|\b[0-9]+\b|[0-9] for (?!each|every)"
)
# As in "Growth: 1d4 settlers", the last item of some other list.
_GIVES_AMOUNT = re.compile(r": \+?[0-9]d[0-9]+ [a-z]")
_ROLLS_THE_DIE = re.compile(r"\broll (?:the|a|your) dic?e\b")


def is_label(paragraph: str) -> bool:
    """Whether a paragraph only names the rows under it, asks what they answer, or starts what they finish."""
    if len(paragraph) > _NEAR or dice_in(paragraph):
        return False
    words = plain(paragraph).lower()
    if _PROMPT.search(words):
        return len(words.split()) <= _LONGEST_PROMPT and len(sentences_in(words)) == 1
    return len(words.split()) <= _LONGEST_LABEL and not words.endswith((".", "!"))


def dice_by_labels(table: ImportedTable, context: Surroundings) -> list[NamedDie]:
    """The dice of a label above the rows' lead-in, of an order that names their label, and of one just before it."""
    return [
        *_die_of_label(table, context),
        *ordered_dice(_order_naming_label(context)),
        *_dice_before_label(table, context),
    ]


def with_order_before_label(table: ImportedTable, context: Surroundings) -> Surroundings:
    """The surroundings, with an order such as "Roll for genre and mood" that names no die, if the rows fill one."""
    if context.order or not context.before_label or len(table.ranges) not in USUAL_SIDES:
        return context
    if not is_plain_list(table) or is_sequence(context) or dice_in(context.before_label):
        return context
    last = "".join(sentences_in(context.before_label)[-1:])
    is_bare = _ROLLS_THE_DIE.search(last) and not _NEEDS_NO_ROWS.search(last) and _PROMPT.search(_label(context))
    order = last if is_bare and len(table.ranges) >= _FEWEST_ITEMS else _order_naming_label(context)
    return context._replace(order=order)


def _label(context: Surroundings) -> str:
    return plain(context.section.rpartition("\n")[2]).lower()


def _die_of_label(table: ImportedTable, context: Surroundings) -> tuple[NamedDie, ...]:
    """The die of a label such as `d6 Omens`, if only one paragraph, with no die, is between it and the rows."""
    *_, label, lead_in = "", "", *context.section.split("\n")
    is_short = len(label.split()) <= _LONGEST_LABEL and not label.endswith(".") and not spoken_dice(lead_in)
    return (
        spoken_dice(label)
        if is_short and not _GIVES_AMOUNT.search(label) and die_for_rows(label, len(table.ranges))
        else ()
    )


def _order_naming_label(context: Surroundings) -> str:
    """The sentence "Roll a d6 for genre and mood", for rows that are labelled `Genre` or `Mood` further on."""
    label = plain(context.intro or title_of(context)).lower().strip(" :")
    if not label.replace(" ", "").isalpha() or len(label.split()) > _LONGEST_LABEL:
        return ""
    names_it = re.compile(
        rf"(?:[0-9]|\broll) (?:for|to (?:determine|find|pick|choose)) [^.:;0-9]{{0,80}}\b{re.escape(label)}\b"
    )
    sentences = unsettled(sentences_in(f"{context.before_label}\n{context.earlier[-_NEAR:]}"))
    return "\n".join(each for each in sentences if names_it.search(without_other_rolls(each)))


def _dice_before_label(table: ImportedTable, context: Surroundings) -> list[NamedDie]:
    """The die of the words before a run of labelled rows, if it has no other use and they have each of its faces."""
    words, ranges = "\n".join(sentences_in(context.before_label)), table.ranges
    if not dice_in(words) or coverage(ranges) != 1 or speaks_of_pool(words):
        return []
    if _OF_SEVERAL.search(words):
        # As in `2d6 Ruins`, above two lists of six.
        dice = [NamedDie(die.roll.lstrip("23456"), die.modified) for die in spoken_dice(words)]
        return [die for die in (*ordered_dice(words), *dice) if _has_each_face(table, die)]
    last = sentences_in(context.before_label.rpartition("\n")[2])[-2:]
    start = next((number for number, sentence in enumerate(last) if ordered_dice(sentence)), len(last))
    order = " ".join(last[start:])
    is_pointed = order.endswith(":") or _PROMPT.search(_label(context))
    if not is_pointed or _NEEDS_NO_ROWS.search(order) or (is_plain_list(table) and len(ranges) < _FEWEST_ITEMS):
        return []
    return [die for die in ordered_dice(order) if _has_each_face(table, die)]


def _has_each_face(table: ImportedTable, die: NamedDie) -> bool:
    return fits(die.roll, table.ranges) and len(faces(die.roll)) >= len(table.ranges)
