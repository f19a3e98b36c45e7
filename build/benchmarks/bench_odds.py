"""Exact odds beside icepool. Each run has a process of its own, so neither side has anything cached."""

import math
import multiprocessing
import sys
from fractions import Fraction

import icepool
from harness import DICEPRESS, Result, command, faster, race, seconds, slower
from icepool import d

import dicepress

CHAINS = """
title: Chains
chains:
  sky: {start: median(3d6), next: "if d6 == 1 then median([now, 2d6]) else now"}
  walk: {start: 1, next: "clamp(now + d6 - d6, 1, 200)"}
procedures:
  duel:
    state: {mine: 15, yours: 15}
    steps:
      strike: {text: Strike., set: {mine: "max(mine - d6, 0)", yours: "max(yours - d4, 0)"}, next: look}
      look: {text: Both up?, test: mine > 0 and yours > 0, yes: strike, no: over}
      over: It is over.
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
}


def apart(work):
    """The time and result of the work in a forked process."""
    receive, send = multiprocessing.Pipe(False)

    def timed():
        found = []
        send.send((seconds(lambda: found.append(work())), found[0]))

    process = multiprocessing.get_context("fork").Process(target=timed)
    process.start()
    send.close()
    result = receive.recv()
    process.join()
    return result


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def run(scratch):
    (scratch / "chains.yaml").write_text(CHAINS)
    book = dicepress.load(scratch / "chains.yaml")
    book.odds("50d8 + 1")
    ratios = []
    for work, (text, peer) in CASES.items():
        runs = [(apart(lambda t=text: book.odds(t).outcomes), apart(lambda p=peer: chances(p()))) for _ in range(5)]
        assert runs[0][0][1] == runs[0][1][1], f"{work}: the two disagree"
        result = faster(work, min(r[0][0] for r in runs), min(r[1][0] for r in runs), "icepool", 0.7)
        ratios.append(result.figure)
        yield result
    yield Result(
        "Odds: geometric mean of those", math.prod(ratios) ** (1 / len(ratios)), "x as fast as icepool", least=2
    )
    for text in ("1000d6", "long_run(walk())"):
        yield Result(f"Odds: `{text}`", apart(lambda t=text: book.odds(t).outcomes)[0], "s")
    ours, theirs = race(
        lambda: command(DICEPRESS, "odds", "2d6"),
        lambda: command(sys.executable, "-c", "import icepool; print(2 @ icepool.d6)"),
        rounds=7,
    )
    yield slower("`dicepress odds 2d6`", ours, theirs, "an icepool script", 4)
