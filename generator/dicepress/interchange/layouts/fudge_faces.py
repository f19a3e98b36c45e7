"""Tables that are keyed by what one or two Fudge dice show: a minus, a blank or a plus."""

import re

from dicepress.interchange.found import Cells, ImportedRow, ImportedTable
from dicepress.interchange.layouts.section import GridSection
from dicepress.interchange.prose import plain
from dicepress.interchange.which_die.die_names import dice_in
from dicepress.problems import Text
from dicepress.rulebook.ranges import range_of

_FACES = {"-": -1, "−": -1, "–": -1, "minus": -1, "0": 0, "blank": 0, "+": 1, "plus": 1}
_FACE = re.compile("|".join(map(re.escape, _FACES)))
_ROLLS = {3: "dF", 9: "dF * 3 + dF"}


def fudge_faces(section: GridSection) -> list[ImportedTable]:
    """A row for each face or each pair of faces, or a square with one die down and one across."""
    corner = section.header[0]
    if section.width < 2 or not any(die.roll.endswith("dF") for die in dice_in(corner)):
        return []
    headings, rows = list(section.header[1:]), section.body
    if section.width == 4 and all(len(_faces_in(heading)) == 1 for heading in headings):
        rows = [_crossing(row[0], *cells) for row in rows for cells in zip(section.header[1:], row[1:], strict=True)]
        headings = [Text("", corner.where)]
    shown = [_faces_in(row[0]) for row in rows]
    is_whole = len(set(shown)) == len(rows) and all(3 ** len(faces) == len(rows) for faces in shown)
    if len(rows) not in _ROLLS or not is_whole:
        return []
    totals = [faces[0] * 3 + faces[1] if faces[1:] else faces[0] for faces in shown]
    keyed = [ImportedRow(row[0], [*row], range_of([total])) for row, total in zip(rows, totals, strict=True)]
    table = ImportedTable(section.where, keyed, [corner, *headings], roll=_ROLLS[len(rows)], die=plain(corner))
    table.hides_ranges = True
    return [table]


def _crossing(down: Text, across: Text, result: Text) -> Cells:
    return [Text(f"{down}, {across}", result.where), result]


def _faces_in(cell: str) -> tuple[int, ...]:
    words = plain(cell).lower()
    return () if _FACE.sub("", words).strip(" ,/[]") else tuple(_FACES[face] for face in _FACE.findall(words))
