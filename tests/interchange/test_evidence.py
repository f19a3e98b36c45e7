"""Which numbered rows are rolled, and which are steps, levels or figures."""

from pathlib import Path

import pytest
from interchange.tables_read import check, check_foreign, found, numbered, pipes, rows, shapes

from dicepress.interchange.checking import check_documents
from dicepress.interchange.documents import read_documents

CASES = Path(__file__).parents[1] / "cases" / "notes"


def items(count):
    return "".join(f"{number}. item {number}\n" for number in range(1, count + 1))


NOT_DICE = {
    "a list alone in its file": "# Gods\n\n" + items(6),
    "steps after a roll": "Roll a d6 for each trait. Then follow these steps:\n\n" + items(6),
    "steps under a die's name": "# D20 Tests\n\nA test goes like this.\n\n" + items(3),
    "twenty levels in a list": "## Features by level\n\n" + items(20),
    "a list after dice of damage": "It deals 1d6 fire damage.\n\n" + items(6),
    "a list after an attack roll": "Make an attack roll against each of them.\n\n" + items(6),
    "a list after a list that rolls": "1. Roll to hit.\n2. Roll at random.\n\n**Pangs:**\n\n" + items(12),
    "bullets long after a die": "You get 1d4 friends. Roll for each. They help. Pay them.\n\n- a\n- b\n- c\n- d\n",
    "half the faces of the die that is rolled": "Roll 1d12.\n\n" + items(6),
    "counts of heroes": "- 1-2 Heroes: once\n- 3-4 Heroes: twice\n- 5-6 heroes: thrice\n",
    "a count with an open end": "Roll well.\n\n" + numbered(" | ", "1,2,3,4+"),
    "bullets after a die in passing": "All other skills start out at 0 (d4).\n\n- a\n- b\n- c\n- d\n",
    "a track": "## Doom track\n\n" + numbered("# | Effect", range(1, 7)),
    "a calendar": "The months are:\n\n" + numbered("Number | Name", range(1, 13)),
    "hit dice": "Roll for each.\n\n" + numbered("Hit Dice | Saves", range(1, 11)),
    "the size of a pool": pipes("Number of dice | Success", "1 | half", "2 | most", "3 | more", "4 | all"),
    "figures that rise": "Roll well.\n\n" + pipes(" | XP", "1 | 0", "2 | 300", "3 | 900", "4 | 2,700"),
    "numbers both ways": "Roll well.\n\n" + pipes(" | 1 | 2", "1 | a | b", "2 | c | d", "3 | e | f", "4 | g | h"),
    "targets under a die": pipes("d20 | Armour", "10 | none", "12 | hide", "14 | mail"),
    "small figures under a die": pipes("Bag | d20", "Mine | 1", "Yours | 2", "Hers | 3"),
    "bands of a score": pipes("Size | Structure | Hull", "Small | 1-50 | a", "Large | 51-100 | b"),
    "bands of a percentage": pipes("Craft | Damage | Size", "1-30% | a | b", "31-100% | c | d"),
    "difficulties on a die": pipes("Task | 1d6", "easy | 2", "fair | 3", "hard | 4", "harder | 5", "worst | 7+"),
    "the ranges of some dice": "Roll d100.\n\n" + pipes("Span | How", "3-18 | a", "1-100 | b", "2-12 | c", "1-6 | d"),
    "a later column of ranges": "Roll as listed.\n\n" + pipes("Kit | Scrolls | Inks", "a | 1-2 | x", "b | 3-4 | y"),
    "a blank form": pipes("d4 | | d4 | ", "1 | | 3 | ", "2 | | 4 | "),
    "chances under dice": pipes("Score | 1d6 | 2d6", "2 | 33% | 3%", "4 | 67% | 17%", "6 | 100% | 42%"),
}
UNSURE = {
    "numbered rows": "## Gods\n\n" + numbered("# | Name", range(1, 7)),
    "a German article": "Die Werte sind die folgenden.\n\n" + numbered("Kraft | Bonus", "3-6,7-14,15-18"),
}
ROLLED = {
    "a die named in Spanish": (
        "Cuando los personajes lleguen al pueblo por el camino del norte y sea ya de noche, tira 1d4:\n\n" + items(4),
        [("1d4", 4)],
    ),
    "a die named in Japanese": ("1d4を振る。\n\n" + numbered("出目 | 反応", range(1, 5)), [("1d4", 4)]),
    "a bonus named further up": (
        "Roll 1d4 + your bonus.\n\n## Feast\n" + numbered("d4 | Outcome", range(1, 8)),
        [("d4 + modifier", 7)],
    ),
    "a table broken by a line of text": (
        pipes("d4 | Event | More", "1 | a | b") + "\nIt hurts.\n\n| 2 | b |\n| 3 | c |\n| 4 | d |\n",
        [("d4", 4)],
    ),
    "rows before a numbered section": ("D6 Result\n\n1-4 - a\n\n5 - b\n\n6 - c\n\n10 - The Bridge\n", [("d6", 3)]),
    "ranges inside a step": ("1. Pray.\n2. Roll d6:\n   - 1-2: a\n   - 3-6: b\n3. Rest.\n4. Eat.\n", [("d6", 2)]),
    "a wide die": (numbered("１Ｄ４ | 反応", range(1, 5)), [("1d4", 4)]),
    "levels that are rolled": ("Roll 1d4 for the level of the flood.\n\n" + items(4), [("1d4", 4)]),
    "two dice read from a grid": (
        "Roll 2d4.\n\n" + pipes(" | 1-2 | 3-4", "1-2 | a | b", "3-4 | c | d"),
        [("d4 * 10 + d4", 4)],
    ),
    "a list that Dice Roller rolls": ("`dice: [[notes#^omens]]`\n\n" + items(7) + "\n^omens\n", [("d7", 7)]),
    "bullets that Dice Roller rolls": ("`dice: [[notes^omens]]`\n\n- a\n- b\n- c\n\n^omens\n", [("d3", 3)]),
    "a column that Dice Roller rolls": (pipes("Soup", "eel", "rye") + "^soup\n\n`dice: [[#^soup]]`\n", [("d2", 2)]),
}


