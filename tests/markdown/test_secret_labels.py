"""What referees label as secret in their notes, or mark in a word processor, never reaches the players."""

import re
import subprocess

import pytest
from printed_notes import Printed, note, printed, write_notes
from xlsxwriter import Workbook

import dicepress
from dicepress.interchange.importing import import_tables
from dicepress.interchange.loading import load_foreign
from dicepress.markdown.audience import without_secrets
from dicepress.markdown.secret_labels import with_labels_marked
from dicepress.pipeline.loading import load_book

HEADINGS = [
    "Secret", "Secrets", "GM only", "DM notes", "DM's Notes", "For the GM", "Spoilers", "**🔒 GM-Only**", "3. Secrets",
    "Secrets and Clues", "Agnes's secret", "Cadun (DM)", "Secret: the well", "Keeper's notes", "Not for players",
    "Nur für den Spielleiter", "Geheimnisse", "📋 **Notas para el DM**", "Note pour le MJ : démons", "Segreti",
    "Só para o mestre", "סודות", "أسرار", "Lair #gm-only", "GM only {#gm-only}",
    "Secrets of the town", "Rumours & Secrets", "GM Notes for Session 3",
]  # fmt: skip
CALLOUTS = ["[!gm]", "[! gm", "[!dm]-", "[!spoiler] ZZ", "[!warning]- Spoiler", "[!Note] DM Note: ZZ"]
LABELLED = [
    *(f"## {heading}\n\nZZ one\n\n### ZZ lower\n\nZZ two" for heading in HEADINGS),
    "GM only\n-------\n\nZZ",
    "SECRET: ZZ the mayor\nis a ZZ wolf.\n\nKEEP",
    "**GM:** she is ZZ the hag.\n\nKEEP",
    "**Wants:** KEEP\n**Secret:** ZZ\n**Looks:** KEEP",
    "Secret:: ZZ",
    "GM/DM note: ZZ\n\nDM: 3 ZZ goblins wait\n\nSECRET the ZZ is here\n\n- [ ] Secret: ZZ\n\nHidden agenda: ZZ",
    "```statblock\nname: Wolf\nhp: 3\nac: 3\nsecret: ZZ mayor\n```",
    "KEEP she is ||ZZ the hag||.",
    "**Wants:** KEEP\n**GM:** you may tell ZZ, or not?\n\n**Wants:** KEEP\n**GM:** ZZ too.",
    "KEEP the town. **Secret:** ZZ hag.",
    "KEEP the inn, secret: ZZ hag.",
    "KEEP (GM only: ZZ mimic) KEEP",
    "KEEP \\[DM note: ZZ mimic\\] KEEP",
    "She is ZZ the hag (GM only).",
    "_GM Note: ZZ._",
    "**Secret.** ZZ hag.",
    "Spoiler - ZZ dies.",
    "KEEP the smith. **DM only** - he ZZ forges coins.",
    "KEEP\n\nTable 4: GM only - ZZ did it\n\n| d2 | Cause |\n|-|-|\n| 1 | ZZ |\n| 2 | ZZ too |",
    "| Clue | Where |\n|---|---|\n| KEEP | Chapel |\n| **GM only:** a key | ZZ under the altar |",
    "**GM only**\n\nZZ one\n\n**Motive:** ZZ two\n\n**Shops**\n\nKEEP",
    "Secrets:\n\n- ZZ one\n- ZZ two",
    "Secret: he knows these:\n\n- ZZ one\n- ZZ two\n\nKEEP",
    "- KEEP\n- **Secret:** ZZ\n  - ZZ below\n- KEEP",
    "- Secret (GM only)\n    \n    ZZ toggle\n    \n"
    "    | d2 | Odd |\n    |---|---|\n    | 1 | ZZ |\n    | 2 | ZZ |\n\nKEEP",
    "<aside>\n🔒\n\n**Secret:** ZZ\n\nZZ more\n\n</aside>\n\nKEEP",
    "<details>\n<summary>Spoiler</summary>\n\nZZ\n\n</details>\n\nKEEP",
    "<details><summary>GM only</summary>ZZ</details>\n\nKEEP",
    '<div class="gm-only">\n\nZZ\n\n</div>\n\nKEEP',
    'KEEP <span class="spoiler">ZZ</span> KEEP',
    *(f"> {callout}\n> ZZ\n>\n> ZZ\n\nKEEP" for callout in CALLOUTS),
    "> [!info] KEEP\n> KEEP\n> > [!gm]\n> > ZZ\n>\n> KEEP",
    "> **GM:** ZZ is here\n>\n> ZZ\n\nKEEP",
    "::: gm\nZZ\n:::\n\nKEEP",
    "{{note\n##### GM Note\nZZ\n}}\n\nKEEP",
    '!!! note "GM only"\n\n    ZZ\n\nKEEP',
    "```ad-gm\nZZ\n```\n\nKEEP",
    "```ad-note\ntitle: GM only\nZZ\n\nZZ\n```\n\nKEEP",
    "## GM only\n\nZZ [ZZ]{.secret} ZZ\n\n::: secret\nZZ\n:::\n\n```\n# ZZ\n```\n\nZZ",
    "| Name | Secret |\n|---|---|\n| KEEP | ZZ |\n| Finn | ZZ |",
    "| d2 | Name | GM notes |\n|---|---|---|\n| 1 | KEEP | ZZ |\n| 2 | Finn | ZZ |",
    "| d2 | Secret |\n|---|---|\n| 1 | ZZ |\n| 2 | ZZ |",
    "| d2 | Find |\n|---|---|\n| 1 | KEEP chest. Secret: ZZ |\n| 2 | Tin |",
    "| Age | 40 |\n|---|---|\n| Job | KEEP |\n| Secret | ZZ |",
    "Secret: ZZ\n\n| d2 | Find |\n|---|---|\n| 1 | KEEP |\n| 2 | Tin |",
]  # fmt: skip
FROM_GOOGLE_DOCS = [
    "\\> \\[\\!secret\\]  \n\\> ZZ hag\n\nKEEP",
    "\\> \\[\\!secret\\]\n\n\\> ZZ\n\n\\> ZZ\n\nKEEP",
    "\\[\\!gm\\]\n\nZZ\n\nKEEP",
    "KEEP \\[ZZ mimic.\\]{.secret} KEEP",
    "## **Lair {.secret}** {#lair-{.secret}}\n\nZZ",
    "\\#\\# Lair {.secret}\n\nZZ",
    "**::: secret**\n\nZZ\n\n**:::**\n\nKEEP",
    "\\<div class=“secret”\\>\n\nZZ\n\n\\</div\\>\n\nKEEP",
    'KEEP \\<span class="secret"\\>ZZ\\</span\\> KEEP',
    "\\\\begin{secret}\n\nZZ\n\n\\\\end{secret}\n\nKEEP",
    "\\`\\`\\`ad-secret\n\nZZ\n\n\\`\\`\\`\n\nKEEP",
    "\\!\\!\\! secret\n\nZZ",
]
OPEN = [
    "## Secret doors\n\nKEEP", "## Secret Chest\n\nKEEP", "## Magical Secrets\n\nKEEP", "## Game Master (GM)\n\nKEEP",
    "## Hidden\n\nKEEP", "## Warden\n\nKEEP", "## When the GM rolls\n\nKEEP", "**Secret doors:** KEEP",
    "It is a **secret** door. KEEP", "Keep it secret: KEEP", "**DM:** Keep Danny\n\nKEEP", "DM: +2 KEEP",
    "## Example of play\n\nGM: KEEP the door opens.\n\nAnna: I go in.",
    "**GM:** KEEP. What do you do?\n**Player:** I run.",
    "| Range | DM |\n|---|---|\n| KEEP | -1 |\n| Far | -2 |", "Type `Secret:` to KEEP it.",
    "``` <!-- dicepress: open -->\nsecret: KEEP this\n```", "```\nA secret door to KEEP.\n```",
    "> [!danger] KEEP\n> KEEP", "## Secrets <!-- dicepress: open -->\n\nKEEP", "See [Secrets](#x). KEEP",
    "KEEP [this](#gm-only).", "Table GM-9: KEEP it", "**Secret:**\n\n### Looks\n\nKEEP",
]  # fmt: skip


