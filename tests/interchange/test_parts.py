"""Tables whose rows stand apart, are drawn in a code block, or are laid out as a square."""

import pytest
from books import run
from interchange.tables_read import check, found, numbered, pipes, rows, shapes
from printed_notes import note, printed

from dicepress.interchange.loading import load_foreign

ENDINGS = ("by", "den", "ford", "ham", "ley", "wick")
WORDS = [first + last for first in ("Ash", "Bog", "Elm", "Fen", "Oak", "Yew") for last in ENDINGS]
FACES = "1 | 2 | 3 | 4 | 5 | 6"


def items(first, last):
    return "".join(f"{number}. {WORDS[number - 1]}\n" for number in range(first, last + 1))


def square(label="{}"):
    lines = [" | ".join(WORDS[start : start + 6]) for start in range(0, 36, 6)]
    return [f"{label.format(ten)} | {line}" if label else line for ten, line in enumerate(lines, 1)]


def fenced(*lines):
    return "```\n" + "\n".join(lines) + "\n```\n"


LOW, HIGH = numbered("d8 | Omen", "1-2,3-4"), numbered("d8 | Omen", "5-6,7-8")
HALVES = [("d8", 2), ("d8", 2)]
FOUND = {
    "a list under two headings": (
        f"## Omens (d8)\n\n### Good\n\n{items(1, 4)}\n### Bad\n\n{items(5, 8)}",
        [("d8", 4), ("d8", 4)],
    ),
    "a list with a rule in it": (f"## Omens (d8)\n\n{items(1, 4)}\n---\n\n{items(5, 8)}", [("d8", 8)]),
    "a list in two columns": (
        f"## Omens (d8)\n\n<div>\n\n{items(1, 4)}\n</div>\n<div>\n\n{items(5, 8)}\n</div>\n",
        [("d8", 8)],
    ),
    "tables under two headings": (f"## Good\n\n{LOW}\n## Bad\n\n{HIGH}", HALVES),
    "another table between": (f"{LOW}\n{numbered('d2 | Sign', '1,2')}\n{HIGH}", [("d8", 2), ("d2", 2), ("d8", 2)]),
    "another column in the rest": (LOW + "\n" + pipes("d8 | Omen | Cost", "5-6 | a | b", "7-8 | c | d"), HALVES),
    "a heading that says it continues": (LOW + "\n" + HIGH.replace("d8", "1d8 (cont.)"), [("d8", 4)]),
    "a header apart from its rows": (pipes("d4 | Omen") + "\n" + numbered(" | ", "1-2,3-4"), [("d4", 2)]),
    "a whole list, and steps after it": (f"## Omens (d4)\n\n{items(1, 4)}\n## Then\n\n{items(5, 6)}", [("d4", 4)]),
    "a square with a name in its corner": ("## Towns (d66)\n\n" + pipes(f"Town | {FACES}", *square()), [("d66", 36)]),
    "a square with no die": (pipes(f" | {FACES}", *square()), [("d66", 36)]),
    "a square numbered across": ("## Towns (d66)\n\n" + pipes(FACES, *square("")), [("d66", 36)]),
    "a square numbered down": ("## Towns (d66)\n\n" + pipes("d6" + " | " * 6, *square()), [("d66", 36)]),
    "a square of tens": (pipes(f"d66 | {FACES}", *square("{}0")), [("d66", 36)]),
    "a square of 1x": (pipes("d66 | x1 | x2 | x3 | x4 | x5 | x6", *square("{}x")), [("d66", 36)]),
    "sideways and folded": (
        "## Omens (d6)\n\n" + pipes("1 | 2 | 3", "Ash | Bog | Elm", "4 | 5 | 6", "Fen | Oak | Yew"),
        [("d6", 6)],
    ),
    "sideways with rolls at the foot": (pipes("Omen | Ash | Bog | Elm", "d6 | 1-2 | 3-4 | 5-6"), [("d6", 3)]),
    "rows with no numbers": ("Roll a d4:\n\n" + pipes("Town | Mood", *(f"{w} | calm" for w in WORDS[:4])), [("d4", 4)]),
    "a merged die over ranges": (
        pipes("Level | d6 | d6 | d6", "1 | 1-4 | 5 | 6", "2 | 1-2 | 3-4 | 5-6", "Foe | Rat | Eel | Owl"),
        [("d6", 3), ("d6", 3)],
    ),
    "a long line that opens with its die": (
        f"d6 The mood of the people of the next town is...\n{items(1, 6)}",
        [("d6", 6)],
    ),
    "a bold label before other words": (
        f"**Towns (d6).** The road is long. It is also wet.\n\n{items(1, 6)}",
        [("d6", 6)],
    ),
    "a title that opens with a number": (f"6 towns on the road (d6)\n\n{items(1, 6)}", [("d6", 6)]),
    "bullets under a question": (
        "Which town does the road come to at dusk? (d4)\n\n" + "".join(f"- {word}\n" for word in WORDS[:4]),
        [("d4", 4)],
    ),
    "bullets that start with amounts": ("## Loot (d4)\n\n- 10 coins\n- 2 loaves\n- a rope\n- 3 torches\n", [("d4", 4)]),
    "a later bullet with an amount": ("## Loot (d4)\n\n- a lamp\n- 2 loaves\n- a rope\n- a net\n", [("d4", 4)]),
    "ornaments round the rolls": (numbered("d20 | Omen", "💀 1,2-10,11-18,19!,Натуральная 20"), [("d20", 5)]),
    "neighbours with a plus": (numbered("d6 | Omen", "1+2,3+4,5+6"), [("d6", 3)]),
    "a name after each roll": (numbered("d4 | Omen", "1 - Ash,2 - Bog,3 - Elm,4 - Fen"), [("d4", 4)]),
    "a range after each name": (
        "Roll a d6.\n\n" + numbered("Omen | Sign", "Ash (1-2),Bog (3-4),Elm (5-6)"),
        [("d6", 3)],
    ),
    "a roll that is merged down": (numbered("d4 | Omen", '1-2,^^,3-4,"'), [("d4", 2)]),
    "rows between numbered titles": ("4. Towns\nRoll a d4:\n1: Ash\n2: Bog\n3: Elm\n4: Fen\n\n2. Roads\n", [("d4", 4)]),
    "a box": (fenced("+----+------+", "| d4 | Omen |", "+----+------+", "| 1-3 | Ash |", "| 4 | Bog |"), [("d4", 2)]),
    "columns lined up": (fenced("Omens", "d4   Omen  Mood", "1-3  Ash   grim", "4    Bog   calm"), [("d4", 2)]),
    "a cell to a line": ("d6 Roll\n\nHazard\n\n1-4\n\nMud\n\n5\n\nGas\n\n6\n\nEels\n", [("d6", 3)]),
    "2d6 counted from 1": (f"## Omens (2d6)\n\n{items(1, 11)}", [("2d6", 11)]),
    "d66 counted from 1": (f"## Omens (d66)\n\n{items(1, 36)}", [("d66", 36)]),
    "a slip that Markdown hides": ("## Omens (d6)\n\n" + items(1, 6).replace("4.", "3."), [("d6", 6)]),
    "pairs of digits": (
        "## Towns (d66)\n\n" + "".join(f"- {at // 6 + 1}-{at % 6 + 1} {word}\n" for at, word in enumerate(WORDS)),
        [("d66", 36)],
    ),
    "six lists of six": (
        "## Towns (d66)\n\n"
        + "".join(
            f"{ten}. {WORDS[-ten]}\n" + items(1, 6).replace("\n", "\n   ").join(["   ", "\n"]) for ten in range(1, 7)
        ),
        [("d66", 36)],
    ),
    "ranges after a dash": ("Roll a d6:\n\n- Ash - 1-2\n- Bog - 3-4\n- Elm - 5-6\n", [("d6", 3)]),
    "wide digits": ("## 天気（１Ｄ４）\n\n１：雨\n２：雪\n３：霧\n４：晴\n", [("1d4", 4)]),
    "commas after a label": ("**Town (d6):** " + ", ".join(WORDS[:6]) + "\n", [("d6", 6)]),
    "commas under a heading": ("## Towns (d12)\n\n" + ", ".join(WORDS[:12]) + ".\n", [("d12", 12)]),
    "ranges after their results": ("Roll a d6: mud (1-2), eels (3-4) or gas (5-6).\n", [("d6", 3)]),
    "a die with no order": ("It drops something. 1d6: **1.** Key, **2-4.** Coin, **5-6.** Bone.\n", [("1d6", 3)]),
}
NOT_ROLLED = {
    "steps with a heading between": f"Roll a d20 to start.\n\n{items(1, 3)}\n## Later\n\n{items(4, 6)}",
    "a square of levels": pipes(f"Level | {FACES}", *square()),
    "a number of creatures": f"1d4 wolves have come down to the fold in the night.\n\n{items(1, 4)}",
    "a class of weapons": "Light weapons (d6): club, dagger, dart, sickle, sling, staff\n",
    "things that are each rolled": "Roll a d6 for each: Might, Grace, Wits, Luck, Grit, Charm\n",
    "too few names": "Town (d6): " + ", ".join(WORDS[:5]) + "\n",
    "emphasis over a comma": "Town (d6): *Ash, Bog*, Elm, Fen, Oak, Yew\n",
    "remarks on both ends": "Roll a d6:\n\n- On a 6: it flares.\n- On a 1: it fizzles.\n",
    "targets": pipes("Wares | Find (d20) | Days", "Plain | 11-20 | few", "Rare | 19-20 | many"),
}


