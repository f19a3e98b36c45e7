"""The finished geometry: every box in its row, and every arrow through the gaps and lanes."""

from collections import defaultdict
from typing import NamedTuple

from dicepress.hexes.grid import Spot
from dicepress.press.figures.flow.boxes import Scale
from dicepress.press.figures.flow.graph import Graph
from dicepress.press.figures.flow.placing import Lengths, Placer
from dicepress.press.figures.flow.plan import Item, Net, Plan
from dicepress.press.figures.flow.ports import Placed, Port, place
from dicepress.press.figures.flow.tracks import Pins, Track, tracks

EDGE = 1.0
"""Room for the thickness of the highest and lowest lines."""


class Wire(NamedTuple):
    """A net with its places: the ports that feed it, the lane that does, and the place where it leaves its gap."""

    net: Net
    starts: list[tuple[int, Port, float]]
    lanes: list[Item]
    end: float


class Layout:
    """A graph set to one plan and one size of type. Arrows keep to the gaps and lanes, where no box is."""

    def __init__(self, graph: Graph, plan: Plan, scale: Scale, widths: Lengths, centres: Lengths) -> None:
        self.plan, self.scale, self.centres = plan, scale, centres
        self.left = min(x - widths[item] / 2 for item, x in centres.items()) - scale.arrow / 2
        self.width = max(x + widths[item] / 2 for item, x in centres.items()) + scale.arrow / 2 - self.left
        goals: dict[Item, dict[int, float]] = defaultdict(dict)
        for sources, sink in (net for gap in plan.gaps for net in gap):
            for source in sources:
                goals[source][sink.box] = centres[sink]
        items = [Item(index) for index in range(len(graph))]
        self.boxes = [
            place(box, scale.shape(box, widths[item]), centres[item], goals[item], scale)
            for item, box in zip(items, graph, strict=True)
        ]
        self.wires = [[self._wire(net) for net in gap] for gap in plan.gaps]
        self.tracks = [tracks([self._pins(wire) for wire in gap], scale.lane * 0.7) for gap in self.wires]
        self.stack(0)

    def stack(self, air: float) -> None:
        """Set the rows one below another, with this much more room than they need in each gap."""
        em, y = self.scale.em, EDGE
        self.tops: dict[int, float] = {}
        self._first_tracks = []
        for gap, row in enumerate([*self.plan.rows, ()]):
            count = 1 + max((track.lower for track in self.tracks[gap]), default=-1)
            extra = air if gap and row else 0
            self._first_tracks.append(y + (em * 0.6 + extra / 2 if gap else 0))
            if count:
                y = self._first_tracks[-1] + (count - 1) * self._pitch + (em * 1.05 + extra / 2 if row else 0)
            elif gap and row:
                y += em * 1.25 + extra
            boxes = {item.box: self.boxes[item.box] for item in row if item.kind == "box"}
            if any(placed.box.entered for placed in boxes.values()):
                y += self.scale.connector - em * 0.6 * bool(count or gap)
            self.tops |= dict.fromkeys(boxes, y)
            y += max(map(self._depth, boxes.values()), default=0)
        self.height = y + EDGE

    def arrows(self) -> dict[int, list[list[Spot]]]:
        """For each box, the corners of every arrow that ends at its top."""
        starts: list[tuple[int, int, Port, float]] = []
        crossings: dict[tuple[int, int], tuple[Wire, Track]] = {}
        for gap, wires in enumerate(self.wires):
            for wire, track in zip(wires, self.tracks[gap], strict=True):
                crossings[gap, wire.net.sink.box] = wire, track
                starts += [(gap, *start) for start in wire.starts]
        found = defaultdict(list)
        for gap, source, port, x in starts:
            assert port.exit.target is not None
            spots, falling = self._departure(source, port, x), True
            while True:
                wire, track = crossings[gap, port.exit.target]
                sinking = wire.net.sink.kind != "up"
                if abs(wire.end - x) > 0.01:
                    first = self._level(gap, track.upper if falling else track.lower)
                    last = self._level(gap, track.lower if sinking else track.upper)
                    jog = [(track.jog, first), (track.jog, last)] if first != last else []
                    spots += [(x, first), *jog, (wire.end, last)]
                if wire.net.sink.kind == "box":
                    break
                x, falling, gap = wire.end, sinking, gap + (1 if sinking else -1)
            found[port.exit.target].append([*spots, (wire.end, self.tops[port.exit.target])])
        return found

    @property
    def _pitch(self) -> float:
        return self.scale.em * 0.55

    def _level(self, gap: int, track: int) -> float:
        return self._first_tracks[gap] + track * self._pitch

    def _depth(self, placed: Placed) -> float:
        hanging = not placed.shape.stacked and any(exit.connector for exit in placed.box.exits)
        return placed.shape.height + self.scale.connector * hanging

    def _departure(self, source: int, port: Port, x: float) -> list[Spot]:
        frame, top = port.frame, self.tops[source]
        if frame.left <= x <= frame.right:
            return [(x, top + frame.bottom)]
        y = top + frame.top + frame.height / 2
        return [(frame.left if x < frame.left else frame.right, y), (x, y)]

    def _wire(self, net: Net) -> Wire:
        """An arrow runs straight where its port and its goal overlap, and else from middle to middle."""
        ports = [
            (item.box, port)
            for item in net.sources
            if item.kind == "box"
            for port in self.boxes[item.box].ports
            if port.exit.target == net.sink.box
        ]
        lanes = [item for item in net.sources if item.kind != "box"]
        end = self.centres[net.sink]
        if net.sink.kind == "box":
            goal = self.boxes[net.sink.box]
            low = goal.left + self.scale.em * 1.2 + goal.box.entered * self.scale.pill(goal.box.node.number)
            high, end = goal.left + goal.shape.body - self.scale.em * 1.2, goal.left + goal.shape.body / 2
            end, places = max(end, low), []
            for _, port in ports:
                if max(low, port.low) <= min(high, port.high):
                    middle = (port.low + port.high) / 2 if port.tab else end
                    places.append(min(max(middle, low, port.low), high, port.high))
            end = min(places, key=lambda x: abs(x - end), default=end)
        starts = [
            (box, port, end if port.low <= end <= port.high else (port.low + port.high) / 2) for box, port in ports
        ]
        return Wire(net, starts, lanes, end)

    def _pins(self, wire: Wire) -> Pins:
        top = [x for *_, x in wire.starts] + [self.centres[lane] for lane in wire.lanes if lane.kind == "down"]
        bottom = [self.centres[lane] for lane in wire.lanes if lane.kind == "up"]
        (top if wire.net.sink.kind == "up" else bottom).append(wire.end)
        return Pins(tuple(top), tuple(bottom))


def lay_out(graph: Graph, plan: Plan, scale: Scale, width: float, widest: float) -> Layout | None:
    """The graph within a width, in boxes no wider than `widest` unless they must be. None if it cannot be."""
    placer = Placer(graph, plan, scale, width - scale.arrow)
    widths = placer.widths(widest)
    return Layout(graph, plan, scale, widths, placer.centres(widths)) if widths else None
