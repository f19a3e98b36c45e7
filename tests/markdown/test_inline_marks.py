"""Marks within a line of notes print as their words, and text that only looks like them prints as typed."""

import pytest
from printed_notes import note, printed, write_notes

READ = {
    "{{#if x}}Hello{{else}} there{{/if}}{{> footer}}{{! aside }}{{ .Title }}": "Hello there",
    '<ol><li v-for="eel in eels">{{ eel }}</li></ol>Mud': "Mud",
    "*Item*{: .label }*Rare*{: .label } and a*Notice* roll": "Item Rare and aNotice roll",
    "Go *north now": "Go north now",
    "*It was night.\n\nThe eels rose.*": "It was night.\nThe eels rose.",
    "Boat\\† for 15--20 <<eels>>, \\version:\\": "Boat† for 15–20 «eels», version:",
    "Removes [Zombie][Status: Zombie]": "Removes Zombie",
    "See [the old mill][tom]\n\n[fen]: /fen/": "See the old mill",
    "{@actSave con} DC 12. {@actSaveFail} 5": "con save: DC 12. Failure: 5",
    "* **Reset your **rep** to zero**.": "Reset your rep to zero.",
    "[MA](Fen.md)(6th), [1][tier_one], [Eels](Eel Lore), [a.md](Old mill)": "MA(6th), 1, Eels (Eel Lore), Old mill",
    '[[https://example.org/a#b "Manual"]] [[Fen#**Eels** and *mud*]]': "Manual Fen: Eels and mud",
    "_[[Osk]], say where you are and how you all fare. _": "Osk, say where you are and how you all fare.",
    "Sword `dice: 1d8+4 |render`, _-_, **Race::** Elf": "Sword 1d8+4, -, Race: Elf",
    "It is over.### Next, Hand.**_ It tells stories\\ too": "It is over.Next, Hand. It tells stories too",
    "**\n\nPasted words\n\n** The story\n\n**": "Pasted words\nThe story",
    "Save_:_ 15 for $Golden Vault$ ![](": "Save: 15 for Golden Vault",
    "Hire [[<%* tR += name %>]][[Folk/{{title}}/{{title}}]] ::": "Hire Fen:",
    "Casts <STATBLOCK-WIKI-LINK>Sleep|slumber<STATBLOCK-WIKI-LINK>": "Casts slumber",
    "{{renderer :toc, [[Fen]]}}{{cloze Eels}} bite": "Eels bite",
    "-[] Buy rope": "☐ Buy rope",
    "Un==seen== eels, a==b and c==d": "Unseen eels, a==b and c==d",
    "这是==重点 内容==的": "这是重点 内容的",
    "[[Manual.pdf#page=3&rect=1,2]] and [https://example.org the site]": "Manual.pdf: p. 3 and the site",
    '<FONT COLOR="red">Eels</FONT>< br>bite [[File:a.png|thumb|hard]]': "Eels\nbite hard",
    "Slots: [x][ ] and [x] [ ]": "Slots: ☑☐ and ☑ ☐",
    "She sleeps.   ^f6de82": "She sleeps.",
    "Dodge +`=(this.dex - 10)/2` or`$=a ? '```dice: 1d4```' : 0`!": "Dodge + or!",
    "**`=this.owner`** Rows": "Rows",
    '[spell]Mist[/spell] on [monster]eel;eels[/monster], [rollable]+5;{"a":"b"}[/rollable]': "Mist on eels, +5",
    "Add \\(\\Delta\\) to \\(f(\\Pi)\\) \\(once\\)": "Add Δ to f(Π) (once)",
    "The tide turns,\\\\\nand turns again\\\\": "The tide turns,\nand turns again",
    "~~Osk~~~~’s oar~~ is lost \\u2014 gone.---": "Osk’s oar is lost — gone.",
    "#🐟fish/🟩ally #Half-Done #TODO": "🐟fish/🟩ally Half-Done TODO",
    "Home::Fen\nWhat bites?::Eels": "Home: Fen\nWhat bites?: Eels",
    'Roll {{< dice 2d6 >}} for {{<npc "old Osk">}}{{< icon eel >}}{{< youtube abc >}}': "Roll 2d6 for old Osk",
    '{{% notice tip %}}Row{{% /notice %}} {{< box title="Oars" >}}Two{{< /box >}}': "Row Oars Two",
    "{% quote Old Osk %}Row{% endquote %} {{ roll(sides=6) }}": "Old Osk Row sides: 6",
    "Left\n<--->\n{{< katex >}}\\pi{{< /katex >}}{{< mermaid >}}A-->B{{< /mermaid >}}": "Left\nπ",
    'A :badge[new]{color="red"} boat': "A new boat",
    "import {\n  A, B\n} from 'x';\n\nexport const a = {\n  b: 1\n};\n\nMud": "Mud",
    "An ''old'' eel [[Category:Fish]]": "An old eel Fish",
    "> *It was dark.\n> The eels rose.\n> *": "<quote>\nIt was dark.\nThe eels rose.",
    "**\nThe flood:** it rose": "The flood: it rose",
    "*“Row on, and do not look down.”": "“Row on, and do not look down.”",
    "<details><summary>## Eels</summary>\n\nThey bite.</details>": "Eels\nThey bite.",
    "< span class='a'>Mud</span >": "Mud",
    "A #Goblin of #Монстр (#fen), a #NPC": "A Goblin of Монстр (fen), a NPC",
    'Bite [>>](a.md#b "Two-Action") or [R](a.md "Reaction")': "Bite (2 actions) or (reaction)",
    '{{#tabs }}\n{{#tab name="Oars" }}\nTwo \\\\( \\pi \\\\)\n{{#endtab }}': "Oars\nTwo π",
    '<Fish name="Eel" bites={hp > 1} /><canvas></canvas>bites': "Eel bites",
    "-   :material-fish:{ .lg } Eels\n\n    Long *and* thin\n\n    ---": "Eels\nLong and thin\n<rule>",
    "- [ x] Three _Reed Oar_s for [[|Osk]]": "☑ Three Reed Oars for Osk",
    "Cures [Fog][Status: Fog] on a [turn](/time#turn, or so": "Cures Fog on a turn, or so",
    "> [!note] Tides ^a1b2c3": "<sidebar> Tides",
    "![[{{name}}.png|300]]Mud": "Mud",
    '&lt;a href="https://example.org"&gt;Eels&lt;/a&gt;': "Eels",
    "Bite `[two-actions]`": "Bite (2 actions)",
    "The *Heron*'s \"**oar**\" is *'lost'*": "The Heron’s “oar” is ‘lost’",
    "Eels! --- or _pike_ --- bite": "Eels! — or pike — bite",
    "Mud\n\n* \\*\\*\\*\\*": "Mud",
    "```tx\n| Fish | Bite |\n|--|--|\n| Eel | 2 |\n```": "<table> Fen\nEel | 2",
    "```sheet\n{\n a: 1\n}\n---\n|Fish|Bite|\n|-|-|\n|Eel ~ .red|<|\n|{@dc 5}|2|\n```": "<table> Fen\nEel |\nDC 5 | 2",
    "> ```tx\n> |Fish|Bite|\n> |-|-|\n> |**Eel**|2|\n> ```": "<quote>\n<table> Fen\nEel | 2",
    "┌────┬────┐\n│Fish│Bite│\n├────┼────┤\n│Eel │2   │\n└────┴────┘": "<table> Fen\nEel | 2",
    "｜Fish｜Bite｜\n｜---｜---｜\n｜Eel｜2｜": "<table> Fen\nEel | 2",
    "^ Fish ^ Bite ^\n| Eel | 2 |\n| Cod | 1 |": "<table> Fen\nEel | 2\nCod | 1",
    "Take $|x|$ or $|y|$ in $[0,1]$": "Take ∣x∣ or ∣y∣ in [0,1]",
    "|a|b|c|\n|-|-|-|\n|$5|x$|$a\\|b$|": "<table> Fen\n$5 | x$ | a∣b",
    "**Eel ![](no.png)** bites **![[no.png]] Pike** and ++cod++": "Eel bites Pike and cod",
    "## [[Fen|==Eel== <b>pie</b> $x$]]\n\nHot": "Eel pie x\nHot",
    "::: {.note title='Eel $x$'}\nHot\n:::": "<sidebar> Eel x\nHot",
    "---\nhome: Fen ![[no.png]]\nkin: '[Eel]{.smallcaps}'\n---\nMud": "<group>\nHome: Fen \xa0· Kin: Eel\nMud",
    "A *%%draft%% cod* or *eel <!-- why -->* bit": "A cod or eel bit",
    "A *`BUTTON[x]` cod*, _$x$_, **#eels** and [[Mill#Mill]]": "A cod, x, eels and Mill",
    "Day 1 &nbsp; | &nbsp; `= this.file.etags`": "Day 1",
    "> [!note] Odds\n> $$\n> x = 1\n> > y\n> $$\n> Mud": "<sidebar> Odds\nx = 1 > y\nMud",
    "> [!note] Odds\n> {% include a\n> b %}\n> Mud": "<sidebar> Odds\nMud",
    "> [!note] Door\n> ```readaloud\n> It is **very** dark.\n> ```": "<sidebar> Door\n<sidebar>\nIt is very dark.",
    "<table><tr><th>a</th></tr><tr><td><https://example.org></td></tr></table>": "<table> Fen\nhttps://example.org",
    "Mud\n\n```dialogue\n```\nEels": "Mud\nEels",
}
AS_TYPED = [
    "Heal [level](max) or [sum](doubled), up to [sum]",
    "Silk [§][*] and eggs [§§][**] or hide [§][**] (*)",
    "It is free.*\n*Only in town",
    "[-] to swim\nRow with [+]",
    "Eel: #AT 2, #Appearing 2d4, #Bites: 3, in room #B4",
    "Use std::vector at 10::2",
    "Dium[the twin][fallen gods] in C:\\",
]


