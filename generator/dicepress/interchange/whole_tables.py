"""Lets each part of a table be rolled as the whole, though it prints only its own rows."""

from collections import defaultdict
from dataclasses import replace

from dicepress.interchange.found import ImportedRow, ImportedTable
from dicepress.interchange.odds_columns import odds_columns
from dicepress.interchange.which_die.die_names import faces
from dicepress.problems import Location, Text
from dicepress.rulebook.ranges import range_of


def with_parts_made_whole(tables: list[ImportedTable]) -> list[ImportedTable]:
    """The tables, in which each part also has the rows of the others. A secret part lends none."""
    families: dict[Location, list[ImportedTable]] = defaultdict(list)
    for table in tables:
        if table.first_part:
            families[table.first_part].append(table)
    return [_whole(table, families[table.first_part]) if table.first_part else table for table in tables]


def _whole(part: ImportedTable, family: list[ImportedTable]) -> ImportedTable:
    known = [other for other in family if part.secret or not other.secret]
    if len(known) < 2 or odds_columns(part):
        return part
    rows = [_fitted(row, other, part) for other in known for row in other.rows]
    own = range_of(total for total in faces(part.roll or "") if any(found.covers(total) for found in part.ranges))
    intended = {kind: rolls for kind, rolls in part.intended.items() if kind != "gap" or len(known) < len(family)}
    return replace(part, rows=rows, prints=own, intended=intended)


def _fitted(row: ImportedRow, source: ImportedTable, part: ImportedTable) -> ImportedRow:
    """A row of another part. If that has other columns, they become one."""
    if source.headings == part.headings or len(source.headings) == len(part.headings) == 1:
        return row
    cells = [" · ".join(filter(None, row.cells)), *[""] * (len(part.headings) - 1)]
    return ImportedRow(row.key, [Text(cell, row.key.where) for cell in cells], row.range)
