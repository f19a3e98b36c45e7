"""Word files, spreadsheets, web pages and plain text: their tables, prose, pictures and secrets."""

import struct
from datetime import date

import pdfplumber
import pytest
from interchange.office_files import (
    HIDDEN,
    PICTURE,
    docx,
    footnote,
    heading,
    marsh_docx,
    marsh_ods,
    marsh_xlsx,
    ods,
    ods_row,
    paragraph,
    png,
    run,
    table,
    unzipped,
    xlsx,
    zipped,
)
from interchange.tables_read import check, found, rows, shapes
from printed_notes import printed as as_chapters

import dicepress
from dicepress.interchange.formats.sheet_numbers import shown
from dicepress.markdown.audience import without_secrets
from dicepress.rulebook.reader import read_yaml

SAMPLES = {"marsh.docx": marsh_docx, "marsh.xlsx": marsh_xlsx, "marsh.ods": marsh_ods}


def imported(folder, name, content):
    """The book's tables, the text of its chapters, and its pictures."""
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    files = dicepress.import_tables([folder / name], folder / "out" / "book.yaml").files
    chapters = "".join(file.read_text() for file in files if file.suffix == ".md")
    pictures = [file.read_bytes() for file in files if file.suffix == ".png"]
    return read_yaml(files[0]).get("tables") or {}, chapters, pictures


def printed(file):
    with pdfplumber.open(file) as pdf:
        words = " ".join(" ".join(page.extract_text().split()) for page in pdf.pages)
        return words, sum(len(page.images) for page in pdf.pages)


def test_a_word_file_has_its_lists_and_merged_tables_checked(tmp_path):
    report = check(tmp_path, marsh_docx(), "marsh.docx")
    assert (shapes(report), found(report)) == ([("d4", 4), ("d6", 3), ("d2", 2)], [])
    assert rows(report["tables"][1])[:2] == [("Rain", "1/2"), ("Fog", "1/3")]


def test_importing_a_word_file_keeps_prose_pictures_and_notes(tmp_path):
    tables, chapter, pictures = imported(tmp_path, "marsh.docx", marsh_docx())
    weather = list(tables.values())[1]
    assert [row["ground"] for row in weather["rows"].values()] == ["Mud", "Mud", "Dry (For now)"]
    assert all(text in chapter for text in ("# The Marsh", "## Travel", "**slowly**", "- Rope\n- Lamp", "Six miles."))
    assert (pictures, "YY" in chapter, "base64" in chapter) == ([png()], False, False)


@pytest.mark.parametrize("name", SAMPLES)
def test_what_is_hidden_reaches_only_the_referee_and_comments_nobody(tmp_path, name):
    imported(tmp_path, name, SAMPLES[name]())
    book = tmp_path / "out" / "book.yaml"
    book.write_text(book.read_text() + "sheets:\n  gm: {kind: zine}\n  all: {kind: zine, audience: players}\n")
    dicepress.load(book).build(out=tmp_path)
    (referee, _), (players, pictures) = (printed(tmp_path / "book" / f"{sheet}.pdf") for sheet in ("gm", "all"))
    assert ("ZZ hag" in referee, "YY" in referee, "Rain" in players) == (True, False, True)
    assert ("ZZ" in players, pictures) == (False, 0 if name.endswith("ods") else 1)


def test_a_word_file_prints_with_one_command(tmp_path):
    (tmp_path / "marsh.docx").write_bytes(marsh_docx())
    dicepress.load(tmp_path / "marsh.docx").build(out=tmp_path)
    words, pictures = printed(tmp_path / "marsh" / "zine.pdf")
    assert all(text in words for text in ("Go slowly by day.", "Six miles.", "Pay 5*2 <coins>.", "2d4 lights"))
    assert (pictures, "Crows" in printed(tmp_path / "marsh" / "screen.pdf")[0]) == (1, True)


def test_a_hidden_picture_is_secret(tmp_path):
    _, chapter, _ = imported(tmp_path, "a.docx", docx(paragraph("Open."), paragraph(run(PICTURE, HIDDEN))))
    assert ("![]" in chapter, "![]" in without_secrets(chapter)) == (True, False)


