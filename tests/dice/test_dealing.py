"""Random expressions that draw from a named deck and read it, against dealing every card from left to right."""

import operator
import random
from collections import Counter
from fractions import Fraction as F
from itertools import combinations

import pytest

import dicepress

DECK = (0, 1, 1, 2, 3, 3, 5, 8)
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, ">": operator.gt, "==": operator.eq}
READINGS = {"size(pile)": len, "sum(remaining(pile))": sum, "count(remaining(pile), 3)": lambda pile: pile.count(3)}


def drawing(text, many, answer):
    def deal(pile, names):
        hands = list(combinations(range(len(pile)), many))
        for hand in hands:
            left = tuple(card for place, card in enumerate(pile) if place not in hand)
            yield answer([pile[place] for place in hand]), left, F(1, len(hands))

    return text, deal


def followed(text, first, then):
    """`then` takes the first value, the deck that it leaves and the names."""

    def deal(pile, names):
        for value, left, chance in first(pile, names):
            yield from ((result, after, chance * more) for result, after, more in then(value, left, names))

    return text, deal


def expression(dice, depth, draws, names):
    """Text, and a function that yields each value with the deck that is left and its chance. `draws` are used up."""
    kind = dice.choice(["sign", "sign", "if", "let"] if depth else ["draw", "draw", "read", "die", "name"])
    if kind == "draw" and draws:
        text, many, answer = draws.pop()
        return drawing(text, many, answer)
    if kind == "die":
        return "d2", lambda pile, names: [(1, pile, F(1, 2)), (2, pile, F(1, 2))]
    if kind == "name" and names:
        name = dice.choice(names)
        return name, lambda pile, names: [(names[name], pile, 1)]
    if not depth:
        text = dice.choice(list(READINGS))
        return text, lambda pile, names: [(READINGS[text](pile), pile, 1)]
    text, first = expression(dice, dice.randrange(depth), draws, names)
    if kind == "let":
        name = f"n{len(names)}"
        body, rest = expression(dice, depth - 1, draws, [*names, name])
        text = f"(let {name} = {text} + 0 in {body})"
        return followed(text, first, lambda value, pile, names: rest(pile, {**names, name: value}))
    if kind == "if":
        (yes_text, yes), (no_text, no) = (expression(dice, depth - 1, [], names) for _ in range(2))
        text = f"(if {text} > 2 then {yes_text} + 0 else {no_text} + 0)"
        return followed(text, first, lambda value, pile, names: (yes if value > 2 else no)(pile, names))
    sign = dice.choice(list(SIGNS))
    other, second = expression(dice, depth - 1, draws, names)

    def joined(value, pile, names):
        return ((int(SIGNS[sign](value, more)), left, chance) for more, left, chance in second(pile, names))

    return followed(f"(0 + ({text} {sign} {other}))", first, joined)


def case(seed):
    dice = random.Random(seed)
    draws = [("draw(pile)", 1, sum), ("draw(pile)", 1, sum), ("highest(draw(2, pile))", 2, max)]
    dice.shuffle(draws)
    text, deal = expression(dice, 3, draws, [])
    expected = Counter()
    for value, _, chance in deal(DECK, {}):
        expected[value] += chance
    return text, dict(expected)


@pytest.mark.parametrize("seed", range(80))
def test_a_deck_under_let(seed):
    text, expected = case(seed)
    whole = f"let pile = {{{', '.join(map(str, DECK))}}} in {text}"
    assert dicepress.odds(whole).outcomes == expected
    assert dicepress.roll(whole, seed=seed).value in expected


@pytest.mark.parametrize("seed", range(80, 110))
def test_a_deck_that_a_procedure_remembers(seed, tmp_path):
    text, expected = case(seed)
    book = f"""
decks: {{eight: {list(DECK)}}}
procedures:
  deal:
    state: {{pile: eight, result: 0}}
    steps:
      turn: {{text: Turn., set: {{result: "{text}"}}, next: done}}
      done: Done.
"""
    (tmp_path / "book.yaml").write_text(f"title: Dealing{book}", encoding="utf-8")
    assert dicepress.load(tmp_path / "book.yaml").odds("deal().result").outcomes == expected
