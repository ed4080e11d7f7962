"""The same search, over tables that the user writes."""

import operator
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from .._base.errors import PuzzleError, brief
from .._base.public_name import public
from .._model.puzzle import MAX_PENGUINS
from .._native.outcome import MOVES, SOLVED, Outcome
from .._native.search import Options, ProgressOption, search
from .._native.task import AutomataTask, Table

MAX_STATES = 1 << 24
MAX_KEYS = 64


def _state(value: Any, count: int, what: str) -> int:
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

    ``table[state][key_index]`` is the next state, or ``None`` where that key loses.

    >>> Automaton([[1, 0], [None, 0]], start=0, goals=[1])
    <Automaton: 2 states, 2 keys>
    """

    __slots__ = ("_goals", "_key_count", "_next", "_start")

    def __init__(
        self, table: Sequence[Sequence[int | None]], start: int, goals: Iterable[int]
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
                    target = _state(target, count, f"table[{state}][{key}]")
                entries.append(target)
        if not hasattr(goals, "__iter__"):
            raise PuzzleError(f"goals must be a list or set of states, not {brief(goals)}")
        flags = bytearray(count)
        for goal in goals:
            flags[_state(goal, count, "a goal")] = 1
        self._next, self._goals = entries.tobytes(), bytes(flags)
        self._start = _state(start, count, "the start")

    @property
    def table(self) -> tuple[tuple[int | None, ...], ...]:
        flat = [None if target < 0 else target for target in memoryview(self._next).cast("i")]
        width = self._key_count
        return tuple(tuple(flat[at : at + width]) for at in range(0, len(flat), width))

    @property
    def start(self) -> int:
        return self._start

    @property
    def goals(self) -> frozenset[int]:
        return frozenset(state for state, flag in enumerate(self._goals) if flag)

    def _value(self) -> Table:
        return Table(self._next, self._start, self._goals)

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Automaton) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.table, self._start, sorted(self.goals))

    def __repr__(self) -> str:
        return f"<Automaton: {len(self._goals)} states, {self._key_count} keys>"


class _Moves(NamedTuple):
    steps: int
    moves: str


@public
class AutomataSolution(_Moves):
    """What `solve_automata` returns: the tuple ``(steps, moves)``."""

    @cached_property
    def lower_bound(self) -> int:
        """No string is shorter. It equals ``steps`` exactly when that length is proved."""
        return self.steps


def solve_automata(
    automata: Iterable[Automaton],
    keys: Sequence[str],
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> AutomataSolution | None:
    """The shortest string that puts every automaton in a goal state at once, or ``None``.

    ``keys`` has one character for each column of the tables, and its order breaks ties.

    >>> clocks = [Automaton([[(s + 1) % n, (s + 2) % n] for s in range(n)], 0, [n - 1])
    ...           for n in (2, 3)]
    >>> solve_automata(clocks, "ab")
    AutomataSolution(steps=3, moves='abb')
    """
    letters = _letters(keys)
    if not hasattr(automata, "__iter__"):
        raise PuzzleError(f"automata must be a list of Automaton, not {brief(automata)}")
    walkers = list(islice(automata, MAX_PENGUINS + 1))
    if not 1 <= len(walkers) <= MAX_PENGUINS:
        raise PuzzleError(f"there must be 1 to {MAX_PENGUINS} automata")
    for index, automaton in enumerate(walkers):
        if not isinstance(automaton, Automaton):
            raise PuzzleError(f"automaton {index} must be an Automaton, not {brief(automaton)}")
        if automaton._key_count != len(letters):
            raise PuzzleError(
                f"automaton {index} has a table for {automaton._key_count} keys, "
                f"but there are {len(letters)} keys"
            )
    task = AutomataTask(tuple(automaton._value() for automaton in walkers), len(letters))

    def solution_of(outcome: Outcome) -> AutomataSolution:
        steps, key_indices = outcome.answer
        solution = AutomataSolution(steps, key_indices.translate(letters))
        solution.lower_bound = outcome.lower_bound
        return solution

    options = Options.checked(engine, timeout, max_memory, threads)
    outcome = search(task, MOVES, options, progress, solution_of)
    return solution_of(outcome) if outcome.status == SOLVED else None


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
