"""What is drawn on a grid: terrain, routes, landmarks and features, and the legend that names them."""

from functools import partial
from itertools import pairwise

from markupsafe import Markup, escape

from dicepress.hexes.grid import Grid, Spot
from dicepress.press.figures import outlines
from dicepress.press.figures.canvas import Canvas
from dicepress.press.figures.hexmap import HexMap, Mark, Trail
from dicepress.press.figures.maps import symbols
from dicepress.press.figures.maps.cells import Numbering, Window
from dicepress.press.figures.maps.names import Names, icon_frame, name_type
from dicepress.press.figures.outlines import Frame
from dicepress.press.figures.strip import Piece, captioned
from dicepress.press.labels import label
from dicepress.press.metrics import Type
from dicepress.press.themes import WHITE, mix

_WAYS = ("road", "river")
# In hexes. Routes with arrows run beside the centres, each on its own line, to clear icons, numbers and one another.
_OFFSETS = ((0.24, 0), (-0.24, 0), (0.3, 0.12), (-0.3, -0.12), (0.18, -0.14), (-0.18, 0.14))
_MOST_PIPS = 4


def terrain(canvas: Canvas, map: HexMap, window: Window) -> None:
    landmarks = {mark.cell for mark in map.marks if mark.icon}
    for ground in map.grounds:
        cells = [cell for cell in ground.cells if cell in window.centres]
        for cell in cells if not canvas.look.ink_saving else ():
            outline = outlines.polygon(window.outline(window.centres[cell]))
            canvas.path(outline, fill=symbols.shade(canvas, ground.pattern))
        for cell in cells:
            if cell not in landmarks:
                symbols.pattern(canvas, ground.pattern, window.centres[cell], window.size * 0.55)


def trails(canvas: Canvas, map: HexMap, window: Window, numbering: Numbering | None) -> None:
    arrowed = [trail for trail in map.trails if trail.style not in _WAYS]
    for trail in sorted(map.trails, key=lambda trail: (trail.style != "river", trail.style != "road")):
        dx, dy = _OFFSETS[arrowed.index(trail) % len(_OFFSETS)] if trail in arrowed else (0, 0)
        for run in _visible_runs(trail, window):
            spots = [(x + dx * window.size, y + dy * window.size) for x, y in run]
            starts = run[0] == window.centres.get(trail.cells[0])
            _trail(canvas, trail.style, spots, window.size, _colour(canvas, map, trail), starts)
    if numbering:
        crossed = {cell for trail in map.trails if trail.style in _WAYS for cell in trail.cells}
        for cell in sorted(crossed & window.centres.keys()):
            _clearing(canvas, numbering.frame(cell, window.centres[cell]))


def _visible_runs(trail: Trail, window: Window) -> list[list[Spot]]:
    """The stretches that touch the window, each with the start of a step beyond it."""
    runs: list[list[Spot]] = [[]]
    for start, end in pairwise(trail.cells):
        if start in window.centres or end in window.centres:
            ends = [window.towards(start, end), window.towards(end, start)]
            runs[-1] += ends[bool(runs[-1]) :]
        elif runs[-1]:
            runs.append([])
    return [run for run in runs if run]


def _colour(canvas: Canvas, map: HexMap, trail: Trail) -> str:
    alike = [other for other in map.trails if other.style == trail.style]
    return canvas.colours.accent if (trail.style == "solid") != bool(alike.index(trail) % 2) else canvas.colours.ink


