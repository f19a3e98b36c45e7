"""CSV and tab-separated text, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from statistics import median

from dicepress.interchange.formats.cell_grids import one_column, tidied
from dicepress.interchange.formats.plain_text import as_markdown, is_shaped
from dicepress.interchange.formats.sheet_blocks import parts_of
from dicepress.interchange.formats.sheet_cells import SheetCells
from dicepress.interchange.formats.sheet_layout import CellPlace, SheetLayout
from dicepress.interchange.formats.sheet_reader import SheetReader
from dicepress.interchange.found import (
    MOST_CELLS,
    CellGrid,
    Cells,
    ImportedFile,
    Surroundings,
    within_limits,
)
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.notion.text import is_exported
from dicepress.interchange.outgoing import OutgoingTable, on_common_dice, words
from dicepress.interchange.prose import as_cell, from_cell, literal
from dicepress.interchange.readers.lists import item_in
from dicepress.interchange.readers.markdown import read_pasted
from dicepress.interchange.readers.pasted import is_bare_list
from dicepress.interchange.roll_cells import is_key
from dicepress.interchange.transcript import Transcript
from dicepress.interchange.which_die.die_names import dice_in, is_die_heading
from dicepress.markdown.audience import has_secret
from dicepress.markdown.document import place
from dicepress.markdown.links import without_export_id
from dicepress.problems import DicepressError, Problem, Text

_FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")
# A spreadsheet has no way to hide a table, so a secret one says what it is on its first line.
SECRET_MARK = re.compile(r'\A(\s*(?:"?sep=."?\n)?)"?secret: *(?:true|yes)"?[\t;|, ]*$', re.IGNORECASE | re.MULTILINE)
_WRAPPED, _LONGEST_ENTRY = 40, 150
_DELIMITERS = "\t;|,"


def _delimiter_of(lines: list[str]) -> str | None:
    """The mark that most often follows a roll or, failing that, splits most lines alike."""
    sample = [re.sub(r'"[^"]*"', lambda quoted: re.sub("[\t;|,]", "", quoted[0][1:-1]), line) for line in lines[:200]]
    sample = [line for line in sample if line.strip()]

    def score(mark: str) -> tuple[int, int]:
        counts = [line.count(mark) for line in sample if mark in line]
        after_roll = sum(is_key(line.strip(mark + " ").partition(mark)[0].strip()) for line in sample if mark in line)
        alike = counts.count(max(set(counts), key=counts.count)) if counts else 0
        return (after_roll, alike) if max(after_roll, alike) > len(sample) / 2 or after_roll > 1 else (0, 0)

    best = max(_DELIMITERS, key=score)
    return best if any(score(best)) else None


def records(lines: list[str], mark: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with the index of its first line. A quote that is never closed ends with its line."""
    index = 0
    while index < len(lines):
        following = (lines[at] + "\n" for at in range(index, min(index + 200, len(lines))))
        reader = csv.reader(following, delimiter=mark, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = _loosely(lines[index], mark), 1
        yield index, cells
        index += taken


def _loosely(line: str, mark: str) -> list[str]:
    cells = re.findall(rf'(?:^|[{mark}]) *("(?:[^"]|"")*"(?= *(?:[{mark}]|$))|"[^"]*$|[^{mark}]*)', line)
    quoted = re.compile(r'"((?:[^"]|"")*)"?')
    return [match[1].replace('""', '"') if (match := quoted.fullmatch(cell)) else cell for cell in cells]


def read(text: str, file: str, read_cell: Callable[[str], str] = from_cell) -> ImportedFile:
    lines = text.replace("\0", "").split("\n")
    declared = re.fullmatch(r'"?sep=([\t;|,])"?', lines[0])
    if declared:
        lines[0] = ""
    mark = declared[1] if declared else _delimiter_of(lines)
    if not mark and sum(bool(item and item.key) for item in map(item_in, lines[:20])) > 1:
        return read_pasted(text, file)
    rows: list[Cells] = []
    width = 0
    # A spreadsheet saves an empty row as a line of delimiters, and people leave empty lines for no reason.
    sheet: list[Cells] = []
    for index, cells in records(lines, mark or "\x1f"):
        where = place(file, index + 1, lines[index])
        if len(cells) > 1 and not "".join(cells).strip():
            sheet.append([])
        width = width if rows else len(cells)
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            within_limits(len(rows) + 1, len(cells), where)
            rows.append([Text(read_cell(_FORMULA_GUARD.sub("", cell)), where) for cell in cells])
            sheet.append([Text(cell.strip(), where) for cell in cells])
    if not rows:
        return ImportedFile(file)
    may_be_sheet = file.lower().endswith((".csv", ".tsv")) and not is_exported(PurePath(file))
    if (
        may_be_sheet
        and not has_secret(text)
        and max(map(len, rows)) <= width
        and (found := _read_as_sheet(sheet, file))
    ):
        return found
    problems = _mend_stray_marks(rows, width, mark or "")
    named = literal(without_export_id(PurePath(file).stem).replace("_", " "))
    context = Surroundings((named[:1].upper() + named[1:],))
    if all(not any(row[1:]) for row in rows):
        tables = [one_column([row[0] for row in rows], context)]
    else:
        tables = tables_in([CellGrid(tidied(rows), rows[0][0].where, context)])
    # A secret may run over several cells, and headings and roll cells are read as bare words, without their marks.
    return ImportedFile(file, tables, problems, secret=has_secret(text))


def _read_as_sheet(rows: list[Cells], file: str) -> ImportedFile | None:
    """A sheet that was saved as CSV may have several tables, with empty rows or columns between them."""
    cells: dict[CellPlace, str] = {
        (number, column): str(cell) for number, row in enumerate(rows) for column, cell in enumerate(row) if cell
    }
    lines = [{place[axis] for place in cells} for axis in (0, 1)]
    if all(len(each) == max(each) - min(each) + 1 for each in lines) or len(cells) > MOST_CELLS:
        return None
    sheet = SheetCells(cells, SheetLayout())
    parts = parts_of(sheet)
    tops = [part.rows[sheet.header(part.rows).start] for part in parts if part.is_table]
    # Without a die or an empty row, a gap is more likely a column that one table does not use.
    if len(parts) < 2 or not ([] in rows or any(map(sheet.names_die, tops))):
        return None
    transcript = Transcript(file)
    reader = SheetReader("", cells, SheetLayout(), transcript)
    reader.places = {number: row[0].where for number, row in enumerate(rows) if row}
    tables = reader.read()
    return ImportedFile(file, tables, transcript.problems, source=transcript.markdown())


def read_tabbed_or_pasted(text: str, file: str) -> ImportedFile:
    """Plain text may have been copied from a spreadsheet, or else from a page."""
    lines = [line for line in text.split("\n", 200)[:200] if line.strip()]
    is_tabbed = sum("\t" in line.strip() for line in lines) > 0.75 * len(lines)
    if is_tabbed and (found := read(text, file)).tables and all(table.roll for table in found.tables):
        return found
    pasted = read_pasted(text, file)
    entries = [line.strip() for line in text.strip().split("\n")]
    is_one_column = len(entries) >= 4 and all(entries[2:]) and is_bare_list(entries)
    is_one_column = is_one_column and (
        bool(dice_in(f"{PurePath(file).stem} {entries[0][:80]}")) or not (_is_prose(entries) or is_shaped(entries))
    )
    # A spreadsheet puts one tab between two cells. People type as many as it takes, under titles and among prose.
    tabs = [line.count("\t") for line in lines if "\t" in line]
    is_sheet = is_tabbed and max(tabs) == tabs[0] and (len(set(tabs)) == 1 or "\t\t" not in "".join(lines[:2]))
    apart = [table for table in pasted.tables if not table.in_place]
    if not apart and (is_sheet or is_one_column):
        return read(text, file)
    if pasted.tables or PurePath(file).suffix.lower() in (".txt", ".text", ""):
        # Line for line, so that the tables' lines are still theirs. An indent would make a line code.
        pasted.source = as_markdown(text, {at for table in apart for lines in table.lines for at in lines})
    return pasted


def _is_prose(lines: list[str]) -> bool:
    """Whether the lines are paragraphs, or long ones break off where others end a sentence. A list's are alike."""
    lengths = list(map(len, lines))
    unended = [line for line in lines if not line.endswith((".", "!", "?", "。"))]
    is_mixed = len(lines) / 4 < len(unended) < len(lines) and max(map(len, unended)) >= _WRAPPED
    return is_mixed or median(lengths) > _LONGEST_ENTRY or max(lengths) > max(_LONGEST_ENTRY, 8 * median(lengths))


def _mend_stray_marks(rows: list[Cells], width: int, mark: str) -> list[Problem]:
    """Cells past the first row's width come from a delimiter in unquoted text, and go back into the last cell."""
    if width < 2 or any(is_die_heading(row[0]) for row in rows[1:]):
        return []
    problems = []
    for row in rows:
        if any(row[width:]):
            message = f"this row has too many cells: {len(row)}, in a table of {width} columns"
            mend = "Put quotes around text that holds the delimiter. The text is kept."
            problems.append(Problem(message, row[0].where, mend, "warning", "cells"))
            row[width - 1 :] = [Text(f"{mark.strip()} ".join(filter(None, row[width - 1 :])), row[0].where)]
    return problems


def _guarded(html: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return re.sub(r"^(?='*[-=+@])", "'", as_cell(words(html)))


def rows_of(table: OutgoingTable) -> list[tuple[str, ...]]:
    """The header and rows of a table in a spreadsheet."""
    if not table.roll:
        return table.as_written()
    try:
        rolled = on_common_dice(table, overlaps=True)
    except DicepressError:
        # Nothing rolls a spreadsheet, so dice with no plain equal, such as those that explode, can stay.
        rolled = table
    die = table.roll if table.roll in ("d66", "d666") else rolled.roll
    # With a hyphen, 2-5 would become a date.
    body = [(row.range.printed(), *row.cells) for row in rolled.rows]
    return [(die, table.headings[0] or "Result", *table.headings[1:]), *body]


def write(book: str, tables: list[OutgoingTable], problems: list[Problem]) -> dict[str, bytes]:
    """A CSV file for each table, which a spreadsheet opens without changing it."""
    files = {}
    for table in tables:
        text = io.StringIO()
        if table.has_secrets():
            text.write("secret: true\r\n")
            problems.append(
                table.warning("is secret, which a spreadsheet cannot hide", "Keep its file from the players.")
            )
        csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows_of(table))
        # Excel reads UTF-8 only after a byte order mark.
        files[f"{table.name}.csv"] = text.getvalue().encode("utf-8-sig")
    return files
