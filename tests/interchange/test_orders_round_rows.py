"""Rows as people jot them down, with the order to roll above them, below them or in a code block with them."""

import pytest
from interchange.tables_read import check, found, pipes, rows, shapes
from printed_notes import note

from dicepress.interchange.readers.markdown import read_markdown

PETS = ("Eel", "Owl", "Rat", "Bat")
BULLETS = "".join(f"- {pet}\n" for pet in PETS)
KEEP = pipes("Pet | Eats", *(f"{pet} | scraps" for pet in PETS))


def listed(form="{}. {}"):
    return "".join(form.format(number, pet) + "\n" for number, pet in enumerate(PETS, 1))


def printed_dice(text):
    return [table.die or table.roll for table in read_markdown(text, "a.md").tables if table.roll and not table.guessed]


@pytest.mark.parametrize(
    "text",
    [
        f"At each dawn (roll):\n\n{listed('{}- {}')}",
        f"Then roll a dice:\n\n{listed()}",
        f"At dusk the miller rolls the dice:\n\n{listed()}",
        f"Roll a d4:\n{listed('{}{}')}",
        f"Choose or roll one pet:\n\n{BULLETS}",
        f"Roll on this table:\n\n{BULLETS}",
        f"Roll on this table:\n\n{KEEP}",
        f"Roll or choose based on the season.\n\n{KEEP}",
        "d4 Pet d4 Pet\n1 Eel 3 Rat\n2 Owl 4 Bat\n\nThen rest.\n",
        f"Roll a d4:\n\n{KEEP}",
        f"Roll a d4 to pick one.\n\n{KEEP}",
        f"## Pets\n\n{listed()}\nRoll a d4 to pick one.\n\n## Food\n",
        f"## Pets\n\n{BULLETS}\nRoll a d4 on the list above.\n",
        pipes("# | Pet", "1 | Eel", "2 | Owl", "3 | Rat", "4 | Bat") + "\n(roll d4)\n",
        pipes("d4 | Pet", " | Eel", "2 | Owl", "3 | Rat", "4 | Bat"),
        f"```\nTHE FEN\n\nRoll for a pet:\n\n{listed()}\nThen rest.\n```\n",
        f"```\nTHE FEN\nPet (d4)\n\n{listed('{}- {}')}\nThen rest.\n```\n",
    ],
)
def test_the_rows_get_their_die_and_print_once(tmp_path, text):
    report = check(tmp_path, text)
    assert shapes(report) == [("d4", 4)]
    assert [(words[:3], chance) for words, chance in rows(report["tables"][0])] == [(pet, "1/4") for pet in PETS]
    assert printed_dice(text) == ["d4"]
    assert not found(report, "error")
    assert [note(tmp_path, text).text.count(pet) for pet in PETS] == [1] * 4


@pytest.mark.parametrize(
    "text",
    [
        f"Choose or roll one pet:\n\n{BULLETS}- Hen\n",
        f"Take a d6. Roll on this table:\n\n{BULLETS}",
        f"Roll a d6:\n\n{KEEP}",
        f"Roll a d4 for damage:\n\n{KEEP}",
        f"## Pets\n\n{listed()}\nRoll a d4 for damage.\n",
        f"## Pets\n\n{listed()}\nRoll a d4.\n\nOn a 1, it bites.\n",
        f"Roll a d4 for luck.\n\nPets\n{listed()}",
        f"```\nRoll a d6 to hit.\n\nThe party found:\n{listed()}```\n",
        "Then roll a dice:\n\n1-2: it bites\n3-4: it hisses\n",
        "Roll 1d6 to wade, and a die more for each pole.\n\n1-4: sink\n5-9: slip\n10-12: wade\n13-18: stride\n",
        "Suppose that it bites (d6: 1-2 arm, 3-4 leg, 5-6 head) and flees.",
    ],
)
def test_other_rows_get_none(text):
    assert not printed_dice(text)


def test_one_order_may_name_the_labels_of_several_lists():
    text = f"Roll a d4 for pet and steed.\n\nPet\n{listed('{} {}')}\nSteed\n{listed()}\nFood\n{listed()}"
    assert printed_dice(text) == ["d4", "d4"]


