"""Rows in forms that are no Markdown list or table, which count only if they are just the faces of a named die."""

import json
import re

import pytest
from interchange.tables_read import check, found, pipes, rows, shapes

from dicepress.interchange.loading import load_foreign
from dicepress.markdown.audience import without_secrets

THIRDS = [("Crow", "1/3"), ("Owl", "1/3"), ("Hare", "1/3")]


def lines(form, between="\n"):
    pairs = zip(((1, 2), (3, 4), (5, 6)), ("Crow", "Owl", "Hare"), strict=True)
    return between.join(form.format(*span, text) for span, text in pairs)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "form",
    [
        "On a {}-{}, {}",
        "**On a {} or {}**, {}",
        "- If the result is {}-{}, {}",
        "Roll {}-{}: {}",
        "● {}-{}: {}",
        "-{}-{}: {}",
        "{}–{}—{}",
        "{}..{} {}",
        "- {} & {}: {}",
        "- {} a {}: {}",
        "\\[{}-{}\\] {}",
        "<b>{}-{}</b> {}",
        "{}-{}.- {}",
        "1. {}-{}: {}",
        "- {}.-{}. {}",
        "**{}-{}:**\n{}",
        "**{}-{}**\n\n{}",
        "{}-{}\n: {}",
        "* D6: {}-{}\n  * {}",
    ],
)
def test_any_form_of_key_will_do_under_its_die(tmp_path, form, between):
    report = check(tmp_path, f"Roll a d6:\n\n{lines(form, between)}\n")
    assert [rows(table) for table in report["tables"]] == [THIRDS]
    assert not found(report)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Wirf 1W6:\n\n" + lines("- Bei {}-{}: {}"), "Bei 1-2: Crow"),
        ("Roll d6:\n\n" + lines("**{2} ({0}-{1})**: it comes", "\n\n"), "Crow: it comes"),
        ("Roll d6:\n\n" + lines("### {2} ({0}-{1})\n\nIt comes.", "\n\n"), "Crow"),
        ("Roll d3:\n\n① Crow\n② Owl\n③ Hare", "Crow"),
        ("Roll d3:\n\n- 1 - 2 crows\n- 2 - 3 owls\n- 3 - 1 hare", "2 crows"),
        ("Roll d66:\n\nOn 11-26, Crow\nOn 31-46, Owl\nOn 51-66, Hare", "Crow"),
        ("Roll 1d6: 1-2 Crow; 3-4 Owl; 5-6 Hare.", "Crow"),
        ("Roll d6. On a 1-2 see 3-4 crows, on a 3-4 an owl, and on a 5-6 a hare.", "see 3-4 crows"),
        ("- Wet\n- **Omen (d3):** 1. Crow 2. Owl 3. Hare\n- Cold", "Crow"),
        ("**Omen:** 1d3 (1: Crow, 2: Owl, 3: Hare).", "Crow"),
        ("Omens d3<br>1. Crow<br>2. Owl<br>3. Hare", "Crow"),
        ("Roll d6:\n\n- Less than 3: Crow\n- 3-4: Owl\n- Over 4: Hare", "Crow"),
        (pipes("d9 | Omen", "1 2 3 | Crow", "4-5-6 | Owl", "7 (or more) | Hare"), "Crow"),
        (pipes("d6 | Omen", "🎲 1-2 | Crow", "d6=3-4 | Owl", "Otherwise | Hare"), "Crow"),
        (pipes("d3 | Omen", "1<br>2<br>3 | Crow<br>Owl<br>Hare"), "Crow"),
        (pipes("d3 Omens", "1 - Crow", "2 - Owl", "3 - Hare"), "Crow"),
    ],
)
def test_three_results(tmp_path, text, first):
    (table,) = check(tmp_path, f"{text}\n")["tables"]
    assert rows(table)[0] == (first, "1/3")
    assert [chance for _, chance in rows(table)] == ["1/3"] * 3