@pytest.mark.parametrize("name", FOUND)
def test_a_table_is_found(tmp_path, name):
    text, expected = FOUND[name]
    report = check(tmp_path, text)
    assert shapes(report) == expected
    assert set(found(report)) <= {"inferred"}


@pytest.mark.parametrize("name", NOT_ROLLED)
def test_a_lookalike_gets_no_die(tmp_path, name):
    assert not [roll for roll, _ in shapes(check(tmp_path, NOT_ROLLED[name])) if roll]


def test_each_part_prints_under_its_own_heading_with_the_odds_of_the_whole(tmp_path):
    text = FOUND["a list under two headings"][0]
    assert {chance for table in check(tmp_path, text)["tables"] for _, chance in rows(table)} == {"1/8"}
    shown = note(tmp_path, text).text
    assert shown.index("Good") < shown.index(WORDS[3]) < shown.index("Bad") < shown.index(WORDS[4])


def test_parts_that_leave_a_gap_are_still_an_error(tmp_path):
    assert found(check(tmp_path, f"## Good\n\n{LOW}\n## Bad\n\n{numbered('d8 | Omen', '5,7-8')}"), "error") == ["gap"]


def test_a_secret_part_stays_secret(tmp_path):
    text = f"## Omens (d8)\n\n{items(1, 4)}\n::: secret\n{items(5, 8)}:::\n"
    assert WORDS[5] in note(tmp_path, text).text
    seen = note(tmp_path, text, "players").text
    assert WORDS[5] not in seen


