"""Rows that only look rolled, dice that are told in a roundabout way, and the marks that stand round them."""

import pytest
from books import pdf_text
from interchange.office_files import docx, paragraph, run
from interchange.tables_read import check, found, numbered, pipes, shapes
from printed_notes import note, printed, write_notes

import dicepress
from dicepress.interchange.documents import read_documents

BANDS = numbered("2d6 | Result", "10+,7-9,2-6")


def listed(count, line="{0}. Eel {0}"):
    return "".join(line.format(number) + "\n" for number in range(1, count + 1))


def dice_tables(folder, text):
    write_notes(folder, {"Fen.md": text})
    return [table for document in read_documents(folder) for table in document.tables if table.roll]


@pytest.mark.parametrize(
    ("words", "die"),
    [
        ("Roll 2d6. Each guide adds +1 to the roll.", "2d6 + modifier"),
        ("She rolls 2d6, with bonuses for gifts.\n\nThe fee is paid once.", "2d6 + modifier"),
        ("Roll 2d6 + Wits.", "2d6 + modifier"),
        ("Roll 2d6 and add them up.", None),
        ("Add a day to the journey. Then roll 2d6.", None),
    ],
)
def test_the_label_says_when_the_prose_adds_to_the_roll(tmp_path, words, die):
    assert [table.die for table in dice_tables(tmp_path, f"## Haggling\n\n{words}\n\n{BANDS}")] == [die]


def test_bands_under_dice_that_are_added_to_a_stat(tmp_path):
    words = "Roll 2d6 and add them together with the right stat.\n\nYour fate depends on the total rolled:\n"
    text = f"## Tests\n\n{words}- 1-6: Bad\n- 7-9: Mixed\n- 10+: Good\n- 12+: Grand\n"
    assert [table.die for table in dice_tables(tmp_path, text)] == ["2d6 + modifier"]
    assert not found(check(tmp_path, text), "error")


@pytest.mark.parametrize(
    "text",
    [
        "## Callings\n\nStart by choosing a calling from the list below.\n\n" + listed(20),
        "Each flaw earns 5 points.\n\n## Flaws\n\n" + listed(20),
        "Each watch, roll a d6 for an encounter. The six watches of a day are:\n\n" + listed(6, "- Watch of the eel"),
        pipes("Anzahl der Würfel | Erfolg", *(f"{count} | Gut {count}" for count in range(1, 11))),
        pipes("Кубики в руке | Шанс", *(f"{count} | {count * 9} %" for count in range(1, 11))),
        "Elige oficio, rasgos, armas, nombre, amigo, rival, tira los dados del oro, y ya está.\n\n" + listed(10),
    ],
)
def test_menus_counts_and_steps_get_no_die(tmp_path, text):
    assert not dice_tables(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("## Callings\n\nChoose a calling, or take one at random.\n\n" + listed(20), "d20"),
        ("## Names\n\nChoose a name.\n\n## Callings\n\n" + listed(20), "d20"),
        ("Roll a d6. The six results are:\n\n" + listed(6, "- An eel"), "d6"),
        ("Roll two D6 and add the results.\n\n" + "".join(f"{n} – Eel\n" for n in range(2, 13)), "2d6"),
        ("Roll the Tide Die (1d10/2).\n\n" + pipes("1 | 2 | 3 | 4 | 5", "a | b | c | d | e"), "d5"),
        ("Draw a map by rolling a handful of d6s and joining them based on results.\n\n" + listed(6), "d6"),
    ],
)
def test_dice_that_are_told_in_other_words(tmp_path, text, roll):
    assert [table.roll for table in dice_tables(tmp_path, text)] == [roll]


@pytest.mark.parametrize(("even", "odd"), [("Even", "Odd"), ("Evens", "Odds"), ("**Pair**", "**Impair**")])
def test_rows_for_odd_and_even(tmp_path, even, odd):
    (table,) = dice_tables(tmp_path, pipes("d6 | Bank", f"{even} | Left", f"{odd} | Right"))
    assert [[face for face in range(1, 7) if each.covers(face)] for each in table.ranges] == [[2, 4, 6], [1, 3, 5]]
    assert table.rows[1].cells == [f"{odd}: Right"]


def test_a_grid_with_words_for_labels_takes_both_dice(tmp_path):
    report = check(tmp_path, pipes("d2, d3 | Wet | Dry | Cold", "Day | a | b | c", "Night | d | e | f"))
    assert (shapes(report), found(report)) == ([("d2 * 10 + d3", 6)], [])


