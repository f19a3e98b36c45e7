"""Laid-out pages painted and written as the objects of one part of a book."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

import pydyf
from weasyprint import VERSION, layout
from weasyprint.draw.text import draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.pdf import D50, D65, _use_references
from weasyprint.pdf.anchors import add_links
from weasyprint.pdf.fonts import Font, build_fonts_dictionary
from weasyprint.pdf.stream import Stream
from weasyprint.text import line_break

from dicepress.cache import Cache
from dicepress.paper import PX
from dicepress.press.pdf.parts import (
    MARK,
    NumberSlot,
    ObjectText,
    PageBookmark,
    PageTags,
    PartObjects,
    PartPage,
    PartStream,
    PartTags,
    Position,
    UsedFont,
    WrittenPart,
    marked,
)
from dicepress.press.weasy.compact_pictures import CompactPicture, printed_widths
from dicepress.press.weasy.subsets import restored_font, used_font
from dicepress.press.weasy.tagging import TaggedContent, Tagger
from dicepress.views.look import Face
from dicepress.views.zines import Side

if TYPE_CHECKING:
    from weasyprint import Document, Page
    from weasyprint.formatting_structure.boxes import Box as WeasyBox

_FIRST_OF_FRAMES = 1_000_000


class _Number(int):
    """An object's number, which is marked wherever it is written."""

    def __str__(self) -> str:
        return f"\0{int(self)}\0"

    def __format__(self, spec: str) -> str:
        return f"\0{int(self)}\0"


class _PartPdf(pydyf.PDF):  # type: ignore[misc]
    def add_object(self, added: pydyf.Object) -> None:
        added.number = _Number(len(self.objects))
        self.objects.append(added)


class _FrameResources(pydyf.Dictionary):  # type: ignore[misc]
    """WeasyPrint names a resource by how many there are. A frame's names must differ from its text's."""

    def __len__(self) -> int:
        return _FIRST_OF_FRAMES + dict.__len__(self)


class _Drawing(Stream):  # type: ignore[misc]
    """A drawing that has a slot in place of each page number. On a page, all is marked as content or as decoration.

    `contents` has the page's tagged boxes. A group is marked as a whole, as the first of those that was drawn in it.
    """

    slots: list[NumberSlot]
    contents: "dict[WeasyBox, TaggedContent]"
    in_groups: list[TaggedContent]
    is_marking = False
    _count = 0

    def clone(self, **changes: object) -> "_Drawing":
        drawing = super().clone(**changes)
        drawing.__class__, drawing.slots = _Drawing, self.slots
        assert isinstance(drawing, _Drawing)
        drawing.contents, drawing.in_groups = self.contents, self.in_groups
        return drawing

    def artifact(self) -> AbstractContextManager[None]:
        return self._marked_as(None, "Artifact") if self.is_marking else nullcontext()

    def draw_x_object(self, name: str) -> None:
        if not self.is_marking:
            super().draw_x_object(name)
            return
        with self._marked_as(self.in_groups[0] if self.in_groups else None, "Span"):
            super().draw_x_object(name)

    @contextmanager
    def _marked_as(self, content: TaggedContent | None, tag: str) -> Iterator[None]:
        if not self.is_marking:
            self.in_groups += [content] if content else []
            yield
            return
        if content:
            content.number, self._count = self._count, self._count + 1
        opening = b"/%s <</MCID %d>> BDC" % (tag.encode(), self._count - 1) if content else b"/Artifact BMC"
        self.stream.append(opening)
        self.is_marking = False
        yield
        self.is_marking = True
        self.in_groups.clear()
        if self.stream[-1] is opening and not content:
            self.stream.pop()
        else:
            self.stream.append(b"EMC")

    @contextmanager
    def marked(self, box: "WeasyBox", tag: str) -> Iterator[None]:
        anchor = box.element.get("data-to") if tag == "Span" and box.element is not None else None
        with self._marked_as(self.contents.get(box), tag):
            yield
            if anchor and box.text.isdigit() and box.style["visibility"] == "visible":
                self._make_slot(anchor, box)

    def _make_slot(self, anchor: str, box: "WeasyBox") -> None:
        """Put a slot in place of the text that was just drawn."""
        operators = self.stream
        last = next(at for at in reversed(range(len(operators))) if operators[at] == b"ET")
        first = next(at for at in reversed(range(last)) if operators[at].endswith(b" Tm")) + 1
        operators[first:last], self._old_font = [marked(len(self.slots))], None
        if "digits" not in vars(box.style):
            box.style.digits = tuple(self._digit(box, digit) for digit in "0123456789")
        self.slots.append(NumberSlot(anchor, len(box.text), box.width, box.style.digits))

    def _digit(self, like: "WeasyBox", digit: str) -> tuple[bytes, float]:
        """The operators that draw a digit, and its width. Drawing it also puts it in the font."""
        box, scrap = like.copy_with_text(digit), self.clone()
        box.pango_layout = line_break.create_layout(digit, box.style, None, None, 0)
        width, _ = line_break.line_size(box.pango_layout.get_first_line()[0], box.style)
        draw_first_line(scrap, box, "clip", "none", Matrix())
        return b"\n".join(scrap.stream[1:]), width


