import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from zines import errors, zine, zine_book

from dicepress.fingerprints import tracking_reads
from dicepress.press import styles
from dicepress.press.weasy import messages
from dicepress.press.weasy.rendering import Rendering
from dicepress.problems import DicepressError
from dicepress.views.look import Look

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'


@pytest.fixture
def book(tmp_path):
    (tmp_path / "private.svg").write_text(SVG.format(""))
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "own.svg").write_text(SVG.format(""))
    (tmp_path / "book" / "nested.svg").write_text(SVG.format('<image href="../private.svg" width="9" height="9"/>'))
    (tmp_path / "book" / "link.svg").symlink_to(tmp_path / "private.svg")
    return tmp_path / "book"


def with_css(book, css):
    (book / "own.css").write_text(css)
    look = Look(book, css=book / "own.css")
    return Rendering("<p>Text</p>", look, css=styles.stylesheet(look))


@pytest.mark.parametrize(
    ("text", "is_warned"),
    [
        ('<text font-family="Papyrus">Fen</text>', True),
        ("<style>text { font-family: 'Papyrus', Chiller }</style><text>Fen</text>", True),
        ('<text style="font-family:Papyrus, serif">Fen</text>', False),
        ('<text font-family="Spectral">Fen</text>', False),
        ('<g font-family="Papyrus"/>', False),
    ],
)
def test_a_font_that_an_svg_asks_for_and_does_not_get_is_named(book, text, is_warned):
    (book / "own.svg").write_text(SVG.format(text))
    problems = Rendering('<img src="own.svg">', Look(book)).problems
    assert ['asks for "Papyrus"' in problem.message for problem in problems] == ([True] if is_warned else [])


def test_a_book_reads_its_own_files(book):
    with tracking_reads() as reads:
        assert Rendering('<img src="own.svg">', Look(book)).pdf().startswith(b"%PDF")
    assert str(book / "own.svg") in reads


@pytest.mark.parametrize(
    "html",
    [
        '<img src="../private.svg">',
        '<img src="%2e%2e/private.svg">',
        '<img src="link.svg">',
        '<img src="nested.svg">',
        '<style>@import "../private.svg";</style>',
        '<img src="made-up-scheme://nowhere/a.png">',
    ],
)
def test_a_book_reads_nothing_else(book, html):
    with pytest.raises(DicepressError, match="outside the book's folder"):
        Rendering(html, Look(book)).pdf()


@pytest.mark.parametrize(
    "html",
    [
        '<link rel="attachment" href="own.svg">',
        '<a rel="nofollow ATTACHMENT" href="own.svg">a</a>',
        '<a rel=attachment href="data:text/plain,ZZ">a</a>',
    ],
)
def test_no_file_is_attached(book, html):
    with pytest.raises(DicepressError, match="cannot attach a file"):
        Rendering(html, Look(book))


@pytest.mark.parametrize(
    "html",
    [
        '<style>@import "secrets.md";</style>',
        '<link rel="stylesheet" href="secrets.md">',
        '<link rel="stylesheet" href="disguised.css">',
        '<p style="background:url(secrets.md)">a</p>',
        "<style>p::after{content:url(secrets.md)}</style><p>a</p>",
        "<style>@color-profile --a{src:url(secrets.md);components:a}</style>",
        '<object data="secrets.md"></object>',
        '<embed src="secrets.md">',
        SVG.format('<image href="secrets.md" width="9" height="9"/>'),
    ],
)
def test_a_chapter_is_never_embedded(book, html):
    (book / "secrets.md").write_text("ZZ")
    (book / "disguised.css").symlink_to(book / "secrets.md")
    with pytest.raises(DicepressError, match=r'"secrets\.md" cannot be put into a PDF'):
        Rendering(html, Look(book, templates=book)).pdf()


