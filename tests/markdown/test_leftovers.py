"""The last resort for markup in notes that no rule has read."""

import pickle

import pytest
from PIL import Image
from printed_notes import note, printed, write_notes
from zines import zine_book

from dicepress.markdown.leftovers import text_without_leftovers
from dicepress.pipeline.checking import check_and_compose
from dicepress.pipeline.records import BuildOptions
from dicepress.views.references import texts_in
from dicepress.views.zines import walk

TIDIED = {
    "a **b** __c__ ~~d~~ ==e== *f* _g_": "a b c d e f g",
    "**never closed, ==nor this": "never closed, nor this",
    "[[Camp|the camp]], ![[Map [2].png]] and [[1d6]]": "the camp, Map [2].png and 1d6",
    "{{ name }} {% odd %} <% eel %> {{< fen >}}": "name odd eel fen",
    "Mist{: .wide} and fog{.red #top}": "Mist and fog",
    "Gaining HP]] or [[Camp": "Gaining HP or Camp",
    "::: tip Go": "tip Go",
    "[the mill](Old mill.md), a](https://example.org/b)": "the mill, a",
    "\\spell[2]{Sleep}": "Sleep",
    '<x:a b="c">one</x:a>two<hr/> <foo>three</foo>': "one two three",
    "salt &amp; eels&#33;": "salt & eels!",
    "|---|:-:|": "",
    "[!tip] race:: Elf": "tip race: Elf",
    'see p{ of: "Camp" }': 'see p of: "Camp"',
    "2{{5}} and 1[[2]]": "2 5 and 1 2",
}
ORDINARY = [
    "2*3, 2*3*4, 2**3**4, a*b*c, (1+2)*x*(3), 1d6*10 or 2d6*10",
    "HP* and AC*, HD 4** or 6+1**, Demon** and Lich**, f*** it, * and *",
    "*Only at night, or *ǵheu-",
    "[sic], [ ], [a [b]], [dice](rounded down), [sum](1/2), [[1,2],[3,4]]",
    "<5 and >3, <name> is <a noble>, a<b and c>d, <--->",
    "a_b_c, ___ and ____, __ gp and __ sp, ___'s ways of ___",
    "{red|blue}, {{red|blue}|green}, {a {b}}, {50%}, {sum}, {HP: 5}",
    "C:\\notes\\maps{old}, and\\or",
    "x == 3, a==b, ==> go <==, ~5, ~~ 10:30, # of, R&D; salt&pepper; a | b --- c",
]


@pytest.mark.parametrize("typed", TIDIED)
def test_marks_go_and_words_stay(typed):
    assert text_without_leftovers(typed) == TIDIED[typed]


@pytest.mark.parametrize("typed", ORDINARY)
def test_ordinary_text_is_left_alone(typed):
    assert text_without_leftovers(typed) == typed


def test_code_and_escapes_print_as_typed(tmp_path):
    result = note(tmp_path, "`{{ A b }}` is \\*sad\\* &lt;/b&gt;, HD 4** or 6** for __ gp and __ sp")
    assert (result.lines, result.messages) == (["{{ A b }} is *sad* </b>, HD 4** or 6** for __ gp and __ sp"], [])


def test_a_link_that_is_closed_twice_prints_its_words(tmp_path):
    assert note(tmp_path, "Gain [[Luck]]]] now").lines == ["Gain Luck now"]


def test_double_braces_are_not_worked_out(tmp_path):
    result = note(tmp_path, "Take {{ 2d6 }}")
    assert result.lines == ["Take 2d6"]
    assert result.messages == ['the marks in "{{ 2d6 }}" are not understood, and are left out']


def test_no_place_on_any_sheet_keeps_the_marks(tmp_path):
    text = """
        ---
        title: "**Fen** {{ A title }}"
        ---
        ## {{ A heading }}

        {{ A **bold** paragraph }} and [[Fen]]

        > [!note] {{ A box }}
        > Words.

        | d2 | {{ A column }} |
        |---|---|
        | 1 | {{ A cell }} |
        | 2 | Eels |

        ```statblock
        name: {{ A rat }}
        hp: 3 {{ A stat }}
        ```
        """
    book = check_and_compose(write_notes(tmp_path, {"Fen.md": text}), BuildOptions())
    screen, zine = (pickle.loads(sheet.view) for sheet in book.sheets)
    items = [item for chapter in zine.chapters for item in walk(chapter.items)]
    said = " ".join(texts_in((screen.panels, screen.book_title, zine.book_title, zine.chapters, *items)))
    assert "{{" not in said and "**" not in said
    assert all(f"A {word}" in said for word in ("title", "heading", "<b>bold", "box", "column", "cell", "rat", "stat"))
    warnings = [each for each in book.problems if "not understood" in each.message]
    assert len({each.mend for each in warnings}) == 1
    assert 6 in {each.where.line for each in warnings}


def test_secrets_and_comments_stay_hidden(tmp_path):
    text = "{{ Open %% ZZ %% <!-- ZZ --> words }}\n\n::: secret\n{{ The ZZ }}\n:::\n"
    result = note(tmp_path, text, "players")
    assert result.lines == ["Open words"]
    assert "ZZ" not in "".join(result.messages)


def test_a_written_book_keeps_its_marks(tmp_path):
    zine_book(tmp_path, "# Fen\n\nA ::: b {% c %}\n")
    book = check_and_compose(tmp_path / "book.yaml", BuildOptions())
    chapter = pickle.loads(book.sheets[0].view).chapters[0]
    assert "A ::: b {% c %}" in " ".join(texts_in(tuple(walk(chapter.items))))


def test_mismatched_emphasis_and_a_caption_leave_no_star(tmp_path):
    Image.new("RGB", (400, 300)).save(tmp_path / "map.png")
    result = note(tmp_path, "**Note: *this** one\n\n**_Name**_ two\n\n![](map.png)*The fen*\n\n![Mill](gone.png)*Old*")
    assert [line for line in result.lines if "<picture" not in line] == [
        "Note: this one",
        "Name two",
        "The fen",
        "Mill Old",
    ]


def test_stars_that_end_a_sentence_stay_only_for_a_footnote(tmp_path):
    assert note(tmp_path, "It is sealed in yellow wax**").lines == ["It is sealed in yellow wax"]
    assert note(tmp_path, "It is sealed in wax**\n\n** Bees' wax").lines == ["It is sealed in wax**", "** Bees’ wax"]


def test_a_page_built_from_a_note_is_not_printed_again(tmp_path):
    mill, fen = "The miller grinds bones at night", "Eels crowd the black water here"
    files = {
        "src/Old Mill.md": mill,
        "src/fen.md": fen,
        "src/camp.md": "Notes on camp",
        "site/old-mill/index.html": f"<nav>Home</nav><p>{mill}</p>",
        "site/fen.html": f"<p>{fen}</p>",
        "site/print.html": f"<p>{mill}</p><p>{fen}</p>",
        "site/camp.html": "<p>Notes on camp</p><p>Wolves come when any fire dies down before dawn</p>",
    }
    text = printed(write_notes(tmp_path, files)).text
    assert (text.count(mill), text.count(fen), text.count("Wolves")) == (1, 1, 1)


@pytest.mark.parametrize(
    "typed",
    ["Half the [dice](rounded down) go", "Bite [+4](2d6) or [+1](1d8 fire)", "Go ==> north <== now", "HP __/__"],
)
def test_ordinary_text_that_looks_like_marks_prints_as_typed(tmp_path, typed):
    assert note(tmp_path, typed).lines == [typed]
