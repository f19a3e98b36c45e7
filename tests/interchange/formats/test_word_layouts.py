"""Word files as people type them: tabs for columns, tables for layout, large type for headings, and odd numbering."""

import io
import re
import struct
from base64 import b64decode

import pdfplumber
import pytest
from interchange.office_files import HIDDEN, PICTURE, docx, heading, paragraph, run, table, unzipped, zipped
from interchange.tables_read import check, found, rows, shapes
from PIL import Image
from printed_notes import printed

import dicepress
from dicepress.interchange.documents import read_documents
from dicepress.markdown.audience import without_secrets
from dicepress.views.blocks import Picture
from dicepress.views.placement import PictureLength

BOLD, LARGE, HUGE = "<w:b/>", '<w:sz w:val="32"/>', '<w:sz w:val="48"/>'
PROSE = paragraph("The fen is wide, and nobody who lives on the edge of it has ever troubled to make a map of it.")
WIDE = '<w:gridSpan w:val="2"/>'


def read(folder, content):
    (folder / "a.docx").write_bytes(content)
    (document,) = read_documents(folder / "a.docx")
    return document


def lines(document):
    return [line for line in document.source.split("\n") if line]


def tabbed(text, properties=""):
    first, *others = text.split("\t")
    return paragraph(run(first, properties), *(run("<w:tab/>") + run(each, properties) for each in others))


def frame(*rows):
    """A table whose cells hold any blocks."""
    return "<w:tbl>" + "".join(f"<w:tr><w:tc>{'</w:tc><w:tc>'.join(row)}</w:tc></w:tr>" for row in rows) + "</w:tbl>"


def with_list(content, form, label):
    """The file with a list 9, which is numbered in this way."""
    level = f'<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{label}"/></w:lvl>'
    kind = f'<w:abstractNum w:abstractNumId="9">{level}</w:abstractNum>'
    added = f'{kind}<w:num w:numId="9"><w:abstractNumId w:val="9"/></w:num></w:numbering>'
    parts = unzipped(content)
    parts["word/numbering.xml"] = parts["word/numbering.xml"].replace(b"</w:numbering>", added.encode())
    return zipped(parts)


@pytest.mark.parametrize(
    "typed",
    [
        ["d4\tSky\tGround", "1-2\tRain\tMud", "3\t\tFirm", "4\tSun\tDust"],
        ["d4\t\tSky\t\tGround", "1-2\tRain\t\tMud", "3\t\tFog\t\tFirm", "4\t\tSun\t\t\tDust"],
        ["\td4\tSky\tGround", "\t1-2\tRain\tMud", "\t\tand more", "\t3\tFog\tFirm", "\t4\tSun\tDust"],
    ],
)
def test_columns_that_were_lined_up_with_tabs_are_a_table(tmp_path, typed):
    (made,) = read(tmp_path, docx(heading("Weather"), *map(tabbed, typed))).tables
    assert (made.title, made.roll, made.headings) == ("Weather", "d4", ["Sky", "Ground"])
    assert [(row.key, row.cells[1][:3]) for row in made.rows] == [("1-2", "Mud"), ("3", "Fir"), ("4", "Dus")]


@pytest.mark.parametrize("typed", ["•\tRope", "1.\tRope", "HP: 6\tAC: 12", "\tAn indented line."])
def test_a_tab_after_a_bullet_a_number_or_a_field_makes_no_table(tmp_path, typed):
    assert read(tmp_path, docx(*[tabbed(typed)] * 3)).tables == []


def test_hidden_words_between_tabs_stay_hidden(tmp_path):
    last = paragraph("2", run("<w:tab/>"), "Sun", run("<w:tab/><w:t>ZZ</w:t>", HIDDEN))
    document = read(tmp_path, docx(tabbed("d2\tSky\tTruth"), tabbed("1\tRain\tWet"), last))
    assert ("ZZ" in document.source, "ZZ" in without_secrets(document.source)) == (True, False)


