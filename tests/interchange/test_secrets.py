"""A secret stays secret through every import and export. Words that start with ZZ must not reach the players."""

import json
import re
import shutil
from pathlib import Path

import pytest
from books import load_text, pdf_text
from hypothesis import given, settings
from hypothesis import strategies as st
from interchange.office_files import text_in
from printed_notes import printed

import dicepress
from dicepress.blocks.sheets import Composer
from dicepress.interchange.documents import read_documents
from dicepress.interchange.formats.registry import WRITERS
from dicepress.interchange.loading import load_foreign
from dicepress.pipeline.loading import load_book

CASES = Path(__file__).parents[1] / "cases" / "safety"
SHEETS = "sheets:\n  aid: {kind: handout}\n  ours: {kind: zine, audience: players}\n"
OPEN = "road: {roll: d2, rows: [Mud, Dust]}"
LAIR = "lair: {title: ZZtitle, secret: true, roll: d2, text: ZZtext, rows: [ZZotter, ZZhag]}"
MARKS = ['<span class="secret">{}</span>', "[{}]{{.secret}}", "::: secret {} :::", '<b class="x secret">{}</b>']


def imported(paths, folder):
    """The book made from these files, with a handout and a players' zine."""
    path = folder / "book.yaml"
    assert dicepress.import_tables(paths, path).ok
    path.write_text(path.read_text() + SHEETS)
    return path


def for_players(path):
    """Everything that the players' sheets are made from, but for places in files."""
    composer = Composer(load_book(path, {}))
    assert not [problem for problem in composer.check_all() if problem.severity == "error"]
    return re.sub(r"Location\(.*?source=(['\"]).*?\1\)", "", repr(composer.sheets))


def unlabelled(case, folder):
    """A folder of notes under a name that does not make all of it secret."""
    return shutil.copytree(CASES / case, folder / "marsh") if (CASES / case).is_dir() else CASES / case


def in_files(files):
    return "".join(map(text_in, files))


@pytest.mark.parametrize(
    ("case", "shown", "hidden"), [("secret-notes", "Two.", "ZZ"), ("foundry-links.json", "Open", "mimic")]
)
def test_imported_secrets_are_on_no_page_for_players(tmp_path, case, shown, hidden):
    (tmp_path / "open.csv").write_text("d2,Road\n1,Mud\n2,Dust\n")
    built = dicepress.load(imported([unlabelled(case, tmp_path), tmp_path / "open.csv"], tmp_path)).build(
        tmp_path / "out"
    )
    pages = " ".join(pdf_text(file.path) for file in built.files)
    assert shown in pages
    assert "Mud" in pages
    assert not re.search(rf"{hidden}|Compendium|\[\[|ability=|\{{\{{", pages)


@pytest.mark.parametrize("to", WRITERS)
def test_secret_notes_stay_secret_after_export_and_import(tmp_path, to):
    (tmp_path / "open.csv").write_text("d2,Road\n1,Mud\n2,Dust\n")
    first = imported([unlabelled("secret-notes", tmp_path), tmp_path / "open.csv"], tmp_path / "first")
    files = dicepress.load(first).export(to, tmp_path / to).files
    again = imported(files, tmp_path / "again")
    assert again.read_text().count("secret: true") == 3
    assert all(word in again.read_text() for word in ("ZZboxrow", "ZZcalloutrow", "ZZfrontrow"))
    assert "Mud" in for_players(again)
    assert "ZZ" not in for_players(again)


@st.composite
def tables_with_secrets(draw):
    """Each has a secret in one place: marked words, or a use of the secret table or of one with secret words."""
    tables = {}
    for number in range(draw(st.integers(1, 3))):
        fields = dict.fromkeys(("title", "text", "heading", "row", "cell"), f"Open{number}")
        marked = draw(st.sampled_from(MARKS)).format(f"ZZ{number}")
        uses = ["{{ lair[1] }}", "{{ lair() }}", "[](#lair)", "{{ lair[2].text }}", "{{ half[1] }}", "[](#half)"]
        fields[draw(st.sampled_from(sorted(fields)))] += " " + draw(st.sampled_from([marked] * 4 + uses))
        tables[f"table_{number}"] = {
            "title": fields["title"],
            "text": fields["text"],
            "roll": draw(st.sampled_from(["d2", "d2", "min(d4, 2)", "lair().low"])),
            "columns": {"more": fields["heading"]},
            "rows": [{"text": fields["row"], "more": fields["cell"]}, "b"],
        }
    return tables


