"""Markdown notes and pasted text: their pipe tables, HTML tables and lists, under their headings."""

import re
from bisect import insort
from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from dicepress.interchange.found import CellGrid, ImportedFile, Surroundings, within_limits
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.prose import declared_title, from_markdown, literal
from dicepress.interchange.readers.block_ids import note_name, rolled_blocks
from dicepress.interchange.readers.boxed_tables import boxed_tables
from dicepress.interchange.readers.html import grids_in_html
from dicepress.interchange.readers.inner_tables import InnerTable, inner_table
from dicepress.interchange.readers.list_tables import list_grid, named_list_grid
from dicepress.interchange.readers.lists import item_in, read_list, unquoted
from dicepress.interchange.readers.monsters import monsters_in
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.readers.prose_reader import MAY_NAME_DIE, ProseReader
from dicepress.interchange.readers.rows_in_place import tables_in_place
from dicepress.interchange.readers.secrecy import with_secrets_marked
from dicepress.interchange.readers.spills import note_spill
from dicepress.interchange.titles import caption_in
from dicepress.interchange.which_die.die_names import dice_in, is_die_heading
from dicepress.interchange.which_die.told_dice import orders_by_table
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.problems import Location, Problem, Text

_PLAIN_CODE = ("", "text", "txt", "plain", "plaintext")
_MAY_SPEAK_OF_DICE = re.compile(rf"{MAY_NAME_DIE.pattern}|roll")


def _is_prose(node: SyntaxTreeNode) -> bool:
    """Whether a block's lines may be the rows of a list, which referees number in more ways than Markdown has."""
    if node.type == "heading":
        return len(lines_of(node)) > 2  # Lines of text above a rule of equals signs.
    if node.type == "furniture":
        # A row may be only Dice Roller's button for another table.
        return node.content.startswith("`dice") and node.parent is not None and node.parent.type == "list_item"
    if node.type in ("box_marker", "callout"):
        holder = node.parent.parent if node.type == "callout" and node.parent else node.parent
        return holder is not None and holder.type == "list_item"
    return node.type in ("paragraph", "code_block")


def _holds_dice_table(code: str) -> bool:
    return code.count("\n") > 2 and is_die_heading(code.partition("\n")[0].strip("| ").split("|")[0])


def _inner_grid(inner: InnerTable, where: Location, lines: range) -> CellGrid:
    """The table in a cell. It is printed after the table that holds it, and the cell's first line may be its title."""
    rows = [[Text(from_markdown(cell), where) for cell in row] for row in inner.rows]
    title = caption_in(from_markdown(inner.around.partition("<br>")[0]) or ".")
    return CellGrid(rows, where, Surroundings((title,) if title else ()), lines, inner.block_id)


class ToldElsewhere(NamedTuple):
    """What other notes say to roll: the ids of this note's blocks, and their orders by the slug of a table's name."""

    blocks: Set[str] = frozenset()
    orders: Mapping[str, str] = {}


_NOTHING_TOLD = ToldElsewhere()