def in_town(text):
    return f"# Town\n\nOn stilts.\n\n{text}\n\n## Inn\n\nLast.\n"


def imported(path, tmp_path, audience="players"):
    import_tables([path], tmp_path / "out" / "b.yaml")
    return Printed(load_book(tmp_path / "out" / "b.yaml", {}), audience)


@pytest.mark.parametrize("text", [*LABELLED, *FROM_GOOGLE_DOCS, *OPEN])
def test_players_get_all_but_what_is_labelled_and_the_referee_loses_nothing(text, tmp_path):
    referee = note(tmp_path / "in", in_town(text))
    assert referee.text.count("ZZ") >= text.count("ZZ")
    assert "dicepress" not in referee.text
    for players in printed(tmp_path / "in" / "Fen.md", "players"), imported(tmp_path / "in" / "Fen.md", tmp_path):
        assert "ZZ" not in players.text
        assert players.text.count("KEEP") == text.count("KEEP")
        assert "Last." in players.text
        assert not [message for message in players.messages if "box" in message or "secret" in message]
    marked = with_labels_marked(in_town(text))
    assert with_labels_marked(marked) == marked
    assert marked.count("\n") == in_town(text).count("\n")


def test_the_referees_copy_gains_no_box_or_label(tmp_path):
    text = in_town("SECRET: a wolf.\n\nOpen. **GM:** she is a hag.\n\n## GM only\n\nA gate.")
    assert note(tmp_path, text).lines == [
        "On stilts.", "SECRET: a wolf.", "Open. GM: she is a hag.", "GM only", "A gate.", "Inn", "Last."
    ]  # fmt: skip


