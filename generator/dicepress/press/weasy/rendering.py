"""HTML to laid-out pages, and those to PDF."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from dicepress.cache import Cache
from dicepress.gc_pause import gc_paused
from dicepress.press.fonts import fonts_of
from dicepress.press.pdf.parts import ObjectText, PartObjects, UsedFont, WrittenPart
from dicepress.press.styles import base_url, without_constants
from dicepress.press.watchdog import within
from dicepress.press.weasy import messages
from dicepress.press.weasy.boxes import Area, PageContent
from dicepress.press.weasy.fetching import Fetcher
from dicepress.press.weasy.line_ends import drop_dots_at_line_ends
from dicepress.press.weasy.mirroring import mirror_page
from dicepress.press.weasy.reading import read_page
from dicepress.problems import DicepressError, Location, Problem, fault, has_errors
from dicepress.views.inline import TWINS
from dicepress.views.labels import label
from dicepress.views.look import Look
from dicepress.views.scripts import RIGHT_TO_LEFT_LETTER

if TYPE_CHECKING:
    from pydyf import PDF
    from weasyprint import CSS, Document

_STYLED_SECONDS, _STYLED_SECONDS_A_KILOBYTE = 6.0, 0.1
_SVG_SECONDS, _SVG_SECONDS_A_KILOBYTE = 6.0, 0.04
# Documents share their fonts and parsed styles, and Pango is not safe in two threads.
_LOCK = threading.RLock()


class Rendering:
    """Laid-out HTML. Errors are raised, and `problems` holds the warnings.

    `css` is parsed once for all the documents that share it, and ranks below any style in the HTML. Unless it
    `has_margins`, whatever CSS puts in the pages' margins is left out.
    """

    def __init__(
        self, html: str, look: Look, where: Location | None = None, css: str = "", has_margins: bool = True
    ) -> None:
        with _LOCK, gc_paused():
            from dicepress.press.weasy import library, parts

            self._faces = fonts_of(look).faces
            self._font_seconds = library.SECONDS_FOR_FONTS
            fonts = library.font_set(self._faces)
        self.problems: list[Problem] = []
        self._unnamed_picture = label(look, "Picture")
        self._own_style, self._is_lenient = look.own_style, look.is_lenient
        self._where = Location(str(self._own_style)) if self._own_style else where
        self._kilobytes, self._fetcher = len(html) / 1000, Fetcher(look.folder, self._where, fonts.all_names)
        with self._guarded(), library.sharing_styles(), library.even_lines() if look.borrowed_fonts else ExitStack():
            base, styles = base_url(look), []
            if css and self._own_style:
                styles = [library.CSS(string=str(css), base_url=base, font_config=fonts, url_fetcher=self._fetcher)]
            elif css:
                styles = [_built_in_css(str(css), fonts)]
            source = library.HTML(string=str(html).translate(TWINS), base_url=base, url_fetcher=self._fetcher)
            self.root: Element = source.etree_element
            if any("attachment" in element.get("rel", "").lower() for element in self.root.iterfind(".//*[@rel]")):
                mend = 'Take rel="attachment" out of the template, and hand the file out by itself.'
                raise fault("a template cannot attach a file to a PDF", self._where, mend, "file")
            images: dict[str, object] = {}
            with ExitStack() if has_margins else parts.without_margin_boxes():
                self._document = source.render(fonts, stylesheets=styles, cache=images)
            if ' between"' in html:
                for page in self._document.pages:
                    drop_dots_at_line_ends(page._page_box)
            self._right_to_left = look.right_to_left
            self._is_mirrored = look.right_to_left and self._document.pages[0]._page_box.style["direction"] == "ltr"
            if look.right_to_left or RIGHT_TO_LEFT_LETTER.search(html):
                self._put_in_reading_order(images)

    def _put_in_reading_order(self, images: dict[str, object]) -> None:
        from dicepress.press.weasy import bidi, library

        for number, page in enumerate(self._document.pages):
            if self._right_to_left:
                mirror_page(page._page_box)
            bidi.order_lines(page._page_box, self._right_to_left)
            self._document.pages[number] = library.remade_page(page._page_box, images, self._fetcher)

    def __len__(self) -> int:
        return len(self._document.pages)

    def read(self) -> list[PageContent]:
        return [read_page(page) for page in self._document.pages]

    def invisible_letters(self, numbers: Iterable[int]) -> Iterator[list[Area]]:
        """The letters that cannot be seen on each of these pages, which are counted from 1."""
        from dicepress.press.legibility import invisible_letters

        pages = [copy(self._document.pages[number - 1]) for number in numbers]
        for page in pages:
            page.links = []
        pdf = self._pdf(self._document.copy(pages))
        for index in range(len(pages)):
            with self._guarded():
                letters = invisible_letters(pdf, index)
            yield letters

    def keep_pages(self, pages: slice) -> None:
        self._document.pages = self._document.pages[pages]

    def pdf(self) -> bytes:
        """The PDF, as loose pages that ask to be printed at actual size."""
        return self._pdf(self._document)

    def written(
        self, are_frames: bool, fields: Sequence[Sequence[Element]] = (), picture_cache: Cache | None = None
    ) -> WrittenPart:
        """The pages' text as a tagged part of a book, or else their frames. This uses the pages up.

        `fields` has the elements that are to be each page's form fields. Given a `picture_cache`, pictures are made
        compact.
        """
        from dicepress.press.weasy.parts import PartWriter
        from dicepress.press.weasy.tagging import Tagger

        tagger = None if are_frames else Tagger(fields or [()] * len(self), self._unnamed_picture)
        with self._drawing():
            return PartWriter(self._document, self._faces, tagger, self._is_mirrored).write(picture_cache)

    def _pdf(self, document: "Document") -> bytes:
        with self._drawing():
            return bytes(document.write_pdf(finisher=_at_actual_size))

    @contextmanager
    def _drawing(self) -> Iterator[None]:
        with ExitStack() as stack:
            if self._fetcher.svg_bytes:
                # A small SVG can ask for endless work.
                seconds = _SVG_SECONDS + _SVG_SECONDS_A_KILOBYTE * (self._kilobytes + self._fetcher.svg_bytes / 1000)
                message, mend = "drawing one of the SVG images does not end", "Save it again, or as a PNG."
                stack.enter_context(
                    within(seconds + self._font_seconds, Problem(message, self._where, mend, kind="limit"))
                )
            stack.enter_context(self._guarded())
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        blaming = self._blaming_own_style() if self._own_style else ExitStack()
        with _LOCK, messages.logged() as records, gc_paused(), blaming:
            yield
        refusals = self._fetcher.problems
        if refusals:
            records = [record for record in records if "Failed" not in str(record.msg)]
        logged = [messages.problem_of(record, self._where) for record in records]
        found = refusals + logged + self._fetcher.warnings
        if self._is_lenient:
            found = [_as_warning(problem) for problem in found]
        self.problems = list(dict.fromkeys(self.problems + found))
        if has_errors(self.problems):
            raise DicepressError(*self.problems)

    @contextmanager
    def _blaming_own_style(self) -> Iterator[None]:
        """A book's CSS or template can send WeasyPrint into a loop or a crash, which is then the book's fault."""
        mend = "Take rules out of the book's CSS or templates until it builds, to find the one."
        endless = Problem("laying out with this style does not end", self._where, mend, kind="limit")
        with within(self._font_seconds + _STYLED_SECONDS + _STYLED_SECONDS_A_KILOBYTE * self._kilobytes, endless):
            try:
                yield
            except (DicepressError, RecursionError, MemoryError):
                raise
            except Exception:
                crash = Problem("this style cannot be laid out", self._where, mend)
                raise DicepressError(next(iter(self._fetcher.problems), crash)) from None


def _as_warning(problem: Problem) -> Problem:
    """In notes, only an SVG picture can ask for a font or a file that is not there."""
    mend = "The page is printed without it. If a picture looks wrong, save it as PNG."
    return problem._replace(severity="warning", mend=mend)


def written_fonts(
    fonts: dict[str, UsedFont], where: Location | None
) -> tuple[tuple[PartObjects, ObjectText], list[Problem]]:
    """The fonts of a book's parts as PDF objects, and any warnings about them."""
    with _LOCK, messages.logged() as records:
        from dicepress.press.weasy import library, parts  # noqa: F401

        return parts.write_fonts(fonts), [messages.problem_of(record, where) for record in records]


@lru_cache(maxsize=16)
def _built_in_css(css: str, fonts: object) -> "CSS":
    from dicepress.press.weasy.library import CSS

    return CSS(string=without_constants(css), base_url=base_url(Look()), font_config=fonts, url_fetcher=Fetcher(None))


def _at_actual_size(document: "Document", pdf: "PDF") -> None:
    from pydyf import Dictionary

    pdf.catalog["ViewerPreferences"] = Dictionary({"PrintScaling": "/None"})
