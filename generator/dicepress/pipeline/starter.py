"""A new book: the starter, or a copy of another."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from dicepress.files import bundled, inside, read_bytes, read_text, yaml_files
from dicepress.interchange.formats import title_from
from dicepress.interchange.tidy import book_yaml
from dicepress.pipeline.creating import create, refuse_existing
from dicepress.pipeline.foreign import is_foreign
from dicepress.pipeline.loading import load_book
from dicepress.pipeline.schema import book_schema
from dicepress.problems import Problem, UsageError

SCHEMA = "dicepress.schema.json"
_POINTER = f"# yaml-language-server: $schema={SCHEMA}\n"
_NOT_COPIED = ("build", "__pycache__", "node_modules")


def _files_of(book: Path) -> Iterator[tuple[Path, Path]]:
    """Each file of a book with its place in the copy. A one-file book brings only the files that it names."""
    if not book.is_dir():
        model = load_book(book, {}).model
        look = model.look
        yield book, Path(book.name)
        for name in filter(None, [*model.chapters, look.cover, look.css, *look.fonts.text, *look.fonts.headings]):
            if (book.parent / name).is_file():
                yield (file := inside(book.parent, name, name.where)), file.relative_to(book.parent.resolve())
        return
    for parent, folders, names in os.walk(book):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_COPIED)
        for place in (Path(parent, name).relative_to(book) for name in sorted(names) if name[0] != "."):
            yield inside(book, str(place)), place


def new_book(folder: Path, source: Path | None = None) -> list[Path]:
    """Make the book in this folder, which may exist but must hold no book, and give its files."""
    if source and is_foreign(source):
        raise UsageError(Problem(f'"{source}" is not a book', None, "To make one of its tables, use dicepress import."))
    refuse_existing(yaml_files(folder) if folder.is_dir() else [folder])
    files = {}
    for file, place in _files_of(source or bundled("templates") / "starter"):
        if place.suffix.lower() not in (".yaml", ".yml") or place.parent.name:
            files[folder / place] = read_bytes(file)
            continue
        text = read_text(file)
        if not source:
            text = text.replace("title: My book\n", book_yaml({"title": title_from(folder.resolve().name)}, {}))
        files[folder / place] = (text if _POINTER in text else _POINTER + text).encode()
    files[folder / SCHEMA] = (json.dumps(book_schema(), indent=1) + "\n").encode()
    create(files)
    return list(files)
