import pytest
from interchange.tables_read import check, found, numbered, pipes, rows, shapes

DIGITS = [f"{tens}{ones}" for tens in range(1, 7) for ones in range(1, 7)]
SOUND = {
    "bold header in the first body row": (pipes(" | ", "**D4** | **Omen**", "**1-2** | a", "**3-4** | b"), [("d4", 2)]),
    "no outer pipes": ("d4 | Omen\n:-:|---\n1-2 | a\n3-4 | b\n", [("d4", 2)]),
    "no rule": ("| d4 | Omen |\n| 1-2 | a |\n| 3-4 | b |\n", [("d4", 2)]),
    "in a callout": ("> [!note] Omens\n> | d4 | Omen |\n> |-|-|\n> | 1-2 | a |\n> | >=3 | b |\n", [("d4", 2)]),
    "Kramdown's rules and footer": (
        "|---\n| d% | Omen\n|-|-\n| 01-70 | a\n| 71-00 | b\n|===\n{: .wide }\n",
        [("d100", 2)],
    ),
    "Obsidian's header and block id": (numbered("`dice: 1d%` | Omen", "1-50,51-100") + "^omens\n", [("1d100", 2)]),
    "Obsidian's digit dice": (numbered("dice: 1d66% | Omen", "11-36,41-66"), [("d66", 2)]),
    "Iron Vault's digit dice": (numbered("dice: 1d6;1d6 | Omen", "1-2;1-6,3-6;1-3,3-6;4-6"), [("d66", 3)]),
    "Foundry's digit dice": (numbered("1d6*10+1d6 | Omen", DIGITS), [("1d6*10+1d6", 36)]),
    "2d6 read as digits": (numbered("2d6 | Omen", DIGITS), [("d66", 36)]),
    "digits with a mark between": (numbered("d66 | Omen", [".".join(pair) for pair in DIGITS]), [("d66", 36)]),
    "d44": (numbered("d44 | Omen", "11-24,31-44"), [("d4 * 10 + d4", 2)]),
    "open rows past the ends of the die": (numbered("d4 | Size", "0 or less,1,2,3,4,5+"), [("d4 + modifier", 6)]),
    "DMs in the prose": ("Apply any DMs.\n\n" + numbered("d4 | Size", range(1, 7)), [("d4 + modifier", 6)]),
    "the odds before the roll": (pipes("Chance | Mood | 2d6", "28% | a | 2-5", "72% | b | 6-12"), [("2d6", 2)]),
    "after a stray tag": ("This was a <table> once.\n\n" + numbered("d2 | Omen", "1,2"), [("d2", 2)]),
    "two dice summed": (numbered("d12 + d8 | Omen", "2-8,9-13,14-20"), [("d12+d8", 3)]),
    "negative totals": (numbered("d3 - 2 | Omen", "-1,0,+1"), [("d3-2", 3)]),
    "a word and Fate dice": (numbered("Roll 8dF | Omen", "-8,-7 - -1,0 to +8"), [("8dF", 3)]),
    "a German die": (numbered("1W6 | Omen", "1-3,4-6"), [("1d6", 2)]),
    "either of two dice": (numbered("d6/d12 | Omen", range(1, 13)), [("d12", 12)]),
    "a bare plus": (numbered("d6+ | Omen", "2-3,4-11,12"), [("d6 + modifier", 3)]),
    "a named modifier": (numbered("2d6 + Wits | Omen", "10+,7-9,6−"), [("2d6", 3)]),
    "a modifier in the prose": ("Roll d6 + rank.\n\n" + numbered("d6 | Omen", "2-4,5-9"), [("d6 + modifier", 2)]),
    "a die in a parent heading": ("# Looks (d4)\n## Hair\n" + numbered(" | ", range(1, 5)), [("d4", 4)]),
    "a die in the prose": ("Meet 1d4 wolves, then roll 2d6.\n\n" + numbered("Total | Mood", "2-6,7-12"), [("2d6", 2)]),
    "a d10 that ends in 0": (numbered("d10 | Omen", "1-4,5-8,9-0"), [("d10", 3)]),
    "a d100 counted from 00": (numbered("d100 | Omen", "00-49,50-99"), [("d{0 to 99}", 2)]),
    "remarks and footnotes": (numbered("d20 | Omen", "Nat 1,2-19†,20 (critical)"), [("d20", 3)]),
    "LaTeX shading": (pipes(r"\rowcolor{gray!20}d4 | Omen", "1-2 | a", r"\rowcolor{gray!20}3-4 | b"), [("d4", 2)]),
    "chances in the roll cells": (numbered("d100 | Omen", "01–02 (2%),03–00 (98%)"), [("d100", 2)]),
    "chances in folded roll cells": (pipes("d4 | A | d4 | A", "1 (25%) | a | 2-4 (75%) | b"), [("d4", 2)]),
    "die faces": (numbered("d4 | Omen", "⚀,⚁,⚂,⚃"), [("d4", 4)]),
    "folded": (pipes("2D6 | Mood | 2D6 | Mood", "2 | a | 9-11 | d", "3-5 | b | 12 | e", "6-8 | c | | "), [("2d6", 5)]),
    "folded across": (pipes("d4 | Mood | | ", "1 | a | 2 | b", "3 | c | 4 | d"), [("d4", 4)]),
    "folded four times with no header": (
        "## Names (d8)\n" + pipes(" |" * 7, "1 | a | 3 | c | 5 | e | 7 | g", "2 | b | 4 | d | 6 | f | 8 | h"),
        [("d8", 8)],
    ),
    "side by side, one folded": (
        pipes("D4 | Look | D4 | Look | D2 | Deed", "1 | a | 3 | c | 1 | x", "2 | b | 4 | d | 2 | y"),
        [("d4", 4), ("d2", 2)],
    ),
    "several dice to one result": (
        pipes("d4 | d6 | Meet", "1-2 | 1 | a", "3-4 | 2-3 | b", "– | 4-6 | c"),
        [("d4", 3), ("d6", 3)],
    ),
    "a roll on each side": (pipes("d4 | Meet | d6", "1-2 | a | 1", "3-4 | b | 2-6"), [("d4", 2), ("d6", 2)]),
    "the roll on the right": (pipes("Meet | d6", "a | 1-2", "b | 3-6"), [("d6", 2)]),
    "sideways": (pipes("2d6 | 2-5 | 6-8 | 9-12", "Road | a | b | c"), [("2d6", 3)]),
    "sideways under prose": ("Roll 2d6.\n\n" + pipes("2-5 | 6-8 | 9-12", "a | b | c"), [("2d6", 3)]),
    "a matrix": (
        "Roll d100.\n\n" + pipes("Place | Lost | Found", "Near | - | 01-100", "Far | 01-40 | 41-00"),
        [("d100", 1), ("d100", 2)],
    ),
    "stacked": (
        pipes("d4 | Trait", "1-2 | a", "3-4 | b", "**d6** | **Flaw**", "1-5 | c", "6 | d"),
        [("d4", 2), ("d6", 2)],
    ),
    "stacked under labels": (
        pipes("d4 | Meet", "**Day** | ", "1-2 | a", "3-4 | b", "**Night** | ", "1 | c", "2-4 | d"),
        [("d4", 2), ("d4", 2)],
    ),
    "run on after a page break": (
        numbered("d8 | Omen", "1-2,3-4") + "\n\\page\n\n" + numbered("d8 | Omen", "5-8"),
        [("d8", 3)],
    ),
    "a die within a die": (
        pipes("d2 | d3 | Find", "1 | - | a", "2 | 1 | b", " | 2 | c", " | 3 | d"),
        [("d2 * 10 + d3", 4)],
    ),
    "rows and columns as digits": (
        pipes("d66 | 1-3 | 4-6", "1-2 | a | b", "3-6 | c | d"),
        [("d66", 4)],
    ),
    "two rows of headings": (pipes("d2 | Day | ", " | Near | Far", "1 | a | b", "2 | c | d"), [("d2", 2)]),
    "rows with no numbers": (pipes("d3 Names", "Ash", "Elm", "Yew"), [("d3", 3)]),
    "a list under a die": ("## d4 Omens\n\n1. a\n1. b\n   wrapped\n1. c\n1. d\n", [("d4", 4)]),
    "a list of ranges": ("Roll d6:\n- **1-3:** a\n- **4/5:** b\n- **6:** c\n", [("d6", 3)]),
    "bullets counted by a die": ("### Omens (d3)\n- a\n- b\n- c\n", [("d3", 3)]),
    "a list inside a list": ("- Travel\n- At dusk, roll d4:\n  - 1-3: a\n  - 4: b\n- Sleep\n", [("d4", 2)]),
    "HTML": (
        "<table><caption>Omens</caption>\n<tr><th>d4<th>Omen\n"
        "<tr><td rowspan=2>1&ndash;3<td>a\n<tr><td>b\n<tr><td>4<td>c</table>",
        [("d4", 2)],
    ),
}
NOT_DICE = {
    "levels": "Roll a d20.\n\n" + numbered("Level | Feature", range(1, 21)),
    "a stretch of levels": numbered("Levels | Tier", "5–10,11–16,17–20"),
    "scores": pipes("Score | Cost | Score | Cost", "8 | 0 | 10 | 2", "9 | 1 | 11 | 3"),
    "challenge ratings": numbered("Challenge | XP", "0,1/8,1/4,1/2,1"),
    "levels in Portuguese": numbered("Faixa de nível | Vida", "1-4,5-10,11-20"),
    "steps as headings": "Roll a d6.\n\n## 1. Theme\n\n## 2. Map\n\n## 3. Rooms\n",
    "thousands": pipes("Points | Rank", "300 | a", "2,700 | b"),
    "gear": pipes("Dagger (d6) | 5gp", "Spear (d8) | 10gp", "Rope | 1gp"),
    "counts of dice": pipes("Bag | d4 | d6", "Mine | 3 | 5", "Yours | 12 | 40"),
    "steps": "# Travel\n\n"
    + "A long opening sentence about how the party travels. " * 3
    + "\n\n1. Pack.\n2. Walk.\n3. Eat.\n4. Rest.\n",
    "a comment": "<!--\n" + numbered("d6 | Omen", "1") + "-->\n",
}
DOUBTFUL = {
    "no die named": (numbered("Roll | Omen", "1-10,12-20"), "inferred"),
    "several dice that are not summed": (numbered("2d6 | Omen", range(1, 7)), "inferred"),
    "a modified roll": ("Roll 2d6.\n\n## Wounds\n" + numbered("Modified Roll | Wound", "7-,8-13,14-17"), "inferred"),
    "rows that are headings": ("## Omens (d4)\n### 1-2. Crows\nText.\n#### More\n### 3 Fog\n### 4\n", "unread"),
    "rows that spill into the text": (numbered("d8 | Omen", "1-2,3-4") + "\n- more words\n- 5-8 Fog\n", "unread"),
    "rows that spill under a repeated header": ("## d6 Omen\n- 1-2 a\n- 3 b\n## d6 Omen\n4-5 Fog\n", "unread"),
    "target numbers": (numbered("2d6 | Called shot", "10-12,9-12,9-12,11-12"), "overlap"),
    "rows above the die": (numbered("d6 | Omen", "3-5,6-9"), "gap"),
    "a result given in the prose": ("On a 6, roll again.\n\n" + numbered("d6 | Omen", range(1, 6)), "gap"),
    "thresholds": (numbered("2d6 | Outcome", "10+,7+,6-"), "overlap"),
    "a natural roll among totals": (numbered("d20 | Outcome", "1-14,15+,Natural 20"), "overlap"),
    "a row of totals": (pipes("d4 | Omen | Chance", "1-3 | a | 75%", "4 | b | 25%", "Total | | 100%"), "range"),
    "worked examples": (numbered("d20 | Outcome", "1,5,12,20"), "gap"),
    "a row that is no range": (numbered("2d6 | Omen", "2-6,8-12,Doubles"), "range"),
    "open ends and no die": (numbered("Roll | Omen", "4 or less,5-14,15+"), "unread"),
    "no ranges": (numbered("d6 | Omen", "Low,High"), "unread"),
    "numbers under an unknown heading": (numbered("Mood | Omen", range(1, 7)), "unread"),
    "a ragged table in a code block": ("```\n" + numbered("d4 | Omen", "1-2,3-4 | fog") + "```\n", "unread"),
    "a hundred cut to 0": (numbered("d100 | Omen", "1-50,51-99,0"), "range"),
    "prose that keeps one of two dice": (
        "Roll 2d6 and use the lower.\n\n" + numbered("d6 | Size", "1-3,4-6"),
        "unread",
    ),
}
FAULTY = {
    "a missing row": (numbered("d6 | Omen", "1-2,4-6"), "gap", [3]),
    "too few rows": (numbered("d8 | Omen", range(1, 7)), "gap", [7, 8]),
    "too few rows above steps": (numbered("d4 | Omen", "1,2") + "\n1. Pack.\n2. Walk.\n3. Eat.\n", "gap", [3, 4]),
    "too few rows above a section": (numbered("d4 | Omen", "1,2") + "\n## Camp\n\n3 tents.\n", "gap", [3, 4]),
    "an overlap": (numbered("2d6 | Omen", "2-7,7-12"), "overlap", [7]),
    "a gap in a fold": (pipes("d6 | A | d6 | A", "1 | a | 5 | c", "2-3 | b | 6 | d"), "gap", [4]),
    "a die in the title": ("## Omens (d8)\n\n" + numbered("Roll | Omen", range(1, 8)), "gap", [8]),
    "a gap in digit dice": (numbered("d66 | Omen", "11-35,41-66"), "gap", [36]),
    "a slip of the finger": (numbered("d100 | Omen", "1-90,91=94,95-00"), "gap", [91, 92, 93, 94]),
}


