"""Walkers whose rules are tables that the user writes, and puzzles made of them."""

import operator
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._base.errors import PuzzleError, brief, choice, counted
from .._base.public_name import public
from .._native.alphabet import FINISH
from .._native.task import AutomataTask, Table, packed, unpacked
from .joint_rules import check_walkers, listed

MAX_STATES = 1 << 24
MAX_KEYS = 64


def state_of(value: Any, count: int, what: str) -> int:
    try:
        # A list of flags, given as the goals, must not pass for the states 0 and 1.
        if not isinstance(value, bool) and 0 <= (state := operator.index(value)) < count:
            return state
    except TypeError:
        pass
    raise PuzzleError(f"{what} is {brief(value)}, but the states are 0 to {count - 1}")


def _length(items: Any, what: str, most: int, unit: str) -> int:
    try:
        if isinstance(items, str | Mapping | set | frozenset):
            raise TypeError
        count = len(items)
    except TypeError:
        raise PuzzleError(f"{what} must be a list, not {brief(items)}") from None
    if not 1 <= count <= most:
        raise PuzzleError(f"{what} has {count:,} {unit}, but must have 1 to {most:,}")
    return count


@public
class Automaton:
    """A walker with rules of your own.

    ``table[state][key_index]`` is the next state, or ``None`` where that key loses. A
    ``start`` that is a collection of states makes it a crowd.

    >>> Automaton([[1, 0], [None, 0]], start=0, goals=[1])
    <Automaton: 2 states, 2 keys>
    """

    __slots__ = ("_goals", "_key_count", "_next", "_start", "_starts")
    _is_blocker = False

    def __init__(
        self,
        table: Sequence[Sequence[int | None]],
        start: int | Iterable[int],
        goals: Iterable[int] = (),
    ) -> None:
        count = _length(table, "the table", MAX_STATES, "states")
        entries = array("i")
        for state, row in enumerate(table):
            width = _length(row, f"table[{state}]", MAX_KEYS, "keys")
            if state == 0:
                self._key_count = width
            if width != self._key_count:
                raise PuzzleError(
                    f"table[{state}] has {width} keys, but table[0] has {self._key_count}"
                )
            for key, target in enumerate(row):
                if target is None:
                    target = -1
                elif type(target) is not int or not 0 <= target < count:
                    target = state_of(target, count, f"table[{state}][{key}]")
                entries.append(target)
        if not hasattr(goals, "__iter__") or (isinstance(goals, str) and goals):
            raise PuzzleError(f"goals must be a list or set of states, not {brief(goals)}")
        flags = bytearray(count)
        for goal in goals:
            flags[state_of(goal, count, "a goal")] = 1
        self._next, self._goals = entries.tobytes(), bytes(flags)
        is_crowd = (
            hasattr(start, "__iter__")
            and getattr(start, "ndim", None) != 0
            and not isinstance(start, str)
        )
        self._starts = self._states(start, "start") if is_crowd else b""
        self._start = unpacked(self._starts)[0] if is_crowd else state_of(start, count, "the start")

    def _states(self, states: Any, noun: str) -> bytes:
        """A collection of its states, packed. A message calls one of them ``noun``."""
        if isinstance(states, str) or not hasattr(states, "__iter__"):
            raise PuzzleError(f"{noun}s must be a collection of states, not {brief(states)}")
        found = {state_of(state, len(self._goals), f"a {noun}") for state in states}
        if not found:
            raise PuzzleError(f"a crowd needs at least one {noun}")
        return packed(sorted(found))

    @property
    def table(self) -> tuple[tuple[int | None, ...], ...]:
        flat = [None if target < 0 else target for target in memoryview(self._next).cast("i")]
        width = self._key_count
        return tuple(tuple(flat[at : at + width]) for at in range(0, len(flat), width))

    @property
    def start(self) -> int | frozenset[int]:
        return frozenset(self._start_cells) if self._is_crowd else self._start

    @property
    def _is_crowd(self) -> bool:
        return bool(self._starts)

    @property
    def _start_cells(self) -> Sequence[int]:
        return unpacked(self._starts) or (self._start,)

    @property
    def _goal_cells(self) -> Sequence[int]:
        return [state for state, flag in enumerate(self._goals) if flag]

    def _place(self, state: int) -> int:
        """A state is to an automaton what both a cell and its position are to a penguin."""
        return state

    @property
    def goals(self) -> frozenset[int]:
        return frozenset(self._goal_cells)

    def _value(self) -> Table:
        return Table(self._next, self._start, self._goals, self._starts)

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Automaton) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Any, ...]:
        start = list(self._start_cells) if self._is_crowd else self._start
        return type(self), (self.table, start, self._goal_cells)

    def __repr__(self) -> str:
        crowd = f", {counted(len(self._start_cells), 'start')}" if self._is_crowd else ""
        return f"<Automaton: {len(self._goals)} states, {self._key_count} keys{crowd}>"


