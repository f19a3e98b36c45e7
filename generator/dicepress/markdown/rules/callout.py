"""The first line of one of Obsidian's callouts: `> [!note] Title`."""

import re

from markdown_it.rules_block import StateBlock

from dicepress.markdown.rules import line_text, push_block

_CALLOUT = re.compile(r"\[!\s*(([\w-]+)[^\]|]*+)[^\]]*+(?:\](?!\()|$)[-+]?\s*(?:#{1,6} ++(?!of\b))?(.*)")


def callout(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if silent or not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    if found := _CALLOUT.fullmatch(line_text(state, line)):
        name, kind, title = found[1].strip(), found[2], found[3]
        if name.lower() == "read aloud":
            name = kind = "read-aloud"
        # A name of several words is the title, unless there is another.
        push_block(state, "callout", line, line + 1, title or (name if name != kind else ""), kind)
    return found is not None
