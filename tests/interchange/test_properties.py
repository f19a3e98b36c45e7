"""A note's front matter prints where it holds the author's facts, and other kinds of note that once lost words."""

import pytest
from printed_notes import note, printed, write_notes

from dicepress.blocks.chapters.volume import read_chapters
from dicepress.blocks.writer import Writer
from dicepress.interchange.documents import read_documents
from dicepress.interchange.loading import load_foreign
from dicepress.pipeline.checking import check_and_compose
from dicepress.pipeline.records import BuildOptions
from dicepress.views.references import texts_in
from dicepress.views.zines import walk


def for_pages(folder, files):
    book = load_foreign(write_notes(folder, files))[0]
    chapters = read_chapters(Writer(book, long=True), book.model.chapters, for_pages=True).chapters
    return "\n".join(texts_in(tuple(item for chapter in chapters for item in walk(chapter.items))))


@pytest.mark.parametrize(
    ("matter", "lines"),
    [
        ("Weight: 8.5\nhp: 4\nhome_town: [[Fen]]", ["Weight: 8.5\xa0· HP: 4\xa0· Home town: Fen"]),
        ("motto: It's #2: 'odd\nspeaks:\n- Elf\n- Orc", ["Motto: It’s #2: ‘odd\xa0· Speaks: Elf, Orc"]),
        ("look: >\n  Tall and\n  thin\nstats: {str: 9}", ["Look: Tall and thin\xa0· Stats: Str: 9"]),
        ("a1: &a [x, y]\nrace: [Elf", ["A1: &a [x, y]\xa0· Race: [Elf"]),
        ("race: Elf\ntags: [npc]\ndg-publish: true\nportrait: a.png\nnav_order: 2\nwip: true\nage:", ["Race: Elf"]),
        ("pals:\n  - [[Osk]]\n  - [[Ann|the cook]]", ["Pals: Osk, the cook"]),
        ("geometry: a5paper\nlinkcolor: blue\nabstract: Of eels", ["Abstract: Of eels"]),
    ],
)
def test_facts_print_and_settings_do_not(tmp_path, matter, lines):
    assert note(tmp_path, f"---\n{matter}\n---\n").lines == ["<group>", *lines]


@pytest.mark.parametrize("slip", ["", "\n= oops", "\nicon ={%"])
def test_facts_in_toml_print_too(tmp_path, slip):
    matter = f'title = "Ann"\nmood = "Grim"\ndraft = false\n[extra]\noars = 0\ncover = "a.png"{slip}'
    assert note(tmp_path, f"+++\n{matter}\n+++\n").lines == ["<group>", "Mood: Grim\xa0· Oars: 0"]


def test_nested_facts_and_controls_print_where_the_text_shows_them(tmp_path):
    text = "`=this.stats.dex` `INPUT[number:oars]` `INPUT[toggle:stats.wet]`"
    assert note(tmp_path, f"---\noars: 2\nstats:\n  dex: 14\n  wet: true\n---\n{text}").lines[-1] == "14 2 ☑"


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("=floor((this.dex - 10) / 2)", "-2"),
        ("= max(this.dex, 100) * 3", "300"),
        ("=round(this.dex / 3, 1)", "2.3"),
        ("VIEW[{dex} / 2][math]", "3.5"),
        ("=round(-this.dex / 2)", ""),
        ("=this.dex / 0", ""),
        ("=this.dex ** 999999999", ""),
        ("=this.race * 2", ""),
        ("=exit(this.dex)", ""),
        ("VIEW[{dex} + 1][math(hidden):x]", ""),
    ],
)
def test_only_plain_sums_of_the_note_s_numbers_are_worked_out(tmp_path, code, answer):
    assert note(tmp_path, f"---\ndex: 7\nrace: Elf\n---\nIs:`{code}`.").lines[-1] == f"Is:{answer}."


@pytest.mark.parametrize(
    "code", ["$= dv.current().race", '=this["race"]', '=default(this.race, "?")', "=link(this.race)"]
)
def test_other_ways_to_quote_a_fact(tmp_path, code):
    assert note(tmp_path, f"---\nrace: Elf\n---\nAn `{code}`").lines[-1] == "An Elf"


