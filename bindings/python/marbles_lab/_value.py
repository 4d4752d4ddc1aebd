"""The values of partisan games."""

from __future__ import annotations

import math
from fractions import Fraction
from numbers import Rational, Real

from . import _native
from ._arguments import WrongType, shown


class Value:
    """A game under normal play, as its canonical form. A positive one favours Left.

    Values add, subtract and compare, with whole numbers and dyadic fractions too. Two may be confused
    with each other: neither is then at most the other. Only 0 is false.

    A number is between -2**21 and 2**21, with a denominator of at most 2**40. A nimber is at most *100.

    >>> switch = Value("{2|0}")
    >>> switch + switch, switch < 3, switch <= 1, switch >= 1
    (Value('2'), True, False, False)
    """

    __slots__ = ("_text",)

    def __init__(self, game: str | float | Fraction | Value = 0) -> None:
        if not isinstance(game, (str, *_OPERANDS)):
            raise WrongType(f"a value is text such as '{{1|-1}}', or a number, not {shown(game)}")
        self._text = _native.add_values(_written(game), "0", False)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def __reduce__(self) -> tuple[type[Value], tuple[str]]:
        return Value, (self._text,)

    def __eq__(self, other: object) -> bool:
        return self._text == _written(other) if isinstance(other, _OPERANDS) else NotImplemented

    def __bool__(self) -> bool:
        return self._text != "0"

    def __hash__(self) -> int:
        is_number = "{" not in self._text and "*" not in self._text
        return hash(Fraction(self._text) if is_number else self._text)

    def __add__(self, other: Value | float | Fraction) -> Value:
        return _sum(self, other, False) if isinstance(other, _OPERANDS) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Value | float | Fraction) -> Value:
        return _sum(self, other, True) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: float | Fraction) -> Value:
        return -self + other

    def __neg__(self) -> Value:
        return _sum(0, self, True)

    def __le__(self, other: Value | float | Fraction) -> bool:
        return _is_at_most(self, other) if isinstance(other, _OPERANDS) else NotImplemented

    def __ge__(self, other: Value | float | Fraction) -> bool:
        return _is_at_most(other, self) if isinstance(other, _OPERANDS) else NotImplemented

    def __lt__(self, other: Value | float | Fraction) -> bool:
        return self <= other and self != other

    def __gt__(self, other: Value | float | Fraction) -> bool:
        return self >= other and self != other


_OPERANDS = (Value, Real)


def _written(game: object) -> str:
    """Any kind of number becomes its exact fraction. NumPy's and SymPy's count too."""
    if isinstance(game, Rational):
        return str(Fraction(int(game.numerator), int(game.denominator)))
    return str(Fraction(float(game)) if isinstance(game, Real) and math.isfinite(game) else game)


def _is_at_most(first: object, second: object) -> bool:
    return _native.is_at_most(_written(first), _written(second))


def _sum(first: object, second: object, is_minus: bool) -> Value:
    return Value(_native.add_values(_written(first), _written(second), is_minus))
