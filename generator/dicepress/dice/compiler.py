"""Turns a tree into code, checking every name and type on the way, in untaken branches too."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dicepress.dice import operators
from dicepress.dice.bindings import Bindings
from dicepress.dice.cards import DECKS, cards_named
from dicepress.dice.carrying import ROLLING_AGAIN, calls, is_name
from dicepress.dice.code import (
    EXPLODED,
    EXPLODES,
    NUMBER,
    SEVERAL_ROWS,
    TRUTH,
    UNKNOWN,
    Code,
    Env,
    Number,
    Type,
    apply,
    constant,
    made_of,
    names,
    placed,
    then,
    together,
    whole,
)
from dicepress.dice.coercion import alike, as_name, compile_as, convert, gives_rows, read, unify
from dicepress.dice.compound import Pool, kept
from dicepress.dice.conditions import given, when
from dicepress.dice.decks import deck_code, full_pile, one_of, usual_deck
from dicepress.dice.die import make_die
from dicepress.dice.distribution import Distribution, certain
from dicepress.dice.faces import are_cards, face_called, symbols_on
from dicepress.dice.functions import FUNCTIONS
from dicepress.dice.functions.choices import between, within
from dicepress.dice.functions.each_die import each_die
from dicepress.dice.functions.hands import compare_hands, is_sorted
from dicepress.dice.functions.pools import dice_count, mixed_pool
from dicepress.dice.functions.rolling_again import kinds_of_dice
from dicepress.dice.misreadings import ANY_OF, refuse_dice_beside_their_total
from dicepress.dice.named_faces import pool_type
from dicepress.dice.opposed_names import with_opposed_pools
from dicepress.dice.pools import window
from dicepress.dice.records import list_of_rows
from dicepress.dice.rounds import rounds, until
from dicepress.dice.scope import Scope
from dicepress.dice.sources import Exact, Source
from dicepress.dice.spelling import near_miss
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key
from dicepress.problems import suggest

# What other rollers call things.
_ELSEWHERE = {
    **dict.fromkeys(("mean", "avg"), "Write average(...)."),
    **dict.fromkeys(("int", "trunc"), "Write floor(...)."),
    **dict.fromkeys(("total", "add"), "Write sum(...)."),
    **dict.fromkeys(("sd", "std", "stdev", "stddev"), "Write deviation(...)."),
    **dict.fromkeys(("deal", "hand"), "Write draw(5, cards)."),
    **dict.fromkeys(("len", "length"), "Write size(...)."),
    **dict.fromkeys(("keep", "filter"), "Write highest(4d6, 3), or only(4d6, >= 3)."),
    "drop": "Write 4d6dl1 or drop_lowest([d6, d8, d10]), or without(4d6, 1) to leave out the 1s.",
    **dict.fromkeys(("contains", "any"), "Write has(5d6, 6)."),
    **dict.fromkeys(("map", "each"), "Write [x + 1 for x in 5d6]."),
    "pow": "Write d6 ^ 2.",
}


def compile_node(node: Node, scope: Scope, expected: Type | None = None) -> Code:
    """`expected` offers its options to bare words."""
    return _KINDS[node.kind](node, scope, expected)


def _dice(node: Node, scope: Scope, expected: Type | None) -> Code:
    marks = node.value
    parts = [compile_as("number", part, scope) for part in node.parts]
    if marks.listed and (known := [face for face in marks.listed if key(str(face)) in scope.locals]):
        raise node.fault(f'"{known[0]}" would be a symbol here, not its value', "List plain numbers, or use if.")

    def roll(count: Number, sides: Number, source: Source, shown: str) -> Pool:
        many, die = dice_count(count), make_die(whole(sides, "a die's size"), marks)
        return source.pool(die, many, f"{many if many != 1 else ''}{die.name}{shown}" if source.rolls else "")

    def throw(numbers: tuple[Number, Number], env: Env, source: Source) -> Distribution:
        pool = roll(*numbers, source, marks.written)
        return certain(kept(pool, marks.keeps) if marks.keeps else pool)

    def more(env: Env, source: Source) -> Callable[[int], Pool]:
        unkept = re.sub(r"(k[hl]?|d[hl])\d*", "", marks.written) if source.rolls else ""
        return lambda count: roll(count, parts[1].run(env, source), source, unkept)

    stated = node.parts[0].value if node.parts[0].kind == "number" else 0
    start, stop = window(0, int(stated), marks.keeps)
    again = None if parts[1].random else made_of(parts[1:], NUMBER, more, False)
    kind = pool_type(symbols_on(marks.listed, is_deck=False) if marks.listed else {}, stop - start, again)
    if marks.keeps and stop - start > 1:
        kind = replace(kind, kept_rolls=1)
    numbers = parts[0].value, parts[1].value
    is_known = UNKNOWN not in numbers
    code = (
        made_of(parts, kind, partial(throw, numbers), True) if is_known else then(together(*parts), kind, throw, True)
    )
    code = placed(code, node)
    code.largest = 0
    if marks.explode:
        code.uses |= {EXPLODES}
    if is_known and (marks.rerolls or marks.explode):
        code.run({}, Exact())
    return read(code, "sum").but(type=EXPLODED) if marks.explode == "!" else code


def _string(node: Node, scope: Scope, expected: Type | None) -> Code:
    if not expected or not expected.options:
        return constant(names([node.value]), node.value)
    return _option(node, expected)


def _option(node: Node, offered: Type) -> Code:
    if offered.symbols and (face := face_called(node.value, list(offered.symbols))):
        return constant(Type("name", offered.options), face)
    if offered.symbols and are_cards(offered.symbols) and cards_named(node.value):
        mend = f'To test for any of them, write has(draw(cards), "{node.value}").'
        raise node.fault(f'"{node.value}" is not one card of this deck', mend, "name")
    if key(node.value) not in offered.options:
        raise node.fault(f'"{node.value}" is not an option here', suggest(node.value, offered.options.values()), "name")
    if key(node.value) in offered.vague:
        mend = f'Test one of them by its id, or all of them with .text == "{node.value}".'
        raise node.fault(f'several different rows say "{node.value}"', mend, "name")
    return constant(Type("name", offered.options), offered.options[key(node.value)])


def _name(node: Node, scope: Scope, expected: Type | None) -> Code:
    word = key(node.value)
    if word in scope.locals:
        return (scope.after_draws() if word in scope.dealers else scope).locals[word].code()
    for offered in (expected, scope.words):
        if offered and word in offered.options:
            return _option(node, offered)
    if expected and expected.options and not scope.knows_value(node):
        return _option(node, expected)
    return _mention(node, scope, expected)


def _mention(node: Node, scope: Scope, expected: Type | None) -> Code:
    word = key(node.value)
    definition = scope.book.find(node) if scope.book else None
    if node.kind == "call" and word in FUNCTIONS and not (definition and not scope.knows_value(node)):
        return FUNCTIONS[word](node, scope)
    if definition:
        return definition.mention(node, scope)
    if word in DECKS and word not in scope.locals and node.kind != "index" and not node.parts:
        deck = usual_deck(word)
        return one_of(deck.value.deck) if node.kind == "call" else deck.but()
    if word in FUNCTIONS:
        raise node.fault(f'"{node.value}" is a function', f"Call it with brackets: {word}(...).", "name")
    if word in scope.locals:
        raise node.fault(f'"{node.value}" is one outcome, not a rule', f"Write just {node.value}.", "name")
    known = [*(local.name for local in scope.locals.values()), *(scope.book.names() if scope.book else ())]
    if node.kind == "call":
        mend = _ELSEWHERE.get(word) or near_miss(node.value, [*known, *FUNCTIONS])
    else:
        mend = near_miss(node.value, known)
        if (dice := re.fullmatch(r"(\w+?)(d\d+\w*)", word)) and dice[1] in scope.locals:
            mend = f"Put the number of dice in brackets: ({dice[1]}){dice[2]}"
    if not mend and scope.book:
        mend = "Define it, or list it under the rule's `words` if it stands for itself."
    mend = mend or "If it is a rule of a book, name the book too. If it is just a word, put it in quotation marks."
    raise node.fault(f'unknown name "{node.value}"', mend, "name")


def _field(node: Node, scope: Scope, expected: Type | None) -> Code:
    inner = scope.compile(node.parts[0])
    if not inner.type.fields:
        mend = "Only a single row or an ending does."
        raise node.fault(f'"{node.parts[0].written}" is {inner.type}, which has no columns', mend, "type")
    code = inner.type.fields(inner, node)
    return code.but(mean=inner.means(key(node.value))) if inner.means else code


def _let(node: Node, scope: Scope, expected: Type | None) -> Code:
    named: list[tuple[str, Node]] = []
    whole_let = node
    while node.kind == "let":
        named += zip(node.value, node.parts, strict=False)
        node = node.parts[-1]
    bindings = Bindings(scope, [whole_let])
    for name, part in named:
        may_be_mixed = part.kind == "list" or (part.kind == "call" and key(part.value) in ROLLING_AGAIN)
        if may_be_mixed and any(is_name(call.parts[0], key(name)) for call in calls([whole_let], ROLLING_AGAIN)):
            _bind_by_kinds(name, part, bindings)
        else:
            bindings.bind(name, bindings.scope.compile(part)).roll = part
    body = bindings.scope.compile(node, expected)
    code = bindings.around(body)
    if body.mean:
        code.mean = bindings.around(body.mean)
    if sum(local.type.kind == "pool" and local.type.dice != 1 for local, _ in bindings.bound) < 2:
        return code
    return with_opposed_pools(code, named, node, scope._replace(compiler=compile_node), expected)


def _bind_by_kinds(name: str, node: Node, bindings: Bindings) -> None:
    """Each kind of dice in a pool gets a name of its own, so that it can be rolled again as that kind."""
    pools = kinds_of_dice(node, bindings.scope)
    if len(pools) == 1:
        bindings.bind(name, pools[0])
        return
    kinds = tuple(bindings.bind(f"@{len(bindings.bound)} {name}", pool) for pool in pools)
    bindings.bind(name, mixed_pool([kind.code() for kind in kinds], [node] * len(kinds))).kinds = kinds


def _compare(node: Node, scope: Scope, expected: Type | None) -> Code:
    if is_sorted(node.parts[0], scope) or is_sorted(node.parts[1], scope):
        return compare_hands(node, scope)
    return operators.compare(node, scope, expected)


def _list(node: Node, scope: Scope, expected: Type | None) -> Code:
    """A list of names, a list of rows, or else a pool of dice and numbers."""
    if expected and expected.kind == "list":
        kind = Type("name", expected.options)
        codes = [convert(scope.compile(part, kind), "name", part) for part in node.parts]
    else:
        codes = alike(node.parts, scope, None, new_words=True)
        is_symbols = any(code.type.symbols for code in codes) and not any(map(gives_rows, codes))
        if is_symbols or not any(gives_rows(code) or code.type.options for code in codes):
            refuse_dice_beside_their_total(node, scope)
            return mixed_pool(codes, node.parts)
        kind, codes = unify(codes, node.parts)
    if kind.tables:
        return apply(replace(kind, fields=None, note=SEVERAL_ROWS), list_of_rows, *codes)
    return apply(Type("list", kind.options), lambda *chosen: frozenset(chosen), *map(as_name, codes))


def _misplaced(node: Node, scope: Scope, expected: Type | None) -> Code:
    mend = "Only a book's rules take named inputs, and only a pool's test can be bare. Write == to compare."
    if node.kind == "range":
        mend = f"A range stands in count(), draw() and the like, or in a list if its ends are numbers. {ANY_OF}"
    raise node.fault(f'"{node.written}" cannot stand here', mend)


_KINDS: dict[str, Callable[[Node, Scope, Type | None], Code]] = {
    "number": lambda node, scope, expected: constant(NUMBER, node.value),
    "truth": lambda node, scope, expected: constant(TRUTH, node.value),
    "string": _string,
    "dice": _dice,
    "name": _name,
    "call": _mention,
    "index": _mention,
    "field": _field,
    "let": _let,
    "given": given,
    "when": when,
    "rounds": rounds,
    "until": until,
    "list": _list,
    "sum": operators.arithmetic,
    "sign": operators.sign,
    "power": operators.power,
    "compare": _compare,
    "between": between,
    "within": within,
    "each": each_die,
    "logic": operators.logic,
    "not": operators.negation,
    "if": operators.condition,
    "named": _misplaced,
    "range": _misplaced,
    "threshold": _misplaced,
    "case": _misplaced,
    "deck": lambda node, scope, expected: deck_code(full_pile(node.written, node.value)),
}
