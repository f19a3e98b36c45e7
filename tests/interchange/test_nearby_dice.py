"""Dice that the words around a table name, the ways in which rows are numbered, and things that only look alike."""

import re

import pytest
from interchange.tables_read import check, found, numbered, pipes, rows, shapes

from dicepress.interchange.readers.markdown import read_markdown
from dicepress.interchange.which_die.die_names import without_dice

FISH = ("Eel", "Pike", "Carp", "Dab", "Cod", "Ray", "Ling")
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
FAR = "## Rest\n\n" + "It is so. " * 300 + "\n\n"


def keys_of(keys):
    if isinstance(keys, int):
        return range(1, keys + 1)
    return keys.split(",") if isinstance(keys, str) else keys


def listed(keys, mark=None):
    mark = mark or ("{}. " if isinstance(keys, int) else "- {}: ")
    return "".join(f"{mark.format(key)}{FISH[at % 7]}\n" for at, key in enumerate(keys_of(keys)))


def dice(tmp_path, text):
    """The rolls that the text's tables get. None of these tables has a fault."""
    report = check(tmp_path, text)
    assert not found(report, "error")
    return [re.sub(r"^1d", "d", roll) for roll, _ in shapes(report) if roll]


@pytest.mark.parametrize(
    ("above", "keys", "roll"),
    [
        ("Roll a d8 each watch.\n\nWolves are about, and it is cold out there in the hills.", 8, "d8"),
        ("Roll 1d5 per day:", 5, "d5"),
        ("## Magic Swords (d5)", 5, "d5"),
        ("Whoever has the lowest result rolls a d5:", 5, "d5"),
        ("Each of them has heard one of the rumours that go round the town (1d5).", 5, "d5"),
        ("**Roll: 1d8 + tier**", "1-3,4-8,9-11,12-14+", "d8 + modifier"),
        ("Roll 2d6:", "6 o menos,7-9,10 o más", "2d6"),
        (
            "# Feast\n\nEach rolls 1d6 + a bonus.\n\nThen roll on the Mishap table.\n\n## Mishap",
            "1-4,5-12",
            "d6 + modifier",
        ),
        ("Roll a four-sided die:", 4, "d4"),
        ("Roll two six-sided dice and add them.", range(2, 13), "2d6"),
        ("Roll or choose:", 4, "d4"),
        ("Use a d8 to find which of these the party meets when it comes to the gate of the town.", 8, "d8"),
        ("Roll 1d4 times on this table.", 6, "d6"),
        ("Roll a d10.", range(10), "d{0 to 9}"),
        ("Roll 2d6, one for tens and one for units.", D66, "d66"),
        ("Roll 2d6 and keep the highest.", "1-3,4-5,6", "2d6kh1"),
        ("Roll 1d20, adding 1 for each day.", "1-5,6-10,11-19,20-24,25+", "d20 + modifier"),
        ("Roll 1d6 (+2 at night).", 8, "d6 + modifier"),
        ("Roll 2d6 and:\n\n- add 1 by day\n- add 2 if you pay 2d10 gp\n\nThen:", "2,3-6,7-12,13+", "2d6 + modifier"),
        ("Roll 2d6 for the ground:", "2-4,5-7,8-9,10-11", "2d6"),
        ("Wirf einen W8, um zu sehen, wer die Gruppe in der Nacht am Feuer aufsucht.", 8, "d8"),
        ("Role 1d6 para saber o que o grupo encontra na estrada durante a noite.", 6, "d6"),
        ("Hoď 1k6 a zjisti, koho družina potká v noci na cestě do města.", 6, "d6"),
        ("1d6을 굴려 결정한다.", 6, "d6"),
        ("# Folk\n\nRoll a d4 on each of the following.\n\n## Hair", 4, "d4"),
        ("# Impresa\n\nPuoi usare le seguenti tabelle.\n\nTira un d6 per ognuna:\n\n## Chi", 6, "d6"),
        (f"When you fail, roll a d5 on the Backlash table.\n\n{FAR}## Backlash", 5, "d5"),
    ],
)
def test_a_table_or_list_takes_the_die_that_is_ordered_for_it(tmp_path, above, keys, roll):
    assert dice(tmp_path, f"{above}\n\n{listed(keys)}") == [roll]
    assert dice(tmp_path, f"{above}\n\n{numbered('# | Fish', keys_of(keys))}") == [roll]


