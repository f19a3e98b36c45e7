"""Pipe tables, with or without their outer pipes and their rule."""

import re
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from dicepress.markdown.rules import line_text, push_block, push_paragraph
from dicepress.markdown.tags import TAG

_LABELLED_LINK = re.compile(r"\[\[[^\[\]|\\]*+\|[^\[\]|]*+\]\]")
_PIPED_LINK = r"\[[^\[\]|]{1,99}+(?<! )\|[^\[\]|]{1,99}+\]\([^()|]{1,99}+\|[^()|]{1,99}+\)"
_CELL = re.compile(rf"((?:[^|\\\[]++|{_LABELLED_LINK.pattern}|{_PIPED_LINK}|\[|\\.?)*+)(\||$)")
# The id of a block, or the end of one of Homebrewery's, that was typed on a table's last line.
_AFTER_ROW = re.compile(r"(?<=[^\\]\|) ?(?:\^[A-Za-z0-9][\w-]++|\}\})$")
_LONGEST_SPAN = 200
_TALLEST_ROW = 40
_LONGEST_KEY = 30
_LONE_ROW = re.compile(r"\|[^|\w]*+\w[^|]*+\|(?:[^|]*\|)++[^|]*")
_BETWEEN_ROWS = re.compile(r"(?<=\|) ?<br ?/?> ?(?=\|)")
_CARRIED = re.compile(r"^[^^]*(?<!\\)\^$|^\^\^$")
# The dashes on each side of a heading that spans columns.
_FLOURISH = re.compile(r"^[-–—─]++ ?(?=.*[-–—─]$)|(?<![-–—─]) ?[-–—─]++$")
_RULE = re.compile(r"(?:[|:+=\s–—-]|(?<=-)[0-9]{1,3}%(?=[-:]))*")
_HEADING = re.compile(r"#{1,6} [^|]")
_LIST_ITEM = re.compile(r"(?:[-*+]|\d+[.)])\s")
# Converters from LaTeX leave its shading in the cells, and those from wikis their marks of alignment.
_SHADING = re.compile(r"\\(?:row|cell)color\{[^{}]*\}")
_ALIGNMENT = re.compile(r"(?<=\|\|)[<>=~](?= )")


class PipeRow(NamedTuple):
    """`cells` pairs each cell's Markdown with its column in the line. `typed` counts them by bare pipes alone."""

    line: int
    cells: list[tuple[str, int]]
    typed: int


def pipe_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The token's `meta` has its rows, without the rules."""
    first = line_text(state, line)
    if "|" not in first or first.startswith((">", "```", "~~~")) or _HEADING.match(first):
        return False
    if _LIST_ITEM.match(first) and line + 1 < end and state.sCount[line + 1] > state.sCount[line]:
        return False
    is_notes = bool(state.env.get("is_notes"))
    if is_notes and (run_together := _rows_in_one_line(first, line)):
        if not silent:
            push_table(state, line, line + 1, run_together)
        return True
    opening = [line_text(state, at) for at in range(line, min(line + 3, end))]
    is_spaced = is_notes and opening[1:2] == [""] and is_rule(opening[-1])
    is_ruled = is_spaced or is_rule("".join(opening[1:2]))
    if not (is_ruled or _are_rows(opening) or (is_notes and _are_rough_rows(opening, is_under_text=silent))):
        return False
    if silent:
        # A table that starts in a quotation goes on in it, though its later lines lack the `>`.
        return is_ruled or state.parentType != "blockquote" or "|" not in line_text(state, line - 1)
    rows: list[PipeRow] = []
    at, width = line, 0
    while at == line or (at < end and _carries_on(state, at)):
        text, last = _row_text(state, at, end, width) if is_notes else (line_text(state, at), at)
        cells = split_cells(text, state.bMarks[at] + state.tShift[at] - state.src.rfind("\n", 0, state.bMarks[at]))
        if is_rule(text) and (at == line + 1 or re.search("--|==|:-", text)):
            width = max(width, len(cells))
            if at == line + 2 and len(rows) == 2 and any(_CARRIED.search(cell) for cell, _ in rows[1].cells):
                rows = [_one_header(*rows)]
        else:
            width = len(cells) if at == line else width
            if is_notes and _spans_table(cells):
                cells[1:] = [("", column) for _, column in cells[1:]]
            rows.append(PipeRow(at, cells, len(cells) + len(_LABELLED_LINK.findall(text))))
        at = last + 1
        if is_notes and is_ruled and ((is_spaced and at == line + 1) or _resumes(state, at, end, width)):
            at += 1
    if rows:
        push_table(state, line, at, _with_spans_joined(_fitted(rows, width) if is_ruled else rows))
    else:
        push_paragraph(state, line, at)
    return True


