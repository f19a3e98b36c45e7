"""Markup as people really type it in notes prints as they meant it."""

import pytest
from printed_notes import note

from dicepress.markdown.emphasis import mended_emphasis


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("**Armour: **12 and **Move: **30", "**Armour:** 12 and **Move:** 30"),
        ("*Hit:*five, _Miss:_none, __Crit:__ten", "<i>Hit:</i>five, <i>Miss:</i>none, <b>Crit:</b>ten"),
        ("***Bite. ***Two teeth", "<i><b>Bite.</b></i> Two teeth"),
        ("**Hit:* five", "<b>Hit:</b> five"),
        ("He is *hex*ed", "He is <i>hex</i>ed"),
        ("**1****Choose** it", "<b>1</b> <b>Choose</b> it"),
        ("**Never closed\nbelow", "<b>Never closed</b>\nbelow"),
        ("_Wondrous item, rare", "<i>Wondrous item, rare</i>"),
        ("You get** +1d** now", "You get <b>+1d</b> now"),
        ("It ends.** Next", "It ends. Next"),
        ("A ~~dead ~~rat", "A ~~dead~~ rat"),
    ],
)
def test_emphasis_is_mended(typed, meant):
    assert mended_emphasis(typed, lambda mark: False) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "2*d6*3 and 4 * 5 * 6",
        "Spieler*innen und Zauberer*innen",
        "snake_case_name, ______ and _posts",
        "* one\n* two",
        "***Bite.** Melee* and **a *b* c**",
        r"\*\*kept\*\* `**code` http://a.b/_c",
    ],
)
def test_what_is_sound_or_is_no_emphasis_is_left_as_typed(typed):
    assert mended_emphasis(typed, lambda mark: False) == typed


def test_a_star_that_answers_a_footnote_stays(tmp_path):
    assert note(tmp_path, "Rope* is dear.\n\n*Only in town").lines == ["Rope* is dear.", "*Only in town"]
    assert note(tmp_path, "Axe** or dart**\n\n** Thrown").lines == ["Axe** or dart**", "** Thrown"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("| a | b |\n\n| --- | --- |\n\n| c | d |\n\n| e | f |", ["c | d", "e | f"]),
        ("| a | b |\n|---|---|\n| c | d |\n\n| e | f |", ["c | d", "e | f"]),
        ("| a | b |\n|---|---|\n| c | one\n\ntwo |\n| e | f |", ["c | one\ntwo", "e | f"]),
        ("Arm | Cost\nAxe | five\nBow | nine", ["Axe | five", "Bow | nine"]),
        ("| a | b |\n|-|-|\n| c | d | e\n| f | g | h\n| i | j | k", ["c | d | e", "f | g | h", "i | j | k"]),
        ("|| a ||> b ||\n|| c ||> d ||\n|| e ||= f ||", ["c | d", "e | f"]),
    ],
)
def test_a_rough_pipe_table_is_one_table(tmp_path, text, rows):
    assert note(tmp_path, text).lines[1:] == rows


def test_a_table_after_an_empty_line_is_another_table(tmp_path):
    lines = note(tmp_path, "| a | b |\n|---|---|\n| c | d |\n\n| e | f |\n|---|---|\n| g | h |").lines
    assert [line for line in lines if "|" in line] == ["c | d", "g | h"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("A\n\n##camp life\n\nB\n\n###3. Cellar\n\nC", ["A", "camp life", "B", "3. Cellar", "C"]),
        ("import Map from './Map';\n\n{/* aside */}\n\n<Map zoom={2} />A <Tab>b</Tab> <a noble>", ["A b <a noble>"]),
        ('<Card title="Toll">Two coins</Card>', ["Toll Two coins"]),
        ("<%*\nlet a = 1;\n\ntR += a;\n%>\nA", ["A"]),
        ("A :game_die: :thumbs_upp: :LiSword: at 10:30:00", ["A 🎲 (thumbs upp) (sword) at 10:30:00"]),
        ("[b]A[/b] [url=http://a.b]b[/url] @UUID[Actor.x]{Bob}", ["A b Bob"]),
        ("[A] (http://a.b) [b][http://a.b]\\", ["A b"]),
        ('![](gone.png){width="2in"\nheight="1in"} []{#top}A', ["A"]),
        (r"\(a \times b\) ST$^2$", ["a × b ST2"]),
        ("- a\n\n\t\tdeep **b** [[c]]", ["a", "deep b c"]),
        ("````col\n```col-md\nflexGrow=1\n===\n**A**\n```\n````", ["A"]),
        (":::tip[Toll]\nA\n:::", ["<sidebar> Toll", "A"]),
        ('=== "Day"\n\n    A', ["<sidebar> Day", "A"]),
        ("![](http://a.b/c.png) {position:absolute,top:0}\n![[gone.png]]{width=30%}A", ["A"]),
        ("[!note] A", ["Note: A"]),
    ],
)
def test_other_marks(tmp_path, text, lines):
    assert note(tmp_path, text).lines == lines


