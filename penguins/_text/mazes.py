"""The kinds of file that hold single mazes. `Maze.load` and `load` both look here.

A new kind is one module beside this one, and one row of KINDS.
"""

from collections.abc import Callable
from typing import NamedTuple

from .._base.errors import PuzzleError
from . import digits, grid, movingai, pacman, pictures, posts, spaces
from .plan import Level, Plan
from .source import Source


class Kind(NamedTuple):
    recognises: Callable[[Source], bool]
    read: Callable[[Source], list[Level]]  # Each of one grid.

    def levels(self, source: Source) -> list[Level]:
        """At least one. A kind reads none if the only line that it recognised is a setting."""
        if found := self.read(source):
            return found
        raise grid.no_rows(source)


def _read_picture(source: Source) -> list[Level]:
    return [Level([pictures.read(source.picture, source.shape, source.colours)], "the picture")]


# The first that recognises a file reads it. A text that none recognises is read as plain cells.
KINDS = (
    Kind(lambda source: bool(source.picture), _read_picture),
    Kind(movingai.recognises, movingai.read),
    Kind(posts.recognises, posts.read),
    Kind(pacman.recognises, pacman.read),
    Kind(digits.recognises, digits.read),
    Kind(spaces.recognises, spaces.read),
)


def kind_of(source: Source) -> Kind | None:
    return next((kind for kind in KINDS if kind.recognises(source)), None)


def read(source: Source) -> Plan:
    """The one grid of a file."""
    kind = kind_of(source)
    level, *more = kind.levels(source) if kind else grid.read(source)
    if more:
        first = more[0].where.replace("lines", "line").partition(" to ")[0]
        raise PuzzleError(f"{first} starts a second grid, but a maze is one")
    return level.plans[0]
