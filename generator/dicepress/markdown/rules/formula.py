"""A formula on lines of its own, which stays one paragraph though a line may be empty or start with a minus."""

from markdown_it.rules_block import StateBlock

from dicepress.markdown.rules import find_line, line_text, push_paragraph

_CLOSERS = {"$$": "$$", "\\[": "\\]", "```math": "```"}
_LONGEST = 30


def formula(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_text(state, line)
    closer = "$$" if text.startswith("$$\\") and text.count("$$") == 1 else _CLOSERS.get(text)
    if not closer or not state.env.get("is_notes") or line + 1 >= end or state.isEmpty(line + 1):
        return False
    last = find_line(
        state, line + 1, min(line + _LONGEST, end), lambda later: later.startswith(":::") or closer in later
    )
    if last is None or not line_text(state, last).endswith(closer):
        return False
    if not silent:
        push_paragraph(state, line, last + 1)
    return True
