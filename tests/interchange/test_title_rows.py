"""Grids with titles, notes and fillers among their rows, and roll cells in unusual spellings."""

import pytest
from interchange.tables_read import check, found, numbered, pipes, shapes

from dicepress.interchange.documents import read_documents

ROWS = ("1-2 | mud", "3-4 | dust", "5-6 | hail")


def tables(folder, text):
    (folder / "notes.md").write_text(text)
    return read_documents(folder / "notes.md")[0].tables


ONE_TABLE = {
    "a title in each cell": pipes("Omens | Omens", "d6 | Sky", *ROWS),
    "a title and its die in each cell": pipes("Omens (d6) | Omens (d6)", *ROWS),
    "a note in each cell": pipes("Omens (d6) | ", *ROWS, "Roll twice in the winter | Roll twice in the winter"),
    "a die under the header": "## Omens\n\n" + pipes("Roll | Sky", "d6 | ", *ROWS),
    "labelled rolls under a title": pipes("Omens (d6) | ", "1-2 (bad) | mud", "3-4 (fair) | dust", "5-6 (good) | sun"),
    "unnumbered rows under a title": pipes("Omens (d6) | ", *(f"{bird} | rain" for bird in "BCEFGH")),
    "a header and unnumbered rows": pipes("Omens (d6) | ", "Bird | Sky", *(f"{bird} | rain" for bird in "BCEFGH")),
    "a title that is merged leftwards": pipes("Omens | <", "d6 | Sky", *ROWS),
    "a bold title that goes on": "## Marsh\n\n**Omens (d6)** for the wet months only.\n\n" + pipes("d6 | Sky", *ROWS),
    "a title over a roll in words": pipes("Omens | Omens", "Jet de d6 | Ciel", *ROWS),
    "two bands across": "## Omens\n\nRoll a d6.\n\n" + pipes("1-3 | 4-6", "mud | dust"),
}


@pytest.mark.parametrize("text", ONE_TABLE.values(), ids=ONE_TABLE)
def test_a_grid_is_one_table_under_its_title(tmp_path, text):
    assert [(table.title, table.roll) for table in tables(tmp_path, text)] == [("Omens", "d6")]
    assert not found(check(tmp_path, text))


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        (("Crow | rain", "Owl | frost"), ["", ""]),
        (("Crow | 2 days", "Owl | 3 days"), ["", ""]),
        (("Bird | Lasts", "Crow | 2 days", "Owl | 3 days"), ["Bird", "Lasts"]),
        (("**Bird** | **Sky**", "Crow | rain", "Owl | frost"), ["**Bird**", "**Sky**"]),
        (("Bird | Sky", "Crow | rain by the evening", "Owl | a hard white frost"), ["Bird", "Sky"]),
    ],
)
def test_the_row_under_a_title_is_a_header_only_if_it_looks_like_one(tmp_path, rows, header):
    assert [table.headings for table in tables(tmp_path, pipes("Omens | ", *rows))] == [header]


def test_stacked_tables_each_have_their_title_and_die(tmp_path):
    text = pipes("Omens (d6) | ", *ROWS, "Tides (d4) | ", "1-3 | low", "4 | high")
    assert [(table.title, table.roll) for table in tables(tmp_path, text)] == [("Omens", "d6"), ("Tides", "d4")]


@pytest.mark.parametrize("filler", ["&nbsp;", "-", "<br>"])
def test_a_filler_is_no_heading(tmp_path, filler):
    (table,) = tables(tmp_path, "Roll a d6.\n\n" + pipes(f"{filler} | {filler}", *ROWS))
    assert (table.key_heading, table.headings) == ("", [""])


def test_a_column_of_spaces_between_folds_is_dropped(tmp_path):
    text = pipes("d4 | Sky | &emsp; | d4 | Sky", "1 | a | &emsp; | 3 | c", "2 | b | &emsp; | 4 | d")
    assert [table.headings for table in tables(tmp_path, text)] == [["Sky"]]


