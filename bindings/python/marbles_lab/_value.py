"""The values of partisan games."""

from __future__ import annotations

from fractions import Fraction

from . import _native
from ._arguments import WrongType, shown


class Value:
    """A game under normal play, as its canonical form. A positive one favours Left.

    Values add, subtract and compare, with whole numbers and dyadic fractions too. Two may be confused
    with each other: neither is then at most the other.

    >>> switch = Value("{2|0}")
    >>> switch + switch, switch < 3, switch <= 1, switch >= 1
    (Value('2'), True, False, False)
    """

    __slots__ = ("_text",)

    def __init__(self, game: str | int | Fraction | Value = 0) -> None:
        if not isinstance(game, (str, *_OPERANDS)):
            raise WrongType(f"a value is text such as '{{1|-1}}', or a number, not {shown(game)}")
        self._text = _native.add_values(str(game), "0", False)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def __reduce__(self) -> tuple[type[Value], tuple[str]]:
        return Value, (self._text,)

    def __eq__(self, other: object) -> bool:
        return self._text == str(other) if isinstance(other, _OPERANDS) else NotImplemented

    def __hash__(self) -> int:
        is_number = "{" not in self._text and "*" not in self._text
        return hash(Fraction(self._text) if is_number else self._text)

    def __add__(self, other: Value | int | Fraction) -> Value:
        return _sum(self, other, False) if isinstance(other, _OPERANDS) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Value | int | Fraction) -> Value:
        return _sum(self, other, True) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: int | Fraction) -> Value:
        return -self + other

    def __neg__(self) -> Value:
        return _sum(0, self, True)

    def __le__(self, other: Value | int | Fraction) -> bool:
        return _native.is_at_most(str(self), str(other)) if isinstance(other, _OPERANDS) else NotImplemented

    def __ge__(self, other: Value | int | Fraction) -> bool:
        return _native.is_at_most(str(other), str(self)) if isinstance(other, _OPERANDS) else NotImplemented

    def __lt__(self, other: Value | int | Fraction) -> bool:
        return self <= other and self != other

    def __gt__(self, other: Value | int | Fraction) -> bool:
        return self >= other and self != other


_OPERANDS = (Value, int, Fraction)


def _sum(first: object, second: object, is_minus: bool) -> Value:
    return Value(_native.add_values(str(first), str(second), is_minus))
