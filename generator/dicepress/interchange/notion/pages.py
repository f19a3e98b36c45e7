"""Notion's pages: the links between them, the tables in their toggles, and the page that holds all the others."""

import os
import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notion.databases import put_in_order, without_row_pages
from dicepress.interchange.notion.text import ON_THE_WEB, PAGE_ID, is_exported, page_id
from dicepress.interchange.prose import from_markdown, literal, plain
from dicepress.interchange.readers.lists import indent_of
from dicepress.interchange.which_die.die_names import without_dice
from dicepress.markdown.audience import has_secret
from dicepress.markdown.links import without_export_id, without_suffix

_WEB_LINK = re.compile(rf"(?<=\]\(){ON_THE_WEB}[^\s()]{{0,500}}?({PAGE_ID})(?:[?#][^\s()]*)?(?=\))")
_TOGGLE = re.compile(r" *- (?!\[[ x]\])(.{1,60})")
_EXPORT_FOLDER = re.compile(r"(?i).*export(?:block)?-[0-9a-f]{8}-.*|private (?:&|and) shared|part-[0-9]+")
_UNNAMED = re.compile(r"(?i)untitled(?: database)?|new database")
_MOST_LINES_IN_TOGGLE = 200


def as_in_notion(documents: list[ImportedFile]) -> list[ImportedFile]:
    """The files of a folder, with those that Notion exported made to read as they do there."""
    exported = [document for document in documents if is_exported(Path(document.file))]
    files = {page_id(Path(document.file)): document.file for document in exported}
    for document in exported:
        if document.source is None:
            put_in_order(document)
            _title_by_page(document)
        else:
            _title_tables_in_toggles(document, document.source.split("\n"))
            document.source = _with_own_links(document.source, Path(document.file).parent, files)
    return without_row_pages(documents) if exported else documents


def _title_by_page(database: ImportedFile) -> None:
    """A database that was never named has the name of its page, which is that of the folder that it lies in."""
    page = without_export_id(Path(database.file).parent.name)
    for table in database.tables:
        if _UNNAMED.fullmatch(table.title) and page and not _EXPORT_FOLDER.fullmatch(page):
            table.title = literal(page)


def _with_own_links(text: str, folder: Path, files: dict[str, str]) -> str:
    """Some links give a page's address on the web although it is in the export. `files` has the pages by their ids."""

    def address(link: re.Match[str]) -> str:
        return quote(Path(os.path.relpath(files[link[1]], folder)).as_posix()) if link[1] in files else link[0]

    return _WEB_LINK.sub(address, text)


def _title_tables_in_toggles(page: ImportedFile, lines: list[str]) -> None:
    """A toggle is exported as a bullet. It titles its table, unless something inside it has done so."""
    for table in page.tables:
        start = table.lines[0].start if table.lines and not table.is_list else 0
        above = range(start - 1, max(start - _MOST_LINES_IN_TOGGLE, -1), -1)
        opening = next((at for at in above if lines[at].strip() and indent_of(lines[at]) < indent_of(lines[start])), 0)
        toggle, inside = _TOGGLE.fullmatch(lines[opening].rstrip()), "\n".join(lines[opening:start])
        if not toggle or has_secret(inside) or plain(table.title).partition(": ")[0].lower() in inside.lower():
            continue
        words = without_dice(literal(plain(from_markdown(toggle[1])))).rstrip(":")
        if words and not words.endswith((".", "!", "?")):
            table.title = words


def export_title(path: Path, documents: list[ImportedFile]) -> str:
    """The title of the page that holds all the others. Notion's own names for its folders are never a title."""
    files = [Path(document.file) for document in documents]
    exported = [file for file in files if is_exported(file)]
    if not path.is_dir() or 2 * len(exported) <= len(files):
        return ""
    top = Path(os.path.commonpath([file.parent for file in exported]))
    sizes = Counter(_page_name(file.relative_to(top).parts[0]) for file in exported)
    folder = without_export_id(Path(os.path.abspath(top)).name)
    if len(sizes) > 1 and not _EXPORT_FOLDER.fullmatch(folder):
        return "" if top == path else literal(folder)
    pages = [each for each in documents if Path(each.file).parent == top and not each.secret]
    titles = {_page_name(Path(each.file).name): each.title for each in pages}
    secret = {_page_name(Path(each.file).name) for each in documents if each.secret}
    names = (name for name, _ in sizes.most_common() if name not in secret and not _EXPORT_FOLDER.fullmatch(name))
    return next((titles.get(name) or literal(name) for name in names), "")


def _page_name(name: str) -> str:
    """What the name of a page's file shares with that of the folder of its subpages."""
    return without_suffix(without_export_id(name))
