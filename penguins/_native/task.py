"""A puzzle as the core takes it. csrc/binding/task.c reads these fields by their places."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .alphabet import CONTROLS, KEYS


class Walker(NamedTuple):
    """Places are ``(row, column)``, and negative numbers count from the far edge."""

    start: tuple[int, int]
    goal: tuple[int, int]
    directions: str  # The way that it heads on each of KEYS.
    at_goal: int = 0
    fences: bytes = b""  # One byte a cell, or empty.
    first: tuple[int, int] | None = None  # Where the search begins, if not on the start.
    firsts: bytes = b""  # A crowd's cells, packed, in the place of `first`.
    goals: bytes = b""  # The same in the place of `goal`.


class Rules(NamedTuple):
    order: str
    finish: int
    solid: bool
    walkers: tuple[Walker, ...]


class Task(NamedTuple):
    """Walkers who are given the same object as their grid share one copy of it."""

    grids: tuple[tuple[str, ...], ...]
    rules: Rules


class Table(NamedTuple):
    next: bytes  # Native 32-bit integers by state and then key; -1 where the key loses.
    start: int
    goals: bytes  # One byte a state.
    starts: bytes = b""  # A crowd's states, packed, in the place of `start`.


class AutomataTask(NamedTuple):
    """Tables that are equal must be one object, unless the finish is "goals"."""

    tables: tuple[Table, ...]
    key_count: int
    finish: int = 0


AnyTask: TypeAlias = Task | AutomataTask


def packed(cells: Iterable[int]) -> bytes:
    """Cells or states, which must be in rising order, as the core takes a list of them."""
    return array("I", cells).tobytes()


def unpacked(cells: bytes) -> Sequence[int]:
    return memoryview(cells).cast("I")


# The contest's rules, which fit grids of every size.
MIRRORED = Rules(
    KEYS, 0, False, (Walker((-1, -1), (0, -1), KEYS), Walker((-1, 0), (0, 0), CONTROLS["mirror"]))
)
