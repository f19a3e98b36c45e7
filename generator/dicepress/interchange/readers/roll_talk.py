"""Keeps what a document has said about rolling, for the tables that come later in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from dicepress.interchange.found import Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.which_die.bonus_words import rolls_added_to
from dicepress.interchange.which_die.bonuses import speaks_of_bonus
from dicepress.interchange.which_die.die_names import dice_in, is_roll_word, says_roll
from dicepress.interchange.which_die.labels import is_label
from dicepress.interchange.which_die.pools import names_highest_die
from dicepress.interchange.which_die.told_dice import ROOM_KEY, names_table, ordered_dice, points_below, table_slug

_TABLES = r"(?:tables|charts|tabellen|tabelle|tablas|tabelas|tableaux)"
_OF_TABLES = re.compile(
    r"\b(?:these|following|subsequent|folgenden|seguenti|queste|"
    rf"s[ie]guien?tes|seguintes|estas|ces) (?:\w+ )?{_TABLES}\b|"
    rf"\b{_TABLES} (?:below|suivante?s|seguenti|siguientes|abaixo|a seguir)\b"
)
_EACH_TABLE = re.compile(r"\b(?:each|every) (?:of the )?(?:following )?(?:table|chart|list)s?\b")
_TABLE_TO_COME = re.compile(r"\b(?:(?:following|this|appropriate) (?:table|chart)|(?:table|chart) below)\b")
# An order that holds for more than the next table.
_FOR_ALL = re.compile(r"\b(?:each|every|tables|charts|lists|following|below|these)\b")
_FOR_TABLES = re.compile(r"\broll (?:an? |the |another )?[0-9]*d[0-9]+\b(?=.{0,80}\btables?\b)")
_RANGE_IN_TITLE = re.compile(r"\([0-9]{1,3}(?:[-–][0-9]{1,3})?\)")
_NAMES_ROLL = re.compile(r"\w[*_]* rolls?\b")
_CAPTION = re.compile(r"^\W*(?:tab(?:le|ell?[ea]|la|leau)|таблица)\b|^\W*(?:results?|outcomes?|effects?)\W*$")
_OF_MODIFIERS = re.compile(r"\W*(?:\w+ )?(?:modifi(?:ers?|[ck]a[dt]\w+)|mods?|dms?|adjustments?)\W*")
_LAST_PARAGRAPHS = 8
_LATER_PARAGRAPHS = 3
_MOST_LABELS = 2
_LONGEST_ITEM = 80
_LONGEST_PARAGRAPH = 2000


@dataclass
class OpenSection:
    """A heading that the reader is under. `paragraphs` are the last since then, or since the last table."""

    level: int
    is_of_tables: bool = False
    says_roll: bool = False
    is_keyed_room: bool = False
    paragraphs: list[str] = field(default_factory=list)
    # Those that its last table used up.
    used: list[str] = field(default_factory=list)
    # The last of its paragraphs that says what to roll on all that follows.
    opening: str = ""
    # The words for its next table that stand before its heading, or before a table that is not rolled.
    lead_up: list[str] = field(default_factory=list)
    # The words before the label of its last table.
    before_label: str = ""
    # An order for the tables to come, from an earlier section of its own level that had none.
    handed_on: str = ""
    has_table: bool = False

    def words_before_label(self) -> str:
        """The two paragraphs before the label that ends it. Lists with only labels between them share these."""
        labels = len(list(takewhile(is_label, reversed(self.paragraphs[-_MOST_LABELS:]))))
        if labels == len(self.paragraphs):
            return self.before_label
        return "\n".join(self.paragraphs[-labels - 2 : -labels]) if labels else ""

    def order_for_next(self) -> str:
        """What it says to roll on the tables of the next section. That holds until a section has no table."""
        if self.has_table:
            return self.handed_on
        return self.opening if _OF_TABLES.search(self.opening) or _EACH_TABLE.search(self.opening) else ""


class RollTalk:
    """`orders` are the file's sentences that say to roll on a table, by the slug of the name that they give."""

    def __init__(self, orders: Mapping[str, str]) -> None:
        self._orders = orders
        self._sections = [OpenSection(0)]
        self._room_keys: set[tuple[str, int]] = set()
        self._table_dice: set[str] = set()
        self._reads_highest_die = False
        self._rolls_added_to: set[str] = set()
        # The paragraphs after the last table, while more may be added, and those that will follow the next.
        self._after_last: list[str] | None = None
        self._after_next: list[str] = []
        self._before_last: tuple[list[str], list[str] | None] = ([], None)

    def heading(self, level: int, prose: str) -> None:
        section = OpenSection(level, is_of_tables=bool(re.search(r"(?i)\btables\W*$", prose[-20:])))
        if key := ROOM_KEY.match(prose):
            section.is_keyed_room = (key[1], int(key[2]) - 1) in self._room_keys
            self._room_keys.add((key[1], int(key[2])))
        title, last = plain(prose[:200]).lower(), self._sections[-1].paragraphs
        if _CAPTION.search(title):
            section.lead_up = last
        elif _is_named_as_table(title, last) or (0 < self._sections[-1].level < level and _points_to_table(last)):
            section.lead_up = _from_last_order(last)
        if _OF_MODIFIERS.fullmatch(title):
            self._add_later(f"{title}:")
        self._after_last = None
        section.handed_on = "".join(each.order_for_next() for each in self._sections if each.level == level)
        self._sections = [*(each for each in self._sections if each.level < level), section]

    def paragraph(self, prose: str) -> None:
        section, words = self._sections[-1], prose[-_LONGEST_PARAGRAPH:].lower()
        section.paragraphs = _with_last_order([*section.paragraphs, prose[-_LONGEST_PARAGRAPH:]])
        self._add_later(prose[:_LONGEST_PARAGRAPH])
        self._reads_highest_die = self._reads_highest_die or names_highest_die(words)
        if "roll" in words:
            self._table_dice.update(die.roll for order in _FOR_TABLES.findall(words) for die in ordered_dice(order))
            for sentence in filter(_NAMES_ROLL.search, words.split(". ")):
                self._rolls_added_to |= rolls_added_to(plain(sentence))
            if len(words) < 400 and _FOR_ALL.search(words) and ordered_dice(words):
                section.opening = words
        if section.is_of_tables or (section.level and _OF_TABLES.search(words)):
            section.is_of_tables = True
            section.says_roll = section.says_roll or says_roll(prose)

    def table(self) -> None:
        """A table has used up the words above it."""
        section = self._sections[-1]
        self._before_last = ([*section.lead_up, *section.paragraphs][-_LAST_PARAGRAPHS:], self._after_last)
        if self._after_last and self._after_last[-1:] == section.paragraphs[-1:] and points_below(self._after_last[-1]):
            self._after_last.pop()
        for each in self._sections:
            each.has_table = True
        section.before_label = section.words_before_label()
        section.used, section.paragraphs, section.lead_up = section.paragraphs or section.used, [], []
        self._after_last, self._after_next = self._after_next, []

    def columns(self, header: Sequence[str]) -> None:
        """The last table has this header. One that is not rolled leaves the words above it for the next."""
        if len(header) < 2 or is_roll_word(header[0]) or dice_in(header[0]) or says_roll(header[0]):
            return
        section = self._sections[-1]
        section.lead_up, self._after_last = self._before_last
        if len(header) == 2 and _OF_MODIFIERS.fullmatch(plain(header[1][:200]).lower()):
            section.lead_up.append("Modifiers:")
            self._add_later("Modifiers:")

    def _add_later(self, prose: str) -> None:
        if self._after_last is not None and len(self._after_last) < _LATER_PARAGRAPHS:
            self._after_last.append(prose)

    def added_to(self, context: Surroundings) -> Surroundings:
        """The surroundings of a table that starts here, with what has been said of rolls."""
        # Under "Skills", the headings "(1-3)" and "(4-6)" are halves of one roll.
        is_half = bool(context.headings and _RANGE_IN_TITLE.search(context.headings[0]))
        titles = context.headings[: 2 if is_half else 1] or (context.note,)
        *higher, parent, own = OpenSection(0), *self._sections
        for_all = [each.opening for each in higher if re.search(rf"\b{_TABLES}\b", each.opening)]
        for_all += [each.handed_on for each in self._sections if each.handed_on]
        return context._replace(
            section="\n".join(own.paragraphs),
            openings="\n".join([*for_all, parent.opening, *parent.used, *parent.paragraphs, own.opening]),
            order="".join(self._orders.get(table_slug(title), "") for title in titles if self._orders),
            is_in_keyed_room=any(each.is_keyed_room for each in self._sections),
            is_among_tables=any(each.is_of_tables for each in self._sections),
            is_among_rolls=any(each.says_roll for each in self._sections),
            shared_die=min(self._table_dice) if len(self._table_dice) == 1 else "",
            reads_highest_die=self._reads_highest_die,
            lead_up="\n".join(own.lead_up),
            before_label=own.words_before_label(),
            later=self._after_next,
            rolls_added_to=self._rolls_added_to,
        )


