"""The names, keywords, attributes and exceptions that the manual shows.

Sentences for people may be reworded, so only their type is checked.
"""

import pickle
import re
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest
import sympy

import marbles_lab as ml

BUDGET = {"max_steps": 10**8, "max_memory": 2**27}
SEARCH = {**BUDGET, "search_only": True}


def is_prose(value):
    return isinstance(value, str) and value != ""


def is_picture(value):
    return isinstance(value, ml.Picture) and value.svg.startswith("<svg")


def test_names():
    names = """Building Circular Compositions Distance GeneratingFunction Period Picture Plays Slow Solution
        StackGame Star Subtraction Unknown __version__ compositions distance generating_function star
        winning_masks winning_moves"""
    assert set(names.split()) <= set(ml.__all__) & set(dir(ml))
    assert re.match(r"\d+\.\d+\.\d+", ml.__version__)


@pytest.mark.parametrize(
    ("game", "pile", "takes", "mask"),
    [
        ("marbles", 2, [1, 2], 3),
        ("misere-marbles", 4, [2, 3], 6),
        ("bachet", 2, [2], 2),
        ("match-picking", 2, [1], 1),
    ],
)
def test_named_games(game, pile, takes, mask):
    assert ml.winning_moves(k=3, n=pile, game=game) == takes
    assert ml.winning_masks(k=3, piles=[pile], game=game).tolist() == [mask]


def test_the_main_game():
    assert ml.winning_moves(4, 6) == ml.winning_moves(4, 10**30 + 6) == [1, 3]
    masks = ml.winning_masks(4, np.array([[5, 6], [9, 0]]))
    assert (masks.dtype, masks.tolist()) == (np.uint32, [[0, 5], [10, 0]])


def test_one_pile():
    game = ml.Subtraction(rules="1-4/no-repeat")
    assert game.rules == "marbles:4"
    assert (game.moves(6), game.moves(n=6, last=1, **BUDGET)) == ([1, 3], [3])
    assert (game.outcome(3), game.outcome(n=3, last=3, **BUDGET)) == ("win", "loss")
    assert (game.grundy(0), game.grundy(n=6, last=1, **BUDGET)) == (0, 2)
    assert all(map(is_prose, [game.explain(), game.explain(6), game.explain(n=6, last=1, **BUDGET)]))
    assert is_picture(game.plot(9)) and is_picture(game.plot(to=9, **BUDGET))


def test_ways_to_give_a_set():
    assert ml.Subtraction([3, 1, 2]) == ml.Subtraction(range(1, 4)) == ml.Subtraction("1-3")
    assert ml.Subtraction(2) == ml.Subtraction({2}) == ml.Subtraction("2")


def test_periods():
    game = ml.Subtraction("2,4,7")
    period = game.period(of="grundy", **BUDGET)
    assert isinstance(period, ml.Period) and (period.start, period.length) == (8, 3)
    assert game.period() == game.period("outcome") == ml.Period(start=4, length=3)
    assert game.period("moves") == (11, 3)


def test_plays():
    game = ml.Subtraction("1,2")
    plays = game.plays(n=3, **BUDGET)
    assert isinstance(plays, ml.Plays) and (plays.total, plays.first_wins, plays.second_wins) == (3, 1, 2)
    assert game.plays(3) == ml.Plays(total=3, first_wins=1, second_wins=2) == (3, 1, 2)
    assert str(game.generating_function(**BUDGET)) == "1/(1 - x - x**2)"


@pytest.mark.parametrize(
    ("game", "stacks", "move", "grundy"),
    [
        (ml.Circular(1), [1, 2], (1, 1), 3),
        (ml.Slow(2), [9, 1, 2], (8, 0, 2), 3),
        (ml.Building(3), [1, 2], (1, 1), 3),
    ],
)
def test_stack_games(game, stacks, move, grundy):
    assert isinstance(game, ml.StackGame) and game.misere is False
    solution = game.solve(stacks=stacks, **BUDGET)
    assert isinstance(solution, ml.Solution)
    assert (solution.outcome, solution.move, solution.basis) == ("win", move, "formula")
    assert game.solve(stacks) == ("win", move, "formula")
    assert game.outcome(stacks) == game.outcome(stacks=stacks, **BUDGET) == "win"
    assert game.moves(stacks) == game.moves(stacks=stacks, **BUDGET) == [move]
    assert game.grundy(stacks) == game.grundy(stacks=stacks, **BUDGET) == grundy
    assert is_prose(game.formula(3)) and is_prose(game.formula(stacks=3))


