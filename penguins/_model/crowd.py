"""Many walkers who are alike, or one whose start is unknown."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import Any, Self

from .._base.errors import PuzzleError, brief, choice, counted
from .._base.public_name import public
from .._native.alphabet import ANYWHERE, AT_GOAL, FLOOR, ICE, PIT
from .._native.task import Walker, packed, unpacked
from .maze import Grid, Maze, Position
from .member import Member, checked_controls, floor_flags, floor_position, is_anywhere
from .types import Anywhere, AtGoal, Controls


def _check_collection(places: Any, noun: str) -> None:
    is_one = isinstance(places, tuple | list) and bool(places) and isinstance(places[0], int)
    is_many = hasattr(places, "__iter__") and getattr(places, "ndim", None) != 0
    if is_one or not is_many or isinstance(places, str | bytes):
        raise PuzzleError(
            f"{noun}s must be a collection of (row, column), such as [(0, 1)], not {brief(places)}"
        )


def floor_cells(maze: Maze, places: Any, noun: str, or_holes: bool = False) -> bytes:
    """A collection of positions on floor, packed. A message calls one of them ``noun``."""
    _check_collection(places, noun)
    width = maze.shape[1]
    found = (floor_position(maze, place, f"the {noun}", or_holes) for place in places)
    return packed(sorted({row * width + column for row, column in found}))


@public
class Crowd(Member):
    """Walkers on all of ``starts``, or on every cell of floor or ice. Those that meet are one.

    Any of the ``goals`` will do for any of them, and ``"anywhere"`` makes them blockers.
    ``maze``, ``controls`` and ``at_goal`` are as for a `Penguin`.

    >>> sorted(Crowd(["..", "#."], goals=[(0, 0)]).starts)
    [(0, 0), (0, 1), (1, 1)]
    """

    # The cells are packed, since a set of a million positions takes over a hundred megabytes.
    __slots__ = ("_goals", "_sets", "_starts")
    _starts: bytes
    _goals: bytes
    _sets: dict[bytes, frozenset[Position]] | None
    _is_crowd = True

    def __new__(
        cls,
        maze: Grid,
        starts: Iterable[Position] | None = None,
        goals: Iterable[Position] | Anywhere = (),
        controls: Controls = "same",
        at_goal: AtGoal = "free",
    ) -> Self:
        self = object.__new__(cls)
        self._maze = maze = maze if isinstance(maze, Maze) else Maze(maze)
        self._controls = checked_controls(controls)
        self._at_goal = choice(at_goal, AT_GOAL, "at_goal")
        if pit := maze._find(PIT):
            raise PuzzleError(
                f"a crowd has no one start to fall back to, but its maze has a pit at {pit}"
            )
        if starts is None:
            self._starts = packed(compress(count(), floor_flags(maze)))
        else:
            self._starts = floor_cells(maze, starts, "start")
        if not self._starts:
            cause = "its maze has no floor" if starts is None else "starts is empty"
            raise PuzzleError(f"a crowd needs at least one start, but {cause}")
        self._is_blocker, self._sets = is_anywhere(goals, self._at_goal), None
        self._goals = floor_cells(
            maze, () if self._is_blocker else goals, "goal", at_goal == "leave"
        )
        return self

    def _placed(self, starts: Sequence[int], goals: Sequence[int]) -> Self:
        """Put a new crowd on cells that are known to be valid, and are in rising order."""
        self._starts, self._goals = packed(starts), packed(goals)
        return self

    @property
    def starts(self) -> frozenset[Position]:
        """The (row, column) of each walker at first."""
        return self._set_of(self._starts)

    @property
    def goals(self) -> frozenset[Position] | Anywhere:
        """A frozenset of positions, or ``"anywhere"``."""
        return ANYWHERE if self._is_blocker else self._set_of(self._goals)

    def _set_of(self, cells: bytes) -> frozenset[Position]:
        sets = self._sets = self._sets or {}
        if cells not in sets:
            sets[cells] = frozenset(map(self._place, unpacked(cells)))
        return sets[cells]

    @property
    def _start_cells(self) -> Sequence[int]:
        return unpacked(self._starts)

    @property
    def _goal_cells(self) -> Sequence[int]:
        return unpacked(self._goals)

    def _cells_at(self, position: Any) -> Sequence[int]:
        _check_collection(position, "position")
        if cells := {*map(self._cell_at, position)}:
            return sorted(cells)
        raise PuzzleError("a crowd needs at least one position")

    def _listed(self) -> tuple[list[Position] | None, list[Position] | str]:
        """The starts and the goals as they are stored: in order, and None for every cell."""
        everywhere = len(self._start_cells) == self._maze._count(FLOOR) + self._maze._count(ICE)
        starts = None if everywhere else list(map(self._place, self._start_cells))
        return starts, ANYWHERE if self._is_blocker else list(map(self._place, self._goal_cells))

    def _in(self, maze: Maze) -> Self:
        starts = map(self._place, self._start_cells)
        goals: Iterable[Position] | Anywhere
        goals = ANYWHERE if self._is_blocker else map(self._place, self._goal_cells)
        return type(self)(maze, starts, goals, self._controls, self._at_goal)

    def _walker(self, fences: bytes, shared: dict[bytes, bytes]) -> Walker:
        start, goals = self._place(self._start_cells[0]), self._goal_cells
        # With one goal it needs no list, and is then alike to any penguin that has that goal.
        listed = shared.setdefault(self._goals, self._goals) if len(goals) > 1 else b""
        goal = self._place(goals[0]) if goals else start
        at_goal = self._goal_rule
        return Walker(start, goal, self._directions, at_goal, fences, None, self._starts, listed)

    def _value(self) -> tuple[Any, ...]:
        return self._maze, self._starts, self._goals, self._directions, self._goal_rule

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._maze, *self._listed(), self._controls, self._at_goal)

    def __repr__(self) -> str:
        height, width = self._maze.shape
        starts = counted(len(self._start_cells), "start")
        goals = "no goal to reach" if self._is_blocker else counted(len(self._goal_cells), "goal")
        return (
            f"<Crowd: {starts} and {goals} in {height}x{width}, "
            f"controls={self._controls!r}, at_goal={self._at_goal!r}>"
        )
