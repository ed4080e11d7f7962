"""`approximate`: a good string where the best is out of reach."""

from typing import Any, overload

from .._base.errors import PuzzleError, brief
from .._model.automata import AutomataPuzzle
from .._model.puzzle import Puzzle
from .._native.outcome import REJECTED, SOLUTION, STOPPED, UNSOLVABLE, Outcome
from .._native.search import DEFAULT_SECONDS, Options, ProgressOption, search
from .._native.task import MIRRORED, Task
from .automata import AutomataSolution, answer_for
from .solve import Solution, solution_of


class _Unsaid(float):
    """A default that can be told from the same number given by the caller."""


_TIMEOUT = _Unsaid(DEFAULT_SECONDS)


@overload
def approximate(
    left: Puzzle,
    right: None = None,
    *,
    timeout: float | None = _TIMEOUT,
    effort: int | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution | None: ...
@overload
def approximate(
    left: AutomataPuzzle,
    *,
    timeout: float | None = _TIMEOUT,
    effort: int | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> AutomataSolution | None: ...
@overload
def approximate(
    left: Any,
    right: Any,
    *,
    timeout: float | None = _TIMEOUT,
    effort: int | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution | None: ...
def approximate(
    left: Any,
    right: Any = None,
    *,
    timeout: float | None = _TIMEOUT,
    effort: int | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution | AutomataSolution | None:
    """The shortest string found within ``timeout`` seconds, or ``None`` if there is surely none.

    It takes a puzzle as `solve` does, and returns as soon as the length is proved, which is when
    ``.lower_bound`` equals ``.steps``. Ctrl-C returns the best so far. `LimitExceeded` means that
    it has no string at all.

    ``effort`` bounds the positions expanded, in place of the default time. The string is then the
    same on every machine that has the memory, and more effort never gives a longer one.

    >>> solution = approximate(["..", ".#", ".."], ["..", "..", ".."])
    >>> solution.steps, solution.lower_bound
    (4, 4)
    """
    if timeout is _TIMEOUT and effort is not None:
        timeout = None
    options = Options.checked("auto", timeout, max_memory, threads).near(effort)
    if right is None and isinstance(left, AutomataPuzzle):
        return answer_for(left, options, progress)
    return near_solution(left, right, options, progress)


def near_solution(
    left: Any, right: Any, options: Options, progress: ProgressOption
) -> Solution | None:
    if right is None and not isinstance(left, Puzzle):
        raise PuzzleError(f"approximate takes a Puzzle or two grids, but got only {brief(left)}")
    puzzle = left if right is None else None
    task = puzzle._task if puzzle else Task((left, right), MIRRORED)
    outcome = search(task, SOLUTION, options, progress)
    if outcome.status == REJECTED and puzzle is None:
        return near_solution(Puzzle.mirrored(left, right), None, options, progress)
    assert outcome.status != REJECTED, "the core's own string did not replay"
    return None if outcome.status == UNSOLVABLE else solution_of(outcome.answer, outcome, puzzle)


def was_interrupted(solution: Solution) -> bool:
    """Whether Ctrl-C ended the search that has just returned this."""
    return Outcome._make(solution._figures).status == STOPPED
