"""Pools of dice, and what can be read from them without listing every way that they fall."""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, repeat
from math import comb
from typing import Any, NamedTuple

from dicepress.dice.distribution import Budget, Distribution, add_up, certain, from_coefficients, unpacked
from dicepress.dice.fair_dice import MAX_FAIR_MATCHES, fair_matches, fair_runs, fair_sets
from dicepress.dice.kept_totals import end_total
from dicepress.dice.limits import MAX_NUMBER_BITS, too_much

TESTS: dict[str, Callable[[Any, Any], int]] = {
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
    "any of": lambda face, faces: face in faces, "between": lambda face, ends: ends[0] <= face <= ends[1],
    "shows": lambda face, faces: faces.count(face), "any": lambda face, _: True,
    "parity": lambda face, left: face % 2 == left, "not": lambda face, test: not TESTS[test[0]](face, test[1]),
}  # fmt: skip
Keep = tuple[str, int]
FaceTest = tuple[str, Any]
# Dice that have been rolled, from the highest.
Faces = tuple[Any, ...]
Step = Callable[[Any, Any, int], Any]
Fold = tuple[Any, Step]


class UnrolledPool(NamedTuple):
    """Dice not yet rolled, of which those from `start` to `stop` are kept, counting from the highest."""

    die: Distribution
    size: int
    start: int
    stop: int

    @property
    def is_whole(self) -> bool:
        return self.stop - self.start == self.size

    def refuse_too_many_ways(self) -> None:
        if self.size * self.die.total.bit_length() > MAX_NUMBER_BITS:
            raise too_much(f"{MAX_NUMBER_BITS:,} bits in one number")


class Reader(NamedTuple):
    """One question about the dice that `keeps` leaves: a key of `_FOLDS`, or their sum, count or net.

    A net is one sum or count plus or minus another, and its `test` has that sign and those two readers.
    With a `label`, the question is about something that each face has, such as a card's suit.
    """

    asks: str
    keeps: tuple[Keep, ...] = ()
    test: FaceTest = ("==", 0)
    label: Callable[[Any], Any] | None = None

    @property
    def is_additive(self) -> bool:
        """Whether each die adds to the answer, whatever the others show."""
        return not self.keeps and self.asks in ("sum", "count", "net")

    def score(self, face: Any) -> Any:
        """What one die adds to a sum, a count or a net."""
        if self.label:
            face = self.label(face)
        if self.asks == "count":
            return int(TESTS[self.test[0]](face, self.test[1]))
        if self.asks == "net":
            sign, (first, second) = self.test
            return first.score(face) + (second.score(face) if sign == "+" else -second.score(face))
        return face


def window(start: int, stop: int, keeps: Sequence[Keep]) -> tuple[int, int]:
    """Which places are left after keeping or dropping the highest or lowest, or keeping one place or the middle."""
    for how, many in keeps:
        size = stop - start
        many = min(many, size) if how not in ("nth", "nth lowest") else many
        if how == "nth lowest":
            start, stop = (stop - many, stop - many + 1) if many <= size else (start, start)
        elif how == "nth":
            start, stop = (start + many - 1, start + many) if many <= size else (start, start)
        elif how == "middle":
            start, stop = start + max(size - 1, 0) // 2, min(start + size // 2 + 1, stop)
        elif how == "centre":
            start, stop = start + (size - many) // 2, start + (size - many) // 2 + many
        elif how in ("kh", "dl"):
            stop = start + many if how == "kh" else stop - many
        else:
            start = stop - many if how == "kl" else start + many
    return start, stop


def _run(so_far: tuple[int, int, Any], face: Any, many: int) -> tuple[int, int, Any]:
    """The longest run of faces, the run in hand, and its last face."""
    longest, run, last = so_far
    run = run + 1 if run and abs(face - last) == 1 else 1
    return max(longest, run), run, face


def _placed_run(so_far: tuple[tuple[int, Any], int, Any], face: Any, many: int) -> tuple[tuple[int, Any], int, Any]:
    """As `_run`, but the longest comes with its top face."""
    best, run, last = so_far
    is_going_on = run and abs(face - last) == 1
    run = run + 1 if is_going_on else 1
    return max(best, (run, face + run - 1 if is_going_on and face < last else face)), run, face


def _making(total: int) -> Fold:
    """Whether some of the dice add up to the total. Bit n says that n can be made. Faces must be whole and over 0."""
    done = 1 << total

    def step(made: int, face: int, many: int) -> int:
        while many and made < done:
            more, many = (made | made << face) % (2 * done), many - 1
            if more == made:
                break
            made = more
        return min(made, done)

    return 1, step


