"""The jorune book against plain enumeration, and against figures worked out apart from it."""

import shutil
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import ceil, comb, prod

import pytest

import dicepress
from dicepress.files import bundled

D6 = range(1, 7)
PAIRS = [a + b for a, b in product(D6, D6)]
SKILLS = range(-1, 3)
FACES = ["encounter", "sign", "discovery", "flora_or_fauna", "local", "mishap"]
# Cube coordinates, north first and then clockwise.
WAYS = [(0, -1, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1)]
READINGS = {
    "second_sign": ["consumed", "renewed", "persistent"],
    "veer": ["move", "leaving"],
    "retries": ["best", "latest"],
    "wounds": ["every", "failed"],
    "load_checks": ["stated", "stacked"],
}


@cache
def book(**use):
    return dicepress.load("jorune", use=use)


def outcomes(expression, **use):
    return dict(book(**use).odds(expression).outcomes)


def value(expression, **use):
    return book(**use).odds(expression).value


def shares(cases):
    counts = Counter(cases)
    return {case: F(count, counts.total()) for case, count in counts.items()}


def fails(modifier):
    return F(sum(total + modifier <= 6 for total in PAIRS), 36)


def band(total):
    return 0 if total <= 6 else 1 if total <= 9 else 2


def march(faces, rule):
    """What each face of the travel die comes to."""
    seen, warned = [], False
    for face in faces:
        result = "encounter" if warned and face == "sign" else face
        seen.append(result)
        if rule == "persistent":
            warned = result == "sign" or (warned and result != "encounter")
        else:
            warned = (face if rule == "renewed" else result) == "sign"
    return seen


def adrift(days, hexes, veer):
    """Walk north a hex at a time. Each day is its first die and the direction die."""
    steps, heading = [], 0
    for die, direction in days:
        for move in range(1, hexes + 1):
            heading = direction - 1 if move == die + (veer == "leaving") else heading
            steps.append(WAYS[heading])
    return max(abs(sum(step[axis] - WAYS[0][axis] for step in steps)) for axis in range(3))


@pytest.mark.parametrize("modifier", range(-2, 4))
def test_checks_camps_and_hunts(modifier):
    assert outcomes(f"check(modifier={modifier})") == shares(total + modifier for total in PAIRS)
    bands = shares(band(total + modifier) for total in PAIRS)
    for table in ("camp", "hunt"):
        assert list(outcomes(f"{table}(modifier={modifier})").values()) == [bands[0], bands[1], bands[2]]


def test_defaults_of_the_names_that_users_call():
    assert outcomes("check()") == shares(PAIRS)
    assert outcomes("drift()") == outcomes("drift(skill=0, hexes=5)")
    assert outcomes("hunger()") == {0: F(7, 12), 1: F(5, 12)}


@pytest.mark.parametrize(
    ("call", "load"),
    [
        ("person_load(10)", "unencumbered"),
        ("person_load(11)", "encumbered"),
        ("person_load(15)", "encumbered"),
        ("person_load(16)", "heavy"),
        ("person_load(21)", "overloaded"),
        ("person_load(23, strength=2, size=1)", "heavy"),
        ("person_load(10, strength=-1)", "encumbered"),
        ("animal_load(thombo, gear=10, riders=1)", "unencumbered"),
        ("animal_load(horse, gear=11, riders=1)", "encumbered"),
        ("animal_load(horse, gear=11, riders=1, exhaustion=1)", "heavy"),
        ("animal_load(horse, gear=31)", "overloaded"),
        ("animal_load(bochugon, gear=30, riders=2)", "encumbered"),
        ("animal_load(bochugon, gear=60)", "heavy"),
    ],
)
def test_loads(call, load):
    assert value(call) == load


def test_slots_and_pace():
    assert value("slots_filled(heavy, items=3, small=5, braces=1, bulky=2, exhaustion=1)") == 6 + 3 + 2 + 1 + 4 + 5
    for mount, speed in {"foot": 5, "bochugon": 5, "thombo": 6, "horse": 7}.items():
        paces = [value(f"pace({mount}, {load})") for load in ("unencumbered", "encumbered", "heavy", "overloaded")]
        assert paces == [speed, speed - 1, speed - 2, 0]


