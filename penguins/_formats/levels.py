"""Making puzzles of the levels of a file, whatever kind it is. Each grid is one member."""

from itertools import repeat
from typing import Any

from .._base.errors import ErrorsAt, PuzzleError, counted
from .._model.crowd import Crowd
from .._model.maze import Maze
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._model.types import AtGoal, Controls
from .._native.alphabet import HOLE, KEYS
from .._text import mazes
from .._text.ends import ends_of, grid_name
from .._text.plan import Level
from .._text.settings import TRUE
from .._text.source import Source


def read(source: Source, only_dots: bool = False) -> list[Puzzle]:
    if source.has_ends:
        return [_puzzle(mazes.read_one(source, only_dots), source)]
    return [_puzzle(level, source) for level in mazes.read(source, only_dots=only_dots)]


def usual_controls(count: int) -> list[str]:
    return ["same", "mirror"] if count == 2 else ["same"] * count


def _puzzle(level: Level, source: Source) -> Puzzle:
    if level.is_unmarked_pair and level.settings.keys() <= {"height"}:
        left, right = level.plans
        return Puzzle._trusted_mirrored(left.rows(), right.rows(), level.name)
    count = len(level.plans)
    controls = _setting(level, "controls", usual_controls(count))
    at_goal = _setting(level, "at_goal", ["free"] * count)
    (finish,) = _setting(level, "finish", ["goals"])
    (solid,) = _setting(level, "solid", ["false"])
    (order,) = _setting(level, "order", [KEYS])
    members = []
    with ErrorsAt(level.where):
        ends = ends_of(level, source.start, source.goal, needs_goal=finish != "meet")
        for index, plan in enumerate(level.plans):
            maze = Maze._trusted(plan.rows(), plan.fences)
            with ErrorsAt(grid_name(index, count)):
                members.append(_member(maze, *ends[index], controls[index], at_goal[index]))
        return Puzzle(members, finish, solid in TRUE, order, level.name)


def _member(
    maze: Maze, starts: list[int], goals: list[int], controls: Controls, at_goal: AtGoal
) -> Penguin | Crowd:
    origins, homes = (map(divmod, cells, repeat(maze.shape[1])) for cells in (starts, goals))
    if len(starts) == 1 and len(goals) <= 1:
        return Penguin(maze, next(origins), next(homes, None), controls, at_goal)
    # Checking each cell of a large crowd is slow. A legend puts marks only where they may stand,
    # but for a goal on a hole. An end that was given as an option is always alone.
    if at_goal != "leave" and maze._find(HOLE):
        return Crowd(maze, origins, homes, controls, at_goal)
    checked = Crowd(maze, [next(origins)], [next(homes)] if goals else (), controls, at_goal)
    return checked._placed(starts, goals)


def _setting(level: Level, name: str, defaults: list[str]) -> list[Any]:
    """As many checked values as there are defaults. One value stands for all."""
    if name not in level.settings:
        return defaults
    number, values = level.settings[name]
    if len(values) not in (1, len(defaults)):
        raise PuzzleError(
            f"line {number}: {name} has {len(values)} values for {counted(len(defaults), 'grid')}: "
            "give one, or one for each grid"
        )
    return values * (len(defaults) // len(values))
