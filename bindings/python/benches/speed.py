"""Races the module against what one would write in NumPy and in Python, and checks that they agree."""

import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np

import marbles_lab as ml

Stacks = tuple[int, ...]


def race(title: str, ours: Callable[[], Any], rival: Callable[[], Any], rounds: int) -> None:
    """The two take turns, and each keeps its best time."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        answers = []
        for index, run in enumerate([ours, rival]):
            start = time.perf_counter()
            answers.append(run())
            best[index] = min(best[index], time.perf_counter() - start)
        if not np.array_equal(*answers):
            raise SystemExit(f"{title}: the answers differ")
    print(f"{title}: {best[0] * 1e3:.2f} ms; the rival takes {best[1] / best[0]:.2f} times as long")


def race_masks(k: int, top: int) -> None:
    start, period = ml.Subtraction(f"marbles:{k}").period("moves")
    if start:
        raise SystemExit(f"for k = {k} the plain remainder is not enough")
    table = np.array(
        [sum(1 << take - 1 for take in ml.winning_moves(k, n)) for n in range(period)], np.uint16
    )
    piles = np.random.default_rng(1).integers(0, top, 10**7)
    race(f"10^7 piles below {top}", lambda: ml.winning_masks(k, piles), lambda: table[piles % period], 9)


def memoised_lost(window: int, size: int, height: int) -> list[Stacks]:
    def options(stacks: Stacks) -> Iterator[Stacks]:
        for start in range(size):
            choices = [
                range(top + 1) if (at - start) % size < window else [top] for at, top in enumerate(stacks)
            ]
            yield from product(*choices)

    @cache
    def wins(stacks: Stacks) -> bool:
        return any(option != stacks and not wins(option) for option in options(stacks))

    return [stacks for stacks in product(range(height + 1), repeat=size) if not wins(stacks)]


def race_lost(window: int, size: int, height: int) -> None:
    race(
        f"the lost positions of CN({size},{window}) in the box {height}",
        lambda: list(ml.Circular(window).lost(stacks=size, box=height)),
        lambda: memoised_lost(window, size, height),
        3,
    )


if __name__ == "__main__":
    race_masks(10, 9001)
    race_masks(10, 10**18)
    race_lost(2, 4, 12)
    race_lost(2, 6, 6)
