"""Finding the starts and goals of a level, and checking what its letters seem to mean."""

import re
from collections.abc import Iterable

from .._base.errors import PuzzleError, counted
from .._native.alphabet import PIT, VISITED
from .legend import BOTH, GOAL, START, legend_option
from .plan import Level, Place, Plan, ring_of

Ends = tuple[list[int], list[int]]  # The cells of the starts and of the goals.

HOW_TO_MARK = (
    "Mark a start with S and a goal with G, or give --start ROW,COLUMN and --goal ROW,COLUMN, "
    "counted from 0 (start= and goal= in Python)"
)


def doubtful_letter(plan: Plan) -> str:
    """A letter that people also draw walls or floor with, if the grid looks as if they had."""
    legend, letters = plan.legend, "".join(plan.letters)
    if BOTH in letters and BOTH not in legend.given and BOTH in legend.marks:
        ring = ring_of(plan.letters)
        if 10 * ring.count(BOTH) >= 9 * len(ring) and plan.holds(legend.floors):
            return BOTH
    if PIT in letters and PIT not in legend.given and legend.cells(PIT) == PIT:
        marks = sum(map(letters.count, set(legend.marks)))
        if letters.count(PIT) > marks and not plan.holds(legend.floors + legend.ice):
            return PIT
    return ""


def check_letters(plan: Plan) -> None:
    letter = doubtful_letter(plan)
    if letter == BOTH:
        raise PuzzleError(
            "B stands all round the grid, so it may be the wall (give --legend B=wall), or a start "
            "and a goal at once (give --legend B=start+goal); in Python, legend="
        )
    if letter == PIT:
        raise PuzzleError(
            "the grid has O and no floor, so O may be its floor (give --legend O=floor), or pits "
            "(give --legend O=pit); in Python, legend="
        )


def grid_name(index: int, count: int) -> str:
    if count > 2:
        return f"grid {index + 1}"
    return f"the {('left', 'right')[index]} grid" if count == 2 else "the maze"


def ends_of(level: Level, start: Place | None, goal: Place | None, needs_goal: bool) -> list[Ends]:
    """For each grid: as given, or as marked, or else the contest's corners or the two openings."""
    found, count = [], len(level.plans)
    for index, (plan, (starts, goals)) in enumerate(zip(level.plans, _marks(level), strict=True)):
        name = grid_name(index, count)
        height, width = len(plan.letters), len(plan.letters[0])
        if count == 1 and not (starts or goals) and not (start and (goal or not needs_goal)):
            way_in, way_out = _openings(level, start, goal)
            starts, goals = [way_in], [way_out] if needs_goal else []
        if count == 2:
            column = 0 if index else width - 1
            starts = starts or [(height - 1) * width + column]
            goals = goals or ([column] if needs_goal else [])
        for end, place, marks in (
            (START, start, plan.legend.starts),
            (GOAL, goal, plan.legend.goals),
        ):
            if not place:
                _check_one_letter(plan, marks, end, name)
        starts = [_cell(plan, start, START)] if start else starts
        goals = [_cell(plan, goal, GOAL)] if goal else goals
        if not starts or (needs_goal and not goals):
            raise PuzzleError(f"{name} has no {GOAL if starts else START}. {HOW_TO_MARK}")
        found.append((starts, goals))
    return found


def _marks(level: Level) -> list[Ends]:
    """The marked cells of each grid. An A and a B may share a grid, or the level."""
    plans = level.plans
    found = [(plan.find(plan.legend.starts), plan.find(plan.legend.goals)) for plan in plans]
    return _a_to_b(plans, found) or [
        (_a_to_b([plan], [own]) or [own])[0] for plan, own in zip(plans, found, strict=True)
    ]


def _a_to_b(plans: list[Plan], marks: list[Ends]) -> list[Ends] | None:
    """Where there are just one A and one B, and no other mark, A is the start and B the goal."""
    if sum(len(starts) + len(goals) for starts, goals in marks) != 2:
        return None
    if {VISITED, BOTH} & plans[0].legend.given.keys():
        return None
    found = [(plan.find(VISITED), plan.find(BOTH)) for plan in plans]
    return found if sum(len(a) for a, _ in found) == sum(len(b) for _, b in found) == 1 else None


def _check_one_letter(plan: Plan, marks: str, end: str, name: str) -> None:
    """Of two letters for one end, one is likely to be something else, such as floor or a ghost."""
    letters = "".join(plan.letters)
    used = [mark for mark in marks if mark in letters and mark not in plan.legend.given]
    if len(used) < 2 or set(used) <= {BOTH, "S", "G"}:
        return
    # Of S, G and Pac-Man's dots people are surest, so the advice is about another letter.
    used.sort(key=lambda mark: (mark in "SG.", mark == "."))
    letter = used[0]
    usual = f"{START}+{GOAL}" if letter == BOTH else end
    row, column = divmod(letters.index(letter), len(plan.letters[0]))
    raise PuzzleError(
        f"{name} has both {letter!r}, first at ({row}, {column}), and {used[1]!r}. Either both "
        f"mark a {end} (give {legend_option(f'{letter}={usual}')}), or one is something else "
        f"(give, say, {legend_option(f'{letter}=floor')}); in Python, legend="
    )


def _cell(plan: Plan, place: Place, end: str) -> int:
    (row, column), height, width = place, len(plan.letters), len(plan.letters[0])
    if not (-height <= row < height and -width <= column < width):
        raise PuzzleError(
            f"the {end} ({row}, {column}) is off the maze of {counted(height, 'row')} and "
            f"{counted(width, 'column')}, "
            "which count from 0"
        )
    return row % height * width + column % width


def _openings(level: Level, start: Place | None, goal: Place | None) -> tuple[int, int]:
    """The way in and the way out. An end that was given takes the opening that it stands in."""
    (plan,) = level.plans
    way = plan.way_through()
    if way is None:
        missing = "start or goal"
        if start or goal:
            missing = GOAL if start else START
        raise PuzzleError(
            f"the maze has no {missing}, and its border has not exactly two openings. "
            f"{HOW_TO_MARK}. Maze.load reads the maze alone"
        )
    numbers = _lines_with_pairs(level.titles)
    if len(numbers) > 1:
        lines = " and ".join(f"line {number}" for number in sorted({*numbers[-2:]}))
        first, second = (f"{row},{column}" for row, column in way)
        raise PuzzleError(
            f"the ends may be the maze's two openings (give --start {first} --goal {second}), or "
            f"the positions in {lines} (give those, as "
            "ROW,COLUMN from 0); in Python, start= and goal="
        )
    way_in, way_out = (_cell(plan, place, "opening") for place in way)
    if (start and _cell(plan, start, START) == way_out) or (
        goal and _cell(plan, goal, GOAL) == way_in
    ):
        return way_out, way_in
    return way_in, way_out


def _lines_with_pairs(titles: Iterable[tuple[int, str]]) -> list[int]:
    """The number of a line, once for each pair of numbers in it that could be a position."""
    found = []
    for number, title in titles:
        count = len(re.findall(r"\d+(?:\.\d+)*+", title))
        if count == 2:
            found.append(number)
        elif count == 4 and len(re.findall(r"\d[ ,;]++\d++", title)) == 2:
            found += [number, number]
    return found
