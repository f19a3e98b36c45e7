"""Planned pages as HTML."""

from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup

from dicepress.press.art import CroppedPicture, least_panels, part_of_art
from dicepress.press.metrics import TypeStyle, metrics_of
from dicepress.press.panels import placing
from dicepress.press.panels.fitting import Fitted
from dicepress.press.panels.packing import Band
from dicepress.press.panels.sections import paper_of
from dicepress.press.printing import Bookmark, LoosePage, imprint
from dicepress.press.setting.markup import piece_html
from dicepress.press.setting.measures import WRITING_LINE, class_names, pt
from dicepress.press.setting.strips import continued_label
from dicepress.press.templating import fill
from dicepress.views.blocks import Picture
from dicepress.views.labels import label
from dicepress.views.sheets import Sheet
from dicepress.views.text import NOTHING

_NOTES_HEAD = 1.6
_MOST_TOPICS, _TITLE_SHARE = 4, 0.85
# The shares of a page that its title must name, and that it must name to do without an ellipsis.
_LEAST_NAMED, _NEARLY_ALL = 0.4, 0.8


class ColumnView(NamedTuple):
    classes: str
    style: str
    blocks: list[Markup]


class NotesView(NamedTuple):
    title: str
    style: str
    lines: list[str]


def pages(sheet: Sheet, plan: list[Fitted]) -> list[LoosePage]:
    planned = [(fitted, bands, index) for fitted in plan for index, bands in enumerate(fitted.flow.pages)]
    if sheet.art and sheet.kind == "screen" and not sheet.pages:
        last = plan[-1]
        bare = last._replace(section=last.section._replace(titled=False, art=None))
        planned += [(bare, [], 1)] * (least_panels(sheet.art, paper_of(sheet)) - len(planned))
    return [_page(sheet, *page, number, len(planned)) for number, page in enumerate(planned, 1)]


def _page(sheet: Sheet, fitted: Fitted, bands: list[Band], index: int, number: int, total: int) -> LoosePage:
    section, areas, screen = fitted.section, fitted.areas, sheet.kind == "screen"
    placed = placing.placed_columns(fitted, bands)
    art = _art(sheet, fitted, index, number, total)
    columns = [_column(slot, is_over_art=art is not None) for slot in placed]
    is_headed = (section.titled and (bands or index == 0)) or (sheet.title and number == 1) or (bands and not screen)
    has_notes = sheet.spare == "notes" and not art and ((screen and not section.has_own_pages) or not bands)
    title = section.title
    if total > 1 and not section.titled and not sheet.title:
        title = _topics(sheet, fitted, placed) or title
    html = fill(
        "layouts/panel.html",
        sheet.look,
        classes=class_names(sheet.kind, slim=section.has_own_pages, stacked=areas.stacked, **{"with-art": bool(art)}),
        art=art,
        has_header=not art or bool(is_headed),
        spare=None if art else _spare_picture(sheet, fitted, placed),
        number=str(number) if screen and total > 1 and not art else "",
        title=title,
        continued=continued_label(sheet.look) if index and section.titled and bands else NOTHING,
        tagline=section.tagline,
        badge=section.badge,
        header_style=f"height:{pt(areas.header)};font-size:{pt(areas.tagline_size)}",
        title_style=f"font-size:{pt(areas.title_size)};--small:{pt(areas.tagline_size)}",
        columns=columns,
        notes=_notes(sheet, fitted, placed) if has_notes else [],
        imprint=imprint(sheet),
        folio=f"{number} / {total}" if total > 1 else "",
        footer_style=f"height:{pt(areas.footer)}",
    )
    starts = [piece.strip.block for slot in placed for piece in slot.pieces if piece.start == 0]
    name = Markup("{} {}").format(number, title) if screen and total > 1 else title
    marks = [Bookmark(0, name)] if screen or index == 0 else []
    marks += [Bookmark(1, block.title) for block in starts if block.title]
    blocks = ([piece.strip.block for piece in column.pieces] for column in placed)
    contents = [list(zip(own, view.blocks, strict=True)) for own, view in zip(blocks, columns, strict=True)]
    return LoosePage(html, contents, marks)


