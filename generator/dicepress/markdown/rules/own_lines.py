"""Lines that stay lines: `**Armour** :: 12` in Homebrewery, `armour:: 12` in Dataview, and Pandoc's `| verse`."""

import re
from itertools import pairwise

from markdown_it.rules_core import StateCore

_TERM = re.compile(
    r"(?P<term>[^`:\n]{0,80}?:?[*_]{0,3}) *(?<!:)::(?!:)(?:(?<=[\s*]::)|(?<=^::)|(?=[\s*]|$)) *(?P<value>.*)"
)
_LABEL = re.compile(
    r"(?:\*\*|__|<b>)[^*_<]{1,40}(?::(?:\*\*|__|</b>)|(?:\*\*|__|</b>):)|[☐☑•]|\(?[a-z]\) |[a-z]\. |-\w|[-*+] "
)
_UNFINISHED = re.compile(r" (?:the|an?|of|and|to|with|their|your)$")
_SHORT = 45
# No editor wraps a line that is this long.
_UNWRAPPED = 125


def own_lines(state: StateCore) -> None:
    """In notes, a line that is short or starts with a label also keeps its break, as it has in Obsidian."""
    for opening, words in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type != "paragraph_open" or ("\n" not in words.content and "::" not in words.content):
            continue
        typed = words.content.split("\n")
        is_verse = all(line.startswith("| ") and line.count("|") == 1 for line in typed)
        lines = [line[2:] if is_verse else _with_term(line) for line in typed]
        kept = kept_breaks(typed) if state.env.get("keeps_lines") else set()
        for above, below in enumerate(lines[1:]):
            is_apart = lines[above] != typed[above] or below != typed[above + 1]
            is_apart = is_apart or above in kept
            if is_apart and not lines[above].endswith("\\"):
                lines[above] += "  "
        words.content = "\n".join(lines)


def kept_breaks(lines: list[str]) -> set[int]:
    """The lines of a paragraph that the author of notes ended on purpose, and did not only wrap."""
    are_entries = all(line[:1].isupper() for line in lines) and not any(line.endswith(",") for line in lines)
    if are_entries and len(lines) > 2 and sum(line.endswith(".") for line in lines) < len(lines) / 2:
        return set(range(len(lines) - 1))
    return {number for number, (above, below) in enumerate(pairwise(lines)) if _keeps_break(above, below)}


def _keeps_break(above: str, below: str) -> bool:
    if len(above) > _UNWRAPPED and above[-1].isalnum() and below[:1].isupper() and "](" not in above:
        return True
    is_in_link = above.count("[") > above.count("]")
    is_short = len(above) < _SHORT and not below[:1].islower() and not is_in_link and not _UNFINISHED.search(above)
    return is_short or bool(_LABEL.match(below)) or (above.startswith("**") and below.startswith("**"))


def _with_term(line: str) -> str:
    found = _TERM.fullmatch(line) if "::" in line else None
    if not found:
        return line
    term = found["term"]
    if term and not re.search(r"[*_<\[]", term):
        term = f"<b>{term}:</b>"
    return f"{term} {found['value']}".strip()
