"""Grids whose rolls are not simply in the first column, and the words that must survive their reading."""

import pytest
from interchange.tables_read import check, found, numbered, pipes, rows, shapes
from printed_notes import note

from dicepress.interchange.documents import read_documents
from dicepress.interchange.loading import load_foreign

ORDER = "Roll on the following table:\n\n"
FOUND = {
    "sideways under an order": (ORDER + pipes("Sky | 1-2 | 3-5 | 6", "Wind | calm | fresh | gale"), [("d6", 3)]),
    "sideways in two bands": ("Roll a d6:\n\n" + pipes("Sky | 1-3 | 4-6", "Wind | calm | gale"), [("d6", 2)]),
    "sideways with named faces": (pipes('Roll | "-" (1/2) | " " (3/4) | "+" (5/6)', "Toll | 8 | 9 | 7"), [("d6", 3)]),
    "sideways with no corner": ("## Wind (d3)\n\n" + pipes(" | 1 | 2 | 3", "Sail | up | half | down"), [("d3", 3)]),
    "sideways figures": ("Roll a d4:\n\n" + pipes("1 | 2 | 3 | 4", "10 | 50 | 20 | 90"), [("d4", 4)]),
    "sideways beside levels": (pipes("d6 | 1-2 | 3-4 | 5-6", "1 | rat | eel | owl", "2 | ox | elk | hag"), [("d6", 3)]),
    "rolls in the last row": (pipes("Foe | Rat | Eel", "Mood | shy | sly", "d6 | 1-2 | 3-6"), [("d6", 2)]),
    "ranges after a label": (
        pipes("Tide (or 1d6) | Boat", "**Low** (neap) · *1-2* | in", "Mid · 3-4 | near", "High · 5-6 | out"),
        [("1d6", 3)],
    ),
    "open ranges in brackets": (
        "Roll 2d6.\n\n" + pipes("Catch | Note", "None (6-) | a", "Some (7-9) | b", "Many (10+) | c"),
        [("2d6", 3)],
    ),
    "ranges before a label": (
        "Roll 2d6.\n\n" + pipes("Mood | Note", "2-6: Злой | a", "7-9: Тихий | b", "10-12: Добрый | c"),
        [("2d6", 3)],
    ),
    "rolls beside a count": (pipes("# | Foe | Roll", "1 | rat | 1-2", "2 | eel | 3-5", "3 | owl | 6"), [("d6", 3)]),
    "footnotes in rows": (
        pipes("d4 | Foe", "1-3 | rat", "4 | eel", "1 Rats come in threes | ", "Eels 2 bite in spring | "),
        [("d4", 4)],
    ),
    "a second roll under a row": (
        pipes("d6 | Find", "1-2 | Tool", "1-4 | spade", "5-6 | rake", "3-5 | Food", "1 | egg", "2-6 | eel", "6 | Coin"),
        [("d6", 3), ("d6", 2), ("d6", 2)],
    ),
    "two rolls for each level": (
        pipes(
            "Level | d6 | Coin | d6 | Gem",
            "1 | 1-3 | none | 1-5 | none",
            " | 4-6 | few | 6 | jet",
            "2 | 1-2 | few | 1-4 | jet",
            " | 3-6 | many | 5-6 | opal",
        ),
        [("d6", 2)] * 4,
    ),
    "ranges in cells, after a remark": (
        "Roll a d6.\n\n"
        + pipes("Guide | Fee | Lost | Late | Safe", "Boy | low | 1-2 | 3-4 | 5-6", "Hag | high | 1 | 2 | 3-6"),
        [("d6", 3)] * 2,
    ),
    "a third roll under a row": (
        numbered("d4 | Find", "1-2,1,1-3,4,2-4,3-4"),
        [("d4", 2)] * 3,
    ),
    "short columns of percentiles": (
        pipes("Poor | Rich | Fee", "01-60 | -- | 5", "61-100 | 01-30 | 10", "-- | 31-100 | 20"),
        [("d100", 3)] * 2,
    ),
    "names that once spanned columns": (
        pipes("Fen | Hill | | ", "d4 | Foe | d4 | Foe", "1-3 | rat | 1 | ox", "4 | eel | 2-4 | elk"),
        [("d4", 2)] * 2,
    ),
    "a row that heads a second roll": (
        pipes("d2 | d2 | Find", "1 | | Tools", " | 1 | spade", " | 2 | rake", "2 | | Coin"),
        [("d2 * 10 + d2", 4)],
    ),
    "natural after the number": (
        "Tira 1d20.\n\n" + numbered("Risultato | Effetto", "1 naturale,2-10,11-19,20 naturale"),
        [("1d20", 4)],
    ),
    "Fudge faces": (pipes("dF | Wind", "- | calm", "0 | fresh", "+ | gale"), [("dF", 3)]),
    "pairs of Fudge faces": (
        pipes("1dF, 1dF | Wind", *(f"{a}, {b} | gale" for a in "-0+" for b in "-0+")),
        [("dF * 3 + dF", 9)],
    ),
    "a square of Fudge faces": (
        pipes("2dF | Minus | Blank | Plus", *(f"{face} | a | b | c" for face in ("Minus", "Blank", "Plus"))),
        [("dF * 3 + dF", 9)],
    ),
}
NOT_FOUND = {
    "sideways with no word of rolling": pipes("Oars | 1-2 | 3-5 | 6", "Pace | slow | fair | swift"),
    "sideways levels": ORDER + pipes("Level | 1-2 | 3-5 | 6", "Pace | slow | fair | swift"),
    "amounts": "Roll a d6.\n\n" + pipes("Wait | Cost", "1-2 days | a", "3-4 days | b", "5-6 days | c"),
    "a list in each column": ORDER + pipes("Low | High", "1-3: a | 1-3: b", "4/5: c | 4/5: d", "6: e | 6: f"),
    "tiers": ORDER + pipes("Band | Loot", "Green (1-4) | a", "Tried (5-10) | b", "Old (11-20) | c"),
    "figures after names": "Roll a d4 for damage.\n\n" + numbered("Tool | Note", "Awl (1),Saw (2),Axe (3),Maul (4)"),
    "labelled levels": "Roll a d6.\n\n" + pipes("Level | Cost", "Low (1-2) | a", "Mid (3-4) | b", "High (5-6) | c"),
}


