"""The methods that answer one kind of question quickly, against every way that the dice or cards can fall."""

from collections import Counter
from fractions import Fraction as F
from itertools import combinations, permutations, product

import pytest

import dicepress

D3, D4, D6 = [1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4, 5, 6]
ODD = [-2, 0, 0, 3]
DECK = [-1, 0, 0, 0, 2, 2, 5]
PAIRS = [1, 1, 2, 2, 4, 4, 7, 7]


def dice(*faces):
    return [sorted(roll) for roll in product(*faces)]


def hands(deck, size):
    return [sorted(hand) for hand in combinations(deck, size)]


def sizes(roll):
    return sorted(Counter(roll).values(), reverse=True)


def raised(roll, target, points):
    roll = list(roll)
    while (short := [face for face in roll if face < target]) and target - max(short) <= points:
        points -= target - max(short)
        roll[roll.index(max(short))] = target
    return sorted(roll)


def rolls_to(roll, goal):
    return next(many for many in range(1, len(roll) + 1) if sum(roll[:many]) >= goal)


def can_make(roll, total):
    return any(sum(some) == total for size in range(1, len(roll) + 1) for some in combinations(roll, size))


def best_run(roll):
    runs = [range(low, high + 1) for low in roll for high in roll]
    runs = [run for run in runs if run and set(run) <= set(roll)]
    return max(runs, key=lambda run: (len(run), run[-1]))


def listed(roll):
    return ", ".join(map(str, reversed(roll)))


