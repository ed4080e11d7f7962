"""One search on two threads against one; medians of nine turns each."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import penguins
from penguins import Puzzle

from .boards import fenced_pair, scattered_pair
from .measure import Table, duration, ratio, require, timed


def compare(table: Table, name: str, puzzle: Puzzle, pool: ThreadPoolExecutor) -> None:
    alone, shared = (partial(penguins.solve, threads=threads) for threads in (1, 2))
    expected = alone(puzzle)
    # Two separate searches at once share nothing, so they show the most that these cores can give.
    ways = [
        lambda: [alone(puzzle)],
        lambda: [shared(puzzle)],
        lambda: list(pool.map(alone, [puzzle, puzzle])),
    ]
    turns = [[timed(way) for way in ways] for _ in range(9)]
    require(all(found == expected for turn in turns for _, each in turn for found in each), name)
    one, two, both = (median(seconds for seconds, _ in runs) for runs in zip(*turns, strict=True))
    table.row(name, duration(one), duration(two), ratio(one / two), ratio(2 * one / both))


def main() -> None:
    table = Table("Puzzle", "1 thread", "2 threads", "Gain", "Gain of two searches", first=16)
    with ThreadPoolExecutor(2) as pool:
        compare(table, "fenced 150", fenced_pair(1, 150), pool)
        compare(table, "loops 150", fenced_pair(1, 150, loops=0.1), pool)
        compare(table, "20% walls 512", scattered_pair(1, 512), pool)