@pytest.mark.parametrize(("text", "expected"), FOUND.values(), ids=FOUND)
def test_found(tmp_path, text, expected):
    report = check(tmp_path, text)
    assert shapes(report) == expected
    assert set(found(report)) <= {"inferred"}


@pytest.mark.parametrize("text", NOT_FOUND.values(), ids=NOT_FOUND)
def test_a_grid_with_no_die_is_not_rearranged(tmp_path, text):
    assert shapes(check(tmp_path, text)) == []
    assert text.splitlines()[-1].strip("| ") in note(tmp_path, text).lines


def test_the_result_is_the_name_before_the_rolls(tmp_path):
    report = check(tmp_path, pipes("Foe | d4 | Hits", "Rat | 1-3 | 2", "Eel | 4 | 5"))
    assert [text for text, _ in rows(report["tables"][0])] == ["Rat", "Eel"]


def test_groups_of_rows_are_titled_by_their_label(tmp_path):
    text = pipes("Land | d4 | Foe", "Fen | 1-3 | rat", " | 4 | eel", "Hill | 1-2 | owl", " | 3-4 | ox")
    assert {"<table> Fen", "<table> Hill"} <= set(note(tmp_path, text).lines)


def test_a_column_with_one_mistyped_range_is_still_a_roll(tmp_path):
    keys = [f"{low}-{low + 9}" for low in range(1, 100, 10)]
    lines = [f"Job {key} x | {key} | {key.replace('81', '18')}" for key in keys]
    assert shapes(check(tmp_path, "Roll a d100:\n\n" + pipes("Job | Fen | Hill", *lines))) == [("d100", 10)] * 2


KEPT = {
    "a long remark": pipes("d2 | Foe", f"1 rat{' and on' * 40} heron | a", "2 | b"),
    "a run of short rows": pipes(" | ", "Flaws | ", "Lame | ", "heron | ", "Knack | Cost", "Nimble | 2"),
    "a footnote": pipes("d2 | Foe", "1 | rat", "2 | eel", "1 Or else a heron | "),
    "a corner": pipes("Pet heron | Lost | Late | Safe", "Boy | 01-20 | 21-40 | 41-00", "Hag | 01-10 | 11-20 | 21-00"),
    "a remark": pipes("Guide | Fee | Lost | Safe", "Boy | eel | 01-40 | 41-00", "Hag | heron | 01-20 | 21-00"),
    "a subtitle": pipes("Foes | ", "Beware of the heron | ", "d2 | Foe", "1 | rat", "2 | eel"),
}


