"""HTML tables, in a page of their own or inside Markdown."""

import re

from dicepress.interchange.found import MOST_COLUMNS, Cells, Document, Grid, place, within_limits
from dicepress.interchange.grids import tables_in
from dicepress.interchange.prose import Gatherer, LenientParser
from dicepress.interchange.readers.outline import Outline, captioned
from dicepress.problems import Location, Text

_UNREAD = ("script", "style", "title", "nav")
_MOST_SPANNED_ROWS = 200


class _Table:
    """A table that is still open."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cell: tuple[Gatherer, Location, int, int] | None = None
        self.hanging: dict[int, tuple[int, Text]] = {}

    def start_row(self) -> None:
        self.end_cell()
        self.grid.rows.append([])
        within_limits(len(self.grid.rows), 1, self.grid.where)
        self._fill()

    def end_cell(self) -> None:
        if not self.cell:
            return
        gathered, where, across, down = self.cell
        self.cell = None
        row = self.grid.rows[-1]
        row.append(Text(gathered.prose(), where))
        if down > 1:
            self.hanging[len(row) - 1] = (down - 1, row[-1])
        within_limits(len(self.grid.rows), len(row), where)
        row += [Text("", where)] * (across - 1)
        self._fill()

    def _fill(self) -> None:
        """A cell that spans rows is repeated, but a roll cell is left blank, which means the same."""
        row: Cells = self.grid.rows[-1]
        while len(row) in self.hanging:
            index = len(row)
            left, cell = self.hanging.pop(index)
            row.append(cell if index else Text("", cell.where))
            if left > 1:
                self.hanging[index] = (left - 1, cell)


class _Parser(LenientParser):
    def __init__(self, file: str, lines: list[str], first: int, outline: Outline) -> None:
        super().__init__()
        self.file, self.lines, self.first, self.outline = file, lines, first, outline
        self.grids: list[Grid] = []
        self.open: list[_Table] = []
        self.loose = Gatherer()
        self.unread = False

    def _here(self) -> Location:
        number = self.first + self.getpos()[0] - 1
        line = self.lines[number - 1]
        return place(self.file, number, line) if len(line) < 2000 else Location(self.file, number)

    def _take_loose(self) -> str:
        prose, self.loose = self.loose.prose(), Gatherer()
        return prose

    def _gatherer(self) -> Gatherer:
        return self.open[-1].cell[0] if self.open and self.open[-1].cell else self.loose

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.unread = self.unread or tag in _UNREAD
        if tag == "table":
            self.outline.paragraph(self._take_loose())
            self.open.append(_Table(Grid([], self._here(), self.outline.take())))
        elif self.open and tag == "tr":
            self.open[-1].start_row()
        elif self.open and tag in ("td", "th"):
            table = self.open[-1]
            table.end_cell()
            if not table.grid.rows:
                table.start_row()
            spans = _span(attrs, "colspan", MOST_COLUMNS), _span(attrs, "rowspan", _MOST_SPANNED_ROWS)
            table.cell = (Gatherer(), self._here(), *spans)
        elif not self.open and re.fullmatch("p|h[1-6]", tag):
            self.outline.paragraph(self._take_loose())
        else:
            self._gatherer().tag(tag, True)

    def handle_endtag(self, tag: str) -> None:
        self.unread = self.unread and tag not in _UNREAD
        if self.open and tag == "table":
            self.end_table()
        elif self.open and tag in ("td", "th"):
            self.open[-1].end_cell()
        elif self.open and tag == "caption":
            grid = self.open[-1].grid
            caption = self._take_loose()
            headings = (captioned(caption) or caption, *grid.context.headings)
            self.open[-1].grid = grid._replace(context=grid.context._replace(headings=headings))
        elif not self.open and re.fullmatch("h[1-6]", tag):
            self.outline.heading(int(tag[1]), self._take_loose())
        else:
            self._gatherer().tag(tag, False)

    def handle_data(self, data: str) -> None:
        if not self.unread:
            self._gatherer().words(data)

    def end_table(self) -> None:
        table = self.open.pop()
        table.end_cell()
        self.grids.append(table.grid._replace(lines=(table.grid.where.line, self._here().line)))


def _span(attrs: list[tuple[str, str | None]], name: str, most: int) -> int:
    value = dict(attrs).get(name) or ""
    return min(max(int(value), 1), most) if re.fullmatch("[0-9]{1,6}", value) else 1


def grids_in_html(file: str, lines: list[str], first: int, last: int, outline: Outline) -> list[Grid]:
    """The tables on these lines, which count from 1."""
    parser = _Parser(file, lines, first, outline)
    parser.feed("\n".join(lines[first - 1 : last]))
    parser.close()
    while parser.open:
        parser.end_table()
    return sorted(parser.grids, key=lambda grid: grid.where.line)


def read_html(text: str, file: str) -> Document:
    lines, outline = text.split("\n"), Outline()
    grids = grids_in_html(file, lines, 1, len(lines), outline)
    return Document(file, tables_in(grids), title=outline.title)