_FOLDS: dict[str, Fold] = {
    "sum": (0, lambda so_far, face, many: so_far + face * many),
    "middle": (0, lambda so_far, face, many: so_far + face * many),
    "product": (1, lambda so_far, face, many: so_far * face**many),
    "longest run": (((0, None), 0, None), _placed_run),
    "matches": (0, lambda so_far, face, many: many if many > so_far else so_far),
    "faces": ((), lambda so_far, face, many: so_far + (face,) * many),
    "straight": ((0, 0, None), _run),
    "largest set": ((0, None), lambda so_far, face, many: max(so_far, (many, face))),
}


def fold(reader: Reader) -> Fold:
    """The reader's answer for no dice, and how a set of equal faces changes it."""
    if reader.asks == "sets":
        return 0, lambda so_far, face, many: so_far + 1 if many >= reader.test[1] else so_far
    if reader.asks == "makes":
        return _making(reader.test[1])
    if reader.asks == "set sizes":
        least = reader.test[1]
        return (), lambda sizes, face, many: tuple(sorted((*sizes, many), reverse=True)) if many >= least else sizes
    if reader.asks == "count" and not reader.label:
        passes, mark = TESTS[reader.test[0]], reader.test[1]
        return 0, lambda so_far, face, many: so_far + many * passes(face, mark)
    if reader.asks in ("count", "net") or reader.label:
        return 0, lambda so_far, face, many: so_far + many * reader.score(face)
    return _FOLDS[reader.asks]


def stepped(
    columns: list[tuple[Any, ...]], steps: Sequence[Step], face: Any, counts: list[int]
) -> Iterator[tuple[Any, ...]]:
    """Several answers so far, which have a column for each reader, once each has seen its count of this face."""
    changed = [
        map(step, column, repeat(face), repeat(count)) if count > 0 else column
        for step, count, column in zip(steps, counts, columns, strict=True)
    ]
    return zip(*changed, strict=True)


def finish(reader: Reader, answer: Any, size: int) -> Any:
    """The answer once every die is folded in. A middle is the mean of one or two dice, or None if there are none."""
    if reader.asks == "straight":
        return answer[0]
    if reader.asks == "longest run":
        length, top = answer[0]
        return tuple([top - place for place in range(length)])
    if reader.asks == "largest set":
        return (answer[1],) * answer[0]
    if reader.asks != "middle" or size == 1:
        return answer
    return Fraction(answer, size) if size else None


def read_faces(faces: Faces, reader: Reader) -> Any:
    """The answer for dice already rolled, which are in order from the highest."""
    if reader.label:
        faces, reader = tuple(sorted(map(reader.label, faces), reverse=True)), reader._replace(label=None)
    faces = faces[slice(*window(0, len(faces), reader.keeps))] if reader.keeps else faces
    if reader.asks == "faces":
        return faces
    if reader.asks == "sum":
        return sum(faces)
    answer, step = fold(reader)
    for face, same in groupby(faces):
        answer = step(answer, face, len(list(same)))
    return finish(reader, answer, len(faces))


