"""Keeps track of the headings and prose that lead up to each table of a document."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

from dicepress.interchange.found import Cells, Surroundings
from dicepress.interchange.prose import literal, plain
from dicepress.interchange.readers.list_tables import dice_round_list
from dicepress.interchange.readers.loose_rows import heading_as_row
from dicepress.interchange.readers.roll_talk import RollTalk
from dicepress.interchange.roll_cells import ranges_in
from dicepress.interchange.titles import caption_in, captioned, own_title, title_from
from dicepress.interchange.which_die.die_names import dice_in, fits, is_die_heading, is_roll_word
from dicepress.interchange.which_die.told_dice import orders_roll
from dicepress.markdown.audience import has_secret, without_secrets
from dicepress.problems import Location, Text

# A block id, or Dice Roller's button for the block below, stands between a table and the words about it.
_SAYS_NOTHING = re.compile(r"\^[\w-]+|`dice[-+\w]*: *\[[^`]*`")
_ONLY_ROLLS = re.compile(r"(?i)roll (?:an?|the) dic?e\W*")
_COLUMN_HEADING = re.compile(r"[^\d.:!?]{1,40}")
_LONGEST_INTRO, _NEAR = 2000, 400
_LEVEL_OF_BOXES = 7


class Family(NamedTuple):
    """Numbered headings under one parent, and the words that lead up to the first."""

    above: str
    context: Surroundings
    # The number of each, and the rest of its words.
    rows: list[Cells]
    are_boxes: bool
    # The paragraphs that are the words of rows whose headings have none.
    texts_below: list[str]


def _with_header_joined(paragraphs: list[str]) -> list[str]:
    """A table that was pasted with a cell to a line opens with two paragraphs, such as `d20` and `Encounter`."""
    if len(paragraphs) < 2 or not _COLUMN_HEADING.fullmatch(paragraphs[-1]):
        return paragraphs
    *earlier, die, results = paragraphs
    if not is_die_heading(die) or not is_roll_word(die):
        return paragraphs
    return [*earlier, f"{plain(results)} ({dice_in(die)[0].roll})"]


class Outline:
    """The headings above the place that a reader has reached, and the paragraphs since the last of them."""

    def __init__(self, file: str = "", orders: Mapping[str, str] | None = None) -> None:
        self.rolls = RollTalk(orders or {})
        self._file, self._note = file, title_from(PurePath(file).stem) if file else ""
        self._top_headings: list[str] = []
        # Whether a heading or a table comes before the first top heading.
        self._starts_untitled = False
        self._headings: list[tuple[int, str]] = []
        self._paragraphs: list[str] = []
        self._earlier = ""
        # The family that a numbered heading would join at each level.
        self._open: dict[int, Family] = {}
        self._families: list[Family] = []
        # The row of the last heading, if that was only a number. The next paragraph is its text.
        self._wordless: Cells | None = None

    @property
    def title(self) -> str:
        return own_title(self._top_headings, self._file, not self._starts_untitled)

    def heading(self, level: int, prose: str, where: Location | None = None) -> None:
        if where:
            self._count(level, prose, where)
        if level == 1 and prose:
            self._top_headings.append(prose)
        self._starts_untitled |= not self._top_headings
        self._close_paragraphs()
        self._headings = [*(entry for entry in self._headings if entry[0] < level), (level, captioned(prose) or prose)]
        self.rolls.heading(level, prose)

    def box_title(self, prose: str, where: Location) -> None:
        """The titles of boxes may be numbered as headings are."""
        self._count(_LEVEL_OF_BOXES, prose, where)
        self._add(prose)

    def _count(self, level: int, prose: str, where: Location) -> None:
        self._wordless = None
        self._open = {depth: family for depth, family in self._open.items() if depth <= level}
        if not (row := heading_as_row(plain(prose)[:_LONGEST_INTRO])):
            return
        if level not in self._open:
            above = [words for depth, words in self._headings if depth < level][-1:]
            lead_up = " ".join([*above, *self._paragraphs[-2:]])[:_LONGEST_INTRO]
            self._open[level] = Family(lead_up, self.context(), [], level == _LEVEL_OF_BOXES, [])
            self._families.append(self._open[level])
        words = row.text if without_secrets(prose) == prose else ""
        self._open[level].rows.append([Text(str(row.found), where), Text(literal(words), where)])
        self._wordless = None if row.text.strip("*_") else self._open[level].rows[-1]

    def numbered_by_dice(self) -> Iterator[tuple[Family, str]]:
        """Each run of headings that are numbered by a die named above them, with that die."""
        for family in self._families:
            ranges = ranges_in([key for key, _ in family.rows])
            dice = (*dice_in(family.above), *dice_round_list(family.context))
            roll = next((die.roll for die in dice if fits(die.roll, ranges)), None)
            if roll and len(ranges) > 1:
                yield family, roll

    def paragraph(self, prose: str) -> None:
        if not prose or _SAYS_NOTHING.fullmatch(prose):
            return
        if self._wordless and not has_secret(prose):
            self._wordless[1] = Text(prose, self._wordless[1].where)
            self._families[-1].texts_below.append(prose)
        self._wordless = None
        self._add(prose)

    def _add(self, prose: str) -> None:
        self._paragraphs.append(prose)
        self.rolls.paragraph(prose)

    def list_end(self, prose: str, is_step: bool) -> None:
        """The last item of a list introduces what follows it only if it points there, names a die or orders a roll.

        An order in a numbered step is for that step alone, unless it is all of the step, as "Roll the die" is.
        """
        self.paragraph(prose)
        is_order = (not is_step or _ONLY_ROLLS.fullmatch(prose)) and orders_roll(prose[-200:])
        if not plain(prose).endswith(":") and not dice_in(prose) and not is_order:
            self._close_paragraphs()

    @property
    def last_words(self) -> str:
        """The last heading and the last paragraph under it."""
        last = _with_header_joined(self._paragraphs[-2:])[-1:]
        return " ".join([*(prose for _, prose in self._headings[-1:]), *last])[-_LONGEST_INTRO:]

    def may_name(self, die: re.Pattern[str]) -> bool:
        """Whether this is in the last two headings, or in the words since the last table but one."""
        near = [*(prose for _, prose in self._headings[-2:]), *self._paragraphs[-4:], self._earlier[-_NEAR:]]
        return any(map(die.search, near))

    def context(self, lead_in: str = "") -> Surroundings:
        """What leads up to a table that starts here, or after these words of a paragraph that has not ended."""
        headings = [prose for _, prose in reversed(self._headings)]
        paragraphs = [*self._paragraphs[-5:], lead_in] if lead_in else self._paragraphs
        paragraphs = _with_header_joined(paragraphs[-6:])
        if caption := caption_in(paragraphs[-1]) if paragraphs else None:
            headings, paragraphs = [caption, *headings], paragraphs[:-1]
        intro = paragraphs[-1] if paragraphs and len(paragraphs[-1]) <= _LONGEST_INTRO else ""
        earlier = " ".join([self._earlier, *paragraphs[-4:]])[-_LONGEST_INTRO:]
        return self.rolls.added_to(Surroundings(tuple(headings), intro, earlier, self._note, has_caption=bool(caption)))

    def take(self) -> Surroundings:
        """The same, for a table that uses up the prose above it."""
        context = self.context()
        self.rolls.table()
        self._starts_untitled |= not self._top_headings
        self._close_paragraphs()
        return context

    def _close_paragraphs(self) -> None:
        self._earlier = " ".join([self._earlier, *self._paragraphs])[-_LONGEST_INTRO:]
        self._paragraphs = []
