"""The puzzles that test a solver when no kind is named, since each kind hides some faults."""

from collections.abc import Iterator
from math import prod
from random import Random
from typing import Any

from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._native.alphabet import FLOOR, WALL
from .._solving.analyze import analyze
from .generate import checked_integer, generate, seed_of, shape_of

# Puzzles take turns among these. Each round ends with switchbacks, whose answer is several times
# as long, and with a corridor maze that is searched for.
TURNS = (
    ("scatter", 0.2),
    ("maze", 0),
    ("scatter", 0.3),
    ("scatter", 0.1),
    ("maze", 0),
    ("scatter", 0.35),
)
ROUND = len(TURNS) + 2
# That search looks at mazes of this many cells in all, and at no more than this many mazes.
SEARCHED_CELLS, SEARCHED_MAZES = 100_000, 500


def mixture(count: int, seed: int, start: int = 0, **settings: Any) -> Iterator[Puzzle]:
    """The settings are those of `generate`."""
    generate("maze", count, seed=seed, start=start, **settings)  # This checks them all.
    start, shape = checked_integer(start, "start", 0), shape_of(settings.get("size", 20))
    tries = min(SEARCHED_CELLS // prod(shape) + 1, SEARCHED_MAZES)
    for index in range(start, start + count):
        turn = index % ROUND
        if turn < len(TURNS):
            kind, density = TURNS[turn]
            yield from generate(kind, 1, seed=seed, density=density, start=index, **settings)
        elif turn == len(TURNS):
            yield switchbacks(shape, seed_of(seed), index)
        else:
            mazes = generate("maze", tries, seed=seed, start=index * SEARCHED_MAZES, **settings)
            fallback = next(mazes)
            yield next(filter(_walks_off_a_goal, mazes), fallback)


def _walks_off_a_goal(puzzle: Puzzle) -> bool:
    """Whether penguins that froze on their goals would get another answer.

    That is a common mistake, and it shows on only about one corridor maze in a hundred.
    """
    pair = (member for member in puzzle.penguins if isinstance(member, Penguin))
    frozen = Puzzle(Penguin(p.maze, p.start, p.goal, p.controls, "stay") for p in pair)
    return analyze(frozen).steps != analyze(puzzle).steps


def switchbacks(shape: tuple[int, int], seed: int, index: int) -> Puzzle:
    """One penguin winds across and the other up and down, so that few keys serve both.

    ...##... ........
    .#.##.#. .#######
    .#....#. ........
    .####### #######.
    ........ ........
    """
    height, width = shape
    name = f"switchbacks-{height}x{width}-seed{seed}-{index}"
    random = Random(name)
    # Both are drawn for a penguin that starts and ends in the first column, as the right one does.
    left, right = _winding(height, width, random), _upright(height, width, random)
    if random.random() < 0.5:
        left, right = right, left
    origin = {"kind": "switchbacks", "seed": seed}, index
    return Puzzle._trusted_mirrored(tuple(row[::-1] for row in left), tuple(right), name, origin)


def _winding(height: int, width: int, random: Random) -> list[str]:
    """Lanes with walls between them. From the bottom up, the gaps are right and left by turns."""
    walls = (height - 1) // 2
    # An even height leaves one row over, which makes one wall twice as thick.
    thick = int(random.random() * walls) if height % 2 == 0 else None
    rows = [FLOOR * width]
    for wall in range(walls):
        # Some gaps lie a cell short of the end, so that no two puzzles have the same answer.
        inset = int(width > 1 and random.random() < 0.3)
        gap = inset if wall % 2 else width - 1 - inset
        rows += [WALL * gap + FLOOR + WALL * (width - 1 - gap)] * (2 if wall == thick else 1)
        rows.append(FLOOR * width)
    rows += [FLOOR * width] * (height - len(rows))
    return rows[::-1]


def _upright(height: int, width: int, random: Random) -> list[str]:
    """The bottom row leads to the far side, and lanes that run up and down lead back."""
    if height < 3:
        return [FLOOR * width] * height
    columns = _winding(width, height - 2, random)
    lanes = ["".join(cells) for cells in zip(*columns, strict=True)][::-1]
    return [*lanes, WALL * (width - 1) + FLOOR, FLOOR * width]
