"""One die's rows, shared out among tables or lists that stand apart. Each part keeps its place and its title."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dicepress.interchange.found import ImportedRow, ImportedTable, Surroundings
from dicepress.interchange.layouts.run_ons import (
    CONTINUED,
    follows_on,
    has_same_roll_column,
    heading_words,
    join,
    runs_on,
)
from dicepress.interchange.layouts.section import GridSection
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import is_range, ranges_in
from dicepress.interchange.row_ranges import read_keys
from dicepress.interchange.which_die.die_names import faces, is_die_heading
from dicepress.interchange.which_die.infer_die import infer_die
from dicepress.rulebook.ranges import range_of

_MOST_BETWEEN = 4
_MOST_FACES = 1000


class Draft(NamedTuple):
    """The tables of a section, which have no die or title yet."""

    tables: list[ImportedTable]
    section: GridSection
    context: Surroundings


def with_dice_shared(drafts: list[Draft]) -> list[Draft]:
    """The drafts, in which the parts of a table have its die if they have each of that die's faces once."""
    joined: set[int] = set()
    for chain in _chains(drafts):
        first = drafts[chain[0]]
        parts = [drafts[at].tables[0] for at in chain]
        if _only_runs_on(drafts, chain) or _whole(parts[:1], first.context):
            continue
        whole = _whole(parts, first.context)
        # Steps are often numbered on after a break, so the die of a list must be named.
        if not whole or (whole.is_list and whole.inferred):
            continue
        if whole.is_list and _are_one_list(drafts, chain):
            for rest in parts[1:]:
                join(parts[0], rest)
            joined.update(chain[1:])
            parts = parts[:1]
        for part in parts:
            _take_die(part, whole)
    return [draft for at, draft in enumerate(drafts) if at not in joined]


def _whole(parts: list[ImportedTable], context: Surroundings) -> ImportedTable | None:
    """A copy of the parts as one table, if that has a die and each of its faces once."""
    width = len(parts[0].headings)
    rows = [ImportedRow(row.key, (row.cells * width)[:width]) for part in parts for row in part.rows]
    whole = replace(parts[0], rows=rows, problems=[], excused={}, intended={})
    is_keyed = all(is_range(row.key) for row in rows)
    return whole if is_keyed and infer_die(whole, context) and _has_each_face_once(whole) else None


def _are_one_list(drafts: list[Draft], chain: list[int]) -> bool:
    """Whether no heading, table or paragraph comes between the parts."""
    first, *rest = (drafts[at].context for at in chain)
    is_unbroken = chain[-1] - chain[0] < len(chain)
    return is_unbroken and all(later.headings == first.headings and not plain(later.intro) for later in rest)


def _chains(drafts: list[Draft]) -> Iterator[list[int]]:
    """The indexes of tables whose numbers follow on from one to the next."""
    left = {at for at, draft in enumerate(drafts) if len(draft.tables) == 1 and _may_be_part(draft.tables[0])}
    for start in sorted(left):
        chain = [start]
        while start in left:
            last = drafts[chain[-1]].tables[0]
            near = (at for at in range(chain[-1] + 1, chain[-1] + _MOST_BETWEEN + 2) if at in left)
            following = next((at for at in near if _is_next(last, drafts[at].tables[0])), None)
            if following is None:
                break
            chain.append(following)
        left.difference_update(chain)
        if len(chain) > 1:
            yield chain


def _may_be_part(table: ImportedTable) -> bool:
    return table.keyed and not table.roll and not table.around and not table.by_cards


def _is_next(earlier: ImportedTable, table: ImportedTable) -> bool:
    return earlier.is_list == table.is_list and follows_on(earlier, table) and has_same_roll_column(earlier, table)


def _only_runs_on(drafts: list[Draft], chain: list[int]) -> bool:
    """Whether nothing but a break of the page comes between the parts, so that they are better joined."""
    first = drafts[chain[0]]
    if chain[-1] - chain[0] >= len(chain):
        return False
    for tables, _, context in (drafts[at] for at in chain[1:]):
        title = "".join(context.headings[:1])
        is_old = not title or title in first.context.headings or is_die_heading(title)
        has_other_results = any(tables[0].headings) and heading_words(tables[0]) != heading_words(first.tables[0])
        if tables[0].is_list or has_other_results or not (is_old or CONTINUED.search(title)):
            return False
    return runs_on(first.tables[0], drafts[chain[1]].tables[0])


def _has_each_face_once(table: ImportedTable) -> bool:
    totals = faces(table.roll) if table.roll and not table.guessed and not table.modifier else ()
    if not 0 < len(totals) <= _MOST_FACES or len(table.rows) > len(totals):
        return False
    covered = [total for found in table.ranges for total in totals if found.covers(total)]
    return sorted(covered) == list(totals) and all(any(map(found.covers, totals)) for found in table.ranges)


def _take_die(part: ImportedTable, whole: ImportedTable) -> None:
    read_keys(part)
    part.roll, part.die, part.inferred, part.hides_odds = whole.roll, whole.die, whole.inferred, whole.hides_odds
    own = ranges_in([row.key for row in part.rows])
    others = [total for total in faces(whole.roll or "") if not any(found.covers(total) for found in own)]
    if others:
        part.first_part = whole.where
        part.intended["gap"] = str(range_of(others))
        part.excused["gap"] = "Its other rows are in another part of the note."
