"""`build --draft`."""

from pathlib import Path

import pdfplumber
import pytest
from books import load_text, pdf_text, run

import dicepress
from dicepress.pipeline import previewing

ONE_FAULT = Path(__file__).parents[1] / "cases" / "notes" / "one-fault"
ROAD = "tables:\n  road: {roll: d6, rows: {1-2: {text: Mud, id: mud}, 4-6: Dust}}\n"


def test_without_it_the_error_names_it(tmp_path):
    ran = run("build", ONE_FAULT, "-o", tmp_path)
    assert (ran.status, "--draft" in ran.err, list(tmp_path.iterdir())) == (1, True, [])


def test_both_tables_print_and_the_overlap_is_marked(tmp_path):
    ran = run("build", ONE_FAULT, "-o", tmp_path, "--draft", "--json")
    assert (ran.status, [(each["severity"], each["kind"]) for each in ran.json["problems"]]) == (
        0,
        [("warning", "overlap")],
    )
    for sheet in ("screen", "zine"):
        text = pdf_text(tmp_path / "one-fault" / f"{sheet}.pdf")
        assert "More than one row for 3." in text
        assert "1–3 † Mud 3–6 † Dust" in text
        assert ("Good" in text, "Roll Sky 1 Rain 2 Sun" in text) == (True, True)
        assert "67%" not in text
    assert run("build", ONE_FAULT, "-o", tmp_path).status == 1


def test_a_lone_sheet_is_marked_too(tmp_path):
    assert run("build", ONE_FAULT, "-o", tmp_path, "--draft", "--only", "screen", "--no-cache").status == 0
    text = pdf_text(tmp_path / "one-fault" / "screen.pdf")
    assert "More than one row for 3." in text and "67%" not in text


def test_every_page_of_every_layout_says_so(tmp_path):
    sheets = "sheets: {s: {kind: screen, panels: 2}, h: {kind: handout}, c: {kind: cards}, z: {kind: zine},"
    book = load_text(tmp_path, f"{ROAD}{sheets} m: {{kind: zine, mini: true}}}}\nlanguage: de")
    built = book.build(tmp_path / "out", draft=True)
    assert len(built.files) == 8
    for file in built.files:
        with pdfplumber.open(file.path) as pdf:
            assert all("Entwurf" in "".join(char["text"] for char in page.chars) for page in pdf.pages), file.path


def test_so_do_the_blank_pages_beside_a_separate_cover(tmp_path):
    book = load_text(tmp_path, ROAD + "sheets: {z: {kind: zine, press: {cover_spread: true}}}")
    files = [file for file in book.build(tmp_path / "out", draft=True).files if "press" in file.path.name]
    assert len(files) == 2
    for file in files:
        with pdfplumber.open(file.path) as pdf:
            assert all("Draft" in "".join(char["text"] for char in page.chars) for page in pdf.pages), file.path


def test_a_sound_book_is_not_a_draft_afterwards(tmp_path):
    book = load_text(tmp_path, "notes: {a: Words.}\nsheets: {s: {kind: screen}}")
    texts = [pdf_text(book.build(tmp_path / "out", draft=draft).files[0].path) for draft in (True, False)]
    assert ["Draft" in text for text in texts] == [True, False]


def test_what_rests_on_a_faulty_table_has_no_odds(tmp_path):
    rest = """\
rolls: {muddy: road() == mud}
notes: {tip: "Mud comes {{ chance(road() == mud) }} of the time, and a six {{ chance(d6 == 6) }}."}
procedures:
  walk:
    steps:
      go: {text: Set out., roll: road(), go: {mud: stuck, else: there}}
      stuck: You are stuck.
      there: You arrive.
claims: {often: {value: chance(road() == mud), says: 33%}}
sheets: {s: {kind: screen, show: [road, muddy, tip, walk, walk.flowchart, claims]}}
"""
    built = load_text(tmp_path, ROAD + rest).build(tmp_path / "out", draft=True)
    assert built.ok, "\n".join(map(str, built.problems))
    text = pdf_text(built.files[0].path)
    assert "No row for 3." in text
    assert "Mud comes ? of the time, and a six 17%." in text
    assert text.count("You are stuck.") == 2
    assert text.count("%") == 1


