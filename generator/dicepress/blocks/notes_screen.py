"""The blocks that a referee's notes offer to a screen: their tables, and those of their sections that are short."""

import re
from collections.abc import Sequence, Sized
from dataclasses import replace
from os.path import splitext
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from dicepress.blocks.chapters.excerpts import same_words
from dicepress.blocks.chapters.volume import read_chapters
from dicepress.blocks.parts import as_parts
from dicepress.blocks.shortlist.headings import is_front_matter, names_a_screen, names_a_subject
from dicepress.blocks.shortlist.note_sections import NoteSection, nest
from dicepress.blocks.shortlist.offers import OfferedBlock, length_of, names_in
from dicepress.blocks.shortlist.section_text import (
    FEWEST_TERMS,
    says_something,
    suits_a_screen,
    take_group_label,
    with_terms_run_in,
    without_bare_titles,
)
from dicepress.blocks.writer import Writer
from dicepress.rulebook.compiled import Rulebook
from dicepress.views.blocks import Block, Part, Prose
from dicepress.views.inline import plain, unlinked
from dicepress.views.references import Anchors, with_references
from dicepress.views.text import NOTHING
from dicepress.views.zines import Heading, Item, walk

# In characters: a section that takes about half a column, and the text that may go with a table.
_SHORT_SECTION, _SHORT_REMARK = 1100, 360
# A section about something that is looked up in play may take a column, and a list of such terms nearly two.
_NEEDED_SECTION, _LIST_OF_TERMS = 1700, 3000
# What the author put in a note for the screen may take most of a panel.
_CHOSEN_SECTION = 4500
_FEW_CHAPTERS = 3


class SectionPlace(NamedTuple):
    """Where a section stands: in which file, under which folders and headings, and in which topic."""

    note: str
    above: tuple[str, ...]
    parent: Markup
    topic: Markup
    note_title: Markup


class NotesScreen:
    """`offers` are in the order of the notes, and `too_long` counts the sections that are left for the zine."""

    def __init__(self, writer: Writer, own: Sequence[Block]) -> None:
        self.too_long = 0
        self._offers: dict[str, OfferedBlock] = {}
        self._titles = {block.name: block.title for block in own}
        if writer.book.texts:
            self._add_notes(writer)
        for block in own:
            if block.name not in self._offers:
                self._offers[block.name] = _from_other_file(block, writer.book)
        self.offers = list(self._offers.values())

    def _add_notes(self, writer: Writer) -> None:
        volume = read_chapters(writer, writer.book.model.chapters)
        chapters, book_title = volume.chapters, writer.inline(writer.book.model.title)
        self._names_of_book = [book_title, *(chapter.title for chapter in chapters if len(chapters) == 1)]
        self._has_many_chapters = len(chapters) > _FEW_CHAPTERS
        targets = (*volume.targets.starts.values(), *volume.targets.headings.values())
        files, note = {target.anchor: str(target.source.name) for target in targets}, ""
        for chapter in chapters:
            note = files.get(chapter.anchor.removeprefix("note-of-"), note)
            top = NoteSection(chapter.title or book_title, chapter.anchor, 1)
            nest(top, tuple(item for item in chapter.items if "properties" not in getattr(item, "classes", ())))
            place = SectionPlace(note, names_in(splitext(note)[0]), top.title, top.title, top.title)
            self._add(top, place, is_one_topic=len(chapters) > 1)

    def _add(self, section: NoteSection, place: SectionPlace, is_one_topic: bool) -> None:
        """Add a section whole if it is short with all that is under it, and otherwise piece by piece."""
        items = list(section.all_items())
        if is_front_matter(plain(section.title)) and not any(isinstance(item, Block) for item in walk(items)):
            return
        if section.below and (section.level > 1 or self._has_many_chapters):
            whole = list(as_parts(items))
            most = _LIST_OF_TERMS if _lists_terms(section) else _SHORT_SECTION
            if not any(isinstance(part, Block) for part in whole) and length_of(whole) <= most:
                self._add_parts(section, items, place, most)
                return
        most = _NEEDED_SECTION if names_a_subject(plain(section.title)) else _SHORT_SECTION
        inside = place._replace(above=(*place.above, plain(section.title)), parent=section.title)
        if any(map(names_a_screen, inside.above)):
            most = _CHOSEN_SECTION
        self._add_parts(section, section.items, place, most)
        for under in section.below:
            self._add(under, inside if is_one_topic else inside._replace(topic=under.title), is_one_topic=True)

    def _add_parts(self, section: NoteSection, items: list[Item], place: SectionPlace, most: int) -> None:
        """A section's opening text is a block, unless it leads up to a table. A remark after a table stays with it."""
        opening: list[Part] = []
        tables: list[tuple[Block, list[Part]]] = []
        for part in as_parts(items):
            if isinstance(part, Block):
                label = take_group_label(tables[-1][1] if tables else opening) if part.title else ()
                title = part.title or self._title_of(part, section, tables)
                tables.append((replace(part, title=title, parts=(*label, *part.parts)), []))
            elif suits_a_screen(part) and not _says_only(part, section.title):
                is_remark = tables and not _is_from_csv(tables[-1][0])
                (tables[-1][1] if is_remark else opening).append(part)
        headings = (item for item in walk(items) if isinstance(item, Heading))
        anchors = tuple(filter(None, (section.anchor, *(heading.anchor for heading in headings))))
        blocks = [self._with_remark(table, without_bare_titles(remark)) for table, remark in tables]
        is_short, is_too_long = length_of(opening) <= _SHORT_SECTION, length_of(opening) > most
        opening = with_terms_run_in(without_bare_titles(opening), section.title)
        if is_too_long:
            self.too_long += 1
        elif blocks and is_short and (not opening or _has_title_of(blocks[0], section)):
            blocks[0] = replace(blocks[0], parts=(*opening, *blocks[0].parts), anchors=anchors)
        elif len(blocks) == 1 and not blocks[0].badge and not section.below and _is_lead_in(opening):
            # A dice table is never put under the section's title, which would then have its die.
            parts = (*opening, Prose(blocks[0].title, "heading"), *blocks[0].parts)
            blocks[0] = replace(blocks[0], title=section.title, parts=parts, anchors=anchors)
        elif says_something(opening):
            note = [Prose(section.secret_label, "note")] if section.secret_label else []
            where = section.where or next(filter(None, (getattr(item, "where", None) for item in walk(items))), None)
            # A heading that is embedded from another note has no anchor.
            name = section.anchor or f"embedded section {len(self._offers)}"
            text = Block(name, section.title, (*note, *opening), kind="section", where=where, anchors=anchors)
            blocks.insert(0, text)
        for block in blocks:
            self._offer(block, section, place)

    def _title_of(self, table: Block, section: NoteSection, earlier: Sized) -> Markup:
        """A chapter hides a table's title where a heading says it, but that heading may not be the section's."""
        own = self._titles.get(table.name, section.title)
        return section.title if not earlier and plain(own).startswith(plain(section.title)) else own

    def _offer(self, block: Block, section: NoteSection, place: SectionPlace) -> None:
        """A table that several notes show is offered once, from a note for the screen if one has it."""
        is_section = same_words(block.title, section.title)
        parent = _as_label(place.parent if is_section else section.title)
        if any(same_words(parent, title) for title in (block.title, *self._names_of_book)):
            parent = NOTHING
        above = place.above if is_section else (*place.above, plain(section.title))
        if block.name not in self._offers or any(map(names_a_screen, above)):
            parts = tuple(part for part in block.parts if not _says_only(part, block.title))
            title, topic, note_title = block.title.rstrip(": \xa0"), _as_label(place.topic), _as_label(place.note_title)
            block = replace(block, parts=parts, title=title, topic=topic, parent=parent, note_title=note_title)
            self._offers[block.name] = OfferedBlock(block, place.note, above)

    def _with_remark(self, table: Block, remark: list[Part]) -> Block:
        if length_of(remark) > _SHORT_REMARK:
            self.too_long += 1
            return table
        return replace(table, parts=(*table.parts, *remark)) if says_something(remark) else table


