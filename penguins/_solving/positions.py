"""Tasks that begin elsewhere than on the starts: where a user says, or where some keys lead."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._model.automata import AutomataPuzzle, state_of
from .._model.crowd import floor_cells
from .._model.joint_rules import check_apart, check_walkers, name_of
from .._model.member import Member, floor_position
from .._model.puzzle import Puzzle
from .._native.task import AutomataTask, Task, packed, unpacked


def task_at(puzzle: Puzzle | AutomataPuzzle, cells: Iterable[Sequence[int]]) -> Task | AutomataTask:
    """The puzzle's task, with each member's walkers on those cells."""
    members = zip(puzzle._members, cells, strict=True)
    if isinstance(puzzle, AutomataPuzzle):
        tables = tuple(
            table._replace(starts=packed(own)) if member._is_crowd else table._replace(start=own[0])
            for table, (member, own) in zip(puzzle._task.tables, members, strict=True)
        )
        return puzzle._task._replace(tables=tables)
    grids, rules = puzzle._task
    walkers = tuple(
        walker._replace(firsts=packed(own))
        if member._is_crowd
        else walker._replace(first=divmod(own[0], len(rows[0])))
        for walker, rows, (member, own) in zip(rules.walkers, grids, members, strict=True)
    )
    return Task(grids, rules._replace(walkers=walkers))


def checked_cells(puzzle: Puzzle | AutomataPuzzle, positions: Any) -> list[Sequence[int]]:
    """The cells of each member, from the positions that a user gave for a hint."""
    count = len(puzzle._members)
    given = list(islice(positions, count + 1)) if hasattr(positions, "__iter__") else []
    if len(given) != count:
        members = "penguins" if isinstance(puzzle, Puzzle) else "automata"
        raise PuzzleError(
            f"hint takes one position for each of the {count} {members}, not {brief(positions)}"
        )
    cells: list[Sequence[int]] = []
    for index, (member, position) in enumerate(zip(puzzle._members, given, strict=True)):
        with ErrorsAt(
            name_of(puzzle._members, index) if isinstance(puzzle, Puzzle) else f"automaton {index}"
        ):
            if isinstance(member, Member):
                cells.append(_cells_of(member, position))
            elif member._is_crowd:
                cells.append(unpacked(member._states(position, "position")))
            else:
                cells.append([state_of(position, len(member._goals), "the position")])
    check_walkers(sum(map(len, cells)))
    if isinstance(puzzle, Puzzle) and puzzle.solid:
        check_apart(puzzle._members, cells, "position")
    return cells


def _cells_of(member: Member, position: Any) -> Sequence[int]:
    """A position that a user gave. It may be in a hole only where the member leaves by that."""
    maze, leaves = member.maze, member.at_goal == "leave"
    if not member._is_crowd:
        cells: Sequence[int] = [
            member._cell(floor_position(maze, position, "the position", leaves))
        ]
    elif not (cells := unpacked(floor_cells(maze, position, "position", leaves))):
        raise PuzzleError("a crowd needs at least one position")
    for cell in {*cells} - {*member._goal_cells} if leaves else ():
        floor_position(maze, member._place(cell), "the position")
    return cells
