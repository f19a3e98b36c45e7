"""Functions that ask for odds, and those that run a chain."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from dicepress.dice.code import CHANCE, NUMBER, ROUNDED, Code, Env, Number, Type, placed, then
from dicepress.dice.coercion import compile_as, run_chain
from dicepress.dice.deviation import deviation, mode, percentile, variance
from dicepress.dice.distribution import Distribution
from dicepress.dice.functions.signature import arguments
from dicepress.dice.limits import Refusal
from dicepress.dice.means import figure_of, mean_of
from dicepress.dice.misreadings import is_percent
from dicepress.dice.scope import Scope
from dicepress.dice.sources import Source
from dicepress.dice.syntax import Node


def _mean(result: Type, kind: str, example: str, node: Node, scope: Scope) -> Code:
    return mean_of(compile_as(kind, arguments(node, example, 1)[0], scope.for_figure()), result)


def _figure(figure: Callable[[Distribution], Number], node: Node, scope: Scope) -> Code:
    inner = compile_as("number", arguments(node, f"{node.value}(2d6)", 1)[0], scope.for_figure())
    return figure_of(inner, NUMBER, figure)


def _deviation(node: Node, scope: Scope) -> Code:
    code = _figure(deviation, node, scope)
    code.uses |= {ROUNDED}
    return code


def _percentile(node: Node, scope: Scope) -> Code:
    roll, place = arguments(node, "percentile(8d6, 90)", 2)
    inner, number = compile_as("number", roll, scope.for_figure()), compile_as("number", place, scope)

    def run(asked: Number, env: Env, source: Source) -> Number:
        share = Fraction(asked, 1 if is_percent(place) else 100)
        if not 0 <= share <= 1 or (0 < asked < 1 and not is_percent(place)):
            raise Refusal("a percentile is from 1 to 100", "Write 50 for the median, or 0.5% for one under 1.")
        found: Number = figure_at(share).run(env, source)
        return found

    figure_at = cache(lambda share: figure_of(inner, NUMBER, partial(percentile, share=share)))
    return placed(then(number, NUMBER, run, False, inner), node)


def _long_run(node: Node, scope: Scope) -> Code:
    chain = compile_as("chain", arguments(node, "long_run(tide())", 1)[0], scope)
    assert chain.type.within
    return placed(then(chain, chain.type.within, lambda running, env, source: running.long_run(source), True), node)


def _after(node: Node, scope: Scope) -> Code:
    first, second = arguments(node, "after(3, tide())", 2)
    return placed(run_chain(compile_as("chain", second, scope), compile_as("number", first, scope)), node)


FUNCTIONS: dict[str, Callable[[Node, Scope], Code]] = {
    "chance": partial(_mean, CHANCE, "truth", "chance(2d6 >= 7)"),
    "average": partial(_mean, NUMBER, "number", "average(2d6)"),
    "deviation": _deviation,
    "variance": partial(_figure, variance),
    "mode": partial(_figure, mode),
    "percentile": _percentile,
    "long_run": _long_run,
    "after": _after,
}
