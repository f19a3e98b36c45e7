"""Exact odds beside icepool. Each run has a process of its own, so neither side has anything cached."""

import ctypes
import gc
import multiprocessing
import re
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path
from statistics import geometric_mean

import icepool
from harness import DICEPRESS, Result, command, faster, race, seconds, slower
from icepool import d

import dicepress

MADV_POPULATE_WRITE = 23
CHAINS = """
title: Chains
chains:
  sky: {start: median(3d6), next: "if d6 == 1 then median([now, 2d6]) else now"}
  walk: {start: 1, next: "clamp(now + d6 - d6, 1, 200)"}
dice:
  a: [blank, hit, hit, hit hit, edge, edge, hit edge, edge edge]
  b: [blank, hit, hit, hit hit, hit hit, edge, hit edge, hit edge, hit edge, edge edge, edge edge, hit]
  c: [blank, miss, miss miss, snag, snag, snag, snag snag, miss snag]
tables:
  road:
    roll: draw(cards)
    rows:
      A♠: An ambush
      2-K of spades: Bad weather
      Hearts: A friendly face
      Diamonds or Clubs: An empty road
procedures:
  usage:
    state: {size: 8, uses: 0}
    steps:
      use: {text: Use it., set: {uses: uses + 1}, test: d(size) <= 2, yes: shrink, no: use}
      shrink: {text: Step down., set: {size: size - 2}, test: size < 4, yes: gone, no: use}
      gone: It is gone.
  duel:
    state: {mine: 15, yours: 15}
    steps:
      strike: {text: Strike., set: {mine: "max(mine - d6, 0)", yours: "max(yours - d4, 0)"}, next: look}
      look: {text: Both up?, test: mine > 0 and yours > 0, yes: strike, no: over}
      over: It is over.
  dig:
    state: {pile: spoil, depth: 0}
    steps:
      turn: {text: Turn a card., set: {depth: depth + draw(pile)}, test: depth >= 12, yes: through, no: turn}
      through: You are through.
decks:
  spoil: [1, 1, 1, 2, 2, 2, 3, 3, 4, 5]
"""


def sky():
    change = lambda now: (d(6) == 1).if_else(icepool.middle(now, d(6), d(6)), now)  # noqa: E731
    return d(6).middle(3).map(change, repeat=270)


def duel():
    def strike(mine, yours):
        if not (mine and yours):
            return mine, yours
        return icepool.tupleize((mine - d(6)).clip(0), (yours - d(4)).clip(0))

    return icepool.Die([(15, 15)]).map(strike, repeat="inf").marginals[0]


def symbols(each):
    """Net hits and net edges, summed as vectors."""
    faces = [
        [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)],
        [(0, 0), (1, 0), (1, 0), (2, 0), (2, 0), (0, 1), (1, 1), (1, 1), (1, 1), (0, 2), (0, 2), (1, 0)],
        [(0, 0), (-1, 0), (-2, 0), (0, -1), (0, -1), (0, -1), (0, -2), (-1, -1)],
    ]
    a, b, c = (each @ icepool.Die(list(map(icepool.Vector, die))) for die in faces)
    return (a + b + c).map(lambda net: net[0] > 0 and net[1] > 0, star=False)


def usage():
    step = lambda size: (d(size) <= 2).if_else(size - 2, size) if size > 2 else size  # noqa: E731
    return icepool.Die([icepool.Die([8]).mean_time_to_absorb(step)])


def exploding_hits():
    """Five hits settle the question, so five explosions are enough."""
    die = icepool.Die([0] * 7 + [1 + icepool.Again] * 3, again_depth=4)
    return 6 @ die >= 5


def best_given_triple():
    @icepool.multiset_function
    def both(pool):
        return pool.highest(1).sum(), pool.largest_count()

    return both(d(10).pool(8)).map(lambda best, alike: best if alike >= 3 else icepool.Reroll, star=True)


@icepool.multiset_function
def highest_and_matches(pool):
    return pool.highest(1).sum(), pool.largest_count()