@pytest.mark.parametrize("typed", ["%% ZZ %%", "<!-- ZZ -->", "<!– ZZ →", "%%</p><p>ZZ</p><p>%%"])
def test_a_comment_typed_in_a_word_processor_prints_for_nobody(typed, tmp_path):
    html = re.sub("<!", "&lt;!", typed)
    cell = "" if "<p>" in typed else html
    page = f"<h1>Town</h1><p>KEEP {html} KEEP</p><table><tr><th>A<th>B<tr><td>KEEP {cell}<td>b</table>"
    text = printed(write_notes(tmp_path, {"a.html": page}) / "a.html").text
    assert "ZZ" not in text
    assert text.count("KEEP") == 3


@pytest.mark.parametrize(
    "html",
    [
        "<p>&gt; [!secret]</p><p>ZZ</p>",
        "<p>&lt;div class=“secret”&gt;</p><p>ZZ</p><p>ZZ</p><p>&lt;/div&gt;</p>",
        "<p>{{secret</p><p>ZZ</p><p>}}</p>",
        "<p>A {{secret ZZ}} chest. [ZZ]{.secret}</p>",
        "<p><b>Secret:</b> ZZ</p>",
        "<h2>GM only</h2><p>ZZ</p><h2>Inn</h2>",
        '<p class="gm-only">ZZ</p>',
        "<table><tr><td>Name<td><b>Secret</b><tr><td>Orla<td>ZZ<tr><td>Finn<td>ZZ</table>",
        "<table><tr><td>Name<td>Job<tr><td>Orla<td><p>Cook</p><p>GM only: ZZ</p></table>",
    ],
)
def test_marks_and_labels_in_a_web_page_or_word_file(html, tmp_path):
    path = write_notes(tmp_path / "in", {"a.html": f"<h1>Town</h1><p>On stilts.</p>{html}<p>KEEP</p>"}) / "a.html"
    assert "ZZ" in printed(path).text
    for players in printed(path, "players"), imported(path, tmp_path):
        assert "ZZ" not in players.text
        assert "KEEP" in players.text


def test_labels_and_comments_in_a_workbook(tmp_path):
    sheets = {
        "People": [["Name", "Job", "Secret"], ["Orla", "Cook %% YY %%", "ZZ"], ["Finn", "Spy. GM only: ZZ", "ZZ"]],
        "GM only": [["d2", "Twist"], [1, "ZZ"], [2, "ZZ"]],
        "Town": [["Secret: the ZZ well is a gate."], [], ["KEEP the town is on stilts."]],
    }
    with Workbook(tmp_path / "a.xlsx") as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    referee, players = printed(tmp_path / "a.xlsx").text, imported(tmp_path / "a.xlsx", tmp_path).text
    assert (referee.count("ZZ"), referee.count("YY")) == (6, 0)
    assert "ZZ" not in players
    assert "Orla" in players
    assert "KEEP" in players


