"""Tables whose die is named far above them, or is written in a way that could be taken for another."""

import pytest
from interchange.tables_read import check, found, numbered, pipes, shapes
from printed_notes import note

from dicepress.interchange.documents import read_documents
from dicepress.interchange.roll_cells import range_in


def listed(count, mark="{}. "):
    return "".join(f"{mark.format(number)}Eel {number}\n" for number in range(1, count + 1)) + "\n"


def rolls(report):
    return [roll for roll, _ in shapes(report) if roll]


@pytest.mark.parametrize(
    ("cell", "ends"),
    [("1--2", (1, 2)), ("10---12", (10, 12)), ("3 -- 4", (3, 4)), ("-4--2", (-4, -2)), ("-14--12", (-14, -12))],
)
def test_two_hyphens_are_a_dash_unless_both_numbers_are_negative(cell, ends):
    assert range_in(cell).spans == (ends,)


def test_a_table_and_a_list_with_pandoc_dashes_have_no_fault(tmp_path):
    text = numbered("d6 | Tide", "1--2,3--5,6") + "\n## Wind (d6)\n\n- 1--3: Calm\n- 4--6: Gale\n"
    report = check(tmp_path, text)
    assert (shapes(report), found(report)) == ([("d6", 3), ("d6", 2)], [])


@pytest.mark.parametrize(("heading", "top"), [(r"\#d6", 12), ("# d6", 6), ("No. d6", 8)])
def test_a_count_of_dice_is_no_die(tmp_path, heading, top):
    rows = (f"{count} | {count * 7}" for count in range(1, top + 1))
    assert not rolls(check(tmp_path, pipes(f"{heading} | Chance of a six", *rows)))


def test_a_number_sign_before_a_die_may_only_head_its_faces(tmp_path):
    assert rolls(check(tmp_path, numbered("# d6 | Catch", range(1, 7)))) == ["d6"]


@pytest.mark.parametrize("heading", ["d00", "d%"])
@pytest.mark.parametrize("keys", ["10,20,30,40,50,60,70,80,90,00", "00,10,20,30,40,50,60,70,80,90"])
def test_a_tens_die_alone_has_ten_even_faces(tmp_path, heading, keys):
    report = check(tmp_path, numbered(f"{heading} | Hat", keys))
    assert not found(report)
    assert [row["chance"] for row in report["tables"][0]["rows"]] == ["1/10"] * 10


def test_a_table_for_any_number_of_dice_added_up_gets_no_single_die(tmp_path):
    text = "You may combine several luck dice in one roll.\n\n## Salvage\n\n" + numbered("Roll | Find", range(1, 31))
    report = check(tmp_path, text)
    assert (rolls(report), found(report, "warning")) == ([], ["unread"])


def test_lists_are_rolled_as_far_as_the_section_that_calls_them_tables(tmp_path):
    text = f"## Folk\n\nThe following tables describe a stranger.\n\n### Build\n\n{listed(10)}### Voice\n\n{listed(8)}"
    text += f"### Steps\n\n{listed(6)}### Guilds\n\n{listed(4)}## Laws\n\n{listed(10)}"
    assert rolls(check(tmp_path, text)) == ["d10", "d8"]


def test_lists_under_bullets_in_a_section_of_rolls_are_titled_by_their_bullets(tmp_path):
    text = "# Marsh Tables\n\nRoll a handful of dice.\n\n## Heron\n\n"
    text += f"* Size\n\n{listed(4, '    * {} ')}* Temper\n\n{listed(6, '    * {} ')}"
    (tmp_path / "notes.md").write_text(text)
    (document,) = read_documents(tmp_path / "notes.md")
    assert [(table.title, table.roll) for table in document.tables] == [("Size", "d4"), ("Temper", "d6")]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("Roll 1d6 for each foe. If its table has that row, use it.", ["1d6", "1d6"]),
        ("Roll 1d8 for each foe. If its table has that row, use it.", []),
        ("Roll 1d6 on a foe's table.\n\nRoll 2d6 on a chief's table.", []),
    ],
)
def test_tables_of_high_faces_take_the_one_die_that_their_file_tells(tmp_path, opening, expected):
    foes = (f"## Foe\n\n{'It bites. ' * 250}\n\n{numbered('Roll | Twist', keys)}\n" for keys in ("3,4,5,6", "5,6"))
    report = check(tmp_path, f"{opening}\n\n{''.join(foes)}")
    assert (rolls(report), found(report, "error")) == (expected, [])


def test_a_bullet_that_only_titles_a_table_is_not_printed_twice(tmp_path):
    rows = listed(4, "    * {} ")
    text = f"# Marsh Tables\n\nRoll a handful of dice.\n\n* Size\n\n{rows}* Temper\n\n{rows}    Herons hold grudges.\n"
    printed = " ".join(note(tmp_path, text).lines)
    assert (printed.count("Size"), printed.count("Herons hold grudges.")) == (1, 1)


def test_a_link_to_a_die_prints_as_its_name(tmp_path):
    assert note(tmp_path, "The ferryman rolls a [[d6]].").lines[-1] == "The ferryman rolls a d6."


@pytest.mark.parametrize("title", ["## Spare d6s", "## The d6's", "Spare d6s:"])
def test_bullets_about_several_dice_are_not_the_faces_of_one(tmp_path, title):
    assert not rolls(check(tmp_path, f"{title}\n\n{listed(6, '- ')}"))


@pytest.mark.parametrize("margin", ["", "> "])
def test_bullets_that_are_indented_by_a_tab_belong_to_the_one_above(tmp_path, margin):
    lines = ["- Eel", "\t- Smoked", "- Pike", "- Carp", "- Dab"]
    text = "## Catch (d4)\n\n" + "".join(f"{margin}{line}\n" for line in lines)
    assert shapes(check(tmp_path, text)) == [("d4", 4)]


def test_a_dash_after_a_roll_that_follows_on_does_not_mean_or_less(tmp_path):
    report = check(tmp_path, numbered("d8 | Catch", "2-,3,4-,5-,6,7-,8"))
    assert (shapes(report), found(report)) == ([("d8", 7)], [])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Roll 3d6 for each score, and look up the result on this table.", ["3d6"]),
        ("Roll 3d6 times, and consult this table for each.", ["d20"]),
        ("Roll 3d6 for your gold. Then consult this table.", []),
    ],
)
def test_a_die_that_is_looked_up_may_not_reach_every_row(tmp_path, words, expected):
    assert rolls(check(tmp_path, f"{words}\n\n" + numbered("Roll | Gift", range(1, 21)))) == expected


@pytest.mark.parametrize(
    ("words", "has_die"),
    [
        ("To act, roll 2d6, add your skill and compare.", True),
        ("To act, roll 2d6 + skill.", True),
        ("To act, roll 2d6 + skill. To pray, roll d20 + faith.", False),
        ("To act, roll 2d6.", False),
    ],
)
def test_totals_take_the_one_die_that_the_file_adds_to(tmp_path, words, has_die):
    table = numbered("Roll total | Blow", "5 or less,6-9,10-15,16+")
    report = check(tmp_path, f"# Rules\n\n{words}\n\n## Armour\n\nIt rusts.\n\n## Blows\n\n{table}")
    assert [roll[:3] for roll in rolls(report)] == (["2d6"] if has_die else [])
