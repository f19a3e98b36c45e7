"""Dataview's `= [[Other note]].field`, as the value that the field has in that note."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from dicepress.blocks.chapters.vault import Vault
from dicepress.files import read_text
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notes.note_properties import is_for_referee
from dicepress.interchange.prose import from_markdown, literal, plain
from dicepress.interchange.readers.markdown import read_markdown
from dicepress.latest import Latest
from dicepress.markdown.comments import CODE
from dicepress.markdown.dialects.registry import IN_NOTES
from dicepress.markdown.fences import BOX_FENCE
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.secret_labels import is_secret_path, with_labels_marked
from dicepress.markdown.secrets import find_secrets
from dicepress.markdown.translation import Translator
from dicepress.problems import DicepressError

_FIELD = re.compile(r"(?<!`)`= ?\[\[([^\[\]|#\n]{1,200}+)\]\]\.([\w.-]++) ?`")
_FIELD_OR_CODE = re.compile(rf"{_FIELD.pattern}|{CODE}")
_PRINTED_FENCE = re.compile(rf"(?:{BOX_FENCE.pattern}|[`~]{{3,}}+ ?statblock)\s")
_have_secrets: Latest[bool] = Latest(room=1_000_000)


def with_borrowed_fields(note: ImportedFile, vault: Vault) -> ImportedFile:
    """The note, read again with their values, so that its tables and monsters have them too."""
    if not note.source or not note.file.lower().endswith(".md") or not _FIELD.search(note.source):
        return note
    fields = BorrowedFields(vault, Path(note.file).relative_to(vault.folder).as_posix())
    matter = front_matter(note.source).text
    filled = matter + fields.filled(note.source.removeprefix(matter))
    return note if filled == note.source else read_markdown(filled, note.file)


class BorrowedFields:
    """For the note that has this name in the vault. A value is secret if its own note would keep it so."""

    def __init__(self, vault: Vault, name: str) -> None:
        self._vault, self._name = vault, name
        self._opened = cache(self._open)

    def filled(self, markdown: str) -> str:
        return _FIELD_OR_CODE.sub(self._value, markdown) if _FIELD.search(markdown) else markdown

    def _open(self, file: Path) -> tuple[Translator, bool]:
        """What gives a note's values, and whether the note has any secret."""
        text, path = read_text(file), file.relative_to(self._vault.folder.resolve())
        has_secret = _have_secrets.of_text(file, text, lambda: bool(find_secrets(with_labels_marked(text))))
        return Translator(IN_NOTES, file.name, text), has_secret or is_secret_path(path)

    def _value(self, field: re.Match[str]) -> str:
        if _PRINTED_FENCE.match(field[0].lstrip(" >")):
            return _FIELD.sub(self._value, field[0])
        # A note that cannot be read is reported in its own place.
        with suppress(DicepressError):
            if field[1] and (file := self._vault.find_note(field[1], self._name)):
                note, has_secret = self._opened(file)
                if value := note.value(field[2]):
                    words = literal(plain(from_markdown(value))).replace("|", "&#124;")
                    return f"[{words}]{{.secret}}" if has_secret or is_for_referee(field[2]) else words
        return field[0]
