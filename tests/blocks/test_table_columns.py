"""A column is set as figures only if it mostly holds them."""

import pytest
from printed_notes import note


@pytest.mark.parametrize(
    ("cells", "role"),
    [(("Axe", "Bow", "2 darts"), "text"), (("5 gp", "free", "2 gp"), "number"), (("-", "-", "3"), "number")],
)
def test_short_words_are_not_figures(tmp_path, cells, role):
    rows = "".join(f"| {roll} | Bandit {roll} | {cell} |\n" for roll, cell in enumerate(cells, 1))
    [block] = note(tmp_path, f"| d3 | Foe | Has |\n|---|---|---|\n{rows}").items
    assert [column.role for column in block.parts[0].columns if column.heading == "Has"] == [role]
