"""A walker: its maze, its start and goal, and how it takes the keys."""

from collections.abc import Sequence
from typing import Any, Self

from .._base.errors import choice
from .._base.public_name import public
from .._native.alphabet import ANYWHERE, AT_GOAL
from .._native.task import Walker
from .maze import Grid, Maze, Position
from .member import Member, checked_controls, floor_position, is_anywhere
from .types import Anywhere, AtGoal, Controls


@public
class Penguin(Member):
    """A walker in a ``maze``, who goes from ``start`` to ``goal``. Each is (row, column), from 0.

    ``controls`` is ``"same"``, ``"mirror"``, ``"flip"``, ``"opposite"``, or the four directions
    that it takes on D, L, R and U. With ``goal="anywhere"`` it is a blocker, which is finished
    wherever it stands. ``at_goal`` says what happens on the goal: it may walk on (``"free"``), it
    moves no more (``"stay"``), it leaves the board (``"leave"``), or the game is lost unless that
    key finishes it (``"together"``).

    >>> Penguin(["..."], (0, 0), (0, 2), controls="mirror").goal
    (0, 2)
    """

    __slots__ = ("_goal", "_start")
    _start: Position
    _goal: Position | None
    _is_crowd = False

    def __new__(
        cls,
        maze: Grid,
        start: Position,
        goal: Position | Anywhere | None = None,
        controls: Controls = "same",
        at_goal: AtGoal = "free",
    ) -> Self:
        maze = maze if isinstance(maze, Maze) else Maze(maze)
        controls, at_goal = checked_controls(controls), choice(at_goal, AT_GOAL, "at_goal")
        start, is_blocker = floor_position(maze, start, "the start"), is_anywhere(goal, at_goal)
        has_goal = goal is not None and not is_blocker
        home = floor_position(maze, goal, "the goal", at_goal == "leave") if has_goal else None
        self = cls._trusted(maze, start, home, controls, at_goal)
        self._is_blocker = is_blocker
        return self

    @classmethod
    def _trusted(
        cls, maze: Maze, start: Position, goal: Position | None, controls: Controls, at_goal: AtGoal
    ) -> Self:
        self = object.__new__(cls)
        self._maze, self._start, self._goal = maze, start, goal
        self._controls, self._at_goal, self._is_blocker = controls, at_goal, False
        return self

    @property
    def start(self) -> Position:
        """The (row, column) where it begins, and to which a pit sends it back."""
        return self._start

    @property
    def goal(self) -> Position | Anywhere | None:
        """A position, ``"anywhere"``, or ``None``."""
        return ANYWHERE if self._is_blocker else self._goal

    @property
    def _start_cells(self) -> Sequence[int]:
        return (self._cell(self._start),)

    @property
    def _goal_cells(self) -> Sequence[int]:
        return () if self._goal is None else (self._cell(self._goal),)

    def _cells_at(self, position: Any) -> Sequence[int]:
        return (self._cell_at(position),)

    def _in(self, maze: Maze) -> Self:
        return type(self)(maze, self._start, self.goal, self._controls, self._at_goal)

    def _walker(self, fences: bytes, shared: dict[bytes, bytes]) -> Walker:
        goal = self._goal or self._start
        return Walker(self._start, goal, self._directions, self._goal_rule, fences)

    def _value(self) -> tuple[Any, ...]:
        return self._maze, self._start, self.goal, self._directions, self._at_goal

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._maze, self._start, self.goal, self._controls, self._at_goal)

    def __repr__(self) -> str:
        return (
            f"Penguin({self._maze!r}, {self._start}, {self.goal!r}, "
            f"controls={self._controls!r}, at_goal={self._at_goal!r})"
        )
