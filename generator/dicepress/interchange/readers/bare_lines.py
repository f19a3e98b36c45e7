"""Lines with no number or bullet that may each be a row. The caller takes them only if a die has a face for each."""

import re

from dicepress.interchange.prose import plain
from dicepress.interchange.readers.lists import indent_of, item_in, unquoted
from dicepress.interchange.readers.pasted import is_bare_list
from dicepress.interchange.which_die.die_names import is_die_heading
from dicepress.markdown.fences import LINED_UP

_MARKER = re.compile(r"[^\w\s*\[(\"'“<!`_$:]\s*|#\. +|[a-z][.)] +")
_MARKUP = re.compile(r"[|!]|<(?![biu]>)|:::|[{}]{2}")
# A label, or a numbered thing such as `Day 1`.
_NO_ENTRY = re.compile(r":\W{0,3}$|:[*_]{0,2} \W?\d{1,3}\b|^\W{0,3}\w{1,20} \d{1,3}\b")
_FIELD = re.compile(r"[*_]:|:[*_]")
_STOPS_SHORT = re.compile(r",$|[a-z]{3}\. [A-Z][^.!?]*\w$")
_AMOUNT = re.compile(r"[0-9]{1,3}(?:d[0-9]{1,3})? \w")
_LONGEST_SHORT_LINE = 160
_FEWEST, _FEWEST_FROM_AFAR, _FEWEST_OF_ANY_KIND, _MOST = 4, 6, 8, 100


def bare_lines(lines: list[str], within: range, is_under_label: bool) -> dict[int, str]:
    """The text of each line, by index, down to a blank or outdented line. Or each may have a blank line after it.

    Lines may have the count of a die by chance. So they must be many and plain, or straight under its name.
    """
    near = within[: 2 * _MOST + 2]
    is_spaced = len(near) > 1 and not unquoted(lines[near[1]])
    texts: dict[int, str] = {}
    for index in near[:: 2 if is_spaced else 1]:
        text = unquoted(lines[index])
        if not text.strip("-*_= ") or _MARKUP.match(text) or (is_die_heading(text) and not _AMOUNT.match(text)):
            break
        if indent_of(lines[index]) < indent_of(lines[within.start]) - 1:
            break  # They are all inside one item of a list.
        if is_spaced and len(texts) >= _FEWEST and _is_sentence(text) and not any(map(_is_sentence, texts.values())):
            break
        if (item_in(text) and not _AMOUNT.match(text)) or _NO_ENTRY.search(text) or _is_wrapped(text):
            return {}
        if is_spaced and index + 1 < within.stop and unquoted(lines[index + 1]) and not _MARKUP.match(lines[index + 1]):
            return {}
        texts[index] = text[marker.end() :] if (marker := _MARKER.match(text)) else text
    if all(_is_plain(text, is_under_label and not is_spaced) for text in texts.values()):
        is_enough = len(texts) >= (_FEWEST if is_under_label else _FEWEST_FROM_AFAR)
    else:
        is_enough = is_under_label and len(texts) >= _FEWEST_OF_ANY_KIND
    return texts if is_enough and is_bare_list([plain(text).lstrip("\"'“„«") for text in texts.values()]) else {}


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "!"))


def _is_wrapped(text: str) -> bool:
    """Whether a line stops in the middle of a sentence, or is a row of columns."""
    return bool(_STOPS_SHORT.search(text[-_LONGEST_SHORT_LINE:]) or LINED_UP.search(text))


def _is_plain(text: str, may_be_sentence: bool) -> bool:
    is_prose = len(text) > _LONGEST_SHORT_LINE or (_is_sentence(text) and not may_be_sentence)
    return not (is_prose or _FIELD.search(text) or item_in(text))