CASES = [
    ("5d{-2,0,0,3}kh3", lambda r: sum(r[-3:]), dice(*[ODD] * 5)),
    ("5d{-2,0,0,3}kl2", lambda r: sum(r[:2]), dice(*[ODD] * 5)),
    ("highest([2d3, d6, 2d{-2,0,0,3}], 4)", lambda r: sum(r[-4:]), dice(D3, D3, D6, ODD, ODD)),
    ("lowest([2d3, d6, 2d{-2,0,0,3}], 3)", lambda r: sum(r[:3]), dice(D3, D3, D6, ODD, ODD)),
    ("lowest(highest([2d3, 2d4], 3), 1)", lambda r: r[1], dice(D3, D3, D4, D4)),
    ("draw(3, {-1, 0: 3, 2: 2, 5})", sum, hands(DECK, 3)),
    ("draw(6, {-1, 0: 3, 2: 2, 5})", sum, hands(DECK, 6)),
    ("draw(0, {-1, 0: 3, 2: 2, 5})", sum, hands(DECK, 0)),
    ("let p = 5d4 in joint(matches(p), lowest(p), sets(p))",
     lambda r: f"{sizes(r)[0]}; {r[0]}; {sum(size > 1 for size in sizes(r))}", dice(*[D4] * 5)),
    ("let p = draw(4, {1: 2, 2: 2, 4: 2, 7: 2}) in 10 * highest(p) + sets(p)",
     lambda r: 10 * r[-1] + sizes(r).count(2), hands(PAIRS, 4)),
    ("let p = 0d4 in highest(p) + matches(p)", sum, dice()),
    ("size(singles(5d4))", lambda r: sizes(r).count(1), dice(*[D4] * 5)),
    ("size(unique(duplicates(6d3, 3)))", lambda r: sum(size >= 3 for size in sizes(r)), dice(*[D3] * 6)),
    ("size(singles(4d4kh3))", lambda r: sizes(r[1:]).count(1), dice(*[D4] * 4)),
    ("raised(4d6, 5, 4)", lambda r: sum(raised(r, 5, 4)), dice(*[D6] * 4)),
    ("raised(4d3, 4, 5)", lambda r: sum(raised(r, 4, 5)), dice(*[D3] * 4)),
    ("raised(3d4, 3.5, 2)", lambda r: sum(raised(r, F(7, 2), 2)), dice(*[D4] * 3)),
    ("count(raised(4d{-2,0,0,3}, 1, 4), 0)", lambda r: raised(r, 1, 4).count(0), dice(*[ODD] * 4)),
    ("raised(4d4kh3, 4, 2)", lambda r: sum(raised(r[1:], 4, 2)), dice(*[D4] * 4)),
    ("lowest(raised([2d3, d6], 4, 3))", lambda r: raised(r, 4, 3)[0], dice(D3, D3, D6)),
    ("matches([raised(3d4, 4, 2), 4])", lambda r: sizes([*raised(r, 4, 2), 4])[0], dice(*[D4] * 3)),
    ("let p = raised(3d4, 4, 2) in p - highest(p)", lambda r: sum(raised(r, 4, 2)[:-1]), dice(*[D4] * 3)),
    ("rolls_until(d{2,2,3,9}, 7.5)", lambda r: rolls_to(r, 7.5), list(product([2, 2, 3, 9], repeat=4))),
    ("rolls_until(d{4,5}, 3)", lambda r: 1, dice([4, 5])),
    ("sorted(4d{-2,0,0,3})", listed, dice(*[ODD] * 4)),
    ("sorted(draw(3, {-1, 0: 3, 2: 2, 5}))", listed, hands(DECK, 3)),
    ("sorted(draw(6, {-1, 0: 3, 2: 2, 5}))", listed, hands(DECK, 6)),
    ("sum(longest_run(5d{1,2,4,5,6,9}))", lambda r: sum(best_run(r)), dice(*[[1, 2, 4, 5, 6, 9]] * 5)),
    ("has(totals(4d6), 9)", lambda r: can_make(r, 9), dice(*[D6] * 4)),
    ("has(totals([2d3, d6, 4]), d4 + 5)", lambda r: can_make([*r[:3], 4], r[3] + 5), list(product(D3, D3, D6, D4))),
    ("has(totals(draw(3, {1: 2, 2: 2, 4: 2, 7: 2})), 6)", lambda r: can_make(r, 6), hands(PAIRS, 3)),
    ("has(totals(4d{-2,0,0,3}), 1)", lambda r: can_make(r, 1), dice(*[ODD] * 4)),
    ("has(totals(4d4kh2), 5)", lambda r: can_make(r[2:], 5), dice(*[D4] * 4)),
    ("has(totals(3d4), [0, 11])", lambda r: can_make(r, 11), dice(*[D4] * 3)),
    ("has(totals(0d4), 1)", lambda r: False, dice()),
    ("let p = 3d4 in has(totals(p), 5) and highest(p) < 4", lambda r: can_make(r, 5) and r[-1] < 4, dice(*[D4] * 3)),
    ("let pile = {-1, 0: 3, 2: 2, 5}, a = draw(2, pile), b = draw(2, pile) in a - highest(b) * b",
     lambda r: sum(r[:2]) - max(r[2:]) * sum(r[2:]), list(permutations(DECK, 4))),
    ("let pile = {-1, 0: 3, 2: 2, 5}, a = draw(pile), b = draw(2, pile) in b > a given a != 0",
     lambda r: sum(r[1:]) > r[0], [r for r in permutations(DECK, 3) if r[0]]),
    ("let pile = {-1, 0: 3, 2: 2, 5} in 10 * draw(pile) + draw(2, pile) + size(pile)",
     lambda r: 10 * r[0] + sum(r[1:]) + 4, list(permutations(DECK, 3))),
    ("let pile = {-1, 0: 3, 2: 2, 5} in size(pile) * draw(pile)", lambda r: 7 * r[0], hands(DECK, 1)),
    ("let pile = {-1, 0: 3, 2: 2, 5} in if draw(pile) > 0 then highest(remaining(pile)) else 0",
     lambda r: {5: 2, 2: 5}.get(r[0], 0), hands(DECK, 1)),
    ("let pile = {-1, 0: 3, 2: 2, 5} in 10 * draw(pile) + chance(draw(pile) == 0)",
     lambda r: 10 * r[0] + F(3 - (r[0] == 0), 6), hands(DECK, 1)),
]  # fmt: skip


@pytest.mark.parametrize(("text", "answer", "rolls"), CASES, ids=[case[0] for case in CASES])
def test_odds_equal_brute_force(text, answer, rolls):
    expected = {value: F(count, len(rolls)) for value, count in Counter(map(answer, rolls)).items()}
    assert dicepress.odds(text).outcomes == expected


def test_the_last_hand_from_a_deck_is_not_listed():
    assert dicepress.odds("let pile = {1 to 52}, a = draw(pile), b = draw(12, pile) in a + b").mean == F(13 * 53, 2)
