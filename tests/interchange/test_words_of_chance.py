"""Rolls and words of chance near a table: those that give its die, and those that do not."""

import pytest
from interchange.tables_read import check, found, numbered, pipes
from interchange.test_changed_rolls import printed


def counted(count):
    return "".join(f"{number}. Eel{'s' * number}\n" for number in range(1, count + 1))


@pytest.mark.parametrize(
    "above",
    [
        "Roll 1d6 every hour. On a 1, roll on the table below.",
        "Roll a d20 each watch. On an 18 or higher, roll on this table:",
        "Roll d12 at dusk, and if the result is 1 then roll below.",
        "Roll a d100. There is a 15% chance of an encounter. If so, roll on the table below.",
        "Eels come on a 1 on 1d6. Roll on the table below.",
        "Würfle jede Stunde 1W6. Bei einer 1 würfle auf dieser Tabelle:",
    ],
)
def test_the_die_of_a_chance_check_is_not_the_tables(above):
    forms = (counted(8), numbered("Roll | Fish", range(1, 9)))
    assert [printed(f"{above}\n\n{form}") for form in forms] == [["d8"], ["d8"]]


@pytest.mark.parametrize(
    ("above", "dice"),
    [
        ("Roll 1d6 + Luck. On a 1, also roll for weather.", ["d6 + modifier"]),
        ("Roll a d20 on the table below. On a 1, roll for weather too.", []),
        ("Roll a d6. On a 6, roll again.", []),
    ],
)
def test_a_die_that_is_rolled_on_the_table_is_no_check(above, dice):
    assert printed(f"{above}\n\n{numbered('Roll | Fish', range(1, 9))}") == dice


@pytest.mark.parametrize(("count", "dice"), [(8, ["d8"]), (20, ["d20"]), (7, []), (23, [])])
def test_rows_that_are_only_titled_random_must_fill_a_usual_die(count, dice):
    assert printed(f"## Random Fish\n\n{numbered('# | Fish', range(1, count + 1))}") == dice


def test_the_name_of_a_roll_is_no_order():
    assert printed(f"When two anglers want one fish, use a Tugging Roll:\n\n{counted(4)}") == []


@pytest.mark.parametrize(
    ("above", "dice"),
    [
        ("Roll, or take the row that is best borne out by the story.", ["d6"]),
        ("Roll when they take the lower path.", ["d6"]),
        ("They come to a pool of black water.", ["d6"]),
        ("Roll a pool of six-sided dice.", []),
        ("Roll twice and take the lower result.", []),
        ("Roll three dice and use whichever is highest.", []),
    ],
)
def test_only_dice_are_kept(above, dice):
    assert printed(f"{above}\n\n{numbered('d6 | Fish', range(1, 7))}") == dice


def test_bands_for_the_best_die_of_the_last_section():
    table = numbered("Roll | Blow", "1-3,4-6,7-9,10-12")
    assert printed(f"## Force\n\nThe highest die gives the force.\n\n## Blows\n\n{table}") == []


def test_the_modifiers_of_an_ability_score():
    assert printed(pipes("Roll | Wits", "3 | -2", "4-8 | -1", "9-12 | 0", "13-17 | +1", "18 | +2")) == []


def test_ranges_from_01_to_100_are_a_d100():
    rows = ("Cook | 01-20 | 01-05", "Smith | 21-65 | 06-70", "Spy | 66-100 | 71-100")
    table = pipes("Trade | Marsh | Hills", *rows)
    assert printed(f"The column is based on your home.\n\n{table}") == ["d100", "d100"]


@pytest.mark.parametrize(
    ("above", "keys", "die"),
    [
        ("Make an rd24 for the fish:", range(1, 25), "d24"),
        ("Only the eels matter. I use a d4.", range(1, 5), "d4"),
        ("Roll 2 ordinary 6-side dice. Look up their sum + your Wits:", ["6-", "7-10", "11+"], "2d6 + modifier"),
    ],
)
def test_other_ways_to_name_a_die(above, keys, die):
    assert printed(f"{above}\n\n{numbered('# | Fish', keys)}") == [die]


