"""An expression as a player reads it, such as `2d6 + skill`, where it is simple enough to be read."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from dicepress.dice import figures
from dicepress.dice.api import exact_source
from dicepress.dice.code import Code, Env
from dicepress.dice.coercion import settled
from dicepress.dice.parser import parse
from dicepress.dice.scope import Local, Scope
from dicepress.dice.syntax import Node
from dicepress.dice.tokens import key
from dicepress.problems import DicepressError, Overworked, Text
from dicepress.rulebook.definitions.rolls import Roll

if TYPE_CHECKING:
    from dicepress.rulebook.compiled import Rulebook

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "<": "<", ">": ">"}
_KEEPS = {"kh": "best", "kl": "worst", "dh": "drop highest", "dl": "drop lowest"}


class Unreadable(Exception):
    """The expression has no short form in words."""


class Notation(NamedTuple):
    """`symbols` gives the words for slots that print by name; `env`, the values of the others."""

    book: "Rulebook"
    scope: Scope
    env: Env
    symbols: Mapping[str, str]

    def of(self, text: Text, let: Mapping[Text, Text] | None = None) -> str | None:
        try:
            return self.naming(let or {}).words(parse(text))
        except Overworked:
            raise
        # A bare word means nothing apart from what it is compared to. Real faults are found when the whole is compiled.
        except (Unreadable, DicepressError):
            return None

    def naming(self, let: Mapping[Text, Text]) -> "Notation":
        """With named rolls, each standing for its own notation."""
        inner = self
        for name, text in let.items():
            node = parse(text)
            code = inner.scope.compile(node)
            local = Local(name, code.type)
            if inner.is_known(code):
                inner = inner._replace(
                    env={**inner.env, local.slot: self.book.odds_of(code, text, inner.env).spread.only()}
                )
            else:
                inner = inner._replace(symbols={**inner.symbols, local.slot: inner.of(text) or ""})
            inner = inner._replace(scope=inner.scope.with_locals(local))
        return inner

    def is_known(self, code: Code) -> bool:
        return not code.random and code.type.kind != "chain" and code.free <= self.env.keys() - self.symbols.keys()

    def words(self, node: Node) -> str:
        code = self.scope.compile(node)
        if self.is_known(code):
            if settled(code).type.kind != "number":
                raise Unreadable
            return figures.number(self.book.odds_of(code, node.text, self.env).spread.only())
        if node.kind == "name" and key(node.value) in self.scope.locals:
            if words := self.symbols.get(self.scope.locals[key(node.value)].slot, node.value.replace("_", " ")):
                return str(words)
        elif node.kind == "dice":
            return self._dice(node)
        elif node.kind in ("sum", "compare"):
            return self._joined(node)
        elif node.kind == "if" and self.is_known(test := self.scope.compile(node.parts[0])):
            return self.words(node.parts[1 if self.book.odds_of(test, node.text, self.env).value else 2])
        elif node.kind == "call":
            return self._call(node)
        raise Unreadable

    def _dice(self, node: Node) -> str:
        count, sides = (self.words(part) for part in node.parts)
        marks = node.value
        if not (count + sides).isdigit():
            raise Unreadable
        dice = f"{count if count != '1' else ''}d{marks.faces or sides}"
        if marks.rerolls or marks.keeps[1:]:
            return str(dice + marks.written)
        dice += "!" if marks.explode else ""
        for how, many in marks.keeps:
            some = f" {many}" if many != 1 else ""
            dice = f"{_KEEPS[how]}{some} of {dice}" if how[0] == "k" else f"{dice} {_KEEPS[how]}{some}"
        return dice

    def _joined(self, node: Node) -> str:
        left, right = (self.words(part) for part in node.parts)
        sign = node.value
        if sign in "*/":
            left, right = (f"({side})" if " " in side else side for side in (left, right))
        elif sign == "-" and (" + " in right or " − " in right):
            right = f"({right})"
        elif sign in "+-" and right == "0":
            return left
        elif sign in "+-" and right.startswith(figures.MINUS):
            sign, right = "-" if sign == "+" else "+", right[1:]
        return f"{left} {_SIGNS[sign]} {right}"

    def _call(self, node: Node) -> str:
        rule = self.book.find(node)
        if isinstance(rule, Roll):
            env, symbols = rule.defaults, {}
            for name, part in rule.passed(node).items():
                given = rule.inputs[name]
                code = given.argument(part, self.scope, node)
                if self.is_known(code):
                    env[given.local.slot] = code.run(self.env, exact_source(code, self.book.memory))
                else:
                    symbols[given.local.slot] = self.words(part) if code.type.kind == "number" else ""
            return Notation(self.book, rule.scope, env, symbols).naming(rule.model.let).words(parse(rule.model.result))
        word = {"highest": "best", "lowest": "worst", "median": "middle"}.get(key(node.value))
        if rule or not word or (word == "middle" and node.parts[1:]):
            raise Unreadable
        return " ".join([word, *map(self.words, node.parts[1:]), "of", self.words(node.parts[0])])
