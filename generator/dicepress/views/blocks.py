"""A block and its parts: finished text and plain numbers, with no rules in them.

Markup is HTML that is already safe. A cross-reference in it is `<a class="ref" href="#NAME">label</a>`; a layout adds
the panel or page of the block NAME where the sheet has it, and otherwise prints the label alone.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeGuard

from markupsafe import Markup

from dicepress.problems import Location
from dicepress.views import pictures
from dicepress.views.charts import Chart
from dicepress.views.flowcharts import Flowchart
from dicepress.views.forms import Blanks, Scores
from dicepress.views.inline import plain
from dicepress.views.maps import HexMap, TurnedKeys
from dicepress.views.placement import Placement
from dicepress.views.text import NOTHING


@dataclass(frozen=True)
class Prose:
    """One paragraph of inline HTML. A note is set small and quiet.

    An item is in a list, `level` lists deep. Its `marker` is a bullet, a number or a tick box, or is blank where the
    paragraph goes on with the item before it.
    """

    html: Markup
    style: Literal["body", "note", "item", "heading"] = "body"
    level: int = 0
    marker: str = "•"


def bullet(level: int) -> str:
    """The marker of an item that is so many lists deep."""
    return "•" if level % 2 == 0 else "–"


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
class TableView:
    """Blank columns are for writing in, and share the spare width by weight. With `fill`, empty rows end the page.

    `over` is a heading above the headings of the `heat` columns or, if there are none, of all but the first.
    """

    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    fill: bool = False
    over: Markup = NOTHING

    @property
    def first_spanned(self) -> int:
        """The place of the first column that is under `over`."""
        return next((place for place, column in enumerate(self.columns) if place and column.role == "heat"), 1)


@dataclass(frozen=True)
class StepView:
    """A numbered step, with a line for each way out of it."""

    number: str
    html: Markup
    branches: tuple[Markup, ...] = ()
    end: bool = False


@dataclass(frozen=True)
class Steps:
    steps: tuple[StepView, ...]


@dataclass(frozen=True)
class Picture:
    """An image file, with the size and place that the author gave it.

    A picture that was written out in the text has no file. `embedded` has its data address, width and height.
    One that `grows` takes the spare height of its column, and stays whole or is cropped to fill it.
    One that `adjoins` follows another on the same line of somebody's notes.
    """

    path: Path
    alt: str
    caption: Markup = NOTHING
    placement: Placement = field(default_factory=Placement)
    where: Location | None = field(default=None, repr=False, compare=False)
    embedded: tuple[str, int, int] | None = None
    grows: Literal["whole", "cropped"] | None = None
    adjoins: bool = False

    @property
    def share(self) -> float | None:
        """The share of the text's width that it takes, if that is how it was sized."""
        width = self.placement.width
        return min(width.amount, 1) if width and width.unit == "width" else None

    @property
    def description(self) -> str:
        """What is read aloud in its place. A file's name is never used, as it may give away a secret."""
        return self.alt or plain(self.caption)

    @property
    def uri(self) -> str:
        return self.embedded[0] if self.embedded else self.path.absolute().as_uri()

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        if self.embedded:
            return self.embedded[1:]
        return pictures.pixels(self.path, self.where) or pictures.vector_size(self.path)


@dataclass(frozen=True)
class Aside:
    """Parts that are set apart in a box. Its `kind` is that of a chapter's box, such as sidebar or secret."""

    kind: str
    parts: tuple["Part", ...]


Figure = Chart | Flowchart | HexMap | TurnedKeys
Part = Prose | TableView | Steps | Blanks | Scores | Picture | Aside | Figure


def unboxed(parts: Iterable[Part]) -> Iterator[Part]:
    """The parts in reading order, with those inside each aside in its place."""
    for part in parts:
        if isinstance(part, Aside):
            yield from unboxed(part.parts)
        else:
            yield part


def is_figure(part: Part) -> TypeGuard[Figure]:
    return isinstance(part, Figure)


@dataclass(frozen=True)
class Block:
    """One definition as printed. It takes a column, the width of the page, or a page to itself.

    One made from a chapter has the `anchors` of the headings that it holds, and comes under a `topic`. Its `parent`
    is the nearest heading above its own. One that `stays_narrow` is never given more than a column. A table
    whose title was a heading in the notes has that `level`.
    """

    name: str
    title: Markup
    parts: tuple[Part, ...]
    badge: Markup = NOTHING
    span: Literal["column", "wide", "page"] = "column"
    kind: str = "note"
    where: Location | None = field(default=None, repr=False, compare=False)
    anchors: tuple[str, ...] = ()
    topic: Markup = NOTHING
    parent: Markup = NOTHING
    stays_narrow: bool = False
    classes: tuple[str, ...] = ()
    level: int = 0
    note_title: Markup = NOTHING
    """The title of its note, by which a screen tells it from a block of another note that has the same headings."""


def stays_whole(block: Block) -> bool:
    """Whether a block is cut only if it is taller than a column."""
    return block.kind == "statblock"


def under_parent(block: Block) -> Block:
    """The block with a title that stands alone, such as "Traps: Types", unless it has one already."""
    title = plain(block.title).casefold()
    if not block.parent or ":" in title or plain(block.parent).casefold() in title:
        return block
    return replace(block, title=Markup("{}: {}").format(block.parent, block.title))
