"""A text that holds one maze, of any of the kinds that `Maze.load` recognises."""

from .._base.errors import PuzzleError
from .._model.puzzle import Puzzle
from .._text.mazes import kind_of
from .._text.source import Source


def recognises(source: Source) -> bool:
    return kind_of(source) is not None


def read(source: Source) -> list[Puzzle]:
    kind = kind_of(source)
    assert kind
    raise PuzzleError(
        f"line 1: this is a {kind.name}, a maze with no start or goal: Maze.load reads it"
    )
