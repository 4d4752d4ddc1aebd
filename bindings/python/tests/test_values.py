"""Temperatures, the genus, draws, splits, and the page of a game."""

import itertools
import math
import pickle
import random
import signal
from fractions import Fraction
from functools import cache, reduce
from operator import xor

import pytest

import marbles_lab as ml


def test_a_value_comes_apart():
    value = ml.Value("{3||2*|1*}")
    assert (value.left, value.right) == ([3], [ml.Value("{2*|1*}")])
    assert (value.mean, value.temperature, value.stops) == (Fraction(9, 4), Fraction(3, 4), (3, 2))
    assert (ml.Value("1/2").left, ml.Value(-2).left, ml.Value(-2).right) == ([0], [], [-1])
    assert 3 * value == value + value + value == -(value * -3) and not 0 * value
    assert value.thermograph()._repr_svg_().startswith("<svg")
    assert len({value, pickle.loads(pickle.dumps(value)), ml.Value("+-1"), ml.Value("{1|-1}")}) == 2
    assert len({hash(ml.Value(text)) for text in ("*", "*2", "^", "v", "^*", "Tiny(1)")}) == 6
    with pytest.raises(TypeError):
        value * 0.5


def test_a_value_compares_with_any_real_number():
    def order(text, number):
        value = ml.Value(text)
        assert (value <= number, value >= number) == (number > value, number < value)
        assert value != number
        return "<" * (value < number) + ">" * (value > number)

    for text in ("0", "*", "^", "Miny(3)"):
        for number in (0.1, 2**-41, Fraction(1, 3), 2**21, 10**5000, math.inf):
            assert (order(text, number), order(text, -number)) == ("<", ">")
        assert order(text, math.nan) == ""
    assert [order("{2|0}", number) for number in (-0.1, 0.1, 1.9, 2.1)] == [">", "", "", "<"]


def test_a_value_that_is_too_large_names_its_limit():
    large = ml.Value(2**20)
    for too_large in (lambda: large * 2, lambda: large + large, lambda: -large - large):
        with pytest.raises(ml.Unknown, match=r"^a value holds .* below 2\^21 .*2\^40$"):
            too_large()


def test_a_board_has_a_temperature():
    form = ml.distance("path:12", game="snort").form
    assert form == ml.Value(str(form)) == -form
    assert form.mean == 0 < form.temperature


def test_the_genus_of_each_kind_of_game():
    def kayles(n):
        return [[a, n - t - a] for t in (1, 2) for a in range(n - t + 1)]

    assert str(ml.game("kayles").genus(9)) == str(ml.Game(kayles, splits=True).genus(9)) == "4^046"
    genus = ml.Game(range).genus(2)
    assert (genus.grundy, genus.misere_grundy, genus.exponents) == (2, 2, [2, 0])
    assert ml.Circular(1).genus([0, 2]) == ml.game("circular:1").genus((2, 0)) == genus
    with pytest.raises(ValueError, match="genus"):
        ml.Game(range, misere=True).grundy(2)


@pytest.mark.parametrize("misere", [False, True])
def test_draws_are_the_fixed_point(misere):
    for seed in range(60):
        rng = random.Random(seed)
        graph = [rng.sample(range(10), rng.randrange(4)) for _ in range(10)]
        truth = {}
        for remoteness in range(11):
            for at, options in [(at, [truth.get(it, ("draw",))[0] for it in graph[at]]) for at in range(10)]:
                if "loss" in options or (misere and not options):
                    truth.setdefault(at, ("win", remoteness))
                elif "draw" not in options:
                    truth.setdefault(at, ("loss", remoteness))
        game = ml.Game(graph.__getitem__, draws=True, misere=misere)
        for at in range(10):
            outcome, remoteness = truth.get(at, ("draw", None))
            assert (game.outcome(at), game.remoteness(at)) == (outcome, remoteness)
            progress = [it for it in graph[at] if remoteness and truth.get(it) == ("loss", remoteness - 1)]
            assert game.moves(at) == progress


def towers(height):
    return [[lower] * (height // lower) for lower in range(1, height // 2 + 1) if height % lower == 0]


def test_splits_add_by_xor():
    @cache
    def plain(height):
        values = {reduce(xor, map(plain, option)) for option in towers(height)}
        return next(value for value in itertools.count() if value not in values)

    game = ml.Game(towers, splits=True)
    for height in [*range(1, 100), 99_999, 100_000]:
        assert game.grundy(height) == plain(height)
        assert game.moves(height) == [it for it in towers(height) if reduce(xor, map(plain, it)) == 0]
    assert (game.outcome(1), game.remoteness(4), game.value(9)) == ("loss", 1, ml.Value("*2"))
    assert ml.sum_of([(game, 9), ("nim", 1)]).moves == [(0, [3, 3, 3])]
    assert ml.Game(towers, splits=True, misere=True).moves(9) == [[3, 3, 3]]


def test_splits_do_not_depend_on_the_order_of_the_options():
    rng = random.Random(1)
    game = ml.Game(lambda n: rng.sample([[less] for less in range(n)], n), splits=True)
    assert all(game.moves(n) == [[0]] for n in range(1, 30))


def test_bad_splits_are_named():
    for options in (lambda n: [n - 1], lambda n: [[[0]]]):
        with pytest.raises(ValueError, match=r"each option|hashable"):
            ml.Game(options, splits=True).grundy(1)
    with pytest.raises(ml.Cycle):
        ml.Game(lambda n: [[n, n]], splits=True).grundy(0)
    with pytest.raises(ValueError, match="both"):
        ml.Game(towers, splits=True, draws=True)


@pytest.mark.parametrize("kind", ["draws", "splits", "genus"])
def test_endless_games_keep_to_the_budget_and_stop_at_ctrl_c(kind):
    def options(n):
        if n == 100_000:
            signal.raise_signal(signal.SIGINT)
        return [[n + 1]] if kind == "splits" else [n + 1]

    game = ml.Game(options, draws=kind == "draws", splits=kind == "splits")
    ask = game.genus if kind == "genus" else game.outcome
    with pytest.raises(ml.Unknown):
        ask(0, max_steps=10**5)
    with pytest.raises(KeyboardInterrupt):
        ask(0)


def test_a_game_gets_a_page(tmp_path):
    def page(game, start, **words):
        game.page(start, tmp_path / "game.html", **words)
        return (tmp_path / "game.html").read_text(encoding="utf-8").split('{"game":"own"')[1]

    assert '"drawing":"rows"' in page(ml.Game(range), 5)
    assert '"splits":true' in page(ml.Game(towers, splits=True), 12)
    words = page(ml.Game(lambda s: [s[1:], s[2:]] if s else []), "</script>", title="<b>", rules="@style@")
    assert '"drawing":"words"' in words and "\\u003c/script>" in words and '"rules":"@style@"' in words
    with pytest.raises(ml.Cycle):
        page(ml.Game(lambda n: [0, 1] if n else []), 1)
    with pytest.raises(ml.Unknown, match="60000 positions"):
        page(ml.Game(lambda n: [n + 1]), 0)
