"""A chapter as HTML that flows over the pages."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from markupsafe import Markup

from dicepress.press.css_lengths import CssRule, css_rule
from dicepress.press.metrics import TypeStyle, metrics_of
from dicepress.press.setting.measures import class_names, pt
from dicepress.press.setting.strips import has_figure
from dicepress.press.templating import fill
from dicepress.press.zine.chapters import keep_with_next, list_folding
from dicepress.press.zine.chapters.box_frames import frame_of
from dicepress.press.zine.chapters.height_estimate import HeightEstimate
from dicepress.press.zine.chapters.pictures import picture_html, picture_row, with_item_beside
from dicepress.press.zine.chapters.placing import BELOW, Placer
from dicepress.press.zine.page import ZinePage
from dicepress.press.zine.themed_lengths import themed_rule
from dicepress.views import themes
from dicepress.views.blocks import Block, Picture
from dicepress.views.classes import ROOM_KEY
from dicepress.views.inline import is_bold_label, plain, steady
from dicepress.views.look import Look
from dicepress.views.text import NOTHING
from dicepress.views.zines import Box, Break, Chapter, Heading, Item, Passage, walk

# Lengths are in ems. Those given as numbers are not read from the style sheet, since no one rule there sets them.
_CSS = "zine/zine.css"
_ITEM_GAP = css_rule(".chapter li > p", _CSS).ems("margin-bottom")
_LIST_INDENT, _RULE, _BOX_TITLE = 1.5, 0.3, 1.6
_FOLD_GAP, _TOO_MANY_LINES = css_rule(".folded-list > div", _CSS).ems("padding-right"), 3
_CAPITALS_STRETCH = 1.12
# The share of a column up to which a box is moved whole to the next.
_KEPT_BOX = 0.3
# The share of a column up to which headings and their first lines move with what follows them.
_MOST_LEAD = 0.25
_ALL_ITALIC = re.compile(r"<(i|em)>[^<]*</\1>")
_LEAD = re.compile(r'<!--lead (\d+)-->(<\w+ class=")?')
_DROP_CAP_SIZE = 3.05
_FOOTNOTE = Markup('<span class="footnote">')
# A list's item that starts with an icon about as wide as a bullet's room.
_ICON_FIRST = re.compile(r'<p\b[^>]*><img class="icon" alt="[^"]*" style="width:1\.[01]')
# Only the Latin, Greek and Cyrillic scripts have large initials.
_DROP_CAP = re.compile(r"[“‘„«¿¡\"']?(?=[A-\u052f\u1e00-\u1fff])[^\W\d_](?=[^\W\d_]*[\s,’'])")


def running_head(title: Markup, look: Look, page: ZinePage) -> str:
    """As much of a title as fits beside the page number, in spaced capitals."""
    capitals = Markup.escape(plain(title).upper())
    first, *rest = metrics_of(look).breaks(capitals, page.text_width - 30, TypeStyle(9, 600)) or [0]
    return plain(title)[:first].rstrip() + "…" if rest else plain(title)


class ChapterFlow:
    """Sets one chapter, with this many ems from line to line."""

    def __init__(self, placer: Placer, leading: float) -> None:
        self.placer, self.leading = placer, leading
        self.look, self.page, self.estimate, self.links = placer.look, placer.page, placer.estimate, placer.links
        self._em = self.page.size
        self._metrics = metrics_of(self.look)
        self._type = TypeStyle(self._em, family=themes.theme(self.look).prose)
        self._gap = themed_rule(self.look, ".chapter > p").ems("margin-bottom") * self._em
        self._drop_cap = False
        self._scale, self._broken_to = 1.0, 1
        self._head = NOTHING
        """The title of the chapter, or of the last short one that ran on in it."""
        self._is_free = True
        """Whether what is being set stands in no box or list."""

    def chapter(self, chapter: Chapter, head: Markup, drop_cap: bool) -> Markup:
        self.placer.start(chapter)
        self.page = self.placer.page
        title, tagline = self.links.numbered((chapter.title, chapter.tagline))
        items = keep_with_next.kept_together(self._without_idle_breaks(chapter.items), self.placer.is_wide)
        if title:
            self.placer.note(1, chapter.title, chapter.anchor, chapter.number)
            self.estimate.span(True)
            self.estimate.heading(self._opening_height(title, tagline, bool(chapter.number)), 0, 0)
        self._drop_cap = drop_cap and bool(title)
        self._head = head
        has_notes = any(isinstance(item, Heading) and item.opens_note for item in items)
        body = self._flow(items)
        self.estimate.end_wait()
        html = fill(
            "zine/chapter.html",
            self.look,
            anchor=chapter.anchor,
            leading=f"{self.leading:g}",
            number=chapter.number,
            title=title,
            bookmark=plain(chapter.title),
            running_head="" if has_notes else running_head(head, self.look, self.page),
            tagline=tagline,
            wide=False,  # A template from an older book reads this.
            body=Markup(_LEAD.sub(self._break_before_moved, str(body))),
        )
        # These are added here, so that a book's own template need not know of them.
        if has_notes and title:
            html = _with_topic(html, "<h1", running_head(head, self.look, self.page))
        classes = class_names("chapter", *chapter.classes, **{"in-columns": self.page.columns > 1})
        attributes = Markup('data-columns="{}" class="{}').format(self.page.columns, classes)
        return html.replace(Markup('class="chapter'), attributes, 1)

    def _without_idle_breaks(self, items: Sequence[Item]) -> Sequence[Item]:
        """A page of one column has no use for column breaks."""
        if self.page.columns > 1:
            return items
        kept = (item for item in items if item != Break("column"))
        return [
            replace(item, items=tuple(self._without_idle_breaks(item.items))) if isinstance(item, Box) else item
            for item in kept
        ]

    def _flow(self, items: Sequence[Item]) -> Markup:
        """The chapter's items in bands, which are by turns in the columns and across them."""
        spans, leads_to_wide = [], False
        for item in reversed(items):
            leads_to_wide = self.placer.is_wide(item) or (leads_to_wide and isinstance(item, Heading))
            spans.append(leads_to_wide)
        bands = []
        for is_wide, band in groupby(zip(items, reversed(spans), strict=True), lambda pair: pair[1]):
            self.estimate.span(is_wide)
            width = self.page.text_width if is_wide else self.page.column_width
            bands.append(self._items([item for item, _ in band], width))
        return Markup("\n").join(bands)

    def _spans(self, width: float) -> bool:
        return self._is_free and width > self.page.column_width

    def _mark(self) -> Markup:
        """A comment that marks the start of a run of headings, for `_break_before_moved` to find."""
        return NOTHING if self.estimate.lead else Markup("<!--lead {}-->").format(self.estimate.leads + 1)

    def _break_before_moved(self, lead: re.Match[str]) -> str:
        """Break the page before headings whose text has moved on. In a box, WeasyPrint would leave them behind."""
        moves = int(lead[1]) in self.estimate.moved and self.placer.trusts_estimates
        opening = lead[2] or ""
        return opening + "fresh " if opening and moves else opening

    def _items(self, items: Sequence[Item], width: float) -> Markup:
        parts, waiting, before = [], deque(items), None
        while waiting:
            item = waiting.popleft()
            following = waiting[0] if waiting else None
            if (
                isinstance(item, Block)
                and isinstance(following, Block)
                and not self._spans(width)
                and (pair := self.placer.pair(item, following, width))
            ):
                parts.append(pair)
                waiting.popleft()
            elif isinstance(item, Picture) and (
                both := with_item_beside(item, following, width, self.placer, self._beside)
            ):
                parts.append(both)
                waiting.popleft()
            elif isinstance(item, Picture) and (row := picture_row(item, waiting, width, self.placer)):
                parts.append(row)
            elif isinstance(item, Heading) and isinstance(following, Block) and _repeats(item, following):
                parts.append(self._naming_note(self.placer.block(following, width, item, self._is_free), item, "<div"))
                waiting.popleft()
            elif isinstance(item, Block):
                may_wait = self._is_free and _may_wait(item, before, following, self._spans(width))
                parts.append(self.placer.block(item, width, None, self._is_free, may_wait))
            else:
                parts.append(self._item(item, width, waiting))
            before = item
            self._drop_cap = False
            if not self.estimate.lead:
                self.placer.locate_anchors()
        return Markup("\n").join(parts)

    def _beside(self, item: Item, width: float) -> Markup:
        was_free, self._is_free = self._is_free, False
        html = self._item(item, width, ())
        self._is_free = was_free
        return html

    def _item(self, item: Item, width: float, following: Sequence[Item]) -> Markup:
        if isinstance(item, Passage):
            return self._passage(item, width, following[0] if following else None)
        if isinstance(item, Heading):
            return self._heading(item, width)
        if isinstance(item, Block):
            return self.placer.block(item, width)
        if isinstance(item, Box):
            return self._list(item, width) if item.kind in ("ul", "ol") else self._box(item, width)
        if isinstance(item, Picture):
            return picture_html(item, width, self.placer)
        return self._break(item)

    def _lines(self, html: Markup, width: float) -> int:
        """How many lines the text takes. A footnote counts as part of it, with two lines more."""
        return self._metrics.lines(html, width, self._type) + 2 * html.count(_FOOTNOTE)

    def _height(self, html: Markup, width: float) -> float:
        return self._lines(html, width) * self.leading * self._type.size + self._gap if html else 0

    def _prose_height(self, item: Box, width: float) -> float | None:
        """The height of a box of paragraphs, roughly. One that holds anything else has none."""
        inner = list(walk(item.items))
        if not all(isinstance(each, Passage | Box) for each in inner):
            return None
        frame = frame_of(item)
        texts = (self._height(each.html, width - frame.sides * self._em) for each in inner if isinstance(each, Passage))
        return sum(texts) + (frame.ends + _BOX_TITLE) * self._em

    def _opening_height(self, title: Markup, tagline: Markup, is_numbered: bool) -> float:
        """A theme sets the chapter's number over its title, or else floats it in the padding beside it."""
        em, number = self._em * self.page.title_scale, themed_rule(self.look, ".opening .number")
        frame = themed_rule(self.look, ".opening", ".opening:has(.number)" if is_numbered else ".opening")
        width = self.page.text_width - frame.ems("padding-left", "padding-right", "border-left") * em
        around = frame.ems("padding-top", "padding-bottom", "margin-bottom") + _RULE
        if is_numbered and "float" not in number.values:
            around += number.ems("font-size") * number.ems("line-height")
        title_height = self._heading_height(title, themed_rule(self.look, ".opening h1"), em, width)
        return title_height + around * em + self._height(tagline, width)

    def _heading_height(self, html: Markup, rule: CssRule, em: float, width: float) -> float:
        size = rule.ems("font-size") * em
        stretch = _CAPITALS_STRETCH if themes.theme(self.look).capitals else 1
        lines = self._metrics.lines(html, width, TypeStyle(size * stretch, 800, "Book", heading=True))
        return max(lines, 1) * size * rule.ems("line-height")

    def _passage(self, passage: Passage, width: float, following: Item | None) -> Markup:
        html, line = self.links.numbered(passage.html), self.leading * self._type.size
        if passage.tag == "pre":
            self.estimate.lines(self._lines(html.replace("\n", Markup("\xa0<br>")), width - self._em), line, self._gap)
            return Markup("<pre>{}</pre>").format(html)
        lines, html = self._lines(html, width), steady(html)
        if (
            self._drop_cap
            and (initial := _DROP_CAP.match(html))
            and self._lines(html.partition(_FOOTNOTE)[0], width) > 1
        ):
            self.estimate.lines(self._lines("MMM MMM " + html, width), line, self._gap)
            return self._with_drop_cap(Markup(initial[0]), html[initial.end() :])
        if lines < _TOO_MANY_LINES and self._leads_to(following, html):
            self.estimate.heading(lines * line, 0, self._gap)
            return Markup('<p class="leads">{}</p>').format(html)
        self.estimate.lines(lines, line, self._gap)
        return Markup("<p>{}</p>").format(html)

    def _leads_to(self, following: Item | None, html: Markup) -> bool:
        """Whether a short paragraph stays with the next item: a list that it introduces, or what its heading is for.

        In notes, a line under a heading is too little to leave at the foot of a page, if it is a label in italics
        or comes before a picture, table or box.
        """
        is_list = isinstance(following, Box) and following.kind in ("ul", "ol")
        if is_list and html.endswith(":"):
            return True
        if self.placer.is_for_notes and isinstance(following, Block) and is_bold_label(html):
            return True
        if isinstance(following, Passage) or following == Break("rule"):
            return self._is_under_heading() and bool(_ALL_ITALIC.fullmatch(html))
        return self._is_under_heading() and isinstance(following, Picture | Block | Box)

    def _is_under_heading(self) -> bool:
        """Whether only a few lines have come since a heading of some notes, which all wait for what follows."""
        return self.placer.is_for_notes and self._is_free and 0 < self.estimate.lead < self.estimate.height * _MOST_LEAD

    def _with_drop_cap(self, initial: Markup, rest: Markup) -> Markup:
        """A paragraph with a large initial. An empty float makes its room, so a search still finds the whole word."""
        size, line = _DROP_CAP_SIZE * self._em, self.leading * self._em
        type = TypeStyle(size, 800, themes.theme(self.look).titles, heading=True)
        width = self._metrics.width(initial, type) + 0.2 * self._em
        return Markup(
            '<p><span class="initial-room" style="width:{0};height:{1}"></span>'
            '<span class="initial" style="width:{0};margin-left:-{0};font-size:{2};vertical-align:-{3}">{4}</span>'
            "{5}</p>"
        ).format(pt(width), pt(1.9 * line), pt(size), pt(line), initial, rest)

    def _heading(self, heading: Heading, width: float, in_box: Box | None = None) -> Markup:
        """A heading's HTML. `in_box` is the room that it opens, whose key is set apart."""
        is_own_size = not in_box and self._scale == 1
        opens_chapter = heading.opens_note and heading.level == 1
        rule = themed_rule(self.look, ".heading", f"h{max(heading.level, 2)}.heading" if is_own_size else ".heading")
        if opens_chapter:
            rule = themed_rule(self.look, ".heading", "h1.matter", "h1.matter.heading")
        size = rule.ems("font-size") * self._em
        above, below = rule.ems("margin-top", "padding-top") * size, rule.ems("margin-bottom") * size
        if opens_chapter:
            below += rule.ems("padding-bottom") * size + _RULE * self._em
        html = self.links.numbered(heading.html)
        if heading.anchor:
            self.placer.note(heading.level, heading.html, heading.anchor)
        if in_box and (key := ROOM_KEY.match(html)):
            html = Markup('<span class="room-key">{}</span> {}').format(key[1] or key[2], html[key.end() :])
        if heading.opens_note:
            # What belongs to one note is not to print under the title of the next.
            self.estimate.end_wait()
        # A long run of headings with nothing under them cannot all wait for text.
        waits = self.estimate.lead < self.estimate.height / 2
        mark = self._mark()
        place = self.estimate.heading if waits else self.estimate.whole
        place(self._heading_height(html, rule, self._em, width), 0 if in_box else above, below)
        template = Markup('<h{0} class="{1}" id="{2}" data-title="{3}">{4}</h{0}>')
        classes = self._classes("heading", heading, width, alone=not waits, matter=opens_chapter)
        classes += " opens-note" if heading.opens_note else ""
        html = template.format(heading.level, classes, heading.anchor, plain(heading.html), html)
        return mark + self._naming_note(html, heading, f"<h{heading.level}")

    def _naming_note(self, html: Markup, heading: Heading, tag: str) -> Markup:
        """The HTML, in which this tag now sets the running head if the heading opens a note."""
        if not heading.opens_note:
            return html
        if heading.level == 1:
            self._head = heading.html
        both = running_head(Markup("{}: {}").format(self._head, heading.html), self.look, self.page)
        is_alone = heading.level == 1 or both.endswith("…")
        return _with_topic(html, tag, running_head(heading.html, self.look, self.page) if is_alone else both)

    def _classes(self, own: str, item: Heading | Box, width: float, **if_true: bool) -> str:
        authors = (name for name in item.classes if name != "wide")
        return class_names(own, *authors, wide=self._spans(width), **if_true)

    def _list(self, box: Box, width: float) -> Markup:
        last = box.start + len(box.items) - 1
        indent = _LIST_INDENT + 0.55 * (len(str(last)) - 1) if box.kind == "ol" else _LIST_INDENT

        def lines_in(html: Markup, columns: int) -> int:
            room = width / columns - (indent + _FOLD_GAP) * self._em
            html = self.links.numbered(html)
            if self._metrics.longest_word(html, self._type) > room:
                return _TOO_MANY_LINES
            return self._metrics.lines(html, room, self._type)

        columns = list_folding.columns_for(box, lines_in) if self.placer.is_for_notes else 1
        if columns == 1:
            return self._unfolded(box, width, indent)
        bands = []
        for band in list_folding.folded(box, columns):
            height, lists = 0.0, []
            for part in band:
                # Each column is measured by itself, and the band is then placed as one thing.
                own = self.estimate = HeightEstimate(self.placer.estimate.height)
                lists.append(self._unfolded(part, width / columns - _FOLD_GAP * self._em, indent))
                height = max(height, own.used + own.gap)
            self.estimate = self.placer.estimate
            self.estimate.whole(height, 0, 0)
            cells = Markup().join(Markup("<div>{}</div>").format(html) for html in [*lists, *[""] * columns][:columns])
            bands.append(Markup('<div class="folded-list">{}</div>').format(cells))
        return Markup("\n").join(bands)

    def _unfolded(self, box: Box, width: float, indent: float) -> Markup:
        outer, self._gap, self._drop_cap = self._gap, _ITEM_GAP * self._em, False
        was_free, self._is_free = self._is_free, False
        entries = [entry.items for entry in box.items if isinstance(entry, Box)]
        body = Markup().join(_list_item(self._items(each, width - indent * self._em), box.kind) for each in entries)
        self._gap, self._is_free = outer, was_free
        self.estimate.gap = max(self.estimate.gap, outer)
        style = f"padding-left:{indent:g}em;counter-reset:list-item {box.start - 1}"
        return Markup('<{0} style="{1}">{2}</{0}>').format(box.kind, style, body)

    def _box(self, box: Box, width: float) -> Markup:
        """A box's HTML. A short box is kept whole, and a room or a stat block unless that leaves a large gap."""
        estimate, frame = self.estimate, frame_of(box)
        is_unit = box.kind == "room" or not {"stat-block", "keep"}.isdisjoint(box.classes)
        outer = self._type, self._gap, self._is_free, self._scale
        self._scale, self._drop_cap = self._scale * frame.scale, self._drop_cap and box.kind == "group"
        family = "Reference" if frame.sans else self._type.family
        if box.kind in ("example", "quote", "read-aloud"):
            family = themes.theme(self.look).prose
        self._type, self._gap = TypeStyle(self._em * self._scale, family=family), frame.paragraph_gap * self._em
        inner, ends, gap = width - frame.sides * self._em, frame.ends * self._em, frame.gap * self._em
        title, height = self.links.numbered(box.title), self._prose_height(box, width)
        kept = box.kind != "group" and not is_unit and height is not None and height < estimate.height * _KEPT_BOX
        top = ends + self._lines(title, inner / 1.2) * _BOX_TITLE * self._em
        if kept and all(isinstance(item, Passage) for item in box.items):
            texts = (self._height(item.html, inner) for item in box.items if isinstance(item, Passage))
            height = top + sum(texts)
        waits = kept and self._is_free and box.kind == "sidebar" and bool(title) and not estimate.lead
        if kept and height and height > estimate.room(gap):
            estimate.drift += estimate.room(gap) if waits else 0
            estimate.restart()
        splits = is_unit and self._is_free and "keep" not in box.classes
        classes = self._classes(box.kind, box, width, kept=kept or is_unit, waits=waits, splits=splits)
        mark, start = self._mark(), estimate.place
        estimate.heading(max(top - ends, 1), gap, 0)
        # The frame is drawn again on each page that the box runs on to.
        again = ends + 2 * gap + (BELOW * self._em if height is None else 0) if frame.ends else 0
        estimate.height -= again
        self._is_free, trusted = False, self.placer.trusts_estimates
        # A break that the estimate forced inside a unit would split it.
        self.placer.trusts_estimates = trusted and not is_unit
        body = self._contents(box, inner)
        self.placer.trusts_estimates = trusted
        estimate.height, estimate.used, estimate.gap = estimate.height + again, estimate.used + ends, gap
        if is_unit:
            estimate.keep_since(start)
        self._type, self._gap, self._is_free, self._scale = outer
        # A template from an older book reads `kept`.
        return mark + fill(
            "zine/box.html", self.look, kind=box.kind, classes=classes, title=title, body=body, kept=kept or is_unit
        )

    def _contents(self, box: Box, width: float) -> Markup:
        if box.kind == "room" and box.items and isinstance(box.items[0], Heading):
            return self._heading(box.items[0], width, box) + self._items(box.items[1:], width)
        return self._items(box.items, width)

    def _break(self, item: Break) -> Markup:
        if item.kind == "rule":
            space = self._em if self._scale == 1 else self._gap
            if self._is_under_heading():
                self.estimate.heading(1, space, space)
                return Markup('<hr class="leads">')
            self.estimate.whole(1, space, space)
            return Markup("<hr>")
        if item.kind == "overleaf":
            self.estimate.force_break()
            self.placer.trusts_estimates = False
            return Markup('<div class="wide overleaf" id="{}"></div>').format(item.anchor)
        if item.side != "any":
            self.estimate.force_break()
            name = Markup(' id="{}"').format(item.anchor) if item.anchor else NOTHING
            return Markup('<div class="wide" data-side="{}"{}></div>').format(item.side, name)
        if not self.estimate.used:
            return NOTHING
        has_run_over = self.estimate.pages > self._broken_to
        if item.is_for_other_paper and has_run_over:
            self._broken_to = self.estimate.pages
            return NOTHING
        self.estimate.force_break(page=item.kind == "page")
        self._broken_to = self.estimate.pages
        return Markup('<div class="{}-break"></div>').format(item.kind)


def _with_topic(html: Markup, tag: str, topic: str) -> Markup:
    """The HTML with a running head on the first such tag. A book's own template may have none."""
    attribute = str(Markup(' data-topic="{}"').format(topic))
    return Markup(re.sub(rf"{tag}\b[^>]*", lambda opening: opening[0] + attribute, str(html), count=1))


def _may_wait(block: Block, before: Item | None, following: Item | None, spans: bool) -> bool:
    """Whether a block makes sense away from its place, and has text after it that could come first."""
    is_introduced = isinstance(before, Passage) and before.html.endswith(":")
    if isinstance(following, Heading) and following.opens_note:
        return False
    has_text_after = isinstance(following, Passage | Heading | Box) or (spans and following is None)
    return has_text_after and not is_introduced and (bool(block.title) or has_figure(block))


def _repeats(heading: Heading, block: Block) -> bool:
    return plain(heading.html).casefold() == plain(block.title).casefold()


def _list_item(html: Markup, list_kind: str) -> Markup:
    """An icon at the start of a bulleted item takes the bullet's place."""
    if list_kind == "ul" and _ICON_FIRST.match(html):
        return Markup('<li class="icon-bullet">{}</li>').format(html)
    return Markup("<li>{}</li>").format(html)
