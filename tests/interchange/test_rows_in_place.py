"""Rows in a sentence, a cell, a stat block or callouts print as typed, and are still read as a table."""

import pytest
from interchange.tables_read import check, check_foreign, found, pipes, rows, shapes
from printed_notes import note, write_notes

from dicepress.interchange.loading import load_foreign
from dicepress.interchange.readers.markdown import read_markdown

HURT = "They are hurt (roll d6: 1-2 arm, 3-4 leg, 5-6 head) and then they flee."
THIRDS = [("arm", "1/3"), ("leg", "1/3"), ("head", "1/3")]
BEASTS = ("Crow", "Owl", "Hare", "Toad")


@pytest.mark.parametrize(
    "text",
    [
        HURT,
        f"- Wet\n- {HURT}\n- Cold",
        f"> [!note] Ambush\n> {HURT}",
        HURT.replace("3-4 ", "\n3-4 "),
        pipes("Trap | Effect", f"Pit | {HURT}"),
        f"<table><tr><th>Trap</th><th>Effect</th></tr><tr><td>Pit</td><td>{HURT}</td></tr></table>",
        f"Roll d2:\n\n1. {HURT}\n2. Nothing",
        f"```statblock\nname: Eel\nac: 12\nhp: 4\ntraits:\n  - name: Bite\n    desc: {HURT}\n```",
        "It bites for 2 rounds [1d6: 1-2=arm, 3-4=leg, 5-6=head], if it can.",
        "Its sting lasts 2 rounds, and a d6 settles the place: 1-2 arm, 3-4 leg, 5-6 head",
        pipes("Trap | Effect", "Pit | d6: hurts 1-2: arm, 3-4: leg, 5-6: head"),
        "They are hurt (roll d6: arm (1-2), leg (3-4), head (5-6)) and then they flee.",
        "It takes 2 bites (d6 (1-2 arm, 3-4 leg, 5-6 head)) at dusk.",
        pipes("Trap | Effect", "Pit | Wound: roll d6 &#124; 1-2: arm / 3-4: leg / 5-6: head"),
    ],
)
def test_rows_inside_other_text_are_read(tmp_path, text):
    report = check(tmp_path, f"{text}\n")
    assert rows(report["tables"][-1]) == THIRDS
    assert not found(report)


@pytest.mark.parametrize("text", [HURT, f"- Wet\n- {HURT}", pipes("d2 | Effect", f"1 | {HURT}", "2 | Nothing")])
def test_the_sentence_prints_as_typed(tmp_path, text):
    assert note(tmp_path, f"# Fen\n\n{text}\n").text.count(HURT) == 1


def test_a_run_in_a_monster_stays_there_and_is_read(tmp_path):
    bite = "Roll d6: 1-2 arm, 3-4 leg, 5-6 head"
    text = (
        f"___\n> ## Eel\n> - **Armor Class** 12\n> - **Hit Points** 4\n> - **Speed** 5 ft.\n>\n> ***Bite.*** {bite}\n"
    )
    assert [rows(table) for table in check(tmp_path, text)["tables"]] == [THIRDS]
    book, _ = load_foreign(tmp_path / "notes.md")
    assert [bite in monster.text for monster in book.model.stat_blocks.values()] == [True]


def test_two_rows_straight_after_their_die_and_two_runs_in_one_paragraph(tmp_path):
    text = "It has a cap (d6: 1-3 red, 4-6 blue) and a pet (d4: 1 eel, 2 owl, 3-4 2d6 rats).\n"
    assert shapes(check(tmp_path, text)) == [("d6", 2), ("d4", 3)]


def test_the_title_is_the_label_or_else_the_row(tmp_path):
    text = "## Traps\n\n" + pipes("d2 | Effect", f"1 | Pit: {HURT}", f"2 | {HURT}")
    assert [table.title for table in read_markdown(text, "a.md").tables] == ["Traps", "Pit", "Traps: 2"]


@pytest.mark.parametrize(
    "form",
    [
        "::: secret\n{}\n:::",
        '<span class="secret">{}</span>',
        "%% {} %%",
        "## GM only\n\n{}",
        "> [!secret] {}",
        "**Secret:** {}",
    ],
)
@pytest.mark.parametrize("is_in_cell", [False, True])
def test_hidden_rows_stay_hidden(tmp_path, form, is_in_cell):
    text = form.format(HURT)
    if is_in_cell and "\n" in form:
        text = form.format(pipes("Trap | Effect", f"Pit | {HURT}"))
    elif is_in_cell:
        text = pipes("Trap | Effect", f"Pit | {text}")
    (tmp_path / "a.md").write_text(f"# Marsh\n\n{text}\n")
    is_hidden = "then they flee" not in note(tmp_path, f"# Marsh\n\n{text}\n", "players").text
    book, _ = load_foreign(tmp_path / "a.md")
    assert all(table.secret == is_hidden for table in book.model.tables.values() if table.roll)


