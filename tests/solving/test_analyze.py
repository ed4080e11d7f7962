"""Replays, counts and hints against the oracle, over all rules."""

import math
import pickle
import pydoc
import random
from array import array
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, count

import oracle
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

import penguins
from benchmarks.tuning import AS_IF_LARGE
from penguins import Crowd, LimitExceeded, Penguin, Puzzle, _core, analyze, replay
from penguins._native import outcome
from penguins._solving import allowance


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
def test_solo_distances(seed, members):
    puzzle = strategies.random_puzzle(seed, members)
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


@pytest.mark.parametrize(
    ("rows", "ending"),
    [
        (["..X.."], ": the hole at (0, 2) is in its way"),
        ([".O.X."], ": the pit at (0, 1) and the hole at (0, 3) are in its way"),
        (["..X..", "..X.."], ": the hole at (0, 2) and the hole at (1, 2) are in its way"),
        ([".X.X.", "...#."], ": the hole at (0, 3) is in its way"),
        ([".XXXXXX."], " and more are in its way"),
        ([".X#.."], "from (0, 0), even alone"),
        (["~~X~~"], ": the hole at (0, 2) is in its way"),
    ],
)
def test_reasons_name_the_traps_that_cannot_be_walked_round(rows, ending):
    assert analyze(Puzzle([Penguin(rows, (0, 0), (0, len(rows[0]) - 1))])).reason.endswith(ending)


def test_reasons_name_the_stranded_walker_of_a_crowd():
    assert analyze(Puzzle([Crowd(["..X."], goals=[(0, 0), (0, 1)])])).reason == (
        "a walker of crowd 0 cannot reach any goal from (0, 3), even alone: "
        "the hole at (0, 2) is in its way"
    )


@pytest.fixture
def searches(monkeypatch):
    """The questions that are put under an allowance, on a clock that only they move, by 1 s."""
    asked, search = [], allowance.search

    def counting(task, question, *options):
        asked.append(question)
        return search(task, question, *options)

    monkeypatch.setattr(allowance, "search", counting)
    monkeypatch.setattr(allowance, "perf_counter", lambda: len(asked))
    return asked


def test_listing_searches_by_the_forks_and_not_by_the_keys(searches):
    winding = ["." * 99, "#" * 98 + ".", "." * 99, "." + "#" * 98] * 10
    assert len(list(analyze(Puzzle([Penguin(winding, (0, 0), (38, 0))])).solutions())) == 1
    assert len(searches) == 1
    forked = ["." * 99, ".." + "#" * 97, *winding]
    assert len(list(analyze(Puzzle([Penguin(forked, (0, 0), (40, 0))])).solutions())) == 3
    assert len(searches) < 60


def test_one_timeout_covers_the_whole_listing(searches):
    analysis = analyze(Puzzle([Penguin(["." * 30] * 30, (0, 0), (29, 29))]), timeout=100)
    with pytest.raises(LimitExceeded, match="time limit of 100 s"):
        list(analysis.solutions())
    assert len(searches) == 100


def test_the_callers_time_between_strings_is_not_counted(searches):
    analysis = analyze(Puzzle([Penguin(["..."] * 3, (0, 0), (2, 2))]), timeout=100)
    assert len([searches.extend([None] * 100) for _ in analysis.solutions()]) == 6


@pytest.mark.parametrize("seconds", [2, 7], ids=["before the search", "after it"])
def test_laying_out_distances_keeps_to_the_timeout(monkeypatch, seconds):
    """The clock moves by 1 s at each look, and this maze has four stretches of cells."""
    monkeypatch.setattr(allowance, "perf_counter", count().__next__)
    analysis = analyze(Puzzle([Penguin(["." * 512] * 512, (0, 0), (0, 1))]), timeout=seconds + 0.9)
    with pytest.raises(LimitExceeded, match="time limit"):
        _ = analysis.distances


def test_an_analysis_that_is_out_of_time_still_draws_the_puzzle():
    svg = analyze(strategies.random_mirrored(1, 100, 100, 0.1), timeout=1e-9)._repr_svg_()
    assert "Too many positions" in svg and 'class="board"' in svg
    assert 'class="distances"' not in svg


@pytest.mark.parametrize("name", ["solve", "approximate", "check", "analyze", "solve_many"])
def test_help_shows_the_limits_and_a_mistyped_one_is_refused(name):
    function, puzzle = getattr(penguins, name), Puzzle.mirrored(["."], ["."])
    assert "max_memory=None, threads=None" in " ".join(pydoc.render_doc(function).split())
    with pytest.raises(TypeError, match="unexpected keyword argument 'timout'"):
        function(puzzle, *[""] * (name == "check"), timout=1)