@pytest.mark.parametrize(
    ("above", "keys"),
    [
        ("## Goblin (HD 1d6)", 6),
        ("## Sword (d6)", 6),
        ("## D3: Hall\n\nDust.\n\n## D4: Crypt", 4),
        ("You roll dice to attack. There are six kinds of attack:", 6),
        ("## Rolling Dice", 6),
        ("## Random Thoughts", 6),
        ("## At the Table", 6),
        ("## Craft Roll\n\nTo make an item:", 6),
        ("## Dungeon Key\n\nRoll for wandering monsters every two turns.", 12),
        ("## The Crypt\n\nThe numbers match those on the map.", 20),
        ("## Principles", 20),
        ("## Random Encounters\n\nWork through the list below, in order.\n\n### Encounter List", 6),
        ("## Knight\n\n*A fighter's subclass*", 20),
        ("Roll for stats:", 6),
        ("## Making a Roll", 6),
        ("Roll 1d4 + level for gold. You also get:", 5),
        ("Roll 2d6 twice and keep the higher total.", range(2, 13)),
        ("## Wound Table\n\nLook up the damage taken.", 12),
        ("## Loot\n\nThe party found:", 6),
        ("## Mishaps (by [sum])", range(2, 25)),
        ("Roll size depends on your Battery:", "1-20,21-40,41-60,61-80,81-100"),
        ("Your Strength gives you this bonus to rolls:", "3,4-5,6-8,9-12,13-15,16-17,18"),
        ("Roll a d6 for each point of skill and keep the best.", "1-3,4-5,6"),
        ("Roll your pool of d6s and count the sixes.", 6),
    ],
)
def test_numbered_things_near_talk_of_dice_get_no_die(tmp_path, above, keys):
    assert dice(tmp_path, f"{above}\n\n{listed(keys)}") == []
    assert dice(tmp_path, f"{above}\n\n{numbered('# | Fish', keys_of(keys))}") == []


@pytest.mark.parametrize(
    "above",
    [
        "### 4 Res | 9 Str | bite (d4)",
        "### Dagger (d4)",
        "Hit die: d4",
        "You find 1d4 of each:",
        "**1d4 goblins**",
        "### Might d4",
        "# W3: Hall\n\n# W4: Stair",
    ],
)
def test_bullets_are_not_counted_by_a_die_that_has_another_use(tmp_path, above):
    assert dice(tmp_path, f"{above}\n\n{listed(4, '- ')}") == []


@pytest.mark.parametrize(
    "text",
    [
        "## Delve Generator\n\n" + listed(6, "{}. Roll d6 on the table for "),
        "1. Roll 1d6 for your health.\n2. Start with:\n" + listed(6, "\t{}. "),
        "**Initiative**: Each side rolls d6, and the winner goes first.\n\n**Attacking**\n\n" + listed(6),
        "Roll a d6 for each of the following:\n\n" + listed(6),
        "Roll a d6, then spend:\n\n- 1 point: a\n- 2 points: b\n- 3 points: c\n- 6 points: d\n",
        "".join(f"{level}. {'Score up' if level % 4 == 0 else level * 'x'}\n" for level in range(1, 21)),
        numbered("Roll | Lore", "1-9,10-14,15-19,20-24"),
        pipes("Value | 1d4 | 2d4", "1 | 25% | 0%", "2 | 50% | 6%", "3 | 75% | 19%", "4 | 100% | 38%"),
        "Würfle 3W6.\n\n" + numbered("Stärke | Gabe", "3-8,9-12,13-18"),
        numbered("Value | Debt", "1-15,16-25,26-35,36-45"),
        numbered("Town size | Market", "1-20,21-66,67-100"),
        numbered("DC (d20) | Task", "5,10,15,20"),
        "Roll 1d6 for its mood.\n\n" + numbered("Mana spent | Dead for", range(1, 7)),
        pipes("Roll | Player", "18 | Ann", "12 | Bo", "7 | Cy", "1 | Di"),
        pipes("Dice | Chance", *(f"{count} | {count * 15}%" for count in range(1, 7))),
        pipes("d4 | d6 | d8", *["weak | fair | good"] * 4),
    ],
)
def test_steps_amounts_and_scores_get_no_die(tmp_path, text):
    assert dice(tmp_path, text) == []


