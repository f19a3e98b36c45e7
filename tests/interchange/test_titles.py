from pathlib import Path

import pytest
from interchange.tables_read import numbered, pipes

from dicepress.interchange.documents import read_documents
from dicepress.interchange.loading import load_foreign
from dicepress.interchange.notes.book_titles import book_title
from dicepress.interchange.prose import plain
from dicepress.interchange.titles import subject_of, title_from

TABLE = numbered("d2 | Result", "1,2") + "\n"


def headed(column, block_id=""):
    return numbered(f"d2 | {column}", "1,2") + (f"^{block_id}\n\n" if block_id else "\n")


def read(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return read_documents(folder)


def titles(documents):
    return [table.title for document in documents for table in document.tables]


def test_an_instruction_is_no_title():
    assert titles(read_documents(Path(__file__).parents[1] / "cases/notes/table-below.md")) == ["Dungeon Events"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Camp\n\n**Nobody may sleep while the fire is out.**\n\n" + TABLE, ["Camp"]),
        ("## Camp\n\n**Roll: **`dice: 1d2`\n\n" + TABLE, ["Camp"]),
        ("## Camp\n\nIt strikes the nearest\ntarget. Roll a d2:\n\n1. a\n2. b\n", ["Camp"]),
        ("## Camp\n\n### Roll Table\n\n" + TABLE, ["Camp"]),
        ("## Camp\n\nNight Visitors:\n\n" + TABLE, ["Night Visitors"]),
        ("## Camp\n\n: Night visitors\n\n" + TABLE, ["Night visitors"]),
        ("## Camp\n\nAt dusk, roll on the Signs of Rain table below.\n\n" + TABLE, ["Signs of Rain"]),
        ("## Camp\n\nAfter the Travel table in chapter 2, roll here.\n\n" + TABLE, ["Camp"]),
        ("## Roll 1d2: weather\n\n" + TABLE, ["Weather"]),
        ("## Der Eingang (würfel 1W6)\n\n" + TABLE, ["Der Eingang"]),
        ("## Modifiers for 2d6\n\n" + TABLE, ["Modifiers for 2d6"]),
        ("## Dice games\n\n" + TABLE, ["Dice games"]),
        (headed("angel-mouth"), ["Angel mouth"]),
        ("# NPC Tables\n\n" + headed("Look") + headed("Job"), ["Look", "Job"]),
        ("## Sky\n\n" + headed("Sign", "by-day") + headed("Sign", "by-night"), ["Sky: By day", "Sky: By night"]),
        (
            "## Born\n" + pipes("Folk | | Beast | ", "d2 | Result | d2 | Result", "1 | a | 1 | c", "2 | b | 2 | d"),
            ["Born: Folk", "Born: Beast"],
        ),
        ("## Mood\n" + pipes("d2 | d4 | Result", "1 | 1 | a", "2 | 2-4 | b"), ["Mood (d2)", "Mood (d4)"]),
        ("## Camp\n\n### \\|\\|\\|\\|\n\n" + TABLE, ["Camp"]),
        ("## Wolf\n\n**4 HP | 9 Str | 10 Dex | bite**\n\n" + TABLE, ["Wolf"]),
        ("## Camp:####\n\n" + TABLE, ["Camp"]),
        (
            "## Gear\n"
            + pipes("Weapon | GP", "Axe | 5", "Bow | 9")
            + "\n"
            + pipes("Armour | GP", "Hide | 8", "Mail | 40"),
            ["Gear: Weapon", "Gear: Armour"],
        ),
        (TABLE + "# Music\n\n# Monsters\n", ["Session 4"]),
    ],
)
def test_a_table_has_the_title_that_its_author_meant(tmp_path, text, expected):
    assert titles(read(tmp_path, {"Session 4.md": text})) == expected


