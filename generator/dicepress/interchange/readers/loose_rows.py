"""Rows in forms that are no Markdown list. Any form will do, as long as its numbers follow on with no gap.

The caller then accepts them only if they are just the faces of a die that is named for them.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from dicepress.interchange.readers.lists import (
    BETWEEN_NUMBERS,
    MOST_LINES_BETWEEN,
    OPEN_END,
    item_in,
    unquoted,
)
from dicepress.interchange.roll_cells import range_in
from dicepress.interchange.which_die.die_names import says_roll
from dicepress.interchange.which_die.evidence import is_measure
from dicepress.markdown.audience import has_secret
from dicepress.rulebook.ranges import Range

# Letters straight after a number, as in `2nd` or `3D`. In `4Eels` a space has only been left out.
_SUFFIX = r"[a-z]|[A-Z](?![a-z]{2})"
_NUMBER = rf"(?:(?<![A-Za-z\d+/$£€])(?<!\d[-–.,])\d{{1,3}}+(?!{_SUFFIX}|['’]|[.,]\d{{3}}|\.\d)|[⚀-⚅①-⑳])"
_JOINER = rf"\\?[-‐‑‒–—−/,&~～〜]|--|\.\.\.?|\. ?[-–](?= ?\d{{1,3}}\. )|,? ?(?:to|{BETWEEN_NUMBERS})"
_MORE = rf"%? ?(?:{_JOINER}) ?\d{{1,3}}+(?!{_SUFFIX})"
_BOUND = r"(?<![a-z])[<>≤≥]=? ?|\b(?i:over|under|above|below|(?:less|more) than|up to|at (?:least|most)) "
_RANGE = (
    rf"(?:{_BOUND})?{_NUMBER}(?:{_MORE}){{0,9}}(?:\\?[-+–−](?!\w)|\+(?=[A-Z][a-z]{{2}})| (?:{OPEN_END})\b|以[上下])?"
)
# The others are for `1 - 2 goblins` and `3-4 - 5 wolves`, which start as a longer range does.
KEYS = (re.compile(_RANGE), re.compile(_NUMBER), re.compile(rf"{_NUMBER}(?:[-–]\d{{1,3}}+)?"))
_CLOSING = r"[.:,)\]}%\\：．、）º°\ufe0f\u20e3]{0,4}"
_SEPARATOR = r"(?:[-–—=]{1,3}>?(?![0-9])|=| \.(?=[A-Z])| ?[-–—:=|>→⇒➔➜]{1,3} )?\s*"
_EMPHASIS = re.compile(r"\*{1,3}|__?|`|==|</?(?:b|strong|i|em)>")
STOCK_WORDS = r"(?i:\b(?:on|an?|if|you|the|with|of|is|roll(?:s|ed|ing)?|results?|nat(?:ural)?|x)\b)"
# A list may be numbered as well as keyed, as in `2. 3-4: Owl`.
_LIST_MARK = re.compile(r"^[-*+•] +|^[0-9]{1,2}[.)] +(?=[*_(]{0,3}[0-9]{1,3}(?:[-–][0-9]{1,3})?[*_]{0,2}[:)])")
_TAG_OR_SPACE = re.compile(r"</?(?:span|font|kbd|u|p)\b[^<>]{0,80}>|^(?:&(?:nb|em|en)sp; ?)+")
_SET_OFF = re.compile(r"(?:\t| [-–—=]|:)\s*+$")
LONGEST_LEAD = 40


class KeyedText(NamedTuple):
    """A range, the words that come before it, and the row's text."""

    found: Range
    lead: str
    text: str


def range_of_key(key: re.Match[str]) -> Range:
    return range_in(re.sub(r"\\|(?<!\.)\.(?= ?[-–])", "", key[0])) or Range(())


def are_neighbours(first: Range, second: Range) -> bool:
    """Whether one range follows on from the other. On a d66, 21 follows 16."""
    is_next_ten = first.high > 10 and first.high % 10 == 6 and second.low == first.high + 5
    return bool(first.spans and second.spans) and (
        second.low == first.high + 1 or second.high == first.low - 1 or is_next_ten
    )


