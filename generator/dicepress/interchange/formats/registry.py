"""Every format that tables are read from or written in. A new format is one module and one line of FORMATS."""

import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, cast

from dicepress.files import read_text
from dicepress.interchange.formats import (
    data,
    datasworn,
    delimited,
    foundry,
    hex_describe,
    obsidian,
    open_document,
    restructured,
    roll20,
    spreadsheets,
    web_page,
    word,
)
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notion.text import without_plumbing
from dicepress.interchange.outgoing import OutgoingTable
from dicepress.interchange.readers.markdown import read_markdown
from dicepress.latest import Latest
from dicepress.markdown.block_slips import with_fences_mended, without_block_slips
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.infoboxes import with_infoboxes
from dicepress.markdown.secret_labels import with_labels_marked
from dicepress.markdown.translation import is_homebrewery
from dicepress.problems import Location, Problem, UsageError, fault, suggest

TextReader = Callable[[str, str], ImportedFile]
FileWriter = Callable[[str, list[OutgoingTable], list[Problem]], dict[str, bytes]]
# Marks that plain text seldom has: bold, a link, a picture, a table's rule, a footnote and a command of LaTeX's.
_MARKDOWN = re.compile(
    r"(?m)\*\*\w[^*\n]{0,200}\*\*|\w\]\([^()\s]+\)|\w\]\[\w+\]|!\[\[|^\| ?:?-{3}|\[\^\w+\]|\\[a-z]{4,}\{"
)
# Each is pickled, since naming and linking its tables changes it. One that has been read only once is empty.
_notes_read: Latest[bytes] = Latest(room=2_000_000)


class Format(NamedTuple):
    """A format gives only the fields that apply to it."""

    suffixes: str = ""
    read: Callable[[Path], ImportedFile] | None = None
    # Tells whether a .txt file, or one with an unknown suffix, holds this format.
    recognises: Callable[[str], bool] | None = None
    # Adds to a file whatever one mapping of its JSON or YAML holds in this format.
    read_node: Callable[[ImportedFile, data.DataNode, data.Parents], None] | None = None
    # Gives the content of each file by its name, from the book's name and its tables. It may add warnings.
    write: FileWriter | None = None
    writes_lookups: bool = False
    # Whether the tool can roll dice and tables inside a row.
    rolls_nested: bool = False


def _text_of(path: Path) -> str:
    if path.suffix.lower() == ".zip":
        raise fault(".zip files cannot be read", Location(str(path)), "Unpack it, and give its folder.", "unread")
    text = read_text(path).lstrip("\ufeff").rstrip("\x1a\0")
    if text.count("\0", 0, 4000) > 2:
        raise fault("this is not a text file", Location(str(path)), "Save it as Markdown, CSV or JSON.", "unread")
    return without_plumbing(text, path)


def _from_text(reader: TextReader) -> Callable[[Path], ImportedFile]:
    """A reader of files, which allows for the fence around text copied from a chat, and for a secret's first line."""

    def read(path: Path) -> ImportedFile:
        text = _text_of(path)
        if fenced := re.fullmatch(r"(?s)\s*```\w*(\n.*)```\s*", text):
            text = fenced[1]
        text, marks = delimited.SECRET_MARK.subn(r"\1", text, count=1)
        found = reader(text, str(path))
        found.secret |= marks > 0 or front_matter(text).secret
        if marks and found.source:
            found.source = f'<div class="secret">{found.source}\n\n</div>\n'
        return found

    return read


def _from_data(parse: Callable[[str, str], list[object]]) -> TextReader:
    """A reader of JSON or YAML, which offers each mapping to each format."""

    def read(text: str, file: str) -> ImportedFile:
        found, readers = ImportedFile(file), [each.read_node for each in FORMATS.values() if each.read_node]
        for node, parents in data.walk(parse(text, file)):
            for read_node in readers:
                read_node(found, node, parents)
        return found

    return read


def _read_notes(path: Path) -> ImportedFile:
    """A note is kept when it is read a second time, which a command that runs once never does."""
    file, text = str(path), _text_of(path)
    if kept := _notes_read.get(file, text):
        return cast(ImportedFile, pickle.loads(kept))
    document = read_markdown(without_block_slips(with_labels_marked(with_infoboxes(with_fences_mended(text)))), file)
    _notes_read.put(file, text, b"" if kept is None else pickle.dumps(document), len(text) + 1)
    return document


def read_any_text(path: Path) -> ImportedFile:
    """Read a file whose suffix does not say what it holds."""
    text = _text_of(path)
    for each in FORMATS.values():
        if each.read and each.recognises and each.recognises(text):
            return each.read(path)
    plain = _from_text(delimited.read_tabbed_or_pasted)(path)
    if front_matter(text).text or len(_MARKDOWN.findall(text)) > 1:
        notes = _read_notes(path)
        return notes if len(notes.tables) >= len(plain.tables) else plain
    return plain


FORMATS: dict[str, Format] = {
    "foundry": Format(read_node=foundry.read_node, write=foundry.write, rolls_nested=True),
    "markdown": Format(
        ".md .markdown .mdx .mdown .mkd .mkdn .rmd .qmd",
        _read_notes,
        is_homebrewery,
        write=obsidian.write,
        writes_lookups=True,
        rolls_nested=True,
    ),
    "csv": Format(".csv .tsv .tab", _from_text(delimited.read), write=delimited.write, writes_lookups=True),
    "roll20": Format("", _from_text(roll20.read), roll20.recognises, write=roll20.write, rolls_nested=True),
    "xlsx": Format(".xlsx .xlsm .ods", spreadsheets.read, write=spreadsheets.write, writes_lookups=True),
    "word": Format(".docx .docm", word.read),
    "opendocument": Format(".odt", open_document.read),
    "restructuredtext": Format(".rst", _from_text(restructured.read)),
    "hex describe": Format("", _from_text(hex_describe.read), hex_describe.recognises),
    "datasworn": Format(read_node=datasworn.read_node),
    "html": Format(".html .htm", _from_text(web_page.read)),
    "json": Format(".json .jsonl .ndjson .db", _from_text(_from_data(data.parse_json)), data.looks_like_json),
    "yaml": Format(".yaml .yml", _from_text(_from_data(data.parse_yaml))),
    "text": Format(".txt .text", read_any_text),
}
SUFFIXES = {suffix: each.read for each in FORMATS.values() for suffix in each.suffixes.split() if each.read}
WRITERS = {name: each.write for name, each in FORMATS.items() if each.write}


def writer_of(name: str) -> FileWriter:
    if name.lower() not in WRITERS:
        raise UsageError(Problem(f'there is no format "{name}"', None, suggest(name, WRITERS), kind="name"))
    return WRITERS[name.lower()]
