"""Notion's databases. Each is exported as it was being viewed, again whole, and then as a page for each row."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from dicepress.files import read_text
from dicepress.interchange.formats.delimited import records
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notion.text import is_exported, without_plumbing
from dicepress.interchange.prose import from_cell
from dicepress.markdown.links import EXPORT_ID, without_export_id
from dicepress.problems import DicepressError

_LIST_OF_FILES = re.compile(r'<body>\s*+<ul id="id::[0-9a-f-]{36}"')
_COMMENT = re.compile(r"<!--[^<>\n]*-->")
_DATABASE_LINK = re.compile(
    rf"(?m)^( *)\[\[(?:[^\[\]|\n]*/)?([^\[\]|/\n]* {EXPORT_ID})(?:_all)?\.csv\|[^\[\]\n]*\]\](?= *(?:$|<!--))"
)
Row = frozenset[tuple[str, str]]
"""The cells of a row that are not empty, each with the heading of its column."""


def repeated_files(files: Sequence[Path]) -> set[Path]:
    """A workspace's list of all its files, and one of each database's two files.

    The view has its author's order, so it is kept unless it hides something.
    """
    repeats, present = set(filter(_lists_workspace, files)), set(files)
    for whole in files:
        if whole.name.endswith("_all.csv") and whole.stem != "_all":
            view = whole.with_stem(whole.stem.removesuffix("_all"))
            rows = Counter(_rows(whole)) if view in present else None
            repeats.add(whole if rows and rows == Counter(_rows(view)) else view)
    return repeats


def _lists_workspace(file: Path) -> bool:
    with suppress(DicepressError):
        return file.name == "index.html" and bool(_LIST_OF_FILES.search(read_text(file)))
    return False


def _records(file: Path) -> list[list[str]]:
    """A file that cannot be read has only an empty header here. Its fault is reported when it is read as a table."""
    try:
        lines = without_plumbing(read_text(file), file).lstrip("\ufeff").split("\n")
    except DicepressError:
        return [[]]
    return [cells for _, cells in records(lines, ",") if cells] or [[]]


def _rows(file: Path) -> list[Row]:
    headings, *rows = _records(file)
    cells = (zip(map(str.strip, headings), map(str.strip, row), strict=False) for row in rows)
    return [frozenset((heading, cell) for heading, cell in row if cell) for row in cells]


def put_in_order(database: ImportedFile) -> None:
    """A database's rows come in any order. A dice table starts at its lowest roll, and gives its first column."""
    for table in database.tables:
        if table.roll and len(table.ranges) == len(table.rows):
            table.rows.sort(key=lambda row: row.range.low if row.range else 0)
        first = "" if table.key_leads else from_cell("".join(_records(Path(database.file))[0][:1]))
        if first and first in table.headings:
            index = table.headings.index(first)
            table.headings.insert(0, table.headings.pop(index))
            for row in table.rows:
                row.cells.insert(0, row.cells.pop(index))


class DatabaseEmbeds:
    """An imported book has no CSV files, so where a chapter links to one, it shows that file's tables by name."""

    def __init__(self, documents: list[ImportedFile]) -> None:
        self._tables = {Path(each.file).name.replace("_all.csv", ".csv"): each.tables for each in documents}

    def embedded(self, chapter: str) -> str:
        return _DATABASE_LINK.sub(self._shown, chapter)

    def _shown(self, link: re.Match[str]) -> str:
        tables = self._tables.get(f"{link[2]}.csv", [])
        if not tables or any(table.secret for table in tables):
            return link[0]
        return link[1] + " ".join(f"![](#{table.name})" for table in tables)


def without_row_pages(documents: list[ImportedFile]) -> list[ImportedFile]:
    """Leave out each page that says no more than its row in a database does."""
    # The lines of each row's page, under its folder and under each cell that may be its title.
    rows: dict[tuple[Path, str], list[set[str]]] = defaultdict(list)
    for document in documents:
        file = Path(document.file)
        if file.suffix == ".csv" and is_exported(file) and document.tables:
            folder = file.with_name(folder_name(file.stem))
            for row in _rows(file):
                lines = {line.strip() for heading, cell in row for line in f"{heading}: {cell}".split("\n")}
                for title in {"Untitled", *(cell for _, cell in row)}:
                    rows[folder, title].append(lines)

    def repeats_row(page: ImportedFile) -> bool:
        file = Path(page.file)
        if not rows or not page.source or not is_exported(file):
            return False
        title, *lines = (line.strip() for line in _COMMENT.sub("", page.source).strip().split("\n"))
        known = rows.get((file.parent.parent / folder_name(file.parent.name), title.removeprefix("# ")), ())
        return any(row.issuperset(filter(None, lines)) for row in known)

    # A page with pages of its own links to them, and so says more than its row.
    return [document for document in documents if not repeats_row(document)]


def folder_name(name: str) -> str:
    """A database's folder has its name, and then its id, the ends of its id, or nothing."""
    return re.sub(" [0-9a-f]{4}-[0-9a-f]{4}$", "", without_export_id(name)) or name
