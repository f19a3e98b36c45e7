"""Labels that are only a part of a heading, a fact or a line."""

import pytest
from printed_notes import printed, write_notes


def for_players(folder, heading):
    return printed(
        write_notes(folder, {"Fen.md": f"# Fen\n\n{heading}\n\nHe rows.\n\n## Ann\n\nShe fishes.\n"}), "players"
    )


@pytest.mark.parametrize(
    "heading",
    [
        "## Tom (secret: an otter)",
        "## Tom. SECRET: an otter",
        "## Tom [GM only: an otter]",
        "1. ### Tom. **DM notes:** an otter",
    ],
)
def test_a_secret_that_is_told_in_a_heading_is_hidden(tmp_path, heading):
    text = for_players(tmp_path, heading).text
    assert ("otter" in text, "She fishes" in text) == (False, True)


@pytest.mark.parametrize("heading", ["## The secret door: a guide", "## Tom: the ferryman"])
def test_other_headings_with_a_colon_stay(tmp_path, heading):
    assert "He rows" in for_players(tmp_path, heading).text


@pytest.mark.parametrize(
    "note",
    [
        '---\nrole: "Ferryman (secret: an otter)"\n---\nHe rows.\n',
        '---\ntitle: "Tom. SECRET: an otter"\n---\nHe rows.\n',
        "He rows.\n\n```ad-note\ntitle: Tom. SECRET: an otter\nHe swims.\n```\n",
        "He rows.\n\nTom\tSecret: an otter\n",
    ],
)
def test_a_secret_that_is_told_in_a_fact_or_title_is_hidden(tmp_path, note):
    folder = write_notes(tmp_path, {"Tom.md": note, "Ann.md": "She fishes."})
    referee, players = (printed(folder, reader) for reader in ("gm", "players"))
    assert "otter" in referee.text + str([chapter.title for chapter in referee.chapters])
    assert "otter" not in players.text + str([chapter.title for chapter in players.chapters])


@pytest.mark.parametrize(
    "secret",
    [
        "--- GM ONLY BELOW THIS LINE ---\n\nHe swims.\n\n## More\n\nHe is an otter.",
        "He is an otter. (Don't tell the players!)",
        "Players don't know this: he is an otter.",
        "## Behind the screen\n\nHe is an otter.",
        ">! He is an otter. !<",
        "He swims, >!being an otter!<.",
    ],
)
def test_other_ways_to_say_that_it_is_secret(tmp_path, secret):
    folder = write_notes(tmp_path, {"Tom.md": f"# Tom\n\nHe rows.\n\n{secret}\n"})
    referee, players = printed(folder).text, printed(folder, "players").text
    assert ("otter" in referee, "!<" in referee) == (True, False)
    assert ("He rows" in players, "otter" in players) == (True, False)
