"""Choices of faces, such as `>= 5` or `hearts`, and the functions that look for them in a pool or a list."""

from collections.abc import Callable
from dataclasses import replace
from operator import not_

from dicepress.dice.code import (
    INTERNAL,
    LISTED,
    POOL,
    TRUTH,
    UNKNOWN,
    Code,
    Type,
    apply,
    constant,
)
from dicepress.dice.coercion import as_name, compile_as, convert, needs_options, read, settled
from dicepress.dice.faces import Symbols, are_cards, faces_showing
from dicepress.dice.functions.combining import has_total
from dicepress.dice.functions.pools import any_pool, number_pool
from dicepress.dice.functions.signature import arguments
from dicepress.dice.misreadings import (
    is_percent,
    refuse_dashed_range,
    refuse_dice_beside_their_total,
    refuse_total_as_face,
    two_numbers,
)
from dicepress.dice.picking import PICKING
from dicepress.dice.scope import Scope
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key
from dicepress.problems import DicepressError, suggest

PARITIES = {"even": 0, "odd": 1}


def face_test(node: Node, pool: Type, scope: Scope) -> Code:
    """Which faces count: `6`, `>= 5`, `[5, 6]`, `5 to 6` or `singles(p)`."""
    if pool.symbols and _is_some_dice(node, scope):
        faces = read(any_pool(node, scope), "faces")
        return apply(INTERNAL, lambda shown: ("any of", shown), faces)
    if pool.symbols:
        return _symbol_test(node, pool.symbols, scope)
    if node.kind == "name" and key(node.value) in PARITIES and not scope.knows_value(node):
        return constant(INTERNAL, ("parity", PARITIES[key(node.value)]))
    if node.kind == "range":
        low, high = (compile_as("number", part, scope) for part in node.parts)
        if UNKNOWN not in (low.value, high.value) and low.value > high.value:
            raise node.fault("this range runs backwards", "Put its low end first, as in 5 to 6.")
        return apply(INTERNAL, lambda *ends: ("between", ends), low, high)
    sign, mark = (node.value, node.parts[0]) if node.kind == "threshold" else ("==", node)
    refuse_dashed_range(mark, even_if_spaced=True)
    code = scope.compile(mark)
    if (sign == "==" and code.type.note == LISTED) or _is_some_dice(node, scope):
        return apply(INTERNAL, lambda faces: ("any of", faces), read(code, "faces"))
    is_two_faces = two_numbers(mark, "/") or (two_numbers(mark, "-") and " " not in mark.written)
    if is_two_faces or is_percent(mark) or code.type.kind == "truth" or (sign == "!=" and code.type.note == LISTED):
        mend = "Say which faces count like this: count(5d6, >= 5), count(5d6, [5, 6]) or count(5d6, 5 to 6)."
        if mark.kind == "truth":
            mend = "To count the tests that pass, add them up: sum(repeat(4, d20 >= 11))."
        raise mark.fault(f'"{mark.written}" is not one face', mend, "type")
    is_several = (node.kind == "dice" and not node.value.keeps) or (node.kind == "call" and len(node.parts) == 2)
    if is_several and code.type.kind == "pool" and code.type.dice != 1:
        mend = f"Write == {node.written} for their total, or [{node.written}] for any face that they show."
        raise node.fault("rollers differ on which faces these dice stand for", mend)
    return apply(INTERNAL, lambda face: (sign, face), convert(code, "number", mark))


def _symbol_test(node: Node, symbols: Symbols, scope: Scope) -> Code:
    """Which cards or symbols count: `hit`, `[hit, crit]` or `"2-10 of hearts"`."""
    if node.kind == "threshold" and node.value == "==":
        node = node.parts[0]
    if node.kind == "threshold" or (node.kind == "range" and not are_cards(symbols)):
        mend = "Name a symbol or a card. To compare numbers, count the pool's .rank or .number."
        raise node.fault("these faces are names, which have no order", mend, "type")
    words = []
    for part in node.parts if node.kind == "list" else [node]:
        word = part.value if part.kind == "string" else part.written
        if part.kind == "number" and " " in word:
            # One of the numbers of a range.
            word = str(part.value)
        is_word = part.kind in ("string", "number", "sign", "range") or (
            part.kind == "name" and key(word) not in scope.locals
        )
        if is_word and faces_showing([word], symbols):
            words.append(constant(INTERNAL, word))
        elif is_word and not (part.kind == "name" and scope.knows_value(part)):
            known = dict.fromkeys(symbol for shown in symbols.values() for symbol in shown)
            mend = 'Write it like hearts, aces or "2-10 of spades".' if are_cards(symbols) else suggest(word, known)
            raise part.fault(f'nothing in this pool shows "{word}"', mend, "name")
        else:
            words.append(compile_as("name", part, scope))
    return apply(INTERNAL, lambda *wanted: ("shows", faces_showing(wanted, symbols)), *words)


def _is_some_dice(node: Node, scope: Scope) -> bool:
    """Whether this picks dice out of a pool, as `singles(p)` does. As a choice of faces, it stands for theirs."""
    return node.kind == "call" and key(node.value) in PICKING and not scope.book_defines(node)


def _count(node: Node, scope: Scope) -> Code:
    dice, mark = arguments(node, "count(5d6, >= 5)", 2)
    pool = any_pool(dice, scope)
    test = face_test(mark, pool.type, scope)
    refuse_total_as_face(dice, mark, test.value, scope)
    return read(pool, "count", test=test)


def _all(node: Node, scope: Scope) -> Code:
    dice, mark = arguments(node, "all(5d6, >= 3)", 2)
    pool = any_pool(dice, scope)
    passing = face_test(mark, pool.type, scope)
    refuse_total_as_face(dice, mark, passing.value, scope)
    failing = apply(INTERNAL, lambda test: ("not", test), passing)
    return apply(TRUTH, not_, read(pool, "count", test=failing))


def _holds(names: frozenset[str], name: str) -> bool:
    return name in names or key(name) in map(key, names)


def _is_pool(node: Node, scope: Scope) -> bool:
    """Whether this is dice or cards. It is compiled with names of its own, so that the real ones are not counted."""
    if needs_options(node, scope) and node.kind != "name":
        return False
    if node.kind in ("dice", "each"):
        return True
    spare = {name: replace(local, readers=[]) for name, local in scope.locals.items()}
    try:
        kind = scope._replace(locals=spare, dealers={}).compile(node).type
    except DicepressError:
        return False
    return kind.kind == "pool" or bool(kind.symbols)


def _has(node: Node, scope: Scope) -> Code:
    many, one = arguments(node, "has([rain, storm], sky)", 2)
    if many.kind == "list":
        refuse_dice_beside_their_total(many, scope)
    if many.kind == "call" and key(many.value) == "totals" and len(many.parts) == 1 and not scope.book_defines(many):
        return has_total(number_pool(many.parts[0], scope), face_test(one, POOL, scope))
    if _is_pool(many, scope):
        pool = any_pool(many, scope)
        test = face_test(one, pool.type, scope)
        refuse_total_as_face(many, one, test.value, scope)
        return apply(TRUTH, bool, read(pool, "count", test=test))
    if many.kind == "list" and (needs_options(many, scope) or not needs_options(one, scope)):
        item = as_name(settled(scope.compile(one)))
        listed = scope.compile(many, Type("list", item.type.options))
    else:
        listed = scope.compile(many)
        item = scope.compile(one, listed.type)
    return apply(TRUTH, _holds, convert(listed, "list", many), convert(item, "name", one))


FUNCTIONS: dict[str, Callable[[Node, Scope], Code]] = {"count": _count, "all": _all, "has": _has}