def test_the_first_band_may_start_below_its_dice(tmp_path):
    report = check(tmp_path, "To wade, roll 2d6:\n\n1-3: sink\n4-6: slip\n7-9: wade\n10-12: stride\n")
    assert rows(report["tables"][0])[0] == ("sink", "1/12")
    assert not found(report, "error")


def test_columns_that_are_lined_up_in_prose_stay_columns(tmp_path):
    text = "d4   Sky       Wind\n1-2  *Rain*    Due north\n3    Thin sun  None\n4    Fog       East\n\nThen rest.\n"
    (table,) = read_markdown(text, "a.md").tables
    assert (table.roll, table.headings, table.rows[1].cells) == ("d4", ["Sky", "Wind"], ["Thin sun", "None"])
    assert "Rain | Due north" in note(tmp_path, text).text


def test_wrapped_rows_in_a_code_block_stay_as_typed(tmp_path):
    text = "```\nTHE FEN\nRoll a d6:\n1-3: An eel\n     with *teeth*\n4-6: An owl\n```\n"
    assert [(table.roll, table.in_place) for table in read_markdown(text, "a.md").tables] == [("d6", True)]
    assert "with *teeth*" in note(tmp_path, text).text


def test_a_sum_that_gives_an_amount_is_no_modifier():
    above = "They may roll a d6 + 3 to see how many gems they find.\n\n"
    assert printed_dice(above + pipes("Roll | Ward", "1-2 | weak", "3-4 | fair", "5-6 | strong")) == ["d6"]


def test_dice_that_are_summed_are_rolled():
    text = "To wade, sum 2d6, and add your Grit.\n\n<= 6: sink\n7-9: slip\n10+: stride\n"
    assert printed_dice(text) == ["2d6 + modifier"]


@pytest.mark.parametrize(
    "text",
    [
        "Roll a d4: **1.** An *Eel*, **2.** An *Owl*, **3.** A *Rat*, **4.** A *Bat*",
        "<i>It bites. Roll a d4: 1) head; 2) arm; 3) leg; 4) foot.</i>",
    ],
)
def test_rows_in_a_paragraph_do_not_cut_its_emphasis_in_two(tmp_path, text):
    assert printed_dice(text) == ["d4"]
    assert "*" not in note(tmp_path, text).text


def test_several_dice_on_a_table_of_the_faces_of_one_are_read_one_by_one():
    items = "".join(f"{number}. Omen {chr(96 + number)}\n" for number in range(1, 21))
    assert printed_dice(f"At each turning, roll 2d20 on the table:\n\n{items}") == ["d20"]
    assert not printed_dice(f"At each turning, roll 2d20 for gold:\n\n{items}")


def test_lines_indented_under_an_item_that_names_their_die_are_its_rows(tmp_path):
    lines = "".join(f"        {pet} de casa.\n" for pet in PETS)
    text = f"**Bichos**\n    1. Amigo (rolar 1d4):\n{lines}    2. Inimigo (rolar 1d4):\n{lines}**Fim**\n"
    tables = read_markdown(text, "a.md").tables
    assert [(table.title, table.roll, len(table.rows)) for table in tables] == [
        ("Amigo", "1d4", 4),
        ("Inimigo", "1d4", 4),
    ]
    assert note(tmp_path, text).lines[-1] == "Fim"


@pytest.mark.parametrize(
    "text",
    [
        pipes("d8 | Fee", *(f"{rank} | {rank * rank} gp" for rank in range(2, 17))),
        pipes("d8 | Fee", *(f"{rank} | {rank * rank} gp" for rank in range(17, 31))),
        pipes("Little D6 | One die | Two dice", "Calm (5+) | 33% | 56%", "Keen (4+) | 50% | 75%"),
    ],
)
def test_prices_and_targets_under_the_name_of_a_die_are_not_rolled(text):
    assert printed_dice(text) == []


def test_a_score_that_is_used_to_modify_a_named_roll_is_its_modifier():
    table = pipes("2d6 | Mood", "2-5 | Cross", "6-8 | Wary", "9-12 | Warm")
    text = f"## Talk\n\nCharm is used to modify the ogre reaction roll.\n\n## Ogre Reaction Roll\n\n{table}"
    assert printed_dice(text) == ["2d6 + modifier"]
