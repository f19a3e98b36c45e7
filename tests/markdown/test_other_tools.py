"""The marks of sites, tabletops, forums and plug-ins print as their words, and look-alikes print as typed."""

import pytest
from printed_notes import note, printed, write_notes

from dicepress.interchange.documents import read_documents

SECRET = "Zqx"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Roll [Stealth][] or [the old way][2]", "Roll Stealth or the old way"),
        ("See [Rest] and [the\nmill][m]\n\n[rest]: #rest\n[m]: mill.md", "See Rest and the mill"),
        ("[[Cave [30x20] notes]], [[Kias]](divine) and [[Half] HP", "Cave [30x20] notes, Kias(divine) and Half HP"),
        ("[[Serenade: you sing", "Serenade: you sing"),
        ("*Jaws*(1975), Hel*lo* and so**.**", "Jaws(1975), Hello and so."),
        ("[[/r 2d6]]{Two dice}, [[1d4]], @Check[type:reflex|dc:20]", "Two dice, 1d4, reflex DC 20"),
        ("@UUID[Compendium.dnd5e.spells.Item.Fireball] @Actor[x]{Eel}", "Fireball Eel"),
        ("{@atk mw} {@hit 5}. {@creature eel|MM|Eels} {@b {@dc 9}}", "Melee Weapon Attack: +5. Eels DC 9"),
        ('{{< monster name="Eel" hp="4" class="wide" >}}', "Eel, hp: 4"),
        ("[B]Up[/B] [section:x]here[/section] now", "Up here now"),
        ("^^Bright eel^^ #[[deep fen]] {++new++} ~={red}red=~", "Bright eel deep fen new red"),
        ("- Eel\n  collapsed:: true\n  id:: 64a1b2c3-1111-2222-3333-444455556667", "Eel"),
        ('<Stat\n  type="Small beast"\n  tier={0}\n>\n\n</Stat>', "type: Small beast, tier: 0"),
        ("<%*\nlet a\n\nif (a) { %><%*\n}\n%>\n---\ntags: eel\n---\nEel", "Eel"),
        ("#Kulduhar The oak fell.", "Kulduhar The oak fell."),
        (":chart-line: See ![Map]\n\n[map]: art/lost.png", "See Map"),
        ("!> Mind the eel", "Mind the eel"),
        ("Roll $L$d6 (high)---or **low**---now", "Roll Ld6 (high)—or low—now"),
        ("{{wide Two\nlines.}}\n\\page", "Two lines."),
    ],
)
def test_a_mark_prints_as_its_words(tmp_path, typed, words):
    assert note(tmp_path, typed).lines == [words]


@pytest.mark.parametrize(
    "typed",
    ["[Fire][Magic] and [5][8]", "Wounds [][][] and [HP][][]", "2*(3+1) or d6*(level)", "a || b || c", "C++ and 2++"],
)
def test_a_referees_own_text_is_not_taken_for_a_mark(tmp_path, typed):
    assert note(tmp_path, typed).lines == [typed]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ('```admonish tip title="Eels"\n**They** bite\n```', ["<sidebar> Eels", "They bite"]),
        ("```{note}\nThey bite %% or not %%\n```", ["<sidebar>", "They bite"]),
        ('!!! note "[Rest][] **Now: **here"\n    Sleep', ["<sidebar> Rest Now: here", "Sleep"]),
        ("```statblock\nmonster: Eel\nname: Ann\nbite: {@dc 9}\n```", ["<sidebar> Ann (Eel)", "Bite DC 9"]),
        ("> [!Natural Recovery]\n> Sleep", ["<sidebar> Natural Recovery", "Sleep"]),
        ("> [!column|flex]\n>> [!recite]\n>> Hark", ["<read-aloud>", "Hark"]),
        ("!!! note\n    Hark\n\nText\n\n    <p><b>Far</b> in</p>", ["<sidebar>", "Hark", "Text", "Far in"]),
    ],
)
def test_a_box_prints_as_one(tmp_path, typed, lines):
    assert note(tmp_path, typed).lines == lines


def test_the_end_of_a_box_is_no_row_of_its_table(tmp_path):
    assert ":::" not in note(tmp_path, "::: suits\nSuit   Mood\n-----  ------\nClubs  Blunt\n::::::").text


@pytest.mark.parametrize(
    "typed",
    [
        f"```admonish secret\n{SECRET}\n```\n\nOpen",
        f"```ad-note\nOpen %% {SECRET} %%\n```",
        f"Open\n\n{{{{secret\n{{{{wide a\nb\n}}}}\n{SECRET}\n}}}}\n\\page",
    ],
)
def test_no_mark_shows_the_players_a_secret(tmp_path, typed):
    text = note(tmp_path, typed, "players").text
    assert "Open" in text
    assert SECRET not in text


def test_a_drawings_data_is_left_out_with_a_warning(tmp_path):
    result = note(tmp_path, "Map\n\n==⚠  Switch to EXCALIDRAW VIEW in the menu. ⚠==\n\n# Drawing\n```json\n{}\n```")
    assert (result.lines, result.messages[-1]) == (["Map"], "Excalidraw's drawings are left out")


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.txt", "The **eel** and the **pike**", ["The eel and the pike"]),
        ("a.txt", "The *eel* costs 2*3", ["The eel costs 2*3"]),
        ("a.Rmd", "```{r}\nplot(x)\n```\nEels", ["Eels"]),
        ("a.html", '{% if a %}<a href="https://a.example"><p>Eel</p><p>Pike</p></a>{% endif %}', ["Eel", "Pike"]),
    ],
)
def test_other_kinds_of_file(tmp_path, name, text, lines):
    assert printed(write_notes(tmp_path, {name: text})).lines == lines


def test_a_title_loses_its_marks(tmp_path):
    (chapter,) = note(tmp_path, '---\ntitle: "The **big** [[Fen|fen]]<br>&amp; 2*3"\n---\nEels').chapters
    assert chapter.title.unescape() == "The big fen & 2*3"


def test_a_row_straight_under_text_is_a_table(tmp_path):
    assert any(line.startswith("<table>") for line in note(tmp_path, "Attacks: 1\n| Oath | None |").lines)


def test_a_heading_that_is_one_span_loses_its_brackets(tmp_path):
    assert note(tmp_path, "Eels\n\n## [Handouts]{.big #handouts}\n\nOne").lines == ["Eels", "Handouts", "One"]


def test_a_web_page_with_no_heading_has_its_windows_title(tmp_path):
    write_notes(tmp_path, {"a.html": "<head><title>Eel &amp; pike</title></head><p>They bite."})
    assert [document.title for document in read_documents(tmp_path)] == ["Eel & pike"]


def test_a_spoiler_is_a_secret_without_its_bars(tmp_path):
    assert note(tmp_path, f"Up ||{SECRET}|| now").lines[-1] == f"Up {SECRET} now"
    assert SECRET not in note(tmp_path, f"Up ||{SECRET}|| now", "players").text
