"""A rough count of the pages that a chapter's items fill, made before any paper is chosen."""

import re
from collections.abc import Iterable
from math import ceil

from markupsafe import Markup

from dicepress.views.blocks import Block, Picture, Prose, TableView, unboxed
from dicepress.views.text import NOTHING
from dicepress.views.zines import Heading, Item, Passage, walk

# In characters and in lines, on a page of the usual size.
_LINE, _LINES_A_PAGE, _HEADING_LINES, _PICTURE_LINES, _GAP_LINES = 66, 38, 2, 16, 0.4
_TAG = re.compile(r"<[^<>]*>")


def rough_pages(items: Iterable[Item]) -> float:
    """The pages that these items fill under a title."""
    return (_HEADING_LINES + sum(map(_lines, walk(items)))) / _LINES_A_PAGE


def _lines(item: Item) -> float:
    if isinstance(item, Passage):
        return _text_lines(item.html) + _GAP_LINES
    if isinstance(item, Block):
        parts = list(unboxed(item.parts))
        rows = (row for part in parts if isinstance(part, TableView) for row in part.rows)
        texts = [NOTHING.join(cell.html for cell in row) for row in rows]
        texts += [part.html for part in parts if isinstance(part, Prose)]
        return _HEADING_LINES + sum(map(_text_lines, texts))
    if isinstance(item, Picture):
        return _PICTURE_LINES
    return _HEADING_LINES if isinstance(item, Heading) else 0


def _text_lines(html: Markup) -> int:
    return sum(ceil(len(_TAG.sub("", line)) / _LINE) for line in re.split("<br>|\n", html))
