"""Making a puzzle of a level, whatever kind of file it came from. Each grid is one member."""

from itertools import repeat

from .._base.errors import ErrorsAt, PuzzleError, brief, choice, counted
from .._model.crowd import Crowd
from .._model.maze import Maze
from .._model.member import checked_controls
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._native.alphabet import AT_GOAL, FINISH, HOLE, KEYS
from .._text.legend import HOW_TO_MARK
from .._text.plan import Level, Marks, Plan

_Settings = dict[str, tuple[int, str]]
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def puzzle_of(level: Level) -> Puzzle:
    settings, count = level.settings or {}, len(level.plans)
    controls = _each(settings, "controls", ["same", "mirror"] if count == 2 else ["same"] * count)
    at_goal = _each(settings, "at_goal", ["free"] * count)
    finish, solid, order = (
        settings[name][1] if name in settings else default
        for name, default in (("finish", "goals"), ("solid", "false"), ("order", KEYS))
    )
    for name, (number, value) in settings.items():
        with ErrorsAt(f"line {number}"):
            _check(name, value)
    members: list[Penguin | Crowd] = []
    with ErrorsAt(level.where):
        for index, (plan, marks) in enumerate(zip(level.plans, level.marks(), strict=True)):
            starts, goals = _ends(plan, marks, index, count, finish != "meet")
            maze = Maze._trusted(plan.rows(), plan.fences)
            with ErrorsAt(_grid_name(index, count)):
                members.append(_member(maze, starts, goals, controls[index], at_goal[index]))
        return Puzzle(members, finish, _TRUTH[solid.lower()], order, level.name)


def _member(
    maze: Maze, starts: list[int], goals: list[int], controls: str, at_goal: str
) -> Penguin | Crowd:
    origins, homes = (map(divmod, cells, repeat(maze.shape[1])) for cells in (starts, goals))
    if len(starts) > 1 or len(goals) > 1:
        # The legend puts marks only where they may stand, but for a goal on a hole.
        if at_goal != "leave" and maze._find(HOLE):
            return Crowd(maze, origins, homes, controls, at_goal)
        return Crowd(maze, [next(origins)], (), controls, at_goal)._placed(starts, goals)
    return Penguin(maze, next(origins), next(homes, None), controls, at_goal)


def _check(name: str, value: str) -> None:
    """Refuse a bad value here, where its line is known."""
    if name == "controls":
        for each in value.split(","):
            checked_controls(each)
    elif name == "at_goal":
        for each in value.split(","):
            choice(each, AT_GOAL, name)
    elif name == "finish":
        choice(value, FINISH, name)
    elif name == "solid" and value.lower() not in _TRUTH:
        raise PuzzleError(f"solid must be true or false, not {brief(value)}")
    elif name == "order" and sorted(value) != sorted(KEYS):
        raise PuzzleError(f"order must be the letters {KEYS} once each, not {brief(value)}")


def _each(settings: _Settings, name: str, defaults: list[str]) -> list[str]:
    """A value for each grid."""
    if name not in settings:
        return defaults
    number, values = settings[name][0], settings[name][1].split(",")
    if len(values) not in (1, len(defaults)):
        raise PuzzleError(
            f"line {number}: {name} has {len(values)} values for {counted(len(defaults), 'grid')}: "
            "give one, or one for each grid"
        )
    return values * (len(defaults) // len(values))


def _grid_name(index: int, count: int) -> str:
    if count > 2:
        return f"grid {index + 1}"
    return f"the {('left', 'right')[index]} grid" if count == 2 else "the maze"


def _ends(plan: Plan, marks: Marks, index: int, count: int, needs_goal: bool) -> Marks:
    """The starts and the goals: as marked, or else the contest's corners, or the two openings."""
    starts, goals = marks
    height, width = len(plan.letters), len(plan.letters[0])
    if count == 2:
        column = 0 if index else width - 1
        return starts or [(height - 1) * width + column], goals or [column] * needs_goal
    if starts and (goals or not needs_goal):
        return starts, goals
    if count > 1 or starts or goals:
        missing = "goal" if starts else "start"
        raise PuzzleError(f"{_grid_name(index, count)} has no {missing}. {HOW_TO_MARK}")
    if way := plan.way_through():
        start, goal = (row * width + column for row, column in way)
        return [start], [goal] * needs_goal
    raise PuzzleError(
        f"the maze has no start or goal, and its border has not exactly two openings. "
        f"{HOW_TO_MARK}. Maze.load reads the maze alone"
    )
