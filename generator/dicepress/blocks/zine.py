"""A plain sheet made into a zine: its chapters, the blocks that they leave out, its covers and its files."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path

from markupsafe import Markup, escape

from dicepress.blocks import registry
from dicepress.blocks.writer import Writer
from dicepress.blocks.zine_files import files_of
from dicepress.blocks.zine_page import margins, trim
from dicepress.dice.tokens import key
from dicepress.paper import INCH
from dicepress.problems import Problem, Text
from dicepress.rulebook.models.sheets import SheetModel
from dicepress.rulebook.names import heading
from dicepress.views.blocks import Block, Cell, Column, Steps, TableView
from dicepress.views.sheets import Sheet
from dicepress.views.text import NOTHING
from dicepress.views.zines import Chapter, Colophon, Zine, walk

_QUICK_BLOCKS, _QUICK_ROWS = 12, 20
_QUICK_KINDS = ("table", "modifiers", "procedure")
_BLOCKS_A_CHAPTER = 3
_NOT_FOR_ZINES = ("art", "pin", "panels", "orientation")


def check_chapters(writer: Writer) -> None:
    """Note every fault in the book's chapters."""
    if writer.book.model.chapters:
        from dicepress.blocks.chapters.volume import read_chapters

        read_chapters(writer, writer.book.model.chapters)


def compose(writer: Writer, name: Text, model: SheetModel, sheet: Sheet) -> Zine:
    book, chapters, wanted = writer.book.model, list[Chapter](), list[Text]()
    headings = None
    if files := book.chapters if model.chapters is None else model.chapters:
        from dicepress.blocks.chapters.volume import read_chapters

        chapters, wanted, headings = read_chapters(writer, files, for_pages=model.kind == "zine")
    for option in _NOT_FOR_ZINES:
        if getattr(model, option):
            mend = "Take it away. A zine's pages flow."
            writer.problems.append(Problem(f'a zine makes no use of "{option}"', name.where, mend, "warning"))
    padding = _padding(writer, model.padding)
    own_padding = {key(padding.name)} if padding and padding.where else set()
    chapters += list(_gathered(writer, model, sheet, chapters, wanted, own_padding))
    shown = {key(block.name) for panel in sheet.panels for block in panel.blocks}
    embedded = {key(item.name) for chapter in chapters for item in walk(chapter.items) if isinstance(item, Block)}
    readings = () if "rulings" in embedded else _readings(writer)
    zine = Zine(
        **vars(replace(sheet, panels=(), is_from_notes=book.from_notes)),
        chapters=tuple(chapters),
        subtitle=sheet.title or writer.inline(book.subtitle),
        blurb=writer.inline(model.blurb),
        colophon=Colophon(writer.inline(book.author), writer.inline(book.licence), book.version or "", readings),
        back=_short_blocks(writer, model.back or []),
        quick_reference=tuple(islice(_quick_reference(writer, chapters), _QUICK_BLOCKS)) if model.back is None else (),
        padding=padding,
        padding_needed=model.show != [] and bool(own_padding & (shown - embedded)),
        contents=model.contents,
        index=model.index,
        drop_caps=model.drop_caps and (not book.from_notes or "drop_caps" in model.model_fields_set),
        cover_title=model.cover_title,
        mini=model.mini,
        trim=trim(model),
        margins=margins(model),
        files=files_of(writer, name, model),
    )
    if headings and writer.links_to_headings:
        from dicepress.blocks.chapters.heading_links import with_anchors

        return with_anchors(zine, headings)
    return zine


