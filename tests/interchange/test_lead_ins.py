"""Words that speak of rolling above a numbered list whose items no roll picks."""

import pytest
from interchange.tables_read import numbered
from interchange.test_changed_rolls import FACES, REACTIONS, listed, printed

from dicepress.interchange.readers.markdown import read_markdown


@pytest.mark.parametrize(
    "above",
    [
        "Roll a d6 when any of the following occurs:",
        "Roll for morale in the following situations:",
        "When to roll:",
        "Roll once on each of these tables.",
        "Roll a d6 for each attribute:",
        "To generate a random dungeon:",
        "Before you roll, answer the following:",
        "On a failed roll, the referee picks one of the following:",
        "Spend a d6 to do one of the following:",
        "Place a d6 on the card to track wounds:",
        "There are 1d6 guards here:",
        "Roll a d6 under your skill. The skills are:",
        "I rolled on the random table and got these:",
        "## Random encounter procedure",
        "## D6 System",
        "## Tiradas de dados",
        "Eine Probe wird so gewürfelt:",
        "Как делается бросок:",
    ],
)
def test_no_roll_picks_an_item(above):
    assert printed(f"{above}\n\n{listed(FACES)}") == []


@pytest.mark.parametrize(
    "above", ["Choose one, or roll:", "When you fumble, roll a d6:", "Roll a d6 for each room:", "Tira en esta tabla:"]
)
def test_a_roll_picks_an_item(above):
    assert printed(f"{above}\n\n{listed(FACES)}") == ["d6"]


@pytest.mark.parametrize("heading", ["Floor", "Watch", "Wounds"])
def test_things_that_are_counted_near_a_die(heading):
    assert printed(f"Roll a d6 each time.\n\n{numbered(f'{heading} | Fish', FACES)}") == []


@pytest.mark.parametrize(
    ("above", "heading", "keys", "rolls"),
    [
        ("Roll 2D6 and consult the chart.", "Score", REACTIONS, ["2d6"]),
        ("Roll a pair of d6:", "Roll", REACTIONS, ["2d6"]),
        ("Roll a d8 and a d12 and add them.", "Roll", "2-5,6-15,16-20", ["d8+d12"]),
        ("Roll a d20 and subtract your foe's d20.", "Result", "1-5,6-15,16-20", []),
    ],
)
def test_dice_told_in_other_words(above, heading, keys, rolls):
    assert printed(f"{above}\n\n{numbered(f'{heading} | Fish', keys)}") == rolls


def test_a_procedure_takes_no_die_from_an_earlier_paragraph():
    above = "Roll 1d6 to determine the minutes.\n\nThe procedure for haggling is as follows:"
    assert printed(f"{above}\n\n{listed(FACES)}") == []


def test_a_few_triples_are_no_table_of_digits():
    assert printed(numbered("Roll | Prize", "111,222,333,444,555,666")) == []


@pytest.mark.parametrize(
    ("above", "items"),
    [
        ("**1d2 Fen Bears**", ["Slow to anger", "They swim"]),
        ("**1d4 Ghouls**", ["AC 6, HD 2, Morale 9", "They hate light", "They dig", "They do not sleep"]),
        ("Leak check (1d4 ≤ 2) and repairs:", ["Patch", "Pump", "Tar", "Pray"]),
    ],
)
def test_bullets_that_number_the_faces_of_a_die_by_chance(above, items):
    assert printed(f"{above}\n\n" + "".join(f"- {item}\n" for item in items)) == []


def test_monsters_that_each_have_their_figures():
    assert printed("**1d4 Foes**\n\n" + "".join(f"- {'Eel' * n}: AC 6, HD {n}\n" for n in range(1, 5))) == ["d4"]


@pytest.mark.parametrize("mark", ["¹", "[^1]", "<sup>1</sup>"])
def test_a_footnote_on_a_die(mark):
    assert printed(numbered(f"d6{mark} | Fish", FACES) + "\n[^1]: At dusk.\n") == ["d6"]


