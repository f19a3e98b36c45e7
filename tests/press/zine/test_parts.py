"""A zine is laid out a part at a time, and the bound file is as if it had been laid out at once."""

import os
import pickle
import random
import re
from io import BytesIO

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageCms
from press_samples import words
from zines import table_yaml, zine, zine_book

from dicepress.blocks.chapters.source import ChapterFile
from dicepress.pipeline.checking import check_and_compose
from dicepress.pipeline.records import BuildOptions
from dicepress.press.layouts import LayoutContext, lay_out
from dicepress.press.zine import arranging, cutting, document
from dicepress.problems import DicepressError

SHORT = "contents: false, index: false, back: [], padding: blank"


def chapter(number, length=150):
    reference = f"See [it](#inner{number % 4 + 1}).^[Note{number}]"
    return f"# Part{number}\n\n## Inner{number}\n\n{words(length, number)} {reference}"


def reading(book, cache=None):
    """The file for reading, laid out in this process."""
    (sheet,) = check_and_compose(book.path, BuildOptions(cache=cache)).sheets
    return lay_out(pickle.loads(sheet.view), LayoutContext(cache, for_print=False))[0].pdf


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def assert_alike(first, second):
    assert texts(first) == texts(second)
    for pages in zip(pypdfium2.PdfDocument(first), pypdfium2.PdfDocument(second), strict=True):
        difference = ImageChops.difference(*(page.render(0.7).to_pil().convert("L") for page in pages))
        assert difference.getextrema()[1] < 100


@pytest.fixture
def laid_out(monkeypatch):
    """The chapters that are laid out, by title."""
    titles, original = [], arranging.lay_out_part

    def noting(zine, part, cache_folder):
        titles.extend(re.findall(r"<h1[^>]*>(Part\d)", part.html))
        return original(zine, part, cache_folder)

    monkeypatch.setattr(arranging, "lay_out_part", noting)
    return titles


def test_an_edit_that_moves_later_chapters_lays_out_only_its_own(tmp_path, laid_out):
    book, cache = zine_book(tmp_path, *map(chapter, range(1, 5))), tmp_path / "cache"
    before = texts(reading(book, cache))
    laid_out.clear()
    (tmp_path / "2.md").write_text(chapter(2) + f"\n\n## Added\n\n{words(450)}")
    edited = reading(book, cache)
    assert laid_out == ["Part2"]
    assert edited == reading(book)
    was, now = (next(n for n, text in enumerate(pages, 1) if "Note4" in text) for pages in (before, texts(edited)))
    assert now == was + 1
    assert f"it (page {now})" in texts(edited)[now - 2]
    assert str(now) in texts(edited)[now - 1].split()


def test_a_cached_build_is_a_clean_one_on_any_number_of_cores(tmp_path, monkeypatch):
    book = zine_book(tmp_path, *(chapter(number, 90) for number in range(1, 5)))

    def files(cores, cache):
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
        built = book.build(tmp_path / f"out-{cores}", html=True, cache=cache)
        assert built.files
        return {path.name: path.read_bytes() for path in built.files[0].path.parent.glob("zine*")}

    assert files(2, cache=True) == files(1, cache=False)
    (tmp_path / "1.md").write_text(chapter(1, 600) + " Æsir ½")
    files(2, cache=True)
    (tmp_path / "3.md").write_text(chapter(3).replace("Inner3", "Other {#inner3}") + "\n\n![](#camp)")
    assert files(3, cache=True) == files(1, cache=False)


def test_the_file_has_one_of_each_font_and_picture_and_is_sound(tmp_path):
    Image.frombytes("RGBA", (90, 90), random.Random(1).randbytes(4 * 90 * 90)).save(tmp_path / "mark.png")
    book = zine_book(tmp_path, *(f"{chapter(number, 30)}\n\n![A mark](mark.png)" for number in range(1, 5)))
    with pikepdf.open(BytesIO(reading(book)), attempt_recovery=False) as pdf:
        objects = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary | pikepdf.Stream)]
        fonts = [str(each.FontName) for each in objects if each.get("/Type") == "/FontDescriptor"]
        assert len(fonts) == len(set(fonts)) > 2
        assert sum(each.get("/Subtype") == "/Image" for each in objects) == 2
        assert not pdf.get_warnings()
        anchors = pikepdf.NameTree(pdf.Root.Names.Dests)
        links = [link for page in pdf.pages for link in page.get("/Annots", ()) if "/Dest" in link]
        assert len(links) > 8
        assert all(str(link.Dest) in anchors for link in links)
        with pdf.open_outline() as outline:
            marks = {mark.title: [inner.title for inner in mark.children] for mark in outline.root}
        assert [marks[f"Part{number}"] for number in range(1, 5)] == [[f"Inner{number}"] for number in range(1, 5)]


