"""`solve` and the solution that it returns."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from .._base.errors import PuzzleError, brief, counted
from .._base.public_name import public
from .._model.automata import AutomataPuzzle
from .._model.drawable import Drawable
from .._model.puzzle import Puzzle
from .._native.binding import core
from .._native.outcome import ENGINES, REJECTED, SOLUTION, SOLVED, UNSOLVABLE, Outcome
from .._native.search import ENGINE_NUMBERS, Options, ProgressOption, limit_error, play, search
from .._native.task import MIRRORED, Task
from .._text.layout import side_by_side
from .automata import AutomataSolution, answer_for
from .replay import Replay

if TYPE_CHECKING:
    from .._render.scene import Scene


@public
class Stats(NamedTuple):
    """The engine that found the answer, the states that it met, its peak bytes and its time."""

    engine: str
    states: int
    memory: int
    seconds: float


def stats_of(figures: Sequence[Any]) -> Stats:
    """From the fields of an `Outcome`, unless they are stats already."""
    if isinstance(figures, Stats):
        return figures
    outcome = Outcome._make(figures)
    return Stats(ENGINES[outcome.engine], outcome.states, outcome.memory, outcome.seconds)


@public
class Solution(tuple[int, str, tuple[list[str], ...]], Drawable):
    """The tuple ``(steps, moves, grids)``, which prints as the contest's output.

    ``grids`` has one list of rows for each penguin, with ``A`` on each cell that it stood on.
    """

    _figures: Sequence[Any]

    @property
    def steps(self) -> int:
        return self[0]

    @property
    def moves(self) -> str:
        return self[1]

    @property
    def grids(self) -> tuple[list[str], ...]:
        return self[2]

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle as it was when it was solved."""
        return Puzzle._trusted_mirrored(*Outcome._make(self._figures).grids())

    @cached_property
    def stats(self) -> Stats:
        return stats_of(self._figures)

    @cached_property
    def lower_bound(self) -> int:
        """No string is shorter. It equals ``steps`` exactly when that length is proved."""
        figures = getattr(self, "_figures", ())  # A pickle has none.
        is_outcome = len(figures) == len(Outcome._fields)
        return Outcome._make(figures).lower_bound if is_outcome else self.steps

    @cached_property
    def _replay(self) -> Replay:
        return Replay(self.puzzle, self.moves)

    @property
    def paths(self) -> tuple[list[Any], ...]:
        """Each penguin's position, or a crowd's frozenset of them, at first and after every key."""
        return self._replay.paths

    def _scene(self) -> "Scene":
        scene = self._replay._scene()
        caption = f"Solved in {counted(self.steps, 'step')}"
        if self.lower_bound < self.steps:
            caption += f" (at least {self.lower_bound} are needed)"
        return scene._replace(caption=caption, judged=False)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: getattr(self, name) for name in ("puzzle", "stats", "lower_bound")}
        return type(self), (tuple(self),), state

    def __str__(self) -> str:
        return "\n".join([str(self.steps), self.moves, *side_by_side(self.grids)])

    def __repr__(self) -> str:
        moves = self.moves if self.steps <= 60 else f"{self.moves[:40]}...{self.moves[-10:]}"
        bound = f" (at least {self.lower_bound})" if self.lower_bound < self.steps else ""
        return f"<Solution: {self.steps} steps{bound}, {moves!r}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        # IPython would otherwise print a tuple with every row of every grid.
        printer.text(repr(self))


def solution_of(answer: Sequence[Any], figures: Sequence[Any], puzzle: Puzzle | None) -> Solution:
    """The one way to make a `Solution`. All else is worked out only when it is asked for.

    ``figures`` are as `stats_of` takes them. The puzzle may be left out where it is the contest's,
    on the grids of that outcome.
    """
    solution = Solution(answer)
    solution._figures = figures
    if puzzle is not None:
        solution.puzzle = puzzle
    return solution


def best_solution(left: Any, right: Any, outcome: Outcome) -> Solution:
    """The string that a search had met when it ran into a limit, for what `solve` was given."""
    puzzle = left if right is None else Puzzle.mirrored(left, right)
    steps, moves = outcome.answer[:2]
    return solution_of((steps, moves, play(puzzle._task, moves).answer[1]), outcome, puzzle)


def _best_of(left: Any, right: Any) -> Callable[[Outcome], Solution]:
    """It may be called long after, so it copies grids that the caller could change by then."""
    left, right = (tuple(grid) if type(grid) is list else grid for grid in (left, right))
    return partial(best_solution, left, right)


@overload
def solve(
    left: Puzzle,
    right: None = None,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution | None: ...
@overload
def solve(
    left: AutomataPuzzle,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> AutomataSolution | None: ...
@overload
def solve(
    left: Any,
    right: Any,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution | None: ...
def solve(
    left: Any,
    right: Any = None,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution | AutomataSolution | None:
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
    if right is None:
        puzzle = left
        if not isinstance(puzzle, Puzzle):
            if isinstance(puzzle, AutomataPuzzle):
                options = Options.checked(engine, timeout, max_memory, threads)
                return answer_for(puzzle, options, progress)
            raise PuzzleError(f"solve takes a Puzzle or two grids, but got only {brief(left)}")
        grids, rules = puzzle._task
    else:
        puzzle, grids, rules = None, (left, right), MIRRORED

    # Checking options that nobody gave, or making named tuples, would take as long as solving a
    # contest puzzle. So the usual call goes to the core directly.
    if timeout is max_memory is threads is progress is None and engine in ENGINES:
        number = ENGINE_NUMBERS[engine]
        (outcome,) = core.search(((grids, rules),), SOLUTION, number, 0.0, 0, 0, None, 0)
    else:
        options = Options.checked(engine, timeout, max_memory, threads)
        outcome = search(Task(grids, rules), SOLUTION, options, progress, _best_of(left, right))

    status, answer = outcome[:2]
    if status == SOLVED:
        return solution_of(answer, outcome, puzzle)
    if status == UNSOLVABLE:
        return None
    if status == REJECTED:
        return solve(
            Puzzle.mirrored(left, right),
            engine=engine,
            timeout=timeout,
            max_memory=max_memory,
            threads=threads,
            progress=progress,
        )
    raise limit_error(Outcome._make(outcome), Options(), _best_of(left, right))
