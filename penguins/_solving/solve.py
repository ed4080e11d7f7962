"""`solve`: the exact search."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, overload

from .._base.errors import PuzzleError, brief
from .._base.progress import ProgressOption
from .._model.base import BasePuzzle, remedy_for
from .._model.maze import Grid
from .._model.puzzle import Puzzle
from .._native.limits import Limits, Resources, shows_limits
from .._native.outcome import ENGINES, REJECTED, SOLUTION, SOLVED, UNSOLVABLE, Outcome
from .._native.plain import solve_plainly
from .._native.search import Options, limit_error, search
from .._native.task import MIRRORED
from .solution import AutomataSolution, BaseSolution, Solution, best_solution, solution_of

if TYPE_CHECKING:
    from .._model.automata import AutomataPuzzle


@overload
def solve(
    left: Puzzle, right: None = None, *, progress: ProgressOption = None, **limits: Unpack[Limits]
) -> Solution | None: ...
@overload
def solve(
    left: "AutomataPuzzle", *, progress: ProgressOption = None, **limits: Unpack[Limits]
) -> AutomataSolution | None: ...
@overload
def solve(
    left: BasePuzzle, *, progress: ProgressOption = None, **limits: Unpack[Limits]
) -> BaseSolution | None: ...
@overload
def solve(
    left: Grid, right: Grid, *, progress: ProgressOption = None, **limits: Unpack[Limits]
) -> Solution | None: ...
@shows_limits()
def solve(
    left: Any,
    right: Any = None,
    *,
    engine: str = "auto",
    progress: ProgressOption = None,
    **limits: Unpack[Resources],
) -> Any:
    """The shortest string of keys, or ``None`` when it is proved that there is none.

    Two penguins stand in the grids ``left`` and ``right``, where ``.`` is floor and ``#`` is a
    wall. The left one goes from the bottom right to the top right, and the right one from the
    bottom left to the top left. Each key, D, L, R or U, moves both by one cell, with L and R
    swapped for the right one. A penguin that a wall or the edge blocks stays where it is. Both must
    be on their goals after the same key. Of several strings, the first in the alphabet is returned.

    A grid is a list of rows, a `Maze` or an array. For other rules give one `Puzzle` or
    `AutomataPuzzle` instead. The `Solution` unpacks as ``(steps, moves, grids)``. At a limit
    `LimitExceeded` is raised; `approximate` settles for a near-shortest string.

    >>> print(solve(["..", ".#", ".."], ["..", "..", ".."]))
    4
    LUUR
    AA AA
    A# .A
    AA AA
    """
    task: Any
    if right is not None:
        puzzle, task = None, ((left, right), MIRRORED)
    elif isinstance(left, BasePuzzle):
        puzzle, task = left, left._task
    else:
        raise PuzzleError(
            f"solve takes a Puzzle or two grids, but got only {brief(left)}; " + remedy_for(left)
        )

    # Checking options that nobody gave would take as long as solving a contest puzzle.
    if progress is None and not limits and engine in ENGINES:
        outcome = solve_plainly(task, ENGINES.index(engine))
    else:
        options = Options.checked(engine, **limits)
        outcome = search(task, SOLUTION, options, progress, _best_of(left, right))

    status = outcome[0]
    if status == SOLVED:
        return solution_of(outcome[1], outcome, puzzle)
    if status == UNSOLVABLE:
        return None
    if status == REJECTED:
        return solve(Puzzle.mirrored(left, right), engine=engine, progress=progress, **limits)
    raise limit_error(Outcome._make(outcome), Options(), _best_of(left, right))


def _best_of(left: Any, right: Any) -> Callable[[Outcome], object]:
    """It may be called long after, so it copies grids that the caller could change by then."""
    left, right = (tuple(grid) if type(grid) is list else grid for grid in (left, right))
    return partial(best_solution, left, right)
