"""Reads the items of a list, which referees number in more ways than Markdown has."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from dicepress.interchange.found import Cells, within_limits
from dicepress.interchange.languages import LANGUAGES
from dicepress.interchange.prose import BREAK
from dicepress.interchange.roll_cells import are_single, is_orderly, ranges_in
from dicepress.interchange.which_die.die_names import USUAL_SIDES, dice_in
from dicepress.interchange.which_die.told_dice import ordered_dice
from dicepress.markdown.audience import keeping_secrets
from dicepress.markdown.document import place
from dicepress.problems import Location, Text

_NUMBER = r"(?:[-−]?[0-9０-９]{1,4}|[⚀-⚅])"
BETWEEN_NUMBERS = "|".join(f"{words.to}|{words.either}" for words in LANGUAGES.values()) + "|and"
_MORE = (
    rf" ?(?:[-‐‑‒–—−=/,~～〜]|to|(?:, )?or|bis|à) ?{_NUMBER}(?=[-\s.:,)\]*_`=：）])"
    rf"| ?(?:&|\.\.|{BETWEEN_NUMBERS}) ?{_NUMBER}(?= ?[:)\]*=])"
)
OPEN_END = "|".join(f"{words.less}|{words.more}" for words in LANGUAGES.values())
OPEN_END += "|(?:or|and) (?:lower|higher|below|above|under|over|up|better)"
KEY = rf"(?:[<>≤≥]=? ?)?{_NUMBER}(?:{_MORE})*(?:[-+–−](?!\w)| (?:{OPEN_END})\b|以[上下])?"
_EMPHASIS = r"\*{1,3}|__?|`"
_BEFORE_KEY = r"(?i:on an? (?:roll of |result of )?|(?:if you )?roll(?: of)?(?: an?)? |result(?: of)? )|🎲 ?"
_ITEM = re.compile(
    rf"(?P<bullet>[-*+•] +|・)?(?P<open>{_EMPHASIS})?[(\[]?(?P<told>(?(bullet)(?:{_BEFORE_KEY})|(?!)))?"
    rf"(?P<key>{KEY})(?P<mark>[.:)\]、：）．]*)(?P<close>{_EMPHASIS})?"
    r"(?:(?(bullet),?)[.:)]?\s+(?:(?:[-–—:=|→⇒➔➜]|-{2,3}|[-=]{1,2}>)\s+)?|(?<=\.)-\s+|(?<=[.:)、：）．])(?![0-9０-９])|[-=](?=[A-Z]))"
    r"(?(told)(?!(?:dic?e|times)\b))(?P<text>\S.*)"
)
# Google Docs escapes the marks in and after a number, as in `1\-3\. Wolves`.
_ESCAPED_KEY = re.compile(r"[^A-Za-z]*\\[-+.)=]")
# Some number their rows `d1.`, `d2.` and so on.
_DIE_LETTER = re.compile(r"^(\*\*|)d(?=[0-9]{1,3}\.(?:\*\*)? \S)")
_QUOTES = re.compile(r"\s*(?:>(?![=0-9])\s*)*")
_LONGEST_KEY = 24
_BULLET = re.compile(r"[-*+•] +(?P<text>\S.*)")
_SUB_ITEM = re.compile(r"(?:[-*+•]|[0-9]{1,3}[.)]) +\S")
_AMOUNT = re.compile(r"[-*+•] +[0-9]+ \w")
_BOX_EDGE = re.compile(r"</?details\b|(?:`{3,}|~{3,}|:{3,}|\}\})$")
_DIE_AS_TITLE = re.compile(r"(?:[(\[][0-9]?[^\W\d][0-9]{1,3}[)\]]:?|[^\W\d][0-9]{1,3}:)[*_]{0,3}$")
_ALL_BOLD = re.compile(r"\*\*[^*]++\*\*:?")
_MOST_AMOUNTS = 20
MOST_LINES_BETWEEN = 12
# A noncharacter stands for a level of indent while an item's secrets are found.
_LEVEL = "\ufdd8"
# Another stands for the start of a paragraph.
_PARAGRAPH = "\ufdd9"


class ListLine(NamedTuple):
    key: str
    text: str
    marked: bool = True
    bulleted: bool = True
    # What follows its number, such as a stop or a colon.
    mark: str = ""


def unquoted(line: str) -> str:
    """The line without its indent and the marks of a block quote or callout."""
    return _QUOTES.sub("", line, count=1).rstrip()


def indent_of(line: str) -> int:
    quotes, mark, spaces = line.rstrip().removesuffix(unquoted(line)).rpartition("> ")
    return len((quotes + mark).expandtabs(4)) + len(spaces.expandtabs(4))


def item_in(line: str) -> ListLine | None:
    """The key and the text of a list's line. A bare bullet has no key."""
    body = unquoted(line)
    if escaped := _ESCAPED_KEY.match(body[:_LONGEST_KEY]):
        body = re.sub(r"\\(?=[-+.)=])", "", escaped[0]) + body[escaped.end() :]
    if match := _ITEM.fullmatch(_DIE_LETTER.sub(r"\1", body)):
        emphasis = match["open"] if match["open"] and not match["close"] else ""
        bulleted = bool(match["bullet"])
        return ListLine(
            match["key"], emphasis + match["text"], bulleted or bool(match["mark"]), bulleted, match["mark"]
        )
    return ListLine("", match["text"]) if (match := _BULLET.fullmatch(body)) else None


