"""Orders to roll that a label, a question or a heading keeps apart from their rows."""

import pytest
from interchange.tables_read import numbered, pipes
from interchange.test_changed_rolls import BANDS, FACES, REACTIONS, listed, printed

from dicepress.interchange.readers.markdown import read_markdown

SIX = listed(FACES)


@pytest.mark.parametrize(
    ("order", "label"),
    [
        ("At dusk, roll 1d6 and tell the tale.", "Who is at the ferry?"),
        ("Each night someone rolls a d6 to get a prompt. Anyone may join in.", "You hear:"),
        ("Every tide has a table. Roll 1d6 and work the result in.", "Flotsam"),
        ("Roll d6x3", "WHO?"),
        ("Roll for hull, sail and crew.", "Hull:"),
        ("When the lamp gutters, roll the die, then say", "“I saw…”"),
        ("2D6 Fen Villages\n\nJoin the results of both tables.", "**Trades**"),
    ],
)
def test_an_order_before_a_label(order, label):
    assert printed(f"{order}\n\n{label}\n\n{SIX}") == ["d6"]


def test_the_order_holds_for_a_run_of_labelled_lists():
    lists = "".join(f"{label}\n\n{SIX}\n" for label in ("Who calls?", "What do they want?", "Why now?"))
    assert printed(f"Roll 1d6 and tell the tale.\n\n{lists}That is all there is.\n\nWho won?\n\n{SIX}") == ["d6"] * 3


@pytest.mark.parametrize(
    ("order", "label"),
    [
        ("To act, roll a d6. You succeed on 4 or more.", "What can you do?"),
        ("Roll 1d6 for hit points.", "Who are you?"),
        ("Roll a d6 and take that many coins.", "Skills:"),
        ("Roll 1d8 and tell the tale.", "Who is at the ferry?"),
        ("Roll the die to beat your foe.", "What can you do?"),
    ],
)
def test_an_order_with_another_use(order, label):
    assert printed(f"{order}\n\n{label}\n\n{SIX}") == []


def test_an_order_under_an_earlier_heading_of_the_same_level():
    text = f"## Use\n\nRoll a d6 on each of the tables below.\n\n## Eels\n\n{SIX}\n## Owls\n\n{SIX}\n"
    assert printed(f"{text}## Thanks\n\nTo all.\n\n## Friends\n\n{SIX}") == ["d6", "d6"]


def test_an_order_that_has_had_its_tables_is_not_handed_on():
    assert printed(f"## Eels\n\nRoll a d6 on each of the tables below.\n\n{SIX}\n## Friends\n\n{SIX}") == ["d6"]


def test_a_list_of_modifiers_between_an_order_and_its_rows():
    perils = "".join(f"* {name}: d{sides}\n" for name in ("Fen", "Bog") for sides in (4, 6, 8, 10))
    text = f"Roll a d20 and a die for the land. Sum the d20 and that die:\n\n{perils}\nRead the rolled sum here.\n\n"
    assert printed(text + listed("1-5,6-10,11-20,21-30,31+")) == ["d20 + modifier"]


def test_a_bonus_that_names_its_charts():
    rule = "## Wounds\n\nBarbs give a +2 modifier to your roll on the specific Wound Chart.\n\n## Rest\n\nSleep.\n\n"
    charts = "".join(f"## {name} Chart\n\n{numbered('2d6 | Fish', REACTIONS)}\n" for name in ("Deep Wound", "Tide"))
    assert printed(rule + charts) == ["2d6 + modifier", "2d6"]


@pytest.mark.parametrize("kit", ["Materials:\nPencils\nSix-sided die (d6)", "Components:\n\n- Paper\n- A d6"])
def test_a_die_among_the_things_to_bring(kit):
    assert printed(f"{kit}\n\n{SIX}") == []


def test_materials_that_are_rolled():
    assert printed(f"Materials (d6):\n\n{SIX}") == ["d6"]


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        (numbered("d4 | Fish", "0,1,2,3"), "d{0 to 3}"),
        ("Roll 2d4 and read:\n\n" + listed("0,1,2,3,4,5,6"), "2d{0 to 3}"),
        ("Roll a d4 for a fish.\n\n" + numbered("Die | Fish", "0,1,2,3"), "d{0 to 3}"),
    ],
)
def test_dice_whose_faces_start_at_nought(text, roll):
    assert [table.roll for table in read_markdown(text, "notes.md").tables] == [roll]


@pytest.mark.parametrize(("keys", "roll"), [("2,3,4,5-6", "d6"), ("3,4,5,6,7,8,9,10,11,12", "2d6")])
def test_a_blank_first_roll_with_no_die_named(keys, roll):
    text = pipes("Die | Fish", " | eel", *(f"{key} | owl {key}" for key in keys.split(",")))
    (table,) = read_markdown(text, "notes.md").tables
    assert (table.roll, table.rows[0].key) == (roll, str(int(keys[0]) - 1))


def test_an_oracle_is_rolled_but_a_plain_list_of_answers_may_only_rank_them():
    answers = list(enumerate(["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"], 1))
    assert printed(pipes("Is it safe? | ", *(f"{face} | {answer}" for face, answer in answers))) == ["d6"]
    assert printed("".join(f"{face}. {answer}\n" for face, answer in answers)) == []


def test_a_label_that_gives_sums_for_its_die():
    rows = "".join(f"{face}. {'eel' * face}\n" for face in range(1, 12))
    assert printed(f"Wares: 1d6, +2 for a town, +5 for a city\n\n{rows}") == ["d6 + modifier"]


def test_a_die_whose_size_depends_on_a_spell():
    assert printed(f"One effect is taken at random (roll a d[dice*2]):\n\n{listed(BANDS)}") == []


def test_an_order_in_a_bullet_above_a_vague_label():
    assert printed(f"### Finds\n\n- Roll a d6 once per watch.\n\nResults:\n\n{SIX}") == ["d6"]


def test_a_move_whose_first_band_starts_at_one():
    assert printed("Roll 2d6. Be fair. Ask what could go wrong.\n\n" + listed("1-6,7-9,10+")) == ["2d6"]


@pytest.mark.parametrize(
    "above", ["Hoď 2k6 a použij nižší hodnotu.", "掷 2d6 取最低值。", "Rzuć 2k6 i weź wyższy wynik."]
)
def test_one_die_of_two_is_kept_in_other_languages(above):
    assert printed(f"{above}\n\n{numbered('d6 | Fish', FACES)}") == []


@pytest.mark.parametrize("above", ["How many herons? (d6) 3", "Ada: (I roll a d6.) 5!", "Roll d6 -> 4"])
def test_a_roll_that_has_been_made(above):
    assert printed(f"{above}\n\n" + "".join(f"- {'eel' * n}\n" for n in range(1, 7))) == []


def test_two_dice_whose_results_are_combined():
    assert printed(f"Roll 2d6 and combine the results.\n\n{SIX}") == ["d6"]


def test_a_dm_who_is_a_person_adds_nothing():
    assert printed("Roll 2d6. The DM asks what could go wrong.\n\n" + listed("1-6,7-9,10+")) == ["2d6"]


def test_a_note_that_says_what_to_modify_by():
    assert printed(f"{numbered('2d6 | Mood', REACTIONS)}\nModify based on: gifts, rank.\n") == ["2d6 + modifier"]
