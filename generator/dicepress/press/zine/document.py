"""A zine's HTML, as a document for each of its parts and as a whole."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from dicepress.files import read_text
from dicepress.fingerprints import note_read
from dicepress.press.references import Links, with_numbers
from dicepress.press.setting.measures import class_names
from dicepress.press.styles import base_url, body_classes, without_constants
from dicepress.press.tasks import Task, Tasks
from dicepress.press.templating import fill
from dicepress.press.zine import covers, front_matter
from dicepress.press.zine.chapters.block_fitting import BlockFitter
from dicepress.press.zine.chapters.body import SetChapter, ZineBody, setter_for
from dicepress.press.zine.chapters.flow import running_head
from dicepress.press.zine.chapters.placing import ContentsEntry
from dicepress.press.zine.index import ANCHOR as INDEX
from dicepress.press.zine.index import set_index
from dicepress.press.zine.listing import MeasuredHtml
from dicepress.press.zine.page import ZinePage
from dicepress.press.zine.page_css import zine_css
from dicepress.press.zine.quick_reference import quick_reference_page
from dicepress.press.zine.short_notes import for_length
from dicepress.views.inline import plain
from dicepress.views.labels import label
from dicepress.views.look import Look
from dicepress.views.text import NOTHING
from dicepress.views.zines import Colophon, Zine

_LATE = 1.04
_NO_PARTS = dict.fromkeys(
    ("cover", "contents", "colophon", "colophon_place", "chapters", "index", "padding", "back"), ""
)
_TO_BODY = re.compile(r".*?</head>.*?<body[^>]*>|.*?<body[^>]*>", re.DOTALL | re.IGNORECASE)
# CSS by which one chapter can bear on another, or a page's layout on its number.
_ACROSS_CHAPTERS = re.compile(
    r"@import|@page[^{}]*:[^{}]*\{[^{}]*(?:margin|padding|size|border|width)|position\s*:\s*fixed|target-|counter-"
    r"|(?:chapter|article|front|last|cover)\s*(?:[:+~]|(?:,[^{}]*)?\{[^{}]*break-)|(?:html|body|zine)\s*(?:>|::?[ab])"
    r"|break-\w+\s*:\s*(?:left|right|recto|verso)",
    re.IGNORECASE,
)


class PartHtml(NamedTuple):
    """A document, the style sheet that it shares with others, and its page."""

    html: str
    css: str
    page: ZinePage


class _FrontMatter(NamedTuple):
    """What zine.html needs for the contents and colophon, about how many pages they take, and the index."""

    values: dict[str, object]
    length: int
    listing: MeasuredHtml


class _Outside(NamedTuple):
    """The covers, and the pages that may come just inside the back one. `quick_reference` names that page's blocks."""

    cover: Markup
    back: Markup
    padding: Markup
    quick_page: Markup
    quick_reference: set[str]


