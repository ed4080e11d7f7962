"""Reading a person's own answer, in any of the forms that `check` takes."""

import re
from typing import Any, NamedTuple

from .._base.errors import PuzzleError, brief
from .._model.base import BasePuzzle
from .._model.keys import Keys, are_keys, keys_in
from .._native.alphabet import CELLS, VISITED
from .._text.layout import side_by_side


class Answer(NamedTuple):
    length: str | None
    moves: Keys | None  # None claims that the puzzle is unsolvable.
    grid_lines: list[tuple[int, str]]  # Each with its line number.
    needs_grids: bool = False  # The contest's output has its grids. Other answers need none.


def read_answer(puzzle: BasePuzzle, answer: Any) -> Answer:
    if _is_steps_and_moves(answer):
        steps, moves = answer
        if steps == -1 and not moves:
            return Answer(None, None, [])
        return Answer(f"{steps:d}", keys_in(moves or "", puzzle._keys), [])
    return _read_output(answer) if puzzle._has_mazes else _read_own_keys(answer, puzzle._keys)


def _is_steps_and_moves(answer: Any) -> bool:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        return False
    steps, moves = answer
    return hasattr(steps, "__index__") and (isinstance(moves, str | None) or _is_listed(moves))


def _is_listed(moves: Any) -> bool:
    return isinstance(moves, tuple | list) and all(isinstance(key, str) for key in moves)


def _text_of(answer: Any) -> str:
    if answer is None or (isinstance(answer, int) and answer == -1):
        return "-1"
    if isinstance(answer, bytes | bytearray):
        return answer.decode("utf-8", "replace")
    if isinstance(answer, str):
        return answer
    try:
        steps, moves, grids = answer
        return "\n".join([f"{steps:d}", moves, *side_by_side(grids)])
    except (TypeError, ValueError, LookupError):
        raise PuzzleError(
            "an answer is a key string, a contest output, (steps, moves), (steps, moves, grids) "
            f"or None, not {brief(answer)}"
        ) from None


def _read_output(answer: Any) -> Answer:
    """A key string, or the contest's output."""
    numbered = enumerate(_text_of(answer).lstrip("\ufeff").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    length = None
    if lines and re.fullmatch(r"\s*-?[0-9]+\s*", lines[0][1]):
        length = lines.pop(0)[1].strip()
    if length == "-1" and not lines:
        return Answer(None, None, [])
    # The keys may be spaced or wrapped. An answer of no keys has only a blank line for them.
    end = 0
    while end < len(lines):
        line = lines[end][1]
        may_be_grid = end > 0 or length is not None
        if may_be_grid and 2 * sum(map(line.count, CELLS + VISITED)) > len("".join(line.split())):
            break
        end += 1
    moves = "".join(word for _, line in lines[:end] for word in line.split())
    return Answer(length, moves, lines[end:], needs_grids=length is not None)


def _read_own_keys(answer: Any, keys: Keys) -> Answer:
    """An answer for automata, whose keys may be any characters or words."""
    if isinstance(answer, tuple | list):
        if _is_listed(answer):
            return Answer(None, keys_in(answer, keys), [])
        raise PuzzleError(f"an answer is the keys, (steps, moves) or None, not {brief(answer)}")
    text = _text_of(answer)
    if text.strip() == "-1" and not (isinstance(answer, str) and are_keys("-1", keys)):
        return Answer(None, None, [])
    first, second, *grids = [*text.splitlines(), "", ""]
    first, moves = first.strip(), keys_in(second, keys)
    # Where digits are keys, a first line is the length only if it counts those of the second.
    counts_them = first == str(len(moves)) and text.count("\n") > (not moves)
    if first.isascii() and first.isdigit() and (counts_them or not are_keys(first, keys)):
        return Answer(first, moves, [(at, row) for at, row in enumerate(grids, 3) if row.strip()])
    return Answer(None, keys_in(text, keys), [])
