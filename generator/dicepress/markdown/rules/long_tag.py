"""A tag or a template's command that takes several lines, which stay one paragraph whatever is on them.

Markdown would end it at an empty line, or take the `>` that closes it for a quotation.
"""

import re

from markdown_it.rules_block import StateBlock

from dicepress.markdown.rules import line_text, push_paragraph

_TAG = re.compile(r"""<[A-Za-z][\w.-]*(?:\s+[\w:@.-]+=(?:"[^"]*"|'[^']*'|\{[^<>]*\}))*+\s*""")
_TAG_END = re.compile(r"[^<>]*>")
_SETTING = re.compile(r"[\w:@.-]+=|/?>")
_COMMANDS = (("<%", "%>"), ("{%", "%}"), ("{{<", ">}}"))
_LONGEST = 500
_LONGEST_TAG = 60


def long_tag(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_text(state, line)
    if text.startswith(("#", "|", ">", "- ", "* ", "`", "~")) or state.is_code_block(line):
        return False
    last = _tag_end(state, line, end) if _TAG.fullmatch(text) else _command_end(state, line, end)
    if last is not None and not silent:
        push_paragraph(state, line, last + 1)
    return last is not None


def _tag_end(state: StateBlock, line: int, end: int) -> int | None:
    if line + 1 >= end or not _SETTING.match(line_text(state, line + 1)):
        return None
    later = range(line + 1, min(line + _LONGEST_TAG, end))
    return next((at for at in later if _TAG_END.match(line_text(state, at))), None)


def _command_end(state: StateBlock, line: int, end: int) -> int | None:
    """The first line that leaves no command open, if this one does."""
    text = line_text(state, line)
    for opener, closer in _COMMANDS:
        if text.rfind(opener) > text.rfind(closer) and "`" not in text.rpartition(opener)[0]:
            for at in range(line + 1, min(line + _LONGEST, end)):
                later = line_text(state, at)
                if later.rfind(closer) > later.rfind(opener):
                    return at
                if opener in later.partition(closer)[0]:
                    return None
    return None
