"""Making test data for a judge, and testing programs with it."""

import itertools
import os
import sys

import pytest

import penguins
from penguins import Penguin, Puzzle, PuzzleError
from penguins._cli.main import main
from penguins._experiments.mixture import mixture
from penguins._experiments.stress import trial_of

# A solver in which each name below switches on one mistake that people make.
SOLVER = """
import sys
from collections import deque
fault, rows = sys.argv[1], [line.split() for line in sys.stdin]
height, width = len(rows), len(rows[0][0])
goals = (0, width - 1), (0, 0)

def step(side, here, key):
    if fault == "freezes-at-home" and here == goals[side]:
        return here
    turn = -1 if side and fault != "no-mirror" else 1
    r, c = here[0] + (key == "D") - (key == "U"), here[1] + turn * ((key == "R") - (key == "L"))
    return (r, c) if 0 <= r < height and 0 <= c < width and rows[r][side][c] == "." else here

first = (height - 1, width - 1), (height - 1, 0)
strings, queue = {first: ""}, deque([first])
while queue and goals not in strings:
    state = queue.popleft()
    for key in "UDLR" if fault == "wrong-order" else "DLRU":
        after = step(0, state[0], key), step(1, state[1], key)
        has_room = fault != "short-buffer" or len(strings[state]) < 200
        if after not in strings and has_room:
            strings[after] = strings[state] + key
            queue.append(after)
print(strings.get(goals, -1))
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stress(fault, *options):
    return main(
        ["stress", "--timeout", "600", *options, "--", sys.executable, "-Sc", SOLVER, fault]
    )


@pytest.mark.parametrize("fault", ["freezes-at-home", "no-mirror", "wrong-order", "short-buffer"])
def test_the_mixture_catches_a_usual_mistake(fault):
    command = [sys.executable, "-Sc", SOLVER, fault]
    assert not all(trial_of(command, puzzle, 600).passed for puzzle in mixture(24, seed=0))


@pytest.mark.parametrize("seed", range(20))
def test_the_first_round_of_the_mixture_has_an_answer_of_over_300_keys(seed):
    puzzles = list(mixture(7, seed))
    assert penguins.solve(puzzles[-1]).steps > 300
    assert list(mixture(1, seed, start=6)) == puzzles[-1:]


def test_the_long_puzzle_is_solvable_at_every_size():
    for shape in itertools.product(range(1, 9), repeat=2):
        for seed in range(3):
            (puzzle,) = mixture(1, seed, start=6, size=shape)
            assert [penguin.maze.shape for penguin in puzzle.penguins] == [shape] * 2
            assert penguins.solve(puzzle) is not None


def test_the_mixture_passes_a_right_solver(capsys):
    assert stress("none", "--size", "8", "--count", "10") == 0
    assert "no failure in 10 puzzles" in capsys.readouterr().out


def test_tests_for_a_judge_and_a_program_tried_on_them(tmp_path, capsys):
    series = ["generate", "--size", "4x5", "--density", "0.4", "--keep", "all", "--count", "6"]
    assert main([*series, "--tests", "new/data"]) == 0
    folder = tmp_path / "new" / "data"
    assert sorted(os.listdir(folder)) == [
        f"{n}.{end}" for n in range(1, 7) for end in ("in", "out")
    ]
    puzzles = penguins.generate("scatter", 6, seed=0, size=(4, 5), density=0.4, keep="all")
    for number, puzzle in enumerate(puzzles, 1):
        assert (folder / f"{number}.in").read_text() == f"{puzzle}\n"
        assert (folder / f"{number}.out").read_text() == f"{penguins.solve(puzzle) or -1}\n"
    assert stress("none", "--files", *map(str, folder.glob("*.in"))) == 0
    assert "no failure in 6 puzzles" in capsys.readouterr().out


def test_no_test_is_overwritten(tmp_path, capsys):
    (tmp_path / "2.out").write_text("mine")
    assert main(["generate", "--count", "3", "--tests", "."]) == 2
    assert "2.out exists already" in capsys.readouterr().err
    assert os.listdir() == ["2.out"] and (tmp_path / "2.out").read_text() == "mine"


def test_stress_names_your_file(tmp_path, capsys):
    (tmp_path / "mine.txt").write_text(".. ..\n.# ..\n.. ..\n")
    assert stress("no-mirror", "--files", "mine.txt") == 1
    assert "mine.txt fails" in capsys.readouterr().out
    penguins.dump(Puzzle([Penguin([".."], (0, 0), (0, 1))]), "lone.json")
    assert stress("none", "--files", "lone.json") == 2
    assert "lone.json cannot be given" in capsys.readouterr().err


def test_stress_takes_the_options_of_reading(capsys):
    # Forty rows might also be two of the contest's puzzles.
    assert main(["generate", "--size", "40x20", "--density", "0", "--tests", "."]) == 0
    assert stress("none", "--files", "1.in") == 2
    assert "--height 40" in capsys.readouterr().err
    assert stress("none", "--height", "40", "--files", "1.in") == 0
    assert capsys.readouterr().out == "no failure in 1 puzzle\n"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--kind", "maze", "--files", "1.in"], "--kind is for generated puzzles"),
        (["--size", "5", "--files", "1.in"], "--size is for generated puzzles"),
        (["--count", "200", "--files", "1.in"], "--count is for generated puzzles"),
        (["--seed", "0", "--files", "1.in"], "--seed is for generated puzzles"),
        (["--start", "-1"], "start must be at least 0, not -1\n"),
    ],
)
def test_stress_refuses(options, words, capsys):
    assert stress("none", *options) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("symmetric", [False, True])
def test_hardest_keeps_cells_and_the_name(symmetric):
    rows = ["......", "......", "..##..", "......", "......", "......"]
    start, keep = Puzzle.mirrored(rows, rows, name="Rock"), [(2, c) for c in range(1, 5)] + [(4, 0)]
    best = penguins.hardest(start=start, tries=1500, keep=keep, symmetric=symmetric)
    left, right = (penguin.maze for penguin in best.puzzle.penguins)
    assert best.steps > penguins.solve(start).steps and best.puzzle.name == "Rock"
    assert all(maze[place] == rows[place[0]][place[1]] for maze in (left, right) for place in keep)
    assert (right.rows == tuple(row[::-1] for row in left.rows)) == symmetric


def test_hardest_does_not_mirror_a_kept_cell_away():
    start = Puzzle.mirrored(["...", "#..", "..."], ["...", "...", "..."])
    with pytest.raises(PuzzleError, match=r"cannot both keep '\.' at \(1, 2\)"):
        penguins.hardest(start=start, tries=1, keep=[(1, 2)], symmetric=True)
    best = penguins.hardest(start=start, tries=200, keep=[(1, 0)], symmetric=True)
    assert [penguin.maze[1, 0] for penguin in best.puzzle.penguins] == ["#", "."]


def test_hardest_is_symmetric_from_scratch_too(capsys):
    assert main(["hardest", "--size", "5x6", "--tries", "900", "--symmetric", "--keep", "2,2"]) == 0
    left, right = (
        penguin.maze.rows for penguin in penguins.loads(capsys.readouterr().out).penguins
    )
    assert right == tuple(row[::-1] for row in left)
    with pytest.raises(PuzzleError, match=r"a cell to keep .* is off the board"):
        penguins.hardest(4, tries=1, keep=[(4, 0)])
