import pytest
from printed_notes import note, write_notes

from dicepress.interchange.documents import read_documents

EEL = """```statblock
layout: Basic 5e Layout
name: Eel
size: Large
type: beast
alignment: unaligned
ac: 12
hp: "30"
{scores}
saves:
  - dexterity: 6
  - wisdom: -1
spell-like_abilities:
  - name: Spark
    desc: Once a day.
traits:
  - desc: It slips
      away.
    name: Slick
```"""


@pytest.mark.parametrize(
    "scores",
    ["stats: [18, 13, 20, 7, 9, 5]", "pf1e_stats: [18,13,20,7,9,5]", '"stats":' + '\n- !!int "{}"' * 6],
)
def test_a_fence_is_a_stat_block_with_labelled_scores(tmp_path, scores):
    text = EEL.format(scores=scores.format(18, 13, 20, 7, 9, 5))
    (document,) = read_documents(write_notes(tmp_path, {"Fen.md": text}))
    assert [monster.tree() for monster in document.monsters] == [
        {
            "title": "Eel",
            "subtitle": "Large beast, unaligned",
            "stats": {"AC": "12", "HP": "30"},
            "scores": {"STR": "18", "DEX": "13", "CON": "20", "INT": "7", "WIS": "9", "CHA": "5"},
            "details": {"Saves": "Dexterity +6, Wisdom -1"},
            "text": "***Slick.*** It slips away.\n### Spell-like abilities\n***Spark.*** Once a day.",
        }
    ]


def test_other_games_scores_get_no_labels_and_stats_share_a_line(tmp_path):
    lines = note(tmp_path, "```statblock\nname: Eel\nstats: [3, 4, 5]\nhp: 2\n```").lines
    assert [line.replace("\xa0", " ") for line in lines] == ["<table> Eel", "Stats 3, 4, 5 · HP 2"]


@pytest.mark.parametrize("after", ["", "\n>\n> It lurks."])
def test_a_fence_in_a_secret_callout_stays_secret(tmp_path, after):
    text = f"Open.\n\n> [!secret]\n> ```statblock\n> name: Eel\n> ac: 12\n> hp: 3\n> ```{after}\n\nEnd."
    assert "Eel" in note(tmp_path, text).text
    assert note(tmp_path, text, "players").lines == ["Open.", "End."]


def test_comments_in_a_fence_do_not_print(tmp_path):
    typed = '# ZZ top\n"name": "Eel" # ZZ name\n"ac": 12 # ZZ armour\n"hp": "30"\nlair: Pool # 3\ntraits: # ZZ list'
    printed = note(tmp_path, f"```statblock\n{typed}\n```").text.replace("\xa0", " ")
    assert all(words in printed for words in ("Eel", "AC 12", "Pool # 3"))
    assert "ZZ" not in printed
    assert '"' not in printed


def test_the_fence_of_another_game_is_a_stat_block_if_it_starts_with_a_name(tmp_path):
    fence = "```fen2e\nname: Eel\nmight: 2\nmoods:\n- Sly\n- Shy\ntricks:\n- 'It takes Bo''s oar.'\n- It dives.\n```"
    (tmp_path / "a.md").write_text(f"Wet.\n\n{fence}\n")
    [monster] = read_documents(tmp_path / "a.md")[0].monsters
    assert monster.stats == {"Might": "2", "Moods": "Sly, Shy"}
    assert monster.text == ["### Tricks", "It takes Bo's oar.", "It dives."]