def linking_only_to_tables(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """A vault may link every term, and a panel's number after each would clutter its rules."""
    tables = Anchors(name for block in blocks if block.kind != "section" for name in (block.name, *block.anchors))

    def written(anchor: str | None, label: Markup) -> str:
        return Markup('<a class="ref" href="#{}">{}</a>').format(anchor, label) if anchor else label

    return with_references(blocks, tables, written)


def _as_label(heading: Markup) -> Markup:
    """A heading to print a second time, without its links or the number that puts it in order."""
    return Markup(re.sub(r"^[0-9]+(?:[-_]|\. | - )(?=[^\W\d])", "", unlinked(heading))).rstrip(": \xa0")


def _from_other_file(block: Block, book: Rulebook) -> OfferedBlock:
    """A block of a book, or a table from a file that is no note, such as a CSV file."""
    file = Path(block.where.file) if block.where else None
    if book.is_foreign and book.folder and file and file.is_relative_to(book.folder):
        note = file.relative_to(book.folder).as_posix()
        return OfferedBlock(block, note, names_in(splitext(note)[0]))
    return OfferedBlock(block)


def _has_title_of(table: Block, section: NoteSection) -> bool:
    """A table's title may start with the heading above its section's, as "Criminal: Specialty" does."""
    return same_words(section.title, table.title) or same_words(section.title, table.title.rpartition(": ")[2])


def _says_only(part: Part, title: Markup) -> bool:
    """Whether a line, such as a box's title or the words for a missing picture, only gives this title again."""
    return isinstance(part, Prose) and part.style in ("body", "note") and plain(part.html) == plain(title)


def _is_from_csv(table: Block) -> bool:
    """A page only links to such a table, as Notion's do, so the text after the link is not about it."""
    return table.where is not None and table.where.file.lower().endswith(".csv")


def _lists_terms(section: NoteSection) -> bool:
    """Whether a section is a list such as that of the conditions, which is of use only if it is whole."""
    if len(section.below) < FEWEST_TERMS or not names_a_subject(plain(section.title)):
        return False
    lengths = [length_of(as_parts(under.all_items())) for under in section.below]
    return not any(under.below for under in section.below) and fmean(lengths) <= _SHORT_REMARK


def _is_lead_in(parts: list[Part]) -> bool:
    is_plain = all(isinstance(part, Prose) and part.style == "body" for part in parts)
    return is_plain and length_of(parts) <= _SHORT_REMARK
