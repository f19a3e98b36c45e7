"""Functions that try the ways to combine a pool's dice."""

from collections.abc import Callable
from typing import Any

from dicepress.dice.code import NUMBER, POOL, TRUTH, Code, Env, Number, placed, then, together, whole
from dicepress.dice.coercion import compile_as, read
from dicepress.dice.compound import Pool, can_relabel, faces_of
from dicepress.dice.distribution import Distribution, certain, follow
from dicepress.dice.functions.pools import number_pool
from dicepress.dice.functions.signature import arguments
from dicepress.dice.limits import MAX_DICE, Refusal, too_much
from dicepress.dice.pools import Faces, FaceTest, Reader, read_faces
from dicepress.dice.questions import answer
from dicepress.dice.scope import Scope
from dicepress.dice.sources import Source
from dicepress.dice.syntax import Node

_MAX_GROUPED = 100
_MAX_TOTAL = 100


def _most_groups(faces: Faces, need: Number, target: Number, known: dict[Any, int], source: Source) -> int:
    """The most groups that can be finished, where the one in hand still lacks `need`. Faces are from the highest."""
    if (found := known.get((faces, need))) is not None:
        return found
    source.spend(4 + len(faces))
    spare, best = sum(faces) - need, 0
    # A new group may as well start with the highest die, and none need end with a larger die than will do.
    for place in [0] if need == target else range(len(faces)):
        if spare < 0 or best > spare // target:
            break
        following = faces[place + 1] if place + 1 < len(faces) else 0
        if need == target or following < min(faces[place], need):
            rest, lacking = faces[:place] + faces[place + 1 :], need - faces[place]
            if lacking > 0:
                best = max(best, _most_groups(rest, lacking, target, known, source))
            else:
                best = max(best, 1 + _most_groups(rest, target, target, known, source))
    known[faces, need] = best
    return best


def _groups(node: Node, scope: Scope) -> Code:
    dice, total = arguments(node, "groups(6d10, 10), for groups that each add up to 10 or more", 2)

    def run(asked: tuple[Faces, Number], env: Env, source: Source) -> Distribution:
        faces, target = tuple([face for face in asked[0] if face > 0]), asked[1]
        if target <= 0:
            raise Refusal("a group's total must be more than 0", "Write it like groups(6d10, 10).")
        if len(faces) > _MAX_GROUPED:
            raise too_much(f"{_MAX_GROUPED} dice to put in groups")
        return certain(_most_groups(faces, target, target, source.remembered((run, target), dict), source))

    parts = read(number_pool(dice, scope), "faces"), compile_as("number", total, scope)
    return placed(then(together(*parts), NUMBER, run, True), node)


def _any_totals(faces: Faces, env: Env, source: Source) -> Distribution:
    totals: set[Number] = set()
    for face in faces:
        source.spend(2 + len(totals) // 2)
        totals |= {face, *[total + face for total in totals]}
        _refuse_too_many(totals)
    return certain(tuple(sorted(totals, reverse=True)))


def _totals_of_so_many(asked: tuple[Faces, Number], env: Env, source: Source) -> Distribution:
    faces, wanted = asked[0], whole(asked[1], "a number of dice", 1)
    if wanted > len(faces):
        return certain(())
    by_size: list[set[Number]] = [{0}, *[set() for _ in range(wanted)]]
    for place, face in enumerate(faces, 1):
        fewest = max(wanted - (len(faces) - place), 1)
        for size in range(min(place, wanted), fewest - 1, -1):
            source.spend(2 + len(by_size[size - 1]) // 2)
            by_size[size].update([total + face for total in by_size[size - 1]])
            _refuse_too_many(by_size[size])
    return certain(tuple(sorted(by_size[wanted], reverse=True)))


def _refuse_too_many(totals: set[Number]) -> None:
    if len(totals) > MAX_DICE:
        raise too_much(f"{MAX_DICE:,} dice in a pool")


def _totals(node: Node, scope: Scope) -> Code:
    dice, *many = arguments(node, "totals(4d6), or totals(4d6, 2) for those of just two dice", 1, 2)
    faces = read(number_pool(dice, scope), "faces")
    if not many:
        return then(faces, POOL, _any_totals, True)
    return placed(then(together(faces, compile_as("number", many[0], scope)), POOL, _totals_of_so_many, True), node)


def has_total(pool: Code, test: Code) -> Code:
    """Code for `has(totals(pool), test)`. For one total of plain dice, it need not list the ways that they fall."""

    def run(asked: tuple[Pool, FaceTest], env: Env, source: Source) -> Distribution:
        dice, (sign, total) = asked
        is_plain = can_relabel(dice) and all(type(face) is int and face > 0 for face in faces_of(dice))
        if is_plain and sign == "==" and type(total) is int and 0 < total <= _MAX_TOTAL:
            return answer(dice, Reader("makes", test=asked[1]), source).map(lambda made: made == 1 << total)
        totals = follow(answer(dice, Reader("faces"), source), lambda faces: _any_totals(faces, env, source), source)
        source.spend(sum(map(len, totals.ways)))
        return totals.map(lambda each: bool(read_faces(each, Reader("count", test=asked[1]))))

    return then(together(pool, test), TRUTH, run, True)


FUNCTIONS: dict[str, Callable[[Node, Scope], Code]] = {"groups": _groups, "totals": _totals}
