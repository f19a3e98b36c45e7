"""Sheets as people lay them out: tables with and without gaps, headers of several rows, and forms."""

import pytest
from interchange.office_files import xlsx
from interchange.tables_read import check, shapes
from printed_notes import printed

from dicepress.interchange.documents import read_documents
from dicepress.markdown.audience import without_secrets

SKY = [["d2", "Sky"], [1, "Rain"], [2, "Sun"]]


def read(folder, rows, bold=(), merged=()):
    """`bold` has the numbers of rows, from 0, and `merged` has ranges such as `A1:B1`."""

    def finish(workbook):
        (sheet,) = workbook.worksheets()
        for cells in merged:
            sheet.merge_range(cells, rows[int(cells[1]) - 1][ord(cells[0]) - ord("A")], workbook.add_format())
        for number in bold:
            sheet.write_row(number, 0, rows[number], workbook.add_format({"bold": True}))

    (folder / "a.xlsx").write_bytes(xlsx({"Sheet1": rows}, finish))
    (document,) = read_documents(folder / "a.xlsx")
    return document


def summary(document):
    return [(table.title, table.roll, len(table.rows)) for table in document.tables]


def test_tables_may_be_stacked_with_no_empty_row(tmp_path):
    gear = [["Gear"], ["Item", "Use"], ["Rope", "Climb"], ["Lamp", "See"]]
    boats = [["Boat", "Crew"], ["Punt", "Few"], ["Barge", "Many"]]
    document = read(tmp_path, [["Weather"], *SKY, *gear, *boats], bold=[8])
    assert summary(document) == [("Weather", "d2", 2), ("Gear", None, 2), ("A", None, 2)]


def test_tables_with_titles_may_stand_side_by_side_with_no_empty_column(tmp_path):
    rows = [["Weather", "", "Omens"], ["d2", "Sky", "d2", "Sign"], [1, "Rain", 1, "Crows"], [2, "Sun", 2, "Calm"]]
    assert summary(read(tmp_path, rows)) == [("Weather", "d2", 2), ("Omens", "d2", 2)]


def test_a_table_may_be_folded_across_an_empty_column(tmp_path):
    fold = [["d4", "Sky", "", "d4", "Sky"], [1, "a", "", 3, "c"], [2, "b", "", 4, "d"]]
    document = read(tmp_path, [["Day"], *fold, [], ["Night"], *fold])
    assert summary(document) == [("Day", "d4", 4), ("Night", "d4", 4)]


def test_a_dice_table_among_other_rows_is_read_by_itself(tmp_path):
    prose = [["Rule", f"Sentence number {n}."] for n in "abc"]
    rows = [*prose, *(["Table", "", *row] for row in SKY), *prose]
    assert [(table.roll, len(table.rows)) for table in read(tmp_path, rows).tables if table.roll] == [("d2", 2)]


def test_rows_with_no_header_carry_on_the_table_above(tmp_path):
    rows = [["Item", "Cost"], [], ["Rope", 2], ["Lamp", 4], [], ["Boats"], ["Punt", 60], [], ["Foe", "HP"], ["Eel", 3]]
    tables = read(tmp_path, rows).tables
    assert [(table.headings, len(table.rows)) for table in tables] == [(["Item", "Cost"], 4), (["Foe", "HP"], 1)]


def test_a_header_may_take_several_rows_under_a_title_and_loose_figures(tmp_path):
    top = [["Fighter"], ["", "", 0.5, 0.7], ["", "Hit", "Saves"], ["Level", "Dice", "Body", "Mind"]]
    document = read(tmp_path, [*top, [1, "1d6", 1, 0], [2, "2d6", 2, 1]], merged=["C3:D3"])
    assert document.tables[0].headings == ["Level", "Hit Dice", "Saves Body", "Saves Mind"]
    assert all(words in document.source for words in ("Fighter", "0.5 · 0.7"))


def test_a_heading_that_is_merged_down_is_said_once(tmp_path):
    rows = [["Level", "XP", "Slots"], ["", "", "1st", "2nd"], [1, 0, 2, 0], [2, 300, 3, 1]]
    (table,) = read(tmp_path, rows, merged=["A1:A2", "B1:B2", "C1:D1"]).tables
    assert (table.headings, len(table.rows)) == (["Level", "XP", "Slots 1st", "Slots 2nd"], 2)


