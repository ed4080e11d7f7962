"""Taking away the walls that a failure does not need."""

from collections.abc import Callable, Iterator

from .._base.errors import PuzzleError
from .._model.base import require_mazes
from .._model.maze import Position
from .._model.puzzle import Puzzle
from .._native.alphabet import WALL


def shrink(puzzle: Puzzle, fails: Callable[[Puzzle], object]) -> Puzzle:
    """A copy with fewer walls on which ``fails`` is still true, and from which no wall can go.

    Only ``#`` cells change, to ice where most of the maze is. The size and all else stay.

    >>> puzzle = Puzzle.mirrored(["##.", "#.."], [".#", ".#"])
    >>> print(shrink(puzzle, lambda p: p.penguins[0].maze[0, 1] == WALL))
    .#. ..
    ... ..
    """
    require_mazes(puzzle, "shrink")
    if not fails(puzzle):
        raise PuzzleError("there is nothing to shrink: fails(puzzle) is not true to begin with")
    for smaller in shrinking(puzzle, fails):
        puzzle = smaller
    return puzzle


def shrinking(puzzle: Puzzle, fails: Callable[[Puzzle], object]) -> Iterator[Puzzle]:
    """Ever smaller failing puzzles, so that a caller who is interrupted has the best so far."""
    # Most walls have no part in a failure, so try them all at once, then halves, and so on.
    size = len(walls(puzzle))
    while size:
        standing, changed = walls(puzzle), False
        for first in range(0, len(standing), size):
            smaller = _without(puzzle, standing[first : first + size])
            if fails(smaller):
                puzzle, changed = smaller, True
                yield puzzle
        # Removing one wall can make another needless, so single walls are tried until none goes.
        size = (size + 1) // 2 if size > 1 else int(changed)


def walls(puzzle: Puzzle) -> list[tuple[int, Position]]:
    """Each wall, with the penguin whose maze holds it."""
    return [
        (index, (row, column))
        for index, penguin in enumerate(puzzle.penguins[: 1 if puzzle._shares_one_maze else None])
        for row, cells in enumerate(penguin.maze.rows)
        for column, cell in enumerate(cells)
        if cell == WALL
    ]


def _without(puzzle: Puzzle, unwanted: list[tuple[int, Position]]) -> Puzzle:
    places: dict[int, list[Position]] = {}
    for index, place in unwanted:
        places.setdefault(index, []).append(place)
    members = list(puzzle.penguins)
    for index, own in places.items():
        maze = members[index].maze
        maze = maze._with_cells(dict.fromkeys(own, maze._ground))
        for at in range(len(members)) if puzzle._shares_one_maze else [index]:
            members[at] = members[at]._in(maze)
    return Puzzle(members, puzzle.finish, puzzle.solid, puzzle.order, puzzle.name)
