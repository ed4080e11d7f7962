"""The text of reset-word programs: the numbers of keys and of states, and then the table."""

import re
from typing import Any

from .._base.errors import PuzzleError, brief, counted
from .._model.keys import MAX_KEYS
from .._model.table import LOSES, MAX_STATES
from .._text.limits import whole_number
from .._text.source import Source


def read(source: Source) -> list[Any]:
    """Each automaton begins a line, so that a missing number cannot shift those that follow."""
    from .._model.automata import AutomataPuzzle  # Reading mazes starts sooner without it.

    puzzles = []
    lines = ((number, line.split()) for number, line in source.lines())
    for first, words in lines:
        keys, states = _header(first, words)
        wanted = (
            f"the table that begins at line {first} has {counted(keys * states, 'number', ',')}"
        )
        number, entries = first, _entries(first, words[2:], states)
        while len(entries) < keys * states:
            if (following := next(lines, None)) is None:
                found = counted(len(entries), "number")
                raise PuzzleError(f"line {number}: the text ends after {found}, but {wanted}")
            number, words = following
            entries += _entries(number, words, states)
        if len(entries) > keys * states:
            raise PuzzleError(f"line {number} ends with number {len(entries):,}, but {wanted}")
        puzzles.append(AutomataPuzzle._reset(entries, keys))
    return puzzles


def is_whole(source: Source) -> bool:
    """Whether it reads without a fault. Other numbers may do so too, so that proves nothing."""
    try:
        return bool(re.match(r"\s*+\d", source.text) and read(source))
    except PuzzleError:
        return False


def _header(line: int, words: list[str]) -> tuple[int, int]:
    keys, states = map(whole_number, [*words, ""][:2])
    if not keys or not states or keys > MAX_KEYS or states > MAX_STATES:
        raise PuzzleError(
            f"line {line}: expected the number of keys, from 1 to {MAX_KEYS}, and of states, from "
            f"1 to {MAX_STATES:,}, but found {brief(' '.join(words[:2]))}"
        )
    return keys, states


def _entries(line: int, words: list[str], states: int) -> list[int]:
    entries = []
    for word in words:
        entry = whole_number(word)
        if entry is None or entry >= states:
            raise PuzzleError(
                f"line {line}: {brief(word)} is none of the states, which are 0 to {states - 1}"
            )
        entries.append(entry)
    return entries


def write(puzzle: Any, number: int | None) -> str:
    if reason := _why_not(puzzle):
        which = "this puzzle" if number is None else f"puzzle {number}"
        raise PuzzleError(f"the reset format cannot express {which}: {reason}. JSON can")
    states, keys = puzzle._shape
    return f"{keys} {states}\n{' '.join(map(str, _table_of(puzzle)))}\n"


def _table_of(puzzle: Any) -> list[int]:
    return memoryview(puzzle._task.tables[0].next).cast("i").tolist()


def _why_not(puzzle: Any) -> str | None:
    if puzzle._has_mazes or len(puzzle.automata) > 1:
        return "it is not one automaton"
    if puzzle.finish != "meet" or len(puzzle.automata[0]._start_cells) < puzzle._shape[0]:
        return 'it does not start in every state, with finish="meet"'
    return "a key of its table loses" if LOSES in _table_of(puzzle) else None