@pytest.mark.parametrize("look", ["|\n  Tall.\n\n  Zqx", "tall " * 200 + "Zqx"], ids=["paragraphs", "long"])
def test_a_fact_that_is_too_long_to_quote_still_prints(tmp_path, look):
    assert "Zqx" in note(tmp_path, f"---\nlook: {look}\n---\nShe is `=this.look`").text


def test_a_fact_prints_if_the_text_only_works_with_it(tmp_path):
    assert "Level: 3" in note(tmp_path, "---\nlevel: 3\n---\nNext is `=this.level + 1`").lines


def test_a_program_among_the_templates_is_left_out(tmp_path):
    files = {"Fen.md": "Mud", "Templates/Import.md": "Its size is {{#if a}}{{{b}}}{{/if}}\n" * 9}
    assert printed(write_notes(tmp_path, files)).lines == ["Mud"]


def test_facts_follow_the_title_unless_the_text_quotes_them(tmp_path):
    result = note(tmp_path, "---\nrace: Elf\nlevel: 3\n---\n# Ann\n\nLevel `=this.level`.")
    assert ([chapter.title for chapter in result.chapters], result.lines) == (
        ["Ann"],
        ["<group>", "Race: Elf", "Level 3."],
    )


@pytest.mark.parametrize(
    "text",
    [
        "---\ngm_notes: Zqx\n---\nOpen",
        "---\ntrueName: Zqx\n---\nOpen",
        "---\nplot:\n  hidden: Zqx\n---\nOpen",
        "---\nrace: Zqx\n---\n::: secret\nHid\n:::",
        "---\nrace: Zqx\n---\n# Ann {.secret}\nHid",
        "---\nrace: Elf\n## Den {.secret}\n\n-----\nZqx",
        "---\nsecret: Zqx\n---\nHid",
        '+++\nrace = "Elf"\n[extra.gm]\nplan = "Zqx"\n+++\nOpen',
        '+++\nrace = Elf\n[extra.gm]\nplan = "Zqx"\n+++\nOpen',
    ],
)
def test_only_the_referee_sees_facts_that_may_be_secret(tmp_path, text):
    assert "Zqx" in note(tmp_path, text).text
    assert "Zqx" not in note(tmp_path, text, "players").text


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (
            "$$\n\\begin{aligned}\na &= \\left\\lfloor b \\right\\rfloor\n\n- c\n\\end{aligned}\n$$",
            ["a = floor(b) - c"],
        ),
        ("```math\n\\frac{a}{2}\n```\n\n\\[\nb \\times 2\n\\]", ["a/2", "b × 2"]),
        ("[character:12345|Ann] [location:99999] [item:2]", ["Ann [item:2]"]),
        ("```npc\nname: Eel\nhp: 4\n```", ["<sidebar> Eel", "HP 4"]),
        ("```\n**Talk:** to [[Ann]]\n```", ["<sidebar>", "Talk: to Ann"]),
        ("Type:\n\n```md\n**Talk:** here\n```", ["Type:", "**Talk:** here"]),
        ("Still.  ^a04dab", ["Still."]),
        ('\\panelBegin { "type": "table", "title": "Eels" }\n\n#### Wits { "index": 6 }', ["Eels", "Wits"]),
        ("Ann ![[[Sheet] Guard.png]]", ["Ann"]),
        ("$$\nx & \\text{if $y$}\n$$", ["x if y"]),
        (r"\*\*Bold\*\* axe\*\*, bow\*\* \*\*\*\*[Eel](eel)\*\*\*\*", ["Bold axe**, bow** Eel"]),
        (r"See @sec-long-rest, \@ref(tab:eels), ann@sec-x.org, p.\ 3", ["See long rest, eels, ann@sec-x.org, p.\xa03"]),
        ("#NPC\n\n#Kulduhar [[Ann]] fell.\n\nHD 1 #AT 2", ["NPC", "Kulduhar Ann fell.", "HD 1 #AT 2"]),
        ("Eel\n\n## ---\n\n### [<span>3</span><span>Eels</span>](#p3)\n\nRat", ["Eel", "<rule>", "Rat"]),
        ("#[Eels](https://example.org)\nLong", ["Long"]),
    ],
)
def test_a_block_of_another_tool_prints_as_its_words(tmp_path, typed, lines):
    assert note(tmp_path, typed).lines == lines


