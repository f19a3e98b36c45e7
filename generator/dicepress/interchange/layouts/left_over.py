"""Finds the words of a grid for which its tables have no place, such as the corner of one that gave several."""

import re

from dicepress.interchange.found import ImportedTable
from dicepress.interchange.layouts.section import GridSection
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import is_key, is_nothing
from dicepress.interchange.which_die.die_names import is_roll_word


def cells_left_over(section: GridSection, tables: list[ImportedTable]) -> list[str]:
    """Each different cell that has a word which these tables lack."""
    held = {text for table in tables for text in (table.title, table.subtitle, table.key_heading, *table.headings)}
    held.update(cell for table in tables for row in table.rows for cell in (row.key, *row.cells))
    others = [cell for row in (section.header, *section.body) for cell in row if cell not in held]
    worded = [cell for cell in dict.fromkeys(others) if not (is_key(cell) or is_nothing(cell) or is_roll_word(cell))]
    if not worded:
        return []
    known = set[str]().union(*map(_words, held))
    return [cell for cell in worded if _words(cell) - known]


def _words(prose: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", plain(prose).casefold()))
