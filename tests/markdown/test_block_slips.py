"""Blocks of notes that plain Markdown would print as typed, or would lose."""

from textwrap import indent

import pytest
from printed_notes import note, printed, write_notes

from dicepress.interchange.documents import read_documents
from dicepress.markdown.block_slips import without_block_slips
from dicepress.markdown.fences import without_lone_fences
from dicepress.markdown.label_words import bare


def words(tmp_path, typed, audience="gm"):
    return [line for line in note(tmp_path, typed, audience).lines if not line.startswith("<")]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("- Fish\n\t\t| Kind | Bite |\n\t\t|---|---|\n\t\t| Eel | sharp |", ["Fish", "Eel | sharp"]),
        ("Fish\n\t> ### Eel\n\t> bites", ["Fish", "Eel", "bites"]),
        ("> Fish\n>      ## Eel\n> bites", ["Fish", "Eel", "bites"]),
        ("Pay when the total is\n    > 12 coins.", ["Pay when the total is", "> 12 coins."]),
        ("| Eel |\nBites.", ["Eel", "Bites."]),
        ("| Kind | Bite | |---|---| | Eel | sharp | | Rat | blunt |", ["Eel | sharp", "Rat | blunt"]),
        ("<details>\n<summary># Eel</summary>\nBites.\n</details>", ["Eel", "Bites."]),
        ("**## Eel**\n\n**# Appearing**", ["Eel", "# Appearing"]),
        (
            "Eel\n\n---\ntitle: Rats\ngeometry: margin=1in\nmood: grim\n---\n\nPike",
            ["Eel", "Rats", "mood: grim", "Pike"],
        ),
        ("!!! tip Wet feet\n    Dry them.", ["Dry them."]),
        ("Eel\n\n```{=openxml}\n<w:p/>\n```\n\n[Rats](#rats)\t2", ["Eel"]),
        ("{{toc\n- Eel\n\n\\page\nPike\n\n{{note\nRat\n}}", ["Eel", "Pike", "Rat"]),
        ("{{color:rgb(1,2,3)\nEel\n}}\n\\page", ["Eel"]),
    ],
)
def test_a_block_is_read_where_its_author_put_it(tmp_path, typed, lines):
    assert words(tmp_path, typed) == lines


def test_a_box_s_title_needs_no_quotation_marks(tmp_path):
    assert note(tmp_path, "!!! tip Wet feet\n    Dry them.").lines[0] == "<sidebar> Wet feet"


def test_a_dice_table_that_is_indented_too_far_is_read(tmp_path):
    typed = "- Fish\n\t\t| d4 | Catch |\n\t\t|---|---|\n\t\t| 1-3 | Eel |\n\t\t| 4 | Pike |"
    assert read_documents(write_notes(tmp_path, {"Fen.md": typed}))[0].tables[0].roll == "d4"


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Eel <style>\na { top: 0 }\n\nb { top: 0 }\n</style>\nPike", ["Eel", "Pike"]),
        ("<style>\na { top: 0 }\n\n## Eel\n\nPike", ["Eel", "Pike"]),
        ("Eel\n    <script>\n    go();\n\n    </script>", ["Eel"]),
        ("Fight in a <style> of your own.", ["Fight in a <style> of your own."]),
        ("Eel\n<!-- <style> a { -->\nPike <style>a { top: 0 }</style>", ["Eel", "Pike"]),
        ("Use `<style>a { top: 0 }</style>`", ["Use <style>a { top: 0 }</style>"]),
    ],
)
def test_a_style_sheet_or_script_never_prints(tmp_path, typed, lines):
    assert words(tmp_path, typed) == lines


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("```You see an eel.\nIt bites.\n```\n\n*Pike*", ["You see an eel.", "It bites.", "Pike"]),
        ("```\nIt bites.```\n\n*Pike*", ["It bites.", "Pike"]),
        ("```\nIt bites.\n```## Pike\n*Big*\n\n```\n*x*\n```", ["It bites.", "Pike", "Big", "*x*"]),
        ("```markdown\n## Eel\n\n*Bites*\n```\n", ["Eel", "Bites"]),
        ("Type:\n\n```markdown\n*Bites*\n```\n", ["Type:", "*Bites*"]),
    ],
)
def test_a_fence_loses_no_words(tmp_path, typed, lines):
    assert words(tmp_path, typed) == lines


