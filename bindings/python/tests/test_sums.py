"""Games by name, and their sums."""

import pickle
import random
from itertools import product

import plain
import pytest

import marbles_lab as ml


def wythoff(stacks):
    a, b = stacks
    both = [(a - take, b - take) for take in range(1, min(a, b) + 1)]
    return [(less, b) for less in range(a)] + [(a, less) for less in range(b)] + both


def halve(pile):
    return {pile - 1, pile // 2 if pile % 2 == 0 else pile - 1} if pile else set()


def test_a_named_game_equals_the_plain_solver():
    grundy, wins_misere = plain.solver(wythoff)
    normal, misere = ml.game("wythoff"), pickle.loads(pickle.dumps(ml.game("wythoff/misere")))
    for at in product(range(9), repeat=2):
        assert normal.grundy(at) == grundy(at)
        assert normal.moves(at) == sorted(option for option in wythoff(at) if not grundy(option))
        assert (misere.outcome(at) == "win") == wins_misere(at)
    assert ml.game("nim") == ml.Subtraction("1-")
    assert ml.game("snort").moves("path:3", first="right") == [1]


@pytest.mark.parametrize("misere", [False, True])
def test_a_sum_of_unlike_games_equals_a_search_of_the_whole(misere):
    rules = [range, wythoff, plain.circular(2), halve]

    def moves(parts):
        for index, (options, at) in enumerate(zip(rules, parts)):
            yield from ((index, (*parts[:index], option, *parts[index + 1 :])) for option in options(at))

    grundy, wins_misere = plain.solver(lambda parts: [after for _, after in moves(parts)])
    wins = wins_misere if misere else grundy
    option = "/misere" * misere
    games = [
        "nim" + option,
        ml.game("wythoff" + option),
        ml.Circular(2, misere=misere),
        ml.Game(halve, misere=misere),
    ]
    pick = random.Random(1).randrange
    for _ in range(30):
        parts = pick(4), (pick(3), pick(3)), (pick(2), pick(2), pick(3), 1), pick(7)
        found = ml.sum_of(zip(games, parts))
        assert (found.outcome == "win", found.grundy) == (
            bool(wins(parts)),
            None if misere else grundy(parts),
        )
        left = {(part, parts[0] - move if part == 0 else move) for part, move in found.moves}
        assert left == {(index, after[index]) for index, after in moves(parts) if not wins(after)}


def test_a_partisan_sum_has_a_value():
    found = ml.sum_of([("snort", "path:2"), (ml.Game(left=range, right=lambda _: []), 2)])
    assert (found.outcome_class, found.value, found.grundy) == ("L", ml.Value("{3|1}"), None)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([], "at least one"),
        ([("nim", 1), ("kails", 1)], r"parts\[1\]"),
        ([("nim", 1), "nim"], r"parts\[1\]"),
        ([("nim", -1)], r"parts\[0\]"),
        ([("nim", 1), ("nim/misere", 1)], "misere"),
        ([("wythoff", (1, 2, 3))], "two stacks"),
    ],
)
def test_a_bad_part_is_named(parts, message):
    with pytest.raises(ValueError, match=message):
        ml.sum_of(parts)
