"""The press's entry: a sheet goes to the layout of its kind, which is imported only then."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from dicepress.press.views import Printed, Sheet

LAYOUTS = {
    "screen": "dicepress.press.panels.layout",
    "handout": "dicepress.press.panels.layout",
    "cards": "dicepress.press.cards",
    "zine": "dicepress.press.zine.layout",
}


def _quiet(message: str) -> None:
    pass


@dataclass(frozen=True)
class Tools:
    """A folder in which finished pages may be kept, and where to tell of progress."""

    cache: Path | None = None
    progress: Callable[[str], None] = _quiet


def lay_out(sheet: Sheet, tools: Tools) -> list[Printed]:
    """The sheet's PDFs. Faults are raised as a DicepressError; warnings come with the files."""
    printed: list[Printed] = import_module(LAYOUTS[sheet.kind]).lay_out(sheet, tools)
    return printed
