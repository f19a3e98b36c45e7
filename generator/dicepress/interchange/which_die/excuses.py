"""The reasons for which a table's gaps and overlaps may be meant, or come of a misreading, and so are only warnings."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import inf

from dicepress.interchange.found import ImportedTable, Surroundings
from dicepress.interchange.prose import plain
from dicepress.interchange.roll_cells import are_single, bounds, coverage
from dicepress.interchange.which_die.die_names import USUAL_SIDES, faces, implied_digit_dice
from dicepress.rulebook.ranges import Range

_TELLS_TOTAL = re.compile(
    r"\b(?:on an?|rolls? (?:of )?an?|rolls? of|results? of|natural) ([0-9]{1,3})\b(?: ?(?:[-–]|to|or) ?([0-9]{1,3})\b)?"
)
_TELLS_THE_REST = re.compile(
    r"\b(?:otherwise|(?:any|all) other (?:\w+ )?(?:roll|result|number)|anything else|nothing happens|re-?roll|"
    r"(?:not|isn't) (?:listed|shown|on the table))"
)


def excuse_odd_rows(table: ImportedTable, context: Surroundings) -> None:
    """Note why a table that has its roll may not be meant to have exactly one row for each total."""
    ranges = table.ranges
    if not table.roll:
        return
    if len(ranges) > 5 and len(set(ranges)) < 0.7 * len(ranges):
        table.doubt("Many of its rows share a roll, so it may be several tables in one.")
        table.hides_odds = True
    elif are_single(ranges) and coverage(ranges) < 0.5 and not implied_digit_dice(ranges) and "*" not in table.roll:
        table.doubt("It lists only a few rolls, which may be examples or upper limits.")
        table.hides_odds = True
    elif _are_steps_of_five(ranges):
        table.doubt("Each of its rows may hold up to the next.")
        table.hides_odds = True
    elif are_thresholds(ranges):
        table.doubt("Its rows look like thresholds.")
    elif table.roll.startswith("2d") and bounds(ranges)[0] == 1 and _names_pairs(table):
        table.doubt("Its rows may list what each die shows.")
        table.hides_odds = True
    elif table.is_list and ranges not in (sorted(ranges), sorted(ranges, reverse=True)):
        table.doubt("Its numbers are out of order, so a line of text may have been taken for a row.")
    if table.modifier or not (totals := faces(table.roll)):
        return
    if _singles_out_an_end(ranges, totals):
        table.excused.setdefault("overlap", "A row for the die's lowest or highest face may come before the others.")
    if reason := _reason_for_gap(table, totals, context):
        table.excused.setdefault("gap", reason)


def are_thresholds(ranges: list[Range]) -> bool:
    """Whether several rows are open at one end, or most run to one number, as 9-12, 10-12 and 11-12 do."""
    for ends in ([found.low for found in ranges], [found.high for found in ranges]):
        if ends.count(inf) + ends.count(-inf) > 1 or max(Counter(ends).values()) > max(2, len(ends) / 2):
            return True
    return False


def _names_pairs(table: ImportedTable) -> bool:
    """Whether the rows overlap a great deal, or one names a double, as `6&6` does."""
    has_double = any(re.fullmatch(r"([1-9]) ?[&+,/] ?\1", plain(row.key)) for row in table.rows)
    return has_double or coverage(table.ranges) > 1.5


def _are_steps_of_five(ranges: list[Range]) -> bool:
    """Whether rows such as 10, 15 and 20 follow one another, as the difficulties of a check do."""
    return (
        sum(first.high == first.low == second.low - 5 and first.low % 5 == 0 for first, second in pairwise(ranges)) > 1
    )


def _singles_out_an_end(ranges: list[Range], totals: tuple[int, ...]) -> bool:
    """Whether the rows overlap only as `20` does with `11-20`."""
    ends = [Range(((end, end),)) for end in (totals[0], totals[-1])]
    others = [found for found in ranges if found not in ends]
    are_once = all(ranges.count(end) < 2 for end in ends)
    return bool(others) and are_once and coverage(others) == 1 and coverage(ranges) > 1


def _reason_for_gap(table: ImportedTable, totals: tuple[int, ...], context: Surroundings) -> str:
    ranges = table.ranges
    low, high = bounds(ranges)
    is_open_above = any(found.high == inf for found in ranges)
    middle = (totals[0] + totals[-1]) / 2
    if low >= middle and (high == totals[-1] or is_open_above):
        return "It lists only the highest rolls, so the others may have no effect."
    # Rows that fill a smaller die show a wrong heading.
    if high < middle and len(totals) > 4 and high not in USUAL_SIDES and not is_open_above and coverage(ranges) == 1:
        return "It lists only the lowest rolls, so the others may have no effect."
    if table.is_list and _holds_missing_row(table, totals):
        return "Some of its rows may share a line, as when they were in two columns."
    near = plain(f"{context.intro} {context.below}").lower()
    if _TELLS_THE_REST.search(near):
        return "The text beside it may say what the other rolls do."
    spans = _TELLS_TOTAL.findall(f"{plain(context.earlier).lower()} {near}")
    told = {total for first, last in spans for total in range(int(first), int(last or first) + 1)}
    if told and _without_rows(totals[:100], ranges) <= told:
        return "The text above may give the missing results."
    return ""


def _holds_missing_row(table: ImportedTable, totals: tuple[int, ...]) -> bool:
    """Whether the first roll that has no row is in the text of another."""
    missing = min(_without_rows(totals[:100], table.ranges), default=None)
    number = re.compile(rf" \*{{0,2}}{missing}[-–. *]")
    return missing is not None and any(number.search(row.cells[0]) for row in table.rows)


def _without_rows(totals: Iterable[int], ranges: list[Range]) -> set[int]:
    return {total for total in totals if not any(found.covers(total) for found in ranges)}
