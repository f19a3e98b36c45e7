"""Headings with no space after their hashes, in HTML or as wikis have them, and the marks that may end any heading."""

import re

from markdown_it.rules_block import StateBlock, lheading, paragraph
from markdown_it.rules_core import StateCore

from dicepress.markdown.rules import line_text

_LONGEST, _LONGEST_UNDERLINED = 200, 100
# After one hash, a single word is a tag of Obsidian's, and so is the first word of a sentence or a long line.
_TITLE = r"[A-ZÀ-ÞА-Я][^# ]* [^#]{1,100}(?<!\.)$|\[\w[^\[\]]*\]\([^()]*\)$"
_UNSPACED = re.compile(rf"(#{{2,}}+|#(?={_TITLE}))([^\W_].*|[*\[]+\w.*|(?<=#{{7}}) .+)")
# Pasted text may have a no-break or other wide space after the hashes, or a second set of hashes.
_MISTYPED = re.compile(r"(#{1,6})(?:[^\S \t]| +#{1,6}\s(?!(?:of|and|or|per)\b))\s*+([^#\s].*)")
_WRAPPED = re.compile(
    r"((?:<(?:a|/a|br|center|details|div|font|p|span|summary)\b[^<>]*+> *+|&nbsp;)++|\*{1,3}(?=.*\*$))"
    r"(#{1,6}+)(?: ++|(?<=##))(.{1,200})"
)
_HTML = re.compile(r"(?i)<h([1-6])\b[^<>]*>((?:(?!</h).)+)</h\1>")
# Two signs with no space inside them are Obsidian's highlight.
_WIKI = re.compile(r"(?!==[^=\s])(={1,6}) *+([^=]*\w[^=]*)\1")
# AsciiDoc closes none, and people who type plain text do likewise.
_UNCLOSED = re.compile(r"(={2,}+) ++([^\W\d][^=]*+)")
# `{#name .appendix}`, or an id that is stuck to the last word and lacks its hash.
_MARKS = re.compile(r"(?<!\\)(?<![^\]]\])\{:?\s*([#.][^{}]*|-(?:\s[^{}]*)?|(?<=\w\{)[a-z]+(?:-[a-z0-9]+)+)\}$")


def unspaced_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_text(state, line)
    found = None if state.is_code_block(line) else _UNSPACED.fullmatch(text) or _MISTYPED.fullmatch(text)
    if found and not silent:
        push_heading(state, line, min(len(found[1]), 6), found[2].strip().rstrip("# "))
    return found is not None


def wrapped_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A heading whose hashes follow a tag or the stars of emphasis, which stay round its words."""
    found = None if state.is_code_block(line) else _WRAPPED.fullmatch(line_text(state, line))
    # One hash may also stand for "number".
    if not found or (found[2] == "#" and ("*" in found[1] or ":" in found[3] or not found[3][0].isupper())):
        return False
    if not silent:
        push_heading(state, line, len(found[2]), found[1].replace("&nbsp;", "") + found[3])
    return True


def html_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _HTML.fullmatch(line_text(state, line))
    if found and not silent:
        push_heading(state, line, int(found[1]), found[2].strip())
    return found is not None


def wiki_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_text(state, line)
    if state.is_code_block(line) or len(text) > _LONGEST:
        return False
    found = _WIKI.fullmatch(text) or (None if silent else _UNCLOSED.fullmatch(text))
    if found and not silent:
        push_heading(state, line, min(len(found[1]), 6), found[2].strip())
    return found is not None


def underlined_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Dashes under a short line make it a heading. Under a long one, or several, they were meant as a rule."""
    if lheading(state, line, end, silent):
        opening, words = state.tokens[-3:-1]
        if opening.markup == "=" or ("\n" not in words.content and len(words.content) <= _LONGEST_UNDERLINED):
            return True
        del state.tokens[-3:]
    return paragraph(state, line, end, silent)


def push_heading(state: StateBlock, line: int, level: int, content: str) -> None:
    state.line = line + 1
    state.push("heading_open", f"h{level}", 1).map = [line, line + 1]
    words = state.push("inline", "", 0)
    words.content, words.map = content, [line, line + 1]
    state.push("heading_close", f"h{level}", -1)


def heading_marks(state: StateCore) -> None:
    """The marks leave the heading's words, and go in its `meta`."""
    for opening, words in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and (marks := _MARKS.search(words.content)):
            opening.meta["marks"] = tuple(marks[1].split())
            words.content = words.content[: marks.start()].rstrip()
