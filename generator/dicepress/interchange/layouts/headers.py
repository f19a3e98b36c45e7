"""Finds a grid's titles and headers, and cuts it where another table is stacked below the first."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile
from pathlib import PurePath

from dicepress.interchange.found import CellGrid, Cells, Surroundings
from dicepress.interchange.layouts.section import GridSection, is_run
from dicepress.interchange.layouts.sideways import is_sideways, turned
from dicepress.interchange.layouts.tidy_rows import squared, tidied_rows
from dicepress.interchange.notion.text import is_exported
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import bounds, coverage, is_key, is_range, ranges_in, remarked_range
from dicepress.interchange.titles import without_word_table
from dicepress.interchange.which_die.die_names import (
    USUAL_SIDES,
    dice_in,
    faces,
    fits,
    is_die_heading,
    is_roll_word,
    says_roll,
)
from dicepress.interchange.which_die.evidence import is_measure
from dicepress.interchange.which_die.told_dice import die_for_rows
from dicepress.problems import Location, Text

_LONGEST_HEADING = 50
_FEWEST_UNDER_SIDES = 4
_LONGEST_NAME = 25
_ENDS_IN_ZERO = re.compile(r"(?:([2-9]) ?[-–—] ?)?0")
_DICE_BY_TOTALS = {"2-12": "2d6", "3-18": "3d6", "11-66": "d66", "01-00": "d100", "1-100": "d100"}


def _is_title(row: Cells) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and not is_key(filled[0])


def _are_dice_of_scores(row: Cells, below: Cells) -> bool:
    """Whether a row gives dice for several figures under it, as a creature's 3d6 for each score over its average."""
    return sum(bool(dice_in(cell)) and is_key(under) for cell, under in zip(row, below, strict=True)) > 2 and all(
        map(is_key, filter(None, below))
    )


def _is_header(row: Cells, below: Cells, first: Cells) -> bool:
    """Whether a row inside a grid heads a table of its own."""
    if is_key(row[0]) or not any(map(is_key, below)) or _are_dice_of_scores(row, below):
        return False
    if row == first and row[0]:
        return True
    # The rolls are in the last column if the first header has its die there.
    at = -1 if not is_key(below[0]) and is_die_heading(first[-1]) and is_roll_word(row[-1]) else 0
    heads = is_die_heading(row[at]) or (says_roll(row[at]) and is_roll_word(row[at]))
    return heads and is_key(below[at]) and not any(map(is_range, row))


def _is_titled_with_die(row: Cells, below: Cells) -> bool:
    """Whether a row is only a title such as `Omens (d6)`, and the rolls start again under it."""
    if len(row) < 2 or not row[0] or not _is_title(row) or len(row[0]) > _LONGEST_HEADING:
        return False
    lowest = [found.low for found in ranges_in([below[0]])]
    return any([*faces(die.roll)[:1]] == lowest for die in dice_in(row[0]) if lowest)


def with_headers_rejoined(grids: list[CellGrid]) -> list[CellGrid]:
    """A table that has only a header takes the rows of the one just below it, if that has no header."""
    joined: list[CellGrid] = []
    for grid in grids:
        above = joined[-1] if joined and grid.rows and not any(grid.rows[0]) else None
        is_adjacent = above and above.lines and not above.is_list and 0 <= grid.lines.start - above.lines.stop <= 1
        if above and is_adjacent and [len(row) for row in above.rows if any(row)] == [len(grid.rows[0])]:
            lines = range(above.lines.start, grid.lines.stop)
            joined[-1] = grid._replace(
                rows=above.rows + grid.rows, where=above.where, context=above.context, lines=lines
            )
        else:
            joined.append(grid)
    return joined


def sections_of(grid: CellGrid) -> list[tuple[GridSection, Surroundings]]:
    """The stretches of a grid that each have a header, with the titles that stand inside the grid."""
    rows = tidied_rows(grid)
    if not rows:
        return []
    starts = [0]
    for index in range(1, len(rows) - 1):
        if _is_titled_with_die(rows[index], rows[index + 1]) and is_key(rows[index - 1][0]):
            starts.append(index)
        elif _is_header(rows[index], rows[index + 1], rows[0]):
            while index > starts[-1] and len(rows[0]) > 1 and _is_title(rows[index - 1]):
                index -= 1
            if index > starts[-1]:
                starts.append(index)
    sections = []
    for start, end in pairwise([*starts, len(rows)]):
        part, context = squared(rows[start:end], grid.where), grid.context
        titles: list[str] = []
        while len(part) > 2 and len(part[0]) > 1 and _is_title(part[0]) and _yields_to(part[0], part[1]):
            if _is_header_with_blank_corner(part[0], part[1], is_in_text=bool(grid.lines)):
                break
            if titles and _opens_run_of_entries(part):
                break
            titles.append(max(part.pop(0)))
        if titles:
            intro = " ".join(filter(None, [context.intro, *titles[1:]]))
            context = context._replace(headings=(without_word_table(titles[0]), *context.headings), intro=intro)
            part = squared(part, grid.where)
        where = part[0][0].where if start or (titles and not grid.lines) else grid.where
        if not start and _lacks_header(grid, part, "".join(titles[:1])):
            sections.append((GridSection([Text("", where)] * len(part[0]), part, where), context))
        else:
            sections.append((_with_ten_for_zero(_headed(part, where)), context))
        sections[-1][0].subtitle = " ".join(titles[1:])
    return sections


