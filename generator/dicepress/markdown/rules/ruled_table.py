"""Pandoc's simple, multiline and grid tables, and LaTeX's tabular. Each gives the same token as a pipe table."""

import re
from itertools import groupby, pairwise

from markdown_it.rules_block import StateBlock

from dicepress.markdown.cell_blocks import on_one_line
from dicepress.markdown.rules import find_line, line_text
from dicepress.markdown.rules.pipe_table import PipeRow, push_table

_COLUMNS = re.compile(r"-{2,}(?: +-{2,})+|-+(?: +-+)* +-{3,}(?: +-+)*")
_DASHES = re.compile(r"-{4,}")
_BORDER = re.compile(r"\+(?:[-=: ]+\+)+")
_NOT_A_ROW = re.compile(r"#{1,6} |[>|]|[-*+] |```|:::")
_AFTER_ROWS = re.compile(r":::|#{2,6} [^\W\d]|</div>$|\}\}$|\{\{[^\s{}]+$|> \[!|\\(?:new)?page")
_TABULAR = re.compile(r"\\begin\{(tabular[x*]?|longtable|[dD]nd[tT]able)\}")
_TABULAR_RULES = re.compile(r"\\(?:hline|(?:top|mid|bottom)rule|end(?:first)?(?:head|foot))\b|^\s*\[[^\]]*\]")
_LONGEST_ROW = 40


def _typed(state: StateBlock, line: int) -> str:
    """A line with its indent, by which its columns are told."""
    return state.src[state.bMarks[line] : state.eMarks[line]].expandtabs(4).rstrip()


def _typed_anything(state: StateBlock, line: int) -> bool:
    return state.eMarks[line] - state.bMarks[line] > len("  ")


def _cut(text: str, starts: list[int]) -> list[str]:
    """A line's cells. A word that lies across the start of a column goes to the side that has most of it."""
    cuts = [0]
    for start in starts[1:]:
        left, right = text.rfind(" ", 0, start) + 1, (text + " ").find(" ", start)
        is_across = left < start < right
        cuts.append(max(cuts[-1], (left if start - left <= right - start else right) if is_across else start))
    return [text[start:end].strip() for start, end in pairwise([*cuts, None])]


def _row(line: int, pieces: list[list[str]]) -> PipeRow:
    """One row, from the cells of each of its lines."""
    cells = [on_one_line(column).replace("\\ ", "<br>").rstrip("\\") for column in zip(*pieces, strict=True)]
    return PipeRow(line, [(cell, 1) for cell in cells], len(cells))


def _is_dashes(text: str) -> bool:
    return bool(_DASHES.fullmatch(text) or _COLUMNS.fullmatch(text))


def _ends_rows(text: str) -> bool:
    return not text or _is_dashes(text) or bool(_AFTER_ROWS.match(text))


def _closing_rule(state: StateBlock, first: int, end: int) -> int | None:
    """The line of dashes that ends a table whose rows may have empty lines between them."""
    for line in range(first, end):
        text = line_text(state, line)
        if _is_dashes(text):
            return line if line + 1 >= end or not line_text(state, line + 1)[:1].isalnum() else None
        # Pandoc writes a row with nothing in it as a line of spaces.
        is_gap = (
            not text
            and state.isEmpty(line - 1)
            and not (_typed_anything(state, line) or _typed_anything(state, line - 1))
        )
        if is_gap or text.startswith(("# ", "## ", "### ", "```", ":::")):
            break
    return None