class Raising(icepool.MultisetEvaluator):
    """How many dice reach 5, with 3 points to spend on the nearest."""

    def initial_state(self, order, *_):
        if order > 0:
            raise icepool.UnsupportedOrder
        return 0, 3

    def next_state(self, state, order, face, count):
        hits, points = state
        raised = count if face == 5 else min(count, points // (5 - face))
        return hits + raised, points - raised * (5 - face)

    def final_outcome(self, state, *_):
        return state[0]


def fight():
    def blows(hero, ogre):
        if not (hero and ogre):
            return hero, ogre
        return icepool.tupleize((hero - d(4)).clip(0), (ogre - d(6)).clip(0))

    return icepool.Die([(10, 12)]).map(blows, repeat="inf").marginals[0] > 0


def road():
    def row(rank, suit):
        if suit == "spades":
            return "An ambush" if rank == 1 else "Bad weather"
        return "A friendly face" if suit == "hearts" else "An empty road"

    return icepool.map(row, d(13), icepool.Die(["spades", "hearts", "diamonds", "clubs"]), star=False)


@cache
def most_groups(faces, target, so_far=0):
    """The most groups that these dice make, if each must reach the target."""
    if sum(faces) + so_far < target:
        return 0
    firsts = {face: place for place, face in enumerate(faces)}
    options = []
    for face, place in firsts.items():
        is_full, rest = so_far + face >= target, faces[:place] + faces[place + 1 :]
        options.append(is_full + most_groups(rest, target, 0 if is_full else so_far + face))
    return max(options)


class Reaching(icepool.MultisetEvaluator):
    """Whether some of the dice add up to 13. Bit n of the state says that n can be made."""

    def next_state(self, state, order, face, count):
        made = state or 1
        for _ in range(count):
            made = (made | made << face) % 2**14
        return made

    def final_outcome(self, state, *_):
        return state >= 2**13


class LongestRun(icepool.MultisetEvaluator):
    """The total of the longest run, or of the higher one in a tie."""

    def initial_state(self, order, *_):
        if order < 0:
            raise icepool.UnsupportedOrder
        return (0, 0), (0, 0)

    def next_state(self, state, order, face, count):
        (length, total), best = state
        run = (length + 1, total + face) if count else (0, 0)
        return run, max(best, run)

    def final_outcome(self, state, *_):
        return state[1][1]


def cards_to_third_heart():
    def turn(turned, hearts):
        if hearts == 3:
            return turned, hearts
        return icepool.Die({(turned + 1, hearts + 1): 13 - hearts, (turned + 1, hearts): 39 - turned + hearts})

    return icepool.Die([(0, 0)]).map(turn, repeat=42).marginals[0]


@icepool.multiset_function
def first_hand_wins(hands):
    return hands[0].sum(), hands[1].sum()


def digging():
    def draw(left, depth):
        if depth >= 12:
            return left, depth
        return icepool.Die(left).map(
            lambda card: (left[: left.index(card)] + left[left.index(card) + 1 :], depth + card)
        )

    return icepool.Die([((1, 1, 1, 2, 2, 2, 3, 3, 4, 5), 0)]).map(draw, repeat=8).marginals[1]


def with_lowest_rerolled():
    return d(6).highest(6, 5) + d(6)


CASES = {
    "Sum: 100d6": ("100d6", lambda: 100 @ d(6)),
    "Sum: 40d20 + 30d12": ("40d20 + 30d12", lambda: 40 @ d(20) + 30 @ d(12)),
    "Keep: 4d6kh3": ("4d6kh3", lambda: d(6).highest(4, 3)),
    "Keep: 30d12kh10": ("30d12kh10", lambda: d(12).highest(30, 10)),
    "Keep: lowest 3 of 20d100": ("20d100kl3", lambda: d(100).lowest(20, 3)),
    "Count: 60d10, 8 or more": ("count(60d10, >= 8)", lambda: 60 @ (d(10) >= 8)),
    "Count: successes less ones in 25d10": (
        "let p = 25d10 in count(p, >= 7) - count(p, 1)",
        lambda: 25 @ d(10).map(lambda face: (face >= 7) - (face == 1)),
    ),
    "Sets: 10d10": ("matches(10d10)", lambda: d(10).pool(10).largest_count()),
    "Sets: 30d20": ("matches(30d20)", lambda: d(20).pool(30).largest_count()),
    "Named: one d6 against two d10": (
        "let a = d6 + 2 in (a > d10) + (a > d10)",
        lambda: (d(6) + 2).map(lambda a: 2 @ (d(10) < a)),
    ),
    "Named: three d20, each read twice": (
        "let a = d20, b = d20, c = d20 in max(a, b, c) - min(a, b, c)",
        lambda: icepool.map(lambda a, b, c: max(a, b, c) - min(a, b, c), d(20), d(20), d(20)),
    ),
    "Named: two pools, each read twice": (
        "let a = 4d6, b = 3d6 in (highest(a) > highest(b)) + (lowest(a) > lowest(b))",
        lambda: icepool.map(lambda a, b: (a[-1] > b[-1]) + (a[0] > b[0]), d(6).pool(4).expand(), d(6).pool(3).expand()),
    ),
    "Pairs: six d6 against five": ("beats(6d6, 5d6)", lambda: d(6).pool(6).sort_pair(">", d(6).pool(5)).size()),
    "Chain: weather, 270 steps": ("after(270, sky())", sky),
    "Chain: 200 states, 50 steps": (
        "after(50, walk())",
        lambda: icepool.Die([1]).map(lambda now: (now + d(6) - d(6)).clip(1, 200), repeat=50),
    ),
    "Chain: a duel to the end": ("duel().mine", duel),
    "Tally: average uses of a usage die": ("average(usage().uses)", usage),
    "Listed faces: 30 dice": ("30d{0,0,0,0,1,2}", lambda: 30 @ icepool.Die([0, 0, 0, 0, 1, 2])),
    "Minimum face: 40d6min2": ("40d6min2", lambda: 40 @ d(6).clip(2)),
    "Penetrating: 10d6 to reach 60": (
        "10d6!p >= 60",
        lambda: 10 @ icepool.Die([1, 2, 3, 4, 5, 5 + icepool.Again], again_depth=10) >= 60,
    ),
    "Symbols: twelve mixed dice": (
        "let p = [repeat(4, a()), repeat(4, b()), repeat(4, c())] in "
        "count(p, hit) - count(p, miss) > 0 and count(p, edge) - count(p, snag) > 0",
        lambda: symbols(4),
    ),
    "Deck: the sum of 13 from 52": ("draw(13, 1 to 52)", lambda: icepool.Deck(range(1, 53)).deal(13).sum()),
    "Deck: sets in five cards": (
        "matches(draw(5, cards).rank)",
        lambda: icepool.Deck(dict.fromkeys(range(13), 4)).deal(5).largest_count(),
    ),
    "Explode: five hits on 6d10": ("count(explode(6d10, >= 8), >= 8) >= 5", exploding_hits),
    "Reroll: up to three low dice of 8d6": (
        "reroll(8d6, <= 3, 3)",
        lambda: d(6).reroll_to_pool(8, [1, 2, 3], max_rerolls=3, mode="low").sum(),
    ),
    "Runs: 6d8": ("straight(6d8)", lambda: d(8).pool(6).largest_straight()),
    "Sets: pairs in 10d10": ("sets(10d10)", lambda: d(10).pool(10).keep_counts(">=", 2).unique().size()),
    "Cancel: the sum of 12d10 less 12d10": ("cancel(12d10, 12d10)", lambda: (d(10).pool(12) - d(10).pool(12)).sum()),
    "Cancel: the highest of 5d10 less 4d10": (
        "highest(cancel(5d10, 4d10))",
        lambda: (d(10).pool(5) - d(10).pool(4)).highest(1).sum(),
    ),
    "Mixed pool: best three of 15 dice of five kinds": (
        "highest([3d4, 3d6, 3d8, 3d10, 3d12], 3)",
        lambda: icepool.standard_pool([4, 6, 8, 10, 12] * 3).highest(3).sum(),
    ),
    "Until: d8 rolls to reach 60": (
        "rolls_until(d8, 60)",
        lambda: (
            icepool.Die([0])
            .map_and_time(lambda total: total if total >= 60 else (total + d(8)).clip(0, 60), time_limit=61)
            .marginals[1]
        ),
    ),
    "Given: the best of 8d10, once there is a triple": (
        "let p = 8d10 in highest(p) given matches(p) >= 3",
        best_given_triple,
    ),
    "Joint: the highest and the largest set of 6d10": (
        "let p = 6d10 in joint(highest(p), matches(p))",
        lambda: highest_and_matches(d(10).pool(6)),
    ),
    "Sets: every mixture in 10d10": ("sorted(set_sizes(10d10))", lambda: d(10).pool(10).all_counts(filter=2)),
    "Singles: unmatched dice of 8d10": ("size(singles(8d10))", lambda: d(10).pool(8).keep_counts("==", 1).size()),
    "Blocking: 5d6 against 3d6": (
        "size(unblocked(5d6, 3d6))",
        lambda: d(6).pool(5).max_pair_drop("<=", d(6).pool(3)).size(),
    ),
    "Raising: three points on 10d6": (
        "count(raised(10d6, 5, 3), >= 5)",
        lambda: Raising().evaluate(d(6).clip(None, 5).pool(10)),
    ),
    "Rounds: 10 hit points against 12": (
        "let hero = 10, ogre = 12 repeat hero = hero - d4, ogre = ogre - d6 until hero <= 0 or ogre <= 0 in hero > 0",
        fight,
    ),
    "Deviation: 4d6kh3": ("deviation(4d6kh3)", lambda: icepool.Die([d(6).highest(4, 3).standard_deviation()])),
    "Cards: a table keyed by them": ("road()", road),
    "Cards: a deck that a procedure remembers": ("dig().depth", digging),
    "Cards: two hands from one deck": (
        "let pile = {2 to 14: 4}, a = draw(2, pile), b = draw(2, pile) in a > b",
        lambda: first_hand_wins(icepool.Deck(dict.fromkeys(range(2, 15), 4)).deal((2, 2))).map(lambda a, b: a > b),
    ),
    "Cards: turned until the third heart": ("draws_until(cards, hearts, 3)", cards_to_third_heart),
    "Each die: 10d6 less armour of 2": ("sum([max(x - 2, 0) for x in 10d6])", lambda: 10 @ (d(6) - 2).clip(0)),
    "Groups: tens in 6d10": (
        "groups(6d10, 10)",
        lambda: d(10).pool(6).expand().map(lambda faces: most_groups(faces, 10), star=False),
    ),
    "Totals: 13 from some of 6d6": ("has(totals(6d6), 13)", lambda: Reaching().evaluate(d(6).pool(6))),
    "Runs: the total of the longest in 8d10": ("sum(longest_run(8d10))", lambda: LongestRun().evaluate(d(10).pool(8))),
    "Sets: the total of the matched dice of 8d10": (
        "sum(duplicates(8d10))",
        lambda: d(10).pool(8).keep_counts(">=", 2).sum(),
    ),
    "Sets: the total of the largest in 8d10": (
        "sum(largest_set(8d10))",
        lambda: d(10).pool(8).largest_count_and_outcome().map(lambda count, face: count * face),
    ),
    "Unique: the total of the different faces of 8d10": ("sum(unique(8d10))", lambda: d(10).pool(8).unique().sum()),
    "Has: 1, 2, 2 and 3 in 8d6": ("has_all(8d6, [1, 2, 2, 3])", lambda: d(6).pool(8).issuperset([1, 2, 2, 3])),
    "Common: the dice that 6d6 and 5d6 share": ("size(common(6d6, 5d6))", lambda: (d(6).pool(6) & d(6).pool(5)).size()),
    "Without: 6d6 less the faces of 3d6": (
        "size(without(6d6, [3d6]))",
        lambda: d(6).pool(6).drop_outcomes(d(6).pool(3)).size(),
    ),
    "Middle: three of 7d20": ("middle(7d20, 3)", lambda: d(20).middle(7, 3)),
    "Product: 6d6": ("product(6d6)", lambda: icepool.reduce(lambda a, b: a * b, [d(6)] * 6)),
    "Reroll: the lowest of 6d6": ("reroll(6d6, lowest)", with_lowest_rerolled),
    "Hands: 5d6 against 4d6, highest first": (
        "sorted(5d6) > sorted(4d6)",
        lambda: d(6).pool(5).leximax(">", d(6).pool(4)),
    ),
    "Lookup: three results of 3d6 + 2": (
        'lookup(3d6 + 2, {<= 10: "miss", 11 to 15: "partial", else: "hit"})',
        lambda: (3 @ d(6) + 2).map(lambda total: "miss" if total <= 10 else "partial" if total <= 15 else "hit"),
    ),
    "Percentile: the 90th of 8d6": ("percentile(8d6, 90)", lambda: icepool.Die([(8 @ d(6)).quantile_low(90)])),
}


def copy_pages():
    """Give a fork its own copy of the memory that it shares with its parent. This needs Linux 5.14 or later.

    Otherwise it copies each page on first writing to it, which takes 1 to 2 ms of every case and which no user pays.
    """
    if sys.platform != "linux":
        return
    madvise = ctypes.CDLL(None).madvise
    for line in Path("/proc/self/maps").read_text().splitlines():
        addresses, permissions, *_ = line.split()
        start, end = (int(address, 16) for address in addresses.split("-"))
        # Larger areas are address space that a library has reserved.
        if permissions == "rw-p" and end - start < 2**26:
            madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), MADV_POPULATE_WRITE)


