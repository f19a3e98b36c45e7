"""A note without what is harmless on a screen but wastes room on paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from dicepress.blocks.chapters.lengths import rough_pages
from dicepress.views.inline import REFERENCE
from dicepress.views.zines import Box, Item, Passage

_MOST_PAGES_IN_A_BOX = 1


def tidied(items: Sequence[Item]) -> Iterator[Item]:
    """Empty bullets go, and so does the frame of a long box with no title. A paragraph gives each page only once."""
    for item in items:
        if isinstance(item, Passage):
            yield replace(item, html=_without_repeated_references(item.html))
        elif not isinstance(item, Box):
            yield item
        elif item.kind in ("ul", "ol"):
            if entries := _filled_entries(item):
                yield replace(item, items=entries)
        elif item.kind == "sidebar" and not (item.title or item.classes) and rough_pages([item]) > _MOST_PAGES_IN_A_BOX:
            yield from tidied(item.items)
        else:
            yield replace(item, items=tuple(tidied(item.items)))


def _filled_entries(listed: Box) -> tuple[Item, ...]:
    """An empty entry stays only if later ones need it for their numbers."""
    entries = [entry for entry in tidied(listed.items) if isinstance(entry, Box)]
    while entries and not entries[-1].items:
        entries.pop()
    return tuple(entry for entry in entries if entry.items or listed.kind == "ol")


def _without_repeated_references(html: Markup) -> Markup:
    seen: set[str] = set()

    def once(reference: re.Match[str]) -> str:
        is_repeat = reference[1] in seen
        seen.add(reference[1])
        return reference[2] if is_repeat else reference[0]

    return Markup(REFERENCE.sub(once, str(html)))
