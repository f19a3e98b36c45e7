"""A wrong claim is an error, and a truncated one a warning."""

from fractions import Fraction

from dicepress.checks.report import ClaimReport
from dicepress.dice.api import spelled
from dicepress.dice.verdicts import restated
from dicepress.problems import Problem, Text
from dicepress.rulebook.claims import rule_on
from dicepress.rulebook.compiled import Rulebook


def check_claim(book: Rulebook, name: Text) -> tuple[ClaimReport, list[Problem]]:
    claim = book.model.claims[name]
    ruling = rule_on(book, name)
    report = ClaimReport(str(name), str(claim.says), spelled(ruling.value), ruling.verdict)
    stated = claim.erratum.correct if claim.erratum else claim.says
    right = restated(stated, ruling.value)
    exactly = (
        isinstance(ruling.value, Fraction)
        and ruling.exact
        and ruling.value.denominator < 10**9
        and right != report.value
    )
    gives = f"the rules give {right}" + (f" ({report.value})" if exactly else "")
    problems = []
    if ruling.verdict == "wrong":
        mend = f"Correct the figure or the rule, or if the source is wrong, add: erratum: {{correct: {right}}}"
        message = f'claim "{name}" {"is corrected to" if claim.erratum else "says"} {stated}, but {gives}'
        problems.append(Problem(message, stated.where, mend, kind="claim"))
    elif ruling.verdict == "truncated":
        message = f'claim "{name}" says {stated}, which is cut off, not rounded: {gives}'
        problems.append(Problem(message, stated.where, f"Write {right}.", "warning", "claim"))
    elif ruling.needless:
        message = f'claim "{name}" has an erratum, but {claim.says} holds'
        problems.append(Problem(message, stated.where, "Remove the erratum.", "warning", "claim"))
    return report, problems
