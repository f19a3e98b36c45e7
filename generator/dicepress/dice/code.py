"""A compiled expression, its type, and the few ways in which compiled expressions are put together."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import repeat
from operator import attrgetter
from typing import Any, Protocol

from dicepress.dice.die import Die
from dicepress.dice.distribution import Distribution, certain, follow, pair
from dicepress.dice.limits import Refusal
from dicepress.dice.records import FigurePlace, Record
from dicepress.dice.sources import Source
from dicepress.dice.spelling import digits
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key
from dicepress.problems import DicepressError, Text

Env = dict[str, Any]
Columns = Callable[[str], Iterable[Any]]
Number = int | Fraction
UNKNOWN: Any = object()
# These stand among the names that code uses where a roll has no end, and where a figure is not a fraction.
EXPLODES, ROUNDED = "!", "~"
# The slot from which the code of a cell reads its row.
ROW = "row"
# For a table's name and a row's places: the code of each of that row's cells whose dice something reads.
ReadCells = dict[tuple[str, tuple[int, ...]], dict[FigurePlace, "Code"]]


class RowTable(Protocol):
    """A table whose rows an expression can give."""

    name: Text
    type: "Type"

    def row_named(self, word: str) -> Record: ...


@dataclass(slots=True)
class Type:
    """`kind` is number, truth, name, record, pool, deck, list, hex or chain. `options` finds a name by its key.

    A type is never changed. It is not frozen only because that makes each one three times as slow to create.
    """

    kind: str
    options: Mapping[str, str] = field(default_factory=dict)
    # Reads `.column` from an expression of this type.
    fields: "Callable[[Code, Node], Code] | None" = None
    within: "Type | None" = None
    note: str = ""
    # For a pool: the most dice that it has, or 0 where that is worked out.
    dice: int = 0
    # Spellings that stand for several different rows.
    vague: frozenset[str] = frozenset()
    # For a row: the tables that it can come from, and where to note the cells that are read from it.
    tables: tuple[RowTable, ...] = ()
    read_cells: tuple[ReadCells, ...] = field(default=(), compare=False)
    # For cards and symbol dice: each face that can come up, with the symbols on it.
    symbols: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # For a pool of like dice: code that gives a function which rolls a given number more of them.
    more: "Code | None" = None
    # For one roll of a book's own die, or one card of a deck: that die or deck.
    die: Die | None = None
    # 1 for a roll that keeps several of its dice, such as 4d6kh3. For a list of whole rolls with one such, its length.
    kept_rolls: int = field(default=0, compare=False)

    def __str__(self) -> str:
        if self.symbols and self.kind != "deck":
            return "made of cards or symbols"
        return "a list of rows" if self.note == SEVERAL_ROWS else _KIND_NAMES.get(self.kind, f"a {self.kind}")


_KIND_NAMES = {"truth": "a test", "record": "a row or step", "pool": "a pool of dice"}
NUMBER, TRUTH, POOL, HEX = Type("number"), Type("truth"), Type("pool"), Type("hex")
# For a value that only passes between the parts of compiled code, such as a test of faces or a tuple of arguments.
INTERNAL = Type("list")
# The notes of a list in square brackets: of dice or numbers, and of rows.
LISTED, SEVERAL_ROWS = "listed", "several rows"
CHANCE, EXPLODED = Type("number", note="chance"), Type("number", note="exploded")


def names(options: Iterable[str], kind: str = "name") -> Type:
    return Type(kind, {key(option): str(option) for option in options})


@dataclass(slots=True, eq=False)
class Code:
    """A compiled expression. `run` gives a Distribution if it is `random`, and otherwise the value itself.

    `free` has the slots of the environment that it reads, and `uses` has the book's definitions that it names.
    """

    type: Type
    run: Callable[[Env, Source], Any]
    random: bool = False
    free: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    largest: Number = 0
    value: Any = UNKNOWN
    # For a named pool: the name, and what is kept of it.
    view: Any = None
    # Quicker code for the same row or ending, where only its name will be read.
    brief: "Code | None" = None
    # Roughly the work of one run, dice apart.
    size: int = 1
    # For plain arithmetic: its value in many states at once, given a column of values for each slot.
    each: Callable[[Columns], Iterable[Any]] | None = None
    # For a sum or count of a named pool: the name, and the places of its questions that this answers.
    asked: Any = None
    # Code for its average, where that is known without every outcome. `means` finds the same for a column.
    mean: "Code | None" = None
    means: "Callable[[str], Code | None] | None" = None

    def distribution(self, env: Env, source: Source) -> Distribution:
        result: Distribution = self.run(env, source) if self.random else certain(self.run(env, source))
        return result

    def but(self, **changes: Any) -> "Code":
        code = Code(*_FIELDS(self))
        for name, value in changes.items():
            setattr(code, name, value)
        return code


_IS_RANDOM = attrgetter("random")
_FIELDS = attrgetter(*(each.name for each in fields(Code)))


def briefly(code: Code) -> Code:
    """The code for a caller that reads only the name of its row or ending."""
    return code.but(run=code.brief.run) if code.brief else code


def long_number_cost(number: Number) -> int:
    """The extra steps that one product or quotient of this number takes. It is 0 for any that a game would use."""
    return ((number.numerator.bit_length() + number.denominator.bit_length()) // 700) ** 2


def constant(kind: Type, value: Any) -> Code:
    largest = abs(value) if kind.kind == "number" and type(value) in (int, Fraction) else 0
    return Code(kind, lambda env, source: value, largest=largest, value=value, each=lambda columns: repeat(value))


def slot(kind: Type, name: str) -> Code:
    return Code(kind, lambda env, source: env[name], free=frozenset({name}), each=lambda columns: columns(name))


def made_of(parts: Iterable[Code], kind: Type, run: Callable[[Env, Source], Any], random: bool) -> Code:
    """Code that reads and uses whatever its parts do."""
    code = Code(kind, run, random)
    for part in parts:
        if part.free:
            code.free |= part.free
        if part.uses:
            code.uses |= part.uses
        if part.largest > code.largest:
            code.largest = part.largest
        code.size += part.size
    return code


def _plain(kind: Type, function: Callable[..., Any], parts: tuple[Code, ...]) -> Code:
    runs, values, eaches = [], [], []
    for part in parts:
        runs.append(part.run)
        if part.value is not UNKNOWN:
            values.append(part.value)
        if part.each:
            eaches.append(part.each)
    code = made_of(parts, kind, lambda env, source: function(*[run(env, source) for run in runs]), False)
    if len(values) == len(parts):
        # A refusal waits until this is run, since it may lie in a branch that is never taken.
        with suppress(Refusal):
            folded = constant(kind, function(*values))
            folded.uses, folded.free, folded.largest = code.uses, code.free, max(code.largest, folded.largest)
            return folded
    if len(parts) == 1:
        code.run = lambda env, source: function(runs[0](env, source))
    elif len(parts) == 2 and (second := parts[1].value) is not UNKNOWN:
        code.run = lambda env, source: function(runs[0](env, source), second)
    elif len(parts) == 2:
        code.run = lambda env, source: function(runs[0](env, source), runs[1](env, source))
    if len(eaches) == len(parts):
        code.each = lambda columns: map(function, *[each(columns) for each in eaches])
    return code


def apply(kind: Type, function: Callable[..., Any], *parts: Code) -> Code:
    """A plain function of separate rolls."""
    if any(map(_IS_RANDOM, parts)):
        return _rolled(kind, function, parts)
    return _plain(kind, function, parts)


def _rolled(kind: Type, function: Callable[..., Any], parts: tuple[Code, ...]) -> Code:
    rolled = [place for place, part in enumerate(parts) if part.random]
    runs = [part.run for part in parts]
    cost = 1 + long_number_cost(max([part.largest for part in parts]))

    def run_two(env: Env, source: Source) -> Distribution:
        first, second = runs[0](env, source), runs[1](env, source)
        distribution: Distribution = second if rolled[0] else first
        source.spend(cost * len(distribution.ways))
        if rolled[0]:
            return distribution.replaced(map(function, repeat(first), second.ways))
        return distribution.replaced(map(function, first.ways, repeat(second)))

    if len(parts) == 2 and len(rolled) == 1:
        return made_of(parts, kind, run_two, True)

    def run(env: Env, source: Source) -> Distribution:
        values = [run(env, source) for run in runs]
        if len(rolled) == 1:
            before, distribution, after = values[: rolled[0]], values[rolled[0]], values[rolled[0] + 1 :]
            source.spend(cost * len(distribution.ways))
            mapped: Distribution = distribution.map(lambda value: function(*before, value, *after))
            return mapped
        distributions = [value if part.random else certain(value) for part, value in zip(parts, values, strict=True)]
        if len(parts) == 2:
            return pair(distributions[0], distributions[1], function, source)
        so_far = certain(())
        for distribution in distributions[:-1]:
            so_far = pair(so_far, distribution, lambda earlier, value: (*earlier, value), source)
        return pair(so_far, distributions[-1], lambda earlier, value: function(*earlier, value), source)

    return made_of(parts, kind, run, True)


def together(*parts: Code) -> Code:
    return apply(INTERNAL, _as_tuple, *parts) if parts else constant(INTERNAL, ())


def _as_tuple(*values: Any) -> tuple[Any, ...]:
    return values


def then(first: Code, kind: Type, second: Callable[[Any, Env, Source], Any], random: bool, *parts: Code) -> Code:
    """`second` takes the outcome of `first`, runs the code in `parts`, and gives a Distribution if `random`."""
    run_first = first.run

    def run(env: Env, source: Source) -> Any:
        if not first.random:
            return second(run_first(env, source), env, source)
        distribution = run_first(env, source)
        if random:
            return follow(distribution, lambda value: second(value, env, source), source)
        source.spend(2 * len(distribution.ways))
        return distribution.map(lambda value: second(value, env, source))

    return made_of((first, *parts), kind, run, first.random or random)


def select(index: Code, kind: Type, branches: list[Code]) -> Code:
    """Only the branch whose number comes up is run."""
    if index.value is not UNKNOWN:
        every = made_of((index, *branches), kind, index.run, False)
        return branches[int(index.value)].but(type=kind, uses=every.uses, largest=every.largest)
    random = any(branch.random for branch in branches)
    runs = [branch.distribution if random else branch.run for branch in branches]
    code = then(index, kind, lambda taken, env, source: runs[taken](env, source), random, *branches)
    code.size = index.size + max(branch.size for branch in branches)
    if len(branches) == 2 and index.each and all(branch.each for branch in branches):
        code.each = apply(kind, lambda taken, *values: values[taken], index, *branches).each
    return code


def placed(code: Code, node: Node) -> Code:
    """The same code, with its refusals reported at this place. A limit is reported on the whole figure."""
    inner = code.run

    def run(env: Env, source: Source) -> Any:
        try:
            return inner(env, source)
        except Refusal as refusal:
            if refusal.kind == "limit":
                raise
            raise DicepressError(refusal.at(node.text.at(node.start, node.end))) from None

    code.run = run
    return code


def whole(value: Number, what: str, least: int | None = None) -> int:
    if value.denominator != 1:
        mend = "Round it with floor(), ceil() or round()."
        raise Refusal(f"{what} must be a whole number, not {digits(value)}", mend)
    if least is not None and value < least:
        mend = f"Keep it in range with max({least}, ...)."
        raise Refusal(f"{what} must be at least {least}, not {digits(value)}", mend)
    return int(value)


def tidy(value: Number) -> Number:
    """A whole fraction as an int, which is quicker to work with."""
    return value.numerator if value.denominator == 1 else value
