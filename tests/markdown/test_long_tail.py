"""Rare habits of real notes, each of which prints its words and none of its marks."""

import pytest
from printed_notes import note, printed, write_notes


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("| a | b |\n|-|-|\n| `{{x}}` | ``{{y}}`` |", ["{{x}} | {{y}}"]),
        ("Rope 5 gp*\n\nAn *unclosed star.\n\n*only in towns", ["Rope 5 gp*", "An unclosed star.", "*only in towns"]),
        ("Он *молчит, and *(so on", ["Он молчит, and (so on"]),
        ("They hold all the low marsh**. Few **go** there.", ["They hold all the low marsh. Few go there."]),
        ("It is all I have. ***", ["It is all I have."]),
        ("| a | b |<br>|---|---|<br>| Eel | Pike |<br>| Cod | Dab |", ["Eel | Pike", "Cod | Dab"]),
        (
            "It lasts:<br>| Stuff | Time |<br>|--||<br>| *Reed* | A day |<br>Then it rots.",
            ["It lasts:", "Stuff · Time", "Reed · A day", "Then it rots."],
        ),
        ("Wind\n\n===\n\nRain", ["Wind", "Rain"]),
        ('<a name="camp">###2.4 Camp</a>', ["2.4 Camp"]),
        ("> [! Round room\n> Six beds.", ["<sidebar> Round room", "Six beds."]),
        ("Done.\n\nAnnotations: 0,5 SHA-256 60aa  \n@Ann: 1,2  \n...", ["Done."]),
        (":five:Rest :zap::zap: at 1:a:b", ["5️⃣Rest ⚡⚡ at 1:a:b"]),
        ("\\lettrine{O}{nce} more\\\\[2mm]\nand again \\page", ["Once more", "and again"]),
        ("\\begin{DndSidebar}[float=b]{Tides}\nThey turn.\n\\end{DndSidebar}", ["Tides", "They turn."]),
        ("*A hall.\n\nIt is cold.*\n\n*A crypt.\n\nIt is wet.*", ["A hall.", "It is cold.", "A crypt.", "It is wet."]),
        ("At [[[[[[Fenwick]]]]]].", ["At Fenwick."]),
        ("|a|b|c|\n|-|-|-|\n| Eel | Long\nand thin\n | - |", ["Eel | Long\nand thin | -"]),
        ("Steps are these.\n2. Aim at it.\n3. Loose it.", ["Steps are these.", "2. Aim at it.", "3. Loose it."]),
        ("Fog.\n\n[//]: # (ask Ann) {%hackmd X1 %}", ["Fog."]),
        ('<a name="x">Nerve</> holds', ["Nerve holds"]),
        ("**Status** | `=this.status` |", ["Status"]),
        ("1. Roll.\n\n   ?> _Say you roll a two._", ["Roll.", "Say you roll a two."]),
        ("- [  ][[Ann]] lies", ["☐Ann lies"]),
        ('Sheet\n\n<iframe\n  height = 9\n  src="https://example.org"</iframe>\n\nEnd', ["Sheet", "End"]),
        ("Ask [[Ann Lee||Ann]].", ["Ask Ann."]),
        ("---\nfields:\n  - name: Rank\n    type: Select\nfieldsOrder: [a1]\n---\nA kind.", ["A kind."]),
        ("이곳은 *붉은 법정**으로 간다", ["이곳은 붉은 법정으로 간다"]),
        ("<b>Nerve</b", ["Nerve"]),
        ('Now.\n\n<span alt="Fear > ^a" src="Fear#^a" class="internal-embed">Fear &gt; ^a</span>', ["Now.", "Fear"]),
        ("### []{#a-4}[]{#Old Roads Section}Roads\n\nWet.", ["Roads", "Wet."]),
        ("It heals 2 *level.", ["It heals 2 *level."]),
        ("\xa0 - Looks\n\t\xa0 - Short\n-\xa0Habits", ["Looks", "Short", "Habits"]),
        ("\\24. day of the thaw.]]", ["24. day of the thaw."]),
        ("|a|b|\n|-|-|\n|Eel|bites::|", ["Eel | bites:"]),
        ("Above\n\n|\n\nBelow", ["Above", "Below"]),
        ("> ```dataview\nlist\n>```\n> Guilds\n> ```dataview\nlist\n\nEnd", ["<quote>", "Guilds", "End"]),
        ("It casts the _Sleep_spell. See _my_file.", ["It casts the Sleep spell. See _my_file."]),
        ("-      Thin and grey\n\n-      Hunts in pairs", ["Thin and grey", "Hunts in pairs"]),
        ("Map\n\n`leaflet  \nid: Fen\nlat: 20\n``\n\nEnd", ["Map", "End"]),
        ("|a|b|\n|-|-|\n|# CREW|# CARGO|\n|# SAILS|2|", ["CREW | CARGO", "SAILS | 2"]),
        ("|a|b|\n|-|-|\n|# CREW|2|", ["# CREW | 2"]),
        ("One\n\n\\pagebreaknum\n\nTwo\n\n\\columnBreak\n\nThree", ["One", "<page>", "Two", "Three"]),
        ("```{ojs}\nx = 1\n```\n\nMight ${rolls[0]}", ["Might"]),
        ("Scene 2: _The Old Mill\n\nOwl (_from: a tale)", ["Scene 2: The Old Mill", "Owl (from: a tale)"]),
        ("Put it in _posts or _Sidebar.md now.", ["Put it in _posts or _Sidebar.md now."]),
        ("A <ins>torn flag</ins of the guild.", ["A torn flag of the guild."]),
        (
            'Inns\n\n<ol>\n{% for x in inns %}\n  <li> <a href="{{ x[1] }}"> {{ x[0] }}</a></li>\n{% endfor %}\n</ol>',
            ["Inns"],
        ),
        ("{% for x in inns %}\n|{{ x.title }}#{{ x.url }}\nAsk at {{ x.title }} too.\n{% endfor %}", ["Ask at too."]),
        ("<table><tr><th>a</th><th>b</th></tr><tr><td>Eel</td><td><b>Pike</b</td></tr></table>", ["Eel | Pike"]),
        ("Face ![[|left+small]]", ["Face"]),
        ("See [[the tides|https://example.org/t]].", ["See the tides."]),
    ],
)
def test_it_prints_as_it_was_meant(tmp_path, typed, lines):
    assert [line for line in note(tmp_path, typed).lines if not line.startswith("<table>")] == lines


