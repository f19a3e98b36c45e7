"""Authors' own classes: which of them mean something to dicepress, and which would clash with its style sheets."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from dicepress.files import bundled, read_text
from dicepress.views.look import Look

ROOM_KEY = re.compile(r"([A-Z]{0,2}[0-9]{1,4}(?:\.[0-9]{1,2})?[A-Za-z]?)[.):]?(?: [-–—])? +|([A-Z])[.):] +")
"""What starts the name of a keyed room, such as "3. " or "B12: ". The key is in one of its two groups."""
FOR_CHAPTERS = ("columns-1", "columns-2", "one-column", "two-columns", "left-page", "right-page")
MEANINGFUL = frozenset({"wide", "keep", "room", "rooms", "stat-block", "properties", *FOR_CHAPTERS})
"""These change the layout, with or without a style sheet."""
# The press reads these itself, and these only say where in a zine an element is.
_READ_BY_THE_PRESS = {
    "waits",
    "splits",
    "again",
    "overleaf",
    "between",
    "long",
    "kept",
    "fresh",
    "column",
    "drawing",
    "figure",
    "ref",
    "secret",
}
_SETTINGS = {"zine", "chapter", "in-columns", "mini", "ink-saving", "box"}
_CLASS = re.compile(r"\.([^\W\d][\w-]*)")
_NOT_SELECTORS = re.compile(r"/\*.*?\*/|\{[^{}]*\}", re.DOTALL)
_IMPORT = re.compile(r"""@import\s+(?:url\()?["']?([\w./-]+\.css)""")


def safe_classes(names: Iterable[str], look: Look) -> tuple[str, ...]:
    """The classes as they are to be printed. One that dicepress uses for something else gets `own-` before it."""
    if not look.own_style:
        return tuple(name for name in names if name in MEANINGFUL)
    return tuple(f"own-{name}" if name in _taken() else name for name in names)


@cache
def _taken() -> frozenset[str]:
    """The classes that a built-in rule would act on wherever in a chapter they stood."""
    taken = _READ_BY_THE_PRESS | _SETTINGS
    for folder in ("css", "zine", "themes", "figures"):
        for path in (bundled("templates") / folder).glob("*.css"):
            for selector in _NOT_SELECTORS.sub(",", path.read_text("utf-8")).split(","):
                steps = [set(_CLASS.findall(step)) - _SETTINGS for step in re.split(r"[\s>+~]+", selector)]
                first = next(filter(None, steps), set())
                if len(first) == 1 and not any(name.startswith("theme-") for name in first):
                    taken |= first
    return frozenset(taken - MEANINGFUL)


def styled_classes(css: Path) -> set[str]:
    """The classes that a book's style sheet has rules for, with those of the sheets beside it that it imports."""
    text = read_text(css)
    imported = (css.parent / name for name in _IMPORT.findall(text) if ".." not in name and not name.startswith("/"))
    texts = [text, *(read_text(path) for path in imported if path.is_file() and not path.is_symlink())]
    return set(_CLASS.findall(_NOT_SELECTORS.sub(",", "\n".join(texts))))
