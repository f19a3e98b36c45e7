"""How far a secret runs when it is marked by a comment beside its author's own label, such as "GM only"."""

import re
from collections.abc import Iterator

from dicepress.markdown.comments import MASK, masked
from dicepress.markdown.label_words import hides_the_rest, is_label
from dicepress.markdown.typed_lines import FENCE, TypedLine, closes_fence, heading_level, line_at, lines_after

SECRET_PASSAGE = "<!-- dicepress: secret -->"
SECRET_FILE = "<!-- dicepress: secret file -->"
OPEN_PASSAGE = "<!-- dicepress: open -->"
"""Keeps a line that looks like a label from being taken for one."""
LABEL_MARKS = re.compile(r"<!-- dicepress: secret(?: file)? -->")
FIELD = re.compile(r"[^\w\[(]{0,8}(\w[^:\n]{0,40}?)[*_ ]*::?[*_]*(?:</\w+>)*(?:\s+|$)")
"""Matches the start of a line such as `**Wants:** gold`."""
_OPENER = re.compile(r"(?i):{3,} *[^\s:]|\{\{(?!.*\}\})|<(div|aside|details|section)\b(?!.*</\1>)")
_CLOSER = re.compile(r"(?i):{3,}$|\}\}$|</(?:div|aside|details|section)>")
_RULE = re.compile(r"(?:[-*_] ?){3,}")
_ITEM = re.compile(r"(?:[-*+]|[0-9]+[.)])\s")
_BOLD_LINE = re.compile(r"(?:\*\*|__|<b>)[^*_<]{1,60}(?:\*\*|__|</b>):?")
_TRAILING = re.compile(rf"[\s\\#{MASK}]*(?:\{{[^{{}}]*\}}|\^[\w-]+)?\s*")
_BRACKETS = {"(": ")", "[": "]"}