def test_the_settings_of_a_box_print_unless_they_are_its_style(tmp_path):
    assert note(tmp_path, '::: {.beast name="Eel" hp="5" collapse="true"}\nBites.\n:::').lines[0].endswith("Eel, hp: 5")
    assert "5" not in note(tmp_path, 'Open.\n\n::: {.secret hp="5"}\nBites.\n:::', "players").text
    assert "king" not in note(tmp_path, '::: {.beast gm_note="a king"}\nBites.\n:::', "players").text


@pytest.mark.parametrize(
    "form", ["::: {{.beast {}}}\nBites.\n:::", '{{{{< beast name="Eel" {} >}}}}', '<Beast name="Eel" {} />']
)
@pytest.mark.parametrize(("setting", "warnings"), [('gm_note="a king"', 1), ('hidden="true"', 0)])
def test_a_setting_for_the_referee_is_left_out_with_a_warning(tmp_path, form, setting, warnings):
    found = note(tmp_path, "Open.\n\n" + form.format(setting))
    assert "king" not in found.text
    assert len({each for each in found.messages if "the referee's" in each}) == warnings


@pytest.mark.parametrize("secret", ["[Zqx]{.secret}", "SECRET: Zqx", "<!-- Zqx -->"])
def test_a_short_fence_shows_no_secret(tmp_path, secret):
    assert "Zqx" not in note(tmp_path, f"Open.\n\n`beast\nname: Eel\nlair: {secret}\n``", "players").text