def _spans_table(cells: list[tuple[str, int]]) -> bool:
    """Sheets Extended joins a cell of `<` to the one on its left. Only several after some words cannot mean "less"."""
    first, *later = (cell for cell, _ in cells)
    return len(later) > 1 and set(later) == {"<"} and bool(re.search(r"[^\W\d]{3}", first))


def _rows_in_one_line(text: str, line: int) -> list[PipeRow]:
    """The rows of a table whose lines were joined by `<br>`, or as an editor does when it wraps a paragraph."""
    if not text.startswith("|") or "--" not in text:
        return []
    cells = split_cells(_BETWEEN_ROWS.sub(lambda found: " " * len(found[0]), text), 1)
    rule = [index for index, (cell, _) in enumerate(cells) if re.fullmatch(":?-{2,}:?", cell)]
    width = len(rule)
    if width < 2 or rule != list(range(width + 1, 2 * width + 1)) or len(cells) <= 2 * width + 1:
        return []
    if any(cell for cell, _ in cells[width :: width + 1]):
        return []
    rows = [cells[start : start + width] for start in range(0, len(cells), width + 1)]
    return [PipeRow(line, row, len(row)) for row in (rows[0], *rows[2:])]


def _row_text(state: StateBlock, line: int, end: int, width: int) -> tuple[str, int]:
    """A row and its last line. Notion exports a cell's line breaks as they are, so a row may take several lines."""
    text = line_text(state, line)
    if not width or not text.startswith("|") or text.endswith("|"):
        return text, line
    lines = [text]
    for at in range(line + 1, min(line + _TALLEST_ROW, end)):
        lines.append(line_text(state, at))
        is_next_row = lines[-1].startswith("|") and lines[-1] != "|" and at == line + 1
        if is_next_row or lines[-1].startswith(("#", ">", "{{", "<", ":::")):
            break
        if lines[-1].endswith("|"):
            whole = "<br>".join(filter(None, lines))
            return (whole, at) if len(split_cells(whole, 0)) == width else (text, line)
    return text, line


def _resumes(state: StateBlock, line: int, end: int, width: int) -> bool:
    """Whether this line is empty, and the next is one more row of the same table and not the head of another."""
    if line + 1 >= end or line_text(state, line):
        return False
    row, *later = (line_text(state, at) for at in range(line + 1, min(line + 4, end)))
    is_row = row.startswith("|") and len(split_cells(row, 0)) == width and not is_rule(row)
    return is_row and not is_rule(next(filter(None, later), ""))


def _fitted(rows: list[PipeRow], width: int) -> list[PipeRow]:
    """Rows with too many cells lose them to their neighbours, unless most have them: then the header is too short."""
    too_long = [row for row in rows if any(cell for cell, _ in row.cells[width:])]
    is_split = any(_is_open(cell) for row in too_long for cell, _ in row.cells)
    if len(too_long) > max(len(rows) / 2, 2) and not is_split:
        return rows
    lines = {row.line for row in too_long}
    return [row._replace(cells=_rejoined(row.cells, width)) if row.line in lines else row for row in rows]


def _are_rough_rows(lines: list[str], is_under_text: bool) -> bool:
    """Whether lines of notes are one row by itself, or three rows with neither a rule nor outer pipes."""
    first = lines[0]
    if first.startswith("|"):
        is_alone = not is_under_text and not any(lines[1:2])
        return bool(_LONE_ROW.fullmatch(first)) and (is_alone or first.endswith("|"))
    if is_under_text:
        return False
    widths = {len(split_cells(text, 0)) for text in lines}
    are_short = all(len(text.partition("|")[0]) < _LONGEST_KEY and not _LIST_ITEM.match(text) for text in lines)
    is_in_marks = re.search(r"[`$<{]|\[[^\]]*\|", first)
    return len(lines) == 3 and len(widths) == 1 and widths != {1} and are_short and not is_in_marks


