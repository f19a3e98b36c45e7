"""A table from notes gives the row that its printed page gives for the same dice."""

import pytest
from books import run
from interchange.tables_read import check, found, numbered, rows


@pytest.mark.parametrize(
    ("header", "keys", "face", "row"),
    [("d10", "0-2,3-8,9", "3", "3-8"), ("d10", "0-2,3-8,9", "0", "0-2"), ("Roll", "00-24,25-99", "25", "25-99")],
)
def test_a_die_that_counts_from_zero_is_read_as_it_falls(tmp_path, header, keys, face, row):
    (note := tmp_path / "Fen.md").write_text("## Cargo\n\n" + numbered(f"{header} | Find", keys))
    assert f"row {row}" in run("roll", "cargo()", "--book", str(note), "--dice", face).out


def test_faces_that_are_rolled_again_take_no_share_of_the_odds(tmp_path):
    report = check(tmp_path, "Roll a d6, rerolling 1s.\n\n" + numbered("d6 | Find", "2-3,4-5,6"))
    assert [chance for _, chance in rows(report["tables"][0])] == ["2/5", "2/5", "1/5"]
    assert found(report) == []


@pytest.mark.parametrize(("heading", "below"), [("d8", "*Reroll any 8.*"), ("d8 (reroll 8s)", "")])
def test_the_order_to_roll_again_may_be_in_the_header_or_below(tmp_path, heading, below):
    report = check(tmp_path, numbered(f"{heading} | Omen", range(1, 8)) + f"\n{below}\n")
    assert ({chance for _, chance in rows(report["tables"][0])}, found(report)) == ({"1/7"}, [])


def test_a_gap_that_is_not_the_face_to_roll_again_is_still_reported(tmp_path):
    assert found(check(tmp_path, "Roll a d6, rerolling 1s.\n\n" + numbered("d6 | Find", "2-3,5-6"))) != []