@pytest.mark.parametrize("language", ["", "text"])
def test_prose_in_a_fence_is_a_box(tmp_path, language):
    lines = note(tmp_path, f"```{language}\nThe ferryman looks at you and says *nothing* at all.\n```").lines
    assert lines[0].startswith("<")
    assert lines[1:] == ["The ferryman looks at you and says nothing at all."]


def test_a_command_in_a_fence_is_still_code(tmp_path):
    assert len(note(tmp_path, "```\nmake all the maps for the game --quick\n```").lines) == 1


@pytest.mark.parametrize(("home", "words"), [("Home.md", "the old road"), ("Start.md", "Marsh Road")])
def test_a_link_in_a_github_wiki_has_its_label_first(tmp_path, home, words):
    text = "Take [[the old road|Marsh Road]] or [[Marsh-Road|the dyke]]."
    result = printed(write_notes(tmp_path, {home: text, "Marsh-Road.md": "It is wet."}))
    assert f"Take {words}" in result.text
    assert "or the dyke" in result.text


def test_a_caption_ends_at_a_heading(tmp_path):
    lines = note(tmp_path, "# Ships\n\n|a|b|\n|-|-|\n|Raft|Slow|\nTable: Hulls\n### Wrecks\nThey sink.").lines
    assert lines == ["<table> Hulls", "Raft | Slow", "Wrecks", "They sink."]


def test_the_manual_of_quartz_is_left_out_of_a_site_that_is_made_with_it(tmp_path):
    files = {"docs/plugins/CrawlLinks.md": "A plug-in.", "docs/hosting.md": "A host.", "content/Fen.md": "It is wet."}
    assert printed(write_notes(tmp_path, files)).lines == ["It is wet."]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("VIEW[round({pace} / ({tired} > 1 ? 2 : 1) + ({laden} ? -10 : 0), 1)]", "15"),
        ('= choice(this.tired = 2 and !this.laden, "weary", "fresh")', "weary"),
        ('= this.tired + "d8"', "2d8"),
        ("= this.pace-this.tired", "28"),
        ("= this.aliases[1]", "The Eel"),
        ('$= String(dv.current()["pace"])', "30"),
        ("$= 1519 - 1460;", "59"),
        ("VIEW[Pace: **{pace}**][text(renderMarkdown)]", "Pace: 30"),
        ("VIEW[{pace} kg]", "30 kg"),
        ("VIEW[{unknown} ? 1 : 2]", ""),
        ("VIEW[{Other note#laden} ? 1 : 2]", ""),
        ("= this.pace / (this.tired - 2)", ""),
        ('$= dv.pages("x").length', ""),
        ("= " + "(" * 190 + "this.pace", ""),
    ],
)
def test_what_a_plug_in_works_out_from_the_fields_of_a_note_prints(tmp_path, typed, words):
    matter = "---\npace: 30\ntired: 2\nladen: false\naliases: [Ann, The Eel]\n---\n"
    assert note(tmp_path, f"{matter}It is `{typed}` now.").lines[-1] == " ".join(f"It is {words} now.".split())


def test_a_caption_may_stand_over_a_table_that_has_no_rule(tmp_path):
    text = "|a|b|\n|-|-|\n|Raft|Slow|\n\n\nTable: Sails\n\n|c|d|\n|Jib|Small|\n|Main|Large|"
    assert note(tmp_path, text).lines[2] == "<table> Sails"