def starts_list(lines: list[str], index: int) -> bool:
    """Whether a line that opens with a bare number is an item, though it comes straight after a line of prose."""
    below, beyond, *_ = *map(item_in, lines[index + 1 : index + 3]), None, None
    first = item_in(lines[index])
    return bool(below or (first and beyond and not unquoted(lines[index + 1]) and _is_next(beyond.key, first.key)))


def is_numbered_title(lines: list[str], index: int) -> bool:
    """Whether a line such as `**3. Omens**` or `3. Omens (d6)` is the title of a list that starts again from 1."""
    line = unquoted(lines[index])
    if not (_ALL_BOLD.fullmatch(line) or _DIE_AS_TITLE.search(line[-16:])) or not (title := item_in(line)):
        return False
    below = [each for each in lines[index + 1 : index + 6] if unquoted(each)][:2]
    ranges = ranges_in([item.key.rstrip("-–") for each in below if (item := item_in(each))])
    starts_again = len(ranges) == 2 and ranges[0].low == 1 and ranges[1].low == ranges[0].high + 1
    return starts_again and title.key not in ("", "0") and indent_of(below[0]) <= indent_of(lines[index]) + 1


def read_list(file: str, lines: list[str], within: range, convert: Callable[[str], str]) -> tuple[list[Cells], int]:
    """The key and text of each item of the list that starts these lines, and the index after it."""
    start = within.start
    first = item_in(lines[start])
    assert first
    if _opens_with_amounts(lines, within):
        first = ListLine("", first.text)
    items: list[tuple[int, str, list[str]]] = []
    index = end = start
    outer_margin = _margin_of_outer_list(lines, start)
    while index < within.stop:
        line, after_blank = lines[index], index > end
        index += 1
        if not unquoted(line):
            continue
        item = item_in(line) or (_empty_item(line) if first.key and items else None)
        if item and items and not (item.marked or after_blank) and _is_wrapped_line(lines, index, items[-1][1]):
            item = None
        is_outdented = indent_of(line) < indent_of(lines[start]) - 1
        if item and (indent_of(line) <= outer_margin or (items and is_numbered_title(lines, index - 1))):
            break
        if item and is_outdented and after_blank and item.key and not _is_next(item.key, items[-1][1]):
            break
        if item and is_outdented and (item.bulleted != first.bulleted or not _is_later(item.key, items[-1][1])):
            break
        if item and first.key and first.bulleted and not item.key and indent_of(line) < indent_of(lines[start]):
            break
        nested = indent_of(line) > indent_of(lines[start]) + 1 and not (item and item.key and _follows(items, item.key))
        nested = nested or bool(item and item.bulleted and not first.bulleted and not after_blank)
        if item and items and not first.key and not nested and _starts_numbers(item, lines[index - 2 : index + 1]):
            break
        if item and not nested and (bool(item.key) == bool(first.key) or not (after_blank or first.key) or not items):
            if after_blank and items[1:] and _starts_again(item.key, first.key, items[-1][1]):
                break
            if items and _is_numbered_otherwise(item, first, items[-1][1]):
                break
            if len(items) == 1 and not first.marked and item.marked and item.key == "1":
                break  # The first line is a title, such as `20 omens`.
            if after_blank and not item.marked and items and _skips_past_die(items[-1][1], item.key):
                break
            items.append(
                (
                    index,
                    item.key if items else first.key,
                    [item.text] if first.key else [_BULLET.sub(r"\1", unquoted(line))],
                )
            )
        elif unquoted(line).startswith(("|", "#", "---")) or (not nested and _BOX_EDGE.match(unquoted(line))):
            break
        elif nested or (not after_blank and not _opens_list(lines, index, items[-1][1])):
            items[-1][2].append(line)
        elif first.key and _resumes(lines[index - 1 : min(index + MOST_LINES_BETWEEN, within.stop)], items[-1][1]):
            items[-1][2].append(f"{_PARAGRAPH} {unquoted(line)}")
        else:
            break
        end = index
        within_limits(len(items), 2, Location(file, start + 1))
    rows = []
    for (number, _, texts), key in zip(items, _without_dashes([key for _, key, _ in items]), strict=True):
        where = place(file, number, lines[number - 1])
        prose = keeping_secrets("\n".join(_marked_levels(texts)), lambda piece: _with_levels(piece, convert))
        rows.append([Text(key, where), Text(re.sub(f" ?{_PARAGRAPH} ?", BREAK, prose), where)])
    return rows, end


