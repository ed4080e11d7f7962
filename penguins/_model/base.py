"""What the rest of the package knows of a puzzle, whether it holds penguins or automata.

A *cell* is the core's number for where a walker is: row * width + column in a maze, and the row of
the table in an automaton. A *position* is the user's word for it: a (row, column), or a state.
"""

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._native.alphabet import MAX_MEMBERS, MAX_WALKERS
from .._native.task import AnyTask
from .drawable import Drawable
from .keys import Keys
from .types import Finish

if TYPE_CHECKING:
    from .._render.scene import Scene

# Where a puzzle came from: the fields of a record that name its series or file, and its number
# there. Like the name, it is no part of the puzzle's value.
Origin: TypeAlias = tuple[dict[str, Any], int]


class BaseMember:
    """A penguin, a crowd or an automaton."""

    __slots__ = ()
    _is_crowd: bool
    _is_blocker: bool

    @property
    def _start_cells(self) -> Sequence[int]:
        """In rising order, as are the goals."""
        raise NotImplementedError

    @property
    def _goal_cells(self) -> Sequence[int]:
        raise NotImplementedError

    def _place(self, cell: int) -> Any:
        """The position of a cell."""
        raise NotImplementedError

    def _pieces(self, cell: int) -> Sequence[tuple[int, int]]:
        """Where a picture shows a walker on that cell, and then any further pieces of it.

        It is empty for an automaton that has no board.
        """
        return [self._place(cell)]

    @property
    def _goal_places(self) -> Sequence[tuple[int, int]]:
        """Where its goals are shown."""
        return list(map(self._place, self._goal_cells))

    @property
    def _board(self) -> tuple[tuple[str, ...], bytes]:
        """The rows that it is shown on, if it has any, and their fences."""
        raise NotImplementedError

    @property
    def _leaves(self) -> bool:
        """Whether a walker that has reached a goal is gone from the board."""
        return False

    def _cells_at(self, position: Any) -> Sequence[int]:
        """The cells of a position that a user gave, which for a crowd is a collection."""
        raise NotImplementedError

    def _standing(self) -> bytes:
        """A flag for each cell: whether a walker can be there."""
        raise NotImplementedError

    def _laid_out(self, values: Iterable[Any]) -> Iterable[Any]:
        """A value for each cell, in rows if the cells are."""
        raise NotImplementedError

    def _on_board(self, distances: Any) -> Any:
        """Its distances as rows to shade its board with, or ``()`` if it has none."""
        return distances

    @property
    def _likeness(self) -> Hashable:
        """Members for which this is equal have the same distance from every cell."""
        raise NotImplementedError


