"""Pandoc's caption: a paragraph that starts with `: ` or `Table: `, straight above or below its table."""

import re

from markdown_it.rules_block import StateBlock

from dicepress.markdown.rules import find_line, line_text
from dicepress.markdown.rules.pipe_table import pipe_table
from dicepress.markdown.rules.ruled_table import grid_table, ruled_table, tabular

_CAPTION = re.compile(r"(?:[Tt]able)?: +(\S.*)")
# As word processors number one. It keeps all its words.
_NUMBERED = re.compile(r"(?i)([*_]{0,3})((?:table|tabelle|tabla|tableau|tabell?a) [0-9][\w.-]* ?[-:–—.] .+?)\1")
_TABLE_START = re.compile(r"(?m)\A(?:.*\n)?[ \t]*(?:[-+|:][-=+|: ]{4,}$|\\begin\{tabular|\|.*\|)")
_AFTER_CAPTION = re.compile(r"#{1,6} |:::|```|~~~|[-*>] |\}\}|</div>|\\(?:new)?page")
_TABLES = (grid_table, tabular, pipe_table, ruled_table)
_MOST_LINES = 4


def caption(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The caption joins its table's token, whose `meta` has its words. `Table:` above a table is left to be a title."""
    first = line_text(state, line)
    found = _CAPTION.fullmatch(first) or _NUMBERED.fullmatch(first)
    if not found or not (stop := find_line(state, line, min(line + _MOST_LINES, end + 1), _ends_caption)):
        return False
    words = " ".join([found.groups()[-1], *(line_text(state, at) for at in range(line + 1, stop))])
    below, above = state.skipEmptyLines(stop), state.tokens[-1] if state.tokens else None
    is_over_table, last_side = _starts_table(state, below, end), state.env.get("caption_side")
    if above and above.type == "pipe_table" and above.map and "caption" not in above.meta:
        is_titled = state.env.get("titled_table") == above.map[0] and is_over_table and first[0] != ":"
        if is_titled or (found.re is _NUMBERED and last_side == "above"):
            state.env["titled_table"] = below
            return False
        # Between two tables, it stands on the same side as the caption before it or the last of the run.
        if not is_over_table or first[0] == ":" or last_side == "below" or _ends_in_caption(state, below, end):
            above.meta["caption"], above.map, state.line = words, [above.map[0], stop], stop
            state.env["caption_side"] = "below"
            return True
    state.env.update(caption_side="above", titled_table=below)
    if is_over_table and first[0] == ":" and any(rule(state, below, end, False) for rule in _TABLES):
        state.tokens[-1].meta["caption"], state.tokens[-1].map = words, [line, state.line]
        return True
    return False


def _ends_caption(text: str) -> bool:
    return not text or bool(_AFTER_CAPTION.match(text))


def _starts_table(state: StateBlock, line: int, end: int) -> bool:
    return line < end and bool(_TABLE_START.match(state.getLines(line, min(line + 2, end), 0, False)))


def _ends_in_caption(state: StateBlock, line: int, end: int) -> bool:
    """Whether the tables and captions that take turns from this line on end with a caption."""
    while _starts_table(state, line, end):
        line = _next_block(state, line, end)
        words = line_text(state, line) if line < end else ""
        if not _CAPTION.fullmatch(words) and not _NUMBERED.fullmatch(words):
            return False
        line = _next_block(state, line, end)
    return True


def _next_block(state: StateBlock, line: int, end: int) -> int:
    return state.skipEmptyLines(find_line(state, line, end, lambda text: not text) or end)
