"""Each way to name a die goes with each way to type the rows, wherever they stand."""

import random

import pytest
from printed_notes import printed, write_notes

from dicepress.interchange.readers.markdown import read_markdown

FINDS = ["Mud", "Eels", "Gas", "Fog", "Herons", "Leeches", "Lights", "Reeds"]
LEADS = [
    "### Finds (d8)",
    "### Finds `dice: 1d8`",
    "### Finds (d8)\n\nThe marsh is wide.\n\nFew come back.",
    "## Marsh (d8)\n\n### Finds",
    "Roll a d8 on each of the following tables.\n\n### Finds",
    "**Finds (d8)**",
    "**3. Finds (d8)**",
    "MARSH FINDS D8",
    "Each hour, roll a d8. The wardens keep to the causeway. Nothing comes twice.",
    "Roll a d8 to see what they find.\n\nNothing comes twice.",
    "Use a d8 to determine what they find:",
]
ROWS = [
    "{key}. {text}\n",
    "{key} {text}\n\n",
    "{key}- {text}\n",
    "&nbsp;&nbsp;{key}. {text}<br>\n",
    '<span class="face">{key}</span> {text}\n\n',
    "**{key}**\n{text}\n\n",
    "###### {key}\n{text}\n\n",
    "{text}: {key}\n",
    "- {text}\n",
    "- {text}\n\t- It is rare.\n",
    "{text}\n",
]
BOXES = [("", "", ""), ("> [!note] The marsh\n", "> ", ""), ("> [!row]\n>\n", ">> ", ""), ("{{note\n", "", "}}\n")]


def typed(row, texts=FINDS):
    return "".join(row.format(key=key, text=text) for key, text in enumerate(texts, 1))


def rolled(text):
    return [table for table in read_markdown(text, "Fen.md").tables if table.roll and not table.guessed]


def shapes(text):
    return [(table.roll.removeprefix("1"), len(table.rows)) for table in rolled(text)]


@pytest.mark.parametrize("row", ROWS)
def test_any_lead_goes_with_any_rows_in_any_box(row):
    chance = random.Random(row)
    for lead in LEADS:
        opening, margin, closing = chance.choice(BOXES)
        inner = "".join(margin + line for line in f"{lead}\n\n{typed(row)}".splitlines(keepends=True))
        text = f"# The fen\n\nIt is wet.\n\n{opening}{inner}{closing}\n## Next\n\nMore.\n"
        assert shapes(text) == [("d8", 8)], text
        assert [find for find, each in zip(FINDS, rolled(text)[0].rows, strict=True) if find not in each.cells[0]] == []


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("1. Finds (2d6)\n    2. Mud\n    3-11. Eels\n    12. Gas\n", ("2d6", 3)),
        ("It is wet.\n\n**Finds (d8)**\n\n" + typed('**{text}:** "They speak of it."\n'), ("d8", 8)),
        ("# Stock 2d4\n2 - Mud\n3-7 - Eels\n8 - Gas\n\n1 - Fog\n2 - Reeds\n", ("2d4", 3)),
        ("## Finds (d6)\n\n1- Mud\n2-5- Eels\n6- Gas\n", ("d6", 3)),
        ("## Finds (d6)\n\n1-3. Mud 4-6. Eels\n", ("d6", 2)),
        ("## Finds (d8)\n\nFew come back.\n" + typed("{key} {text}\n\n"), ("d8", 8)),
        ("## Finds (d8)\n\n" + typed("### {text}\nIt is rare.\n\n"), ("d8", 8)),
        ("## Finds (d8)\n\n" + typed("{text}\n\n") + "The wardens never help.\n", ("d8", 8)),
        ("> Finds (d8)\n>\n> <ol>\n" + typed("> <li>{text}</li>\n") + "> </ol>\n", ("d8", 8)),
        ("## Fen\n\n```markdown\n| d8 | Find |\n|-|-|\n" + typed("| {key} | {text} |\n") + "```\n", ("d8", 8)),
        ("1. Pack.\n2. Go.\n\n   Finds (d8)\n\n" + typed("   1. {text}\n") + "\n3. Make camp.\n", ("d8", 8)),
    ],
)
def test_rows_in_an_odd_place_are_read(text, shape):
    assert shapes(text) == [shape]


