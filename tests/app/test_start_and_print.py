import io
import re

import pdfplumber
import pytest
import xlsxwriter
from app.serving import serving, view
from browsing import accessibility_faults, out_of_reach
from playwright.sync_api import expect

from dicepress.app.new_books import book_from_files
from dicepress.problems import DicepressError

expect.set_options(timeout=90_000)
NOTES = b"# Fen\n\n| d4 | Bird |\n|---|---|\n| 1-3 | Heron |\n| 4 | Bittern |\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def url(home):
    with serving(cwd=home) as url:
        yield url


def start(page, url, name):
    page.goto(view(url, "start"))
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")


def test_a_new_book_is_started_by_keyboard_printed_and_offered_again(url, home, tab):
    page = tab(width=390)
    start(page, url, "Räuber: <b>Road")
    expect(page.get_by_role("heading", level=1)).to_have_text("Räuber b Road")
    assert "Räuber: <b>Road" in (home / "Räuber b Road/book.yaml").read_text("utf-8")
    page.get_by_role("link", name="Print").click()
    page.get_by_label("Paper").select_option("a4")
    page.get_by_role("button", name="Make zine", exact=True).press("Enter")
    booklet = page.get_by_role("listitem").filter(has_text="zine-booklet.pdf")
    expect(booklet).to_contain_text("flip on the short edge")
    expect(page.get_by_role("listitem").filter(has_text="zine.pdf")).to_contain_text("For reading on a screen")
    expect(page.get_by_role("link", name="zine-press.pdf")).to_be_visible()
    fetched = page.evaluate(
        "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]",
        booklet.get_by_role("link").get_attribute("href"),
    )
    with pdfplumber.open(io.BytesIO(bytes(fetched))) as pdf:
        assert round(pdf.pages[0].width) == 842
    assert (home / "Räuber b Road/build/out/Räuber b Road/zine.pdf").is_file()
    assert accessibility_faults(page) + out_of_reach(page) == []

    start(page, url, "Räuber b Road")
    expect(page.get_by_text("this is already there")).to_be_visible()
    expect(page.get_by_role("button", name="Räuber b Road")).to_be_visible()
    page.get_by_role("button", name="Browse…").click()
    expect(page.get_by_role("button", name="Open this folder")).to_be_visible()
    assert accessibility_faults(page) + out_of_reach(page) == []


def test_a_dropped_spreadsheet_becomes_a_book_and_an_unreadable_file_an_error(url, home, tab):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet("Birds")
        for number, row in enumerate([["d2", "Bird"], [1, "Heron"], [2, "Bittern"]]):
            sheet.write_row(number, 0, row)
    page = tab()
    page.goto(view(url, "start"))
    chooser = page.locator("input[type=file]").first
    chooser.set_input_files({"name": "torn.xlsx", "mimeType": "", "buffer": content.getvalue()[:200]})
    expect(page.locator(".problem-list .place")).to_have_text("torn.xlsx")
    chooser.set_input_files({"name": "fen.xlsx", "mimeType": "", "buffer": content.getvalue()})
    expect(page.get_by_role("heading", level=1)).to_have_text("fen")
    assert "Bittern" in (home / "fen/book.yaml").read_text("utf-8")
    assert not (home / "torn").exists()


def test_notes_can_be_printed_as_a_web_page_with_no_sheet_for_it(url, home, tab):
    page = tab()
    page.goto(view(url, "start"))
    notes = {"name": "Birds.md", "mimeType": "", "buffer": NOTES + b"\n::: secret\nThe heron is a hag.\n:::\n"}
    page.locator("input[type=file]").first.set_input_files(notes)
    expect(page.get_by_role("heading", level=1)).to_have_text("Birds")
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_role("button", name="Make zine-players")).to_be_visible()
    page.get_by_role("button", name="Make web-players").click()
    expect(page.get_by_role("link", name="web-players.html")).to_be_visible()
    made = (home / "Birds/build/out/Birds/web-players.html").read_text("utf-8")
    assert "Bittern" in made
    assert "is a hag" not in made


