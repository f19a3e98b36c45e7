"""A zine laid out once, proved, and written as each of its files."""

from typing import Any

from dicepress.press.fonts import fonts_of
from dicepress.press.layouts import Tools
from dicepress.press.printing import drawer
from dicepress.press.render import Rendering
from dicepress.press.setting.strips import Setter
from dicepress.shelf import Shelf
from dicepress.press.views import Printed, Sheet
from dicepress.press.zine import editions, inspection, limits
from dicepress.press.zine.document import Document
from dicepress.press.zine.imposition import MINI_PAGES
from dicepress.press.zine.page import page_of
from dicepress.press.zine.views import Zine
from dicepress.problems import fault

_SIZE_STEP = 0.5
_LEAST_PAGES = 3


def lay_out(sheet: Sheet, tools: Tools) -> list[Printed]:
    """The file for reading, then the booklet, then the print shop's."""
    assert isinstance(sheet, Zine)
    page = page_of(sheet)
    limits.refuse_bulky(sheet)
    setter = Setter(drawer(Shelf(tools.cache, fonts_of(sheet.look))))
    while True:
        tools.progress("setting the zine")
        document = Document(sheet, page, setter)
        # The most padding that can be wanted is laid out, and the surplus taken away, to save laying out twice.
        spare = MINI_PAGES - _LEAST_PAGES if sheet.mini or sheet.files.cover_spread else 3
        html = document.html(spare, {})
        limits.refuse_missing_characters(sheet, html)
        rendering = Rendering(html, sheet.look, sheet.where)
        pages = _joined_columns(rendering.document.pages) if page.columns > 1 else rendering.document.pages
        filled = len(pages) - spare
        if not sheet.mini or filled <= MINI_PAGES:
            break
        if page.size - _SIZE_STEP < page.floor or sheet.size or filled > 2 * MINI_PAGES:
            message = f"a mini-zine has {MINI_PAGES} pages, and this one needs {filled} in {page.size:g} pt type"
            raise fault(message, sheet.where, "Show fewer blocks or chapters, or take away mini.", "fit")
        page = page._replace(size=page.size - _SIZE_STEP)
    tools.progress(f"checking {filled} pages")
    findings = inspection.inspect(sheet, page, rendering.document, pages)
    padding = max(filled + -filled % 4, MINI_PAGES if spare > 3 else 0) - filled
    rendering.document.pages = pages = [*pages[: filled - 1 + padding], pages[-1]]
    numbers = {anchor: number for number, each in enumerate(pages, 1) for anchor in each.anchors}
    tools.progress(f"writing {len(pages)} pages")
    reading = rendering.pdf(pdf_tags=True, finisher=editions.for_reading)
    first = Printed(reading, len(pages), document.html(padding, numbers), problems=tuple(rendering.problems))
    del rendering, pages
    return [first, *editions.for_printing(sheet, page, reading, findings)]


def _joined_columns(columns: list[Any]) -> list[Any]:
    """Each pair of columns, which were laid out as pages, as one page."""
    pages = []
    for start in range(0, len(columns), 2):
        first, *second = (column._page_box for column in columns[start : start + 2])
        first.children = [*first.children, *(child for box in second for child in box.children)]
        pages.append(type(columns[start])(first))
    return pages