@pytest.mark.parametrize(("call", "picture"), [("", ""), (HIDDEN, ""), ("", HIDDEN)])
def test_a_picture_in_a_footnote_follows_its_paragraph_and_is_as_secret(tmp_path, call, picture):
    body = paragraph("Go", footnote(1, call), " north."), paragraph("Later.")
    _, chapter, pictures = imported(tmp_path, "a.docx", docx(*body, notes=[paragraph("Map:", run(PICTURE, picture))]))
    assert pictures == [png()]
    assert chapter.index("north.") < chapter.index("![]") < chapter.index("Later.")
    assert ("![]" in without_secrets(chapter)) == (call == picture == "")


def test_a_numbered_list_starts_where_word_starts_it(tmp_path):
    items = (paragraph(f"Mood {name}", in_list=2) for name in "abcdefg")
    report = check(tmp_path, docx(heading("Mood (2d4)"), *items), "a.docx")
    assert rows(report["tables"][0])[3] == ("Mood d", "1/4")


def test_bold_lines_are_headings_where_there_are_no_others(tmp_path):
    title, part = run("Fen", '<w:b/><w:sz w:val="40"/>'), run("Boats", "<w:b/>")
    blocks = paragraph(title), paragraph(part), paragraph("They leak, and they are slow."), table(["Beware eels."])
    assert imported(tmp_path, "a.docx", docx(*blocks))[1].split("\n\n") == [
        "# Fen",
        "## Boats",
        "They leak, and they are slow.",
        "> Beware eels.\n>\n",
    ]


def test_a_sheet_may_have_several_tables_with_titles_and_notes(tmp_path):
    tables, chapter, pictures = imported(tmp_path, "marsh.xlsx", marsh_xlsx())
    assert list(tables)[:3] == ["weather", "fords", "omens"]
    assert tables["weather"]["rows"]["1-3"] == {"text": "Rain", "chance": "75%"}
    assert (tables["omens"]["rows"]["2"], len(tables["fords"]["rows"])) == ("007", 2)
    assert ("nobody sails at night" in chapter, pictures) == (True, [png()])


@pytest.mark.parametrize("code", ["d-mmm", "m/d/yy", "yyyy-mm-dd", "m-d"])
def test_ranges_that_became_dates_are_read(tmp_path, code):
    sheet = [["d6", "Sky"], [(date(2024, 1, 2), code), "Rain"], [(date(2024, 3, 6), code), "Sun"]]
    report = check(tmp_path, xlsx({"Sheet1": sheet}), "a.xlsx")
    assert (rows(report["tables"][0]), found(report, "error")) == ([("Rain", "1/3"), ("Sun", "2/3")], [])


def test_an_ods_file_is_read_as_it_is_shown(tmp_path):
    report = check(tmp_path, marsh_ods(), "a.ods")
    assert (rows(report["tables"][0]), found(report)) == ([("Rain", "3/4"), ("Sun", "1/4")], ["date"])


def test_a_fault_names_its_sheet_and_row(tmp_path):
    sheets = {"Fen": [[], [], ["d4", "", "Sky"], [], ["1-2", "", "Rain"], ["2-4", "", "Sun"]]}
    (tmp_path / "a.xlsx").write_bytes(xlsx(sheets))
    (problem,) = dicepress.load(tmp_path / "a.xlsx").check().problems
    assert (problem.kind, problem.where.line, problem.where.source) == ("overlap", 6, "Fen: 2-4 | Sun")


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "", "0.3"),
        (5 / 18, "0.0%", "27.8%"),
        (0.125, "0%", "13%"),
        (1500, '#,##0" gp"', "1,500 gp"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (1.5, "# ?/?", "1 1/2"),
        (3, "[$€-407]0.00", "€3.00"),
        (True, "", "yes"),
    ],
)
def test_a_number_reads_as_its_cell_shows_it(value, code, text):
    assert shown(value, code) == text


