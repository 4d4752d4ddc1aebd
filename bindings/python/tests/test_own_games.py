"""Rules with a condition, by Python's own `eval`, and games that a function describes."""

import gc
import pickle
import random
import signal
import weakref
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import marbles_lab as ml

SETS = {
    "primes": {n for n in range(2, 400) if all(n % d for d in range(2, n))},
    "squares": {n * n for n in range(30)},
}


def expression(rng, depth):
    if depth == 0:
        return rng.choice(["n", "t", "t", "last", "own", "first", "0", "1", "2", "3", "7"])
    a, b, c = (expression(rng, rng.randrange(depth)) for _ in range(3))
    compare = [rng.choice(["<", "<=", "==", "!=", ">", ">="]) for _ in range(2)]
    forms = [
        f"{a} {compare[0]} {b}",
        f"({a} {compare[0]} {b} {compare[1]} {c})",
        f"{a} {rng.choice(['+', '-', '*', 'and', 'or'])} {b}",
        f"({a}) {rng.choice(['//', '%'])} ({b} or -3)",
        f"({a} {rng.choice(['and', 'or'])} not {b})",
        f"-({a})",
        f"{rng.choice(['min', 'max'])}({a}, abs({b}), {c})",
        f"(({a}) % 50 {rng.choice(['in', 'not in'])} {rng.choice([*SETS, '{0, 2, -1, 5}'])})",
    ]
    return rng.choice(forms)


def plain_solver(takes, condition, misere):
    code = compile(condition, "condition", "eval")

    def options(n, last, own, first):
        names = {"n": n, "last": last, "own": own, "first": first, **SETS}
        return {t: (n - t, t, last, not first) for t in takes if t <= n and eval(code, {**names, "t": t})}

    @cache
    def wins(at):
        return not all(map(wins, options(*at).values())) if options(*at) else misere

    return lambda at: [take for take, option in options(*at).items() if not wins(option)]


@pytest.mark.parametrize("seed", range(150))
def test_a_condition_means_what_it_does_in_python(seed):
    rng = random.Random(seed)
    condition, misere = expression(rng, 3), rng.random() < 0.3
    written, takes = rng.choice(
        [("1-4", range(1, 5)), ("1-", range(1, 20)), ("1,primes", [1, *sorted(SETS["primes"])])]
    )
    game = ml.Subtraction(f"{written}{'/misere' * misere}/if:{condition}")
    assert ml.Subtraction(game.rules) == game
    moves = plain_solver(takes, condition, misere)
    for n in range(14):
        last, own, first = rng.randrange(4), rng.randrange(4), rng.random() < 0.5
        assert game.moves(n, last=last, own=own, second=not first) == moves((n, last, own, first)), condition


def wythoff(piles):
    a, b = piles
    yield from ((a - t, b) for t in range(1, a + 1))
    yield from ((a, b - t) for t in range(1, b + 1))
    yield from ((a - t, b - t) for t in range(1, min(a, b) + 1))


def test_a_function_is_solved():
    game = ml.Game(wythoff)
    assert (game.outcome((6, 10)), game.moves((7, 10))) == ("loss", [(6, 10), (7, 4), (4, 7)])
    assert (game.grundy((3, 4)), game.remoteness((3, 4)), str(game.value((3, 4)))) == (2, 3, "*2")
    assert ml.Game(wythoff, misere=True).outcome((2, 2)) == "loss"
    assert pickle.loads(pickle.dumps(game)).outcome((3, 5)) == "loss"


def test_play_may_be_very_deep():
    assert ml.Game(lambda n: [n - 1] if n else []).remoteness(200_000) == 200_000


def test_an_exception_comes_through_and_so_does_ctrl_c():
    game = ml.Game(lambda n: [n - 1 + 0 // (n - 3)] if n else [])
    for ask in game.outcome, game.moves, game.grundy, game.value:
        with pytest.raises(ZeroDivisionError):
            ask(9)
    assert game.outcome(2) == "loss"
    with pytest.raises(KeyboardInterrupt):
        ml.Game(lambda n: [n + 1] if n < 99 else signal.raise_signal(signal.SIGINT)).outcome(0)
    with pytest.raises(ValueError, match="hashable"):
        game.outcome([1])


@pytest.mark.parametrize("length", [1, 2, 7, 1000])
def test_a_cycle_is_reported(length):
    game = ml.Game(lambda n: [n + 1 if n < 0 else (n + 1) % length])
    for ask in game.outcome, game.grundy, game.value:
        with pytest.raises(ml.Cycle, match="cycle"):
            ask(-5)


def domineering(across, down):
    return lambda free: [
        free - {(x, y), (x + across, y + down)} for x, y in free if (x + across, y + down) in free
    ]


def test_values_add_and_compare():
    game = ml.Game(left=domineering(0, 1), right=domineering(1, 0))
    value = {
        size: game.value(frozenset((x, y) for x in range(size[0]) for y in range(size[1])))
        for size in [(1, 4), (2, 2), (2, 3), (3, 2)]
    }
    assert [str(each) for each in value.values()] == ["2", "{1|-1}", "{1/2|-2}", "{2|-1/2}"]
    assert value[2, 3] == -value[3, 2] and value[2, 2] + value[2, 2] == 0 and value[2, 2] < value[1, 4]
    assert not value[2, 2] <= 0 and not value[2, 2] >= 0
    assert {ml.Value("{0|1}"), Fraction(1, 2), 1 - ml.Value("1/2")} == {Fraction(1, 2)}
    assert sum([ml.distance("path:3", game="snort").form] * 2) == 0
    with pytest.raises(ValueError, match="expected '}'"):
        ml.Value("{1|")


def test_a_game_in_a_reference_cycle_is_freed():
    class Holder:
        def __init__(self):
            self.game = ml.Game(self.options)

        def options(self, n):
            return range(n)

    holder = Holder()
    assert (holder.game.grundy(5), holder.game.value(1)) == (5, ml.Value("*"))
    alive = weakref.ref(holder)
    del holder
    gc.collect()
    assert alive() is None


def test_each_position_is_paid_for_once():
    assert ml.Game(range).grundy(2800) == 2800
    with pytest.raises(ml.Unknown, match="memory"):
        ml.Game(lambda n: range(1000 * n + 1, 1000 * n + 1001) if n < 1000 else []).grundy(
            0, max_memory=2**24
        )


def test_a_value_meets_any_kind_of_number():
    half = ml.Value("1/2")
    assert half == 0.5 and half != 0.1 and half != float("nan") and hash(half) == hash(0.5)
    assert ml.Value(np.int64(3)) == np.uint8(3) == ml.Value(3.0) and ml.Value(True) == 1
    assert (half + np.int32(1), 0.25 + half, half < np.float32(0.75)) == (1.5, 0.75, True)
    assert [bool(ml.Value(text)) for text in ("0", "{-1|1}", "*", "1")] == [False, False, True, True]
    assert str(ml.Value("*100")) == "*100"
    with pytest.raises(ValueError, match="nimbers up to 100"):
        ml.Value("*500")