@pytest.mark.parametrize(
    "typed",
    [
        "+---+---+\n| Fish | Does |\n+===+===+\n| Eel | # Acts |\n| | * bites |\n| | * swims |",
        "<table><tr><th>Fish<th>Does<tr><td>Eel<td>\n\n# Acts\n* bites\n* swims\n\n<tr><td>Rat<td>gnaws</table>",
    ],
)
def test_a_cell_keeps_its_blocks_apart(tmp_path, typed):
    assert "Eel | Acts\n- bites\n- swims" in words(tmp_path, typed)


def test_tables_in_a_layout_of_several_rows_print_as_tables(tmp_path):
    inner = "| Fish | Does |\n|---|---|\n| Eel | bites |"
    typed = f"<table><tr><td>\n\n{inner}\n\n</td></tr><tr><td>\n\n## Rat\n\n</td></tr><tr><td>Pike</td></tr></table>"
    assert words(tmp_path, typed) == ["Eel | bites", "Rat", "Pike"]


def test_a_heading_that_spans_columns_loses_its_dashes(tmp_path):
    typed = "| Level | --- Slots ---||\n| ^| 1st | 2nd |\n|---|---|---|\n| One | 2 | 0 |"
    (table,) = read_documents(write_notes(tmp_path, {"Fen.md": typed}))[0].tables
    assert table.headings[-2:] == ["Slots 1st", "Slots 2nd"]


def test_footnotes_with_one_label_all_print(tmp_path):
    typed = "Eel[^1]\n\n[^1]: bites\n\nRat[^1]\n\n[^1]: gnaws\n\n    | a | b |\n    |---|---|\n    | c | d |"
    assert words(tmp_path, typed) == ["Eelbites", "Ratgnaws a, b; c, d"]


@pytest.mark.parametrize(
    "typed",
    [
        "Open\n\n## Plans {.secret}\nHidden\n\t## Deeper\n\tHidden",
        "Open\n\n::: secret\nHidden\n\t> Hidden\n\t:::\nHidden\n:::",
        "Open\n\nSECRET: Hidden <style>\na { top: 0 }\n</style>\nHidden",
        "Open\n\n## Plans {.secret}\n\n---\ntitle: Hidden\n---\n\nHidden",
        "Open\n\n<center>## GM only</center>\n\nHidden",
        "Open\n\n!!! note For the referee\n    Hidden",
    ],
)
def test_no_mending_shows_a_secret(tmp_path, typed):
    assert words(tmp_path, typed, "players") == ["Open"]
    assert "Hidden" in note(tmp_path, typed).text


@pytest.mark.parametrize(
    "piece",
    ["<style>a{", "<style>a", "<script>", "<!--<style>", "\n\n---\na: b", "a\n\t> b\n", "```A b\n", "| a |\nb\n", " "],
)
def test_a_long_run_of_slips_keeps_its_lines(piece):
    text = "<style>" + piece * (100_000 // len(piece)) + "\n---\n"
    assert without_block_slips(without_lone_fences(text)).count("\n") == text.count("\n")


@pytest.mark.parametrize("margin", ["\t", "    "])
@pytest.mark.parametrize(
    "table", ["| Fish | Does |\n|---|---|\n| Eel | bites |", "Roll a d4:\n\n1. Eel\n2. Rat\n3. Pike\n4. Carp"]
)
def test_the_text_under_a_table_in_a_list_is_no_code(tmp_path, margin, table):
    inside = f"{table}\n\n### After\n\n- *wet*".replace("\n", f"\n{margin}")
    result = note(tmp_path, f"- River\n\n{margin}{inside}\n- Road")
    assert result.lines[-3:] == ["After", "wet", "Road"]


def test_a_table_in_a_secret_item_stays_secret(tmp_path):
    typed = "- Open\n- GM only\n\n\t| a | b |\n\t|---|---|\n\t| Hidden | Hidden |\n\n\tHidden\n- Road"
    assert words(tmp_path, typed, "players") == ["Open", "Road"]


def test_indented_prose_is_prose_in_a_note_with_indented_boxes(tmp_path):
    result = note(tmp_path, "!!! note\n    Wet\n\n        *Cold*\n\nDry\n\n    *Warm*")
    assert result.lines == ["<sidebar>", "Wet", "Cold", "Dry", "Warm"]
    assert len(result.chapters[0].items[0].items) == 2


@pytest.mark.parametrize(
    "matter",
    [
        "---\n!Fish\nlayout: page\n---",
        '---\n"dg.publish": true\nlayout: page\n---',
        '---\n{\n  "title": "Fen",\n  "layout": "page"\n}\n---',
        "+++\n[extra]\ntoc = true\n+++",
        "+++\n+++",
        "% Fen\n\n---\ntitle: Fen\nmargin-left: 1cm\n...\n",
        "<!-- made by a script -->\n---\nlayout: page\n---",
    ],
)
def test_front_matter_of_any_form_does_not_print(tmp_path, matter):
    assert words(tmp_path, f"{matter}\nEel") == ["Eel"]


def test_a_title_among_bare_settings_is_the_note_s(tmp_path):
    assert note(tmp_path, "Title: Old Mill\nDate: Spring\n\nEel").chapters[0].title == "Old Mill"


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("| Roads are *easy*.", ["Roads are easy."]),
        ("| a | b |\n|---|---|{% for x in y %}\n| Eel | bites |", ["Eel | bites"]),
        ("<table><tr><td>Eel</td><td>bites</td></tr<\n</table>", ["Eel | bites"]),
        ("<ul><li>Eel</li><li>Rat</li></ul>", ["• Eel", "• Rat"]),
    ],
)
def test_no_mark_of_a_row_or_an_item_prints(tmp_path, typed, lines):
    assert words(tmp_path, typed) == lines