@pytest.mark.parametrize(
    "form", ["> [!note]- {}\n> It is hungry.", "### {}\n\nIt is hungry.", "**{}** is hungry.", "{} comes by."]
)
def test_parts_with_no_numbers_under_a_die_that_picks_one(tmp_path, form):
    parts = "\n\n".join(map(form.format, BEASTS))
    (table,) = check(tmp_path, f"## Beasts\n\nYou can roll 1d4 to choose.\n\n{parts}\n")["tables"]
    assert (table["name"], table["roll"]) == ("beasts", "1d4")
    assert [text.split()[0] for text, _ in rows(table)] == list(BEASTS)
    for order in ("Roll 1d6 to choose.", "Roll 1d4 for damage.", "For each of these, roll 1d4:"):
        assert not check(tmp_path, f"## Beasts\n\n{order}\n\n{parts}\n")["tables"]


@pytest.mark.parametrize("rest", ["on a roll of 5-12 all is calm", "on a 5+ all is calm"])
def test_a_list_of_the_first_faces_whose_other_faces_are_told(tmp_path, rest):
    items = "".join(f"{number}. {beast}\n" for number, beast in enumerate(BEASTS, 1))
    report = check(tmp_path, f"Each hour roll 1d12; {rest}. Rain halves all travel.\n\n**Marsh Beasts**\n\n{items}")
    assert (shapes(report), found(report, "error")) == ([("1d12", 4)], [])


@pytest.mark.parametrize(
    "form",
    [
        "<details>\n<summary><b>{}. {}</b></summary>\nIt comes.\n</details>\n",
        "> [!note] {}. {}\n> It comes.\n\n",
        "### {}. {}\nIt comes.\n",
    ],
)
def test_numbered_titles_of_boxes_and_headings_with_no_room_for_a_table(tmp_path, form):
    text = "## D4 Beasts\n" + "".join(form.format(*each) for each in enumerate(BEASTS, 1))
    report = check(tmp_path, text)
    assert ([rows(table) for table in report["tables"]], found(report)) == ([[(each, "1/4") for each in BEASTS]], [])
    assert note(tmp_path, text).text.count("It comes.") == 4


def test_rows_on_several_lines_of_a_stat_fence(tmp_path):
    desc = "\n\n      ".join([">-", "When hit, roll a d6 to see where:", "1-2: arm", "3-4: leg", "5-6: head"])
    text = f"```statblock\nname: Eel\nac: 12\nhp: 4\ntraits:\n  - name: Loose Limbs\n    desc: {desc}\n```\n"
    assert [(table["name"], rows(table)) for table in check(tmp_path, text)["tables"]] == [("loose_limbs", THIRDS)]


def test_a_table_that_prints_keeps_its_title(tmp_path):
    text = f"## Traps\n\nSo. {HURT}\n\n" + pipes("d2 | Effect", "1 | Pit", "2 | Net")
    assert [table.title for table in read_markdown(text, "a.md").tables] == ["Traps", "Traps (d6)"]


@pytest.mark.parametrize(
    "text",
    [
        "Roll 1d6 to see what is hurt:\n\n- 1-2: arm, 3-4: leg, 5-6: head",
        "Make the d6 rolls below.\n\nDepth: 1=a, 2=b, 3-6=c\n\n*Place*: 1-2 = arm, 3-4 = leg, 5-6 = head",
        "Roll 1d6 twice. Each wound lasts a day. 1-2=arm, 3-4=leg, 5-6=head",
        pipes("Trap | Effect", "Pit | Roll 1d6 to see where: 1-2:arm 3-4:leg 5-6:head"),
        pipes("Trap | Effect", r"Pit | \[roll d6\] arm (1-2), leg (3-4), or head (5-6)"),
    ],
)
def test_a_die_further_from_its_run(tmp_path, text):
    assert rows(check(tmp_path, f"{text}\n")["tables"][-1]) == THIRDS


@pytest.mark.parametrize(
    "text",
    [
        "Roll 1d4 for initiative. Sides act in turn. 1=elves, 2=orcs, 3=men, 4=rats",
        "Roll 1d4 for damage.\n\nIt is cold.\n\nRanks: 1=page, 2=squire, 3=knight, 4=lord",
        "Tusks (1d6) or a spit (2 yards), slow, green, wet, thin, old",
        "*For example*: Ann opens a door (roll 1d6: 1 both jump, 2 Ann jumps, 3-6 nobody does) and goes in.",
        "It deals 1d4 damage.\n\nRanks: 1=page, 2=squire, 3=knight, 4=lord",
        "Roll 1d4 for damage.\n\nRanks: 1=page, 2=squire, 3=knight, 4=lord",
    ],
)
def test_a_run_takes_no_die_that_has_another_use(tmp_path, text):
    assert not check(tmp_path, f"{text}\n")["tables"]


def test_a_run_in_japanese(tmp_path):
    text = "夜になる。1D4を振って天気を決める（1.雨、2.雪、3.霧、4.晴れ）。その後、寝る。\n"
    assert [text for text, _ in rows(check(tmp_path, text)["tables"][0])] == ["雨", "雪", "霧", "晴れ"]


def test_a_run_in_a_row_does_not_stand_for_the_list_that_another_note_rolls(tmp_path):
    files = {
        "Road.md": "At dusk, roll on [[Finds]].\n",
        "Finds.md": f"1. Ash\n2. Bone\n3. Cork\n4. Dust\n5. Eel\n6. {HURT}\n",
    }
    assert shapes(check_foreign(write_notes(tmp_path, files)).as_json()) == [("d6", 6), ("d6", 3)]
