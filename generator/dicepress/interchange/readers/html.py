"""HTML tables and lists inside Markdown."""

import re

from dicepress.interchange.found import CellGrid, Cells, within_limits
from dicepress.interchange.prose import from_html_in_notes
from dicepress.interchange.readers.lists import item_in, unquoted
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.titles import without_word_table
from dicepress.markdown.document import place_in_html
from dicepress.markdown.html_tables import HtmlText, html_parts
from dicepress.problems import Location, Text

_LIST_START = re.compile(r"(?i)\s*<([ou]l)(?: (?:class|style)=[^<>=]*)*+>")
# It has no list inside it, and no item that gives its own number.
_LIST = re.compile(rf"{_LIST_START.pattern}\s*(<li\b(?![^<>]*value=)(?:(?!</?[ou]l\b|<li[^<>]*value=).)*+)</\1>\s*")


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
        elif not part.has_loose_text:  # That text would be lost with the table's lines.
            within_limits(len(part.rows), max(map(len, part.rows), default=0), here(part.line))
            # A cell that spans rows is repeated, but a roll cell is left blank, which means the same.
            rows = [[Text(from_html_in_notes(cell.html), here(cell.line)) for cell in row] for row in part.rows]
            for cells, row in zip(rows, part.rows, strict=True):
                if row and row[0].repeats:
                    cells[0] = Text("", cells[0].where)
            # A first row that is neither marked nor bold is like one under a blank header: it may be a row of data.
            if not part.headed and rows and not all(cell.startswith("**") for cell in rows[0] if cell):
                rows.insert(0, [Text("", cell.where) for cell in rows[0]])
            context = outline.take()
            if caption := from_html_in_notes(part.caption):
                context = context._replace(headings=(without_word_table(caption), *context.headings))
            lines_taken = range(first + part.line, first + part.last_line + 1)
            grids.append(CellGrid(rows, here(part.line), context, lines_taken))
    return grids


def read_html_list(file: str, lines: list[str], within: range) -> tuple[list[Cells], int] | None:
    """The key and text of each item of a plain list that starts these lines, and the index after it."""
    if not _LIST_START.match(unquoted(lines[within.start])):
        return None
    # The search stops at the next list too, so that many unclosed ones cost no more than one.
    is_one_line = re.search("(?i)</[ou]l", lines[within.start])
    ends = (at + 1 for at in within[1:] if re.search(r"(?i)</?[ou]l\b", lines[at]))
    end = within.start + 1 if is_one_line else next(ends, within.start)
    whole = _LIST.fullmatch(" ".join(map(unquoted, lines[within.start : end])))
    if not whole:
        return None
    where = place_in_html(file, within.start + 1, lines[within.start])
    items = re.split(r"(?i)<li\b[^<>]*>", whole[2])[1:]
    within_limits(len(items), 2, where)
    texts = list(map(from_html_in_notes, items))
    rows = [(str(key), text) for key, text in enumerate(texts, 1)] if whole[1].lower() == "ol" else _bullets(texts)
    return [[Text(key, where), Text(text, where)] for key, text in rows], end


def _bullets(texts: list[str]) -> list[tuple[str, str]]:
    """Bullets have keys only if each opens with one."""
    keyed = [(item.key, item.text) for text in texts if (item := item_in(f"- {text}")) and item.key]
    return keyed if len(keyed) == len(texts) else [("", text) for text in texts]