VAULT = {
    "Town.md": """
        # Town

        Ask [[ZZHag]] or [[ZZHag|the abbess]], and see [ZZHag](DM/ZZHag.md) and [[Inn#ZZCellar]].

        ![[ZZHag]]

        - [[ZZPlot (GM only)]]

        | d2 | Meet |
        |---|---|
        | 1 | [[ZZHag]] at dusk |
        | 2 | Geese |
        """,
    "Inn.md": "# Inn\n\nWarm.\n\n## Secrets\n\n### ZZCellar\n\nZZ",
    "DM/ZZHag.md": "# ZZHag\n\nZZ\n\n| d2 | ZZ |\n|---|---|\n| 1 | ZZ |\n| 2 | ZZ |",
    "ZZPlot (GM only).md": "ZZ",
    "ZZTagged.md": "---\ntags: [npc, gm-only]\ntitle: ZZ\n---\nZZ",
    "ZZTyped.md": "\\---\n\nsecret: true\n\n\\---\n\nZZ",
    "Spoilers.csv": "d2,Twist\n1,ZZ\n2,ZZ\n",
    "People.csv": "Name,Job,Secret\nOrla,Cook,ZZ\nFinn,Spy,ZZ\n",
    "Plain.txt": "Some words.\n\nSECRET: ZZ is here.\n\nMore words.",
}


def test_one_call_makes_a_players_zine_that_names_no_secret_note(tmp_path):
    book = dicepress.load(write_notes(tmp_path / "town", VAULT))
    built = book.build(tmp_path / "out", only=["zine-players"])
    pdf = next(file.path for file in built.files if file.path.name == "zine-players.pdf")
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
    assert "zz" not in text.lower()
    assert all(words in text for words in ("the abbess", "at dusk", "Orla", "Warm.", "More words."))
    (listing,) = [problem for problem in built.problems if problem.kind == "label"]
    assert 'Inn.md:5: "Secrets"' in listing.mend
    assert 'People.csv:1: the column "Secret"' in listing.mend


def test_an_imported_book_says_what_is_secret_and_heeds_later_labels(tmp_path):
    assert "ZZ" not in imported(write_notes(tmp_path / "town", VAULT), tmp_path).text
    inn = tmp_path / "out" / "b-notes" / "Inn.md"
    assert "## Secrets <!-- dicepress: secret -->" in inn.read_text()
    inn.write_text("# Inn\n\nSecret: ZZ\n\n| Name | Secret |\n|---|---|\n| Orla | ZZ |\n")
    text = Printed(load_book(tmp_path / "out" / "b.yaml", {}), "players").text
    assert "ZZ" not in text
    assert "Orla" in text


def test_an_export_keeps_labelled_tables_from_the_players(tmp_path):
    dicepress.load(write_notes(tmp_path / "town", VAULT)).export("markdown", tmp_path / "out")
    texts = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert "ZZ" in texts.pop("town-secret.md", "") or "ZZ" in texts.pop("town.md")
    assert not any("ZZ" in text for text in texts.values())


def test_a_book_written_by_hand_has_no_labels_and_is_told_how_to_mark_a_box(tmp_path):
    files = {"b.yaml": "title: B\nchapters: [a.md]\n", "a.md": "# A\n\n## Secrets\n\nKEEP\n\n> [!gm]\n> Hag\n"}
    path = write_notes(tmp_path, files) / "b.yaml"
    assert "KEEP" in Printed(load_book(path, {}), "players").text
    built = dicepress.load(path).build(tmp_path / "out", only=["zine-players"])
    assert not built.files
    assert any("as in > [!secret]" in problem.mend for problem in built.problems)


def test_a_row_that_rolls_a_secret_table_still_does_for_the_referee_and_does_not_name_it(tmp_path):
    foes = "| d2 | Foe |\n|---|---|\n| 1 | Wolf |\n| 2 | Bat |"
    meet = "## Meet\n\n| d2 | Meet |\n|---|---|\n| 1 | Roll on [[ZZFoes]] |\n| 2 | Geese |"
    folder = write_notes(tmp_path, {"Town.md": meet, "GM/ZZFoes.md": foes})
    assert "Bat" in dicepress.load(folder).roll("meet()", dice=[1, 2]).text
    players = printed(folder, "players").text
    assert "Geese" in players
    assert "ZZ" not in players