@pytest.mark.parametrize(("first", "second", "result"), [("row", "column", "right 1"), ("column", "row", "left 5")])
def test_the_prose_says_which_die_picks_the_column(tmp_path, first, second, result):
    grid = pipes(" | 1-3 | 4-6", *(f"{face} | left {face} | right {face}" for face in range(1, 7)))
    (table,) = dice_tables(tmp_path, f"Roll 2d6. The first die gives the {first}, the second the {second}.\n\n{grid}")
    assert [row.cells[0] for row in table.rows if row.range.covers(15)] == [result]


def test_an_order_may_link_to_a_note_that_is_only_a_list(tmp_path):
    write_notes(tmp_path, {"Wild Magic.md": listed(8), "Steps.md": listed(8)})
    tables = dice_tables(tmp_path, "See [[Steps]]. If it fails, roll on the [[Wild Magic|wild table]].")
    assert [(table.title, table.roll) for table in tables] == [("Wild Magic", "d8")]


def test_rows_in_one_paragraph_of_word_may_have_bold_numbers(tmp_path):
    rows = "<w:r><w:br/></w:r>".join(run(f"{face}:", "<w:b/>") + run(f" Eel {face}") for face in range(1, 7))
    report = check(tmp_path, docx(paragraph(run("Roll a d6:")), paragraph(rows)), "fen.docx")
    assert shapes(report) == [("d6", 6)]


def test_a_row_does_not_take_the_outer_bullets_after_it(tmp_path):
    (table,) = dice_tables(tmp_path, " * Roll 1d6:\n  * 1-3: You read\n  * 4-6: You do not\n * Who are you?\n")
    assert table.rows[-1].cells == ["You do not"]


def test_an_item_of_a_dice_table_can_be_embedded_alone(tmp_path):
    omens = "## Omens (d4)\n\n" + listed(4, "{0}. Heron {0} ^omen-{0}")
    result = printed(write_notes(tmp_path, {"Omens.md": omens, "Fen.md": "![[Omens#^omen-2]]"}))
    assert [result.text.count(f"Heron {number}") for number in range(1, 5)] == [1, 2, 1, 1]
    assert not result.messages


@pytest.mark.parametrize(
    "omens",
    [
        "## Omens (d4) {.secret}\n\n" + listed(4, "{0}. Heron {0} ^omen-{0}"),
        "## Omens (d4)\n\n" + listed(4, "{0}. Bird [Heron]{{.secret}} ^omen-{0}"),
        "## Omens (d4)\n\n" + listed(4, "{0}. Bird %%Heron%% ^omen-{0}"),
        "---\nsecret: true\n---\n## Omens (d4)\n\n" + listed(4, "{0}. Heron {0} ^omen-{0}"),
    ],
)
def test_an_embedded_item_keeps_its_secret(tmp_path, omens):
    write_notes(tmp_path, {"Omens.md": omens, "Fen.md": "Reeds.\n\n![[Omens#^omen-2]]"})
    assert "Heron" not in printed(tmp_path, "players").text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"v$\kern1px$2 and $a\mkern-3mu b$", "v2 and a b"),
        ("&#xNAN;**Level** counts.", "Level counts."),
        ("Roll 1d6.\n\n**1-3:** We go.\\\n**4-6:** They go.", "We go.\n"),
        (pipes("a | b", "c | d") + "\n: Tides {tbl-tides}\n", "Tides\n"),
        ("<blank>\n\nMud.\n\n```\n\n### Reeds\n\n\\page\n\n*Eels*\n\n```\n```\n", "Mud.\nReeds\n<page>\nEels"),
    ],
)
def test_marks_that_their_own_tools_hide(tmp_path, typed, shown):
    text = note(tmp_path, typed).text
    assert shown in text and "<blank>" not in text


def test_slides_are_not_passed_over_in_silence(tmp_path):
    (tmp_path / "Heroes.pptx").write_bytes(b"PK")
    (document,) = read_documents(tmp_path)
    assert [(each.severity, each.kind) for each in document.problems] == [("warning", "unread")]


@pytest.mark.parametrize(("die", "is_noted"), [("2d6 + Wits", True), ("2d6", False)])
def test_odds_that_leave_out_a_bonus_say_so(tmp_path, die, is_noted):
    (tmp_path / "Fen.md").write_text(f"| {die} | Result |\n|---|---|\n| 6- | Miss |\n| 7-9 | Cost |\n| 10+ | Hit |\n")
    (screen,) = dicepress.build([tmp_path / "Fen.md"], tmp_path / "out", only="screen").files
    assert ("Odds with +0." in pdf_text(screen.path)) == is_noted