@pytest.mark.parametrize("name", ["not-dice.md", "steps.md", "values-under-a-die.md"])
def test_steps_and_look_up_tables_have_no_die(name):
    report = check_foreign(CASES / name).as_json()
    assert (shapes(report), found(report)) == ([], ["empty"])


def test_a_german_list_is_checked():
    (problem,) = check_foreign(CASES / "german-list.md").as_json()["problems"]
    assert (problem["severity"], problem["kind"], problem["values"]) == ("error", "overlap", [3])


@pytest.mark.parametrize("text", NOT_DICE.values(), ids=NOT_DICE)
def test_no_die_is_invented(tmp_path, text):
    report = check(tmp_path, text)
    assert (shapes(report), found(report)) == ([], ["empty"])


@pytest.mark.parametrize("text", UNSURE.values(), ids=UNSURE)
def test_weak_evidence_gives_a_warning_and_no_die(tmp_path, text):
    report = check(tmp_path, text)
    assert (shapes(report), found(report, "warning")) == ([], ["unread"])


@pytest.mark.parametrize(("text", "expected"), ROLLED.values(), ids=ROLLED)
def test_a_die_that_the_author_gives_is_found(tmp_path, text, expected):
    report = check(tmp_path, text)
    assert (shapes(report), report["problems"]) == (expected, [])


@pytest.mark.parametrize(
    "above",
    ["## Rumours", "## Folk\n\nChoose one or roll.", "# Random tables\n## Folk", "Roll on the Folk table.\n## Folk"],
)
def test_numbered_rows_that_are_left_to_chance_have_an_inferred_die(tmp_path, above):
    report = check(tmp_path, f"{above}\n\n" + numbered("# | Text", range(1, 7)))
    assert (shapes(report), found(report)) == ([("d6", 6)], ["inferred"])


@pytest.mark.parametrize("above", ["# Random tables\n## Folk", "**Elite Chart**"])
def test_a_list_that_is_called_a_table_has_an_inferred_die(tmp_path, above):
    report = check(tmp_path, f"{above}\n\n{items(6)}")
    assert (shapes(report), found(report)) == ([("d6", 6)], ["inferred"])


def test_the_highest_of_a_pool_is_not_one_die(tmp_path):
    report = check(tmp_path, "Roll your dice and take the highest.\n\n" + numbered("Result | Outcome", "1-3,4-5,6"))
    assert (shapes(report), found(report)) == ([(None, 3)], ["unread"])


def test_open_ended_results_with_no_die_have_no_odds(tmp_path):
    report = check(tmp_path, numbered("Result | Outcome", "1-2,3-9,10+"))
    assert (shapes(report), found(report)) == ([(None, 3)], ["unread"])


def test_an_inferred_die_prints_no_odds_against_the_authors_own(tmp_path):
    (tmp_path / "a.md").write_text(pipes("Roll | Bonus | Chance", "1 | a | 70%", "2-4 | b | 30%"))
    (document,) = read_documents(tmp_path)
    check_documents([document])
    assert document.tables[0].hides_odds


def test_a_table_of_the_highest_rolls_is_no_error(tmp_path):
    report = check(tmp_path, numbered("d20 | Critical", "17-18,19,20"))
    assert (shapes(report), found(report, "error")) == ([("d20", 3)], [])


@pytest.mark.parametrize("keys", ["1,5,12,20", "1-8,9+,Your score,20"])
def test_rows_that_may_mean_other_ranges_print_no_odds(tmp_path, keys):
    assert not found(check(tmp_path, numbered("d20 | Outcome", keys)), "error")
    (document,) = read_documents(tmp_path)
    check_documents([document])
    assert document.tables[0].hides_odds


def test_a_die_in_the_name_of_the_file_counts(tmp_path):
    assert shapes(check(tmp_path, items(8), "d8 Omens.md")) == [("d8", 8)]


def test_a_block_that_another_note_rolls_is_a_dice_table(tmp_path):
    (tmp_path / "Inn.md").write_text("Tonight: `dice: [[Food/Larder#^soup]]`")
    (tmp_path / "Larder.md").write_text("- eel\n- rye\n- oat\n\n^soup\n\nAlso:\n\n- salt\n- tar\n\n^stores\n")
    (table,) = check_foreign(tmp_path).as_json()["tables"]
    assert rows(table) == [("eel", "1/3"), ("rye", "1/3"), ("oat", "1/3")]


def test_a_list_inside_a_row_keeps_its_levels(tmp_path):
    (tmp_path / "camp.md").write_text(
        "## d2 Visitors\n\n1. A pedlar\n   - pins\n     - rusty\n   - hair\n2. A monk\n   1. lost\n"
    )
    assert [row.cells[0] for row in read_documents(tmp_path)[0].tables[0].rows] == [
        "A pedlar<br>- pins<br>&nbsp;&nbsp;- rusty<br>- hair",
        "A monk<br>1. lost",
    ]
