"""Dice tables that cannot be taken out of the text that holds them: a sentence, a cell, a stat block or callouts.

That text prints as it was typed. The table is read beside it, so that it can be checked, rolled and exported.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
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
from dicepress.interchange.which_die.told_dice import ordered_dice, spoken_dice
from dicepress.markdown.audience import has_secret
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.problems import Location, Text

_DIE = re.compile(r"(?i)(?<![^\W_])[0-9]?[dwkкд](?:100|[1-3]?[0-9]|66|%)(?![^\W_])")
# The first row comes soon after its die, or else the first of several results with commas between them.
_FIRST_ROW = re.compile(r".{0,120}?(?<![\w+])(?:0?1|[23](?=\W))(?![dD0-9])|[)*]{0,3}:")
_ONLY_MARKS = re.compile(r"[\W_]{1,8}[0-9]")
_SENTENCE_START = re.compile(rf"[.!?。][*_]{{0,2}} |{BREAK}")
_LABEL = re.compile(r"\*{2,3}([^*]{2,60})\*|([^:.!?(]{2,60})(?::|\()")
_NO_NAME = re.compile(r"(?i)^(?:desc|for example)$|\b(?:an?|the|of|by|with)$")
_OTHER_USE = re.compile(r"(?i)initiative|highest|lowest|in order")
_FURTHEST_VERB = 80
_LONGEST_NAME = 6
_MOST_DICE = 12


def tables_in_place(
    parsed: ParsedFile, tables: list[ImportedTable], convert: Callable[[str], str]
) -> Iterator[ImportedTable]:
    """Those in the cells of a file's other tables, and those in the text that is left."""
    note = title_from(PurePath(parsed.file).stem)
    for table in tables:
        for row in table.rows:
            for cell in filter(_DIE.search, row.cells):
                name = _name_in(cell) or _name_in(f"{row.cells[0]}:")
                title = name or f"{table.title or note}: {literal(plain(row.key))}".rstrip(": ")
                yield from _tables_in(cell, title, table.title, cell.where, table.lines)
    taken = {at for table in tables for lines in table.lines for at in lines}
    for roll, heading, parts in choices_in(parsed, convert):
        lines = range(parts[0][0].start, parts[-1][0].stop)
        if all(taken.isdisjoint(numbers) for numbers, _ in parts):
            places = (parsed.line_place(numbers.start) for numbers, _ in parts)
            rows = [
                [Text(str(total), where), Text(words, where)]
                for total, where, (_, words) in zip(faces(roll), places, parts, strict=True)
            ]
            grid = CellGrid(rows, rows[0][0].where, Surroundings((f"Roll {roll}",)), lines)
            yield from _in_place(named_list_grid(grid), _subject(heading) or note, "", (lines,))
    for heading, lines in _passages(parsed, taken):
        first, *rest = map(unquoted, parsed.lines[lines.start : lines.stop])
        typed = " ".join([item.text if (item := item_in(first)) and item.marked else first, *rest])
        if _DIE.search(typed) and "![" not in typed and "[^" not in typed:
            prose, above = convert(typed), _subject(heading) or note
            yield from _tables_in(prose, _name_in(prose) or above, above, parsed.line_place(lines.start), (lines,))


def _subject(heading: str) -> str:
    return literal(subject_of(from_markdown(heading)))


def _in_place(grid: CellGrid | None, title: str, parent: str, lines: tuple[range, ...]) -> list[ImportedTable]:
    tables = tables_in([grid]) if grid else []
    return [
        replace(each, title=title, parent=parent, text="", lines=lines, in_place=True) for each in tables if each.roll
    ]


def _passages(parsed: ParsedFile, taken: set[int]) -> Iterator[tuple[str, range]]:
    """The lines of each paragraph that no table has taken, and each line of a stat block, under their heading."""
    heading = ""
    for node in parsed.blocks():
        if node.type == "heading":
            heading = node.children[0].content
        elif node.type in ("paragraph", "code_block"):
            for is_taken, group in groupby(lines_of(node), taken.__contains__):
                if not is_taken and (numbers := list(group)):
                    yield heading, range(numbers[0], numbers[-1] + 1)
        elif node.type == "fence" and node.info == "statblock":
            name = re.search(r"(?m)^name: (.+)", node.content)
            yield from ((name[1].strip("\"'") if name else heading, range(at, at + 1)) for at in lines_of(node))


def _name_in(prose: str) -> str:
    """The few words that open some text as its label, as in `Broken limb: roll d6...`."""
    label = _LABEL.match(prose) if not has_secret(prose) else None
    words = plain(label[1] or label[2]) if label else ""
    name = subject_of(literal(_DIE.sub("", words).strip(" ,.:")))
    is_name = (
        name[:1].isalpha() and len(name.split()) <= _LONGEST_NAME and not says_roll(words) and not _NO_NAME.search(name)
    )
    return literal(name) if is_name else ""


def _tables_in(prose: str, title: str, parent: str, where: Location, lines: tuple[range, ...]) -> list[ImportedTable]:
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
            tables += _in_place(grid, title, parent, lines)
    return tables


def _start_of_lead(prose: str, earliest: int, die: int) -> int:
    """Where the words that lead up to a die start: with its sentence, or after the last number before it."""
    starts = [earliest, *(stop.end() for stop in _SENTENCE_START.finditer(prose, earliest, die))]
    lead = re.search(r"[^0-9]*$", prose[max(starts[-1], die - _FURTHEST_VERB) : die])
    return die - len(lead[0]) if lead else die


def _grid(found: RunIn, where: Location, lines: range) -> CellGrid | None:
    """A die that stands just before its rows, or that ends in an order and a colon, counts as their title."""
    lead = plain(found.before).rstrip(" .,:;|=-–—()[]{}")
    last = _DIE.fullmatch(re.split(r"[ (\[{]", lead)[-1])
    dice = spoken_dice(lead)
    is_ordered = bool(ordered_dice(lead)) and plain(found.before).endswith(":") and not _OTHER_USE.search(lead)
    is_title = len(dice) == 1 and not dice[0].modified and (last or is_ordered)
    context = Surroundings((f"Roll {dice[0].roll}",)) if is_title else Surroundings(intro=found.before)
    rows = [[Text(str(key), where), Text(text, where)] for key, text in found.rows]
    return named_list_grid(CellGrid(rows, where, context, lines))
