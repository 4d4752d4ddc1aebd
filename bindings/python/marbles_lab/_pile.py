"""One-pile games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native
from ._arguments import Numbers, Outcome, WrongType, limits, number_set, optional, outcome, text, whole
from ._claims import LostPiles, Method, automaton_of, method_of
from ._count import GeneratingFunction, read_function
from ._keeps_solver import KeepsSolver
from ._named import Genus, genus_of, move_of, pile
from ._picture import Picture

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Name = Literal["marbles", "misere-marbles", "bachet", "match-picking"]


def winning_moves(k: int, n: int, *, game: Name = "marbles") -> list[int]:
    """Every winning first take from a pile of n, when a turn takes 1 to k.

    In the main game nobody may take the amount that the opponent has just taken.

    >>> winning_moves(4, 6)
    [1, 3]
    """
    k, n = whole(k, "k", 1), whole(n, "n", any_size=True)
    moves = _native.winning_moves(text(game, "game"), k, n)
    return Subtraction(f"{game}:{k}").moves(n) if moves is None else moves


def winning_masks(k: int, piles: ArrayLike, *, game: Name = "marbles") -> NDArray[np.uint32]:
    """The winning takes of each pile in an array, from the built-in tables. It needs NumPy.

    Bit t - 1 of a mask is set if the take t wins. k is at most 32, and a pile is below 2**64.

    >>> winning_masks(4, [5, 6, 9]).tolist()
    [0, 5, 10]
    """
    import numpy as np

    array = np.asarray(piles)
    if array.dtype.kind in "fO" and not hasattr(piles, "dtype"):
        # NumPy has no type for a list with numbers on both sides of 2**63.
        exact = [whole(pile, "each of the piles") for pile in np.asarray(piles, object).flat]
        array = np.array(exact, np.uint64).reshape(array.shape)
    if array.size and array.dtype.kind not in "iu":
        raise WrongType(f"the piles must be whole numbers below 2**64, not of the type {array.dtype}")
    is_signed, size = array.dtype.kind == "i", min(max(array.itemsize, 2), 8)
    words = np.require(array, f"{'i' if is_signed else 'u'}{size}", ["C", "A"]).reshape(-1).view(f"u{size}")
    masks = np.empty(array.size, np.uint32)
    union = _native.fill_masks(text(game, "game"), whole(k, "k", 1), words, masks)
    if is_signed and union >> 8 * size - 1:
        raise ValueError(f"a pile must be at least 0, not {array.min()}")
    return masks.reshape(array.shape)


class Period(NamedTuple):
    """From the pile `start` on, a sequence repeats every `length` piles."""

    start: int
    length: int


class Plays(NamedTuple):
    """How many complete plays there are, and how many each player wins."""

    total: int
    first_wins: int
    second_wins: int


@dataclass(frozen=True, init=False, repr=False)
class Subtraction(KeepsSolver):
    """A one-pile game, such as "2,4,7", "1-3/no-repeat/misere", "1-/if:2 * t <= n", "kayles" or [2, 4, 7].

    A pile may have any size. Where a method takes `last`, that is the opponent's last take. A condition
    may also read the mover's `own` last take, and whether the mover is the `second` player.

    >>> game = Subtraction("2,4,7")
    >>> game.moves(10**100), game.outcome(9), game.period("grundy")
    ([4, 7], 'loss', Period(start=8, length=3))
    """

    rules: str

    def __init__(self, rules: Numbers) -> None:
        solver = _native.Solver(number_set(rules, "the takes"))
        if solver.form() != "pile":
            raise ValueError(f"{solver.name()} is no one-pile game; game() takes any name")
        object.__setattr__(self, "rules", solver.name())

    @cached_property
    def _solver(self) -> _native.Solver:
        return _native.Solver(self.rules)

    def __repr__(self) -> str:
        return f"Subtraction({self.rules!r})"

    def moves(
        self,
        n: int,
        *,
        last: int | None = None,
        own: int | None = None,
        second: bool = False,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> list[Any]:
        """Every winning take, in ascending order.

        In a take-and-break game each move is a `Break`. On a heap above 10**6, only the first winning
        split of each take is given.

        >>> Subtraction("kayles").moves(5)
        [Break(take=1, leaves=(2, 2))]
        """
        budget = limits(max_steps, max_memory, search_only)
        return [
            move_of(move) for _, move in self._solver.solve(pile(n, last, own, second), True, True, budget)[2]
        ]

    def outcome(
        self,
        n: int,
        *,
        last: int | None = None,
        own: int | None = None,
        second: bool = False,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Outcome:
        """The result for the player to move: "win" or "loss"."""
        return outcome(
            self._solver.term(
                "outcome", pile(n, last, own, second), True, limits(max_steps, max_memory, search_only)
            )
            == 1
        )

    def grundy(
        self,
        n: int,
        *,
        last: int | None = None,
        own: int | None = None,
        second: bool = False,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> int:
        """The Grundy value, which exists only under normal play."""
        return self._solver.term(
            "grundy", pile(n, last, own, second), True, limits(max_steps, max_memory, search_only)
        )

    def genus(
        self, n: int, *, last: int | None = None, max_steps: int | None = None, max_memory: int | None = None
    ) -> Genus:
        """The genus, with the misere Grundy value.

        >>> print(Subtraction("kayles").genus(5))
        4^146
        """
        return genus_of(self._solver.genus(pile(n, last), limits(max_steps, max_memory)))

    def remoteness(
        self,
        n: int,
        *,
        last: int | None = None,
        own: int | None = None,
        second: bool = False,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> int:
        """The takes that are left when the winner hurries and the loser delays."""
        return self._solver.term(
            "remoteness", pile(n, last, own, second), True, limits(max_steps, max_memory, search_only)
        )

    def period(
        self,
        of: Literal["outcome", "moves", "grundy"] = "outcome",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Period:
        """The proven least start and period of a sequence over the piles 0, 1, 2, ..."""
        return Period(*self._solver.period(text(of, "of"), limits(max_steps, max_memory, search_only)))

    def certificate(self, *, max_steps: int | None = None, max_memory: int | None = None) -> str:
        """A short Python program that checks the periods from the rules alone."""
        return _native.certificate(self.rules, limits(max_steps, max_memory))

    def guess(
        self,
        to: int | None = None,
        *,
        method: Method | None = None,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> LostPiles:
        """The lost piles up to `to`, or those found in about a second, and any recurrence that they meet.

        >>> found = Subtraction("1-/if:2 * t <= n").guess(100)
        >>> found.lost, found.automaton
        ([0, 1, 3, 7, 15, 31, 63], Automaton(numeration='binary', states=3))
        """
        budget = limits(max_steps, max_memory)
        found = _native.lost_piles(self.rules, optional(to, "to"), method_of(method), budget)
        return LostPiles(*found[:6], automaton_of(found[6]))

    def explain(
        self,
        n: int | None = None,
        *,
        last: int | None = None,
        own: int | None = None,
        second: bool = False,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> str:
        """The strategy in words, with advice for a pile of n."""
        if n is None and (last is not None or own is not None or second):
            raise ValueError("last, own and second need a pile n")
        return self._solver.explain(
            None if n is None else pile(n, last, own, second), limits(max_steps, max_memory)
        )

    def plot(self, to: int, *, max_steps: int | None = None, max_memory: int | None = None) -> Picture:
        """The winning takes of the piles from 0 to `to`, or in a take-and-break game their Grundy values."""
        return Picture(self._solver.plot(whole(to, "to"), limits(max_steps, max_memory)))

    def plays(self, n: int, *, max_steps: int | None = None, max_memory: int | None = None) -> Plays:
        """The numbers of complete plays. They say nothing of who wins with best play."""
        return Plays(*self._solver.plays(whole(n, "n"), limits(max_steps, max_memory)))

    def generating_function(
        self, *, max_steps: int | None = None, max_memory: int | None = None
    ) -> GeneratingFunction:
        """The generating function of the complete plays, in which x marks the pile."""
        return read_function(self._solver.plays_function(limits(max_steps, max_memory)))