def test_merged_cells_leave_no_gap_in_a_table(tmp_path):
    rows = [["Boat", "", "Crew", "Cost"], ["Punt", "", 1, 60], ["Barge", "", 4, 900]]
    (table,) = read(tmp_path, rows, merged=["A1:B1", "A2:B2", "A3:B3"]).tables
    assert table.headings == ["Boat", "Crew", "Cost"]


def test_a_forms_labels_stay_beside_their_values_and_are_no_headings(tmp_path):
    document = read(tmp_path, [["Name:", "", "Wren", "", "", "Age", "", 13], [], ["HP", "", 4, "", "/", "", "", 6]])
    assert (document.tables, document.source.strip()) == ([], "Name: Wren · Age · 13<br>HP · 4 · / · 6")


def test_a_title_is_only_for_the_table_under_it(tmp_path):
    document = read(tmp_path, [["Weather"], *SKY, [], [], ["d2", "Omen"], [1, "Crows"], [2, "Calm"]])
    assert [table.title for table in document.tables] == ["Weather", "Omen"]


def test_a_label_by_itself_hides_every_table_below_and_one_on_a_table_only_that(tmp_path):
    below = [["ZZ lair"], *SKY, [], ["ZZ loot"], *SKY]
    document = read(tmp_path, [["Weather"], *SKY, [], ["GM only"], [], *below])
    assert [table.secret for table in document.tables] == [False, True, True]
    assert "ZZ" not in without_secrets(document.source)
    assert [table.secret for table in read(tmp_path, [["GM only"], *SKY, [], ["Day"], *SKY]).tables] == [True, False]


def test_a_label_in_a_form_hides_what_is_under_it(tmp_path):
    document = read(tmp_path, [["Name", "", "GM only"], ["Wren", "", "ZZ is a spy"]])
    assert [without_secrets(heading) for heading in document.tables[0].headings] == ["Name", ""]


def test_a_column_of_words_prints_no_die_even_if_it_fills_a_usual_one(tmp_path):
    (odd,), (usual,) = (read(tmp_path, [[f"Name {chr(65 + n)}"] for n in range(count)]).tables for count in (17, 20))
    assert [(table.roll, table.guessed) for table in (odd, usual)] == [("d17", True), ("d20", True)]


@pytest.mark.parametrize("gap", [[], [[]]])
def test_a_label_among_a_tables_rows_hides_those_below(tmp_path, gap):
    document = read(tmp_path, [["Item", "Cost"], ["Rope", 2], *gap, ["GM only"], ["ZZ key", 9], ["ZZ map", 7]])
    assert [table.secret for table in document.tables] == [False, True]


@pytest.mark.parametrize("first", ["", "Mark it on the map."])
def test_totals_under_a_dice_table_are_no_row_of_it(tmp_path, first):
    document = read(tmp_path, [["d2", "Sky", "Gain"], [1, "Rain", 2], [2, "Sun", 3], [first, "=B2", "=C2+C3"]])
    assert [row.cells for row in document.tables[0].rows] == [["Rain", "2"], ["Sun", "3"]]
    assert "0 · 0" in document.source


@pytest.mark.parametrize(("cell", "count"), [("=A1", 2), (0, 8)])
def test_rows_of_formulas_for_entries_never_made_are_left_out(tmp_path, cell, count):
    rows = [["Gear", "Weight", "Cost"], ["Rope", 2, 1], ["Lamp", 1, 5], *[["", cell, cell]] * 6]
    assert len(read(tmp_path, rows).tables[0].rows) == count


