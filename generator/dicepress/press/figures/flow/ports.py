"""Where a box's tabs lie, and where each of its arrows may leave it."""

from typing import NamedTuple

from dicepress.press.figures.flow.boxes import Scale, Shape, Tab
from dicepress.press.figures.flow.graph import Box, Exit
from dicepress.press.figures.outlines import Frame


class Port(NamedTuple):
    """An exit, whose arrow goes down anywhere from `low` to `high`. Frames are measured from the top of the box.

    An arrow that goes down beside the box leaves the side of its tab; any other leaves the bottom.
    """

    exit: Exit
    tab: Tab | None
    frame: Frame
    low: float
    high: float


class Placed(NamedTuple):
    box: Box
    shape: Shape
    left: float
    ports: list[Port]


def place(box: Box, shape: Shape, centre: float, goals: dict[int, float], scale: Scale) -> Placed:
    """Tabs are in the order of the places across the page that their arrows make for, so that these do not cross."""
    left = centre - shape.width / 2
    if not shape.tabs:
        frame = Frame(left, shape.head, shape.body, 0)
        return Placed(box, shape, left, [_under(exit, None, frame, scale) for exit in box.exits])

    def goal(pair: tuple[Exit, Tab]) -> float:
        return centre if pair[0].target is None else goals[pair[0].target]

    pairs = sorted(zip(box.exits, shape.tabs, strict=True), key=goal)
    if shape.stacked:
        wired = [pair for pair in pairs if pair[0].target is not None]
        straight = min(range(len(wired)), key=lambda index: abs(goal(wired[index]) - centre), default=0)
        loose = [pair for pair in pairs if pair[0].target is None]
        return _stacked(box, shape, left, loose, wired, straight, scale)
    ports, x = [], left
    for exit, tab in pairs:
        ports.append(_under(exit, tab, Frame(x, shape.head, tab.width, shape.height - shape.head), scale))
        x += tab.width
    return Placed(box, shape, left, ports)


def _under(exit: Exit, tab: Tab | None, frame: Frame, scale: Scale) -> Port:
    inset = min(frame.width / 2, scale.em * 1.2)
    return Port(exit, tab, frame, frame.left + inset, frame.right - inset)


def _stacked(
    box: Box,
    shape: Shape,
    left: float,
    loose: list[tuple[Exit, Tab]],
    wired: list[tuple[Exit, Tab]],
    straight: int,
    scale: Scale,
) -> Placed:
    """The lowest tab's arrow goes straight down. The others go down beside the box, the highest outermost."""
    body = left + straight * scale.lane
    west = [(pair, left + index * scale.lane) for index, pair in enumerate(wired[:straight])]
    east = [(pair, left + shape.width - index * scale.lane) for index, pair in enumerate(wired[:straight:-1])]
    inner = [[(pair, None) for pair in pairs] for pairs in (loose, wired[straight : straight + 1])]
    ports, y = [], shape.head
    for (exit, tab), x in (*inner[0], *west, *east, *inner[1]):
        frame = Frame(body, y, shape.body, tab.height)
        ports.append(_under(exit, tab, frame, scale) if x is None else Port(exit, tab, frame, x, x))
        y += tab.height
    return Placed(box, shape, body, ports)
