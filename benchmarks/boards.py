"""Seeded puzzles that `penguins.generate` does not make."""

import itertools
import random
from collections.abc import Iterator

import penguins
from penguins import Maze, Penguin, Puzzle

from .baselines import penguins_of


def crowd(seed: int, count: int, side: int, solid: bool) -> Puzzle:
    """A solvable puzzle with random starts and goals among 20% walls."""
    rng = random.Random(seed)
    while True:
        flock: list[Penguin] = []
        for index in range(count):
            if index == 0 or not solid:
                rows = ["".join(rng.choices(".#", (4, 1), k=side)) for _ in range(side)]
                floor = [(r, c) for r in range(side) for c in range(side) if rows[r][c] == "."]
                rng.shuffle(floor)
            flock.append(Penguin(rows, floor.pop(), floor.pop(), ("same", "mirror")[index % 2]))
        puzzle = Puzzle(flock, solid=solid)
        if penguins.solve(puzzle):
            return puzzle


def stayers(seed: int, count: int, side: int) -> Puzzle:
    """Penguins who stay on their goals, each with random ends among its own 20% walls."""
    lone = (penguins_of(crowd(seed * count + index, 1, side, False))[0] for index in range(count))
    return Puzzle(Penguin(p.maze, p.start, p.goal, at_goal="stay") for p in lone)


def every_small_maze() -> Puzzle:
    """One penguin in each 3 x 3 grid whose top left reaches its bottom right."""

    def flock() -> Iterator[Penguin]:
        for cells in itertools.product(".#", repeat=7):
            flat = "." + "".join(cells) + "."
            yield Penguin([flat[:3], flat[3:6], flat[6:]], (0, 0), (2, 2), at_goal="stay")

    return Puzzle(penguin for penguin in flock() if penguins.solve(Puzzle([penguin])))


def fenced_maze(rng: random.Random, side: int, loops: float, pits: float) -> Maze:
    """Corridors carved depth first; then a share of the fences fall, and of the cells turn pits."""
    cells = list(itertools.product(range(side), repeat=2))
    fences = {((r, c), (r + d, c + 1 - d)) for r, c in cells for d in (0, 1)}
    fences = {fence for fence in fences if max(fence[1]) < side}
    path, carved, safe = [(0, 0)], {(0, 0)}, {(0, 0)}
    while path:
        here = r, c = path[-1]
        if here == cells[-1] and here not in safe:
            safe = set(path)
        around = [(r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c)]
        if fresh := [n for n in around if min(n) >= 0 and max(n) < side and n not in carved]:
            path.append(there := rng.choice(fresh))
            carved.add(there)
            fences.remove((min(here, there), max(here, there)))
        else:
            path.pop()
    flat = "".join("O" if rng.random() < pits and cell not in safe else "." for cell in cells)
    rows = [flat[at : at + side] for at in range(0, len(flat), side)]
    return Maze(rows, [fence for fence in sorted(fences) if rng.random() >= loops])


def fenced_pair(seed: int, side: int, loops: float = 0.0, pits: float = 0.0) -> Puzzle:
    """Two fenced mazes, crossed from corner to corner by penguins that stay on their goals."""
    rng = random.Random(seed)
    mazes = [fenced_maze(rng, side, loops, pits) for _ in range(2)]
    return Puzzle(Penguin(maze, (0, 0), (side - 1, side - 1), at_goal="stay") for maze in mazes)


def scattered_pair(seed: int, side: int) -> Puzzle:
    return next(penguins.generate("scatter", 1, seed=seed, size=(side, side), density=0.2))
