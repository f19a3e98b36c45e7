"""Which blocks of some notes a screen prefers. Nothing here is laid out."""

import pickle

import pytest

from dicepress.pipeline.checking import check_and_compose
from dicepress.pipeline.records import BuildOptions
from dicepress.views.inline import plain, references

RULES = """\
# Rules

## Initiative

Each side rolls d6, and the higher acts first in the round.

## Reactions

| 2d6 | They |
|---|---|
| 2-7 | Attack |
| 8-12 | Talk |
"""
DICE = "| d4 | Result |\n|---|---|\n| 1-2 | {0} by day |\n| 3-4 | {0} by night |\n"


class Screen:
    def __init__(self, folder, files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        (composed,) = check_and_compose(folder, BuildOptions(only=("screen",))).sheets
        sheet = pickle.loads(composed.view)
        self.blocks = {plain(block.title): block for block in sheet.panels[0].blocks}
        titles = {block.name: plain(block.title) for block in sheet.panels[0].blocks}
        self.ranked = [titles[name] for name in sheet.shortlist.names]
        self.unwanted = {titles[name] for name in sheet.shortlist.unwanted}
        self.fillers = {titles[name] for name in sheet.shortlist.fillers}

    def text(self, title):
        return [plain(part.html) for part in self.blocks[title].parts if hasattr(part, "html")]


def each(template, count):
    return {name.format(n=n): text.format(n=n) for name, text in template.items() for n in range(1, count + 1)}


@pytest.mark.parametrize(
    "files",
    [
        each({"Otukset/Susi{n}.md": "{n} HP, 12 STR, 9 DEX, purema{n} d6"}, 2),
        each({"Loitsut/Tuli{n}.md": "**Kantama:** {n} m\n\n**Kesto:** {n}d6 ja{n}\n\nPolttaa{n} d8."}, 5),
        each({"Autot/Auto{n}.md": "| Osa | Arvo |\n|---|---|\n| Runko | {n} |\n| Vauhti | 1{n} |\n"}, 5),
        {"Luola.md": "".join(f"## {n}. Huone\n\n{f'Ansa{n} d6 ' * 20}\n\n" for n in range(1, 11))},
        {"Character Creation.md": "## Coins\n\nRoll 3d6 for your coins."},
        {"Bestiary/Wolf.md": "It rolls d6 for damage each round."},
        {"Lair.md": "## W1: Chasm\n\nRoll d20, or take 2d6 damage.\n\n## Room 2\n\nRoll d8 for damage each turn."},
        {
            "Taistelija.md": "| Level | HD | Save |\n|---|---|---|\n"
            + "".join(f"| {n} | {n} | 9 |\n" for n in range(1, 7))
        },
    ],
    ids=["stats", "labels", "sides", "rooms", "creation", "folder", "keys", "levels"],
)
def test_what_is_not_looked_up_in_play_comes_last(tmp_path, files):
    screen = Screen(tmp_path, {"Rules.md": RULES, **files})
    assert set(screen.ranked[:2]) == {"Initiative", "Reactions"}
    assert screen.unwanted == set(screen.ranked[2:]) != set()


@pytest.mark.parametrize(
    "files",
    [
        {"Party.md": "## Marching order\n\n| Place | Who |\n|---|---|\n| Front | |\n| Back | |\n"},
        {"Log.md": "| Day | Date | Event |\n|---|---|---|\n| Ford | | Flood |\n| Pass | | Snow |\n"},
        {"Party.md": "| Name | Level | Notes |\n|---|---|---|\n| | | |\n| | | |\n"},
        {"Plans.md": "## Encounters\n\n- [x] Roll d6 by day\n- [ ] Roll d8 by night\n- [ ] Write more\n"},
        {"Home.md": "Tuesdays in the back room.\n\n- [[Rules]]\n- [[Rules#Initiative]]\n- [[Later]]\n"},
        {"List.md": "| Rule | About |\n|---|---|\n| [[Rules]] | All |\n| [[List]] | This |\n"},
        {"Forum.md": "## Damage\n\nIs it just me, or should we roll d8 for damage?"},
        {"Talk.md": "## Ann writes:\n\nIs it just me, or should we roll d8 for damage?"},
        {"Game 2020-05-30.md": "## Attack\n\nThe kobolds rolled d8 for damage."},
    ],
    ids=["blank", "empty column", "no rows", "tasks", "links", "index", "forum", "reply", "dated"],
)
def test_what_is_never_offered(tmp_path, files):
    assert set(Screen(tmp_path, {"Rules.md": RULES, **files}).ranked) == {"Initiative", "Reactions"}


def test_among_many_notes_dice_tables_come_before_what_may_be_no_rule(tmp_path):
    files = {
        "Rules.md": RULES,
        "Ford.md": "Whoever wades in must roll d20, or take d6 damage for each round in the water.",
        "Heist.md": "## Combat\n\n- 2 guards, d6\n- Dog\n- 1d4 damage\n-\n",
        "Ships.md": "| Ship | Crew |\n|---|---|\n| Gull | 12 |\n| Tern | 30 |\n",
        "Places/Ostby.md": "## Prices\n\n| Thing | Cost |\n|---|---|\n| Room | 5 |\n| Punt | 30 |\n",
        "Omens.md": DICE.format("Crows " * 80),
    }
    screen = Screen(tmp_path, files)
    assert screen.ranked[4:] == ["Ships", "Ford", "Heist"]
    assert screen.unwanted == {"Heist"}
    assert screen.text("Heist") == ["Combat", "2 guards, d6", "Dog", "1d4 damage"]


def test_instructions_come_straight_after_their_table(tmp_path):
    storms = f"# Sky\n\nRoll at dusk.\n\n## Storms\n\n{DICE.format('Hail')}\n## Using it\n\nRoll 1d4 once a day.\n"
    ranked = Screen(tmp_path, {"Rules.md": RULES, "Sky.md": storms}).ranked
    assert ranked[ranked.index("Storms") :][:3] == ["Storms", "Sky", "Using it"]


def test_text_after_a_link_to_a_csv_file_is_no_remark_on_its_table(tmp_path):
    files = {"Coast.md": "[Omens](Omens.csv)\n\nBuy snacks.\n", "Omens.csv": "d2,Sign\n1,Crow\n2,Owl\n"}
    screen = Screen(tmp_path, files)
    assert (screen.text("Omens"), screen.text("Coast")) == ([], ["Buy snacks."])


def test_a_table_s_title_is_not_said_twice(tmp_path):
    beasts = "| d2 | Beast |\n|---|---|\n| 1 | Eel |\n| 2 | Boar |\n"
    storms = f"## Storms (optional, 1d4)\n\n{'Look up at dusk. ' * 12}\n\n{DICE.format('Hail')}"
    screen = Screen(tmp_path, {"Beasts.md": beasts, "Carousel.md": f"## D4\n\n{DICE.format('Owl')}", "Sky.md": storms})
    parents = {title: block.parent for title, block in screen.blocks.items()}
    assert parents == {"Beasts": "", "Carousel": "", "Storms (optional)": "Sky"}


def test_a_few_numbered_steps_and_a_table_with_an_empty_column_are_wanted(tmp_path):
    steps = "".join(f"## {n}. Step\n\n{f'Roll d{n + 3} for luck{n}. ' * 20}\n\n" for n in range(1, 5))
    bows = "## Bows\n\n| Bow | Cost | Notes |\n|---|---|---|\n| Short | 10 | |\n| Long | 30 | Slow |\n"
    assert Screen(tmp_path, {"Rules.md": RULES + steps + bows}).unwanted == set()


def test_logs_and_templates_offer_only_their_dice_tables_unless_there_is_nothing_else(tmp_path):
    log = {"Sessions/One.md": "We rolled d20 for damage.\n\n## Night\n\n" + DICE.format("Owls")}
    files = {"Rules.md": RULES, "_templates/Foe.md": "Roll d6 for damage.", **log}
    assert Screen(tmp_path / "a", files).ranked[2:] == ["Night"]
    assert set(Screen(tmp_path / "b", log).ranked) == {"One", "Night"}


def test_a_dice_table_for_making_characters_goes_on_only_if_there_is_room(tmp_path):
    screen = Screen(tmp_path, {"Rules.md": RULES, "Character Creation.md": "## Hair\n\n" + DICE.format("Red")})
    assert (screen.fillers, screen.unwanted) == ({"Hair"}, set())


def test_numbers_alone_make_no_rule(tmp_path):
    screen = Screen(tmp_path, {"Rules.md": RULES, "Ostby.md": "It has 40 boats, 3 inns, 12 priests and 900 souls."})
    assert screen.fillers == {"Ostby"}


def test_a_second_edition_of_a_rule_comes_last(tmp_path):
    again = "## Initiative\n\nThe higher side acts first in each round, and rolls d6."
    screen = Screen(tmp_path, {"A.md": RULES, "B.md": again, "C.md": "## Lore\n\nThe marsh is old."})
    assert (screen.ranked[-1], screen.ranked.count("Initiative")) == ("Initiative", 2)


def test_every_subject_has_a_turn_before_one_has_many(tmp_path):
    names = "".join(f"## Folk{n} Names\n\n{DICE.format(f'Ann{n} ' * 30)}\n" for n in range(20))
    prices = "## Prices\n\n| Thing | Cost |\n|---|---|\n| Rope | 2 |\n| Lamp | 15 |\n| Oil | 1 |\n| Mule | 30 |\n"
    screen = Screen(tmp_path, {"A.md": names, "B.md": prices, "Rules.md": RULES})
    assert {"Initiative", "Reactions", "Prices"} < set(screen.ranked[:5])


@pytest.mark.parametrize("name", ["Cheat sheet", "Quick reference", "Spickzettel"])
def test_what_a_cheat_sheet_holds_or_embeds_comes_first(tmp_path, name):
    lore = "## Kings\n\nOld and many.\n\n## Queens\n\nFew.\n\n## Omens\n\n" + DICE.format("Crows")
    own = "## Motto\n\nBe fair.\n\n![[Lore#Kings]]\n\n![[Lore#Queens]]\n\n![[Lore#Omens]]\n"
    screen = Screen(tmp_path, {"Lore.md": lore, "Rules.md": RULES, f"{name}.md": own})
    assert set(screen.ranked[:4]) == {"Motto", "Kings", "Queens", "Omens"}
    assert len(screen.ranked) == len(set(screen.ranked))
    assert not {"Motto", "Kings", "Queens", "Omens"} & (screen.unwanted | screen.fillers)


def test_the_conditions_are_one_block_with_each_name_run_in(tmp_path):
    terms = "".join(f"### Ill{n}\n\n{f'You lose thing{n}. ' * 12}\n\n" for n in range(8))
    screen = Screen(tmp_path, {"Rules.md": f"{RULES}\n## Conditions\n\n{terms}"})
    assert [line[:14] for line in screen.text("Conditions")] == [f"Ill{n}: You lose" for n in range(8)]


def test_a_block_neither_repeats_its_title_nor_ends_with_a_heading_or_a_link_back(tmp_path):
    files = each({"Note{n}.md": "Words{n}."}, 3) | {
        "Dying.md": "## Dying\n\nRoll d6.\n\n[Back to top](#dying)\n\n### Later\n"
    }
    assert Screen(tmp_path, files).text("Dying") == ["Roll d6."]


def test_only_a_link_to_a_table_will_get_its_panel_s_number(tmp_path):
    foes = "When they meet a foe on the road, roll [[Rules#Initiative]], and after that [[Rules#Reactions]]."
    screen = Screen(tmp_path, {"Rules.md": RULES, "Foes.md": foes})
    (text,) = screen.blocks["Foes"].parts
    assert ("Initiative" in text.html, references(text.html)) == (True, [screen.blocks["Reactions"].name])


def test_a_table_under_a_heading_in_a_box_has_that_title(tmp_path):
    rows = ">>| Kind | Mod |\n>>|---|---|\n>>| Near | 1 |\n>>| Far | 2 |\n"
    note = f"# Shots\n\n>[!cards]\n>># Ranges\n{rows}>\n>># Covers\n{rows}"
    assert {"Ranges", "Covers"} <= set(Screen(tmp_path, {"Shots.md": note}).blocks)


def test_a_table_that_took_its_heading_is_not_put_under_the_section_before(tmp_path):
    rows = "| Kind | Mod |\n|---|---|\n| Near | 1 |\n| Far | 2 |\n\n"
    note = f"# Game\n\n## Bows\n\n### Aiming\n\nAdd d4.\n\n### Ranges\n\n{rows}#### Wind\n\n{rows}## Slings\n\n{rows}"
    parents = {title: block.parent for title, block in Screen(tmp_path, {"Game.md": note}).blocks.items()}
    assert parents == {"Aiming": "Bows", "Ranges": "Bows", "Wind": "Ranges", "Slings": ""}


def test_subjects_are_named_in_the_language_of_the_notes(tmp_path):
    notes = {"Ausrüstung": "Seil", "Fernkampf": "Pfeile", "Reisen": "Regen", "Zwerge": "Bärte"}
    screen = Screen(tmp_path, {f"{name}.md": DICE.format(word) for name, word in notes.items()})
    assert [block.topic for block in screen.blocks.values()] == ["Kampf", "Erkundung", "Ausrüstung", "Zwerge"]


def test_a_table_that_has_a_rule_s_word_by_chance_keeps_its_own_topic(tmp_path):
    cards = "".join(f"## {card}\n\n{DICE.format(card)}\n" for card in ("Sun", "Moon", "Death", "Star", "Fool"))
    files = each({"Note{n}.md": "Words{n}."}, 2) | {"Rules.md": RULES, "Tarot.md": cards}
    assert Screen(tmp_path, files).blocks["Death"].topic == "Tarot"
