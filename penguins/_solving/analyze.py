"""Figures about a puzzle, each computed when it is first asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from .._base.errors import LimitExceeded, PuzzleError, brief, counted
from .._base.public_name import public
from .._model.automata import AutomataPuzzle
from .._model.drawable import Drawable
from .._model.puzzle import Puzzle
from .._native.outcome import COUNT, DISTANCES, MOVES, REACHABLE, SOLO, Outcome
from .._native.search import Options, ProgressOption, search
from .._native.task import AutomataTask, Task
from .automata import automata_solution
from .distances import distances_of
from .positions import checked_cells, task_at
from .replay import Replay, require_any_puzzle
from .solve import best_solution

if TYPE_CHECKING:
    from .._render.scene import Scene

# An analysis draws itself unasked in a notebook, so with no timeout it counts for only this long.
DRAWING_SECONDS = 5.0
# The positions whose answers `solutions` keeps, since many strings pass through the same ones.
REMEMBERED = 1 << 16


@public
class Analysis(Drawable):
    """What `analyze` returns. The limits apply to each figure by itself."""

    def __init__(
        self,
        puzzle: Puzzle | AutomataPuzzle,
        _options: Iterable[Any],
        _progress: ProgressOption = None,
    ) -> None:
        self.puzzle = puzzle
        self._options, self._progress = Options(*_options), _progress
        # Not cached_property: in Python 3.11 its one lock would make all analyses wait in turn.
        self._answers: dict[int, Any] = {}
        self._was_too_large_to_draw = False

    def _search(self, task: Task | AutomataTask, question: int) -> Any:
        # A hint's search begins elsewhere, so its strings are no solutions of the puzzle.
        puzzle = self.puzzle
        best_of: Callable[[Outcome], object] | None = None
        if task is puzzle._task and isinstance(puzzle, Puzzle):
            best_of = partial(best_solution, puzzle, None)
        elif task is puzzle._task and isinstance(puzzle, AutomataPuzzle):
            best_of = partial(automata_solution, puzzle)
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
        return memoryview(self._ask(REACHABLE)).cast("Q")[-1]

    @property
    def level_sizes(self) -> tuple[int, ...]:
        """How many joint positions are first reached after 0, 1, 2, ... keys."""
        ends = memoryview(self._ask(REACHABLE)).cast("Q")
        return tuple(end - before for before, end in pairwise([0, *ends]))

    @property
    def distances(self) -> tuple[Any, ...]:
        """For each member, rows of each cell's distance to the goal for one walker alone.

        It is ``None`` where no walker can stand, or get home. An automaton has one for each state.
        """
        if DISTANCES not in self._answers:
            self._answers[DISTANCES] = distances_of(self.puzzle, self._options)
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
        puzzle = self.puzzle
        has_crowd = any(member._is_crowd for member in puzzle._members)
        who = "penguin" if isinstance(puzzle, Puzzle) and not has_crowd else "walker"
        if puzzle.finish == "meet":
            where = "onto one cell" if isinstance(puzzle, Puzzle) else "into one state"
            return f"no key string brings all the {who}s {where}"
        members = puzzle.penguins if isinstance(puzzle, Puzzle) else ()
        slide_into_others = isinstance(puzzle, Puzzle) and puzzle._slides_into_others
        has_spare = who == "walker" or any(member._is_blocker for member in members)
        # In these cases a walker that cannot get home alone need not be the cause.
        if puzzle.finish == "cover" and (has_spare or slide_into_others):
            return "no key string covers every goal"
        if slide_into_others:
            return f"no key string brings every {who} home"
        stuck = [index for index, distance in enumerate(self.solo) if distance is None]
        if stuck:
            causes = [self._cannot_reach(index) for index in stuck[:3]]
            return "; ".join(causes) + (f"; and {len(stuck) - 3} more" if stuck[3:] else "")
        if puzzle.finish == "cover":
            return "each penguin can reach a goal alone, but no key string covers every goal"
        return f"each {who} can reach its goal alone, but no key string has all home at once"

    def _cannot_reach(self, index: int) -> str:
        member, name = self.puzzle._members[index], self.puzzle._member_name(index)
        if member._is_crowd:
            return f"a walker of {name} cannot reach a goal, even alone"
        goals = member._goal_cells
        has_one = len(goals) == 1 and self.puzzle.finish != "cover"
        goal = f"its goal {member._place(goals[0])}" if has_one else "any goal"
        return (
            f"{name} cannot reach {goal} from {member._place(member._start_cells[0])}, even alone"
        )

    def hint(self, positions: Iterable[Any]) -> str | None:
        """The first key of the smallest shortest string from ``positions``, one for each member.

        That of a crowd is a collection. The key is ``""`` where the puzzle is finished, and
        ``None`` where it no longer can be.
        """
        moves = self._moves_from(checked_cells(self.puzzle, positions))
        return moves and moves[0]

    def _moves_from(self, cells: Iterable[Sequence[int]]) -> str | None:
        answer = self._search(task_at(self.puzzle, cells), MOVES)
        return None if answer is None else self._spelled(answer[1])

    def _spelled(self, moves: str) -> str:
        return moves if isinstance(self.puzzle, Puzzle) else moves.translate(self.puzzle.keys)

    def solutions(self) -> Iterator[str]:
        """All shortest strings, in the puzzle's order. Each is found only when it is asked for."""
        if (answer := self._ask(MOVES)) is None:
            return
        rest_from = lru_cache(REMEMBERED)(self._moves_from)
        moves: str | None = self._spelled(answer[1])
        while moves is not None:
            yield moves
            moves = self._next_after(moves, rest_from)

    def _next_after(self, moves: str, rest_from: Callable[[Any], str | None]) -> str | None:
        """The next string keeps as much of this one as it can, and then takes a later key."""
        keys = self.puzzle._keys
        for kept in reversed(range(len(moves))):
            for key in keys[keys.index(moves[kept]) + 1 :]:
                played = Replay(self.puzzle, moves[:kept] + key)
                rest = None if played.lost else rest_from(tuple(map(tuple, played._ends())))
                if rest is not None and kept + 1 + len(rest) == len(moves):
                    return played.moves + rest
        return None

    @property
    def _has_picture(self) -> bool:
        return isinstance(self.puzzle, Puzzle)

    def _scene(self) -> "Scene":
        from .._model.staging import scene_of
        from .._render.search import level_chart

        if not isinstance(puzzle := self.puzzle, Puzzle):
            raise PuzzleError("automata have no maze to draw: .level_sizes has the figures")
        scene = scene_of(puzzle)
        found = distances_of(puzzle, self._options, len(scene.actors))
        # With no goal to go to, every distance is 0, and is not worth showing.
        shades = [
            () if puzzle.finish == "meet" or member._is_blocker else rows
            for member, rows in zip(puzzle.penguins, found, strict=False)
        ]
        boards = [
            {shades[at] for at in scene.actors_on(b)} - {()} for b in range(len(scene.boards))
        ]
        if all(len(own) <= 1 for own in boards):
            shades = [next(iter(own), ()) for own in boards]
        else:  # Members with different distances cannot share a board.
            scene = scene_of(puzzle, own_boards=True)
        if not self._counts_in_time():
            caption = "Too many positions to count within the limits"
            return scene._replace(caption=caption, shades=shades)
        sizes, steps = self.level_sizes, self.steps
        positions = f"{sum(sizes):,} position{'s' * (sum(sizes) > 1)}"
        answer = "no string" if steps is None else f"solved in {counted(steps, 'step')}"
        caption = f"{positions} in {counted(len(sizes), 'level')}, {answer}"
        return scene._replace(caption=caption, shades=shades, chart=level_chart(sizes, steps))

    def _counts_in_time(self) -> bool:
        """Whether the picture's figures are known. A notebook draws twice, but waits only once."""
        options = self._options._replace(timeout=self._options.timeout or DRAWING_SECONDS)
        hurried = Analysis(self.puzzle, options, self._progress)
        hurried._answers = self._answers
        if REACHABLE in self._answers or not self._was_too_large_to_draw:
            with suppress(LimitExceeded):
                hurried._ask(REACHABLE)
                hurried._ask(MOVES)
                return True
        self._was_too_large_to_draw = True
        return False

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
    puzzle: Puzzle | AutomataPuzzle,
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
    require_any_puzzle(puzzle, "analyze")
    return Analysis(puzzle, Options.checked(engine, timeout, max_memory, threads), progress)
