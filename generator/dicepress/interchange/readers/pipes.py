"""Markdown's pipe tables, with or without their outer pipes and rule."""

import re

from dicepress.interchange.found import Cells, within_limits
from dicepress.interchange.prose import from_markdown
from dicepress.problems import Location, Problem, Text

_CELL = re.compile(r"((?:[^|\\]|\\.?)*+)(\||$)")
_RULE = re.compile(r"[|:+=\s–—-]*")
# Converters from LaTeX leave its shading in the cells.
_SHADING = re.compile(r"\\(?:row|cell)color\{[^{}]*\}")


def unquoted(line: str) -> str:
    """The line without its indent and the marks of a block quote or callout."""
    return re.sub(r"^\s*(?:>(?![=0-9])\s*)*", "", line).rstrip()


def is_rule(line: str) -> bool:
    return "|" in line and ("-" in line or "==" in line) and bool(_RULE.fullmatch(unquoted(line)))


def starts_table(lines: list[str], index: int) -> bool:
    if "|" not in lines[index] or index + 1 == len(lines):
        return False
    following = lines[index : index + 3]
    return is_rule(following[1]) or (len(following) == 3 and all(unquoted(line)[:1] == "|" for line in following))


def read_pipe_table(file: str, lines: list[str], start: int, problems: list[Problem]) -> tuple[list[Cells], int]:
    """The rows of the table that starts at this index, and the index after it."""
    rows: list[Cells] = []
    end, width = start, 0
    ruled = is_rule(lines[start + 1])
    while end < len(lines) and "|" in lines[end] and not re.match(r"#{1,6} [^|]", unquoted(lines[end])):
        line = lines[end]
        end += 1
        where = Location(file, end, 1, 1, line)
        within_limits(len(rows) + 1, len(re.findall(r"(?<!\\)\|", line)) - 1, where)
        cells = _split(line, where)
        if is_rule(line) and (end == start + 2 or "--" in line or "==" in line):
            width = max(width, len(cells))
            continue
        if end == start + 1:
            width = len(cells)
        if ruled and any(cell.strip() for cell in cells[width:]):
            message = f"this row has too many cells: {len(cells)}, in a table of {width} columns"
            mend = "Write a pipe that belongs to the text as \\|. The text is kept."
            problems.append(Problem(message, cells[width].where, mend, "warning", "cells"))
            cells = _rejoined(cells, width)
        if "color{" in line:
            cells = [Text(_SHADING.sub("", cell), cell.where) for cell in cells]
        rows.append([Text(from_markdown(cell.replace("\\|", "|")), cell.where) for cell in cells])
    return rows, end


def _split(line: str, where: Location) -> Cells:
    body = unquoted(line)
    start = len(line.rstrip()) - len(body) + body.startswith("|")
    cells = []
    for match in _CELL.finditer(line.rstrip(), start):
        text = match[1]
        if text or match[2]:
            column = match.start() + len(text) - len(text.lstrip()) + 1
            cells.append(Text(text, Location(where.file, where.line, column, len(text.strip()) or 1, line)))
    return cells or [Text("", where)]


def _rejoined(cells: Cells, width: int) -> Cells:
    """Put back the pipes that split a link or code, and any others into the last cell."""
    joined: Cells = []
    spare = len(cells) - width
    for cell in cells:
        last = joined[-1] if joined else ""
        is_open = last.count("[[") > last.count("]]") or last.count("{") > last.count("}") or last.count("`") % 2
        if joined and spare and (is_open or len(joined) == width):
            joined[-1] = Text(f"{last}|{cell}", joined[-1].where)
            spare -= 1
        else:
            joined.append(cell)
    return joined
