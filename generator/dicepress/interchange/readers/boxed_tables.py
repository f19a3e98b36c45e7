"""Dice tables that are drawn in a code block, with rules between their columns or with the columns lined up."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dicepress.interchange.found import Cells, within_limits
from dicepress.interchange.readers.lists import unquoted
from dicepress.interchange.roll_cells import is_range
from dicepress.interchange.which_die.die_names import is_die_heading, is_roll_word, says_roll
from dicepress.markdown.audience import has_secret
from dicepress.markdown.document import place
from dicepress.problems import Text

_RULE = re.compile(r"[-=+|:_ \u2500-\u257f]*+")
_UPRIGHT = re.compile(r"[|│┃║]")
_GAP = re.compile(r"\t\s*+| \s++")
_MOST_ALIGNED = 200


class BoxedTable(NamedTuple):
    """`lines` are those that it takes in its file, with its rules."""

    rows: list[Cells]
    lines: range


def boxed_tables(file: str, lines: list[str], within: range, convert: Callable[[str], str]) -> Iterator[BoxedTable]:
    """Each run of these lines that has a roll at the head of its first column, and only ranges under that."""
    start = within.start
    for stop in (*(at for at in within if not unquoted(lines[at])), within.stop):
        if table := _table_in(file, lines, range(start, stop), convert):
            yield table
        start = stop + 1


def aligned_table(file: str, lines: list[str], within: range, convert: Callable[[str], str]) -> BoxedTable | None:
    """The same in prose, from its header on. With only one column of results it is read as a list."""
    header = _GAP.split(unquoted(lines[within.start]))
    if len(header) < 3 or not _heads_rolls(header) or _UPRIGHT.search(lines[within.start]):
        return None
    stop = next((at for at in within[:_MOST_ALIGNED] if not unquoted(lines[at])), within[:_MOST_ALIGNED].stop)
    if any(has_secret(line) or "![" in line or "[^" in line for line in lines[within.start : stop]):
        return None
    return _table_in(file, lines, range(within.start, stop), convert)


def _table_in(file: str, lines: list[str], numbers: range, convert: Callable[[str], str]) -> BoxedTable | None:
    """Lines above the header, such as a title, are no part of the table."""
    texts = {at: text for at in numbers if not _RULE.fullmatch(text := unquoted(lines[at]))}
    head = next((at for at in list(texts)[:3] if _heads_rolls(_cells(texts[at]))), None)
    if head is None:
        return None
    width, is_ruled = len(_cells(texts[head])), bool(_UPRIGHT.search(texts[head]))
    within_limits(len(texts), width, place(file, head + 1, lines[head]))
    rows: list[Cells] = []
    for at in (at for at in texts if at >= head):
        cells = _cells(texts[at]) if bool(_UPRIGHT.search(texts[at])) == is_ruled else []
        if len(cells) != width or not (at == head or is_range(cells[0]) or (len(rows) > 1 and not cells[0])):
            return None
        if cells[0]:
            rows.append([Text(convert(cell), place(file, at + 1, lines[at])) for cell in cells])
        else:
            rows[-1] = [
                Text(f"{above} {convert(cell)}".strip(), above.where)
                for above, cell in zip(rows[-1], cells, strict=True)
            ]
    first = max((at + 1 for at in texts if at < head), default=numbers.start)
    return BoxedTable(rows, range(first, numbers.stop)) if len(rows) > 2 else None


def _cells(line: str) -> list[str]:
    if not _UPRIGHT.search(line):
        return _GAP.split(line)
    cells = [cell.strip() for cell in _UPRIGHT.split(line)]
    return cells[1 if _UPRIGHT.match(line) else 0 : None if cells[-1] else -1]


def _heads_rolls(cells: list[str]) -> bool:
    return len(cells) > 1 and (is_die_heading(cells[0]) or (says_roll(cells[0]) and is_roll_word(cells[0])))
