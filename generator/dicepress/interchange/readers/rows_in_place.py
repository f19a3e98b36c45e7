"""Dice tables that cannot be taken out of the text that holds them: a sentence, a cell, a stat block or callouts.

That text prints as it was typed. The table is read beside it, so that it can be checked, rolled and exported.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import PurePath

from dicepress.interchange.found import CellGrid, ImportedTable, Surroundings
from dicepress.interchange.layouts.grids import tables_in
from dicepress.interchange.prose import BREAK, from_markdown, literal, plain
from dicepress.interchange.readers.list_tables import named_list_grid
from dicepress.interchange.readers.lists import item_in, unquoted
from dicepress.interchange.readers.run_ins import LONGEST_RUN_IN, RunIn, run_in
from dicepress.interchange.readers.unnumbered_parts import choices_in
from dicepress.interchange.titles import subject_of, title_from
from dicepress.interchange.which_die.die_names import faces, says_roll
from dicepress.interchange.which_die.told_dice import spoken_dice
from dicepress.markdown.audience import has_secret
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.problems import Location, Text

_DIE = re.compile(r"(?i)(?<![^\W_])[0-9]?[dwkкд](?:100|[1-3]?[0-9]|66|%)(?![^\W_])")
# The first row comes soon after its die, or else the first of several results with commas between them.
_FIRST_ROW = re.compile(r".{0,120}?(?<![\w+])(?:0?1|[23](?=\W))(?![dD0-9])|[)*]{0,3}:")
_ONLY_MARKS = re.compile(r"[\W_]{1,8}[0-9]")
_DIE_AND_COLON = re.compile(rf"{_DIE.pattern}\)?:")
_SENTENCE_START = re.compile(rf"[.!?。][*_]{{0,2}} |{BREAK}")
_LABEL = re.compile(r"\*{2,3}([^*]{2,60})\*|([^:.!?(]{2,60}):|((?:[^\s:.!?(]{1,20} ?){1,3}+)\(")
_NO_NAME = re.compile(r"(?i)^(?:desc|description|for example)$|^(?:it|they|you|he|she)\b|\b(?:an?|the|of|by|with)$")
_FIELD = re.compile(r"(?:- )?([a-z_]+):(.*)")
_OTHER_USE = re.compile(r"(?i)initiative|highest|lowest|in order")
_FURTHEST_VERB = 80
_LONGEST_NAME = 6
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
            name = _name_in(cell) or _name_in(f"{row.cells[0]}:")
            title = name or f"{table.title or note}: {literal(plain(row.key))}".rstrip(": ")
            yield from _in_prose(cell, title, table.title, cell.where, table.lines)


def _in_unnumbered_parts(parsed: ParsedFile, taken: set[int], convert: Callable[[str], str]) -> Iterator[ImportedTable]:
    for roll, heading, parts in choices_in(parsed, convert):
        if all(taken.isdisjoint(numbers) for numbers, _ in parts):
            lines = range(parts[0][0].start, parts[-1][0].stop)
            texts = [Text(words, parsed.line_place(numbers.start)) for numbers, words in parts]
            rows = [[Text(str(total), text.where), text] for total, text in zip(faces(roll), texts, strict=True)]
            grid = CellGrid(rows, texts[0].where, Surroundings((f"Roll {roll}",)), lines)
            yield from _in_place(named_list_grid(grid), (lines,), _subject(heading))


def _in_passages(parsed: ParsedFile, taken: set[int], convert: Callable[[str], str]) -> Iterator[ImportedTable]:
    for heading, lines in _passages(parsed, taken):
        first, *rest = map(unquoted, parsed.lines[lines.start : lines.stop])
        if _DIE.search(typed := " ".join([first, *rest])) and "![" not in typed and "[^" not in typed:
            item = item_in(first)
            prose, above = convert(" ".join([item.text, *rest]) if item and item.marked else typed), _subject(heading)
            yield from _in_prose(prose, _name_in(prose) or above, above, parsed.line_place(lines.start), (lines,))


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
                if not is_taken and (numbers := list(group)):
                    yield heading, range(numbers[0], numbers[-1] + 1)
        elif node.type == "fence" and node.info == "statblock":
            fields = {at: field for at in lines if (field := _FIELD.match(unquoted(parsed.lines[at])))}
            name = heading
            for start, stop in pairwise([*fields, lines.stop - 1]):
                name = fields[start][2].strip("\"' ") if fields[start][1] == "name" else name
                yield name, range(start, max(stop, start + 1))


def _name_in(prose: str) -> str:
    """The few words that open some text as its label, as in `Broken limb: roll d6...`."""
    label = _LABEL.match(prose) if not has_secret(prose) else None
    words = plain(label[1] or label[2] or label[3]) if label else ""
    name = subject_of(literal(_DIE.sub("", words).strip(" ,.:")))
    is_name = (
        name[:1].isalpha() and len(name.split()) <= _LONGEST_NAME and not says_roll(words) and not _NO_NAME.search(name)
    )
    return literal(name) if is_name else ""


def _in_prose(prose: str, title: str, parent: str, where: Location, lines: tuple[range, ...]) -> list[ImportedTable]:
    tables: list[ImportedTable] = []
    if len(prose) > LONGEST_RUN_IN or has_secret(prose):
        return tables
    prose, done = prose.replace("&#124;", "|"), 0
    for die in list(_DIE.finditer(prose))[:_MOST_DICE]:
        if die.start() < done or not _FIRST_ROW.match(prose, die.end()):
            continue
        # Two rows are enough if nothing but marks comes between them and their die.
        fewest = 2 if _ONLY_MARKS.match(prose, die.end()) else 3
        found = run_in(prose[_start_of_lead(prose, done, die.start()) :], fewest)
        grid = _grid(found, where, lines[0]) if found else None
        if found and grid:
            done = len(prose) - len(found.after)
            tables += [replace(table, parent=parent) for table in _in_place(grid, lines, title)]
    return tables


def _start_of_lead(prose: str, earliest: int, die: int) -> int:
    """Where the words that lead up to a die start: with its sentence, or after the last number before it."""
    starts = [earliest, *(stop.end() for stop in _SENTENCE_START.finditer(prose, earliest, die))]
    lead = re.search(r"[^0-9]*$", prose[max(starts[-1], die - _FURTHEST_VERB) : die])
    return die - len(lead[0]) if lead else die


def _grid(found: RunIn, where: Location, lines: range) -> CellGrid | None:
    """A die that stands just before its rows, or with a colon between them, counts as their title."""
    lead = plain(found.before).rstrip(" .,:;|=-–—()[]{}")
    last = _DIE.fullmatch(re.split(r"[ (\[{]", lead)[-1])
    dice = spoken_dice(lead)
    has_colon = (plain(found.before).endswith(":") or bool(_DIE_AND_COLON.search(lead))) and not _OTHER_USE.search(lead)
    is_title = len(dice) == 1 and not dice[0].modified and (last or has_colon)
    context = Surroundings((f"Roll {dice[0].roll}",)) if is_title else Surroundings(intro=found.before)
    rows = [[Text(str(key), where), Text(text, where)] for key, text in found.rows]
    return named_list_grid(CellGrid(rows, where, context, lines))