def apart(work, first=None):
    """The time and result of the work in a forked process, which may do something else first."""
    receive, send = multiprocessing.Pipe(False)

    def timed():
        found = []
        if first:
            first()
        send.send((seconds(lambda: found.append(work())), found[0]))

    # A full collection that fell due in the child would copy the whole heap, on whichever side it happened to strike.
    gc.collect()
    gc.freeze()
    process = multiprocessing.get_context("fork").Process(target=timed)
    process.start()
    send.close()
    result = receive.recv()
    process.join()
    return result


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def comparable(outcomes):
    """Outcomes in one spelling for both sides: several numbers as a tuple, and any other number to nine places."""

    def plain(value):
        if isinstance(value, str) and (value[0].isdigit() or value == "nothing"):
            return tuple(map(int, re.findall(r"\d+", value)))
        return round(float(value), 9) if isinstance(value, float | Fraction) else value

    return {plain(value): chance for value, chance in outcomes.items()}


def side_by_side(book, work, first, rounds):
    """The fastest time of each side on one case."""
    text, peer = CASES[work]
    runs = [
        (apart(lambda: book.odds(text).outcomes, first), apart(lambda: chances(peer()), first)) for _ in range(rounds)
    ]
    assert comparable(runs[0][0][1]) == comparable(runs[0][1][1]), f"{work}: the two disagree"
    return min(ours[0] for ours, _ in runs), min(theirs[0] for _, theirs in runs)


