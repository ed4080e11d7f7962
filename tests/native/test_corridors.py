"""The level search's cut of dead ends, and its bounds for two paths, against the oracle."""

import oracle
import pytest
import strategies
from hypothesis import given, settings

import penguins
from benchmarks.tuning import AS_IF_LARGE, PORTABLE, USUAL, off
from penguins import ENGINES, AutomataPuzzle, Penguin, Puzzle, _core
from penguins._native.outcome import MOVES, Outcome

# The first dead ends keep one state, which is often too few, and the bound is not rounded or is.
TUNINGS = [
    AS_IF_LARGE | {"supersequence_entries_per_key": 64},
    AS_IF_LARGE | PORTABLE | {"cut_depth": 2, "levels_all_kept_states": 0},
    AS_IF_LARGE | {"levels_all_kept_states": 1 << 20, "levels_second_beam": 64},
    {"cut_depth": 1, "supersequence_percent": 0},
]


def by_levels(puzzle, tuning, threads=1):
    levels = ENGINES.index("levels")
    return Outcome(*_core.search([puzzle._task], MOVES, levels, 0.0, 0, threads, None, tuning)[0])


def assert_finds(puzzle, keys, expected):
    """An outcome's lower bound is the highest that was ever claimed on the way."""
    for tuning in TUNINGS:
        for threads in (1, 2):
            outcome = by_levels(puzzle, tuning, threads)
            assert (outcome.answer and outcome.answer[1].translate(keys)) == expected, tuning
            assert expected is None or outcome.lower_bound == len(expected), tuning


@settings(max_examples=500)
@given(strategies.corridors())
def test_mazes_with_dead_ends(puzzle):
    assert_finds(puzzle, "DLRU", oracle.moves(puzzle))


@settings(max_examples=400)
@given(strategies.seeds.map(strategies.random_trees))
def test_dead_ends_that_are_one_way(case):
    automata, keys = case
    assert_finds(AutomataPuzzle(automata, keys), keys, oracle.automata_moves(automata, keys))


@settings(max_examples=20)
@given(strategies.seeds)
def test_paths_of_several_words(seed):
    # Too large for the oracle to be quick, so the flat queue, which it checks, stands in.
    puzzle = strategies.random_corridors(seed, side=28)
    solution = penguins.solve(puzzle, engine="bfs")
    assert_finds(puzzle, "DLRU", solution and solution.moves)


def test_a_stub_that_promises_a_string_where_there_is_none():
    # The two always share a column. Only one who could wait in the dead end would get away.
    rows = ["....", "#.##", "#.##", "#.##", "#.##"]
    puzzle = Puzzle(Penguin(rows, (0, 0), (0, goal)) for goal in (2, 3))
    assert_finds(puzzle, "DLRU", None)


@pytest.mark.parametrize(
    "switch", ["cut_kept_percent", "supersequence_percent", "straying_gap_divisor"]
)
def test_each_spares_many_positions(switch):
    puzzle = next(penguins.generate("maze", 1, seed=1, size=120))
    usual, without = by_levels(puzzle, USUAL), by_levels(puzzle, off(switch))
    assert usual.answer == without.answer
    assert 1.2 * usual.states < without.states


def test_a_near_string_in_corridors_comes_with_a_close_bound():
    puzzle = next(penguins.generate("maze", 1, seed=1, size=200))
    near = penguins.approximate(puzzle, effort=2_000_000)
    assert near.lower_bound < near.steps < 1.05 * near.lower_bound
    assert 1.2 * max(penguins.analyze(puzzle).solo) < near.lower_bound
