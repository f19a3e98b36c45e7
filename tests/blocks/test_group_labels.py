"""Lines that head what follows them, and lines that only seem to."""

import pdfplumber
from printed_notes import printed, write_notes

import dicepress
from dicepress.views.zines import Heading


def test_dashes_under_several_lines_are_a_rule(tmp_path):
    note = "# Fen\n\nEels\n---\n\n**Wants:** gold\n**Fears:** otters\n---\n\nMore.\n"
    result = printed(write_notes(tmp_path, {"Fen.md": note}))
    assert [item.html for item in result.items if isinstance(item, Heading)] == ["Eels"]
    assert "Fears: otters" in result.text


def test_a_bold_label_stays_with_the_table_that_it_heads(tmp_path):
    def group(number):
        rows = "".join(f"        A find of kind {chr(96 + face)}{chr(97 + number)}\n" for face in range(1, 11))
        return f"**Group{number}**\n    1. Finds{number} (roll 1d10):\n{rows}\n"

    folder = write_notes(tmp_path, {"Fen.md": "# Fen\n\n" + "".join(map(group, range(9)))})
    for built in dicepress.load(folder / "Fen.md").build(tmp_path / "out", only=["screen", "zine"]).files:
        with pdfplumber.open(built.path) as pdf:
            places = {word["text"]: (page.page_number, word) for page in pdf.pages for word in page.extract_words()}
        for number in range(9) if built.path.stem in ("screen", "zine") else ():
            (page, label), (table_page, title) = places[f"Group{number}"], places[f"Finds{number}"]
            assert page == table_page
            assert abs(label["top"] - title["top"]) < 40
