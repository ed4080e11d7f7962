import zlib

import pytest
import strategies
from hypothesis import given, settings

from penguins import Maze, Penguin, Puzzle, PuzzleError, shrink


def walls(puzzle):
    return {
        (index, (row, column))
        for index, penguin in enumerate(puzzle.penguins)
        for row, cells in enumerate(penguin.maze.rows)
        for column, cell in enumerate(cells)
        if cell == "#"
    }


def without_walls(puzzle):
    flock = []
    for p in puzzle.penguins:
        maze = Maze(str(p.maze).replace("#", "."), p.maze.fences)
        flock.append(Penguin(maze, p.start, p.goal, p.controls, p.at_goal))
    return Puzzle(flock, puzzle.finish, puzzle.solid, puzzle.order)


@settings(max_examples=100)
@given(strategies.puzzles() | strategies.grid_pairs().map(lambda pair: Puzzle.mirrored(*pair)))
def test_no_single_wall_can_go_and_nothing_else_changes(puzzle):
    def fails(candidate):  # Erratic, so that a wall which was needed once may not be later.
        return candidate == puzzle or zlib.crc32(candidate.id.encode()) % 3 == 0

    small = shrink(puzzle, fails)
    assert fails(small)
    assert walls(small) <= walls(puzzle)
    assert without_walls(small) == without_walls(puzzle)
    for index, place in walls(small):
        assert not fails(small.with_cells({place: "."}, index))


def test_two_guilty_walls_are_found_in_fewer_tries_than_there_are_walls():
    puzzle = strategies.random_mirrored(1, 20, 20, 0.4)
    guilty = {sorted(walls(puzzle))[at] for at in (17, -40)}
    tried = []

    def fails(candidate):
        tried.append(candidate)
        return guilty <= walls(candidate)

    assert walls(shrink(puzzle, fails)) == guilty
    assert len(tried) < len(walls(puzzle)) / 4


def test_a_puzzle_that_does_not_fail_is_refused():
    with pytest.raises(PuzzleError, match="nothing to shrink"):
        shrink(Puzzle.mirrored(["#."], [".#"]), lambda _: False)
    with pytest.raises(PuzzleError, match="shrink takes a Puzzle"):
        shrink(["#."], bool)
