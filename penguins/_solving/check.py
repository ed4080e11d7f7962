"""Judging a person's own answer."""

import re
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from .._base.errors import PuzzleError, brief, counted
from .._base.public_name import public
from .._model.automata import AutomataPuzzle
from .._model.puzzle import Puzzle
from .._native.alphabet import CELLS, VISITED
from .._native.search import Options, ProgressOption
from .._text.layout import side_by_side
from .automata import AutomataSolution
from .replay import Replay, key_list, replay, require_any_puzzle
from .solve import Solution, solve


@public
class Verdict(NamedTuple):
    """True when the answer is right. Otherwise ``kind`` is the first of these that applies.

    ``"bad-key"``: a letter is no key. ``"lost"``: a key loses the game. ``"does-not-arrive"``.
    ``"solvable"``: the answer is -1, but there is a solution. ``"not-shortest"``.
    ``"not-smallest"``. ``"wrong-length"``: the first line miscounts the keys. ``"wrong-marks"``.

    ``index`` counts from 0. It is that of the bad or losing key, else of the first key that differs
    from the right string, and ``None`` where no key is at fault.
    """

    kind: str
    index: int | None  # type: ignore[assignment]
    message: str

    def __bool__(self) -> bool:
        return self.kind == "correct"

    def __str__(self) -> str:
        return self.message


class _Answer(NamedTuple):
    length: str | None
    moves: str | None  # None claims that the puzzle is unsolvable.
    grid_lines: list[tuple[int, str]]  # Each with its line number.


def check(
    puzzle: Puzzle | AutomataPuzzle,
    answer: Any,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Verdict:
    """Judge a key string, a contest output or a `Solution`. ``None`` or ``"-1"`` claims that there
    is no solution. The options are those of `solve`.

    >>> verdict = check(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]), "LUUUR")
    >>> bool(verdict), verdict.kind, verdict.index
    (False, 'not-shortest', 3)
    """
    require_any_puzzle(puzzle, "check")
    Options.checked(engine, timeout, max_memory, threads)
    given = read_answer(answer) if isinstance(puzzle, Puzzle) else _read_keys(answer, puzzle.keys)
    played = None
    if given.moves is not None:
        if stray := re.search(f"[^{re.escape(puzzle._keys)}]", given.moves):
            message = (
                f"index {stray.start()} is {stray[0]!r}, which is not one of {key_list(puzzle)}"
            )
            return Verdict("bad-key", stray.start(), message)
        played = replay(puzzle, given.moves)
        if played.lost:
            return Verdict("lost", played.lost.index, loss_text(played))
    either: Any = puzzle  # A type checker cannot choose between the forms of solve for a union.
    right: Solution | AutomataSolution | None = solve(
        either,
        engine=engine,
        timeout=timeout,
        max_memory=max_memory,
        threads=threads,
        progress=progress,
    )
    if right is None:
        if played is None:
            return Verdict("correct", None, "correct: the puzzle is unsolvable")
        message = "the keys do not arrive, and none do: the puzzle is unsolvable, the answer is -1"
        return Verdict("does-not-arrive", None, message)
    if played is None:
        return Verdict("solvable", None, f"the answer is -1, but {_keys(right.steps)} can solve it")
    if played.moves != right.moves:
        return _wrong_keys(played, right)
    return _judge_printing(given, right)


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
            "an answer is a key string, a contest output, (steps, moves, grids) or None, "
            f"not {brief(answer)}"
        ) from None