@pytest.mark.parametrize(("reading", "extra"), [("stated", 0), ("stacked", -1)])
def test_a_load_tires(reading, extra):
    found = [
        value(f"chance(load_tires(1, {load}))", load_checks=reading) for load in ("unencumbered", "encumbered", "heavy")
    ]
    assert found == [0, fails(1 + extra), fails(extra)]


@pytest.mark.parametrize("reading", READINGS["wounds"])
def test_forced_marches(reading):
    risk = fails(1) * (fails(1) if reading == "failed" else 1)
    for hexes in (1, 2, 4, 9):
        died = value(f"chance(forced_march(1, {hexes}, true, room=13) == dead)", wounds=reading)
        assert died == 1 - (1 - risk) ** (hexes - 1)
    walkers = shares(sum(total + 1 <= 6 for total in rolls) for rolls in product(PAIRS, repeat=3))
    assert outcomes("forced_march(1, 3).levels", wounds=reading) == walkers


def test_only_exhaustion_ends_a_forced_march():
    assert value("chance(forced_march(hexes=12).marched == 12)") == sum(
        comb(11, levels) * fails(0) ** levels * (1 - fails(0)) ** (11 - levels) for levels in range(5)
    )


@pytest.mark.parametrize(
    ("rule", "settled", "in_five"),
    [("consumed", F(4, 21), F(317, 486)), ("renewed", F(7, 36), F(317, 486)), ("persistent", F(2, 9), F(19, 27))],
)
def test_the_sign_rule(rule, settled, in_five):
    marches = [march(faces, rule) for faces in product(FACES, repeat=5)]
    for hexes in range(5):
        assert outcomes(f"after({hexes}, travel())", second_sign=rule) == shares(seen[hexes] for seen in marches)
    assert value("chance(long_run(travel()) == encounter)", second_sign=rule) == settled
    entering = ", ".join(f"h{n} = enter_hex({f'h{n - 1}.warned' if n else 'false'})" for n in range(5))
    met = " or ".join(f"h{n} == encounter or h{n} == foretold" for n in range(5))
    assert value(f"chance(let {entering} in {met})", second_sign=rule) == in_five
    assert shares("encounter" in seen for seen in marches)[True] == in_five


def test_entering_and_exploring():
    assert outcomes("enter_hex()") == shares(FACES)
    assert outcomes("enter_hex(true)") == shares(["foretold", "foretold", *FACES[2:]])
    assert outcomes("explore()") == shares(["encounter", "sign", "flora_or_fauna", *["feature"] * 3])
    assert outcomes("explore(true, features=0)") == shares(
        ["foretold", "foretold", "flora_or_fauna", *["explored"] * 3]
    )
    assert outcomes("explore(true, has_landmark=true)") == {"landmark": 1}
    assert value("explore(true, has_landmark=true).warned") is True
    assert [value(f"searches({given})") for given in ("2", "3", "2, true", "3, true")] == [6, 8, 5, 7]


@pytest.mark.parametrize("veer", READINGS["veer"])
@pytest.mark.parametrize("hexes", range(1, 10))
def test_drift(hexes, veer):
    lost = shares(adrift([day], hexes, veer) for day in product(range(1, hexes + 1), D6))
    for skill in SKILLS:
        expected = {gap: share * fails(skill) + (gap == 0) * (1 - fails(skill)) for gap, share in lost.items()}
        assert outcomes(f"drift(skill={skill}, hexes={hexes})", veer=veer) == expected
        assert value(f"chance(get_lost({skill}, {hexes}) == lost)", veer=veer) == 1 - expected[0]


@pytest.mark.parametrize("veer", READINGS["veer"])
@pytest.mark.parametrize("hexes", [2, 5])
def test_two_lost_days(hexes, veer):
    days = product(product(range(1, hexes + 1), D6), repeat=2)
    assert outcomes(f"two_day_drift({hexes})", veer=veer) == shares(adrift(each, hexes, veer) for each in days)


