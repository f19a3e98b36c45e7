"""Workbooks: .xlsx and .ods are read through calamine, and .xlsx is written through XlsxWriter."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from dicepress.interchange.formats import delimited, office
from dicepress.interchange.formats.sheet_layout import CellPlace, SheetLayout, ods_layouts, xlsx_layouts
from dicepress.interchange.formats.sheet_numbers import shown
from dicepress.interchange.formats.sheet_reader import SheetReader
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.outgoing import OutgoingTable, words
from dicepress.interchange.prose import as_cell, literal
from dicepress.interchange.transcript import Transcript
from dicepress.interchange.which_die.told_dice import ordered_dice
from dicepress.markdown.audience import has_secret
from dicepress.problems import Problem, fault

MOST_XML = 40_000_000
_LONGEST_CELL = 32_767
_LONGEST_NAME = 31


def _sheets(path: Path, parts: dict[str, bytes]) -> Iterator[tuple[str, bool, dict[CellPlace, str], SheetLayout]]:
    """Each sheet's name, whether it is hidden, and the text of its filled cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with office.reporting_damage(path):
        layouts = ods_layouts(path, parts) if "content.xml" in parts else xlsx_layouts(path, parts)
        try:
            workbook = CalamineWorkbook.from_filelike(office.packed(parts))
            for sheet in workbook.sheets_metadata:
                if sheet.typ == SheetTypeEnum.WorkSheet:
                    layout = layouts.pop(sheet.name)
                    values = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(False)
                    cells = {
                        (number, column): text
                        for number, row in enumerate(values)
                        for column, value in enumerate(row)
                        if value != "" and (text := _text(value, (number, column), layout))
                    }
                    yield sheet.name, sheet.visible != SheetVisibleEnum.Visible, cells, layout
        except CalamineError:
            raise office.damaged(path) from None


def _text(value: object, place: CellPlace, layout: SheetLayout) -> str:
    code = layout.formats.get(place, "")
    return (layout.shown.get(place) or shown(value, "" if code == ";;;" else code)).strip()


def _as_name(text: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", text.casefold()) if word != "the")


def _orders(names: list[str], sheets: list[dict[CellPlace, str]]) -> dict[str, str]:
    """An entry may say what to roll, and have its table on a sheet with the entry's name. These are by that name."""
    orders, known = {}, set(map(_as_name, names)) - {""}
    for own, cells in zip(map(_as_name, names), sheets, strict=True):
        for (row, column), text in cells.items():
            name = _as_name(cells.get((row, column - 1), "")) if " " in text else ""
            if name in known and name != own and ordered_dice(literal(text)):
                orders[name] = literal(text)
    return orders


def read(path: Path) -> ImportedFile:
    parts, transcript = office.unpacked(path, MOST_XML), Transcript(str(path))
    found = ImportedFile(str(path), problems=transcript.problems)
    sheets = list(_sheets(path, parts))
    orders = _orders([name for name, *_ in sheets], [cells for _, _, cells, _ in sheets])
    for name, is_hidden, cells, layout in sheets:
        first = min(cells, default=(0, 0))
        if delimited.SECRET_MARK.fullmatch(cells.get(first, "")):
            is_hidden = bool(cells.pop(first))
        if layout.has_unworked_formula:
            transcript.warn(f'sheet "{name}" has formulas with no saved result', "Open the file and save it again.")
        if not cells and not layout.pictures:
            continue
        # A secret that is opened in one cell may run on over many.
        is_hidden |= any(":::" in text and has_secret(text) for text in cells.values())
        transcript.add('<div class="secret">\n' if is_hidden else "")
        reader = SheetReader(name, cells, layout, transcript)
        reader.order = orders.get(_as_name(name), "")
        for table in reader.read():
            table.secret |= is_hidden
            found.tables.append(table)
        addresses = (
            transcript.embedded(picture, parts.get(picture, b"")) for picture in dict.fromkeys(layout.pictures)
        )
        if drawn := "\n\n".join(filter(None, [*map(literal, layout.text_boxes), *map(transcript.picture, addresses)])):
            may_be_hidden = not is_hidden and (layout.hidden_rows or layout.hidden_columns)
            transcript.add(f'<div class="secret">\n\n{drawn}\n\n</div>\n' if may_be_hidden else f"{drawn}\n")
        transcript.add("</div>\n" if is_hidden else "")
    found.source = transcript.markdown()
    return found


def _sheet_name(title: str, taken: set[str]) -> str:
    """The title as Excel allows it, with a number if another sheet has that name."""
    name = " ".join(re.sub(r"[\[\]:*?/\\']", " ", title).split())[:_LONGEST_NAME].strip()
    numbered = (f"{name[: _LONGEST_NAME - 7]} {number}".strip() for number in count(len(taken)))
    return next(each for each in chain([name], numbered) if each and each.lower() not in taken)


def _workbook(tables: list[OutgoingTable]) -> bytes:
    from xlsxwriter import Workbook

    buffer, taken = io.BytesIO(), {"history"}
    with Workbook(buffer, {"in_memory": True}) as workbook:
        # With a fixed date, the same tables give the same file.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        as_text = {"num_format": "@", "valign": "top"}
        body, bold = workbook.add_format(as_text | {"text_wrap": True}), workbook.add_format(as_text | {"bold": True})
        unwrapped = workbook.add_format(as_text)
        for table in tables:
            name = _sheet_name(words(table.title), taken)
            taken.add(name.lower())
            sheet = workbook.add_worksheet(name)
            rows = [[as_cell(words(cell)) for cell in row] for row in delimited.rows_of(table)]
            title = "" if name == words(table.title) and not table.text else words(table.title)
            above = ["secret: true" if table.has_secrets() else "", title, words(table.text)]
            above = [*filter(None, above), ""] if any(above) else []
            if any(len(cell) > _LONGEST_CELL for row in (above, *rows) for cell in row):
                message = f'table "{table.name}" has a cell over the {_LONGEST_CELL:,} characters that Excel allows'
                raise fault(message, table.name.where, "Shorten it, or export to csv.", "export")
            for number, line in enumerate(above):
                sheet.write_string(number, 0, line, bold if line == title else unwrapped)
            for number, row in enumerate(rows, len(above)):
                for column, cell in enumerate(row):
                    sheet.write_string(number, column, cell, bold if number == len(above) else body)
            for column, cells in enumerate(zip(*rows, strict=True)):
                sheet.set_column(column, column, min(max(map(len, cells)) + 4, 70), body)
            sheet.freeze_panes(len(above) + 1, 0)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return buffer.getvalue()


def write(book: str, tables: list[OutgoingTable], problems: list[Problem]) -> dict[str, bytes]:
    """A sheet for each table, with every cell as text. A sheet can be unhidden, so secrets get their own file."""
    public = [table for table in tables if not table.has_secrets()]
    secret = [table for table in tables if table.has_secrets()]
    files = {f"{book}.xlsx": _workbook(public)} if public else {}
    if secret:
        name = f"{book}-secret.xlsx"
        files[name] = _workbook(secret)
        problems += [table.warning(f"is secret, and is in {name}", "Keep that from the players.") for table in secret]
    return files
