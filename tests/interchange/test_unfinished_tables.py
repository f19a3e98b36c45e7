"""Rows that do not fill the die that is named for them, though they would fill another."""

import pytest
from interchange.tables_read import check, found, numbered, shapes

from dicepress.interchange.readers.markdown import read_markdown


def items(count):
    return "".join(f"{face}. A heron calls {face} times.\n" for face in range(1, count + 1))


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("## Omens (d12)\n\n" + items(10), ("d12", 10)),
        ("## Omens (2d6)\n\n" + items(12), ("2d6", 12)),
        ("Roll a d8 on the table below.\n\n" + numbered("Roll | Omen", range(1, 7)), ("d8", 6)),
    ],
)
def test_they_keep_their_die_and_get_a_warning(tmp_path, text, shape):
    report = check(tmp_path, text)
    assert shapes(report) == [shape]
    assert (len(found(report, "warning")), found(report, "error")) == (1, [])


@pytest.mark.parametrize(
    "text", ["## Sword (d8)\n\n" + items(6), "## Omens (d20)\n\nThe marsh is wide.\n\n" + items(12)]
)
def test_a_few_rows_or_a_further_die_are_not_enough(tmp_path, text):
    assert shapes(check(tmp_path, text)) == []


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Roll d20. Subtract your Grit.\n\n" + numbered("Result | Hurt", "≤0,1-5,6-9,≥10"), ["d20 + modifier"]),
        (
            "## Hiring\n\nRoll on the table, adding your Charm modifier.\n\n### Inn\n\n"
            + numbered("d8 | Luck", "≤1,2-4,≥5"),
            ["d8 + modifier"],
        ),
        ("NA: 1d4, TT: C, XP: 50\n\n- Cold\n- Silent\n- Slow\n- Hungry\n", []),
        ("Roll 2d6.\n\n- Lower rolls (2-5) are kind\n- Middle rolls (6-8) are fair\n- Higher rolls (9-12) bite\n", []),
    ],
)
def test_the_words_above_decide_the_die(text, dice):
    assert [table.die for table in read_markdown(text, "Fen.md").tables if table.roll] == dice