class BasePuzzle(Drawable):
    """Members that obey the same keys: an immutable value, checked once when it is made."""

    __slots__ = ("_finish", "_name", "_origin", "_task")
    _finish: Finish
    _name: str
    _origin: Origin | None
    _task: Any  # A subclass says which of `AnyTask`.

    # Whether the members walk in mazes. Only then is an answer the contest's output.
    _has_mazes: ClassVar[bool]
    # For messages: what the members are, where they meet, and the reason of a `Loss` by a fall.
    _MEMBERS: ClassVar[str]
    _MEETING: ClassVar[str]
    _FALL: ClassVar[str]

    @property
    def finish(self) -> Finish:
        """When it is solved: ``"goals"``, ``"cover"`` or ``"meet"``."""
        return self._finish

    @property
    def name(self) -> str:
        """Its label, which counts for neither equality nor the id."""
        return self._name

    @property
    def id(self) -> str:
        """A digest that is equal for equal puzzles, in every release."""
        raise NotImplementedError

    @property
    def _members(self) -> Sequence[BaseMember]:
        raise NotImplementedError

    @property
    def _keys(self) -> Keys:
        """In the order that breaks ties."""
        raise NotImplementedError

    @property
    def _shape(self) -> tuple[int, int]:
        """The height and width of the first maze or table, for a record."""
        raise NotImplementedError

    @property
    def _weight(self) -> int:
        """Roughly the bytes that its mazes or tables hold."""
        raise NotImplementedError

    @property
    def _shares_boards(self) -> bool:
        """Whether members with equal boards belong on one."""
        return True

    @property
    def _slides_into_others(self) -> bool:
        """Whether a walker may need another to stop it, so that its way alone says nothing."""
        return False

    @property
    def _walker_noun(self) -> str:
        return "walker"

    def _member_name(self, index: int) -> str:
        """What a message calls a member."""
        raise NotImplementedError

    def _to_core(self, moves: Keys) -> str:
        """Keys as the core takes them, one character each."""
        raise NotImplementedError

    def _from_core(self, pressed: str) -> Keys:
        raise NotImplementedError

    def _task_at(self, cells: Iterable[Sequence[int]]) -> AnyTask:
        """Its task, with each member's walkers on those cells."""
        raise NotImplementedError

    def _task_alone(self, index: int, cells: bytes, goals: Sequence[int]) -> AnyTask:
        """One member with walkers on those packed cells, and those goals if any are given."""
        raise NotImplementedError

    def _with_keys_reversed(self) -> Self:
        """The same puzzle, but that its answer is the largest of the shortest strings."""
        raise NotImplementedError

    def _scene_after(self, moves: Keys, *, own_boards: bool = False) -> "Scene":
        """The keys must not go on after a loss. With ``own_boards`` no two members share one."""
        raise NotImplementedError

    def _value(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _scene(self) -> "Scene":
        return self._scene_after(self._keys[:0])

    def _marked_boards(self, visited: Iterable[Iterable[int]]) -> tuple[list[str], ...]:
        """The grids of a replay where the core marks none, from each member's cells."""
        return ()

    def _cells_to_cover(self) -> list[int]:
        """Under ``"cover"`` any member's goal will do for any walker. Otherwise this is empty."""
        if self._finish != "cover":
            return []
        return sorted({cell for member in self._members for cell in member._goal_cells})

    def _cells_at(self, positions: Any) -> list[Sequence[int]]:
        """The cells of each member, from the positions that a user gave for a hint."""
        count = len(self._members)
        given = list(islice(positions, count + 1)) if hasattr(positions, "__iter__") else []
        if len(given) != count:
            raise PuzzleError(
                f"hint takes one position for each of the {count} {self._MEMBERS}, "
                f"not {brief(positions)}"
            )
        cells = []
        for index, (member, position) in enumerate(zip(self._members, given, strict=True)):
            try:
                cells.append(member._cells_at(position))
            except PuzzleError:
                with ErrorsAt(self._member_name(index)):
                    raise
        check_walkers(sum(map(len, cells)))
        return cells

    def _with_origin(self, origin: Origin | None) -> Self:
        """A copy whose records say where it came from."""
        copy = object.__new__(type(self))
        for slot in _slots_of(type(self).__mro__):
            setattr(copy, slot, getattr(self, slot))
        copy._origin = origin
        return copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BasePuzzle):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())


@cache
def _slots_of(classes: tuple[type, ...]) -> list[str]:
    return [slot for base in classes for slot in vars(base).get("__slots__", ())]


def listed(members: Iterable[object], what: str) -> tuple[object, ...]:
    """The members, unless they are too many. There may be no end to them."""
    found = tuple(islice(members, MAX_MEMBERS + 1))
    if len(found) > MAX_MEMBERS:
        raise PuzzleError(f"a puzzle has at most {MAX_MEMBERS:,} {what}")
    return found


def check_walkers(count: int) -> None:
    if count > MAX_WALKERS:
        raise PuzzleError(f"a puzzle has at most {MAX_WALKERS:,} walkers in all, not {count:,}")


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise PuzzleError(f"name must be a string, not {brief(name)}")
    return str(name)


def require_any_puzzle(puzzle: object, caller: str) -> None:
    if not isinstance(puzzle, BasePuzzle):
        raise PuzzleError(f"{caller} takes a Puzzle, not {brief(puzzle)}; {remedy_for(puzzle)}")


def remedy_for(given: object) -> str:
    """How to get a puzzle from what was given in its place."""
    is_text = isinstance(given, bytes) or (isinstance(given, str) and "\n" in given)
    if is_text:
        return "penguins.loads(text) reads one from a text"
    if isinstance(given, str | os.PathLike):
        return "penguins.load(path) reads one from a file"
    first = given[0] if isinstance(given, list | tuple) and given else None
    if isinstance(given, Iterator):
        return "take one from an iterator with next(...), or give it to solve_many"
    if isinstance(first, BasePuzzle):
        return "take one from a list by its index, or give the list to solve_many"
    if isinstance(given, BaseMember) or isinstance(first, BaseMember):
        return "put a list of walkers into Puzzle(...) or AutomataPuzzle(..., keys)"
    return (
        "Puzzle.mirrored(left, right) makes one from two grids, and "
        "Puzzle([Penguin(grid, start, goal)]) from one; penguins.loads reads rows with S and G"
    )


def require_mazes(puzzle: Any, caller: str) -> None:
    require_any_puzzle(puzzle, caller)
    if not puzzle._has_mazes:
        raise PuzzleError(f"{caller} works on mazes, and an AutomataPuzzle has none")
