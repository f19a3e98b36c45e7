"""HTML tables inside Markdown."""

from dicepress.interchange.found import CellGrid, within_limits
from dicepress.interchange.prose import from_html_in_notes
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.titles import captioned
from dicepress.markdown.document import place_in_html
from dicepress.markdown.html_tables import HtmlText, html_parts
from dicepress.problems import Location, Text


def grids_in_html(html: str, file: str, lines: list[str], first: int, outline: Outline) -> list[CellGrid]:
    """The tables in some HTML that starts at this index of the file's lines."""

    def here(line: int) -> Location:
        return place_in_html(file, first + line + 1, lines[first + line])

    grids = []
    for part in html_parts(html):
        if isinstance(part, HtmlText) and part.level:
            outline.heading(part.level, from_html_in_notes(part.html))
        elif isinstance(part, HtmlText):
            outline.paragraph(from_html_in_notes(part.html))
        else:
            within_limits(len(part.rows), max(map(len, part.rows), default=0), here(part.line))
            # A cell that spans rows is repeated, but a roll cell is left blank, which means the same.
            rows = [[Text(from_html_in_notes(cell.html), here(cell.line)) for cell in row] for row in part.rows]
            for cells, row in zip(rows, part.rows, strict=True):
                if row and row[0].repeats:
                    cells[0] = Text("", cells[0].where)
            context = outline.take()
            if caption := from_html_in_notes(part.caption):
                context = context._replace(headings=(captioned(caption) or caption, *context.headings))
            lines_taken = range(first + part.line, first + part.last_line + 1)
            grids.append(CellGrid(rows, here(part.line), context, lines_taken))
    return grids
