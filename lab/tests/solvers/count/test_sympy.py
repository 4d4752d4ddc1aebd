"""SymPy reads each generating function as it is printed, and expands it to the lab's own counts."""

import os
import re
import subprocess

import pytest
import sympy
from sympy.polys.ring_series import rs_mul, rs_series_inversion

LAST = 14
x = sympy.Symbol("x")


def lab(line):
    command = [os.environ["MARBLES_LAB"], *line.split()]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def rows(line):
    return [[int(word) for word in row.split()] for row in lab(line).splitlines()]


def series(function, variables):
    """The terms up to x**LAST, by their powers."""
    ring = sympy.ring(variables, sympy.QQ)[0]
    above, below = (ring(part) for part in sympy.fraction(sympy.together(function)))
    inverse = rs_series_inversion(below, ring.gens[0], LAST + 1)
    return dict(rs_mul(above, inverse, ring.gens[0], LAST + 1))


@pytest.mark.parametrize(
    "filters",
    [
        "",
        "--avoid 1,2,1",
        "--avoid 2,2 --avoid 2,1,2 --parts even",
        "--palindromic --parts odd --avoid 1,3",
        "--parts 1-4 --carlitz --palindromic",
        "--parts 1-4 --avoid-pattern 1-3-2",
        "--parts 2 --carlitz",
    ],
)
def test_one_variable(filters):
    text = lab(f"compositions --gf {filters}")
    function = sympy.sympify(text)
    counts = [count for _, count in rows(f"compositions {LAST} --to {filters}")]
    assert series(function, [x]) == {(n,): count for n, count in enumerate(counts) if count}
    assert sympy.gcd(*sympy.fraction(function)) == 1

    recurrence, first = re.search(r"a\(n\) = (.*) for n >= (\d+)", text).groups()
    for n in range(int(first), LAST + 1):
        assert sympy.sympify(recurrence, {"a": lambda at: counts[int(at)], "n": n}) == counts[n]


@pytest.mark.parametrize(
    ("filters", "variables"),
    [
        ("--avoid 1,2 --avoid 3,3 --by parts", "x y"),
        ("--parts 1-3 --by parts,rises,levels,drops", "x y r l d"),
        ("--parts 1-3 --palindromic --by levels,rises", "x l r"),
        ("--parts 1,2,4 --by parts,1'21''", "x y t"),
        ("--parts 1-3 --by 12,11", "x t1 t2"),
    ],
)
def test_several_variables(filters, variables):
    function = sympy.sympify(lab(f"compositions --gf {filters}"))
    triangle = {tuple(row[:-1]): row[-1] for row in rows(f"compositions {LAST} --to {filters}")}
    assert series(function, sympy.symbols(variables)) == triangle


def test_plays():
    function = sympy.sympify(lab("plays marbles:3 --gf"))
    counts = {(n,): int(lab(f"plays marbles:3 {n}")) for n in range(LAST + 1)}
    assert series(function, [x]) == counts


def test_a_long_function_is_read():
    function = sympy.sympify(lab("compositions --gf --parts 1-9 --by parts,rises,levels,drops"))
    assert len(function.free_symbols) == 5