def test_misere_stack_games():
    circular = ml.Circular(window=1, misere=True)
    slow = ml.Slow(sizes=[1, 2], misere=True)
    building = ml.Building(tokens=1, misere=True)
    assert (circular.window, slow.sizes, building.tokens) == (1, "1,2", 1)
    for game in [circular, slow, building]:
        assert game.misere is True
        assert game.solve([1, 0], **SEARCH) == ml.Solution(outcome="loss", move=None, basis="search")


def test_lost_positions():
    lost = ml.Circular(2).lost(4, 1)
    assert (next(lost), list(lost)) == ((0, 0, 0, 0), [(0, 1, 0, 1), (1, 0, 1, 0), (1, 1, 1, 1)])
    classes = ml.Circular(2).lost(stacks=4, box=1, up_to_symmetry=True, **BUDGET)
    assert list(classes) == [(0, 0, 0, 0), (0, 1, 0, 1), (1, 1, 1, 1)]
    assert sorted(ml.Slow(2).lost(3, 1)) == [(0, 0, 0), (0, 0, 1)]
    assert sorted(ml.Building(2).lost(2, 1)) == [(0, 0), (1, 1)]
    assert (ml.Circular(4).family(stacks=[1] * 7), ml.Circular(2).family([1] * 4)) == (2, None)


def test_distance_games():
    board = ml.distance("path:3", game="snort")
    assert isinstance(board, ml.Distance) and is_picture(board.picture())
    assert (board.outcome_class, board.grundy, board.value) == ("N", None, "{2|-2}")
    assert (board.left, board.right) == ([1], [1])
    board = ml.distance(graph="grid:2x3", game="col", blue=[0, 4], red=[1], **BUDGET)
    assert (board.outcome_class, board.left, board.right) == ("R", [], [3, 5])
    assert ml.distance("path:5", different=[1], same="1").grundy == 3


@pytest.mark.parametrize("graph", [[("a", "b"), ("b", "c")], nx.path_graph("abc")])
def test_graphs_keep_their_labels(graph):
    assert ml.distance(graph, game="node-kayles").left == ["b"]
    assert ml.distance(graph, game="node-kayles", blue=["a"]).right == ["c"]


def test_the_star_operator():
    star = ml.star([4, 9], 20)
    assert isinstance(star, ml.Star) and is_picture(star.picture())
    assert (star.below, star.steps, star.partner) == (20, 3, None)
    assert star.members == [4, 5, 6, 7, 15, 16, 17, 18]
    star = ml.star(moves="4,9", below=7, steps=1, all_steps=True, **BUDGET)
    assert star.iterates == [[4], [4, 5, 6]]
    star = ml.star([(1, 0), (0, 1)], 2, normal=True)
    assert (star.members, star.partner) == ([(0, 1), (1, 0)], [(1, 1)])


def test_filters():
    filters = dict(parts=[1, 2, 3], carlitz=True, palindromic=True, avoid=[(3, 1)], avoid_pattern="123")
    family = ml.Compositions(**filters)
    assert (family.parts, family.avoid, family.avoid_pattern) == ("1-3", ((3, 1),), ("123",))
    assert family.carlitz is True and family.palindromic is True
    assert family.count(4) == ml.compositions(n=4, **filters, **BUDGET) == 1
    assert ml.generating_function(**filters) == family.generating_function()
    assert [ml.compositions(4, parts=parts) for parts in [None, "odd", "even"]] == [8, 3, 2]
    assert ml.compositions(4, avoid_pattern=["12", "21"]) == 3


def test_counts():
    family = ml.Compositions(carlitz=True)
    assert family.count(n=38, **BUDGET) == 788918212
    assert family.counts(4) == family.counts(n=4, **BUDGET) == [1, 1, 1, 3, 4]
    assert next(family.listing(3)) == (1, 2)
    assert list(family.listing(n=3, **BUDGET)) == [(1, 2), (2, 1), (3,)]
    assert family.distribution(3, "parts") == {1: 1, 2: 2}
    joint = family.distribution(n=3, by=["rises", "levels", "drops", "12"], **BUDGET)
    assert joint == {(0, 0, 0, 0): 1, (0, 0, 1, 0): 1, (1, 0, 0, 1): 1}
    assert family.distribution(3, "rises,levels,drops,12") == joint


