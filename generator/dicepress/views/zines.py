"""What the zine layout is given beyond a plain sheet: chapters, covers and the options of its files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from markupsafe import Markup

from dicepress.paper import Paper
from dicepress.problems import Location
from dicepress.views.blocks import Block, Picture
from dicepress.views.sheets import Sheet
from dicepress.views.shops import Shop
from dicepress.views.text import NOTHING

BoxKind = Literal["sidebar", "example", "read-aloud", "secret", "quote", "room", "group", "ul", "ol", "li"]
Side = Literal["left", "right", "any"]
"""The side on which something starts. A right page has an odd number, even in a book that is bound on the right."""


@dataclass(frozen=True)
class Passage:
    """Running text: a paragraph, or code as typed. A footnote in it is a `<span class="footnote">`."""

    html: Markup
    tag: Literal["p", "pre"] = "p"
    where: Location | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Heading:
    """One that `opens_note` is the title of a note that runs on in a chapter. It is named in the running head."""

    level: int
    html: Markup
    anchor: str
    where: Location | None = field(default=None, repr=False, compare=False)
    classes: tuple[str, ...] = ()
    opens_note: bool = False


@dataclass(frozen=True)
class Break:
    """One that `is_for_other_paper` was typed where a page of another size ended.

    `overleaf` breaks nothing: it puts the next picture or map on the page after the one where the text goes on.
    """

    kind: Literal["page", "column", "rule", "overleaf"]
    side: Side = "any"
    anchor: str = field(default="", compare=False)
    is_for_other_paper: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Box:
    """Items set apart: an aside, a quotation, a list or one entry of a list.

    A room is a keyed location, and starts with its heading. A group is not drawn, and only carries its classes.
    """

    kind: BoxKind
    items: tuple["Item", ...]
    title: Markup = NOTHING
    start: int = 1
    classes: tuple[str, ...] = ()


Item = Passage | Heading | Picture | Break | Box | Block


def walk(items: Iterable[Item]) -> Iterator[Item]:
    """Every item, with those inside boxes, in reading order."""
    for item in items:
        yield item
        if isinstance(item, Box):
            yield from walk(item.items)


@dataclass(frozen=True)
class Chapter:
    """It starts a page. One without a title has no opening and is not in the contents."""

    anchor: str
    title: Markup
    items: tuple[Item, ...]
    number: str = ""
    tagline: Markup = NOTHING
    side: Side = "any"
    columns: int | None = None
    classes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Margins:
    """The white space round a page's print, in points, where the author chose it."""

    top: float | None = None
    bottom: float | None = None
    inner: float | None = None
    outer: float | None = None


@dataclass(frozen=True)
class Colophon:
    """`readings` pairs each question with the answer in use."""

    author: Markup = NOTHING
    licence: Markup = NOTHING
    version: str = ""
    readings: tuple[tuple[Markup, Markup], ...] = ()


@dataclass(frozen=True)
class ZineFiles:
    """How the booklet and the print shop's file are made. Lengths are in points.

    With a `shop`, an empty `binding` and a `spine` of 0 are left to its rules. `gutter` is the least inner margin, and
    `barcode` is the width and height that stay free at the foot of the back cover.
    """

    flip: Literal["short", "long"] = "short"
    apart: bool = False
    spine_bleed: bool = True
    greyscale: bool = False
    cover_spread: bool = False
    spine: float = 0
    shop: Shop | None = None
    binding: str = ""
    paper: str = ""
    profile: Path | None = None
    gutter: float = 0
    barcode: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class Zine(Sheet):
    """All of `back` must fit the back cover. What fits of `quick_reference` goes on a page inside.

    `padding` fills the spare pages, and with `padding_needed` it gets a page even if none is spare.
    `contents` and `index` are None where the zine's length decides.
    """

    chapters: tuple[Chapter, ...] = ()
    subtitle: Markup = NOTHING
    blurb: Markup = NOTHING
    colophon: Colophon = Colophon()
    back: tuple[Block, ...] = ()
    quick_reference: tuple[Block, ...] = ()
    padding: Block | None = None
    padding_needed: bool = False
    contents: bool | None = None
    index: bool | None = None
    drop_caps: bool = True
    cover_title: bool = True
    mini: bool = False
    trim: Paper | None = None
    margins: Margins = Margins()
    files: ZineFiles = ZineFiles()

    @property
    def compact_pictures(self) -> bool:
        """Whether a picture is stored with no more detail than its size on the page can show."""
        return self.is_from_notes and self.files.shop is None


def items_of(sheet: Sheet) -> Iterator[Item]:
    """Everything that any kind of sheet shows, in reading order."""
    for panel in sheet.panels:
        yield from panel.blocks
    if isinstance(sheet, Zine):
        for chapter in sheet.chapters:
            yield from walk(chapter.items)
        yield from (block for block in (sheet.padding, *sheet.back) if block)


def anchors_of(sheet: Sheet) -> Iterator[str]:
    """The name of everything on a sheet that a reference may lead to."""
    for block in (block for panel in sheet.panels for block in panel.blocks):
        yield from (block.name, *block.anchors)
    if isinstance(sheet, Zine):
        for chapter in sheet.chapters:
            yield chapter.anchor
            yield from (item.anchor for item in walk(chapter.items) if isinstance(item, Heading))
            yield from (item.name for item in walk(chapter.items) if isinstance(item, Block))
