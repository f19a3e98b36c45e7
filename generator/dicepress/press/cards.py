"""Poker cards: a page of fronts with cut marks, then a page of their backs, mirrored."""

from math import ceil
from statistics import median_low
from typing import NamedTuple

from markupsafe import Markup

from dicepress.press import references, themes
from dicepress.press.layouts import Tools
from dicepress.press.metrics import Metrics, Type, metrics_of
from dicepress.press.paper import INCH, MM, Paper, paper
from dicepress.press.printing import Allowance, Bookmark, Job, Page, imprint, print_sheet, refuse_pages
from dicepress.press.setting.markup import piece_html
from dicepress.press.setting.measures import LEADING, NOTE_FLOOR, Setting, pt
from dicepress.press.setting.strips import Setter, Space, Strip
from dicepress.press.setting.widths import snug
from dicepress.press.templating import fill
from dicepress.press.views import Block, Printed, Sheet
from dicepress.problems import DicepressError, Problem, fault

CARD = Paper(2.5 * INCH, 3.5 * INCH)
FLOOR, MOST = 7.0, 12.0
_SIZES = [MOST - step / 2 for step in range(int((MOST - FLOOR) * 2) + 1)]
_SIDE, _TOP, _FOOT, _HEAD_RULE = 14.0, 15.0, 27.0, 9.0
_EMBLEM_ROOM = 48.0
_BACK_WIDTH = CARD.width - 56
_EDGE, _TEXT_EDGE, _MARK, _MARGIN_LINE = 6.3 * MM, 7 * MM, 7.0, 8.0


class Card(NamedTuple):
    block: Block
    deck: Markup
    tagline: Markup


class Grid(NamedTuple):
    """Cards in the middle of the paper, and the imprint's lines in the margins, each with its style."""

    across: int
    down: int
    left: float
    top: float
    imprint: list[tuple[Markup, str]]

    def place(self, index: int, mirrored: bool) -> str:
        row, column = divmod(index, self.across)
        column = self.across - 1 - column if mirrored else column
        return f"left:{pt(self.left + column * CARD.width)};top:{pt(self.top + row * CARD.height)}"


def lay_out(sheet: Sheet, tools: Tools) -> list[Printed]:
    sheet = references.marked(sheet)
    size = paper(sheet.paper, sheet.orientation, sheet.where)
    edge = "short" if size.width > size.height else "long"
    advice = f"Print at actual size, on both sides, flipping on the {edge} edge. Odd pages are the fronts."
    job = Job(sheet, tools, size, FLOOR, "css/cards.css", advice)
    return [print_sheet(job, lambda setter, allowance: _pages(sheet, size, setter, allowance))]


def _pages(sheet: Sheet, size: Paper, setter: Setter, allowance: Allowance) -> list[Page]:
    metrics = metrics_of(sheet.look, allowance.stretch)
    grid = _grid(sheet, size, metrics)
    each = grid.across * grid.down
    cards = [
        Card(block, panel.title or sheet.book_title, panel.tagline) for panel in sheet.panels for block in panel.blocks
    ]
    if not cards:
        raise fault(f'sheet "{sheet.name}" has no cards', sheet.where, "Name a table or another block in its `show`.")
    refuse_pages(sheet, 2 * ceil(len(cards) / each))
    if sheet.pins or (sheet.pages and len(cards) > sheet.pages * each):
        raise fault("cards take as many pages as they need", sheet.where, "Remove `panels` and `pin` from this sheet.")
    strips = _strips(sheet, cards, setter, allowance)
    pages = []
    for start in range(0, len(cards), each):
        some = list(zip(cards[start : start + each], strips[start : start + each], strict=True))
        pages += [_fronts(sheet, grid, some, metrics), _backs(sheet, grid, [card for card, _ in some], metrics)]
    return pages


def _strips(sheet: Sheet, cards: list[Card], setter: Setter, allowance: Allowance) -> list[Strip]:
    """The deck shares the size that most of its cards can take, and fuller cards shrink."""
    space = Space(CARD.width - 2 * _SIDE, CARD.height - _TOP - _FOOT - _HEAD_RULE)
    drawn_at = Setting(sheet.look, FLOOR + 1, allowance.stretch)

    def largest(block: Block, sizes: list[float]) -> Strip:
        for size in sizes:
            setting = Setting(sheet.look, size, allowance.stretch)
            strip = setter.strip(block, setting, space, allowance.growth, drawn_at)
            if strip.height <= space.height and setter.least_width(block, setting, snug) <= space.width:
                break
        return strip

    sizes = [sheet.size] if sheet.size else _SIZES
    strips = [largest(card.block, sizes) for card in cards]
    if over := [strip for strip in strips if strip.height > space.height]:
        raise DicepressError(*(_overflow(sheet, strip, strip.height - space.height) for strip in over))
    usual = median_low(strip.setting.size for strip in strips)
    smaller = [size for size in sizes if size <= usual]
    return [largest(strip.block, smaller) if strip.setting.size > usual else strip for strip in strips]


