import pdfplumber
import pytest
from PIL import Image
from printed_notes import write_notes

import dicepress

FEN = """# Plain **Heavy**

2x
![[lost scout.png]]

![](map.png)

Yard. ~~Dog~~ Bear.
El barquero y los guardias de la torre cobran por el paso del río, y en las noches de niebla no salen.

## Omens

| d20 | Omen |
|---|---|
| 1 | Comet |
| 1-5 | Crow |
| 6-20 | Bell |

## Ships

| Ship | Speed | Crew |
|---|---|---|
| Sloop | 6kn | four at a pinch |

## Rest

Sleep.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    files = {"Fen.md": FEN, "Templates/NPC.md": "# <% tp.file.title %>\n**Voice:** \n\n## Wants\n- \n"}
    folder = write_notes(tmp_path_factory.mktemp("fen"), files | {"Templates/Inn.md": "**Beds:** nine"})
    Image.new("L", (200, 20)).save(folder / "map.png")
    result = dicepress.load(folder).build(tmp_path_factory.mktemp("out"), only="zine", cache=False)
    with pdfplumber.open(result.files[0].path) as pdf:
        words = {word["text"]: word for page in pdf.pages[1:3] for word in page.extract_words(extra_attrs=["fontname"])}
        yield result, pdf.pages, words


def test_a_page_or_two_of_notes_take_one_sheet_and_print_nothing_twice(built):
    _, pages, _ = built
    text = " ".join(page.extract_text() for page in pages)
    assert len(pages) == 4
    assert [text.count(word) for word in ("Omens", "Crow", "Voice", "nine")] == [1, 1, 0, 1]


def test_a_build_for_home_says_nothing_of_a_shop_s_needs(built):
    result, _, _ = built
    assert [(problem.kind, problem.where.line) for problem in result.problems] == [("file", 4), ("overlap", 16)]
    assert not any(file.findings for file in result.files)


def test_an_overlap_is_printed_in_the_notes_language_in_place_of_odds(built):
    _, pages, _ = built
    text = " ".join(page.extract_text() for page in pages)
    assert "fila para 1." in text
    assert "%" not in text


def test_bold_in_a_heading_is_as_heavy_as_the_rest(built):
    _, pages, _ = built
    heading = [char for char in pages[1].chars if char["size"] == max(each["size"] for each in pages[1].chars)]
    assert "".join(char["text"] for char in heading) == "Plain Heavy"
    assert len({char["fontname"] for char in heading}) == 1


def test_a_figure_stands_clear_of_the_text_after_it(built):
    _, _, words = built
    assert words["four"]["x0"] - words["6kn"]["x1"] > words["four"]["height"]


def test_a_strike_starts_at_its_word(built):
    _, pages, words = built
    dog = words["Dog"]
    (strike,) = [line for line in pages[1].lines if dog["top"] < line["top"] < dog["bottom"]]
    assert strike["x0"] == pytest.approx(dog["x0"], abs=0.5)
