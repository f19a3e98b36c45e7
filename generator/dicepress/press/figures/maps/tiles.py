"""Cutting a grid that is larger than its room into overlapping tiles, with the marks that join them again."""

from collections import defaultdict
from math import ceil
from typing import NamedTuple

from dicepress.hexes.coordinates import Hex
from dicepress.hexes.grid import Spot
from dicepress.press.figures import outlines
from dicepress.press.figures.canvas import NONE, Canvas
from dicepress.press.figures.maps.cells import Window
from dicepress.press.figures.outlines import Frame
from dicepress.press.paper import MM

OVERLAP = 16 * MM
"""The cut is in the middle of it, and a hex number that is cut through is whole on both tiles."""
_TARGET = 3.5


class Tile(NamedTuple):
    """Its column and row count from 0, and its frame is in the whole grid's points."""

    column: int
    row: int
    frame: Frame


def count(length: float, room: float) -> int:
    return max(ceil((length - OVERLAP) / (room - OVERLAP) - 1e-9), 1) if length > room + 1e-6 else 1


def cut(whole: Window, width: float, height: float) -> list[tuple[Tile, dict[Hex, Spot]]]:
    """Equal tiles, row by row, each with the cells that reach into it."""
    across, down = count(whole.frame.width, width), count(whole.frame.height, height)
    step_x, step_y = (whole.frame.width - OVERLAP) / across, (whole.frame.height - OVERLAP) / down
    if across == down == 1:
        return [(Tile(0, 0, whole.frame), whole.centres)]

    def reached(place: float, step: float, tiles: int) -> range:
        reach = whole.size * 0.6
        if tiles == 1:
            return range(1)
        return range(max(int((place - reach - OVERLAP) // step), 0), min(int((place + reach) // step) + 1, tiles))

    cells: dict[tuple[int, int], dict[Hex, Spot]] = defaultdict(dict)
    for cell, (x, y) in whole.centres.items():
        for column in reached(x, step_x, across):
            for row in reached(y, step_y, down):
                cells[column, row][cell] = x, y
    return [
        (
            Tile(column, row, Frame(column * step_x, row * step_y, step_x + OVERLAP, step_y + OVERLAP)),
            cells[column, row],
        )
        for row in range(down)
        for column in range(across)
    ]


def overlap_marks(canvas: Canvas, tile: Tile, last: Tile, frame: Frame) -> None:
    """A dashed line to cut along on each side that has a neighbour, with targets that lie on that neighbour's."""
    half, accent = OVERLAP / 2, canvas.colours.accent
    xs = [frame.left + half] * (tile.column > 0) + [frame.right - half] * (tile.column < last.column)
    ys = [frame.top + half] * (tile.row > 0) + [frame.bottom - half] * (tile.row < last.row)
    joins = [((x, frame.top), (x, frame.bottom)) for x in xs] + [((frame.left, y), (frame.right, y)) for y in ys]
    for start, end in joins:
        canvas.path(outlines.line(start, end), accent, 0.5, dashes="4 3")
        for x, y in (outlines.towards(start, end, half), outlines.towards(end, start, half)):
            arms = outlines.line((x - 2 * _TARGET, y), (x + 2 * _TARGET, y))
            arms += outlines.line((x, y - 2 * _TARGET), (x, y + 2 * _TARGET))
            canvas.path(outlines.circle((x, y), _TARGET) + arms, accent, 0.7, NONE)
