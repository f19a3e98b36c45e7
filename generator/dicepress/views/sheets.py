"""A sheet: the blocks that it shows, and what its layout is asked for."""

from dataclasses import dataclass, field
from typing import Literal

from markupsafe import Markup

from dicepress.problems import Location
from dicepress.views.blocks import Block, Picture
from dicepress.views.look import Look
from dicepress.views.text import NOTHING


@dataclass(frozen=True)
class Art:
    """A picture that runs behind a screen's panels, or is behind each page of a handout or on the back of each card.

    `above` is the share of what is cropped from its height that comes off the top. `gap` is the distance between two
    panels, in points. It spans at least `panels` of them; if that is None, as many as suit its shape.
    """

    picture: Picture
    above: float = 0.5
    gap: float = 0
    panels: int | None = None


@dataclass(frozen=True)
class Panel:
    """Blocks that the author put together under a title. It starts a page."""

    blocks: tuple[Block, ...]
    title: Markup = NOTHING
    tagline: Markup = NOTHING
    art: Art | None = None


@dataclass(frozen=True)
class Shortlist:
    """Lets a screen leave blocks out. `names` are all its blocks, with the most useful first.

    The author asked for those that are `chosen`. `fillers` only take spare room, and those that are `unwanted`, such as
    lore, are not for use in play. `too_long` counts the sections of the notes that were not offered to it. `needs`
    pairs instructions with the table without which they are not shown. If one `note` chose all, that is its name.
    """

    names: tuple[str, ...]
    chosen: tuple[str, ...] = ()
    fillers: tuple[str, ...] = ()
    unwanted: tuple[str, ...] = ()
    too_long: int = 0
    needs: tuple[tuple[str, str], ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Sheet:
    """A layout and what fills it. Without titled panels, `panels` has one untitled entry that flows over the pages.

    `pins` puts a block on a page, counted from 1. On cards, each block is one card and its panel's title is the back.
    `spare` is what goes in a page's unused room: a picture, nothing, or on a screen lines for notes.
    """

    name: str
    kind: str
    book_title: Markup
    title: Markup
    credit: Markup
    panels: tuple[Panel, ...]
    look: Look = field(default_factory=Look)
    paper: str = "letter"
    orientation: Literal["landscape", "portrait"] | None = None
    pages: int | None = None
    columns: int | None = None
    size: float | None = None
    pins: tuple[tuple[str, int], ...] = ()
    shortlist: Shortlist | None = None
    is_draft: bool = False
    is_from_notes: bool = False
    art: Art | None = None
    spare: Picture | Literal["notes", "blank"] = "notes"
    titles_backs: bool = True
    where: Location | None = field(default=None, repr=False, compare=False)
