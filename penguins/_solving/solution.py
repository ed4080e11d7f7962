"""What a search returns."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.errors import PuzzleError, counted
from .._base.public_name import explain, public
from .._model.base import BasePuzzle
from .._model.drawable import Drawable
from .._model.keys import Keys, keys_text
from .._model.puzzle import Puzzle
from .._native.outcome import ENGINES, STOPPED, Outcome
from .._native.search import play
from .._text.layout import side_by_side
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


explain(
    Stats,
    engine="The one of `ENGINES` that settled the puzzle.",
    states='The positions that it met, or for ``"sweep"`` the sets of them that it made.',
    memory="The most bytes that it held.",
    seconds="The time that it took.",
)


def stats_of(figures: Sequence[Any]) -> Stats:
    """From the fields of an `Outcome`, unless they are stats already."""
    if isinstance(figures, Stats):
        return figures
    outcome = Outcome._make(figures)
    return Stats(ENGINES[outcome.engine], outcome.states, outcome.memory, outcome.seconds)


class BaseSolution(Drawable):
    """What the two kinds of solution share. Each is worked out only when it is asked for."""

    _figures: Sequence[Any] = ()  # As `stats_of` takes them. A pickle has none.

    if TYPE_CHECKING:

        @property
        def steps(self) -> int: ...
        @property
        def moves(self) -> Keys: ...
        @property
        def grids(self) -> tuple[list[str], ...]: ...
        @property
        def puzzle(self) -> Any: ...

    @cached_property
    def stats(self) -> Stats:
        """The work that the search did."""
        return stats_of(self._figures)

    @cached_property
    def lower_bound(self) -> int:
        """No string is shorter. It equals ``steps`` exactly when that length is proved."""
        is_outcome = len(self._figures) == len(Outcome._fields)
        return Outcome._make(self._figures).lower_bound if is_outcome else self.steps

    @property
    def paths(self) -> tuple[list[Any], ...]:
        """Each member's position, or a crowd's frozenset of them, at first and after every key."""
        return self._replay.paths

    @cached_property
    def _replay(self) -> Replay:
        if self.puzzle is None:
            raise PuzzleError("this solution does not know its puzzle: use replay(puzzle, moves)")
        return Replay(self.puzzle, self.moves)

    @property
    def _was_interrupted(self) -> bool:
        """Whether Ctrl-C ended the search that has just returned this."""
        return Outcome._make(self._figures).status == STOPPED

    def _output(self) -> str:
        """What the command prints: the length, the keys and the marked grids."""
        grids = [grid for grid in self.grids if grid]
        return "\n".join([str(self.steps), keys_text(self.moves), *side_by_side(grids)])

    def _scene(self) -> "Scene":
        scene = self._replay._scene()
        caption = f"Solved in {counted(self.steps, 'step')}"
        if self.lower_bound < self.steps:
            verb = "is" if self.lower_bound == 1 else "are"
            caption += f" (at least {self.lower_bound} {verb} needed)"
        return scene._replace(caption=caption, judged=False)

    def _stored(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("puzzle", "stats", "lower_bound")}


@public
class Solution(tuple[int, str, tuple[list[str], ...]], BaseSolution):
    """The tuple ``(steps, moves, grids)``, which prints as the contest's output.

    ``grids`` has one list of rows for each penguin, with ``A`` on each cell that it stood on.
    """

    @property
    def steps(self) -> int:
        """The number of keys."""
        return self[0]

    @property
    def moves(self) -> str:
        """The keys to press, in order."""
        return self[1]

    @property
    def grids(self) -> tuple[list[str], ...]:
        """For each member, the rows of its maze, with ``A`` on each cell that it stood on."""
        return self[2]

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle as it was when it was solved."""
        return Puzzle._trusted_mirrored(*Outcome._make(self._figures).grids())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self),), self._stored()

    def __str__(self) -> str:
        return self._output()

    def __repr__(self) -> str:
        moves = self.moves if self.steps <= 60 else f"{self.moves[:40]}...{self.moves[-10:]}"
        bound = f" (at least {self.lower_bound})" if self.lower_bound < self.steps else ""
        return f"<Solution: {counted(self.steps, 'step')}{bound}, {moves!r}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        # IPython would otherwise print a tuple with every row of every grid.
        printer.text(repr(self))


class _Moves(NamedTuple):
    steps: int
    moves: Keys


@public
class AutomataSolution(_Moves, BaseSolution):
    """The answer to an `AutomataPuzzle`: the tuple ``(steps, moves)``.

    ``moves`` is a string, or a tuple where the keys are words. ``puzzle`` is what it answers.
    """

    puzzle: Any = None  # One that was made by hand, or pickled before release 1.2, has none.

    @cached_property
    def stats(self) -> Any:
        """`Stats`, or ``None`` where there is no puzzle."""
        return stats_of(self._figures) if self._figures else None

    @property
    def grids(self) -> tuple[list[str], ...]:
        """Each automaton's board, with ``A`` on each cell that it stood on."""
        return self._replay.grids

    @property
    def _has_picture(self) -> bool:
        return self.puzzle is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self), self._stored()

    def __repr__(self) -> str:
        bound = f", lower_bound={self.lower_bound}" if self.lower_bound < self.steps else ""
        return f"AutomataSolution(steps={self.steps}, moves={self.moves!r}{bound})"


explain(AutomataSolution, steps="The number of keys.", moves="The keys to press, in order.")


def solution_of(answer: Sequence[Any], figures: Sequence[Any], puzzle: BasePuzzle | None) -> Any:
    """The one way to make a solution of either kind, from the core's (steps, moves, grids).

    ``figures`` are as `stats_of` takes them. The puzzle may be left out where it is the contest's,
    on the grids of that outcome.
    """
    solution: Any
    if puzzle is None or puzzle._has_mazes:
        solution = Solution(answer)
    else:
        solution = AutomataSolution(answer[0], puzzle._from_core(answer[1]))
    solution._figures = figures
    if puzzle is not None:
        solution.puzzle = puzzle
    return solution


def replayed_solution(puzzle: BasePuzzle, pressed: str, figures: Sequence[Any]) -> Any:
    """The same from the keys alone, as the core takes them."""
    return solution_of(
        (len(pressed), pressed, play(puzzle._task, pressed).answer[1]), figures, puzzle
    )


def best_solution(left: Any, right: Any, outcome: Outcome) -> Any:
    """The string that a search had met when it ran into a limit, for what `solve` was given."""
    puzzle = left if right is None else Puzzle.mirrored(left, right)
    return replayed_solution(puzzle, outcome.answer[1], outcome)
