"""HTML, in a page of its own or among Markdown, and the reStructuredText that is read through it."""

import pytest
from interchange.tables_read import check, rows, shapes
from printed_notes import printed


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize(
    ("items", "shape"),
    [
        (["Crows", "Calm", "Lights", "Bells"], [("d4", 4)]),
        (["<b>1-3:</b> Crows", "<b>4:</b> Calm"], [("d4", 2)]),
        (["Crows", "Calm", "Lights"], []),
    ],
)
def test_bullets_under_their_die_are_a_table(tmp_path, name, items, shape):
    listed = "".join(f"<li>{item}</li>\n" for item in items)
    assert shapes(check(tmp_path, f"<p>Roll a d4:</p>\n\n<ul>\n{listed}</ul>\n", name)) == shape


@pytest.mark.parametrize("tag", ["ol", "ul"])
def test_a_secret_item_stays_secret(tmp_path, tag):
    text = f'Wet.\n\n## Omens (d2)\n\n<{tag}>\n<li>Crows</li>\n<li class="secret">ZZ</li>\n</{tag}>\n'
    (tmp_path / "a.md").write_text(text)
    assert "ZZ" not in printed(tmp_path / "a.md", "players").text


def own_directive(*options, row="entry"):
    entries = "".join(
        f"   .. {row}::\n      :from: {low}\n      :to: {high}\n\n      {words}\n\n"
        for low, high, words in ((1, 3, "Geese"), (4, 4, "Slate"))
    )
    return "Cargo\n=====\n\nWet.\n\n.. chart::\n" + "".join(f"   {each}\n" for each in options) + f"\n{entries}"


def test_a_site_s_own_directive_is_a_table_if_it_has_a_die_and_rolls(tmp_path):
    (table,) = check(tmp_path, own_directive(":dice: 1d4", ":column: Load"), "a.rst")["tables"]
    assert table["roll"] == "1d4" and rows(table) == [("Geese", "3/4"), ("Slate", "1/4")]
    assert not check(tmp_path, own_directive(":column: Load"), "a.rst")["tables"]


def test_a_secret_directive_in_such_a_table_stays_secret(tmp_path):
    (tmp_path / "a.rst").write_text(own_directive(":dice: 1d4", row="secret"))
    assert "Geese" not in printed(tmp_path / "a.rst", "players").text