def _opens_run_of_entries(rows: list[Cells]) -> bool:
    """Whether a row with one cell, under a title, is the first of a list and not a subtitle."""
    return _is_title(rows[1]) and not any(is_key(row[0]) for row in rows)


def _lacks_header(grid: CellGrid, rows: list[Cells], title: str) -> bool:
    """Whether a table of words opens with a row like the others.

    Markdown must have a header, so people leave it blank or put a title there, and Notion puts the first row there.
    """
    is_from_notion = grid.where.file.endswith(".md") and is_exported(PurePath(grid.where.file))
    if len(rows) < 2 or any(is_key(row[0]) for row in rows):
        return False
    if is_roll_word(rows[0][0]) or is_die_heading(rows[0][0]) or is_sideways(rows):
        return False
    if any(map(_is_die_over_keys, zip(*rows[:3], strict=True))):
        return False
    if len(rows[0]) > 1 and _are_remarked_rolls([row[0] for row in rows]):
        return True
    labels, *columns = zip(*rows, strict=True)
    has_values = len(columns) == 1 and all(re.search("[0-9]", cell) for cell in columns[0])
    has_sentence = any(len(plain(cell)) > _LONGEST_HEADING for cell in rows[0][1:])
    are_labels = all(label.endswith((":", "**")) for label in [labels[0], *filter(None, labels)])
    are_labels = are_labels and not rows[0][-1].startswith("**")
    if title:
        return bool(grid.lines) and len(columns) == 1 and not _looks_like_header(rows, title)
    if any(grid.rows[0]) and not is_from_notion:
        return (
            are_labels
            and len(columns) == 1
            and (has_sentence or (rows[0][1][:1].isdigit() and not is_die_heading(rows[0][1])))
        )
    has_figure = sum(map(is_key, rows[0])) == 1 and any(all(map(is_key, column)) for column in columns)
    has_figure = has_figure or any(all(map(is_die_heading, column)) for column in columns)
    return has_values or has_sentence or are_labels or has_figure or bool(labels[0] and labels[0] in labels[1:])


def _are_remarked_rolls(cells: Cells) -> bool:
    """Whether each cell is like `2-6 (miss)`, and their ranges follow on."""
    ranges = [found[0] for found in takewhile(bool, map(remarked_range, cells)) if found]
    return len(ranges) == len(cells) and is_run(ranges)


def _looks_like_header(rows: list[Cells], title: str) -> bool:
    """Whether the first row under a title is unlike the rest, or is one too many for the title's die."""
    if die_for_rows(title, len(rows) - 1):
        return True
    if die_for_rows(title, len(rows)):
        return False
    signs: tuple[Callable[[str], object], ...] = (
        lambda cell: not cell.startswith("*"),
        lambda cell: re.search("[0-9]", cell),
        lambda cell: len(cell.split()) > 2,
    )
    return any(
        not is_data(first) and 2 * sum(bool(is_data(cell)) for cell in rest) > len(rest)
        for first, *rest in zip(*rows, strict=True)
        for is_data in signs
    )


def _yields_to(title: Cells, below: Cells) -> bool:
    """Whether a row with one cell is a title, and not the header of the rows below."""
    if not any(map(is_key, below)) or is_sideways([below, title]):
        return True
    return bool(title[0]) and not is_roll_word(title[0]) and not is_die_heading(title[0])


def _is_header_with_blank_corner(row: Cells, below: Cells, is_in_text: bool) -> bool:
    """Whether a row with one cell, not its first, heads that column. In a spreadsheet it may be a centred title."""
    if row[0] or is_roll_word(below[0]) or is_die_heading(below[0]) or is_sideways([below, row]):
        return False
    is_over_figure = any(map(str.isdigit, below[row.index(max(row))]))
    return is_over_figure or (is_in_text and len(row) == 2)


