"""Markdown notes and pasted text: their pipe tables, HTML tables and lists, under their headings."""

import re
from bisect import insort
from collections.abc import Callable, Mapping, Set
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from dicepress.interchange.found import CellGrid, Cells, ImportedFile, Surroundings, within_limits
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.prose import from_markdown, literal
from dicepress.interchange.readers.block_ids import block_id, note_name, rolled_blocks
from dicepress.interchange.readers.boxed_tables import aligned_table, boxed_tables
from dicepress.interchange.readers.html import grids_in_html, read_html_list
from dicepress.interchange.readers.inner_tables import InnerTable, inner_table
from dicepress.interchange.readers.list_tables import dice_named_for_list, list_grid, named_list_grid, other_list_grid
from dicepress.interchange.readers.lists import indent_of, item_in, read_list, unquoted
from dicepress.interchange.readers.loose_rows import as_list_lines
from dicepress.interchange.readers.monsters import monsters_in
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.readers.pasted import is_header, is_over_first_row, label_above, read_headed, read_unnumbered
from dicepress.interchange.readers.rows_in_place import tables_in_place
from dicepress.interchange.readers.run_ins import LIST_MARK, LONGEST_RUN_IN, listed_under_die, run_in
from dicepress.interchange.readers.secrecy import with_secrets_marked
from dicepress.interchange.readers.spills import note_spill
from dicepress.interchange.roll_cells import range_in
from dicepress.interchange.titles import caption_in
from dicepress.interchange.which_die.die_names import dice_in, faces, is_die_heading, without_dice
from dicepress.interchange.which_die.told_dice import orders_by_table, picks_a_row
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.problems import Location, Problem, Text
from dicepress.rulebook.ranges import Range

_PLAIN_CODE = ("", "text", "txt", "plain", "plaintext")
_FURTHEST_PARENT, _NEAR_BELOW = 10, 5
_MOST_RUN_IN_LINES = 50
_MAY_NAME_DIE = re.compile(r"(?i)[dwkкдtnק][0-9%]|sided|percentile")
_MAY_SPEAK_OF_DICE = re.compile(rf"{_MAY_NAME_DIE.pattern}|roll")
_MARKUP = re.compile(r"[*_`<>\[\\{%=~&]|:::")
_SUMMARY = re.compile(r"(?:<details[^<>]*>)?<summary>.*</summary>")
_POINTS_UP = re.compile(
    r"(?i)\b(?:(?:table|list|chart) above|above (?:table|list|chart)|otherwise|other (?:roll|result)|"
    r"this (?:table|list|chart)|(?:to|from) (?:the|this|your) (?:roll|result))"
)


def _is_prose(node: SyntaxTreeNode) -> bool:
    """Whether a block's lines may be the rows of a list, which referees number in more ways than Markdown has."""
    if node.type == "heading":
        return len(lines_of(node)) > 2  # Lines of text above a rule of dashes.
    if node.type in ("box_marker", "callout"):
        holder = node.parent.parent if node.type == "callout" and node.parent else node.parent
        return holder is not None and holder.type == "list_item"
    return node.type in ("paragraph", "code_block")


def _key_of(line: str) -> Range | None:
    item = item_in(line)
    return (range_in(item.key) or Range(())) if item and item.text.strip("*_") else None


def _carries_on(line: str, are_columns: bool) -> bool:
    """Whether a line is more of the rows above: it starts with a number, or in the middle of a sentence."""
    item, words = item_in(line), unquoted(line)
    if are_columns:
        return bool(item and item.key)
    return (words[:1].islower() or words[:1].isdigit()) and not item


def _holds_dice_table(code: str) -> bool:
    return code.count("\n") > 2 and is_die_heading(code.partition("\n")[0].strip("| ").split("|")[0])


