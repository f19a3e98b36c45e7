"""What `check` finds."""

from fractions import Fraction
from typing import NamedTuple

from dicepress.problems import Location, Problem, has_errors


class RowReport(NamedTuple):
    range: str
    text: str
    chance: Fraction | None


class TableReport(NamedTuple):
    """Chances are for the inputs' defaults; a table with no roll has none."""

    where: Location
    name: str
    roll: str | None
    rows: tuple[RowReport, ...]

    def as_json(self) -> dict[str, object]:
        rows = [{**row._asdict(), "chance": None if row.chance is None else str(row.chance)} for row in self.rows]
        return {"file": self.where.file, "line": self.where.line, "name": self.name, "roll": self.roll, "rows": rows}


class ClaimReport(NamedTuple):
    name: str
    says: str
    value: str
    verdict: str


class Report(NamedTuple):
    tables: tuple[TableReport, ...] = ()
    claims: tuple[ClaimReport, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)

    def as_json(self) -> dict[str, object]:
        return {
            "tables": [table.as_json() for table in self.tables],
            "claims": [claim._asdict() for claim in self.claims],
            "problems": [problem.as_json() for problem in self.problems],
        }


def _fault(problem: Problem) -> tuple[str, str]:
    return problem.kind, problem.message.partition(" has ")[0]


def joined(*reports: Report) -> Report:
    """One report, with each problem once and in the order of its place. A table's gap is told only at the table."""
    found = dict.fromkeys(problem for report in reports for problem in report.problems)
    faulty = {_fault(problem) for problem in found if problem.values and problem.kind in ("gap", "overlap")}
    problems = [problem for problem in found if problem.values or _fault(problem) not in faulty]
    return Report(
        tuple(table for report in reports for table in report.tables),
        tuple(claim for report in reports for claim in report.claims),
        tuple(sorted(problems, key=lambda problem: (problem.where or Location(""))[:3])),
    )
