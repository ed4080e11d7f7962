"""Everything that a picture shows, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from .._native.alphabet import BLOCKED, BUMPED
from .._native.outcome import Move

Position: TypeAlias = tuple[int, int]


class Board(NamedTuple):
    """A maze, as a picture knows it."""

    rows: tuple[str, ...]
    fences: bytes  # One byte a cell, or empty where there is no fence at all.

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


class Actor(NamedTuple):
    """A walker, as a picture knows it."""

    name: str
    start: Position
    goal: Position | None
    directions: str  # The way that it heads on each of the keys.
    at_goal: str


class Scene(NamedTuple):
    """A maze has only boards, a puzzle adds walkers and rules, and a replay adds keys."""

    caption: str
    boards: Sequence[Board]  # One for each walker, or one that they all share.
    walkers: Sequence[Actor] = ()
    name: str = ""
    finish: str = "goals"
    solid: bool = False
    moves: str = ""
    paths: Sequence[Sequence[Position]] = ()  # Each walker's start, then its cell after each key.
    steps: Sequence[Sequence[Move]] = ()  # For each key played, what it did to each walker.
    lost: tuple[int, int, Position, str] | None = None  # The key, the walker, where and why.
    solved: bool = False
    judged: bool = False  # Whether the heading says how the keys turned out.


def any_blocked(moves: Sequence[Move]) -> bool:
    """Whether the key that made these moves held any walker back."""
    return any(move.event in (BLOCKED, BUMPED) for move in moves)