def _prints_die(grid: CellGrid) -> bool:
    trial = grid._replace(rows=[[*row] for row in grid.rows])
    return any(table.roll and not table.guessed for table in tables_in([trial]))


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
    """Walks the parser's blocks once. The prose between them is read from `index`, line by line, for its lists."""

    def __init__(self, parsed: ParsedFile, convert: Callable[[str], str], lists: bool, told: ToldElsewhere) -> None:
        self.parsed, self.file, self.lines = parsed, parsed.file, list(parsed.lines)
        self.convert, self.lists, self.is_pasted = convert, lists, convert is literal
        self.outline, self.rolled = Outline(parsed.file, {**told.orders, **orders_by_table(parsed.lines)}), told.blocks
        self.index = 0
        self.grids: list[CellGrid] = []
        self.other_lists: list[CellGrid] = []
        self.grids_in_place: list[CellGrid] = []
        self.problems: list[Problem] = []
        self.paragraph: list[str] = []
        # The end and the indent of each list that the reader is in, which was no table. The innermost is last.
        self.prose_lists: list[tuple[int, int]] = []

    def find(self) -> ImportedFile:
        for node in self.parsed.blocks():
            if node.type in ("furniture", "page_break"):
                # A list may run on in the next column or page.
                self.lines[lines_of(node).start : lines_of(node).stop] = [""] * len(lines_of(node))
            elif not _is_prose(node):
                self._read_prose(lines_of(node).start)
                if self.index <= lines_of(node).start:
                    self._read_block(node)
                    self.index = lines_of(node).stop
        self._read_prose(len(self.lines))
        in_place = [*self._read_numbered_headings(), *self.grids_in_place] if self.lists else []
        tables = tables_in(self.grids, self.other_lists)
        for table in tables:
            note_spill(table, self.lines)
        if self.lists:
            tables += tables_in_place(self.parsed, tables, in_place, self.convert)
        matter = self.parsed.matter
        title = literal(matter.title) or self.outline.title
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
            if table and not family.are_boxes and above >= 0 and not self.lines[above].strip():
                insort(self.grids, table, key=lambda each: each.lines.start)
            elif table:
                in_place.append(table._replace(lines=range(above + 1, family.rows[-1][0].where.line)))
            elif not family.are_boxes:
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
        inner, is_plain = range(lines.start + 1, lines.stop - 1), node.info.strip() in _PLAIN_CODE
        if inner and is_plain and all((item := item_in(self.lines[at])) and item.key for at in inner):
            rows, end = read_list(self.file, self.lines, inner, self.convert)
            grid = list_grid(self._grid(rows, rows[0][0].where, self.outline.context(), lines), is_pasted=False)
            if grid and end == inner.stop:
                self.outline.take()
                self.grids.append(grid)
        elif is_plain and (grids := self._tables_in_code(inner)):
            self.grids += grids
        elif not (is_plain and self._read_code_as_prose(inner)) and _holds_dice_table(node.content):
            message = "this looks like a dice table, but it is in a code block, so it is not read"
            where = self.parsed.line_place(lines_of(node).start + 1)
            self.problems.append(Problem(message, where, "Remove the fences around it.", "warning", "unread"))

    def _tables_in_code(self, inner: range) -> list[CellGrid]:
        """The dice tables that are drawn in a code block. A line just above one may be its title."""
        grids = []
        for rows, lines in boxed_tables(self.file, self.lines, inner):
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
        reader, context = copy(self), self.outline.context()
        reader.convert, reader.index, reader.outline = literal, inner.start, Outline(self.file)
        reader.grids, reader.other_lists, reader.paragraph, reader.prose_lists = [], [], [], []
        for level, heading in enumerate(reversed(context.headings), 1):
            reader.outline.heading(level, heading)
        reader.outline.paragraph(context.intro)
        reader._read_prose(inner.stop)
        grids = list(filter(_prints_die, reader.grids))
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
        self.grids.append(self._grid(rows, self.parsed.place(node), self.outline.take(), lines_of(node)))
        self.grids += within
        self.outline.rolls.columns(rows[0])

    def _grid(self, rows: list[Cells], where: Location, context: Surroundings, lines: range) -> CellGrid:
        name = block_id(self.parsed.typed, lines)
        later = filter(None, map(unquoted, self.lines[lines.stop : lines.stop + _NEAR_BELOW]))
        below, beyond = next(later, ""), next(later, "#")
        # An order that has more under it in its section may be for that.
        if _POINTS_UP.search(below[:300]) or (
            beyond.startswith(("#", "---")) and picks_a_row(below) and ":" not in below
        ):
            context = context._replace(below=self.convert(below[:300]))
        return CellGrid(rows, where, context, lines, name, name.lower() in self.rolled)

    def _read_prose(self, end: int) -> None:
        while self.index < end:
            line, below = unquoted(self.lines[self.index]), "".join(self.lines[self.index + 1 : self.index + 2])
            item = item_in(line) if self.lists else None
            if not line.strip("-*_= "):
                self._end_paragraph()
                self.index += 1
            elif self.lists and _SUMMARY.fullmatch(line):
                self._end_paragraph()
                self.outline.box_title(self.convert(line), self.parsed.line_place(self.index))
                self.index += 1
            elif self.lists and (self._read_aligned(end) or self._read_loose_rows(end)):
                continue
            elif item and (item.marked or not self.paragraph or item_in(below)):
                self._read_list(end)
            elif self.lists and (html_list := read_html_list(self.file, self.lines, range(self.index, end))):
                self._take_html_list(*html_list)
            elif not (self._may_be_pasted(line, end) and self._read_pasted(line)) and not self._read_run_in(end):
                self.paragraph.append(line)
                self.index += 1
        self._end_paragraph()

    def _read_aligned(self, end: int) -> bool:
        """Read a table whose columns are lined up with spaces, under a header that starts with its die."""
        table = aligned_table(self.file, self.lines, range(self.index, end), self.convert)
        if not table or self.is_pasted:
            return False
        self._end_paragraph()
        return self._take(self._grid(table.rows, table.rows[0][0].where, self.outline.context(), table.lines))

    def _read_loose_rows(self, end: int) -> bool:
        """Read rows that are under the name of their die, in a form that is no ordinary list."""
        start, above = self.index, "".join(self.paragraph[-1:])
        if above and not (above.rstrip("*_ \\").endswith((":", ".", ")")) or len(above) < 60):
            return False
        if not _MAY_NAME_DIE.search(above or self.outline.last_words):
            return False
        context = self.outline.context(self.convert(above)) if above else self._list_context(start)
        ends = {
            total for die in dice_named_for_list(context) for total in (*faces(die.roll)[:1], *faces(die.roll)[-1:])
        }
        if not ends:
            return False
        intro = context.intro.rstrip("*_")
        is_label = not intro or (bool(dice_in(intro)) and (intro.endswith(":") or len(intro.split()) <= 3))
        for rewritten in as_list_lines(self.lines, range(start, end), ends, is_label):
            typed = {at: self.lines[at] for at in rewritten}
            if all(_key_of(typed[at]) == _key_of(line) for at, line in rewritten.items()):
                break
            for at, line in rewritten.items():
                self.lines[at] = line
            # A row with no number is one line, so the line below is never more of it.
            last = max(rewritten) + 1 if _key_of(rewritten[start]) == Range(()) else end
            rows, stop = read_list(self.file, self.lines, range(start, last), self.convert)
            for at, line in typed.items():
                self.lines[at] = line
            lines = range(start, max(stop, max(rewritten) + 1))
            is_all = len(rows) == sum(map(bool, rewritten.values()))
            if is_all and self._take(named_list_grid(self._grid(rows, rows[0][0].where, context, lines))):
                return True
        first = item_in(self.lines[start])
        if first:
            return bool(first.key) and self._read_run_in(end, are_columns=True)
        return is_label and self._read_listed(context, end)

    def _read_listed(self, context: Surroundings, end: int) -> bool:
        """Read a line of results with commas between them, which stands alone under the name of their die."""
        start, line = self.index, unquoted(self.lines[self.index])
        is_alone = start + 1 == end or not unquoted(self.lines[start + 1])
        if not is_alone or len(line) > LONGEST_RUN_IN or "![" in line or "[^" in line:
            return False
        where, label = self.parsed.line_place(start), context.intro or "".join(context.headings[:1])
        rows = [[Text(str(key), where), Text(text, where)] for key, text in listed_under_die(self.convert(line), label)]
        return bool(rows) and self._take(named_list_grid(self._grid(rows, where, context, range(start, start + 1))))

    def _read_run_in(self, end: int, are_columns: bool = False) -> bool:
        """Read rows that follow their die in one paragraph, or that stand several to a line under it."""
        start, line = self.index, unquoted(self.lines[self.index])
        if not self.lists or not (are_columns or _MAY_NAME_DIE.search(line)):
            return False
        stop = start + 1
        while stop < min(end, start + _MOST_RUN_IN_LINES) and _carries_on(self.lines[stop], are_columns):
            stop += 1
        mark = listed[0] if not are_columns and (listed := LIST_MARK.match(line)) else ""
        typed = " ".join(map(unquoted, self.lines[start:stop])).removeprefix(mark)
        is_plain = len(typed) <= LONGEST_RUN_IN and "![" not in typed and "[^" not in typed
        found = run_in(self.convert(typed)) if is_plain else None
        if not found or found.is_enclosed or (are_columns and len(found.rows) <= stop - start):
            return False
        where = self.parsed.line_place(start)
        rows = [[Text(str(key), where), Text(text, where)] for key, text in found.rows]
        context = self.outline.context(found.before or self.convert("".join(self.paragraph[-1:])))
        grid = self._grid(rows, where, context, range(start, stop))
        return self._take(
            named_list_grid(grid._replace(around=(mark + found.before if found.before else "", found.after)))
        )

    def _take(self, grid: CellGrid | None) -> bool:
        """Keep a list that has turned out to be a table, and go on after it."""
        if grid:
            self._end_paragraph()
            self.outline.take()
            self.grids.append(grid)
            self.index = grid.lines.stop
        return grid is not None

    def _end_paragraph(self) -> None:
        if self.paragraph:
            *before, last = self.paragraph
            # A title often sits straight under a line of prose.
            ends_in_title = len(last) < 60 and last[0] in "*_TtDd12:" and not "".join(before)[-1:].isalnum()
            parts = [before, [last]] if ends_in_title else [self.paragraph]
            for lines in parts:
                self.outline.paragraph(self.convert(" ".join(lines)))
        self.paragraph = []

    def _read_list(self, end: int) -> None:
        if self.is_pasted and len(self.paragraph) == 1 and len(self.paragraph[0]) < 60:
            self.outline.heading(2, self.convert(self.paragraph.pop()))
        self._end_paragraph()
        start, indent = self.index, indent_of(self.lines[self.index])
        self.prose_lists = [(stop, margin) for stop, margin in self.prose_lists if start < stop]
        if any(indent <= margin for _, margin in self.prose_lists):
            self._step_into_item(end)
            return
        rows, self.index = read_list(self.file, self.lines, range(start, end), self.convert)
        items = self._grid(rows, rows[0][0].where, self._list_context(start), range(start, self.index))
        if self._take(list_grid(items, self.is_pasted)):
            return
        self.other_lists += filter(None, [other_list_grid(items)])
        has_inner_list = any(
            indent_of(line) > indent and (item_in(line) or (item_in(above) and _MAY_NAME_DIE.search(above)))
            for above, line in pairwise(self.lines[start : self.index])
        )
        if has_inner_list or any(_MAY_NAME_DIE.search(text) and run_in(text[:LONGEST_RUN_IN]) for _, text in rows):
            self.prose_lists.append((self.index, indent))
            self.index = start
            self._step_into_item(end)
        else:
            for _, text in rows[-_FURTHEST_PARENT:-1]:
                self.outline.rolls.paragraph(text)
            # "On a 6, roll again" may stand for a row of the table below.
            for key, _ in rows:
                if key and "On a" in key.where.source:
                    self.outline.paragraph(self.convert(key.where.source))
            self.outline.list_end(rows[-1][1], is_step=bool(rows[-1][0]))

    def _take_html_list(self, rows: list[Cells], end: int) -> None:
        self._end_paragraph()
        items = self._grid(rows, rows[0][0].where, self.outline.context(), range(self.index, end))
        if not self._take(list_grid(items, is_pasted=False)):
            self.outline.list_end(rows[-1][1], is_step=True)
        self.index = end

    def _list_context(self, start: int) -> Surroundings:
        """A list inside an item such as `Size` or `**Confused**` is titled by that item."""
        context, indent = self.outline.context(), indent_of(self.lines[start])
        if self.is_pasted and (label := label_above(self.lines, start)) and label not in context.headings[:1]:
            return context._replace(headings=(label, *context.headings))
        for line in reversed(self.lines[max(start - _FURTHEST_PARENT, 0) : start]):
            if self.prose_lists and indent_of(line) < indent and (item := item_in(line)):
                indent, words = indent_of(line), self.convert(item.text)
                title = words if words.isalpha() and words.istitle() else caption_in(words or ".")
                if title and title not in context.headings[:1]:
                    return context._replace(headings=(title, *context.headings))
        return context

    def _step_into_item(self, end: int) -> None:
        """An item of a list that is no table may still have one in its text, or nested under it."""
        if self._read_run_in(end):
            return
        self.outline.paragraph(self.convert(unquoted(self.lines[self.index]).removeprefix("- ").removeprefix("* ")))
        self.index += 1

    def _may_be_pasted(self, line: str, end: int) -> bool:
        """Markdown may hold a folded table that was copied from a PDF, under a header that has its die twice."""
        if self.is_pasted:
            return True
        die = line.partition(" ")[0]
        if not self.lists or f" {die} " not in line or not is_header(line):
            return False
        rows, stop = read_headed(self.file, self.lines, self.index) or ([], 0)
        is_whole = stop <= end and len(rows) == stop - self.index and all(len(row) == 4 for row in rows[:-1])
        return bool(rows) and is_whole and not _MARKUP.search("".join(self.lines[self.index : stop]))

    def _read_pasted(self, line: str) -> bool:
        """A header such as `d6 Omens`, and the lines under it."""
        start, is_title = self.index, not self.paragraph and len(line) < 80 and bool(dice_in(line))
        is_headed = is_header(line) or is_over_first_row(self.lines, start)
        read = read_headed(self.file, self.lines, start) if is_headed else None
        read = read or (read_unnumbered(self.file, self.lines, start) if is_title else None)
        if not read:
            return False
        rows, self.index = read
        self._end_paragraph()
        title = without_dice(literal(line.partition(f" {line.split()[0]} ")[0]))
        context = self.outline.take()
        context = context._replace(headings=(literal(title),)) if title else context
        self.grids.append(CellGrid(rows, rows[0][0].where, context, range(start, self.index)))
        return True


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
