"""`approximate`: a good string where the best is out of reach."""

from typing import TYPE_CHECKING, Any, Unpack, overload

from .._base.errors import PuzzleError, brief
from .._base.progress import ProgressOption
from .._model.base import BasePuzzle, remedy_for
from .._model.maze import Grid
from .._model.puzzle import Puzzle
from .._native.limits import RESOURCES, Resources, refuse_unknown, shows_limits
from .._native.outcome import REJECTED, SOLUTION, UNSOLVABLE
from .._native.search import DEFAULT_SECONDS, Options, search
from .._native.task import MIRRORED, Task
from .solution import AutomataSolution, Solution, solution_of

if TYPE_CHECKING:
    from .._model.automata import AutomataPuzzle


@overload
def approximate(
    left: Puzzle,
    right: None = None,
    *,
    effort: int | None = None,
    progress: ProgressOption = None,
    **limits: Unpack[Resources],
) -> Solution | None: ...
@overload
def approximate(
    left: "AutomataPuzzle",
    *,
    effort: int | None = None,
    progress: ProgressOption = None,
    **limits: Unpack[Resources],
) -> AutomataSolution | None: ...
@overload
def approximate(
    left: Grid,
    right: Grid,
    *,
    effort: int | None = None,
    progress: ProgressOption = None,
    **limits: Unpack[Resources],
) -> Solution | None: ...
@shows_limits(RESOURCES | {"timeout": DEFAULT_SECONDS})
def approximate(
    left: Any,
    right: Any = None,
    *,
    effort: int | None = None,
    progress: ProgressOption = None,
    **limits: Unpack[Resources],
) -> Any:
    """The shortest string found within ``timeout`` seconds, or ``None`` if there is surely none.

    It takes a puzzle, or the grids ``left`` and ``right``, as `solve` does. It returns as soon as
    the length is proved, which is when ``.lower_bound`` equals ``.steps``. Ctrl-C returns the best
    so far. `LimitExceeded` means that it has no string at all.

    ``effort`` bounds the positions expanded, in place of the default time. The string is then the
    same on every machine that has the memory, and more effort never gives a longer one.

    >>> solution = approximate(["..", ".#", ".."], ["..", "..", ".."])
    >>> solution.steps, solution.lower_bound
    (4, 4)
    """
    refuse_unknown(limits, RESOURCES)
    if effort is None:
        limits.setdefault("timeout", DEFAULT_SECONDS)
    return near_solution(left, right, Options.checked(**limits).near(effort), progress)


def near_solution(left: Any, right: Any, options: Options, progress: ProgressOption) -> Any:
    if right is None and not isinstance(left, BasePuzzle):
        raise PuzzleError(
            f"approximate takes a Puzzle or two grids, but got only {brief(left)}; "
            + remedy_for(left)
        )
    puzzle = left if right is None else None
    task = puzzle._task if puzzle else Task((left, right), MIRRORED)
    outcome = search(task, SOLUTION, options, progress)
    if outcome.status == REJECTED and puzzle is None:
        return near_solution(Puzzle.mirrored(left, right), None, options, progress)
    assert outcome.status != REJECTED, "the core's own string did not replay"
    return None if outcome.status == UNSOLVABLE else solution_of(outcome.answer, outcome, puzzle)
