"""A deck as a value, and the code for a die or deck whose faces are listed."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from dicepress.dice.cards import DECKS
from dicepress.dice.code import INTERNAL, Code, Env, Number, Type, constant, placed, then, together, whole
from dicepress.dice.die import Die
from dicepress.dice.distribution import Distribution, certain
from dicepress.dice.faces import symbols_on
from dicepress.dice.limits import MAX_DICE, Refusal, too_much
from dicepress.dice.named_faces import pool_type
from dicepress.dice.sources import Source
from dicepress.dice.syntax import Face, Node
from dicepress.problems import counted


class Pile(NamedTuple):
    """A deck, with the cards that are still in it."""

    deck: Die
    left: tuple[Face, ...]

    def __str__(self) -> str:
        return f"{counted(len(self.left), 'card')} left"

    def to_draw(self, count: int) -> Die:
        """The cards to draw this many from. If too few are left, the whole deck is shuffled first."""
        if count > len(self.deck.faces):
            raise Refusal(f"{count} cards cannot be drawn from a deck of {len(self.deck.faces)}", "Draw fewer.")
        return Die(self.deck.name, self.left, is_deck=True) if count <= len(self.left) else self.deck

    def without(self, drawn: tuple[Face, ...]) -> "Pile":
        left = list(self.left if len(drawn) <= len(self.left) else self.deck.faces)
        for card in drawn:
            left.remove(card)
        return Pile(self.deck, tuple(left))

    def holding(self, saved: Iterable[object]) -> "Pile":
        """The same deck with just these cards left, as a saved game lists them."""
        wanted, left = Counter(map(str, saved)), []
        for card in self.deck.faces:
            if wanted[str(card)]:
                wanted[str(card)] -= 1
                left.append(card)
        if strangers := list(+wanted):
            raise Refusal(f'"{strangers[0]}" is not in the deck {self.deck.name} so often', "Take it out of the list.")
        return Pile(self.deck, tuple(left))


def full_pile(name: str, cards: Iterable[Face]) -> Pile:
    faces = tuple(cards)
    return Pile(Die(name, faces, is_deck=True), faces)


def deck_code(pile: Pile) -> Code:
    return constant(Type("deck", symbols=symbols_on(pile.left, is_deck=True)), pile)


@cache
def usual_deck(name: str) -> Code:
    """Playing cards or tarot, by a key of DECKS."""
    return deck_code(full_pile(name.replace("_", " "), DECKS[name]))


def drawn_from(deck: Code, count: Code, node: Node) -> Code:
    """Code for a pool of cards from the deck."""

    def draw(asked: tuple[Number, Pile], env: Env, source: Source) -> Distribution:
        many, pile = whole(asked[0], "a number of cards", 0), asked[1]
        if many > MAX_DICE:
            raise too_much(f"{MAX_DICE:,} cards in a draw")
        source.spend(10 + len(pile.left) // 4)
        return certain(source.pool(pile.to_draw(many), many, f"{many} from {pile.deck.name}"))

    is_stated = len(node.parts) == 1 or node.parts[0].kind == "number"
    kind = pool_type(deck.type.symbols, int(count.value) if is_stated else 0)
    return placed(then(together(count, deck), kind, draw, True), node)


def one_of(die: Die) -> Code:
    """Code that rolls this die once, or draws one card from this deck."""

    def throw(count: int, source: Source) -> Distribution:
        written = f"{count} × {die.name}" if count != 1 else die.name
        return certain(source.pool(die, count, f"1 from {die.name}" if die.is_deck else written))

    def more(env: Env, source: Source) -> object:
        return lambda count: throw(count, source).only()

    again = None if die.is_deck else Code(INTERNAL, more)
    return Code(
        pool_type(symbols_on(die.faces, die.is_deck), 1, again, die), lambda env, source: throw(1, source), True
    )
