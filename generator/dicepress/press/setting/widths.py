"""A table's column widths, from its text. Lengths here are in ems, so one survey serves every type size."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from dicepress.press.css_lengths import css_rule
from dicepress.press.metrics import BOLD, Metrics, TypeStyle, interpolated
from dicepress.press.setting.measures import Setting
from dicepress.views.blocks import Column, TableView

CELL_PAD = css_rule(".block td").ems("padding-left", "padding-right") / 2
_BAR, _SHORT_BAR = 2.6, 1.5
_SHORT_ROLES = ("key", "number", "odds", "heat")
_SHORT = 6.5
_SNUG, _LONG_LINE, _LINES_A_CELL = 4.5, 11.0, 2.5
_LONGEST_WORD = 12.0
_LEAST_BLANK = 2.2
_LEAST_GAP, _WIDEST_GAP = 0.5, 1.0
# With a little to spare for rounding.
_PADDING = 2 * CELL_PAD + 0.01


class ColumnNeeds(NamedTuple):
    """The padded widths of a column's longest word, longest cell and mean cell, and its top share if it has bars."""

    least: float
    most: float
    mean: float
    longest_bar: float


class ColumnWidths(NamedTuple):
    """Widths with padding and bars, the width of a bar, and which columns have no cell that wraps."""

    widths: list[float]
    bar: float
    tight: list[bool]


def cell_type(column: Column, size: float) -> TypeStyle:
    return TypeStyle(size, BOLD if column.role in ("key", "name") else 400)


def survey(table: TableView, metrics: Metrics) -> list[ColumnNeeds]:
    needs = []
    for index, column in enumerate(table.columns):
        cells, type = [row[index] for row in table.rows], cell_type(column, 1)
        widths = [metrics.width(cell.html, type) for cell in cells] or [0]
        most = max(widths)
        short = column.role in _SHORT_ROLES and most <= _SHORT
        least = most if short else max((metrics.longest_word(cell.html, type) for cell in cells), default=0)
        shares = {cell.share for cell in cells if cell.share}
        bar = max(shares) if column.role == "odds" and len(shares) > 1 else 0
        needs.append(ColumnNeeds(least + _PADDING, most + _PADDING, sum(widths) / len(widths) + _PADDING, bar))
    return needs