@pytest.mark.parametrize(("text", "expected"), SOUND.values(), ids=SOUND)
def test_sound_tables_are_read_without_complaint(tmp_path, text, expected):
    report = check(tmp_path, text)
    assert (shapes(report), report["problems"]) == (expected, [])


@pytest.mark.parametrize("text", NOT_DICE.values(), ids=NOT_DICE)
def test_other_tables_are_left_alone(tmp_path, text):
    report = check(tmp_path, text)
    assert (shapes(report), found(report)) == ([], ["empty"])


@pytest.mark.parametrize(("text", "kind"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_doubt_is_a_warning(tmp_path, text, kind):
    report = check(tmp_path, text)
    assert kind in found(report, "warning")
    assert not found(report, "error")


@pytest.mark.parametrize(("text", "kind", "values"), FAULTY.values(), ids=FAULTY)
def test_real_faults_are_errors(tmp_path, text, kind, values):
    errors = [problem for problem in check(tmp_path, text)["problems"] if problem["severity"] == "error"]
    assert [problem["values"] for problem in errors if problem["kind"] == kind] == [values]


def test_a_blank_roll_cell_carries_on_the_row_above(tmp_path):
    (table,) = check(tmp_path, pipes("d4 | Omen", "1-3 | crows", " | and more", "4 | rain"))["tables"]
    assert rows(table) == [("crows and more", "3/4"), ("rain", "1/4")]


def test_a_die_within_a_die_has_the_odds_of_both(tmp_path):
    (table,) = check(tmp_path, SOUND["a die within a die"][0])["tables"]
    assert rows(table) == [("a", "1/2"), ("b", "1/6"), ("c", "1/6"), ("d", "1/6")]


def test_a_die_that_earlier_prose_adds_to_is_inferred_with_its_modifier(tmp_path):
    report = check(tmp_path, "Roll d20 and add your rank.\n\n## Coast\n" + numbered("Roll | Foe", "1-9,10-19,20-23"))
    assert (shapes(report), found(report)) == ([("d20 + modifier", 3)], ["inferred"])


def test_a_chance_in_a_roll_cell_is_verified(tmp_path):
    problems = check(tmp_path, numbered("2d6 | Mood", "2-5 (28%),6-8 (42%),9-12 (28%)"))["problems"]
    assert [(problem["severity"], problem["kind"], problem["line"]) for problem in problems] == [("error", "claim", 4)]


def test_an_html_caption_loses_the_word_table(tmp_path):
    text = "<table><caption>Table: Omens</caption><tr><th>d2<th>A<tr><td>1<td>a<tr><td>2<td>b</table>"
    assert check(tmp_path, text)["tables"][0]["name"] == "omens"


def test_datasworn_source_with_dots_in_its_anchors(tmp_path):
    text = """oracles:
  mood:
    name: Mood
    table:
      - <<: &i18n.noun
          i18n: {part: noun}
        min: 1
        max: 25
        result: Calm
      - <<: *i18n.noun
        min: 26
        max: 100
        result: Rage
"""
    assert rows(check(tmp_path, text, "mood.yaml")["tables"][0]) == [("Calm", "1/4"), ("Rage", "3/4")]


def test_tables_are_named_for_their_headings_and_columns(tmp_path):
    text = "## Folk\n" + numbered("d2 | Look", "1,2") + "\n" + numbered("d2 | Deed", "1,2")
    text += "\nTable: 100 Omens\n\n" + numbered("d2 | A", "1,2") + "\n## If\n" + numbered("d2 | A", "1,2")
    names = [table["name"] for table in check(tmp_path, text)["tables"]]
    assert names == ["folk_look", "folk_deed", "table_100_omens", "if_table"]


@pytest.mark.parametrize(
    ("heading", "figures", "expected"),
    [
        ("Chance", "27.8%,44.4%,27.8%", []),
        ("Odds", "10/36 (28%),4 in 9,5/18", []),
        ("%", "28,44,28", []),
        ("Odds", "28%,72%,100%", []),
        ("Chance", "27.8%,41.7%,27.8%", [("error", 4)]),
        ("Chance", "27.7%,44.4%,27.8%", [("warning", 3)]),
        ("Probability", "36%,27%,36%", [("error", 3), ("error", 4), ("error", 5)]),
        ("Chance of rain", "10%,50%,90%", []),
        ("Chance", "10%,50%,90%", [("warning", 1)]),
    ],
)
def test_a_column_of_odds_is_verified(tmp_path, heading, figures, expected):
    body = [f"{key} | a | {figure}" for key, figure in zip(("2-5", "6-8", "9-12"), figures.split(","), strict=True)]
    problems = check(tmp_path, pipes(f"2d6 | Mood | {heading}", *body))["problems"]
    assert [(problem["severity"], problem["line"]) for problem in problems] == expected
