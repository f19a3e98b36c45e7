"""Characters that the bundled fonts lack. Each test says which fonts the computer has."""

import shutil
from pathlib import Path

import pdfplumber
import pytest
from books import pdf_text, run, write_book
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from markupsafe import Markup
from press_samples import block, prose, sheet

import dicepress
from dicepress.press.lettering import computer
from dicepress.press.lettering.covering import Lettering
from dicepress.press.metrics import TypeStyle, metrics_of
from dicepress.press.styles import stylesheet
from dicepress.press.weasy.rendering import Rendering

CASES = Path(__file__).parents[2] / "cases" / "notes"
SEQUENCES = "👨‍👩‍👧 🇯🇵 👍🏽 1️⃣ 🗡️"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The computer's only folder of fonts, which is empty."""
    (folder := tmp_path / "installed").mkdir()
    monkeypatch.setattr(computer, "font_folders", lambda: [folder])
    return folder


def font_of(path, characters, rights=0):
    characters += " "
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0)), pen.lineTo((500, 700)), pen.lineTo((900, 0)), pen.closePath()
    names = [".notdef", *(f"u{ord(char):X}" for char in characters)]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 100)))
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    builder.setupOS2(fsType=rights)
    builder.setupPost()
    builder.save(path)
    return path


def build(path, out, **options):
    built = dicepress.load(path).build(out, only="zine", **options)
    return built, pdf_text(built.files[0].path) if built.files else ""


def test_letters_come_from_the_computer_in_the_forms_of_their_language(tmp_path):
    built, text = build(CASES / "japanese.md", tmp_path)
    assert all(word in text for word in ("沼", "天気", "雨", "霧"))
    assert [(problem.severity, problem.values) for problem in built.problems] == [("warning", ("Noto Sans CJK JP",))]
    with pdfplumber.open(built.files[0].path) as pdf:
        assert all("NotoSansCJKJP" in char["fontname"] for char in pdf.chars if char["text"] == "雨")


def test_letters_in_no_font_are_one_error_from_build_and_check(tmp_path, installed):
    font_of(installed / "Private.ttf", "沼天気雨霧", rights=2)
    (installed / "broken.ttf").write_bytes(b"no font")
    (installed / "empty.otf").touch()
    book = dicepress.load(CASES / "japanese.md")
    (error,) = book.build(tmp_path, cache=False).problems
    assert (error.kind, error.severity, set(error.values)) == ("glyph", "error", set("沼天気雨霧"))
    assert "--font FILE" in error.mend
    assert book.check().problems == (error,)
    assert not dicepress.load(write_book(tmp_path, "title: Marsh\nnotes: {a: 龍}")).check().ok


def test_letters_that_do_not_print_need_no_font(tmp_path, installed):
    notes = write_book(tmp_path, "# Marsh\n\n<!-- 龍 -->\n\nSee [this](https://example.org).\n", "n.md")
    assert dicepress.load(notes).check().ok


def test_a_font_can_be_given(tmp_path, installed):
    font = font_of(tmp_path / "Given.ttf", "沼天気雨霧")
    assert run("check", CASES / "japanese.md", "--font", font).status == 0
    ran = run("build", CASES / "japanese.md", "--font", font, "--only", "zine", "-o", tmp_path)
    assert (ran.status, "warning" in ran.out + ran.err) == (0, False), ran.err
    assert "天気" in pdf_text(tmp_path / "japanese/zine.pdf")
    for wrong, message in ((tmp_path / "none.ttf", "no such font"), (CASES / "emoji.md", "not a TrueType")):
        assert message in build(CASES / "japanese.md", tmp_path, fonts=wrong)[0].problems[0].message


def test_emoji_print_as_names_until_a_font_is_installed(tmp_path, installed):
    notes = shutil.copy(CASES / "emoji.md", tmp_path)
    assert "[pushpin] To do" in build(notes, tmp_path / "out")[1]
    font_of(installed / "Pins.ttf", "📌")
    assert "📌 To do" in build(notes, tmp_path / "out")[1]


