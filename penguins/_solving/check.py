"""Judging a person's own answer."""

from collections.abc import Callable
from functools import cache
from itertools import zip_longest
from typing import Any, Never, Unpack

from .._base.errors import LimitExceeded, PuzzleError, brief, counted
from .._base.progress import ProgressOption
from .._model.base import BasePuzzle, require_any_puzzle
from .._model.keys import Keys, first_stray, key_list, shared_length
from .._native.limits import Limits, shows_limits
from .._native.search import Options
from .._text.layout import side_by_side
from .allowance import Allowance
from .answers import Answer, read_answer
from .replay import Replay
from .solution import BaseSolution
from .solve import solve
from .verdict import Verdict
from .wasted import Fork, last_fork

# Each of these is told every verdict. That is how the pytest plugin learns those of a test.
LISTENERS: list[Callable[[Verdict], None]] = []


@shows_limits()
def check(
    puzzle: BasePuzzle,
    answer: Any,
    *_more: Never,  # These are taken only so that `check(left, right, keys)` is told its remedy.
    progress: ProgressOption = None,
    **limits: Unpack[Limits],
) -> Verdict:
    """Judge an answer to a puzzle, and say what is wrong with it first.

    The answer is a key string, ``(steps, moves)``, ``(steps, moves, grids)`` or the contest's
    output. ``None`` or ``"-1"`` claims that there is no solution. The options are those of `solve`,
    and the timeout is for all its work together.

    >>> verdict = check(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]), "LUUUR")
    >>> bool(verdict), verdict.kind, verdict.wasted
    (False, 'not-shortest', 3)
    """
    if isinstance(answer, BasePuzzle):
        raise PuzzleError("check takes the puzzle first, and then the answer")
    require_any_puzzle(puzzle, "check")
    if _more:
        raise TypeError("check takes one answer: put its parts in a tuple, as (steps, moves)")
    given = read_answer(puzzle, answer)
    verdict = _judge(puzzle, given, progress, limits)
    verdict._puzzle, verdict._given = puzzle, given.moves
    for listener in tuple(LISTENERS):
        listener(verdict)
    return verdict


def _judge(puzzle: BasePuzzle, given: Answer, progress: ProgressOption, limits: Limits) -> Verdict:
    allowance, moves, keys = Allowance(Options.checked(**limits)), given.moves, puzzle._keys
    if moves is not None and (stray := first_stray(keys, moves)) is not None:
        message = f"index {stray} is {brief(moves[stray])}, which is not one of {key_list(keys)}"
        return Verdict("bad-key", stray, message)
    with allowance.spending() as options:
        played = None if moves is None else Replay(puzzle, moves, _timeout=options.timeout)
    verdict, right = None, None
    if played and played.lost:
        verdict = Verdict("lost", played.lost.index, loss_text(played))
    try:
        with allowance.spending() as options:
            within: Limits = limits | {"timeout": options.timeout or None}
            right = solve(puzzle, progress=progress, **within)
        if verdict is None:
            verdict = _first_fault(given, played, right)
        if played and right and played.moves != right.moves:
            fork = last_fork(played, right.moves, allowance)
            verdict = _with_fork(verdict, played.moves, right.moves, fork)
    except LimitExceeded as error:
        if verdict is None and played and not played.solved:
            verdict = Verdict("does-not-arrive", None, _not_arriving(played))
        if verdict is None:
            raise
        # The answer is known to be wrong, which is worth more than the error.
        note = f"; the search for the first wasted key reached the {error.limit} limit"
        verdict = verdict._replace(message=verdict.message + note)
    verdict._right = None if right is None else right.moves
    return verdict


def _first_fault(given: Answer, played: Replay | None, right: BaseSolution | None) -> Verdict:
    """The verdict on an answer that loses no game."""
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


def _keys(count: int) -> str:
    return counted(count, "key")


def loss_text(played: Replay) -> str:
    assert played.lost
    index = played.lost.index
    return f"the key {played.moves[index]} at index {index} loses: {cause_of_loss(played)}"


def cause_of_loss(played: Replay) -> str:
    assert played.lost
    return fall_text(played.puzzle, *played.lost[1:])


def fall_text(puzzle: BasePuzzle, member: int, position: object, reason: str) -> str:
    how = {
        "hole": "falls into the hole at",
        "together": "is too early on its goal at",
        "table": "has no move in state",
    }[reason]
    return f"{_who(puzzle, member)} {how} {position!r}"


