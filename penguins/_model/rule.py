"""Turning a user's function into a table, by calling it for every state that can be reached."""

import operator
from array import array
from collections.abc import Callable, Mapping, Set
from enum import Enum
from numbers import Real
from time import perf_counter
from typing import Any

from .._base.errors import PuzzleError, brief
from .._base.progress import Progress
from .keys import Keys
from .table import LOSES, MAX_STATES, is_collection

REPORT_SECONDS = 0.05


def explore(
    step: Callable[[Any, str], Any],
    keys: Keys,
    starts: list[Any],
    max_states: int,
    report: Callable[[Progress], object] | None,
) -> tuple[dict[Any, int], bytes]:
    """The number of each state, in the order in which they are met, and the table's entries."""
    states = list(starts)  # It is the queue too, and grows as the loop goes through it.
    numbers = {state: number for number, state in enumerate(states)}
    entries, found = array("i"), len(states)
    began = reported = perf_counter()
    for state in states:
        if found > max_states:
            raise PuzzleError(
                f"the rule reaches more states than max_states={max_states:,}, such as "
                f"{brief(states[-1])}. Raise max_states, or see whether a state grows without end"
            )
        for key in keys:
            try:
                after = step(state, key)
            except Exception as error:
                error.add_note(f"step was given the state {brief(state)} and the key {key!r}")
                raise
            if after is None:
                entries.append(LOSES)
                continue
            try:
                number = numbers.setdefault(after, found)
            except TypeError:
                raise _unhashable(f"step({brief(state)}, {key!r})", after) from None
            if number == found:
                states.append(after)
                found += 1
            entries.append(number)
        if report and (now := perf_counter()) > reported + REPORT_SECONDS:
            reported = now
            report(Progress(0, found, entries.itemsize * len(entries), now - began))
    if report:
        report(Progress(0, found, entries.itemsize * len(entries), perf_counter() - began))
    return numbers, entries.tobytes()


def checked_max_states(value: Any) -> int:
    if not isinstance(value, Real) or not 1 <= float(value) <= MAX_STATES:
        raise PuzzleError(f"max_states must be from 1 to {MAX_STATES:,}, not {brief(value)}")
    return int(float(value))


def first_states(start: Any, starts: Any) -> list[Any]:
    """The start, or the starts in an order that is the same in every process."""
    if (start is None) == (starts is None):
        raise PuzzleError("give either start, which is one state, or starts for a crowd")
    if starts is None:
        return _distinct([start], "start")
    if not is_collection(starts):
        raise PuzzleError(f"starts must be a collection of states, not {brief(starts)}")
    found = _distinct(starts, "a start")
    if not found:
        raise PuzzleError("a crowd needs at least one start, but starts is empty")
    try:
        ordered = sorted(found)
        if all(map(operator.lt, ordered, ordered[1:])):  # Sets are sorted by no total order.
            return ordered
    except TypeError:
        pass
    ordered = sorted(found, key=_rank)
    ranks = list(map(_rank, ordered))
    if isinstance(starts, Set) and any(map(operator.eq, ranks, ranks[1:])):
        raise PuzzleError(
            f"starts such as {brief(found[0])} have no order that is the same in every process: "
            "give them as a list"
        )
    return ordered


def _rank(value: Any, depth: int = 3) -> tuple[int, Any]:
    """A key that sorts states of any types. It looks that deep into objects, which may link up."""
    if isinstance(value, Real):
        return 0, value
    if isinstance(value, str):
        return 1, value
    if isinstance(value, tuple | list):
        return 2, [_rank(part, depth) for part in value]
    if isinstance(value, Set | Mapping):
        parts = value.items() if isinstance(value, Mapping) else value
        return 3, sorted(_rank(part, depth) for part in parts)
    if isinstance(value, Enum) or not depth or (inside := object.__getstate__(value)) is None:
        text = repr(value)
        inside = "" if " at 0x" in text else text  # An address differs between processes.
    return 4, (type(value).__qualname__, _rank(inside, depth - 1))


def goal_flags(goals: Any, numbers: dict[Any, int]) -> bytes:
    """One byte for each state."""
    if callable(goals) and not is_collection(goals):
        return bytes(map(bool, each_answer(goals, "goals", numbers)))
    if not is_collection(goals):
        raise PuzzleError(
            f"goals must be a collection of states, such as [{brief(goals)}], or a function"
        )
    flags = bytearray(len(numbers))
    for goal in _distinct(goals, "a goal"):
        if goal in numbers:
            flags[numbers[goal]] = 1
    if isinstance(goals, tuple | frozenset) and goals in numbers and not any(flags):
        raise PuzzleError(f"goals is the one state {brief(goals)}: write [{brief(goals)}]")
    return bytes(flags)


def each_answer(function: Callable[[Any], Any], name: str, states: Any) -> list[Any]:
    """What a user's function says of each state."""
    answers = []
    for state in states:
        try:
            answers.append(function(state))
        except Exception as error:
            error.add_note(f"{name} was given the state {brief(state)}")
            raise
    return answers


def _distinct(states: Any, what: str) -> list[Any]:
    found: dict[Any, None] = {}
    for state in states:
        if state is None:
            raise PuzzleError(f"{what} is None, which is no state: it says that a key loses")
        try:
            found[state] = None
        except TypeError:
            raise _unhashable(what, state) from None
    return list(found)


def _unhashable(what: str, value: object) -> PuzzleError:
    return PuzzleError(
        f"{what} is {brief(value)}, but a state must be hashable: "
        "use a tuple for a list, and a frozenset for a set"
    )