def _overflow(sheet: Sheet, strip: Strip, over: float) -> Problem:
    size = strip.setting.size
    message = (
        f'"{strip.block.name}" will not fit on a card of sheet "{sheet.name}": at {size:g} pt it is '
        f"{ceil(over / MM)} mm over, about {ceil(over / size / LEADING)} lines"
    )
    mend = "Shorten it, or print it on a handout." + " Without `size`, its type would shrink." * bool(sheet.size)
    return Problem(message, strip.block.where or sheet.where, mend, kind="overflow")


def _grid(sheet: Sheet, size: Paper, metrics: Metrics) -> Grid:
    """As many cards as leave margin enough for the imprint, above and below them or else at their sides."""
    across = int((size.width - 2 * _EDGE) / CARD.width)
    for down in range(int((size.height - 2 * _EDGE) / CARD.height) if across else 0, 0, -1):
        left, top = (size.width - across * CARD.width) / 2, (size.height - down * CARD.height) / 2
        for turned, margin, length, breadth in ((False, top, *size), (True, left, size.height, size.width)):
            lines = metrics.wrap(imprint(sheet), length - 4 * _TEXT_EDGE, Type(NOTE_FLOOR))
            room = int((margin - _TEXT_EDGE - _MARK) / _MARGIN_LINE)
            if len(lines) <= 2 * room:
                first = max(len(lines) - room, 0)
                offsets = [margin - _MARK - (first - n) * _MARGIN_LINE for n in range(first)]
                offsets += [breadth - margin + _MARK + n * _MARGIN_LINE for n in range(len(lines) - first)]
                styles = [_margin_style(offset, length, turned) for offset in offsets]
                return Grid(across, down, left, top, list(zip(lines, styles, strict=True)))
    message = f'{sheet.paper} paper has no room for a card and the credit of sheet "{sheet.name}"'
    raise fault(message, sheet.where, "Use larger paper, or shorten the credit.", "overflow")


def _margin_style(offset: float, length: float, turned: bool) -> str:
    if turned:
        return f"left:{pt(offset)};top:{pt(length)};width:{pt(length)};transform:rotate(-90deg)"
    return f"left:0;top:{pt(offset)};width:{pt(length)}"


def _marks(grid: Grid) -> list[str]:
    """Each cut, from a little outside the cards on one side to the same on the other."""
    width, height, reach = grid.across * CARD.width, grid.down * CARD.height, _MARK - 1
    down = [f"left:{pt(grid.left + n * CARD.width - 0.2)};top:{pt(grid.top - reach)}" for n in range(grid.across + 1)]
    level = [f"top:{pt(grid.top + n * CARD.height - 0.2)};left:{pt(grid.left - reach)}" for n in range(grid.down + 1)]
    return [
        *(f"{place};width:.4pt;height:{pt(height)};border-width:{pt(reach)} 0" for place in down),
        *(f"{place};height:.4pt;width:{pt(width)};border-width:0 {pt(reach)}" for place in level),
    ]


def _fronts(sheet: Sheet, grid: Grid, cards: list[tuple[Card, Strip]], metrics: Metrics) -> Page:
    views, room = [], CARD.height - _TOP - _FOOT - _HEAD_RULE
    for index, (card, strip) in enumerate(cards):
        fits = metrics.width(card.deck, Type(NOTE_FLOOR, 600)) <= CARD.width - 2 * _SIDE
        html = piece_html(strip.whole, (room - strip.height) / strip.growth)
        bare = room - strip.height > _EMBLEM_ROOM and not (strip.fills or sheet.look.ink_saving)
        line = themes.palette(sheet.look).rule if bare else ""
        views.append({"style": grid.place(index, False), "html": html, "deck": card.deck if fits else "", "line": line})
    html = fill("layouts/fronts.html", sheet.look, cards=views, marks=_marks(grid), imprint=grid.imprint)
    columns = [[(card.block, Markup(view["html"]))] for (card, _), view in zip(cards, views, strict=True)]
    return Page(html, columns, [Bookmark(0, card.block.title) for card, _ in cards if card.block.title])


def _backs(sheet: Sheet, grid: Grid, cards: list[Card], metrics: Metrics) -> Page:
    line = themes.palette(sheet.look).accent if sheet.look.ink_saving else themes.WHITE
    views = []
    for index, card in enumerate(cards):
        below = card.tagline or (sheet.book_title if card.deck != sheet.book_title else "")
        size = next((size for size in range(24, 8, -1) if _fits_back(card.deck, size, metrics)), 8)
        views.append(
            {"style": grid.place(index, True), "deck": card.deck, "size": pt(size), "below": below, "line": line}
        )
    return Page(fill("layouts/backs.html", sheet.look, cards=views, imprint=grid.imprint), [], [])


def _fits_back(title: Markup, size: float, metrics: Metrics) -> bool:
    type = Type(size, 800, "Book", heading=True)
    return metrics.longest_word(title, type) <= _BACK_WIDTH and metrics.lines(title, _BACK_WIDTH, type) * size <= 72
