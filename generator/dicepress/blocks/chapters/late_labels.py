"""Labels for secrets in text that reading the notes did not mark: an embedded note, or a chapter edited since."""

import re
from pathlib import PurePath

from dicepress.blocks.writer import Writer
from dicepress.markdown.audience import as_secret, has_secret
from dicepress.markdown.label_words import is_secret_title, names_referee
from dicepress.markdown.secret_labels import as_secret_file, is_secret_path, labels_in, with_labels_marked

_ROW = re.compile(r"(?m)^[> ]*\|.*(?=(\n[> ]*\|[ :|-]*-[ :|-]*$)?)")
_CELL = re.compile(r"(?<=\|)(?:\\.|[^|\\])+")


def with_late_labels(writer: Writer, name: str, text: str, is_embedded: bool = False) -> str:
    """The text for this writer's readers. A book that was written by hand has only the marks that it gives."""
    if not (writer.for_players and writer.book.model.from_notes) or (writer.book.is_foreign and not is_embedded):
        return text
    text = _ROW.sub(_with_secret_cells, with_labels_marked(text))
    path = PurePath(name)
    # `import` names the first folder after the book, and that says nothing of any note.
    is_named = is_secret_path(path if writer.book.is_foreign else PurePath(*path.parts[1:]))
    return as_secret_file(text) if is_named and is_embedded else text


def _with_secret_cells(row: re.Match[str]) -> str:
    def marked(cell: re.Match[str]) -> str:
        words = cell[0].strip()
        if has_secret(words):
            return cell[0]
        if row[1] and is_secret_title(words) and not names_referee(words):
            return f" {as_secret(words)} "
        start = next((at for at, _ in labels_in(words)), None)
        return cell[0] if start is None else f" {words[:start]}{as_secret(words[start:])} "

    return _CELL.sub(marked, row[0])