@pytest.mark.parametrize(
    ("above", "count", "dice"),
    [
        ("D6 Catches\n\nThe net comes up full of ...", 6, ["d6"]),
        ("D6 Catches\n\nThe net comes up full of ...", 4, []),
        ("When a line snaps, roll a d6 to know what took it. That ends the day.\n\n**Takers**", 6, ["d6"]),
        ("## 3d20 Fish", 20, ["d20"]),
        ("## 2d6 Goblins", 6, []),
        ("Roll 1d6 + [bait]:", 8, ["d6 + modifier"]),
        ("The pike makes one melee attack (1d6).\n\n**Known Lairs**", 6, []),
        ("Pike: 1d6-2 are near.\n\nD6 What It Wants", 6, ["d6"]),
        ("## Fish Generator\n\nNot begun yet.\n\n**Work left:**", 6, []),
        ("Roll 3d6 in order for your six gifts:", 6, []),
        ("Roll and assign your attributes:", 6, []),
        ("Be sure to roll the following:", 4, []),
        ("## Dodge Roll", 6, []),
        ("## Weather Roll", 6, ["d6"]),
        ("Roll a d6 to see who starts.\n\n## Sequence of Play\n\nEach turn goes by.", 6, []),
        ("Los dados van en una bolsa grande que cualquiera de la mesa puede guardar entre dos partidas.", 6, []),
        ("Roll 1d8 for the catch. Reroll repeated results.", 8, ["d8"]),
        ("Roll on the table below. Think it over. Then tell the others.", 8, ["d8"]),
        ("**Lanzar:** 1d8 cada noche.\n\nVer el bestiario.", 8, ["d8"]),
        ("This roll determines its mood.", 8, ["d8"]),
        ("Find it by rolling on the table below, based on the tide:", 8, ["d8"]),
        ("To fish, you need to roll 1d6 on this list:", 6, ["d6"]),
        ("Esce un pesce casuale (rolla un D8) che nuota via. Specie note:", 8, ["d8"]),
        ("Atak zadaje 1k6 obrażeń:", 6, []),
    ],
)
def test_dice_round_a_plain_list(above, count, dice):
    assert printed(f"{above}\n\n{counted(count)}") == dice


@pytest.mark.parametrize(
    "order",
    [
        "Co noc gracz rzuca na tabelę [**Nocne ryby**](#nocne-ryby).",
        "Ogni notte tira un d8 sulla tabella “Nocne ryby” per i pesci.",
        "Würfle nachts auf der Tabelle Nocne ryby.",
    ],
)
def test_an_order_in_another_language_names_the_table(order):
    assert printed(f"## Noc\n\n{order}\n\n## Woda\n\nCicho.\n\n## Nocne ryby\n\n{counted(8)}") == ["d8"]


def test_no_die_is_inferred_if_the_first_row_has_lost_its_roll():
    assert printed(pipes("Roll | Fish", " | Pike", *(f"{roll} | Eel{'s' * roll}" for roll in range(3, 19)))) == []


def test_percentiles_of_a_measure_are_no_die():
    assert printed(numbered("Percentile | Size", "0-20%,20-70%,70-100%")) == []


def test_bands_for_a_roll_that_an_earlier_step_made():
    steps = (
        "## Roll\n\nRoll 3d20 and take the middle. That d20 is your result.\n\n## Look\n\nRead your roll on this chart:"
    )
    assert printed(f"{steps}\n\n{numbered('Roll | Catch', '1-4,5-8,9-12,13-16,17-20')}") == []


@pytest.mark.parametrize(
    ("above", "dice"),
    [
        ("The red die shows what it eats:", ["d6"]),
        ("All roll d8, and the lowest value rows. The others roll d6 for a:", ["d6"]),
        ("Roll a [bait](#bait).\n\n## Bait", ["d6"]),
        ("Roll a [Bait Check](#bait).\n\n## Bait", []),
    ],
)
def test_other_ways_to_order_a_roll(above, dice):
    assert printed(f"{above}\n\n{counted(6)}") == dice


@pytest.mark.parametrize(
    "above",
    [
        "Roll 2d6 and add the result together.",
        "Deduct an hour from its total burning time.",
        "Add to the price bonus on Table 4.",
    ],
)
def test_sums_that_are_no_modifier(above):
    assert printed(f"{above}\n\n{numbered('2d6 | Fish', '2-5,6-8,9-12')}") == ["2d6"]


def test_a_count_of_rolls_is_not_the_die():
    above = "Roll 4d4 for the size of the catch, then roll for each fish on the table below."
    assert "4d4" not in printed(f"{above}\n\n{numbered('# | Fish', '01-30,31-70,71-100')}")


@pytest.mark.parametrize(
    "text",
    [
        "## d6 Fish\n\n- **1** Eel.\n- **2** Pike. **3** Carp.\n- **4** Dab.\n- **5** Cod.\n- **6** Ray.\n",
        numbered("2d6 | Fish", "1&1,1-2,5-6,6&6"),
    ],
)
def test_rows_that_may_be_misread_give_no_error(tmp_path, text):
    assert found(check(tmp_path, text), "error") == []


@pytest.mark.parametrize(
    ("above", "die", "keys"),
    [
        ("It is large. It bites with a bonus of +8. Use the table when it is hurt.", "d100", "1-30,31-90,91-100"),
        ("You gain a +2 bonus on the d20 roll that matches the fish.", "d8", range(1, 9)),
    ],
)
def test_a_bonus_for_another_roll(above, die, keys):
    assert printed(f"{above}\n\n{numbered(f'{die} | Fish', keys)}") == [die]


@pytest.mark.parametrize(("rule", "dice"), [("The highest die counts.", []), ("Be brave.", ["d6"])])
def test_a_move_in_a_game_that_reads_the_highest_die(rule, dice):
    text = f"## Rules\n\n{rule}\n\n## Lore\n\n{'Eels swim far. ' * 200}\n\n## Fishing\n\n"
    assert printed(text + numbered("Roll | Catch", "1-2,3-4,5,6")) == dice