class PartWriter:
    """Writes the text of a document's pages, or else their frames: the backgrounds, and whatever is in the margins.

    Frames have no `tagger`.
    """

    def __init__(self, document: "Document", faces: Sequence[Face], tagger: Tagger | None, is_mirrored: bool) -> None:
        self._document, self._faces, self._tagger, self._is_mirrored = document, faces, tagger, is_mirrored
        self._are_frames = tagger is None
        self._pdf = _PartPdf()
        names = _FrameResources if self._are_frames else pydyf.Dictionary
        self._resources = pydyf.Dictionary({kind: names() for kind in ("ExtGState", "XObject", "Pattern", "Shading")})
        self._resources["ColorSpace"] = pydyf.Dictionary({"lab-d50": _lab(D50), "lab-d65": _lab(D65)})
        self._fonts: dict[int, Font] = {}
        self._images: dict[str, dict[str, object]] = {}
        self._slots: list[NumberSlot] = []
        self._sided: set[object] = set()

    def write(self, picture_cache: Cache | None) -> WrittenPart:
        """Given a `picture_cache`, pictures are made compact, and kept there."""
        pdf, document, fonts = self._pdf, self._document, pydyf.Dictionary()
        pdf.add_object(fonts)
        first = len(pdf.objects)
        sheets = [pydyf.Dictionary() for _ in document.pages]
        for sheet in sheets:
            pdf.add_object(sheet)
        first += len(sheets)
        for name, profile in document.color_profiles.items():
            stream = pydyf.Stream([profile.content], {"N": len(profile.components)}, compress=True)
            pdf.add_object(stream)
            profile.pdf_reference = stream.reference
            self._resources["ColorSpace"][name] = pydyf.Array(("/ICCBased", stream.reference))
        widths = printed_widths(document.pages) if picture_cache else {}
        drawings = [self._drawing(page) for page in document.pages]
        moving = [self._paint(*each) for each in zip(document.pages, sheets, drawings, strict=True)]
        overs = [self._margins(page) if self._are_frames else b"" for page in document.pages]
        for drawn in self._images.values():
            if picture_cache and drawn["image"] in widths:
                drawn["image"] = CompactPicture(drawn["image"], widths[drawn["image"]], picture_cache)
        self._resources["Font"] = fonts.reference
        _use_references(pdf, self._resources, self._images, document.color_profiles)
        del self._resources["Font"]
        objects = pdf.objects[first:]
        tags, on_pages, shared = PartTags(), [PageTags([], [], [])] * len(sheets), {"fonts": int(fonts.number)}
        if self._tagger:
            shared["document"] = len(pdf.objects)
            tags, on_pages = self._tagger.written([int(sheet.number) for sheet in sheets], shared["document"])
        pages = tuple(
            self._page(page, sheet, _joined(drawing), over, _positions(moves), own_tags)
            for page, sheet, drawing, over, moves, own_tags in zip(
                document.pages, sheets, drawings, overs, moving, on_pages, strict=True
            )
        )
        resources = {
            kind: {name: _text(value) for name, value in named.items()} for kind, named in self._resources.items()
        }
        links = (link for page in document.pages for link in page.links)
        targets = tuple(dict.fromkeys(target for kind, target, _, _ in links if kind == "internal"))
        used = {font.hash: used_font(font, self._faces) for font in self._fonts.values()}
        slots = tuple(self._slots)
        return WrittenPart(pages, _written(objects), tags, resources, shared, used, slots, targets, _about(document))

    def _drawing(self, page: "Page") -> _Drawing:
        bleed, document = page.bleed, self._document
        width, height = page.width + bleed["left"] + bleed["right"], page.height + bleed["top"] + bleed["bottom"]
        area = (-bleed["left"], -bleed["top"], width, height)
        drawing = _Drawing(
            self._fonts, area, self._resources, self._images, None, document.color_profiles, None, compress=True
        )
        drawing.slots, drawing.contents, drawing.in_groups = self._slots, {}, []
        drawing.transform(d=-1, f=page.height * PX)
        return drawing

    def _paint(self, page: "Page", sheet: pydyf.Dictionary, drawing: _Drawing) -> list[pydyf.Object]:
        """Paint a page's text or a frame's background. Gives the links and patterns, which must slide with the text."""
        box, patterns = page._page_box, self._resources["Pattern"]
        if self._are_frames:
            margins, box.children = box.children, []
            page.paint(drawing, PX)
            box.children = [child for child in margins if type(child).__name__ == "MarginBox"]
        box.background = box.canvas_background = None
        box.border_top_width = box.border_right_width = box.border_bottom_width = box.border_left_width = 0
        if not self._tagger:
            return []
        links_from, patterns_from = len(self._pdf.objects), len(patterns)
        add_links((page.links, ()), _to_points(page), self._pdf, sheet, [], {})
        links = self._pdf.objects[links_from:]
        drawing.contents, drawing.is_marking = self._tagger.tag_page(page), True
        page.paint(drawing, PX)
        return [*links, *list(patterns.values())[patterns_from:]]

    def _margins(self, page: "Page") -> bytes:
        drawing = self._drawing(page)
        page.paint(drawing, PX)
        return _joined(drawing)

    def _page(
        self,
        page: "Page",
        sheet: pydyf.Dictionary,
        drawing: bytes,
        over: bytes,
        positions: tuple[Position, ...],
        tags: PageTags,
    ) -> PartPage:
        box, point = page._page_box, _to_points(page).transform_point
        strings, side = self._requests(box)
        margin = -box.margin_right - box.padding_right if self._is_mirrored else box.margin_left + box.padding_left
        return PartPage(
            number=int(sheet.number),
            size=(page.width * PX, page.height * PX),
            margin=margin * PX,
            drawing=drawing,
            over=over,
            name=box.page_type.name or "",
            is_blank=box.page_type.blank,
            strings=strings,
            side=side,
            anchors={name: point(*area[:2]) for name, area in page.anchors.items()},
            bookmarks=tuple(
                PageBookmark(level, title, point(*place), state == "closed")
                for level, title, place, state in page.bookmarks
            ),
            links=tuple(map(_number, sheet.get("Annots", ()))),
            positions=positions,
            tags=tags,
        )

    def _requests(self, page: "WeasyBox") -> tuple[tuple[tuple[str, str], ...], Side]:
        """The strings that a page sets for running heads, and the side that an element which starts on it asks for."""
        strings: list[tuple[str, str]] = []
        side: Side = "any"
        waiting = [page]
        while waiting:
            box = waiting.pop()
            if box.string_set and box.string_set != "none":
                strings += [(name, text) for name, text in box.string_set]
            if box.element is not None and "data-side" in box.element.attrib and box.element not in self._sided:
                self._sided.add(box.element)
                side = "left" if box.element.get("data-side") == "left" else "right"
            waiting += reversed(box.children)
        return tuple(strings), side