def test_a_numbered_title_is_no_row_of_the_list_above():
    table = "**{}. Finds (d4)**\n" + typed("{key}. {text}\n", FINDS[:4])
    assert shapes(table.format(4) + "\n" + table.format(5)) == [("d4", 4), ("d4", 4)]


@pytest.mark.parametrize(
    "text",
    [
        "Roll a d8 for hit points. The callings are:\n\n" + typed("- {text}\n"),
        "## Words\n\nRoll a d8 to see what they find.\n\nIt is wet.\n\n" + typed("**{text}:** It is a thing.\n\n"),
        "## Traits (d8)\n\n" + typed("### {text}\n\n- Wet\n- Dry\n\n"),
        "For each round, players roll a d8.\n" + typed("Nobody takes the {text}.\n"),
        "## Damage (d8)\n\n" + typed("Once there was {text}. Then the wardens came with\n"),
        "## Eel (d8)\n\n" + typed("**{text}:** 12\n"),
        "Make a d6 table of your own. Keep it short.\n\nNr 1-3 are common.\n\nNr 4-5 are odd.\n\nNr 6 is deadly.\n",
        "Roll a d8 to see what they find.\n\n" + typed("- {text}\n", FINDS[:7]),
    ],
)
def test_a_count_alone_makes_no_table(text):
    assert shapes(text) == []


@pytest.mark.parametrize("row", ["{text}\n", "###### {key}\n{text}\n\n"])
def test_a_secret_in_such_a_row_stays_secret(tmp_path, row):
    texts = [*FINDS[:7], "Reeds. SECRET: an otter"]
    folder = write_notes(tmp_path, {"Fen.md": "## Finds (d8)\n\n" + typed(row, texts)})
    assert "otter" in printed(folder).text
    players = printed(folder, "players").text
    assert "Herons" in players
    assert "otter" not in players


@pytest.mark.parametrize("mark", ["*", "**", "***", "_", "__"])
def test_rows_in_a_sentence_keep_their_figures_and_emphasis(tmp_path, mark):
    note = f"Roll 1d4: 1. Gold: 3, 2. {mark}Eel{mark}, 3. Pike, 4. Cod.\n"
    (table,) = rolled(note)
    assert [row.cells[0].strip("*_") for row in table.rows] == ["Gold: 3", "Eel", "Pike", "Cod."]
    assert not set("*_") & set(printed(write_notes(tmp_path, {"Fen.md": note})).text)


def test_a_table_in_a_fence_in_a_list_leaves_the_rest_of_its_note_whole(tmp_path):
    rows = typed("   | {key} | **{text}** |\n")
    note = f"1. Set out.\n\n   ```markdown\n   | d8 | Find |\n   |-|-|\n{rows}   ```\n\n2. Camp.\n\n## Next\n\nMore.\n"
    text = printed(write_notes(tmp_path, {"Fen.md": note})).text
    assert "Reeds" in text
    assert not set("#*`") & set(text)


@pytest.mark.parametrize(
    "note",
    [
        "- Finds (d8)\n\n" + typed("\t**{key}.** {text}\n\t> It is rare.\n\n"),
        "- The marsh\n\n  ```ad-note\n  Finds (d8)\n" + typed("  {key}. {text}\n") + "  ```\n",
    ],
)
def test_a_table_in_an_item_leaves_no_marks_behind(tmp_path, note):
    text = printed(write_notes(tmp_path, {"Fen.md": note})).text
    assert "8 | Reeds" in text
    assert "`" not in text
    assert "> >" not in text


@pytest.mark.parametrize("row", ["{text}<br>", "• {text}<br>", "{text} ({key})<br/>", "({key}) {text}<br>"])
@pytest.mark.parametrize("lead", ["## Finds (d8)\n\n", "It is wet.<br>**Finds (d8)**<br>"])
def test_rows_may_have_only_line_breaks_between_them(tmp_path, lead, row):
    note = f"# Fen\n\n{lead}{typed(row)}<br>The wardens never help.\n"
    assert shapes(note) == [("d8", 8)]
    text = printed(write_notes(tmp_path, {"Fen.md": note})).text
    assert [text.count(words) for words in ("8 | Reeds", "never help", "wet")] == [1, 1, lead.count("wet")]


