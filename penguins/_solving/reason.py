"""Why a puzzle has no solution, in words."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from .._base.errors import LimitExceeded
from .._model.base import BasePuzzle
from .._model.maze import Position
from .._native.alphabet import CELL_NAMES, HOLE, PIT, VISITED
from .._native.outcome import DISTANCES, FAR, SOLUTION
from .._native.task import Task, packed
from .allowance import Allowance

# A reason names at most this many members, and for each this many holes and pits.
MOST_MEMBERS, MOST_TRAPS = 3, 4


def why_unsolvable(
    puzzle: BasePuzzle, solo: Callable[[], Sequence[int | None]], allowance: Allowance
) -> str:
    """``solo`` gives each member's distance alone."""
    who = puzzle._walker_noun
    if puzzle.finish == "meet":
        return f"no key string brings all the {who}s {puzzle._MEETING}"
    has_spare = who == "walker" or any(member._is_blocker for member in puzzle._members)
    # In these cases a walker that cannot get home alone need not be the cause.
    if puzzle.finish == "cover" and (has_spare or puzzle._slides_into_others):
        return "no key string covers every goal"
    if puzzle._slides_into_others:
        return f"no key string brings every {who} home"
    if stranded := [index for index, distance in enumerate(solo()) if distance is None]:
        causes = [_why_stranded(puzzle, index, allowance) for index in stranded[:MOST_MEMBERS]]
        if len(stranded) > MOST_MEMBERS:
            causes.append(f"and {len(stranded) - MOST_MEMBERS} more")
        return "; ".join(causes)
    if puzzle.finish == "cover":
        return "each penguin can reach a goal alone, but no key string covers every goal"
    return f"each {who} can reach its goal alone, but no key string has all home at once"


def _why_stranded(puzzle: BasePuzzle, index: int, allowance: Allowance) -> str:
    member, name = puzzle._members[index], puzzle._member_name(index)
    starts, goals, to_cover = member._start_cells, member._goal_cells, puzzle._cells_to_cover()
    start = starts[0]
    if member._is_crowd:
        name = f"a walker of {name}"
        distances = allowance.ask(puzzle._task_alone(index, packed(starts), to_cover), DISTANCES)
        start = starts[array("I", distances).index(FAR)]
    goal = (
        f"its goal {member._place(goals[0])!r}" if len(goals) == 1 and not to_cover else "any goal"
    )
    words = f"{name} cannot reach {goal} from {member._place(start)!r}, even alone"
    alone = puzzle._task_alone(index, packed([start]), to_cover)
    if not isinstance(alone, Task):
        return words
    traps: list[Position] = []
    with suppress(LimitExceeded):  # The reason stands without them.
        traps += islice(_traps_in_the_way(alone, member, allowance), MOST_TRAPS + 1)
    return f"{words}: {_in_the_way(alone.grids[0], traps)}" if traps else words


def _in_the_way(rows: Sequence[str], traps: list[Position]) -> str:
    named = sorted(traps[:MOST_TRAPS])
    parts = [f"the {CELL_NAMES[rows[row][column]]} at {(row, column)}" for row, column in named]
    if len(parts) == 1:
        return f"{parts[0]} is in its way"
    last = "more" if len(traps) > MOST_TRAPS else parts.pop()
    return f"{', '.join(parts)} and {last} are in its way"


def _traps_in_the_way(alone: Task, member: Any, allowance: Allowance) -> Iterator[Position]:
    """Holes and pits that the walker would have to cross, if they were filled in.

    With all of them filled the core finds a way, and bisection finds those on it that cannot be
    walked round. Then those are left open, and the next way is looked at.
    """
    rows, ground = member.maze.rows, member.maze._ground
    if not member.maze._find(HOLE) and not member.maze._find(PIT):
        return

    def marked_way(edited: Sequence[str]) -> Any:
        answer = allowance.ask(alone._replace(grids=(tuple(edited),)), SOLUTION)
        return answer and answer[2][0]

    def opens_a_way(filled: list[Position]) -> bool:
        return bool(marked_way(_with_cells(rows, dict.fromkeys(filled, ground))))

    level = [row.replace(HOLE, ground).replace(PIT, ground) for row in rows]
    while marks := marked_way(level):
        crossed = [
            (row, column)
            for row, cells in enumerate(marks)
            if VISITED in cells
            for column, cell in enumerate(cells)
            if cell == VISITED and rows[row][column] in (HOLE, PIT)
        ]
        needed = _needed(crossed, opens_a_way)
        if not needed:
            return
        yield from needed
        level = _with_cells(level, {(row, column): rows[row][column] for row, column in needed})


def _needed(traps: list[Position], opens_a_way: Callable[[list[Position]], bool]) -> list[Position]:
    """Of traps that open a way if all are filled, the first few that it cannot do without."""
    needed: list[Position] = []
    while traps and len(needed) <= MOST_TRAPS and not opens_a_way(needed):
        last = bisect_left(
            range(len(traps) - 1), True, key=lambda at: opens_a_way(needed + traps[: at + 1])
        )
        needed.append(traps[last])
        del traps[last:]
    return needed


def _with_cells(rows: Sequence[str], cells: dict[Position, str]) -> list[str]:
    edited = list(rows)
    for (row, column), cell in cells.items():
        edited[row] = edited[row][:column] + cell + edited[row][column + 1 :]
    return edited