class _TableFinder:
    """Walks the parser's blocks once. The prose between them goes to a reader of its own."""

    def __init__(self, parsed: ParsedFile, convert: Callable[[str], str], lists: bool, told: ToldElsewhere) -> None:
        self.parsed, self.file, self.lines = parsed, parsed.file, list(parsed.lines)
        self.convert, self.lists = convert, lists
        self.outline = Outline(parsed.file, {**told.orders, **orders_by_table(parsed.lines)})
        self.prose = ProseReader(
            parsed, self.lines, convert, self.outline, is_pasted=convert is literal, lists=lists, rolled=told.blocks
        )
        self.grids = self.prose.grids
        self.grids_in_place: list[CellGrid] = []
        self.problems: list[Problem] = []

    def find(self) -> ImportedFile:
        for node in self.parsed.blocks():
            if node.type in ("furniture", "page_break") and not _is_prose(node):
                # A list may run on in the next column or page.
                self.lines[lines_of(node).start : lines_of(node).stop] = [""] * len(lines_of(node))
            elif not _is_prose(node):
                self.prose.read_to(lines_of(node).start)
                if self.prose.index <= lines_of(node).start:
                    self._read_block(node)
                    self.prose.index = lines_of(node).stop
        self.prose.read_to(len(self.lines))
        in_place = [*self._read_numbered_headings(), *self.grids_in_place] if self.lists else []
        tables = tables_in(self.grids, self.prose.other_lists)
        for table in tables:
            note_spill(table, self.lines)
        if self.lists:
            tables += tables_in_place(self.parsed, tables, in_place, self.convert)
        matter = self.parsed.matter
        title = literal(declared_title(self.parsed)) or self.outline.title
        return ImportedFile(self.file, tables, self.problems, title, dict(matter.credits))

    def _read_numbered_headings(self) -> list[CellGrid]:
        """Headings for each face of a die stay, and a table of them goes on the blank line above the first.

        The result is the tables that have no such line, or whose rows are the titles of boxes.
        """
        in_place = []
        for family, roll in self.outline.numbered_by_dice():
            above = (family.rows[0][0].where.line or 1) - 2
            grid = CellGrid(family.rows, family.rows[0][0].where, family.context, range(above, above + 1))
            table = named_list_grid(grid) if all(words for _, words in family.rows) else None
            if table and not (family.are_boxes or family.texts_below) and above >= 0 and not self.lines[above].strip():
                insort(self.grids, table, key=lambda each: each.lines.start)
            elif table:
                in_place.append(table._replace(lines=range(above + 1, family.rows[-1][0].where.line)))
            elif not family.are_boxes and dice_in(family.above):
                message = f"these headings look like the rows of a {roll} table, but they are not checked"
                mend = "Write them as a table or a numbered list."
                self.problems.append(Problem(message, grid.where, mend, "warning", "unread"))
        return in_place

    def _read_block(self, node: SyntaxTreeNode) -> None:
        if node.type == "heading":
            # A logo or a footnote in a heading is no part of a title unless it is all of it.
            typed = node.children[0].content
            words = from_markdown(re.sub(r"!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]", "", typed).strip() or typed)
            self.outline.heading(int(node.tag[1]), words, self.parsed.place(node))
        elif node.type in ("callout", "box_marker") and node.content:
            self.outline.box_title(f"**{self.convert(node.content)}**", self.parsed.place(node))
        elif node.type == "pipe_table":
            self._read_pipe_table(node)
        elif node.type == "html_block":
            self.grids += grids_in_html(node.content, self.file, self.parsed.typed, lines_of(node).start, self.outline)
        elif node.type == "fence" and self.lists:
            self._read_fence(node)

    def _read_fence(self, node: SyntaxTreeNode) -> None:
        """A code block that holds nothing but ranges and their results is read as a list."""
        lines = lines_of(node)
        inner, is_markdown = range(lines.start + 1, lines.stop - 1), node.info.strip() in ("markdown", "md")
        is_plain = is_markdown or node.info.strip() in _PLAIN_CODE
        if inner and is_plain and all((item := item_in(self.lines[at])) and item.key for at in inner):
            rows, end = read_list(self.file, self.lines, inner, self.convert)
            grid = list_grid(self.prose.grid(rows, rows[0][0].where, self.outline.context(), lines), is_pasted=False)
            if grid and end == inner.stop:
                self.outline.take()
                self.grids.append(grid)
        elif is_plain and (grids := self._tables_in_code(inner, from_markdown if is_markdown else literal)):
            self.grids += grids
        elif not (is_plain and self._read_code_as_prose(inner)) and _holds_dice_table(node.content):
            message = "this looks like a dice table, but it is in a code block, so it is not read"
            where = self.parsed.line_place(lines_of(node).start + 1)
            self.problems.append(Problem(message, where, "Remove the fences around it.", "warning", "unread"))

    def _tables_in_code(self, inner: range, convert: Callable[[str], str]) -> list[CellGrid]:
        """The dice tables that are drawn in a code block. A line just above one may be its title."""
        grids = []
        for rows, lines in boxed_tables(self.file, self.lines, inner, convert):
            above = literal(unquoted(self.lines[lines.start - 1])) if lines.start > inner.start else ""
            context = self.outline.take()
            if above and (title := caption_in(above)):
                context = context._replace(headings=(title, *context.headings))
            grids.append(CellGrid(rows, rows[0][0].where, context, lines))
        return grids

    def _read_code_as_prose(self, inner: range) -> bool:
        """Notes are often typed in a code block. Rows that have a line each leave it, and any others stay in place."""
        if not any(
            _MAY_SPEAK_OF_DICE.search(line) for line in (self.outline.last_words, *self.lines[inner.start : inner.stop])
        ):
            return False
        grids = self.prose.tables_apart(self.parsed, self.lines, inner, literal)
        for grid in grids:
            is_apart = len(grid.rows) == len(grid.lines) and not grid.around
            (self.grids if is_apart else self.grids_in_place).append(grid)
        return bool(grids)

    def _read_pipe_table(self, node: SyntaxTreeNode) -> None:
        rows, within = [], []
        for row in node.meta["rows"]:
            line = self.parsed.line_place(row.line)
            within_limits(len(node.meta["rows"]), row.typed, line)
            cells = [
                Text(from_markdown(cell), line._replace(column=column, width=len(cell) or 1))
                for cell, column in row.cells
            ]
            if inner := inner_table(row.cells[-1][0]):
                cells[-1] = Text(from_markdown(inner.around), cells[-1].where)
                within.append(_inner_grid(inner, cells[-1].where, lines_of(node)))
            elif row.typed > len(cells):
                message = f"this row has too many cells: {row.typed}, in a table of {len(cells)} columns"
                mend = "Write a pipe that belongs to the text as \\|. The text is kept."
                self.problems.append(Problem(message, cells[-1].where, mend, "warning", "cells"))
            rows.append(cells)
        if caption := node.meta.get("caption"):
            self.outline.paragraph(f"Table: {from_markdown(caption)}")
        self.grids.append(self.prose.grid(rows, self.parsed.place(node), self.outline.take(), lines_of(node)))
        self.grids += within
        self.outline.rolls.columns(rows[0])


