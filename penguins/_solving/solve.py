"""`solve`: the exact search."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, overload

from .._base.errors import PuzzleError, brief
from .._base.progress import ProgressOption
from .._model.base import BasePuzzle
from .._model.puzzle import Puzzle
from .._native.limits import Limits, shows_limits
from .._native.outcome import REJECTED, SOLUTION, SOLVED, UNSOLVABLE, Outcome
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
    left: Any, right: Any, *, progress: ProgressOption = None, **limits: Unpack[Limits]
) -> Solution | None: ...
@shows_limits()
def solve(
    left: Any, right: Any = None, *, progress: ProgressOption = None, **limits: Unpack[Limits]
) -> Any:
    """The smallest shortest key string, or ``None`` when it is proved that there is none.

    Give the two grids of the contest's puzzle (rows, a `Maze` or an array each), or one `Puzzle`
    or `AutomataPuzzle`. ``timeout`` is in seconds and ``max_memory`` in bytes; past either,
    `LimitExceeded` is raised. `approximate` settles for a near-shortest string instead.
    ``progress`` is true for a bar, or a callable that is given a `Progress`.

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
        raise PuzzleError(f"solve takes a Puzzle or two grids, but got only {brief(left)}")

    # Checking options that nobody gave would take as long as solving a contest puzzle.
    if progress is None and not limits:
        outcome = solve_plainly(task)
    else:
        outcome = search(task, SOLUTION, Options.checked(**limits), progress, _best_of(left, right))

    status = outcome[0]
    if status == SOLVED:
        return solution_of(outcome[1], outcome, puzzle)
    if status == UNSOLVABLE:
        return None
    if status == REJECTED:
        return solve(Puzzle.mirrored(left, right), progress=progress, **limits)
    raise limit_error(Outcome._make(outcome), Options(), _best_of(left, right))


def _best_of(left: Any, right: Any) -> Callable[[Outcome], object]:
    """It may be called long after, so it copies grids that the caller could change by then."""
    left, right = (tuple(grid) if type(grid) is list else grid for grid in (left, right))
    return partial(best_solution, left, right)