def after_key(lead: str, rest: str) -> str:
    """The text without the marks that close its key. Emphasis that opens before the key and runs on is kept."""
    marks = _EMPHASIS.findall(lead.removeprefix("* "))
    opening = marks[-1] if len(marks) % 2 else ""
    closing = re.escape(opening.replace("<", "</")) or "(?!)"
    start = re.match(rf"{_CLOSING}(?P<closed>(?: ?[-–—:])?{closing}{_CLOSING})?{_SEPARATOR}", rest)
    assert start
    return ("" if start["closed"] else opening) + rest[start.end() :]


def _keyed(line: str, pattern: re.Pattern[str]) -> KeyedText | None:
    body = _LIST_MARK.sub("", _TAG_OR_SPACE.sub("", unquoted(line)))
    key = pattern.search(body, 0, 2 * LONGEST_LEAD)
    if not key or key.start() > LONGEST_LEAD or has_secret(line) or re.match(r"\||#+ |!\[", body):
        return None
    lead, rest = body[: key.start()], body[key.end() :]
    words = " ".join(
        re.findall(r"[^\W\d_]+", re.sub(rf"{STOCK_WORDS}|\b[0-9]?[dD][0-9]+", "", _EMPHASIS.sub("", lead)))
    ).lower()
    if not words:
        return KeyedText(range_of_key(key), "", after_key(lead, rest))
    if lead.endswith("(") and rest.startswith(")"):
        return KeyedText(range_of_key(key), "()", lead[:-1].rstrip() + rest[1:])
    if not rest and not says_roll(lead) and (mark := _SET_OFF.search(lead)):
        return KeyedText(range_of_key(key), "()", lead[: mark.start()])
    # As in "Bei 1" and "Sur un 1". A longer word, as in "Player 1", says what is numbered.
    leads_to_roll = max(map(len, words.split())) <= 3 or says_roll(lead)
    return KeyedText(range_of_key(key), words, body) if leads_to_roll and not is_measure(words) else None


def heading_as_row(words: str) -> KeyedText | None:
    """A heading such as `Roll 1-2: Eel` or `Eel (1-2)`."""
    row = _keyed(words, KEYS[0])
    return row if row and row.found.spans and row.lead in ("", "()") else None


def _chain(lines: list[str], within: range, pattern: re.Pattern[str]) -> dict[int, KeyedText]:
    """The lines, by index, that are led into by the same words as the first, and whose ranges follow on from it."""
    rows: dict[int, KeyedText] = {}
    last = within.start
    for index in within:
        row = _keyed(lines[index], pattern)
        is_next = bool(row and rows and row.lead == rows[last].lead and are_neighbours(rows[last].found, row.found))
        if row and (not rows or (is_next and all(row.found != earlier.found for earlier in _last_two(rows)))):
            rows[index], last = row, index
        elif not rows or index - last > MOST_LINES_BETWEEN:
            break
    return rows


def _last_two(rows: dict[int, KeyedText]) -> Iterator[KeyedText]:
    return islice(reversed(rows.values()), 2)


def as_list_lines(lines: list[str], within: range, totals: set[int], may_have_words: bool) -> Iterator[dict[int, str]]:
    """Each way to read the lines from here as rows: the lines, by index, that would make them an ordinary list.

    `totals` are the lowest and highest that the dice named above can give. The first row must hold one of them.
    `may_have_words` allows any short word before each number.
    """
    for pattern in KEYS:
        first = _keyed(lines[within.start], pattern)
        if first and first.lead not in ("", "()") and not may_have_words:
            continue
        if first and any(map(first.found.covers, totals)) and len(rows := _chain(lines, within, pattern)) > 1:
            rewritten = _rewritten(lines, rows, within.stop)
            # A first row with no text is no item.
            if item_in(rewritten[within.start]):
                yield rewritten


def _margin(line: str) -> str:
    return line.rstrip().removesuffix(unquoted(line))


def _rewritten(lines: list[str], rows: dict[int, KeyedText], stop: int) -> dict[int, str]:
    """A row that has only its key takes its text from the next line."""
    rewritten = {}
    for index, row in rows.items():
        text, margin = row.text, _margin(lines[index])
        below = next((at for at in range(index + 1, min(index + 3, stop)) if unquoted(lines[at])), index)
        if not text.strip("*_") and below not in rows and not has_secret(lines[below]):
            text, rewritten[below] = re.sub(r"^[-*+:] +", "", unquoted(lines[below])), ""
        bullet = "- " if re.match("[-*+] ", unquoted(lines[index])) else ""
        rewritten[index] = f"{margin}{bullet}{row.found}: {text}"
    return rewritten
