"""The whole call ``solve(left, right)`` on 20 x 20, for one puzzle."""

import statistics
from collections import defaultdict
from functools import partial

import penguins
from penguins import Puzzle

from .baselines import python_bfs, scipy_bfs
from .measure import Table, duration, ratio, require, timed

SETS = {
    "10% walls": ("scatter", 0.1),
    "20% walls": ("scatter", 0.2),
    "30% walls": ("scatter", 0.3),
    "corridors": ("maze", None),
}
COUNT = 40


def puzzles_of(name: str) -> list[Puzzle]:
    kind, density = SETS[name]
    if density is None:
        return list(penguins.generate(kind, COUNT, seed=2021))
    return list(penguins.generate(kind, COUNT, seed=2021, density=density))


def solve_all(pairs: list[list[list[str]]], engine: str) -> list[penguins.Solution | None]:
    return [penguins.solve(left, right, engine=engine) for left, right in pairs]


def seconds_by_method(puzzles: list[Puzzle]) -> dict[str, float]:
    seconds = {}
    seconds["Python"], expected = timed(lambda: [python_bfs(puzzle)[0] for puzzle in puzzles])
    seconds["SciPy"], lengths = timed(lambda: [scipy_bfs(puzzle) for puzzle in puzzles], 3)
    require(lengths == [len(moves or "") for moves in expected], "SciPy")
    pairs = [[list(penguin.maze.rows) for penguin in puzzle.penguins] for puzzle in puzzles]
    for engine in ("bfs", "auto"):
        seconds[engine], found = timed(partial(solve_all, pairs, engine), 25)
        require([solution and solution.moves for solution in found] == expected, engine)
    return seconds


def main() -> None:
    others = ("Python", "SciPy", "bfs")
    table = Table("Puzzles", *others, "auto", *(f"{name} / auto" for name in others), first=14)
    ratios = defaultdict(list)
    for name in SETS:
        seconds = seconds_by_method(puzzles_of(name))
        for other in others:
            ratios[other].append(seconds[other] / seconds["auto"])
        times = (duration(total / COUNT) for total in seconds.values())
        table.row(name, *times, *(ratio(ratios[other][-1]) for other in others))
    means = (ratio(statistics.geometric_mean(ratios[other])) for other in others)
    table.row("geometric mean", "", "", "", "", *means)
