"""A walker: its maze, its start and goal, and how it takes the keys."""

from collections.abc import Sequence
from typing import Any, Self

from .._base.errors import choice
from .._base.public_name import public
from .._native.alphabet import AT_GOAL
from .._native.task import Walker
from .maze import Maze, Position
from .member import Member, checked_controls, floor_position


@public
class Penguin(Member):
    """A walker in a maze.

    ``controls`` is ``"same"``, ``"mirror"``, ``"flip"``, ``"opposite"``, or the four directions
    that it takes on D, L, R and U. ``at_goal`` is ``"free"``, ``"stay"`` or ``"together"``.

    >>> Penguin(["..."], (0, 0), (0, 2), controls="mirror").goal
    (0, 2)
    """

    __slots__ = ("_goal", "_start")
    _start: Position
    _goal: Position | None
    _is_crowd = False

    def __new__(
        cls,
        maze: Any,
        start: Position,
        goal: Position | None = None,
        controls: str = "same",
        at_goal: str = "free",
    ) -> Self:
        maze = maze if isinstance(maze, Maze) else Maze(maze)
        controls = checked_controls(controls)
        return cls._trusted(
            maze,
            floor_position(maze, start, "the start"),
            None if goal is None else floor_position(maze, goal, "the goal"),
            controls,
            choice(at_goal, AT_GOAL, "at_goal"),
        )

    @classmethod
    def _trusted(
        cls, maze: Maze, start: Position, goal: Position | None, controls: str, at_goal: str
    ) -> Self:
        self = object.__new__(cls)
        self._maze, self._start, self._goal = maze, start, goal
        self._controls, self._at_goal = controls, at_goal
        return self

    @property
    def start(self) -> Position:
        return self._start

    @property
    def goal(self) -> Position | None:
        return self._goal

    @property
    def _start_cells(self) -> Sequence[int]:
        return (self._cell(self._start),)

    @property
    def _goal_cells(self) -> Sequence[int]:
        return () if self._goal is None else (self._cell(self._goal),)

    def _in(self, maze: Maze) -> Self:
        return type(self)(maze, self._start, self._goal, self._controls, self._at_goal)

    def _walker(self, fences: bytes, shared: dict[bytes, bytes]) -> Walker:
        at_goal = AT_GOAL.index(self._at_goal)
        return Walker(self._start, self._goal or self._start, self._directions, at_goal, fences)

    def _value(self) -> tuple[Any, ...]:
        return self._maze, self._start, self._goal, self._directions, self._at_goal

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._maze, self._start, self._goal, self._controls, self._at_goal)

    def __repr__(self) -> str:
        return (
            f"Penguin({self._maze!r}, {self._start}, {self._goal}, "
            f"controls={self._controls!r}, at_goal={self._at_goal!r})"
        )
