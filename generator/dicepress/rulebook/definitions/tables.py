"""A table that can be rolled, looked up, and read by column."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from dicepress.dice.api import compile_text, exact_source, spelled
from dicepress.dice.code import NUMBER, Code, Env, Type, apply, made_of, placed, slot, then, together
from dicepress.dice.coercion import as_name, convert, settled
from dicepress.dice.distribution import Distribution
from dicepress.dice.limits import Refusal
from dicepress.dice.records import Record, RolledRow
from dicepress.dice.scope import Scope
from dicepress.dice.sources import Source
from dicepress.dice.spelling import near_miss
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key
from dicepress.dice.verdicts import Value
from dicepress.problems import DicepressError, Problem, Text, fault, suggest
from dicepress.rulebook.definitions.columns import TableCells
from dicepress.rulebook.definitions.inputs import sweep
from dicepress.rulebook.definitions.rule import Rule, bind_all
from dicepress.rulebook.definitions.weights import take_shares, with_ranges
from dicepress.rulebook.models import tables
from dicepress.rulebook.models.base import QUOTE_MEND
from dicepress.rulebook.ranges import Range, range_of, read_range
from dicepress.rulebook.routes import NameRoutes, NumberRoutes, read_ranges
from dicepress.rulebook.shares import fit_rows

MAX_ROWS = 20_000
_MAX_LISTED = 10


class Landed(NamedTuple):
    """The event of a table's roll coming to a row."""

    total: Value
    row: Record


