"""Rows that do not fill the die that is named for them, though they would fill another."""

import pytest
from interchange.tables_read import check, found, numbered, shapes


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
