"""Reads one sheet of cells, from a workbook or a CSV file, as tables and the prose between them."""

import re
from collections.abc import Mapping

from dicepress.interchange.formats.cell_grids import one_column, tidied
from dicepress.interchange.formats.sheet_blocks import parts_of
from dicepress.interchange.formats.sheet_cells import (
    MOST_ROWS_TO_HEADER,
    SheetBlock,
    SheetCells,
    columns_of,
    is_label,
    without_unused_rows,
)
from dicepress.interchange.formats.sheet_layout import CellPlace, SheetLayout
from dicepress.interchange.found import CellGrid, Cells, ImportedTable, within_limits
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.prose import BREAK, from_cell, literal
from dicepress.interchange.readers.lists import item_in
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.roll_cells import is_key
from dicepress.interchange.transcript import Transcript
from dicepress.markdown.audience import has_secret
from dicepress.markdown.label_words import is_secret_title
from dicepress.problems import Location, Text

_UNNAMED = re.compile(
    r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad|blatt|planilha|página|folha|arkusz|taul|munka|sayfa|лист|аркуш|"
    r"シート|工作表|시트)[ _]?[0-9]*|list[0-9]+",
    re.IGNORECASE,
)
_MOST_LINES = 12


class SheetReader:
    """Adds one sheet to a transcript. A table with anything hidden in it is secret as a whole."""

    def __init__(self, name: str, cells: dict[CellPlace, str], layout: SheetLayout, transcript: Transcript) -> None:
        cells = without_unused_rows(cells, layout)
        self.name, self.cells, self.layout, self.transcript = name, cells, layout, transcript
        self.sheet, self.outline = SheetCells(cells, layout), Outline(transcript.file)
        self.tables: list[ImportedTable] = []
        self.grids: list[CellGrid] = []
        self.is_under_label = False
        # What another sheet says to roll on this one.
        self.order = ""
        # The place of each row, if the file has lines of its own.
        self.places: Mapping[int, Location] = {}
        rows, columns = ({place[axis] for place in cells} for axis in (0, 1))
        self.hidden_rows, self.hidden_columns = _among(rows, layout.hidden_rows), _among(columns, layout.hidden_columns)

    def _is_hidden(self, block: SheetBlock) -> bool:
        return any(
            row in self.hidden_rows or column in self.hidden_columns or self.layout.formats.get((row, column)) == ";;;"
            for row, column in block
        )

    def _where(self, row: SheetBlock) -> Location:
        """A row's place. What is quoted is the sheet's name and the row's first cells."""
        if row[0][0] in self.places:
            return self.places[row[0][0]]
        source = f"{self.name}: " + " | ".join(self.cells[place][:60] for place in row[:5]).replace("\n", " ")
        return Location(self.transcript.file, row[0][0] + 1, 1, len(source), source)

    def read(self) -> list[ImportedTable]:
        if self.name and not _UNNAMED.fullmatch(self.name):
            self._heading(2, literal(self.name))
        parts = parts_of(self.sheet)
        self.order = self.order if sum(part.is_table for part in parts) == 1 else ""
        if len(parts) == 1 and self.sheet.is_bare_list(parts[0].rows):
            self._table(parts[0].rows, 0, is_whole_sheet=True)
            return self.tables
        loose: list[SheetBlock] = []
        for rows, is_table in parts:
            if not is_table:
                loose += rows
                continue
            end, header = len(rows), self.sheet.header(rows)
            while end > max(header.stop + 1, 2) and self._is_note(rows[end - 1], rows):
                end -= 1
            self._prose(loose + rows[: header.start], rows[header.start])
            if loose and not header.start and not self.sheet.is_over(loose[-1], rows[0]):
                self.outline.take()
            self._table(rows[header.start : end], len(header))
            self._prose(rows[end:], may_head=False)
            loose = []
        self._prose(loose)
        self.tables += tables_in(self.grids)
        return self.tables

    def _is_note(self, row: SheetBlock, rows: list[SheetBlock]) -> bool:
        """Whether a last row is a sentence in a table's first column, or has the totals of a table that is rolled."""
        widest = max(rows[:MOST_ROWS_TO_HEADER], key=len)
        text = self.cells[row[0]]
        if len(row) > 1 and any(self.sheet.names_die(top[:1]) for top in rows[:MOST_ROWS_TO_HEADER]):
            is_rolled = row[0][1] <= widest[0][1] and is_key(text)
            return not is_rolled and self.layout.formulas.issuperset(row[1:]) and self.sheet.figures(row[1:]) == row[1:]
        return len(row) == 1 < len(widest) and row[0][1] <= widest[0][1] and not is_key(text) and not is_label(text)

    def _heading(self, level: int, prose: str) -> None:
        self.outline.heading(level, prose)
        self.transcript.add(f"{'#' * level} {prose}\n")

    def _is_title(self, row: SheetBlock, following: list[SheetBlock], table_top: SheetBlock | None) -> bool:
        """Whether a row is a few words that stand over a table or a sentence, or that label what follows as secret."""
        text, below = self.cells[row[0]], following[0] if following else table_top
        if not is_label(text) or has_secret(text) or self.sheet.figures(row) != row[1:]:
            return False
        if len(row) == 1 and is_secret_title(text):
            return True
        if not below or not self.sheet.is_over(row, below):
            return False
        if not following:
            return len(row) == 1 or len(below) > 2 * len(row)
        is_over_caption = len(following) == 1 and table_top is not None
        return len(row) == len(below) == 1 and (is_over_caption or not is_label(self.cells[below[0]]))

    def _prose(self, rows: list[SheetBlock], table_top: SheetBlock | None = None, may_head: bool = True) -> None:
        """Add the rows that are in no table. Those of a form share a paragraph, with a line for each."""
        lines: list[str] = []
        has_heading = False
        for at, row in enumerate(rows):
            texts, is_hidden = [self.cells[place] for place in row], self._is_hidden(row)
            is_open = not is_hidden and not self.sheet.marks_secret(row)
            is_title = may_head and not is_hidden and self._is_title(row, rows[at + 1 : at + 3], table_top)
            is_line = is_open and not is_title and all(map(is_label, texts))
            if lines and (not is_line or row[0][0] < rows[at - 1][0][0] or len(lines) == _MOST_LINES):
                self._paragraph(BREAK.join(lines))
                lines = []
            prose = from_cell(_as_line(texts) if is_open else " ".join(texts))
            if is_hidden:
                self.transcript.add(f'<div class="secret">\n\n{prose}\n\n</div>\n')
            elif is_title:
                is_inner = self.is_under_label or (has_heading and at == len(rows) - 1)
                self._heading(4 if is_inner else 3, prose)
                # A label straight over a table is for that table. Any other is for the rest of the sheet.
                self.is_under_label |= not is_open and not (table_top and table_top[0][0] == row[0][0] + 1)
            elif is_line:
                lines.append(prose)
            else:
                self._paragraph(prose)
            has_heading = is_title
        if lines:
            self._paragraph(BREAK.join(lines))

    def _paragraph(self, prose: str) -> None:
        self.outline.paragraph(prose)
        self.transcript.add(re.sub("^(?=[#>])", r"\\", prose) + "\n")

    def _grid(self, rows: list[SheetBlock], header_rows: int) -> list[Cells]:
        """A cell that spans rows is repeated, but a roll cell is left blank, which means the same."""
        if self.sheet.is_numbered_list(rows):
            items = ((item, self._where(row)) for row in rows if (item := item_in(self.cells[row[0]])))
            return [[Text(item.key, here), Text(from_cell(item.text), here)] for item, here in items]
        columns, grid, hanging = sorted(columns_of(*rows)), [], {}
        within_limits(len(rows), len(columns), self._where(rows[0]))
        if header_rows > 1:
            here = self._where(rows[0])
            grid.append([Text(from_cell(each), here) for each in self.sheet.headings(rows[:header_rows], columns)])
        for row in rows[header_rows if grid else 0 :]:
            number, here = row[0][0], self._where(row)
            is_rolled = is_key(self.cells[row[0]])
            for place in row:
                is_repeated = place[1] != columns[0] and (is_rolled or is_label(self.cells[place]))
                is_repeated = is_repeated and (bool(grid) or not header_rows)
                hanging[place[1]] = place, self.sheet.span(place)[0] if is_repeated else 1
            spanning = {column: top for column, (top, height) in hanging.items() if number < top[0] + height}
            grid.append(
                [Text(from_cell(self.cells[spanning[each]]) if each in spanning else "", here) for each in columns]
            )
        return grid

    def _table(self, rows: list[SheetBlock], header_rows: int, is_whole_sheet: bool = False) -> None:
        block, grid = [place for row in rows for place in row], self._grid(rows, header_rows)
        # Words above a table that has its own title row are more likely about the table before it.
        context, has_title = self.outline.take(), len(rows[0]) == 1 < len(columns_of(*rows))
        # A title is for one table, since the next may be anywhere on the sheet.
        self.outline.heading(4 if self.is_under_label else 3, "")
        context = context._replace(
            headings=tuple(filter(None, context.headings)),
            intro="" if has_title else context.intro,
            order=context.order or self.order,
        )
        if not header_rows and len(grid[0]) > 1:
            grid.insert(0, [Text("", cell.where) for cell in grid[0]])
        found = CellGrid(tidied(grid), self._where(rows[0]), context, self.transcript.add("\n")[:1])
        is_secret = self._is_hidden(block) or has_secret("\n".join(self.cells[place] for place in block))
        if not is_whole_sheet and not is_secret:
            self.grids.append(found)
            return
        tables = [one_column([row[0] for row in grid], context)] if is_whole_sheet else tables_in([found])
        for table in tables:
            table.lines, table.secret = (found.lines,), is_secret
        self.tables += [*tables_in(self.grids), *tables]
        self.grids = []


def _as_line(texts: list[str]) -> str:
    return "".join(text + (" " if text.endswith((":", "=")) else " · ") for text in texts[:-1]) + texts[-1]


def _among(lines: set[int], stretches: list[range]) -> set[int]:
    last = max(lines, default=0)
    return {line for stretch in stretches for line in range(stretch.start, min(stretch.stop, last + 1))} & lines