def ruled_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The columns are those of a line of dashes with gaps in it. One column has a plain rule above and below."""
    first = line_text(state, line)
    if line + 2 >= end or not (first.startswith("-") or line_text(state, line + 1).startswith("-")):
        return False
    is_topped = _is_dashes(first) and not state.isEmpty(line + 1)
    if not is_topped:
        rule = line + 1 if _COLUMNS.fullmatch(line_text(state, line + 1)) and not _NOT_A_ROW.match(first) else None
    elif _COLUMNS.fullmatch(first):
        rule = line
    else:
        stop = find_line(state, line + 1, min(line + _LONGEST_ROW, end), lambda text: not text or _is_dashes(text))
        rule = stop if stop and _COLUMNS.fullmatch(line_text(state, stop)) else line
    if rule is None or rule + 1 >= end or state.isEmpty(rule + 1):
        return False
    stop = find_line(state, rule + 1, end, _ends_rows) or end
    closing = _closing_rule(state, rule + 1, end) if is_topped else None
    body = range(rule + 1, closing or stop)
    starts = [run.start() for run in re.finditer("-+", _typed(state, rule))]
    if not body or (rule == line and not closing) or (len(starts) == 1 and not _is_one_column(state, line, body)):
        return False
    if silent:
        return True
    header = [_cut(_typed(state, at), starts) for at in range(line + 1 if is_topped else line, rule)]
    groups = [list(lines) for is_empty, lines in groupby(body, state.isEmpty) if not is_empty]
    if len(groups) == 1 and not state.isEmpty(body[-1]):
        groups = [[at] for at in body]
    rows = [_row(group[0], [_cut(_typed(state, at), starts) for at in group]) for group in groups]
    after = body.stop + 1 if body.stop < end and _is_dashes(line_text(state, body.stop)) else body.stop
    push_table(state, line, after, [_row(line, header or [[""] * len(starts)]), *rows]).markup = "ruled"
    return True


def _is_one_column(state: StateBlock, top: int, body: range) -> bool:
    """Prose between two rules is no table: a table's rules are alike, and are about as long as its rows."""
    rule, rows = line_text(state, top), [line_text(state, line) for line in body]
    fits = all(row and len(row) <= len(rule) + 10 and not _NOT_A_ROW.match(row) for row in rows)
    return fits and len(rows) > 1 and line_text(state, body.stop) == rule


def grid_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if line + 2 >= end or not _BORDER.fullmatch(line_text(state, line)) or line_text(state, line + 1)[:1] != "|":
        return False
    if silent:
        return True
    stop = find_line(state, line, end, lambda text: not text.startswith(("+-", "+=", "+:", "+ ", "|"))) or end
    borders = {at: text for at in range(line, stop) if (text := line_text(state, at)).startswith("+")}
    corners = [at for at, mark in enumerate(max(borders.values(), key=lambda text: text.count("+"))) if mark == "+"]
    groups = [list(lines) for is_border, lines in groupby(range(line, stop), borders.__contains__) if not is_border]
    is_headed = any("=" in border for border in borders.values())
    # A database or a script draws one border under the header, and none between the rows.
    if not is_headed and len(groups) == 2 and len(groups[0]) == 1 and len(groups[1]) > 2:
        groups, is_headed = [groups[0], *([at] for at in groups[1])], True
    rows = [_row(group[0], [_grid_cells(line_text(state, at), corners) for at in group]) for group in groups]
    header = [] if is_headed else [_row(line, [[""] * (len(corners) - 1)])]
    push_table(state, line, stop, header + rows).markup = "ruled"
    return True


def _grid_cells(text: str, corners: list[int]) -> list[str]:
    """A cell that spans columns is in the first of them."""
    cells = [""] * (len(corners) - 1)
    bars = [bar.start() for bar in re.finditer(r"(?<!\\)\|", text)]
    if len(bars) == len(corners):
        return [text[start + 1 : end].strip() for start, end in pairwise(bars)]
    starts = [(column, at) for column, at in enumerate(corners[:-1]) if text[at : at + 1] in ("|", "+")] or [(0, 0)]
    for (column, start), (_, end) in pairwise([*starts, (0, len(text))]):
        cells[column] = re.sub(r"^[-=+]{3,}$", "", text[start + 1 : end].strip("| "))
    return cells


def tabular(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _TABULAR.match(line_text(state, line))
    closer = f"\\end{{{found[1]}}}" if found else ""
    last = find_line(state, line + 1, end, lambda text: closer in text or bool(_TABULAR.match(text))) if found else None
    if not found or last is None or not line_text(state, last).endswith(closer):
        return False
    if silent:
        return True
    text = "\n".join(line_text(state, at) for at in range(line, last + 1)).removesuffix(closer)
    text = re.sub(r"(?<![\\\d])%.*", "", text)
    settings = re.compile(r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*+\})*+\}|\[[^\]]*\])*+").match(text, found.end())
    assert settings
    rows, at = [], line + text.count("\n", 0, settings.end())
    for typed in text[settings.end() :].split("\\\\"):
        spread = re.sub(r"(\\multicolumn\{([1-9])\}[^&]*)", lambda span: span[1] + "&" * (int(span[2]) - 1), typed)
        cells = [" ".join(cell.split()) for cell in re.split(r"(?<!\\)&", _TABULAR_RULES.sub("", spread))]
        if any(cells):
            quoted = [re.sub(r"``(.*?)''", r"“\1”", cell) for cell in cells]
            rows.append(_row(at + typed.count("\n", 0, len(typed) - len(typed.lstrip())), [quoted]))
        at += typed.count("\n")
    push_table(state, line, last + 1, rows or [_row(line, [[""]])]).markup = "ruled"
    return True
