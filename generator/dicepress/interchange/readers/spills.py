"""Gaps that the lines round a table explain: rows that spilled out of it in a file made from a PDF, or a note."""

import re

from dicepress.interchange.found import ImportedTable
from dicepress.interchange.readers.lists import item_in, unquoted
from dicepress.interchange.roll_cells import bounds, ranges_in
from dicepress.interchange.which_die.die_names import faces, is_die_heading, says_roll
from dicepress.markdown.document import place

_REACH = 30
_MOST_FACES = 100
_LONGEST_NOTE = 300
_NUMBER = re.compile(r"(?<![\w+])[0-9]{1,3}+(?![dD][0-9])")
_ON_A_ROLL = re.compile(r"(?i)\b(?:on|an?|results? of) [0-9]")
_ROLL_AGAIN = re.compile(r"(?i)\b(?:re-?roll(?! (?:any )?(?:dupl|repeat|doubles))|ignore (?:an? )?[0-9])")
_FIRST_NUMBER = re.compile(r"[0-9]{1,3}+(?![dD][0-9])")


def note_spill(table: ImportedTable, lines: list[str]) -> None:
    """Where a table stops short of its die and the text below carries on its numbers, the gap is no error."""
    totals, ranges = faces(table.roll) if table.roll else (), table.ranges
    if table.intended:
        return
    if _explains_gap(table, lines):
        table.excused.setdefault("gap", "The text beside it may say what the other rolls do.")
    if _has_lost_rows(table, lines):
        table.doubt("Its rows seem to be mixed up with other text.")
        table.hides_odds = True
    if not totals or not ranges or max(found.high for found in ranges) >= totals[-1]:
        return
    end = table.lines[-1].stop
    for number, line in enumerate(lines[end : end + _REACH], end + 1):
        if unquoted(line).startswith("#") and not is_die_heading(unquoted(line).lstrip("# ")):
            return
        item = item_in(line)
        for found in ranges_in([item.key if item else ""]):
            if found.low == bounds(ranges)[1] + 1:
                message = f"this looks like the row for {found} of the table above, but it is outside that table"
                mend = "Move it and the rows after it into the table."
                table.warn(message, mend, "unread", place(table.where.file, number, line))
                table.excused.setdefault("gap", "Its rows seem to run on in the text below it.")
            return


def _has_lost_rows(table: ImportedTable, lines: list[str]) -> bool:
    """Whether a line among the rows starts with a roll that has no row, as when a page's columns were copied as one."""
    missing, starts = _without_rows(table), {row.key.where.line for row in table.rows}
    others = (lines[at] for numbers in table.lines for at in numbers if missing and at + 1 not in starts)
    return any((number := _FIRST_NUMBER.match(line)) and int(number[0]) in missing for line in others)


def _explains_gap(table: ImportedTable, lines: list[str]) -> bool:
    """Whether its headings or the line below say to roll again, or a line beside it names the other rolls."""
    if not (missing := _without_rows(table)):
        return False
    if re.search(rf"\b(?:[Oo]n|of|an?) {min(missing)}(?:\+| or (?:more|higher|above))", table.text):
        return True
    end = table.lines[-1].stop
    below = next(filter(None, map(unquoted, lines[end : end + 3])), "")[:_LONGEST_NOTE]
    below = "" if below.startswith(("#", "|")) else below
    named = {int(number) for number in _NUMBER.findall(below)}
    is_named = {min(missing), max(missing)} <= named and (says_roll(below) or bool(_ON_A_ROLL.search(below)))
    return is_named or any(_ROLL_AGAIN.search(words) for words in (table.key_heading, table.title, below))


def _without_rows(table: ImportedTable) -> set[int]:
    totals, ranges = faces(table.roll) if table.roll and not table.modifier else (), table.ranges
    if len(totals) > _MOST_FACES:
        return set()
    return {total for total in totals if not any(found.covers(total) for found in ranges)}
