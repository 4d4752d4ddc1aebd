"""The star operator."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Union

from . import _native
from ._arguments import Limits, items, limits, optional, whole, wholes
from ._picture import Drawable, Picture

# A number in one dimension, and a tuple in more.
Move = Union[int, tuple[int, ...]]


@dataclass(frozen=True)
class Star(Drawable):
    """The game after `steps` stars, inside a box. It shows itself in Jupyter.

    `members` are its moves. `partner` holds those of the other game, if two alternate. `iterates`
    holds every game from the start on, each once, if all steps were asked for.
    """

    below: int
    steps: int
    members: list[Move] = field(hash=False)
    partner: list[Move] | None = field(hash=False)
    iterates: list[list[Move]] = field(repr=False, hash=False)
    _orbit: tuple[str, int, int | None, bool, bool] = field(repr=False, compare=False)
    _limits: Limits = field(repr=False, compare=False)

    def picture(self) -> Picture:
        """The moves, in one or two dimensions and for a box of at most 700."""
        return Picture(_native.Orbit(*self._orbit).draw(self._limits))


def star(
    moves: str | Iterable[int | Iterable[int]],
    below: int,
    *,
    steps: int | None = None,
    normal: bool = False,
    all_steps: bool = False,
    max_steps: int | None = None,
    max_memory: int | None = None,
) -> Star:
    """Apply the star operator, which makes a game's lost positions the moves of the next game.

    The moves are numbers or vectors, or written like "4x0,0x3". The work is exact in the box of
    coordinates below `below`. It goes on for `steps` stars, or else until a game comes back. Play
    is misere unless `normal` is set.

    >>> star([4, 9], below=20)
    Star(below=20, steps=3, members=[4, 5, 6, 7, 15, 16, 17, 18], partner=None)
    """
    if not isinstance(moves, str):
        vectors = (move if isinstance(move, Iterable) else [move] for move in items(moves, "the moves"))
        moves = ",".join("x".join(map(str, wholes(vector, "the coordinates"))) for vector in vectors)
    orbit = moves, whole(below, "below"), optional(steps, "steps"), bool(normal), bool(all_steps)
    budget = limits(max_steps, max_memory)
    steps, members, partner, iterates = _native.Orbit(*orbit).solve(budget)
    other = None if partner is None else _moves(partner)
    return Star(orbit[1], steps, _moves(members), other, list(map(_moves, iterates)), orbit, budget)


def _moves(vectors: list[list[int]]) -> list[Move]:
    return [vector[0] if len(vector) == 1 else tuple(vector) for vector in vectors]