def labelled_passages(text: str, comments: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The start and end of what each of these marks hides."""
    if not LABEL_MARKS.search(text):
        return
    shown, starts, end_of_last = masked(text, comments), {start for start, _ in comments}, 0
    for mark in LABEL_MARKS.finditer(text):
        if text[mark.start() - 1 : mark.start()] == "`":
            continue
        if mark[0] == SECRET_FILE:
            yield 0, len(text)
            return
        is_commented_out = shown[mark.start()] == MASK and mark.start() not in starts
        line = line_at(shown, mark.start())
        if not is_commented_out and (line.end >= end_of_last or heading_level(shown, line)):
            start, end = _passage(shown, mark, line)
            end_of_last = max(end, end_of_last)
            yield start, _short_of_closing_fence(shown, start, end)


def _short_of_closing_fence(text: str, start: int, end: int) -> int:
    """A passage that ends a fenced box leaves the box its end."""
    last = line_at(text, end)
    is_fence = last.start > start and bool(FENCE.fullmatch(last.text))
    return last.start - 1 if is_fence and len(FENCE.findall(text, start, end)) % 2 else end


def _passage(text: str, mark: re.Match[str], line: TypedLine) -> tuple[int, int]:
    """A mark at the end of a line hides all that the line heads. One within a line hides what follows it."""
    if not _TRAILING.fullmatch(text, mark.end(), line.end):
        return mark.start(), _end_of_brackets(text, mark.end(), line) or _end_of_paragraph(text, line)
    if fence := FENCE.match(line.text):
        return line.start, _end_of_fence(text, line, fence[0])
    if hides_the_rest(line.text) and not line.quotes:
        return line.start, _last(line, _in_same_box(text, line)).end
    if level := heading_level(text, line):
        return line.start, _end_of_section(text, line, level)
    if _OPENER.match(line.text):
        last = _last(line, _in_same_box(text, line))
        closer = next(lines_after(text, last), last)
        return line.start, closer.end if _CLOSER.match(closer.text) else last.end
    if is_item(text, line) or line.text.startswith(("!!!", "???")):
        return line.start, _end_of_item(text, line)
    if line.quotes and not line.text.startswith("|"):
        return line.start, _last(line, _in_same_box(text, line)).end
    if is_label(line.text) or _is_empty_field(line.text):
        return line.start, _end_of_section(text, line, None)
    return line.start, _end_of_paragraph(text, line)


def is_item(text: str, line: TypedLine) -> bool:
    return bool(_ITEM.match(text[line.start : line.end].lstrip("> \t")))


def _is_empty_field(words: str) -> bool:
    field = FIELD.match(words)
    return field is not None and not re.search(r"\w", words[field.end() :])


def _last(line: TypedLine, later: Iterator[TypedLine]) -> TypedLine:
    return max(later, default=line)


def _in_same_box(text: str, first: TypedLine) -> Iterator[TypedLine]:
    """The later lines, up to the end of the quotation or box that the first is in or opens."""
    depth, fence, above = 0, "", first
    for line in lines_after(text, first):
        is_blank = not text[line.start : line.end].strip("> \t")
        if line.quotes < first.quotes and (is_blank or not above.text):
            return
        if fence:
            fence = "" if line.text.startswith(fence) else fence
        elif found := FENCE.match(line.text):
            fence = found[0]
        elif _OPENER.match(line.text):
            depth += 1
        elif _CLOSER.match(line.text):
            if not depth:
                return
            depth -= 1
        # What is fenced can end nothing.
        yield line._replace(text="code") if fence else line
        above = line


def _end_of_section(text: str, first: TypedLine, level: int | None) -> int:
    """A label that is no heading has no level. It runs to any heading or rule, or to a line set as it is."""
    end, has_body = first.end, False
    for line in _in_same_box(text, first):
        later_level = heading_level(text, line) if line.quotes <= first.quotes and line.text != "code" else None
        if level and later_level and later_level <= level:
            break
        is_like_first = bool(_BOLD_LINE.fullmatch(first.text) and _BOLD_LINE.fullmatch(line.text))
        is_like_first = is_like_first and (":" in first.text) == (":" in line.text) and not is_item(text, line)
        if not level and has_body and (later_level or is_like_first or _RULE.fullmatch(line.text)):
            break
        if not level and later_level:
            if ":" in first.text:
                break  # It is a field that was never filled in.
            level = later_level
        if line.text or text[line.start : line.end].strip():
            end, has_body = line.end, has_body or not _RULE.fullmatch(line.text)
    return end


def _end_of_fence(text: str, first: TypedLine, marks: str) -> int:
    for line in lines_after(text, first):
        if first.quotes and not line.quotes:
            return line.start - 1
        if closes_fence(line, first, marks):
            return line.end
    return len(text)


def _end_of_item(text: str, first: TypedLine) -> int:
    """An item takes what is indented under it, which is how Notion exports a toggle."""

    def margin(line: TypedLine) -> int:
        typed = text[line.start : line.end].expandtabs(4)
        return len(typed) - len(typed.lstrip("> "))

    end = first.end
    for line in _in_same_box(text, first):
        runs_on = line.start == end + 1 and not is_item(text, line) and not heading_level(text, line)
        if line.text and margin(line) <= margin(first) and not runs_on:
            break
        end = line.end if line.text else end
    return end


def _end_of_paragraph(text: str, first: TypedLine) -> int:
    """One of a run of fields takes only its own lines. A paragraph that ends in a colon takes the next too."""
    above = line_at(text, first.start - 1) if first.start else first._replace(text="")
    is_among_fields, last = bool(FIELD.match(above.text) and FIELD.match(first.text)), first
    is_in_list = is_item(text, first)
    for line in _in_same_box(text, first):
        if not line.text and last.text.rstrip("*_ ").endswith(":"):
            continue
        if not text[line.start : line.end].strip("> \t") or line.text.startswith("# "):
            break
        is_next_item = is_in_list and is_item(text, line) and line.indent <= first.indent
        if is_next_item or line.text.startswith("##") or (is_among_fields and FIELD.match(line.text)):
            break
        last = line
    return last.end


def _end_of_brackets(text: str, at: int, line: TypedLine) -> int | None:
    """The end of the brackets that open here, if they close on this line."""
    opener, depth = text[at : at + 2].lstrip("\\")[:1], 0
    if opener in _BRACKETS:
        for bracket in re.compile(rf"\{opener}|\{_BRACKETS[opener]}").finditer(text, at, line.end):
            depth += 1 if bracket[0] == opener else -1
            if not depth:
                return bracket.end() if ":" in text[at : bracket.end()].rstrip(":)]*_\\ ") else None
    return None
