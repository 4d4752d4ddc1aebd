"""Distance games on graphs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Union

from . import _native
from ._arguments import Limits, Numbers, WrongType, items, limits, number_set, shown, text, whole
from ._keeps_solver import KeepsSolver
from ._named import is_left
from ._picture import Drawable, Picture
from ._value import Value, value_of

# The name of a board, or its labels and edges.
Source = Union[str, tuple[list[str], list[tuple[int, int]]]]


@dataclass(frozen=True)
class Distance(Drawable, KeepsSolver):
    """The solution of a board. It shows itself in Jupyter.

    `outcome_class` says who wins: "N" whoever starts, "P" the other, "L" Left, "R" Right. `left`
    and `right` are the vertices on which each wins by starting. `grundy` is None in a partisan game.
    """

    outcome_class: str
    grundy: int | None
    left: list[Any] = field(hash=False)
    right: list[Any] = field(hash=False)
    _board: tuple[Source, str, str, list[list[int]]] = field(repr=False, hash=False)
    _limits: Limits = field(repr=False, compare=False)

    @cached_property
    def _solver(self) -> _native.Board:
        return _native.Board(*self._board)

    @cached_property
    def value(self) -> str:
        """The canonical form, such as "1/2", "*2" or "{1|-1}".

        It is found when it is first read, and may be Unknown where the class is not.
        """
        return self._solver.value(self._limits)

    @property
    def form(self) -> Value:
        """The same, as a value that adds, compares and has a temperature. It may be too long to write."""
        return value_of(self._solver.form(self._limits))

    def remoteness(self, first: Literal["left", "right"] = "left") -> int:
        """The placements that are left when `first` starts, the winner hurries and the loser delays."""
        return self._solver.remoteness(is_left(first), self._limits)

    def picture(self) -> Picture:
        """The board with its stones and winning placements."""
        return Picture(self._solver.draw(self._limits))


def distance(
    graph: Any,
    *,
    game: Literal["col", "snort", "node-kayles"] | None = None,
    different: Numbers | None = None,
    same: Numbers | None = None,
    blue: Iterable[Hashable] = (),
    red: Iterable[Hashable] = (),
    max_steps: int | None = None,
    max_memory: int | None = None,
    search_only: bool = False,
) -> Distance:
    """Solve a game in which Left places blue stones on a graph, and Right red ones.

    A stone may not lie at a distance in `different` from one of the other colour, nor at one in
    `same` from one of its own. `game` names both sets. `blue` and `red` already hold stones.

    The graph is a networkx graph, or edges, or a name such as "path:5", "grid:3x4" or "queens:8".
    The answer uses the graph's own labels. A loop only declares its vertex.

    >>> distance([("a", "b"), ("b", "c")], game="node-kayles")
    Distance(outcome_class='N', grundy=2, left=['b'], right=['b'])
    >>> distance("path:3", game="snort").value
    '{2|-2}'
    """
    if game is None:
        if different is None and same is None:
            raise ValueError("the rules are missing; give game, different or same")
        bans = _distances(different, "different"), _distances(same, "same")
    elif different is None and same is None:
        bans = _native.Board.bans(text(game, "game"))
    else:
        raise ValueError("give either game, or different and same")

    places, source = (None, graph) if isinstance(graph, str) else _numbered(graph)
    stones = [
        [_place(vertex, places, colour) for vertex in items(vertices, colour)]
        for colour, vertices in [("blue", blue), ("red", red)]
    ]
    board, budget = (source, *bans, stones), limits(max_steps, max_memory, search_only)
    solver = _native.Board(*board)
    outcome_class, grundy, winning = solver.analyse(budget)
    labels = list(places or ())
    left, right = ([labels[at] for at in side] if labels else side for side in winning)
    solution = Distance(outcome_class, grundy, left, right, board, budget)
    vars(solution)["_solver"] = solver
    return solution


def _distances(distances: Numbers | None, name: str) -> str:
    return "" if distances is None else number_set(distances, name)


def _numbered(graph: Any) -> tuple[dict[Hashable, int], Source]:
    """The number of each label, and the graph in those numbers."""
    vertices: Iterable[Hashable] = ()
    edges = graph
    if hasattr(graph, "is_directed"):
        if graph.is_directed():
            raise ValueError("the graph is directed; pass graph.to_undirected()")
        # Sage has the same methods as networkx, and its edges have a label as their third item.
        vertices, edges = iter(graph), graph.edges()
    places = {vertex: place for place, vertex in enumerate(items(vertices, "the vertices"))}
    pairs = []
    for edge in items(edges, "the edges"):
        ends = items(edge, "an edge")
        if not (len(ends) == 2 or (len(ends) == 3 and edges is not graph)):
            raise ValueError(f"an edge must have two ends, not {shown(edge)}")
        try:
            first, second = (places.setdefault(end, len(places)) for end in ends[:2])
        except TypeError:
            raise WrongType(f"the ends of the edge {shown(edge)} must be hashable") from None
        if first != second:
            pairs.append((first, second))
    return places, ([str(vertex) for vertex in places], pairs)


def _place(vertex: Hashable, places: dict[Hashable, int] | None, colour: str) -> int:
    if places is None:
        return whole(vertex, f"each of {colour}")
    try:
        return places[vertex]
    except (KeyError, TypeError):
        raise ValueError(f"{colour} names {shown(vertex)}, which is no vertex of the graph") from None
