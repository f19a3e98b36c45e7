"""Finds steps that cannot be reached, results with nowhere to go, and loops with no way out."""

from collections.abc import Iterable, Iterator

from dicepress.dice.api import exact_source, reported_at, spelled
from dicepress.dice.code import Env, Record
from dicepress.dice.limits import MAX_WORK
from dicepress.problems import DicepressError, Overworked, Problem
from dicepress.rulebook.compiled import Rulebook
from dicepress.rulebook.definitions.inputs import sweep
from dicepress.rulebook.definitions.procedures import Procedure

# The defaults are always walked in full. Other inputs are walked until this much work is done.
SWEEP_WORK = 150_000


def check_procedure(book: Rulebook, name: str) -> list[Problem]:
    procedure: Procedure = book.definition(name)
    linked = _spread_from([0], procedure.targets)
    sources = [
        [step for step, targets in enumerate(procedure.targets) if to in targets] for to in range(len(procedure.steps))
    ]
    ending = _spread_from((number for number, targets in enumerate(procedure.targets) if not targets), sources)
    with reported_at(procedure.name):
        if stuck := sorted(linked - ending):
            return [*_unreachable(procedure, linked), *procedure.endless(stuck).problems]
        try:
            reached = book.solved("walked", procedure.uses, lambda: _walked(procedure))
        except Overworked:
            raise
        except DicepressError as error:
            return [*_unreachable(procedure, linked), *error.problems]
    return _unreachable(procedure, linked if reached is None else reached)


def _spread_from(starts: Iterable[int], links: list[list[int]]) -> set[int]:
    found, waiting = set(), list(starts)
    while waiting:
        if (step := waiting.pop()) not in found:
            found.add(step)
            waiting += links[step]
    return found


def _cases(procedure: Procedure) -> Iterator[Env]:
    """The defaults, each input at its two ends, and then every combination."""
    yield procedure.defaults
    for each in procedure.inputs.values():
        yield from (procedure.defaults | {each.local.slot: value} for value in (each.values[0], each.values[-1]))
    yield from sweep(list(procedure.inputs.values()))


def _walked(procedure: Procedure) -> set[int] | None:
    """The steps that some inputs, dice and choices lead to, or None if there were too many cases to tell."""
    exact = exact_source(procedure.code, {})
    every = exact.every_choice()
    reached: set[int] = set()
    for env in _cases(procedure):
        if reached and 2 * MAX_WORK - exact.left - every.left > SWEEP_WORK:
            return None
        try:
            _, graph = procedure.explore(env, every)
            procedure.refuse_endless(graph)
            procedure.refuse_endless(procedure.explore(env, exact)[1] if every.chose else {})
        except DicepressError as error:
            given = ", ".join(
                f"{each.name}={spelled(env[each.local.slot])}"
                for each in procedure.inputs.values()
                if env[each.local.slot] != each.default
            )
            when = f", in {procedure.name}({given})" if given else ""
            raise DicepressError(
                *(problem._replace(message=problem.message + when) for problem in error.problems)
            ) from None
        every.spend(len(graph))
        reached.update(position[0] for position in graph if not isinstance(position, Record))
    return reached


def _unreachable(procedure: Procedure, reached: set[int]) -> list[Problem]:
    mend = "Lead to it with next, yes, no, go or choose, or remove it. A step with none of those is an end."
    return [
        Problem(
            f'step "{step.name}" of "{procedure.name}" cannot be reached',
            step.name.where,
            mend,
            "warning",
            "unreachable",
        )
        for number, step in enumerate(procedure.steps)
        if number not in reached
    ]
