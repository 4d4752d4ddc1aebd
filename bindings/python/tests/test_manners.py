"""Errors, budgets, threads, Ctrl-C, pickles and pictures."""

import _thread
import itertools
import os
import pickle
import subprocess
import sys
import threading
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import marbles_lab as ml

ENDLESS = {"max_steps": float("inf")}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ml.winning_moves(0, 5), "k must be"),
        (lambda: ml.winning_moves(4, -(10**5000)), "at least 0"),
        (lambda: ml.winning_moves(4, 1.5), "whole number"),
        (lambda: ml.winning_moves(4, 5, game="nim"), "match-picking"),
        (lambda: ml.winning_masks(33, [1]), "32"),
        (lambda: ml.winning_masks(4, [3, -1]), "not -1"),
        (lambda: ml.winning_masks(4, np.array([3, -2], "i1")), "not -2"),
        (lambda: ml.winning_masks(4, np.array([3, -2], "i4")), "not -2"),
        (lambda: ml.winning_masks(4, [1.5]), "not 1.5"),
        (lambda: ml.winning_masks(4, [10**30]), "from 0 to"),
        (lambda: ml.Subtraction("1-3/misery"), "misery"),
        (lambda: ml.Subtraction([]), "no take"),
        (lambda: ml.Subtraction(itertools.count(1)), "items"),
        (lambda: ml.Subtraction("1-3").moves(5, last=9), "last take"),
        (lambda: ml.Subtraction("1-3").period("length"), "grundy"),
        (lambda: ml.Subtraction("1-3/misere").grundy(5), "misere"),
        (lambda: ml.Subtraction("1-3").plot(10**9), "limit"),
        (lambda: ml.Circular(9).outcome([1, 2]), "window"),
        (lambda: ml.Circular(2).outcome([]), "stacks"),
        (lambda: ml.Circular(2).outcome("123"), "iterable"),
        (lambda: ml.Circular(2).outcome([1, 2**64]), r"2\^64"),
        (lambda: ml.Circular(2).outcome(range(10**18)), "items"),
        (lambda: ml.Circular(2).lost(stacks=2**63, box=1), "stacks"),
        (lambda: ml.Circular(2).formula(2**63), "stacks"),
        (lambda: ml.Circular(2).outcome({1, 2, 3}), "order"),
        (lambda: ml.compositions(5, avoid_pattern="1,2,1"), "character 2"),
        (lambda: ml.Slow([0]), "from 1"),
        (lambda: ml.Building(2).moves([2, 1]), "tokens"),
        (lambda: ml.distance([(1, 2, 3)], same=1), "two ends"),
        (lambda: ml.distance([([], 1)], same=1), "hashable"),
        (lambda: ml.distance(nx.DiGraph([(1, 2)]), same=1), "directed"),
        (lambda: ml.distance(nx.path_graph(3000), same=1), "2048"),
        (lambda: ml.distance("path:1-3", same=1), "single board"),
        (lambda: ml.distance("path:3", blue=[3], same=1), "cannot lie"),
        (lambda: ml.distance([("a", "b")], red=["c"], same=1), "no vertex"),
        (lambda: ml.distance("path:3", game="col", same=1), "either"),
        (lambda: ml.star([0], below=5), "nothing"),
        (lambda: ml.star([4], below=0), "empty"),
        (lambda: ml.compositions(5, avoid=[1, 2]), "iterable"),
        (lambda: ml.compositions(5, avoid_pattern="1--2"), "character 3"),
        (lambda: ml.compositions(5, max_steps=-1), "max_steps"),
        (lambda: ml.Compositions().distribution(5, by="size"), "rises"),
    ],
)
def test_bad_input_is_a_value_error(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: ml.Circular(2).outcome([2**64 - 1] * 6),
        lambda: ml.Circular(2).lost(stacks=9, box=99),
        lambda: ml.Circular(2).lost(stacks=6, box=900, max_steps=2**63, max_memory=2**63),
        lambda: ml.Circular(2).formula(6),
        lambda: ml.distance("grid:99999x99999", same=1),
        lambda: ml.star([1], below=2**63, max_steps=2**64 - 1, max_memory=2**64 - 1),
        lambda: ml.star([1], below=10**5, max_memory=10**6),
        lambda: ml.Compositions().counts(2**50, max_steps=2**63, max_memory=2**63),
        lambda: ml.generating_function(carlitz=True),
        lambda: list(ml.Compositions().listing(99, max_steps=10**5)),
    ],
)
def test_a_question_too_large_is_unknown(call):
    with pytest.raises(ml.Unknown):
        call()


def test_a_keyword_raises_the_budget():
    with pytest.raises(ml.Unknown, match=r"enough: max_steps=(\d+)") as unknown:
        ml.Circular(2).outcome([5] * 6, max_steps=100)
    needed = int(str(unknown.value).split("max_steps=")[1].split(",")[0])
    assert ml.Circular(2).outcome([5] * 6, max_steps=needed) == ml.Circular(2).outcome(
        [5] * 6, max_steps=1e10
    )