def test_the_name_of_the_folder_that_is_built_is_no_label(tmp_path):
    book, _ = load_foreign(write_notes(tmp_path / "DM notes", {"Town.md": "KEEP"}))
    assert "KEEP" in Printed(book, "players").text


def test_what_lies_in_a_secret_toggle_of_notion_is_secret(tmp_path):
    coast, plots, row, villain, lair, inn = (f"{number:032x}" for number in range(0xA1, 0xA7))
    toggle = f"- GM only\n    \n    [Plots](Coast/Plots%20{plots}.csv)\n    \n    [Foe](Coast/Foe%20{villain}.md)\n"
    files = {
        f"Coast {coast}.md": f"# Coast\n\nOpen words.\n\n{toggle}\n[Inn](Coast/Inn%20{inn}.md)\n",
        f"Coast/Plots {plots}.csv": "Name,Aim\nZZplot,Murder\nZZother,Theft\n",
        f"Coast/Plots {plots}/ZZplot {row}.md": "# ZZplot\n\nAim: Murder\n\nZZrow\n",
        f"Coast/Foe {villain}.md": "# Foe\n\nZZvillain\n",
        f"Coast/Foe/Lair {lair}.md": "# Lair\n\nZZlair\n",
        f"Coast/Inn {inn}.md": "# Inn\n\nKEEP\n",
    }
    folder = write_notes(tmp_path / "export", files)
    players, referee = printed(folder, "players").text, printed(folder).text
    assert "KEEP" in players
    assert "ZZ" not in players
    assert all(word in referee for word in ("ZZother", "ZZrow", "ZZvillain", "ZZlair"))


def test_a_table_whose_code_rolls_a_secret_note_is_secret_and_still_rolls(tmp_path):
    foes = "| d2 | Foe |\n|---|---|\n| 1 | Wolf |\n| 2 | Bat |\n^foes"
    meet = "KEEP\n\n## Meet\n\n| d2 | Meet |\n|---|---|\n| 1 | `dice: [[ZZFoes#^foes]]` |\n| 2 | Geese |"
    folder = write_notes(tmp_path, {"Town.md": meet, "GM/ZZFoes.md": foes})
    assert "Bat" in dicepress.load(folder).roll("meet()", dice=[1, 2]).text
    players = printed(folder, "players").text
    assert "KEEP" in players
    assert "ZZ" not in players


def test_long_indented_front_matter_is_read(tmp_path):
    settings = "".join(f"        option {number}: true\n" for number in range(18))
    assert "KEEP" in note(tmp_path, f"---\nlayout:\n{settings}---\n\nKEEP, as no secret is here.", "players").text


def test_a_mark_that_also_reads_as_a_label_still_hides_all_that_it_holds(tmp_path):
    typed = "Open.\n\n> ::{{ secret\n\nHidden.\n\n}}\n"
    assert "Hidden" not in note(tmp_path, typed, "players").text
    assert "Hidden" in note(tmp_path, typed).text


FENCED = [
    "```dialogue\nleft: Eel\n< SECRET: ZZ hag\n```",
    '```iron-vault-mechanics\n- "SECRET: ZZ hag"\n```',
    "```timeline\n+ 1200\n+ SECRET: ZZ\n+ Flood\n```",
    "~~~chronos\n- [1200] SECRET: ZZ\n~~~",
    "> [!note]\n> ```timeline\n> + 1200\n> + SECRET: ZZ\n> ```",
    "> ```\n> SECRET: ZZ in a fence that ends with its quotation",
    "````col\n```timeline\n+ 1200\n+ SECRET: ZZ hag\n```\n````",
    "```tx\n| Who | What |\n|---|---|\n| Ann | SECRET: ZZ hag |\n```",
    "```sheet\n{ classes: {} }\n\n---\n| Who | GM only |\n|---|---|\n| Ann | ZZ hag |\n```",
    '```statblock\nname: Wolf\nhp: 3\nnotes: "SECRET: ZZ hag"\n```',
    "```statblock\nname: Wolf\nhp: 3\ntraits:\n  - name: Secret\n    desc: ZZ hag\n```",
    "```npc\nname: Ann\ngm notes: ZZ hag\n```",
    "```readaloud\nThe door is old and very dark here.\nSECRET: ZZ hag\n```",
    "```\n**Inn** is shut.\n**Secret:** ZZ hag\n```",
    "```text\nThe inn is shut.\nDM NOTES\nZZ hag\n```",
    "```\nd2  Event\n1   eel\n2   SECRET: ZZ hag\n```",
    "- Inn\n  ```\n  SECRET: ZZ\n  ```",
    "`iv-ooc:SECRET: ZZ hag`",
    "`GM only: ZZ hag`",
]


