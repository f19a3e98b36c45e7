"""What a print shop would query in a zine's files."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from pikepdf import Pdf

from dicepress.paper import INCH, MM, Paper
from dicepress.press.prepress import pdfx
from dicepress.press.prepress.contents import pages_of
from dicepress.press.prepress.inspection import PressFacts, inspect
from dicepress.press.prepress.resolution import lowest_resolution
from dicepress.press.verifier import text_outside
from dicepress.press.weasy.boxes import PageContent
from dicepress.press.zine.page import BLEED, ZinePage
from dicepress.press.zine.shops.order import size_name
from dicepress.problems import Problem, fault
from dicepress.views.blocks import Picture
from dicepress.views.pictures import SHARP_DPI
from dicepress.views.zines import Zine, ZineFiles, items_of

_MOST_UNSAFE_WARNINGS, _MOST_COARSE_IN_NOTES = 5, 3
_ROUNDING = 1.02
IN_A_DRAWING = "a picture in an SVG, or an emoji"
"""The name of a picture that the layout does not know of."""


class Preflight(NamedTuple):
    """What only the layout knows of each page: any words too near the trim, and its pictures' names and dpi."""

    unsafe: dict[int, str]
    resolutions: dict[int, list[tuple[str, int]]]

    def of_pages(self, numbers: set[int]) -> "Preflight":
        unsafe = {number: words for number, words in self.unsafe.items() if number in numbers}
        return Preflight(unsafe, {number: found for number, found in self.resolutions.items() if number in numbers})

    def with_resolutions(self, numbers: set[int], true: dict[str, int]) -> "Preflight":
        changed = {at: [(name, true.get(name, dots)) for name, dots in self.resolutions[at]] for at in numbers}
        return self._replace(resolutions=self.resolutions | changed)


def preflight(zine: Zine, page: ZinePage, pages: list[PageContent]) -> Preflight:
    strays = {number: text_outside(content, page.safe) for number, content in enumerate(pages, 1)}
    unsafe = {number: runs[0].text.strip()[:40] for number, runs in strays.items() if runs}
    return Preflight(unsafe, {number: content.resolutions for number, content in enumerate(pages, 1)})


def with_pictures_in_drawings(found: Preflight, reading: Pdf) -> Preflight:
    """The findings with any picture in the file that is coarser than all those which the layout knows on its page."""
    resolutions = dict(found.resolutions)
    for number, page in enumerate(pages_of(reading), 1):
        lowest = lowest_resolution(page)
        if lowest is not None and all(lowest * _ROUNDING + 1 < dots for _, dots in resolutions[number]):
            resolutions[number] = [*resolutions[number], (IN_A_DRAWING, lowest)]
    return found._replace(resolutions=resolutions)


def is_for_home(zine: Zine) -> bool:
    """Whether these are notes whose sheet says nothing of a print shop, so that a shop's needs are of no interest."""
    return zine.is_from_notes and replace(zine.files, flip="short", apart=False) == ZineFiles()


def warnings_of(zine: Zine, found: Preflight) -> Iterator[Problem]:
    if is_for_home(zine):
        return

    def warning(number: int, complaint: str, mend: str) -> Problem:
        return Problem(f"on page {number} of the zine, {complaint}", zine.where, mend, "warning", "preflight")

    for number, words in list(found.unsafe.items())[:_MOST_UNSAFE_WARNINGS]:
        complaint = f'"{words}" is outside the safe area, 0.5 in from the trim'
        yield warning(number, complaint, "A print shop may cut it. Look at the zine's margins and the book's CSS.")
    places = {item.path.name: item.where for item in items_of(zine) if isinstance(item, Picture)}
    # A spread, or art that wraps round the covers, is one picture on two pages.
    coarse: dict[tuple[str, int], int] = {}
    for number, resolutions in found.resolutions.items():
        for name, dots in resolutions:
            if dots < SHARP_DPI:
                coarse.setdefault((name, dots), number)
    others = ""
    if zine.compact_pictures and len(coarse) > _MOST_COARSE_IN_NOTES:
        others, coarsest = f", as do {len(coarse) - 1} other pictures", min(coarse, key=lambda picture: picture[1])
        coarse = {coarsest: coarse[coarsest]}
    for (name, dots), number in coarse.items():
        complaint = f'"{name}" prints at {dots} dpi, under {SHARP_DPI} dpi{others}'
        times = ceil(10 * SHARP_DPI / max(dots, 1)) / 10
        mend = f"For a print shop, use an image with {times:g} times the pixels across, or print it smaller."
        yield warning(number, complaint, mend)._replace(where=places.get(name) or zine.where)