@pytest.mark.parametrize("typed", READ)
def test_marks_go_and_words_stay(tmp_path, typed):
    assert "\n".join(filter(None, note(tmp_path, typed).lines)) == READ[typed]


@pytest.mark.parametrize("typed", AS_TYPED)
def test_what_only_looks_like_marks_prints_as_typed(tmp_path, typed):
    assert "\n".join(note(tmp_path, typed.replace("\n", "\n\n")).lines) == typed


@pytest.mark.parametrize(
    "title", ["_Eel_ pie", "~={red}Eel=~ pie", "`=this.fish` pie", "Eel pie %%draft%%", "{@item Eel|x} pie"]
)
def test_a_title_in_front_matter_loses_the_marks_of_plug_ins(tmp_path, title):
    assert note(tmp_path, f"---\ntitle: '{title}'\nfish: Eel\n---\nHot.").chapters[0].title == "Eel pie"


@pytest.mark.parametrize(
    "typed",
    [
        "---\ntitle: Eel <span class='secret'>ZZ</span>\n---\nMud",
        "Mud\n\n::: {.secret title='Eel {3}'}\nZZ\n:::",
        "│ Who │ GM only │\n│ Eel │ ZZ │\n│ Cod │ ZZ │",
    ],
)
def test_a_secret_in_a_title_or_a_drawn_table_is_kept_from_the_players(tmp_path, typed):
    assert "ZZ" in note(tmp_path, typed).text
    assert "ZZ" not in note(tmp_path, typed, "players").text


