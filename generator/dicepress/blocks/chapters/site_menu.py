"""The parts into which a site's menu, such as GitBook's SUMMARY.md, divides its pages."""

from collections.abc import Iterator, Sequence

from markdown_it.tree import SyntaxTreeNode

from dicepress.blocks.chapters.excerpts import heading_words, split_target
from dicepress.blocks.chapters.note_tree import NotePlace, is_menu
from dicepress.blocks.chapters.source import ChapterFile
from dicepress.blocks.chapters.targets import Targets


def menu_places(sources: Sequence[ChapterFile], targets: Targets) -> dict[ChapterFile, NotePlace]:
    """A place for each note that a menu lists under a heading, or else with others under it or over it."""
    places: dict[ChapterFile, NotePlace] = {}
    for menu in (source for source in sources if is_menu(source.path.stem)):
        part = ""
        for at, node in enumerate(menu.tree.children):
            if node.type == "heading":
                # The heading at the very top is the menu's own title.
                part = "" if at == 0 and node.tag == "h1" else heading_words(node)
            elif node.type in ("bullet_list", "ordered_list") and node not in menu.unboxed_secrets:
                for entry in node.children:
                    notes = list(_linked(entry, menu, targets))
                    for note in notes:
                        if part:
                            places.setdefault(note, (part, note.name))
                        elif len(notes) > 1:
                            opener = notes[0].name.removesuffix(".md")
                            places.setdefault(note, (opener,) if note is notes[0] else (opener, note.name))
    return places


def _linked(entry: SyntaxTreeNode, menu: ChapterFile, targets: Targets) -> Iterator[ChapterFile]:
    for link in entry.walk():
        if link.type == "wiki_link" and (note := targets.file(split_target(link.info)[0], menu)):
            yield note
