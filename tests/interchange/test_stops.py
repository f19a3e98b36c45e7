"""Notes print, with a warning, despite anything but a fault in a dice table or a limit."""

import pytest
from printed_notes import write_notes

import dicepress
from dicepress.interchange.detecting import is_foreign
from dicepress.pipeline.building import _without_failed_screen
from dicepress.pipeline.checking import check_and_compose
from dicepress.pipeline.records import BuildOptions, ComposedSheet, OutputFile, RenderedSheet
from dicepress.press.verifier import Flaw, warnings_or_refusal
from dicepress.problems import DicepressError, Problem
from dicepress.views.look import Look
from dicepress.views.sheets import Sheet

PROSE = "The ferryman asks double at night. " * 20


def severities(folder, text):
    book = check_and_compose(write_notes(folder, {"Fen.md": text}), BuildOptions())
    return {problem.severity for problem in book.problems if problem.kind != "empty"}


@pytest.mark.parametrize(
    ("name", "text", "is_notes"),
    [
        ("metadata.yaml", "title: Fen\ngeometry: a5paper\nchapters: true\n", True),
        ("front.yaml", "---\ntitle: Fen\nauthor: Ann\n...\n", True),
        ("empty.yml", "# nothing\n", True),
        ("monsters.yml", "- name: Eel\n  hp: 3\n", True),
        ("_config.yml", "title: Fen\ntheme: minima\nvalues:\n  a: b\n", True),
        ("ann.yaml", "name: Ann\nclass: Thief\nnotes: Owes money\n", True),
        ("book.yaml", "title: Fen\n", False),
        ("rules.yaml", "title: Fen\ntabels:\n  a: b\n", False),
        ("config.yaml", "title: Fen\nchapters: [Fen.md]\n", False),
        ("fen.yaml", '{\n "title": "Fen",\n "chapters": ["Fen.md"]\n}', False),
        ("fen.yaml", "--- {title: Fen, chapters: [Fen.md]}", False),
        ("fen.yaml", "# A book\n---\n  title: Fen\n  chapters: [Fen.md]\n", False),
        ("fen.yaml", "'title': Fen\n'chapters': [Fen.md]\n", False),
    ],
)
def test_another_tools_settings_do_not_make_notes_a_book(tmp_path, name, text, is_notes):
    assert is_foreign(write_notes(tmp_path, {name: text, "Fen.md": PROSE})) == is_notes


@pytest.mark.parametrize("text", ["::: secret\nNever closed", "> [!sacret]\n> Misspelt", f"{PROSE} \u0378 \U000f0123"])
def test_the_referees_copy_only_warns(tmp_path, text):
    assert severities(tmp_path, text) == {"warning"}


def test_notes_that_would_be_mostly_codes_are_refused(tmp_path):
    assert "error" in severities(tmp_path, "\u0378\u0379 " * 50)


def test_braces_and_links_in_stats_and_credits_are_only_words(tmp_path):
    text = '---\nauthor: "[Ann](#ann)"\n---\n```statblock\nname: Eel {{\nhp: {{hp}}\n```'
    assert "error" not in severities(tmp_path, text)


def test_a_drawing_that_asks_for_a_font_and_a_file_still_prints(tmp_path):
    inside = '<style>@font-face{font-family:Hand;src:url(hand.woff2)}</style><rect width="9" height="9"/>'
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">{inside}</svg>'
    notes = write_notes(tmp_path / "fen", {"Fen.md": f"{PROSE}\n\n![](map.svg)", "map.svg": drawing})
    built = dicepress.build([notes], out=tmp_path / "out", only=["zine"])
    assert built.ok
    assert any("Hand" in problem.message for problem in built.problems)


def test_a_flaw_in_the_layout_warns_for_notes_and_stops_a_book():
    flaws = [Flaw("wide", 3, "", "ferryman", "runs out of its place")]
    notes, book = (Sheet("zine", "zine", "Fen", "", "", (), Look(is_lenient=each)) for each in (True, False))
    assert [problem.severity for problem in warnings_or_refusal(notes, flaws)] == ["warning"]
    with pytest.raises(DicepressError, match="runs out of its place"):
        warnings_or_refusal(book, flaws)


def test_a_screen_that_fails_does_not_cost_the_zine():
    screen, zine = (
        ComposedSheet("screen", "screen", "gm", b"", "a", True),
        ComposedSheet("zine", "zine", "gm", b"", "b"),
    )
    failed, printed = RenderedSheet((), (Problem("it is too full", None),)), RenderedSheet((OutputFile("z", b""),), ())
    kept = _without_failed_screen({screen: failed, zine: printed})
    assert kept[zine] == printed
    assert [(each.severity, each.message) for each in kept[screen].problems] == [
        ("warning", "no screen is made, because it is too full")
    ]
    assert _without_failed_screen({screen: failed}) == {screen: failed}
