"""The notes that a chapter embeds, as Obsidian's `![[Note#Heading]]` does."""

from pathlib import Path

from dicepress.blocks.chapters.late_labels import with_late_labels
from dicepress.blocks.chapters.source import ChapterFile
from dicepress.blocks.chapters.vault import Vault
from dicepress.blocks.writer import Writer
from dicepress.files import read_text
from dicepress.problems import Text, collecting

MOST_EMBEDDED = 1_000_000
MOST_DEEP = 5
_LONGEST_REPEATED = 200


class Embeds:
    """What all the chapters of one volume share. `room` is how many more characters may be embedded.

    A note is parsed for the volume's audience, so an embed can bring the players nothing that the note itself hides.
    """

    def __init__(self, writer: Writer, spares_repeats: bool = False) -> None:
        self.writer, self.room, self.spares_repeats = writer, MOST_EMBEDDED, spares_repeats
        self._printed: set[tuple[ChapterFile, str]] = set()
        self.vault = Vault(writer.book.folder) if writer.book.folder else None
        self._notes: dict[Path, ChapterFile] = {}

    def is_spared(self, source: ChapterFile, part: str, length: int) -> bool:
        """Whether a passage that prints in its own place, and has been embedded before, need only be referred to."""
        is_repeat = (source, part) in self._printed
        self._printed.add((source, part))
        return self.spares_repeats and is_repeat and length > _LONGEST_REPEATED

    def note(self, name: str, near: ChapterFile) -> ChapterFile | None:
        """A note in the book's folder that is no chapter. It has figures only if a book's own chapter embeds it."""
        path = self.vault.find_note(name, near.name) if self.vault else None
        if self.vault and path and path not in self._notes:
            with collecting(self.writer.problems):
                own_name = Text(path.relative_to(self.vault.folder.resolve()).as_posix())
                text = with_late_labels(self.writer, own_name, read_text(path), is_embedded=True)
                note = ChapterFile(own_name, path, text, self.writer.for_players, True, not near.foreign)
                self.writer.problems += note.problems
                self._notes[path] = note
        return self._notes.get(path) if path else None