def _read(text: str, file: str, convert: Callable[[str], str], lists: bool, told: ToldElsewhere) -> ImportedFile:
    parsed = ParsedFile(text, file, "notes")
    whole = _TableFinder(parsed, convert, lists, told).find()
    if not parsed.secrets:
        return _with_monsters(whole, parsed)
    for_players = _TableFinder(ParsedFile(text, file, "notes", for_players=True), convert, lists, told).find()
    if parsed.matter.secret:
        whole.secret, for_players.title = True, ""
    return _with_monsters(with_secrets_marked(whole, for_players), parsed)


def _with_monsters(document: ImportedFile, parsed: ParsedFile) -> ImportedFile:
    """A monster's table of scores is no table of the book, and rows in one of its paragraphs stay there."""
    apart = [table for table in document.tables if not table.around and not table.in_place]
    document.monsters = monsters_in(parsed, apart)
    taken = {number for monster in document.monsters for number in monster.lines}
    for table in document.tables:
        table.in_place |= bool(table.around) and table.lines[0].start in taken
    document.tables = [
        table for table in document.tables if table.in_place or not (table.lines and table.lines[0].start in taken)
    ]
    return document


def read_markdown(text: str, file: str, lists: bool = True, told: ToldElsewhere = _NOTHING_TOLD) -> ImportedFile:
    own = {name for note, name in rolled_blocks(text, file) if note == note_name(file)}
    document = _read(text, file, from_markdown, lists, told._replace(blocks=own.union(told.blocks)))
    document.source = text
    return document


def read_pasted(text: str, file: str) -> ImportedFile:
    """Plain text, in which a numbered list is taken for a table more readily."""
    return _read(text, file, literal, lists=True, told=_NOTHING_TOLD)
