"""Dice tables that cannot be taken out of the text that holds them: a sentence, a cell, a stat block or callouts.

That text prints as it was typed. The table is read beside it, so that it can be checked, rolled and exported.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise
from operator import itemgetter
from pathlib import PurePath

from dicepress.interchange.found import CellGrid, ImportedTable, Surroundings
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.prose import BREAK, from_markdown, literal, plain
from dicepress.interchange.readers.list_tables import named_list_grid
from dicepress.interchange.readers.lists import item_in, unquoted
from dicepress.interchange.readers.run_ins import LIST_MARK, LONGEST_RUN_IN, RunIn, run_in
from dicepress.interchange.readers.unnumbered_parts import choices_in
from dicepress.interchange.titles import label_in, subject_of, title_from, title_in_place
from dicepress.interchange.which_die.die_names import faces
from dicepress.interchange.which_die.lead_ins import opens_example
from dicepress.interchange.which_die.told_dice import dice_ordered_for_tables, ordered_dice, spoken_dice
from dicepress.markdown.audience import has_secret
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.problems import Location, Text

# Japanese, Chinese and Korean put no space round a die.
_LETTER = r"[^\W_\u3040-\u9fff\uac00-\ud7a3]"
_DIE = re.compile(rf"(?i)(?<!{_LETTER})[0-9]?[dwkкд](?:100|[1-3]?[0-9]|66|%)(?!{_LETTER})")
# The first row comes soon after its die, or else the first of several results with commas between them.
_FIRST_ROW = re.compile(r".{0,120}?(?<![\w+])(?:0?1|[23](?=\W))(?![dD0-9])|[)*]{0,3}:")
# Two rows are enough if only marks come between them and their die, or the first has a mark such as `1-3:`.
_SURE_FIRST_ROW = re.compile(r"[\W_]{1,8}[0-9]|[^.0-9]{1,100}(?:: 1[-–][0-9]|[:;(] ?1(?:[-–][0-9]+)? ?[:=])")
_MARKED_FIRST_ROW = re.compile(r"(?:^|[.:*] )(\*{0,2}1(?:[-–][0-9]+(?= [^\W\d])|(?:[-–][0-9]+)?(?: ?=|[:)]|\.\*\*)))")
_DIE_AND_COLON = re.compile(rf"{_DIE.pattern}\)?:")
_SENTENCE_START = re.compile(rf"[.!?。][*_]{{0,2}} |{BREAK}")
_FIELD = re.compile(r"(?:- )?([a-z_]+):(.*)")
_OTHER_USE = re.compile(r"(?i)initiative|highest|lowest|in order")
_FURTHEST_VERB, _LONGEST_ORDER = 80, 250
_FURTHEST_ORDER = 1
_MOST_DICE = 12


def tables_in_place(
    parsed: ParsedFile, tables: list[ImportedTable], grids: list[CellGrid], convert: Callable[[str], str]
) -> list[ImportedTable]:
    """Those in the cells of a file's other tables, in the text that these leave, and in the grids that are given."""
    note = title_from(PurePath(parsed.file).stem)
    taken = {at for table in tables for lines in table.lines for at in lines}
    found = [
        *(inner for table in tables for inner in _in_cells(table, note)),
        *(table for grid in grids for table in _in_place(grid, (grid.lines,))),
        *_in_unnumbered_parts(parsed, taken, convert),
        *_in_passages(parsed, taken, convert),
    ]
    # A table that prints under its title is not made to share it.
    titles = {table.title or note for table in tables}
    for table in found:
        table.title = table.title or note
        table.title += f" ({literal(table.die or table.roll or '')})" if table.title in titles else ""
    return found


def _in_place(grid: CellGrid | None, lines: tuple[range, ...], title: str = "") -> list[ImportedTable]:
    tables = [table for table in tables_in([grid]) if table.roll] if grid else []
    return [replace(table, title=title or table.title, text="", lines=lines, in_place=True) for table in tables]


def _in_cells(table: ImportedTable, note: str) -> Iterator[ImportedTable]:
    for row in table.rows:
        for cell in filter(_DIE.search, row.cells):
            name = literal(label_in(cell) or label_in(f"{row.cells[0]}:"))
            title = name or f"{table.title or note}: {literal(plain(row.key))}".rstrip(": ")
            for inner in _in_prose(cell, cell.where, table.lines):
                yield replace(inner, title=title, parent=table.title)


def _in_unnumbered_parts(parsed: ParsedFile, taken: set[int], convert: Callable[[str], str]) -> Iterator[ImportedTable]:
    for roll, heading, parts in choices_in(parsed, convert):
        if all(taken.isdisjoint(numbers) for numbers, _ in parts):
            lines = range(parts[0][0].start, parts[-1][0].stop)
            texts = [Text(words, parsed.line_place(numbers.start)) for numbers, words in parts]
            rows = [[Text(str(total), text.where), text] for total, text in zip(faces(roll), texts, strict=True)]
            grid = CellGrid(rows, texts[0].where, Surroundings((f"Roll {roll}",)), lines)
            yield from _in_place(named_list_grid(grid), (lines,), _subject(heading))


