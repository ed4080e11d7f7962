"""Replays, counts and hints against the oracle, over all rules."""

import math
import pickle
import random
from array import array
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import oracle
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.tuning import AS_IF_LARGE
from penguins import LimitExceeded, Penguin, Puzzle, _core, analyze, replay
from penguins._native import outcome


@settings(max_examples=400)
@given(strategies.puzzles(), st.text("DLRU", max_size=12))
def test_replay(puzzle, moves):
    played, history = replay(puzzle, moves), oracle.history(puzzle, moves)
    places = list(zip(*played.paths, strict=True))
    assert len(places) == len(history)
    if history[-1] is None:
        assert places[:-1] == history[:-1]
        assert (played.solved, played.lost.index) == (False, len(history) - 2)
        loser, position = puzzle.penguins[played.lost.penguin], played.lost.position
        assert (
            loser.maze[position] == "X" if played.lost.reason == "hole" else position == loser.goal
        )
    else:
        assert places == history
        assert (played.solved, played.lost) == (oracle.finished(puzzle, history[-1]), None)
    for at, blocked in enumerate(played.blocked):
        assert all(places[at][index] == places[at + 1][index] for index in blocked)


@settings(max_examples=400)
@given(strategies.puzzles())
def test_counts(puzzle):
    analysis, moves = analyze(puzzle), oracle.moves(puzzle)
    assert analysis.steps == (None if moves is None else len(moves))
    assert (analysis.reason is None) == (moves is not None)
    assert analysis.solution_count == oracle.solution_count(puzzle)
    assert analysis.reachable_count == sum(map(len, oracle.levels(puzzle)))
    for question, expected in [
        (outcome.COUNT, analysis.solution_count or None),
        (outcome.REACHABLE, array("Q", accumulate(analysis.level_sizes)).tobytes()),
    ]:
        (hashed,) = _core.search([puzzle._task], question, 0, 0.0, 0, 1, None, AS_IF_LARGE)
        assert hashed[1] == expected


@given(strategies.seeds, st.integers(1, 3))
def test_solo_distances(seed, count):
    puzzle = strategies.random_puzzle(seed, count)
    alone = [oracle.moves(Puzzle([penguin])) for penguin in puzzle.penguins]
    assert analyze(puzzle).solo == tuple(None if moves is None else len(moves) for moves in alone)


@settings(max_examples=400)
@given(strategies.puzzles(), strategies.seeds)
def test_hints_from_any_position(puzzle, seed):
    rng, places = random.Random(seed), []
    for penguin in puzzle.penguins:
        height, width = penguin.maze.shape
        floor = [(r, c) for r in range(height) for c in range(width) if penguin.maze[r, c] == "."]
        places.append(
            rng.choice([cell for cell in floor if not puzzle.solid or cell not in places])
        )
    moves = oracle.moves(puzzle, tuple(places))
    assert analyze(puzzle).hint(places) == (None if moves is None else moves[:1])


@pytest.mark.parametrize("side", [18, 35, 200])
def test_a_count_has_as_many_digits_as_it_needs(side):
    field = Penguin(["." * side] * side, (0, 0), (side - 1, side - 1))
    assert analyze(Puzzle([field, field])).solution_count == math.comb(2 * side - 2, side - 1)


def test_reasons_name_the_penguin():
    walled_in = Puzzle.mirrored(["..", "..", ".."], ["..", "##", ".."])
    assert "the right penguin cannot reach its goal (0, 0)" in analyze(walled_in).reason
    twins = Puzzle([Penguin(["..."], (0, 0), (0, 1)), Penguin(["..."], (0, 0), (0, 2))])
    assert "each penguin can reach its goal alone" in analyze(twins).reason


def test_figures_keep_to_the_limits():
    analysis = analyze(strategies.random_mirrored(1, 100, 100, 0.1), max_memory=4 << 20)
    with pytest.raises(LimitExceeded):
        _ = analysis.reachable_count
    assert analysis.solo[0] >= 99


def test_one_analysis_does_not_wait_for_another():
    puzzle, seen = Puzzle.mirrored(["..", ".."], ["..", ".."]), []
    with ThreadPoolExecutor(1) as pool:

        def meanwhile(_):
            seen.append(pool.submit(lambda: analyze(puzzle).steps).result(timeout=20))

        assert analyze(puzzle, progress=meanwhile).steps == 1
    assert set(seen) == {1}


def test_an_analysis_computes_once_and_pickles_as_its_question():
    searches = []
    analysis = analyze(strategies.random_mirrored(1, 2, 2, 0), progress=searches.append)
    assert (analysis.steps, analysis.steps, len(searches)) == (1, 1, 1)
    assert repr(analysis) == "<Analysis of <Puzzle: 2 penguins in 2x2>, steps=1>"
    stored = pickle.dumps(analysis)
    assert b"penguins._" not in stored
    assert "steps" not in repr(copy := pickle.loads(stored)) and copy.steps == 1
