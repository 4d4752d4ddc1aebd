"""Small, obvious solvers that share nothing with the library."""

from functools import cache
from itertools import combinations, count, product


def solver(options):
    """The Grundy value, and whether a position is won under misere, for a function that lists options."""

    @cache
    def grundy(position):
        values = {grundy(option) for option in options(position)}
        return next(value for value in count() if value not in values)

    @cache
    def wins_misere(position):
        results = [wins_misere(option) for option in options(position)]
        return not results or not all(results)

    return grundy, wins_misere


def circular(window):
    def options(stacks):
        size = len(stacks)
        for start in range(size):
            inside = {(start + step) % size for step in range(window)}
            choices = [range(height + 1) if at in inside else [height] for at, height in enumerate(stacks)]
            yield from (option for option in product(*choices) if option != stacks)

    return options


def slow(sizes):
    def options(stacks):
        for size in sizes:
            for places in combinations([at for at, height in enumerate(stacks) if height], size):
                yield tuple(height - (at in places) for at, height in enumerate(stacks))

    return options


def building(position):
    stacks, left = position
    for at, height in enumerate(stacks):
        for new in [height + 1] if left else range(height):
            yield (*stacks[:at], new, *stacks[at + 1 :]), max(left - 1, 0)


def compositions(n):
    return [(first, *rest) for first in range(1, n + 1) for rest in compositions(n - first)] if n else [()]
