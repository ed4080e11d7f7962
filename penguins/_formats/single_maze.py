"""A file of single mazes, of any of the kinds that `Maze.load` recognises."""

from .._model.puzzle import Puzzle
from .._text.mazes import kind_of
from .._text.source import Source
from .members import puzzle_of


def recognises(source: Source) -> bool:
    return kind_of(source) is not None


def read(source: Source) -> list[Puzzle]:
    kind = kind_of(source)
    assert kind
    return list(map(puzzle_of, kind.read(source)))
