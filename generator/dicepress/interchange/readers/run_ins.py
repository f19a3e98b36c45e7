"""Rows that run on in a paragraph, as in `Roll d4: 1 north, 2 east...`, or that are listed with commas after a die."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from dicepress.interchange.prose import BREAK, literal, plain
from dicepress.interchange.readers.lists import BETWEEN_NUMBERS
from dicepress.interchange.readers.loose_rows import (
    KEYS,
    LONGEST_LEAD,
    STOCK_WORDS,
    after_key,
    are_neighbours,
    range_of_key,
)
from dicepress.interchange.roll_cells import are_single, range_in
from dicepress.interchange.which_die.die_names import dice_in, faces
from dicepress.interchange.which_die.evidence import is_measure
from dicepress.interchange.which_die.told_dice import die_for_rows, orders_roll, spoken_dice
from dicepress.markdown.audience import has_secret
from dicepress.rulebook.ranges import Range, range_of

_BEFORE_NEXT_KEY = re.compile(rf"(?:{STOCK_WORDS}|\b(?:and|or|while)\b|[\s,、;|/(（\[\\*_#]|<br>)*+")
_KEY_MARK = re.compile(r"\\?[.):][*_]{0,2} |[.:](?=[^\W\d])")
LIST_MARK = re.compile(r"(?:[-*+]|[0-9]{1,3}[.)]) +")
_AFTER_WORD = re.compile(
    rf"\b(?!{STOCK_WORDS}|(?:and|or|while)\b)[^\W\d]++[*_]{{0,3}}(?: {STOCK_WORDS}){{0,4}} \\?[(\[]?$"
)
_BEFORE_BREAK = re.compile(r"\\?[)\]]?(?:[,;]|<br>| or | and )")
_BEFORE_RESULT = re.compile(r"^(?:[\\)\],; ]|<br>)*+(?:(?:and|or) )?")
_BRACKET = re.compile(r"[()（）\[\]]")
_STOP = re.compile(r"(?<=[.!?。])[*_]{0,2}\s+(?=[^a-z])|(?<=。)(?=\w)|<br>")
_LABEL = re.compile(r"[^:.!?]{2,120}:[*_]{0,3} ")
_DIE_AS_LABEL = re.compile(r"[^:.!?0-9]{0,120}[0-9]?[^\W\d][0-9]{1,3}(?:\\?[\])]| [-–—]) (?=[^,;]{1,60} \([0-9])")
_PAIRED_MARKS = re.compile(r"(\*{1,3}|`)[^*`]++\1|<(\w++)[^<>]*+>[^<>]*+</\2>")
_OPEN_MARK = re.compile(r"[*`<]|(?<!\w)_|_(?!\w)")
# The die beside a class of these is its damage or its quality.
_GEAR = re.compile(r"(?i)weapon|melee|ranged|waffe|\barm[aeio]|skill|light|medium|heavy|small|large|hand|оруж")
# As in "Roll 3d6 for each:" and "Roll a d6 for your stats:", where each entry gets a roll of its own.
_ROLLED_FOR = re.compile(r"(?i)\b(?:each|every|order|stats?|attributes?|abilit\w+|scores?)\b")
_MOST_ENTRY_WORDS = 6
_FEWEST_RUN_IN, _LONG_RUN = 3, 10
LONGEST_RUN_IN = 5000


class RunIn(NamedTuple):
    """Rows that run on in a paragraph, as in `Roll d4: 1 north, 2 east...`, and the text on either side of them."""

    before: str
    rows: list[tuple[Range, str]]
    after: str
    # Whether the sentence goes on after them, so that it would break if they were taken out.
    is_enclosed: bool = False


def run_in(prose: str, fewest: int = _FEWEST_RUN_IN) -> RunIn | None:
    """The rows that follow a die in this prose, or that it starts with."""
    if has_secret(prose):
        return None
    # Italics round the whole passage would be cut in two.
    prose, readings = re.sub(r"\A\*([^\s*][^*]*+)\*\Z", r"\1", prose), list[RunIn]()
    for pattern in KEYS:
        first = next((key for key in islice(pattern.finditer(prose), 8) if _leads_in(prose[: key.start()])), None)
        if not first:
            continue
        end = _end_of_brackets(prose, first)
        keys = list(pattern.finditer(prose, first.start(), end))
        marked = [key for key in keys if _KEY_MARK.match(prose, key.end())]
        for chain in (marked, _following(prose, keys, anywhere=False), _following(prose, keys, anywhere=True)):
            ranges = sorted(map(range_of_key, chain))
            is_whole = len(chain) >= fewest and all(are_neighbours(*pair) for pair in pairwise(ranges))
            if is_whole and chain[0] is keys[0]:
                found = _cut_before_keys(prose, chain) if _trail(prose, chain) else _cut(prose, chain, end)
                readings += filter(None, [found])
    # A reading may stop short, as one of "2, eels; 3 - 1 owl; 4, gas" does if it takes "3 - 1" for a range.
    # Of two that reach as far, the one with more rows has not taken "3, 2" in "1. gold: 3, 2. eels" for a key.
    best = max(readings, key=lambda each: (each.rows[-1][0].high, len(each.rows)), default=None)
    return best if best and not best.is_enclosed else _listed_after_die(prose) or best


def _trail(prose: str, keys: list[re.Match[str]]) -> bool:
    """Whether the keys come after their results, as in `mud (1), eels (2)`."""
    leads = (prose[max(key.start() - LONGEST_LEAD, 0) : key.start()] for key in keys)
    before_breaks = sum(bool(_BEFORE_BREAK.match(prose, key.end())) for key in keys[:-1])
    return 2 * before_breaks >= len(keys) and all(map(_AFTER_WORD.search, leads))


def _cut_before_keys(prose: str, keys: list[re.Match[str]]) -> RunIn | None:
    """The rows that end at these keys. Nothing marks where the first starts, so it has no more words than another."""
    between = (prose[first.end() : second.start()] for first, second in pairwise(keys))
    texts = [plain(_without_next_lead(_BEFORE_RESULT.sub("", text))) for text in between]
    lead = _without_next_lead(prose[: keys[0].start()])
    words = plain(re.split(r"[,;:.0-9]", lead)[-1]).split()[-max(len(text.split()) for text in texts) :]
    if not words or not all(texts) or any(map(_STOP.search, texts)):
        return None
    rows = zip(map(range_of_key, keys), map(literal, [" ".join(words), *texts]), strict=True)
    return RunIn(lead, sorted(rows), prose[keys[-1].end() :], is_enclosed=True)


def _end_of_brackets(prose: str, first: re.Match[str]) -> int:
    """Where the brackets round rows that start at this key or label close, or else the end of the prose."""
    is_closed = prose.startswith((")", "]"), first.end())
    depth = 0
    for bracket in _BRACKET.finditer(prose, first.end() + is_closed):
        # In `1) mud 2) gas` each key has a bracket of its own.
        closes_key = is_closed and not depth and prose[bracket.start() - 1].isdigit()
        if not closes_key:
            depth += 1 if bracket[0] in "(（[" else -1
        if depth < 0:
            return bracket.start()
    return len(prose)


def _listed_after_die(prose: str) -> RunIn | None:
    """Results with commas between them, after a die: `Name (d6): Ash, Bo...` or `[d6] mud (1-2), gas...`."""
    label = _LABEL.match(prose) or _DIE_AS_LABEL.match(prose)
    dice = spoken_dice(label[0]) if label else ()
    if not label or len(dice) != 1 or dice[0].modified:
        return None
    end = _end_of_brackets(prose, label)
    listed, *after = _STOP.split(prose[label.end() : end], maxsplit=1)
    # Without a colon, only their ranges show that the entries belong to the die.
    rows = listed_under_die(listed, label[0]) if label.re is _LABEL else _keyed_entries(listed)
    return RunIn(label[0].rstrip(), rows, "".join(after) + prose[end:], end < len(prose)) if rows else None


def listed_under_die(listed: str, label: str) -> list[tuple[Range, str]]:
    """The rows of one sentence of results, under a label that names their die."""
    if has_secret(listed) or _STOP.search(listed):
        return []
    return _keyed_entries(listed) or _counted_entries(listed, label)


def _entries(listed: str) -> list[str]:
    """The entries of a list in one sentence, or none if a mark or a bracket would be cut in two."""
    mark = next((mark for mark in ";•·" if listed.count(mark) > 1), "[,、]")
    entries = [entry.strip() for entry in re.split(mark, listed.rstrip(". "))]
    *entries, last = entries
    last = re.sub(rf"^(?:{BETWEEN_NUMBERS}) ", "", last)
    entries += re.split(rf"(?<=[0-9]\)) (?:{BETWEEN_NUMBERS}) ", last)
    are_whole = all(
        entry.count("(") == entry.count(")") and entry.count("[") == entry.count("]") and not _OPEN_MARK.search(entry)
        for entry in (_PAIRED_MARKS.sub("", entry) for entry in entries)
    )
    return entries if are_whole and all(any(map(str.isalpha, entry)) for entry in entries) else []


def _keyed_entries(listed: str) -> list[tuple[Range, str]]:
    """The rows of a list such as `mud (1-2), eels (3-4) or gas (5-6)`."""
    rows = []
    for entry in _entries(listed):
        words, _, key = entry.removesuffix(")").rpartition(" (")
        if not words or not (found := range_in(key)):
            return []
        rows.append((found, words))
    is_whole = len(rows) >= _FEWEST_RUN_IN and all(are_neighbours(a[0], b[0]) for a, b in pairwise(rows))
    return rows if is_whole else []


def _counted_entries(listed: str, label: str) -> list[tuple[Range, str]]:
    """The rows of a list of a few words each, if it has an entry for each face of the die in its label."""
    entries = _entries(listed)
    roll = die_for_rows(label, len(entries))
    is_ordered = orders_roll(label)
    if not roll or len(entries) < (4 if is_ordered else 6) or (_GEAR.search(label) and not is_ordered):
        return []
    if any(len(entry.split()) > _MOST_ENTRY_WORDS or re.match(r"\W*[0-9]|.*:", entry) for entry in entries):
        return []
    if _ROLLED_FOR.search(label) or re.search("[≤≥]", label):
        return []
    return [(range_of([total]), entry) for total, entry in zip(faces(roll), entries, strict=True)]


def _leads_in(before: str) -> bool:
    """Whether the words before a number are none, or end in a sentence with a die and do not call it a level."""
    words = plain(_without_next_lead(before))
    is_counted = is_measure("".join(words.split()[-1:])) and plain(before) == words
    return not any(map(str.isalnum, words)) or (bool(dice_in(_STOP.split(words)[-1])) and not is_counted)


def _following(prose: str, keys: list[re.Match[str]], anywhere: bool) -> list[re.Match[str]]:
    """Those of the keys that each start a clause and follow on from the last.

    Some may be allowed `anywhere`: a range, a number with a mark after it, and the next number of a long run.
    """
    chain: list[re.Match[str]] = []
    for key in keys:
        before = prose[max(key.start() - LONGEST_LEAD, 0) : key.start()]
        starts_clause = re.search(r"[,;.:|/(\[>*]|\b(?:and|or)\b", before[len(_without_next_lead(before)) - 1 :])
        is_plain_key = not are_single([range_of_key(key)]) or _KEY_MARK.match(prose, key.end())
        may_be_key = starts_clause or (anywhere and (is_plain_key or len(chain) >= _LONG_RUN))
        last = range_of_key(chain[-1] if chain else key)
        if not chain or (may_be_key and range_of_key(key).low > last.high and are_neighbours(last, range_of_key(key))):
            chain.append(key)
    return chain


def _without_next_lead(text: str) -> str:
    """The text without such words as "; on a" at its end, which lead to the next key."""
    starts = range(max(len(text) - LONGEST_LEAD, 0), len(text) + 1)
    kept = text[: next(at for at in starts if _BEFORE_NEXT_KEY.fullmatch(text, at))]
    is_in_italics = kept.replace("**", "").count("*") % 2 and re.search(r"(?<![\w*])\*(?:\*\*)?[^\s*][^*]*+\Z", kept)
    closer = ("*" if is_in_italics else "") + ("**" if kept.count("**") % 2 else "")
    if underscores := re.search(r"(?<!\w)(_{1,3})[^\s_][^_]*+\Z", kept):
        closer = underscores[1]
    return kept + closer if text.startswith(closer, len(kept)) else kept


def _cut(prose: str, keys: list[re.Match[str]], end: int) -> RunIn | None:
    """The rows that start at these keys. The last has no more sentences than the longest of the others."""
    before, texts = _without_next_lead(prose[: keys[0].start()]), []
    for key, stop in zip(keys, [*(key.start() for key in keys[1:]), end], strict=True):
        opening = "**" if prose.count("**", 0, key.start()) % 2 else ""
        text = after_key(opening, prose[key.end() : stop])
        texts.append((text if stop == end else _without_next_lead(text)).strip().removesuffix(BREAK))
    most = max(len(_STOP.findall(text)) for text in texts[:-1])
    after = prose[end:]
    if last := next(islice(_STOP.finditer(texts[-1]), most, None), None):
        texts[-1], after = texts[-1][: last.end()].strip().removesuffix(BREAK), texts[-1][last.end() :] + after
    if 2 * sum(any(map(str.isalpha, text)) for text in texts) < len(texts) or not all(texts):
        return None
    if any(text.count("(") != text.count(")") for text in texts):
        return None
    is_enclosed = end < len(prose)
    if (
        after.rstrip(".") == ")"
        and before.count("(") == before.count(")")
        and "(" in prose[len(before) : keys[0].start()]
    ):
        after, is_enclosed = "", False  # The brackets held only the rows.
    before += "**" if before.count("**") % 2 else ""
    return RunIn(before, sorted(zip(map(range_of_key, keys), texts, strict=True)), after, is_enclosed)
