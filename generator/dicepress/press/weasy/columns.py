"""Fills a chapter's columns, in place of WeasyPrint's own column layout, which is slow and loses rows.

A page is a stack of bands, each either a row of columns or things that span them. WeasyPrint lays out what goes in
each column, and this decides what that is. Beside CSS's `column-span` and breaks, it reads four classes on the
chapter's children:

- `waits`: if it does not fit, the text after it comes first.
- `splits`: it is kept whole, unless that would leave much of a column empty.
- `again`: it is printed only over each later part of the child before it.
- `overleaf`: the next child that is not a heading is put off until this page is full, and then has a page to itself.
"""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from itertools import takewhile
from typing import NamedTuple

from weasyprint.css.properties import ZERO_PIXELS
from weasyprint.formatting_structure.boxes import BlockBox, Box, LineBox, TableBox, TableRowGroupBox
from weasyprint.layout import LayoutContext, block
from weasyprint.layout.absolute import absolute_layout
from weasyprint.layout.percent import resolve_percentages

from dicepress.press.column_gaps import GAP_FOR_HEADINGS, GAP_FOR_SPLIT, GAP_FOR_SPLIT_ABREAST, GAP_FOR_TEXT

Skip = dict[int, "Skip | None"]
"""WeasyPrint's path to the place where a box goes on."""
_PAGE_BREAKS = ("page", "left", "right", "recto", "verso")
_AVOID = ("avoid", "avoid-page")
_LEVEL_ENOUGH = 0.04
_FOOTNOTE_TRIES = 6


class Pending(NamedTuple):
    """A child of the chapter, or the rest of one, that is still to be placed. `before` and `after` are its breaks."""

    box: Box
    place: int
    classes: frozenset[str]
    spans: bool
    before: str
    after: str
    pages: tuple[str, str]
    again: Box | None = None
    skip: Skip | None = None
    is_parted: bool = False
    """Whether it would be whole, but for the gap that this would leave."""
    is_overleaf: bool = False

    @property
    def waits(self) -> bool:
        return "waits" in self.classes and self.skip is None


class Filled(NamedTuple):
    """A column or a band. `bottom` is the edge of its lowest box, and `last` is what was placed last."""

    boxes: list[Box]
    rest: list[Pending]
    bottom: float
    last: Pending | None = None


class ColumnFrame(NamedTuple):
    """Where a column is. `reserve` is kept free at its foot. With `must_take`, something goes in it, fit or not.

    One that `is_levelled` is cut short on purpose, so the gap at its foot is left alone.
    """

    left: float
    top: float
    width: float
    reserve: float
    must_take: bool
    is_levelled: bool = False


class Resume(dict[int, Skip | None]):
    """Where a chapter goes on. WeasyPrint reads it as a path, and hands it back for the next page."""

    def __init__(self, rest: list[Pending]) -> None:
        super().__init__({rest[0].place: rest[0].skip})
        self.rest = rest

    def __deepcopy__(self, memo: object) -> Skip:
        return deepcopy(dict(self))


@contextmanager
def own_columns() -> Iterator[None]:
    """While this lasts, an element with a `data-columns` attribute and a column count is laid out here."""
    original = block.columns_layout

    def layout(context: LayoutContext, box: Box, space: float, skip: Skip | None, around: Box, *more: object) -> object:
        if box.element is None or "data-columns" not in box.element.attrib or box.style["column_count"] == "auto":
            return original(context, box, space, skip, around, *more)
        return _lay_out(context, box, space, skip, around, *more[:4])  # type: ignore[arg-type]

    block.columns_layout = layout
    try:
        yield
    finally:
        block.columns_layout = original