@pytest.mark.parametrize(
    "text",
    [
        'A <Box class="secret">ZZ</Box> b',
        'A **b <span class="secret">ZZ** c</span>',
        '| a | b |\n|---|---|\n| c | d <span class="secret">ZZ\nZZ</span> |',
        "| a | b |\n|---|---|\n| c | d |\n\n::: secret\n| ZZ | ZZ |\n:::",
        "| a | b |\n|---|---|\n| c | d\n::: secret\nZZ |\n:::",
        "- a\n\n\t\t> [!secret]\n\t\t> **ZZ**",
        "A\n\n!!! secret\nZZ",
    ],
)
def test_mending_shows_the_players_no_secret(tmp_path, text):
    assert "ZZ" not in note(tmp_path, text, "players").text


def test_long_entries_keep_their_lines_and_wrapped_prose_does_not(tmp_path):
    entries = [f"{place} leads to the ford, the mill and the old drowned chapel" for place in ("Fen", "Moor", "Wood")]
    assert note(tmp_path, "\n".join(entries)).lines == entries
    assert note(tmp_path, f"{entries[0]} of\nSaint Osk.").lines == [f"{entries[0]} of Saint Osk."]


def test_a_stat_block_that_a_program_wrote_prints_as_one_that_was_typed(tmp_path):
    written = '"name": "Eel"\n"ac": !!int "12"\n"actions":\n- "desc": "It bites\\\n    \\ twice."\n  "name": "Bite"'
    typed = "name: Eel\nac: 12\nactions:\n- name: Bite\n  desc: It bites twice."
    first, second = (note(tmp_path, f"```statblock\n{text}\n```").lines for text in (written, typed))
    assert first == second
    assert "Bite. It bites twice." in first


def test_a_sentence_that_starts_with_a_tag_is_no_heading(tmp_path):
    printed = note(tmp_path, "Gangs\n\n#RedEels hold the quay.\n\n#Old Quay\n\nMud")
    assert "RedEels hold the quay." in printed.lines
    assert "Old Quay" in [chapter.title for chapter in printed.chapters]


def test_a_pages_own_settings_print_in_place_of_their_names(tmp_path):
    printed = note(tmp_path, "---\ntitle: Low Tide\nlevel: 3\n---\n# {{ title }}\n\nFor level {{ level }}.")
    assert printed.text == "Low Tide\nFor level 3."
    assert note(tmp_path, "# {{ title }}\n\nMud").text == "Fen\nMud"


@pytest.mark.parametrize(
    ("typed", "what"),
    [
        (":FasClock: :FarBell: :RiSword: :TiMap:", "icons"),
        ("```audio-player\n[[gulls.mp3]]\n```", "plug-ins"),
        ("```table-of-contents\n```", "plug-ins"),
        ("```toc\nstyle: bullet\n```", "plug-ins"),
    ],
)
def test_what_a_plug_in_draws_is_left_out_with_a_warning(tmp_path, typed, what):
    printed = note(tmp_path, f"Mud\n\n{typed}\n\nReeds")
    assert [line for line in printed.lines if line] == ["Mud", "Reeds"]
    assert [what in message for message in printed.messages] == [True]
