"""Whole boxes, against plain recursion."""

from functools import cache
from itertools import count, product

import numpy as np
import pytest

import marbles_lab as ml


@cache
def grundy(stacks):
    """In Circular Nim with a window of 2."""
    seen = set()
    for first in range(len(stacks)):
        second = (first + 1) % len(stacks)
        for a, b in product(range(stacks[first] + 1), range(stacks[second] + 1)):
            after = list(stacks)
            after[first], after[second] = a, b
            if tuple(after) != stacks:
                seen.add(grundy(tuple(after)))
    return next(value for value in count() if value not in seen)


def test_a_table_is_indexed_by_the_stacks():
    game, box = ml.Circular(2), [2, 4, 1, 3, 2]
    table = game.table(box=box, of="grundy")
    assert table.shape == (3, 5, 2, 4, 3)
    assert all(value == grundy(stacks) for stacks, value in np.ndenumerate(table))
    assert (game.table(5, box, "outcome") == (table > 0)).all()
    assert (game.table(5, box, "remoteness") % 2 == (table > 0)).all()
    assert list(game.lost(box=box)) == list(map(tuple, np.argwhere(table == 0)))
    assert game.table(stacks=6, box=9).shape == (10,) * 6


def test_stacks_that_are_no_position_have_no_value():
    table = ml.Building(2).table(2, 2, "outcome")
    assert ((table < 0) == (np.add.outer(range(3), range(3)) > 2)).all()


def test_a_picture_has_a_square_for_each_lost_position():
    game = ml.Circular(2)
    panels, lost = 16, 16
    assert game.picture(4, 3)._repr_svg_().count("<rect x=") == panels + lost
    assert "(y, v, x, u)" in game.picture(4, 3, vary=[2, 0]).svg


def test_the_reduced_position():
    assert ml.Slow(2).reduced([1, 2, 9]) == (1, 2, 3)
    assert ml.Slow(2).reduced([2, 2, 2]) == (2, 2, 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.table(3, [1, 2]),
        lambda game: game.table(box=3),
        lambda game: game.table(3),
        lambda game: game.table(3, 3, "moves"),
        lambda game: game.table(2**40, 3),
        lambda game: game.picture(3, 3, vary=[0, 3]),
        lambda _: ml.Circular(2, misere=True).table(3, 3),
    ],
)
def test_a_bad_box_is_refused(call):
    with pytest.raises(ValueError):
        call(ml.Circular(2))