class ZineDocument:
    """A zine's parts, set once. Only its padding, its page numbers and how tight a chapter is vary after that.

    `bare` is the zine without its chapters. `estimates` has a page for each anchor.
    """

    def __init__(self, zine: Zine, page: ZinePage, tasks: Tasks, cache_folder: Path | None) -> None:
        self.zine, self.page, self.bare = zine, page, replace(zine, chapters=())
        self.cache_folder = cache_folder
        links = Links(zine, label(zine.look, "page {}"), digits=2)
        self._body = ZineBody(zine, page, links, tasks, cache_folder)
        self._chapters = self._body.chapters
        self.bare = for_length(self.bare, sum(chapter.length for chapter in self._chapters))
        entries = [entry for chapter in self._chapters for entry in chapter.entries]
        known = self.bare, page, links.anchors
        self._outside = tasks.result(Task(known, partial(_outside, self.bare, page, links, cache_folder)))
        self._front = tasks.result(Task((known, entries), partial(_front_matter, self.bare, page, links, entries)))
        self.quick_reference = self._outside.quick_reference
        places, count = dict[str, int](), 1 + self._front.length
        for chapter in self._chapters:
            places |= {anchor: count + number for anchor, number in chapter.places.items()}
            count += chapter.length
        # Too high an estimate only leaves a space before a number, but too low a one can need a second layout.
        self.estimates = {anchor: int(number * _LATE) for anchor, number in (places | {INDEX: count + 1}).items()}
        self.is_one_part = _is_one_part(zine.look)
        self._css = cache(partial(zine_css, zine))
        self._values = {
            "language": zine.look.language,
            "title": plain(zine.book_title),
            "author": plain(zine.colophon.author),
            "subject": plain(zine.subtitle),
            "base": base_url(zine.look) if zine.look.css else "",
            "running_head": running_head(zine.book_title, zine.look, page),
            "index_follows": bool(self._chapters) and self._front.listing.height < self._chapters[-1].room,
            **self._front.values,
        }

    def parts(self, widest: Mapping[str, int]) -> list[PartHtml]:
        """The parts from the front cover to the back, with room for each anchor's `widest` page number."""
        return [_with_room(part, widest) for part in self._parts()]

    def tighter(self, part: int, widest: Mapping[str, int]) -> Iterator[tuple[SetChapter, PartHtml]]:
        """Tighter settings of one of the `parts`, if it holds a chapter and nothing else."""
        if self.is_one_part:
            return
        _, values = self._contents_of_parts()[part]
        if "chapters" in values and not values.get("index") and not values.get("colophon"):
            for chapter in self._body.tighter(part - self._first_chapter):
                yield chapter, _with_room(self._part(chapter.page, chapters=[chapter.html]), widest)

    def replace_chapter(self, part: int, chapter: SetChapter) -> None:
        self._chapters[part - self._first_chapter] = chapter

    def padding(self, widest: Mapping[str, int]) -> tuple[PartHtml, PartHtml]:
        """A page of padding, and the page of quick reference."""
        pages = self._outside.padding, self._outside.quick_page if self.quick_reference else self._outside.padding
        padding, quick = (_with_room(self._part(self.page, padding=[html]), widest) for html in pages)
        return padding, quick

    def frames(self, body: Markup) -> PartHtml:
        """A document with the zine's styles and this body."""
        empty = self._part(self.page)
        start = _TO_BODY.match(empty.html)
        return empty._replace(html=(start[0] if start else "") + str(body))

    def html(self, padding: list[bool], pages: Mapping[str, int]) -> str:
        """The whole zine, with these pages for its anchors. `padding` is as in an `Arrangement`."""
        fillers = [self._outside.quick_page if is_quick else self._outside.padding for is_quick in padding]
        return with_numbers(
            self._filled(self.page, self._own_css(self.page), self._whole() | {"padding": fillers}), pages
        )

    def _whole(self) -> dict[str, object]:
        chapters = [chapter.html for chapter in self._chapters]
        ends = {"cover": self._outside.cover, "index": self._front.listing.html, "back": self._outside.back}
        return self._front.values | ends | {"chapters": chapters}

    def _parts(self) -> list[PartHtml]:
        if self.is_one_part:
            return [self._part(self.page, **self._whole())]
        return [self._part(page, **values) for page, values in self._contents_of_parts()]

    @property
    def _first_chapter(self) -> int:
        """The number of parts before the chapters: the cover, and any front matter."""
        front = self._front.values
        return 2 if front["contents"] or (front["colophon"] and front["colophon_place"] != "last") else 1

    def _contents_of_parts(self) -> list[tuple[ZinePage, dict[str, object]]]:
        front, index = self._front.values, self._front.listing.html
        is_colophon_last = front["colophon_place"] == "last"
        parts: list[tuple[ZinePage, dict[str, object]]] = [(self.page, {"cover": self._outside.cover})]
        if self._first_chapter > 1:
            parts.append((self.page, front | {"colophon_place": ""} if is_colophon_last else dict(front)))
        parts += [(chapter.page, {"chapters": [chapter.html]}) for chapter in self._chapters]
        if index and not self._values["index_follows"]:
            parts.append((self.page, {}))
        parts[-1][1]["index"] = index
        if is_colophon_last:
            parts[-1][1].update(colophon=front["colophon"], colophon_place="last")
        parts.append((self.page, {"back": self._outside.back}))
        return parts

    def _part(self, page: ZinePage, **parts: object) -> PartHtml:
        """The built-in styles are parsed once for all parts. With a book's own, they stay in the HTML as it expects."""
        look = replace(self.zine.look, templates=None) if "padding" in parts else self.zine.look
        if look.css or self.is_one_part:
            return PartHtml(self._filled(page, self._own_css(page), parts, look), "", page)
        return PartHtml(self._filled(page, NOTHING, parts, look), str(self._css(page)), page)

    def _own_css(self, page: ZinePage) -> Markup:
        return self._css(page) if self.zine.look.css else Markup(without_constants(self._css(page)))

    def _filled(self, page: ZinePage, css: Markup, parts: dict[str, object], look: Look | None = None) -> str:
        classes = class_names(body_classes(self.zine.look), mini=self.zine.mini)
        values = self._values | _NO_PARTS | parts
        return str(fill("zine/zine.html", look or self.zine.look, stylesheet=css, classes=classes, **values))


def _with_room(part: PartHtml, widest: Mapping[str, int]) -> PartHtml:
    return part._replace(html=with_numbers(part.html, widest))


def _is_one_part(look: Look) -> bool:
    """Whether the book's own template or CSS works only if all of its chapters are in one document."""
    if look.templates:
        for name in ("zine.html", "page.css"):
            note_read(look.templates / "zine" / name)
            if (look.templates / "zine" / name).exists():
                return True
    return look.css is not None and _ACROSS_CHAPTERS.search(read_text(look.css)) is not None


def _front_matter(zine: Zine, page: ZinePage, links: Links, entries: list[ContentsEntry]) -> _FrontMatter:
    index = set_index(zine, page, entries)
    colophon = front_matter.colophon(zine, page, links)
    contents = front_matter.contents(zine, page, entries, bool(index.html))
    spare = page.text_height - colophon.height - 2 * page.size
    if contents.html and contents.height < spare:
        colophon_place, heights = "under-contents", [contents.height + colophon.height]
    elif (
        zine.is_from_notes
        and (contents.html or zine.contents is False)
        and zine.colophon == Colophon()
        and not zine.credit
    ):
        # With no credits to give, it is not worth a page.
        colophon, colophon_place, heights = MeasuredHtml(), "", [contents.height]
    else:
        colophon_place, heights = "alone", [contents.height] if zine.mini else [contents.height, colophon.height]
    values: dict[str, object] = {
        "contents": contents.html,
        "colophon": colophon.html,
        "colophon_place": "last" if zine.mini else colophon_place,
        "colophon_sinks": spare > 0,
        "front_classes": "front",
    }
    return _FrontMatter(values, sum(ceil(height / page.text_height) for height in heights), index)


def _outside(zine: Zine, page: ZinePage, links: Links, cache_folder: Path | None) -> _Outside:
    setter = setter_for(zine, cache_folder)
    fitter = BlockFitter(setter, zine.look, max(page.size - 0.5, page.floor), page.floor)
    padding = front_matter.padding(zine, page, links, fitter)
    quick_page, quick_reference = quick_reference_page(zine, page, links, setter)
    cover, back = covers.front(zine, page), covers.back(zine, page, links, setter, front_matter.imprint(zine))
    return _Outside(cover, back, padding, quick_page, quick_reference)