def test_a_site_that_obsidian_exported_from_the_notes_is_left_out(tmp_path):
    said = {"Fen": "It is very wet here.", "Moor": "The wind never drops."}
    files = {f"{name}.md": words for name, words in said.items()}
    files |= {f"site/{name}.html": f"<p>{words}</p>" for name, words in said.items()}
    files["site/site-lib/tree.html"] = "<p>Collapse all</p>"
    assert printed(write_notes(tmp_path, files)).lines == list(said.values())


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("---\ncontent-start: 306\nmapCalc1: 0\npace: 3\n---\nWet.", ["Pace: 3", "Wet."]),
        ("---\npace: 3\n<%*\nconst a = 1;\nsaid: `${a}`;\n%>\n---\nWet.", ["Pace: 3", "Wet."]),
        ("Wet.\n\n#### First_camp:: Fen\n\n#### Music::", ["Wet.", "First_camp: Fen", "Music:"]),
        ('<abbr title="If load <= 3 or > 9">Weary</abbr> now', ["Weary now"]),
        ("Wet.\n\n<div class='footnote'>FEN<BR />\n<p>PART 2</p></div>\n\n\\pagebreakNum", ["Wet."]),
        ("Wet.\n\n<div class='footnote'>\n\nFEN\n</div>\n\n\\page", ["Wet."]),
        ("> [!note]+ #####  Wade\n> Wet.", ["Wet."]),
        ("|Tide|b|c|\n|-|-|-|\n|Low|<|High|\n|Slack|<|<|", ["Low | < | High", "Slack | |"]),
        ("```encounter\nname: Bank\ncreatures:\n  - 3: Eel\n  #- Pike\n  - Heron\n```", ["Creatures 3: Eel, Heron"]),
        (
            "---\nac: 9\n---\n```badges\nitems:\n  - label: AC\n    value: '{{frontmatter.ac}}'\n```",
            ["AC 9"],
        ),
        ("```vigour\nstate_key: a_b\nhit:\n  dice: d6\n  count: 4\n```", ["Hit", "Dice d6", "Count 4"]),
        ('Wet.\n\n<div class="footnote">\nOnly in spring.\n</div>', ["Wet.", "Only in spring."]),
        ('Wet. style="top:2px; left:3px" /> Cold.', ["Wet. Cold."]),
        ("<div style=margin-top: 2px; color: red>Wet.", ["Wet."]),
        ("<span class='a' style='top:2px'\n\nWet.", ["Wet."]),
        ("Wet.\n\n```run-python\nprint(1)\n```", ["Wet."]),
        ("Str :: 4, Dex :: 1, Con :: 3", ["Str: 4, Dex: 1, Con: 3"]),
        ("- part of::[[Fen]]", ["part of: Fen"]),
        ("Roll d%% for wet %%a%% and cold%%", ["Roll d%% for wet and cold"]),
        ("|d2|[[Fen\\|**Omen**]]|Cost|\n|-|-|-|\n|1|Crow|a|\n|2|Bell|b|", ["1 | Crow | a", "2 | Bell | b"]),
        ("![Map of [the fen](Fen.md)](none.png)", ["Map of the fen"]),
        ("<table><tr><th>a<th>b<tr><td>__Eel__<td>Long\\.</table>", ["Eel | Long."]),
        ("---\nlooks: He is tall and very thin ![[a.png]]\n---\nWet.", ["Looks: He is tall and very thin", "Wet."]),
        ("```md\n**AC** 12; **HP** 3\n```", ["AC 12; HP 3"]),
        ("[\n\nThe mill\n\n](https://example.org/a)\n\n[The weir](", ["The mill", "The weir"]),
        ("To [[a/Fen\\|Fen]](not the same as [[a/Moor]]).", ["To Fen(not the same as Moor)."]),
        ("Wet.\n\n![[a]=b.jpg]]\n\n~~\n\n--8<--\n_links.md\n--8<--\n\nCold.", ["Wet.", "Cold."]),
        (":MyEye: on the die fails. Skill :MyEye: - luck", ["(eye) on the die fails. Skill (eye) - luck"]),
        (
            "---\naat-render-enabled: true\naat-event-body: The dyke broke\n---\nWet.",
            ["Event text: The dyke broke", "Wet."],
        ),
        ("It is like _Fen: The Last Eel. Go.", ["It is like Fen: The Last Eel. Go."]),
        ("---\ntheme: No one leaves the fen\nstyle: dark\n---\nWet.", ["Theme: No one leaves the fen", "Wet."]),
        ("Wet.:contentReference[oaicite:0]{index=0} [cite_start]Cold[cite: 4, 5]【4:0†source】.", ["Wet. Cold."]),
        ('\ue200entity\ue202["city","Fen",0]\ue201 is wet.\ue200cite\ue202turn0search1\ue201', ["Fen is wet."]),
        ("It is wet citeturn1file2.", ["It is wet."]),
        ("|d2|Sign|\n|-|-|\n|1|[|\n|2|<|", ["1 | [", "2 | <"]),
        ("Ask [[Ann|Ann]]([[./Elf|elf]] smith).", ["Ask Ann(elf smith)."]),
        ("事件$x_1$的概率", ["事件x1的概率"]),
        (":LiMap: Roll until :MyOpenEye: shows, for :FasHeart: 2.", ["Roll until (open eye) shows, for (heart) 2."]),
        ("|Name|Flies|\n|-|-|\n|Owl|:fas_check:|", ["Owl | (check)"]),
        (
            "```statblock\nname: Eel\ntraits:\n- name: Bite\n  desc: 'dice: d20+2 (+2), dice: 1d6|avg (1d6)'\n```",
            ["Traits", "Bite. +2, 1d6"],
        ),
    ],
)
def test_what_only_a_tool_reads_leaves_no_marks(tmp_path, typed, lines):
    said = [" ".join(line.split()) for line in note(tmp_path, typed).lines if not line.startswith("<")]
    assert said == lines