@pytest.mark.parametrize("language", ["en", "he"])
def test_links_and_fields_slide_with_their_text_to_either_side(tmp_path, language):
    text = "[Target](https://example.com)\n\n![](#hero)"
    book = f"language: {language}\nforms: {{hero: {{fields: [Name]}}}}"
    options = f"{SHORT}, margins: {{inner: 1.4in, outer: 0.6in}}"
    made = zine(tmp_path, f"# One\n\nA {text}", f"# Two\n\nA {text}", book=book, options=options)
    starts = []
    for number in made.pages_with("Target"):
        page = made.pages[number - 1]
        (word,) = page.search("Target")
        link, field = (next(a for a in page.annots if a["data"]["Subtype"].name == kind) for kind in ("Link", "Widget"))
        assert link["x1"] == pytest.approx(word["x1"], abs=3)
        starts.append((word["x0"], field["x0"]))
    (first_word, first_field), (second_word, second_field) = starts
    wider = 0.8 * 72 if (made.pages_with("Target")[0] % 2 == 1) == (language == "en") else -0.8 * 72
    assert (first_word - second_word, first_field - second_field) == pytest.approx((wider, wider), abs=0.1)


def test_a_chapter_starts_on_its_side_after_a_page_with_nothing_on_it(tmp_path):
    chapters = ["# One {.right-page}\n\nAlpha", "# Two {.right-page}\n\nBeta", "# Three {.left-page}\n\nGamma [](#two)"]
    pages = texts(reading(zine_book(tmp_path, *chapters, book="", options=SHORT)))
    numbers = [next(n for n, text in enumerate(pages, 1) if word in text) for word in ("Alpha", "Beta", "Gamma")]
    assert numbers == [3, 5, 6]
    assert pages[3] == ""
    assert "Two (page 5)" in pages[5]


def test_running_heads_and_numbers_run_on_through_a_long_chapter(tmp_path):
    chapter = "# Lengthy\n\n" + "\n\n\\page\n\n".join(f"Leaf{number}" for number in range(3, 37))
    pages = texts(reading(zine_book(tmp_path, chapter, book="", options=SHORT)))
    for number in range(4, 37):
        assert set(pages[number - 1].split()) == {f"Leaf{number}", "LENGTHY", str(number)}


@pytest.mark.parametrize("columns", [1, 2])
def test_a_chapter_that_is_cut_prints_as_it_would_whole(tmp_path, monkeypatch, columns):
    dice, tables, text = random.Random(columns), "tables:\n", ["# Long"]
    for number in range(14 if columns == 1 else 20):
        tables += table_yaml(f"t{number}", [words(dice.randint(1, 5), row) for row in range(dice.randint(4, 14))])
        text += [f"## H{number}", f"{words(dice.randint(20, 130), number)}^[Note{number}]", f"![](#t{number})"]
    book = zine_book(tmp_path, "\n\n".join(text), book=tables, options=f"back: [], columns: {columns}")
    whole = reading(book)
    monkeypatch.setattr(cutting, "_STRETCH", 400)
    stretches, original = [], cutting.Cutter.stretch
    monkeypatch.setattr(cutting.Cutter, "stretch", lambda *given: stretches.append(original(*given)) or stretches[-1])
    assert_alike(reading(book), whole)
    assert sum(" data-resumed" in stretch for stretch in stretches) > 1


def test_own_page_styles_count_all_pages_and_carry_strings_between_chapters(tmp_path):
    css = """h2 { string-set: section content() } .box { background: repeating-linear-gradient(#fff, #eee 9pt) }
    @page { background: linear-gradient(#fff, #eef); @bottom-center { font: 8pt Book; vertical-align: top;
    content: string(section) " " counter(page, lower-roman) "/" counter(pages) } }"""
    (tmp_path / "own.css").write_text(css)
    chapters = "# One\n\n## Reeds\n\nAlpha", "# Two\n\n::: sidebar Box\nBeta\n:::"
    book = zine_book(tmp_path, *chapters, book="look: {css: own.css}", options=SHORT)
    in_parts = reading(book)
    assert "Reeds iv/8" in texts(in_parts)[3]
    (tmp_path / "own.css").write_text(css + "\n.chapter + .chapter { color: inherit }")
    assert document._is_one_part(pickle.loads(check_and_compose(book.path, BuildOptions()).sheets[0].view).look)
    assert_alike(in_parts, reading(book))


def test_own_css_can_run_chapters_on_and_count_across_them(tmp_path):
    css = ".chapter + .chapter { break-before: auto } body { counter-reset: area } h2 { counter-increment: area }"
    (tmp_path / "own.css").write_text(css + ' h2::before { content: "Area " counter(area) " " }')
    book = zine_book(tmp_path, "# One\n\n## Reeds\n\nA", "# Two\n\n## Fen\n\nB", book="look: {css: own.css}")
    (page,) = (text for text in texts(reading(book)) if "Area" in text)
    assert re.findall(r"Area \d \w+", page) == ["Area 1 Reeds", "Area 2 Fen"]


