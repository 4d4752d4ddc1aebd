"""Exact solvers for take-away games, Nim variants, distance games and compositions.

>>> import marbles_lab as ml
>>> ml.winning_moves(4, 6)
[1, 3]

A bad argument raises ValueError. Each search has a budget, and raises Unknown when that runs out.
The keywords max_steps (by default 2 * 10**9) and max_memory (512 * 2**20 bytes) raise it.
With search_only=True, no formula, fitted rule or conjecture is used.
"""

from ._claims import Automaton, LostPiles, Proof
from ._count import Compositions, GeneratingFunction, compositions, generating_function
from ._distance import Distance, distance
from ._game import Cycle, Game
from ._named import Break, Genus, NamedGame
from ._native import VERSION as __version__
from ._native import Unknown
from ._picture import Picture
from ._pile import Period, Plays, Subtraction, winning_masks, winning_moves
from ._stacks import Building, Circular, Slow, Solution, StackGame
from ._star import Star, star
from ._sum import Sum, SumMove, game, sum_of
from ._value import Value

__all__ = [
    "Automaton",
    "Break",
    "Building",
    "Circular",
    "Compositions",
    "Cycle",
    "Distance",
    "Game",
    "GeneratingFunction",
    "Genus",
    "LostPiles",
    "NamedGame",
    "Period",
    "Picture",
    "Plays",
    "Proof",
    "Slow",
    "Solution",
    "StackGame",
    "Star",
    "Subtraction",
    "Sum",
    "SumMove",
    "Unknown",
    "Value",
    "__version__",
    "compositions",
    "distance",
    "game",
    "generating_function",
    "star",
    "sum_of",
    "winning_masks",
    "winning_moves",
]
