import pdfplumber
from interchange.tables_read import numbered, pipes

import dicepress

NOTES = f"""\
---
title: Marsh notes
---
Herons stand in {{{{ braces }}}}; see [the ferry](ferry.md#top) and ![a lost map](map.png).

## Omens

{numbered("d4 | Omen", "1-3,4")}^omens

## Gear

{pipes("Item | Cost", "Rope | 2,700")}
"""


def words(file):
    with pdfplumber.open(file.path) as pdf:
        return " ".join(" ".join(page.extract_text().split()) for page in pdf.pages)


def test_notes_print_as_a_screen_and_a_zine(tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    built = dicepress.load(tmp_path / "notes.md").build(tmp_path / "out")
    assert [problem.message for problem in built.problems] == [
        'there is no picture "map.png" in this folder',
        'the marks in "{{ braces }}" are not understood, and are left out',
    ]
    screen, zine = (words(next(file for file in built.files if file.kind == kind)) for kind in ("screen", "zine"))
    assert "row 1-3 75%" in screen
    assert "Rope 2,700" in screen
    assert "Herons stand in braces; see the ferry and a lost map." in zine
    assert "row 1-3 75%" in zine
    assert "^omens" not in zine


def test_a_table_in_a_chapter_is_checked_like_any_other(tmp_path):
    (tmp_path / "book.yaml").write_text("title: Marsh\nchapters: [one.md]\n")
    (tmp_path / "one.md").write_text("# One\n\n" + numbered("d6 | Omen", "1-2,4-6"))
    built = dicepress.load(tmp_path).build(tmp_path / "out")
    (problem,) = built.problems
    assert (problem.kind, problem.where[:2], built.files) == ("gap", (str(tmp_path / "one.md"), 6), ())