def test_generating_functions():
    function = ml.generating_function(parts=[1, 2])
    assert isinstance(function, ml.GeneratingFunction) and function.variables == ("x",)
    assert function.expression == str(function) == "1/(1 - x - x**2)"
    assert (function.numerator, function.denominator) == ({0: 1}, {0: 1, 1: -1, 2: -1})
    assert is_prose(function.recurrence)
    x = sympy.Symbol("x")
    assert sympy.cancel(sympy.sympify(function) * (1 - x - x**2)) == 1

    function = ml.generating_function(by="parts", parts=1, **BUDGET)
    assert (function.variables, function.recurrence) == (("x", "y"), None)
    assert function.denominator == {(0, 0): 1, (1, 1): -1}
    family = ml.Compositions(parts=1)
    assert family.generating_function("parts") == family.generating_function(by=["parts"], **BUDGET)
    assert family.generating_function("parts") == ml.generating_function("parts", parts=1) == function


def test_pictures(tmp_path):
    picture = ml.Picture(svg="<svg/>")
    picture.save(str(tmp_path / "a.svg"))
    picture.save(path=tmp_path / "b.svg")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["<svg/>"] * 2
    with pytest.raises(ValueError):
        picture.save(tmp_path / "a.png")
    # Jupyter shows whatever has this method.
    for shown in [picture, ml.distance("path:2", game="col"), ml.star([1], 3)]:
        assert shown._repr_svg_().startswith("<svg")


def test_games_and_results_pickle_and_hash():
    game = ml.Subtraction("1,2")
    games = [game, ml.Circular(2), ml.Slow(2), ml.Building(2), ml.Compositions(carlitz=True)]
    results = [game.period(), game.plays(3), game.plot(3), game.generating_function(), ml.star([1], 3)]
    for value in [*games, *results, ml.Circular(1).solve([1]), ml.distance("path:2", game="col")]:
        assert pickle.loads(pickle.dumps(value)) in {value}


@pytest.mark.parametrize(
    "call",
    [
        partial(ml.winning_moves, 0, 1),
        partial(ml.winning_moves, 4, 1, game="nonsense"),
        partial(ml.winning_masks, 4, [-1]),
        partial(ml.Subtraction, "1,0"),
        partial(ml.Subtraction("1/misere").grundy, 1),
        partial(ml.Circular(4).solve, [1, 2, 3]),
        partial(ml.distance, "path:2", game="col", blue=[0, 1]),
        partial(ml.star, [1], 0),
        partial(ml.Compositions, avoid_pattern="x"),
    ],
)
def test_a_bad_argument_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize("error", [TypeError, ValueError])
def test_a_wrong_type_is_caught_as_either(error):
    with pytest.raises(error):
        ml.winning_moves(4, 1.5)


@pytest.mark.parametrize(
    "call",
    [
        partial(ml.Circular(2).outcome, [9] * 6, max_steps=1e3),
        partial(ml.Circular(2).outcome, [9] * 6, max_memory=1000),
        partial(ml.Circular(2).formula, 6),
        partial(ml.generating_function, carlitz=True),
    ],
)
def test_what_is_out_of_reach_is_unknown(call):
    with pytest.raises(ml.Unknown) as caught:
        call()
    assert isinstance(caught.value, Exception) and not isinstance(caught.value, ValueError)


def test_names_of_further_types():
    assert {"Break", "Cycle", "Game", "Value"} <= set(ml.__all__) & set(dir(ml))
    assert issubclass(ml.Cycle, ml.Unknown) and issubclass(ml.Cycle, ValueError)