class Table(Rule[tables.TableModel]):
    """A compiled table. `ranges` is empty where the rows go by name or stand in a plain list.

    If the rows give weights or chances, `wanted` has those, and `model` has the roll and ranges that were worked out.
    """

    def __init__(self, name: Text, model: tables.TableModel, scope: Scope) -> None:
        model, self.wanted = take_shares(name, model)
        super().__init__(name, model, scope)
        self.rows = model.rows
        self._check_shape()
        self.roll: Code | None = None
        if model.roll:
            bindings = bind_all(model.let, self.scope, [model.roll])
            self.roll = as_name(settled(bindings.around(compile_text(model.roll, bindings.scope))))
        self.keys: list[Text] = []
        if self.wanted and model.roll and self.roll:
            model = self.model = with_ranges(model, fit_rows(self.wanted, model.roll, self.roll, self.swept))
            self.rows = model.rows
        self.keys = [row.range for row in self.rows if row.range is not None]
        self.ranges = self._ranges()
        self.printed = self._printed()
        self.routes = (
            NumberRoutes(self.ranges) if self.ranges or not self.roll else NameRoutes(self.keys, self.roll.type)
        )
        self.cells = TableCells(name, model, self.ranges, self.scope, self.defaults)
        if self.roll and self.roll.type.symbols:
            self.cells.faces, self.cells.row_of_face = self.roll.type.symbols, self.row_at
        self.names, self.type = self.cells.names, self.cells.type
        given = together(*(slot(each.local.type, each.local.slot) for each in self.inputs.values()))
        self.code = self._rolled(self.roll, given) if self.roll else given

    def _rolled(self, roll: Code, given: Code) -> Code:
        """Code for the row that comes up. For exact odds, the totals are gathered by row before any row is made."""
        one_by_one = then(together(roll, given), self.type, self._land, False)
        run_one = one_by_one.run

        def run(env: Env, source: Source) -> Distribution:
            if source.rolls:
                landed: Distribution = run_one(env, source)
                return landed
            totals, inputs = roll.distribution(env, source), given.run(env, source)
            source.spend(3 * len(totals.ways))
            places = list(map(self.routes.find, totals.ways))
            rows = {}
            for found, total in zip(places, totals.ways, strict=True):
                if len(found) != 1 or found not in rows:
                    rows[found] = Record(*self.row_at(total)[:3], inputs)
            return totals.replaced(places).map(rows.__getitem__)

        return one_by_one.but(run=run) if roll.random else one_by_one

    @property
    def by_name(self) -> bool:
        return bool(self.keys) and not self.ranges

    def _check_shape(self) -> None:
        if not self.rows or len(self.rows) > MAX_ROWS:
            mend = "Add rows, or split it."
            raise fault(f'table "{self.name}" needs from 1 to {MAX_ROWS:,} rows', self.name.where, mend, "limit")
        problems, declared, ids = [], {key(column) for column in self.model.columns}, set()
        keyed = any(row.range is not None for row in self.rows)
        for row in self.rows:
            for column in (column for column in row.cells if key(column) not in declared | {*tables.WORD_FORMS}):
                mend = f"To print it as a column, add to the table: columns: [{column}]\n{QUOTE_MEND}"
                mend = near_miss(column, ["text", "id", *tables.WORD_FORMS, *self.model.columns]) or mend
                problems.append(Problem(f'unknown key "{column}"', column.where, mend, kind="key"))
            for column in (column for column in row.when_rolled if key(column) not in {"text", *declared}):
                mend = suggest(column, ["text", *self.model.columns])
                problems.append(Problem(f'there is no column "{column}" to reword', column.where, mend, kind="key"))
            if keyed and row.range is None:
                problems.append(Problem("this row has no range", row.text.where, "Give every row a range, or none."))
            if row.id and key(row.id) in ids:
                problems.append(
                    Problem(f'two rows have the id "{row.id}"', row.id.where, "Rename one.", kind="duplicate")
                )
            ids.add(key(row.id or ""))
        if problems:
            raise DicepressError(*problems)

    def _ranges(self) -> list[Range]:
        if not self.roll:
            numeric = sum(bool(read_range(str(text))) for text in self.keys)
            return read_ranges(self.keys) if 2 * numeric >= len(self.keys) else []
        if self.roll.type.kind != "number":
            if not self.keys or self.roll.type.kind not in ("name", "truth"):
                mend = "Roll a number, or key each row by a result."
                raise fault(f"this roll gives {self.roll.type}", (self.model.roll or self.name).where, mend)
            return []
        if self.keys:
            rolls_zero = any("00" in text for text in self.keys) and any(0 in roll.ways for _, roll in self.swept)
            return read_ranges(self.keys, zeros_are_top=not rolls_zero)
        totals = sorted({int(total) for _, distribution in self.swept for total in distribution.ways})
        totals += range(totals[-1] + 1, totals[-1] + 1 + len(self.rows) - len(totals))
        return [range_of([total]) for total in totals[: len(self.rows)]]

    def _printed(self) -> list[int]:
        """The places of the rows that print. The rest are only rolled."""
        if not self.model.prints:
            return list(range(len(self.rows)))
        spans = read_ranges([self.model.prints])[0].spans
        places = [
            place
            for place, each in enumerate(self.ranges)
            if any(first <= high and low <= last for first, last in each.spans for low, high in spans)
        ]
        if not places:
            mend = "Give the range of the rows that should print, or leave it out."
            raise fault(f'table "{self.name}" has no row in this range', self.model.prints.where, mend, "range")
        return places

    @cached_property
    def swept(self) -> list[tuple[Env, Distribution]]:
        """The roll for every combination of the inputs that it reads, the defaults first."""
        assert self.roll
        source, found = exact_source(self.roll, {}, reach=self.reach()), []
        for env in sweep([each for each in self.inputs.values() if each.local.slot in self.roll.free]):
            found.append((env, self.roll.distribution(env, source)))
            source.spend(30 + len(found[-1][1].ways))
        return found

    def reach(self) -> int:
        """The largest number in a range, which exploding dice must be followed past."""
        if self.roll and self.roll.type.symbols:
            return len(self.rows)
        ends = (end for text in self.keys for span in (read_range(str(text)) or Range(())).spans for end in span)
        return int(max((end for end in ends if abs(end) < 10**16), default=len(self.rows)))

    def chances(self, totals: Distribution) -> list[Fraction]:
        """Each row's chance of being among those that come up."""
        ways = [0] * len(self.rows)
        for total, count in totals.ways.items():
            for place in self.routes.find(total):
                ways[place] += count
        return [Fraction(count, totals.total) for count in ways]

    def intends(self, finding: tables.Finding, value: Any) -> bool:
        if finding not in self.model.intended:
            return False
        where = self.model.intended[finding]
        return not where or isinstance(value, str) or read_ranges([where])[0].covers(value)

    def row_at(self, total: Any) -> Record:
        places = self.routes.find(total)
        if len(places) == 1:
            return Record(self.names[places[0]], key(self.name), places)
        self._refuse_misses([total])
        return Record("; ".join(self.names[place] for place in places), key(self.name), places)

    def _refuse_misses(self, totals: Iterable[Any]) -> None:
        """Name all these totals that have no row, or else all that have several, unless that is intended."""
        counts = {total: len(self.routes.find(total)) for total in totals}
        gaps = [total for total, rows in counts.items() if rows == 0 and not self.intends("gap", total)]
        missed = gaps or [total for total, rows in counts.items() if rows > 1 and not self.intends("overlap", total)]
        if missed:
            values = tuple(total if type(total) is int else spelled(total) for total in sorted(missed)[:_MAX_LISTED])
            *others, last = [*map(spelled, values), *(["more"] if len(missed) > _MAX_LISTED else [])]
            shown = f"{', '.join(others)} and {last}" if others else last
            message = f'table "{self.name}" has {"no row" if gaps else "more than one row"} for {shown}'
            mend = f"Give {'each' if others else shown} one row in that table."
            raise Refusal(message, mend, "gap" if gaps else "overlap", key(self.name), values)

    def _land(self, rolled: tuple[Value, tuple[object, ...]], env: Env, source: Source) -> Record:
        row = self.row_at(rolled[0])._replace(state=rolled[1])
        if source.rolls and self.code.random:
            row = RolledRow(*row)
        source.tell(Landed(rolled[0], row))
        return row

    def call(self, node: Node, scope: Scope) -> Code:
        if not self.roll:
            mend = f"Look up a row with {self.name}[...], or give it a roll."
            raise node.fault(f'table "{self.name}" has no roll', mend, "name")
        code = super().call(node, scope)
        return code.but(largest=max(code.largest, self.reach()))

    def index(self, node: Node, scope: Scope) -> Code:
        (part,) = node.parts
        wanted = settled(scope.compile(part, Type("name", self.type.options)))
        if wanted.type.kind in ("name", "record"):
            return placed(apply(self.type, self.cells.row_named, convert(wanted, "name", part)), node)
        if not self.ranges:
            raise part.fault(f'the rows of "{self.name}" go by name', suggest(part.written, self.names), "type")
        number = convert(wanted, NUMBER.kind, part)
        if not number.random:
            return placed(apply(self.type, self.row_at, number), node)

        def look_up(env: Env, source: Source) -> Distribution:
            totals: Distribution = number.run(env, source)
            source.spend(len(totals.ways))
            self._refuse_misses(totals.ways)
            return totals.map(self.row_at)

        return placed(made_of([number], self.type, look_up, True), node)