class ColumnSizer:
    """A table's columns with their headings, which are not set in proportion to the type size.

    `least` has each column's width with no word broken, `most` with no cell wrapped, and `full` with nothing wrapped.
    """

    def __init__(self, table: TableView, needs: Sequence[ColumnNeeds], setting: Setting) -> None:
        self.columns, self.needs = table.columns, needs
        self.bars = sum(need.longest_bar > 0 for need in needs)
        self.least: list[float] = []
        self.most: list[float] = []
        self.full: list[float] = []
        type = setting.small_bold._replace(size=setting.small.size / setting.size)
        for column, need in zip(table.columns, needs, strict=True):
            word = setting.metrics.longest_word(column.heading, type) + _PADDING
            floor = max(word, _LEAST_BLANK if column.role == "blank" else 0)
            self.least.append(min(max(need.least, floor), _LONGEST_WORD))
            self.most.append(max(need.most, floor))
            self.full.append(max(self.most[-1], setting.metrics.width(column.heading, type) + _PADDING))
        # Figures are set to the right, and so stand close to any text that follows. A book's own tables are
        # fitted to its pages already, and only give up width that they have to spare.
        self._before_text = {
            index: self.full[index]
            for index, (column, following) in enumerate(pairwise(table.columns))
            if column.role == "number" and following.role in ("text", "name")
        }
        self._least_gap = _LEAST_GAP if setting.look.is_lenient else 0
        for index in self._before_text:
            self.most[index] += self._least_gap
            self.full[index] += self._least_gap

    def gaps(self, widths: list[float]) -> dict[int, float]:
        """For each column of figures that text follows, how much of its width is left empty between the two."""
        gaps = {}
        for index, full in self._before_text.items():
            least = min(widths[index] - self.least[index], self._least_gap)
            gaps[index] = min(max(widths[index] - full, least, 0), _WIDEST_GAP)
        return gaps

    def snug(self) -> list[float]:
        """Each column's width below which it has a word or two a line."""
        return [max(low, min(high, _SNUG)) for low, high in zip(self.least, self.most, strict=True)]

    def comfortable(self) -> float:
        """The width below which the table looks crushed. Longer texts want longer lines."""
        lines = [min(max(need.mean / _LINES_A_CELL, _SHORT), _LONG_LINE) for need in self.needs]
        return sum(max(low, min(high, line)) for low, high, line in zip(self.least, self.most, lines, strict=True))

    def natural(self) -> float:
        """The width at which nothing wraps."""
        return sum(self.full) + _SHORT_BAR * self.bars

    def fit(self, room: float, lines: Callable[[list[float]], int]) -> ColumnWidths:
        """The widths that fill the room. `lines` says how tall a choice of widths makes the table."""
        needs, least, most, full, bar = self.needs, self.least, self.most, self.full, 0.0
        # Bars give way to text that has to wrap.
        wanted = max(self.comfortable(), min(sum(most), sum(need.mean for need in needs) / 1.5))
        if self.bars and room - self.bars * _SHORT_BAR >= wanted:
            bar = min(max((room - sum(full)) / self.bars * 0.7, _SHORT_BAR), max(_BAR, room / 5))
        room -= self.bars * bar
        if sum(full) <= room:
            widths = _with_spare_width(self.columns, full, room)
        elif sum(most) <= room:
            widths = interpolated(most, full, room)
        elif sum(least) <= room:
            widths = min(_divisions(needs, least, most, room), key=lines)
        else:
            widths = _in_proportion([0.0] * len(least), least, room, [1.0] * len(least))
        columns = list(zip(self.columns, widths, needs, strict=True))
        tight = [column.role in _SHORT_ROLES and width >= need.most - 1e-6 for column, width, need in columns]
        return ColumnWidths([width + bar if need.longest_bar else width for _, width, need in columns], bar, tight)


def _with_spare_width(columns: Sequence[Column], full: list[float], room: float) -> list[float]:
    """Spare width goes to columns for writing, else evens out a grid, else goes to the text."""
    roles = [column.role for column in columns]
    if "blank" not in roles:
        extra = min((room - sum(full)) / len(full) / 2, 0.7)
        full = [width + extra for width in full]
    preferences = (("blank",), ("heat",), ("text",), ("name", "number", "odds"), ("key",))
    widened = next(chosen for chosen in preferences if any(role in chosen for role in roles))
    most = [room if role in widened else width for role, width in zip(roles, full, strict=True)]
    weights = [{"blank": c.weight, "heat": 1}.get(c.role, width) for c, width in zip(columns, full, strict=True)]
    return _in_proportion(full, most, room, weights)


def _divisions(needs: Sequence[ColumnNeeds], least: list[float], most: list[float], room: float) -> list[list[float]]:
    """A few ways to share the room between columns that wrap, first those that leave short columns whole."""
    if sum(high > low + 1e-6 for low, high in zip(least, most, strict=True)) == 1:
        return [interpolated(least, most, room)]
    weights = [[need.mean**power for need in needs] for power in (0.5, 0, 1)]
    whole = [high if high <= _LONG_LINE else low for low, high in zip(least, most, strict=True)]
    floors = [whole, least] if sum(whole) <= room and whole != least else [least]
    return [
        *(_in_proportion(low, most, room, each) for low in floors for each in weights),
        interpolated(least, most, room),
    ]


def _in_proportion(low: list[float], high: list[float], room: float, weights: list[float]) -> list[float]:
    """Widths in proportion to the weights, each held between its bounds, that add up to the room."""

    def widths(scale: float) -> list[float]:
        return [min(max(weight * scale, a), b) for weight, a, b in zip(weights, low, high, strict=True)]

    # The total grows in a straight line between the scales at which some column meets a bound.
    corners = {bound / weight for weight, a, b in zip(weights, low, high, strict=True) for bound in (a, b)}
    before = widths(0)
    for corner in sorted(corners):
        after = widths(corner)
        if sum(after) >= room and sum(after) > sum(before):
            return interpolated(before, after, room)
        before = after
    return before
