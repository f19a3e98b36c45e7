"""Writes other people's files as a book of their own."""

import binascii
import re
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path

from dicepress.blocks.chapters.vault import Vault
from dicepress.files import YAML_SUFFIXES, create, digest, name_of, read_bytes, refuse_existing
from dicepress.interchange.checking import check_documents
from dicepress.interchange.documents import read_documents
from dicepress.interchange.formats.registry import FORMATS
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.loading import no_tables, title_and_credits
from dicepress.interchange.notes.blank_templates import without_blank_templates
from dicepress.interchange.notes.chapters import as_chapter, has_more_prose, once_each
from dicepress.interchange.notes.note_order import in_reading_order
from dicepress.interchange.notion.databases import DatabaseEmbeds
from dicepress.interchange.titles import title_from
from dicepress.interchange.tree import book_tree
from dicepress.interchange.whole_tables import with_parts_made_whole
from dicepress.interchange.written import Written
from dicepress.interchange.yaml_writer import book_yaml
from dicepress.problems import Location, Problem, UsageError, has_errors

# Only lines that are quoted alike are one run, since a shallower one ends a callout.
_EMPTY_LINES = re.compile(r"(?m)^((?: *+>)*+) *\n(?:\1 *\n)+")
_EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpe?g|gif|webp|bmp|tiff|svg)(?:\+xml)?;base64,([A-Za-z0-9+/=]+)")
_MARKDOWN = FORMATS["markdown"].suffixes.split()
Files = dict[Path, bytes]


def import_tables(paths: Sequence[Path], out: Path) -> Written:
    """Write the tables of these files and folders as a new book. One with a fault is kept, to be mended."""
    if out.suffix.lower() not in YAML_SUFFIXES:
        raise UsageError(Problem(f'"{out}" is not the name of a YAML file', None, "Write, say, -o my-game.yaml"))
    refuse_existing([out])
    sources = {path: read_documents(path, len(set(paths)) > 1) for path in dict.fromkeys(paths)}
    documents = [document for found in sources.values() for document in found]
    tables = [table for document in documents for table in document.tables]
    has_notes = any(each.source and each.source.strip() for each in documents)
    if not (tables or has_notes) or any(has_errors(document.problems) for document in documents):
        raise no_tables(paths[0], documents)
    report = check_documents(documents)
    comments = {}
    for table in tables:
        reasons = ["Its die is inferred."] if table.inferred else []
        comments[table.name] = list(dict.fromkeys(reasons + [table.excused[kind] for kind in table.intended]))
    entries = title_and_credits(paths[0] if len(paths) == 1 else out, documents)
    if all(each.secret for each in tables or documents):
        # The title is printed on the players' sheets, and the name or heading of a secret file may give it away.
        entries["title"] = title_from(out.stem)
    chapters, pictures, problems = _notes(sources, out.with_name(f"{out.stem}-notes"))
    if not tables and not chapters:
        raise no_tables(paths[0], documents)
    if chapters:
        entries["chapters"] = [path.relative_to(out.parent).as_posix() for path in chapters]
        entries["from_notes"] = "true"
    files = {
        out: book_yaml(book_tree(entries, with_parts_made_whole(tables), Location(str(out))), comments).encode(),
        **chapters,
    }
    # A note that another embeds may be a chapter too.
    files |= {path: content for path, content in pictures.items() if path not in chapters}
    create(files)
    return Written(tuple(files), len(tables), (*report.problems, *once_each(problems)))


def _notes(sources: dict[Path, list[ImportedFile]], home: Path) -> tuple[Files, Files, list[Problem]]:
    """The chapters and their pictures, placed under `home`. Notes that say no more than their tables give none."""
    chapters: Files = {}
    pictures: Files = {}
    problems = []
    for number, (path, documents) in enumerate(sources.items(), 1):
        vault = Vault(path if path.is_dir() else path.parent)
        root = home
        if len(sources) > 1:
            root = home / (f"{number}-{name_of(path)}" if path.is_dir() else str(number))
        databases = DatabaseEmbeds(documents)
        taken = {Path(document.file) for document in documents}
        notes = [document for document in documents if document.source and document.source.strip()]
        if not any(_says_more(note, vault) for note in notes):
            continue
        for document in in_reading_order(without_blank_templates(notes, vault.folder), vault.folder):
            made = as_chapter(document, vault)
            chapter = root / _markdown_name(Path(document.file), taken).relative_to(vault.folder)
            text = _with_picture_files(
                _EMPTY_LINES.sub(r"\1\n", databases.embedded(made.text)), chapter.parent, pictures
            )
            chapters[chapter] = _saved(text)
            for picture in sorted(made.files):
                pictures[root / picture.relative_to(vault.folder.resolve())] = read_bytes(picture)
            problems += made.problems
    return chapters, pictures, problems


def _says_more(note: ImportedFile, vault: Vault) -> bool:
    return bool(_EMBEDDED_PICTURE.search(note.source or "")) or has_more_prose(note, vault)


def _saved(text: str) -> bytes:
    return (text.strip("\n") + "\n").encode(errors="replace")


def _markdown_name(file: Path, taken: set[Path]) -> Path:
    """marsh.md for marsh.docx, unless there is a marsh.md already."""
    if file.suffix.lower() in _MARKDOWN:
        return file
    name = file.with_suffix(".md")
    while name in taken:
        name = name.with_stem(f"{name.stem}-{file.suffix[1:]}")
    taken.add(name)
    return name


def _with_picture_files(text: str, folder: Path, pictures: Files) -> str:
    """The text with each picture that is embedded in it made a file, which is added to `pictures`."""

    def saved(picture: re.Match[str]) -> str:
        name = f"pictures/{digest(picture[2])[:12]}.{picture[1]}"
        try:
            pictures[folder / name] = b64decode(picture[2])
        except binascii.Error:
            return picture[0]
        return name

    return _EMBEDDED_PICTURE.sub(saved, text)
