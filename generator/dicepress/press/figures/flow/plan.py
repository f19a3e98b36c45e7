"""What lies left of what: the boxes, and the lanes in which arrows pass the rows. No size matters yet."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from dicepress.press.figures.flow.graph import Graph, Rows


class Item(NamedTuple):
    """A box, or the lane that all arrows to it share on their way down or up."""

    box: int
    kind: Literal["box", "down", "up"] = "box"


class Net(NamedTuple):
    """The arrows to one box where they cross one gap between rows. They come from `sources` and go on to `sink`."""

    sources: tuple[Item, ...]
    sink: Item


class Plan(NamedTuple):
    """Gap n lies above row n. `order` lists every item from left to right."""

    rows: tuple[tuple[Item, ...], ...]
    gaps: tuple[tuple[Net, ...], ...]
    order: tuple[Item, ...]


@lru_cache(maxsize=256)
def plan_of(graph: Graph, rows: Rows) -> Plan:
    level = {box: index for index, row in enumerate(rows) for box in row}
    spans: dict[Item, range] = {Item(box): range(row, row + 1) for box, row in level.items()}
    feeds: dict[tuple[int, int], list[Item]] = defaultdict(list)
    for source, box in enumerate(graph):
        for target in box.targets:
            feeds[level[source] + 1, target].append(Item(source))
            down = level[source] < level[target]
            lane = Item(target, "down" if down else "up")
            span = range(level[source] + 1, level[target]) if down else range(level[target], level[source] + 1)
            if len(span) > len(spans.get(lane, ())):
                spans[lane] = span
    for lane, span in spans.items():
        for row in span if lane.kind != "box" else ():
            feeds[row + (lane.kind == "down"), lane.box].append(lane)
    gaps: list[list[Net]] = [[] for _ in range(len(rows) + 1)]
    for (gap, target), sources in feeds.items():
        sink = Item(target, "box" if gap == level[target] else "down" if gap < level[target] else "up")
        gaps[gap].append(Net(tuple(sources), sink))
    across = _in_one_file(spans) if len(rows) == len(graph) else _in_reading_order(_by_graphviz(spans, gaps), gaps)
    order = tuple(sorted(spans, key=across.__getitem__))
    filled = tuple(tuple(item for item in order if row in spans[item]) for row in range(len(rows)))
    return Plan(filled, tuple(map(tuple, gaps)), order)


def row_of(item: Item, gap: int, is_sink: bool) -> int:
    """The row in which an item meets a gap: only an upward lane feeds it from below, or drains it from above."""
    return gap - (is_sink == (item.kind == "up"))


def _in_one_file(spans: dict[Item, range]) -> dict[Item, float]:
    """Loops go up the left side and skips go down the right, with the shortest innermost."""
    return {item: {"up": -1, "box": 0, "down": 1}[item.kind] * len(span) for item, span in spans.items()}


def _by_graphviz(spans: dict[Item, range], gaps: list[list[Net]]) -> dict[Item, float]:
    """Graphviz finds an order with few crossings. Each net is a point in its gap, joined to its ends."""
    from dicepress.press.figures.flow.graphviz import positions

    def name(item: Item, row: int) -> str:
        return f"{item.kind}{item.box}_{row}"

    lines = ['digraph{nodesep=0.1;node[shape=box,fixedsize=true,label="",width=0.02,height=0.1];edge[dir=none]']
    lines += [f"{name(item, span[0])}[width=2]" for item, span in spans.items() if item.kind == "box"]
    for gap, nets in enumerate(gaps):
        for sources, sink in nets:
            point = f"net{sink.box}_{gap}"
            through = sink.kind != "box" and sink in sources
            for item, is_sink in [*((source, False) for source in sources), (sink, True)]:
                row = row_of(item, gap, is_sink)
                ends = (name(item, row), point) if row < gap else (point, name(item, row))
                lines.append(f"{ends[0]}->{ends[1]}[weight={20 if through and item == sink else 2}]")
    found = positions("\n".join([*lines, "}"]))
    return {item: fmean(found[name(item, row)] for row in span) for item, span in spans.items()}


def _in_reading_order(across: dict[Item, float], gaps: list[list[Net]]) -> dict[Item, float]:
    """Steps count up from left to right where that adds no crossing: mirror the whole, and swap boxes wired alike."""
    wiring: dict[Item, list[object]] = defaultdict(list)
    falls = 0
    for gap, nets in enumerate(gaps):
        boxes = sorted(net.sink for net in nets if net.sink.kind == "box")
        falls += sum(1 if across[left] > across[right] else -1 for left, right in pairwise(boxes))
        for sources, sink in nets:
            wiring[sink].append((gap, sources))
            for source in sources:
                wiring[source].append((gap, sink))
    across = {item: -x if falls > 0 else x for item, x in across.items()}
    alike: dict[frozenset[object], list[Item]] = defaultdict(list)
    for item in sorted(wiring):
        if item.kind == "box":
            alike[frozenset(wiring[item])].append(item)
    for group in alike.values():
        across.update(zip(group, sorted(across[item] for item in group), strict=True))
    return across