def _art(sheet: Sheet, fitted: Fitted, index: int, number: int, total: int) -> CroppedPicture | None:
    """A panel's own art spans its pages, and the sheet's spans them all. Each page of a handout has the whole."""
    art = fitted.section.art or sheet.art
    if not art:
        return None
    if sheet.kind != "screen":
        return part_of_art(art, paper_of(sheet))
    if fitted.section.art:
        return part_of_art(art, paper_of(sheet), index, len(fitted.flow.pages))
    return part_of_art(art, paper_of(sheet), number - 1, total)


def _spare_picture(sheet: Sheet, fitted: Fitted, placed: list[placing.PlacedColumn]) -> CroppedPicture | None:
    """The sheet's picture for spare room, cropped to the largest unused area of the page."""
    if not isinstance(sheet.spare, Picture) or not (unused := placing.unused_areas(fitted, placed, most_used=1)):
        return None
    bottom = fitted.areas.bottom
    area = max(unused, key=lambda area: area.width * (bottom - area.top))
    style = f"left:{pt(area.left)};top:{pt(area.top)};width:{pt(area.width)};height:{pt(bottom - area.top)}"
    return CroppedPicture(sheet.spare.uri, style)


def _topics(sheet: Sheet, fitted: Fitted, placed: list[placing.PlacedColumn]) -> Markup:
    """As many of a page's main topics as fit on one line, if they cover much of it. An ellipsis is for the rest."""
    areas: dict[Markup, float] = defaultdict(float)
    for slot in placed:
        for piece in slot.pieces:
            areas[piece.strip.block.topic] += piece.height * slot.width
    largest = sorted(filter(None, areas), key=lambda topic: -areas[topic])
    type = TypeStyle(fitted.areas.title_size, 800, "Book", heading=True)
    for count in range(min(len(largest), _MOST_TOPICS), 0, -1):
        topics = [topic for topic in areas if topic in largest[:count]]
        share = sum(areas[topic] for topic in topics) / sum(areas.values())
        title = Markup(" · ").join(topics) + ("" if share >= _NEARLY_ALL else "\xa0…")
        if metrics_of(sheet.look).width(title, type) <= fitted.areas.width * _TITLE_SHARE:
            return title if share >= _LEAST_NAMED else NOTHING
    return NOTHING


def _column(slot: placing.PlacedColumn, is_over_art: bool) -> ColumnView:
    """Over art a column is white, so it is no taller than its blocks."""
    fillers = sum(piece.strip.fills for piece in slot.pieces) or 1
    blocks = [
        piece_html(piece, slot.filled / fillers / piece.strip.growth, slot.gap if n else 0)
        for n, piece in enumerate(slot.pieces)
    ]
    limit = "max-height" if is_over_art else "height"
    style = f"left:{pt(slot.left)};top:{pt(slot.top)};width:{pt(slot.width)};{limit}:{pt(slot.height)}"
    return ColumnView(f"column air-{slot.padding}" if slot.padding else "column", style, blocks)


def _notes(sheet: Sheet, fitted: Fitted, placed: list[placing.PlacedColumn]) -> list[NotesView]:
    """Lines to write on, level from column to column, with a heading over the highest."""
    size, bottom = fitted.choice.size, fitted.areas.bottom - WRITING_LINE / 3
    unused = placing.unused_areas(fitted, placed)
    views = []
    for area in unused:
        headed = area is min(unused, key=lambda area: area.top)
        count = int((bottom - area.top - (_NOTES_HEAD * size if headed else 0)) / WRITING_LINE)
        lines = [f"top:{pt(bottom - area.top - n * WRITING_LINE)}" for n in range(count)]
        style = f"left:{pt(area.left)};top:{pt(area.top)};width:{pt(area.width)};font-size:{pt(size)}"
        views.append(NotesView(label(sheet.look, "Notes") if headed else "", style, lines))
    return views
