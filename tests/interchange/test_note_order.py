import pytest
from printed_notes import write_notes

from dicepress.interchange.loading import load_foreign


def order(folder, files):
    """The notes as the book lists them. Each file that is given no text has a word."""
    write_notes(folder, {name: text or "Mud." for name, text in files.items()})
    return [name.removesuffix(".md") for name in load_foreign(folder)[0].model.chapters]


def test_notes_come_before_folders_between_the_opening_and_the_closing_pages(tmp_path):
    expected = ["README", "Introduction", "Day 2", "Day 10", "Zeal", "Beasts", "Beasts/Ant", "Beasts/Eel", "Credits"]
    assert order(tmp_path, dict.fromkeys(f"{name}.md" for name in expected)) == expected


def test_numbers_order_notes_and_folders_together_whatever_an_index_says(tmp_path):
    expected = ["index", "1 Start", "2 Rules/Rules", "2 Rules/Aim", "10 End"]
    files = dict.fromkeys(f"{name}.md" for name in expected) | {"index.md": "- [[10 End]]\n- [[1 Start]]\n"}
    assert order(tmp_path, files) == expected


@pytest.mark.parametrize(
    "menu",
    [
        {"Home.md": "Read [[a]] last.\n\n1. [[c]]\n2. [[b|Bee]]\n3. [[a]]\n"},
        {"SUMMARY.md": "* [Sea](c.md)\n  * [Bee](./b.md)\n* [Ay](a.md)\n"},
        {"_sidebar.md": "- [Sea](/c)\n- [Bee](b.md#top)\n"},
        {"mkdocs.yml": "site_name: Fen\nnav:\n  - Sea: c.md\n  - Part:\n      - 'b.md'\n  - a.md\n"},
        {"c.md": "---\nnav_order: 2\n---\nMud.", "b.md": "---\nnav_order: 10\n---\nMud."},
        {"_index.md": "", "c.md": "+++\nweight = -1\n+++\nMud.", "b.md": "---\nweight: 1\n---\nMud."},
    ],
)
def test_an_index_a_menu_or_front_matter_sets_the_order(tmp_path, menu):
    assert order(tmp_path, dict.fromkeys(("a.md", "b.md", "c.md")) | menu)[-3:] == ["c", "b", "a"]


def test_the_weight_of_an_item_is_no_position(tmp_path):
    assert order(tmp_path, {"Axe.md": "---\nweight: 7\n---\nMud.", "Bow.md": "---\nweight: 1\n---\nMud."}) == [
        "Axe",
        "Bow",
    ]


def test_a_secret_list_does_not_set_the_order(tmp_path):
    files = {"index.md": "Guests.\n\n::: secret\n- [[b]]\n- [[a]]\n:::\n", "a.md": "", "b.md": ""}
    assert order(tmp_path, files) == ["index", "a", "b"]


def test_a_page_follows_its_parent_and_a_circle_of_parents_loses_none(tmp_path):
    matters = {"a": "title: Oars\nparent: Boats", "m": "title: Maps", "n": "title: Boats", "z": "title: Z\nparent: Z"}
    matters |= {"x": "title: X\nparent: Y", "y": "title: Y\nparent: X"}
    found = order(tmp_path, {f"{name}.md": f"---\n{matter}\n---\nMud." for name, matter in matters.items()})
    assert (sorted(found), found[found.index("n") + 1]) == (list("amnxyz"), "a")