def read_answer(answer: Any) -> _Answer:
    numbered = enumerate(_text_of(answer).lstrip("\ufeff").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    length = None
    if lines and re.fullmatch(r"\s*-?[0-9]+\s*", lines[0][1]):
        length = lines.pop(0)[1].strip()
    if length == "-1" and not lines:
        return _Answer(None, None, [])
    # The keys may be spaced or wrapped. An answer of no keys has only a blank line for them.
    end = 0
    while end < len(lines):
        line = lines[end][1]
        may_be_grid = end > 0 or length is not None
        if may_be_grid and 2 * sum(map(line.count, CELLS + VISITED)) > len("".join(line.split())):
            break
        end += 1
    moves = "".join(word for _, line in lines[:end] for word in line.split())
    return _Answer(length, moves, lines[end:])


def _read_keys(answer: Any, keys: str) -> _Answer:
    """An answer for automata. Any character may be one of their keys, so a string is only keys."""
    if isinstance(answer, tuple | list) and [type(part) for part in answer] == [int, str]:
        return _Answer(str(answer[0]), answer[1], [])
    if isinstance(answer, str):
        moves = "".join(key for key in answer if key in keys or not key.isspace())
        return _Answer(None, None if moves == "-1" and not set(moves) <= set(keys) else moves, [])
    if answer is None or (isinstance(answer, int) and answer == -1):
        return _Answer(None, None, [])
    raise PuzzleError(f"an answer is a key string, (steps, moves) or None, not {brief(answer)}")


def _keys(count: int) -> str:
    return counted(count, "key")


def loss_text(played: Replay) -> str:
    assert played.lost
    index = played.lost.index
    return f"the key {played.moves[index]} at index {index} loses: {cause_of_loss(played)}"


def cause_of_loss(played: Replay) -> str:
    assert played.lost
    _, penguin, position, reason = played.lost
    how = {
        "hole": "falls into the hole at",
        "together": "is too early on its goal at",
        "table": "has no move in state",
    }[reason]
    return f"{_who(played, penguin)} {how} {position}"


def _wrong_keys(played: Replay, right: Solution | AutomataSolution) -> Verdict:
    moves = played.moves
    index = next(at for at, (a, b) in enumerate(zip_longest(moves, right.moves)) if a != b)
    if index == len(moves):
        fix = f"the right string goes on with {right.moves[index]} at index {index}"
    elif index == right.steps:
        fix = f"the right string ends before index {index}"
    else:
        fix = f"at index {index} the right string has {right.moves[index]}, not {moves[index]}"
    if not played.solved:
        kind = "does-not-arrive"
        fault = f"the keys do not arrive: after {_keys(len(moves))} {_whereabouts(played)}"
    elif len(moves) > right.steps:
        kind = "not-shortest"
        fault = f"the keys arrive, but are not shortest: {len(moves)} where {right.steps} will do"
    else:
        kind = "not-smallest"
        fault = (
            f"the keys are shortest, but not the smallest under {' < '.join(played.puzzle._keys)}"
        )
    return Verdict(kind, index, f"{fault}; {fix}")


def _who(played: Replay, index: int) -> str:
    puzzle = played.puzzle
    return "a walker of " * puzzle._members[index]._is_crowd + puzzle._member_name(index)


def _whereabouts(played: Replay) -> str:
    members, finish = played.puzzle._members, played.puzzle.finish
    place = members[0]._place
    walkers = [(index, cell) for index, cells in enumerate(played._ends()) for cell in cells]
    if finish == "meet":
        index, cell = next(walker for walker in walkers if walker[1] != walkers[0][1])
        other = _who(played, index) if index else "another"
        return f"{_who(played, 0)} is on {place(walkers[0][1])} and {other} on {place(cell)}"
    if finish == "cover":
        covered = {cell for _, cell in walkers}
        goal = next(
            goal for member in members for goal in member._goal_cells if goal not in covered
        )
        return f"no {'penguin' if played._grids else 'walker'} is on the goal {place(goal)}"
    goals_of = cache(lambda index: set(members[index]._goal_cells))
    index, cell = next(
        (index, cell)
        for index, cell in walkers
        if cell not in goals_of(index) and not members[index]._is_blocker
    )
    place, goals = members[index]._place, members[index]._goal_cells
    home = f"its goal {place(goals[0])}" if len(goals) == 1 else "a goal"
    return f"{_who(played, index)} is on {place(cell)}, not on {home}"


def _judge_printing(given: _Answer, right: Solution | AutomataSolution) -> Verdict:
    """The keys are right; what is printed around them may still be wrong."""
    if given.length not in (None, str(right.steps)):
        message = f"the keys are right, but their number is {right.steps}, not {given.length:.20}"
        return Verdict("wrong-length", None, message)
    has_marks = given.length or given.grid_lines
    if (
        has_marks
        and isinstance(right, Solution)
        and (fault := _wrong_marks(given.grid_lines, right))
    ):
        return Verdict("wrong-marks", None, f"the keys are right, but the marks differ: {fault}")
    return Verdict("correct", None, f"correct: the smallest shortest string, {_keys(right.steps)}")


def _wrong_marks(lines: list[tuple[int, str]], right: Solution) -> str | None:
    rows = side_by_side(right.grids)
    for (number, line), row in zip(lines, rows, strict=False):
        if line.split() == row.split():
            continue
        cells = [(at, cell) for at, cell in enumerate(line, 1) if not cell.isspace()]
        for found, expected in zip_longest(cells, "".join(row.split())):
            if found is None or expected is None:
                break
            if found[1] != expected:
                return f"line {number}, column {found[0]} has {found[1]!r}, expected {expected!r}"
        widths = [" + ".join(str(len(part)) for part in text.split()[:64]) for text in (line, row)]
        return f"line {number} has {widths[0]} cells, expected {widths[1]}"
    if len(lines) != len(rows):
        return f"the grids take {len(lines)} lines, expected {len(rows)}"
    return None
