"""MediaWiki's table, from `{|` to `|}`. It gives the same token as a pipe table."""

import re

from markdown_it.rules_block import StateBlock

from dicepress.markdown.rules import find_line, line_text
from dicepress.markdown.rules.pipe_table import PipeRow, push_table

_SETTINGS = re.compile(r"""\s*+(?:[\w-]++ ?= ?(?:"[^"]*"|'[^']*'|[^\s|]++)\s*+)++\|""")
_SPAN = re.compile(r"""\b(col|row)span ?= ?["']?(1[0-9]|[1-9])(?![0-9])""")


def wiki_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not line_text(state, line).startswith("{|"):
        return False
    last = find_line(state, line + 1, end, lambda text: text.startswith(("|}", "{|")))
    if last is None or line_text(state, last) != "|}":
        return False
    if silent:
        return True
    caption, typed_rows = "", list[tuple[int, list[str]]]()
    starts_row = True
    for at in range(line + 1, last):
        text = line_text(state, at)
        if text.startswith("|+"):
            caption = _words(text[2:])
        elif text.startswith("|-"):
            starts_row = True
        elif text.startswith(("|", "!")) or (text and starts_row):
            if starts_row:
                typed_rows.append((at, []))
            starts_row = False
            typed_rows[-1][1].extend(re.split(r"\|\||!!" if text[0] == "!" else r"\|\|", re.sub("^[|!]", "", text)))
        elif text:
            typed_rows[-1][1][-1] += f"<br>{text}"
    rows = _laid_out(typed_rows)
    if not rows or not line_text(state, rows[0][0]).startswith("!"):
        rows.insert(0, (line, [""]))
    width = max(len(cells) for _, cells in rows)
    header = rows[0][1]
    header += [""] * (width - len(header))
    typed = [PipeRow(at, [(cell, 1) for cell in cells], len(cells)) for at, cells in rows]
    table = push_table(state, line, last + 1, typed)
    table.markup = "ruled"
    if caption:
        table.meta["caption"] = caption
    return True


def _words(cell: str) -> str:
    settings = _SETTINGS.match(cell)
    return cell[settings.end() if settings else 0 :].strip().removeprefix("<br>")


def _laid_out(typed_rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """A cell that spans is in its first place, and its other places are empty."""
    rows, taken_until = [], dict[int, int]()
    for number, (line, typed) in enumerate(typed_rows):
        cells: list[str] = []
        for cell in typed:
            while taken_until.get(len(cells), 0) > number:
                cells.append("")
            settings = _SETTINGS.match(cell)
            spans = dict(_SPAN.findall(settings[0])) if settings else {}
            for place in range(int(spans.get("col", 1))):
                taken_until[len(cells)] = number + int(spans.get("row", 1))
                cells.append("" if place else _words(cell))
        rows.append((line, cells))
    return rows
