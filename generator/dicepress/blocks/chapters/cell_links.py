"""Links from a table's cells to notes.

A block is written once for all sheets, so its writer only marks these. A zine then gives them their pages.
"""

import re
from html import unescape

from markupsafe import Markup

from dicepress.blocks.chapters.excerpts import split_target
from dicepress.blocks.chapters.inline import InlineWriter
from dicepress.views.blocks import Block
from dicepress.views.rewriting import with_texts
from dicepress.views.zines import Box, Item

_MARKED = re.compile(r'<span data-note="([^"]*)">([^<>]*)</span>')


def with_note_links(item: Item, near: InlineWriter) -> Item:
    """The item, in which the first link to each other note or heading is a reference."""
    if not isinstance(item, Block | Box):
        return item
    linked: set[str] = set()

    def reference(mark: re.Match[str]) -> str:
        name, part = split_target(unescape(mark[1]))
        source = near.targets.file(name, near.source) if name else near.source
        if not source:
            return mark[2]
        target = near.targets.heading(part, source, only_there=True) if part else None
        if not target and source is not near.source:
            target = near.targets.starts.get(source)
        if not target or target.anchor in linked:
            return mark[2]
        linked.add(target.anchor)
        return f'<a class="ref" href="#{target.anchor}">{mark[2]}</a>'

    return with_texts(item, lambda html: Markup(_MARKED.sub(reference, str(html))) if "data-note" in html else html)