def test_tables_and_lists_side_by_side_in_a_frame_keep_their_titles(tmp_path):
    sky = paragraph(run("Sky", BOLD)) + table(["d2", "Result"], ["1", "Rain"], ["2", "Sun"]) + paragraph()
    omens = paragraph(run("Omens (d4)", BOLD)) + "".join(paragraph(each, in_list=1) for each in "abcd")
    document = read(tmp_path, docx(frame([sky, omens])))
    assert [(each.title, each.roll) for each in document.tables] == [("Sky", "d2"), ("Omens", "d4")]


def test_each_label_of_a_frame_goes_with_the_text_under_it(tmp_path):
    traits, actions = ("".join(paragraph(f"{word} {n}.") for n in range(3)) for word in ("Trait", "Action"))
    document = read(tmp_path, docx(frame([paragraph("Traits"), paragraph("Actions")], [traits, actions])))
    assert lines(document)[::4] == ["Traits", "Actions"]


def test_prose_in_a_row_of_full_width_is_no_row(tmp_path):
    note = "Roll again if the party is under cover, unless they have lit a fire or have made a great deal of noise."
    content = docx(table(["d2", "Sky"], ["1", "Rain"], ["2", "Sun"], [(note, WIDE)]))
    report = check(tmp_path, content, "a.docx")
    assert (shapes(report), found(report), lines(read(tmp_path, content))[-1]) == ([("d2", 2)], [], note)


@pytest.mark.parametrize("top", [[("GM only", WIDE)], [run("1", HIDDEN), run("Eel", HIDDEN)]])
def test_a_secret_table_keeps_its_prose(tmp_path, top):
    note = "ZZ " + "and so on " * 10
    (made,) = read(tmp_path, docx(table(top, ["2", "Hag"], ["3", "Pike"], [(note, WIDE)]))).tables
    assert made.secret
    assert any("ZZ" in cell for row in made.rows for cell in (row.key, *row.cells))


def test_a_heading_that_is_merged_down_is_said_once(tmp_path):
    top, rest = '<w:vMerge w:val="restart"/>', ("", "<w:vMerge/>")
    header = [("Spell", top), ("Range", top), ("School", WIDE)], [rest, rest, "Base", "Sub"]
    (made,) = read(tmp_path, docx(table(*header, ["Fog", "Far", "Air", "Wet"], ["Ice", "Near", "Sea", "Cold"]))).tables
    assert (made.headings, len(made.rows)) == (["Spell", "Range", "School Base", "School Sub"], 2)


def test_the_dice_of_a_creatures_scores_head_no_table(tmp_path):
    scores = table(["STR", "CON", "DEX"], ["2D6+6", "3D6", "3D6"], ["13", "11", "11"])
    assert [(each.roll, len(each.rows)) for each in read(tmp_path, docx(scores)).tables] == [(None, 2)]


def test_large_lines_are_headings_under_those_with_styles_and_the_first_is_the_title(tmp_path):
    blocks = paragraph(run("Fen", HUGE)), heading("Travel"), PROSE, paragraph(run("Boats", LARGE)), PROSE
    assert [line for line in lines(read(tmp_path, docx(*blocks))) if "#" in line] == ["# Fen", "## Travel", "### Boats"]


def test_a_large_line_does_not_end_a_secret(tmp_path):
    blocks = heading("Travel"), PROSE, paragraph("GM only"), paragraph(run("ZZ hag", LARGE)), paragraph("ZZ eel.")
    assert "ZZ" not in without_secrets(read(tmp_path, docx(*blocks)).source)