@pytest.mark.parametrize("text", KEPT.values(), ids=KEPT)
def test_words_are_kept(tmp_path, text):
    assert "heron" in note(tmp_path, text).text


def test_the_heading_over_the_rolls_is_kept(tmp_path):
    (tmp_path / "a.md").write_text("## Fen\n\nRoll a d6:\n\n" + numbered("Temper | Deed", "1-2,3-5,6"))
    assert load_foreign(tmp_path / "a.md")[0].model.tables["fen"].columns["range"] == "Temper"


def test_a_secret_in_a_roll_cell_stays_secret(tmp_path):
    text = pipes("d2 | Foe", "1 (rat [heron]{.secret}) | a", "2 (eel) | b")
    assert "heron" not in note(tmp_path, text, "players").text


@pytest.mark.parametrize("form", ["{}\n\n{}", "**{}**\n\n{}", "## {}\n\n{}", "{1}\n: {0}\n"])
@pytest.mark.parametrize("number", ["3", "2–1"])
def test_a_caption_keeps_its_number(tmp_path, form, number):
    text = "# Fen\n\nMud.\n\n" + form.format(f"Table {number}: Winds", numbered("d2 | Wind", "1,2"))
    assert f"<table> Table {number}: Winds" in note(tmp_path, text).lines
    assert list(load_foreign(tmp_path / "Fen.md")[0].model.tables) == ["winds"]


def test_a_noncharacter_in_a_roll_cell_is_dropped(tmp_path):
    report = check(tmp_path, "d2,Foe\n1\uffff,rat\n2\ufdd0,eel\n", "foes.csv")
    assert (shapes(report), found(report)) == ([("d2", 2)], [])


def test_fudge_faces_print_as_typed(tmp_path):
    assert "+ | gale" in note(tmp_path, FOUND["Fudge faces"][0]).lines


def test_a_natural_roll_says_so(tmp_path):
    assert "Natural 20: eel" in note(tmp_path, pipes("d20 | Foe", "1-19 | rat", "Natural 20 | eel")).text


def test_several_columns_from_01_to_100_print_their_odds(tmp_path):
    bands = ("01-05", "06-20", "21-22", "23-50", "51-90", "91-100")
    text = pipes("Table: Rings | | ", "Poor | Rich | Ring", *(f"{band} | {band} | tin {band}" for band in bands))
    lines = note(tmp_path, text).lines
    assert "<table> Rings: Poor" in lines
    assert any(line.endswith("40%") for line in lines)


@pytest.mark.parametrize("table", ["Percentile | Size:0-40%,40-70%,70-100%", "2d6 | Luck:1&1,3-7,6&6"])
def test_rows_that_are_not_totals_are_no_error(tmp_path, table):
    assert found(check(tmp_path, numbered(*table.split(":"))), "error") == []


def test_tables_on_one_sheet_have_different_titles(tmp_path):
    blocks = [f"d2,Result,{last}\n1,rat,a\n2,eel,b\n" for last in ("Bait", "Lair", "Lair")]
    (tmp_path / "foes.csv").write_text(",,\n".join(blocks))
    titles = [table.title for table in read_documents(tmp_path / "foes.csv")[0].tables]
    assert titles == ["Foes: Bait", "Foes (2)", "Foes (3)"]


def test_an_html_caption_keeps_its_number(tmp_path):
    cells = "<tr><th>d2</th><th>Wind</th></tr><tr><td>1</td><td>calm</td></tr><tr><td>2</td><td>gale</td></tr>"
    assert "<table> Table 3: Winds" in note(tmp_path, f"<table><caption>Table 3: Winds</caption>{cells}</table>").lines
    assert list(load_foreign(tmp_path / "Fen.md")[0].model.tables) == ["winds"]


def test_a_title_keeps_the_roll_that_its_words_need(tmp_path):
    assert "<table> D4: Roll of 4" in note(tmp_path, "## D4: Roll of 4\n\n" + numbered("d2 | Foe", "1,2")).lines