def with_a_false_size():
    data = bytearray(zipped({"word/document.xml": b"<a>" + b" " * 30_000_000}))
    for mark, offset in ((b"PK\3\4", 22), (b"PK\1\2", 24)):
        struct.pack_into("<I", data, data.rfind(mark) + offset, 100)
    return bytes(data)


def with_one_text_repeated():
    parts = unzipped(xlsx({"A": [["x"] * 100] * 100}))
    return zipped(
        parts | {"xl/sharedStrings.xml": parts["xl/sharedStrings.xml"].replace(b">x<", b">%b<" % (b"x" * 10**6))}
    )


@pytest.mark.parametrize(
    ("name", "make", "kind"),
    [
        ("a.docx", lambda: marsh_docx()[:900], "file"),
        ("a.docx", marsh_xlsx, "file"),
        ("a.xlsx", marsh_docx, "file"),
        ("a.xlsx", lambda: b"", "file"),
        ("a.xlsx", lambda: b"\xd0\xcf\x11\xe0 locked", "file"),
        ("a.ods", lambda: zipped({"content.xml": "<a><b></a>"}), "file"),
        ("a.docx", with_a_false_size, "file"),
        ("a.docx", lambda: docx("<w:p><w:r>" * 5000 + "</w:r></w:p>" * 5000), "file"),
        ("a.docx", lambda: zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "file"),
        ("a.docx", lambda: docx("<w:p/>" * 310_000), "limit"),
        ("a.docx", lambda: zipped({"word/document.xml": " " * 21_000_000}), "limit"),
        ("a.xlsx", lambda: xlsx({"A": [[1]]}, lambda book: book.worksheets()[0].write("XFD1048576", 1)), "limit"),
        ("a.xlsx", with_one_text_repeated, "limit"),
        ("a.ods", lambda: ods({"A": [ods_row("x", attributes='table:number-rows-repeated="999999999"')]}), "limit"),
        ("a.ods", lambda: ods({"A": [ods_row('x<text:s text:c="9999999999"/>')]}), "limit"),
    ],
)
def test_a_damaged_or_enormous_file_is_one_error(tmp_path, name, make, kind):
    assert found(check(tmp_path, make(), name), "error") == [kind]


def test_importing_a_web_page_keeps_its_prose_and_pictures(tmp_path):
    (tmp_path / "map.png").write_bytes(png())
    page = """<h1>Fen</h1><p>First <i>words</i>.<p hidden>ZZ<p>Second.<img src="map.png">
        <ul><li>Rope<ul><li>Tarred</ul><li>Lamp</ul><h2>Sky</h2>
        <table><tr><th>d2<th>Sky<tr><td>1<td>Rain <span style="display:none">ZZ</span><tr><td>2<td>Sun</table>
        <p>Last words.</p><script>YY</script>"""
    tables, chapter, pictures = imported(tmp_path, "fen.html", page)
    assert all(text in chapter for text in ("First *words*.", "Second.", "- Rope\n  - Tarred\n- Lamp", "Last words."))
    assert ("ZZ" in without_secrets(chapter + str(tables)), "YY" in chapter, pictures) == (False, False, [png()])


def test_importing_plain_text_keeps_its_prose(tmp_path):
    text = "The fen is *wide*.\n\nNobody maps it.\n\nOmens (d2)\n1. Crows\n2. Calm\n\nGo home by dusk.\n"
    tables, chapter, _ = imported(tmp_path, "fen.txt", text)
    assert list(tables) == ["omens"]
    assert all(words in chapter for words in ("*wide*", "Nobody maps it.", "![](#omens)", "Go home by dusk."))


def test_the_words_of_any_text_box_and_after_any_line_break_are_kept(tmp_path):
    box = run(f"<w:drawing><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></w:drawing>")
    ruby = run(f"<w:ruby><w:rt>{run('kin')}</w:rt><w:rubyBase>{run('Gold')}</w:rubyBase></w:ruby>")
    (tmp_path / "fen.docx").write_bytes(docx(paragraph(box), paragraph("One", run("<w:cr/>"), ruby)))
    assert as_chapters(tmp_path / "fen.docx").lines == ["Boxed", "One", "Gold"]
