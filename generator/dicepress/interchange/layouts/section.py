"""A stretch of a grid under one header, with what is known of its columns."""

from dicepress.interchange.found import Cells
from dicepress.interchange.roll_cells import (
    bounds,
    coverage,
    is_key,
    is_nothing,
    is_orderly,
    ranges_in,
    remarked_range,
)
from dicepress.interchange.which_die.die_names import dice_in, says_roll
from dicepress.problems import Location
from dicepress.rulebook.ranges import Range


class GridSection:
    """A header, which may be blank, and the rows under it, all of one width."""

    def __init__(self, header: Cells, body: list[Cells], where: Location) -> None:
        self.header, self.body, self.where = header, body, where
        self.width = len(header)
        # The words of any rows between its title and its header.
        self.subtitle = ""
        self.columns: list[list[str]] = [list(column) for column in zip(*body, strict=True)]
        self.ranges = list(map(ranges_in, self.columns))
        self.keyed = [index for index in range(self.width) if self._holds_keys(index)]

    def _holds_keys(self, index: int) -> bool:
        # A row of one cell is a heading or a footnote.
        rows = [row for row in self.body if is_key(row[0]) or any(row[1:])] if index == 0 else []
        filled = [row[index] for row in (rows if len(rows) > 2 else self.body) if not is_nothing(row[index])]
        keys = sum(map(is_key, filled))
        if dice_in(self.header[index]) or (index == 0 and says_roll(self.header[0])):
            return keys + sum(bool(remarked_range(cell)) for cell in filled) >= max(0.4 * len(filled), 1)
        return keys >= max(0.6 * len(filled), 1)


def is_run(ranges: list[Range]) -> bool:
    """Whether the ranges follow on from one another. Those that all end alike, as 11-20 and 19-20 do, are targets."""
    if len({found.high for found in ranges}) == 1:
        return False
    return bool(ranges) and is_orderly(ranges) and (0.75 < coverage(ranges) < 1.25 or bounds(ranges) == (11, 66))