def test_a_numbered_title_is_no_row_of_the_grid_below():
    assert shapes("**3. Finds (d8)**\n\n| | |\n|-|-|\n" + typed("| {key} | {text} |\n")) == [("d8", 8)]


@pytest.mark.parametrize(
    ("sentence", "first_rows"),
    [
        ("Roll d4: mud (1), eels (2), gas (3), fog (4). The wardens come.", ["mud"]),
        ("Roll a d6: mud on 1-2, eels on 3-4, gas on 5-6, unless it rains.", ["mud"]),
        ("Roll a d4 for mud (1), eels (2), gas (3) or fog (4) and then go on.", ["mud"]),
        ("Roll 1d6 to see if it is a low tide (1-2), slack water (3-4), or high tide (5-6).", ["low tide"]),
    ],
)
def test_a_number_after_its_result_is_never_given_the_next(sentence, first_rows):
    assert [table.rows[0].cells[0] for table in rolled(sentence)] == first_rows


@pytest.mark.parametrize("label", ["**Finds (d8):** ", "Table 3: Finds (d8)\n\n"])
def test_a_label_far_down_a_section_keeps_its_die(label):
    rows = typed("{key}. {text} " if label.endswith(" ") else "{key}. {text}\n")
    (table,) = rolled("## Fen\n\n" + "It is wet.\n\n" * 9 + label + rows + "\n")
    assert (table.roll, table.in_place) == ("d8", False)


@pytest.mark.parametrize(
    "row",
    [
        "{key} - {key}0 {text}\n",
        "- {key}0 {text}\n",
        "{key}. `dice: [[{text}#^rows]]`\n",
        "{key}. Roll on the {text} table\n",
        "{key}. If you carry {text}, lose 1d4 of them.\n",
    ],
)
def test_what_the_rows_say_does_not_hide_them(row):
    assert shapes("# Fen\n\nRoll 1d8:\n\n" + typed(row)) == [("d8", 8)]


def test_a_wrapped_line_that_opens_with_a_number_is_no_row():
    assert shapes("## Traps (d4)\n1) A pit, which does\n2 dice of harm.\n2) Darts\n3) Gas\n4) A block\n") == [("d4", 4)]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("|D10|Wound|\n|-|-|\n|00|Mud|\n|01-08|Eels|\n|09|Gas|\n", ["0", "1-8", "9"]),
        ("|d20|Luck|\n|-|-|\n|1-19|Mud|\n|🌟 **Nat 20**|Eels|\n", ["1-19", "20"]),
        ("## Hurts (D6)\n\n**1-2 MUD**\nRoll D6 more times.\n\n**3-6 EELS**\nThey bite.\n", ["1-2", "3-6"]),
        ("It is wet.\nFINDS (d4)\n1 Mud     3 Gas\n2 Eels    4 Fog\n", ["1", "2", "3", "4"]),
        ("Roll or choose (d4 each).\n\nA FIND...\n1. Mud    3. Gas\n2. Eels   4. Fog\n", ["1", "2", "3", "4"]),
    ],
)
def test_each_row_has_its_own_rolls(text, rolls):
    (table,) = rolled(text)
    assert [str(row.range) for row in table.rows] == rolls


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("2. Hall.\n\n3. Shrine. Each rolls d4:\n\n1 Mud\n\n2 Eels\n\n3 Gas\n\n4 Fog\n\n4. Tomb.\n", [("d4", 4)]),
        ("Roll one die.\n\n⚀ Mud\n⚁ Eels\n⚂ Gas\n⚃ Fog\n⚄ Herons\n⚅ Reeds\n", [("d6", 6)]),
        ("Lancia un dado a otto facce.\n\n" + typed("- {text}\n"), [("d8", 8)]),
        ("Each side rolls 1d8 for initiative, then acts in this order:\n\n" + typed("{key}. {text}\n"), []),
        ("## 💡 Tips for d8 weapons\n\n" + typed("{key}. {text}\n"), []),
    ],
)
def test_lists_among_rooms_orders_and_advice(text, found):
    assert shapes(text) == found
