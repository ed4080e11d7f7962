"""Figures about a puzzle, each computed when it is first asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._base.public_name import public
from .._model.automata import AutomataPuzzle, state_of
from .._model.crowd import floor_cells
from .._model.joint_rules import check_apart, check_walkers, name_of
from .._model.member import Member, floor_position
from .._model.puzzle import Puzzle
from .._native.outcome import COUNT, MOVES, REACHABLE, SOLO, Outcome
from .._native.search import Options, ProgressOption, search
from .._native.task import AutomataTask, Task, packed, unpacked
from .automata import automata_solution
from .replay import require_any_puzzle
from .solve import best_solution


@public
class Analysis:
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
        return int(self._ask(REACHABLE))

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
        puzzle, count = self.puzzle, len(self.puzzle._members)
        given = list(islice(positions, count + 1)) if hasattr(positions, "__iter__") else []
        if len(given) != count:
            members = "penguins" if isinstance(puzzle, Puzzle) else "automata"
            raise PuzzleError(
                f"hint takes one position for each of the {count} {members}, not {brief(positions)}"
            )
        if isinstance(puzzle, Puzzle):
            answer = self._search(_task_from(puzzle, given), MOVES)
            return None if answer is None else str(answer[1][:1])
        answer = self._search(_automata_task_from(puzzle, given), MOVES)
        return None if answer is None else str(answer[1][:1].translate(puzzle.keys))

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


def _cells_of(member: Member, position: Any) -> Sequence[int]:
    """A position that a user gave. It may be in a hole only where the member leaves by that."""
    maze, leaves = member.maze, member.at_goal == "leave"
    if not member._is_crowd:
        cells: Sequence[int] = [
            member._cell(floor_position(maze, position, "the position", leaves))
        ]
    elif not (cells := unpacked(floor_cells(maze, position, "position", leaves))):
        raise PuzzleError("a crowd needs at least one position")
    for cell in {*cells} - {*member._goal_cells} if leaves else ():
        floor_position(maze, member._place(cell), "the position")
    return cells


def _task_from(puzzle: Puzzle, positions: list[Any]) -> Task:
    """The puzzle's task, begun from other positions."""
    (grids, rules), members = puzzle._task, puzzle.penguins
    walkers, cells = [], []
    for index, (member, walker) in enumerate(zip(members, rules.walkers, strict=True)):
        with ErrorsAt(name_of(members, index)):
            cells.append(own := _cells_of(member, positions[index]))
        if member._is_crowd:
            walkers.append(walker._replace(firsts=packed(own)))
        else:
            walkers.append(walker._replace(first=member._place(own[0])))
    check_walkers(sum(map(len, cells)))
    if puzzle.solid:
        check_apart(members, cells, "position")
    return Task(grids, rules._replace(walkers=tuple(walkers)))


def _automata_task_from(puzzle: AutomataPuzzle, states: list[Any]) -> AutomataTask:
    tables = []
    for index, (member, table) in enumerate(zip(puzzle.automata, puzzle._task.tables, strict=True)):
        with ErrorsAt(puzzle._member_name(index)):
            if member._is_crowd:
                tables.append(table._replace(starts=member._states(states[index], "position")))
            else:
                start = state_of(states[index], len(table.goals), "the position")
                tables.append(table._replace(start=start))
    check_walkers(sum(len(unpacked(table.starts)) or 1 for table in tables))
    return puzzle._task._replace(tables=tuple(tables))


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
