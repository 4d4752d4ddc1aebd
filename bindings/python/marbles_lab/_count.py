"""Compositions and generating functions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Union

from . import _native
from ._arguments import Numbers, items, limits, number_set, ordered, text, whole, wholes

if TYPE_CHECKING:
    from ._native import _Written

# A power or a value for one variable or statistic, and a tuple of them for several.
Key = Union[int, tuple[int, ...]]


@dataclass(frozen=True, repr=False)
class GeneratingFunction:
    """An exact rational function. `str` gives it as SymPy and Sage read it, and `sympify` takes it.

    The `numerator` and the `denominator` map the powers of the `variables` to their coefficient. In
    one variable the function is in lowest terms, and has a linear `recurrence`.
    """

    variables: tuple[str, ...]
    expression: str
    recurrence: str | None
    numerator: dict[Key, int] = field(compare=False)
    denominator: dict[Key, int] = field(compare=False)

    def __str__(self) -> str:
        return self.expression

    def __repr__(self) -> str:
        return f"<GeneratingFunction {self.expression}>"

    def _sympy_(self) -> Any:
        import sympy

        # Python's parser would run out of depth on a long expression.
        above, below = (
            sympy.Poly.from_dict(terms, sympy.symbols(self.variables)).as_expr()
            for terms in [self.numerator, self.denominator]
        )
        return above / below


def read_function(written: _Written) -> GeneratingFunction:
    variables, expression, recurrence, above, below = written
    numerator, denominator = (
        {_key(powers): -size if is_negative else size for powers, is_negative, size in terms}
        for terms in [above, below]
    )
    return GeneratingFunction(tuple(variables), expression, recurrence, numerator, denominator)


@dataclass(frozen=True, init=False)
class Compositions:
    """A family of compositions, which are ordered lists of positive parts. The filters combine.

    `parts` is a set such as [1, 2], "1-3,7" or "odd". `carlitz` keeps those with no equal neighbours,
    and `palindromic` those that equal their reverse. `avoid` holds substrings such as (1, 2, 1), and
    `avoid_pattern` one or more patterns such as "123", "1-2-3" or "1'21''".

    Where a method takes `by`, that is one or more of "parts", "rises", "levels", "drops", and patterns
    whose non-overlapping occurrences are counted.

    >>> family = Compositions(carlitz=True)
    >>> family.counts(6), list(family.listing(3))
    ([1, 1, 1, 3, 4, 7, 14], [(1, 2), (2, 1), (3,)])
    """

    parts: str | None
    carlitz: bool
    palindromic: bool
    avoid: tuple[tuple[int, ...], ...]
    avoid_pattern: tuple[str, ...]

    def __init__(
        self,
        *,
        parts: Numbers | None = None,
        carlitz: bool = False,
        palindromic: bool = False,
        avoid: Iterable[Iterable[int]] = (),
        avoid_pattern: str | Iterable[str] = (),
    ) -> None:
        substrings = tuple(tuple(wholes(word, "the substring in avoid", 1)) for word in items(avoid, "avoid"))
        if not all(substrings):
            raise ValueError("a substring in avoid must have at least one part")
        patterns = [avoid_pattern] if isinstance(avoid_pattern, str) else avoid_pattern
        vars(self).update(
            parts=None if parts is None else _parts(parts),
            carlitz=bool(carlitz),
            palindromic=bool(palindromic),
            avoid=substrings,
            avoid_pattern=tuple(text(pattern, "a pattern") for pattern in items(patterns, "avoid_pattern")),
        )
        self._family()

    def _family(self) -> _native.Family:
        return _native.Family(self.parts, self.carlitz, self.palindromic, self.avoid, self.avoid_pattern)

    def count(self, n: int, *, max_steps: int | None = None, max_memory: int | None = None) -> int:
        """How many have the sum n."""
        return self._family().count(whole(n, "n"), limits(max_steps, max_memory))

    def counts(self, n: int, *, max_steps: int | None = None, max_memory: int | None = None) -> list[int]:
        """How many have each sum from 0 to n."""
        return self._family().counts(whole(n, "n"), limits(max_steps, max_memory))

    def distribution(
        self, n: int, by: str | Iterable[str], *, max_steps: int | None = None, max_memory: int | None = None
    ) -> dict[Key, int]:
        """How many with the sum n have each value, or each tuple of values, that occurs."""
        table = self._family().distribution(whole(n, "n"), _statistics(by), limits(max_steps, max_memory))
        return {_key(values): count for values, count in table}

    def listing(
        self, n: int, *, max_steps: int | None = None, max_memory: int | None = None
    ) -> Iterator[tuple[int, ...]]:
        """Those with the sum n in lexicographic order, found as they are read."""
        return self._family().listing(whole(n, "n"), limits(max_steps, max_memory))

    def generating_function(
        self, by: str | Iterable[str] = (), *, max_steps: int | None = None, max_memory: int | None = None
    ) -> GeneratingFunction:
        """The function in x for the sum, and a further variable for each statistic.

        It is Unknown if the parts are unbounded, and a filter or a statistic compares them.
        """
        return read_function(self._family().function(_statistics(by), limits(max_steps, max_memory)))


def compositions(
    n: int, *, max_steps: int | None = None, max_memory: int | None = None, **filters: Any
) -> int:
    """How many compositions of n pass the filters, which are those of `Compositions`.

    >>> compositions(38, carlitz=True)
    788918212
    """
    return Compositions(**filters).count(n, max_steps=max_steps, max_memory=max_memory)


def generating_function(
    by: str | Iterable[str] = (),
    *,
    max_steps: int | None = None,
    max_memory: int | None = None,
    **filters: Any,
) -> GeneratingFunction:
    """The generating function of the compositions that pass the filters of `Compositions`.

    >>> generating_function(parts=[1, 2], by="parts")
    <GeneratingFunction 1/(1 - x*y - x**2*y)>
    """
    return Compositions(**filters).generating_function(by, max_steps=max_steps, max_memory=max_memory)


def _parts(parts: Numbers) -> str:
    written = number_set(parts, "parts")
    return written if written in ["odd", "even"] else _native.written_set(written)


def _statistics(by: str | Iterable[str]) -> list[str]:
    """One string may hold several, with commas between."""
    if isinstance(by, str):
        return [name.strip() for name in by.split(",")]
    return [text(name, "a statistic") for name in ordered(by, "by")]


def _key(values: list[int]) -> Key:
    return values[0] if len(values) == 1 else tuple(values)
