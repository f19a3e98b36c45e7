"""The pages around the chapters: contents, colophon and padding."""

from typing import NamedTuple

from markupsafe import Markup

from dicepress.press.labels import label
from dicepress.press.metrics import Type, metrics_of
from dicepress.press.templating import fill
from dicepress.press.views import NOTHING
from dicepress.press.zine.links import Links, page_number, unlinked
from dicepress.press.zine.page import Page
from dicepress.press.zine.pieces import Pieces
from dicepress.press.zine.placing import Entry
from dicepress.press.zine.views import Zine
from dicepress.problems import fault

SMALL, SMALL_LINE = 8.5, 11.0
TITLE_HEIGHT = 4.2
_MOST_CONTENTS_ROWS = 60


class Matter(NamedTuple):
    """HTML, and about how tall it is."""

    html: Markup = NOTHING
    height: float = 0


class Line(NamedTuple):
    """An entry of the contents or the index. A letter of the index has no places."""

    title: Markup
    places: list[dict[str, str]]
    number: str = ""
    under: tuple["Line", ...] = ()


def listed(title: Markup, *anchors: str, number: str = "") -> Line:
    return Line(title, [{"anchor": anchor, "page": page_number(anchor)} for anchor in anchors], number)


def contents(zine: Zine, page: Page, entries: list[Entry]) -> Matter:
    """Each chapter with its sections run in under it, or its blocks if it has none."""
    if not entries or zine.contents is False or (zine.contents is None and zine.mini):
        return Matter()
    groups: list[tuple[Entry | None, list[Entry]]] = [(None, [])]
    for entry in entries:
        if entry.level == 1:
            groups.append((entry, []))
        else:
            groups[-1][1].append(entry)
    lines: list[Line] = []
    alone = sum(len(inner) > 0 for _, inner in groups) == 1
    for chapter, inner in groups:
        level = min((entry.level for entry in inner if entry.level), default=0)
        under = [listed(entry.title, entry.anchor) for entry in inner if entry.level == level]
        if chapter is None or (alone and not chapter.number and 0 < len(under) <= _MOST_CONTENTS_ROWS):
            lines += under
        else:
            lines.append(listed(chapter.title, chapter.anchor, number=chapter.number)._replace(under=tuple(under)))
    metrics, width = metrics_of(zine.look), page.column_width - 4.4 * page.size
    height = TITLE_HEIGHT * page.size
    for line in lines:
        height += (metrics.lines(line.title, width, Type(page.size * 1.15, 800, "Book")) * 1.45 + 0.75) * page.size
        run_in = Markup(" 00 · ").join(entry.title for entry in line.under)
        height += metrics.lines(run_in, width, Type(SMALL * 1.05)) * SMALL_LINE
    numbered = any(line.number for line in lines)
    html = fill("zine/contents.html", zine.look, title=label(zine.look, "Contents"), lines=lines, numbered=numbered)
    return Matter(html, height)


def imprint(zine: Zine) -> Markup:
    """The credits in one line, for the back cover. A mini-zine has no other place for them."""
    colophon = zine.colophon
    version = label(zine.look, "Version {}").replace("{}", colophon.version) if colophon.version else ""
    parts = (colophon.author, zine.credit if zine.mini else "", colophon.licence if zine.mini else "", version)
    return unlinked(Markup(" · ").join(filter(None, parts)))


def colophon(zine: Zine, page: Page, links: Links) -> Matter:
    look, about, numbered = zine.look, zine.colophon, links.numbered
    facts = [
        (label(look, "Written by"), numbered(about.author)),
        (label(look, "Credits"), numbered(zine.credit)),
        (label(look, "Licence"), numbered(about.licence)),
        (label(look, "Version"), Markup.escape(about.version)),
    ]
    facts = [] if zine.mini else [(name, text) for name, text in facts if text]
    if zine.mini and not about.readings:
        return Matter()
    texts = [Markup("{} {}").format(*pair) for pair in (*facts, *about.readings)]
    lines = sum(metrics_of(look).lines(text, page.column_width, Type(SMALL * 1.05)) + 0.35 for text in texts)
    html = fill(
        "zine/colophon.html",
        look,
        title=NOTHING if zine.mini else unlinked(zine.book_title),
        bookmark=label(look, "Credits"),
        facts=facts,
        readings_title=label(look, "Readings in use"),
        readings=numbered(about.readings),
        made_with="" if zine.mini else label(look, "Set with dicepress, which computes its odds from its rules."),
    )
    return Matter(html, (lines + 7 + 2 * bool(about.readings)) * SMALL_LINE)


def padding(zine: Zine, page: Page, links: Links, pieces: Pieces) -> Markup:
    """One page that brings the count to a multiple of four."""
    filler = zine.padding
    if filler is None:
        return NOTHING
    height = page.text_height - 2
    whole, *rest = pieces.cut(links.numbered(filler), page.text_width, height, height, height)
    if rest:
        raise fault(f'"{filler.name}" is too long to pad with', filler.where, "Choose a block that fits a page.", "fit")
    return whole.html