def of_interior(zine: Zine, page: ZinePage, found: Preflight, finished: bytes) -> str:
    facts = _checked(zine, finished)
    bleed = "0.125 in bleed" + ("" if zine.files.spine_bleed else " but none at the spine")
    pages = f"{facts.pages} pages, {size_name(Paper(page.width, page.height))}, {bleed}"
    return f"{pages}, {_inks(facts)}; {_text_and_pictures(found)}."


def of_cover(zine: Zine, page: ZinePage, found: Preflight, finished: bytes, spine: float, has_text: bool) -> str:
    width, height = (2 * (page.width + BLEED) + spine) / INCH, (page.height + 2 * BLEED) / INCH
    size = f"{round(width, 3):g} x {round(height, 3):g} in with its bleed, "
    if spine:
        size += f"a spine of {spine / INCH:.3f} in ({spine / MM:.1f} mm) with {'the title' if has_text else 'no text'}"
    else:
        size += "no spine"
    return f"{size}, {_inks(_checked(zine, finished))}; {_text_and_pictures(found)}."


def barcode_warnings(zine: Zine, page: ZinePage, cover: bytes) -> Iterator[Problem]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(cover)) as document:
        left = document[0].get_width() - BLEED - page.width if zine.look.right_to_left else BLEED
        words = (
            document[0].get_textpage().get_text_bounded(left, 0, left + page.width, zine.files.barcode[1] + BLEED - 3)
        )
    if words.strip():
        message = f'on the back cover, "{" ".join(words.split())[:40]}" is where the shop may put a barcode'
        yield Problem(message, zine.where, "Look at the book's CSS and templates.", "warning", "preflight")


def _checked(zine: Zine, finished: bytes) -> PressFacts:
    """What is in the file. One that breaks its shop's rules is never written."""
    facts, shop = inspect(finished), zine.files.shop
    faults = list(facts.pdfx_faults)
    if shop and facts.has_transparency and not facts.is_pdfx:
        faults.append("transparency")
    if shop and facts.most_ink > shop.ink_limit:
        faults.append(f"{ceil(facts.most_ink)}% of ink")
    if shop and faults:
        mend = "Take out the book's CSS, or its SVG pictures one at a time, to find the cause."
        raise fault(f"the file for {shop.name} would have {' and '.join(faults)}", zine.where, mend, "preflight")
    return facts


def _inks(facts: PressFacts) -> str:
    *others, last = facts.spaces or ["no ink"]
    spaces = f"{', '.join(others)} and {last}" if others else last
    clear = "with transparency" if facts.has_transparency else "no transparency"
    if facts.is_pdfx:
        return f"{pdfx.STANDARD} in {spaces}, at most {ceil(facts.most_ink)}% ink, {clear}, no CID fonts"
    return f"{spaces}, {clear}"


def _text_and_pictures(found: Preflight) -> str:
    text = "all text is 0.5 in or more inside the trim"
    if count := len(found.unsafe):
        text = f"text outside the safe area on {count} page{'s' if count > 1 else ''}"
    lowest = min((dots for resolutions in found.resolutions.values() for _, dots in resolutions), default=None)
    return f"{text}; " + ("no pixel images" if lowest is None else f"lowest image resolution {lowest} dpi")