def _trail(canvas: Canvas, style: str, spots: list[Spot], size: float, colour: str, starts: bool = True) -> None:
    weight = min(max(size / 36, 1), 1.7)
    outline = outlines.rounded_line(spots, size * (0.45 if style in _WAYS else 0.12))
    if style in _WAYS:
        edge = canvas.colours.accent if style == "river" else canvas.colours.ink
        middle = mix(edge, WHITE, 0.35) if style == "river" and not canvas.look.ink_saving else WHITE
        canvas.path(outline, edge, weight * (3 if style == "river" else 2))
        canvas.path(outline, middle, weight * (2.2 if style == "river" else 1), dashes="3 4" * (style == "road"))
        return
    dashes = {"dashed": f"{weight * 2.6:.2f} {weight * 2.4:.2f}", "dotted": f"0.01 {weight * 2:.2f}"}.get(style, "")
    canvas.path(outline, WHITE, weight * 2.2)
    canvas.path(outline, colour, weight, dashes=dashes)
    if starts:
        canvas.path(outlines.circle(spots[0], weight * 1.5), colour, weight * 0.7, WHITE)
    for start, end in pairwise(spots):
        tip = outlines.towards(end, start, -weight if end is spots[-1] else size * 0.42)
        canvas.path(outlines.arrowhead(start, tip, weight * 4.4), fill=colour)


def _clearing(canvas: Canvas, text: Frame) -> None:
    canvas.path(outlines.rectangle(text._replace(left=text.left - 1.2, width=text.width + 2.4), 2.2), fill=WHITE)


def marks(canvas: Canvas, map: HexMap, window: Window, names: Names) -> None:
    """`names` are placed in this window."""
    size = window.size
    for mark in map.marks:
        if centre := window.centres.get(mark.cell):
            if mark.icon:
                symbols.icon(canvas, mark.icon, icon_frame(centre, size))
            _pips(canvas, mark, centre, size)
    for lines, frame in names.values():
        _clearing(canvas, frame)
        canvas.text(lines, frame, name_type(size), "centre")


def _pips(canvas: Canvas, mark: Mark, centre: Spot, size: float) -> None:
    radius = min(max(size * 0.032, 1.1), 2) * min(_MOST_PIPS / max(len(mark.found), 1), 1)
    for index, found in enumerate(mark.found):
        y = centre[1] - size * 0.03 + (index - (len(mark.found) - 1) / 2) * radius * 2.9
        _pip(canvas, Frame(centre[0] - size * 0.39 - radius, y - radius, 2 * radius, 2 * radius), found)


def _pip(canvas: Canvas, frame: Frame, found: bool) -> None:
    ink = canvas.colours.ink
    canvas.path(outlines.circle(frame.centre, frame.width / 2), ink, 0.45, ink if found else WHITE)


def legend(canvas: Canvas, map: HexMap, unplaced: list[Mark], type: Type, width: float) -> list[Piece]:
    """It also lists the landmarks whose names found no room on the map."""
    entries = [(ground.name, Piece(18, 18, partial(_ground_sample, map, ground.pattern))) for ground in map.grounds]
    entries += [(trail.name, Piece(26, 6, partial(_trail_sample, map, trail))) for trail in map.trails]
    found = {found for mark in map.marks for found in mark.found}
    states = {True: label(canvas.look, "Feature found"), False: label(canvas.look, "Feature not yet found")}
    entries += [(escape(states[state]), Piece(4, 4, partial(_pip, found=state))) for state in states if state in found]
    return [
        *(captioned(canvas, name, type, width, sample) for name, sample in entries),
        *(
            captioned(canvas, Markup("<b>{}</b> {}").format(str(mark.cell), mark.name), type, width)
            for mark in unplaced
        ),
    ]


def _ground_sample(map: HexMap, pattern: str, canvas: Canvas, frame: Frame) -> None:
    cell = Window(Grid(map.first, map.first, map.layout), frame.height * 0.86, frame, {})
    canvas.path(outlines.polygon(cell.outline(frame.centre)), canvas.colours.quiet, 0.4, symbols.shade(canvas, pattern))
    symbols.pattern(canvas, pattern, frame.centre, frame.height * 0.68)


def _trail_sample(map: HexMap, trail: Trail, canvas: Canvas, frame: Frame) -> None:
    y = frame.centre[1]
    _trail(canvas, trail.style, [(frame.left + 2.5, y), (frame.right - 2, y)], 40, _colour(canvas, map, trail))