@pytest.mark.parametrize(
    "table",
    [
        "{roll: d6, rows: {1-3: Mud, 4 to: Dust}}",
        "{roll: d6 +, rows: {1-3: Mud, 4-6: Dust}}",
        "{roll: d2, rows: [Mud, 'Dust {{ nothing }}']}",
        "{roll: d2, columns: [more], rows: [Mud, {text: Dust, more: '{{ 2d'}]}",
    ],
)
def test_a_table_that_cannot_be_read_prints_as_typed(tmp_path, table):
    book = load_text(tmp_path, f"tables:\n  road: {table}\nsheets: {{s: {{kind: screen}}}}")
    assert "--draft" in book.build(tmp_path / "out").problems[-1].mend
    text = pdf_text(book.build(tmp_path / "out", draft=True).files[0].path)
    assert all(words in text for words in ("has a fault", "Mud", "Dust"))
    assert "%" not in text


def test_a_table_in_a_chapter_is_marked_wherever_it_prints(tmp_path):
    (tmp_path / "one.md").write_text("# One\n\n## Omens\n\n| d6 | Omen |\n|---|---|\n| 1-2 | Crow |\n| 4-6 | Bell |\n")
    book = load_text(tmp_path, "chapters: [one.md]\nsheets: {s: {kind: screen, show: [Omens]}, z: {kind: zine}}")
    for file in book.build(tmp_path / "out", draft=True).files[:2]:
        assert "No row for 3." in pdf_text(file.path)
        assert "33%" not in pdf_text(file.path)


@pytest.mark.parametrize(
    "book",
    [
        "tables:\n  t: {roll: d6, secret: true, rows: {1: ZZa}}\nsheets: {h: {kind: handout, show: [t]}}",
        "tables:\n  t: {roll: d6 +, secret: true, rows: {1: ZZa}}\nsheets: {h: {kind: handout, show: [t]}}",
        "tables:\n  t: {roll: d6, secert: true, rows: {1: ZZa}}\nsheets: {h: {kind: handout}}",
        "tables:\n  t: {roll: d6, secret: maybe, rows: {1: ZZa}}\nsheets: {h: {kind: handout}}",
        "tables:\n  t: {roll: d6, rows: {1: {text: ZZa, secret: true}}}\nsheets: {h: {kind: handout}}",
        "tables:\n  t: {roll: d6, rows: {1: '<span class=\"secret\">ZZa'}}\nsheets: {h: {kind: handout}}",
        "tables:\n  s: {secret: true, rows: {1: ZZa}}\n"
        "  t: {roll: d6, rows: {1: '{{ s[1] }}'}}\nsheets: {h: {kind: handout}}",
        "notes: {a: '{{ nothing }}'}",
    ],
)
def test_it_excuses_no_secret_and_no_other_error(tmp_path, book):
    built = load_text(tmp_path, book).build(tmp_path / "out", draft=True)
    assert (built.ok, built.files) == (False, ())


def test_the_secret_parts_of_a_faulty_table_stay_hidden(tmp_path):
    table = "{roll: d6 +, columns: {t: '[Truth]{.secret}'}, rows: {1: {text: 'Mud [ZZa]{.secret} {{', t: ZZb}}}"
    book = load_text(tmp_path, f"tables:\n  t: {table}\nsheets: {{h: {{kind: handout}}}}")
    text = pdf_text(book.build(tmp_path / "out", draft=True).files[0].path)
    assert "Mud" in text
    assert "ZZ" not in text


@pytest.mark.parametrize("source", ["notes", "book"])
def test_a_book_that_was_faulty_is_previewed_alike_from_one_check(tmp_path, monkeypatch, source):
    (file := tmp_path / "book.yaml").write_text(f"title: Road\n{ROAD}")
    book, checks = dicepress.load(ONE_FAULT if source == "notes" else file), []
    first = book.preview("screen", draft=True)
    check = previewing.check_and_compose
    monkeypatch.setattr(previewing, "check_and_compose", lambda *given: checks.append(1) or check(*given))
    again = book.preview("screen", draft=True, was_faulty=True)
    assert (len(checks), again.problems, again.pdf) == (1, first.problems, first.pdf)
    assert again.pdf and "error" in [problem.severity for problem in again.problems]


def test_a_book_that_has_been_mended_is_no_draft(tmp_path):
    (file := tmp_path / "book.yaml").write_text(f"title: Road\n{ROAD.replace('4-6', '3-6')}")
    book = dicepress.load(file)
    mended = book.preview("screen", draft=True, was_faulty=True)
    assert (mended.problems, mended.pdf) == ((), book.preview("screen").pdf)
