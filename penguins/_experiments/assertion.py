"""An assertion that shows where a wrong answer leaves the right one."""

from typing import Any

from .._model.base import BasePuzzle
from .._solving.check import check
from .._solving.diagram import explained


def assert_solves(puzzle: BasePuzzle, answer: Any, **limits: Any) -> None:
    """Raise `AssertionError`, with the wasted key and both paths, unless `check` agrees.

    The answer and the keywords are those of `check`.

    >>> assert_solves(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]), "LUUR")
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    if not (verdict := check(puzzle, answer, **limits)):
        raise AssertionError(explained(verdict))
