"""Each answer against a plain solver."""

import random
from collections import Counter
from functools import cache
from itertools import product

import networkx as nx
import numpy as np
import plain
import pytest
import sympy

import marbles_lab as ml


@pytest.mark.parametrize("takes", [[1, 2, 3, 4], [2, 4, 7], [3]])
@pytest.mark.parametrize("no_repeat", [False, True])
def test_one_pile(takes, no_repeat):
    def options(position):
        pile, last = position
        return [(pile - take, take) for take in takes if take <= pile and not (no_repeat and take == last)]

    grundy, wins_misere = plain.solver(options)
    rules = ",".join(map(str, takes)) + "/no-repeat" * no_repeat
    game, misere = ml.Subtraction(rules), ml.Subtraction(rules + "/misere")
    for position in product(range(60), [None, *takes]):
        pile, last = position
        assert game.grundy(pile, last=last) == grundy(position)
        assert game.moves(pile, last=last) == [after[1] for after in options(position) if not grundy(after)]
        assert (misere.outcome(pile, last=last) == "win") == wins_misere(position)


def test_numbers_have_any_size():
    game = ml.Subtraction([2, 4, 7])
    assert game.period("grundy") == (8, 3)
    assert game.moves(10**10_000) == game.moves(100) == [4, 7]
    assert ml.winning_moves(4, 10**100 + 6) == ml.winning_moves(4, 6)
    assert ml.winning_moves(1000, 1001 * 10**30) == []
    assert ml.Subtraction(range(1, 10**15)).moves(7) == [7]
    assert ml.compositions(20_000) == 2**19_999
    assert ml.Subtraction("marbles:10000").period("moves").length == 463448882754195442944840
    assert ml.winning_moves(np.int8(4), sympy.Integer(6)) == [1, 3]


@pytest.mark.parametrize("game", ["marbles", "misere-marbles", "bachet", "match-picking"])
def test_masks_are_the_moves(game):
    piles = [*range(200), 9000, 9001, 2**32, 2**63 - 1]
    for k in [1, 5, 10, 22, 32]:
        solver = ml.Subtraction(f"{game}:{k}")
        expected = [sum(1 << take - 1 for take in solver.moves(pile)) for pile in piles]
        assert ml.winning_masks(k, np.array(piles), game=game).tolist() == expected


def test_masks_take_any_array_of_integers():
    grid = np.arange(24).reshape(4, 6)
    expected = ml.winning_masks(5, grid)
    assert (expected.shape, expected.dtype) == ((4, 6), np.uint32)
    for dtype in ["i1", "u2", ">i4", ">u8"]:
        assert (ml.winning_masks(5, grid.astype(dtype)) == expected).all()
    assert (ml.winning_masks(5, grid.T[::-2]) == expected.T[::-2]).all()
    assert ml.winning_masks(4, 6) == 5
    assert ml.winning_masks(4, []).size == 0
    assert ml.winning_masks(4, np.array([2**64 - 10], np.uint64)) == [5]


@pytest.mark.parametrize(
    ("make", "options", "size"),
    [
        (lambda misere: ml.Circular(2, misere=misere), plain.circular(2), 4),
        (lambda misere: ml.Circular(2, misere=misere), plain.circular(2), 6),
        (lambda misere: ml.Slow([2, 3], misere=misere), plain.slow([2, 3]), 3),
        (lambda misere: ml.Slow(2, misere=misere), plain.slow([2]), 5),
    ],
)
def test_stack_games(make, options, size):
    grundy, wins_misere = plain.solver(options)
    box = list(product(range(3), repeat=size))
    for misere, wins in [(False, grundy), (True, wins_misere)]:
        game = make(misere)
        lost = [stacks for stacks in box if not wins(stacks)]
        if isinstance(game, ml.Slow):
            lost = [stacks for stacks in lost if list(stacks) == sorted(stacks)]
        assert sorted(game.lost(stacks=size, box=2)) == lost
        for stacks in random.Random(1).sample(box, 25):
            assert game.outcome(stacks) == ("win" if wins(stacks) else "loss")
            assert game.moves(stacks) == sorted({option for option in options(stacks) if not wins(option)})
            assert misere or game.grundy(stacks) == grundy(stacks)


def test_building_nim():
    grundy, _ = plain.solver(plain.building)
    for stacks in product(range(3), repeat=3):
        position = stacks, 8 - sum(stacks)
        assert ml.Building(8).grundy(stacks) == grundy(position)
        winning = [option[0] for option in plain.building(position) if not grundy(option)]
        assert ml.Building(8).moves(stacks) == sorted(winning)


def test_a_long_list_is_whole():
    assert sum(1 for _ in ml.Circular(2).lost(stacks=6, box=15)) == 52_024
    assert sum(1 for _ in ml.Circular(2).lost(stacks=6, box=4, up_to_symmetry=True)) == 82


