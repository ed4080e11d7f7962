"""The kinds of text that hold one maze. `Maze.load` and `load` both look here.

A new kind is one module beside this one, and one row of KINDS.
"""

from collections.abc import Callable
from typing import NamedTuple

from . import grid, movingai
from .source import Source


class Kind(NamedTuple):
    name: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], tuple[tuple[str, ...], bytes]]  # The rows and the fence bits.


# The first that recognises a text reads it. A text that none recognises is read as plain cells.
KINDS = (Kind("MovingAI map", movingai.recognises, movingai.read),)


def kind_of(source: Source) -> Kind | None:
    return next((kind for kind in KINDS if kind.recognises(source)), None)


def read(source: Source) -> tuple[tuple[str, ...], bytes]:
    kind = kind_of(source)
    return kind.read(source) if kind else grid.read(source)
