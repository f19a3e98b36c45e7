"""What the readers find in a file: grids of cells, and the tables that those turn out to be."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicepress.problems import Kind, Location, Problem, Text, fault
from dicepress.rulebook.definitions.tables import MAX_ROWS
from dicepress.rulebook.ranges import Range

MOST_COLUMNS = 200
MOST_CELLS = 400_000
Cells = list[Text]


class Surroundings(NamedTuple):
    """The words around a table. `headings` start with the nearest, which may be a caption."""

    headings: tuple[str, ...] = ()
    intro: str = ""
    earlier: str = ""
    # The name of its file, as a title.
    note: str = ""
    # The last paragraphs and bullets since its heading or the table before it, one a line.
    section: str = ""
    # What its section has said to roll on all its tables, after the last words of the section that holds that.
    openings: str = ""
    # A sentence anywhere in the file that says to roll on it, by its name or with a link.
    order: str = ""
    # The line after it, if that points back to it.
    below: str = ""
    # Whether a heading above starts with a key such as `D4`, after one that had `D3`.
    is_in_keyed_room: bool = False
    # Whether a section that holds it is said to be of tables, and whether that section also says to roll.
    is_among_tables: bool = False
    is_among_rolls: bool = False
    # The die that the file has so far said to roll on its tables, if there is only one.
    shared_die: str = ""
    # Whether the file has so far said that the highest die of a roll is the one to read.
    reads_highest_die: bool = False
    # The words that lead up to it from before its heading, or from before a table of some other kind.
    lead_up: str = ""
    # The last words before its label, or before the first of a run of lists that each have only a label.
    before_label: str = ""
    # Whether its first heading is a caption just above it.
    has_caption: bool = False
    # The first paragraphs after it. They are added as the reader reaches them.
    later: Sequence[str] = ()
    # The names of the rolls to which the file adds something, such as "reaction". They too are added as they are read.
    rolls_added_to: Collection[str] = ()


class CellGrid(NamedTuple):
    """Rows of prose cells, as laid out in the file. `lines` are those that it takes, counted from 0."""

    rows: list[Cells]
    where: Location
    context: Surroundings = Surroundings()
    lines: range = range(0)
    # Obsidian's id for the block, and whether a note rolls it by that id.
    block_id: str = ""
    is_rolled: bool = False
    # A list that turns out to be no dice table is left as a list.
    is_list: bool = False
    # The prose before and after rows that run on in a paragraph, which shares their lines.
    around: tuple[str, str] | None = None


@dataclass
class ImportedRow:
    """`key` is the roll cell as typed, and `range` is None where that could not be read."""

    key: Text
    cells: Cells
    range: Range | None = None
    # The ids of tables that are rolled after this row's text.
    rolls: tuple[str, ...] = ()
    # The wording that `roll` gives for a cell, by its index, where that differs from the printed one.
    when_rolled: dict[int, str] = field(default_factory=dict)


@dataclass
class ImportedTable:
    """One table. All its text is prose. With `keyed` false it is a plain grid, and its rows have only cells."""

    where: Location
    rows: list[ImportedRow]
    headings: list[str] = field(default_factory=list)
    key_heading: str = ""
    # False if the roll column is not the first.
    key_leads: bool = True
    title: str = ""
    # Its name in the book, and the ids by which rows of its own tool refer to it.
    name: str = ""
    ids: set[str] = field(default_factory=set)
    block_id: str = ""
    # `part` tells this table from others of its grid, and `parent` from others of its title.
    part: str = ""
    parent: str = ""
    text: str = ""
    # The end of that text, if it stands inside the grid and so is printed nowhere else.
    subtitle: str = ""
    keyed: bool = True
    # Whether it is written as a list, which takes more to show that it is rolled.
    is_list: bool = False
    # Whether its rows' keys name cards, and so have no ranges.
    by_cards: bool = False
    roll: str | None = None
    die: str | None = None
    modifier: tuple[int, int] | None = None
    inferred: bool = False
    # Whether nothing but its rows and its subject suggest that it is rolled. Its die is then not printed.
    guessed: bool = False
    # The findings (gap, overlap) that are only warnings here, each with the reason.
    excused: dict[str, str] = field(default_factory=dict)
    # Those of them that were then found, each with its range, or blank for anywhere.
    intended: dict[str, str] = field(default_factory=dict)
    hides_odds: bool = False
    # Whether its ranges only serve to roll it, since a column has the faces as they were typed.
    hides_ranges: bool = False
    # For a part of a table, where the first part is, and which rolls are its own once it has the rows of the rest.
    first_part: Location | None = None
    prints: Range | None = None
    secret: bool = False
    problems: list[Problem] = field(default_factory=list)
    # The lines of its grid, and of each later one in which it runs on.
    lines: tuple[range, ...] = ()
    around: tuple[str, str] | None = None
    # Whether its lines print as they were typed, since it cannot be taken out of them.
    in_place: bool = False

    def warn(self, message: str, mend: str, kind: Kind, where: Location | None = None) -> None:
        self.problems.append(Problem(message, where or self.where, mend, "warning", kind))

    def doubt(self, reason: str) -> None:
        """Make this table's gaps and overlaps warnings, because it may have been misread."""
        self.excused = dict.fromkeys(("gap", "overlap"), reason) | self.excused

    @property
    def ranges(self) -> list[Range]:
        return [row.range for row in self.rows if row.range and row.range.spans]


@dataclass
class ImportedMonster:
    """A stat block. All its text is prose, and `lines` are those that it takes in its file, counted from 0."""

    where: Location
    lines: list[int]
    secret: bool = False
    name: str = ""
    title: str = ""
    subtitle: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    scores: dict[str, str] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)

    def tree(self) -> dict[str, object]:
        """Its entry under `stat_blocks`."""
        entries = {"title": self.title, "subtitle": self.subtitle, "secret": "true" if self.secret else ""}
        stats = {"stats": self.stats, "scores": self.scores, "details": self.details}
        whole = {**entries, **stats, "text": "\n".join(self.text).strip()}
        return {key: value for key, value in whole.items() if value}


@dataclass
class ImportedFile:
    """All that one file holds. `source` is kept for Markdown, whose prose can be a chapter."""

    file: str
    tables: list[ImportedTable] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    title: str = ""
    credits: dict[str, str] = field(default_factory=dict)
    source: str | None = None
    secret: bool = False
    monsters: list[ImportedMonster] = field(default_factory=list)


def within_limits(rows: int, columns: int, where: Location) -> None:
    """Refuse a table that is too large, before the work of reading it."""
    limits = {"rows": (rows - 1, MAX_ROWS), "columns": (columns, MOST_COLUMNS), "cells": (rows * columns, MOST_CELLS)}
    for what, (count, most) in limits.items():
        if count > most:
            raise fault(f"this table is over the limit of {most:,} {what}", where, "Split it in parts.", "limit")
