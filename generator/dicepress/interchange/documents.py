"""Reads a file or a folder of other people's tables, and gives every table a title."""

import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from dicepress.blocks.chapters.note_tree import is_front_page
from dicepress.blocks.chapters.vault import Vault
from dicepress.files import YAML_SUFFIXES, read_text, walk_folder
from dicepress.interchange.formats.registry import SUFFIXES, read_any_text
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notes.borrowed_fields import with_borrowed_fields
from dicepress.interchange.notes.built_pages import built_pages
from dicepress.interchange.notes.labelled_secrets import hide_labelled
from dicepress.interchange.notion.databases import repeated_files
from dicepress.interchange.notion.pages import as_in_notion
from dicepress.interchange.other_notes import with_rolls_told_elsewhere
from dicepress.interchange.site_settings import is_settings_name
from dicepress.interchange.titles import tell_notes_apart, titled
from dicepress.markdown.fences import PROSE
from dicepress.problems import DicepressError, Location, Problem, fault

MOST_FILES = 20_000
_MACHINERY = {"_includes", "partials", "layouts", "_layouts", "_templates", "templates", "_extensions", "overrides"}
# The scripts of Excalidraw, and the old copies that Logseq keeps.
_KEPT_BY_TOOLS = {("Excalidraw", "Scripts"), ("Scripts", "Downloaded"), ("logseq", "bak"), ("logseq", "version-files")}
_DATA = (".json", ".db", ".yaml", ".yml")
_FOR_TOOLS = re.compile(r"[A-Z_-]+[0-9.-]*|[A-Z][a-z]+file|(?i:.*(?:package|lock|manifest|search|schema|licen[cs]e).*)")
# Prose is counted in runs of five words, and the sample in characters.
_LEAST_PROSE, _MOST_SAMPLED = 5, 20_000
_UNREADABLE = {
    **dict.fromkeys((".xls", ".numbers"), "Save it as .xlsx, .ods or CSV."),
    ".fodt": "Save it as .odt.",
    ".fods": "Save it as .ods.",
    **dict.fromkeys((".doc", ".rtf", ".pages"), "Save it as .docx."),
    **dict.fromkeys(
        (".org", ".adoc", ".asciidoc", ".tex", ".typ", ".epub", ".mediawiki", ".textile"),
        "Save it as Markdown, which Pandoc can do.",
    ),
    **dict.fromkeys((".pptx", ".ppt", ".odp"), "Copy its words into a note, or save its slides as pictures."),
    ".canvas": "In Obsidian, export it as an image, and show that in a note.",
    ".pdf": "Copy the tables into a text or Markdown file.",
    ".ldb": "This is a packed Foundry compendium. In Foundry, use Export Data on each table, or unpack it to JSON.",
}


def source_files(path: Path) -> list[Path]:
    """The file itself, or the files under a folder that may hold tables, in the order of their numbered names."""
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    suffixes = {*SUFFIXES, *_UNREADABLE} - {".pdf"}
    for _, files in walk_folder(path):
        found += [file for file in files if file.suffix.lower() in suffixes and _lies_in(file, path)]
        found += [file for file in files if not file.suffix and _lies_in(file, path) and _holds_prose(file)]
        if len(found) > MOST_FILES:
            message = f"this folder is over the limit of {MOST_FILES:,} files"
            raise fault(message, Location(str(path)), "Give one of the folders inside it.", "limit")
    repeats = {*repeated_files(found), *built_pages(found)}
    found = [file for file in found if file not in repeats and not _is_frame(file.relative_to(path), path)]
    return sorted(found, key=_reading_order)


def _holds_prose(file: Path) -> bool:
    """Whether a file with no suffix, or one of data, has a referee's writing in it and is not for some tool."""
    if _FOR_TOOLS.fullmatch(file.stem) or is_settings_name(file.stem):
        return False
    with suppress(DicepressError):
        text = read_text(file)[:_MOST_SAMPLED]
        return not text.startswith("#!") and "\0" not in text and len(PROSE.findall(text)) >= _LEAST_PROSE
    return False


def _is_frame(file: Path, folder: Path) -> bool:
    """Whether a file is part of the machinery of a web site or a typesetter, and not one of its pages."""
    is_in_machinery = not _MACHINERY.isdisjoint(file.parent.parts)
    is_web_part = file.suffix in (".html", ".tex", ".typ") and (is_in_machinery or file.stem == "404")
    # Many games have archetypes. Those of Hugo lie beside its content.
    is_for_hugo = file.parent.name == "archetypes" and (folder / file.parent.parent / "content").is_dir()
    themes = (above for above in file.parents if above.parent.name == "themes")
    is_for_hugo = is_for_hugo or any((folder / theme / "theme.toml").is_file() for theme in themes)
    is_kept_by_tool = not _KEPT_BY_TOOLS.isdisjoint(pairwise(file.parent.parts))
    # A site that is made with Quartz starts as a copy of it, manual and all.
    manuals = (folder / above for above in file.parents if above.name == "docs")
    is_kept_by_tool = is_kept_by_tool or any((manual / "plugins/CrawlLinks.md").is_file() for manual in manuals)
    return is_web_part or is_for_hugo or is_kept_by_tool or file.parent.name == "_layouts"


def _reading_order(file: Path) -> list[str]:
    """A folder's front page comes first, and a page comes before the folder of its name, which holds its subpages."""
    name = "" if is_front_page(file.stem) else file.stem
    parts = [re.sub("[0-9]+", lambda number: number[0].zfill(9), part.lower()) for part in (*file.parent.parts, name)]
    return [*parts, f"\0{file.name}"]


def _lies_in(file: Path, folder: Path) -> bool:
    return file.is_file() and (not file.is_symlink() or file.resolve().is_relative_to(folder.resolve()))


def read_documents(path: Path, is_among_others: bool = False) -> list[ImportedFile]:
    """Read each file. In a folder, one that cannot be read is only a warning unless it shows signs of tables.

    The path's own name can make it secret only if it `is_among_others`.
    """
    documents = []
    vault = Vault(path if path.is_dir() else path.parent)
    for file in source_files(path):
        suffix = file.suffix.lower()
        try:
            if suffix in _UNREADABLE:
                raise fault(f"{suffix} files cannot be read", Location(str(file)), _UNREADABLE[suffix], "unread")
            documents.append(document := titled(with_borrowed_fields(SUFFIXES.get(suffix, read_any_text)(file), vault)))
            is_unused = suffix in _DATA and not document.tables and not document.problems
            if is_unused and path.is_dir() and _holds_prose(file):
                message, mend = "the text in files of data is not printed", "Copy any that you want into a note."
                document.problems.append(Problem(message, Location(str(file)), mend, "warning", "unread"))
        except DicepressError as error:
            problems = list(error.problems)
            if path.is_dir() and not _shows_tables(file):
                problems = [problems[0]._replace(severity="warning")]
            documents.append(ImportedFile(str(file), problems=problems))
    documents = as_in_notion(with_rolls_told_elsewhere(documents))
    tell_notes_apart(documents)
    own_folder = path if path.is_dir() else None
    hide_labelled(documents, path.parent if is_among_others else own_folder)
    return documents


def _shows_tables(file: Path) -> bool:
    with suppress(DicepressError):
        is_data = file.suffix.lower() in (".json", ".jsonl", ".ndjson", ".db", *YAML_SUFFIXES)
        return is_data and bool(re.search('(formula|datasworn_version)"?:', read_text(file)))
    return False
