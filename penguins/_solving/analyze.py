"""Figures about a puzzle, each computed when it is first asked for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Unpack

from .._base.errors import LimitExceeded, brief
from .._base.progress import ProgressOption
from .._base.public_name import public
from .._model.base import BasePuzzle, require_any_puzzle
from .._model.drawable import Drawable
from .._model.keys import Keys
from .._native.limits import Limits, shows_limits
from .._native.outcome import COUNT, DISTANCES, MOVES, REACHABLE, SOLO
from .._native.search import Options, search
from .._native.task import AnyTask
from .allowance import Allowance
from .distances import distances_of
from .levels import frontier_scene, levels_of, search_caption
from .listing import shortest_strings
from .reason import why_unsolvable
from .solution import best_solution

if TYPE_CHECKING:
    from .._render.scene import Scene

# An analysis draws itself unasked in a notebook, so with no timeout it counts for only this long.
DRAWING_SECONDS = 5.0


@public
class Analysis(Drawable):
    """What `analyze` returns. The limits apply to each figure by itself."""

    def __init__(
        self,
        puzzle: BasePuzzle,
        _options: Iterable[Any],
        _progress: ProgressOption = None,
    ) -> None:
        self.puzzle: Any = puzzle
        self._options, self._progress = Options(*_options), _progress
        # Not cached_property: in Python 3.11 its one lock would make all analyses wait in turn.
        self._answers: dict[int, Any] = {}
        self._was_too_large_to_draw = False

    def _search(self, task: AnyTask, question: int, options: Options | None = None) -> Any:
        # A hint's search begins elsewhere, so its strings are no solutions of the puzzle.
        best_of = partial(best_solution, self.puzzle, None) if task is self.puzzle._task else None
        return search(task, question, options or self._options, self._progress, best_of).answer

    def _ask(self, question: int, options: Options | None = None) -> Any:
        if question not in self._answers:
            self._answers[question] = self._search(self.puzzle._task, question, options)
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
        return memoryview(self._ask(REACHABLE)).cast("Q")[-1]

    @property
    def level_sizes(self) -> tuple[int, ...]:
        """How many joint positions are first reached after 0, 1, 2, ... keys."""
        ends = memoryview(self._ask(REACHABLE)).cast("Q")
        return tuple(end - before for before, end in pairwise([0, *ends]))

    def levels(self) -> Iterator[list[tuple[Any, ...]]]:
        """Those positions themselves, each level in the order of the search's queue.

        A position is as `Game.positions` gives it. The search runs only a little ahead.
        """
        return levels_of(self.puzzle, self._options, self._progress)

    @property
    def distances(self) -> tuple[Any, ...]:
        """For each member, rows of each cell's distance to the goal for one walker alone.

        It is ``None`` where no walker can stand, or get home. An automaton has one for each state.
        """
        if DISTANCES not in self._answers:
            self._answers[DISTANCES] = distances_of(self.puzzle, Allowance(self._options))
        return tuple(self._answers[DISTANCES])

    @property
    def solo(self) -> tuple[int | None, ...]:
        """The keys that each member needs alone, or ``None`` where it cannot get home.

        For a crowd that is the most that any of its walkers needs. Under ``finish="cover"`` home is
        the nearest goal; under ``"meet"`` it is anywhere.
        """
        return tuple(self._ask(SOLO))

    @property
    def reason(self) -> str | None:
        """Why the puzzle is unsolvable, or ``None`` when it is solvable."""
        return None if self.steps is not None else self._why_unsolvable()

    def _why_unsolvable(self) -> str:
        """The reason, for a puzzle that is already known to be unsolvable."""
        return why_unsolvable(self.puzzle, lambda: self.solo, Allowance(self._options))

    def hint(self, positions: Iterable[Any]) -> str | None:
        """The first key of the smallest shortest string from ``positions``, one for each member.

        That of a crowd is a collection. The key is ``""`` where the puzzle is finished, and
        ``None`` where it no longer can be.
        """
        moves = self._moves_from(self.puzzle._cells_at(positions))
        return None if moves is None else "".join(moves[:1])

    def _moves_from(self, cells: Iterable[Sequence[int]]) -> Keys | None:
        answer = self._search(self.puzzle._task_at(cells), MOVES)
        return None if answer is None else self.puzzle._from_core(answer[1])

    def solutions(self) -> Iterator[Keys]:
        """All shortest strings, in the puzzle's order. Each is found only when it is asked for.

        The timeout is for the finding of all of them together.
        """
        allowance = Allowance(self._options, self._progress)
        if (answer := self._ask(MOVES)) is None:
            return
        smallest = self.puzzle._from_core(answer[1])
        allowance.pause()
        yield smallest
        allowance.resume()
        yield from shortest_strings(self.puzzle, smallest, allowance)

    def _scene(self) -> "Scene":
        from .._render.search import level_chart

        allowance = Allowance(self._options)
        scene = self._shaded_scene(allowance)
        if not self._counts_in_time(allowance):
            return scene._replace(caption="Too many positions to count within the limits")
        sizes, steps = self.level_sizes, self.steps
        caption = search_caption(sizes, steps)
        return scene._replace(caption=caption, chart=level_chart(sizes, steps))

    def _stepped_scene(self) -> "Scene":
        return frontier_scene(self.puzzle, self._options, self._progress)

    def _shaded_scene(self, allowance: Allowance) -> "Scene":
        """The puzzle, shaded by distance unless that is past the limits."""
        puzzle = self.puzzle
        scene: Scene = puzzle._scene()
        try:
            found = distances_of(puzzle, allowance, len(scene.actors))
        except LimitExceeded:
            return scene
        # With no goal to go to, every distance is 0, and is not worth showing.
        shades = [
            () if puzzle.finish == "meet" or member._is_blocker else member._on_board(rows)
            for member, rows in zip(puzzle._members, found, strict=False)
        ]
        if any(len(own) > 1 for own in _by_board(scene, shades)):
            # Members with different distances cannot share a board.
            scene = puzzle._scene_after(scene.moves, own_boards=True)
        return scene._replace(shades=[next(iter(own), ()) for own in _by_board(scene, shades)])

    def _counts_in_time(self, allowance: Allowance) -> bool:
        """Whether the picture's figures are known. A notebook draws twice, but waits only once."""
        if REACHABLE in self._answers or not self._was_too_large_to_draw:
            with suppress(LimitExceeded):
                self._ask_in_time(REACHABLE, allowance)
                self._ask_in_time(MOVES, allowance)
                return True
        self._was_too_large_to_draw = True
        return False

    def _ask_in_time(self, question: int, allowance: Allowance) -> None:
        with allowance.spending() as options:
            self._ask(question, options._replace(timeout=options.timeout or DRAWING_SECONDS))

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


def _by_board(scene: "Scene", shades: Sequence[Any]) -> list[set[Any]]:
    """For each board, the different shades of the members on it."""
    boards = range(len(scene.boards))
    return [{shades[index] for index in scene.actors_on(board)} - {()} for board in boards]


@shows_limits()
def analyze(
    puzzle: BasePuzzle,
    *,
    progress: ProgressOption = None,
    **limits: Unpack[Limits],
) -> Analysis:
    """Ask about a puzzle. The options are those of `solve`.

    >>> analysis = analyze(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]))
    >>> analysis.steps, analysis.solution_count, analysis.solo
    (4, 1, (4, 2))
    """
    require_any_puzzle(puzzle, "analyze")
    return Analysis(puzzle, Options.checked(**limits), progress)