def _in_passages(parsed: ParsedFile, taken: set[int], convert: Callable[[str], str]) -> Iterator[ImportedTable]:
    for heading, passages in groupby(_passages(parsed, taken), itemgetter(0)):
        # The last words with a die, and how many passages have come since them or since the last run.
        told, since = "", 0
        for _, lines in passages:
            first, *rest = map(unquoted, parsed.lines[lines.start : lines.stop])
            typed = " ".join([re.sub(f"^{LIST_MARK.pattern}", "", first), *rest])
            told, since = told if since < _FURTHEST_ORDER else "", since + 1
            has_die = bool(_DIE.search(typed))
            if (has_die or (told and _MARKED_FIRST_ROW.search(typed))) and "![" not in typed and "[^" not in typed:
                prose, above = convert(typed), _subject(heading)
                found = _in_prose(prose, parsed.line_place(lines.start), (lines,), told)
                yield from (replace(table, title=title_in_place(prose, above), parent=above) for table in found)
                told, since = prose if has_die and not found else told, 0


def _subject(heading: str) -> str:
    return literal(subject_of(from_markdown(heading)))


def _passages(parsed: ParsedFile, taken: set[int]) -> Iterator[tuple[str, range]]:
    """The lines of each paragraph that no table has taken, and of each field of a stat block, under their heading."""
    heading = ""
    for node in parsed.blocks():
        lines = lines_of(node)
        if node.type == "heading":
            heading = node.children[0].content
        elif node.type in ("paragraph", "code_block"):
            for is_taken, group in groupby(lines, taken.__contains__):
                numbers = list(group)
                # Numbered lines are a list, and have been judged as one.
                is_list = sum(bool((item := item_in(parsed.lines[at])) and item.key) for at in numbers) > 2
                if not is_taken and not is_list:
                    yield heading, range(numbers[0], numbers[-1] + 1)
        elif node.type == "fence" and node.info == "statblock":
            fields = {at: field for at in lines if (field := _FIELD.match(unquoted(parsed.lines[at])))}
            name = heading
            for start, stop in pairwise([*fields, lines.stop - 1]):
                name = fields[start][2].strip("\"' ") if fields[start][1] == "name" else name
                yield name, range(start, max(stop, start + 1))


def _in_prose(prose: str, where: Location, lines: tuple[range, ...], told: str = "") -> list[ImportedTable]:
    """The runs that follow their dice in this prose, or else one whose die is ordered earlier in it or in `told`."""
    if len(prose) > LONGEST_RUN_IN or has_secret(prose) or opens_example(prose):
        return []
    prose, done, grids = prose.replace("&#124;", "|"), 0, []
    for die in islice(_DIE.finditer(prose), _MOST_DICE):
        if die.start() < done or not _FIRST_ROW.match(prose, die.end()):
            continue
        fewest = 2 if _SURE_FIRST_ROW.match(prose, die.end()) else 3
        found = run_in(prose[_start_of_lead(prose, done, die.start()) :], fewest)
        if found and (grid := _grid(found, _context_of(found), where, lines[0])):
            done = len(prose) - len(found.after)
            grids.append(grid)
    if not grids and (first := _MARKED_FIRST_ROW.search(prose)):
        before = f"{told} {prose[: first.start(1)]}"[-_LONGEST_ORDER:]
        # An order in another passage must point to this one.
        is_near = _DIE.search(prose, 0, first.start(1))
        dice = (ordered_dice(before) if is_near else dice_ordered_for_tables(told))[:1]
        found = run_in(prose[first.start(1) :])
        if dice and found and not dice[0].modified and not _OTHER_USE.search(before):
            grids += filter(None, [_grid(found, Surroundings(intro=f"Roll {dice[0].roll}:"), where, lines[0])])
    return [table for grid in grids for table in _in_place(grid, lines)]


def _start_of_lead(prose: str, earliest: int, die: int) -> int:
    """Where the words that lead up to a die start: with its sentence, or after the last number before it."""
    starts = [earliest, *(stop.end() for stop in _SENTENCE_START.finditer(prose, earliest, die))]
    lead = re.search(r"[^0-9]*$", prose[max(starts[-1], die - _FURTHEST_VERB) : die])
    return die - len(lead[0]) if lead else die


def _context_of(found: RunIn) -> Surroundings:
    """A die that stands just before its rows, or with a colon between them, counts as their title."""
    words = plain(found.before)
    lead = words.rstrip(" .,:;|=-–—()（）[]{}\\")
    dice, is_last = spoken_dice(lead), any(die.end() == len(lead) for die in _DIE.finditer(lead))
    has_colon = (words.endswith(":") or bool(_DIE_AND_COLON.search(lead))) and not _OTHER_USE.search(lead)
    is_title = len(dice) == 1 and not dice[0].modified and (is_last or has_colon)
    return Surroundings((f"Roll {dice[0].roll}",)) if is_title else Surroundings(intro=found.before)


def _grid(found: RunIn, context: Surroundings, where: Location, lines: range) -> CellGrid | None:
    rows = [[Text(str(key), where), Text(text, where)] for key, text in found.rows]
    return named_list_grid(CellGrid(rows, where, context, lines))