def test_a_mediawiki_table_is_read_with_its_die(tmp_path):
    text = "{| class=x\n|+ Omens\n! d4 !! Bird !! Sky\n|-\n| 1-2 || style=\"a\" | '''Crow''' || Red\n|-\n| 3-4\n"
    (document,) = read_documents(write_notes(tmp_path, {"Fen.md": text + "| colspan=2 | Owl\n|}"}))
    (table,) = document.tables
    assert (table.title, table.roll, [row.cells[0] for row in table.rows]) == ("Omens", "d4", ["**Crow**", "Owl"])


def test_a_table_of_cards_keeps_the_heading_of_its_cards(tmp_path):
    text = "Draw a card.\n\n| Worth | Effect |\n|-|-|\n| 2-9 | Mud |\n| 10-K | Dust |\n| A | Rain |"
    assert "Worth" in for_pages(tmp_path, {"Fen.md": text})


@pytest.mark.parametrize("link", ["[[Eel|eels]]", "[eels](Eel.md)"])
def test_a_link_in_a_cell_gives_its_page_once(tmp_path, link):
    table = f"| d4 | Meet |\n|-|-|\n| 1-2 | Two {link} |\n| 3-4 | Ten {link} and [[Nothing]] |"
    html = for_pages(tmp_path, {"Fen.md": table, "Eel.md": "It bites."})
    assert (html.count('">eels</a>'), "Ten eels and Nothing" in html) == (1, True)


def test_a_long_note_that_several_embed_prints_only_in_its_own_place(tmp_path):
    files = {"Eel.md": "Zqx " + "It bites. " * 30, "Rat.md": "Qzx."}
    html = for_pages(tmp_path, files | dict.fromkeys(("A.md", "B.md", "C.md"), "![[Eel]]\n\n![[Rat]]"))
    assert (html.count("Zqx"), html.count("Qzx"), html.count('">Eel</a>')) == (1, 4, 3)


def test_a_draft_is_printed_without_a_damaged_file_of_tables(tmp_path):
    write_notes(tmp_path, {"Fen.md": "Eels.", "loot.json": '{"formula": "1d6", "results": ['})
    assert not check_and_compose(tmp_path, BuildOptions()).sheets
    draft = check_and_compose(tmp_path, BuildOptions(draft=True))
    assert draft.sheets
    assert any("not valid JSON" in problem.message for problem in draft.problems)


def test_a_sites_templates_are_passed_over_and_other_files_of_words_are_named(tmp_path):
    write_notes(tmp_path, {"Fen.md": "Eels.", "layouts/_default/list.html": "<p>{{ .Title }}</p>", "lore.typ": "= Eel"})
    assert printed(tmp_path).lines == ["Eels."]
    messages = [problem.message for document in read_documents(tmp_path) for problem in document.problems]
    assert messages == [".typ files cannot be read"]


def test_a_table_that_runs_on_and_has_no_die_keeps_all_its_rows(tmp_path):
    text = "One\n| 1 | Refund | Ammo |\nTwo\n| 2 | Underdog | Range |\n| 7 | Glass | Half |\n| 29 | Zqx | Cover |"
    assert "Zqx" in note(tmp_path, text).text


def test_a_title_that_links_to_its_own_note_gives_no_page(tmp_path):
    assert [chapter.title for chapter in note(tmp_path, "# [[Fen]]\n\nWet.").chapters] == ["Fen"]


def test_a_screen_has_a_notes_rule_without_its_facts(tmp_path):
    write_notes(tmp_path, {"Rest.md": "---\nsource: Zqx\n---\nA night's rest heals 1d6 hit points, if you have eaten."})
    (screen,) = check_and_compose(tmp_path, BuildOptions(only=("screen",))).sheets
    assert (b"heals" in screen.view, b"Zqx" in screen.view) == (True, False)
