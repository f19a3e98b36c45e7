"""A sheet's filled cells, and what their look says of them: which rows head a table, and which blocks are tables."""

import re
from collections.abc import Mapping
from itertools import groupby, pairwise

from dicepress.interchange.formats.sheet_layout import CellPlace, SheetLayout
from dicepress.interchange.layouts.section import is_run
from dicepress.interchange.readers.lists import item_in
from dicepress.interchange.roll_cells import is_key, ranges_in
from dicepress.interchange.which_die.die_names import dice_in, is_die_heading
from dicepress.markdown.audience import has_secret
from dicepress.markdown.label_words import is_secret_title

SheetBlock = list[CellPlace]
"""Filled cells, row by row."""
LONGEST_LABEL = 60
MOST_ROWS_TO_HEADER = 6
_FIGURE = re.compile(r"[-+−–(<>≤≥~$€£ ]{0,3}[0-9](?!st|nd|rd|th).{0,14}")
_NOTHING = re.compile(r"[-+0.,%$€£ ]{1,8}|(?i:yes|no|true|false)|#[A-Z/0]{2,6}[!?]?")
_FEWEST_UNUSED = 5
_FEWEST_IN_LIST = 8
_FEWEST_NUMBERED = 4
_MOST_ROWS_UNDER_TITLE = 2
_WIDEST_SHARED_HEADING = 3


def rows_of(block: SheetBlock) -> list[SheetBlock]:
    return [list(row) for _, row in groupby(block, key=lambda place: place[0])]


def columns_of(*blocks: SheetBlock) -> set[int]:
    return {column for block in blocks for _, column in block}


def is_label(text: str) -> bool:
    """Whether this is a few words, and not a sentence."""
    return len(text) <= LONGEST_LABEL and not text.endswith((".", "!", "。")) and "\n" not in text


def without_unused_rows(texts: dict[CellPlace, str], layout: SheetLayout) -> dict[CellPlace, str]:
    """Formulas and tick boxes are copied down for entries that were never made. Such rows are all alike."""
    kept: dict[CellPlace, str] = {}
    for shown, group in groupby(rows_of(sorted(texts)), lambda row: [(place[1], texts[place]) for place in row]):
        rows = list(group)
        is_idle = len(rows) >= _FEWEST_UNUSED and all(_NOTHING.fullmatch(text) for _, text in shown)
        if not is_idle or layout.formulas.isdisjoint(rows[0]):
            kept |= {place: texts[place] for row in rows for place in row}
    return kept


