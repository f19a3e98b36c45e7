"""Tables on their way into a book of their own, and out to other tools."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from dicepress.blocks.writer import Writer
from dicepress.checks.report import Report, joined
from dicepress.dice.api import spelled
from dicepress.dice.code import EXPLODES
from dicepress.dice.tokens import key
from dicepress.files import read_bytes, write_whole
from dicepress.interchange.outgoing import Entry, Outgoing
from dicepress.interchange.tidy import book_yaml
from dicepress.interchange.tree import book_tree, located, named
from dicepress.pipeline.creating import create, refuse_existing
from dicepress.pipeline.foreign import check_found, credits_of, no_tables, read_documents, title_of
from dicepress.problems import (
    DicepressError,
    Location,
    Problem,
    Text,
    UsageError,
    collecting,
    fault,
    has_errors,
    suggest,
)
from dicepress.rulebook.compiled import Rulebook
from dicepress.rulebook.definitions.columns import cell
from dicepress.rulebook.definitions.tables import Table
from dicepress.rulebook.prose import heading
from dicepress.rulebook.ranges import Range, range_of

# Each format's writer, and whether it takes tables that have no roll.
FORMATS = {
    "foundry": ("foundry", False),
    "markdown": ("markdown", True),
    "csv": ("delimited", True),
    "roll20": ("roll20", False),
}


class Written(NamedTuple):
    """What an import or export wrote."""

    files: tuple[Path, ...]
    tables: int
    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)


def import_tables(paths: Sequence[Path], out: Path) -> Written:
    """Write the tables of these files and folders as a new book. One with a fault is kept, to be mended."""
    if out.suffix.lower() not in (".yaml", ".yml"):
        raise UsageError(Problem(f'"{out}" is not the name of a YAML file', None, "Write, say, -o my-game.yaml"))
    refuse_existing([out])
    documents = [document for path in dict.fromkeys(paths) for document in read_documents(path)]
    tables = named(table for document in documents for table in document.tables)
    unread = [problem for document in documents for problem in document.problems]
    if not tables or has_errors(unread):
        raise no_tables(paths[0], documents)
    report = joined(check_found(tables), Report(problems=tuple(unread)))
    comments: dict[str, list[str]] = {}
    for name, table in tables.items():
        reasons = [table.excused[kind] for kind in sorted(table.intended)]
        comments[name] = list(dict.fromkeys(["Its die is inferred."] * table.inferred + reasons))
    where = Location(str(out))
    tree = book_tree(title_of(paths[0] if len(paths) == 1 else out, documents), tables, where)
    create({out: book_yaml(located({"title": "", **credits_of(documents)}, where) | tree, comments).encode()})
    return Written((out,), len(tables), report.problems)


def _tells_secrets(book: Rulebook, table: Table) -> bool:
    players = Writer(book, "players")
    for text in (text for row in table.rows for text in (row.text, *row.cells.values())):
        players.inline(text, players.voice.notation(table))
    return not players.may_see(table.code.uses) or any(problem.kind == "secret" for problem in players.problems)


def _outgoing(writer: Writer, table: Table, problems: list[Problem]) -> Outgoing:
    """The table as the referee would read it, at its inputs' defaults."""
    place, headings = writer.voice.notation(table), {key(name): words for name, words in table.model.columns.items()}
    more = [name for name, words in headings.items() if name not in ("range", "text") and words != "-"]
    has_text = not more or (headings.get("text") != "-" and any(row.text for row in table.rows))
    ranges, chances = table.ranges, {}
    if table.roll:
        spread = table.swept[0][1].chances()
        if table.ranges and all(total == int(total) for total in spread):
            chances = {int(total): chance for total, chance in spread.items()}
        else:
            # Names and fractions are numbered.
            chances = dict(enumerate(spread.values(), 1))
            places = [table.routes.find(value) for value in spread]
            ranges = [
                range_of(n for n, found in enumerate(places, 1) if row in found) for row in range(len(table.rows))
            ]
    rows = []
    for number, row in enumerate(table.rows):
        label = table.ranges[number].printed() if table.ranges else heading(row.range or "")
        text = writer.inline(row.text or (Text(label) if table.roll and not table.ranges else None), place)
        cells = [text] * has_text + [writer.inline(cell(row, name), place) for name in more]
        rows.append(Entry(ranges[number] if ranges else Range(()), tuple(map(str, cells)), writer.inline(Text(label))))
    outgoing = Outgoing(
        name=str(table.name),
        title=writer.html(writer.voice.title(table.name), table.name.where),
        text="<br>".join(part.html for part in writer.paragraphs(table.model.text or table.model.long, place)),
        key_heading=writer.inline(headings.get("range")).strip("-"),
        headings=tuple(str(writer.inline(headings.get(name))) for name in ["text"] * has_text + more),
        rows=tuple(rows),
        roll=str(table.model.roll or ""),
        chances=chances,
        exact=not table.roll or EXPLODES not in table.roll.uses,
        secret=table.model.secret or _tells_secrets(writer.book, table),
        where=table.name.where,
    )
    given = [each for each in table.inputs.values() if table.roll and each.local.slot in table.roll.free]
    if given:
        defaults = " and ".join(f"{each.name} is {spelled(each.default)}" for each in given)
        problems.append(outgoing.warning(f"is exported with the odds that it has when {defaults}"))
    return outgoing


def export_book(book: Rulebook, to: str, out: Path, force: bool = False) -> Written:
    """Write a sound book's tables for another tool."""
    if to.lower() not in FORMATS:
        raise UsageError(Problem(f'there is no format "{to}"', None, suggest(to, FORMATS), kind="name"))
    module, takes_lookups = FORMATS[to.lower()]
    writer, tables = Writer(book), []
    problems = writer.problems
    for table in book.tables.values():
        if not table.model.hidden and not table.roll and not takes_lookups:
            message = f'table "{table.name}" has no roll, so it is left out'
            problems.append(Problem(message, table.name.where, "Markdown and CSV can hold it.", "warning", "export"))
        elif not table.model.hidden:
            with collecting(problems):
                tables.append(_outgoing(writer, table, problems))
    if has_errors(problems):
        raise DicepressError(*problems)
    if not tables:
        raise DicepressError(*problems, Problem("there are no tables to export", book.model.title.where, kind="empty"))
    write = import_module(f"dicepress.interchange.writers.{module}").write
    files = {out / name: content for name, content in write(book.name, tables, problems).items()}
    changed = [path for path, content in files.items() if os.path.lexists(path) and read_bytes(path) != content]
    if changed and not force:
        mend = "Choose another folder with --out, or replace it with --force."
        raise fault("this file is already there, with other content", Location(str(changed[0])), mend, "file")
    for path, content in files.items():
        write_whole(path, content)
    return Written(tuple(files), len(tables), tuple(problems))