def _without_dashes(keys: list[str]) -> list[str]:
    """In `1- Eel`, `2- Owl` and so on, the dash is the list's mark and does not mean "or less"."""
    bare = [key.rstrip("-–") for key in keys]
    are_counted = len(keys) > 2 and bare == [str(number) for number in range(1, len(keys) + 1)]
    have_dashes = len(keys) > 1 and all(key.endswith(("-", "–")) for key in keys)
    return bare if have_dashes or (are_counted and bare[1:] != keys[1:]) else keys


def _margin_of_outer_list(lines: list[str], start: int) -> int:
    """The indent of the item under which this line is nested, or -1 if there is none."""
    above = next(filter(unquoted, reversed(lines[max(start - 2, 0) : start])), "")
    item = item_in(above)
    return indent_of(above) if item and item.marked and indent_of(above) < indent_of(lines[start]) - 1 else -1


def _opens_with_amounts(lines: list[str], within: range) -> bool:
    """Whether bullets that start as `- 10 coins` does are plain ones, since their numbers do not follow on."""
    if not _AMOUNT.match(unquoted(lines[within.start])):
        return False
    run = takewhile(unquoted, (lines[at] for at in within[:_MOST_AMOUNTS]))
    level = (line for line in run if indent_of(line) == indent_of(lines[within.start]))
    keys = [item.key for item in map(item_in, level) if item and item.bulleted]
    return len(keys) > 3 and are_amounts(keys)


def are_amounts(keys: list[str]) -> bool:
    """Whether the numbers that start bullets are no keys, since they are few, in no order or far apart."""
    ranges = ranges_in(keys)
    have_leaps = are_single(ranges) and all(second.low > first.high + 1 for first, second in pairwise(ranges))
    return len(ranges) < 0.8 * len(keys) or not is_orderly(ranges) or have_leaps


def _marked_levels(lines: list[str]) -> list[str]:
    """An item's lines. Each that starts an item of a list inside it has a mark for each level of that list."""
    indents: list[int] = []
    # A backslash breaks the line before the next item, and has no use at the end of a row.
    lines = [*lines[:-1], re.sub(r"(?<![\\:])\\$", "", lines[-1])]
    marked = lines[:1]
    for line in lines[1:]:
        if is_item := _SUB_ITEM.match(unquoted(line)):
            indents = [*(indent for indent in indents if indent < indent_of(line) - 1), indent_of(line)]
        marked.append(_LEVEL * len(indents) + unquoted(line) if is_item else unquoted(line))
    return marked