def test_a_boxed_table_keeps_its_wrapped_lines_and_the_text_round_it(tmp_path):
    text = fenced(
        "│ d4  │ Omen    │", "│ 1-3 │ Ash on  │", "│     │ the air │", "│ 4   │ Bog     │", "", "Mind the eels"
    )
    shown = note(tmp_path, text).text
    assert "Ash on the air" in shown
    assert "Mind the eels" in shown
    assert "│" not in shown


def test_pairs_of_faces_in_either_order_are_twice_as_likely_as_doubles(tmp_path):
    keys = [f"{low}+{high}" for low in range(1, 5) for high in range(low, 5)]
    (table,) = check(tmp_path, numbered("2d4 | Omen", keys))["tables"]
    assert [chance for _, chance in rows(table)[:2]] == ["1/16", "1/8"]


def test_rows_that_were_copied_out_of_order_are_no_error(tmp_path):
    text = "d6 Omens\n1 Ash\n4 Fen\n2 Bog\n5 Oak\n3 Elm\n6 Yew\n"
    assert not found(check(tmp_path, text, "omens.txt"), "error")


def test_a_blank_header_stays_blank_over_rows_that_are_all_alike(tmp_path):
    shown = note(tmp_path, pipes(" | | ", "Rare | Lamp | 1", "Rare | Rope | 2", "Plain | Net | 4"))
    assert "Rare | Lamp | 1" in shown.lines


