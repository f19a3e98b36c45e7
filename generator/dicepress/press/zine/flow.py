"""Chapters as HTML that flows over the pages, noting what the contents and the index will list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from dicepress.press import themes
from dicepress.press.inline import plain, steady
from dicepress.press.metrics import Type, metrics_of
from dicepress.press.setting.measures import pt
from dicepress.press.setting.strips import Setter
from dicepress.press.templating import fill
from dicepress.press.views import NOTHING, Block
from dicepress.press.zine import pictures
from dicepress.press.zine.depth import Depth
from dicepress.press.zine.links import Links, unlinked
from dicepress.press.zine.page import Page
from dicepress.press.zine.pieces import Pieces, Set, takes_page
from dicepress.press.zine.views import Box, Break, Chapter, Heading, Item, Passage, Picture, Zine, walk

# These lengths, in ems, are those of templates/zine/zine.css.
_LEADING, _PARAGRAPH_GAP, _BLOCK_GAP = 1.34, 0.55, 1.3
_HEADINGS = {2: (1.45, 1.55), 3: (1.12, 1.2)}
_OPENING_TITLE, _OPENING_REST = 2.2, 4.6
_BOX_SIDES, _BOX_ENDS, _BOX_TITLE, _LIST_INDENT = 1.9, 2.4, 1.7, 1.5
_CAPITALS_STRETCH = 1.25
_SAFETY = 2.0
_KEPT_BOX, _LEAST_SHRUNK = 0.5, 0.75
_DROP_CAP = re.compile(r"[“‘„«¿¡\"']?[^\W\d_](?=[^\W\d_]*[\s,’'])")
_FOOTNOTE = 'class="footnote"'


class Entry(NamedTuple):
    """A chapter (level 1), a heading or a block (level 0), as listed."""

    level: int
    title: Markup
    anchor: str
    number: str = ""


class Flow:
    """Sets one zine's chapters in order."""

    def __init__(self, zine: Zine, page: Page, setter: Setter) -> None:
        self.zine, self.page, self.look = zine, page, zine.look
        self.links = Links(zine.chapters, zine.look)
        self.pieces = Pieces(setter, zine.look, max(page.size - 0.5, page.floor), page.floor)
        self.entries: list[Entry] = []
        self.depth = Depth(page.text_height - _SAFETY)
        self._metrics = metrics_of(zine.look)
        self._prose = Type(page.size, family=themes.theme(zine.look).prose)
        self._anchored: set[str] = set()
        self._bookmark_level = 2
        self._drop_cap = False

    def chapter(self, chapter: Chapter) -> Markup:
        self.depth = Depth(self.depth.height)
        self._bookmark_level = 2 if chapter.title else 1
        title, width = self.links.numbered(chapter.title), self.page.column_width
        scale = _OPENING_TITLE * self.page.title_scale
        if title:
            self.entries.append(Entry(1, unlinked(chapter.title), chapter.anchor, chapter.number))
            rest = _OPENING_REST * self.page.title_scale * self.page.size
            self.depth.heading(self._heading_height(title, scale, width) + rest + self._height(chapter.tagline, width))
        self._drop_cap = self.zine.drop_caps and bool(title) and not self.zine.mini
        return fill(
            "zine/chapter.html",
            self.look,
            anchor=chapter.anchor,
            number=chapter.number,
            title=title,
            bookmark=plain(chapter.title),
            running_head=self.running_head(chapter.title or self.zine.book_title),
            tagline=self.links.numbered(chapter.tagline),
            body=self._items(chapter.items, width),
        )

    def running_head(self, title: Markup) -> str:
        """As much of a title as fits beside the page number."""
        type = Type(7.5 * _CAPITALS_STRETCH * 1.15, 600)
        first, *rest = self._metrics.wrap(title, self.page.text_width - 36, type) or [NOTHING]
        return plain(first) + "…" * bool(rest)

    def _items(self, items: Sequence[Item], width: float) -> Markup:
        parts, index = [], 0
        while index < len(items):
            item, following = items[index], items[index + 1] if index + 1 < len(items) else None
            paired = isinstance(item, Block) and isinstance(following, Block) and self._pair(item, following, width)
            if paired:
                parts.append(paired)
            elif isinstance(item, Heading) and isinstance(following, Block) and _repeats(item, following):
                paired = self._block(following, width, item)
                parts.append(paired)
            else:
                parts.append(self._item(item, width, following))
            self._drop_cap = False
            index += 2 if paired else 1
        return Markup("\n").join(parts)

    def _item(self, item: Item, width: float, following: Item | None) -> Markup:
        if isinstance(item, Passage):
            return self._passage(item, width, following)
        if isinstance(item, Heading):
            return self._heading(item, width)
        if isinstance(item, Block):
            return self._block(item, width)
        if isinstance(item, Box):
            return self._box(item, width)
        if isinstance(item, Picture):
            return self._picture(item, width)
        return self._break(item)

    def _height(self, html: Markup, width: float) -> float:
        size = self.page.size
        lines = self._metrics.lines(html, width, self._prose) + 2 * html.count(_FOOTNOTE)
        return (lines * _LEADING + _PARAGRAPH_GAP) * size if lines else 0

    def _heading_height(self, html: Markup, scale: float, width: float) -> float:
        size = self.page.size * scale
        stretch = _CAPITALS_STRETCH if themes.theme(self.look).capitals else 1
        return max(self._metrics.lines(html, width, Type(size * stretch, 800, "Book", heading=True)), 1) * size * 1.15

    def _passage(self, passage: Passage, width: float, following: Item | None) -> Markup:
        html = self.links.numbered(passage.html)
        height = self._height(html.replace("\n", Markup("<br>")) if passage.tag == "pre" else html, width)
        html = steady(html)
        lines = height / (_LEADING * self.page.size)
        if self._drop_cap and passage.tag == "p" and lines >= 3 and (initial := _DROP_CAP.match(html)):
            self.depth.text(height + _LEADING * self.page.size)
            opening = Markup('<p class="opening-words"><span class="initial">{}</span>{}</p>')
            return opening.format(Markup(initial[0]), html[initial.end() :])
        if lines < 3 and html.endswith(":") and isinstance(following, Box) and following.kind in ("ul", "ol"):
            self.depth.heading(height)
            return Markup('<p class="leads">{}</p>').format(html)
        self.depth.text(height)
        return Markup("<{0}>{1}</{0}>").format(passage.tag, html)

    def _heading(self, heading: Heading, width: float) -> Markup:
        scale, around = _HEADINGS[min(max(heading.level, 2), 3)]
        html = self.links.numbered(heading.html)
        self.entries.append(Entry(heading.level, unlinked(heading.html), heading.anchor))
        self._bookmark_level = min(heading.level, 3) + 1
        # A run of headings with nothing under them cannot all wait for text.
        waits = self.depth.lead < self.depth.height / 3
        height = self._heading_height(html, scale, width) + around * self.page.size
        (self.depth.heading if waits else self.depth.text)(height)
        template = Markup('<h{0} class="heading{1}" id="{2}" data-title="{3}">{4}</h{0}>')
        return template.format(heading.level, "" if waits else " alone", heading.anchor, plain(heading.html), html)

    def _listed(self, block: Block, heading: Heading | None = None) -> dict[str, object]:
        """A block's anchor and bookmark, on its first appearance."""
        name = block.name or f"table:{len(self._anchored)}"
        first = name not in self._anchored
        self._anchored.add(name)
        if heading:
            self.entries.append(Entry(heading.level, unlinked(heading.html), heading.anchor))
            self._bookmark_level = min(heading.level, 3) + 1
        if first and block.title:
            self.entries.append(Entry(0, unlinked(block.title), name))
        level = self._bookmark_level - bool(heading)
        return {"anchor": name if first else "", "bookmark": plain(block.title), "level": level}

    def _pair(self, first: Block, second: Block, width: float) -> Markup | None:
        left, right = self.links.numbered((first, second))
        found = self.pieces.abreast(left, right, width, self.depth.height - self.depth.lead)
        if not found:
            return None
        classes = self._place(max(found, key=lambda each: each.height))
        halves = [
            {"html": each.html, **self._listed(block)} for each, block in zip(found, (first, second), strict=True)
        ]
        return fill("zine/pair.html", self.look, classes=classes, halves=halves)

    def _block(self, block: Block, width: float, heading: Heading | None = None) -> Markup:
        """A heading that only repeats the block's title gives it its place in the contents."""
        depth, page, gap = self.depth, self.page, _BLOCK_GAP * self.page.size
        wide = page.columns > 1 and (takes_page(block) or self.pieces.least_width(block) > width)
        numbered = self.links.numbered(block)
        if wide:
            sets = self.pieces.cut(numbered, page.text_width, depth.height, 0, 0)
        else:
            sets = self.pieces.cut(numbered, width, depth.height, depth.lead + gap * bool(depth.lead), depth.room - gap)
        listed, parts = self._listed(block, heading), list[Markup]()
        for piece in sets:
            classes = "piece wide" if wide else self._place(piece)
            also = heading.anchor if heading and not parts else ""
            parts.append(fill("zine/piece.html", self.look, html=piece.html, classes=classes, also=also, **listed))
            listed = {"anchor": "", "bookmark": "", "level": 0}
        if wide:
            self.depth = Depth(depth.height)
        return Markup("\n").join(parts)

    def _place(self, piece: Set) -> str:
        """The piece's classes. Saying where a page must break saves WeasyPrint trying the piece on the page before."""
        trusted = not (self.look.css or self.look.templates)
        fresh = (piece.fresh and not self.depth.lead) or (trusted and self.depth.surely_moves(piece.height))
        if fresh:
            self.depth.restart()
        self.depth.whole(piece.height, _BLOCK_GAP * self.page.size)
        return "piece fresh" if fresh else "piece"

    def _box(self, box: Box, width: float) -> Markup:
        size, depth = self.page.size, self.depth
        self._drop_cap = False
        if box.kind in ("ul", "ol", "li"):
            body = self._items(box.items, width - _LIST_INDENT * size * (box.kind != "li"))
            start = Markup(' style="counter-reset:list-item {}"').format(box.start - 1) if box.start != 1 else ""
            return Markup("<{0}{1}>{2}</{0}>").format(box.kind, start, body)
        inner, frame = width - _BOX_SIDES * size, (_BOX_ENDS + _BOX_TITLE * bool(box.title)) * size
        texts = [item for item in walk(box.items) if not isinstance(item, Box)]
        height = frame + sum(self._height(text.html, inner) for text in texts if isinstance(text, Passage | Heading))
        kept = height < depth.height * _KEPT_BOX and all(isinstance(text, Passage | Heading) for text in texts)
        if kept:
            depth.whole(height, 0)
            depth.doubt += height / 10
        self.depth = Depth(depth.height - frame)
        self.depth.used, self.depth.doubt = depth.used, depth.doubt
        self.depth.heading(depth.lead)
        body = self._items(box.items, inner)
        if not kept:
            depth.used, depth.doubt, depth.lead = self.depth.used + frame, self.depth.doubt + frame, 0
        self.depth = depth
        title = self.links.numbered(box.title)
        return fill("zine/box.html", self.look, kind=box.kind, title=title, body=body, kept=kept)

    def _picture(self, picture: Picture, width: float) -> Markup:
        caption, gap = self.links.numbered(picture.caption), _BLOCK_GAP * self.page.size
        under = self._height(caption, width)
        room = self.depth.height - self.depth.lead - under - gap
        if size := pictures.pixels(picture.path, picture.where):
            across, down = pictures.printed_size(size, picture.share, width, room)
            left = self.depth.room - under - gap
            if not picture.share and down * _LEAST_SHRUNK <= left < down:
                across, down = across * left / down, left
            style = f"width:{pt(across)};height:{pt(down)}"
            self.depth.whole(down + under, gap)
        else:
            style = f"width:{pt(width * (picture.share or 1))};max-height:{pt(room)}"
            self.depth.text(0)
            self.depth.doubt = self.depth.height
        alt = picture.alt or plain(picture.caption) or picture.path.stem
        return fill("zine/picture.html", self.look, source=picture.path.as_uri(), alt=alt, style=style, caption=caption)

    def _break(self, item: Break) -> Markup:
        if item.kind == "rule":
            self.depth.text(2 * self.page.size)
            return Markup("<hr>")
        self.depth = Depth(self.depth.height)
        return Markup('<div class="page-break"></div>')


def _repeats(heading: Heading, block: Block) -> bool:
    return plain(heading.html).casefold() == plain(block.title).casefold()
