import json
import operator
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from penguins import Puzzle, PuzzleError, generate, solve
from penguins._native.binding import core

PINNED = json.loads((Path(__file__).parents[1] / "fixtures/generated.json").read_text())


def grids(puzzle):
    return [list(penguin.maze.rows) for penguin in puzzle.penguins]


def floor_of(rows):
    return {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}


def near(cell):
    row, column = cell
    return {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}


@pytest.mark.parametrize("case", PINNED, ids=lambda case: case["name"])
def test_a_seed_means_the_same_in_every_release(case):
    (puzzle,) = generate(count=1, **case["settings"])
    assert (puzzle.name, puzzle.id) == (case["name"], case["id"])
    assert grids(puzzle) == case.get("grids", grids(puzzle))


@pytest.mark.parametrize("kind", ["scatter", "maze"])
@pytest.mark.parametrize("keep", ["solvable", "all"])
def test_any_puzzle_can_be_made_again_alone(kind, keep):
    settings = {"seed": 5, "density": 0.35, "keep": keep}
    puzzles = list(generate(kind, 30, **settings))
    assert len(set(puzzles)) == 30
    assert [next(generate(kind, 1, start=index, **settings)) for index in range(30)] == puzzles
    assert list(islice(generate(kind, None, start=10, **settings), 20)) == puzzles[10:]


def test_every_seed_number_and_side_is_a_draw_of_its_own():
    seeds = [0, 1, 2, -1, 2**32, 2**63, 2**64 - 1]
    puzzles = [puzzle for seed in seeds for puzzle in generate("scatter", 5, seed=seed)]
    puzzles += generate("scatter", 5, seed=0, start=2**32)
    middles = {penguin.maze.rows[1:-1] for puzzle in puzzles for penguin in puzzle.penguins}
    assert len(middles) == 2 * len(puzzles)


@pytest.mark.parametrize("kind", ["scatter", "maze"])
@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (2, 2), (3, 30), (30, 3), (21, 20)])
def test_puzzles_of_any_size_are_valid_and_solvable(kind, size):
    for puzzle in generate(kind, 20, seed=2, size=size, density=0.3):
        assert [penguin.maze.shape for penguin in puzzle.penguins] == [size, size]
        assert puzzle == Puzzle.mirrored(*grids(puzzle))
        assert solve(puzzle, engine="bfs") is not None


def test_the_filter_replaces_exactly_the_unsolvable_puzzles():
    drawn = generate("scatter", 1000, seed=3, density=0.3, keep="all")
    kept = generate("scatter", 1000, seed=3, density=0.3)
    fates = Counter(
        (solve(one) is None, one != other) for one, other in zip(drawn, kept, strict=True)
    )
    assert set(fates) == {(True, True), (False, False)}
    assert 200 < fates[False, False] < 330


@pytest.mark.parametrize("density", [0, 0.1, 0.5, 1])
def test_density_is_each_cells_chance_of_a_wall(density):
    puzzles = generate("scatter", 2000, seed=4, size=(4, 5), density=density, keep="all")
    walls = np.array([[list("".join(rows)) for rows in grids(p)] for p in puzzles]) == "#"
    expected = np.full((2, 20), float(density))
    expected[0, [4, 19]] = expected[1, [0, 15]] = 0
    assert np.abs(walls.mean(axis=0) - expected).max() <= (0.05 if 0 < density < 1 else 0)


@pytest.mark.parametrize("size", [(20, 20), (21, 21), (8, 40), (64, 9)])
def test_a_maze_is_a_tree_of_corridors_that_fills_the_board(size):
    for puzzle in generate("maze", 10, seed=6, size=size, keep="all"):
        for penguin in puzzle.penguins:
            floor = floor_of(penguin.maze.rows)
            reached = edge = {penguin.start}
            while edge := {cell for old in edge for cell in near(old) & floor} - reached:
                reached = reached | edge
            assert reached == floor and penguin.goal in floor
            assert sum(len(near(cell) & floor) for cell in floor) == 2 * (len(floor) - 1)
            assert len(floor) > size[0] * size[1] / 2
            assert [len(set(axis)) for axis in zip(*floor, strict=True)] == list(size)


def test_hopeless_settings_give_an_error():
    with pytest.raises(PuzzleError, match=r"seed1-0: nothing solvable .* lower the density"):
        next(generate("scatter", 1, seed=1, density=1))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kind": "rooms"}, "kind must be 'scatter' or 'maze'"),
        ({"count": -1}, "count must be at least 0"),
        ({"count": 2.5}, "count must be a whole number"),
        ({"seed": None}, "seed must be a whole number"),
        ({"seed": 2**64}, "seed must be at most"),
        ({"size": (0, 5)}, "the height must be at least 1"),
        ({"size": (5, 5, 5)}, r"size must be \(height, width\)"),
        ({"size": (10**5, 10**5)}, "past the limit"),
        ({"density": 30}, "density must be a share from 0 to 1"),
        ({"density": float("nan")}, "density must be"),
        ({"density": "0.3"}, "density must be"),
        ({"start": -1}, "start must be at least 0"),
        ({"keep": "hard"}, "keep must be 'solvable' or 'all'"),
    ],
)
def test_bad_settings_are_refused_at_the_call(settings, message):
    with pytest.raises(PuzzleError, match=message):
        generate(**{"kind": "scatter", "count": 1, "seed": 1} | settings)


def test_numpy_numbers_mean_what_plain_ones_do():
    six, density = np.int64(6), np.arange(0, 0.5, 0.1)[3]
    (one,) = generate("scatter", np.int8(1), seed=six, size=six, density=density, start=six)
    (other,) = generate("scatter", 1, seed=6, size=(6, 6), density=0.3, start=6)
    assert (one, one.name) == (other, other.name)


def test_it_tells_how_many_are_left():
    puzzles = generate("maze", 10**12, seed=1)
    next(puzzles)
    assert operator.length_hint(puzzles) == 10**12 - 1


@pytest.mark.parametrize("place", range(7))
@pytest.mark.parametrize("value", [None, "1", 1.5, -1, 2**31 - 1, 2**70])
def test_the_extension_survives_any_argument(place, value):
    arguments = [0, 3, 4, 0, 1, 0, 0]
    arguments[place] = value
    harmless = (place == 5 and isinstance(value, int)) or (place >= 3 and value == 2**31 - 1)
    if harmless:
        assert len(core.draw(*arguments)) == 2
    else:
        with pytest.raises((TypeError, ValueError, OverflowError)):
            core.draw(*arguments)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGALRM")
def test_a_signal_stops_the_drawing():
    code = """
import signal
from penguins._native.binding import core
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.05)
core.draw(0, 500, 500, 2**32, 2**31 - 1, 0, 0)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert b"KeyboardInterrupt" in done.stderr
