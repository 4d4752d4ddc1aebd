"""What comes of a claim about the lost positions."""

from __future__ import annotations

import os
import shutil
import sysconfig
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, NamedTuple, Union

from . import _native
from ._arguments import Outcome, WrongType, shown, text
from ._picture import Drawable, Picture

Program = Union[str, "os.PathLike[str]"]
Method = Literal["claim", "automaton"]


@dataclass(frozen=True)
class Automaton(Drawable):
    """A proven automaton that reads the digits of the stacks, and accepts the lost positions.

    `walnut` is the automaton in Walnut's format. `certificate` is a Python program that checks it by itself.
    """

    numeration: Literal["binary", "zeckendorf"]
    states: int
    walnut: str = field(repr=False)
    certificate: str = field(repr=False)
    _svg: str | None = field(repr=False)

    def picture(self) -> Picture:
        """Its states and edges, if they are few enough to draw."""
        if self._svg is None:
            raise ValueError(f"{self.states} states are too many to draw")
        return Picture(self._svg)


class Proof(NamedTuple):
    """The verdict on a claim. It was compared with search on `checked` positions, with stacks up to `box`.

    A counterexample from that box has its true outcome. One from outside it has none, and the claim
    misjudges it or one of its options. `reason` says why a claim is unproven. It is true only if proven.
    """

    verdict: Literal["proven", "refuted", "unproven"]
    claim: str | None
    box: int
    checked: int
    counterexample: tuple[int, ...] | None
    outcome: Outcome | None
    reason: str | None
    automaton: Automaton | None

    def __bool__(self) -> bool:
        return self.verdict == "proven"


class LostPiles(NamedTuple):
    """The lost piles up to `to`, and any recurrence that the later ones meet.

    With the recurrence [c1, c2, ...], each is c1 times the last, plus c2 times the one before, and so on.
    The verdict is proven, and the result true, only if the outcomes have a proven `period` from the pile
    `start` on, or a proven `automaton`. Then the recurrence is proven too.
    """

    lost: list[int]
    to: int
    recurrence: list[int] | None
    verdict: Literal["proven", "unproven"]
    start: int | None
    period: int | None
    automaton: Automaton | None

    def __bool__(self) -> bool:
        return self.verdict == "proven"


def installed_z3() -> str | None:
    """The z3 that pip has installed for this interpreter or its user. It need not be on the PATH."""
    schemes = [sysconfig.get_paths(), sysconfig.get_paths(f"{os.name}_user")]
    # It goes to `bin` on Windows too, where scripts do not.
    folders = [folder for it in schemes for folder in (it["scripts"], os.path.join(it["data"], "bin"))]
    return shutil.which("z3", path=os.pathsep.join(folders))


def solver_of(program: Program | None, max_seconds: float) -> _native._Solver:
    if not isinstance(max_seconds, Real):
        raise WrongType(f"max_seconds must be a number, not {shown(max_seconds)}")
    if not float(max_seconds) >= 0:
        raise ValueError(f"max_seconds must be at least 0, not {shown(max_seconds)}")
    if program is None:
        program = installed_z3() or "z3"
    if not isinstance(program, (str, os.PathLike)):
        raise WrongType(f"solver must be the name of a program, not {shown(program)}")
    return os.fspath(program), float(max_seconds)


def method_of(method: Method | None) -> str | None:
    return None if method is None else text(method, "method")


def automaton_of(found: _native._Automaton | None) -> Automaton | None:
    return None if found is None else Automaton(*found)


def proof_of(found: _native._Proof) -> Proof:
    verdict, claim, box, checked, stacks, outcome, reason, automaton = found
    counterexample = None if stacks is None else tuple(stacks)
    return Proof(verdict, claim, box, checked, counterexample, outcome, reason, automaton_of(automaton))
