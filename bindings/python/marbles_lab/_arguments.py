"""Checks arguments, and puts them in the forms that the native half takes."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, Literal, Optional, TypeVar, Union

T = TypeVar("T")

Outcome = Literal["win", "loss"]
Limits = tuple[Optional[int], Optional[int], bool]
# A set of positive whole numbers: written like "1-3,7", or listed, or a single one.
Numbers = Union[str, int, Iterable[int]]

# An iterable may be endless, so none is read further than this.
MAX_ITEMS = 2**22


class WrongType(ValueError, TypeError):
    """A bad argument, which is caught as either."""


def shown(value: object) -> str:
    """A value in a message. Python refuses to write a very long int."""
    if isinstance(value, int) and value.bit_length() > 200:
        return f"{'a negative' if value < 0 else 'a'} number of {value.bit_length()} bits"
    return reprlib.repr(value)


def whole(value: Any, name: str, least: int = 0, *, any_size: bool = False) -> int:
    """Takes the integers of NumPy, SymPy and Sage too."""
    try:
        number = operator.index(value)
    except TypeError:
        raise WrongType(f"{name} must be a whole number, not {shown(value)}") from None
    if number < least or not (any_size or number < 2**64):
        allowed = f"at least {least}" if any_size else f"from {least} to 2**64 - 1"
        raise ValueError(f"{name} must be {allowed}, not {shown(number)}")
    return number


def optional(value: int | None, name: str, least: int = 0) -> int | None:
    return None if value is None else whole(value, name, least)


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise WrongType(f"{name} must be a string, not {shown(value)}")
    return value


def items(values: Iterable[T], name: str) -> list[T]:
    """Refuses what could be iterated by mistake: a string, or the keys of a dict."""
    if isinstance(values, (str, bytes, dict)) or not isinstance(values, Iterable):
        raise WrongType(f"{name} must be a list or another iterable, not {shown(values)}")
    listed = list(islice(values, MAX_ITEMS + 1))
    if len(listed) > MAX_ITEMS:
        raise ValueError(f"{name} has over {MAX_ITEMS} items")
    return listed


def ordered(values: Iterable[T], name: str) -> list[T]:
    if isinstance(values, (set, frozenset)):
        raise WrongType(f"{name} must have an order, which the set {shown(values)} has not")
    return items(values, name)


def wholes(values: Iterable[int], name: str, least: int = 0) -> list[int]:
    each = f"each of {name}"
    return [whole(value, each, least) for value in ordered(values, name)]


def number_set(values: Numbers, name: str) -> str:
    """The set in the library's notation."""
    if isinstance(values, str):
        return values
    if isinstance(values, range) and values and values.step == 1:
        return f"{whole(values[0], name, 1)}-{whole(values[-1], name, 1)}"
    numbers: list[Any] = items(values, name) if isinstance(values, Iterable) else [values]
    return ",".join(map(str, sorted(set(wholes(numbers, name, 1)))))


def limits(max_steps: int | None, max_memory: int | None, search_only: bool = False) -> Limits:
    """A budget is often written like 1e10, so a whole float is taken too, and so is infinity."""

    def limit(value: float | None, name: str) -> int | None:
        if isinstance(value, (int, float)) and value >= 2**64:
            return 2**64 - 1
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return None if value is None else whole(value, name)

    return limit(max_steps, "max_steps"), limit(max_memory, "max_memory"), bool(search_only)


def outcome(is_win: bool) -> Outcome:
    return "win" if is_win else "loss"