@pytest.mark.parametrize(
    ("form", "label", "style", "expected"),
    [
        ("upperLetter", "%1.", "", ["A. Gate", "B. Well"]),
        ("decimal", "Room %1:", "", ["Room 1: Gate", "Room 2: Well"]),
        ("upperRoman", "%1", "berschrift1", ["# I Gate", "# II Well"]),
        ("decimal", "%1)", "", ["1. Gate", "2. Well"]),
    ],
)
def test_a_paragraph_has_the_label_that_word_shows(tmp_path, form, label, style, expected):
    content = docx(*(paragraph(name, style=style, in_list=9) for name in ("Gate", "Well")))
    assert lines(read(tmp_path, with_list(content, form, label))) == expected


def test_a_column_that_word_numbers_is_the_roll_column(tmp_path):
    body = ([paragraph(in_list=9), paragraph(name)] for name in ("Crows", "Calm", "Lights", "Bells"))
    content = with_list(docx(frame([paragraph("Roll"), paragraph("Omen")], *body)), "decimal", "%1.")
    assert rows(check(tmp_path, content, "a.docx")["tables"][0])[3] == ("Bells", "1/4")


def test_typed_numbers_and_signs_print_as_typed(tmp_path):
    typed = ["1. Skills", "1. Climb", "2. Jump", "2. Feats", "+ 2 Wits", "> 9 fails"]
    assert lines(read(tmp_path, docx(*map(paragraph, typed))))[:4] == ["1. Skills", "1) Climb", "2) Jump", "2. Feats"]
    assert printed(tmp_path / "a.docx").lines[-2:] == typed[-2:]


def test_google_docs_contents_are_left_out_and_a_decorative_fonts_letters_are_kept(tmp_path):
    gallery = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    contents = f"<w:sdt>{gallery}<w:sdtContent>{tabbed('Travel' + chr(9) + '2')}</w:sdtContent></w:sdt>"
    fancy = paragraph(run("\uf046\uf065\uf06e", '<w:rFonts w:ascii="Runes"/>'))
    assert lines(read(tmp_path, docx(contents, fancy))) == ["Fen"]


def test_a_label_between_tabs_hides_the_rest_of_its_line(tmp_path):
    typed = ["Name\tJob\tHome", "Bo\tSECRET: ZZ\tZZ", "Al\tCook\tFen"]
    assert "ZZ" not in without_secrets(read(tmp_path, docx(*map(tabbed, typed))).source)


def test_a_heading_in_a_frame_does_not_end_a_secret(tmp_path):
    text = paragraph("ZZ.") * 3
    blocks = heading("GM only"), PROSE, PROSE, frame([heading("ZZ") + text, text])
    assert "ZZ" not in without_secrets(read(tmp_path, docx(*blocks)).source)


def headings_in(folder, *blocks):
    return [line for line in lines(read(folder, docx(*blocks))) if line.startswith("#")]


def test_an_underlined_line_is_a_heading_but_a_link_or_a_field_is_not(tmp_path):
    line = '<w:u w:val="single"/>'
    link = paragraph(f"<w:hyperlink>{run('The map', line)}</w:hyperlink>")
    blocks = [heading("Fen"), paragraph(run("Camp", line)), PROSE, link, PROSE, paragraph(run("HP: 6", line)), PROSE]
    assert headings_in(tmp_path, *blocks) == ["# Fen", "## Camp"]


@pytest.mark.parametrize(("names", "count"), [(["Eel", "Owl", "Rat"], 3), (["Eel", "Owl"], 0), (["Then:"] * 3, 0)])
def test_several_names_that_each_follow_a_gap_and_open_a_passage_are_headings(tmp_path, names, count):
    assert len(headings_in(tmp_path, *(paragraph() + paragraph(name) + PROSE for name in names))) == count


def test_a_large_line_with_a_typed_number_is_a_heading(tmp_path):
    blocks = [PROSE, paragraph(run("1. Travel", LARGE)), PROSE, paragraph(run("2. Rope", BOLD)), PROSE]
    assert headings_in(tmp_path, *blocks) == ["# 1. Travel"]


def test_a_title_s_style_in_the_middle_does_not_name_the_book(tmp_path):
    assert read(tmp_path, docx(heading("Fen"), PROSE, paragraph("Eels", style="Titel"), PROSE)).title != "Eels"