@pytest.mark.parametrize(
    "form", ["from {} to {}", "de {} a {}", "von {} bis {}", "от {} до {}", "{}->{}", "{}ー{}", "{}.-{}.", '"{}-{}"']
)
def test_a_range_is_read(tmp_path, form):
    report = check(tmp_path, numbered("d6 | Sky", [form.format(1, 4), form.format(5, 6)]))
    assert (shapes(report), found(report)) == ([("d6", 2)], [])


@pytest.mark.parametrize(
    "keys",
    [
        "5↓,6-15,16↑",
        "..5,6..15,16++",
        "5--,between 6 and 15,16+",
        "5 ou -,entre 6 et 15,16 ou +",
        "Moins de 6,6-15,Plus de 15",
        "unter 6,6-15,über 15",
        "5 ou mais baixo,6-15,16 ou mais alto",
        "[1]-[5],[6]-[15],[16]-[20]",
        "16+,6-15,-5",
    ],
)
def test_the_ends_of_a_die_are_read(tmp_path, keys):
    report = check(tmp_path, numbered("d20 | Sky", keys))
    assert (shapes(report), found(report)) == ([("d20", 3)], [])


LAYOUTS = {
    "rolls under their results": ("Roll a d6.\n\n" + pipes("Mud | Dust | Hail", "1-2 | 3-4 | 5-6"), [("d6", 3)]),
    "rolls in the headings": (
        "Roll a d6.\n\n" + pipes("Mud (1-2) | Dust (3-4) | Hail (5-6)", "slow | dry | cold"),
        [("d6", 3)],
    ),
    "a die beside its rows": (pipes("d6 | 1-2 | mud", " | 3-4 | dust", " | 5-6 | hail"), [("d6", 3)]),
    "rows that are all numbered 1": (numbered("d4 | Sky", "1.,1.,1.,1."), [("d4", 4)]),
    "numbers above their results": (
        pipes("d4 Sky | d4 Sky", "**1**<br>mud | **3**<br>fog", "**2**<br>dust | **4**<br>hail"),
        [("d4", 4)],
    ),
    "two titles over their numbers": (
        "Roll a d4.\n\n" + pipes("Who calls? | | What for? | ", *(f"{n} | imp | {n} | salt" for n in range(1, 5))),
        [("d4", 4), ("d4", 4)],
    ),
    "averages for each die": (
        "Rank 1 rolls a d4.\n\n" + pipes(" | 0 | 1 | 2 | 3", "d4 | 2 | 3.3 | 4.6 | 5.6", "d6 | 2.6 | 4.2 | 5.8 | 6.8"),
        [],
    ),
    "a folded d10 that ends in 0": (
        pipes("d10 | Sky | d10 | Sky", "1-2 | mud | 6-8 | fog", "3-5 | dust | 9-0 | hail"),
        [("d10", 4)],
    ),
    "a fold whose rolls fall": (pipes("d4 | Sky | | ", "4 | mud | 2 | fog", "3 | dust | 1 | hail"), [("d4", 4)]),
    "pairs of pips": (numbered("d66 | Sky", [a + b for a in "⚀⚁⚂⚃⚄⚅" for b in "⚀⚁⚂⚃⚄⚅"]), [("d66", 36)]),
    "a d66 whose numbers are in its cells": (
        "Roll d66.\n\n" + pipes(" |" * 5, *(" | ".join(f"{a}{b} imp" for a in "123456") for b in "123456")),
        [("d66", 36)],
    ),
    "a d66 with no numbers": (
        "Roll d66:\n\n" + pipes(" |" * 5, *(" | ".join(f"{a}{b}" for a in "bcdfgh") for b in "aeiouy")),
        [("d66", 36)],
    ),
    "a kind between two dice": (
        pipes(
            "d4 | Kind | d4 | Sky", *(f"{a} | kind {'xabcd'[a]} | {b} | fog" for a in range(1, 5) for b in range(1, 5))
        ),
        [("d4 * 10 + d4", 16)],
    ),
    "a die over two roll columns": (
        pipes("Sky | d4 Roll | ", " | Bog | Fen", "mud | 1 | 1-2", "fog | 2-4 | 3-4"),
        [("d4", 2), ("d4", 2)],
    ),
    "a die under each heading": (
        pipes("Sky | Bog | Fen", " | d4 | d6", "mud | 1 | 1-2", "fog | 2-4 | 3-6"),
        [("d4", 2), ("d6", 2)],
    ),
    "a die over rolls that run across": (
        pipes("Land | Roll d6 | | ", " | 1-2 | 3-4 | 5-6", "Bog | mud | fog | ice", "Fen | sun | wind | hail"),
        [("d6", 3)],
    ),
    "a die for each row of ranges": (
        pipes("Land | Die | Mud | Fog", "Bog | d6 | 1-2 | 3-6", "Fen | d8 | 1 | 2-8"),
        [("d6", 2), ("d8", 2)],
    ),
    "stacked, with the rolls last": (
        pipes("Sky | d6", "mud | 1-2", "fog | 3-6", "Land | d4", "bog | 1-2", "fen | 3-4"),
        [("d6", 2), ("d4", 2)],
    ),
    "what each row needs on the die": (
        "## Foraging (d4)\n\n" + pipes("Land | Finds on", "Bog | 1-2", "Fen | 1-3", "Moor | 1", "Tor | 1"),
        [],
    ),
    "numbered cells and dashes": (
        "Roll a d4.\n\n" + pipes("Column 1 | Column 2", "1) mud | 4) ice", "2) fog | ---", "3) sun | ---"),
        [("d4", 4)],
    ),
    "the ends of each range in two columns": (
        "Roll a d20.\n\n" + pipes("Min | Max | Sky", "1 | 5 | mud", "6 | 15 | fog", "16 | 20 | ice"),
        [("d20", 3)],
    ),
    "a die over both ends": (pipes("d20 | | Sky", "1 | 5 | mud", "6 | 15 | fog", "16 | 20 | ice"), [("d20", 3)]),
    "the ends of levels": (pipes("Min | Max | Rank", "1 | 5 | page", "6 | 15 | squire", "16 | 20 | knight"), []),
    "levels in the headings": (pipes("Novice (1-4) | Adept (5-8) | Master (9-12)", "mud | dust | hail"), []),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_is_read(tmp_path, text, expected):
    assert shapes(check(tmp_path, text)) == expected


def test_a_row_with_no_cells_is_passed_over(tmp_path):
    body = "<tr><td>1-2<td>mud</tr><tr><td>3-4<td>dust</tr>"
    assert shapes(check(tmp_path, f"<table><tr><th>d4<th>Sky</tr><tr></tr>{body}</table>\n")) == [("d4", 2)]


def test_each_pair_of_stacked_tables_has_its_names(tmp_path):
    pair = ("d2 | Kit | d2 | Kit", "1 | axe | 1 | rod", "2 | bow | 2 | orb")
    text = pipes("Guard Kits | | Seer Kits | ", *pair, "Thief Kits | | Monk Kits | ", *pair)
    named = [(table.title, len(table.rows)) for table in tables(tmp_path, text)]
    assert named == [("Guard Kits", 2), ("Seer Kits", 2), ("Thief Kits", 2), ("Monk Kits", 2)]


def test_a_table_that_runs_on_keeps_the_words_of_both_headers(tmp_path):
    text = pipes("d8 | Fair", "1 | sun", "2 | haze", "d8 | Foul", "4-7 | fog", "8 | hail")
    assert [table.headings for table in tables(tmp_path, text)] == [["Fair / Foul"]]


@pytest.mark.parametrize("rule", [":–:|:–", ":|:", "___|___"])
def test_a_mistyped_rule_is_no_row(tmp_path, rule):
    report = check(tmp_path, "".join(f"| {line} |\n" for line in ("d6 | Sky", rule, *ROWS)))
    assert (shapes(report), found(report)) == ([("d6", 3)], [])