def _gathered(
    writer: Writer, model: SheetModel, sheet: Sheet, chapters: list[Chapter], wanted: list[Text], padding: set[str]
) -> Iterator[Chapter]:
    """Chapters of the blocks that none embeds: one for each titled panel, or each file of a book with no chapters."""
    items = [item for chapter in chapters for item in walk(chapter.items)]
    printed = {key(item.name) for item in items if isinstance(item, Block)} | padding
    if model.show is None:
        printed |= {name.partition(".")[0] for name in printed if name.endswith((".flowchart", ".cards"))}
        # The colophon has each reading's question and answer.
        readings = writer.book.model.readings.items()
        printed |= {key(name) for name, it in readings if "rulings" in printed or not (it.text or it.long or it.note)}
    panels = [
        (panel.title, panel.tagline, [block for block in panel.blocks if key(block.name) not in printed])
        for panel in sheet.panels
        if model.show != []
    ]
    shown = [*items, *(block for _, _, blocks in panels for block in blocks)]
    found = {
        key(name) for item in shown if isinstance(item, Block) for name in (item.name, item.name.partition(".")[0])
    }
    lacking = {key(name): name for name in wanted if key(name) not in found}
    if referred := [block for name in lacking.values() for block in registry.blocks(writer, name)]:
        if not panels or panels[-1][0]:
            panels.append((NOTHING, NOTHING, []))
        panels[-1][2].extend(referred)
    if not chapters and model.show is None and panels:
        panels = _by_file(panels[0][2]) or panels
    panels = [panel for panel in panels if panel[2]]
    for number, (title, tagline, blocks) in enumerate(panels, 1):
        counted = not chapters and len(panels) > 1
        untitled = NOTHING if model.mini else writer.label("Tables and rules")
        yield Chapter(f"part:{number}", title or untitled, tuple(blocks), str(number) if counted else "", tagline)


def _by_file(blocks: list[Block]) -> list[tuple[Markup, Markup, list[Block]]]:
    """A chapter for each file, if there are several files with a few blocks in each."""
    files = [
        (Path(file).stem, list(group)) for file, group in groupby(blocks, lambda b: b.where.file if b.where else "")
    ]
    if len(files) < 2 or len(blocks) < _BLOCKS_A_CHAPTER * len(files):
        return []
    return [(escape(heading(stem.lstrip("0123456789-_. ") or stem)), NOTHING, group) for stem, group in files]


def _quick_reference(writer: Writer, chapters: list[Chapter]) -> Iterator[Block]:
    """Short tables and procedures with no secret in them, since the page may lie open on the table."""
    blocks = (item for chapter in chapters for item in chapter.items if isinstance(item, Block))
    for name in dict.fromkeys(block.name for block in blocks if block.kind in _QUICK_KINDS and block.name):
        public = Writer(writer.book, "players", long=False, look=writer.look, faults=writer.faults, odds=writer.odds)
        block = registry.block(public, Text(name))
        rows = sum(len(part.rows) for part in block.parts if isinstance(part, TableView))
        rows += sum(len(part.steps) for part in block.parts if isinstance(part, Steps))
        if 0 < rows <= _QUICK_ROWS and not public.problems:
            yield block


def _short_blocks(writer: Writer, names: list[Text]) -> tuple[Block, ...]:
    """Blocks with their short texts, as on a screen."""
    brief = Writer(writer.book, writer.audience, False, writer.look, writer.problems, writer.faults, writer.odds)
    return tuple(block for name in names for block in registry.blocks(brief, name))


def _readings(writer: Writer) -> tuple[tuple[Markup, Markup], ...]:
    return tuple(
        (writer.inline(reading.question), writer.inline(text))
        for name, reading in writer.book.model.readings.items()
        for option, text in reading.options.items()
        if key(option) == key(reading.use) and writer.guard.allows([key(name)])
    )


def _padding(writer: Writer, name: Text) -> Block | None:
    """The block that fills spare pages: the book's own of this name, else the built-in one. "blank" gives None."""
    word = key(name)
    if (word in writer.book.printables and name.where.file) or word not in ("notes", "hexes", "blank"):
        return registry.block(writer, name)
    if word == "hexes":
        from dicepress.views.maps import HexMap

        return Block(word, writer.label("Map"), (HexMap(size=INCH / 2),), span="page", kind="map")
    lines = TableView((Column(NOTHING, "blank"),), ((Cell(NOTHING),),), fill=True)
    return Block(word, writer.label("Notes"), (lines,), span="page", kind="form") if word == "notes" else None
