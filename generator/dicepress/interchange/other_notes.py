"""One note may say to roll a list or table that is in another."""

import re
from collections import defaultdict

from dicepress.interchange.found import ImportedFile
from dicepress.interchange.readers.block_ids import note_name, rolled_blocks
from dicepress.interchange.readers.markdown import ToldElsewhere, read_markdown
from dicepress.interchange.titles import titled
from dicepress.interchange.which_die.told_dice import orders_for_any_note, orders_for_notes, table_slug


def with_rolls_told_elsewhere(documents: list[ImportedFile]) -> list[ImportedFile]:
    """Read a note again if another rolls one of its blocks, or names one of its headings, that has no die yet."""
    rolled = defaultdict(set)
    orders: dict[str, str] = {}
    note_orders: dict[str, str] = {}
    for document in documents:
        orders.update(orders_for_any_note(document.source or ""))
        note_orders.update(orders_for_notes(document.source or ""))
        for note, name in rolled_blocks(document.source or "", document.file):
            rolled[note].add(name)
    again = []
    for document in documents:
        told = ToldElsewhere(rolled[note_name(document.file)], _orders_for(document, orders, note_orders))
        if told.orders or _has_unread_blocks(document, told):
            document = titled(read_markdown(document.source or "", document.file, told=told))
        again.append(document)
    return again


def _orders_for(document: ImportedFile, orders: dict[str, str], note_orders: dict[str, str]) -> dict[str, str]:
    """The orders that name this note or one of its headings, unless they have their dice table already."""
    # The source of any other kind of file is only a transcript, which would lose the places of its tables.
    if not (orders or note_orders) or not document.file.lower().endswith((".md", ".markdown")):
        return {}
    names = set(map(table_slug, re.findall(r"(?m)^#+ (.{1,80})$", document.source or "")))
    rolled = [table for table in document.tables if table.roll and not table.in_place]
    names -= {table_slug(table.title) for table in rolled}
    own_name = table_slug(note_name(document.file))
    is_unmet = own_name in note_orders and not rolled
    own = {own_name: note_orders[own_name]} if is_unmet else {}
    return own | {name: orders[name] for name in names if name in orders}


def _has_unread_blocks(document: ImportedFile, told: ToldElsewhere) -> bool:
    source, own_name = document.source or "", note_name(document.file)
    known = {table.block_id.lower() for table in document.tables if table.roll and not table.inferred}
    known |= {name for note, name in rolled_blocks(source, document.file) if note == own_name}
    return bool(told.blocks - known) and "^" in source
