"""Long lists of titles and pages, cut into two columns here because CSS columns are slow and lose lines."""

import re
from typing import NamedTuple

from markupsafe import Markup

from dicepress.press.css_lengths import css_rule
from dicepress.press.metrics import TypeStyle, metrics_of
from dicepress.press.references import page_number
from dicepress.press.templating import fill
from dicepress.press.zine.page import GUTTER, ZinePage
from dicepress.views.text import NOTHING
from dicepress.views.zines import Zine

_ENTRY, _LETTER, _TITLE = (
    css_rule(name, "zine/zine.css") for name in (".listing p", ".listing p.index-letter", "h1.matter")
)
SMALL, SMALL_LINE = _ENTRY.points("font-size"), _ENTRY.points("line-height")
_LETTER_LINES = _LETTER.points("margin-top", "line-height") / SMALL_LINE
# In ems of the page's type, with half an em for the title's rule and to spare.
TITLE_HEIGHT = _TITLE.ems("font-size") * _TITLE.ems("line-height", "padding-bottom", "margin-bottom") + 0.51
_LAST_WORD = re.compile(r"(?<= )[^\s<>]{1,16}$")


class MeasuredHtml(NamedTuple):
    """HTML, and about how tall it is."""

    html: Markup = NOTHING
    height: float = 0


class ListingEntry(NamedTuple):
    """An entry of the contents or the index. A letter of the index has no places."""

    title: Markup
    places: list[dict[str, str]]
    number: str = ""
    under: tuple["ListingEntry", ...] = ()

    @property
    def ends(self) -> tuple[Markup, Markup]:
        """The title, cut before a last word that is to stay with its page. WeasyPrint would break such a line badly."""
        last = _LAST_WORD.search(self.title)
        return (self.title[: last.start()], self.title[last.start() :]) if last else (self.title, NOTHING)


Column = list[tuple[ListingEntry, float]]


def listed(title: Markup, *anchors: str, number: str = "") -> ListingEntry:
    return ListingEntry(title, [{"anchor": anchor, "page": page_number(anchor)} for anchor in anchors], number)


def paginate(zine: Zine, page: ZinePage, lines: list[ListingEntry]) -> list[list[Column]]:
    """Full columns, but level ones on the last page."""
    across = 1 if zine.mini else 2
    width = (page.column_width - GUTTER * (across - 1)) / across - _ENTRY.ems("padding-left") * SMALL
    most = (page.text_height - TITLE_HEIGHT * page.size) / SMALL_LINE - 0.5

    def height_of(line: ListingEntry) -> float:
        text = line.title + "\xa0\xa0000" + ", 000" * len(line.places[1:])
        return metrics_of(zine.look).lines(text, width, TypeStyle(SMALL)) if line.places else _LETTER_LINES

    columns = _columns([(line, height_of(line)) for line in lines], most)
    start = (len(columns) - 1) // across * across
    last = [line for column in columns[start:] for line in column]
    height = sum(count for _, count in last) / across
    while len(level := _columns(last, min(height, most))) > across:
        height += 0.5
    columns[start:] = [*level, []][:across]
    return [columns[at : at + across] for at in range(0, len(columns), across)]


def set_listing(zine: Zine, page: ZinePage, title: str, anchor: str, pages: list[list[Column]]) -> MeasuredHtml:
    height = (len(pages) - 1) * page.text_height
    height += max(sum(count for _, count in column) for column in pages[-1]) * SMALL_LINE
    shown = [[[line for line, _ in column] for column in columns] for columns in pages]
    html = fill("zine/listing.html", zine.look, title=title, anchor=anchor, pages=shown)
    return MeasuredHtml(html, height + TITLE_HEIGHT * page.size)


def _columns(lines: Column, height: float) -> list[Column]:
    """A letter stays with its first entry."""
    columns: list[Column] = [[]]
    used = 0.0
    for number, (line, count) in enumerate(lines):
        needed = count if line.places else count + lines[number + 1][1]
        if used and used + needed > height and columns[-1][-1][0].places:
            columns.append([])
            used = 0
        columns[-1].append((line, count))
        used += count
    return columns
