"""A long list of short entries set in several columns, so that it does not leave most of a page white."""

from collections.abc import Callable
from math import ceil

from markupsafe import Markup

from dicepress.views.zines import Box, Passage

_FEWEST_ENTRIES, _FEWEST_ROWS, _MOST_ROWS, _MOST_COLUMNS = 8, 4, 12, 4
# The share of the entries that may be too long for one line.
_MOST_WRAPPED = 0.1


def columns_for(listed: Box, lines_in: Callable[[Markup, int], int]) -> int:
    """How many columns suit the list. `lines_in` says how many lines an entry takes in one of so many."""
    entries = [entry.items for entry in listed.items if isinstance(entry, Box)]
    texts = [item.html for items in entries for item in items if isinstance(item, Passage) and item.tag == "p"]
    is_plain = all(len(items) <= 1 for items in entries) and len(texts) == sum(map(len, entries))
    if len(entries) < _FEWEST_ENTRIES or not is_plain or any('class="footnote"' in text for text in texts):
        return 1
    for count in range(min(_MOST_COLUMNS, len(entries) // _FEWEST_ROWS), 1, -1):
        lines = [lines_in(text, count) for text in texts]
        if max(lines, default=1) <= 2 and lines.count(2) <= len(entries) * _MOST_WRAPPED:
            return count
    return 1


def folded(listed: Box, columns: int) -> list[list[Box]]:
    """The list as bands of shorter lists side by side. A band is never split, so each is well under a page."""
    bands = ceil(len(listed.items) / (columns * _MOST_ROWS))
    rows = ceil(len(listed.items) / (bands * columns))
    starts = range(0, len(listed.items), rows)
    parts = [Box(listed.kind, listed.items[at : at + rows], start=listed.start + at) for at in starts]
    return [parts[at : at + columns] for at in range(0, len(parts), columns)]
