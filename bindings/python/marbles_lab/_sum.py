"""Games by name, and sums of games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, Union

from . import _native
from ._arguments import Outcome, WrongType, limits, ordered, outcome, shown
from ._game import Game
from ._named import NamedGame, move_of, position_of
from ._pile import Subtraction
from ._stacks import NamedStackGame, StackGame
from ._value import Value

Summand = Union[str, NamedGame, Subtraction, StackGame, Game]


def game(name: str) -> NamedGame | Subtraction:
    """The game of any name that `marbles-lab` takes. Each has outcome, moves, grundy and remoteness.

    A position is a pile, a tuple of stacks, or the name of a board. A one-pile game is a Subtraction,
    and one on stacks is a StackGame too.

    >>> game("wythoff").moves((7, 10)), game("node-kayles").grundy("path:9"), game("nim").grundy(7)
    ([(4, 7), (6, 10), (7, 4)], 3, 7)
    """
    named = NamedGame(name)
    form = named._solver.form()
    return Subtraction(name) if form == "pile" else NamedStackGame(name) if form == "stacks" else named


class SumMove(NamedTuple):
    """The place of a part in the sum, from 0, and a move as that part's game gives it."""

    part: int
    move: Any


class Sum(NamedTuple):
    """Who wins a sum and how, with Left to move. What it lacks is None.

    Only an impartial sum under normal play has a Grundy value, and only a partisan one the last two.
    """

    outcome: Outcome
    moves: list[SumMove]
    grundy: int | None
    outcome_class: str | None
    value: Value | None


def sum_of(
    parts: Iterable[tuple[Summand, Any]],
    *,
    max_steps: int | None = None,
    max_memory: int | None = None,
    search_only: bool = False,
) -> Sum:
    """Solves pairs of a game and its position, of which a turn changes one. All are misere, or none is.

    >>> found = sum_of([("kayles", 5), ("nim", 6), (Game(range), 1)])
    >>> found.grundy, found.moves
    (3, [SumMove(part=1, move=1)])
    """
    places: dict[Summand, int] = {}
    solvers: list[_native.Solver | Game] = []
    given: list[tuple[int, _native._At]] = []
    pairs = ordered(parts, "the parts")
    for index, part in enumerate(pairs):
        try:
            summand, position = _pair(part)
            if isinstance(summand, Game) and summand._has_draws:
                raise ValueError("a game with draws cannot be part of a sum")
            if summand not in places:
                places[summand] = len(solvers)
                solvers.append(_solver_of(summand))
            solver = solvers[places[summand]]
            at = (
                solver._solver[0].number(position)
                if isinstance(solver, Game)
                else position_of(solver, position)
            )
        except ValueError as error:
            raise type(error)(f"parts[{index}]: {error}") from None
        given.append((places[summand], at))
    games = [solver._solver[1] if isinstance(solver, Game) else solver.name() for solver in solvers]
    budget = limits(max_steps, max_memory, search_only)
    (wins, _, moves), grundy, partisan = _native.solve_sum(games, given, budget)

    def made(index: int, move: Any) -> SumMove:
        solver = solvers[given[index][0]]
        if isinstance(solver, Game):
            return SumMove(index, solver._options(pairs[index][1], "left", [move])[0])
        return SumMove(index, move_of(move))

    outcome_class, value = (partisan[0], Value(partisan[1])) if partisan else (None, None)
    return Sum(outcome(wins), [made(*move) for move in moves], grundy, outcome_class, value)


def _pair(part: object) -> tuple[Summand, Any]:
    kinds = str, NamedGame, Subtraction, StackGame, Game
    if not isinstance(part, (tuple, list)) or len(part) != 2 or not isinstance(part[0], kinds):
        raise WrongType(f"a part is a game or its name, and a position, not {shown(part)}")
    return part[0], part[1]


def _solver_of(summand: Summand) -> _native.Solver | Game:
    if isinstance(summand, str):
        return _native.Solver(summand)
    return summand if isinstance(summand, Game) else summand._solver
