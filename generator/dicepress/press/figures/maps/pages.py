"""Fitting a grid to its room, over a foot that holds its rose, legend and scales."""

from markupsafe import escape

from dicepress.hexes.coordinates import Hex
from dicepress.hexes.grid import Grid, Spot, limit_cells
from dicepress.press.figures.canvas import Canvas
from dicepress.press.figures.hexmap import HexMap
from dicepress.press.figures.maps import cells, keyed, scales, tiles
from dicepress.press.figures.maps.cells import Numbering, Window
from dicepress.press.figures.maps.roses import rose
from dicepress.press.figures.outlines import Frame
from dicepress.press.figures.strip import Piece, captioned, strip
from dicepress.press.labels import label
from dicepress.press.metrics import Type
from dicepress.press.paper import INCH
from dicepress.press.views import Drawing, Room
from dicepress.problems import fault

MAX_TILES = 500
_TYPE = Type(8)
_EDGE, _GAP = 1.2, 6
_LARGEST, _LEAST_BLANK, _LEAST_KEYED = INCH, 15, 26


def draw(map: HexMap, room: Room) -> list[Drawing]:
    """Names that find no room on the map lengthen the foot, and that shrinks the map, so it may take a few rounds."""
    canvas, height = Canvas(room.look), 0.0
    names: keyed.Names = {mark.cell: ([], Frame(0, 0, 0, 0)) for mark in map.marks}
    last = ""
    while height < (needed := _foot(canvas, map, room, names, last).height) or not height:
        height = max(needed, 0.01)
        space = room.height - height - _GAP * (needed > 0) - scales.ruler_height(map, _TYPE) - _GAP * bool(map.ruler)
        whole = _whole(map, room.width, space)
        numbering = _numbering(map, whole)
        names = keyed.place_names(canvas, map, whole, Numbering(whole.grid, whole.size))
        if whole.frame.width > room.width + 1e-6 or whole.frame.height > space + 1e-6:
            last = _place(room, MAX_TILES, MAX_TILES)
    pieces = tiles.cut(whole, room.width, space)
    drawings = []
    for tile, centres in pieces:
        canvas = Canvas(room.look)
        x, y = (room.width - tile.frame.width) / 2 - tile.frame.left, -tile.frame.top
        frame = tile.frame._replace(left=tile.frame.left + x, top=0)
        window = whole._replace(frame=frame, centres={cell: (cx + x, cy + y) for cell, (cx, cy) in centres.items()})
        _paint(canvas, map, window, numbering, _names_in(window, names, (x, y)))
        canvas.clip(frame)
        tiles.overlap_marks(canvas, tile, pieces[-1][0], frame)
        bottom = frame.bottom
        if map.ruler:
            span = frame if frame.width > room.width / 2 else Frame(0, 0, room.width, 0)
            ruler = Frame(span.left + _EDGE, bottom + _GAP, span.width - 2 * _EDGE, scales.ruler_height(map, _TYPE))
            scales.ruler(canvas, map, ruler, whole.size, _TYPE)
            bottom = ruler.bottom
        foot = _foot(canvas, map, room, names, _place(room, tile.column + 1, tile.row + 1) if last else "")
        foot.paint(canvas, Frame(0, bottom + _GAP, *foot[:2]))
        drawings.append(canvas.finish("map", room.width, bottom + (_GAP + foot.height if foot.height else 0)))
    return drawings


def _place(room: Room, column: int, row: int) -> str:
    return label(room.look, "Tile {} across, {} down").replace("{}", str(column), 1).replace("{}", str(row), 1)


