"""What the press is given and what it gives back: finished text and plain numbers, with no rules in them.

Markup is HTML that is already safe. A cross-reference in it is `<a class="ref" href="#NAME">label</a>`; a layout adds
the panel or page of the block NAME where the sheet has it, and otherwise prints the label alone.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol, TypeGuard

from markupsafe import Markup

from dicepress.problems import Location, Problem

NOTHING = Markup("")


@dataclass(frozen=True)
class Prose:
    """One paragraph of inline HTML. A note is set small and quiet; an item has a bullet."""

    html: Markup
    style: Literal["body", "note", "item", "heading"] = "body"


@dataclass(frozen=True)
class Column:
    """key: the roll, tinted and centred. odds: a figure and a bar. heat: a figure shaded by its share."""

    heading: Markup
    role: Literal["key", "name", "text", "number", "odds", "heat", "blank"] = "text"
    weight: float = 1


@dataclass(frozen=True)
class Cell:
    html: Markup
    share: float | None = None


@dataclass(frozen=True)
class Table:
    """Blank columns are for writing in, and share the spare width by weight. With `fill`, empty rows end the page."""

    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    fill: bool = False


@dataclass(frozen=True)
class Step:
    """A numbered step, with a line for each way out of it."""

    number: str
    html: Markup
    branches: tuple[Markup, ...] = ()
    end: bool = False


@dataclass(frozen=True)
class Steps:
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Fields:
    """Labelled lines to write on, several to a row."""

    labels: tuple[Markup, ...]


@dataclass(frozen=True)
class Room:
    """The space that a figure may take, in points, and the type that surrounds it."""

    width: float
    height: float
    size: float
    look: "Look"


@dataclass(frozen=True)
class Drawing:
    """A box of exactly this size in points, with its content placed absolutely inside it."""

    html: Markup
    width: float
    height: float


class Figure(Protocol):
    """A frozen dataclass that draws itself to fit: once, or in parts that each take a room of their own."""

    def draw(self, room: Room) -> list[Drawing]: ...


Part = Prose | Table | Steps | Fields | Figure


def is_figure(part: Part) -> TypeGuard[Figure]:
    return not isinstance(part, Prose | Table | Steps | Fields)


@dataclass(frozen=True)
class Block:
    """One definition as printed. It takes a column, the width of the page, or a page to itself."""

    name: str
    title: Markup
    parts: tuple[Part, ...]
    badge: Markup = NOTHING
    span: Literal["column", "wide", "page"] = "column"
    kind: str = "note"
    where: Location | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Panel:
    """Blocks that the author put together under a title. It starts a page."""

    blocks: tuple[Block, ...]
    title: Markup = NOTHING
    tagline: Markup = NOTHING


@dataclass(frozen=True)
class Look:
    """A book's style. Files are already confined to `folder`."""

    folder: Path | None = None
    theme: str = "field"
    accent: str | None = None
    text_fonts: tuple[Path, ...] = ()
    heading_fonts: tuple[Path, ...] = ()
    cover: Path | None = None
    css: Path | None = None
    templates: Path | None = None
    ink_saving: bool = False
    language: str = "en"
    labels: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Sheet:
    """A layout and what fills it. Without titled panels, `panels` has one untitled entry that flows over the pages.

    `pins` puts a block on a page, counted from 1. On cards, each block is one card and its panel's title is the back.
    """

    name: str
    kind: str
    book_title: Markup
    title: Markup
    credit: Markup
    panels: tuple[Panel, ...]
    look: Look = Look()
    paper: str = "letter"
    orientation: Literal["landscape", "portrait"] | None = None
    pages: int | None = None
    columns: int | None = None
    size: float | None = None
    pins: tuple[tuple[str, int], ...] = ()
    where: Location | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Printed:
    """One finished PDF. Its file is the sheet's name plus `suffix`; `advice` tells the user how to print it."""

    pdf: bytes
    pages: int
    html: str = ""
    suffix: str = ""
    advice: str = ""
    problems: tuple[Problem, ...] = ()