@contextmanager
def without_margin_boxes() -> Iterator[None]:
    """Pages are laid out with no running heads or numbers. Zines are laid out only in dicepress's workers."""
    original = layout.make_margin_boxes
    layout.make_margin_boxes = lambda *arguments: ()
    try:
        yield
    finally:
        layout.make_margin_boxes = original


def write_fonts(fonts: dict[str, UsedFont]) -> tuple[PartObjects, ObjectText]:
    """One subset of each font, and the dictionary that names them."""
    made = {name: restored_font(used) for name, used in fonts.items()}
    pdf = _PartPdf()
    first = len(pdf.objects)
    names = build_fonts_dictionary(pdf, made, True, True, {"hinting": False, "pdf_version": "1.7"})
    return _written(pdf.objects[first:]), _text(names)


def _lab(white: Sequence[float]) -> pydyf.Array:
    space = {"WhitePoint": pydyf.Array(white), "Range": pydyf.Array((-125, 125, -125, 125))}
    return pydyf.Array(("/Lab", pydyf.Dictionary(space)))


def _to_points(page: "Page") -> Matrix:
    return Matrix(PX, 0, 0, -PX, 0, page.height * PX)


def _number(reference: bytes) -> int:
    return int(reference.split(MARK)[1])


def _text(value: object) -> ObjectText:
    return ObjectText.from_marked(pydyf._to_bytes(value))


def _joined(stream: pydyf.Stream) -> bytes:
    return b"\n".join(map(pydyf._to_bytes, stream.stream))


def _positions(moving: Iterable[pydyf.Object]) -> tuple[Position, ...]:
    """Take the places out of links and patterns, so that binding can write them."""
    return tuple(
        Position(int(each.number), "Matrix", tuple(each.extra.pop("Matrix")), (4,))
        if isinstance(each, pydyf.Stream)
        else Position(int(each.number), "Rect", tuple(each.pop("Rect")), (0, 2))
        for each in moving
    )


def _written(objects: Sequence[pydyf.Object]) -> PartObjects:
    plain = {int(each.number): _text(each) for each in objects if not isinstance(each, pydyf.Stream)}
    streams = {}
    for stream in (each for each in reversed(objects) if isinstance(each, pydyf.Stream)):
        data, entries = _joined(stream), pydyf.Dictionary(stream.extra)
        has_slots = isinstance(stream, _Drawing) and MARK in data
        if stream.compress and not has_slots:
            data, entries["Filter"] = zlib.compress(data), "/FlateDecode"
        is_shared = entries.get("Subtype") == "/Image" or "N" in entries
        streams[int(stream.number)] = PartStream(_text(entries.data[2:-2]), data, is_shared, has_slots)
    return PartObjects(plain, streams)


def _about(document: "Document") -> dict[str, str]:
    said = document.metadata
    about = {"Title": said.title, "Author": ", ".join(said.authors), "Subject": said.description}
    about |= {"Keywords": ", ".join(said.keywords), "Creator": said.generator, "Producer": f"WeasyPrint {VERSION}"}
    return {key: text for key, text in (about | {"Lang": said.lang}).items() if text}
