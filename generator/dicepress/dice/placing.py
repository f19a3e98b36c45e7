"""Questions about any pool, answered by placing its dice one face at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb, inf, prod
from typing import Any, NamedTuple

from dicepress.dice.compound import (
    COPIES,
    CompoundPool,
    DrawnPool,
    Pool,
    faces_of,
    has_blocking,
    has_fixed_size,
    most_dice,
)
from dicepress.dice.distribution import FRACTION_COST, Budget, Distribution, unpacked
from dicepress.dice.pools import Fold, Reader, UnrolledPool, finish, fold, read_faces, stepped, window

# How many dice show the face in hand, in how many ways, and the state that is left.
Move = tuple[int, int, Any]
Moves = Callable[[int, Any, float], list[Move]]
_FROM_THE_TOP = {"kh", "dh", "nth"}
_FROM_THE_BOTTOM = {"kl": "kh", "dl": "dh"}
_MAX_PACKED_BITS = 400_000
_SAMPLED_FACES = 20


class FacePlacer(NamedTuple):
    """`moves` takes the number of a face, a state and some room, and may leave out the moves that fill the room.

    `rest` counts the ways to place the faces from that one on.
    """

    start: Any
    moves: Moves
    rest: Callable[[int, Any], int]


def face_placer(pool: Pool, faces: Sequence[Any], is_rising: bool, budget: Budget) -> FacePlacer:
    if isinstance(pool, CompoundPool):
        return _compound(pool, [face_placer(part, faces, is_rising, budget) for part in pool.parts], faces, budget)
    if not isinstance(pool, UnrolledPool | DrawnPool):
        counts = Counter(pool)
        return FacePlacer(0, lambda at, state, room: [(counts[faces[at]], 1, 0)], lambda at, state: 1)
    is_drawn, size = isinstance(pool, DrawnPool), pool.size
    start, stop = (pool.start, pool.stop) if isinstance(pool, UnrolledPool) else (0, size)
    if is_rising:
        start, stop = size - stop, size - start
    weights = [pool[0].ways.get(face, 0) for face in faces]
    later = [*accumulate(reversed(weights), initial=0)][::-1]

    @cache
    def moves(at: int, left: int, room: float) -> list[Move]:
        weight, placed = weights[at], size - left
        if is_drawn:
            counts = range(max(left - later[at + 1], 0), min(left, weight) + 1)
            budget.spend(len(counts), 10 * left)
            return [(many, comb(weight, many), left - many) for many in counts]
        if not weight:
            return [(0, 1, left)]
        budget.spend(2 * left, 10 * left)
        counts = range(left + 1) if later[at + 1] else range(left, left + 1)
        every = [(many, comb(left, many) * weight**many, left - many) for many in counts]
        if stop - start == size:
            return every
        return [(max(min(stop, placed + many) - max(start, placed), 0), ways, after) for many, ways, after in every]

    return FacePlacer(size, moves, lambda at, left: comb(later[at], left) if is_drawn else later[at] ** left)


def _is_plain_dice(pool: Pool) -> bool:
    return isinstance(pool, UnrolledPool) and pool.is_whole


def _against(pool: CompoundPool, mine: FacePlacer, theirs: FacePlacer, budget: Budget) -> Moves:
    """The moves of two pools that cancel or match, which are so many that they have a loop of their own."""

    def moves(at: int, state: tuple[Any, Any], room: float) -> list[Move]:
        first, second = mine.moves(at, state[0], inf), theirs.moves(at, state[1], inf)
        budget.spend(2 * len(first) * len(second), 8 * (len(first) + len(second)))
        if pool.how == "common":
            return [(min(a, b), x * y, (s, t)) for a, x, s in first for b, y, t in second]
        return [(a - b if a > b else 0, x * y, (s, t)) for a, x, s in first for b, y, t in second if a - b < room]

    return moves


def _blocking(attack: FacePlacer, defence: FacePlacer, budget: Budget) -> FacePlacer:
    """The state also has the number of higher dice of the defence that have stopped nothing yet."""

    def moves(at: int, state: tuple[Any, Any, int], room: float) -> list[Move]:
        first, second, spare = attack.moves(at, state[0], inf), defence.moves(at, state[1], inf), state[2]
        budget.spend(3 * len(first) * len(second), 8 * (len(first) + len(second)))
        found: list[Move] = []
        for guards, more, theirs in second:
            stops = guards + spare
            for many, ways, mine in first:
                if many > stops:
                    found.append((many - stops, ways * more, (mine, theirs, 0)))
                else:
                    found.append((0, ways * more, (mine, theirs, stops - many)))
        return found

    def rest(at: int, state: tuple[Any, Any, int]) -> int:
        return attack.rest(at, state[0]) * defence.rest(at, state[1])

    return FacePlacer((attack.start, defence.start, 0), moves, rest)


def _compound(pool: CompoundPool, parts: list[FacePlacer], faces: Sequence[Any], budget: Budget) -> FacePlacer:
    if pool.how == "unblocked":
        return _blocking(parts[0], parts[1], budget)
    size = most_dice(pool)
    copies = cache(lambda at, counts: COPIES[pool.how](faces[at], pool.detail, *counts))

    def moves(at: int, state: tuple[Any, ...], room: float) -> list[Move]:
        room = room if pool.how == "together" else inf
        found: list[tuple[tuple[int, ...], int, tuple[Any, ...]]] = [((), 1, ())]
        for part, own in zip(parts, state, strict=True):
            further = part.moves(at, own, inf)
            budget.spend(3 * len(found) * len(further), 8 * (len(found).bit_length() + len(further)))
            found = [
                ((*counts, many), ways * more, (*states, left))
                for counts, ways, states in found
                for many, more, left in further
                if room == inf or sum(counts) + many < room
            ]
        return [(copies(at, counts), ways, gathered(at + 1, states)) for counts, ways, states in found]

    @cache
    def firsts_alike(at: int) -> list[int]:
        """For each part, the first whose dice are just like its own on the faces still to come, as a d8 is a d6."""
        kinds = [
            [part.die.ways.get(face) for face in faces[at:]] if _is_plain_dice(part) else place
            for place, part in enumerate(pool.parts)
        ]
        budget.spend(len(faces) * len(kinds) // 4)
        return list(map(kinds.index, kinds))

    def gathered(at: int, states: tuple[Any, ...]) -> tuple[Any, ...]:
        """Dice that have become alike are handed to one part, which leaves far fewer states."""
        if pool.how != "together":
            return states
        lefts = list(states)
        for place, first in enumerate(firsts_alike(at)):
            if first != place:
                lefts[first], lefts[place] = lefts[first] + lefts[place], 0
        return tuple(lefts)

    @cache
    def rest(at: int, state: tuple[Any, ...]) -> int:
        budget.spend(2 * len(parts), 20 * size)
        return prod(part.rest(at, own) for part, own in zip(parts, state, strict=True))

    start = tuple(part.start for part in parts)
    if pool.how in ("cancel", "common"):
        return FacePlacer(start, _against(pool, parts[0], parts[1], budget), rest)
    return FacePlacer(start, moves, rest)


def total_of(pool: Pool, reader: Reader, budget: Budget) -> Distribution | None:
    """A sum or a count of whole numbers, or None if they lie too far apart for this method.

    The ways of every total are packed side by side in one long number, so that adding to all of them is one shift.
    """
    is_rising = not has_blocking(pool)
    faces = sorted(faces_of(pool), reverse=not is_rising)
    scores = list(map(reader.score, faces))
    if not faces or any(type(score) is not int for score in scores):
        return None
    placer = face_placer(pool, faces, is_rising, budget)
    total = placer.rest(0, placer.start)
    width = total.bit_length() // 8 + 1
    low, high = min(0, *scores) * most_dice(pool), max(0, *scores) * most_dice(pool)
    if (bits := 8 * width * (high - low + 1)) > _MAX_PACKED_BITS:
        return None
    states = {placer.start: 1 << 8 * width * -low}
    for at, score in enumerate(scores):
        following: dict[Any, int] = {}
        shift = 8 * width * score
        for state, packed in states.items():
            moves = placer.moves(at, state, inf)
            budget.spend(len(moves) * (2 + bits * (1 + width // 40) // 8000))
            for many, ways, left in moves:
                moved = packed * ways
                if many:
                    moved = moved << shift * many if shift >= 0 else moved >> -shift * many
                following[left] = following.get(left, 0) + moved
        states = following
    return unpacked(low, sum(states.values()), width, total)


def _listing(reader: Reader) -> Fold:
    """The fold for a question that can be answered only once all the faces are known."""
    label = reader.label or (lambda face: face)
    return (), lambda so_far, face, many: tuple(sorted(so_far + (label(face),) * many, reverse=True))


def _window(reader: Reader, pool: Pool, is_rising: bool) -> tuple[int, int] | None:
    """The places that the reader reads, in the order of placing. None if they are not known before the end."""
    size = most_dice(pool)
    if reader.label and not reader.is_additive:
        return None
    if has_fixed_size(pool):
        start, stop = window(0, size, reader.keeps)
        return (size - stop, size - start) if is_rising else (start, stop)
    if not all(how in (_FROM_THE_BOTTOM if is_rising else _FROM_THE_TOP) for how, _ in reader.keeps):
        return None
    return window(0, size, [(_FROM_THE_BOTTOM.get(how, how), many) for how, many in reader.keeps])


def place_dice(pool: Pool, readers: Sequence[Reader], budget: Budget) -> Distribution:
    """The distribution of several answers about the same pool."""
    first_keeps = [reader.keeps[0][0] for reader in readers if reader.keeps]
    is_rising = bool(first_keeps) and set(first_keeps) == {"kl"} and not has_blocking(pool)
    faces, size = sorted(faces_of(pool), reverse=not is_rising), most_dice(pool)
    placer = face_placer(pool, faces, is_rising, budget)
    known = [_window(reader, pool, is_rising) for reader in readers]
    windows = [places or (0, size) for places in known]
    is_listed = [places is None or reader.asks == "faces" for reader, places in zip(readers, known, strict=True)]
    folds = [_listing(reader) if lists else fold(reader) for reader, lists in zip(readers, is_listed, strict=True)]
    firsts, steps = zip(*folds, strict=True)
    needed = max(stop for _, stop in windows)
    # The number of dice placed is kept only where it matters, since it multiplies the states.
    is_counted = any(reader.keeps and places for reader, places in zip(readers, known, strict=True))
    total = placer.rest(0, placer.start)
    cost = 1 + len(readers) + sum(is_listed) * (4 + size // 2)
    if any(
        type(reader.label(face)) is Fraction for reader in readers if reader.label for face in faces[:_SAMPLED_FACES]
    ):
        cost *= FRACTION_COST
    states: dict[tuple[Any, int], dict[Any, int]] = {(placer.start, 0): {firsts: 1}}
    ended: dict[Any, int] = {}
    for at, face in enumerate(faces):
        following: dict[tuple[Any, int], dict[Any, int]] = {}
        for (state, placed), answers in states.items():
            onward: dict[int, list[tuple[dict[Any, int], int]]] = {}
            # Once the dice that matter are placed, all the ways that the others can fall are taken in one go.
            room, ending = (needed - placed, placer.rest(at, state)) if is_counted else (inf, 0)
            for many, ways, left in placer.moves(at, state, room):
                if many < room:
                    ending -= ways * placer.rest(at + 1, left) if is_counted else 0
                    into = following.setdefault((left, placed + many if is_counted else 0), {})
                    onward.setdefault(many, []).append((into, ways))
            if ending:
                onward[needed - placed] = [(ended, ending)]
            columns = list(zip(*answers, strict=True))
            for many, targets in onward.items():
                budget.spend(6 + len(answers) * (cost + len(targets)) + len(targets), total.bit_length())
                inside = [min(stop, placed + many) - max(start, placed) for start, stop in windows]
                changed = list(zip(stepped(columns, steps, face, inside), answers.values(), strict=True))
                for into, ways in targets:
                    for answer, count in changed:
                        into[answer] = into.get(answer, 0) + count * ways
        states = following

    def finished(placed: int, answers: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(
            finish(reader, answer, max(min(places[1], placed) - places[0], 0))
            if places
            else read_faces(answer, reader._replace(label=None))
            for reader, places, answer in zip(readers, known, answers, strict=True)
        )

    results: Counter[Any] = Counter()
    for (_, placed), answers in [*states.items(), ((None, needed), ended)]:
        budget.spend(len(answers) * (4 * len(readers) + known.count(None) * (10 + size)))
        for answer, count in answers.items():
            results[finished(placed, answer)] += count
    return Distribution(dict(results), total)
