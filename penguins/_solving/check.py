"""Judging a person's own answer."""

from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple, Unpack

from .._base.errors import brief, counted
from .._base.progress import ProgressOption
from .._base.public_name import public
from .._model.base import BasePuzzle, require_any_puzzle
from .._model.keys import first_stray, key_list
from .._native.limits import Limits, shows_limits
from .._native.search import Options
from .._text.layout import side_by_side
from .answers import Answer, read_answer
from .replay import Replay, replay
from .solution import BaseSolution
from .solve import solve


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


@shows_limits()
def check(
    puzzle: BasePuzzle,
    answer: Any,
    *,
    progress: ProgressOption = None,
    **limits: Unpack[Limits],
) -> Verdict:
    """Judge a key string, a contest output or a `Solution`. ``None`` or ``"-1"`` claims that there
    is no solution. The options are those of `solve`.

    >>> verdict = check(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]), "LUUUR")
    >>> bool(verdict), verdict.kind, verdict.index
    (False, 'not-shortest', 3)
    """
    require_any_puzzle(puzzle, "check")
    Options.checked(**limits)
    given, keys = read_answer(puzzle, answer), puzzle._keys
    played = None
    if given.moves is not None:
        if (stray := first_stray(keys, given.moves)) is not None:
            key = brief(given.moves[stray])
            message = f"index {stray} is {key}, which is not one of {key_list(keys)}"
            return Verdict("bad-key", stray, message)
        played = replay(puzzle, given.moves)
        if played.lost:
            return Verdict("lost", played.lost.index, loss_text(played))
    right = solve(puzzle, progress=progress, **limits)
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


def _who(puzzle: BasePuzzle, index: int) -> str:
    return "a walker of " * puzzle._members[index]._is_crowd + puzzle._member_name(index)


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
    # The contest's output has its grids. Other answers may leave them out.
    has_marks = given.grid_lines or (given.length and right.puzzle._has_mazes)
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
        return f"line {number} has {widths[0]} cells, expected {widths[1]}"
    if len(lines) != len(rows):
        return f"the grids take {len(lines)} lines, expected {len(rows)}"
    return None
