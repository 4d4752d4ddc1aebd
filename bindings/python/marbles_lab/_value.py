"""The values of partisan games."""

from __future__ import annotations

import math
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from . import _native
from ._arguments import WrongType, shown
from ._picture import Picture


class Value:
    """A game under normal play, as its canonical form. A positive one favours Left.

    Values add and subtract, with whole numbers and dyadic fractions too, and have whole multiples. They
    compare exactly with each other and with any real number. Two may be confused with each other: neither
    is then at most the other. Only 0 is false.

    The text may have ups, downs, runs of bars, switches and tinies, as in "6^* + +-1 - Tiny(2)".
    A number is between -2**21 and 2**21, with a denominator of at most 2**40. A nimber is at most *100.

    >>> switch = Value("{2|0}")
    >>> 2 * switch, switch < 3, switch <= 1, switch >= 1
    (Value('2'), True, False, False)
    >>> switch.left, switch.mean, switch.temperature
    ([Value('2')], Fraction(1, 1), Fraction(1, 1))
    """

    __slots__ = ("_form",)
    _form: _native.Form

    def __init__(self, game: str | float | Fraction | Value = 0) -> None:
        if not isinstance(game, (str, *_OPERANDS)):
            raise WrongType(f"a value is text such as '{{1|-1}}', or a number, not {shown(game)}")
        self._form = _form_of(game)

    @property
    def left(self) -> list[Value]:
        """Left's options in the canonical form."""
        return list(map(value_of, self._form.options(True)))

    @property
    def right(self) -> list[Value]:
        """Right's options in the canonical form."""
        return list(map(value_of, self._form.options(False)))

    @property
    def mean(self) -> Fraction:
        """About what each of many copies is worth."""
        return Fraction(*self._form.heat()[0])

    @property
    def temperature(self) -> Fraction:
        """The tax on each move at which nobody wants to move. A number with the denominator d has -1/d."""
        return Fraction(*self._form.heat()[1])

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The number that play reaches when Left starts, and when Right does."""
        _, _, left, right = self._form.heat()
        return Fraction(*left), Fraction(*right)

    def thermograph(self) -> Picture:
        """The stops against the tax on each move."""
        return Picture(self._form.draw())

    def __str__(self) -> str:
        return self._form.text()

    def __repr__(self) -> str:
        try:
            return f"Value({str(self)!r})"
        except _native.Unknown:
            return f"<Value with the mean {self.mean}, too long to write>"

    def __reduce__(self) -> tuple[type[Value], tuple[str]]:
        return Value, (str(self),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        try:
            return self._form.compare(_form_of(other)) == 0
        except ValueError:
            # No value is a number such as 1/3.
            return False

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:
        number = self._form.number()
        return hash(Fraction(*number) if number else self._form.fingerprint())

    def __add__(self, other: Value | float | Fraction) -> Value:
        return self._plus(other, 1) if isinstance(other, _OPERANDS) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Value | float | Fraction) -> Value:
        return self._plus(other, -1) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: float | Fraction) -> Value:
        return -self + other

    def __neg__(self) -> Value:
        return self * -1

    def __mul__(self, times: int) -> Value:
        if not isinstance(times, Integral):
            return NotImplemented
        if abs(times) >= 2**63:
            raise ValueError(f"a multiple must be below 2**63, not {shown(times)}")
        return Value()._plus(self, int(times))

    __rmul__ = __mul__

    def __le__(self, other: Value | float | Fraction) -> bool:
        return self._order(other) in (-1, 0) if isinstance(other, _OPERANDS) else NotImplemented

    def __ge__(self, other: Value | float | Fraction) -> bool:
        return self._order(other) in (0, 1) if isinstance(other, _OPERANDS) else NotImplemented

    def __lt__(self, other: Value | float | Fraction) -> bool:
        return self._order(other) == -1 if isinstance(other, _OPERANDS) else NotImplemented

    def __gt__(self, other: Value | float | Fraction) -> bool:
        return self._order(other) == 1 if isinstance(other, _OPERANDS) else NotImplemented

    def _order(self, other: Value | float | Fraction) -> int | None:
        if isinstance(other, Value):
            return self._form.compare(other._form)
        try:
            return self._form.compare(_form_of(other))
        except ValueError:
            # A number that no value holds is neither of the stops, so they decide.
            left, right = self.stops
            number = _exact(other)
            return -1 if left < number else 1 if right > number else None

    def _plus(self, other: object, times: int) -> Value:
        return value_of(self._form.plus(_form_of(other), times))


_OPERANDS = (Value, Real)


def value_of(form: _native.Form) -> Value:
    value = Value.__new__(Value)
    value._form = form
    return value


def _form_of(game: object) -> _native.Form:
    if isinstance(game, Value):
        return game._form
    return _native.Form(game if isinstance(game, str) else str(_exact(game)))


def _exact(number: Any) -> Fraction | float:
    """Any kind of finite number becomes its exact fraction. NumPy's and SymPy's count too."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if not math.isfinite(number):
        return float(number)
    # NumPy's long double has more digits than a float.
    precise = number if hasattr(number, "as_integer_ratio") else float(number)
    return Fraction(*precise.as_integer_ratio())
