"""Penguins under joint rules: an immutable value, checked once when it is made."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from .._base.errors import ErrorsAt, PuzzleError, brief, choice
from .._base.public_name import public
from .._native.alphabet import FINISH, ICE, KEY_LIST, KEYS
from .._native.task import MIRRORED, Rules, Task, packed
from .base import BasePuzzle, Origin, checked_name
from .crowd import Crowd
from .identity import hash_members, rules_digest, walk_text
from .joint_rules import Members, census, check_apart, check_rules, checked_members, name_of
from .maze import Grid, Maze, Position
from .member import is_key_order
from .penguin import Penguin
from .types import AtGoal, Controls, Finish

if TYPE_CHECKING:
    from .._render.scene import Scene


@public
class Puzzle(BasePuzzle):
    """One to 1,048,576 members, each a `Penguin` or a `Crowd`, that obey the same key presses.

    ``finish`` says when it is solved: with each of the ``penguins`` on its own goal (``"goals"``),
    with every goal taken (``"cover"``), or with all on one cell (``"meet"``). ``solid`` penguins
    block one another. ``order`` breaks ties between shortest strings. ``name`` is a label, and no
    part of the value. For the two grids of the contest's puzzle, use `mirrored`.

    >>> Puzzle.mirrored(["..", ".."], [".#", ".."])
    <Puzzle: 2 penguins in 2x2>
    """

    __slots__ = ("_order", "_penguins", "_solid")
    _penguins: Members | None  # `_trusted_mirrored` leaves them until they are used.
    _solid: bool
    _order: str
    _task: Task
    _has_mazes = True
    _MEMBERS = "penguins"
    _MEETING = "onto one cell"
    _FALL = "hole"

    def __new__(
        cls,
        penguins: Iterable[Penguin | Crowd],
        finish: Finish = "goals",
        solid: bool = False,
        order: str = KEYS,
        name: str = "",
    ) -> Self:
        if not is_key_order(order):
            raise PuzzleError(f"order must be the letters {KEY_LIST} once each, not {brief(order)}")
        if getattr(solid, "ndim", 0) or solid not in (True, False):
            raise PuzzleError(f"solid must be True or False, not {brief(solid)}")
        self = object.__new__(cls)
        self._penguins = checked_members(penguins)
        self._finish = choice(finish, FINISH, "finish")
        self._solid, self._order, self._name = bool(solid), str(order), checked_name(name)
        check_rules(self._penguins, self._finish, self._solid)
        self._task, self._origin = self._make_task(), None
        return self

    @classmethod
    def mirrored(cls, left: Grid, right: Grid, *, name: str = "") -> Self:
        """The contest's puzzle, at any size.

        The left penguin walks from its bottom right to its top right. The right penguin walks from
        its bottom left to its top left, with L and R swapped. ``name`` is a label.
        """
        penguins = []
        for side, grid in (("left", left), ("right", right)):
            with ErrorsAt(f"{side} penguin"):
                maze = grid if isinstance(grid, Maze) else Maze(grid)
                height, width = maze.shape
                column = width - 1 if side == "left" else 0
                controls: Controls = "same" if side == "left" else "mirror"
                penguins.append(Penguin(maze, (height - 1, column), (0, column), controls))
        return cls(penguins, name=name)

    @classmethod
    def _trusted_mirrored(
        cls,
        left: tuple[str, ...],
        right: tuple[str, ...],
        name: str = "",
        origin: Origin | None = None,
    ) -> Self:
        """`mirrored` without the checks, for rows that are known to be valid."""
        self = object.__new__(cls)
        self._penguins = None
        self._finish, self._solid, self._order, self._name = "goals", False, KEYS, name
        self._task, self._origin = Task((left, right), MIRRORED), origin
        return self

    @property
    def penguins(self) -> tuple[Penguin | Crowd, ...]:
        """The members, each a `Penguin` or a `Crowd`."""
        if self._penguins is None:
            left, right = self._task.grids
            walks = _mirrored_walks(len(left), len(left[0]), len(right))
            self._penguins = tuple(
                Penguin._trusted(Maze._trusted(rows), *walk)
                for rows, walk in zip((left, right), walks, strict=True)
            )
        return self._penguins

    @property
    def solid(self) -> bool:
        """Whether the walkers block one another."""
        return self._solid

    @property
    def order(self) -> str:
        """The four keys, in the order that breaks ties between shortest strings."""
        return self._order

    @property
    def id(self) -> str:
        """A digest that is equal for equal puzzles, in every release."""
        digest = rules_digest(self._finish, self._solid, self._order).copy()
        if self._penguins is None:
            left, right = self._task.grids
            one, other = _mirrored_walk_texts(len(left), len(left[0]), len(right))
            digest.update(f"\n{one} {'/'.join(left)}\n\n{other} {'/'.join(right)}\n".encode())
        else:
            hash_members(digest, self._penguins)
        return "p" + digest.hexdigest()

    def with_cells(self, cells: Mapping[Position, str], penguin: int = 0) -> Self:
        """A copy with that penguin's maze edited, or every penguin's if the rules need one maze.

        >>> Puzzle.mirrored(["..", ".."], ["..", ".."]).with_cells({(0, 0): "#"}).penguins[0].maze
        Maze(['#.', '..'])
        """
        last = len(self.penguins) - 1
        if not hasattr(penguin, "__index__") or not 0 <= operator.index(penguin) <= last:
            raise PuzzleError(f"penguin must be a number from 0 to {last}, not {brief(penguin)}")
        maze = self.penguins[penguin].maze._with_cells(cells)
        members = list(self.penguins)
        for index in range(len(members)) if self._shares_one_maze else [penguin]:
            with ErrorsAt(name_of(self.penguins, index)):
                members[index] = members[index]._in(maze)
        return type(self)(members, self._finish, self._solid, self._order, self._name)

    @property
    def _shares_one_maze(self) -> bool:
        """Whether the rules put all penguins in one maze."""
        return self._solid or self._finish != "goals"

    @property
    def _shares_boards(self) -> bool:
        return self._shares_one_maze

    @property
    def _slides_into_others(self) -> bool:
        return self._solid and self.penguins[0].maze._find(ICE) is not None

    @property
    def _is_mirrored(self) -> bool:
        """Whether the rules and places are the contest's, whatever the mazes hold."""
        try:
            left, right = self.penguins
            return self == Puzzle.mirrored(left.maze, right.maze)
        except ValueError:
            return False

    @property
    def _members(self) -> Members:
        return self.penguins

    @property
    def _keys(self) -> str:
        return self._order

    @property
    def _shape(self) -> tuple[int, int]:
        rows = self._task.grids[0]
        return len(rows), len(rows[0])

    @property
    def _weight(self) -> int:
        weight = 0
        for rows in self._task.grids:
            weight += len(rows) * (len(rows[0]) + 60)
        return weight

    @property
    def _walker_noun(self) -> str:
        return "walker" if any(member._is_crowd for member in self.penguins) else "penguin"

    def _member_name(self, index: int) -> str:
        if self._is_mirrored:
            return f"the {('left', 'right')[index]} penguin"
        return name_of(self.penguins, index)

    def _to_core(self, moves: str) -> str:
        return moves

    def _from_core(self, pressed: str) -> str:
        return pressed

    def _cells_at(self, positions: Any) -> list[Sequence[int]]:
        cells = super()._cells_at(positions)
        if self._solid:
            check_apart(self.penguins, cells, "position")
        return cells

    def _task_at(self, cells: Iterable[Sequence[int]]) -> Task:
        grids, rules = self._task
        walkers = tuple(
            walker._replace(firsts=packed(own))
            if member._is_crowd
            else walker._replace(first=member._place(own[0]))
            for walker, member, own in zip(rules.walkers, self.penguins, cells, strict=True)
        )
        return Task(grids, rules._replace(walkers=walkers))

    def _task_alone(self, index: int, cells: bytes, goals: Sequence[int]) -> Task:
        grids, rules = self._task
        walker = rules.walkers[index]
        walker = walker._replace(firsts=cells, goals=packed(goals) or walker.goals)
        return Task((grids[index],), rules._replace(solid=False, walkers=(walker,)))

    def _with_keys_reversed(self) -> Self:
        return type(self)(self.penguins, self._finish, self._solid, self._order[::-1])

    def _scene_after(self, moves: str, *, own_boards: bool = False) -> "Scene":
        from .staging import scene_of

        return scene_of(self, moves, own_boards=own_boards)

    def _make_task(self) -> Task:
        # Equal mazes become one object, so that the core keeps one copy for all their members.
        shared: dict[Any, Any] = {}
        mazes = [shared.setdefault(member._maze, member._maze) for member in self.penguins]
        pairs = zip(self.penguins, mazes, strict=True)
        walkers = tuple(member._walker(maze._fence_bits, shared) for member, maze in pairs)
        rules = Rules(self._order, FINISH.index(self._finish), self._solid, walkers)
        return Task(tuple(maze._rows for maze in mazes), rules)

    def _value(self) -> tuple[Any, ...]:
        return self.penguins, self._finish, self._solid, self._order

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self._value(), self._name)

    def __str__(self) -> str:
        """Text that `loads` reads back: the contest's, or rows with marks, or else JSON."""
        from .._formats.text_writer import text_of

        return text_of(self)

    def __repr__(self) -> str:
        shapes = list(dict.fromkeys("{}x{}".format(*p.maze.shape) for p in self.penguins))
        return "<Puzzle{}: {} in {}{}{}>".format(
            f" {brief(self._name)}" if self._name else "",
            census(self.penguins),
            ", ".join(shapes) if len(shapes) <= 3 else f"mazes of {len(shapes)} sizes",
            "" if self._finish == "goals" else f", finish={self._finish!r}",
            ", solid" if self._solid else "",
        )


@lru_cache(maxsize=256)
def _mirrored_walk_texts(left_height: int, left_width: int, right_height: int) -> tuple[str, ...]:
    """A batch needs an id for each puzzle, and most have the same shape."""
    walks = _mirrored_walks(left_height, left_width, right_height)
    return tuple(walk_text(*walk) for walk in walks)


def _mirrored_walks(
    left_height: int, left_width: int, right_height: int
) -> tuple[tuple[Position, Position, Controls, AtGoal], ...]:
    """The start, goal, controls and ``at_goal`` of the contest's two penguins."""
    edge = left_width - 1
    return (
        ((left_height - 1, edge), (0, edge), "same", "free"),
        ((right_height - 1, 0), (0, 0), "mirror", "free"),
    )
