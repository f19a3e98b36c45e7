"""A chapter's blocks in their places, with their anchors and bookmarks."""

from typing import NamedTuple

from markupsafe import Markup

from dicepress.press.css_lengths import css_rule
from dicepress.press.references import Links
from dicepress.press.setting.measures import class_names
from dicepress.press.setting.strips import has_figure
from dicepress.press.templating import fill
from dicepress.press.zine.chapters.block_fitting import BlockFitter, FittedHtml, is_page
from dicepress.press.zine.chapters.height_estimate import HeightEstimate
from dicepress.press.zine.page import ZinePage
from dicepress.views.blocks import Block, Picture
from dicepress.views.inline import plain, unlinked
from dicepress.views.look import Look
from dicepress.views.zines import Box, Chapter, Heading, Item

ABOVE, BELOW = (css_rule(".piece", "zine/zine.css").ems(margin) for margin in ("margin-top", "margin-bottom"))


class ContentsEntry(NamedTuple):
    """A chapter (level 1), a heading or a block (level 0), as listed."""

    level: int
    title: Markup
    anchor: str
    number: str = ""


class Placer:
    """Places one chapter's blocks, and lists its `entries` for the contents.

    `earlier` has the anchors of the chapters before it, and `pages` the page that each of its own is thought to
    be on.
    """

    def __init__(
        self, look: Look, page: ZinePage, links: Links, fitter: BlockFitter, estimate: HeightEstimate, earlier: set[str]
    ) -> None:
        self.look, self.page, self.links, self.fitter, self.estimate = look, page, links, fitter, estimate
        self.entries: list[ContentsEntry] = []
        self.anchors: set[str] = set()
        self.pages: dict[str, int] = {}
        # Less than 1 where pictures that have no size of their own are to shrink, to save a page.
        self.picture_scale = 1.0
        # Notes were not written for this page, so their pictures and tables are fitted to it more freely.
        self.is_for_notes = False
        self._earlier = earlier
        self._level = 1
        self._waiting: list[str] = []
        self._above = ABOVE * page.size
        # A book's own styles can make anything taller than estimated.
        self.trusts_estimates = not look.own_style

    def start(self, chapter: Chapter) -> None:
        """Take up the chapter's columns."""
        self.page = self.page.for_chapter(chapter)
        self.estimate.abreast = self.page.columns

    def note(self, level: int, title: Markup, anchor: str, number: str = "") -> None:
        """List a chapter or heading. The blocks under it are bookmarked one level down."""
        self.entries.append(ContentsEntry(level, unlinked(title), anchor, number))
        self._level = min(level, 3) + 1
        self._waiting.append(anchor)

    def locate_anchors(self) -> None:
        """Record that the anchors noted since the last thing was placed are on the present page."""
        for anchor in self._waiting:
            self.pages[anchor] = self.estimate.pages
        self._waiting.clear()

    def _listed(self, block: Block) -> dict[str, object]:
        name = block.name or f"table:{len(self.anchors)}"
        first = name not in self._earlier and name not in self.anchors
        if first:
            self.anchors.add(name)
            self._waiting.append(name)
            if block.title:
                self.entries.append(ContentsEntry(0, unlinked(block.title), name))
        return {"anchor": name if first else "", "bookmark": plain(block.title), "level": self._level}

    def _height(self) -> float:
        """The height of a column, less any headings that must stay with the next block."""
        return self.estimate.height - self.estimate.lead - self._above if self.estimate.lead else self.estimate.height

    def _room(self) -> float:
        estimate = self.estimate
        known = estimate.drift < estimate.height / 3 and self.trusts_estimates
        return estimate.room(self._above) if known or estimate.used <= estimate.lead else 0

    def pair(self, first: Block, second: Block, width: float) -> Markup | None:
        if first.classes or second.classes or self.is_wide(first) or self.is_wide(second):
            return None
        left, right = self.links.numbered((first, second))
        found = self.fitter.abreast(left, right, width, self._height())
        if not found:
            return None
        halves = [{"html": each.html, **self._listed(of)} for each, of in zip(found, (first, second), strict=True)]
        classes = self._place(max(found, key=lambda each: each.height), may_wait=False)
        return fill("zine/pair.html", self.look, classes=classes, halves=halves)

    def is_wide(self, item: Item | None, width: float = 0) -> bool:
        """Whether this runs across the columns. `width` is what it would otherwise have, if less than a column."""
        if isinstance(item, Picture):
            area = item.placement.area
            return area != "column" and (area != "wide" or self.page.columns > 1)
        if self.page.columns == 1:
            return False
        if isinstance(item, Heading | Box):
            return "wide" in item.classes
        if not isinstance(item, Block):
            return False
        if is_page(item) or (item.span == "wide" and not has_figure(item)):
            return True
        width = width or self.page.column_width
        if self.fitter.least_width(self.fitter.wrapped(item, width)) > width and not item.stays_narrow:
            return True
        if item.span != "wide":
            return False
        return self.fitter.drawn_width(item, self.page.text_width, self.page.text_height) > self.page.column_width

    def block(
        self, block: Block, width: float, heading: Heading | None = None, is_free: bool = False, may_wait: bool = False
    ) -> Markup:
        """The block's HTML. A `heading` that repeats its title is not printed, but is listed in the contents.

        One that `is_free` stands in no box or list. One that `may_wait` can let the text after it come first.
        """
        if heading:
            self.note(heading.level, heading.html, heading.anchor)
        listed, parts = self._listed(block), list[Markup]()
        if heading:
            listed["level"] = self._level - 1
        self.estimate.end_wait()
        fitted = self.fitter.wrapped(self.links.numbered(block), width)
        if self.is_for_notes:
            fitted = self.fitter.uncrushed(fitted, width, self.estimate.height)
        pieces = self.fitter.cut(fitted, width, self.estimate.height, self._height(), self._room(), is_free)
        wide = class_names(wide=is_free and width > self.page.column_width)
        for piece in pieces:
            classes = self._place(piece, may_wait and len(pieces) == 1 and not self.estimate.lead)
            parts.append(
                fill(
                    "zine/piece.html",
                    self.look,
                    html=piece.html,
                    classes=" ".join(filter(None, (classes, wide, *fitted.classes))),
                    also=heading.anchor if heading and not parts else "",
                    again=piece.again,
                    **listed,
                )
            )
            listed = {"anchor": "", "bookmark": "", "level": 0}
        return Markup("\n").join(parts)

    def _place(self, piece: FittedHtml, may_wait: bool) -> str:
        """Place a piece and give its classes. "fresh" saves WeasyPrint trying it on a page where it cannot fit."""
        estimate, splits = self.estimate, piece.again is not None
        waits = may_wait and not piece.fresh and not piece.flows
        room = estimate.room(self._above)
        is_sure = self.trusts_estimates and estimate.is_sure and self.page.columns == 1
        stays = waits or piece.flows or (splits and room > estimate.most_left_empty)
        moves = is_sure and piece.height > room and not stays
        fresh = (piece.fresh or moves) and not estimate.lead and estimate.used > 0
        if fresh:
            estimate.force_break(page=False)
        estimate.block(piece.height, self._above, BELOW * self.page.size, waits, splits, piece.flows)
        self.locate_anchors()
        return class_names("piece", fresh=fresh, waits=waits, splits=splits, long=piece.flows)