@pytest.mark.parametrize(
    "mark",
    [
        "{}-",
        "{}=",
        "* {}, ",
        "- Roll {}: ",
        "- On a roll of {}, ",
        "- **[{}]** ",
        "{}）",
        "・{}：",
        "- {} => ",
        "- {} -- ",
    ],
)
def test_ways_to_number_a_list(tmp_path, mark):
    (table,) = check(tmp_path, "Roll a d6:\n\n" + listed("1-2,3-5,6", mark))["tables"]
    assert rows(table) == [("Eel", "1/3"), ("Pike", "1/2"), ("Carp", "1/6")]


@pytest.mark.parametrize(
    "items",
    [
        "1. a\n2. b\n\n\\column\n\n3. c\n4. d\n",
        "1. a\n\nMore of a.\n\n2. b\n\nMore of b.\n\n3. c\n4. d\n",
        "1. a\n2. b\n3.\n4.\n",
        "```\n1: a\n2: b\n3: c\n4: d\n```\n",
        "- Roll 1d4\n- 1: a\n- 2: b\n- 3: c\n- 4: d\n",
        "- Roll for one\n1. a\n2. b\n3. c\n4. d\n",
        "1. a\n1. b\n1. c\n2. d\n",
        "1. Roll a d4:\n\t1. a\n\t2. b\n\t3. c\n\t4. d\n2. Rest\n",
        pipes(" | ", "1. a | 3. c", "2. b | 4. d"),
        pipes(" | ", "1. a | 2. b", "3. c | 4. d"),
    ],
)
def test_a_list_that_is_broken_up_or_laid_out_in_cells(tmp_path, items):
    report = check(tmp_path, f"## Fish (d4)\n\n{items}")
    assert (shapes(report), found(report)) == ([("d4", 4)], [])


@pytest.mark.parametrize("form", ["- {1} ({0})\n", "- {1}: {0}\n"])
def test_ranges_that_come_after_their_items(tmp_path, form):
    items = "".join(map(form.format, ("1-2", "3-5", "6"), FISH))
    (table,) = check(tmp_path, f"Roll a d6:\n\n{items}")["tables"]
    assert rows(table) == [("Eel", "1/3"), ("Pike", "1/2"), ("Carp", "1/6")]


@pytest.mark.parametrize("heading", ["No. (d6)", "1d4 damage"])
def test_a_last_column_of_figures_under_a_die_is_a_result(tmp_path, heading):
    assert dice(tmp_path, pipes(f"d4 | Foe | {heading}", *(f"{n} | Rat | {n}" for n in range(1, 5)))) == ["d4"]


@pytest.mark.parametrize(
    "text",
    [
        numbered("d20 | Lore", "1-9,10,15,20"),
        numbered("3d6 (drop lowest) | Fish", range(2, 13)),
        "## Fish (d8)\n\n1-2 Eel 5-6 Dab\n3-4 Pike 7-8 Cod\n",
    ],
)
def test_rows_that_may_have_been_misread_are_no_error(tmp_path, text):
    assert len(dice(tmp_path, text)) == 1


def test_words_between_items_stay_with_the_item_above(tmp_path):
    (table,) = read_markdown("## Fish (d2)\n\n1. Eel\n\nIt bites.\n\n2. Pike\n\nAll are wet.\n", "notes.md").tables
    assert [row.cells for row in table.rows] == [["Eel<br>It bites."], ["Pike"]]


@pytest.mark.parametrize(
    "keys",
    [
        "6以下,7〜9,10以上",
        "6 или меньше,7-9,10 или больше",
        "6 lub mniej,7-9,10 lub więcej",
        "bis 6,7-9,ab 10",
        "6<,7→9,10>",
        "-6,7-9,+10",
        "<6,7-9,>10",
        "2â€“6,7â€“9,10â€“12",
        "2:6,7:9,10-12",
    ],
)
def test_ways_to_write_a_range(tmp_path, keys):
    report = check(tmp_path, numbered("2d6 | Fish", keys))
    assert ([chance for _, chance in rows(report["tables"][0])], found(report)) == (["5/12", "5/12", "1/6"], [])