def read_unrolled(unrolled: UnrolledPool, reader: Reader, budget: Budget) -> Distribution:
    """The distribution of one answer, by a closed form where there is one."""
    start, stop = window(unrolled.start, unrolled.stop, reader.keeps)
    unrolled.refuse_too_many_ways()
    if (start, stop) == (0, unrolled.size) and reader.asks in ("sum", "count", "net"):
        return add_up(unrolled.die if reader.asks == "sum" else unrolled.die.map(reader.score), unrolled.size, budget)
    is_fair = len(set(unrolled.die.ways.values())) == 1
    if is_fair and 0 == start < stop == unrolled.size:
        if reader.asks == "matches" and unrolled.size <= MAX_FAIR_MATCHES:
            return fair_matches(unrolled.size, len(unrolled.die.ways), budget)
        if reader.asks == "sets" and reader.test[1] == 2:
            return fair_sets(unrolled.size, len(unrolled.die.ways), budget)
        if reader.asks in ("straight", "longest run"):
            runs = fair_runs(unrolled.size, sorted(unrolled.die.ways), reader.asks == "longest run", budget)
            return runs.map(lambda run: finish(reader, (run,), unrolled.size))
    if reader.asks == "sum" and (totals := end_total([(unrolled.die, unrolled.size)], start, stop, budget)):
        return totals
    at_an_end = start == 0 or stop == unrolled.size
    if reader.asks == "sum" and at_an_end and (stop - start) ** 2 * len(unrolled.die.ways) > 60:
        sign = 1 if start == 0 else -1
        if dense := unrolled.die.map(lambda face: sign * face).coefficients():
            from dicepress.dice.algebra import highest_sum

            many = stop - start
            budget.spend((len(dense[1]) * many) ** 2 // 80, 4 * unrolled.size * unrolled.die.total.bit_length())
            totals = from_coefficients(
                many * dense[0], highest_sum(dense[1], unrolled.size, many), unrolled.die.total**unrolled.size
            )
            return totals.map(lambda total: sign * total)
    return read_together(unrolled, (reader,), budget).map(operator.itemgetter(0))


def read_together(unrolled: UnrolledPool, readers: Sequence[Reader], budget: Budget) -> Distribution:
    """The distribution of several answers about the same dice, found by placing the dice one face at a time."""
    size = unrolled.size
    windows = [window(unrolled.start, unrolled.stop, reader.keeps) for reader in readers]
    firsts, steps = zip(*map(fold, readers), strict=True)
    faces = _face_classes(unrolled.die, readers)
    lists_faces = any(reader.asks == "faces" for reader in readers)
    if size - min(start for start, _ in windows) < max(stop for _, stop in windows) and not lists_faces:
        faces, windows = faces[::-1], [(size - stop, size - start) for start, stop in windows]
    needed = max(stop for _, stop in windows)
    if not needed:
        faces = []
    ended: dict[Any, int] = {}
    placing: dict[int, dict[Any, int]] = {0: {firsts: 1}}
    rest = unrolled.die.total
    for face, weight in faces:
        rest -= weight
        following: dict[int, dict[Any, int]] = {}
        for placed, answers in placing.items():
            left, columns = size - placed, list(zip(*answers, strict=True))
            unspent = (rest + weight) ** left
            fewer = range(needed - placed) if rest else ()
            bits, each = unspent.bit_length(), 1 + len(readers)
            if lists_faces:
                each += 2 + placed // 3
            budget.spend((len(fewer) + 1) * (4 + (bits // 600) ** 2 + len(answers) * each), bits)
            # Once the dice that matter are placed, all the ways that the others can fall are taken in one go.
            for many in (*fewer, needed - placed):
                if placed + many < needed:
                    ways, into = comb(left, many) * weight**many, following.setdefault(placed + many, {})
                    unspent -= ways * rest ** (left - many)
                else:
                    ways, into = unspent, ended
                inside = [min(stop, placed + many) - max(start, placed) for start, stop in windows]
                for answer, count in zip(stepped(columns, steps, face, inside), answers.values(), strict=True):
                    into[answer] = into.get(answer, 0) + count * ways
        placing = following
    distribution = Distribution(ended, unrolled.die.total**size) if needed else certain(firsts)
    if any(reader.asks in ("middle", "straight", "longest run", "largest set") for reader in readers):
        sizes = [stop - start for start, stop in windows]
        return distribution.map(lambda answers: tuple(map(finish, readers, answers, sizes)))
    return distribution


def _face_classes(die: Distribution, readers: Sequence[Reader]) -> list[tuple[Any, int]]:
    """The faces from the highest, with neighbours merged where only counts are asked and none tells them apart."""
    faces = sorted(die.ways.items(), reverse=True)
    if any(reader.asks != "count" for reader in readers):
        return faces
    runs = groupby(faces, lambda entry: [TESTS[reader.test[0]](entry[0], reader.test[1]) for reader in readers])
    return [(run[0][0], sum(weight for _, weight in run)) for run in (list(run) for _, run in runs)]


def pairs_won(first: UnrolledPool, second: UnrolledPool, budget: Budget) -> Distribution:
    """How many pairs the first pool wins, highest against highest. On each face, the second pool is placed first."""
    pairs = min(first.size, second.size)
    total = first.die.total**first.size * second.die.total**second.size
    width = total.bit_length() // 8 + 1
    # For the number of dice placed in each pool: the ways of each number of wins, packed side by side.
    states = {(0, 0): 1}
    for face in sorted({*first.die.ways, *second.die.ways}, reverse=True):
        for is_second, unrolled in ((True, second), (False, first)):
            if not (weight := unrolled.die.ways.get(face, 0)):
                continue
            is_last = face == min(unrolled.die.ways)
            following: dict[tuple[int, int], int] = {}
            budget.spend(len(states) * (1 + unrolled.size), 2 * width * pairs)
            for (mine, theirs), packed in states.items():
                left = unrolled.size - (theirs if is_second else mine)
                for many in (left,) if is_last else range(left + 1):
                    state = (mine, theirs + many) if is_second else (mine + many, theirs)
                    moved = packed * (comb(left, many) * weight**many)
                    if not is_second and mine + many > theirs:
                        moved <<= 8 * width * max(min(mine + many, pairs) - max(mine, theirs), 0)
                    following[state] = following.get(state, 0) + moved
            states = following
    return unpacked(0, sum(states.values()), width, total)
