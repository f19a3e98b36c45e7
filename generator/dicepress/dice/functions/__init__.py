"""The built-in functions. Each takes its call and scope, and gives code."""

from collections.abc import Callable

from dicepress.dice.code import Code
from dicepress.dice.functions import hexes, numbers, odds, pools
from dicepress.dice.scope import Scope
from dicepress.dice.syntax import Node

FUNCTIONS: dict[str, Callable[[Node, Scope], Code]] = {
    **numbers.FUNCTIONS,
    **pools.FUNCTIONS,
    **odds.FUNCTIONS,
    **hexes.FUNCTIONS,
}