def test_conditions_and_remoteness():
    assert ml.Subtraction("squares").grundy(2026, **SEARCH) == 15
    assert ml.Subtraction("1-/if:2*t<=n").rules == "1-/if:2 * t <= n"
    game, at = ml.Subtraction("1-4/if:t != own"), {"n": 11, "last": 2, "own": 1, "second": True}
    assert (game.moves(**at, **SEARCH), game.outcome(**at, **SEARCH)) == ([3], "win")
    assert game.remoteness(**at, **SEARCH) % 2 == 1
    assert is_prose(game.explain(**at, **BUDGET))
    assert ml.Subtraction("marbles:4").remoteness(9) == 3
    assert ml.Subtraction("1,2").period("grundy", **SEARCH) == (0, 3)
    assert ml.Subtraction("1,2").grundy(n=5, last=None, own=None, second=False) == 2


def test_take_and_break():
    game = ml.Subtraction("octal:0.77")
    (move,) = game.moves(5)
    assert (game.rules, move, move.take, move.leaves) == ("kayles", ml.Break(1, (2, 2)), 1, (2, 2))
    assert (game.grundy(9), game.outcome(9), game.remoteness(7)) == (4, "win", 5)
    assert game.period("grundy") == (71, 12) and is_picture(game.plot(9))
    assert ml.Subtraction("kayles/misere").outcome(4) == "loss"


def test_boxes_and_bases():
    nim = ml.Circular(1)
    assert nim.table(box=[1, 2]).tolist() == [[0, 1, 2], [1, 0, 3]]
    table = nim.table(stacks=2, box=1, of="outcome", **SEARCH)
    assert (table.dtype, table.tolist()) == (np.int32, [[0, 1], [1, 0]])
    assert ml.Building(1).table(2, 1, "remoteness").tolist() == [[2, 1], [1, -1]]
    assert list(nim.lost(box=[1, 2], **SEARCH)) == [(0, 0), (1, 1)]
    assert list(ml.Circular(1, misere=True).lost(2, 1)) == [(0, 1), (1, 0)]
    assert is_picture(nim.picture(stacks=3, box=2, vary=[0, 2], **SEARCH))
    assert ml.Circular(2).remoteness(stacks=[3, 5, 4, 2], **SEARCH) == 11
    assert nim.solve([1, 2], **SEARCH) == ("win", (1, 1), "search")
    assert (nim.outcome([1, 2], **SEARCH), nim.moves([1, 2], **SEARCH)) == ("win", [(1, 1)])
    assert nim.grundy([1, 2], **SEARCH) == 3
    assert ml.Slow(2).reduced(stacks=[1, 2, 9]) == (1, 2, 3)


def test_the_form_and_remoteness_of_a_board():
    assert ml.distance("path:2", game="snort").form == ml.Value("{1|-1}")
    board = ml.distance("path:3", game="col", blue=[0])
    assert (board.remoteness(), board.remoteness(first="right")) == (2, 1)


def test_a_game_as_a_function():
    game = ml.Game(options=lambda n: [n - 1, n // 2] if n else [])
    assert (game.outcome(position=10, **BUDGET), game.moves(position=11, **BUDGET)) == ("loss", [10])
    assert (game.grundy(position=11, **BUDGET), game.remoteness(position=2, **BUDGET)) == (1, 2)
    assert ml.Game(range, misere=True).outcome(1) == "loss"
    sided = ml.Game(left=lambda n: [n - 1] * (n >= 1), right=lambda n: [n - 2] * (n >= 2))
    assert sided.value(position=2, **BUDGET) == ml.Value("{1|0}")
    assert (sided.outcome(1, first="right"), sided.moves(2, "right")) == ("loss", [0])
    assert sided.remoteness(1, first="left") == 1
    assert pickle.loads(pickle.dumps(ml.Game(range))).grundy(3) == 3
    with pytest.raises(ml.Cycle):
        ml.Game(lambda n: [n]).outcome(0)


def test_values():
    switch, half = ml.Value(game="{2|0}"), ml.Value(Fraction(1, 2))
    assert (str(switch), repr(half), ml.Value(), ml.Value(half)) == ("{2|0}", "Value('1/2')", 0, half)
    assert (switch + switch, 1 + half, half - 1, 1 - half) == (2, Fraction(3, 2), -half, half)
    assert (switch < 3, switch > -1, switch <= 1, switch >= 1) == (True, True, False, False)
    assert pickle.loads(pickle.dumps(switch)) in {switch} and hash(half) == hash(Fraction(1, 2))
