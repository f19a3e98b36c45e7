"""Finds the dice tables in lines of prose: lists of every kind, rows that run on, and pasted tables."""

import re
from collections.abc import Callable, Set
from itertools import pairwise

from dicepress.interchange.found import CellGrid, Cells, Surroundings
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.prose import BREAK, literal
from dicepress.interchange.readers.bare_lines import bare_lines
from dicepress.interchange.readers.block_ids import block_id
from dicepress.interchange.readers.boxed_tables import aligned_table
from dicepress.interchange.readers.html import read_html_list
from dicepress.interchange.readers.list_tables import (
    dice_named_for_list,
    dice_round_list,
    list_grid,
    named_list_grid,
    other_list_grid,
)
from dicepress.interchange.readers.lists import indent_of, is_numbered_title, item_in, read_list, starts_list, unquoted
from dicepress.interchange.readers.loose_rows import as_list_lines
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.readers.pasted import is_header, is_over_first_row, label_above, read_headed, read_unnumbered
from dicepress.interchange.readers.run_ins import LIST_MARK, LONGEST_RUN_IN, listed_under_die, run_in
from dicepress.interchange.roll_cells import range_in
from dicepress.interchange.titles import caption_in
from dicepress.interchange.which_die.die_names import dice_in, faces, without_dice
from dicepress.interchange.which_die.told_dice import picks_a_row
from dicepress.markdown.audience import has_secret, keeping_secrets
from dicepress.markdown.document import ParsedFile
from dicepress.problems import Location, Text
from dicepress.rulebook.ranges import Range

_FURTHEST_PARENT, _NEAR_BELOW = 10, 5
_MOST_RUN_IN_LINES = 50
_FEWEST_PIECES, _MOST_PIECES = 3, 250
_BARE_KEY_IN_COLUMNS = re.compile(r"(?:^|(?<=\t)|(?<=  ))([0-9]{1,3}(?:[-–][0-9]{1,3})?)\s++(?=[^\W\d])")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
MAY_NAME_DIE = re.compile(r"(?i)[dwkкдtnק][0-9%]|sided|percentile")
_MARKUP = re.compile(r"[*_`<>\[\\{%=~&]|:::")
_SUMMARY = re.compile(r"(?:<details[^<>]*>)?<summary>.*</summary>")
_POINTS_UP = re.compile(
    r"(?i)\b(?:(?:table|list|chart) above|above (?:table|list|chart)|otherwise|other (?:roll|result)|"
    r"this (?:table|list|chart)|(?:to|from) (?:the|this|your) (?:roll|result))"
)


def _key_of(line: str) -> Range | None:
    item = item_in(line)
    return (range_in(item.key) or Range(())) if item and item.text.strip("*_") else None


def _carries_on(line: str, are_columns: bool) -> bool:
    """Whether a line is more of the rows above: it starts with a number, or in the middle of a sentence."""
    item, words = item_in(line), unquoted(line)
    if are_columns:
        return bool(item and item.key)
    return (words[:1].islower() or words[:1].isdigit()) and not item


def _is_label(prose: str) -> bool:
    """Whether the words between some lines and their heading are none, or just lead from a die into them."""
    words = prose.rstrip("*_")
    is_lead = words.endswith(":") or len(words.split()) <= 3 or caption_in(prose)
    return not words or bool(is_lead and dice_in(words))


def _prints_die(grid: CellGrid) -> bool:
    trial = grid._replace(rows=[[*row] for row in grid.rows])
    return any(table.roll and not table.guessed for table in tables_in([trial]))


