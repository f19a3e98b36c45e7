"""Markdown that was pasted into a word processor, as from a chat. Its marks are read if the file clearly has some."""

import re

from dicepress.markdown.audience import has_secret
from dicepress.markdown.secret_labels import labels_in
from dicepress.problems import Text

# Each of these is as it is escaped in a transcript.
_HEADING = r"\\?#{1,6} (?=\S)"
_TABLE_RULE = re.compile(r"(?:\\\| ?:?-{2,}:? ?){2,}\\\|")
_EMPHASIS = re.compile(r"(?<![\w*])((?:\\\*){1,3})(?=[^\s\\])((?:[^\\]|\\[^*]){1,300}?)(?<![^:]\s)\1(?!\w|\\\*)")
_BEFORE_BLOCK = re.compile(rf"(?<!\\)<br> ?(?={_HEADING}|\\\||- |\\\* |[0-9]{{1,3}}\. |\\?-{{3,}}(?:<br>|$))")
_ONE_LINE_BLOCK = re.compile(rf"{_HEADING}|\\\||\\?-{{3,}}(?:<br>|$)")
_FEWEST_HEADINGS = 2
_FEWEST_BOLD = 3


def with_typed_markdown(lines: list[Text]) -> list[Text]:
    text = "\n".join(lines)
    headings = len(re.findall(r"(?m)(?:^\\#|<br> ?\\?#)#{1,5} \S", text))
    bold = sum(found[1] == r"\*\*" for found in _EMPHASIS.finditer(text))
    if headings < _FEWEST_HEADINGS and bold < _FEWEST_BOLD and not _TABLE_RULE.search(text):
        return lines
    typed = [Text(each, line.where) for line in lines for each in _unescaped(line)]
    return [line for at, line in enumerate(typed) if line or not _is_between_rows(typed, at)]


def _is_between_rows(lines: list[Text], at: int) -> bool:
    """Whether an empty line is there only because each row of a table was a paragraph."""
    above, _, below, _, further = (lines[each] if 0 <= each < len(lines) else "" for each in range(at - 1, at + 4))
    is_next_header = any(re.match(r"\| ?:?--", each) for each in (further, *lines[at + 2 : at + 3]))
    return above.startswith("|") and below.startswith("|") and not is_next_header


def with_emphasis(line: str) -> str:
    """An escaped line in which stars round words are emphasis again."""
    return _EMPHASIS.sub(lambda found: (stars := found[1].replace("\\", "")) + found[2] + stars, line)


def _unescaped(line: str) -> list[str]:
    line = with_emphasis(line)
    if wrapped := re.fullmatch(rf"(?:<[bi]>)+({_HEADING}[^<>]*)(?:</[bi]>)+", line):
        line = wrapped[1]
    elif line.startswith("#"):
        return [re.sub(rf"^(#+ ){_HEADING}", r"\1", line)]
    # A secret, a real table and a box must each stay in one piece.
    if line.startswith(("<t", ">", " ")) or ("<br>" in line and (has_secret(line) or any(labels_in(line)))):
        return [line]
    made: list[str] = []
    for block in _BEFORE_BLOCK.split(line):
        first, rest = block, ""
        if _ONE_LINE_BLOCK.match(block) and (end := re.search(r"(?<!\\)<br>", block)):
            first, rest = block[: end.start()], block[end.end() :]
        is_more_rows = bool(made) and made[-1].startswith("|") and first.startswith(r"\|")
        made += [""] if made and not is_more_rows else []
        made += [_with_block_marks(first), *(["", rest] if rest else [])]
    return made


def _with_block_marks(line: str) -> str:
    if line.startswith(r"\|"):
        return line.replace(r"\|", "|").replace(r"\<br>", "<br>")
    if re.fullmatch(r"\\?-{3,}", line):
        return "***"
    return re.sub(r"^\\(?=#{1,6} |\* )", "", line)