def _are_rows(lines: list[str]) -> bool:
    """Whether these lines open a table that has no rule. Two are enough if they have the same cells and outer pipes."""
    if len(lines) == 3 and all(text.startswith("|") for text in lines):
        return any(text.count("|") > 1 for text in lines)  # Pandoc's lines of verse have one each.
    are_closed = len(lines) > 1 and all(text.startswith("|") and text.endswith("|") for text in lines[:2])
    return are_closed and lines[0].count("|") > 2 and lines[0].count("|") == lines[1].count("|")


def push_table(state: StateBlock, first: int, end: int, rows: list[PipeRow]) -> Token:
    token = push_block(state, "pipe_table", first, end, state.getLines(first, end, 0, False))
    token.meta["rows"] = rows
    return token


def _one_header(top: PipeRow, bottom: PipeRow) -> PipeRow:
    """Homebrewery's header of two rows, in which an empty cell of the first is spanned from its left."""
    cells, above = [], ""
    for index, (cell, column) in enumerate(bottom.cells):
        own = _FLOURISH.sub("", top.cells[index][0]) if index < len(top.cells) else ""
        above = own if own or _CARRIED.search(cell) else above
        cells.append((f"{above} {cell.rstrip('^ ')}".strip(), column))
    return PipeRow(top.line, cells, len(cells))


def _with_spans_joined(rows: list[PipeRow]) -> list[PipeRow]:
    """In Homebrewery, a cell that ends in `^|` carries on the cell above it.

    A row of only such cells is no row. In any other, the spanning cell is repeated, since it holds for that row too.
    """
    joined: list[PipeRow] = []
    # For each column, the rows that its latest cell spans.
    spans: dict[int, list[PipeRow]] = {}
    for row in rows:
        carried = [
            bool(_CARRIED.search(cell)) and index in spans and len(spans[index]) < _LONGEST_SPAN
            for index, (cell, _) in enumerate(row.cells)
        ]
        is_row = not any(carried) or any(cell and not carried[index] for index, (cell, _) in enumerate(row.cells))
        for index, (cell, _) in enumerate(row.cells):
            if not carried[index]:
                spans[index] = [row] if is_row else spans.get(index, [])
                continue
            above, more = spans[index], cell.rstrip("^ ")
            whole = f"{above[-1].cells[index][0]} {more}".strip() if above else more
            above += [row] if is_row else []
            for each in above if more else above[-1:]:
                each.cells[index] = (whole, each.cells[index][1])
        if is_row:
            joined.append(row)
    return joined


def is_rule(text: str) -> bool:
    """A template's loop over the rows may start on the rule's line."""
    text = text.partition("{%")[0] if text.endswith("%}") else text
    return "|" in text and ("-" in text or "==" in text or ":" in text) and bool(_RULE.fullmatch(text))


def _carries_on(state: StateBlock, line: int) -> bool:
    text = line_text(state, line)
    # The parser gives an indent of -1 to a quotation's lines that lack the `>`.
    if 0 <= state.sCount[line] < state.blkIndent:
        return text.startswith("|")
    return "|" in text and not _HEADING.match(text) and not text.startswith("{{footnote")


def split_cells(text: str, column: int) -> list[tuple[str, int]]:
    cells = []
    text = _AFTER_ROW.sub("", text)
    text = _ALIGNMENT.sub(" ", text) if text.startswith("||") else text
    for cell in _CELL.finditer(text, 1 if text.startswith("|") else 0):
        if cell[0]:
            words = _SHADING.sub("", cell[1]).replace("\\|", "|").strip()
            cells.append((words, column + cell.end(1) - len(cell[1].lstrip())))
    return cells or [("", column)]


def _rejoined(cells: list[tuple[str, int]], width: int) -> list[tuple[str, int]]:
    """Put back the pipes that split a link or code, and any others into the last cell."""
    joined, spare = cells[:1], len(cells) - width
    for cell, column in cells[1:]:
        last, start = joined[-1]
        is_full = len(joined) == width
        if spare and (is_full or _is_open(last)):
            pipe = "|" if _is_open(last) else " | " if TAG.sub("", cell) else ""
            joined[-1] = (f"{last}{pipe}{cell}", start)
            spare -= 1
        else:
            joined.append((cell, column))
    return joined


def _is_open(cell: str) -> bool:
    return cell.count("[[") > cell.count("]]") or cell.count("{") > cell.count("}") or cell.count("`") % 2 == 1
