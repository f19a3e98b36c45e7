"""Closed forms for sets and runs among dice or cards whose faces are all equally likely."""

from collections.abc import Sequence
from math import comb, perm
from typing import Any

from dicepress.dice.distribution import Budget, Distribution

# Past these numbers of dice, placing them face by face does better.
MAX_FAIR_MATCHES, MAX_PATTERN = 250, 16


def fair_matches(dice: int, sides: int, budget: Budget) -> Distribution:
    """The size of the largest set of equal faces."""
    budget.spend(dice**3 // 10, dice * sides.bit_length())
    ways, fewer = {}, 0
    # These are the terms of J. C. P. Miller's rule for a power of a series, here that of one face.
    terms = [[((sides + 1) * j - n) * comb(n, j) for j in range(1, min(n, dice // 2) + 1)] for n in range(dice + 1)]
    for most in range(-(-dice // sides), dice + 1):
        if 2 * most > dice:
            count = sides * comb(dice, most) * (sides - 1) ** (dice - most)
        else:
            within = [sides**n for n in range(most + 1)]
            for n in range(most + 1, dice + 1):
                within.append(sum(map(int.__mul__, terms[n][:most], reversed(within))) // n)
            count, fewer = within[dice] - fewer, within[dice]
        if count:
            ways[most] = count
    return Distribution(ways, sides**dice)


def fair_patterns(dice: int, sides: int, copies: int | None) -> Distribution:
    """The sizes of the sets from the largest, such as 3, 2 for a full house. A deck has some `copies` of each face."""
    ways: dict[tuple[int, ...], int] = {}

    def extend(sizes: tuple[int, ...], left: int, most: int, count: int) -> None:
        if not left:
            ways[sizes] = count
            return
        unused = sides - len(sizes)
        for size in range(min(left, most), (left - 1) // unused, -1):
            more = count * unused * comb(copies or left, size) // (sizes.count(size) + 1)
            extend((*sizes, size), left - size, size, more)

    extend((), dice, copies or dice, 1)
    return Distribution(ways, sum(ways.values()))


def fair_sets(dice: int, sides: int, budget: Budget) -> Distribution:
    """How many faces show twice or more."""
    budget.spend(4 * dice * min(dice, sides), 4 * dice * sides.bit_length())
    # The ways to part each number of dice into this many sets of two or more.
    parted, ways = [1] + [0] * dice, {}
    for sets in range(min(dice // 2, sides) + 1):
        singles = range(min(dice, sides - sets) + 1)
        if count := sum(comb(dice, alone) * parted[dice - alone] * perm(sides, sets + alone) for alone in singles):
            ways[sets] = count
        fewer, parted = parted, [0, 0]
        for n in range(2, dice + 1):
            parted.append((sets + 1) * parted[n - 1] + (n - 1) * fewer[n - 2])
    return Distribution(ways, sides**dice)


def fair_runs(dice: int, faces: Sequence[Any], with_top: bool, budget: Budget) -> Distribution:
    """The length of the longest run, or `with_top` that and its top face. `faces` are in order.

    A run depends only on which faces show, so those are chosen first and the dice are shared among them afterwards.
    """
    states: dict[tuple[int, int, Any], int] = {(0, 0, (0, None) if with_top else 0): 1}
    for place, face in enumerate(faces):
        budget.spend(4 * len(states))
        follows = face - faces[place - 1] == 1
        following: dict[tuple[int, int, Any], int] = {}
        for (showing, run, longest), count in states.items():
            state = showing, 0, longest
            following[state] = following.get(state, 0) + count
            if showing < dice:
                longer = run + 1 if follows else 1
                this = (longer, face) if with_top else longer
                state = showing + 1, longer, this if this > longest else longest
                following[state] = following.get(state, 0) + count
        states = following
    most = min(dice, len(faces))
    budget.spend(most**2, 4 * dice * len(faces).bit_length())
    powers = [n**dice for n in range(most + 1)]
    onto = [sum((-1) ** j * comb(n, j) * powers[n - j] for j in range(n + 1)) for n in range(most + 1)]
    ways: dict[Any, int] = {}
    for (showing, _, longest), count in states.items():
        if showing:
            ways[longest] = ways.get(longest, 0) + count * onto[showing]
    return Distribution(ways, len(faces) ** dice)