def test_a_game_remembers_what_it_has_solved():
    def solver():
        return ml.Building(30)

    with pytest.raises(ml.Unknown):
        solver().remoteness([0, 0], max_steps=100_000)
    game = solver()
    for n in range(16):
        game.remoteness([n, 30 - n], max_steps=100_000)
    assert game.remoteness([0, 0], max_steps=100_000) == solver().remoteness([0, 0])
    assert pickle.loads(pickle.dumps(game)) == game


def test_each_question_has_its_own_budget():
    game = ml.Subtraction("marbles:1000")
    assert all(game.moves(1001 * 10**30 + 1, max_steps=10**6) == [1] for _ in range(3000))


@pytest.mark.parametrize(
    "search",
    [
        lambda: ml.distance("grid:9x9", game="col", max_memory=2**40, **ENDLESS),
        lambda: ml.Circular(4).outcome([20] * 8, **ENDLESS),
        lambda: ml.compositions(10**7, parts=[1, 2], **ENDLESS),
        lambda: ml.star([4, 9], below=10**8, **ENDLESS),
        lambda: next(ml.Compositions(avoid_pattern="1-1", parts=range(1, 40)).listing(781, **ENDLESS)),
    ],
)
def test_a_search_lets_other_threads_run_and_stops_at_ctrl_c(search):
    # The timer can fire only if the search has let go of the lock.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search()


def test_a_list_is_lazy():
    listing = ml.Compositions().listing(500, **ENDLESS)
    assert iter(listing) is listing
    assert [next(listing), next(listing)] == [(1,) * 500, (1,) * 498 + (2,)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_iterator_refuses_a_forked_process():
    listing = ml.Compositions().listing(18)
    if not (child := os.fork()):
        try:
            list(listing)
        finally:
            os._exit(7 if sys.exc_info()[0] is RuntimeError else 0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


def test_a_board_needs_its_rules():
    with pytest.raises(ValueError, match="rules are missing"):
        ml.distance("path:3")
    assert ml.distance("path:3", same=[]).grundy == 1


def test_games_and_results_pickle():
    board = ml.distance(nx.Graph([("a", "b")]), game="snort")
    star = ml.star([4, 9], below=20)
    things = [
        ml.Subtraction("2,4,7"),
        ml.Subtraction("2,4,7").period(),
        ml.Subtraction("2,4,7").plot(9),
        ml.Circular(2, misere=True),
        ml.Circular(2).solve([1, 2, 3]),
        ml.Slow([2, 3]),
        ml.Building(14),
        ml.Compositions(parts="odd", avoid=[(1, 1)]),
        ml.generating_function(by="parts"),
        board,
        star,
    ]
    for thing in things:
        copy = pickle.loads(pickle.dumps(thing))
        assert (copy, hash(copy), repr(copy)) == (thing, hash(thing), repr(thing))
    assert pickle.loads(pickle.dumps(board)).value == "{1|-1}"
    assert pickle.loads(pickle.dumps(star)).picture() == star.picture()
    assert isinstance(pickle.loads(pickle.dumps(ml.Unknown("why"))), ml.Unknown)


def test_pictures_show_themselves(tmp_path):
    board = ml.distance([("<b>", "&")], game="col")
    for thing in [ml.Subtraction("marbles:5").plot(30), board, ml.star([4, 9], below=64, all_steps=True)]:
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
    assert {"<b>", "&"} <= set(ElementTree.fromstring(board._repr_svg_()).itertext())
    assert ml.star([(1, 1, 1)], below=3)._repr_svg_() is None
    board.picture().save(tmp_path / "board.svg")
    assert (tmp_path / "board.svg").read_text(encoding="utf-8") == board._repr_svg_()
    with pytest.raises(ValueError, match="svg"):
        board.picture().save(tmp_path / "board.png")


def test_numpy_and_networkx_are_optional():
    script = """
import sys
sys.modules.update(numpy=None, networkx=None, sympy=None, typing_extensions=None)
import marbles_lab as ml
unread = ml.Compositions().listing(500)
print(ml.winning_moves(4, 6), ml.distance([(0, 1)], game="col").value)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "[1, 3] 0\n"
    assert ml.Circular(2).outcome(np.array([3, 5, 4, 2])) == "win"


def test_an_unproven_rule_only_predicts():
    for ask, predicted, basis in [
        (lambda: ml.Building(126).outcome([0] * 9), "win", "conjecture"),
        (lambda: ml.game("slow:4-7").moves([10**6] * 7), "loss", "fitted"),
        (lambda: ml.Circular(2).outcome([99] * 6), None, None),
    ]:
        with pytest.raises(ml.Unknown, match=basis) as raised:
            ask()
        for unknown in raised.value, pickle.loads(pickle.dumps(raised.value)):
            assert (unknown.predicted, unknown.basis) == (predicted, basis)
    assert ml.Slow("4-7").solve([2] * 7) == ("loss", None, "search")


def test_masks_take_any_valid_piles_and_name_a_bad_k():
    assert ml.winning_masks(4, [[5, 2**63]]).tolist() == [[0, ml.winning_masks(4, [2**63])[0]]]
    with pytest.raises(ValueError, match=str(2**32 + 4)):
        ml.winning_masks(2**32 + 4, [5])


def test_a_huge_pile_is_explained_without_its_digits():
    assert len(ml.Subtraction("marbles:5").explain(1 << 10**8)) < 2000
