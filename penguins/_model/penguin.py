"""A walker: its maze, its start and goal, and how it takes the keys."""

from typing import Any, Self

from .._base.errors import PuzzleError, brief, choice
from .._base.public_name import public
from .._native.alphabet import AT_GOAL, CONTROLS, FLOOR, KEY_LIST, KEYS, describe
from .maze import Maze, Position, position_of


def is_key_order(value: object) -> bool:
    return isinstance(value, str) and len(value) == len(KEYS) and set(value) == set(KEYS)


def floor_position(maze: Maze, value: object, what: str) -> Position:
    row, column = position_of(value, maze.shape, what)
    if (cell := maze.rows[row][column]) != FLOOR:
        raise PuzzleError(f"{what} {(row, column)} is on {describe(cell)}, and must be on floor")
    return row, column


@public
class Penguin:
    """A walker in a maze.

    ``controls`` is ``"same"``, ``"mirror"``, ``"flip"``, ``"opposite"``, or the four directions
    that it takes on D, L, R and U. ``at_goal`` is ``"free"``, ``"stay"`` or ``"together"``.

    >>> Penguin(["..."], (0, 0), (0, 2), controls="mirror").goal
    (0, 2)
    """

    __slots__ = ("_at_goal", "_controls", "_goal", "_maze", "_start")
    _maze: Maze
    _start: Position
    _goal: Position | None
    _controls: str
    _at_goal: str

    def __new__(
        cls,
        maze: Any,
        start: Position,
        goal: Position | None = None,
        controls: str = "same",
        at_goal: str = "free",
    ) -> Self:
        maze = maze if isinstance(maze, Maze) else Maze(maze)
        if not is_key_order(controls) and not (isinstance(controls, str) and controls in CONTROLS):
            raise PuzzleError(
                f"controls must be {', '.join(map(repr, CONTROLS))} or the letters {KEY_LIST} "
                f"once each, not {brief(controls)}"
            )
        return cls._trusted(
            maze,
            floor_position(maze, start, "the start"),
            None if goal is None else floor_position(maze, goal, "the goal"),
            str(controls),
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
    def maze(self) -> Maze:
        return self._maze

    @property
    def start(self) -> Position:
        return self._start

    @property
    def goal(self) -> Position | None:
        return self._goal

    @property
    def controls(self) -> str:
        return self._controls

    @property
    def at_goal(self) -> str:
        return self._at_goal

    @property
    def _directions(self) -> str:
        """The direction in which it heads on each of KEYS."""
        return CONTROLS.get(self._controls, self._controls)

    def _value(self) -> tuple[Any, ...]:
        return self._maze, self._start, self._goal, self._directions, self._at_goal

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Penguin) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._maze, self._start, self._goal, self._controls, self._at_goal)

    def __repr__(self) -> str:
        return (
            f"Penguin({self._maze!r}, {self._start}, {self._goal}, "
            f"controls={self._controls!r}, at_goal={self._at_goal!r})"
        )
