import itertools
import math
from pathlib import Path

import oracle
import pytest
import strategies

from penguins import LimitExceeded, Puzzle, PuzzleError, generate, hardest, load, solve, solve_many


def walls(solution):
    return sum(str(penguin.maze).count("#") for penguin in solution.puzzle.penguins)


def test_it_finds_the_true_maximum_of_a_small_board():
    def grids(column):
        for cells in itertools.product(".#", repeat=9):
            if cells[column] == cells[6 + column] == ".":
                yield ["".join(cells[at : at + 3]) for at in (0, 3, 6)]

    every = solve_many(itertools.product(grids(2), grids(0)))
    assert hardest(3, tries=2000).steps == max(result.steps or 0 for result in every)


def test_it_goes_far_past_what_chance_gives():
    best = hardest((10, 12), seed=1, tries=8000)
    assert best == solve(best.puzzle, engine="bfs")
    assert best.puzzle == Puzzle.mirrored(*(penguin.maze for penguin in best.puzzle.penguins))
    by_chance = solve_many(generate("maze", 8000, seed=1, size=(10, 12)))
    assert best.steps > max(result.steps for result in by_chance)


def test_a_seed_and_a_number_of_tries_fix_the_puzzle():
    found = [hardest(8, seed=seed, tries=500).puzzle for seed in (1, 1, 2, -1)]
    assert found[0] == found[1] == hardest(8, seed=1, tries=500, seconds=1000).puzzle
    assert len(set(found)) == 3


@pytest.mark.parametrize(
    "rules", [("goals", False), ("goals", True), ("cover", True), ("meet", False)]
)
def test_it_keeps_the_rules_of_its_start_and_moves_only_walls(rules):
    def frame(puzzle):
        return [puzzle.finish, puzzle.solid, puzzle.order] + [
            (p.start, p.goal, p.controls, p.at_goal, p.maze.fences, str(p.maze).replace("#", "."))
            for p in puzzle.penguins
        ]

    gains = []
    for start in filter(solve, (strategies.random_puzzle(seed, 2, *rules) for seed in range(20))):
        best = hardest(start=start, tries=200)
        assert frame(best.puzzle) == frame(start)
        assert best == oracle.solve(best.puzzle)
        gains.append(best.steps - solve(start).steps)
    assert min(gains) >= 0 and max(gains) > 2


@pytest.mark.parametrize("scale", [1, 1e-9, 1e9])
def test_a_score_on_any_scale_takes_the_place_of_the_length(scale):
    best = hardest(4, tries=3000, score=lambda solution: scale * walls(solution))
    assert walls(best) == 2 * 12 and best.moves == "UUU"


def test_a_score_can_forbid():
    def score(solution):
        return solution.steps if walls(solution) <= 4 else -math.inf

    best = hardest(start=Puzzle.mirrored(*[["....."] * 5] * 2), tries=1000, score=score)
    assert walls(best) <= 4 < best.steps


@pytest.mark.parametrize("tries", [0, 50])
def test_a_forbidden_puzzle_is_never_returned(tries):
    with pytest.raises(PuzzleError, match=f"score forbade every puzzle .* {tries} tries"):
        hardest(4, tries=tries, score=lambda solution: -math.inf)


def test_it_finds_its_way_out_of_a_forbidden_start():
    start = Puzzle.mirrored(*[["....."] * 5] * 2)
    best = hardest(start=start, tries=200, score=lambda s: s.steps if walls(s) > 2 else -math.inf)
    assert walls(best) > 2


def test_ctrl_c_keeps_the_best():
    seen = []

    def score(solution):
        if len(seen) == 300:
            raise KeyboardInterrupt
        seen.append(solution.steps)
        return solution.steps

    assert hardest(8, seconds=600, score=score).steps == max(seen) > seen[0]


def test_a_budget_in_time_ends_it():
    assert hardest(6, seconds=0.1, tries=10**15).steps >= 5


def test_the_bar_shows_the_best(capsys):
    best = hardest(6, tries=300, progress=True)
    last = capsys.readouterr().err.split("\r")[-1]
    assert last.startswith(f"best {best.steps} after 300 tries") and "100%" in last


@pytest.mark.parametrize("budget", [{"tries": 0}, {"seconds": 0}])
def test_no_budget_gives_the_start(budget):
    (start,) = generate("maze", 1, seed=1)
    assert hardest(start=start, **budget).puzzle == start


def test_a_board_with_nothing_to_edit():
    assert hardest(1, tries=10).steps == 0


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"start": Puzzle.mirrored([".", "#", "."], ["."])}, PuzzleError, "is unsolvable"),
        ({"start": Puzzle.mirrored(["."], ["."]), "size": 5}, PuzzleError, "not both"),
        ({"start": ["..", ".."]}, PuzzleError, "takes a Puzzle"),
        ({"tries": -1}, PuzzleError, "tries must be at least 0"),
        ({"seconds": -1}, ValueError, "seconds must be zero or more"),
        ({"score": 3}, TypeError, "score must be a function"),
        ({"score": lambda solution: None}, TypeError, "score must return a number"),
        ({"size": 100, "max_memory": 1000}, LimitExceeded, "memory limit"),
    ],
)
def test_what_cannot_work_is_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        hardest(**arguments)


def test_the_longest_example_is_as_long_as_the_docs_say():
    puzzle = load(Path(__file__).parents[2] / "examples" / "longest.txt")
    assert len(oracle.moves(puzzle)) == solve(puzzle).steps == 378