@pytest.mark.parametrize("look", ["", '<w:u w:val="single"/>'])
def test_a_line_that_is_only_underlined_or_set_apart_ends_no_secret(tmp_path, look):
    passages = [paragraph() + paragraph(run(name, look)) + PROSE for name in ("Eel", "Owl", "GM only", "ZZ", "ZZ too")]
    assert "ZZ" not in without_secrets(read(tmp_path, docx(*passages)).source)


def test_a_typed_rule_is_a_rule(tmp_path):
    assert lines(read(tmp_path, docx(PROSE, paragraph("=" * 40), PROSE)))[1] == "***"


def metafile(suffix, *, has_text):
    buffer = io.BytesIO()
    Image.new("RGB", (60, 30), "teal").save(buffer, "DIB")
    bitmap = buffer.getvalue()
    if suffix == "wmf":
        drawn = struct.pack("<IH22x", 14 + len(bitmap) // 2, 0x0F43) + bitmap
        return bytes(18) + drawn + (struct.pack("<IH", 3, 0x0521) if has_text else b"")
    drawn = struct.pack("<II40x4I16x", 81, 80 + len(bitmap), 80, 40, 120, len(bitmap) - 40) + bitmap
    return struct.pack("<II32x4s", 1, 44, b" EMF") + drawn + (struct.pack("<II", 84, 8) if has_text else b"")


@pytest.mark.parametrize("suffix", ["emf", "wmf"])
@pytest.mark.parametrize("has_text", [False, True])
def test_a_metafile_prints_if_it_is_only_a_bitmap(tmp_path, suffix, has_text):
    parts = unzipped(docx(PROSE, paragraph(run(PICTURE))))
    parts = {name: content.replace(b"map.png", f"map.{suffix}".encode()) for name, content in parts.items()}
    document = read(tmp_path, zipped(parts | {f"word/media/map.{suffix}": metafile(suffix, has_text=has_text)}))
    assert bool(document.problems) == has_text
    assert any(line.startswith("<picture") for line in printed(tmp_path / "a.docx").lines) != has_text


BREAK = run("<w:br/>")
PASTED = ["## Camp", "It is **wet** and *cold*.", "### Sky", "| d2 | Sky |", "|---|---|", "| 1 | Rain |", "| 2 | Sun |"]


@pytest.mark.parametrize("between", ["</w:p><w:p>", BREAK])
def test_pasted_markdown_is_read(tmp_path, between):
    typed = [*PASTED, "Then go.", "- Rope", "- Oar", "---", "Rest."]
    (made,) = read(tmp_path, docx(f"<w:p>{between.join(map(run, typed))}</w:p>")).tables
    text = printed(tmp_path / "a.docx").text
    assert (made.title, made.roll, len(made.rows)) == ("Sky", "d2", 2)
    assert "It is wet and cold." in text and "Rest." in text and not set("#*-") & set(text)


def test_a_few_stars_are_no_markdown(tmp_path):
    read(tmp_path, docx(paragraph("# of eels: *many*, HD 2** or 3**"), PROSE))
    assert "# of eels: *many*, HD 2** or 3**" in printed(tmp_path / "a.docx").text


@pytest.mark.parametrize(
    "secret",
    [
        paragraph("Open", *(run(each, HIDDEN) for each in ("ZZ", "<w:br/>", "## ZZ", "<w:br/>", "- ZZ"))),
        paragraph("SECRET: ZZ", BREAK, "- ZZ", BREAK, "- ZZ"),
        paragraph("**GM:** ZZ"),
        paragraph("## Spoilers") + paragraph("ZZ") + paragraph("### ZZ"),
        paragraph(run("SECRET: ZZ", LARGE), BREAK, "ZZ"),
        paragraph("SECRET: ", *[run("ZZ") + run("<w:tab/>") + run("ZZ") + BREAK] * 3),
        paragraph("The eels of the north bank are sold by the yard and") + paragraph("secret: ZZ."),
    ],
    ids=len,
)
def test_lines_that_are_split_or_joined_stay_secret(tmp_path, secret):
    read(tmp_path, docx(*map(paragraph, PASTED), secret))
    assert "ZZ" not in printed(tmp_path / "a.docx", "players").text


def test_line_breaks_may_end_a_heading_or_a_row(tmp_path):
    rows = BREAK.join(
        run(key) + run("<w:tab/>") + run(text) for key, text in [("d2", "Sky"), ("1", "Rain"), ("2", "Sun")]
    )
    (made,) = read(tmp_path, docx(PROSE, paragraph(run("Weather", LARGE), BREAK, "It varies."), paragraph(rows))).tables
    assert (made.title, made.roll) == ("Weather", "d2")


def test_a_page_break_parts_two_words(tmp_path):
    assert lines(read(tmp_path, docx(paragraph("Eel", run('<w:br w:type="page"/>'), "Owl")))) == ["Eel<br>Owl"]


@pytest.mark.parametrize(("last", "count"), [("Fen.", 1), ("a fen", 3)])
def test_lines_that_break_off_in_a_sentence_are_joined(tmp_path, last, count):
    typed = [
        "The eels of the north bank are sold by the yard to",
        "anyone who will carry them over the causeway to",
        last,
    ]
    assert len(lines(read(tmp_path, docx(*map(paragraph, typed))))) == count


def test_a_heading_in_capitals_holds_those_of_its_size(tmp_path):
    names = ("THE FEN", "Eels", "GM ONLY", "ZZ", "LAST PART")
    document = read(tmp_path, docx(PROSE, *(paragraph(run(name, LARGE)) + PROSE for name in names)))
    shown = [line for line in without_secrets(document.source).split("\n") if line.startswith("#")]
    assert shown == ["# THE FEN", "## Eels", "# LAST PART"]


def sized(points, cut=""):
    extent = f'<wp:extent cx="{points * 12_700}" cy="{points * 6_350}"/><wp:docPr'
    return PICTURE.replace("<wp:docPr", extent).replace("</pic:blipFill>", f"<a:srcRect {cut}/></pic:blipFill>")


def test_a_picture_has_the_size_and_the_crop_that_word_gave_it(tmp_path):
    document = read(
        tmp_path, docx(PROSE, paragraph(run(sized(144, 'r="50000" t="10000"'))), paragraph(run(sized(450))))
    )
    small, large = (item for item in printed(tmp_path / "a.docx").items if isinstance(item, Picture))
    assert (small.placement.width, large.placement.width) == (PictureLength(144, "pt"), None)
    contents = map(b64decode, re.findall("base64,(.*)>", document.source))
    assert [Image.open(io.BytesIO(each)).size for each in contents] == [(300, 270), (600, 300)]


def test_a_tiny_picture_stays_in_its_sentence_unless_it_is_hidden(tmp_path):
    read(
        tmp_path,
        docx(
            paragraph("Spend ", run(sized(12)), " to row."),
            paragraph("Or ", run(sized(12), HIDDEN)),
        ),
    )
    for_referee, for_players = (printed(tmp_path / "a.docx", each).items for each in ("gm", "players"))
    assert "Spend <img" in for_referee[0].html and "to row." in for_referee[0].html
    assert [sum(isinstance(item, Picture) for item in each) for each in (for_referee, for_players)] == [1, 0]


def with_lettered_items(*items):
    """A list in which the indented items are one level down, and lettered."""
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{form}"/><w:lvlText w:val="%{depth + 1}."/></w:lvl>'
        for depth, form in enumerate(("decimal", "lowerLetter"))
    )
    blocks = (
        paragraph(item.strip(), in_list=9).replace('ilvl w:val="0"', f'ilvl w:val="{item.count("  ")}"')
        for item in items
    )
    parts = unzipped(docx(heading("Finds (d2)"), *blocks))
    numbering = (
        f'<w:abstractNum w:abstractNumId="9">{levels}</w:abstractNum>'
        '<w:num w:numId="9"><w:abstractNumId w:val="9"/></w:num></w:numbering>'
    )
    parts["word/numbering.xml"] = parts["word/numbering.xml"].replace(b"</w:numbering>", numbering.encode())
    return zipped(parts)


