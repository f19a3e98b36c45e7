"""The names that an expression can see."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Protocol

from dicepress.dice.code import Code, ReadCells, Type, slot
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key, new_tuple

_slots = count()


@dataclass(eq=False)
class Local:
    """An input or a `let` name: one outcome, kept in a slot of the environment."""

    name: str
    type: Type
    slot: str = field(default_factory=lambda: f"s{next(_slots)}")
    # Stands in for the name where it is read only once.
    stand_in: Code | None = None
    # For a pool: the slots filled before it, how often it is named, and the questions that it is asked.
    earlier: frozenset[str] | None = None
    mentions: int = 0
    readers: list[Code] = field(default_factory=list)
    # For a mixed pool that is rolled again: the hidden name of each kind of dice in it.
    kinds: "tuple[Local, ...]" = ()
    # For a `let` name: what is written after its =.
    roll: Node | None = None

    def code(self) -> Code:
        self.mentions += 1
        if self.stand_in:
            return self.stand_in
        code = slot(self.type, self.slot)
        code.view = (self, ()) if self.earlier is not None else None
        return code


class Definition(Protocol):
    """Something in a book that an expression can name: bare, called, or with [ ]."""

    def mention(self, node: Node, scope: "Scope") -> Code: ...


class Namespace(Protocol):
    """The definitions of a book. `memory` has the odds already worked out, apart for each depth of explosion."""

    memory: dict[Hashable, Any]

    def find(self, node: Node) -> Definition | None: ...

    def names(self) -> Iterable[str]: ...

    def is_value(self, name: str) -> bool: ...


class Dealer(Protocol):
    """Takes the cards that are drawn out of a named deck."""

    def deal(self, deck: str, count: Code, node: Node) -> Code | None: ...

    def as_left(self, deck: Local) -> Local: ...


class Scope(NamedTuple):
    """`words` are bare words that stand for themselves. `implied` locals fill the inputs that a call leaves out.

    Where a rule remembers rows, all the rows that it names share `read_cells`, since any of them may be remembered.
    `dealers` has the dealer of each named deck, or None in a part that might not be run exactly once.
    """

    compiler: Callable[[Node, "Scope", Type | None], Code]
    book: Namespace | None = None
    locals: Mapping[str, Local] = {}
    words: Type | None = None
    implied: Mapping[str, Local] = {}
    read_cells: ReadCells | None = None
    dealers: Mapping[str, Dealer | None] = {}

    def compile(self, node: Node, expected: Type | None = None) -> Code:
        return self.compiler(node, self, expected)

    def knows_value(self, node: Node) -> bool:
        """Whether a bare name has a value of its own, and so is not merely an option of something else."""
        return key(node.value) in self.locals or bool(self.book and self.book.is_value(node.value))

    def book_defines(self, node: Node) -> bool:
        """Whether the book has its own meaning for this name, which then hides any built-in function."""
        return bool(self.book and self.book.find(node))

    def after_draws(self) -> "Scope":
        """With each named deck as the draws that have been compiled so far leave it."""
        dealt = [dealer.as_left(self.locals[deck]) for deck, dealer in self.dealers.items() if dealer]
        return self.with_locals(*dealt) if dealt else self

    def in_branch(self) -> "Scope":
        return self.after_draws()._replace(dealers=dict.fromkeys(self.dealers)) if self.dealers else self

    def for_figure(self) -> "Scope":
        """For the inside of a figure such as chance(), whose draws take no card out of a named deck."""
        return self.after_draws()._replace(dealers={}) if self.dealers else self

    def with_locals(self, *added: Local) -> "Scope":
        named = dict(self.locals)
        for local in added:
            named[key(local.name)] = local
        return new_tuple(type(self), (self.compiler, self.book, named, *self[3:]))
