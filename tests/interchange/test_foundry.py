"""Foundry's links, buttons and inline dice."""

import json
import re
from pathlib import Path

import pytest
from interchange.tables_read import check, rows

import dicepress

LINKS = Path(__file__).parents[1] / "cases" / "safety" / "foundry-links.json"
ID = "abcdefgh12345678"


def table(name, *results, **more):
    ranged = [{"range": [n, n], **result} for n, result in enumerate(results, 1)]
    return json.dumps({"name": name, "formula": f"1d{len(results)}", "results": ranged, **more})


GOLD = table("Gold", {"text": "A coin"}, {"text": "A ruby"})


def rolled(book, expression, *dice):
    return book.roll(expression, dice=dice).value


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("[[/r 2d6[fire] # Burn]] damage", "2d6 damage"),
        ("[[/gmr 2d8#Potions]], [[2d4]]", "2d8, 2d4"),
        ("[[/r 2d4]]{some} wolves", "some (2d4) wolves"),
        ("[[/r 2d12#Miles]]{2d12 miles}", "2d12 miles"),
        ("[[/r 2d6 + @abilities.con.mod]]", "2d6 + modifier"),
        ("[[/r 999d999]]", "999d999"),
        ("{[[2d4]]}", "{2d4}"),
        ("a [[/save constitution dc=15]] saving throw", "a DC 15 constitution saving throw"),
        ("[[/save ability=con dc=15 format=long]]", "DC 15 con save"),
        ("[[/save con 12]]", "DC 12 con"),
        ("[[/damage formula=2d6 type=force average=true]]", "2d6 force"),
        ("[[/damage 5 type=cold]]", "5 cold"),
        ("[[/award 50GP]]", "50GP"),
        ("&amp;Reference[prone apply=false]", "prone"),
        ("@Check[type:fortitude|dc:20|traits:poison]", "DC 20 fortitude"),
        ("@Damage[2d6[persistent,fire]]", "2d6 persistent fire"),
        ("@UUID[Compendium.pf2e.conditionitems.Item.Frightened]", "Frightened"),
        (f"@UUID[Compendium.dnd5e.monsters.Actor.{ID}]{{a <b>bad</b> hag}}", "a bad hag"),
        (f"@UUID[JournalEntry.{ID}.JournalEntryPage.{ID}#top]", "(linked journal entry page)"),
        (f"@Compendium[dnd5e.monsters.{ID}]", "(linked entry)"),
        (f"@Embed[Actor.{ID} inline caption=false]", "(linked actor)"),
        ("@Actor[Dr. Goblin]", "Dr. Goblin"),
        ("R&D[x], [[Old Wolves]], [[/attack]]", "R&D[x], Old Wolves, attack"),
        ("50%% or {{ so }} %% off", "50%% or {{ so }} %% off"),
    ],
)
def test_buttons_and_links_print_as_words(tmp_path, written, printed):
    report = check(tmp_path, table("T", {"text": written}, {"text": "b"}), "t.json")
    assert rows(report["tables"][0])[0][0] == printed
    assert len(report["problems"]) == printed.count("(linked")


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("gold.json", {"_id": ID}),
        ("gold.json", {"_stats": {"exportSource": {"uuid": f"RollTable.{ID}"}}}),
        (f"fvtt-RollTable-gold-{ID}.json", {}),
        ("gold.json", {"name": "Treasure"}),
    ],
)
def test_inline_dice_and_linked_tables_roll(tmp_path, name, marks):
    (tmp_path / name).write_text(json.dumps(json.loads(GOLD) | marks))
    dicepress.import_tables([LINKS, tmp_path / name], tmp_path / "book.yaml")
    book = dicepress.load(tmp_path / "book.yaml")
    assert book.check().ok
    assert rolled(book, "links()", 1, 2) == "A ruby"
    assert rolled(book, "links()", 3, 6, 5, 4) == "11 damage and 4 rats"
    assert not re.search(r"Compendium|\[\[|ability=", (tmp_path / "book.yaml").read_text())


def test_a_table_that_is_not_imported_is_only_named():
    assert rolled(dicepress.load(LINKS), "links()", 1) == "Treasure"


def test_a_link_to_an_item_does_not_roll_a_table_of_that_name(tmp_path):
    item = {"type": "document", "name": "Gold", "documentUuid": f"Item.{ID}"}
    (tmp_path / "pack.db").write_text(table("Chest", item, {"text": "b"}) + "\n" + GOLD)
    assert rolled(dicepress.load(tmp_path / "pack.db"), "chest()", 1) == "Gold"


def test_a_row_that_links_to_the_table_which_it_rolls_has_one_link(tmp_path):
    notes = (
        "## Folk\n\n| d2 | Who |\n|-|-|\n| 1 | Ann with `dice: [[#^loot|coins]]` |\n| 2 | Bo with [[#Loot|coins]] |\n\n"
    )
    (tmp_path / "fen.md").write_text(notes + "## Loot\n\n| d2 | What |\n|-|-|\n| 1 | Gold |\n| 2 | Tin |\n\n^loot\n")
    dicepress.load(tmp_path / "fen.md").export("foundry", tmp_path / "out")
    results = json.loads(next((tmp_path / "out").rglob("folk.json")).read_text())["results"]
    assert [each["text"].count("@RollTable[") for each in results if each["type"] == "text"] == [1, 1]