def test_reference_figures_for_getting_lost():
    harmed = [value(f"chance(drift({skill}) > 0)") for skill in SKILLS]
    assert harmed == [F(35, 72), F(25, 72), F(25, 108), F(5, 36)]
    sixth, fifteenth, tenth = F(1, 6), F(1, 15), F(1, 10)
    gaps = {0: sixth, 2: sixth, 4: sixth, 1: fifteenth, 3: fifteenth, 5: fifteenth, 6: tenth, 8: tenth, 10: tenth}
    assert outcomes("lost_drift()") == gaps
    assert value("chance(lost_drift() == 0)", veer="leaving") == F(1, 3)
    assert outcomes("example_guess()") == {1: F(1, 5), 2: F(4, 15), 3: F(8, 15)}


def test_the_turned_key_carries_over_to_a_second_day():
    assert value("new_key(meant=2, went=1)") == 6
    assert str(value('walk(hex("0708"), meant=1, key=6)')) == "0607"
    kept = F(1, 5) + F(4, 5) * F(1, 6)
    assert value("chance(get_lost(yesterday=6).key == 6)", veer="leaving") == fails(0) * kept


def test_getting_found():
    found = (1 - fails(1)) * (1 - F(1, 2) ** 2)
    rest = {"deeper": fails(1), "adrift": 1 - fails(1) - found}
    assert outcomes("get_found(skill=1, moves=2)") == {"mapped": found, **rest}
    assert outcomes("get_found(skill=1, moves=2, days=2)") == {"placed": found, **rest}


@pytest.mark.parametrize("reading", READINGS["retries"])
def test_camp_retries_until_a_site_will_do(reading):
    def site(first, *others):
        bands = [band(first + 1 - 1), *(band(total - 1 - 1) for total in others)]
        return ["uncomfortable", "suitable", "comfortable"][next(filter(None, bands), 0)]

    expected = shares(site(*totals) for totals in product(PAIRS, repeat=3))
    assert outcomes("make_camp(skill=1, others=-1, weather=foul, moves=2)", retries=reading) == expected


@pytest.mark.parametrize(("reading", "ending"), [("best", "suitable"), ("latest", "uncomfortable")])
def test_a_worse_second_site(reading, ending):
    answers = iter(["4 4", "retry", "1 1", "stay"])
    played = book(retries=reading).play(
        "make_camp(moves=1)", say=[].append, ask=lambda _: next(answers), real_dice=True
    )
    assert played == ending


def test_hunts_add_up_to_the_party():
    def fed(totals):
        return min(5, sum([0, ceil(5 / 2), 5][band(total + 1 - 1)] for total in totals))

    assert outcomes("fed(skill=1, land=barren, party=5, hunts=2)") == shares(map(fed, product(PAIRS, repeat=2)))


@pytest.mark.parametrize("stamina", SKILLS)
@pytest.mark.parametrize("days", range(1, 8))
def test_hunger(stamina, days):
    expected = Counter()
    for failed in product((0, 1), repeat=days):
        expected[sum(failed)] += prod(
            fails(stamina - n) if bad else 1 - fails(stamina - n) for n, bad in enumerate(failed)
        )
    assert outcomes(f"hunger(stamina={stamina}, days={days})") == +expected
    assert value(f"chance(supper({stamina}, {days - 1}, three) == exhausted)") == fails(stamina + 2 - (days - 1))


@pytest.mark.parametrize(
    ("stamina", "levels"),
    [(-1, "7/12 5/6 5/6 2/3"), (0, "5/12 5/9 1/2 1/3"), (1, "5/18 1/3 1/4 1/9"), (2, "1/6 1/6 1/12 0")],
)
def test_rationing(stamina, levels):
    found = [value(f"average(short_rations({stamina}, {split}))") for split in ("alone", "two", "three", "four")]
    assert found == list(map(F, levels.split()))


@pytest.mark.parametrize(
    ("site", "modifier"), [("uncomfortable", -1), ("suitable", 0), ("comfortable", 1), ("hidden", 0)]
)
def test_recovery(site, modifier):
    assert value(f"chance(recovers(0, {site}))") == 1 - fails(modifier)
    assert value(f"chance(night({site}, 0, heavy) == weary)") == fails(-1) * fails(modifier)


def test_a_day():
    assert outcomes("day(skill=1)") == {"lost": F(25, 108), "on_course": F(83, 108)}
    assert value("chance(day(mount=horse, burden=heavy) == lost)", veer="leaving") == fails(0) * F(2, 3)
    assert value("chance(day(spare=1, weather=foul).site == uncomfortable)") == fails(-1) ** 2