class ProseReader:
    """Reads from `index`, line by line. It adds what it passes to the outline, and what it finds to `grids`.

    `is_pasted` text is plain, and a list in it is taken for a table more readily. `rolled` are the ids of blocks.
    """

    def __init__(
        self,
        parsed: ParsedFile,
        lines: list[str],
        convert: Callable[[str], str],
        outline: Outline,
        *,
        is_pasted: bool,
        lists: bool = True,
        rolled: Set[str] = frozenset(),
    ) -> None:
        self.parsed, self.file, self.lines, self.outline = parsed, parsed.file, lines, outline
        self.convert, self.is_pasted, self.lists, self.rolled = convert, is_pasted, lists, rolled
        self.index = 0
        self.grids: list[CellGrid] = []
        self.other_lists: list[CellGrid] = []
        self.paragraph: list[str] = []
        # The end and the indent of each list that the reader is in, which was no table. The innermost is last.
        self.prose_lists: list[tuple[int, int]] = []

    def grid(self, rows: list[Cells], where: Location, context: Surroundings, lines: range) -> CellGrid:
        name = block_id(self.parsed.typed, lines)
        later = filter(None, map(unquoted, self.lines[lines.stop : lines.stop + _NEAR_BELOW]))
        below, beyond = next(later, ""), next(later, "#")
        # An order that has more under it in its section may be for that.
        if _POINTS_UP.search(below[:300]) or (
            beyond.startswith(("#", "---")) and picks_a_row(below) and ":" not in below
        ):
            context = context._replace(below=self.convert(below[:300]))
        return CellGrid(rows, where, context, lines, name, name.lower() in self.rolled)

    def read_to(self, end: int) -> None:
        while self.index < end:
            line = unquoted(self.lines[self.index])
            item = item_in(line) if self.lists else None
            if not line.strip("-*_= "):
                self._end_paragraph()
                self.index += 1
            elif self.lists and _SUMMARY.fullmatch(line):
                self._end_paragraph()
                self.outline.box_title(self.convert(line), self.parsed.line_place(self.index))
                self.index += 1
            elif item and is_numbered_title(self.lines, self.index):
                self._end_paragraph()
                self.outline.paragraph(self.convert(item.text))
                self.index += 1
            elif self.lists and (self._read_broken_line(line) or self._read_aligned(end) or self._read_loose_rows(end)):
                continue
            elif item and (item.marked or not self.paragraph or starts_list(self.lines, self.index)):
                self._read_list(end)
            elif self.lists and (html_list := read_html_list(self.file, self.lines, range(self.index, end))):
                self._take_html_list(*html_list)
            elif self._may_be_pasted(line, end) and self._read_pasted(line):
                continue
            elif not self._read_run_in(end):
                self.paragraph.append(line)
                self.index += 1
        self._end_paragraph()

    def tables_apart(
        self, parsed: ParsedFile, lines: list[str], within: range, convert: Callable[[str], str]
    ) -> list[CellGrid]:
        """The dice tables that some lines would hold if they were prose that stood here. The reader does not move."""
        reader = ProseReader(parsed, lines, convert, Outline(self.file), is_pasted=self.is_pasted)
        reader.index, context = within.start, self.outline.context(self.convert("".join(self.paragraph[-1:])))
        for level, heading in enumerate(reversed(context.headings), 1):
            reader.outline.heading(level, heading)
        reader.outline.paragraph(context.intro)
        reader.read_to(within.stop)
        return list(filter(_prints_die, reader.grids))

    def _read_broken_line(self, line: str) -> bool:
        """Read rows with `<br>` between them, as Word has them after Shift and Enter."""
        pieces = [piece.strip() for piece in _LINE_BREAK.split(line)]
        if not _FEWEST_PIECES <= len(pieces) <= _MOST_PIECES or has_secret(line):
            return False
        if item_in(line) and item_in("".join(self.lines[self.index + 1 : self.index + 2])):
            return False  # It is one row of a list.
        if "![" in line or "[^" in line or not (MAY_NAME_DIE.search(line) or self.outline.may_name(MAY_NAME_DIE)):
            return False
        parsed = ParsedFile("\n".join(pieces), self.file, "notes")
        grids = self.tables_apart(parsed, pieces, range(len(pieces)), self.convert)
        if len(grids) != 1 or grids[0].around:
            return False
        grid, where = grids[0], self.parsed.line_place(self.index)
        before, after = pieces[: grid.lines.start], pieces[grid.lines.stop :]
        around = (self.convert(BREAK.join(before)), self.convert(BREAK.join(after)))
        rows = [[Text(cell, where) for cell in row] for row in grid.rows]
        lines = range(self.index, self.index + 1)
        return self._take(grid._replace(rows=rows, where=where, lines=lines, around=around if any(around) else None))

    def _read_aligned(self, end: int) -> bool:
        """Read a table whose columns are lined up with spaces, under a header that starts with its die."""
        table = aligned_table(self.file, self.lines, range(self.index, end), self.convert)
        if not table or self.is_pasted:
            return False
        self._end_paragraph()
        return self._take(self.grid(table.rows, table.rows[0][0].where, self.outline.context(), table.lines))

    def _read_loose_rows(self, end: int) -> bool:
        """Read rows that are under the name of their die, in a form that is no ordinary list."""
        start, above = self.index, "".join(self.paragraph[-1:])
        if above and not (above.rstrip("*_ \\").endswith((":", ".", ")")) or len(above) < 60):
            return False
        if not MAY_NAME_DIE.search(above) and not self.outline.may_name(MAY_NAME_DIE):
            return False
        context = self.outline.context(self.convert(above)) if above else self._list_context(start)
        dice = dice_round_list(context)
        ends = {total for die in dice for total in (*faces(die.roll)[:1], *faces(die.roll)[-1:])}
        if not ends:
            return False
        is_near = bool(dice_named_for_list(context))
        for rewritten in as_list_lines(self.lines, range(start, end), ends, may_have_words=is_near):
            typed = {at: self.lines[at] for at in rewritten}
            if all(_key_of(typed[at]) == _key_of(line) for at, line in rewritten.items()):
                continue
            for at, line in rewritten.items():
                self.lines[at] = line
            rows, stop = read_list(self.file, self.lines, range(start, end), self.convert)
            for at, line in typed.items():
                self.lines[at] = line
            lines = range(start, max(stop, max(rewritten) + 1))
            is_all = len(rows) == sum(map(bool, rewritten.values()))
            if is_all and self._take(named_list_grid(self.grid(rows, rows[0][0].where, context, lines))):
                return True
        if first := item_in(self.lines[start]):
            return bool(first.key) and self._read_run_in(end, are_columns=True)
        is_label = is_near and _is_label(self.convert(above) or context.section.rpartition("\n")[2])
        if above and not is_label:
            return False
        return self._read_bare(context, end, is_label) or (is_label and self._read_listed(context, end))

    def _read_bare(self, context: Surroundings, end: int, is_label: bool) -> bool:
        if not (texts := bare_lines(self.lines, range(self.index, end), is_label)):
            return False
        places = map(self.parsed.line_place, texts)
        cells = (keeping_secrets(text.removesuffix("\\"), self.convert) for text in texts.values())
        rows = [[Text("", where), Text(cell, where)] for where, cell in zip(places, cells, strict=True)]
        return self._take(
            named_list_grid(self.grid(rows, rows[0][0].where, context, range(self.index, max(texts) + 1)))
        )

    def _read_listed(self, context: Surroundings, end: int) -> bool:
        """Read a line of results with commas between them, which stands alone under the name of their die."""
        start, line = self.index, unquoted(self.lines[self.index])
        is_alone = start + 1 == end or not unquoted(self.lines[start + 1])
        if not is_alone or len(line) > LONGEST_RUN_IN or "![" in line or "[^" in line:
            return False
        where, label = self.parsed.line_place(start), context.intro or "".join(context.headings[:1])
        rows = [[Text(str(key), where), Text(text, where)] for key, text in listed_under_die(self.convert(line), label)]
        return bool(rows) and self._take(named_list_grid(self.grid(rows, where, context, range(start, start + 1))))

    def _read_run_in(self, end: int, are_columns: bool = False) -> bool:
        """Read rows that follow their die in one paragraph, or that stand several to a line under it."""
        start, line = self.index, unquoted(self.lines[self.index])
        if not self.lists or not (are_columns or MAY_NAME_DIE.search(line)):
            return False
        if line[:1].islower() and not dice_in(line[:8]) and start and unquoted(self.lines[start - 1])[-1:].isalpha():
            return False  # The line starts in the middle of a sentence.
        stop = start + 1
        while stop < min(end, start + _MOST_RUN_IN_LINES) and _carries_on(self.lines[stop], are_columns):
            stop += 1
        mark = listed[0] if not are_columns and (listed := LIST_MARK.match(line)) else ""
        texts = list(map(unquoted, self.lines[start:stop]))
        if are_columns and _BARE_KEY_IN_COLUMNS.search(line, 1):
            texts = [_BARE_KEY_IN_COLUMNS.sub(r"\1. ", text) for text in texts]
        typed = " ".join(texts).removeprefix(mark)
        is_plain = len(typed) <= LONGEST_RUN_IN and "![" not in typed and "[^" not in typed
        found = run_in(self.convert(typed), 2 if are_columns else 3) if is_plain else None
        if not found or found.is_enclosed or (are_columns and len(found.rows) <= stop - start):
            return False
        where = self.parsed.line_place(start)
        rows = [[Text(str(key), where), Text(text, where)] for key, text in found.rows]
        context = self.outline.context(found.before or self.convert("".join(self.paragraph[-1:])))
        grid = self.grid(rows, where, context, range(start, stop))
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
        items = self.grid(rows, rows[0][0].where, self._list_context(start), range(start, self.index))
        if self._take(list_grid(items, self.is_pasted)):
            return
        self.other_lists += filter(None, [other_list_grid(items)])
        has_inner_list = any(
            indent_of(line) > indent and (item_in(line) or (item_in(above) and MAY_NAME_DIE.search(above)))
            for above, line in pairwise(filter(unquoted, self.lines[start : self.index]))
        )
        if has_inner_list or any(MAY_NAME_DIE.search(text) and run_in(text[:LONGEST_RUN_IN]) for _, text in rows):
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
        items = self.grid(rows, rows[0][0].where, self.outline.context(), range(self.index, end))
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
