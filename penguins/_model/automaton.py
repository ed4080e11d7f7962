"""A walker whose rules are the user's own: a table, or a function that makes one."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, count
from typing import Any, Self

from .._base.errors import PuzzleError, brief, counted
from .._base.progress import Progress, ProgressOption, bar
from .._base.public_name import public
from .._native.task import Table, packed, unpacked
from . import rule
from .base import BaseMember
from .keys import Keys, checked_keys
from .maze import Maze
from .placing import Placing, board_rows, placing_of
from .table import LOSES, is_collection, number_of, numbers_of, packed_table
from .types import Array


@public
class Automaton(BaseMember):
    """A walker with rules of your own. `from_rule` makes one from a function.

    ``table[state][key_index]`` is the next state, or ``None`` where that key loses. A
    ``start`` that is a collection of states makes it a crowd.

    >>> Automaton([[1, 0], [None, 0]], start=0, goals=[1])
    <Automaton: 2 states, 2 keys>
    """

    __slots__ = ("_has_goals", "_is_crowd", "_keys", "_numbers", "_placing", "_states", "_table")
    _table: Table  # All of its value. The rest only names and shows it.
    _has_goals: bool  # False if they were left out, rather than given and empty.
    _states: Sequence[Any]
    _numbers: dict[Any, int] | None  # The inverse of `_states`, made when it is first needed.
    _keys: Keys | None  # Those that its rule was called with.
    _placing: Placing | None
    _is_blocker = False

    def __init__(
        self,
        table: Sequence[Sequence[int | None]] | Array,
        start: int | Iterable[int],
        goals: Iterable[int] | None = None,
    ) -> None:
        entries, _ = packed_table(table)
        self._set_up(entries, len(table), start, goals)

    @classmethod
    def _of_entries(cls, entries: bytes, size: int, start: Any, goals: Any = None) -> Self:
        """From a packed table of ``size`` states that is known to be valid."""
        self = object.__new__(cls)
        self._set_up(entries, size, start, goals)
        return self

    def _set_up(self, entries: bytes, size: int, start: Any, goals: Any) -> None:
        self._has_goals = goals is not None
        if self._has_goals and not is_collection(goals):
            raise PuzzleError(f"goals must be a list or set of states, not {brief(goals)}")
        flags = bytearray(size)
        for goal in numbers_of(goals, size, "a goal") if self._has_goals else ():
            flags[goal] = 1
        self._is_crowd = is_collection(start)
        if not self._is_crowd:
            self._table = Table(entries, number_of(start, size, "the start"), bytes(flags))
        elif starts := numbers_of(start, size, "a start"):
            self._table = Table(entries, starts[0], bytes(flags), packed(starts))
        else:
            raise PuzzleError("a crowd needs at least one start")
        self._states = range(size)
        self._numbers = self._keys = self._placing = None

    @classmethod
    def from_rule(
        cls,
        step: Callable[[Any, str], Any],
        keys: Sequence[str],
        *,
        start: Hashable = None,
        starts: Iterable[Hashable] | None = None,
        goals: Iterable[Hashable] | Callable[[Any], object] | None = None,
        board: str | Iterable[str] | Maze | None = None,
        place: Callable[[Any], Any] | None = None,
        max_states: int = 1_000_000,
        progress: ProgressOption = None,
    ) -> Self:
        """Build the table by calling ``step(state, key)`` once for each reachable state and key.

        ``step`` returns the next state, which is any hashable value, or ``None`` where the key
        loses. Give ``start``, or ``starts`` for a crowd. ``goals`` is a collection of states, or a
        function that says whether one is a goal. With a ``board`` of rows it can be drawn and
        played: ``place(state)`` is then the walker's (row, column), or a list of that and the cells
        of further pieces, and by default the state itself. ``keys`` are letters or words. Past
        ``max_states`` it raises `PuzzleError`, and ``progress`` is true for a bar.

        >>> doubler = Automaton.from_rule(lambda n, key: (n * 2 + int(key)) % 5, "01", start=3)
        >>> doubler.states
        (3, 1, 2, 4, 0)
        """
        for name, function in (("step", step), ("place", place or step)):
            if not callable(function):
                raise PuzzleError(f"{name} must be a function, not {brief(function)}")
        if place and board is None:
            raise PuzzleError("place says where a state lies on the board, so give a board too")
        rows = None if board is None else board_rows(board)
        keys, firsts = checked_keys(keys), rule.first_states(start, starts)
        max_states = rule.checked_max_states(max_states)
        if progress and not callable(progress):
            with bar(unit=" states") as meter:

                def show(figures: Progress) -> None:
                    meter.update(figures.states - meter.n)

                numbers, entries = rule.explore(step, keys, firsts, max_states, show)
        else:
            numbers, entries = rule.explore(step, keys, firsts, max_states, progress or None)
        goal_cells = None if goals is None else compress(count(), rule.goal_flags(goals, numbers))
        start_cells = 0 if starts is None else range(len(firsts))
        self = cls._of_entries(entries, len(numbers), start_cells, goal_cells)
        self._states, self._keys = tuple(numbers), keys
        if rows:
            places = rule.each_answer(place, "place", self._states) if place else self._states
            self._placing = placing_of(rows, self._states, places)
        return self

    @property
    def table(self) -> tuple[tuple[int | None, ...], ...]:
        """For each state and key, the number of the next state, or ``None`` where the key loses."""
        entries = [None if to == LOSES else to for to in memoryview(self._table.next).cast("i")]
        width = self._key_count
        return tuple(zip(*(entries[key::width] for key in range(width)), strict=True))

    @property
    def states(self) -> Sequence[Any]:
        """In the table's order. ``table``, ``start`` and ``goals`` hold indices into these."""
        return self._states

    @property
    def start(self) -> int | frozenset[int]:
        """The number of its first state, or for a crowd a frozenset of those."""
        return frozenset(self._start_cells) if self._is_crowd else self._table.start

    @property
    def goals(self) -> frozenset[int]:
        """The numbers of its goal states."""
        return frozenset(self._goal_cells)

    @property
    def board(self) -> tuple[str, ...] | None:
        """The rows that it is drawn on."""
        return self._placing and self._placing.rows

    @property
    def _key_count(self) -> int:
        return len(unpacked(self._table.next)) // len(self._states)

    @property
    def _start_cells(self) -> Sequence[int]:
        return unpacked(self._table.starts) or (self._table.start,)

    @property
    def _goal_cells(self) -> Sequence[int]:
        return list(compress(count(), self._table.goals))

    def _place(self, cell: int) -> Any:
        return self._states[cell]

    def _pieces(self, cell: int) -> Sequence[tuple[int, int]]:
        return self._placing.places[cell] if self._placing else ()

    @property
    def _goal_places(self) -> Sequence[tuple[int, int]]:
        return self._placing.goal_places(self._table.goals) if self._placing else ()

    @property
    def _board(self) -> tuple[tuple[str, ...], bytes]:
        return self.board or (), b""

    def _cells_at(self, position: Any) -> Sequence[int]:
        if not self._is_crowd:
            return [self._number_of(position, "the position")]
        if not is_collection(position):
            raise PuzzleError(f"positions must be a collection of states, not {brief(position)}")
        if cells := {self._number_of(state, "a position") for state in position}:
            return sorted(cells)
        raise PuzzleError("a crowd needs at least one position")

    def _number_of(self, state: Any, what: str) -> int:
        if isinstance(self._states, range):
            return number_of(state, len(self._states), what)
        if self._numbers is None:
            self._numbers = dict(zip(self._states, count()))
        try:
            return self._numbers[state]
        except (KeyError, TypeError):
            raise PuzzleError(
                f"{what} is {brief(state)}, which is none of the states that its rule reaches"
            ) from None

    def _standing(self) -> bytes:
        return b"\1" * len(self._states)

    def _laid_out(self, values: Iterable[Any]) -> Iterable[Any]:
        return values

    def _on_board(self, distances: Any) -> Any:
        """A cell that several states share has the least of their distances."""
        if not self._placing:
            return ()
        least: dict[tuple[int, int], int] = {}
        for places, distance in zip(self._placing.places, distances, strict=True):
            if distance is not None:
                least[places[0]] = min(distance, least.get(places[0], distance))
        rows = self._placing.rows
        return tuple(
            tuple(least.get((y, x)) for x in range(len(row))) for y, row in enumerate(rows)
        )

    @property
    def _likeness(self) -> Hashable:
        return self._table.next, self._table.goals

    def __eq__(self, other: object) -> bool:
        return self._table == other._table if isinstance(other, Automaton) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._table)

    def __reduce__(self) -> tuple[Any, ...]:
        start = list(self._start_cells) if self._is_crowd else self._table.start
        goals = self._goal_cells if self._has_goals else None
        placing = self._placing and tuple(self._placing)
        return type(self), (self.table, start, goals), (self._states, self._keys, placing)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._states, self._keys, placing = state
        self._placing = placing and Placing(*placing)

    def __repr__(self) -> str:
        crowd = f", {counted(len(self._start_cells), 'start')}" if self._is_crowd else ""
        size = f"{counted(len(self._states), 'state')}, {counted(self._key_count, 'key')}"
        return f"<Automaton: {size}{crowd}>"