def _with_levels(text: str, convert: Callable[[str], str]) -> str:
    """The text as a cell's prose, in which each item of an inner list has a line, indented by its level."""
    first, *rest = re.split(rf"\n?({_LEVEL}+)(?:[-*+•]|([0-9]+)[.)]) +", text)
    prose = convert(first.replace("\n", " ").replace(_LEVEL, ""))
    for level, number, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        marker = "&nbsp;&nbsp;" * (len(level) - 1) + (f"{number}." if number else "-")
        prose += f"{BREAK}{marker} " + convert(words.replace("\n", " ").replace(_LEVEL, ""))
    return prose


def _follows(items: list[tuple[int, str, list[str]]], key: str) -> bool:
    """Numbers set flush right are indented unevenly."""
    if not items or items[-1][2][1:] or (len(items) == 1 and _DIE_AS_TITLE.search(items[0][2][0][-16:])):
        return False
    return _is_next(key, items[-1][1])


def _is_wrapped_line(lines: list[str], index: int, last: str) -> bool:
    """Whether the line before this index only opens with a number, since the next row is the one below it."""
    following = item_in("".join(lines[index : index + 1]))
    return bool(following and following.marked and _is_next(following.key, last))


def _starts_again(key: str, first: str, last: str) -> bool:
    """Whether a key is that of another list's first item. A list that counts down to 1 does not start again."""
    return bool(key) and key != last and (key == first or (key == "1" and _is_later(last, first)))


def _is_next(key: str, last: str) -> bool:
    ranges = ranges_in([last, key])
    return len(ranges) == 2 and ranges[1].low == ranges[0].high + 1


def _starts_numbers(item: ListLine, around: list[str]) -> bool:
    """Whether this item, among plain bullets, is the first of a numbered list. `- 2 rations` is not."""
    if not item.bulleted:
        return item.marked
    following = item_in(around[-1])
    return bool(item.key and following and following.key and len(around) == 3 and ordered_dice(around[0]))


def _is_numbered_otherwise(item: ListLine, first: ListLine, last: str) -> bool:
    """Whether an item has another mark than the list's and is out of turn, as a title `5.` is after the row `12:`."""
    is_other = {item.mark, first.mark} == {".", ":"} or (item.mark == "." and not first.marked)
    ranges = ranges_in([last, item.key]) if is_other else []
    return len(ranges) == 2 and ranges[1].low <= ranges[0].high


def _empty_item(line: str) -> ListLine | None:
    """An item that has its number, and no words yet."""
    number = re.fullmatch(r"([0-9]{1,3})[.)]", unquoted(line))
    return ListLine(number[1], "", bulleted=False) if number else None


def _is_later(key: str, last: str) -> bool:
    ranges = ranges_in([last, key])
    return len(ranges) == 2 and ranges[1].low > ranges[0].low


def _resumes(lines: list[str], key: str) -> bool:
    """Whether these lines are only more words about an item, since the next number comes after them."""
    for line in lines:
        if item := item_in(line):
            return item.marked and _is_next(item.key, key)
        if "![" in line:
            return False
    return False


def _skips_past_die(last: str, key: str) -> bool:
    """Whether a line that starts with a number comes after the last face of a die, and is not the next row."""
    ranges = ranges_in([last, key])
    return len(ranges) == 2 and ranges[0].high in USUAL_SIDES and ranges[1].low > ranges[0].high + 2


def _opens_list(lines: list[str], index: int, last: str) -> bool:
    """Whether the line before this index is the title of a new list, and not the rest of an item."""
    later = item_in(next(filter(unquoted, lines[index : index + 2]), ""))
    if later and _is_next(later.key, last):
        return False
    following = item_in(lines[index]) if index < len(lines) else None
    starts_again = following and re.match(r"0*1(?![0-9])", following.key)
    return bool(starts_again or (dice_in(lines[index - 1][:8]) and len(lines[index - 1]) < 60))