@pytest.mark.parametrize("seed", range(30))
def test_distance_games_keep_their_labels(seed):
    rng = random.Random(seed)
    graph = nx.relabel_nodes(nx.gnp_random_graph(6, 0.4, seed), lambda vertex: ("v", vertex))
    different, same = (rng.sample([1, 2], rng.randrange(3)) for _ in range(2))
    apart = dict(nx.all_pairs_shortest_path_length(graph))

    @cache
    def winning(mine, theirs):
        return [
            vertex
            for vertex in graph
            if all(apart[vertex].get(stone) not in [0, *same] for stone in mine)
            and all(apart[vertex].get(stone) not in [0, *different] for stone in theirs)
            and not winning(theirs, mine | {vertex})
        ]

    blue, red = frozenset([("v", 0)]), frozenset()
    board = ml.distance(graph, different=different, same=same, blue=blue)
    assert (board.left, board.right) == (winning(blue, red), winning(red, blue))


def test_distance_values():
    assert ml.distance([(0, 1), (1, 2)], different=[1], same=[1]).grundy == 2
    assert ml.distance(nx.path_graph(200), game="col").value == "0"
    assert ml.distance(nx.MultiGraph([(0, 1), (0, 1), (2, 2)]), game="snort").value == "{1*|-1*}"
    assert ml.distance("path:3", game="col", blue=[0]).value == "-1/2"


def test_star():
    def star_of(moves):
        _, wins = plain.solver(lambda pile: [pile - move for move in moves if move <= pile])
        return [pile for pile in range(64) if not wins(pile)]

    result = ml.star([4, 9], below=64, all_steps=True)
    assert result.iterates[0] == [4, 9]
    assert [star_of(moves) for moves in result.iterates] == [*result.iterates[1:], result.members]
    assert (result.steps, result.members) == (4, ml.star([4, 9], below=64).members)
    for steps, normal in product(range(8), [False, True]):
        one, every = (
            ml.star([4, 9], 12, steps=steps, normal=normal, all_steps=flag) for flag in [False, True]
        )
        assert (every.steps, every.members, every.partner) == (steps, one.members, None)
    for all_steps in [False, True]:
        cycle = ml.star([(1, 0), (0, 1)], below=2, normal=True, all_steps=all_steps)
        assert (cycle.steps, cycle.members, cycle.partner) == (0, [(0, 1), (1, 0)], [(1, 1)])


def test_compositions():
    family = ml.Compositions(parts=range(1, 5), carlitz=True, avoid=[(1, 2)])
    lists = [
        [
            parts
            for parts in plain.compositions(n)
            if all(part < 5 for part in parts)
            and all(a != b and (a, b) != (1, 2) for a, b in zip(parts, parts[1:]))
        ]
        for n in range(12)
    ]
    assert family.counts(11) == list(map(len, lists))
    assert list(family.listing(11)) == lists[11]
    assert list(family.listing(0)) == [()]
    joint = Counter((len(parts), sum(a < b for a, b in zip(parts, parts[1:]))) for parts in lists[11])
    assert family.distribution(11, by=["parts", "rises"]) == joint

    x = sympy.Symbol("x")
    function = family.generating_function()
    assert sympy.cancel(sympy.sympify(function) - sympy.sympify(str(function))) == 0
    series = sympy.series(sympy.sympify(function), x, n=12).removeO()
    assert [series.coeff(x, n) for n in range(12)] == list(map(len, lists))
    assert ml.generating_function().denominator == {0: 1, 1: -2}
    assert sympy.sympify(ml.generating_function(parts=[2], by="parts")) == sympy.sympify("1/(1 - x**2*y)")


def test_plays():
    game = ml.Subtraction("marbles:3")
    assert game.plays(20) == (1205, 571, 634)
    assert game.generating_function().recurrence.endswith("after 1, 1, 2, 3, 4, 6, 9")


def test_remoteness_is_the_length_of_best_play():
    assert [ml.Subtraction("1-3").remoteness(n) for n in range(9)] == [0, 1, 1, 1, 2, 3, 3, 3, 4]
    assert ml.Subtraction("marbles:2").remoteness(1, last=1) == 0
    assert [ml.Circular(1, misere=misere).remoteness([2, 2]) for misere in (False, True)] == [4, 3]
    board = ml.distance("path:5", game="snort", blue=[0])
    assert (board.remoteness(), board.remoteness("right")) == (1, 3)


def test_search_only_uses_no_formula():
    game = ml.Circular(2)
    assert game.solve([3, 5, 4, 2], search_only=True) == game.solve([3, 5, 4, 2])._replace(basis="search")
    assert ml.Subtraction("1-3").moves(10**30 + 1, search_only=True) == [1]
    with pytest.raises(ml.Unknown):
        ml.Building(126).outcome([0] * 9, search_only=True)


def test_take_and_break_games():
    kayles = ml.Subtraction("octal:0.77")
    assert (kayles.rules, kayles.period("grundy"), kayles.grundy(10**50)) == ("kayles", (71, 12), 1)
    assert {sum(move.leaves) + move.take for move in kayles.moves(10**30)} == {10**30}
    misere = ml.Subtraction("kayles/misere")
    assert [n for n in range(1, 13) if misere.outcome(n) == "loss"] == [1, 4, 9, 12]
    with pytest.raises(ValueError, match="set of takes"):
        kayles.explain()
