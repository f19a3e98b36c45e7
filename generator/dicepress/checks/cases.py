"""The inputs under which a rule is tried."""

from collections.abc import Iterator, Sequence
from typing import Any

from dicepress.dice.api import spelled
from dicepress.dice.code import Env
from dicepress.problems import DicepressError, Problem
from dicepress.rulebook.definitions.inputs import Input, sweep
from dicepress.rulebook.definitions.rule import Rule


def cases(rule: Rule[Any], inputs: Sequence[Input]) -> Iterator[Env]:
    """The defaults, each of these inputs at its two ends, and then every combination of them."""
    defaults = rule.defaults
    yield defaults
    for each in inputs:
        yield from (defaults | {each.local.slot: value} for value in (each.values[0], each.values[-1]))
    yield from (defaults | env for env in sweep(inputs))


def in_case(error: DicepressError, rule: Rule[Any], env: Env) -> list[Problem]:
    """Its problems, each with the call that brings it about."""
    given = ", ".join(
        f"{each.name}={spelled(env[each.local.slot])}"
        for each in rule.inputs.values()
        if env[each.local.slot] != each.default
    )
    when = f", in {rule.name}({given})" if given else ""
    return [problem._replace(message=problem.message + when) for problem in error.problems]