def _with_last_order(paragraphs: list[str]) -> list[str]:
    """The last paragraphs. An order that leads into a list, as of modifiers, is kept while its items are read."""
    if len(paragraphs) <= _LAST_PARAGRAPHS:
        return paragraphs
    first, *rest = paragraphs
    is_kept = first.endswith(":") and all(len(each) < _LONGEST_ITEM for each in rest) and speaks_of_bonus(first)
    return [first, *rest[1:]] if is_kept and ordered_dice(first) else rest


def _is_named_as_table(title: str, paragraphs: list[str]) -> bool:
    """Whether the last words before a heading have its title, and speak of a table."""
    words = plain(" ".join(paragraphs[-2:])[-600:]).lower() if paragraphs else ""
    name = title.removesuffix(" table")
    return bool(name) and name in words and names_table(words)


def _points_to_table(paragraphs: list[str]) -> bool:
    """Whether the last words before a lower heading order a roll on a table that is still to come."""
    words = plain(" ".join(paragraphs[-2:])[-600:]).lower()
    return bool(_TABLE_TO_COME.search(words)) and says_roll(words)


def _from_last_order(paragraphs: list[str]) -> list[str]:
    """The paragraphs from the last that orders a die, or else the last two. Earlier ones are about something else."""
    orders = [number for number, words in enumerate(paragraphs) if ordered_dice(words)]
    return paragraphs[orders[-1] if orders else -2 :]
