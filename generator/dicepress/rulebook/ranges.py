"""Ranges as people type them: 2-5, 01–20, 97-00, 6-, 10+, 2 or less, -1 to -5, 11,12."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

_SPELLINGS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys("*_`") | {"≤": "<=", "≥": ">=", "…": "..", "＋": "+"}
)
_NUMBER = r"([+-]?\d{1,15})"
_BELOW = r"-|(?:or|and) (?:less|lower|fewer|below|under|worse)"
_ABOVE = r"\+|(?:or|and) (?:more|higher|greater|above|over|up|better)"
_BOUNDS = {
    "<=": (-inf, 0), "=<": (-inf, 0), "up to": (-inf, 0), "at most": (-inf, 0),
    "<": (-inf, -1), "under": (-inf, -1), "below": (-inf, -1), "less than": (-inf, -1),
    ">=": (0, inf), "=>": (0, inf), "at least": (0, inf),
    ">": (1, inf), "over": (1, inf), "above": (1, inf), "more than": (1, inf),
}  # fmt: skip


class Range(NamedTuple):
    """Closed spans of numbers. An open end is infinite; a row that cannot be rolled has no spans."""

    spans: tuple[tuple[float, float], ...]

    def covers(self, value: int | Fraction) -> bool:
        return any(low <= value <= high for low, high in self.spans)

    @property
    def low(self) -> float:
        return min((low for low, _ in self.spans), default=inf)

    @property
    def high(self) -> float:
        return max((high for _, high in self.spans), default=-inf)

    def __str__(self) -> str:
        """As it is typed; `read_range` gives the same range back."""
        return ", ".join(_spell(low, high) for low, high in self.spans) or "-"

    def printed(self) -> str:
        """As it is set in type."""
        return re.sub(r"(?<=\d)-", "–", str(self)).replace("-", "−") if self.spans else "–"


def _spell(low: float, high: float) -> str:
    if low == -inf:
        return f"{high}-" if high >= 0 else f"{high} or less"
    if high == inf:
        return f"{low}+" if low >= 0 else f"{low} or more"
    return str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"


def range_of(values: Iterable[int]) -> Range:
    """The shortest range with exactly these numbers."""
    spans: list[tuple[float, float]] = []
    for value in sorted(set(values)):
        if spans and spans[-1][1] == value - 1:
            spans[-1] = (spans[-1][0], value)
        else:
            spans.append((value, value))
    return Range(tuple(spans))


@lru_cache(maxsize=65_536)
def read_range(text: str, zeros_are_top: bool = True) -> Range | None:
    """The range that the text spells, or None. `00` is 100 and `000` is 1000, unless the roll can give 0."""
    plain = " ".join(text.translate(_SPELLINGS).lower().split()).rstrip(".:)")
    if plain in ("-", "--"):
        return Range(())
    spans = [_span(piece.strip(), zeros_are_top) for piece in re.split(r"[,/;&]|\b(?:or|and) (?=[+-]?\d)", plain)]
    return None if None in spans else Range(tuple(span for span in spans if span))


def _span(text: str, zeros_are_top: bool) -> tuple[float, float] | None:
    def number(digits: str) -> int:
        return int(10 ** len(digits)) if zeros_are_top and digits in ("00", "000") else int(digits)

    if re.fullmatch(_NUMBER, text):
        return number(text), number(text)
    if match := re.fullmatch(rf"{_NUMBER} ?(?:--?(?= )|-|to|through|\.\.\.?|~) ?{_NUMBER}", text):
        # A range that starts at 00 counts up from nothing, as in 00-09.
        first, last = int(match[1]), number(match[2])
        return min(first, last), max(first, last)
    if match := re.fullmatch(rf"{_NUMBER} ?(?:({_BELOW})|{_ABOVE})", text):
        return (-inf, number(match[1])) if match[2] else (number(match[1]), inf)
    if (match := re.fullmatch(rf"(\D+?) ?{_NUMBER}", text)) and match[1] in _BOUNDS:
        low, high = _BOUNDS[match[1]]
        return number(match[2]) + low, number(match[2]) + high
    return None
