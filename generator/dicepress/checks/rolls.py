"""Finds inputs that a roll offers but cannot be rolled with."""

from dicepress.checks.cases import cases, in_case
from dicepress.dice.api import exact_source, reported_at
from dicepress.dice.coercion import settled
from dicepress.problems import DicepressError, Overworked, Problem, Text
from dicepress.rulebook.compiled import Rulebook
from dicepress.rulebook.definitions.rolls import Roll

SWEEP_WORK = 4_000
_CASE_COST = 20


def check_roll(book: Rulebook, name: Text) -> list[Problem]:
    roll: Roll = book.definition(name)
    # Only the lack of problems is kept, because their places move as the book is edited.
    return [] if book.solved(f"{name} swept", roll.uses, lambda: not _swept(roll)) else _swept(roll)


def _swept(roll: Roll) -> list[Problem]:
    """A list stays at its default, since some of its items may be meant not to go together."""
    code = settled(roll.code)
    read = [each for each in roll.inputs.values() if each.local.slot in code.free and each.local.type.kind != "list"]
    source = exact_source(code, {})
    source.left = SWEEP_WORK
    for env in cases(roll, read) if read else ():
        try:
            with reported_at(roll.model.result):
                source.spend(_CASE_COST + code.size)
                code.run(env, source)
        except Overworked:
            break
        except DicepressError as error:
            is_usual = env == roll.defaults
            return [found if is_usual else found._replace(severity="warning") for found in in_case(error, roll, env)]
    return []
