"""A chapter's pictures: in a column, beside the text, across the page, or on pages of their own."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from dicepress.paper import INCH, PX
from dicepress.press.css_lengths import css_rule
from dicepress.press.metrics import TypeStyle, metrics_of
from dicepress.press.setting.measures import class_names, pt
from dicepress.press.templating import fill
from dicepress.press.zine.chapters.placing import Placer
from dicepress.press.zine.page import BLEED
from dicepress.views.blocks import Block, Picture
from dicepress.views.pictures import SHARP_DPI
from dicepress.views.zines import Box, Item, walk

_CSS = "zine/pictures.css"
_ABOVE, _BELOW = (css_rule(".picture", _CSS).ems(margin) for margin in ("margin-top", "margin-bottom"))
_BESIDE_GAP = css_rule(".picture.left", _CSS).ems("margin-right")
_CAPTION = css_rule("figcaption", _CSS)
# In ems: the narrowest text that is set beside a picture, and the narrowest caption.
_LEAST_TEXT, _LEAST_CAPTION = 8, 7
_MOST_UNSIZED_BESIDE, _LEAST_SHRUNK, _LEAST_UNDER_HEADING = 0.45, 0.75, 0.6
# The share of a page's height from which a picture is worth shrinking.
_TALL = 0.3
_SAFETY = 2.0
# How far pictures may shrink to stay side by side.
_LEAST_IN_ROW = 0.45
# An author's class of one of these names has been obeyed already, and would now misplace the picture.
_OWN_CLASSES = ("left", "right", "wide", "icon", "spread")


class _FigureSize(NamedTuple):
    """The picture's width and height, and those of the figure that holds it and its caption."""

    across: float
    down: float
    width: float
    height: float


def picture_html(picture: Picture, width: float, placer: Placer) -> Markup:
    area = picture.placement.area
    if area in ("bleed", "spread"):
        return _bled(picture, placer)
    if area == "page":
        return _on_own_page(picture, placer)
    estimate, em = placer.estimate, placer.page.size
    size = _sized(picture, width, estimate.height - estimate.lead - (_ABOVE + _BELOW) * em, placer)
    if _has_text_beside(picture, size, width, em):
        if size.height > estimate.room(0):
            estimate.restart()
        # The lines beside it are shorter, and so are more.
        estimate.whole(size.height * (size.width + _BESIDE_GAP * em) / width, 0, 0)
        estimate.drift += size.height / 2
        return Markup('<div class="beside">{}</div>').format(_figure(picture, size, placer, _side(picture, placer)))
    room = estimate.room(_ABOVE * em)
    if not picture.placement.is_sized and area == "column":
        height = size.height * placer.picture_scale
        sharp = size.height - size.down + picture.size[1] * INCH / SHARP_DPI
        if placer.is_for_notes and sharp >= max(size.height * _LEAST_SHRUNK, estimate.height * _TALL):
            height = min(height, sharp)
        # Text can pass a picture that does not fit, but not one that a heading waits for.
        least = _LEAST_UNDER_HEADING if placer.is_for_notes and estimate.lead else _LEAST_SHRUNK
        if size.height * least <= room < height:
            height = room
        if height < size.height:
            size = _sized(picture, width, height, placer)
    estimate.whole(size.height, _ABOVE * em, _BELOW * em)
    aligned = f"at-{_side(picture, placer)}" if picture.placement.side else ""
    return _figure(picture, size, placer, class_names("waits", aligned, wide=area == "wide"))


def picture_row(first: Picture, waiting: deque[Item], width: float, placer: Placer) -> Markup | None:
    """A picture and those that adjoin it, side by side, as many as fit. Those are taken from `waiting`."""
    estimate, em = placer.estimate, placer.page.size
    most, gap = estimate.height - estimate.lead - (_ABOVE + _BELOW) * em, _BESIDE_GAP * em
    row, sizes = [first], [_sized(first, width, most, placer)]
    while _may_share_row(first) and waiting and isinstance(later := waiting[0], Picture) and later.adjoins:
        size = _sized(later, width, most, placer)
        needed = sum(each.across for each in (*sizes, size)) * _LEAST_IN_ROW + gap * len(row)
        if not _may_share_row(later) or needed > width:
            break
        row.append(later)
        sizes.append(size)
        waiting.popleft()
    if len(row) == 1:
        return None
    scale = min((width - _SAFETY - gap * (len(row) - 1)) / sum(size.across for size in sizes), 1)
    sizes = [_FigureSize(*(scale * length for length in size)) for size in sizes]
    estimate.whole(max(size.down for size in sizes), _ABOVE * em, _BELOW * em)
    figures = (_figure(picture, size, placer, "in-row") for picture, size in zip(row, sizes, strict=True))
    return Markup('<div class="picture picture-row waits">{}</div>').format(Markup().join(figures))


def _may_share_row(picture: Picture) -> bool:
    return picture.placement.area == "column" and not picture.placement.side and not picture.caption