@pytest.mark.parametrize(
    ("heading", "keys", "roll"),
    [
        ("2x d6", range(2, 13), "2d6"),
        ("2D+DM", range(15), "2d6 + modifier"),
        ("1k3", 3, "d3"),
        ("d6, d6", D66, "d66"),
        ("d6 x d6", D66, "d66"),
        ("Kostka", 6, "d6"),
        ("d6+d8", [tens * 10 + units for tens in range(1, 7) for units in range(1, 9)], "d6 * 10 + d8"),
        ("Roll", "1-6,7-9,10-12", "2d6"),
        ("Roll", "1-3,4-6,7-9,10-12", "d12"),
        ("Roll", "Miss (6-),Hit (7-9),Feat (10+)", "2d6"),
    ],
)
def test_ways_to_head_a_roll_column(tmp_path, heading, keys, roll):
    assert dice(tmp_path, numbered(f"{heading} | Fish", keys_of(keys))) == [roll]


@pytest.mark.parametrize(
    ("above", "rolls"),
    [("Here come 1d4+2 of the pack.", ["d8"]), ("It attacks for 1d4 + STR.", ["d8"]), ("Roll for 1d4+2 foes.", [])],
)
def test_a_smaller_die_with_a_bonus_does_not_take_rows_that_fill_their_own(tmp_path, above, rolls):
    assert dice(tmp_path, f"{above}\n\n" + numbered("Roll | Fish", range(1, 9))) == rolls


def test_a_die_that_is_named_below_its_table(tmp_path):
    assert dice(tmp_path, listed(5) + "\nRoll a d5 on the list above.\n") == ["d5"]


def test_columns_for_day_and_night_are_both_rolled(tmp_path):
    table = pipes("Day | Night | Fish", "1-2 | 1 | Eel", "3-8 | 2-8 | Pike")
    assert dice(tmp_path, f"Roll a d8.\n\n{table}") == ["d8", "d8"]


def test_rows_of_ranges_by_depth_with_their_results_in_the_last_row(tmp_path):
    report = check(tmp_path, pipes("Depth | d6 | ", "1 | 1-5 | 6", "2 | 1-3 | 4-6", "Foe | Rat | Ogre"))
    assert list(map(rows, report["tables"])) == [[("Rat", "5/6"), ("Ogre", "1/6")], [("Rat", "1/2"), ("Ogre", "1/2")]]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (numbered("d20 | Fish", "1,2,3-5"), "gap"),
        (numbered("d20 | Fish", "1-10,11-20,20"), "overlap"),
        ("On any other roll the line is empty.\n\n" + numbered("d8 | Fish", "1-2,5-8"), "gap"),
        (numbered("d8 | Fish", "1-2,5-8") + "\nOtherwise the line is empty.\n", "gap"),
        ("On a 3-4 the line is empty.\n\n" + numbered("d8 | Fish", "1-2,5-8"), "gap"),
        (numbered("2d6 | Fish", "6 vagy kevesebb,7-9,10-12"), "gap"),
        ("Roll a d6.\n\n## Later\n\n" + numbered("Roll | Fish", "1-3,3-6"), "overlap"),
    ],
)
def test_a_gap_or_overlap_that_may_be_meant_is_a_warning(tmp_path, text, kind):
    report = check(tmp_path, text)
    assert (found(report, "error"), found(report, "warning")) == ([], [kind])


@pytest.mark.parametrize("keys", ["1-2,5-8", "1-6", "1-4,4-8", "1,1,2-8"])
def test_other_gaps_and_overlaps_are_errors(tmp_path, keys):
    assert found(check(tmp_path, numbered("d8 | Fish", keys)), "error")


@pytest.mark.parametrize("title", ["Dove (1d6 giorni di distanza)", "Wo (1W6 Tage entfernt)"])
def test_a_title_keeps_a_die_that_counts_days(title):
    assert without_dice(title) == title