def test_prose_in_a_text_file_is_no_table(tmp_path):
    text = "Fog\nLevel 2\n6 Turns\n1-4 Wisps come.\nThe caster calls up a bank of fog, which hides\nAll within it.\n"
    assert not shapes(check(tmp_path, text, "fog.txt"))
    assert "a bank of fog" in printed(tmp_path / "fog.txt").text


@pytest.mark.parametrize(
    ("heading", "below", "severity"),
    [
        ("d8", "On an 8, take two.", "warning"),
        ("d8", "Reroll duplicates.", "error"),
        ("d8", "The road is 8 miles long.", "error"),
    ],
)
def test_a_gap_that_a_note_explains_is_only_a_warning(tmp_path, heading, below, severity):
    report = check(tmp_path, numbered(f"{heading} | Omen", range(1, 8)) + f"\n{below}\n")
    assert found(report, severity) == ["gap"]


def test_an_amount_stays_in_its_row(tmp_path):
    (table,) = check(tmp_path, FOUND["bullets that start with amounts"][0])["tables"]
    assert [text for text, _ in rows(table)] == ["10 coins", "2 loaves", "a rope", "3 torches"]


def test_a_long_header_ends_the_pasted_table_above_it(tmp_path):
    text = f"d4 The town is...\n{items(1, 4)}\nd6 Just now, the next town is...\n{items(1, 6)}"
    tables = check(tmp_path, text, "towns.txt")["tables"]
    assert [(table["roll"], rows(table)[-1][0]) for table in tables] == [("d4", WORDS[3]), ("d6", WORDS[5])]
    assert printed(tmp_path / "towns.txt").text.count("The town is") == 1


def test_numbers_with_no_text_under_a_die_are_no_table(tmp_path):
    assert not shapes(check(tmp_path, "Roll a d4:\n\n1\n\n2\n\n3\n\n4\n"))


def texts_rolled(folder, name):
    return sorted(str(row.text) for row in load_foreign(folder / "Fen.md")[0].model.tables[name].rows)


def test_a_part_prints_its_own_rows_and_rolls_them_all(tmp_path):
    lines = note(tmp_path, f"## Good\n\n{LOW}\n## Bad\n\n{HIGH}").lines
    assert sum("row" in line and "|" in line for line in lines) == 4
    assert texts_rolled(tmp_path, "good") == texts_rolled(tmp_path, "bad") == [f"row {n}-{n + 1}" for n in (1, 3, 5, 7)]


def test_a_secret_part_lends_no_rows(tmp_path):
    text = f"## Good\n\n{LOW}\n## Bad\n\n::: secret\n{HIGH}:::\n"
    assert "row 5-6" not in note(tmp_path, text, "players").text
    tables = load_foreign(tmp_path / "Fen.md")[0].model.tables.values()
    assert not any(row.text == "row 5-6" for table in tables if not table.secret for row in table.rows)


def test_a_range_to_print_must_have_a_row(tmp_path):
    (tmp_path / "book.yaml").write_text("title: Fen\ntables:\n  omen: {roll: d2, prints: 5-6, rows: [Ash, Bog]}\n")
    assert "has no row in this range" in run("check", str(tmp_path / "book.yaml")).err