@pytest.mark.parametrize(
    "text",
    [
        "## Omens (d4)\n\nCrow\nOwl\nHare\nToad",
        "Roll d4:\n\na) Crow\nb) Owl\nc) Hare\nd) Toad",
        "Roll d4:\n\n1. Crow    3. Hare\n2. Owl    4. Toad",
        "## Omens (d4)\n\n" + pipes(" | ", "1 Crow | 3 Hare", "2 Owl | 4 Toad"),
    ],
)
def test_rows_with_no_numbers_or_in_columns(tmp_path, text):
    (table,) = check(tmp_path, f"{text}\n")["tables"]
    assert rows(table) == [(name, "1/4") for name in ("Crow", "Owl", "Hare", "Toad")]


@pytest.mark.parametrize(
    "text",
    [
        lines("On a {}-{}, {}", "\n\n"),
        "Roll a d8:\n\n" + lines("On a {}-{}, {}", "\n\n"),
        "Roll 1d6. On a 1-3 it is an arm, on a 4-6 a leg.",
        "Deals 1d6 damage: at level 1-2 once, at level 3-4 twice, at level 5-6 thrice.",
        "Roll 1d6 for damage. Levels 1-2 add one, levels 3-4 add two, levels 5-6 add three.",
        "Roll a d4 for initiative. Then: 1. Move. 2. Attack. 3. Cast. 4. Rest.",
        "Roll a d4 each day:\n\nDay 1: rain\nDay 2: sun\nDay 3: fog\nDay 4: snow",
        "## Goblin (d4)\n\nHe is small.\n\nHe is green.\n\nHe hates elves.\n\nHe runs.",
        pipes("4D6+12 | 3D6 | 2D6", "25 | 10-11 | 7"),
    ],
)
def test_lookalikes_get_no_die(tmp_path, text):
    assert not [roll for roll, _ in shapes(check(tmp_path, f"{text}\n")) if roll]


def test_the_words_around_rows_in_a_paragraph_stay(tmp_path):
    (tmp_path / "a.md").write_text("# Marsh\n\nIt bursts. Roll 1d6: 1-2 mud; 3-4 eels; 5-6 gas. Then all is still.\n")
    book, _ = load_foreign(tmp_path / "a.md")
    (table,) = book.model.tables.values()
    before, _, after = book.texts["a.md"].partition("![](#marsh)")
    assert "It bursts. Roll 1d6" in f"{before} {table.text}"
    assert after.split() == ["Then", "all", "is", "still."]


@pytest.mark.parametrize("form", ["::: secret\n{}\n:::", '<span class="secret">{}</span>', "%% {} %%"])
def test_rows_in_a_hidden_paragraph_stay_hidden(tmp_path, form):
    (tmp_path / "a.md").write_text(f"# Marsh\n\n{form.format('Hush. Roll d3: 1 mud, 2 eels, 3 gas. Hush.')}\n")
    book, _ = load_foreign(tmp_path / "a.md")
    assert all(table.secret for table in book.model.tables.values())
    assert without_secrets(book.texts["a.md"]).replace(">", "").split() == ["#", "Marsh"]


def test_a_square_of_words_under_a_named_corner_is_rolled_both_ways(tmp_path):
    grid = pipes("Verbs | 1 | 2 | 3 | 4", *(f"{n} | go | eat | run | see" for n in range(1, 5)))
    report = check(tmp_path, f"Roll 1d4 on each of the following tables.\n\n{grid}\n{grid}")
    assert [count for _, count in shapes(report)] == [16, 16]


def test_names_that_fill_a_grid_are_the_faces_of_the_die_in_its_title(tmp_path):
    grid = pipes(" | | | ", *(" | ".join(f"{first}{second}" for second in "aeio") for first in "BCDFG"))
    assert shapes(check(tmp_path, f"## Names (d20)\n\n{grid}")) == [("d20", 20)]


