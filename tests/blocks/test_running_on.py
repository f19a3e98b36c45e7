import re

import pytest
from printed_notes import write_notes

import dicepress
from dicepress.blocks.chapters.volume import read_chapters
from dicepress.blocks.writer import Writer
from dicepress.interchange.loading import load_foreign
from dicepress.pipeline.loading import load_book
from dicepress.views.zines import Box, Heading, Passage, walk

LONG = "The reeds stand taller than a rider, and the paths move with the tide.\n\n" * 90
VAULT = {
    "Travel.md": LONG,
    "Weather.md": "#rules\n\n# Foul weather\n\nRain.",
    "Beasts/Eel.md": "## Eel\n\nBites.\n\n## Lair\n\nMud.",
    "Beasts/Gull.md": "%% to write %%",
    "Beasts/Heron.md": "Hunts the [[Eel]].",
    "Beasts/Loot.md": "| d2 | Find |\n|---|---|\n| 1 | Bone |\n| 2 | Ring |",
    "Cult/Cult.md": "---\nsecret: true\n---\nThey meet at the mill.",
    "Cult/Miller.md": "Grinds.",
    "Cult/Reeve.md": "Counts.",
}


def chapters_of(book, audience="gm"):
    return read_chapters(Writer(book, audience, long=True), book.model.chapters, for_pages=True).chapters


def outline(book, audience="gm"):
    """Each chapter's title, and each heading after as many marks as its level."""
    lines = []
    for chapter in chapters_of(book, audience):
        headings = (item for item in walk(chapter.items) if isinstance(item, Heading))
        lines += [chapter.title, *(f"{'#' * item.level} {item.html}" for item in headings)]
    return lines


def notes(folder, files):
    return load_foreign(write_notes(folder / "fen", files))[0]


def test_short_notes_are_sections_of_their_folder_and_short_chapters_run_on(tmp_path):
    beasts, cult = (
        ["# Beasts", "## Eel", "### Lair", "## Heron", "## Loot"],
        ["# Cult", "## Cult", "## Miller", "## Reeve"],
    )
    assert outline(notes(tmp_path, VAULT)) == ["Travel", "# Foul weather", *beasts, *cult]


def test_long_notes_keep_their_own_pages_and_numbers(tmp_path):
    chapters = chapters_of(notes(tmp_path, {"Rules/Fight.md": LONG, "Rules/Flee.md": LONG, "Sea.md": LONG}))
    assert [(each.number, each.title) for each in chapters] == [("1", "Sea"), ("2", "Fight"), ("3", "Flee")]


def test_an_imported_book_has_the_same_chapters_and_keeps_a_secret_folder_from_the_players(tmp_path):
    direct = notes(tmp_path, VAULT)
    dicepress.import_tables([tmp_path / "fen"], tmp_path / "book.yaml")
    imported = load_book(tmp_path / "book.yaml", {})
    assert outline(imported) == outline(direct)
    assert outline(imported, "players")[-2:] == ["# Miller", "# Reeve"]
    assert not re.search("Cult|mill", repr([(each.title, each.items) for each in chapters_of(imported, "players")]))


def test_a_secret_note_says_so_under_its_title(tmp_path):
    items = chapters_of(notes(tmp_path, VAULT))[0].items
    texts = [item.html for item in items if isinstance(item, Heading | Passage)]
    assert texts[-7:-4] == ["Cult", "<i>For the referee</i>", "They meet at the mill."]


def test_a_books_own_chapters_do_not_run_on(tmp_path):
    write_notes(tmp_path, {"book.yaml": "title: Fen\nchapters: [a/b.md, a/c.md]", "a/b.md": "Mud.", "a/c.md": "Mud."})
    assert outline(load_book(tmp_path / "book.yaml", {})) == ["B", "C"]


def test_a_sites_menu_names_the_chapters(tmp_path):
    menu = "# Summary\n\n## Rules\n\n* [x](b.md)\n  * [y](a.md)\n"
    assert outline(notes(tmp_path, {"SUMMARY.md": menu, "a.md": "Mud.", "b.md": "Mud."}))[-3:] == [
        "# Rules",
        "## B",
        "## A",
    ]


@pytest.mark.parametrize(
    "link",
    [
        "[it](/play/)",
        "[it](/core-rules)",
        "[it](../rules/CoreRules.html)",
        "[it]({{ site.baseurl }}/old-name/)",
        "[it]({% link rules/02-core_rules.md %})",
        "[it]({{ '/how-to-play' | relative_url }})",
        "[it](/rules/)",
        "[it](app://obsidian.md/rules/02-core_rules.md)",
        "[it](obsidian://open?vault=Fen&file=rules%2F02-core_rules)",
        '<a href="/play/" target="_blank">it</a>',
    ],
)
def test_a_link_on_a_site_leads_to_its_page(tmp_path, link):
    rules = "---\ntitle: How to play\nslug: play\nredirect_from:\n  - /old-name/\n---\nRoll."
    (chapter,) = chapters_of(notes(tmp_path, {"index.md": f"See {link}.", "rules/02-core_rules.md": rules}))
    passage, title, _ = chapter.items
    assert passage.html == f'See <a class="ref" href="#{title.anchor}">it</a>.'


def test_a_link_to_the_root_leads_to_the_front_page_and_a_paragraph_gives_a_page_once(tmp_path):
    (chapter,) = chapters_of(notes(tmp_path, {"README.md": "Hello.", "b.md": "[Home](/) or [back](../)."}))
    assert chapter.items[-1].html == f'<a class="ref" href="#{chapter.anchor}">Home</a> or back.'


def test_empty_entries_and_the_frame_of_a_long_box_are_dropped_but_a_secret_keeps_its_frame(tmp_path):
    text = f"1. Oar\n2.\n3. Net\n4.\n\n::: handout\n{LONG}:::\n\n::: secret\n{LONG}:::\n"
    (chapter,) = chapters_of(notes(tmp_path, {"a.md": text}))
    boxes = [(item.kind, len(item.items)) for item in chapter.items if isinstance(item, Box)]
    assert (boxes, len(chapter.items)) == ([("ol", 3), ("secret", 90)], 92)