def test_a_sequence_has_one_name(tmp_path, installed):
    font_of(installed / "Thumb.ttf", "👍")
    _, text = build(write_book(tmp_path, f"# Marsh\n\n- {SEQUENCES} 👍 ⚔ &#x1F4CC;\n", "n.md"), tmp_path)
    names = "[family man woman girl] [flag: Japan] [thumbs up medium skin tone] [keycap 1] [dagger] 👍 ⚔ [pushpin]"
    assert names.replace(" ", "") in text.replace(" ", "").replace("-", "")


def test_colour_emoji_are_the_size_of_the_text_and_in_their_places(tmp_path):
    built, _ = build(write_book(tmp_path, f"# Marsh\n\n- Q {SEQUENCES} 📌 Z\n", "n.md"), tmp_path)
    with pdfplumber.open(built.files[0].path) as pdf:
        (page,) = (page for page in pdf.pages if page.images)
        first, last = (next(char for char in page.chars if char["text"] == letter) for letter in "QZ")
        edges = [first["x1"], *(image[edge] for image in page.images for edge in ("x0", "x1")), last["x0"]]
        assert (len(page.images), edges) == (6, sorted(edges))
        for image in page.images:
            assert "SMask" in image["stream"].attrs
            assert first["size"] < image["height"] < 1.3 * first["size"]
            assert image["top"] == pytest.approx(first["top"], abs=0.4 * first["size"])


def test_the_computer_is_not_searched_when_no_character_is_missing(monkeypatch):
    monkeypatch.delattr(computer, "font_folders")
    view = sheet(block("rule", prose("Räuber → שלום ⚔")))
    assert Lettering().printable(view) is view


@pytest.mark.parametrize(("platform", "folder"), [("win32", "Windows/Fonts"), ("darwin", "/System/Library/Fonts")])
def test_other_systems_have_their_own_folders(monkeypatch, platform, folder):
    monkeypatch.setattr(computer.sys, "platform", platform)
    assert computer.font_folders()[0].as_posix().endswith(folder)


@pytest.mark.parametrize("width", range(63, 200, 22))
@pytest.mark.parametrize(
    "text",
    [
        "雨が降っている。「ちょっと待って」とキャラクターは言った（2d6ターン）、そしてHPを1d4失う！" * 2,
        "当角色首次进入虚空时，使用《魔王之影》表格掷3d6骰以确定：他们能看见多少个岛屿。" * 2,
        f"Rain 🌧️ and sun {SEQUENCES} over the marsh 📌 all day" * 2,
    ],
    ids=["japanese", "chinese", "emoji"],
)
def test_lines_are_measured_as_they_are_set(text, width):
    look = Lettering().printable(sheet(block("rule", prose(text)))).look
    html = f'<p style="font-size:10pt;width:{width}pt">{text}</p>'
    (page,) = Rendering(html, look, css=stylesheet(look)).read()
    assert metrics_of(look).lines(Markup(text), width, TypeStyle(10)) - len(page.lines) in (0, 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "d2,Sky\n1,雨\n2,Sun\n".encode("utf-16")),
        ("a.md", b"# Sky\n\nIt is &#x96E8; today.\n"),
        ("a.json", rb'{"name": "Sky", "formula": "1d1", "results": [{"range": [1, 1], "text": "\u96e8"}]}'),
    ],
)
def test_check_finds_letters_however_they_are_saved(tmp_path, installed, name, content):
    (tmp_path / name).write_bytes(content)
    problems = dicepress.load(tmp_path / name).check().problems
    assert [problem.values for problem in problems if problem.kind == "glyph"] == [("雨",)]


def test_a_character_for_private_use_prints_as_its_code(tmp_path, installed):
    built, text = build(write_book(tmp_path, "# Marsh\n\nA cli\ue000 and a \uf0b7 mark.\n", "n.md"), tmp_path)
    assert "A cli[U+E000] and a [U+F0B7] mark." in text
    (warning,) = [problem for problem in built.problems if problem.kind == "glyph"]
    assert (warning.severity, warning.values) == ("warning", ("\ue000", "\uf0b7"))


def test_rare_signs_print_on_a_computer_with_no_fonts(tmp_path, installed):
    (note := tmp_path / "Clocks.md").write_text("# Clocks\n\nMark ⦻ when the ⧖ runs out.\n")
    built, text = build(note, tmp_path / "out", cache=False)
    assert "glyph" not in [problem.kind for problem in built.problems]
    assert "⦻" in text
    assert "⧖" in text
