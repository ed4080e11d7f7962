"""All that ``analyze`` can tell of a 20 x 20 puzzle, beside one flat-queue solve."""

from functools import partial

import penguins
from penguins import Puzzle

from .baselines import penguins_of
from .contest import SETS, puzzles_of
from .measure import Table, duration, ratio, require, timed


def solve_all(puzzles: list[Puzzle]) -> list[penguins.Solution | None]:
    return [penguins.solve(puzzle, engine="bfs") for puzzle in puzzles]


def analyze_all(puzzles: list[Puzzle]) -> list[tuple[int | None, str | None]]:
    found = []
    for puzzle in puzzles:
        about = penguins.analyze(puzzle)
        holds = about.solution_count and about.reachable_count and all(about.solo)
        require(holds and about.reason is None, "the figures of a solvable puzzle")
        found.append((about.steps, about.hint([penguin.start for penguin in penguins_of(puzzle)])))
    return found


def main() -> None:
    table = Table("Puzzles", "bfs", "analyze", "analyze / bfs", first=14)
    for name in SETS:
        puzzles = puzzles_of(name)
        flat, solutions = timed(partial(solve_all, puzzles), 9)
        seconds, found = timed(partial(analyze_all, puzzles), 9)
        require(found == [(s.steps, s.moves[0]) for s in solutions if s], name)
        times = (duration(total / len(puzzles)) for total in (flat, seconds))
        table.row(name, *times, ratio(seconds / flat))
