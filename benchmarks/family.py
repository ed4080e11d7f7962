"""Many penguins, beside a plain Python search; geometric means over eight puzzles."""

from functools import partial
from statistics import geometric_mean

import penguins
from penguins import Puzzle

from .baselines import python_bfs
from .boards import crowd, every_small_maze
from .measure import Table, duration, mebibytes, ratio, require, timed

MOST_PYTHON_STATES = 1_000_000


def compare(table: Table, name: str, puzzles: list[Puzzle]) -> None:
    python, flat, auto = [], [], []
    memory, estimated = 0, False
    for puzzle in puzzles:
        seconds, by_queue = timed(partial(penguins.solve, puzzle, engine="bfs"))
        flat.append(seconds)
        seconds, solution = timed(partial(penguins.solve, puzzle), 3)
        assert solution and by_queue
        auto.append(seconds)
        memory = max(memory, solution.stats.memory)
        seconds, (moves, states) = timed(partial(python_bfs, puzzle, MOST_PYTHON_STATES))
        require(solution == by_queue and moves in (None, solution.moves), name)
        estimated |= moves is None
        python.append(seconds * (by_queue.stats.states / states if moves is None else 1))
    times = [duration(geometric_mean(each)) for each in (python, flat, auto)]
    times[0] += " (estimate)" * estimated
    gains = [slow / quick for slow, quick in zip(python, auto, strict=True)]
    table.row(name, *times, ratio(geometric_mean(gains)), ratio(min(gains)), mebibytes(memory))


def main() -> None:
    table = Table("Puzzles", "Python".ljust(18), "bfs", "auto", "Python / auto", "Least", "Memory")
    for name, count, side, solid in [
        ("three on 20 x 20", 3, 20, False),
        ("four on 10 x 10", 4, 10, False),
        ("three solid on 10 x 10", 3, 10, True),
    ]:
        compare(table, name, [crowd(seed, count, side, solid) for seed in range(8)])
    compare(table, "all 51 mazes of 3 x 3", [every_small_maze()])
    print(
        f"\nAn estimate is the time of the first {MOST_PYTHON_STATES:,} states, "
        "scaled by the flat queue's count of states."
    )
