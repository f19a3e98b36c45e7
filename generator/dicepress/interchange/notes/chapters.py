"""Somebody's Markdown notes as a chapter, with their tables set as the book's own."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from dicepress.blocks.chapters.note_names import LINK_SETTINGS
from dicepress.blocks.chapters.vault import Vault
from dicepress.interchange.found import ImportedFile, ImportedTable
from dicepress.interchange.notes.borrowed_fields import BorrowedFields
from dicepress.interchange.notes.note_blocks import rewritten_lines
from dicepress.interchange.notes.note_links import NoteLinks
from dicepress.interchange.notes.note_properties import properties
from dicepress.interchange.notes.table_embeds import with_tables_embedded
from dicepress.interchange.prose import declared_title, from_markdown, literal, plain
from dicepress.interchange.readers.lists import unquoted
from dicepress.latest import Latest
from dicepress.markdown.audience import has_secret
from dicepress.markdown.dialects.registry import IN_NOTES
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.markdown.translation import Translator
from dicepress.problems import Problem

_parsed_notes: Latest[ParsedFile] = Latest(room=1_000_000)
_KEPT_SETTINGS = (*LINK_SETTINGS, "parent", "grand_parent")
_LONGEST_SHORT_FACT = 50
_NOT_PROSE = ("heading", "box_marker", "callout", "page_break", "furniture")


class NoteAsChapter(NamedTuple):
    """`files` are the pictures and other notes that the note shows. `problems` warn of what is left out."""

    text: str
    files: set[Path]
    problems: list[Problem]


def as_chapter(note: ImportedFile, vault: Vault, tables: dict[str, ImportedTable] | None = None) -> NoteAsChapter:
    """The note as a book's chapter. Its `tables` are shown by these names, or else by their own."""
    text = note.source or ""
    parsed = _parsed_notes.of_text(note.file, text, lambda: ParsedFile(text, note.file, "notes"))
    links = NoteLinks(parsed, vault)
    tables = {table.name: table for table in note.tables} if tables is None else tables
    lines = with_tables_embedded(parsed, rewritten_lines(parsed, links), tables, note.monsters)
    if parsed.matter.text:
        lines[: parsed.matter.text.count("\n") + 1] = _front_matter_lines(parsed)
        _add_properties(lines, parsed, links)
    return NoteAsChapter(parsed.with_pictures("\n".join(lines)), links.files, [*parsed.omissions(), *links.problems])


def _front_matter_lines(parsed: ParsedFile) -> list[str]:
    """What is kept of the front matter: the mark of a secret, and what names the note or puts it under another.

    The title becomes a heading, unless the note has such a heading already.
    """
    matter = parsed.matter
    length = matter.text.count("\n") + 1
    settings = [f"{key}: {matter.fields[key]}" for key in _KEPT_SETTINGS if matter.fields.get(key)]
    # Front matter that lacks its last line may run to a later rule, and take in the start of a secret.
    starts_secret = any(secret.start < len(matter.text) < secret.end for secret in parsed.secrets)
    settings += ["secret: true"] if matter.secret or starts_secret else []
    title = declared_title(parsed)
    needs_heading = bool(title) and not any(node.tag == "h1" for node in parsed.blocks())
    if title and not needs_heading and not has_secret(title) and length > len(settings) + 2:
        settings.append(f"title: {matter.fields['title'] if title == matter.title else literal(title)}")
    kept = ["---", *settings, "---"] if settings else []
    kept += [f"# {literal(title)}"] if needs_heading else []
    return [*kept, *[""] * (length - len(kept))]


def _add_properties(lines: list[str], parsed: ParsedFile, links: NoteLinks) -> None:
    """Put the facts in the front matter under the note's title. Its own lines go, to keep the rest in place."""
    translate = Translator(IN_NOTES, parsed.file, parsed.text, mends_emphasis=True).translate
    in_matter = range(parsed.matter.text.count("\n") + 1)
    filled = BorrowedFields(links.vault, links.name).filled
    shown, hidden = (
        [links.rewrite(translate(filled(each)), in_matter) for each in part] for part in properties(parsed)
    )
    if not shown and not hidden:
        return
    first = next(iter(parsed.tree.children), None)
    # By their class a screen tells them from the note's rules.
    blocks = [f"::: {{.properties}}\n{_run_together(shown)}\n:::"] if shown else []
    blocks += [f"::: {{.secret .properties}}\n{_run_together(hidden)}\n:::"] if hidden else []
    text = "\n\n".join(["", *blocks]) + "\n"
    lines[lines_of(first).stop - 1 if first and first.tag == "h1" else in_matter[-1]] += text
    for number in [number for number in reversed(in_matter) if not lines[number]][: text.count("\n")]:
        del lines[number]


def _run_together(paragraphs: list[str]) -> str:
    """Short facts share a line. Each other one has its own, and a list ends the paragraph."""
    lines: list[str] = []
    for is_short, run in groupby(paragraphs, lambda each: len(each) <= _LONGEST_SHORT_FACT and "\n" not in each):
        facts = list(run)
        lines += ["\xa0· ".join(facts)] if is_short else facts
    return "".join(each + ("\n\n" if "\n" in each else "  \n") for each in lines).strip()


def chapter_texts(notes: list[ImportedFile], folder: Path) -> tuple[dict[str, str], list[Problem]]:
    """Each note as a chapter, by its path in the folder, and the warnings. Of each kind of omission there is one."""
    vault, texts, problems = Vault(folder), {}, []
    for note in notes:
        chapter = as_chapter(note, vault)
        texts[Path(note.file).relative_to(folder).as_posix()] = chapter.text
        problems += chapter.problems
    return texts, once_each(problems)


def once_each(problems: list[Problem]) -> list[Problem]:
    """Of the warnings that say the same, the first, with the number of other files that it holds for."""
    files = Counter(message for message, _ in {(each.message, each.where and each.where.file) for each in problems})
    first: dict[str, Problem] = {}
    for problem in problems:
        first.setdefault(problem.message, problem)
    return [
        problem._replace(message=f"{message}, in {files[message]} files") if files[message] > 1 else problem
        for message, problem in first.items()
    ]


def has_more_prose(document: ImportedFile, vault: Vault) -> bool:
    """Whether the notes say anything, besides their headings, that their tables do not hold."""
    if document.monsters:
        return True
    held = " ".join(plain(f"{table.title} {table.text}") for table in document.tables)
    chapter = as_chapter(document, vault, {str(n): replace(table) for n, table in enumerate(document.tables)})
    parsed = ParsedFile(chapter.text, document.file, "notes")
    blocks = (node for node in parsed.blocks() if node.type not in _NOT_PROSE)
    lines = (unquoted(parsed.lines[number]) for node in blocks for number in lines_of(node))
    said = (plain(from_markdown(line)) for line in lines if not line.startswith(("![](#", "![-](#")))
    return bool(chapter.files) or any(re.search(r"\w", words) and words not in held for words in said)