def _lay_out(
    context: LayoutContext,
    chapter: Box,
    reserve: float,
    skip: Skip | None,
    around: Box,
    is_page_empty: bool,
    absolute: list[Box],
    fixed: list[Box],
    margins: list[float],
) -> tuple[Box | None, Skip | None, dict[str, str | None], list[float], bool]:
    """One page's part of a chapter, in the form that WeasyPrint's layout functions give."""
    rest = skip.rest if isinstance(skip, Resume) else _pending(chapter, skip)
    box = chapter.copy_with_children([])
    box.remove_decoration(start=skip is not None, end=False)
    box.position_y += block.collapse_margin(margins)
    block.block_level_width(box, around)
    is_positioned = box.style["position"] == "relative"
    filler = PageFiller(context, box, [] if is_positioned else absolute, fixed)
    with _as_columns(context):
        page = filler.page(
            rest, ColumnFrame(box.content_box_x(), box.content_box_y(), box.width, reserve, is_page_empty)
        )
    if rest and not page.boxes:
        return None, None, {"break": "any", "page": None}, [], False
    box.children, box.height = page.boxes, page.bottom - box.content_box_y()
    for child in box.children:
        block.relative_positioning(child, (box.width, box.height))
    if is_positioned:
        for placeholder in filler.absolute:
            absolute_layout(context, placeholder, box, fixed, reserve, skip_stack=None)
    if not page.rest:
        return box, None, {"break": "any", "page": box.page_values()[1]}, [], False
    following = page.rest[0]
    next_page: dict[str, str | None] = {"break": _page_break(page.last, following) or "any", "page": following.pages[0]}
    return box, Resume(page.rest), next_page, [], False


@contextmanager
def _as_columns(context: LayoutContext) -> Iterator[None]:
    """Tell WeasyPrint that it is in a column, where it sends no footnote to the next page to save a line.

    Footnotes must still take room from the page, which they do only outside columns.
    """
    update = context._update_footnote_area

    def update_page() -> bool:
        context.in_column = False
        overflows: bool = update()
        context.in_column = True
        return overflows

    context.in_column, context._update_footnote_area = True, update_page
    try:
        yield
    finally:
        context.in_column = False
        del context._update_footnote_area


def _pending(chapter: Box, skip: Skip | None) -> list[Pending]:
    found: list[Pending] = []
    is_overleaf = False
    start, inner = next(iter(skip.items())) if skip else (0, None)
    for place, box in enumerate(chapter.children[start:], start):
        is_own = box.element is not None and box.element is not chapter.element
        classes = frozenset(box.element.get("class", "").split() if is_own else ())
        if "again" in classes and found:
            found[-1] = found[-1]._replace(again=box)
            continue
        spans = chapter.style["column_count"] > 1 and box.style["column_span"] == "all"
        before, after = block.block_level_page_break(None, box), block.block_level_page_break(box, None)
        item = Pending(box, place, classes, spans, before, after, box.page_values(), skip=inner)
        if is_overleaf and "heading" not in classes:
            item, is_overleaf = item._replace(after="page", is_overleaf=True), False
        is_overleaf = is_overleaf or "overleaf" in classes
        found.append(item)
        inner = None
    return found