def test_notes_with_a_faulty_table_show_a_draft_roll_their_other_tables_and_go_to_a_shop(url, home, tab):
    page = tab()
    page.goto(view(url, "start"))
    faulty = b"\n## Fish\n\n| d4 | Fish |\n|---|---|\n| 1 | Eel |\n| 3-4 | Pike |\n"
    page.locator("input[type=file]").first.set_input_files(
        {"name": "Mere.md", "mimeType": "", "buffer": NOTES + faulty}
    )
    expect(page.locator(".problems summary")).to_contain_text("This is a draft")
    expect(page.get_by_role("img", name="Page 1")).to_be_visible()
    assert page.locator(".stack.old").count() == 0
    assert "tick Draft under Print" in page.locator(".problems").text_content()
    page.get_by_role("link", name="Play").click()
    page.locator(".rollable button").first.click()
    expect(page.locator(".result strong")).to_have_text(re.compile("Heron|Bittern"))
    page.get_by_role("link", name="Print").click()
    page.get_by_label("Print shop").select_option("lulu")
    page.get_by_role("button", name="Make zine", exact=True).click()
    expect(page.locator(".problem-list .place")).to_have_text("Mere.md, line 13")
    expect(page.locator(".mend")).to_contain_text("tick Draft under Print")
    page.get_by_label("Draft").check()
    page.get_by_role("button", name="Make zine", exact=True).click()
    expect(page.get_by_role("link", name="zine-press-cover.pdf")).to_be_visible()
    expect(page.get_by_text("Upload this to Lulu as the inside pages. Order it as 5.5 x 8.5 in")).to_be_visible()
    expect(page.get_by_text("Upload this to Lulu as the cover.")).to_be_visible()
    expect(page.get_by_text("0.125 in bleed")).to_be_hidden()
    page.get_by_text("Details, if the shop asks").first.click()
    expect(page.get_by_text("0.125 in bleed")).to_be_visible()


def test_many_warnings_of_one_kind_do_not_push_the_file_out_of_sight(url, home, tab):
    (home / "links").mkdir()
    (home / "links/a.md").write_bytes(NOTES + "".join(f"\n![[{word}]]\n" for word in "BCDEFGHIJKLM").encode())
    (home / "links/z.md").write_text("# Reeds\n\nThey are tall.\n")
    page = tab()
    page.goto(view(url, "start"))
    page.get_by_label("Its folder or file").fill(str(home / "links"))
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Print").click()
    page.get_by_role("button", name="Make screen").click()
    expect(page.get_by_role("link", name="screen.pdf")).to_be_in_viewport()
    expect(page.locator(".problem-list li:visible")).to_have_count(1)
    page.get_by_text("11 more warnings").click()
    expect(page.locator(".problem-list li:visible")).to_have_count(12)


def test_every_file_is_made_although_the_book_cannot_have_a_players_web_page(url, home, tab):
    (home / "hag.yaml").write_text(
        "title: Hag\ntables:\n"
        "  lair: {secret: true, roll: d2, rows: [Empty, Hag]}\n"
        "  path: {roll: d2, rows: [Mud, 'See [the lair](#lair)']}\n"
        "sheets: {screen: {kind: screen}}\n"
    )
    page = tab()
    page.goto(view(url, "start"))
    page.get_by_label("Its folder or file").fill(str(home / "hag.yaml"))
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Print").click()
    page.get_by_role("button", name="Make web-players").click()
    expect(page.locator(".problem-list")).to_contain_text('the secret "lair"')
    page.get_by_role("button", name="Make every file").click()
    expect(page.locator(".files a")).to_have_text(["screen.pdf"])


def test_what_an_import_could_not_read_is_said_at_the_top_of_the_book(tmp_path):
    cells = b"d6,Bird\nsoon,Heron\nlater,Bittern\n"
    text = (book_from_files(str(tmp_path), {"birds.csv": cells}) / "book.yaml").read_text("utf-8")
    assert text.startswith("# Check these against your own files:\n#   birds.csv: ")
    assert "Bittern" in text


def test_dropped_notes_are_copied_whole_into_a_folder_that_was_not_there(tmp_path):
    files = {"/Vault/a.md": NOTES, "/Vault/art/b.png": b"picture", "/Vault/.obsidian/c.json": b"{}"}
    folders = [book_from_files(str(tmp_path), files) for _ in range(2)]
    assert [folder.name for folder in folders] == ["Vault", "Vault 2"]
    assert sorted(path.name for path in folders[1].rglob("*.*")) == ["a.md", "b.png"]


@pytest.mark.parametrize("name", ["../a.md", "x/../../a.md", "..\\a.md", "C:/a.md"])
def test_no_dropped_file_is_written_outside_its_new_folder(tmp_path, name):
    (tmp_path / "in").mkdir()
    with pytest.raises(DicepressError, match="no files to read"):
        book_from_files(str(tmp_path / "in"), {name: NOTES})
    assert list(tmp_path.rglob("*.md")) == []
