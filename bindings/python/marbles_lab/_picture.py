"""Pictures, which show themselves in Jupyter."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG picture, whose source is `svg`."""

    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file whose name ends in .svg."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(f"{os.fspath(path)!r} must end in .svg, which is the picture's format")
        Path(path).write_text(self.svg, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<Picture of {len(self.svg)} characters of SVG>"

    def _repr_svg_(self) -> str:
        return self.svg


class Drawable:
    """A result that Jupyter shows as its picture, if it has one."""

    def picture(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        try:
            return self.picture().svg
        except ValueError:
            return None
