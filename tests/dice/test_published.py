"""Figures published for other games, each written in the language."""

import json
import re
from fractions import Fraction

import dicepress

SAVAGE = "chance(max(d{}!, d6!) >= {})"
BLADES = {
    "bad": "highest(p) <= 3",
    "partial": "highest(p) >= 4 and count(p, 6) == 0",
    "full": "count(p, 6) == 1",
    "crit": "count(p, 6) >= 2",
}
PBTA = {"miss": "r <= 6", "partial": "r >= 7 and r <= 9", "full": "r >= 10", "partial or better": "r >= 7"}
SCORES = {
    "an 18": "chance(4d6dl1 == 18)",
    "an 18 among six": "chance(highest(repeat(6, 4d6dl1)) == 18)",
    "16+ among six": "chance(count(repeat(6, 4d6dl1), >= 16) >= 1)",
}
TRAVELLER = {"bane": "3d6kl2", "boon": "3d6kh2", "double bane": "4d6kl2"}
RISK = "chance(let a = 3d6, d = 2d6 in (nth(a, 1) > nth(d, 1)) + (nth(a, 2) > nth(d, 2)) == {})"
WRITERS = {
    "Blades": lambda event, n: f"chance(let p = 4d6 in {BLADES[event]})",
    "PbtA": lambda event, n: f"chance(let r = 2d6 + 2 in {PBTA[event]})",
    "4d6": lambda event, n: SCORES.get(event, "average(4d6dl1)"),
    "D&D": lambda event, n: f"chance(2d20{'kh' if event.startswith('adv') else 'kl'}1 >= {n[0]})",
    "Year Zero pools, unpushed": lambda event, n: f"chance(count({n[0]}d6, 6) >= 1)",
    "Year Zero pools, pushed": lambda event, n: f"chance(count({n[0]}d6ro<=5, 6) >= 1)",
    "Fate": lambda event, n: f"chance(4dF >= {n[0]})",
    "A d100": lambda event, n: f"81 * chance(4dF == {n[0]})",
    "Savage Worlds trait": lambda event, n: SAVAGE.format(*n),
    "Savage Worlds, a": lambda event, n: SAVAGE.format(n[0], 4 if "success" in event else 8),
    "Traveller": lambda event, n: f"chance({TRAVELLER[event.partition(' =')[0]]} == {n[0]})",
    "Risk": lambda event, n: RISK.format(n[0]),
}


def test_every_published_figure_gets_its_value_and_verdict(shared):
    checked = 0
    for entry in json.loads((shared / "odds/published.json").read_text("utf-8")):
        (write,) = (writer for start, writer in WRITERS.items() if entry["title"].startswith(start))
        for figure in entry["figures"]:
            odds = dicepress.odds(write(figure["event"], re.findall(r"-?\d+", figure["event"])))
            verdict = figure["verdict"].lower().replace("ok", "holds")
            assert (odds.value, odds.exact, odds.verdict(figure["printed"])) == (
                Fraction(figure["exact"]),
                True,
                verdict,
            )
            checked += 1
    assert checked == 152