def _headed(rows: list[Cells], where: Location) -> GridSection:
    corner = rows[0][0]
    if _heads_with_sides(rows):
        return GridSection([Text(f"d{plain(corner)}", corner.where), *rows[0][1:]], rows[1:], where)
    if roll := _die_headed_by_totals(rows):
        return GridSection([Text(roll, corner.where), *rows[0][1:]], rows[1:], where)
    if _is_die_over_rolls_across(rows):
        corner = Text(f"{corner} / {rows[0][1]}", corner.where)
        rows = [[corner, *rows[1][1:]], *rows[2:]]
    if is_sideways(rows):
        if (corner and is_roll_word(corner)) or is_range(corner) or dice_in(corner):
            rows = turned(rows)
    elif len(rows) > 3 and corner and not is_key(corner) and not rows[1][0] and not any(map(is_key, rows[1])):
        # A heading that is merged down is in both rows.
        is_merged = any(above and above == below for above, below in zip(*rows[:2], strict=True))
        spans_rolls = any(map(is_die_heading, [*rows[0][1:], *rows[1]])) and sum(map(is_range, rows[2][1:])) > 1
        is_two_rows = is_merged or ("" in rows[0] if is_key(rows[2][0]) else spans_rolls)
        rows = [_one_header(rows[0], rows[1]), *rows[2:]] if is_two_rows else rows
    elif len(rows) > 3 and not corner and _heads_keys(rows[1][0], rows[2][0]):
        rows = [_one_header(rows[0], rows[1]), *rows[2:]]
    heads_a_roll = len(rows) > 2 and any(map(_is_die_over_keys, zip(*rows[:3], strict=True)))
    has_header = len(rows) > 1 and (heads_a_roll or not is_key(rows[0][0]))
    if has_header and len(rows[0]) == 2 and not any(is_key(row[0]) for row in rows):
        has_header = not all(is_key(row[1]) for row in rows)
    if has_header:
        return GridSection(rows[0], rows[1:], where)
    return GridSection([Text("", where)] * len(rows[0]), rows, where)


def _is_die_over_rolls_across(rows: list[Cells]) -> bool:
    """Whether a die spans the columns beside the corner, and its rolls head them in the next row."""
    corner, *spanning = rows[0]
    if len(rows) < 3 or len(spanning) < 2 or not corner or rows[1][0] not in ("", corner) or dice_in(corner):
        return False
    return set(spanning) <= {spanning[0], ""} and is_die_heading(spanning[0]) and is_sideways(rows[1:])


def _with_ten_for_zero(section: GridSection) -> GridSection:
    """A d10 shows its 10 as 0. That is put right before the folds of its table are matched by their numbers."""
    named = {faces(die.roll) for heading in section.header if is_die_heading(heading) for die in dice_in(heading)}
    if named != {faces("d10")} or len(section.body) < 2:
        return section
    body = [[*row] for row in section.body]
    for index, heading in enumerate(section.header):
        rows = [row for row in body if row[index]]
        zero = len(rows) > 1 and (dice_in(heading) or not heading) and _ENDS_IN_ZERO.fullmatch(plain(rows[-1][index]))
        if zero and bounds(ranges_in([rows[-2][index]]))[1] == int(zero[1] or 10) - 1 > 0:
            rows[-1][index] = Text(f"{zero[1]}-10" if zero[1] else "10", rows[-1][index].where)
    return GridSection(section.header, body, section.where)


def _heads_with_sides(rows: list[Cells]) -> bool:
    """Whether a bold first row names its die by a number alone, as `100` does over rows that run from 1 to 100."""
    first, *body = rows
    sides = plain(first[0])
    if len(first) < 2 or len(body) < _FEWEST_UNDER_SIDES or sides not in map(str, USUAL_SIDES):
        return False
    is_set_off = all(cell.startswith("**") for cell in first) and not body[0][-1].startswith("**")
    ranges = ranges_in([row[0] for row in body])
    return is_set_off and len(ranges) == len(body) and fits(f"d{sides}", ranges)


def _die_headed_by_totals(rows: list[Cells]) -> str | None:
    """The die that a first row names by its totals, as `2-12` does over rows that run from 2 to 12."""
    first, *body = rows
    roll = _DICE_BY_TOTALS.get(plain(first[0]).replace("–", "-"))
    if (
        not roll
        or len(first) < 2
        or len(body) < _FEWEST_UNDER_SIDES
        or any(len(cell) > _LONGEST_NAME for cell in first)
    ):
        return None
    ranges = ranges_in([row[0] for row in body])
    return roll if len(ranges) == len(body) and fits(roll, ranges) and coverage(ranges) >= 1 else None


def _heads_keys(cell: Text, below: Text) -> bool:
    """Whether a cell of the second row is the true heading of the first column, such as `Level` or `d6`."""
    return bool(cell) and is_key(below) and not is_key(cell) and (is_measure(cell) or is_roll_word(cell))


def _is_die_over_keys(column: tuple[Text, ...]) -> bool:
    return all(map(is_key, column[1:])) and is_roll_word(column[0]) and is_die_heading(column[0])


def _one_header(upper: Cells, lower: Cells) -> Cells:
    """Two rows of headings as one. An upper heading spans the blanks after it."""
    header: Cells = []
    spanning = ""
    for above, below in zip(upper, lower, strict=True):
        spanning = above or (spanning if len(header) > 1 else "")
        header.append(Text(below if above and above == below else f"{spanning} {below}".strip(), above.where))
    return header
