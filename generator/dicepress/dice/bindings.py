"""Named rolls. Each name multiplies the work, so exact odds keep only the parts of it that are still to be read."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

from dicepress.dice.code import POOL, Code, Env, made_of, then, together
from dicepress.dice.coercion import settled
from dicepress.dice.compound import is_rolled
from dicepress.dice.decks import Pile, drawn_from
from dicepress.dice.distribution import Distribution, certain
from dicepress.dice.joint_odds import all_ways
from dicepress.dice.pools import Reader, read_faces
from dicepress.dice.questions import answer, answers
from dicepress.dice.rows import held
from dicepress.dice.scope import Local, Scope
from dicepress.dice.sources import EveryChoice, Source
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key

# Functions that evaluate their arguments again and again, so a name inside them must keep its one outcome.
REPEATING = (
    "chance",
    "average",
    "deviation",
    "variance",
    "percentile",
    "mode",
    "repeat",
    "rolls_until",
    "after",
    "long_run",
)


class Bindings:
    """Names bound one after another, and then the code that reads them."""

    def __init__(self, scope: Scope, whole: Sequence[Node] = ()) -> None:
        """`whole` is every expression that can read the names, where that is known."""
        self.scope = scope
        self.bound: list[tuple[Local, Code]] = []
        self.mentions = _mentions(whole) if whole else {}
        self.kept_slots: set[str] = set()
        self.draws: dict[str, int] = {}
        self.is_finished = False
        if not whole and (decks := [name for name, local in scope.locals.items() if local.type.kind == "deck"]):
            # This is a step of a rule, which hands its decks on to the next.
            self.scope = scope._replace(dealers=dict.fromkeys(decks, self))

    def bind(self, name: str, code: Code, is_read_once: bool = False) -> Local:
        code = held(settled(code) if code.type.kind == "chain" else code, self.scope.read_cells)
        local = Local(name, code.type)
        is_read_once = is_read_once or (self.mentions.get(key(name)) == 1 and not code.free & self.kept_slots)
        if code.random and is_read_once:
            local.stand_in, code = _deferred(local, code)
        else:
            self.kept_slots.add(local.slot)
            if code.type.kind == "pool":
                local.earlier = frozenset(known.slot for known in self.scope.locals.values())
        self.bound.append((local, code))
        self.scope = self.scope.with_locals(local)
        if code.type.kind == "deck":
            self.scope = self.scope._replace(dealers={**self.scope.dealers, key(name): self})
        return local

    def deal(self, deck: str, count: Code, node: Node) -> Code | None:
        """Cards from a named deck, which from here on is without them. Text that only tells of a draw gets None."""
        if self.is_finished:
            return None
        if not count.free <= {local.slot for local in self.scope.locals.values()}:
            raise node.fault(
                "this number of cards is not known in time", "Name it before the deck, or in the rule's let."
            )
        pile = self.scope.locals[key(deck)]
        self.draws[key(deck)] = self.draws.get(key(deck), 0) + 1
        # If nothing reads the deck again, these cards need not be listed in order to take them out.
        is_last = self.draws[key(deck)] == self.mentions.get(key(deck))
        drawn = self.bind(f"draw {len(self.bound)}", drawn_from(pile.code(), count, node), is_last)
        if not is_last:
            self.bind(pile.name, then(together(pile.code(), drawn.code()), pile.type, _without_drawn, False))
        return drawn.code()

    def as_left(self, deck: Local) -> Local:
        """A named deck without the cards that have been dealt, unless its name has since been given to a roll."""
        return deck if self.is_finished or deck.type.kind != "deck" else self.scope.locals[key(deck.name)]

    def reads(self, code: Code) -> frozenset[str]:
        """The outer slots that the code's value depends on."""
        needed = code.free
        for local, bound in reversed(self.bound):
            if local.slot in needed:
                needed = (needed - {local.slot}) | bound.free
        return needed

    def around(self, body: Code) -> Code:
        self.is_finished = True
        if not self.bound:
            return body
        steps = [(local.slot, code if local.earlier is None else _answers(local, code)) for local, code in self.bound]
        parts = [code for _, code in steps] + [body]
        slots = [name for name, _ in steps]
        random = any(part.random for part in parts)
        exactly = all_ways(steps, body) if random else None

        def run(env: Env, source: Source) -> Any:
            if exactly and not source.rolls:
                return exactly(env, source)
            inner = dict(env)
            for name, code in steps:
                inner[name] = code.run(inner, source).only() if code.random else code.run(inner, source)
            return body.distribution(inner, source) if random else body.run(inner, source)

        code = made_of(parts, body.type, run, random)
        code.free = code.free.difference(slots)
        return code


def _without_drawn(asked: tuple[Pile, tuple[Any, ...]], env: Env, source: Source) -> Pile:
    pile, drawn = asked
    source.spend(10 + len(pile.deck.faces) // 4)
    return pile.without(drawn)


def _mentions(nodes: Sequence[Node]) -> dict[str, int]:
    """How often each name is read. One in a part that is run again and again counts as several."""
    found: dict[str, int] = {}
    waiting = [(node, 1) for node in nodes]
    while waiting:
        node, times = waiting.pop()
        if node.kind == "rounds":
            # A carried name is read once, for the first round. Inside the rounds, it is another name.
            *carried, one_round = node.parts
            inner = dict.fromkeys(_mentions([one_round]), 2) | {key(name.value): times for name in carried}
            found |= {name: found.get(name, 0) + count for name, count in inner.items()}
            continue
        if node.kind == "name":
            found[key(node.value)] = found.get(key(node.value), 0) + times
        elif node.kind in ("given", "each") or (node.kind == "call" and key(node.value) in REPEATING):
            times = 2
        waiting += zip(node.parts, repeat(times))
    return found


def _deferred(local: Local, code: Code) -> tuple[Code, Code]:
    """A name read once needs no outcome of its own for exact odds. Real dice are still rolled in the order written."""

    def use(env: Env, source: Source) -> Distribution:
        if source.rolls:
            return certain(env[local.slot])
        return source.remembered((code, *(env[name] for name in free)), lambda: code.distribution(env, source))

    def bind(env: Env, source: Source) -> Distribution:
        if isinstance(source, EveryChoice):
            # Real dice would be rolled here even if the name is never read, so a check must see them fail.
            use(env, source)
        return code.distribution(env, source) if source.rolls else certain(None)

    free = sorted(code.free)
    return made_of([code], code.type, use, True), made_of([code], code.type, bind, True)


def _answers(local: Local, pool: Code) -> Code:
    """What a named pool keeps: the answers to its questions, or its faces if it is also passed on whole."""
    by_faces = len(local.readers) < local.mentions

    def keep(asked: Any, env: Env, source: Source) -> Distribution:
        dice, *readers = asked
        if by_faces:
            return answer(dice, Reader("faces"), source)
        if is_rolled(dice):
            return certain(tuple(read_faces(dice, reader) for reader in readers))
        different = tuple(dict.fromkeys(readers))
        if len(different) < 2:
            return answer(dice, different[0], source).map(lambda a: (a,) * len(readers)) if readers else certain(())
        places = [different.index(reader) for reader in readers]
        joint = source.remembered((dice, different), lambda: answers(dice, different, source))
        if len(different) == len(readers):
            return joint
        return joint.map(lambda found: tuple([found[place] for place in places]))

    asked = together(pool, *([] if by_faces else local.readers))
    if asked.random:
        return then(asked, POOL, keep, True)
    return then(asked, POOL, lambda asked, env, source: keep(asked, env, source).only(), False)
