"""What a `Penguin` and a `Crowd` have in common: a maze, and a way to take the keys."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any, Self, cast

from .._base.errors import PuzzleError, brief
from .._native.alphabet import (
    ANYWHERE,
    AT_GOAL,
    BLOCKER,
    CONTROLS,
    FLOOR,
    HOLE,
    ICE,
    KEY_LIST,
    KEYS,
    PIT,
    describe,
)
from .._native.task import Walker
from .base import BaseMember
from .maze import Maze, Position, position_of
from .types import AtGoal, Controls

_IS_FLOOR = bytes(chr(byte) in (FLOOR, ICE) for byte in range(256))


def floor_flags(maze: Maze) -> bytes:
    """A byte for each cell, which is 1 on floor and ice."""
    return "".join(maze.rows).encode().translate(_IS_FLOOR)


def is_key_order(value: object) -> bool:
    return isinstance(value, str) and len(value) == len(KEYS) and set(value) == set(KEYS)


def checked_controls(controls: object) -> Controls:
    if not is_key_order(controls) and not (isinstance(controls, str) and controls in CONTROLS):
        raise PuzzleError(
            f"controls must be {', '.join(map(repr, CONTROLS))} or the letters {KEY_LIST} "
            f"once each, not {brief(controls)}"
        )
    return cast(Controls, str(controls))


def floor_position(maze: Maze, value: object, what: str, or_hole: bool = False) -> Position:
    row, column = position_of(value, maze.shape, what)
    cell = maze.rows[row][column]
    if cell not in (FLOOR, ICE) and not (or_hole and cell == HOLE):
        way_out = ", unless at_goal is 'leave'" * (cell == HOLE and what == "the goal")
        raise PuzzleError(
            f"{what} {(row, column)} is on {describe(cell)}, and must be on floor{way_out}"
        )
    return row, column


def is_anywhere(goal: object, at_goal: str) -> bool:
    """Whether that makes a blocker."""
    if not isinstance(goal, str) or goal != ANYWHERE:
        return False
    if at_goal != "free":
        raise PuzzleError(f"a blocker has no goal, so at_goal must be 'free', not {at_goal!r}")
    return True


class Member(BaseMember):
    """A member that walks in a maze."""

    __slots__ = ("_at_goal", "_controls", "_is_blocker", "_maze")
    _maze: Maze
    _controls: Controls
    _at_goal: AtGoal

    @property
    def maze(self) -> Maze:
        """The `Maze` that it walks in."""
        return self._maze

    @property
    def controls(self) -> Controls:
        """A name such as ``"mirror"``, or the directions that it takes on D, L, R and U."""
        return self._controls

    @property
    def at_goal(self) -> AtGoal:
        """What it does on a goal: ``"free"``, ``"stay"``, ``"together"`` or ``"leave"``."""
        return self._at_goal

    @property
    def _directions(self) -> str:
        """The direction in which it heads on each of KEYS."""
        return CONTROLS.get(self._controls, self._controls)

    @property
    def _goal_rule(self) -> int:
        """``at_goal`` as the core numbers it."""
        return BLOCKER if self._is_blocker else AT_GOAL.index(self._at_goal)

    def _place(self, cell: int) -> Position:
        return divmod(cell, len(self._maze._rows[0]))

    def _cell(self, place: Position) -> int:
        return place[0] * len(self._maze._rows[0]) + place[1]

    @property
    def _board(self) -> tuple[tuple[str, ...], bytes]:
        return self._maze._rows, self._maze._fence_bits

    @property
    def _leaves(self) -> bool:
        return self._at_goal == "leave"

    def _cell_at(self, position: Any) -> int:
        """A position that a user gave. It may be in a hole only where the member leaves by that."""
        cell = self._cell(position_of(position, self._maze.shape, "the position"))
        if not self._leaves or cell not in self._goal_cells:
            floor_position(self._maze, position, "the position")
        return cell

    def _standing(self) -> bytes:
        flags = bytearray(floor_flags(self._maze))
        for goal in self._goal_cells:  # One that is left by may be a hole.
            flags[goal] = 1
        return bytes(flags)

    def _laid_out(self, values: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
        height, width = self._maze.shape
        remaining = iter(values)
        return (tuple(islice(remaining, width)) for _ in range(height))

    @property
    def _likeness(self) -> Hashable:
        start = self._start_cells[0] if self._maze._find(PIT) else None  # A pit leads there.
        return self._maze, self._directions, self._goal_rule, tuple(self._goal_cells), start

    def _in(self, maze: Maze) -> Self:
        """A copy in another maze, in which its places are checked again."""
        raise NotImplementedError

    def _walker(self, fences: bytes, shared: dict[bytes, bytes]) -> Walker:
        """What the core takes. Equal lists of cells become one object through ``shared``."""
        raise NotImplementedError

    def _value(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Member):
            return NotImplemented
        return self._is_crowd == other._is_crowd and self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())