def as_csv(folder, rows, name="a"):
    width = max(map(len, rows))
    lines = (",".join(map(str, [*row, *[""] * (width - len(row))])) for row in rows)
    (folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")
    return read_documents(folder / f"{name}.csv")[0]


@pytest.mark.parametrize(("name", "is_printed"), [("Birds", False), ("Random birds", True), ("d4 birds", True)])
def test_a_bare_list_prints_with_a_die_if_its_name_says_to_roll(tmp_path, name, is_printed):
    (table,) = as_csv(tmp_path, [["Owl"], ["Crow"], ["Tern"], ["Rail"]], name).tables
    assert (table.roll, table.guessed) == ("d4", not is_printed)


def test_a_sheet_saved_as_csv_has_the_same_tables_and_prose(tmp_path):
    rows = [["Roll when they camp."], [], ["Weather", "", "", "Guests"], ["d2", "Sky", "", "d4", "Who"]]
    rows += [[1, "Rain", "", "1-3", "Eel"], [2, "Sun", "", 4, "Hag"], [], ["Item", "Cost"], ["Rope", 1], ["Oar", 2]]
    document = as_csv(tmp_path, rows)
    assert [each[1:] for each in summary(document)] == [each[1:] for each in summary(read(tmp_path, rows))]
    assert len(document.tables) == 3 and "Roll when they camp." in document.source
    assert document.tables[0].rows[0].key.where.line == 5


@pytest.mark.parametrize("mark", ["GM only", '<span class="secret">', "secret: true"])
def test_a_sheet_saved_as_csv_keeps_its_secrets(tmp_path, mark):
    as_csv(tmp_path, [[mark], [], ["ZZ is a hag."], [], ["d2", "ZZ"], [1, "ZZ"], [2, "ZZ"]])
    (tmp_path / "b.md").write_text("# Fen\n\nIt is wet.", encoding="utf-8")
    (document, _) = read_documents(tmp_path)
    assert "ZZ" not in printed(tmp_path, "players").text
    assert document.secret or all(table.secret for table in document.tables)


@pytest.mark.parametrize("reader", [read, as_csv])
def test_ticks_past_an_empty_column_belong_to_their_rows(tmp_path, reader):
    rows = [["Gear", "Cost"], ["Rope", 1, "", "x"], ["Oar", 2, "", "", "x"], ["Net", 3], ["Lamp", 4, "", "x"]]
    assert [len(table.rows) for table in reader(tmp_path, rows).tables] == [4]


@pytest.mark.parametrize("reader", [read, as_csv])
@pytest.mark.parametrize("header", [["d10", ""], ["d10", "", ""], ["Min roll", "Max roll"]])
def test_a_range_may_be_in_two_columns(tmp_path, reader, header):
    dash = ["-"] * (len(header) - 2)
    rows = [[*header, "Sky"], [1, *dash, 5, "Rain"], [6, *dash, "", "Fog"], [7, *dash, 10, "Sun"]]
    (table,) = reader(tmp_path, rows).tables
    assert (table.roll, [(row.key, *row.cells) for row in table.rows]) == (
        "d10",
        [("1-5", "Rain"), ("6", "Fog"), ("7-10", "Sun")],
    )


def test_figures_beside_rolls_are_no_ends_of_ranges(tmp_path):
    (table,) = read(tmp_path, [["d3", "Number", "Who"], [1, 1, "Eel"], [2, 2, "Owl"], [3, 6, "Rat"]]).tables
    assert [row.key for row in table.rows] == ["1", "2", "3"]


def test_tables_side_by_side_keep_the_results_left_of_their_dice(tmp_path):
    rows = [["Fish", "d2", "Price", "Bird", "d3", "Price"], ["Eel", 1, "low", "Owl", 1, "fair"]]
    rows += [["Pike", 2, "high", "Tern", 2, "low"], ["", "", "", "Rail", 3, "high"]]
    fish, birds = read(tmp_path, rows).tables
    assert (fish.roll, set(fish.headings), birds.roll, set(birds.headings)) == (
        *("d2", {"Fish", "Price"}),
        *("d3", {"Bird", "Price"}),
    )


@pytest.mark.parametrize("reader", [read, as_csv])
def test_a_first_row_with_a_number_over_the_numbers_is_no_header(tmp_path, reader):
    (table,) = reader(tmp_path, [["Rope", 1, "A coil"], ["Lamp", 5, "Brass"], ["Oar", 2, "Ash"]]).tables
    assert len(table.rows) == 3


@pytest.mark.parametrize(("figures", "widths"), [((5, 2, 9, 2), [4]), ((1, 2, 3, 4), [2, 2])])
def test_figures_past_an_empty_column_keep_their_names_unless_they_count(tmp_path, figures, widths):
    names = ("Rope", "Oar", "Net", "Lamp")
    rows = [[name, "Wet", "", figure, "Low"] for name, figure in zip(names, figures, strict=True)]
    tables = read(tmp_path, [["Gear", "State", "", "Uses", "Risk"], *rows]).tables
    assert [len(table.headings) for table in tables] == widths


def test_a_column_of_numbered_cells_takes_the_die_from_the_entry_that_names_its_sheet(tmp_path):
    items = [["Item", "Use"], ["The Tin Whistle", "It calls a bird. Roll a d6."], ["Oar", "It rows."]]
    birds = [["1-2 Heron"], ["3 Coot"], ["4-5 Rail"], ["6 Teal"]]
    sheets = {"Items": items, "Tin whistle": birds, "Oar": [[f"{n} stroke"] for n in range(1, 7)]}
    assert shapes(check(tmp_path, xlsx(sheets), "a.xlsx")) == [("d6", 4)]
