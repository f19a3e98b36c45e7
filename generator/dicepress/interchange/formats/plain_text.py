"""Plain text as Markdown, line for line. Only the marks that people type to shape it keep a meaning."""

import re
from collections.abc import Set
from itertools import groupby

from dicepress.interchange.formats.typed_markdown import with_emphasis
from dicepress.interchange.formats.word_tables import ITEM_OR_FIELD
from dicepress.interchange.transcript import escaped
from dicepress.markdown.audience import has_secret
from dicepress.markdown.secret_labels import labels_in

# Plain text has no headings, so people type `*** Camp ***` or `== Camp ==`.
_DECORATED_TITLE = re.compile(r"([*=~-])\1++ *+(\w[^*=~]{0,80}?)\1{2,}+|={2,}+ ++([^\W\d][^=]{0,80}+)")
_STARRED = re.compile(r"(\*{2,}+ *+|\*(?![0-9]))(\w[^*]*+)")
_FOOTNOTE_MARK = re.compile(r"(?m)^[^*\n]*+(?<=\S)\*++(?!\w)")
_EMPHASISED = re.compile(r"(?<![\w*])(\*{2,3}|\*(?![0-9]))\w[^*\n]{0,200}+(?<! )\1")
# A backslash in such a place is one of Markdown's, and no part of a path.
_ESCAPE = re.compile(r"(?<![^\s0-9(])\\(?=[-+.!=#)])|\\(?=[.!](?!\S))")
_RULE = re.compile(r"(?:[-=*~─━═] ?){3,}+")
_FIELD = re.compile(r"[^\W\d][\w ]{0,20}: \S")
_LONGEST_TITLE = 80
_FEWEST_ROWS = 3


def as_markdown(text: str, taken: Set[int]) -> str:
    """`taken` are the indexes of the lines that are already read as tables."""
    has_footnotes = bool(_FOOTNOTE_MARK.search(text))
    typed = [line.strip() for line in text.split("\n")]
    lines = [_line(line, has_footnotes) for line in typed]
    for at, line in enumerate(typed):
        if _RULE.fullmatch(line):
            lines[at] = _rule(line, typed[max(at - 2, 0) : at])
            if at > 1 and lines[at] != "***" and lines[at - 2] == "***":
                lines[at - 2] = ""  # The title has a rule over it too.
    for has_tabs, run in groupby(range(len(typed)), lambda at: "\t" in typed[at]):
        indexes = list(run)
        if has_tabs and taken.isdisjoint(indexes) and (rows := _table_rows([typed[at] for at in indexes])):
            lines[indexes[0] : indexes[-1] + 1] = rows
    return "\n".join(lines)


def is_shaped(lines: list[str]) -> bool:
    """Whether lines have titles, rules, columns or fields, and so are no bare list of results."""
    has_marks = any(_RULE.fullmatch(line) or _DECORATED_TITLE.fullmatch(line) for line in lines)
    return has_marks or sum(bool(_FIELD.match(line)) or "\t" in line for line in lines) > len(lines) / 2


def _rule(line: str, above: list[str]) -> str:
    """A rule underlines a short line that stands alone, which is then a heading. Any other divides the text."""
    before, title = ["", "", *above][-2:]
    is_alone = not before or _RULE.fullmatch(before)
    is_title = is_alone and 0 < len(title) <= _LONGEST_TITLE and not _RULE.fullmatch(title) and " " not in line
    return ("===" if line[0] in "=═" else "---") if is_title else "***"


def _table_rows(lines: list[str]) -> list[str]:
    """The rows of a table whose columns are lined up with tabs, as many as it takes. A typed list has none."""
    rows = [re.split(r"\s{3,}+|\s?\t\s?", line) for line in lines]
    width = max(map(len, rows))
    if len(rows) < _FEWEST_ROWS or len(rows[0]) < width or sum(len(row) == width for row in rows) < 2 * len(rows) / 3:
        return []
    # A label or mark hides the rest of its paragraph, but only the rest of its cell.
    if ITEM_OR_FIELD.fullmatch(rows[0][0]) or any(has_secret(line) or any(labels_in(line)) for line in lines):
        return []
    return ["| " + " | ".join(map(_words, row)) + " |" for row in rows]


def _line(line: str, has_footnotes: bool) -> str:
    if title := _DECORATED_TITLE.fullmatch(line):
        return f"## {_words((title[2] or title[3]).strip())}"
    if not has_footnotes and (starred := _STARRED.fullmatch(line)):
        is_title = starred[1] != "*" and len(line) <= _LONGEST_TITLE
        return f"**{_words(starred[2])}**" if is_title else f"* {_words(starred[2])}"
    # The marks of a heading, a bullet and a rule mean the same in plain text.
    marks = re.match(r"#{1,6} |\* (?!.*(?<!\*)\*$)|[-=]+$|", line)
    kept = marks[0] if marks else ""
    return kept + _words(line.removeprefix(kept))


def _words(text: str) -> str:
    words = escaped(_ESCAPE.sub("", text))
    return with_emphasis(words) if _EMPHASISED.search(text) else words