class PageFiller:
    """Fills the bands of one page."""

    def __init__(self, context: LayoutContext, chapter: Box, absolute: list[Box], fixed: list[Box]) -> None:
        self._context, self._chapter, self.absolute, self._fixed = context, chapter, absolute, fixed
        self._count = chapter.style["column_count"]
        gap = chapter.style["column_gap"]
        self._gutter = gap.value if gap != "normal" and gap.unit == "px" else chapter.style["font_size"]
        self._height = context.page_bottom - chapter.content_box_y()

    def page(self, rest: list[Pending], frame: ColumnFrame) -> Filled:
        """One page, without anything that is put off until the next."""
        overleaf = [item for item in rest[1:] if item.is_overleaf]
        if overleaf:
            rest = [rest[0], *(item for item in rest[1:] if not item.is_overleaf)]
        page = self._bands(rest, frame)
        return page._replace(rest=_merged(page.rest, overleaf))

    def _bands(self, rest: list[Pending], frame: ColumnFrame) -> Filled:
        """As many bands as fit. `later` has what must not come on this page, though the text before it has room."""
        bands: list[tuple[list[Pending], ColumnFrame, Filled]] = []
        later: list[Pending] = []
        while rest:
            last = bands[-1][2].last if bands else None
            band = None if _page_break(last, rest[0]) else self._band(rest, frame)
            if band and band.boxes:
                bands.append((rest, frame, band))
                is_done = not band.rest or band.rest[0].spans != rest[0].spans or _page_break(band.last, band.rest[0])
                rest, gap = band.rest, band.boxes[-1].margin_bottom if rest[0].spans else 0
                frame = frame._replace(top=band.bottom + gap, must_take=False)
                if is_done or (rest[0].spans and rest[0].waits):
                    continue
                break
            if not bands:
                break
            start, earlier, previous = bands[-1]
            taken = start[: len(start) - len(rest)]
            passing = self._passing(rest, frame.top, frame)
            kept = _without_last_headings(taken)
            if passing and not later and kept == taken:
                rest, later = [*taken, *passing], [rest[0], *rest[1 + len(passing) :]]
            elif band and len(kept) < len(taken) and (kept or not earlier.must_take):
                rest, later = kept, _merged([*taken[len(kept) :], *rest], later)
            else:
                break
            self._undo(previous.boxes)
            bands.pop()
            frame = earlier
        if not bands:
            return Filled([], rest, frame.top)
        boxes = [box for _, _, band in bands for box in band.boxes]
        return Filled(boxes, _merged(rest, later), bands[-1][2].bottom, bands[-1][2].last)

    def _band(self, rest: list[Pending], frame: ColumnFrame) -> Filled:
        if rest[0].spans or self._count == 1:
            return self._column(rest, frame)
        frame = frame._replace(width=(frame.width - self._gutter * (self._count - 1)) / self._count)
        columns = self._row(rest, frame)
        if (height := self._level_height(columns, frame)) is not None:
            self._undo([box for column in columns for box in column.boxes])
            level = self._row(rest, frame, height)
            if len(level[-1].rest) != len(columns[-1].rest):
                self._undo([box for column in level for box in column.boxes])
                level = self._row(rest, frame)
            columns = level
        boxes = [box for column in columns for box in column.boxes]
        last = next((column.last for column in reversed(columns) if column.last), None)
        return Filled(boxes, columns[-1].rest, max(column.bottom for column in columns), last)

    def _row(self, rest: list[Pending], frame: ColumnFrame, height: float | None = None) -> list[Filled]:
        """Columns side by side, all but the last at most this high.

        A later column's footnotes take room from the earlier ones, which are then filled again.
        """
        context, for_notes = self._context, 0.0
        for tries_left in reversed(range(_FOOTNOTE_TRIES)):
            columns: list[Filled] = []
            feet = []
            for number in range(self._count):
                here = frame._replace(left=frame.left + number * (frame.width + self._gutter))
                if number < self._count - 1 and height is not None:
                    reserve = max(context.page_bottom - frame.top - height, frame.reserve + for_notes)
                    here = here._replace(reserve=reserve, must_take=False, is_levelled=True)
                elif number < self._count - 1:
                    here = here._replace(reserve=frame.reserve + for_notes)
                columns.append(self._column(columns[-1].rest if columns else rest, here))
                feet.append(context.page_bottom)
                if not columns[-1].boxes or _ends_band(columns[-1]):
                    break
            is_clear = feet[0] == feet[-1] or all(column.bottom <= feet[-1] + 0.1 for column in columns[:-1])
            if is_clear or not tries_left:
                break
            for_notes = max(feet[0] - feet[-1], for_notes + self._chapter.style["font_size"])
            self._undo([box for column in columns for box in column.boxes])
        return columns

    def _level_height(self, columns: list[Filled], frame: ColumnFrame) -> float | None:
        """The height at which a band's last columns end most nearly level, or None if they are best as they are."""
        first = columns[0]
        if not first.boxes or not _ends_band(columns[-1]):
            return None
        if len(columns) > 1 and first.last and _breaks_column(first.last, first.rest[0]):
            return None
        share = sum(column.bottom - frame.top for column in columns) / self._count

        def tallest(height: float) -> float:
            # Of two nearly equal choices, the one with the longer first column is taken.
            others = (share * self._count - height) / (self._count - 1)
            return max(height, others + self._chapter.style["font_size"] / 2)

        places = _break_places(first.boxes, {item.box.element for item in first.rest[:1] if item.is_parted})
        height = min((place - frame.top for place in places), key=tallest, default=None)
        if height is None:
            return None
        is_level = tallest(height) > first.bottom - frame.top - _LEVEL_ENOUGH * self._height
        if is_level and not (first.rest and first.rest[0].is_parted):
            return None
        return height + 0.5

    def _column(self, rest: list[Pending], frame: ColumnFrame) -> Filled:
        """One column, in which floats are contained."""
        self._context.create_block_formatting_context(object())
        column = self._run(_unbroken(rest), rest, frame, None)
        is_blocked = column.rest and column.rest[0].skip is None and not _is_broken(column, rest[0].spans)
        if is_blocked and not frame.is_levelled:
            column = self._without_gap(column, frame)
        floats = [shape.position_y + shape.margin_height() for shape in self._context.excluded_shapes]
        self._context.finish_block_formatting_context()
        return column._replace(bottom=max([column.bottom, *floats]))

    def _without_gap(self, column: Filled, frame: ColumnFrame) -> Filled:
        """A column that ended at something too tall for it, filled with the text after that or with a part of it."""
        blocked, *after = rest = column.rest
        passing = self._passing(rest, column.bottom, frame)
        if passing and blocked.spans:
            return column
        headings = len(list(takewhile(lambda item: item.after in _AVOID, rest)))
        may_split = headings < len(rest) and "splits" in rest[headings].classes
        too_much = GAP_FOR_SPLIT if blocked.spans or self._count == 1 else GAP_FOR_SPLIT_ABREAST
        if passing and column.boxes:
            passed = self._run(passing, after, frame, column)
            if not may_split or self._gap(passed.bottom, frame) < too_much:
                return passed._replace(rest=[blocked, *passed.rest])
            self._undo(passed.boxes[len(column.boxes) :])
        if not may_split or self._gap(column.bottom, frame) < too_much:
            return column
        parted = rest[headings]._replace(box=_restyled(rest[headings].box, break_inside="auto"), is_parted=True)
        rest = [*rest[:headings], parted, *rest[headings + 1 :]]
        filled = self._run(_unbroken(rest), rest, frame, column)
        return filled if len(filled.boxes) > len(column.boxes) else column

    def _gap(self, bottom: float, frame: ColumnFrame) -> float:
        return float((self._context.page_bottom - frame.reserve - bottom) / self._height)

    def _passing(self, rest: list[Pending], bottom: float, frame: ColumnFrame) -> list[Pending]:
        """The text that may come before the first of the rest. Blocks and pictures keep their order."""
        gap = self._gap(bottom, frame)
        if not rest[0].waits or gap < GAP_FOR_TEXT:
            return []

        def passes(item: Pending) -> bool:
            if item.spans and not (rest[0].spans and "heading" in item.classes):
                return False
            if (
                item.classes & {"waits", "piece", "picture", "opens-note"}
                or item.pages[0] != self._chapter.style["page"]
            ):
                return False
            if {item.before, item.after} & {"column", *_PAGE_BREAKS}:
                return False
            return "heading" not in item.classes or gap > GAP_FOR_HEADINGS

        return _without_last_headings(list(takewhile(passes, rest[1:])))

    def _run(self, run: list[Pending], rest: list[Pending], frame: ColumnFrame, above: Filled | None) -> Filled:
        """As much as fits of a run, which is the start of the rest, under what the column has so far."""
        above = above or Filled([], rest, frame.top)
        first, children, heads = run[0], [item.box for item in run], list[Box]()
        if not above.boxes and (first.skip or (first.place and (frame.must_take or not first.spans))):
            children[0] = _restyled(first.box, margin_top=ZERO_PIXELS)
        top, margins = above.bottom, [box.margin_bottom for box in above.boxes[-1:]]
        must_take = frame.must_take and not above.boxes
        if first.skip and first.again:
            heads, _ = self._stack([first.again], None, frame._replace(top=top, must_take=True), margins)
            top, margins = _bottom(heads, top), []
        skip: Skip | None = {0: first.skip} if first.skip else None
        boxes, skip = self._stack(children, skip, frame._replace(top=top, must_take=must_take), margins)
        if not boxes:
            self._undo(heads)
            return above._replace(rest=rest)
        last = run[boxes[-1].index]
        for box in boxes:
            box.index = run[box.index].place
        done, inner = next(iter(skip.items())) if skip else (len(run), None)
        left = [rest[done]._replace(skip=inner), *rest[done + 1 :]] if inner else rest[done:]
        filled = Filled([*above.boxes, *heads, *boxes], left, _bottom(boxes, top), last)
        # A paragraph that was begun before a waiting block goes on under it.
        if done == len(run) and left and left[0].skip and not _is_broken(filled, first.spans):
            return self._run(_unbroken(left), left, frame, filled)
        return filled

    def _stack(
        self, children: list[Box], skip: Skip | None, frame: ColumnFrame, margins: list[float]
    ) -> tuple[list[Box], Skip | None]:
        """WeasyPrint's layout of boxes one under another, and where it stopped."""
        holder = BlockBox.anonymous_from(self._chapter, children)
        resolve_percentages(holder, self._chapter)
        holder.position_x, holder.position_y, holder.width = frame.left, frame.top, frame.width
        laid_out, skip, *_ = block.block_container_layout(
            self._context,
            holder,
            frame.reserve,
            skip,
            frame.must_take,
            self.absolute,
            self._fixed,
            margins,
            first_letter_style=None,
            first_line_style=None,
            discard=False,
            max_lines=None,
        )
        return list(laid_out.children) if laid_out else [], skip

    def _undo(self, boxes: list[Box]) -> None:
        """Take back the footnotes and floats of boxes that are not used after all."""
        block.remove_placeholders(self._context, boxes, self.absolute, self._fixed)


