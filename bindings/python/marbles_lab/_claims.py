"""What comes of a claim about the lost positions."""

from __future__ import annotations

import os
import shutil
import sysconfig
from numbers import Real
from typing import Literal, NamedTuple, Union

from . import _native
from ._arguments import Outcome, WrongType, shown

Program = Union[str, "os.PathLike[str]"]


class Proof(NamedTuple):
    """The verdict on a claim. It was compared with search on `checked` positions, with stacks up to `box`.

    A counterexample from that box has its true outcome. One from the solver has none, and the claim
    misjudges it or one of its options. `reason` says why a claim is unproven. It is true only if proven.
    """

    verdict: Literal["proven", "refuted", "unproven"]
    claim: str | None
    box: int
    checked: int
    counterexample: tuple[int, ...] | None
    outcome: Outcome | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.verdict == "proven"


class LostPiles(NamedTuple):
    """The lost piles up to `to`, and any recurrence that the later ones meet.

    With the recurrence [c1, c2, ...], each is c1 times the last, plus c2 times the one before, and so on.
    The verdict is proven, and the result true, only if the outcomes have a proven `period` from the pile
    `start` on. Then the recurrence is proven too.
    """

    lost: list[int]
    to: int
    recurrence: list[int] | None
    verdict: Literal["proven", "unproven"]
    start: int | None
    period: int | None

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


def proof_of(found: _native._Proof) -> Proof:
    verdict, claim, box, checked, stacks, outcome, reason = found
    return Proof(verdict, claim, box, checked, None if stacks is None else tuple(stacks), outcome, reason)