def test_tables_of_one_title_in_several_notes_are_told_apart(tmp_path):
    files = {
        "Caves.md": "## Weather\n" + TABLE + "## Bats\n" + TABLE,
        "Hills.md": "## Weather\n" + numbered("d4 | Sky", "1-2,3-4"),
    }
    assert titles(read(tmp_path, files)) == ["Caves: Weather", "Bats", "Hills: Weather"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("02_night-encounters", "Night encounters"),
        ("7 - Half-elf names", "Half-elf names"),
        ("PermanentInjuries", "Permanent Injuries"),
        ("McDuff", "McDuff"),
        ("MacDuff", "MacDuff"),
        ("TowerOfTheEel", "Tower of the Eel"),
        ("EvilEye", "Evil Eye"),
        ("100 Rumours", "100 Rumours"),
        ("marsh-notes-main", "Marsh notes"),
        ("Marsh 0123456789abcdef0123456789abcdef", "Marsh"),
    ],
)
def test_a_title_from_a_name(name, expected):
    assert title_from(name) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.md": "# The Fen\n"}, "The Fen"),
        ({"Crib Sheet.md": "# Combat\n\n# Travel\n"}, "Crib Sheet"),
        ({"brew.md": "# The Fen\n\n# Travel\n"}, "The Fen"),
        ({"a.md": "# Eels\n", "README.md": "# The Fen\n"}, "The Fen"),
        ({"a.md": "# Eels\n", "README.md": "# Welcome\n"}, "Salt marsh"),
        ({"a.md": "# Eels\n", "README.md": "# Welcome to the Fen!\n"}, "The Fen"),
        ({"00-front.md": "---\ntitle: The Fen\n---\n", "01-eels.md": "# Eels\n"}, "The Fen"),
        ({"boats.md": "---\ntitle: Boats\n---\n", "eels.md": "# Eels\n"}, "Salt marsh"),
        ({"00-plot.md": "---\ntitle: The Traitor\nsecret: true\n---\n", "01-eels.md": "# Eels\n"}, "Salt marsh"),
        ({"a.md": "# Eels\n", "b/index.md": "# Boats\n"}, "Salt marsh"),
        ({"a.md": "# The Fen\n", "b.md": "# The Fen\n", "c.md": "# Eels\n"}, "The Fen"),
        ({"a.md": "# Eels\n", "index.md": "---\nsecret: true\n---\n# The Traitor\n"}, "Salt marsh"),
        ({"a.md": "# Eels\n", "README.md": "# Read this\n", "_config.yml": "title: Fen-Folk # a remark\n"}, "Fen-Folk"),
        ({"a.md": "# Eels\n", "mkdocs.yml": "nav:\n  title: Eels\nsite_name: 'Fen #2'\n"}, "Fen #2"),
        ({"a.md": "# Eels\n", "book.toml": '[book]\ntitle = "The Fen"\n'}, "The Fen"),
        ({"a.md": "# Eels\n", "b.md": "# Boats\n", "_config.yml": "title: Your awesome title\n"}, "Salt marsh"),
        ({"a.md": "# Eels\n", "README.md": "---\ntitle: Home\n---\n# The Fen\n"}, "The Fen"),
        ({"a.md": "# Eels\n", "content/index.md": "# The Fen: Index\n"}, "The Fen"),
        ({"a.md": "# Eels\n", "b.md": "# Boats\n", "README.md": "# This is a work in progress\n"}, "Salt marsh"),
        ({"a.md": "# Eels\n", "README.md": "# fen-rpg\n"}, "Fen RPG"),
        ({"a.md": "In Saltmarsh it rains.", "b.md": "Saltmarsh is wet, like any salt marsh."}, "Saltmarsh"),
        ({"source.md": "# The Fen\n", "LICENSE.md": "# Terms\n"}, "The Fen"),
        ({"Eels-of-the-Fen.md": "Wet.", "LICENSE.md": "Free."}, "Eels of the Fen"),
        ({"source.md": "# The Fen\n" + "Wet. " * 30, "README.md": "Mine."}, "The Fen"),
        ({"index.md": "# Welcome to Quartz\n", "a.md": "Eels."}, "Salt marsh"),
        ({"README.md": "Wet."}, "Salt marsh"),
    ],
)
def test_the_title_of_a_book(tmp_path, files, expected):
    folder = tmp_path / "salt-marsh" / "docs"
    documents = read(folder, files)
    path = folder if len(files) > 1 else folder / next(iter(files))
    assert book_title(path, documents) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"The Traitor.md": "---\nsecret: true\n---\nText."},
        {"The Traitor.md": "::: secret\n# The Traitor\n:::\n"},
        {"index.md": "---\ntitle: Home\n---\n# The Traitor {.secret}\n\nText."},
        {"index.md": "---\ntitle: Home\n---\n::: secret\n# The Traitor\n:::\n"},
        {"index.md": "---\ntitle: Home\n---\n<!--\n# The Traitor\n-->\n"},
        {"index.md": "---\ntitle: Home\n---\n%%\n# The Traitor\n%%\n"},
        {"index.md": "---\ntitle: Home\nsecret: true\n---\n# The Traitor\n"},
    ],
)
def test_no_secret_becomes_the_title_of_a_book(tmp_path, files):
    assert book_title(tmp_path / "fen", read(tmp_path / "fen", files)) == "Fen"


def test_a_holding_folder_does_not_take_the_name_of_the_computer_s_own(tmp_path):
    folder = tmp_path / "Downloads" / "docs"
    assert book_title(folder, read(folder, {"a.md": "Eels.", "b.md": "Boats."})) == "Docs"


