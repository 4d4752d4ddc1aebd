"""Any game that has a name."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from . import _native
from ._arguments import Outcome, limits, optional, ordered, outcome, shown, text, whole
from ._keeps_solver import KeepsSolver

Player = Literal["left", "right"]


class Break(NamedTuple):
    """A move of a take-and-break game: what it takes, and the heaps that it leaves in ascending order."""

    take: int
    leaves: tuple[int, ...]


class Genus(NamedTuple):
    """The Grundy value, and the misere Grundy values with 0, 1, 2, ... Nim heaps of 2 added.

    The last two exponents repeat for ever. As text it is like "4^146".
    """

    grundy: int
    misere_grundy: int
    exponents: list[int]
    text: str

    def __str__(self) -> str:
        return self.text


def genus_of(found: _native._Genus) -> Genus:
    grundy, exponents, written = found
    return Genus(grundy, exponents[0], exponents, written)


def is_left(first: Player) -> bool:
    if first not in ("left", "right"):
        raise ValueError(f'first must be "left" or "right", not {shown(first)}')
    return first == "left"


def pile(n: int, last: int | None = None, own: int | None = None, second: bool = False) -> _native._Pile:
    size = whole(n, "n", any_size=True)
    return size, optional(last, "last") or None, optional(own, "own") or None, bool(second)


def position_of(solver: _native.Solver, position: Any) -> _native._At:
    """A position as the native half takes it."""
    form = solver.form()
    if form == "stacks":
        return {
            "stacks": [
                whole(it, "each of the stacks", any_size=True) for it in ordered(position, "the stacks")
            ]
        }
    return pile(position) if form == "pile" else text(position, "a board")


def move_of(move: _native._Move) -> Any:
    """A move as the user gets it: a take, a Break, the stacks that it leaves, or a vertex."""
    if isinstance(move, tuple):
        return Break(move[0], tuple(move[1]))
    return tuple(move) if isinstance(move, list) else move


@dataclass(frozen=True, init=False)
class NamedGame(KeepsSolver):
    """What `game` gives for a game on a board, or on stacks. In a partisan one, `first` says who moves."""

    name: str

    def __init__(self, name: str) -> None:
        object.__setattr__(self, "name", _native.Solver(text(name, "the name")).name())

    @cached_property
    def _solver(self) -> _native.Solver:
        return _native.Solver(self.name)

    def outcome(
        self,
        position: Any,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Outcome:
        """The result for the player to move: "win" or "loss"."""
        at, budget = position_of(self._solver, position), limits(max_steps, max_memory, search_only)
        wins, _, _ = self._solver.solve(at, is_left(first), False, budget)
        return outcome(wins)

    def moves(
        self,
        position: Any,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> list[Any]:
        """Every winning move: the stacks that it leaves, or the vertex that it takes."""
        at, budget = position_of(self._solver, position), limits(max_steps, max_memory, search_only)
        _, _, moves = self._solver.solve(at, is_left(first), True, budget)
        return [move_of(move) for _, move in moves]

    def grundy(
        self,
        position: Any,
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> int:
        """The Grundy value, of an impartial game under normal play."""
        budget = limits(max_steps, max_memory, search_only)
        return self._solver.term("grundy", position_of(self._solver, position), True, budget)

    def genus(self, position: Any, *, max_steps: int | None = None, max_memory: int | None = None) -> Genus:
        """The genus of an impartial game, with its misere Grundy value."""
        at = position_of(self._solver, position)
        return genus_of(self._solver.genus(at, limits(max_steps, max_memory)))

    def remoteness(
        self,
        position: Any,
        first: Player = "left",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> int:
        """The moves that are left when the winner hurries and the loser delays."""
        budget = limits(max_steps, max_memory, search_only)
        return self._solver.term("remoteness", position_of(self._solver, position), is_left(first), budget)
