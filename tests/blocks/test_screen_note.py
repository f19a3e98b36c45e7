"""The screen that a note called "Screen" chooses."""

import pickle

import pytest
from books import pdf_text

import dicepress
from dicepress.pipeline.checking import check_and_compose
from dicepress.pipeline.records import BuildOptions
from dicepress.views.inline import plain

ROWS = "| Kind | Mod |\n|---|---|\n| Half | 2 |\n| Most | 5 |\n"
NOTES = {
    "Combat.md": f"## Morale\n\nRoll 2d6.\n\n## Cover\n\n{ROWS}\nWalls only.\n\n## Death\n\nSave or die. ^death\n",
    "Conditions.md": "**Prone** gives +2.\n",
    "Fire.md": "# Fire\n\n## Effects\n\nIt burns.\n",
    "Omens.md": "| d2 | Sign |\n|---|---|\n| 1 | Crow |\n| 2 | Owl |\n",
}


def write(folder, files):
    for name, text in (NOTES | files).items():
        (folder / name).write_text(text)
    return folder


def shown(folder, files):
    """Each block's title, and its text outside tables."""
    (composed,) = check_and_compose(write(folder, files), BuildOptions(only=("screen",))).sheets
    return [
        (plain(block.title), " ".join(plain(part.html) for part in block.parts if hasattr(part, "html")))
        for block in pickle.loads(composed.view).panels[0].blocks
    ]


@pytest.mark.parametrize("name", ["Screen", "00 GM screen", "Spielleiterschirm"])
def test_it_has_what_the_note_holds_in_order_and_each_once(tmp_path, name):
    own = (
        "![[Combat#Cover]]\n![[Conditions]]\n![[Combat#Morale]]\n![[Conditions]]\n![[Combat#Cover]]\n\n## Tonight\nBell"
    )
    assert shown(tmp_path, {f"{name}.md": own}) == [
        ("Cover", "Walls only."),
        ("Conditions", "Prone gives +2."),
        ("Morale", "Roll 2d6."),
        ("Tonight", "Bell"),
    ]


@pytest.mark.parametrize(
    ("own", "blocks"),
    [
        ("# Screen\n\n![[Fire]]", [("Fire: Effects", "It burns.")]),
        ("## At 0 HP\n\n![[Combat#^death]]", [("At 0 HP", "Save or die.")]),
        ("![[Combat#^death]]\n\nOr flee.", [("Combat", "Save or die. Or flee.")]),
        ("## Road\n\nWalk.\n\n![[Omens]]\n\nRest.", [("Road", "Walk."), ("Sign", ""), ("Road", "Rest.")]),
        ("## History\n\n" + "Old. " * 1000, [("History", ("Old. " * 1000).strip())]),
    ],
)
def test_each_part_has_its_own_title(tmp_path, own, blocks):
    assert shown(tmp_path, {"Screen.md": own}) == blocks


@pytest.mark.parametrize("files", [{"Screen.md": "- [[Combat]]\n- [[Fire]]"}, {"Smoke screen.md": "It hides you."}])
def test_a_note_of_links_or_with_a_longer_name_chooses_nothing(tmp_path, files):
    assert {"Morale", "Sign"} <= dict(shown(tmp_path, files)).keys()


def test_the_warning_names_only_what_did_not_fit(tmp_path):
    own = "".join(f"## Rule{n}x\n\n{f'Word{n} ' * 150}\n\n" for n in range(12))
    (tmp_path / "notes").mkdir()
    built = dicepress.load(write(tmp_path / "notes", {"Screen.md": own})).build(tmp_path, only="screen", panels=1)
    (screen,), (warning,) = built.files, built.problems
    text = pdf_text(screen.path)
    assert list(warning.values) == [f"Rule{n}x" for n in range(12) if f"Rule{n}x" not in text]
    assert "Rule0x" in text
    assert warning.message.endswith('of the 12 tables and rules in "Screen.md"')
    assert "a note called" not in warning.mend
