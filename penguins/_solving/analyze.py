"""Figures about a puzzle, each computed when it is first asked for."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from .._base.errors import PuzzleError, brief
from .._base.public_name import public
from .._model.maze import Position
from .._model.penguin import floor_position
from .._model.puzzle import MAX_PENGUINS, Puzzle, check_distinct
from .._native.outcome import COUNT, MOVES, REACHABLE, SOLO
from .._native.search import Options, ProgressOption, search
from .._native.task import Task
from .replay import require_puzzle
from .solve import best_solution


@public
class Analysis:
    """What `analyze` returns. The limits apply to each figure by itself."""

    def __init__(
        self, puzzle: Puzzle, _options: Iterable[Any], _progress: ProgressOption = None
    ) -> None:
        self.puzzle = puzzle
        self._options, self._progress = Options(*_options), _progress
        # Not cached_property: in Python 3.11 its one lock would make all analyses wait in turn.
        self._answers: dict[int, Any] = {}

    def _search(self, task: Task, question: int) -> Any:
        # A hint's search begins elsewhere, so its strings are no solutions of the puzzle.
        best_of = partial(best_solution, self.puzzle, None) if task is self.puzzle._task else None
        return search(task, question, self._options, self._progress, best_of).answer

    def _ask(self, question: int) -> Any:
        if question not in self._answers:
            self._answers[question] = self._search(self.puzzle._task, question)
        return self._answers[question]

    @property
    def steps(self) -> int | None:
        """The length of a shortest string, or ``None`` when there is none."""
        answer = self._ask(MOVES)
        return None if answer is None else int(answer[0])

    @property
    def solution_count(self) -> int:
        """The exact number of shortest strings."""
        return int(self._ask(COUNT) or 0)

    @property
    def reachable_count(self) -> int:
        """The joint positions that some string reaches without losing, the first included."""
        return int(self._ask(REACHABLE))

    @property
    def solo(self) -> tuple[int | None, ...]:
        """The keys that each penguin needs alone, or ``None`` where it cannot get home.

        Under ``finish="cover"`` home is the nearest goal; under ``"meet"`` it is anywhere.
        """
        return tuple(self._ask(SOLO))

    @property
    def reason(self) -> str | None:
        """Why the puzzle is unsolvable, or ``None`` when it is solvable."""
        return None if self.steps is not None else self._why_unsolvable()

    def _why_unsolvable(self) -> str:
        """The reason, for a puzzle that is already known to be unsolvable."""
        puzzle = self.puzzle
        stuck = [index for index, distance in enumerate(self.solo) if distance is None]
        if stuck:
            causes = [self._cannot_reach(index) for index in stuck[:3]]
            return "; ".join(causes) + (f"; and {len(stuck) - 3} more" if stuck[3:] else "")
        if puzzle.finish == "meet":
            return "no key string brings all the penguins onto one cell"
        if puzzle.finish == "cover":
            return "each penguin can reach a goal alone, but no key string covers every goal"
        return "each penguin can reach its goal alone, but no key string has all home at once"

    def _cannot_reach(self, index: int) -> str:
        penguin = self.puzzle.penguins[index]
        goal = "any goal" if self.puzzle.finish == "cover" else f"its goal {penguin.goal}"
        name = self.puzzle._penguin_name(index)
        return f"{name} cannot reach {goal} from {penguin.start}, even alone"

    def hint(self, positions: Iterable[Position]) -> str | None:
        """The first key of the smallest shortest string from ``positions``, one for each penguin.

        It is ``""`` where the puzzle is finished, and ``None`` where it no longer can be.
        """
        penguins = self.puzzle.penguins
        given = []
        if hasattr(positions, "__iter__"):
            given = [place for place, _ in zip(positions, range(MAX_PENGUINS + 1), strict=False)]
        if len(given) != len(penguins):
            raise PuzzleError(
                f"hint takes one position for each of the {len(penguins)} penguins, "
                f"not {brief(positions)}"
            )
        places = [
            floor_position(penguins[index].maze, place, f"penguin {index}: the position")
            for index, place in enumerate(given)
        ]
        if self.puzzle.solid:
            check_distinct(places, "position", "solid=True")
        grids, rules = self.puzzle._task
        pairs = zip(rules.walkers, places, strict=True)
        walkers = tuple(walker._replace(first=place) for walker, place in pairs)
        answer = self._search(Task(grids, rules._replace(walkers=walkers)), MOVES)
        return None if answer is None else str(answer[1][:1])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.puzzle, tuple(self._options))

    def __repr__(self) -> str:
        names = {
            MOVES: "steps",
            COUNT: "solution_count",
            REACHABLE: "reachable_count",
            SOLO: "solo",
        }
        known = [
            f", {name}={brief(getattr(self, name))}"
            for question, name in names.items()
            if question in self._answers
        ]
        return f"<Analysis of {self.puzzle!r}{''.join(known)}>"


def analyze(
    puzzle: Puzzle,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Analysis:
    """Ask about a puzzle. The options are those of `solve`.

    >>> analysis = analyze(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]))
    >>> analysis.steps, analysis.solution_count, analysis.solo
    (4, 1, (4, 2))
    """
    require_puzzle(puzzle, "analyze")
    return Analysis(puzzle, Options.checked(engine, timeout, max_memory, threads), progress)
