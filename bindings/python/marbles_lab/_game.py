"""Any game that a function describes."""

from __future__ import annotations

import weakref
from collections.abc import Hashable, Iterable
from functools import cached_property, partial
from threading import RLock
from typing import Any, Callable

from . import _native
from ._arguments import Limits, Outcome, WrongType, items, limits, outcome, shown
from ._keeps_solver import KeepsSolver
from ._named import Player, is_left
from ._value import Value

Options = Callable[[Any], Iterable[Hashable]]


class Cycle(_native.Unknown, ValueError):
    """Play can come back to a position, and so go on for ever."""


class _Numbering:
    """The native search sees each position as a number."""

    def __init__(self, left: Options, right: Options) -> None:
        self.functions = right, left
        self.numbers: dict[Hashable, int] = {}
        self.positions: list[Any] = []
        self.lock = RLock()

    def number(self, position: Hashable) -> int:
        try:
            return self.numbers[position]
        except KeyError:
            with self.lock:
                self.positions.append(position)
                return self.numbers.setdefault(position, len(self.positions) - 1)
        except TypeError:
            raise WrongType(f"a position must be hashable, as a tuple is, not {shown(position)}") from None

    def options(self, at: int, for_left: bool) -> list[int]:
        options = self.functions[for_left](self.positions[at])
        return list(map(self.number, items(options, "what the function returns")))


class Game(KeepsSolver):
    """A game in which `options(position)` gives the positions that are one move away.

    A partisan game has the functions `left` and `right` instead, and its methods are told who moves
    `first`. A player with no move loses, or under `misere` wins.
    A search that meets a cycle raises Cycle.

    >>> halving = Game(lambda n: {n - 1, n // 2} if n else [])
    >>> halving.outcome(10), halving.moves(11), halving.grundy(11)
    ('loss', [10], 1)
    >>> Game(left=lambda n: [n - 1] if n else [], right=lambda n: []).value(3)
    Value('3')
    """

    def __init__(
        self,
        options: Options | None = None,
        *,
        left: Options | None = None,
        right: Options | None = None,
        misere: bool = False,
    ) -> None:
        if options is not None and (left is not None or right is not None):
            raise ValueError("give either options, or left and right")
        if options is not None:
            left = right = options
        if not callable(left) or not callable(right):
            raise WrongType("a game needs the function options, or the two functions left and right")
        self._functions, self._is_misere = (left, right), bool(misere)

    @cached_property
    def _solver(self) -> tuple[_Numbering, _native.Game]:
        left, right = self._functions
        numbering = _Numbering(left, right)
        # The collector cannot see what the native half holds, so that must not keep the functions alive.
        options = partial(_Numbering.options, weakref.proxy(numbering))
        return numbering, _native.Game(options, left is right, self._is_misere)

    def _solve(self, of: str, position: Hashable, first: Player, budget: Limits) -> list[int]:
        numbering, solver = self._solver
        return solver.solve(of, numbering.number(position), is_left(first), budget)

    def outcome(
        self,
        position: Hashable,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> Outcome:
        """The result for the player to move: "win" or "loss"."""
        return outcome(self._solve("outcome", position, first, limits(max_steps, max_memory)) == [1])

    def moves(
        self,
        position: Hashable,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> list[Any]:
        """The position after each winning move, in the function's order."""
        winning = self._solve("moves", position, first, limits(max_steps, max_memory))
        return [self._solver[0].positions[at] for at in dict.fromkeys(winning)]

    def remoteness(
        self,
        position: Hashable,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> int:
        """The moves that are left when the winner hurries and the loser delays."""
        return self._solve("remoteness", position, first, limits(max_steps, max_memory))[0]

    def grundy(
        self, position: Hashable, *, max_steps: int | None = None, max_memory: int | None = None
    ) -> int:
        """The Grundy value, of an impartial game under normal play."""
        return self._solve("grundy", position, "left", limits(max_steps, max_memory))[0]

    def value(
        self, position: Hashable, *, max_steps: int | None = None, max_memory: int | None = None
    ) -> Value:
        """The canonical form, under normal play."""
        if self._is_misere:
            raise ValueError("values hold only under normal play")
        numbering, solver = self._solver
        return Value(solver.value(numbering.number(position), limits(max_steps, max_memory)))