def test_a_front_page_comes_first_and_a_page_before_its_subpages(tmp_path):
    names = ["README.md", "Fen.md", "Fen/Eels 2.md", "Fen/Eels 10.md", "Hills.md"]
    documents = read(tmp_path, dict.fromkeys(names, "Text."))
    assert [Path(document.file).relative_to(tmp_path).as_posix() for document in documents] == names


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("T; Table: E; T; Table: B; T; Table: C", "EBC"),
        ("Table: E; T; Table: B; T; Table: C; T", "EBC"),
        ("## E; T; Table: B; T", "EB"),
        ("T; Table: E; ## C; T; Table: B; T", "EBC"),
        ("Table: E; T; ## Z; T; Table: B; T; Table: C", "EBC"),
        ("T; *Table 1: E*; T; *Table 2: B*", "EB"),
        ("T; Tabelle 1. E; T; Tabelle 2. B", "EB"),
        ("Table 1: E; T; Table 2: B; T", "EB"),
    ],
)
def test_a_caption_titles_the_table_on_its_own_side(tmp_path, layout, expected):
    text = "\n\n".join(TABLE if part == "T" else part for part in layout.split("; "))
    assert titles(read(tmp_path, {"notes.md": text})) == list(expected)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Loot - roll 1d4", "Loot"),
        ("Loot, roll a d4", "Loot"),
        ("Morale roll (2d6)", "Morale roll"),
        ("Storms (optional, 1d2)", "Storms (optional)"),
        ("Storms (d6, at sea)", "Storms (at sea)"),
        ("Storms - 1d6 (at sea)", "Storms (at sea)"),
        ("Where (1d6 days away)", "Where (1d6 days away)"),
        ("天氣（1d6）", "天氣"),
    ],
)
def test_a_die_leaves_no_scrap_in_a_title(heading, title):
    assert subject_of(heading) == title


def test_a_note_s_name_beats_a_column_that_says_less(tmp_path):
    files = {"Beasts.md": headed("Beast"), "Fen omens.md": headed("Omen"), "Misc.md": headed("Smell")}
    assert titles(read(tmp_path, files)) == ["Beasts", "Fen omens", "Smell"]


@pytest.mark.parametrize(("heading", "title"), [("2d6 Reaction", "Meeting: Reaction"), ("2d6 + Wits", "Meeting")])
def test_words_beside_a_die_title_its_table_unless_they_are_its_modifier(tmp_path, heading, title):
    rows = f"| {heading} | |\n|---|---|\n| 2-6 | Bite |\n| 7-9 | Wait |\n| 10+ | Talk |\n"
    assert titles(read(tmp_path, {"a.md": f"# Meeting\n\nRoll and add your Charisma modifier.\n\n{rows}"})) == [title]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Roll 1d6 for the weather: 1-2 mist; 3-4 rain; 5-6 sleet.", "Weather"),
        ("He is drunk. For his mood roll 1d6: 1-2 sad; 3-4 merry; 5-6 asleep.", "Mood"),
        ("## Ferry\n\nRoll a d6 to determine its cargo: 1-2 geese; 3-4 slate; 5-6 wool.", "Ferry: Cargo"),
        ("## Ferry\n\nIt leaks (roll d6 for the place: 1-2 bow, 3-4 keel, 5-6 stern) and sinks.", "Ferry: Place"),
        ("## Ferry\n\nRoll a d6 to determine what happens: 1-2 mist; 3-4 rain; 5-6 sleet.", "Ferry"),
        ("## Ferry\n\nRoll a d6 for each passenger: 1-2 sick; 3-4 glad; 5-6 asleep.", "Ferry"),
        ("## Hag\n\n**Cackle.** All who hear it roll a d6: 1-2 flee; 3-4 weep; 5-6 laugh.", "Hag: Cackle"),
    ],
)
def test_rows_in_a_sentence_are_titled_by_what_they_are_rolled_for(tmp_path, text, title):
    assert titles(read(tmp_path, {"notes.md": text})) == [title]


def test_tables_under_one_heading_are_told_apart_by_the_words_above_them(tmp_path):
    text = f"## Imps\n\nRoll a d2 for their hide:\n\n{TABLE}Weapon\n\n{TABLE}"
    assert titles(read(tmp_path, {"notes.md": text})) == ["Imps: Hide", "Imps: Weapon"]


def test_a_numbered_step_is_not_repeated_under_its_title(tmp_path):
    (tmp_path / "notes.md").write_text(
        "1. Ruler (roll 1d4):\n    1. duke\n    2. hag\n    3. mob\n    4. none\n2. Go.\n"
    )
    (table,) = load_foreign(tmp_path / "notes.md")[0].model.tables.values()
    assert (plain(table.title), table.text or "") == ("1. Ruler", "")


def test_roll_columns_are_told_apart_by_their_letters(tmp_path):
    text = "## Form of charm\n\nRoll a d4.\n\n" + pipes("Form | A | F", "bell | 1 | 1-2", "cord | 2-4 | 3-4")
    assert titles(read(tmp_path, {"notes.md": text})) == ["Form of charm: A", "Form of charm: F"]