def played(call, *answers):
    """Where the procedure ends, and all that it says, given each die and choice in turn."""
    left, said = [each for group in answers for each in group.split(", ")], []
    ending = book().play(call, say=said.append, ask=lambda _: left.pop(0), real_dice=True)
    assert not left
    return ending, "\n".join(said)


ON_COURSE, THIRD_MOVE_GOES_SOUTH = "6 6", "1 1, 3, 4"
QUIET_HEX, FOOD_FOR_HALF = "travel, 6", "hunt, 4 4, 6"
CAMP, QUIET_NIGHT = "camp, 4 4, stay, sleep", "6, nobody"


@pytest.mark.parametrize(("hexes", "ending"), [(2, "on_course"), (3, "lost")])
def test_a_party_that_stops_short_of_the_wrong_move_is_not_lost(hexes, ending):
    assert played("day", THIRD_MOVE_GOES_SOUTH, *[QUIET_HEX] * hexes, CAMP, "enough", QUIET_NIGHT)[0] == ending


def test_a_forced_hex_can_be_the_wrong_move():
    hunts, forced = [FOOD_FOR_HALF] * 5, ["push, 6 6, 6"] * 3
    assert played("day", THIRD_MOVE_GOES_SOUTH, *hunts, *forced, "camp, 4 4, sleep, enough", QUIET_NIGHT)[0] == "lost"


def test_a_lost_party_gets_found_the_same_day():
    seek = "seek, missed, search, 4, unique"
    ending, said = played("day", THIRD_MOVE_GOES_SOUTH, *[QUIET_HEX] * 3, seek, CAMP, "enough", QUIET_NIGHT)
    assert ending == "on_course"
    assert "Map their route" in said


@pytest.mark.parametrize(("dawn", "told"), [(ON_COURSE, "Map their route"), (THIRD_MOVE_GOES_SOUTH, "only where")])
def test_a_party_that_wakes_up_lost(dawn, told):
    assert told in played("day(lost_days=1)", dawn, QUIET_HEX, "seek, landmark", CAMP, "enough", QUIET_NIGHT)[1]


def test_the_catch_reaches_supper():
    assert "rations left: 1" in played("day(rations=3)", ON_COURSE, FOOD_FOR_HALF, CAMP, "enough", QUIET_NIGHT)[1]
    _, said = played("day(rations=1)", ON_COURSE, FOOD_FOR_HALF, CAMP, "share, two, 3 3", QUIET_NIGHT)
    assert "A full meal" not in said
    assert "Hungry, but no worse" in said


@pytest.mark.parametrize(
    "name",
    ["day", "enter_hex", "explore", "get_lost", "get_found", "forced_march", "strain", "make_camp", "night", "supper"],
)
def test_every_procedure_plays_to_an_end_that_its_odds_allow(name):
    for seed in range(5):
        assert book().play(name, say=[].append, ask=lambda _: "", seed=seed, real_dice=False) in outcomes(f"{name}()")


@pytest.mark.parametrize(
    "use", [{}, *({name: option} for name, options in READINGS.items() for option in options[1:])], ids=str
)
def test_every_reading_checks_clean(use):
    report = book(**use).check()
    assert not report.problems
    assert {claim.name for claim in report.claims if claim.verdict != "holds"} == {"gate_hex", "first_hex_south"}


def test_one_edit_reaches_the_odds_and_the_text(tmp_path):
    folder = shutil.copytree(bundled("content") / "jorune", tmp_path / "jorune")
    checks = folder / "checks.yaml"
    checks.write_text(checks.read_text("utf-8").replace("target: 7", "target: 8"), "utf-8")
    edited, said = dicepress.load(folder), []
    assert edited.odds("chance(hunger() == 1)").value == fails(-1)
    assert edited.odds("chance(drift() > 0)").value == fails(-1) * F(5, 6)
    food = folder / "food.yaml"
    food.write_text(food.read_text("utf-8").replace("hunger_penalty: -1", "hunger_penalty: -2"), "utf-8")
    edited = dicepress.load(folder)
    assert edited.odds("average(hunger(days=2))").value == fails(-1) + fails(-3)
    edited.play("supper(food=none)", say=said.append, ask=lambda _: "", seed=1, real_dice=False)
    assert "−2 for each hungry day" in "\n".join(said)