@pytest.mark.parametrize("to", WRITERS)
@settings(max_examples=30)
@given(tables=tables_with_secrets())
def test_no_secret_is_shown_or_lost_after_export_and_import(tmp_path_factory, to, tables):
    folder = tmp_path_factory.mktemp("trip")
    half = "half: {title: 'Half [ZZhalf]{.secret}', roll: d2, rows: ['A [ZZrow]{.secret}', b]}"
    lines = [OPEN, LAIR, half, *(f"{name}: {json.dumps(table)}" for name, table in tables.items())]
    text = "tables:\n  " + "\n  ".join(lines) + "\nsheets: {gm: {kind: screen}}"
    again = imported(load_text(folder, text).export(to, folder / "out").files, folder / "again")
    shown = for_players(again)
    assert "Mud" in shown
    assert "ZZ" not in shown
    # Roll20 has no place for a table's text, and CSV none for its title either.
    in_rows = re.findall(r"ZZ\d", json.dumps([table["rows"] for table in tables.values()]))
    assert all(word in again.read_text() for word in ["ZZotter", "ZZrow", *in_rows])


@pytest.mark.parametrize("to", WRITERS)
def test_the_name_of_a_secret_file_is_not_the_title_of_the_book(tmp_path, to):
    files = load_text(tmp_path, "tables:\n  " + LAIR.replace("lair", "ZZname")).export(to, tmp_path / "ZZout").files
    for number, source in enumerate([files[0], files[0].parent]):
        assert imported([source], tmp_path / str(number)).read_text().startswith("title: Book\n")


def test_each_tool_is_told_to_hide_what_is_secret(tmp_path):
    book = load_text(tmp_path, f"tables:\n  {OPEN}\n  {LAIR}\n  chest: {{roll: d2, rows: ['A [ZZ]{{.secret}}', b]}}")
    road, lair, chest = (json.loads(file.read_text()) for file in book.export("foundry", tmp_path / "f").files)
    assert (lair["ownership"], "flags" in road, "flags" in chest) == ({"default": 0}, False, False)
    assert chest["results"][0]["description"] == 'A <section class="secret">ZZ</section>'
    commands = in_files(book.export("roll20", tmp_path / "r").files)
    assert re.findall(r"!import-table --(\w+) --(\w+)", commands) == [
        *(("Road", "show"), ("ZZtitle", "hide"), ("Chest", "hide"))
    ]
    public, secret = book.export("markdown", tmp_path / "m").files
    assert "ZZ" not in public.read_text()
    assert secret.read_text().startswith("---\nsecret: true\npublish: false\n---\n")