def test_the_lettered_items_of_a_row_keep_their_letters(tmp_path):
    (made,) = check(tmp_path, with_lettered_items("A chest", "  Rope", "  Salt", "A boot"), "a.docx")["tables"]
    assert [" ".join(text.split()) for text, _ in rows(made)] == ["A chest a. Rope b. Salt", "A boot"]


def test_lettered_items_under_a_die_are_its_faces(tmp_path):
    made = read(tmp_path, with_lettered_items("A chest. Roll d2:", "  Rope", "  Salt", "A boot"))
    assert "2. Salt" in made.source


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        (["Hit points", "12"], False),
        (["Score", "Value"], True),
        ([run("Score", BOLD), run("Level 1", BOLD)], True),
    ],
)
def test_a_first_row_that_is_like_the_others_is_no_header(tmp_path, first, is_header):
    (found,) = read(tmp_path, docx(PROSE, table(first, ["Armour", "14"], ["Speed", "30 feet"]))).tables
    assert any(found.headings) == is_header and len(found.rows) == (2 if is_header else 3)


def test_a_name_between_two_lists_is_a_heading(tmp_path):
    passages = (paragraph(name) + paragraph("One thing.", in_list=3) for name in ("Punts", "Rafts", "Barges"))
    assert "## Rafts" in lines(read(tmp_path, docx(heading("Boats"), *passages)))


