"""A zine's files for a print shop: its pages, and its cover if that is separate."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from pikepdf import Object, Pdf

from dicepress.paper import Paper
from dicepress.press.layouts import Printed
from dicepress.press.pdf.draft import stamped
from dicepress.press.pdf.saving import saved
from dicepress.press.prepress import finishing, inks
from dicepress.press.prepress.contents import contents_of, pages_of
from dicepress.press.zine.page import ZinePage
from dicepress.press.zine.shops import preflight
from dicepress.press.zine.shops.added_pages import add_shop_pages
from dicepress.press.zine.shops.imposing import cover_spread, single_pages
from dicepress.press.zine.shops.order import ShopOrder, order_for, size_name
from dicepress.press.zine.shops.preflight import Preflight
from dicepress.problems import DicepressError, fault
from dicepress.views import pictures
from dicepress.views.blocks import Picture
from dicepress.views.shops import shops
from dicepress.views.zines import Zine, items_of

if TYPE_CHECKING:
    from dicepress.press.prepress.separation import Profile

_MOST_STAPLED_PAGES = 64


def for_shop(zine: Zine, page: ZinePage, source: Pdf, found: Preflight) -> Iterator[Printed]:
    """This adds pages to `source`."""
    files, count, found = zine.files, len(source.pages), preflight.with_pictures_in_drawings(found, source)
    order = order_for(zine, files.shop, page, count) if files.shop else None
    spine, pages = order.spine if order else files.spine, None
    numbers: list[int | None] = list(range(1, count + 1))
    if order or files.cover_spread:
        pages = add_shop_pages(source, zine, page, spine, order.text_room if order else 0)
        found = found.with_resolutions({1, count}, pages.art)
        # Other pages take the places of the covers, so that every page keeps its number and its side of the fold.
        blanks = [None] * (order.pages - count + 1 if order else 1)
        numbers = [pages.title if order else None, *range(2, count), *blanks]
    added = [place for place, number in enumerate(numbers) if number != place + 1]
    inside = _with_draft_marks(zine, single_pages(source, numbers, files.spine_bleed), added)
    within = found.of_pages(set(filter(None, numbers)))
    pdf = _finished(zine, inside, files.greyscale, within, is_cover=False)
    problems = (*(order.warnings if order else ()), *preflight.warnings_of(zine, found))
    advice, findings = _interior_advice(zine, page, len(numbers), order), preflight.of_interior(zine, page, within, pdf)
    yield Printed(pdf, len(numbers), "", "-press", advice, problems, "" if preflight.is_for_home(zine) else findings)
    if pages:
        cover = cover_spread(source, pages, spine, with_inside=order is None)
        cover, outside = _with_draft_marks(zine, cover, [] if order else [1]), found.of_pages({1, count})
        pdf = _finished(zine, cover, False, outside, is_cover=True)
        findings = preflight.of_cover(zine, page, outside, pdf, spine, pages.has_spine_text)
        problems = tuple(preflight.barcode_warnings(zine, page, pdf)) if order else ()
        yield Printed(pdf, len(cover.pages), "", "-press-cover", _cover_advice(zine), problems, findings)


def _interior_advice(zine: Zine, page: ZinePage, pages: int, order: ShopOrder | None) -> str:
    files, size = zine.files, size_name(Paper(page.width, page.height))
    if files.shop and order:
        ink = "black and white" if files.greyscale else "colour"
        choices = f"{size}, {order.binding.name}, in {ink} on {files.paper} paper"
        return f"Upload this to {files.shop.name} as the inside pages. Order it as {choices}."
    advice = f"Take this to a local print shop, and ask for a booklet cut to {size}."
    if pages > _MOST_STAPLED_PAGES:
        advice += f" Over {_MOST_STAPLED_PAGES} pages is thick for staples: ask about binding."
    return advice


def _cover_advice(zine: Zine) -> str:
    if shop := zine.files.shop:
        return shop.cover_advice or f"Upload this to {shop.name} as the cover."
    return "Take this to the shop too. It has the cover's outside, then its blank inside."


def _with_draft_marks(zine: Zine, pdf: Pdf, added: Sequence[int]) -> Pdf:
    """Every page of a draft says so, even one that is not in the file for reading."""
    if zine.is_draft and added:
        return Pdf.open(BytesIO(stamped(saved(pdf), zine.look, only=added)))
    return pdf


def _finished(zine: Zine, pdf: Pdf, is_grey: bool, found: Preflight, is_cover: bool) -> bytes:
    shop = zine.files.shop
    how = inks.in_grey(zine.look) if is_grey else inks.as_designed(zine.look)
    if shop is None:
        finishing.recolour_pages(pdf, how)
        return saved(pdf)
    if not shop.ink_limit:
        finishing.flatten_pages(pdf, how, 0)
        return saved(pdf)
    profile = _profile(zine)
    try:
        finishing.flatten_pages(
            pdf, how if is_grey else inks.in_cmyk(zine.look, profile, shop.ink_limit), shop.ink_limit
        )
    except inks.ColourPictureError as error:
        raise _no_profile(zine, pdf, error.picture, found, is_cover) from None
    return finishing.as_pdfx(pdf, profile)


def _profile(zine: Zine) -> "Profile | None":
    from dicepress.press.prepress.separation import Profile

    files = zine.files
    return Profile(files.profile, files.shop.profile_advice) if files.profile and files.shop else None


def _no_profile(zine: Zine, pdf: Pdf, picture: Object, found: Preflight, is_cover: bool) -> DicepressError:
    assert zine.files.shop
    number = next(
        number
        for number, page in enumerate(pages_of(pdf), 1)
        if picture.objgen in {each.objgen for each in contents_of(page).pictures}
    )
    shown = found if is_cover else found.of_pages({number})
    there = dict.fromkeys(name for resolutions in shown.resolutions.values() for name, _ in resolutions)
    files = [item.path for item in items_of(zine) if isinstance(item, Picture) and not item.embedded]
    size = int(picture.Width), int(picture.Height)
    others = {path.name for path in files if path.name in there and pictures.pixels(path) != size}
    names = [f'"{name}"' for name in there if name not in (*others, preflight.IN_A_DRAWING)]
    place = "the cover" if is_cover else f"page {number}"
    message = (
        f"{' or '.join(names) or 'a picture or emoji'} on {place} is in colour, and there is no profile to make it CMYK"
    )
    shop = zine.files.shop
    shop_key = next(key for key, known in shops().items() if known == shop)
    mend = f"A profile is a file that describes the shop's inks. {shop.profile_advice}.\nPut it in the book's folder, "
    mend += f"and name it in the zine's `press`, as in `press: {{shop: {shop_key}, profile: {shop.profile_name}}}`."
    mend += "\nPictures in grey or CMYK need no profile"
    mend += "." if is_cover else ", and nor does an interior with `greyscale: true`."
    return fault(message, zine.where, mend, "preflight")
