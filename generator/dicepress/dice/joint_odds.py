"""The exact odds of code that reads named rolls, found by carrying the names' joint odds from one to the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice, repeat
from operator import itemgetter
from typing import Any

from dicepress.dice.code import Code, Env
from dicepress.dice.distribution import Distribution, certain, follow
from dicepress.dice.limits import Refusal
from dicepress.dice.sources import Source

# Up to this many states, taking them one by one is quicker than taking them as columns.
_FEW = 8


def all_ways(steps: list[tuple[str, Code]], body: Code) -> Callable[[Env, Source], Distribution]:
    """Carries forward the joint distribution of just those names that are still to be read. Some part must roll."""
    needed, plan = set(body.free), []
    for name, code in reversed(steps):
        plan.append((name, code, frozenset(needed)))
        needed |= code.free
    plan.reverse()
    rolled = [place for place, code in enumerate([*(code for _, code in steps), body]) if code.random]

    def run(env: Env, source: Source) -> Distribution:
        inner, states = dict(env), certain(())
        live: tuple[str, ...] = ()
        for place, (name, code, needed) in enumerate(plan):
            if place > rolled[-1] and len(states.ways) <= _FEW:
                return _one_by_one(states, live, steps[place:], body, inner, source)
            # A name with one outcome goes in the environment, and so is no part of the states.
            if not code.random and code.free.isdisjoint(live):
                source.spend(3 + code.size // 2)
                inner[name] = code.run(inner, source)
                continue
            states = _advance(states, live, code, [n for n in live if n in needed], name in needed, inner, source)
            live = tuple([n for n in (*live, name) if n in needed])
        if not live:
            source.spend(1 + body.size if body.random else 3 + body.size // 2)
            return body.distribution(inner, source)
        return _advance(states, live, body, None, True, inner, source)

    return run


def _one_by_one(
    states: Distribution, live: tuple[str, ...], steps: Sequence[tuple[str, Code]], body: Code, env: Env, source: Source
) -> Distribution:
    """Finish each state in turn. The steps that are left, and the body, roll no dice."""
    source.spend(len(states.ways) * (3 + body.size + sum([code.size for _, code in steps])) // 2)
    results = []
    for state in states.ways:
        env.update(zip(live, state, strict=True))
        for name, code in steps:
            env[name] = code.run(env, source)
        results.append(body.run(env, source))
    return states.replaced(results)


def _advance(
    states: Distribution,
    live: tuple[str, ...],
    code: Code,
    carried: list[str] | None,
    kept: bool,
    env: Env,
    source: Source,
) -> Distribution:
    """Run the code in each state. With `carried`, its outcome joins those names; without, it is the result."""
    source.spend(len(states.ways) * (1 + len(live) // 2))
    if not code.random:
        columns = {name: list(map(itemgetter(place), states.ways)) for place, name in enumerate(live)}
        values = _in_each(states, columns, code, env, source)
        if carried is not None:
            parts = [*(columns[name] for name in carried), *([values] if kept else ())]
            values = list(zip(*parts, strict=True)) if parts else [()] * len(values)
        return states.replaced(values)
    reads = [name for name in live if name in code.free]
    if not reads and kept and carried == list(live):
        own = code.run(env, source)
        source.spend(len(states.ways) * len(own.ways), states.total.bit_length())
        added = list(zip(zip(own.ways), own.ways.values(), strict=True))
        ways = {state + value: count * more for state, count in states.ways.items() for value, more in added}
        return Distribution(ways, states.total * own.total)
    known: dict[tuple[Any, ...], Distribution] = {}

    def rolled(state: tuple[Any, ...]) -> Distribution:
        env.update(zip(live, state, strict=True))
        question = tuple([env[name] for name in reads])
        if (distribution := known.get(question)) is None:
            source.spend(code.size)
            distribution = known[question] = code.run(env, source)
        if carried is None:
            return distribution
        others = tuple([env[name] for name in carried])
        if not kept:
            return certain(others)
        source.spend(len(distribution.ways))
        return Distribution({(*others, value): count for value, count in distribution.ways.items()}, distribution.total)

    return follow(states, rolled, source)


def _in_each(states: Distribution, columns: dict[str, Any], code: Code, env: Env, source: Source) -> list[Any]:
    """Plain code's value in each state. Columns take both sides of an `if`, so a refusal there is checked again."""
    count = len(states.ways)
    if code.each and count > _FEW:
        source.spend(count * code.size // 6)
        with suppress(Refusal):
            return list(islice(code.each(lambda name: columns[name] if name in columns else repeat(env[name])), count))
    source.spend(count * (2 + code.size // 2))
    values = []
    for state in states.ways:
        env.update(zip(columns, state, strict=True))
        values.append(code.run(env, source))
    return values
