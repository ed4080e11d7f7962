"""Each cell's distance for a walker alone, found by putting a crowd on all of them."""

from typing import Any

from .._model.automata import AutomataPuzzle
from .._model.crowd import standing_cells
from .._model.member import Member
from .._model.puzzle import Puzzle
from .._native.alphabet import FINISH, HOLE, PIT
from .._native.outcome import DISTANCES
from .._native.search import Options, search
from .._native.task import Rules, Task, Walker, packed, unpacked


def distances_of(
    puzzle: Puzzle | AutomataPuzzle, options: Options, most: int | None = None
) -> list[Any]:
    """For the first ``most`` members, or for all."""
    cover = (
        {cell for m in puzzle._members for cell in m._goal_cells}
        if puzzle.finish == "cover"
        else set()
    )
    if isinstance(puzzle, AutomataPuzzle):
        tables = [
            table._replace(
                start=0,
                starts=packed(range(len(table.goals))),
                goals=bytes(state in cover for state in range(len(table.goals)))
                if cover
                else table.goals,
            )
            for table in puzzle._task.tables[:most]
        ]
        found = {
            t: search(puzzle._task._replace(tables=(t,)), DISTANCES, options).answer
            for t in {*tables}
        }
        return [found[table] for table in tables]
    # Members that differ only in their starts have the same distances, unless a pit leads there.
    known: dict[Any, Any] = {}
    rows = []
    for member, walker in zip(puzzle._members[:most], puzzle._task.rules.walkers, strict=False):
        start = walker.start if member.maze._find(PIT) else None
        likeness = member.maze, walker.directions, walker.at_goal, tuple(member._goal_cells), start
        if likeness not in known:
            known[likeness] = _rows(puzzle, member, walker, packed(sorted(cover)), options)
        rows.append(known[likeness])
    return rows


def _rows(
    puzzle: Puzzle, member: Member, walker: Walker, cover: bytes, options: Options
) -> tuple[tuple[int | None, ...], ...]:
    maze, cells = member.maze, standing_cells(member.maze)
    if exits := [cell for cell in member._goal_cells if maze[member._place(cell)] == HOLE]:
        cells = packed(sorted([*unpacked(cells), *exits]))
    walker = walker._replace(firsts=cells, goals=cover or walker.goals)
    rules = Rules(puzzle.order, FINISH.index(puzzle.finish), False, (walker,))
    found = search(Task((maze.rows,), rules), DISTANCES, options).answer
    height, width = maze.shape
    flat: list[int | None] = [None] * (height * width)
    for cell, distance in zip(unpacked(cells), found, strict=True):
        flat[cell] = distance
    return tuple(tuple(flat[at : at + width]) for at in range(0, len(flat), width))
