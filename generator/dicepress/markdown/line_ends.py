"""Tells the lines that the author of notes ended on purpose from those that an editor only wrapped."""

import re
from itertools import pairwise

_LABEL = re.compile(
    r"(?:\*\*|__|<b>)[^*_<]{1,40}(?::(?:\*\*|__|</b>)|(?:\*\*|__|</b>):)"
    r"|[☐☑☒•]|\(?[a-z0-9]\) |(?:[a-z]|[0-9]{1,2})\. |-\w|[-*+] "
)
_UNFINISHED = re.compile(r" (?:the|an?|of|and|or|to|with|for|from|by|that|their|your)$")
# Nothing runs together after one of these, so the line that follows may join it.
_PUNCTUATED = re.compile(r"[-.,;:!?…–—。、，！？][\"'”’»」)*_]{0,4}$")
_SHORT = 45
# No editor wraps a line that is this long.
_UNWRAPPED = 125


def kept_breaks(lines: list[str]) -> set[int]:
    """The lines of a paragraph that stay lines."""
    are_entries = all(line[:1].isupper() for line in lines) and not any(line.endswith(",") for line in lines)
    if are_entries and len(lines) > 2 and sum(line.endswith(".") for line in lines) < len(lines) / 2:
        return set(range(len(lines) - 1))
    width = min(max(map(len, lines)), _UNWRAPPED) if _is_running_prose(lines) else None
    return {number for number, (above, below) in enumerate(pairwise(lines)) if _keeps_break(above, below, width)}


def _is_running_prose(lines: list[str]) -> bool:
    """Whether a paragraph is written in sentences, as opposed to jottings that only their line ends keep apart."""
    has_capital_and_stop = not lines[0][:1].islower() and _PUNCTUATED.search(lines[-1][-5:])
    return bool(has_capital_and_stop) or any(_UNFINISHED.search(line[-8:]) for line in lines[:-1])


def _keeps_break(above: str, below: str, width: int | None) -> bool:
    """`width` is that of the longest line of running prose. Jottings have none."""
    if _LABEL.match(below) or (above.startswith("**") and below.startswith("**")):
        return True
    if above.count("[") > above.count("]") or _UNFINISHED.search(above[-8:]):
        return False
    if len(above) < _SHORT and not below[:1].islower():
        return True
    if _PUNCTUATED.search(above[-5:]) or below == "\\":
        return False
    if width is None:
        return True
    is_too_long = len(above) > _UNWRAPPED and "](" not in above
    had_room = len(above) + len(below.partition(" ")[0]) < 0.7 * width
    return below[:1].isupper() and (is_too_long or had_room)


def only_line_ends(found: re.Match[str]) -> str:
    """What stands in for text that is taken out, so that every later line keeps its number."""
    return "\n" * found[0].count("\n")