@pytest.mark.parametrize(("field", "is_open"), [("host", True), ("true_name", False)])
def test_a_cell_has_the_field_of_another_note(tmp_path, field, is_open):
    files = {"Cast.md": f"---\n{field}: Heron | Eel\n---\nWho is who."}
    files["Inn.md"] = f"|d2|Who|\n|-|-|\n|1|`= [[Cast]].{field}`|\n|2|Nobody|\n\n```\n| `= [[Cast]].{field}` |\n```"
    assert any(line.startswith("1 |") and "Heron | Eel" in line for line in printed(write_notes(tmp_path, files)).lines)
    assert ("Heron" in printed(tmp_path, "players").text) == is_open


@pytest.mark.parametrize(("field", "is_open"), [("host", True), ("true_name", False)])
@pytest.mark.parametrize(
    "typed", ['---\nwho: "{}"\n---\nMud.', "```statblock\nname: Eel\nac: 3\nhp: 4\nkin: {}\nstats: [1,2,3,4,5,6]\n```"]
)
def test_facts_and_stats_have_the_field_of_another_note(tmp_path, typed, field, is_open):
    files = {"Cast.md": f"---\n{field}: Heron\n---\nWho is who.", "Inn.md": typed.format(f"`= [[Cast]].{field}`")}
    assert repr(printed(write_notes(tmp_path, files)).items).count("Heron") >= 2
    assert ("Heron" in repr(printed(tmp_path, "players").items)) == is_open


def test_a_form_of_rpg_manager_with_a_mark_in_it_is_left_out(tmp_path):
    fence = "Top.\n\n```RpgManager4\ndata:\n  looks: '[ZZ]{.secret}'\n```"
    assert note(tmp_path, fence, "players").lines == ["Top."]


@pytest.mark.parametrize(
    "more",
    ["  true_name: ZZ\n", '  looks: "Tall.\\n## GM only\\nZZ"\n', "  arc:\n    twist: ZZ\n", "  looks: 'SECRET: ZZ'\n"],
)
def test_the_forms_of_rpg_manager_print_their_words(tmp_path, more):
    data = f'data: \n  description: "It is [[Places/Fen.md|wet]].\\n\\n```\\nEels.\\n```"\n  done: true\n{more}'
    fence = f'Top.\n\n```RpgManager4\nid: \n  type: "scene"\n{data}relationships: \n  - path: "a.md"\n```\n\nEnd.'
    result = note(tmp_path, fence)
    assert "Description: It is wet.\nEels.\n" in result.text
    assert "ZZ" in result.text and "scene" not in result.text and "true" not in result.text
    assert "ZZ" not in note(tmp_path, fence, "players").text
