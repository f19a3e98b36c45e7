"""Every way that some like dice can fall, or that some cards can be drawn."""

from math import comb

from dicepress.dice.compound import DrawnPool
from dicepress.dice.distribution import Budget, Distribution
from dicepress.dice.pools import Faces, UnrolledPool


def every_hand(pool: UnrolledPool | DrawnPool, budget: Budget) -> Distribution:
    """The odds of each tuple of faces, which runs from the highest. No die of the pool may be dropped."""
    source, size, is_drawn = pool[0], pool.size, isinstance(pool, DrawnPool)
    if isinstance(pool, UnrolledPool):
        pool.refuse_too_many_ways()
    if size == 1:
        budget.spend(len(source.ways))
        return source.replaced(zip(source.ways))
    total = comb(source.total, size) if is_drawn else source.total**size
    # The hands of each size that the faces so far can make.
    hands: dict[int, list[tuple[Faces, int]]] = {0: [((), 1)]}
    later = source.total
    for face, weight in sorted(source.ways.items(), reverse=True):
        later -= weight
        # A smaller hand than this could not be filled from the faces that are still to come.
        least = size - later if is_drawn or not later else 0
        for held in sorted(hands, reverse=True):
            most = min(size - held, weight) if is_drawn else size - held
            for many in range(max(least - held, 1), most + 1):
                budget.spend(4 + len(hands[held]) * (4 + (held + many) // 3), total.bit_length())
                added = (face,) * many
                ways = comb(weight, many) if is_drawn else comb(size - held, many) * weight**many
                hands.setdefault(held + many, []).extend([(hand + added, count * ways) for hand, count in hands[held]])
            if held < least:
                del hands[held]
    return Distribution(dict(hands[size]), total)
