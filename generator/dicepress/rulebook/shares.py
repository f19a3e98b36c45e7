"""From wanted odds to ranges: reading weights and chances, fitting them to a roll, and ranking the usual dice."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

from dicepress.dice.api import NO_BOOK, compile_text, exact_source, refuse_lists, reported_at
from dicepress.dice.closest import closest_cuts
from dicepress.dice.code import EXPLODES, Code, Env
from dicepress.dice.coercion import settled
from dicepress.dice.distribution import Distribution
from dicepress.dice.figures import percent
from dicepress.dice.scope import Scope
from dicepress.dice.spelling import digits
from dicepress.problems import Text, fault, typed
from dicepress.rulebook.ranges import Range

MAX_SHARES = 20_000
_MOST_ROWS_ON_A_LINE = 12
# Of two that come equally close, the earlier is the easier to roll.
_USUAL_DICE = ("d6", "d4", "d8", "d10", "d12", "d20", "d100", "2d6", "d66", "3d6", "2d4", "2d8", "2d10")
# Each is tried only if some row wants less than one face of the die before it.
_LARGE_DICE = {"d1000": Fraction(1, 100), "d10000": Fraction(1, 1000), "d100000": Fraction(1, 10_000)}
_SHARE = re.compile(r"(\d{1,12}|(?=[.,]\d))(?:(?:\.|,(?!\d{3}))(\d{1,18}))? ?(%|(?:/|-?in-?) ?([1-9]\d{0,8}))?")


class Share(NamedTuple):
    """A weight or a chance as it was written. `rounding` is how far it may be from what was meant."""

    value: Fraction
    rounding: Fraction
    is_plain: bool


class FittedRow(NamedTuple):
    range: Range
    chance: Fraction
    wanted: Fraction


class FittedRanges(NamedTuple):
    """The closest ranges on one roll. If no roll was given, `others` has the rest of the usual dice, closest first."""

    roll: str
    rows: tuple[FittedRow, ...]
    others: tuple["FittedRanges", ...] = ()

    @property
    def miss(self) -> Fraction:
        """The furthest that any row's chance is from what was wanted."""
        return max(abs(row.chance - row.wanted) for row in self.rows)

    def ranking(self) -> list[list[str]]:
        """This roll and the others as a table under a header. The ranges are left out if they would not fit a line."""
        fits = len(self.rows) <= _MOST_ROWS_ON_A_LINE
        table = [["Roll", "Worst miss", "Ranges" if fits else ""]]
        for each in (self, *self.others):
            ranges = ", ".join(str(row.range) for row in each.rows) if fits else ""
            table.append([each.roll, percent(each.miss, 2) if each.miss else "none", ranges])
        return table

    def as_json(self) -> dict[str, object]:
        rows = [{"range": str(span), "chance": digits(got), "wanted": digits(aim)} for span, got, aim in self.rows]
        others = {"others": [other.as_json() for other in self.others]} if self.others else {}
        return {"roll": self.roll, "rows": rows, "miss": digits(self.miss), **others}


def read_share(text: Text) -> Share:
    """Such as 3, 2.5, 35%, 1/6 or 1 in 6."""
    match = _SHARE.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise fault(f'"{text}" is not a weight or a chance', text.where, "Write, say, 3, 35% or 1 in 6.", "range")
    whole, places, unit, out_of = match.groups("")
    last_place = Fraction(1, 10 ** len(places) * (100 if unit == "%" else int(out_of or 1)))
    if not int(whole + places):
        raise fault("a row with no chance can never be rolled", text.where, "Give it more than 0, or take it out.")
    return Share(int(whole + places) * last_place, Fraction(0) if out_of else last_place / 2, not unit)


def from_weights(weights: Sequence[Fraction]) -> list[Fraction]:
    total = sum(weights)
    return [weight / total for weight in weights]


def from_stated_chances(texts: Sequence[Text | None]) -> list[Fraction]:
    """Chances that must add up to 100%, as nearly as their rounding allows. Rows with none share what is left."""
    given = [text for text in texts if text]
    shares = list(map(read_share, given))
    # Plain numbers are percentages, unless all are under 1, as in 0.35.
    unit = Fraction(1, 100) if any(share.is_plain and share.value >= 1 for share in shares) else Fraction(1)
    chances = [share.value * unit if share.is_plain else share.value for share in shares]
    rounding = sum(share.rounding * unit if share.is_plain else share.rounding for share in shares)
    left, blanks = 1 - sum(chances, Fraction(0)), len(texts) - len(given)
    total = percent(1 - left, 2).replace(".00", "")
    if blanks and left <= 0:
        mend = "Lower one, so that something is left for the rows that give none."
        raise fault(f"these chances already add up to {total}", given[-1].where, mend, "range")
    if not blanks and abs(left) > min(rounding, Fraction(1, 50)):
        mend = "Change one of them, or give weights, which may add up to anything."
        raise fault(f"these chances add up to {total}, not 100%", given[-1].where, mend, "range")
    stated = iter(chances)
    return from_weights([next(stated) if text else left / blanks for text in texts])


