"""The pages around the chapters: contents, colophon, index and padding."""

from itertools import groupby
from math import ceil
from typing import NamedTuple
from unicodedata import combining, normalize

from markupsafe import Markup

from dicepress.press.inline import plain
from dicepress.press.labels import label
from dicepress.press.metrics import Type, metrics_of
from dicepress.press.templating import fill
from dicepress.press.views import NOTHING
from dicepress.press.zine.flow import Entry, Flow
from dicepress.press.zine.links import page_number, unlinked
from dicepress.press.zine.page import GUTTER, Page
from dicepress.press.zine.views import Zine
from dicepress.problems import fault

_SMALL, _SMALL_LINE = 8.5, 11.0
_TITLE_HEIGHT = 4.2
_LEAST_INDEXED, _LEAST_LETTERED = 3, 30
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


def _line(title: Markup, *anchors: str, number: str = "") -> Line:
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
        under = [_line(entry.title, entry.anchor) for entry in inner if entry.level == level]
        if chapter is None or (alone and not chapter.number and 0 < len(under) <= _MOST_CONTENTS_ROWS):
            lines += under
        else:
            lines.append(_line(chapter.title, chapter.anchor, number=chapter.number)._replace(under=tuple(under)))
    metrics, width = metrics_of(zine.look), page.column_width - 4.4 * page.size
    height = _TITLE_HEIGHT * page.size
    for line in lines:
        height += (metrics.lines(line.title, width, Type(page.size * 1.15, 800, "Book")) * 1.45 + 0.75) * page.size
        run_in = Markup(" 00 · ").join(entry.title for entry in line.under)
        height += metrics.lines(run_in, width, Type(_SMALL * 1.05)) * _SMALL_LINE
    numbered = any(line.number for line in lines)
    html = fill("zine/contents.html", zine.look, title=label(zine.look, "Contents"), lines=lines, numbered=numbered)
    return Matter(html, height)


def imprint(zine: Zine) -> Markup:
    """The credits in one line, for the back cover. A mini-zine has no other place for them."""
    colophon = zine.colophon
    version = label(zine.look, "Version {}").replace("{}", colophon.version) if colophon.version else ""
    parts = (colophon.author, zine.credit if zine.mini else "", colophon.licence if zine.mini else "", version)
    return unlinked(Markup(" · ").join(filter(None, parts)))


def colophon(zine: Zine, page: Page, flow: Flow) -> Matter:
    look, about, numbered = zine.look, zine.colophon, flow.links.numbered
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
    lines = sum(metrics_of(look).lines(text, page.column_width, Type(_SMALL * 1.05)) + 0.35 for text in texts)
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
    return Matter(html, (lines + 7 + 2 * bool(about.readings)) * _SMALL_LINE)


def _sort_key(title: str) -> str:
    letters = "".join(char for char in normalize("NFKD", plain(title).casefold()) if not combining(char))
    words = "".join(char if char.isalnum() else " " for char in letters).split()
    return " ".join(word.zfill(9) if word.isdigit() else word for word in words)


def _index_lines(entries: list[Entry]) -> list[Line]:
    """Sections and blocks by title. A title is listed once for each section that has it."""
    places: dict[str, list[Entry]] = {}
    in_section: set[str] = set()
    for entry in entries:
        key = plain(entry.title).casefold()
        if entry.level in (1, 2):
            in_section = set()
        if entry.level in (0, 2) and key and key not in in_section:
            places.setdefault(key, []).append(entry)
            in_section.add(key)
    lines = [_line(found[0].title, *(entry.anchor for entry in found)) for found in places.values()]
    lines.sort(key=lambda line: _sort_key(line.title))
    if len(lines) < _LEAST_LETTERED:
        return lines
    lettered = []
    for letter, group in groupby(lines, lambda line: _sort_key(line.title)[:1].upper()):
        lettered += [_line(Markup.escape(letter))] * letter.isalpha() + list(group)
    return lettered


def index(zine: Zine, page: Page, flow: Flow) -> Matter:
    """Two columns a page, cut here because CSS columns are slow and lose lines."""
    lines = _index_lines(flow.entries)
    if not lines or zine.index is False or (zine.index is None and (zine.mini or len(lines) < _LEAST_INDEXED)):
        return Matter()
    across = 1 if zine.mini or page.columns > 1 else 2
    width = (page.column_width - GUTTER * (across - 1)) / across - _SMALL
    metrics, type = metrics_of(zine.look), Type(_SMALL)
    counts = [metrics.lines(line.title + " 000," * len(line.places), width, type) + (not line.places) for line in lines]
    most = int((page.text_height - _TITLE_HEIGHT * page.size) / _SMALL_LINE) - 1
    columns = ceil(sum(counts) / (most - 2) / across) * across
    each = min(ceil(sum(counts) / columns) + 1, most)
    cut: list[list[Line]] = [[]]
    used = 0
    for number, (line, count) in enumerate(zip(lines, counts, strict=True)):
        needed = count if line.places else count + counts[number + 1]
        if cut[-1] and used + needed > (each if len(cut) % columns else most):
            cut.append([])
            used = 0
        cut[-1].append(line)
        used += count
    pages = [[*cut[start : start + across], []][:across] for start in range(0, len(cut), across)]
    title = label(zine.look, "Index")
    html = fill("zine/index.html", zine.look, title=title, pages=pages)
    return Matter(html, (each + 3) * len(pages) * _SMALL_LINE + _TITLE_HEIGHT * page.size)


def padding(zine: Zine, page: Page, flow: Flow) -> Markup:
    """One page that brings the count to a multiple of four."""
    filler = zine.padding
    if filler is None:
        return NOTHING
    pieces = flow.pieces.cut(flow.links.numbered(filler), page.text_width, flow.depth.height, 0, 0)
    if len(pieces) > 1:
        raise fault(f'"{filler.name}" is too long to pad with', filler.where, "Choose a block that fits a page.", "fit")
    return pieces[0].html
