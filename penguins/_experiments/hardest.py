"""`hardest`: simulated annealing of a puzzle's walls towards a long answer.

Each try moves a few walls and solves the puzzle again. An edit that does no harm is kept. One that
shortens the answer is kept only by chance, which lets the search leave a dead end. That chance
falls with the loss, and with a temperature that is lowered over a round of many tries. The best
puzzle of all rounds is returned.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from random import Random
from time import perf_counter
from typing import Any, TypeAlias, Unpack

from .._base.errors import ErrorsAt, LimitExceeded, PuzzleError, brief
from .._base.progress import bar
from .._model.base import require_mazes
from .._model.maze import Maze, Position, position_of
from .._model.puzzle import Puzzle
from .._native.alphabet import FLOOR, ICE, WALL
from .._native.limits import Limits, shows_limits
from .._native.outcome import SOLO, SOLUTION, SOLVED
from .._native.search import Options, amount, search
from .._solving.solution import Solution, solution_of
from .generate import checked_integer, generate, seed_of

Grids: TypeAlias = tuple[tuple[str, ...], ...]
# A measure gives a higher number to better grids, and None to those that have no answer.
Measure: TypeAlias = Callable[[Grids], float | None]

DEFAULT_SECONDS = 10
# A search from scratch spends this share of a round on lengthening each penguin's own route.
WARM_UP = 0.15
# Each pair is a first and a last temperature. The unit is a move, or a score's smallest change.
WARM_UP_HEAT, HEAT, SCORE_HEAT = (0.6, 0.35), (0.8, 0.35), (0.8, 0.1)


@shows_limits()
def hardest(
    size: int | tuple[int, int] | None = None,
    *,
    seed: int = 0,
    seconds: float | None = None,
    tries: int | None = None,
    start: Puzzle | None = None,
    score: Callable[[Solution], float] | None = None,
    keep: Iterable[Position] = (),
    symmetric: bool = False,
    progress: bool = False,
    **limits: Unpack[Limits],
) -> Solution:
    """The longest solution that a search over walls finds; its ``.puzzle`` is the puzzle.

    It begins with a random mirrored puzzle of that ``size`` (20 x 20 by default), or with ``start``
    and its rules. It ends after ``seconds`` or ``tries``, or at Ctrl-C. With a budget in tries, a
    seed always gives the same puzzle. ``score(solution)`` takes the place of the length. The
    options of `solve` apply to each try, and a try that reaches a limit is dropped.

    The cells of ``keep`` stay as they are in every maze. With ``symmetric`` the right maze is the
    left one's mirror image.

    >>> hardest((3, 3), tries=2000).steps
    8
    """
    seed = seed_of(seed)
    tries = None if tries is None else checked_integer(tries, "tries", 0)
    if seconds is None:
        seconds = DEFAULT_SECONDS if tries is None else math.inf
    seconds = amount(seconds, "seconds", "seconds")
    if score is not None and not callable(score):
        raise TypeError(f"score must be a function of a Solution, not {brief(score)}")
    options = Options.checked(**limits)
    if start is not None and size is not None:
        raise PuzzleError("give a size or a puzzle to start from, not both")
    mazes = generate("maze", None, seed=seed, size=(20, 20) if size is None else size)
    first = Puzzle(next(mazes).penguins) if start is None else start
    require_mazes(first, "hardest, with start=,")
    kept = _checked_cells(keep, first)
    if symmetric:
        first = _symmetric(first, () if start is None else kept)
    # A new random maze would change the cells that are kept.
    starts_over = start is None and not kept

    budget = _Budget(seconds, tries, first)
    annealer = _Annealer(first, seed, score, options, budget, kept, symmetric)
    shape = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    meter = annealer.meter = bar(total=1, bar_format=shape) if progress else None
    with suppress(KeyboardInterrupt), nullcontext() if meter is None else meter:
        while budget.begin_round():
            if score is not None:
                annealer.anneal([annealer.judge], SCORE_HEAT)
            else:
                # Most edits cut or shorten one penguin's route, which its own distance shows far
                # more cheaply than a search. That measure is enough to fill a board with corridors.
                if start is None:
                    annealer.anneal([annealer.solo], WARM_UP_HEAT, until=WARM_UP)
                quick = [] if first._slides_into_others else [annealer.solo]
                annealer.anneal([*quick, annealer.judge], HEAT)
            following = next(mazes) if starts_over else annealer.best[1].puzzle
            annealer.grids = (_symmetric(following) if symmetric else following)._task.grids
    if annealer.best[0] == -math.inf:
        raise PuzzleError(
            f"score forbade every puzzle that was met in {_tries(budget.tried)}: "
            "give a start= that it allows, or a larger budget"
        )
    best: Solution = annealer.best[1]
    return best


def _checked_cells(keep: Any, puzzle: Puzzle) -> set[Position]:
    if isinstance(keep, str) or not hasattr(keep, "__iter__"):
        raise PuzzleError(f"keep must be a collection of (row, column), not {brief(keep)}")
    height, width = (max(p.maze.shape[axis] for p in puzzle.penguins) for axis in (0, 1))
    return {position_of(place, (height, width), "a cell to keep") for place in keep}


def _symmetric(puzzle: Puzzle, kept: Iterable[Position] = ()) -> Puzzle:
    """The puzzle with its second maze made the mirror image of its first."""
    if len(puzzle.penguins) != 2 or puzzle._shares_one_maze:
        raise PuzzleError("symmetric=True needs two penguins, each in a maze of its own")
    left, right = puzzle.penguins
    last = left.maze.shape[1] - 1
    fences = [[(row, last - column) for row, column in fence] for fence in left.maze.fences]
    image = Maze([row[::-1] for row in left.maze.rows], fences)
    for row, column in sorted(kept):
        # The two mazes may differ in size, so a cell that one lacks is an empty string.
        old, new = (
            "".join(m.rows[row : row + 1])[column : column + 1] for m in (right.maze, image)
        )
        if old and old != new:
            raise PuzzleError(
                f"the right maze cannot both keep {old!r} at {(row, column)} and be the left one's "
                "mirror image: change that cell in one of them, or do not keep it"
            )
    with ErrorsAt("in the left maze's mirror image"):
        right = right._in(image)
    return Puzzle([left, right], order=puzzle.order, name=puzzle.name)


class _Budget:
    """The time and the tries, split into rounds, since a small board gains from starting over."""

    def __init__(self, seconds: float, tries: int | None, puzzle: Puzzle) -> None:
        self.seconds, self._tries = seconds, tries
        self._round_tries = 200 + max(math.prod(p.maze.shape) for p in puzzle.penguins) ** 3 // 8
        self._began, self.tried = perf_counter(), 0

    def seconds_left(self) -> float:
        return self.seconds - (perf_counter() - self._began)

    def spent(self) -> float:
        """The share used, from 0 to 1. It counts tries if given, so that a run can be repeated."""
        if (left := self.seconds_left()) <= 0 or self.tried == self._tries:
            return 1
        return 1 - left / self.seconds if self._tries is None else self.tried / self._tries

    def begin_round(self) -> bool:
        self._spent_before, self._tried_before = self.spent(), self.tried
        return self._spent_before < 1

    def round_spent(self) -> float:
        of_the_rest = (self.spent() - self._spent_before) / (1 - self._spent_before)
        return max(of_the_rest, (self.tried - self._tried_before) / self._round_tries)


class _Annealer:
    """Works on bare grids: making a `Puzzle` of each would cost more than most tries do."""

    def __init__(
        self,
        start: Puzzle,
        seed: int,
        score: Callable[[Solution], float] | None,
        options: Options,
        budget: _Budget,
        kept: set[Position],
        symmetric: bool,
    ) -> None:
        self._start, self._score, self._options, self._budget = start, score, options, budget
        # Of Random's methods, only this one is promised to stay the same in every Python.
        self._random = Random(seed % 2**64).random
        self.grids: Grids = start._task.grids
        # For each maze, the cells that may not change, which include the starts and goals.
        self._kept = [
            kept | {*map(p._place, (*p._start_cells, *p._goal_cells))} for p in start.penguins
        ]
        if start._shares_one_maze:
            self._kept = [set().union(*self._kept)]
        self._is_symmetric, last = symmetric, start.penguins[0].maze.shape[1] - 1
        if symmetric:
            self._kept[0] |= {(row, last - column) for row, column in self._kept[1]}
        self._usual_ground: list[str] = [p.maze._ground for p in start.penguins]
        self.meter: Any = None
        # However small the budget, there must be time for one answer to return.
        outcome = search(start._task, SOLUTION, self._within(max(budget.seconds, 1)))
        if outcome.status != SOLVED:
            raise PuzzleError("the puzzle to start from is unsolvable: take some of its walls away")
        solution = solution_of(outcome.answer, outcome, start)
        self.best = (self._value(solution), solution)

    def anneal(self, measures: list[Measure], heat: tuple[float, float], until: float = 1) -> None:
        """Try edits until that share of the round is spent. Any measure may refuse an edit."""
        budget = self._budget
        values = [measure(self.grids) for measure in measures]
        # The smallest change seen is the unit of heat, so that a score may be on any scale.
        unit = math.inf if self._score else 1.0
        first = budget.round_spent()
        while (spent := budget.round_spent()) < until:
            temperature = heat[0] * (heat[1] / heat[0]) ** ((spent - first) / (until - first))
            edited, found = self._edited(), []
            for measure, old in zip(measures, values, strict=True):
                if (new := measure(edited)) is None:
                    break
                if old is not None and new != old:
                    unit = min(unit, abs(new - old))
                    bearable = temperature * math.log(1 - self._random())
                    if new == -math.inf or (new - old) / unit < bearable:
                        break
                found.append(new)
            else:
                self.grids, values = edited, list(found)
            budget.tried += 1
            if budget.tried % 256 == 0 and self.judge not in measures:
                self.judge(self.grids)  # The warm-up keeps no best, and Ctrl-C needs one.
            if self.meter is not None:
                self.meter.desc = f"best {self.best[0]:g} after {_tries(budget.tried)}"
                self.meter.update(budget.spent() - self.meter.n)

    def _edited(self) -> Grids:
        """The grids with a few walls added and taken away in turn, each beside the last.

        One change nearly always cuts a corridor or makes a short cut, but several can bend it.
        """
        random, penguins = self._random, self._start.penguins
        chosen = 0 if self._is_symmetric else int(random() * len(penguins))
        sharing = range(len(penguins)) if self._start._shares_one_maze else [chosen]
        kept, changed = self._kept[sharing[0]], []
        rows = list(self.grids[chosen])
        height, width = len(rows), len(rows[0])
        row, column = last = int(random() * height), int(random() * width)
        takes_away, changes = rows[row][column] == WALL, 1 + int(random() * 5)
        for _ in range(30):
            is_free = 0 <= row < height and 0 <= column < width and (row, column) not in kept
            is_wanted = is_free and rows[row][column] in ((WALL,) if takes_away else (FLOOR, ICE))
            if is_wanted and (row, column) not in changed:
                cell = self._ground(chosen, row, column) if takes_away else WALL
                takes_away, last = not takes_away, (row, column)
                rows[row] = rows[row][:column] + cell + rows[row][column + 1 :]
                changed.append(last)
                if not (changes := changes - 1):
                    break
            row, column = last[0] + int(random() * 3) - 1, last[1] + int(random() * 3) - 1
        if self._is_symmetric:
            return tuple(rows), tuple(row[::-1] for row in rows)
        return tuple(tuple(rows) if at in sharing else old for at, old in enumerate(self.grids))

    def _ground(self, member: int, row: int, column: int) -> str:
        """What lies under a wall: what the start had there, or else what it had more of."""
        cell = self._start._members[member].maze.rows[row][column]
        return self._usual_ground[member] if cell == WALL else cell

    def solo(self, grids: Grids) -> float | None:
        """The sum of the penguins' distances alone."""
        outcome = self._ask(grids, SOLO)
        return None if outcome is None or None in outcome.answer else sum(outcome.answer)

    def judge(self, grids: Grids) -> float | None:
        """The length or the score. Whatever beats the best becomes the best."""
        if (outcome := self._ask(grids, SOLUTION)) is None:
            return None
        solution = solution_of(outcome.answer, outcome, self._puzzle(grids))
        if (value := self._value(solution)) > self.best[0]:
            self.best = (value, solution)
        return value

    def _value(self, solution: Solution) -> float:
        if self._score is None:
            return solution.steps
        value = self._score(solution)
        if not hasattr(value, "__float__") or math.isnan(value):
            raise TypeError(f"score must return a number, not {brief(value)}")
        return float(value)

    def _ask(self, grids: Grids, question: int) -> Any:
        options = self._within(self._budget.seconds_left())
        with suppress(LimitExceeded):
            outcome = search(self._start._task._replace(grids=grids), question, options)
            if outcome.status == SOLVED:
                return outcome
        return None

    def _within(self, seconds: float) -> Options:
        timeout = min(self._options.timeout or seconds, seconds)
        return self._options._replace(timeout=max(timeout, 1e-9))

    def _puzzle(self, grids: Grids) -> Puzzle:
        start = self._start
        penguins = [
            old._in(Maze._trusted(rows, old.maze._fence_bits))
            for rows, old in zip(grids, start.penguins, strict=True)
        ]
        return Puzzle(penguins, start.finish, start.solid, start.order, start.name)


def _tries(count: int) -> str:
    return "1 try" if count == 1 else f"{count:,} tries"