def with_item_beside(
    picture: Picture, item: Item | None, width: float, placer: Placer, set_item: Callable[[Item, float], Markup]
) -> Markup | None:
    """A picture with a block, box or list beside it, if that is what follows and it fits. These cannot wrap."""
    estimate, em = placer.estimate, placer.page.size
    most = estimate.height - estimate.lead - (_ABOVE + _BELOW) * em
    size = _sized(picture, width, most, placer)
    if not isinstance(item, Block | Box) or not _has_text_beside(picture, size, width, em):
        return None
    taken = size.width + _BESIDE_GAP * em
    for block in (each for each in walk([item]) if isinstance(each, Block)):
        if placer.fitter.least_width(block) > width - taken or placer.is_wide(block, width - taken):
            return None
    if isinstance(item, Block) and placer.fitter.strip(placer.links.numbered(item), width - taken, most).height > most:
        return None
    if size.height > estimate.room(_ABOVE * em):
        estimate.restart()
    column, top, side = estimate.pages, estimate.used, _side(picture, placer)
    html = set_item(item, width - taken)
    estimate.used = max(estimate.used, size.height + (top if estimate.pages == column else 0))
    template = Markup('<div class="beside {}">{}<div style="margin-{}:{}">{}</div></div>')
    kind = "whole" if isinstance(item, Block) else "running"
    return template.format(kind, _figure(picture, size, placer, side), side, pt(taken), html)


def _side(picture: Picture, placer: Placer) -> str:
    """A right-to-left page is laid out as its mirror image."""
    is_left = (picture.placement.side == "left") != placer.look.right_to_left
    return "left" if is_left else "right"


def _has_text_beside(picture: Picture, size: _FigureSize, width: float, em: float) -> bool:
    is_asked = picture.placement.side is not None and picture.placement.area == "column"
    return is_asked and width - size.width >= (_LEAST_TEXT + _BESIDE_GAP) * em - 0.01


def _sized(picture: Picture, width: float, height: float, placer: Placer) -> _FigureSize:
    """The picture as large as was asked, or else at its own size, within this room."""
    placement, em = picture.placement, placer.page.size
    own_width, own_height = picture.size
    scale = PX if placement.area == "column" else width / own_width
    if placement.side:
        beside = max(width - (_LEAST_TEXT + _BESIDE_GAP) * em, _LEAST_CAPTION * em / 2)
        scale = min(scale, min(width * _MOST_UNSIZED_BESIDE, beside) / own_width)
    natural = own_width * scale, own_height * scale
    figure_width = width
    if placement.side:
        least = min(_LEAST_CAPTION * em, width) if picture.caption else 0
        figure_width = max(placement.size(natural, width, height, em)[0], least)
    under = _caption_height(picture, figure_width, placer)
    across, down = placement.size(natural, width, max(height - under, em), em)
    return _FigureSize(across, down, figure_width, down + under)


def _caption_height(picture: Picture, width: float, placer: Placer) -> float:
    size = _CAPTION.points("font-size")
    lines = metrics_of(placer.look).lines(placer.links.numbered(picture.caption), width, TypeStyle(size))
    return (lines * _CAPTION.ems("line-height") + _CAPTION.ems("margin-top")) * size if lines else 0


def _on_own_page(picture: Picture, placer: Placer) -> Markup:
    """As large as the margins allow. It shares its page only with the headings that lead to it."""
    estimate, page = placer.estimate, placer.page
    headings = estimate.lead + (_ABOVE + _BELOW) * page.size if estimate.lead else 0
    height = estimate.height - headings - _SAFETY
    size = _sized(picture, page.text_width, height, placer)
    if picture.placement.crop and not picture.placement.is_sized:
        size = _FigureSize(page.text_width, size.down + height - size.height, page.text_width, height)
    if headings:
        estimate.whole(height, 0, 0)
        estimate.force_break()
        return _figure(picture, size, placer, "wide own-page")
    estimate.pages += 1
    # A picture that faces its key is already at the top of a page, and the key must not come before it.
    classes = "wide own-page opposite" if picture.placement.faces else "wide waits own-page alone"
    return _figure(picture, size, placer, classes, f"padding-top:{pt((height - size.height) / 2)}")


def _figure(picture: Picture, size: _FigureSize, placer: Placer, classes: str, style: str = "") -> Markup:
    placement = picture.placement
    crop = f";object-fit:cover;object-position:{_position(picture)}" if placement.crop else ""
    return fill(
        "zine/picture.html",
        placer.look,
        classes=" ".join([classes, *(name for name in placement.classes if name not in _OWN_CLASSES)]),
        figure_style=style or (f"width:{pt(size.width)}" if placement.side else ""),
        source=picture.uri,
        alt=picture.description,
        style=f"width:{pt(size.across)};height:{pt(size.down)}{crop}",
        caption=placer.links.numbered(picture.caption),
    )


def _position(picture: Picture) -> str:
    return picture.placement.keep.replace("middle", "center")


def _bled(picture: Picture, placer: Placer) -> Markup:
    """Cropped to fill one page, or two that face each other, out to the edges of their bleed."""
    page, count = placer.page, 2 if picture.placement.area == "spread" else 1
    placer.estimate.pages += count
    style = f"width:{pt(count * page.width + 2 * BLEED)};object-position:{_position(picture)}"
    return fill(
        "zine/bled.html",
        placer.look,
        is_spread=count == 2,
        faces=picture.placement.faces,
        styles=[f"left:{pt(-number * page.width)};{style}" for number in range(count)],
        source=picture.uri,
        alt=picture.description,
        caption=placer.links.numbered(picture.caption),
    )
