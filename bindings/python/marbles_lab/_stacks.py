"""Games on several stacks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, Union

from . import _native
from ._arguments import Numbers, Outcome, limits, number_set, optional, outcome, text, whole, wholes
from ._claims import Method, Program, Proof, method_of, proof_of, solver_of
from ._keeps_solver import KeepsSolver
from ._named import Genus, NamedGame, genus_of, move_of, position_of
from ._picture import Picture

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# One height for all the stacks, or a height for each.
Box = Union[int, Iterable[int]]


class Solution(NamedTuple):
    """Who wins, the stacks after one winning move, and what that rests on.

    The basis is "search", "formula" or "automaton".
    """

    outcome: Outcome
    move: tuple[int, ...] | None
    basis: str


def _top(stacks: int | None, box: Box | None) -> list[int]:
    if not isinstance(box, Iterable):
        return _native.Stacks.cube(whole(stacks, "stacks"), whole(box, "box"))
    top = wholes(box, "the heights of the box")
    if stacks is not None and whole(stacks, "stacks") != len(top):
        raise ValueError(f"the box has {len(top)} heights, but there are {stacks} stacks")
    return top


class StackGame(KeepsSolver):
    """What all games on stacks share. A position is its stacks."""

    misere: bool
    # The game's command, and the field that is its first argument.
    _names: ClassVar[tuple[str, str]]

    @property
    def _name(self) -> str:
        command, field = self._names
        return f"{command}:{getattr(self, field)}{'/misere' * self.misere}"

    @cached_property
    def _solver(self) -> _native.Solver:
        return _native.Solver(self._name)

    @property
    def _boxes(self) -> _native.Stacks:
        return _native.Stacks(self._name)

    def solve(
        self,
        stacks: Iterable[int],
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Solution:
        """The outcome, one winning move and the basis. A formula finds them for huge stacks."""
        budget = limits(max_steps, max_memory, search_only)
        wins, basis, moves = self._solver.solve(position_of(self._solver, stacks), True, False, budget)
        return Solution(outcome(wins), move_of(moves[0][1]) if moves else None, basis)

    def outcome(
        self,
        stacks: Iterable[int],
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Outcome:
        """The result for the player to move: "win" or "loss"."""
        solution = self.solve(stacks, max_steps=max_steps, max_memory=max_memory, search_only=search_only)
        return solution.outcome

    def moves(
        self,
        stacks: Iterable[int],
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> list[tuple[int, ...]]:
        """The stacks after each winning move, in ascending order."""
        budget = limits(max_steps, max_memory, search_only)
        _, _, moves = self._solver.solve(position_of(self._solver, stacks), True, True, budget)
        return [move_of(move) for _, move in moves]

    def grundy(
        self,
        stacks: Iterable[int],
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> int:
        """The Grundy value, by search. It exists only under normal play."""
        budget = limits(max_steps, max_memory, search_only)
        return self._solver.term("grundy", position_of(self._solver, stacks), True, budget)

    def genus(
        self, stacks: Iterable[int], *, max_steps: int | None = None, max_memory: int | None = None
    ) -> Genus:
        """The genus, with the misere Grundy value."""
        return genus_of(self._solver.genus(position_of(self._solver, stacks), limits(max_steps, max_memory)))

    def remoteness(
        self,
        stacks: Iterable[int],
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> int:
        """The moves that are left when the winner hurries and the loser delays, by search."""
        budget = limits(max_steps, max_memory, search_only)
        return self._solver.term("remoteness", position_of(self._solver, stacks), True, budget)

    def lost(
        self,
        stacks: int | None = None,
        box: Box | None = None,
        *,
        up_to_symmetry: bool = False,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Iterator[tuple[int, ...]]:
        """The lost positions of so many stacks that are at most `box`, found as they are read.

        The box may also be a list with a height for each stack.
        They come in the order of the search, which is ascending in Circular Nim. Slow and Building Nim
        give each position once, with its stacks sorted. `up_to_symmetry` keeps the least of each class
        under rotation and reflection.
        """
        budget = limits(max_steps, max_memory, search_only)
        return self._boxes.lost(_top(stacks, box), bool(up_to_symmetry), budget)

    def table(
        self,
        stacks: int | None = None,
        box: Box | None = None,
        of: Literal["outcome", "grundy", "remoteness"] = "grundy",
        *,
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> NDArray[np.int32]:
        """The value of every position of a box, by search, as a NumPy array indexed by the stacks.

        The outcome is 1 for a win. Stacks that are no position of Building Nim have -1.
        """
        import numpy as np

        top = _top(stacks, box)
        values = self._boxes.table(top, text(of, "of"), limits(max_steps, max_memory, search_only))
        return np.reshape(values, [height + 1 for height in top])

    def picture(
        self,
        stacks: int | None = None,
        box: Box | None = None,
        *,
        vary: Iterable[int] = (),
        max_steps: int | None = None,
        max_memory: int | None = None,
        search_only: bool = False,
    ) -> Picture:
        """The lost positions of a box, two stacks at a time: those in `vary`, from 0, or the tallest."""
        budget = limits(max_steps, max_memory, search_only)
        return Picture(self._boxes.draw(_top(stacks, box), wholes(vary, "vary"), budget))

    def formula(self, stacks: int) -> str:
        """The rule for the lost positions of so many stacks, with its basis and source."""
        return self._boxes.formula(whole(stacks, "stacks"))

    def prove(
        self,
        stacks: int,
        claim: str | None = None,
        *,
        box: int | None = None,
        solver: Program | None = None,
        max_seconds: float = 120,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> Proof:
        """Checks a claim on a box, and then proves it for all heights, by automata or with z3.

        A claim is an expression in the stacks a, b, c, ... and their total, which says what is lost. By
        default it is the formula that the lab answers by. `solver` is a program to run in place of z3.

        >>> Circular(2).prove(4, "a == c").counterexample
        (0, 0, 0, 1)
        """
        tools = solver_of(solver, max_seconds), limits(max_steps, max_memory)
        return proof_of(_native.prove(*self._claim(stacks, claim), optional(box, "box"), *tools))

    def smt(self, stacks: int, claim: str | None = None) -> str:
        """The obligations that `prove` gives to the solver, in SMT-LIB with comments."""
        return _native.smt(*self._claim(stacks, claim))

    def guess(
        self,
        stacks: int,
        *,
        box: int | None = None,
        method: Method | None = None,
        progress: Callable[[str], object] | None = None,
        solver: Program | None = None,
        max_seconds: float = 120,
        max_steps: int | None = None,
        max_memory: int | None = None,
    ) -> Proof:
        """Looks for a short claim and an automaton, or for one `method`, and tries to prove them.

        What it does not find is None. `progress`, which may be `print`, gets a line at each stage.
        The default budget is 4 * 10**10 steps.
        """
        tools = solver_of(solver, max_seconds), limits(max_steps, max_memory)
        search = optional(box, "box"), method_of(method)
        return proof_of(_native.guess(self._name, whole(stacks, "stacks"), search, progress, *tools))

    def family(self, stacks: Iterable[int]) -> int | None:
        """The family, from 1 to 4, of a lost position of CN(7,4). Other positions have none."""
        return self._boxes.family(wholes(stacks, "the stacks"))

    def _claim(self, stacks: int, claim: str | None) -> tuple[str, int, str | None]:
        return self._name, whole(stacks, "stacks"), None if claim is None else text(claim, "the claim")

    def _set(self, value: object, misere: bool) -> None:
        object.__setattr__(self, self._names[1], value)
        object.__setattr__(self, "misere", bool(misere))


class NamedStackGame(NamedGame, StackGame):
    """What `game` gives for a game on stacks.

    >>> NamedStackGame("a-=x; b-=x, a+=x").solve((5, 3))
    Solution(outcome='win', move=(0, 3), basis='search')
    """

    @property
    def _name(self) -> str:
        return self.name

    @property
    def misere(self) -> bool:  # type: ignore[override]
        return "/misere" in self.name


@dataclass(frozen=True, init=False)
class Circular(StackGame):
    """Circular Nim: the stacks stand on a circle, and a move lowers any in `window` places in a row.

    >>> Circular(2).moves([3, 5, 4, 2])
    [(3, 2, 3, 2)]
    """

    window: int
    misere: bool
    _names = "circular", "window"

    def __init__(self, window: int, *, misere: bool = False) -> None:
        self._set(whole(window, "window", 1), misere)


@dataclass(frozen=True, init=False)
class Slow(StackGame):
    """Slow SetNim, or Slow A-Nim: a move takes one token from each of j stacks, for a j in `sizes`.

    >>> Slow([2, 3]).solve([3, 3, 3])
    Solution(outcome='win', move=(2, 2, 2), basis='formula')
    """

    sizes: str
    misere: bool
    _names = "slow", "sizes"

    def __init__(self, sizes: Numbers, *, misere: bool = False) -> None:
        self._set(_native.written_set(number_set(sizes, "sizes")), misere)
        if not self.sizes:
            raise ValueError("sizes must hold at least one number")

    def reduced(self, stacks: Iterable[int]) -> tuple[int, ...]:
        """Each stack cut down to the length of the longest game. The formulas are stated on these."""
        return tuple(self._boxes.reduced(wholes(stacks, "the stacks")))


@dataclass(frozen=True, init=False)
class Building(StackGame):
    """Building Nim: the players take turns to place `tokens` tokens, and then play Nim.

    >>> Building(14).moves([4, 2, 1])
    [(4, 2, 2), (4, 3, 1)]
    """

    tokens: int
    misere: bool
    _names = "building", "tokens"

    def __init__(self, tokens: int, *, misere: bool = False) -> None:
        self._set(whole(tokens, "tokens"), misere)
