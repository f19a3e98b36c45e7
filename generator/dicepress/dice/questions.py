"""The quickest way to answer each question about a pool."""

from collections.abc import Sequence
from functools import partial, reduce
from math import prod
from operator import itemgetter, mul
from typing import Any

from dicepress.dice.cards import number_of, rank_of
from dicepress.dice.compound import (
    CompoundPool,
    DrawnPool,
    Pool,
    by_explosions,
    can_relabel,
    faces_of,
    is_exploded,
    is_kept,
    is_raised,
    is_rolled,
    most_dice,
    parts_of,
    relabelled,
)
from dicepress.dice.distribution import Distribution, add, add_up, certain, follow
from dicepress.dice.kept_totals import drawn_total, end_total
from dicepress.dice.listing import every_hand
from dicepress.dice.patterns import by_patterns
from dicepress.dice.placing import place_dice, total_of
from dicepress.dice.pools import Reader, UnrolledPool, read_faces, read_together, read_unrolled, window
from dicepress.dice.raising import raised_faces, raised_total
from dicepress.dice.sources import Source

_MAX_PACKED_TOTALS = 400_000
_FACES = Reader("faces")


def answer(pool: Pool, reader: Reader, source: Source) -> Distribution:
    if is_rolled(pool):
        return certain(read_faces(pool, reader))
    return source.remembered((pool, reader), lambda: _answer(pool, reader, source))


def _answer(pool: Pool, reader: Reader, source: Source) -> Distribution:
    if reader == _FACES and (isinstance(pool, DrawnPool) or (isinstance(pool, UnrolledPool) and pool.is_whole)):
        return every_hand(pool, source)
    if isinstance(pool, UnrolledPool) and not reader.label and reader.asks != "set sizes":
        return read_unrolled(pool, reader, source)
    if not reader.is_additive or is_kept(pool):
        return answers(pool, (reader,), source).map(itemgetter(0))
    source.spend(20)
    if is_raised(pool):
        if isinstance(dice := pool.parts[0], UnrolledPool) and dice.is_whole:
            return raised_total(dice, pool.detail[0], pool.detail[1], reader.score, source)
        return answers(pool, (reader,), source).map(itemgetter(0))
    if is_exploded(pool):
        die, extra = pool.detail[0].map(reader.score), pool.detail[1]
        if len(die.ways) == 1:
            return add(answer(pool.parts[0], reader, source), extra.map(partial(mul, die.only())), source)
        added = follow(extra, lambda count: add_up(die, count, source), source)
        return add(answer(pool.parts[0], reader, source), added, source)
    if len(parts := parts_of(pool)) > 1:
        return reduce(lambda so_far, more: add(so_far, more, source), [answer(part, reader, source) for part in parts])
    if isinstance(pool, CompoundPool) and pool.how in ("only", "without") and can_relabel(pool.parts[0]):
        passes, wanted = Reader("count", test=pool.detail).score, pool.how == "only"
        scores = relabelled(pool.parts[0], lambda face: reader.score(face) if bool(passes(face)) == wanted else 0)
        return answer(scores, Reader("sum"), source)
    if can_relabel(pool):
        pool, reader = relabelled(pool, reader.score), Reader("sum")
    if isinstance(pool, UnrolledPool):
        return add_up(pool.die, pool.size, source)
    if isinstance(pool, DrawnPool) and (totals := drawn_total(pool.deck, pool.size, source)):
        return totals
    if patterns := by_patterns(pool, (reader,), source):
        return patterns.map(itemgetter(0))
    return total_of(pool, reader, source) or place_dice(pool, (reader,), source).map(itemgetter(0))