@public
class AutomataPuzzle:
    """Automata that obey the same keys. It is solved, replayed and analysed as a `Puzzle` is.

    ``keys`` has one character for each column of the tables, and its order breaks ties. With
    ``finish="meet"`` all walkers must be in one state, and the goals are not looked at. That and
    ``"cover"`` need equal tables.

    >>> AutomataPuzzle([Automaton([[1, 0], [0, 0]], start=range(2))], "ab", finish="meet")
    <AutomataPuzzle: 1 automaton, keys 'ab', finish='meet'>
    """

    __slots__ = ("_finish", "_keys", "_members", "_task")

    def __init__(
        self, automata: Iterable[Automaton], keys: Sequence[str], finish: str = "goals"
    ) -> None:
        self._keys = "".join(_letters(keys))
        self._finish = choice(finish, FINISH, "finish")
        if not hasattr(automata, "__iter__"):
            raise PuzzleError(f"automata must be a list of Automaton, not {brief(automata)}")
        members, tables = [], []
        shared: dict[bytes, bytes] = {}  # The core knows equal tables by their being one object.
        for index, member in enumerate(listed(automata, "automata")):
            if not isinstance(member, Automaton):
                raise PuzzleError(f"automaton {index} must be an Automaton, not {brief(member)}")
            if member._key_count != len(self._keys):
                raise PuzzleError(
                    f"automaton {index} has a table for {member._key_count} keys, "
                    f"but there are {len(self._keys)} keys"
                )
            table, goals = (shared.setdefault(part, part) for part in (member._next, member._goals))
            members.append(member)
            tables.append(Table(table, member._start, goals, member._starts))
            if finish != "goals" and table is not tables[0].next:
                raise PuzzleError(
                    f"finish={finish!r} needs equal tables, "
                    f"but that of automaton {index} differs from that of automaton 0"
                )
        if not members:
            raise PuzzleError("there must be at least one automaton")
        check_walkers(sum(len(member._start_cells) for member in members))
        self._members = tuple(members)
        self._task = AutomataTask(tuple(tables), len(self._keys), FINISH.index(finish))

    @property
    def automata(self) -> tuple[Automaton, ...]:
        return self._members

    @property
    def keys(self) -> str:
        return self._keys

    @property
    def finish(self) -> str:
        return self._finish

    def _member_name(self, index: int) -> str:
        return f"automaton {index}"

    def _value(self) -> tuple[Any, ...]:
        return self._members, self._keys, self._finish

    def __eq__(self, other: object) -> bool:
        return (
            self._value() == other._value() if isinstance(other, AutomataPuzzle) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._value()

    def __repr__(self) -> str:
        count = counted(len(self._members), "automaton").replace("automatons", "automata")
        finish = "" if self._finish == "goals" else f", finish={self._finish!r}"
        return f"<AutomataPuzzle: {count}, keys {self._keys!r}{finish}>"


def _letters(keys: Any) -> list[str]:
    letters = list(keys) if isinstance(keys, str) else keys
    _length(letters, "keys", MAX_KEYS, "keys")
    letters = list(letters)
    for index, letter in enumerate(letters):
        if not isinstance(letter, str) or len(letter) != 1:
            raise PuzzleError(f"key {index} must be one character, not {brief(letter)}")
        if (first := letters.index(letter)) != index:
            raise PuzzleError(f"keys {first} and {index} are both {letter!r}")
    return letters