@pytest.mark.parametrize(
    "above",
    [
        "## Fen Ape\n\n5 HP, 14 STR, fists (d6+d6)",
        "## Eel\n\n4 HP, 1 Armor, 8 STR, 12 DEX, 13 WIL, a long wet slap (d6)",
        "## Węgorz\n\n4 OCHR, 14 ZRE, ogon (k6)",
        "## Heron\n\n3 Grit, d4 STR, d8 DEX, Long Beak (d6)",
        "The warden has a staff of some power (d6) and can cast these at will:",
        "Roll a d6 under a stat to save.",
        "Roll a d6. If it is under your Wits you may ask one of these:",
        "Roll a d6 for coins, then buy from this list:",
        "Roll 1d6 to see how many of these are present:",
        "On a success (4+ on a d6) pick two:",
        "Things that modify the d6 roll:",
        "## Initiative\n\nEach side rolls 1d6.",
        "**Sneak Attack (1d6)**",
    ],
)
def test_a_die_with_a_use_of_its_own(above):
    assert printed(f"{above}\n\n{listed(FACES)}") == []
    assert printed(f"{above}\n\n" + "".join(f"- {'eel' * n}\n" for n in range(1, 7))) == []


@pytest.mark.parametrize(
    "above",
    [
        "4 HP, 12 STR, claws (d8). Each turn, roll a d6:",
        "Things in the pockets of a drowned man (1d6, or choose):",
        "Roll a D6!",
        "Use 1d6 for which.",
        "This table is rolled once a day.",
        "Lanza un dado de 6 caras.",
    ],
)
def test_a_die_that_is_the_lists_own(above):
    assert printed(f"{above}\n\n{listed(FACES)}") == ["d6"]


def test_items_that_name_their_own_results():
    items = "- If you roll a 1, it sinks\n- If you roll a 2, it lists\n- If you roll more, it floats\n- Bail often\n"
    assert printed(f"Roll a d4 for the raft:\n\n{items}") == []


@pytest.mark.parametrize(
    "above",
    [
        "Each blow is a die roll against one of your defences.",
        "Before a single die was rolled, the table had:",
        "To begin, a random player names a trouble, and the next has some ways out:",
        "Roll on the Tides table when the party:",
        "The reeve rolls 1d6 for the grain that is eaten. Then, pick 1:",
        "- Growth: 1d6 settlers arrive\n\n**Good Cheer**",
        "#### Eel Cellar (Room D6)",
        "So I roll 1d6 for each hut and I got:",
    ],
)
def test_a_roll_that_is_only_spoken_of(above):
    assert printed(f"{above}\n\n{listed(FACES)}") == []


def test_a_die_in_the_name_of_a_game_is_not_for_a_list_far_below():
    rules = "".join(f"Rule {'i' * n} holds.\n\n" for n in range(1, 9))
    assert printed(f"# 1d6 Fen Lite\n\n{rules}{listed(FACES)}") == []
    assert printed(f"# 1d6 Fen Lite\n\n{rules}Roll for a trade:\n\n{listed(FACES)}") == ["d6"]


def test_a_column_of_modifiers_is_no_roll_column():
    tables = read_markdown(numbered("Adjust roll | Task", "-1,0,+1"), "notes.md").tables
    assert [(table.keyed, table.problems) for table in tables] == [(False, [])]


def test_an_order_that_ends_in_and_roll():
    assert printed(f"When hurt, take a die and roll. Then read on.\n\n{numbered('# | Fish', '6,4-5,2-3,1')}") == ["d6"]


@pytest.mark.parametrize(
    "above", ["**Damage**: d4 / d6", "**Damage** 1d6 Dex", "Урон: 1d6, режущий", "### Clerc, dé de vie 1d6"]
)
def test_the_fields_of_a_weapon_or_a_class(above):
    assert printed(f"{above}\n" + "".join(f"{'Eel' * n}: wet\n" for n in range(1, 7))) == []
