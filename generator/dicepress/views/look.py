"""A book's style: its theme, fonts, own files and language."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from dicepress.views.scripts import is_right_to_left

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
EMOJI_FAMILY = "BorrowedEmoji"


class Face(NamedTuple):
    """One font in a file. `stamp` changes when the file does. One that is `before_symbols` outranks DejaVu Sans."""

    family: str
    path: Path
    weight: int
    italic: bool
    stamp: tuple[int, ...] = ()
    index_in_file: int = 0
    before_symbols: bool = False


class CoverStyle(NamedTuple):
    """What the author said of the words on a cover's picture. What is None is chosen to suit the picture."""

    place: Literal["top", "middle", "bottom"] | None = None
    colour: str | None = None
    panel: bool | None = None
    alt: str = ""


@dataclass(frozen=True)
class Look:
    """A book's style. Files are already confined to `folder`, but for the fonts borrowed for rare characters.

    A look that `is_lenient` is that of notes, whose author can do little about a flaw in the layout and is only warned.
    """

    folder: Path | None = None
    theme: str = "field"
    accent: str | None = None
    text_fonts: tuple[Path, ...] = ()
    heading_fonts: tuple[Path, ...] = ()
    cover: Path | None = None
    back_cover: Path | None = None
    cover_wraps: bool = False
    cover_style: CoverStyle = field(default_factory=CoverStyle)
    css: Path | None = None
    templates: Path | None = None
    ink_saving: bool = False
    language: str = "en"
    labels: tuple[tuple[str, str], ...] = ()
    borrowed_fonts: tuple[Face, ...] = ()
    is_lenient: bool = False

    @property
    def own_style(self) -> Path | None:
        """The book's style sheet, or else its folder of templates, if it has either."""
        return self.css or self.templates

    @property
    def right_to_left(self) -> bool:
        return is_right_to_left(self.language)
