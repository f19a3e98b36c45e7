"""Reading laid-out pages back, to confirm that no text is lost, out of its box, on other text or too small."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from dicepress.press.render import PX

TOLERANCE = 0.75
_UNPRINTED = frozenset({"head", "style", "script", "template", "{http://www.w3.org/2000/svg}svg", "svg"})
_CONTAINERS = frozenset({"td", "th", "section", "header", "footer"})
_TILE = 24.0


class Area(NamedTuple):
    """Points from the page's top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other: "Area") -> bool:
        return (
            other.left >= self.left - TOLERANCE
            and other.right <= self.right + TOLERANCE
            and other.top >= self.top - TOLERANCE
            and other.bottom <= self.bottom + TOLERANCE
        )

    def meets(self, other: "Area") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > TOLERANCE and min(self.bottom, other.bottom) - max(self.top, other.top) > TOLERANCE


class Run(NamedTuple):
    """Text on one line. `area` runs from its baseline to the top of its capitals, and `boxes` are those around it."""

    text: str
    area: Area
    size: float
    boxes: tuple[Any, ...]

    @property
    def turned(self) -> bool:
        return any(box.style["transform"] for box in self.boxes)

    def within(self, name: str) -> Any:
        """The innermost box around the text with this tag or class, if any."""
        return next((box for box in reversed(self.boxes) if is_a(box, name)), None)


def is_a(box: Any, name: str) -> bool:
    return box.element_tag == name or (box.element is not None and name in box.element.get("class", "").split())


def area_of(box: Any) -> Area:
    left, top = box.border_box_x() * PX, box.border_box_y() * PX
    return Area(left, top, left + box.border_width() * PX, top + box.border_height() * PX)


def walk(page: Any, depth: int = 1000) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """Every box of a WeasyPrint page in document order, with the boxes around it."""
    waiting: list[tuple[Any, tuple[Any, ...]]] = [(page._page_box, ())]
    while waiting:
        box, around = waiting.pop()
        box = getattr(box, "_box", box)
        yield box, around
        if box.children and len(around) < depth:
            inner = (*around, box)
            waiting += [(child, inner) for child in reversed(box.children)]


def runs(page: Any) -> list[Run]:
    """All the visible text of a WeasyPrint page."""
    found = []
    for box, around in walk(page):
        if hasattr(box, "pango_layout") and box.text.strip() and box.style["visibility"] == "visible":
            size, left, baseline = (
                box.style["font_size"] * PX,
                box.position_x * PX,
                (box.position_y + box.baseline) * PX,
            )
            found.append(
                Run(box.text, Area(left, baseline - 0.68 * size, left + box.width * PX, baseline), size, around)
            )
    return found


def strays(found: Iterable[Run], safe: Area) -> Iterator[Run]:
    """Text outside the safe part of the page, or outside its cell, its block or anything that clips it."""
    for run in found:
        frames = (box for box in run.boxes if box.element_tag in _CONTAINERS or box.style["overflow"] != "visible")
        areas = (area_of(box) for box in frames if type(box).__name__ not in ("LineBox", "PageBox"))
        if not (safe.holds(run.area) and all(area.holds(run.area) for area in areas)) and not run.turned:
            yield run


def overprints(found: Iterable[Run]) -> Iterator[tuple[Run, Run]]:
    """Pairs of texts that lie on each other."""
    tiles: dict[tuple[int, int], list[Run]] = defaultdict(list)
    for run in found:
        left, top, right, bottom = (int(min(max(edge, -_TILE), 2400) // _TILE) for edge in run.area)
        near = [tiles[x, y] for x in range(left, right + 1) for y in range(top, bottom + 1)]
        under = next((other for tile in near for other in tile if run.area.meets(other.area)), None)
        if under and not run.turned and not under.turned:
            yield run, under
        for tile in near:
            tile.append(run)


def lost(element: Any, found: Iterable[Run]) -> str:
    """The first words of the element's HTML that are not all among the runs, or nothing."""
    printed = Counter(_letters("".join(run.text for run in found)))
    texts = list(_texts(element))
    if not Counter(_letters("".join(texts))) - printed:
        return ""
    for text in texts:
        letters = Counter(_letters(text))
        if letters - printed:
            return " ".join(text.split()[:6])
        printed -= letters
    return ""


def _letters(text: str) -> str:
    return "".join(text.upper().split()).replace("\xad", "").replace("\u200b", "").replace("\u2060", "")


def _texts(element: Any) -> Iterator[str]:
    if isinstance(element.tag, str) and element.tag not in _UNPRINTED:
        yield element.text or ""
        for child in element:
            yield from _texts(child)
            yield child.tail or ""
