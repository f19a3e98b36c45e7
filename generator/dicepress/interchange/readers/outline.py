"""Keeps track of the headings and prose that lead up to each table of a document."""

import re

from dicepress.interchange.die_names import dice_in
from dicepress.interchange.found import Context
from dicepress.interchange.prose import plain

_CAPTION = re.compile(r"table(?: [0-9][\w.-]*)? ?[-:–—.] ?(.+)", re.IGNORECASE)
_LONGEST_INTRO = 2000


class Outline:
    def __init__(self) -> None:
        self.title = ""
        self._headings: list[tuple[int, str]] = []
        self._paragraphs: list[str] = []
        self._earlier = ""

    def heading(self, level: int, prose: str) -> None:
        if level == 1 and not self.title:
            self.title = prose
        self._close_paragraphs()
        self._headings = [*(entry for entry in self._headings if entry[0] < level), (level, _captioned(prose) or prose)]

    def paragraph(self, prose: str) -> None:
        if prose:
            self._paragraphs.append(prose)

    def context(self) -> Context:
        """What leads up to a table that starts here."""
        headings, paragraphs = [prose for _, prose in reversed(self._headings)], self._paragraphs
        if paragraphs and (caption := _caption(paragraphs[-1])):
            headings, paragraphs = [caption, *headings], paragraphs[:-1]
        intro = paragraphs[-1] if paragraphs and len(paragraphs[-1]) <= _LONGEST_INTRO else ""
        return Context(tuple(headings), intro, " ".join([self._earlier, *paragraphs[-4:]])[-_LONGEST_INTRO:])

    def take(self) -> Context:
        """The same, for a table that uses up the prose above it."""
        context = self.context()
        self._close_paragraphs()
        return context

    def _close_paragraphs(self) -> None:
        self._earlier = " ".join([self._earlier, *self._paragraphs])[-_LONGEST_INTRO:]
        self._paragraphs = []


def _captioned(prose: str) -> str | None:
    match = _CAPTION.fullmatch(plain(prose))
    return match[1] if match else None


def _caption(prose: str) -> str | None:
    """A short line that names the table: `Table: Omens`, `**Omens**` or `d6 Omens`."""
    if len(prose) > 100:
        return None
    words = plain(prose)
    is_bold = re.fullmatch(r"(\*\*|__)[^*]+\1(?::| \(.{2,12}\):?)?|\*{3}[^*]+\*{3}", prose)
    is_label = len(words.split()) <= 6 and not words.endswith((".", ",")) and bool(dice_in(prose))
    return _captioned(prose) or (prose if is_bold or (is_label and not words.lower().startswith("roll")) else None)
