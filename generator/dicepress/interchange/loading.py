"""Loads and checks other people's files and folders of tables as if they were books."""

from pathlib import Path
from statistics import mode

from dicepress.checks.report import Report, joined
from dicepress.files import name_of
from dicepress.interchange.checking import check_documents
from dicepress.interchange.documents import read_documents
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notes.blank_templates import without_blank_templates
from dicepress.interchange.notes.book_titles import book_title
from dicepress.interchange.notes.chapters import chapter_texts
from dicepress.interchange.notes.note_language import plain_language
from dicepress.interchange.notes.note_order import in_reading_order
from dicepress.interchange.tree import book_tree
from dicepress.interchange.whole_tables import with_parts_made_whole
from dicepress.problems import DicepressError, Location, Problem, Text, has_errors
from dicepress.rulebook.compiled import Rulebook, compile_book

_FORMATS_READ = (
    "Tables are read from Markdown, Word, HTML, spreadsheets, numbered lists, "
    "and the files of Foundry, Datasworn and Hex Describe."
)


def load_foreign(path: Path) -> tuple[Rulebook, Report]:
    """A book of all the tables here, with the Markdown files as its chapters, and the report on those tables."""
    documents, folder = read_documents(path), path if path.is_dir() else path.parent
    tables = [table for document in documents for table in document.tables]
    notes = [document for document in documents if document.source and document.source.strip()]
    if not tables and not notes:
        raise no_tables(path, documents)
    report = check_read(path, documents)
    texts, warnings = chapter_texts(in_reading_order(without_blank_templates(notes, folder), folder), folder)
    entries = {**title_and_credits(path, documents), "chapters": list(texts), "from_notes": "true"}
    book = compile_book(book_tree(entries, with_parts_made_whole(tables), Location(str(path))), name_of(path), folder)
    book.texts.update(texts)
    book.is_foreign = True
    book.problems += [problem for document in documents for problem in document.problems if problem.severity == "error"]
    return book, joined(report, Report(problems=tuple(warnings)))


def check_read(path: Path, documents: list[ImportedFile]) -> Report:
    """The report on the files that were read from this path."""
    report = check_documents(documents)
    if report.tables or report.problems:
        return report
    empty = Problem("no dice tables were found here", Location(str(path)), _FORMATS_READ, "warning", "empty")
    return Report(problems=(empty,))


def no_tables(path: Path, documents: list[ImportedFile]) -> DicepressError:
    """The error for files that gave no tables: why they could not be read, or else that they have none."""
    problems = [problem for document in documents for problem in document.problems]
    if not has_errors(problems):
        problems.append(Problem("no tables were found here", Location(str(path)), _FORMATS_READ, kind="empty"))
    return DicepressError(*problems)


def title_and_credits(path: Path, documents: list[ImportedFile]) -> dict[str, object]:
    """The first entries of a book, and its stat blocks."""
    entries: dict[str, object] = {"title": book_title(path, documents)}
    for key in ("author", "licence"):
        if given := dict.fromkeys(each.credits[key] for each in documents if key in each.credits):
            entries[key] = "; ".join(given)
    if len(documents) == 1 and "subtitle" in documents[0].credits:
        entries["subtitle"] = documents[0].credits["subtitle"]
    if languages := [each.credits["language"] for each in documents if "language" in each.credits]:
        entries["language"] = mode(languages)
    elif language := plain_language(documents):
        entries["language"] = language
    if monsters := [monster for each in documents for monster in each.monsters]:
        entries["stat_blocks"] = {Text(monster.name, monster.where): monster.tree() for monster in monsters}
    return entries
