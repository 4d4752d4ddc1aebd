"""Objects that keep a native solver from one question to the next."""

from __future__ import annotations

from typing import Any


class KeepsSolver:
    """Its cached property `_solver` is left out of a pickle or a copy."""

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_solver"}
