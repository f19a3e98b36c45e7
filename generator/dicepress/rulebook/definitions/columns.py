"""A table's columns as values: `camp().id`, `speeds[foot].hexes`, `load[12].range`."""

import re
from math import inf
from typing import TYPE_CHECKING, Any

from dicepress.dice.api import compile_text
from dicepress.dice.code import NUMBER, TRUTH, Code, Record, apply, constant, names, placed, select
from dicepress.dice.coercion import as_name, unify
from dicepress.dice.limits import Refusal
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key
from dicepress.dice.verdicts import TRUTHS
from dicepress.problems import Text, suggest
from dicepress.rulebook.definitions.inputs import read_number
from dicepress.rulebook.models.tables import Row

if TYPE_CHECKING:
    from dicepress.rulebook.definitions.tables import Table

_ONE_FIGURE = re.compile(r"\{\{([^{}|]*)(?:\|[^{}]*)?\}\}")
_EMPTY = ("", "-", "–", "—")


def cell(row: Row, column: str) -> Text:
    if key(column) == "text":
        return row.text
    return next((text for name, text in row.cells.items() if key(name) == key(column)), Text())


def column_code(table: "Table", row: Code, node: Node) -> Code:
    def place(record: Record) -> int:
        if len(record.places) != 1:
            raise Refusal(f'this roll of "{table.name}" has no single row to read', "Close its gaps and overlaps.")
        return record.places[0]

    column = key(node.value)
    if column == "id":
        return as_name(row)
    cells = _cells(table, column, node)
    kind, cells = unify(cells, [node] * len(cells))
    return placed(select(apply(NUMBER, place, row), kind, cells), node)


def _cells(table: "Table", column: str, node: Node) -> list[Code]:
    declared = ["text", *(name for name in table.model.columns if key(name) != "range")]
    if column in map(key, declared):
        return _typed([cell(row, column) for row in table.rows], table)
    if table.ranges and column == "range":
        kind = names(each.printed() for each in table.ranges)
        return [constant(kind, each.printed()) for each in table.ranges]
    if table.ranges and column in ("low", "high"):
        return [apply(NUMBER, _closed, constant(names([]), getattr(each, column))) for each in table.ranges]
    mend = suggest(node.value, ["id", *declared, *(("range", "low", "high") if table.ranges else ())])
    raise node.fault(f'table "{table.name}" has no column "{node.value}"', mend, "name")


def _closed(end: Any) -> Any:
    if abs(end) == inf:
        raise Refusal("this row is open at that end", "Read its other end.")
    return end


def _typed(cells: list[Text], table: "Table") -> list[Code]:
    """Numbers if every cell is one, or one figure, or empty; tests if all are yes or no; else names."""
    if all(key(text) in TRUTHS for text in cells):
        return [constant(TRUTH, TRUTHS[key(text)]) for text in cells]
    if all(text in _EMPTY or _ONE_FIGURE.fullmatch(text) or read_number(text) is not None for text in cells):
        return [
            compile_text(text.part(*figure.span(1)), table.book_scope)
            if (figure := _ONE_FIGURE.fullmatch(text))
            else constant(NUMBER, read_number(text) or 0)
            for text in cells
        ]
    kind = names(cells)
    return [constant(kind, Text(kind.options[key(text)], text.where)) for text in cells]