def _whole(map: HexMap, width: float, height: float) -> Window:
    """The grid at its own size, or at the largest that fits. One too large for that is left to be tiled."""
    grid = Grid(map.first, map.first, map.layout, map.squares)
    inner = width - 2 * _EDGE, height - 2 * _EDGE
    size = map.size or (INCH if map.squares else INCH / 2)
    filled = grid.filling(inner[0] / size, inner[1] / size)
    columns, rows = map.columns or len(filled.columns), map.rows or len(filled.rows)
    limit_cells(columns, rows, map.where)
    grid = grid._replace(last=Hex(map.first.column + columns - 1, map.first.row + rows - 1))
    across, down = grid.extent()
    if map.columns and map.rows and not map.size:
        size = min(inner[0] / across, inner[1] / down, _LARGEST)
        if size < (_LEAST_KEYED if map.marks else _LEAST_BLANK):
            size = INCH * (0.6 if map.marks else 0.35)
    frame = Frame(0, 0, across * size + 2 * _EDGE, down * size + 2 * _EDGE)
    if frame.width > width + 1e-6 or frame.height > height + 1e-6:
        if min(width, height) < 2 * tiles.OVERLAP:
            mend = "Give it a page of its own or larger paper, or shorten its legend."
            raise fault("there is no room for this map beside its legend and scales", map.where, mend, "layout")
        if (count := tiles.count(frame.width, width) * tiles.count(frame.height, height)) > MAX_TILES:
            message = f"this grid needs {count} pages, over the limit of {MAX_TILES}"
            raise fault(message, map.where, "Use a smaller size, fewer columns and rows, or larger paper.", "limit")
    return Window(
        grid, size, frame, {cell: (x * size + _EDGE, y * size + _EDGE) for cell, (x, y) in grid.centres().items()}
    )


def _numbering(map: HexMap, whole: Window) -> Numbering | None:
    numbering = Numbering(whole.grid, whole.size)
    if map.numbers and not numbering.fits:
        raise fault(
            "the hexes are too small to hold their numbers", map.where, "Make them larger, or turn numbers off."
        )
    wanted = not map.squares if map.numbers is None else map.numbers
    return numbering if wanted and numbering.fits else None


def _foot(canvas: Canvas, map: HexMap, room: Room, names: keyed.Names, place: str) -> Piece:
    """The rose at the left, the scale bar at the right, and the words between them, or below if that is too narrow."""
    ends = [rose(canvas, map.layout, _TYPE)] if map.rose and not map.squares else []
    true_to_scale = map.size or not (map.columns and map.rows)
    bar = [scales.scale_bar(room.width, Type(7))] if true_to_scale else []
    between = room.width - sum(piece.width + 9 for piece in ends + bar)
    width = between if between > 110 else room.width
    notes = [map.caption, escape(place), escape(label(room.look, "Print at 100%")) * bool(bar)]
    words = keyed.legend(canvas, map, names, _TYPE, width)
    middle = strip([*words, *(captioned(canvas, note, _TYPE, width, tone="quiet") for note in notes if note)], width)
    middles = [middle._replace(width=width)] if middle.height else []
    return strip(ends + middles + bar if width == between else ends + bar + middles, room.width)


def _names_in(window: Window, names: keyed.Names, shift: Spot) -> keyed.Names:
    """The names that belong in a window. One that its edge would cut is moved in if its hex's centre is well inside."""
    found, edge = {}, window.frame
    for cell in sorted(names.keys() & window.centres.keys()):
        lines, frame = names[cell]
        frame = frame._replace(left=frame.left + shift[0], top=frame.top + shift[1])
        if not edge.contains(frame) and edge.holds(frame.centre, -tiles.OVERLAP / 2):
            frame = frame._replace(left=min(max(frame.left, edge.left), edge.right - frame.width))
        if edge.contains(frame):
            found[cell] = lines, frame
    return found


def _paint(canvas: Canvas, map: HexMap, window: Window, numbering: Numbering | None, names: keyed.Names) -> None:
    keyed.terrain(canvas, map, window)
    cells.lines(canvas, window, map.dots)
    keyed.trails(canvas, map, window, numbering)
    keyed.marks(canvas, map, window, names)
    if numbering:
        near = ((cell, frame) for named, (_, frame) in names.items() for cell in window.grid.around(named))
        covered = {
            cell
            for cell, name in near
            if cell in window.centres and name.meets(numbering.frame(cell, window.centres[cell]))
        }
        numbering.paint(canvas, window, covered)
