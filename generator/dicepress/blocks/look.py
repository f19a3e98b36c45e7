"""A book's `look`, checked, with every file confined to the book's folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel

from dicepress.files import book_file, saved_folder, walk_folder
from dicepress.problems import DicepressError, Problem, Text, collecting, fault, suggest
from dicepress.rulebook.compiled import Rulebook
from dicepress.rulebook.models.pictures import CoverModel
from dicepress.views import themes
from dicepress.views.look import FONT_SUFFIXES, CoverStyle, Look
from dicepress.views.pictures import IMAGE_SUFFIXES
from dicepress.views.scripts import language_of

_SAMPLED_TEXTS, _SAMPLED_CHAPTERS, _SAMPLED_CHARACTERS = 500, 20, 5_000
_SEARCHED_FOLDERS = 50


def resolve_look(book: Rulebook, ink_saving: bool, problems: list[Problem]) -> Look:
    """The look as the press takes it. Its faults are added to `problems`, and the sound parts of it are kept."""
    model, folder, given = book.model, book.folder, book.model.look

    def files(names: list[Text | None] | list[Text], suffixes: tuple[str, ...]) -> tuple[Path, ...]:
        found = []
        for name in filter(None, names):
            with collecting(problems):
                found.append(_file(folder, name, suffixes))
        return tuple(found)

    theme, accent, language, templates = Look.theme, None, Look.language, None
    with collecting(problems):
        theme = _theme(given.theme) if given.theme else theme
    with collecting(problems):
        accent = None if given.accent is None else themes.read_colour(given.accent, "accent")
    with collecting(problems):
        language = _language(model.language) if "language" in model.model_fields_set else _guessed_language(book)
    with collecting(problems):
        templates = _folder(saved_folder(folder, given.templates), given.templates) if given.templates else None
    cover, title_colour = given.cover or CoverModel(), None
    with collecting(problems):
        title_colour = None if cover.colour is None else themes.read_colour(cover.colour, "colour")
    if cover.wrap and (other := cover.front or cover.back):
        mend = "Give either wrap, or front and back."
        problems.append(Problem("a picture that wraps round fills both covers", other.where, mend))
    return Look(
        folder=folder.resolve() if folder else None,
        theme=theme,
        accent=accent,
        text_fonts=files(given.fonts.text, FONT_SUFFIXES),
        heading_fonts=files(given.fonts.headings, FONT_SUFFIXES),
        cover=next(iter(files([cover.wrap or cover.front], IMAGE_SUFFIXES)), None),
        back_cover=next(iter(files([cover.back], IMAGE_SUFFIXES)), None),
        cover_wraps=bool(cover.wrap),
        cover_style=CoverStyle(cover.title, title_colour, cover.panel, str(cover.alt or "")),
        css=next(iter(files([given.css], (".css",))), None),
        templates=templates,
        ink_saving=ink_saving,
        is_lenient=book.is_foreign,
        language=language,
        labels=tuple((str(english), str(own)) for english, own in model.labels.items()),
    )


def _theme(name: Text) -> str:
    theme = name.strip().lower()
    if theme not in themes.names():
        raise fault(f'there is no theme "{name}"', name.where, suggest(name, themes.names()))
    return theme


def _language(code: Text) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z\d]{2,8})*", code.strip()):
        raise fault(f'"{code}" is not a language code', code.where, "Write a code such as en, de, fr or pt-BR.")
    base, dash, region = code.strip().replace("_", "-").partition("-")
    return base.lower() + dash + region


def _guessed_language(book: Rulebook) -> str:
    """The language of a book that names none, from the start of its chapters and of its definitions."""
    texts = list(islice(_words_in(book.model), _SAMPLED_TEXTS))
    for name in book.model.chapters[:_SAMPLED_CHAPTERS]:
        with suppress(DicepressError):
            texts.append(book.chapter_text(name))
    return language_of("\n".join(text[:_SAMPLED_CHARACTERS] for text in texts)) or Look.language


def _words_in(definition: object) -> Iterator[str]:
    """The texts of a definition, but for lone words in ASCII, which are mostly names, dice and settings."""
    if isinstance(definition, str):
        if " " in definition or not definition.isascii():
            yield definition
    elif isinstance(definition, BaseModel):
        yield from _words_in(vars(definition))
    elif isinstance(definition, dict | list | tuple):
        for part in definition.values() if isinstance(definition, dict) else definition:
            yield from _words_in(part)


def _file(folder: Path | None, name: Text, suffixes: tuple[str, ...]) -> Path:
    try:
        path = book_file(folder, name)
    except DicepressError as error:
        if folder and (elsewhere := _namesake(folder, name, suffixes)):
            mend = f'Did you mean "{elsewhere}"?'
            raise DicepressError(*(problem._replace(mend=mend) for problem in error.problems)) from None
        raise
    if path.suffix.lower() not in suffixes:
        raise fault(
            f'"{name}" is the wrong kind of file', name.where, f"Name a file of: {', '.join(suffixes)}.", "file"
        )
    return path


def _namesake(folder: Path, name: str, suffixes: tuple[str, ...]) -> str | None:
    """The path of a file in the book that has this name, but another folder, ending or use of capitals."""
    stem = PureWindowsPath(name).stem.casefold()
    for _, paths in islice(walk_folder(folder), _SEARCHED_FOLDERS):
        for path in paths:
            if path.stem.casefold() == stem and path.suffix.lower() in suffixes and not path.is_symlink():
                return path.relative_to(folder).as_posix()
    return None


def _folder(folder: Path, name: Text) -> Path:
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_dir():
            return path
    except (OSError, ValueError, RuntimeError):
        pass
    raise fault(f'the book has no folder "{name}"', name.where, "Name a folder inside the book's own.", "file")