@pytest.mark.parametrize("fenced", FENCED)
def test_a_label_in_code_hides_it_from_the_players_only(tmp_path, fenced):
    typed = f"Above.\n\n{fenced}\n\nBelow."
    players, referee = note(tmp_path, typed, "players"), note(tmp_path, typed)
    assert "ZZ" not in players.text
    assert {"Above.", "Below."} <= set(players.lines)
    assert "ZZ" in referee.text
    assert "dicepress" not in referee.text


def test_a_table_in_a_labelled_fence_still_rolls(tmp_path):
    folder = write_notes(tmp_path, {"Fen.md": "## Event\n\n```\nd2  Event\n1   eel\n2   SECRET: a hag\n```"})
    assert "eel" in dicepress.load(folder).roll("event()", dice=[1]).text


def test_a_fenced_example_of_play_is_no_label(tmp_path):
    typed = "```\nGM: Welcome to the inn.\nPlayer: I ask for a room.\n```"
    assert "Welcome" in note(tmp_path, typed, "players").text


def test_labels_and_comments_count_after_a_fence_that_ends_with_its_quotation(tmp_path):
    typed = "> [!info]\n> ```meta-bind-button\nlabel: Go\n\nKEEP %% ZZ idea %%\n\n## Secrets\n\nZZ spy"
    players = note(tmp_path, typed, "players").text
    assert "KEEP" in players
    assert "ZZ" not in players


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Job", "Secret: he serves (d6: 1-2 ZZ abbot, 3-4 ZZ king, 5-6 ZZ hag)"),
        ("Job", "Secret: he serves d4<br>1. ZZ abbot<br>2. ZZ king<br>3. ZZ hag<br>4. ZZ eel"),
        ("GM notes", "He serves (d6: 1-2 ZZ abbot, 3-4 ZZ king, 5-6 ZZ hag)"),
    ],
)
def test_rows_inside_a_secret_cell_are_a_secret_table(tmp_path, heading, cell):
    typed = f"| d2 | Meet | {heading} |\n|---|---|---|\n| 1 | Geese | None at all |\n| 2 | Tinker | {cell} |"
    tables = load_foreign(write_notes(tmp_path, {"Fen.md": typed}))[0].model.tables
    assert [table.secret for table in tables.values()] == [False, True]


def test_a_label_in_one_item_leaves_the_players_the_rest_of_a_list(tmp_path):
    typed = "# Rumours (d4)\n\n1. Eels talk.\n2. The bell is gold. (GM: ZZ false)\n3. Owls lie.\n4. Salt heals."
    players = note(tmp_path, typed, "players").text
    assert all(words in players for words in ("Eels talk", "The bell is gold", "Salt heals"))
    assert "ZZ" not in players


def test_a_secret_part_of_a_table_leaves_no_gap_and_lends_no_rows(tmp_path):
    part = "## {}\n\n| d4 | Find |\n|-|-|\n| {} | {} |\n| {} | {} |\n\n"
    typed = part.format("Common", 1, "Boot", 2, "Net") + part.format("Rare (GM only)", 3, "ZZ orb", 4, "ZZ crown")
    import_tables([write_notes(tmp_path / "notes", {"Fen.md": typed})], tmp_path / "book.yaml")
    common, rare = load_book(tmp_path / "book.yaml", {}).model.tables.values()
    assert (common.secret, rare.secret) == (False, True)
    assert "ZZ" not in repr(common)


def test_a_label_at_the_end_of_a_fenced_box_leaves_the_box_its_end(tmp_path):
    typed = "```ad-note\nThe inn smells of tar.\n\nGM note: ZZ wererat.\n```\n\nKEEP outside."
    assert without_secrets(with_labels_marked(typed)).split() == [*typed.split()[:6], "```", "KEEP", "outside."]