def test_a_page_that_an_own_zine_template_adds_is_printed_once(tmp_path):
    (tmp_path / "own" / "zine").mkdir(parents=True)
    (tmp_path / "own" / "zine" / "zine.html").write_text(
        '<html lang="en"><style>{{ stylesheet }}</style><body class="zine {{ classes }}">{{ cover }}'
        '<p class="front">For my mother</p>{% for each in chapters %}{{ each }}{% endfor %}{{ back }}'
    )
    book = zine_book(tmp_path, "# One\n\nSee [](#two).", "# Two\n\nB", book="look: {templates: own}", options=SHORT)
    with pdfplumber.open(BytesIO(reading(book))) as pdf:
        pages = [" ".join(page.extract_text().split()) for page in pdf.pages]
    assert [number for number, text in enumerate(pages, 1) if "my mother" in text] == [2]
    assert "Two (page 4)" in pages[2]
    assert len(pages) == 8


def test_only_the_edited_chapter_is_parsed_again_and_the_players_never_get_the_referees_copy(tmp_path, monkeypatch):
    chapters = [f"{chapter(number, 500)}\n\n::: secret\nHagden\n:::" for number in range(1, 5)]
    book, options = zine_book(tmp_path, *chapters, book=""), BuildOptions(cache=tmp_path / "cache")
    assert b"Hagden" in check_and_compose(book.path, options).sheets[0].view
    parsed, parse = [], ChapterFile.__init__
    monkeypatch.setattr(ChapterFile, "__init__", lambda file, *given: parsed.append(given[0]) or parse(file, *given))
    (tmp_path / "2.md").write_text(chapter(2, 600))
    edited = check_and_compose(book.path, options)
    assert parsed == ["2.md"]
    assert edited.sheets[0].digest == check_and_compose(book.path, BuildOptions()).sheets[0].digest
    book = zine_book(tmp_path, *chapters, book="", options="audience: players")
    assert b"Hagden" not in check_and_compose(book.path, options).sheets[0].view


def test_a_running_head_may_not_lie_on_the_text_and_a_box_in_the_margin_cannot_hide_it(tmp_path):
    (tmp_path / "own.css").write_text(
        "@page { @top-center { margin-bottom: -400pt; font-size: 30pt; content: 'Head' } }"
    )
    book = zine_book(tmp_path, f"# One\n\n{words(200)}", book="look: {css: own.css}", options=SHORT)
    with pytest.raises(DicepressError, match=r'on page 3 .*"Head" lies on'):
        reading(book)
    (tmp_path / "own.css").write_text(
        "@page { @top-center { content: ''; width: 300pt; height: 600pt; background: white } }"
    )
    page = pypdfium2.PdfDocument(reading(book))[2].render(1).to_pil().convert("L")
    assert page.crop((100, 150, 300, 250)).getextrema()[0] < 100


def test_own_css_may_name_a_colour_profile_which_is_in_the_file_once(tmp_path):
    (tmp_path / "own.icc").write_bytes(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    css = "@color-profile --own { src: url(own.icc); components: r, g, b } p { color: color(--own 0.5 0 0) }"
    (tmp_path / "own.css").write_text(css)
    book = zine_book(tmp_path, "# One\n\nA", "# Two\n\nB", book="look: {css: own.css}", options=SHORT)
    with pikepdf.open(BytesIO(reading(book))) as pdf:
        assert len({page.Resources.ColorSpace["/--own"][1].objgen for page in pdf.pages}) == 1
        assert b"/--own cs" in pdf.pages[2].Contents.read_bytes()


def test_a_fault_in_a_chapters_table_is_found_at_its_line_whatever_is_in_the_cache(tmp_path):
    table = "| d4 | Weather |\n|-|-|\n| 1-2 | Wet |\n| {} | Dry |\n"
    book = zine_book(tmp_path, "# One\n\n" + table.format("3-4"), "# Two\n\n" + table.format("3-4"), book="")
    options = BuildOptions(cache=tmp_path / "cache")
    assert check_and_compose(book.path, options).problems == ()
    for before in ("# Two\n\n", "# Two\n\nMoved down.\n\n"):
        (tmp_path / "2.md").write_text(before + table.format("4"))
        problems = check_and_compose(book.path, options).problems
        assert [problem.kind for problem in problems] == ["gap"]
        assert problems == check_and_compose(book.path, BuildOptions()).problems


def test_a_page_number_is_true_in_any_style_of_figures(tmp_path):
    css = '.page-number { font: 12pt Book; font-feature-settings: "smcp"; letter-spacing: .3pt; opacity: .9 }'
    (tmp_path / "own.css").write_text(css + ".ref { text-decoration: line-through }")
    chapters = "# One\n\nSee [](#two) now." + "\n\n\\page\n\nMore" * 9, "# Two\n\nB"
    pages = texts(reading(zine_book(tmp_path, *chapters, book="look: {css: own.css}", options=SHORT)))
    assert "SeeTwo(page13)now." in pages[2].replace(" ", "")
    assert "Two" in pages[12]
