"""The marks of plain text, the records of plug-ins, and dice that are meant for another roll."""

import pytest
from interchange.tables_read import check, numbered, shapes
from printed_notes import note, printed, write_notes

from dicepress.interchange.readers.markdown import read_markdown

SIX = "".join(f"{number}. {'eel' * number}\n" for number in range(1, 7))


def dice(text):
    tables = read_markdown(text, "notes.md").tables
    return [(table.die or table.roll).removeprefix("1") for table in tables if table.roll and not table.hides_odds]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("***Old mill\n\n** Cellar\n\n*Rats", ["Old mill", "Cellar", "Rats"]),
        ("The ***Mark*** lasts, and **so** does 2*3.", ["The Mark lasts, and so does 2*3."]),
        ("Eels* bite.\n\n*Not in winter", ["Eels* bite.", "*Not in winter"]),
        ("=== Cellar", ["Cellar"]),
        ("Cast *marsh light* for 2*3*4 turns.", ["Cast marsh light for 2*3*4 turns."]),
        ("Eels\\index{eel} bite, and so do pike\\index{pike}.", ["Eels bite, and so do pike."]),
        ("=======\nCellar\n~~~~~~~\nDamp.\n* * * * *\nDry.", ["Cellar", "Damp.", "<rule>", "Dry."]),
        ("Boat\t\tCost\nPunt\t\t5 sp\nBarge\t  9 sp", ["<table>", "Punt | 5 sp", "Barge | 9 sp"]),
        ("## 2\\. Rules\n\nSee C:\\notes\\-old.", ["2. Rules", "See C:\\notes\\-old."]),
    ],
)
def test_plain_text_loses_the_marks_that_shape_it(tmp_path, typed, lines):
    folder = write_notes(tmp_path, {"Fen.txt": f"The fen is wide.\n\n{typed}\n"})
    assert printed(folder / "Fen.txt").lines[1:] == lines


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (
            '```iron-vault-mechanics\nmove "[Wade](move:Wade)" {\n  roll "iron" action=3 vs1=4 vs2=9\n- "Wet"\n}\n```',
            ["Move: Wade", "Roll: iron, action 3 against 4 and 9", "Wet"],
        ),
        ("```iron-vault-character-stats\n```\nEel", ["Eel"]),
        ("```iron-vault-asset\nPunt\n```", ["Punt"]),
        ("We wait `iv-oracle:Omen|12|Crow|oracle:omen`.", ["We wait (Omen, 12: Crow)."]),
        ("We wait `iv-oracle:Omen`.", ["We wait (Omen)."]),
        ("```dialogue\nleft: Ash\nright: Bo\n\n< Row!\n# Later\n> No.\n```", ["Ash: Row!", "Later", "Bo: No."]),
        ("`BUTTON[a]` | `BUTTON[b]`\n\nEel | `BUTTON[c]` | Pike", ["Eel | Pike"]),
        ("Eel\n\n==== Cellar\n\nPike", ["Eel", "Cellar", "Pike"]),
        ("![Map](https://example.com/a.png ':class=wide')", ["Map"]),
    ],
)
def test_the_words_of_a_plug_in_print_without_its_marks(tmp_path, typed, lines):
    assert [line for line in note(tmp_path, typed).lines if not line.startswith("<sidebar>")] == lines


@pytest.mark.parametrize(
    "outcome",
    [
        "On a weak hit, roll on the following table.",
        "On a miss, you slip. If you are tired, roll on the following table.",
        "On a 6 or less, roll on the table below.",
    ],
)
def test_a_moves_bonus_is_not_added_to_the_roll_that_its_outcome_calls_for(outcome):
    table = numbered("d100 | Slip", "1-40,41-90,91-100")
    assert dice(f"When you wade, roll +iron.\n\n{outcome}\n\n{table}") == ["d100"]


@pytest.mark.parametrize("attack", ["tusks d6 (d8 in a charge)", "d6 tusks"])
def test_a_creatures_attack_is_no_die_for_the_list_below_it(attack):
    assert dice(f"* **Attacks:** {attack}\n* **Wants**\n\n{SIX}") == []


def test_an_action_before_an_order_to_roll_is_no_action_roll():
    assert dice(f"After each action roll the Fen die:\n\n{SIX}") == ["d6"]


def test_the_row_that_is_best_suited_is_no_best_die():
    assert dice(f"Take whatever is best suited.\n\n{numbered('d4 | Aim', range(1, 5))}") == ["d4"]


def test_the_totals_of_a_die_may_head_its_column(tmp_path):
    assert shapes(check(tmp_path, numbered("2-12 | Sky", "2-4,5-7,8-11,12"))) == [("2d6", 4)]
    assert shapes(check(tmp_path, numbered("2-12 | Sky", "13-14,15-17,18-19,20")))[0][1] == 5


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("**![](https://example.com/a.png)**\n\nEel", ["Eel"]),
        ("Eel *![[gone.png]]* and **<img src='https://example.com/a.png'>** pike", ["Eel and pike"]),
        ("`When it rains, wait.\n\nAsk a wizard`", ["When it rains, wait.", "Ask a wizard"]),
        ("In Hawai`i", ["In Hawai`i"]),
        ("It is $depth * speed$ long", ["It is depth × speed long"]),
        ("Eel\n\n## Cellar |\n\nPike", ["Eel", "Cellar", "Pike"]),
        ("* Eel\n* \\*\\*\\*\\*\n  \\*\\*\\*\\*", ["Eel"]),
    ],
)
def test_a_mark_that_holds_nothing_or_has_no_partner_is_dropped(tmp_path, typed, lines):
    assert note(tmp_path, typed).lines == lines


def test_braces_in_the_code_of_a_cell_leave_no_backslash_and_are_no_figure(tmp_path):
    typed = "| d2 | Sign |\n|-|-|\n| 1 | `{{ 1 + 1 }}` |\n| 2 | Eel |"
    assert "1 | {{ 1 + 1 }}" in note(tmp_path, typed).lines


@pytest.mark.parametrize("text", ["Eel\n---\nBites\nSwims\nHides\nSleeps", "Name: Eel\nBite: 2\nSwim: 3\nHide: 4"])
def test_a_card_in_plain_text_is_no_list_of_results(tmp_path, text):
    assert shapes(check(tmp_path, text, "Eel.txt")) == []


def test_a_list_in_plain_text_stays_one_though_an_entry_has_rows_of_its_own(tmp_path):
    text = "Rope\nIdol (d4: 1 fox, 2 cat, 3-4 owl)\nCup\nOar\n"
    assert shapes(check(tmp_path, text, "loot.txt")) == [("d4", 4)]
