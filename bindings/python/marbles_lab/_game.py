"""Any game that a function describes."""

from __future__ import annotations

import os
import weakref
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import groupby
from numbers import Integral
from pathlib import Path
from threading import RLock
from typing import Any, Callable, Literal

from . import _native
from ._arguments import Limits, WrongType, items, limits, outcome, shown, text
from ._keeps_solver import KeepsSolver
from ._named import Genus, Player, genus_of, is_left
from ._value import Value, value_of

Options = Callable[[Any], Iterable[Any]]


class Cycle(_native.Unknown, ValueError):
    """Play can come back to a position, and so go on for ever. `draws=True` allows that."""


class _Numbering:
    """The native search sees each position as a number."""

    def __init__(self, left: Options, right: Options) -> None:
        self.functions = right, left
        self.numbers: dict[Hashable, int] = {}
        self.positions: list[Any] = []
        self.runs: dict[tuple[int, bool], list[list[tuple[int, int]]]] = {}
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

    def given(self, at: int, for_left: bool) -> list[Any]:
        return items(self.functions[for_left](self.positions[at]), "what the function returns")

    def options(self, at: int, for_left: bool) -> list[int]:
        return list(map(self.number, self.given(at, for_left)))

    def parts(self, at: int, for_left: bool) -> list[list[tuple[int, int]]]:
        """For each option, its runs of equal parts. They are kept, since a move names one by its place."""
        if (at, for_left) not in self.runs:
            options = [items(option, "with splits=True, each option") for option in self.given(at, for_left)]
            runs = [[(self.number(part), len(list(run))) for part, run in groupby(it)] for it in options]
            self.runs.setdefault((at, for_left), runs)
        return self.runs[at, for_left]

    def label(self, at: int) -> str:
        return str(self.positions[at])

    def pieces(self, at: int) -> list[int] | None:
        """A whole number or a tuple of them may be drawn as rows."""
        position = self.positions[at]
        rows = position if isinstance(position, tuple) else (position,)
        are_sizes = all(isinstance(it, Integral) and not isinstance(it, bool) for it in rows)
        return [int(it) for it in rows] if are_sizes and all(0 <= it < 2**64 for it in rows) else None


class Game(KeepsSolver):
    """A game in which `options(position)` gives the positions that are one move away.

    A partisan game has the functions `left` and `right` instead, and its methods are told who moves
    `first`. A player with no move loses, or under `misere` wins.

    A search that meets a cycle raises Cycle. With `draws`, play may come back to a position, and is
    drawn if nobody can force a win. With `splits`, each option is a list of parts that are then played
    side by side.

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
        draws: bool = False,
        splits: bool = False,
    ) -> None:
        if draws and splits:
            raise ValueError("a game may have draws or splits, but not both")
        if options is not None and (left is not None or right is not None):
            raise ValueError("give either options, or left and right")
        if options is not None:
            left = right = options
        if not callable(left) or not callable(right):
            raise WrongType("a game needs the function options, or the two functions left and right")
        self._functions, self._is_misere = (left, right), bool(misere)
        self._has_draws, self._splits = bool(draws), bool(splits)

    @cached_property
    def _solver(self) -> tuple[_Numbering, _native.Game]:
        left, right = self._functions
        numbering = _Numbering(left, right)
        # The collector cannot see what the native half holds, so that must not keep the functions alive.
        return numbering, _native.Game(weakref.proxy(numbering), left is right, self._is_misere, self._splits)

    def _solve(self, of: str, position: Hashable, first: Player, budget: Limits) -> list[int]:
        numbering, solver = self._solver
        return solver.solve(of, numbering.number(position), is_left(first), budget)

    def _standing(
        self, position: Hashable, first: Player, budget: Limits
    ) -> tuple[bool, int | None, list[int]]:
        numbering, solver = self._solver
        return solver.standing(numbering.number(position), is_left(first), budget)

    def _options(self, position: Hashable, first: Player, moves: list[int]) -> list[Any]:
        """What the native half's moves stand for."""
        numbering = self._solver[0]
        if not self._splits:
            return [numbering.positions[at] for at in dict.fromkeys(moves)]
        left, right = self._functions
        options = numbering.parts(numbering.number(position), is_left(first) or left is right)
        winning = dict.fromkeys(tuple(options[index]) for index in moves)
        return [[numbering.positions[at] for at, count in runs for _ in range(count)] for runs in winning]

    def outcome(
        self,
        position: Hashable,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> Literal["win", "loss", "draw"]:
        """The result for the player to move: "win", "loss", or with `draws` perhaps "draw"."""
        budget = limits(max_steps, max_memory)
        if not self._has_draws:
            return outcome(self._solve("outcome", position, first, budget) == [1])
        wins, remoteness, _ = self._standing(position, first, budget)
        return "draw" if remoteness is None else outcome(wins)

    def moves(
        self,
        position: Hashable,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> list[Any]:
        """The option of each winning move, in the function's order.

        With `draws` they are only those that bring the end nearer, so that playing them is sure to win.
        """
        budget = limits(max_steps, max_memory)
        if self._has_draws:
            return self._options(position, first, self._standing(position, first, budget)[2])
        return self._options(position, first, self._solve("moves", position, first, budget))

    def remoteness(
        self,
        position: Hashable,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> int | None:
        """The moves that are left when the winner hurries and the loser delays. A draw has None."""
        budget = limits(max_steps, max_memory)
        if self._has_draws:
            return self._standing(position, first, budget)[1]
        return self._solve("remoteness", position, first, budget)[0]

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
        return value_of(solver.value(numbering.number(position), limits(max_steps, max_memory)))

    def genus(
        self, position: Hashable, *, max_steps: int | None = None, max_memory: int | None = None
    ) -> Genus:
        """The genus of an impartial game, with its misere Grundy value."""
        numbering, solver = self._solver
        return genus_of(solver.genus(numbering.number(position), limits(max_steps, max_memory)))

    def page(
        self,
        start: Hashable,
        path: str | os.PathLike[str],
        *,
        title: str = "Your game",
        rules: str | None = None,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        """Writes the browser game, which opens on this game at `start`. `rules` says them in words.

        Play must end, and may reach up to 60,000 positions. They are drawn as rows if they are whole
        numbers or tuples of them that no move raises, and otherwise shown as text.
        """
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"{os.fspath(path)!r} must end in .html")
        numbering, solver = self._solver
        words = text(title, "the title"), None if rules is None else text(rules, "the rules")
        html = solver.page(numbering.number(start), *words, limits(max_steps, max_memory))
        Path(path).write_text(html, encoding="utf-8")
