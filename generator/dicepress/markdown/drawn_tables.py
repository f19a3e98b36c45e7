"""Tables in a plug-in's fence, or with other signs for their pipes, as pipe tables. They are mended line for line."""

import re

from dicepress.markdown.comments import CODE, COMMENT_MARK
from dicepress.markdown.rules.pipe_table import is_rule
from dicepress.markdown.secrets import MARK

_TABLE_FENCE = re.compile(r"(?s)(?P<opener>[ >]*+(?:`{3,}+|~{3,}+)) ?(?:tx|sheet)(?P<rest>(?: [^\n]*+)?\n.*)")
# Sheets Extended has settings above the table, and a cell's style after a tilde.
_SETTINGS = re.compile(r"""[{}]|---\s*+$|["']?[\w-]++["']? ?:""")
_CELL_STYLE = re.compile(r"(?<!~)~ ?(?:\.[A-Za-z][\w-]*+ ?|\{[^{}|]*+\} ?)++ *+(?=\|)")
_MERGED_CELL = re.compile(r"(?<=\|) *+< *+(?=\|)")
_CAPTION = re.compile(r"\[([^\[\]]++)\](?:\[[^\[\]]*+\])?\s*+")

_BARS = "｜│┃║"
_OTHER_BAR = re.compile(rf"[{_BARS}]|\^ *+\n\|")
_DRAWN = re.compile(rf"{CODE}|(?m:(?P<drawn>(?:^ {{0,3}}+[｜\u2500-\u257f].*+\n?){{2,}}+)|^(?P<head>\^.++)(?=\n\|))")
_BORDER = re.compile(r"[\u2500-\u257f｜\s:：－-]*+")
_FEWEST_BARS = 3


def with_tables_unfenced(text: str) -> str:
    """The fences of Table Extended and Sheets Extended become ones that only hold Markdown together."""
    return re.sub(CODE, _unfenced, text) if re.search("[`~] ?(?:tx|sheet)", text) else text


def _unfenced(code: re.Match[str]) -> str:
    found = _TABLE_FENCE.fullmatch(code[0])
    first, *lines = found["rest"].split("\n") if found else [""]
    bare = [line.lstrip(" >") for line in lines]
    if not found or not any(map(is_rule, bare)):
        return code[0]
    start = next(number for number, line in enumerate(bare) if "|" in line)
    for number, line in enumerate(bare):
        margin = lines[number].removesuffix(line)
        if MARK.search(line) or COMMENT_MARK.search(line):
            continue
        if number < start and _SETTINGS.match(line):
            lines[number] = margin
        elif caption := _CAPTION.fullmatch(line):
            lines[number] = f"{margin}Table: {caption[1]}"
        else:
            lines[number] = margin + _MERGED_CELL.sub(" ", _CELL_STYLE.sub("", line))
    return "\n".join([f"{found['opener']}col{first}", *lines])


def with_pipes_for_bars(text: str) -> str:
    """A table may be drawn with a terminal's lines, be typed with wide bars, or have DokuWiki's `^` in its header."""
    return _DRAWN.sub(_piped, text) if _OTHER_BAR.search(text) else text


def _piped(found: re.Match[str]) -> str:
    if found["head"]:
        is_header = found["head"].rstrip().endswith("^") and found["head"].count("^") >= _FEWEST_BARS
        return found[0].replace("^", "|") if is_header else found[0]
    lines = [line.strip() for line in (found["drawn"] or "").split("\n")]
    rows = {at: re.split(f"[{_BARS}]", line) for at, line in enumerate(lines) if not _BORDER.fullmatch(line)}
    widths = {len(cells) for cells in rows.values()}
    are_closed = all(not cells[0] and not cells[-1] for cells in rows.values())
    # A map or a diagram has rows of several widths, or lines inside its cells.
    has_drawing = any(re.search("[\u2500-\u257f]", cell) for cells in rows.values() for cell in cells)
    if len(rows) < 2 or len(widths) > 1 or max(widths) <= _FEWEST_BARS or not are_closed or has_drawing:
        return found[0]
    rule, first, last = "|---" * (max(widths) - 2) + "|", min(rows), max(rows)
    piped = [rule if first < at < last else "" for at in range(found[0].count("\n") + 1)]
    for at, cells in rows.items():
        piped[at] = "|".join(cell.replace("|", "\\|") for cell in cells)
    return "\n".join(piped)