def _page_break(last: Pending | None, following: Pending) -> str:
    """The kind of page break that is asked for between the two, if any."""
    if last is None or last.place == following.place:
        return ""
    before = "auto" if following.skip else following.before
    asked = [value for value in (before, last.after) if value in _PAGE_BREAKS]
    if asked:
        return min(asked, key=lambda value: value == "page")
    return "page" if following.pages[0] != last.pages[1] else ""


def _breaks_column(last: Pending, following: Pending) -> bool:
    return following.skip is None and "column" in (last.after, following.before)


def _ends_band(column: Filled) -> bool:
    return not column.rest or column.rest[0].spans or bool(_page_break(column.last, column.rest[0]))


def _is_broken(column: Filled, spans: bool) -> bool:
    """Whether a column ended at a break or at the end of its band, and not for lack of room."""
    following = column.rest[0]
    if following.spans != spans:
        return True
    return bool(column.last and (_page_break(column.last, following) or _breaks_column(column.last, following)))


def _unbroken(rest: list[Pending]) -> list[Pending]:
    """The start of the rest that WeasyPrint can lay out in one go."""
    for count in range(1, len(rest)):
        last, item = rest[count - 1], rest[count]
        if item.skip or item.spans != last.spans or _breaks_column(last, item) or _page_break(last, item):
            return rest[:count]
    return rest