def test_the_heading_over_the_rolls_keeps_its_own_words(tmp_path):
    items = note(tmp_path, "| Severity d8 | Hurt |\n|---|---|\n| 1-4 | bruise |\n| 5-8 | cut |").items
    assert "Severity" in items[0].title + items[0].parts[0].columns[0].heading


def test_mending_a_fence_shows_no_comment(tmp_path):
    assert "Hidden" not in note(tmp_path, "> ```python\n  ```\n%%\n```r\n``` Hidden").text


def test_a_run_of_numbers_is_searched_for_a_label_quickly():
    assert bare("Secret " + "11 " * 40 + "doors 2d6 3") == "secret " + "11 " * 40 + "doors"


def test_any_plug_in_s_query_is_left_out(tmp_path):
    assert words(tmp_path, '```shelf\nTABLE name\nFROM "Fish"\n```\nEel') == ["Eel"]


@pytest.mark.parametrize("holder", ["- River\n\n{}", "!!! note\n{}"])
@pytest.mark.parametrize(
    "inside", ["> Wet\n\nTABLE\n\nDry", "> Wet\n>\n> QUOTED\n\nDry", "Wet\n\nTABLE\n\nTABLE\n\nDry"]
)
def test_a_table_stays_in_all_that_holds_it(tmp_path, holder, inside):
    table = "| Fish | Does |\n|---|---|\n| Eel | bites |"
    inside = inside.replace("TABLE", table).replace("QUOTED", table.replace("\n", "\n> "))
    result = note(tmp_path, holder.format(indent(f"{inside} *land*", "    ")))
    assert {"Wet", "Eel | bites", "Dry land"} <= set(result.lines)
    assert len(result.chapters[0].items) == 1


@pytest.mark.parametrize(
    "typed",
    [
        "|d2|Sky|\n+--+--+\n|1|Mud|\n|2|Fog|",
        "|d2|Sky|\n|:–:|:–|\n|1|Mud|\n|2|Fog|",
        "|d2|Sky|\n|:--20%:|:|\n|1|Mud|\n|2|Fog| ^omens",
        "{{wide\n|d2|Sky|\n|-|-|\n|1|Mud|\n|2|Fog|}}",
        "\\| d2 \\| Sky \\|\n\n\\|\\-\\--\\|---\\|\n\n\\| 1 \\| Mud \\|\n\n\\| 2 \\| Fog \\|",
        "----------\nd2   Sky\n---- -----\n1    Mud\n\n2    Fog\n\n     \n----------",
    ],
)
def test_a_table_with_a_slip_in_its_frame_keeps_its_rows(tmp_path, typed):
    (tmp_path / "a.md").write_text(f"## Going\n\n{typed}\n")
    assert printed(tmp_path / "a.md").lines[-2:] == ["1 | Mud", "2 | Fog"]