def geometric_mean_of(work, results, least=None):
    worst = min(results, key=lambda result: result.figure)
    mean = geometric_mean(result.figure for result in results)
    return Result(work, mean, "x as fast as icepool", f"worst {worst.figure:.2g}x ({worst.work})", least=least)


def run(scratch):
    (scratch / "chains.yaml").write_text(CHAINS, encoding="utf-8")
    book = dicepress.load(scratch / "chains.yaml")
    book.odds("50d8 + 1")
    copied = [faster(work, *side_by_side(book, work, copy_pages, 4), "icepool", 1.5) for work in CASES]
    yield from copied
    yield geometric_mean_of("Odds: geometric mean of those", copied, least=10)
    fresh = [faster(work, *side_by_side(book, work, None, 3), "icepool") for work in CASES]
    yield geometric_mean_of("Odds: geometric mean, counting the time that a fresh fork takes to copy its pages", fresh)
    for text in ("1000d6", "long_run(walk())"):
        yield Result(f"Odds: `{text}`", apart(lambda t=text: book.odds(t).outcomes)[0], "s")
    ours, theirs = race(
        lambda: command(DICEPRESS, "odds", "2d6"),
        lambda: command(sys.executable, "-c", "import icepool; print(2 @ icepool.d6)"),
        rounds=7,
    )
    yield slower("`dicepress odds 2d6`", ours, theirs, "an icepool script", 4)