def test_stars_that_fill_a_cell_stay_with_their_note(tmp_path):
    text = "| Undead | Result |\n|---|---|\n| Ghoul | ** |\n| Wight | Turned |\n\n** Destroyed"
    assert note(tmp_path, text).lines[1:] == ["Ghoul | **", "Wight | Turned", "** Destroyed"]


def test_empty_bold_in_a_cell_goes_but_a_rating_stays(tmp_path):
    table = "| Inn | Beds |\n|---|---|\n| Eel | **** |\n| Pike | {} |"
    assert note(tmp_path, table.format("2")).lines[1] == "Eel |"
    assert note(tmp_path, table.format("**")).lines[1] == "Eel | ****"


def test_a_decorated_line_of_plain_text_is_a_heading(tmp_path):
    text = "Some words come first.\n\n*** Blinded ***\nIt sees nothing.\n\n== Prone ==\nIt crawls.\n"
    result = printed(write_notes(tmp_path, {"Fen.txt": text}) / "Fen.txt")
    assert result.lines == ["Some words come first.", "Blinded", "It sees nothing.", "Prone", "It crawls."]


def test_a_web_page_prints_no_bracket_for_its_style_sheet_and_no_minus_for_a_dash(tmp_path):
    table = "<table><tr><th>Level<th>Slots<tr><td>First<td>---<tr><td>Last<td>2</table>"
    page = f'<link rel="stylesheet" href="https://example.org/a.css"><p>Mud</p>{table}'
    lines = printed(write_notes(tmp_path, {"Fen.html": page}) / "Fen.html").lines
    assert lines == ["<table> Fen", "Mud", "First | ---", "Last | 2"]
