"""Finding a note by any name that a link may give it, in a vault or on the web site that is made from the notes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from dicepress.blocks.chapters.excerpts import slug
from dicepress.blocks.chapters.note_tree import is_front_page, without_number
from dicepress.blocks.chapters.vault import closeness, path_key
from dicepress.markdown.front_matter import FrontMatter
from dicepress.markdown.links import without_suffix

_ADDRESSES = ("permalink", "slug", "url", "id", "redirect_from")
LINK_SETTINGS = ("aliases", *_ADDRESSES)
"""The settings in front matter that give a note other names."""
_POST_DATE = re.compile(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}-")


def _file_key(name: str) -> tuple[str, ...]:
    """A folder's index page goes by the folder's name, as it does on a web site."""
    parts = path_key(without_suffix(name))
    return parts[:-1] if parts[1:] and parts[-1] in ("index", "_index") else parts


def _as_address(name: str) -> str:
    """What is left of a name in a site's address, which has no date, number, space or punctuation."""
    return slug(without_number(_POST_DATE.sub("", name))).replace("-", "")


class NoteNames:
    """The notes are known by their places in the lists of their paths and front matter."""

    def __init__(self, paths: Sequence[str], matters: Sequence[FrontMatter]) -> None:
        self._keys = list(map(_file_key, paths))
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._loose: dict[str, list[int]] = defaultdict(list)
        self._titled: dict[str, list[int]] = defaultdict(list)
        self._folders: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        for index, (key, matter) in enumerate(zip(self._keys, matters, strict=True)):
            given = (name for setting in LINK_SETTINGS for name in matter.fields.get(setting, "").split(", "))
            names = [*key[-1:], *(last for name in given for last in _file_key(name)[-1:])]
            for name in names:
                self._exact[name].append(index)
                self._loose[_as_address(name)].append(index)
            if is_front_page(key[-1] if key else ""):
                self._loose["index"].append(index)
            self._titled[_as_address(matter.title)].append(index)
            for depth in range(1, len(key)):
                opening = self._folders[_as_address(key[depth - 1])]
                if key[:depth] not in opening or (depth == len(key) - 1 and is_front_page(key[-1])):
                    opening[key[:depth]] = index

    def find(self, name: str, near: str, only_exactly: bool = False) -> int | None:
        """The note of this name or alias. Of several, the one whose path fits best, from the note that is `near`.

        Failing that, it is the one with this address on a site or with this title, or the first in such a folder.
        """
        wanted, folder = _file_key(name), path_key(near)[:-1]
        if not wanted:
            return None
        found = self._exact.get(wanted[-1])
        if not found and not only_exactly and (address := _as_address(wanted[-1])):
            found = self._loose.get(address) or self._titled.get(address)
            found = found or list(self._folders.get(address, {}).values())
        return max(found or (), key=lambda index: closeness(self._keys[index], wanted, folder), default=None)