@pytest.mark.parametrize("is_numbered", [True, False])
def test_columns_that_name_different_dice_are_tables_of_their_own(tmp_path, is_numbered):
    cells = ["Name (d6) | Mood (d4)", *["Ann | sad"] * 4, *["Bob | "] * 2]
    grid = pipes(*(f"{number or 'Roll'} | {row}" if is_numbered else row for number, row in enumerate(cells)))
    report = check(tmp_path, grid)
    assert (shapes(report), found(report)) == ([("d6", 6), ("d4", 4)], [])


def test_faces_across_a_few_scores_are_turned_upright(tmp_path):
    grid = pipes("Strength | 1 | 2 | 3 | 4", "0 | Thin | Thin | Fit | Big", "1 | Thin | Fit | Big | Big")
    (table,) = check(tmp_path, f"## Build (Roll 1d4)\n\n{grid}")["tables"]
    assert (table["roll"], [text for text, _ in rows(table)]) == ("1d4", ["Thin", "Thin", "Fit", "Big"])


def test_a_list_inside_a_pasted_row_is_no_overlap(tmp_path):
    text = "d4 The mascot\n1-2. A parrot:\n     1. A budgie\n     2. A macaw\n3-4. A monkey\n"
    report = check(tmp_path, text, "ship.txt")
    assert (shapes(report), found(report)) == ([("d4", 2)], [])


def test_numbered_points_in_a_text_file_are_no_table(tmp_path):
    text = "The shield has these benefits.\n\n1) No darts\n2) No axes\n3) No arrows\n4) No stones\n"
    assert not check(tmp_path, text, "shield.txt")["tables"]


def test_a_home_made_json_table_names_its_die(tmp_path):
    entries = [{"range": [1, 2], "text": "Crow"}, {"range": [6, 6], "text": "Owl"}]
    (table,) = check(tmp_path, json.dumps({"title": "Omens", "die": "d6", "entries": entries}), "a.json")["tables"]
    assert (table["roll"], rows(table)) == ("d6", [("Crow", "1/3"), ("Owl", "1/6")])


def test_a_paragraph_may_come_between_a_list_and_its_label(tmp_path):
    text = "**D4 Omens**\n\nThe marsh folk say that it is a sign of ...\n\n1. Crow\n1. Owl\n1. Hare\n1. Toad\n"
    assert [(table["name"], table["roll"]) for table in check(tmp_path, text)["tables"]] == [("omens", "d4")]


def test_rows_that_markdown_counts_before_rows_with_ranges(tmp_path):
    (table,) = check(tmp_path, "Roll 1d6:\n\n1. Crow\n1. Owl\n1. Hare\n4-6. Toad\n")["tables"]
    assert [chance for _, chance in rows(table)] == ["1/6", "1/6", "1/6", "1/2"]


def test_a_list_ends_with_its_box(tmp_path):
    box = "<details>\n<summary>D4 {}</summary>\nIt is a sign of ...\n\n1. Crow\n1. Owl\n1. Hare\n1. Toad\n</details>\n"
    report = check(tmp_path, box.format("Omens") + box.format("Dreams"))
    assert [(table["name"], rows(table)[-1][0]) for table in report["tables"]] == [
        ("omens", "Toad"),
        ("dreams", "Toad"),
    ]


def test_a_row_that_has_slipped_onto_the_line_above(tmp_path):
    report = check(tmp_path, "Roll a d6:\n\n1: Crow\n2: Owl. 3: Hare. 4: Toad\n5: Eel\n6: Newt\n")
    assert [text for text, _ in rows(report["tables"][0])] == ["Crow", "Owl.", "Hare.", "Toad", "Eel", "Newt"]


def test_a_long_run_with_slips_in_its_marks_under_a_dice_bot_s_die(tmp_path):
    run = "1. Ash, 2. Bay, 3. Box, 4. Elm 5. Fig 6. Fir, 7, Gum, 8 .Oak 9. Sal 10. Tea 11. Yew 12 Pine"
    (table,) = check(tmp_path, f"For a tree, perform an rd12 on the following list\n\n{run}\n")["tables"]
    assert [text for text, _ in rows(table)] == re.findall("[A-Za-z]+", run)
