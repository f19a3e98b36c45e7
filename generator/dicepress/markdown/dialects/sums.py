"""What Dataview and Meta Bind work out from a note's own fields, such as `floor((this.dex - 10) / 2)`.

Nothing is run: an expression is parsed, and only its arithmetic, its choices and its joining of words are followed.
"""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

Value = Fraction | bool | str
_TOKEN = re.compile(
    r"""\s*+(?:(?:this|dv\.current\(\))(?:\.(?P<field>\w++(?:\.\w++|-[^\W\d]\w*+(?<!-this))*+)"""
    r"""|\[["'](?P<quoted>[\w -]++)["']\])|\{(?P<bound>[\w.-]++)\}|"(?P<text>[^"\\]*+)"|"""
    r"""(?P<number>[0-9]{1,9}+(?:\.[0-9]{1,9}+)?)|(?P<sign>[A-Za-z]++|[=!<>]=?=?|&&?|\|\|?|[-+*/?:(),\[\]]))"""
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,9})?")
_TRUTHS = {"true": True, "false": False}
_LOGIC = {"or": any, "|": any, "||": any, "and": all, "&": all, "&&": all}
_EQUALS = {"=": True, "==": True, "===": True, "!=": False, "!==": False}
_ORDERS: dict[str, Callable[[Fraction, Fraction], bool]] = {"<": operator.lt, "<=": operator.le}
_ORDERS |= {">": operator.gt, ">=": operator.ge}
_ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {"+": operator.add, "-": operator.sub}
_ARITHMETIC |= {"*": operator.mul, "/": operator.truediv}
# From the loosest to the tightest.
_LEVELS = (tuple(_LOGIC), (*_EQUALS, *_ORDERS), ("+", "-"), ("*", "/"))
_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {"floor": math.floor, "ceil": math.ceil, "trunc": math.trunc}
_MOST_PLACES = 4
_LARGEST = 10**12


def worked_out(typed: str, value_of: Callable[[str], str | None]) -> str | None:
    """The answer as Markdown, or None if it needs a field that the note lacks, or anything else."""
    try:
        return _words(_Expression(typed.strip().removesuffix(";"), value_of).whole())
    except (ValueError, IndexError, ZeroDivisionError, RecursionError):
        return None


class _Expression:
    """Works out each part as it is read, and raises ValueError at one that it cannot."""

    def __init__(self, typed: str, value_of: Callable[[str], str | None]) -> None:
        self._value_of, self._tokens = value_of, list(_TOKEN.finditer(typed))[::-1]
        if sum(len(token[0]) for token in self._tokens) != len(typed):
            raise ValueError(typed)

    def whole(self) -> Value:
        value = self._choice()
        if self._tokens:
            raise ValueError(self._tokens[-1][0])
        return value

    def _take(self, *signs: str) -> str:
        """The next token, if it is one of these."""
        return self._tokens.pop()["sign"] if self._tokens and self._tokens[-1]["sign"] in signs else ""

    def _until(self, sign: str) -> list[Value]:
        values = [self._choice()]
        while self._take(","):
            values.append(self._choice())
        if not self._take(sign):
            raise ValueError(sign)
        return values

    def _choice(self) -> Value:
        test = self._joined(0)
        if not self._take("?"):
            return test
        [if_so], if_not = self._until(":"), self._choice()
        return if_so if test else if_not

    def _joined(self, level: int) -> Value:
        if level == len(_LEVELS):
            return self._term()
        value, first = self._joined(level + 1), ""
        while sign := self._take(*_LEVELS[level]):
            first = first or sign
            if sign in _LOGIC and sign != first:
                raise ValueError(sign)  # The plug-ins differ over which of these comes first.
            value = _applied(sign, value, self._joined(level + 1))
        return value

    def _term(self) -> Value:
        if sign := self._take("-", "+", "!"):
            return not self._term() if sign == "!" else _applied(sign, Fraction(0), _number(self._term()))
        if self._take("("):
            [value] = self._until(")")
            return value
        token = self._tokens.pop()
        if token["sign"]:
            return _called(token["sign"].lower(), self._until(")")) if self._take("(") else _truth(token["sign"])
        if token["text"] is not None:
            return token["text"]
        return Fraction(token["number"]) if token["number"] else self._field(token)

    def _field(self, token: re.Match[str]) -> Value:
        words = self._value_of(token["field"] or token["quoted"] or token["bound"])
        if words is None:
            raise ValueError(token[0])
        if self._take("["):
            [place] = self._until("]")
            words = words.split(", ")[int(_number(place))]
        return Fraction(words) if _NUMBER.fullmatch(words) else _TRUTHS.get(words, words)


def _truth(word: str) -> bool:
    if word not in _TRUTHS:
        raise ValueError(word)
    return _TRUTHS[word]


def _number(value: Value) -> Fraction:
    if not isinstance(value, Fraction) or abs(value) >= _LARGEST:
        raise ValueError(value)
    return value


def _words(value: Value) -> str:
    if isinstance(value, Fraction):
        return f"{float(_number(value)):.{_MOST_PLACES}f}".rstrip("0").rstrip(".")
    return value if isinstance(value, str) else str(value).lower()


def _applied(sign: str, left: Value, right: Value) -> Value:
    if sign in _LOGIC:
        if not isinstance(left, bool) or not isinstance(right, bool):
            raise ValueError(sign)
        return _LOGIC[sign]((left, right))
    if sign in _EQUALS:
        return (left == right) == _EQUALS[sign]
    if sign == "+" and str in (type(left), type(right)) and "" not in (left, right):
        return _words(left) + _words(right)
    return (_ORDERS.get(sign) or _ARITHMETIC[sign])(_number(left), _number(right))


def _called(name: str, terms: list[Value]) -> Value:
    match name, terms:
        case "choice", [test, if_so, if_not]:
            return if_so if test else if_not
        case "default", [value, usual]:
            return usual if value == "" else value
        case "link" | "string" | "join", [value, *_]:
            return _words(value)
        case "min" | "max", _:
            return (min if name == "min" else max)(map(_number, terms))
        case _, [term] if name in _ROUNDINGS:
            return Fraction(_ROUNDINGS[name](_number(term)))
        case "round", [term]:
            return _rounded(_number(term))
        case "round", [term, places] if places in range(_MOST_PLACES + 1):
            scale = Fraction(10) ** int(places)
            return _rounded(_number(term) * scale) / scale
    raise ValueError(name)


def _rounded(term: Fraction) -> Fraction:
    if term < 0 and term.denominator == 2:
        raise ValueError(term)  # The two plug-ins round this different ways.
    return Fraction(math.floor(term + Fraction(1, 2)))