class SheetCells:
    def __init__(self, texts: Mapping[CellPlace, str], layout: SheetLayout) -> None:
        self.texts, self.layout = texts, layout

    def span(self, place: CellPlace) -> CellPlace:
        """How many rows and columns a cell covers."""
        return self.layout.merged.get(place, (1, 1))

    def is_bold(self, row: SheetBlock) -> bool:
        return self.layout.bold.issuperset(row)

    def figures(self, row: SheetBlock) -> SheetBlock:
        """The cells that hold a number or a range. A bare die, such as `2d6`, may be a heading, so it is none."""
        return [place for place in row if _FIGURE.fullmatch(self.texts[place]) and not self._is_over_rolls(place)]

    def _is_over_rolls(self, place: CellPlace) -> bool:
        return is_key(self.texts.get((place[0] + 1, place[1]), "")) and is_die_heading(self.texts.get(place, ""))

    def dice_in_row(self, row: SheetBlock) -> SheetBlock:
        """The cells that name a die over its rolls."""
        return list(filter(self._is_over_rolls, row))

    def names_die(self, row: SheetBlock) -> bool:
        return any(map(self._is_over_rolls, row))

    def marks_secret(self, row: SheetBlock) -> bool:
        """Whether a cell is a label or has a mark, which may hide the cells beside it or under it."""
        return any(is_secret_title(self.texts[place]) or has_secret(self.texts[place]) for place in row)

    def is_words(self, row: SheetBlock) -> bool:
        """Whether a row could be a header: it has several cells, and most of them are a few words."""
        sentences = sum(len(self.texts[place]) > LONGEST_LABEL for place in row)
        is_field = len(row) == 2 and self.texts[row[0]].endswith(":") and not self.texts[row[1]].endswith(":")
        return len(row) > 1 and not is_field and len(self.figures(row)) + sentences < len(row) / 2

    def is_over(self, row: SheetBlock, below: SheetBlock) -> bool:
        """Whether a row stands just above another, or a little to its left."""
        (number, start), end = row[0], row[-1][1] + self.span(row[-1])[1]
        is_near = 0 < below[0][0] - number <= self.span(row[0])[0] + _MOST_ROWS_UNDER_TITLE
        return is_near and start < below[-1][1] + self.span(below[-1])[1] and end + 1 >= below[0][1]

    def _are_numbered(self, texts: list[str]) -> bool:
        return sum(bool(item and item.key) for item in map(item_in, texts)) > max(len(texts) / 2, 2)

    def is_numbered_list(self, rows: list[SheetBlock]) -> bool:
        """Whether rows are one column, of cells such as `1-5 Mud` whose numbers follow on."""
        if len(rows) < _FEWEST_NUMBERED or len(columns_of(*rows)) > 1:
            return False
        keys = [item.key for row in rows if (item := item_in(self.texts[row[0]])) and item.key]
        return len(keys) == len(rows) and is_run(ranges_in(keys))

    def is_bare_list(self, rows: list[SheetBlock]) -> bool:
        """Whether rows are one column of short entries with no numbers, or of any such entries under a die."""
        texts = [self.texts[row[0]] for row in rows]
        if len(columns_of(*rows)) > 1 or len(rows) < 2 or self._are_numbered(texts):
            return False
        is_named = is_label(texts[0]) and bool(dice_in(texts[0]))
        return is_die_heading(texts[0]) or (len(rows) > 3 and (is_named or sum(map(is_label, texts)) > len(rows) / 2))

    def is_table(self, rows: list[SheetBlock]) -> bool:
        """Whether rows are a table or a list, and not prose or the labels of a form."""
        columns, texts = columns_of(*rows), [self.texts[place] for row in rows for place in row]
        if len(columns) == 1:
            is_headed = bool(dice_in(texts[0])) or (self.is_bold(rows[0]) and not self.is_bold(rows[-1]))
            has_words = len(set(texts)) > len(texts) / 2 and len(self.figures([row[0] for row in rows])) < len(rows)
            is_list = is_headed or (len(rows) >= _FEWEST_IN_LIST and has_words)
            return self._are_numbered(texts) or (is_list and self.is_bare_list(rows))
        is_filled = sum(len(row) > 1 for row in rows) > 1 and len(texts) >= len(rows) * len(columns) / 2
        tops = rows[: min(MOST_ROWS_TO_HEADER, len(rows) - 1)]
        headers = (row for row in tops if len(row) > 1)
        return (
            is_filled
            or any(len(row) > 2 * len(columns) / 3 or self.names_die(row) or self.marks_secret(row) for row in headers)
            or self.names_die(rows[0])
        )

    def header(self, rows: list[SheetBlock]) -> range:
        """The rows that make up a table's header, which may be under titles and stray cells. It may have none."""
        tops, width = rows[:MOST_ROWS_TO_HEADER], len(columns_of(*rows))
        if width == 1:
            return range(0 if self.is_numbered_list(rows) else 1)
        first = next((at for at, row in enumerate(tops[:-1]) if not self._is_stray(row, tops[at + 1], width)), 0)
        if not self.is_words(tops[first]) or is_key(self.texts[tops[first][0]]):
            return range(first, first)
        last, headed = first, columns_of(tops[first])
        for at, (row, below) in enumerate(pairwise(tops[first + 1 :]), first + 1):
            if self.names_die(row) or self._starts_with_roll(row, below):
                break
            new = [place for place in row if place[1] not in headed]
            is_over_figures = not columns_of(new).isdisjoint(columns_of(self.figures(below)))
            is_spanned = any(self.span(place)[0] > 1 for place in tops[last]) and bool(new) and len(row) < len(below)
            is_marked = bool(new) and self.is_bold(row) and not self.is_bold(below)
            if not self.figures(new) and self.is_words(row) and (is_over_figures or is_spanned or is_marked):
                last, headed = at, headed | columns_of(row)
            elif len(row) > width / 4:
                break
        return range(first, last + 1)

    def _starts_with_roll(self, row: SheetBlock, below: SheetBlock) -> bool:
        return is_key(self.texts[row[0]]) and row[0][1] <= below[0][1]

    def _is_stray(self, row: SheetBlock, below: SheetBlock, width: int) -> bool:
        """Whether a row at the top of a table is a title or some loose figures, and no part of its header."""
        if self.names_die(row) or (len(row) == 1 and self._starts_with_roll(row, below)):
            return False
        if len(row) == 1:
            # Over a first row of results, a lone cell past the first column is a heading with a blank corner.
            return (
                row[0][1] <= below[0][1]
                or (self.is_words(below) and len(below) > 2)
                or self.names_die(below)
                or bool(self.figures(row))
            )
        if self.names_die(below) or any(self.span(place)[1] > 1 for place in row):
            return False
        return len(row) <= width / 5 or (len(row) <= width / 2 and self.figures(row) == row)

    def headings(self, header: list[SheetBlock], columns: list[int]) -> list[str]:
        """The rows of a header as one. A heading that is merged over a few columns is given to each."""
        words: dict[int, list[str]] = {column: [] for column in columns}
        for row in header:
            for place in row:
                under = [column for column in columns if place[1] <= column < place[1] + self.span(place)[1]]
                is_shared = row is not header[-1] and len(under) <= _WIDEST_SHARED_HEADING
                for column in under if is_shared else under[:1]:
                    words[column].append(self.texts[place])
        return [" ".join(words[column]) for column in columns]
