import random
import re
from io import BytesIO

import pdfplumber
import pytest
from pikepdf import Pdf
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat
from printed_notes import write_notes

import dicepress
from dicepress.press.prepress.pixels import read_pixels

PROSE = "The reeds stand taller than a rider, and the paths move with the tide. "
COLUMNS = "Spell | Save | Targets | Duration | Range | Effect"
SPELLS = "".join(
    f"| Bolt{n} | dexterity | three creatures | concentration | nearby | {PROSE * 3} |\n" for n in range(4)
)


def painting(size):
    noise = Image.frombytes("RGB", (size // 4, size // 4), random.Random(1).randbytes(3 * (size // 4) ** 2))
    return noise.resize((size, size)).filter(ImageFilter.GaussianBlur(3))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fen")
    files = {f"Beasts/Beast{n}.md": f"Body{n}x {PROSE * 3} See [[Beast{29 - n}]]." for n in range(30)}
    files["Art.md"] = "![](oil.png){width=1in}\n\n![](ink.png){width=1in}\n\n![](photo.jpg){width=1in height=2in crop}"
    files["Spells.md"] = f"| {COLUMNS} |\n{'|---' * 6}|\n{SPELLS}"
    files["Words.md"] = "".join(f"- word{n}\n" for n in range(40))
    write_notes(folder, files)
    oil = painting(900).convert("RGBA")
    oil.paste((0, 0, 0, 0), (0, 0, 90, 90))
    oil.save(folder / "oil.png", compress_level=1)
    ink = Image.new("L", (900, 900), 255)
    ImageDraw.Draw(ink).ellipse((50, 50, 850, 850), outline=0, width=3)
    ink.save(folder / "ink.png")
    painting(900).save(folder / "photo.jpg")
    result = dicepress.load(folder).build(tmp_path_factory.mktemp("out"), only="zine", cache=False)
    assert not [problem for problem in result.problems if problem.kind != "empty"]
    with pdfplumber.open(result.files[0].path) as pdf:
        yield result.files[0].path, pdf.pages, [" ".join(page.extract_text().split()) for page in pdf.pages]


def page_with(texts, words):
    return next(number for number, text in enumerate(texts, 1) if re.search(rf"\b{words}\b", text))


def test_short_notes_share_pages_and_the_contents_and_links_give_them(built):
    _, _, texts = built
    pages = [page_with(texts, f"Beast{n} Body{n}x") for n in range(30)]
    assert pages == sorted(pages)
    assert len(set(pages)) <= 7
    for number, page in enumerate(pages):
        assert f"Beast{number} {page}" in texts[1]
        assert f"Beast{number} (page {page})" in " ".join(texts)


def test_the_running_head_names_the_folder_and_the_first_note_on_the_page(built):
    _, _, texts = built
    text = texts[page_with(texts, "Body15x") - 1]
    first = re.search(r"Beast(\d+) Body", text)[1]
    assert re.match(rf"(\d+ )?BEASTS: BEAST{first}\b", text)


def test_a_crushed_table_has_a_paragraph_for_each_row_and_loses_no_heading(built):
    text = " ".join(built[2])
    row = "Bolt3 · Save: dexterity · Targets: three creatures · Duration: concentration · Range: nearby "
    assert row + PROSE * 3 in text
    assert "Spell · Effect" in text


def test_a_list_of_short_entries_runs_down_columns(built):
    _, pages, texts = built
    words = {word["text"].lstrip("•"): word for word in pages[page_with(texts, "word0") - 1].extract_words()}
    places = [(round(words[f"word{n}"]["x0"] / 20), words[f"word{n}"]["top"]) for n in range(40)]
    assert places == sorted(places)
    assert len({across for across, _ in places}) == 4


def test_pictures_have_the_dots_that_they_need_and_only_paintings_are_jpeg(built):
    path, _, texts = built
    with Pdf.open(BytesIO(path.read_bytes())) as pdf:
        pictures = list(pdf.pages[page_with(texts[2:], "Art") + 1].Resources.XObject.values())
        found = {(int(each.Width), str(each.Filter), "/SMask" in each): each for each in pictures}
        assert set(found) == {(300, "/DCTDecode", True), (600, "/FlateDecode", False), (600, "/DCTDecode", False)}
        oil = found[300, "/DCTDecode", True]
        assert [read_pixels(oil.SMask).getpixel(point) for point in ((9, 9), (99, 99))] == [0, 255]
        error = ImageChops.difference(read_pixels(oil), painting(900).resize((300, 300))).crop((40, 40, 300, 300))
        assert max(ImageStat.Stat(error).mean) < 0.025 * 255
