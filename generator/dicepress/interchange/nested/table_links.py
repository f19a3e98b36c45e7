"""Finds the table that a link or a phrase in somebody's notes means."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import PurePath
from urllib.parse import unquote

from dicepress.interchange.found import ImportedTable
from dicepress.interchange.which_die.die_names import without_dice

ONE_OF = "one of "
"""What starts the code for a choice among words, as in `dice: one of red|green`."""
BY_ID_ONLY = "!"
"""What ends the id in a link whose label must not be taken for a title."""
_LONGEST_TITLE = 10
_MOST_NAMESAKES = 100


def link_to(table_id: str, label: str) -> str:
    """A link to the table with this id, or else with this title. Readers of all formats write it as Obsidian does."""
    table_id, label = re.sub(r"[\[\]|`#^\n]", "", table_id), re.sub(r"\\?[\[\]`]", "", label)
    return f"[[^{table_id}|{label}]]"


def link_to_note(address: str, label: str) -> str:
    """A Markdown link to another note as a wiki link, or nothing if it has marks that one cannot hold."""
    target = unquote(address.strip("<>")).lstrip("/")
    is_plain = re.fullmatch(r"[\w.][\w ./#'’-]*", target) and re.fullmatch(r"(?:[^\W_]|[ ,.'’()/+:-])+", label)
    return f"[[{target}|{label}]]" if is_plain else ""


def roll_on(table_id: str, label: str) -> str:
    """A roll on that table, as Obsidian's Dice Roller writes it."""
    return f"`dice: {link_to(table_id, label)}`"


def _words(text: str) -> str:
    """A title as it is compared: `beast` for `The Beasts Table`."""
    words = _name_of(text).split()
    words = [word.removesuffix("s") or word for word in (words[1:] if words[1:] and words[0] == "the" else words)]
    return " ".join(words[:-1] if words[1:] and words[-1] in ("table", "chart") else words)


class TableIndex:
    """All the tables that were read, by id, by title and by the name of their file."""

    def __init__(self, tables: list[ImportedTable]) -> None:
        # Under the key (kind, word, note). An empty note stands for all of them.
        self._known: dict[tuple[str, str, str], list[ImportedTable]] = defaultdict(list)
        for table in tables:
            keys = [("id", each.lower()) for each in {*table.ids, table.block_id} if each]
            if not table.in_place:
                keys.append(("any", ""))
            titles = (table.title, without_dice(table.title), f"{table.parent} {table.title}")
            keys += [("title", title) for title in set(map(_words, titles)) if title]
            for kind, word in keys:
                for note in {"", _note_of(table.where.file)}:
                    self._known[kind, word, note].append(table)

    def _find(self, kind: str, word: str, source: ImportedTable, note: str = "") -> ImportedTable | None:
        """The only such table in the named note. With no note, the only one beside `source`, or else anywhere."""
        for place in [note] if note else [_note_of(source.where.file), ""]:
            found = self._known.get((kind, word, place), [])
            if len(found) in range(2, _MOST_NAMESAKES):
                found = [table for table in found if table.where.file == source.where.file] or found
            if found:
                return found[0] if len(found) == 1 or kind == "id" else None
        return None

    def titled(self, title: str, source: ImportedTable) -> ImportedTable | None:
        return self._find("title", _words(title), source)

    def opening(self, text: str, source: ImportedTable) -> tuple[ImportedTable, int] | None:
        """The table with the longest title that this text starts with, and where that title ends."""
        ends = [word.end() for word in re.finditer(r"[^\W_]+", text[:200])][:_LONGEST_TITLE]
        return next(((table, end) for end in reversed(ends) if (table := self.titled(text[:end], source))), None)

    def linked(self, address: str, label: str, source: ImportedTable, says_roll: bool) -> ImportedTable | None:
        """The table at an address such as `Note#^id`, `note.md#heading` or `Note`.

        A link to a whole note means its only table if that has the note's name, or if the row says to roll.
        """
        path, mark, anchor = re.split(r"(#?\^|#|$)", unquote(address), maxsplit=1)
        note = _name_of(path.rpartition("/")[2].removesuffix(".md"))
        if "^" in mark:
            by_id = self._find("id", anchor.strip().lower().removesuffix(BY_ID_ONLY), source, note)
            return by_id or (self.titled(label, source) if not note and not anchor.endswith(BY_ID_ONLY) else None)
        if anchor:
            heading = anchor.rpartition("#")[2].replace("-", " ")
            return self._find("title", _words(without_dice(heading)), source, note)
        if not note:
            return None
        return self._find("title", _words(note), source, note) or (
            self._find("any", "", source, note) if says_roll else None
        )


def _name_of(note: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", note.casefold())))


@lru_cache(maxsize=1024)
def _note_of(file: str) -> str:
    return _name_of(PurePath(file).stem)
