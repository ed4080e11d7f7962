"""The puzzles that `penguins stress` tries if it is told no kind, since each hides some faults."""

from collections.abc import Iterator
from math import prod
from typing import Any

from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._solving.analyze import analyze
from .generate import checked_integer, generate, shape_of

# Puzzles take turns among these. After each round comes a corridor maze that is searched for.
TURNS = (
    ("scatter", 0.2),
    ("maze", 0),
    ("scatter", 0.3),
    ("scatter", 0.1),
    ("maze", 0),
    ("scatter", 0.35),
)
# That search looks at mazes of this many cells in all, and at no more than this many mazes.
SEARCHED_CELLS, SEARCHED_MAZES = 100_000, 500


def mixture(count: int, seed: int, start: int = 0, **settings: Any) -> Iterator[Puzzle]:
    """The settings are those of `generate`."""
    start = checked_integer(start, "start", 0)
    tries = min(SEARCHED_CELLS // prod(shape_of(settings.get("size", 20))) + 1, SEARCHED_MAZES)
    for index in range(start, start + count):
        if (turn := index % (len(TURNS) + 1)) < len(TURNS):
            kind, density = TURNS[turn]
            yield from generate(kind, 1, seed=seed, density=density, start=index, **settings)
        else:
            mazes = generate("maze", tries, seed=seed, start=index * SEARCHED_MAZES, **settings)
            fallback = next(mazes)
            yield next(filter(_walks_off_a_goal, mazes), fallback)


def _walks_off_a_goal(puzzle: Puzzle) -> bool:
    """Whether penguins that froze on their goals would get another answer.

    That is a common mistake, and it shows on only about one corridor maze in a hundred.
    """
    frozen = Puzzle(Penguin(p.maze, p.start, p.goal, p.controls, "stay") for p in puzzle.penguins)
    return analyze(frozen).steps != analyze(puzzle).steps