def _without_last_headings(items: list[Pending]) -> list[Pending]:
    count = len(items)
    while count and items[count - 1].after in _AVOID:
        count -= 1
    return items[:count]


def _merged(rest: list[Pending], later: list[Pending]) -> list[Pending]:
    """What is left for the next page, in the chapter's order. So a waiting block comes before the text that passed."""
    return sorted([*rest, *later], key=lambda item: item.place) if later else rest


def _restyled(box: Box, **values: object) -> Box:
    box = box.copy()
    box.style = box.style.copy()
    box.style.update(values)
    return box


def _bottom(boxes: Sequence[Box], top: float) -> float:
    in_flow = [box for box in boxes if box.is_in_normal_flow()]
    return float(in_flow[-1].border_box_y() + in_flow[-1].border_height()) if in_flow else top


def _break_places(boxes: Sequence[Box], whole: Container[object]) -> Iterator[float]:
    """How far down the page each place is at which a column of these boxes could end.

    None is inside one of the elements that are to stay `whole`.
    """
    in_flow = [box for box in boxes if box.is_in_normal_flow()]
    if in_flow and isinstance(in_flow[0], LineBox):
        style = in_flow[0].style
        yield from (line.position_y + line.height for line in in_flow[style["orphans"] - 1 : -style["widows"]])
        return
    for box, following in zip(in_flow, [*in_flow[1:], None], strict=False):
        # A box that is framed on each page needs room for its margin too.
        is_framed = box.style["box_decoration_break"] == "clone"
        under = box.margin_bottom if is_framed else 0
        may_break = box.style["break_inside"] not in _AVOID and box.element not in whole
        if may_break and isinstance(box, BlockBox | TableBox | TableRowGroupBox):
            frame = under + box.padding_bottom + box.border_bottom_width if is_framed else 0
            yield from (place + frame for place in _break_places(box.children, whole))
        if following and block.block_level_page_break(box, following) not in _AVOID:
            yield _bottom([box], 0) + under
