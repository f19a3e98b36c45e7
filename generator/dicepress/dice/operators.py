"""Arithmetic, comparisons, logic and `if`."""

import operator
from collections.abc import Callable
from fractions import Fraction

from dicepress.dice.code import (
    NUMBER,
    TRUTH,
    UNKNOWN,
    Code,
    Env,
    Number,
    Type,
    apply,
    constant,
    long_number_cost,
    made_of,
    placed,
    select,
    then,
    tidy,
    together,
    whole,
)
from dicepress.dice.coercion import alike, as_name, compile_as, convert, net, settled, unify
from dicepress.dice.distribution import Distribution, add, is_large, pair
from dicepress.dice.limits import MAX_NUMBER_BITS, Refusal, too_much
from dicepress.dice.means import mean_of
from dicepress.dice.misreadings import refuse_odd_equality, refuse_share_of_dice
from dicepress.dice.named_faces import HAND
from dicepress.dice.pools import TESTS
from dicepress.dice.scope import Scope
from dicepress.dice.sources import Source
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key


def _bounded(value: Number) -> Number:
    if value.numerator.bit_length() + value.denominator.bit_length() > MAX_NUMBER_BITS:
        raise too_much(f"{MAX_NUMBER_BITS:,} bits in one number", "Keep the number in range with min() or round().")
    return tidy(value)


def divisor(value: Number) -> Number:
    if not value:
        raise Refusal("this can divide by zero", "Rule that case out with if ... then ... else.")
    return value


ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: _bounded(a * b),
    "/": lambda a, b: _bounded(Fraction(a, divisor(b))),
}


def _numbers(node: Node, scope: Scope) -> list[Code]:
    """The two sides of a sum or a comparison."""
    codes = [scope.compile(part) for part in node.parts]
    numbers = [convert(code, "number", part) for code, part in zip(codes, node.parts, strict=True)]
    if node.value not in ("*", "/"):
        refuse_share_of_dice(node, codes)
    return numbers


def arithmetic(node: Node, scope: Scope, expected: Type | None) -> Code:
    left, right = _numbers(node, scope)
    if node.value in ("*", "/"):
        code = placed(apply(NUMBER, ARITHMETIC[node.value], left, right), node)
    elif left.asked and right.asked and left.asked[0] is right.asked[0]:
        return net(left, node.value, right)
    elif left.random and right.random:
        code = plus(left, right if node.value == "+" else apply(NUMBER, operator.neg, right))
    else:
        code = apply(NUMBER, ARITHMETIC[node.value], left, right)
    # The two sides are separate rolls, so their averages add, and multiply too.
    if (left.mean or right.mean) and not (node.value == "/" and right.random):
        code.mean = placed(apply(NUMBER, ARITHMETIC[node.value], mean_of(left, NUMBER), mean_of(right, NUMBER)), node)
    return code


def to_the_power(base: Number, exponent: Number) -> Number:
    times = whole(exponent, "a power")
    if abs(times) * (max(abs(base.numerator), base.denominator) - 1).bit_length() > MAX_NUMBER_BITS:
        raise too_much(f"{MAX_NUMBER_BITS:,} bits in one number", "Use a smaller power.")
    return tidy(base**times if times >= 0 else Fraction(1, divisor(base)) ** -times)


def power(node: Node, scope: Scope, expected: Type | None) -> Code:
    def run(numbers: tuple[Number, Number], env: Env, source: Source) -> Number:
        result = to_the_power(*numbers)
        source.spend(long_number_cost(result) + (10 if result.denominator > 1 else 0))
        return result

    numbers = [compile_as("number", part, scope) for part in node.parts]
    if all(number.value is not UNKNOWN for number in numbers):
        return placed(apply(NUMBER, to_the_power, *numbers), node)
    return placed(then(together(*numbers), NUMBER, run, False), node)


def plus(left: Code, right: Code) -> Code:
    if not (left.random and right.random):
        return apply(NUMBER, operator.add, left, right)
    return made_of(
        (left, right), NUMBER, lambda env, source: add(left.run(env, source), right.run(env, source), source), True
    )


def sign(node: Node, scope: Scope, expected: Type | None) -> Code:
    inner = compile_as("number", node.parts[0], scope)
    return inner if node.value == "+" else apply(NUMBER, operator.neg, inner)


def compare(node: Node, scope: Scope, expected: Type | None) -> Code:
    test = TESTS[node.value]
    if node.value in ("==", "!="):
        codes = alike(node.parts, scope, None)
        refuse_odd_equality(node, codes)
        refuse_share_of_dice(node, codes)
        kind, (left, right) = unify([as_name(settled(code)) for code in codes], node.parts)
        if kind.note == HAND and not kind.symbols:
            mend = "Test each part by itself and join the tests with and, or write sorted(3d6) == [4, 2, 1] in place."
            raise node.fault("this lists several things, which cannot be compared at once", mend, "type")
        if kind.note == HAND or kind.kind == "deck":
            mend = "Count what they have, as in count(draw(5, cards), hearts) >= 1."
            raise node.fault("several cards or symbol dice cannot be compared at once", mend, "type")
    else:
        kind, (left, right) = NUMBER, _numbers(node, scope)
    if kind.kind == "name":
        return apply(TRUTH, lambda one, other: test(key(one), key(other)), left, right)
    if not (left.random and right.random and kind.kind == "number"):
        return apply(TRUTH, test, left, right)

    def run(env: Env, source: Source) -> Distribution:
        first, second = left.run(env, source), right.run(env, source)
        if is_large(first, second):
            return add(first, second.map(operator.neg), source).map(lambda lead: test(lead, 0))
        return pair(first, second, test, source)

    return made_of((left, right), TRUTH, run, True)


def logic(node: Node, scope: Scope, expected: Type | None) -> Code:
    left, right = compile_as("truth", node.parts[0], scope), compile_as("truth", node.parts[1], scope.in_branch())
    if_false, if_true = (constant(TRUTH, False), right) if node.value == "and" else (right, constant(TRUTH, True))
    return select(left, TRUTH, [if_false, if_true])


def negation(node: Node, scope: Scope, expected: Type | None) -> Code:
    return apply(TRUTH, operator.not_, compile_as("truth", node.parts[0], scope))


def condition(node: Node, scope: Scope, expected: Type | None) -> Code:
    test = compile_as("truth", node.parts[0], scope)
    kind, (yes, no) = unify(alike(node.parts[1:], scope.in_branch(), expected, new_words=True), node.parts[1:])
    return select(test, kind, [no, yes])
