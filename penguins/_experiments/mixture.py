"""The puzzles that `penguins stress` tries if it is told no kind, since each hides some faults."""

from collections.abc import Iterator
from math import prod
from typing import Any

from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._solving.analyze import analyze
from .generate import generate, shape_of

# Puzzles take turns among these. The last is a corridor maze too, but one that is searched for.
TURNS = (
    ("scatter", 0.2),
    ("maze", 0),
    ("scatter", 0.3),
    ("scatter", 0.1),
    ("maze", 0),
    ("scatter", 0.35),
)
# That search looks at mazes of this many cells in all.
SEARCHED_CELLS = 100_000


def mixture(count: int, seed: int, start: int = 0, **settings: Any) -> Iterator[Puzzle]:
    """The settings are those of `generate`."""
    tries = SEARCHED_CELLS // prod(shape_of(settings.get("size", 20))) + 1
    for index in range(start, start + count):
        if (turn := index % (len(TURNS) + 1)) < len(TURNS):
            kind, density = TURNS[turn]
            yield from generate(kind, 1, seed=seed, density=density, start=index, **settings)
        else:
            mazes = list(
                generate("maze", min(tries, 500), seed=seed, start=index * 500, **settings)
            )
            yield next(filter(_walks_off_a_goal, mazes[1:]), mazes[0])


def _walks_off_a_goal(puzzle: Puzzle) -> bool:
    """Whether penguins that froze on their goals would get another answer.

    That is a common mistake, and it shows on only about one corridor maze in a hundred.
    """
    frozen = Puzzle(Penguin(p.maze, p.start, p.goal, p.controls, "stay") for p in puzzle.penguins)
    return analyze(frozen).steps != analyze(puzzle).steps
