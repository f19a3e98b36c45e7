"""Odds as lines of text."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from dicepress.dice.api import Odds, Value, spelled
from dicepress.dice.code import CHANCE
from dicepress.dice.figures import decimal, number, percent
from dicepress.dice.verdicts import restated

if TYPE_CHECKING:
    from dicepress.rulebook.sweeps import Swept

_BAR = 28
_LONGEST_FRACTION = 24
_MOST_ROWS = 60
_NEGLIGIBLE = Fraction(1, 200_000)
_CUT = "Exploding dice were cut far out in the tail, so these figures are not exact."


def _aligned(rows: Sequence[Sequence[str]], bars: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    first = str.rjust if all(len(row[0]) < 8 for row in rows[1:]) else str.ljust
    pads = [first, *[str.rjust] * (len(widths) - 2), str.ljust if bars else str.rjust]
    return [
        "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=False)).rstrip()
        for row in rows
    ]


def _exactly(value: Fraction | int, rounded: str, exact: bool) -> str:
    if value.denominator == 1 and exact:
        return rounded if "%" in rounded else str(value)
    return f"{value} = {rounded}" if exact and value.denominator.bit_length() < 200 else f"about {rounded}"


def bar_chart(odds: Odds) -> list[str]:
    outcomes, notes = odds.outcomes, [] if odds.exact else [_CUT]
    if len(outcomes) == 1:
        value = odds.value
        if isinstance(value, bool) or not isinstance(value, int | Fraction):
            return [spelled(value), *notes]
        return [_exactly(value, percent(value, 2) if odds.type == CHANCE else decimal(value, 4), odds.exact), *notes]
    chances, tallest = list(outcomes.values()), max(outcomes.values())
    columns = {"Result": list(map(spelled, outcomes))}
    if odds.exact and all(2 * chance.denominator.bit_length() < 3.3 * _LONGEST_FRACTION for chance in chances):
        columns["Fraction"] = list(map(str, chances))
    columns["Exactly"] = [percent(chance, 2) for chance in chances]
    shown = range(len(chances))
    if odds.mean is not None:
        at_most = [
            Fraction(ways, odds.spread.total)
            for ways in accumulate(ways for _, ways in sorted(odds.spread.ways.items()))
        ]
        at_least = [Fraction(1), *(1 - chance for chance in at_most[:-1])]
        columns |= {"At least": [percent(p, 2) for p in at_least], "At most": [percent(p, 2) for p in at_most]}
        if len(chances) > _MOST_ROWS:
            likely = [row for row in shown if min(at_least[row], at_most[row]) > _NEGLIGIBLE]
            shown = range(likely[0], likely[-1] + 1)
        if len(shown) < len(chances):
            notes.append(
                f"{len(chances) - len(shown)} results at the ends, together under 0.001%, are listed by --json."
            )
        notes.insert(0, f"Mean: {_exactly(odds.mean, decimal(odds.mean, 4), odds.exact)}")
    columns[""] = ["█" * round(_BAR * chance / tallest) for chance in chances]
    rows = list(zip(*columns.values(), strict=True))
    return [*_aligned([list(columns), *(rows[row] for row in shown)], bars=True), *notes]


def verdict_line(odds: Odds, says: str, verdict: str) -> str:
    right = restated(says, odds.spread.mean() if odds.is_chance(says) else odds.value)
    return {"holds": f"{says} holds.", "truncated": f"{says} is truncated: rounded, it is {right}."}.get(
        verdict, f"{says} is wrong: it is {right}."
    )


def _figure(odds: Odds) -> str:
    mark = "" if odds.exact else "~"
    if odds.type.kind == "truth" or odds.type == CHANCE:
        return mark + percent(odds.spread.mean(), 2)
    if odds.mean is not None:
        return mark + (number(odds.mean) if odds.mean.denominator == 1 else decimal(odds.mean, 2))
    return ", ".join(f"{spelled(value)} {percent(chance)}" for value, chance in odds.outcomes.items())


def grid(swept: "Swept") -> list[str]:
    """One input heads the columns, over each result's chance. With two, each cell is a chance or a mean."""
    first, *second = swept.names
    if second:
        rows, columns = (list(dict.fromkeys(values[axis] for values in swept.cases)) for axis in (0, 1))
        cells = [[spelled(row), *(_figure(swept.cases[row, column]) for column in columns)] for row in rows]
        return _aligned([[f"{first} \\ {second[0]}", *map(spelled, columns)], *cells])
    cases = list(swept.cases.values())
    if cases[0].type.kind == "truth" or all(len(odds.outcomes) == 1 and odds.mean is not None for odds in cases):
        return _aligned(
            [[first, "Odds"], *([spelled(values[0]), _figure(odds)] for values, odds in swept.cases.items())]
        )
    table = [[first, *(spelled(values[0]) for values in swept.cases)]]
    if cases[0].mean is None:
        names: dict[Value, None] = dict.fromkeys(value for odds in cases for value in odds.outcomes)
        return _aligned(
            table + [[spelled(name), *(percent(odds.outcomes.get(name, 0), 2) for odds in cases)] for name in names]
        )
    totals = sorted({total for odds in cases for total in odds.spread.ways})
    tails = [list(accumulate(odds.spread.ways.get(total, 0) for total in totals[::-1]))[::-1] for odds in cases]
    for row, total in enumerate(totals):
        table.append(
            [
                f"{total} or more",
                *(percent(Fraction(tail[row], odds.spread.total), 2) for tail, odds in zip(tails, cases, strict=True)),
            ]
        )
    return _aligned([*table, ["Mean", *map(_figure, cases)]])
