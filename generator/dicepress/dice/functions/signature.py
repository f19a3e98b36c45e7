"""What all built-in functions share: counting and typing their arguments."""

from collections.abc import Callable
from typing import Any

from dicepress.dice.code import Code, Type, apply, placed
from dicepress.dice.coercion import compile_as
from dicepress.dice.scope import Scope
from dicepress.dice.syntax import Node


def arguments(node: Node, example: str, least: int, most: int | None = None) -> tuple[Node, ...]:
    if not least <= len(node.parts) <= (most or least):
        few = "few" if len(node.parts) < least else "many"
        raise node.fault(f"{node.value}() has too {few} arguments", f"Write it like {example}.")
    return node.parts


def plain(example: str, result: Type, function: Callable[..., Any], *kinds: str) -> Callable[[Node, Scope], Code]:
    """A function of values of these kinds."""

    def compile_call(node: Node, scope: Scope) -> Code:
        parts = arguments(node, example, len(kinds))
        codes = [compile_as(kind, part, scope) for kind, part in zip(kinds, parts, strict=True)]
        return placed(apply(result, function, *codes), node)

    return compile_call