def fit_rows(
    wanted: Sequence[Fraction], roll: Text, code: Code, cases: Sequence[tuple[Env, Distribution]]
) -> tuple[FittedRow, ...]:
    """The closest ranges in the first case. They also cover whatever the roll can give in the other cases."""
    usual = cases[0][1]
    possible = {total for _, distribution in cases for total in distribution.ways}
    if code.type.kind != "number" or any(total != int(total) for total in possible):
        mend = "Roll dice, such as 2d6, and round any division with floor()."
        raise fault("ranges need a roll that gives whole numbers", roll.where, mend, "type")
    totals = sorted(usual.ways)
    if len(totals) < len(wanted):
        message = f"{roll} has too few results for {len(wanted)} rows: it has {len(totals)}"
        raise fault(message, roll.where, "Use larger dice, or leave the roll out to have one chosen.", "range")
    with reported_at(roll):
        if EXPLODES in code.uses:
            possible.update(code.distribution(cases[0][0], exact_source(code, {}, 2, len(wanted))).ways)
        ways = [usual.ways[total] for total in totals]
        cuts = closest_cuts(ways, wanted)
    following = dict(pairwise(sorted(possible)))
    highs: list[float] = [int(totals[cut - 1]) for cut in cuts[1:]]
    lows: list[float] = [int(totals[0]), *(int(following[high]) for high in highs[:-1])]
    if max(possible) > totals[-1]:
        highs[-1] = inf
    if min(possible) < totals[0]:
        lows[0] = -inf
    if lows[0] == -inf and highs[0] == inf:
        raise fault("one row would take every result", roll.where, "Give two rows or more.", "range")
    chances = [Fraction(sum(ways[start:end]), usual.total) for start, end in pairwise(cuts)]
    return tuple(map(FittedRow, (Range((span,)) for span in zip(lows, highs, strict=True)), chances, wanted))


def _rolled(roll: Text, scope: Scope, rows: int) -> tuple[Code, Distribution]:
    code = compile_text(roll, scope)
    refuse_lists(code, roll)
    with reported_at(roll):
        code = settled(code)
        return code, code.distribution({}, exact_source(code, {}, reach=rows))


def rank_dice(wanted: Sequence[Fraction]) -> FittedRanges:
    """The closest of the usual dice, with the others."""
    rarest, fitted = min(wanted), []
    for roll in map(Text, [*_USUAL_DICE, *(die for die, face in _LARGE_DICE.items() if rarest < face)]):
        code, distribution = _rolled(roll, NO_BOOK, len(wanted))
        if len(distribution.ways) >= len(wanted):
            fitted.append(FittedRanges(str(roll), fit_rows(wanted, roll, code, [({}, distribution)])))
    best, *others = sorted(fitted, key=lambda each: each.miss)
    return best._replace(others=tuple(others))


def closest_ranges(shares: Sequence[str | float | Fraction], roll: str | None, scope: Scope = NO_BOOK) -> FittedRanges:
    """Plain numbers are weights. If any share is a percentage or a fraction, all are chances."""
    if isinstance(shares, str):
        # Shares are parted by spaces, with or without commas, but 1 in 6 is one share.
        shares = re.findall(r"\d+ in \d+|\S*[^\s,]", shares)
    if not 2 <= len(shares) <= MAX_SHARES:
        raise fault(f"ranges need from 2 to {MAX_SHARES:,} shares", None, "Give one for each row: 50 35 15", "limit")
    texts = [typed(str(share), "share") for share in shares]
    read = list(map(read_share, texts))
    if all(share.is_plain for share in read):
        wanted = from_weights([share.value for share in read])
    else:
        wanted = from_stated_chances(texts)
    if roll is None:
        return rank_dice(wanted)
    text = typed(roll, "--roll")
    code, distribution = _rolled(text, scope, len(wanted))
    return FittedRanges(roll, fit_rows(wanted, text, code, [({}, distribution)]))