def answers(pool: Pool, readers: Sequence[Reader], source: Source) -> Distribution:
    """The distribution of several answers about the same dice."""
    if is_rolled(pool):
        return certain(tuple(read_faces(pool, reader) for reader in readers))
    is_labelled = any(reader.label for reader in readers)
    if is_kept(pool) and is_labelled:
        listed = answer(pool, Reader("faces"), source)
        source.spend(len(listed.ways) * len(readers) * (4 + most_dice(pool)))
        return listed.map(lambda faces: tuple([read_faces(faces, reader) for reader in readers]))
    if is_kept(pool):
        return answers(pool.parts[0], [each._replace(keeps=pool.detail + each.keeps) for each in readers], source)
    if is_exploded(pool):
        return follow(ready_to_join(pool, source), lambda plain: answers(plain, readers, source), source)
    if is_raised(pool):
        listed = answer(pool.parts[0], Reader("faces"), source)
        source.spend(len(listed.ways) * len(readers) * (4 + most_dice(pool) // 2))
        target, points = pool.detail
        listed = listed.map(lambda faces: raised_faces(faces, target, points))
        return listed.map(lambda faces: tuple([read_faces(faces, reader) for reader in readers]))
    if patterns := by_patterns(pool, readers, source):
        return patterns
    labels = {reader.label for reader in readers}
    if can_relabel(pool):
        if len(labels) == 1 and (label := readers[0].label):
            return answers(relabelled(pool, label), [reader._replace(label=None) for reader in readers], source)
        if all(reader.is_additive for reader in readers) and (totals := _several_totals(pool, readers, source)):
            return totals
        if len(readers) == 1 and (totals := _mixed_end_total(pool, readers[0], source)):
            return totals
        if any(reader.label in (rank_of, number_of) for reader in readers if not reader.is_additive):
            from dicepress.dice.suits import by_ranks_and_suits

            if hands := by_ranks_and_suits(pool, readers, source):
                return hands
        if all(reader.is_additive or reader.label for reader in readers):
            pool = _with_like_faces_merged(pool, readers)
    if isinstance(pool, UnrolledPool) and labels == {None}:
        return read_together(pool, readers, source)
    return place_dice(pool, readers, source)


def _mixed_end_total(pool: Pool, reader: Reader, source: Source) -> Distribution | None:
    """The sum of the highest or lowest among several kinds of dice."""
    dice = [(part.die, part.size) for part in parts_of(pool) if isinstance(part, UnrolledPool)]
    if reader.asks != "sum" or reader.label or len(dice) < len(parts_of(pool)):
        return None
    totals = end_total(dice, *window(0, most_dice(pool), reader.keeps), source)
    return totals.map(lambda total: (total,)) if totals else None


def _with_like_faces_merged(pool: Pool, readers: Sequence[Reader]) -> Pool:
    """One face stands for all those that no reader tells apart."""
    views = [reader.label if reader.label and not reader.is_additive else reader.score for reader in readers]
    firsts: dict[tuple[Any, ...], Any] = {}
    stand_ins = {face: firsts.setdefault(tuple(view(face) for view in views), face) for face in sorted(faces_of(pool))}
    return relabelled(pool, stand_ins.__getitem__)


def _several_totals(pool: Pool, readers: Sequence[Reader], source: Source) -> Distribution | None:
    """Sums and counts of separate dice, packed as the digits of one number. None where that does not suit them."""
    parts = [part for part in parts_of(pool) if isinstance(part, UnrolledPool)]
    if len(parts) < len(parts_of(pool)) or sum(part.size for part in parts) < 4:
        return None
    dice = [part.die.map(lambda face: tuple(reader.score(face) for reader in readers)) for part in parts]
    if any(type(score) is not int for die in dice for scores in die.ways for score in scores):
        return None
    sizes = [part.size for part in parts]
    lows, highs = ([list(map(end, zip(*die.ways, strict=True))) for die in dice] for end in (min, max))
    least, most = ([sum(map(mul, sizes, each)) for each in zip(*ends, strict=True)] for ends in (lows, highs))
    spans = [high - low + 1 for low, high in zip(least, most, strict=True)]
    if prod(spans) > _MAX_PACKED_TOTALS:
        return None
    from dicepress.dice.algebra import product_of_powers

    units = [prod(spans[:place]) for place in range(len(spans))]
    total = prod(die.total**size for die, size in zip(dice, sizes, strict=True))
    source.spend(prod(spans) * (2 + len(dice) // 2), 7 * total.bit_length())
    powers = []
    for die, low, size in zip(dice, lows, sizes, strict=True):
        packed = {sum(map(mul, units, scores)) - sum(map(mul, units, low)): ways for scores, ways in die.ways.items()}
        powers.append(([packed.get(value, 0) for value in range(max(packed) + 1)], size))
    found = {value: ways for value, ways in enumerate(product_of_powers(powers)) if ways}
    source.spend(len(found) * len(readers))
    columns = [
        [low + value // unit % span for value in found] for low, unit, span in zip(least, units, spans, strict=True)
    ]
    return Distribution(dict(zip(zip(*columns, strict=True), found.values(), strict=True)), total)


def ready_to_join(pool: Pool, source: Source) -> Distribution:
    """The pool in a form that others can be made from. Only a kept or raised pool has to be listed."""
    if is_exploded(pool):
        source.spend(15 * len(pool.detail[1].ways))
        return by_explosions(pool)
    return answer(pool, Reader("faces"), source) if is_kept(pool) or is_raised(pool) else certain(pool)