@pytest.mark.parametrize(
    "html",
    [
        '<img src="half.jpg">',
        '<p style="background:url(half.jpg)">a</p>',
        SVG.format('<image href="half.jpg" width="9" height="9"/>'),
    ],
)
def test_half_a_picture_is_refused_wherever_it_is_used(book, html):
    Image.effect_noise((200, 200), 90).save(book / "half.jpg")
    (book / "half.jpg").write_bytes((book / "half.jpg").read_bytes()[:9000])
    with pytest.raises(DicepressError, match=r'"half\.jpg" cannot be read'):
        Rendering(html, Look(book)).pdf()


@pytest.mark.parametrize(
    "css",
    [
        "p:nonsense{color:red}",
        "p >> a, 9{color:red}",
        "@media 9 {}",
        "@page :odd{}",
        "p{margin:1 a}",
        "p{color}",
    ],
)
def test_a_message_about_css_shows_no_python(book, css):
    (problem, *_) = with_css(book, css).problems
    assert not any(mark in problem.message for mark in ("Token", "('", "['", "Error", "None", "object"))


def test_another_threads_log_records_are_left_alone(caplog):
    other = threading.Thread(target=logging.getLogger("weasyprint").error, args=["the host's"])
    with messages.logged() as records:
        other.start()
        other.join()
    assert (records, caplog.messages) == ([], ["the host's"])


def test_threads_print_the_same_bytes():
    def printed(number):
        return Rendering(f"<p>Page {number % 2} " + "word " * 99, Look()).pdf()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(printed, range(6))) == [printed(0), printed(1)] * 3


def test_a_missing_image_is_one_error(book):
    with pytest.raises(DicepressError, match="there is no file") as raised:
        Rendering('<img src="gone.png">', Look(book))
    assert len(raised.value.problems) == 1


def test_bad_css_is_a_warning_at_its_line(book):
    (problem,) = with_css(book, "p { color: red }\np { colour: red }").problems
    assert (problem.severity, "colour" in problem.message) == ("warning", True)
    assert (problem.where.file, problem.where.line) == (str(book / "own.css"), 2)


def test_a_books_css_cannot_import_a_chapter(book):
    with pytest.raises(DicepressError, match=r'own\.css:2:1: error: "secrets\.md" is not a style sheet'):
        with_css(book, '\n@import "secrets.md";')


def test_the_computers_fonts_are_not_used(tmp_path):
    (tmp_path / "own.css").write_text(".chapter p{font-family:Liberation Sans,Arial,monospace}")
    page = zine(tmp_path, "# One\n\nZest", book="look: {css: own.css}").pages[2]
    assert [char["fontname"].partition("+")[2] for char in page.chars if char["text"] == "Z"] == ["Reference-Condensed"]
    with pytest.raises(DicepressError, match="U\\+9F8D"):
        Rendering("龍", Look()).pdf()


def test_css_cannot_end_its_style_element(book):
    (book / "own.css").write_text("/* </style><script> */")
    assert "</style" not in styles.stylesheet(Look(book, css=book / "own.css"))


def test_css_that_never_ends_is_stopped(tmp_path):
    doubling = "".join(f"--v{n + 1}:var(--v{n}) var(--v{n});" for n in range(40))
    (tmp_path / "own.css").write_text(f"p{{--v0:a;{doubling}font-family:var(--v40)}}")
    (problem,) = errors(zine_book(tmp_path, "# One", book="look: {css: own.css}"))
    assert (problem.where.file, "does not end" in problem.message) == (str(tmp_path / "own.css"), True)


def test_without_pango_there_is_advice_and_no_banner():
    code = """
import cffi, sys
def refuse(*_): raise OSError("no such library")
cffi.FFI.dlopen = refuse
from dicepress.own_process import claim_process
claim_process()
from dicepress.press.render import warm_up
from dicepress.problems import DicepressError
try: warm_up()
except DicepressError as error: sys.exit(str(error))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == ""
    assert all(advice in done.stderr for advice in ("apt install", "brew install", "pacman -S"))
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has libraries looked for by a compiler")
def test_render_runs_no_program():
    code = """
import sys
started = []
sys.addaudithook(lambda event, what: event == "subprocess.Popen" and started.append(what[0]))
from dicepress.own_process import claim_process
from dicepress.press.render import warm_up
claim_process()
warm_up()
print(started)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