def _wrong_keys(played: Replay, right: BaseSolution) -> Verdict:
    moves = played.moves
    if not played.solved:
        kind = "does-not-arrive"
        fault = _not_arriving(played)
    elif len(moves) > right.steps:
        kind = "not-shortest"
        fault = f"the keys arrive, but are not shortest: {len(moves)} where {right.steps} will do"
    else:
        kind = "not-smallest"
        fault = (
            f"the keys are shortest, but not the smallest under {' < '.join(played.puzzle._keys)}"
        )
    return Verdict(kind, shared_length(moves, right.moves), fault)


def _with_fork(verdict: Verdict, moves: Keys, right: Keys, fork: Fork) -> Verdict:
    """The verdict with its wasted key, and with what to press instead."""
    at, mended = fork
    wasted = at if at < len(moves) else None
    if verdict.kind == "lost" and wasted == verdict.index:
        advice = ""  # The message names that key already.
    elif verdict.kind == "not-smallest" or (mended == right and verdict.kind != "lost"):
        advice = f"; {_first_difference(moves, right)}"
    elif wasted is None:
        advice = f"; no key is wasted, and a shortest string goes on with {mended[at]}"
    else:
        way = f"has {mended[at]} there" if at < len(mended) else "ends before it"
        advice = f"; the first wasted key is {moves[at]} at index {at}: a shortest string {way}"
    verdict = verdict._replace(message=verdict.message + advice)
    verdict._wasted, verdict._mended = wasted, mended
    return verdict


def _first_difference(moves: Keys, right: Keys) -> str:
    index = shared_length(moves, right)
    if index == len(moves):
        return f"the right string goes on with {right[index]} at index {index}"
    if index == len(right):
        return f"the right string ends before index {index}"
    return f"at index {index} the right string has {right[index]}, not {moves[index]}"


def _who(puzzle: BasePuzzle, index: int) -> str:
    return "a walker of " * puzzle._members[index]._is_crowd + puzzle._member_name(index)


def _not_arriving(played: Replay) -> str:
    return f"the keys do not arrive: after {_keys(len(played.moves))} {_whereabouts(played)}"


def _whereabouts(played: Replay) -> str:
    members, finish = played.puzzle._members, played.puzzle.finish
    place = members[0]._place
    walkers = [(index, cell) for index, cells in enumerate(played._ends()) for cell in cells]
    if finish == "meet":
        index, cell = next(walker for walker in walkers if walker[1] != walkers[0][1])
        other = _who(played.puzzle, index) if index else "another"
        first = _who(played.puzzle, 0)
        return f"{first} is on {place(walkers[0][1])!r} and {other} on {place(cell)!r}"
    if finish == "cover":
        covered = {cell for _, cell in walkers}
        goal = next(
            goal for member in members for goal in member._goal_cells if goal not in covered
        )
        who = "penguin" if played.puzzle._has_mazes else "walker"
        return f"no {who} is on the goal {place(goal)!r}"
    goals_of = cache(lambda index: set(members[index]._goal_cells))
    index, cell = next(
        (index, cell)
        for index, cell in walkers
        if cell not in goals_of(index) and not members[index]._is_blocker
    )
    place, goals = members[index]._place, members[index]._goal_cells
    home = f"its goal {place(goals[0])!r}" if len(goals) == 1 else "a goal"
    return f"{_who(played.puzzle, index)} is on {place(cell)!r}, not on {home}"


def _judge_printing(given: Answer, right: BaseSolution) -> Verdict:
    """The keys are right; what is printed around them may still be wrong."""
    if given.length not in (None, str(right.steps)):
        message = f"the keys are right, but their number is {right.steps}, not {given.length:.20}"
        return Verdict("wrong-length", None, message)
    has_marks = given.grid_lines or given.needs_grids
    if has_marks and (fault := _wrong_marks(given.grid_lines, right)):
        return Verdict("wrong-marks", None, f"the keys are right, but the marks differ: {fault}")
    return Verdict("correct", None, f"correct: the smallest shortest string, {_keys(right.steps)}")


def _wrong_marks(lines: list[tuple[int, str]], right: BaseSolution) -> str | None:
    rows = [row for row in side_by_side([grid for grid in right.grids if grid]) if row.strip()]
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
        noun = "cell" if widths[0] == "1" else "cells"
        return f"line {number} has {widths[0]} {noun}, expected {widths[1]}"
    if len(lines) != len(rows):
        return f"the grids take {counted(len(lines), 'line')}, expected {len(rows)}"
    return None
