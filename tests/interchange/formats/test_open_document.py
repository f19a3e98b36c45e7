"""LibreOffice's files are read as Word's are."""

import io
import re
from base64 import b64decode

import pytest
from interchange.office_files import png, zipped
from PIL import Image
from printed_notes import printed

from dicepress.interchange.documents import read_documents

PROSE = "<t:p>The fen is wide, and nobody who lives on the edge of it has ever troubled to make a map of it.</t:p>"
STYLES = """<t:style t:name="Big" t:family="paragraph"><t:text-properties t:font-size="150%"/></t:style>
<t:style t:name="Heading_20_2" t:family="paragraph"/>
<t:style t:name="P1" t:family="paragraph" t:parent-style-name="Heading_20_2"/>
<t:style t:name="Hid"><t:text-properties t:display="none"/></t:style>
<t:style t:name="Hid" t:family="table"><t:table-properties t:display="false"/></t:style>
<t:style t:name="Cut" t:family="graphic"><t:graphic-properties t:clip="rect(1in, 2in, 0in, 0.5in)"/></t:style>
<t:list-style t:name="N"><t:list-level-style-number t:num-format="1" t:num-suffix="."/>
<t:list-level-style-bullet/></t:list-style>
<t:list-style t:name="R"><t:list-level-style-number t:num-format="A" t:num-prefix="Room "/></t:list-style>"""


def packed(*blocks):
    content = f'<o:content xmlns:o="o" xmlns:t="t"><o:automatic-styles>{STYLES}</o:automatic-styles><o:body><o:text>'
    parts = {"content.xml": content + "".join(blocks) + "</o:text></o:body></o:content>", "Pictures/a.png": png()}
    return zipped(parts)


def odt(folder, *blocks):
    (folder / "a.odt").write_bytes(packed(*blocks))
    return folder / "a.odt"


def read(folder, *blocks):
    return read_documents(odt(folder, *blocks))[0]


def lines(folder, *blocks):
    return [line for line in read(folder, *blocks).source.split("\n") if line]


def p(text, style=""):
    return f'<t:p t:style-name="{style}">{text.replace(chr(9), "<t:tab/>")}</t:p>'


def listed(*items, settings='t:style-name="N"'):
    return f"<t:list {settings}>" + "".join(f"<t:list-item>{item}</t:list-item>" for item in items) + "</t:list>"


def cell(text, settings=""):
    return f"<t:table-cell {settings}>{p(text)}</t:table-cell>"


def table(*rows, style=""):
    inside = "".join(f"<t:table-row>{row}</t:table-row>" for row in rows)
    return f'<t:table t:style-name="{style}">{inside}</t:table>'


def picture(address):
    return f'<t:frame><t:image t:href="{address}"/></t:frame>'


def test_large_lines_are_headings_and_tabs_make_a_table(tmp_path):
    rows = map(p, ["d4\tSky\tGround", "1-3\tRain\t\tMud", "4\tSun\tDust"])
    (made,) = read(tmp_path, PROSE, p("Weather", "Big"), *rows).tables
    assert (made.title, made.roll, made.headings) == ("Weather", "d4", ["Sky", "Ground"])


def test_a_paragraph_in_a_heading_s_style_is_a_heading(tmp_path):
    assert lines(tmp_path, p("Camp", "P1"), PROSE)[0] == "## Camp"


def test_lists_show_the_numbers_that_their_author_saw(tmp_path):
    first = listed(p("Eel") + p("It bites.") + listed(p("Twice"), settings=""), p("Owl"))
    more = listed(p("Rat"), settings='t:style-name="N" t:continue-numbering="true"')
    rooms = listed(p("Hall"), p("Well"), settings='t:style-name="R"')
    assert lines(tmp_path, first, p("So."), more, p("No."), listed(p("Hag")), rooms) == [
        *("1. Eel<br>It bites.", "   - Twice", "2. Owl", "So.", "3. Rat", "No.", "1. Hag"),
        *("Room A Hall", "Room B Well"),
    ]


def test_merged_cells_repeat_and_a_sentence_across_the_foot_is_prose(tmp_path):
    covered = "<t:covered-table-cell/>"
    rows = [
        cell("d2") + cell("Sky") + cell("Ground"),
        cell("1") + cell("Rain") + cell("Mud", 't:number-rows-spanned="2"'),
        cell("2") + cell("Fog") + covered,
        cell("Mark it on the map.", 't:number-columns-spanned="3"') + covered * 2,
    ]
    document = read(tmp_path, table(*rows))
    assert [row.cells for row in document.tables[0].rows] == [["Rain", "Mud"], ["Fog", "Mud"]]
    assert "\nMark it on the map.\n" in document.source


def test_kept_and_linked_pictures_print_and_none_from_outside_the_folder(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    for file in (folder / "fen map.png", tmp_path / "other.png"):
        file.write_bytes(png())
    addresses = ("Pictures/a.png", "../fen%20map.png", "../../other.png")
    odt(folder, PROSE, *(p(picture(each)) for each in addresses))
    pictures = [line for line in printed(folder).lines if line.startswith("<picture")]
    assert len(pictures) == 2 and "other" not in "".join(pictures)


BOX = f"<t:frame><t:text-box>{p('ZZ')}</t:text-box></t:frame>"
GRID = (cell("d2") + cell("ZZ"), cell("1") + cell("ZZ"), cell("2") + cell("ZZ"))
CONTENTS = [
    p("ZZ"),
    f"<t:h>ZZ</t:h>{p('ZZ')}",
    p("ZZ (d2)", "Big") + listed(p("ZZ"), p("ZZ")),
    table(*GRID),
    p("d2\tZZ") + p("1\tZZ") + p("2\tZZ"),
    p(BOX),
    BOX,
    p(picture("Pictures/a.png") + "ZZ"),
    p(f"ZZ<t:note><t:note-body>{p('ZZ')}</t:note-body></t:note>"),
    p('<t:a t:href="https://example.org/ZZ">ZZ</t:a>'),
]


@pytest.mark.parametrize(
    "hidden",
    [
        *(f'<t:section t:display="none">{each}</t:section>' for each in CONTENTS),
        table(*GRID, style="Hid"),
        p(BOX, "Hid"),
        p(f'<t:span t:style-name="Hid">{BOX}</t:span>'),
        p("<t:hidden-paragraph/>ZZ"),
        p("<t:hidden-text>ZZ</t:hidden-text>"),
    ],
    ids=len,
)
def test_what_is_hidden_is_only_for_the_referee(tmp_path, hidden):
    file = odt(tmp_path, PROSE, hidden)
    for_players = printed(file, "players")
    assert "ZZ" in printed(file).text and "fen" in for_players.text
    assert "ZZ" not in for_players.text + str(for_players.items) and "<picture" not in for_players.text


def test_a_picture_keeps_its_width(tmp_path):
    framed = picture("Pictures/a.png").replace("<t:frame>", '<t:frame t:width="2in" t:height="1in">')
    assert lines(tmp_path, p(framed))[0].endswith("{width=144pt}")


def test_what_is_cropped_from_a_picture_does_not_print(tmp_path):
    whole = picture("Pictures/a.png")
    source = read(tmp_path, p(whole.replace("<t:frame>", '<t:frame t:style-name="Cut">')), p(whole)).source
    contents = map(b64decode, re.findall("base64,([^>]*)", source))
    assert [Image.open(io.BytesIO(content)).size for content in contents] == [(360, 204), (600, 300)]