def test_a_foundry_table_that_rolls_a_secret_one_is_secret(tmp_path):
    def table(name, result, **more):
        return json.dumps(
            {"_id": name, "name": name, "formula": "d2", "results": [{"range": [1, 2], **result}], **more}
        )

    lines = [
        table("Top", {"type": 1, "text": "ZZmiddle", "resultId": "ZZmiddle"}),
        table("ZZmiddle", {"type": 1, "text": "ZZend", "resultId": "ZZend"}),
        table("ZZend", {"text": "ZZ"}, flags={"dicepress": {"secret": True}}),
        table("Road", {"text": "Mud"}, ownership={"default": 0}),
    ]
    (tmp_path / "pack.db").write_text("\n".join(lines))
    shown = for_players(imported([tmp_path / "pack.db"], tmp_path))
    assert ("Mud" in shown, "ZZ" in shown) == (True, False)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("saved-again.csv", '"secret: true";;\r\nd2;Lair;\r\n1;ZZ;\r\n2;b;\r\n'),
        ("as-text.txt", "secret: true\t\nd2\tLair\n1\tZZ\n2\tb\n"),
        ("marked.csv", "d2,Lair\n1,A cave [ZZ]{.secret}\n2,b\n"),
        ("one-column.csv", "A cave\n::: secret\nZZ\n:::\nA pit\n"),
        ("unshown.txt", "!import-table --Lair\n!import-table-item --Lair --ZZ --2 --\n"),
    ],
)
def test_secrets_in_files_that_were_saved_by_other_tools(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    (tmp_path / "open.csv").write_text("d2,Road\n1,Mud\n2,Dust\n")
    book = imported([tmp_path / name, tmp_path / "open.csv"], tmp_path)
    assert ("ZZ" in book.read_text(), "ZZ" in for_players(book)) == (True, False)


@pytest.mark.parametrize("to", WRITERS)
def test_comments_and_template_marks_are_never_exported(tmp_path, to):
    notes = dicepress.load(CASES / "commented-table.md").export(to, tmp_path / "notes")
    braces = dicepress.load(CASES / "raw-braces.yaml").export(to, tmp_path / "braces")
    book = load_text(tmp_path, "tables:\n  sky: {roll: d2, rows: ['Rain %% ZZ %%', 'Sun <!-- ZZ -->']}")
    text = in_files([*notes.files, *braces.files, *book.export(to, tmp_path / "rows").files])
    assert (notes.tables, bool(re.search(r"2d6\S* bandits", text))) == (1, True)
    assert not re.search(r"ZZ|\{\{", text)


ROWS_IN_PLACE = [
    "It bites (roll d6: 1-2 ZZarm, 3-4 ZZleg, 5-6 ZZhead) and flees.",
    "Roll d6: 1-3 ZZarm, 4-6 ZZleg.",
    "| Trap | Effect |\n|---|---|\n| Pit | It hurts (d6: 1-2 ZZarm, 3-4 ZZleg, 5-6 ZZhead) a lot. |",
    "```\nTHE FEN\nRoll a d6:\n1-3: An eel\n     with ZZteeth\n4-6: ZZowl\n```",
    "Roll a d4 to choose.\n\n" + "\n\n".join(f"**ZZ{beast}** is hungry." for beast in ("crow", "owl", "hare", "toad")),
]


def players_copy(text, folder):
    """What the players are given of a note that is printed as it is, and of the book that is imported from it."""
    path = folder / "Fen.md"
    path.write_text(f"# Fen\n\nMud.\n\n{text}\n\n## Road\n\n| d2 | Going |\n|---|---|\n| 1 | Wet |\n| 2 | Dry |\n")
    tables = load_foreign(path)[0].model.tables.values()
    assert "ZZ" not in repr([(table.title, table.text) for table in tables if not table.secret])
    return printed(path, "players").text + for_players(imported([path], folder))


@pytest.mark.parametrize("rows", ROWS_IN_PLACE)
@pytest.mark.parametrize("form", ["::: secret\n{}\n:::", "## GM only\n\n{}", "> [!secret]\n{}", "**GM only:**\n{}"])
def test_rows_that_are_read_in_place_inside_a_secret_never_reach_the_players(tmp_path, form, rows):
    if form.startswith(">"):
        rows = "> " + rows.replace("\n", "\n> ")
    text = form.format(rows)
    assert "ZZ" not in players_copy(text, tmp_path)
    (document,) = read_documents(tmp_path / "Fen.md")
    holders = [table for table in document.tables if "ZZ" in repr(table.rows)]
    assert all(table.secret for table in holders)
    # Paragraphs with no numbers are not looked for inside a callout.
    assert any(table.in_place for table in holders) or (form.startswith(">") and "choose" in rows)


@pytest.mark.parametrize(
    "text",
    [
        "**Secret:** It bites (roll d6: 1-2 ZZarm, 3-4 ZZleg, 5-6 ZZhead) and flees.",
        "- Wet\n- GM note: it bites (d6: 1-2 ZZarm, 3-4 ZZleg, 5-6 ZZhead) and flees.",
        'It bites (roll d6: 1-2 arm, 3-4 <span class="secret">ZZleg</span>, 5-6 head) and flees.',
        "It bites (roll d6: 1-2 arm, 3-4 leg, 5-6 head) and flees.\n**Secret:** ZZvenom",
        "Roll d6: 1-3 arm, 4-6 leg\n**Secret:** ZZvenom",
        "```\nGM only: the fen\nRoll a d6:\n1-3: An eel\n     with ZZteeth\n4-6: ZZowl\n```",
        "```\nTHE FEN\nRoll a d6:\n1-3: An eel\n4-6: An owl\nSecret: ZZvenom\n```",
        "d4   Sky   Wind\n1-2  Rain  North\n3    Sun   None\n4    Fog   [ZZgale]{.secret}",
    ],
)
def test_a_secret_among_rows_that_are_read_in_place_never_reaches_the_players(tmp_path, text):
    assert "ZZ" not in players_copy(text, tmp_path)