def test_a_pasted_table_goes_on_past_a_row_of_one_cell(tmp_path):
    typed = [
        "| Boat | Cost |",
        "|---|---|",
        "| **Small** |",
        "| Punt | 5 |",
        "| Fish | Cost |",
        "|---|---|",
        "| Eel | 1 |",
    ]
    tables = read(tmp_path, docx(*map(paragraph, typed))).tables
    assert [len(each.rows) for each in tables] == [2, 1]


def test_a_table_of_contents_takes_its_title_with_it_and_a_bold_rule_is_a_rule(tmp_path):
    gallery = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    contents = f"<w:sdt>{gallery}<w:sdtContent>{paragraph('Boats 2')}</w:sdtContent></w:sdt>"
    document = read(tmp_path, docx(PROSE, paragraph("Contents"), contents, paragraph(run("=" * 90, BOLD)), PROSE))
    assert lines(document)[1:-1] == ["***"]


@pytest.mark.parametrize(
    "cells",
    [
        [[run("Might", BOLD), "12", run("Armour", BOLD), "9"], ["", "", run("Immune", BOLD), "fire"]],
        [["Piper", "Charm", "d8"], ["Reeve", "Wits", "d10"]],
    ],
)
def test_a_stat_table_has_no_header(tmp_path, cells):
    (found,) = read(tmp_path, docx(PROSE, table(*cells))).tables
    assert not any(found.headings) and len(found.rows) == 2


def test_pictures_in_one_paragraph_print_side_by_side_as_far_as_they_fit(tmp_path):
    read(tmp_path, docx(PROSE, paragraph(*[run(sized(150))] * 3), paragraph(run(sized(60))), PROSE))
    built = dicepress.load(tmp_path / "a.docx").build(tmp_path / "out", only="zine", cache=False)
    first, second, third, last = (each for page in pdfplumber.open(built.files[0].path).pages for each in page.images)
    assert first["top"] == second["top"] == third["top"] < first["bottom"] < last["top"]
    assert first["x1"] < second["x0"] < second["x1"] < third["x0"]
