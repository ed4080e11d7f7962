"""Crowds: `solve` beside a Python search on sets, and `approximate` beside merging pair by pair."""

from collections.abc import Callable
from functools import partial
from typing import Any

import penguins
from penguins import Puzzle

from . import crowd_kinds as kinds
from .crowd_baselines import pair_by_pair, set_search, tables_of
from .measure import Table, duration, mebibytes, ratio, require, timed

# The Python search gives up after this many sets, and the greedy method above this many states.
MOST_SETS, MOST_PAIRED = 1_000_000, 3000

# A way to make the puzzle, and its published length if it has one.
EXACT: dict[str, tuple[Callable[[], Any], int | None]] = {
    "unknown start, 3 cells of 20 x 20": (partial(kinds.unknown_start, 1, 20, 3, 2), None),
    "unknown start, all of 8 x 8": (partial(kinds.unknown_start, 1, 8, None, 2), None),
    "gather 7 x 7 corridors": (partial(kinds.gathering, 1, 7), None),
    "gather 10 x 10 corridors": (partial(kinds.gathering, 1, 10), None),
    "Černý, 16 states": (partial(kinds.cerny, 16), 15**2),
    "Černý, 50 states": (partial(kinds.cerny, 50), 49**2),
    **{
        f"random reset, {states} states, seed {seed}": (
            partial(kinds.random_automaton, seed, states),
            None,
        )
        for states, seeds in ((40, [1]), (100, [1, 2]), (200, [2, 3]))
        for seed in seeds
    },
    "all 3,828 mazes of 4 x 4": (partial(kinds.every_maze, 4), 29),
}
NEAR: dict[str, tuple[Callable[[], Any], float]] = {
    "unknown start, all of 20 x 20": (partial(kinds.unknown_start, 1, 20, None, 3), 5),
    **{
        f"gather 20 x 20 corridors, seed {seed}": (partial(kinds.gathering, seed, 20), 5)
        for seed in (1, 2)
    },
    "gather 61 x 61 corridors": (partial(kinds.gathering, 1, 61), 10),
    "1,000 particles, corridors 7 wide": (partial(kinds.swarm, 1, 9, 7), 10),
    "random reset, 1,000 states": (partial(kinds.random_automaton, 1, 1000), 5),
    "1,000 mazes of 8 x 8": (partial(kinds.many_mazes, 1, 8, 1000), 10),
    "20,000 mazes of 5 x 5": (partial(kinds.many_mazes, 1, 5, 20_000), 10),
    "all 3,828 mazes of 4 x 4": (partial(kinds.every_maze, 4), 10),
    "the same, in a second": (partial(kinds.every_maze, 4), 1),
    "all 138,172 fenced 3 x 3": (partial(kinds.every_fenced_maze, 3), 30),
}


def is_one_crowd(puzzle: Any) -> bool:
    return not isinstance(puzzle, Puzzle) or len(puzzle.penguins) == 1


def exact() -> None:
    table = Table("Puzzle", "Keys", "Python on sets", "solve", "Python / solve", first=36)
    for name, (make, published) in EXACT.items():
        puzzle, python, times = make(), "", ""
        seconds, found = timed(partial(penguins.solve, puzzle))
        require(found and penguins.replay(puzzle, found.moves).solved, name)
        assert found
        require(published in (None, found.steps), name)
        if is_one_crowd(puzzle):
            tables = tables_of(puzzle)
            slow, moves = timed(
                partial(set_search, tables, tables.starts, tables.finished, MOST_SETS)
            )
            require(moves in (None, found.moves), name)
            over = "over " * (moves is None)
            python, times = over + duration(slow), over + ratio(slow / seconds)
        table.row(name, f"{found.steps:,}", python, duration(seconds), times)


def near() -> None:
    table = Table(
        "Puzzle", "Pair by pair, in Python", "approximate", "Bound", "Took", "Memory", first=36
    )
    for name, (make, timeout) in NEAR.items():
        puzzle, greedy, reports = make(), "", list[penguins.Progress]()
        seconds, found = timed(
            partial(penguins.approximate, puzzle, timeout=timeout, progress=reports.append)
        )
        require(found and penguins.replay(puzzle, found.moves).solved, name)
        assert found
        if is_one_crowd(puzzle) and all(
            len(t) <= MOST_PAIRED for t in tables_of(puzzle).by_key.values()
        ):
            slow, moves = timed(partial(pair_by_pair, tables_of(puzzle)))
            require(penguins.replay(puzzle, moves).solved, f"the baseline on {name}")
            greedy = f"{len(moves):,} in {duration(slow)}"
        figures = f"{found.steps:,}", f"{found.lower_bound:,}", f"{seconds:.1f} s"
        table.row(name, greedy, *figures, mebibytes(reports[-1].memory))


def members() -> None:
    table = Table("Members", "Build", "id", "Replay 20 keys", "All, a member")
    maze = penguins.Maze(["....", ".#..", "...."])
    floor = sorted(penguins.Crowd(maze).starts)
    for count in (1 << 12, 1 << 16, 1 << 20):
        flock = [
            penguins.Penguin(maze, floor[at % 11], floor[at // 11 % 11]) for at in range(count)
        ]
        building, puzzle = timed(partial(Puzzle, flock))
        hashing, _ = timed(partial(getattr, puzzle, "id"))
        playing, played = timed(partial(penguins.replay, puzzle, "DRUL" * 5))
        require(len(played.grids) == count, "a grid for each member")
        times = building, hashing, playing, (building + hashing + playing) / count
        table.row(f"{count:,}", *map(duration, times))


def main() -> None:
    for part in (exact, near, members):
        part()
        print()
