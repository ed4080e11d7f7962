"""Near-shortest strings: each one arrives, and each bound is a proof."""

import os
import pickle
import signal
import subprocess
import sys

import oracle
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

import penguins
from benchmarks.tuning import AS_IF_LARGE, NO_AVX512, PORTABLE, USUAL
from penguins import LimitExceeded, Penguin, Puzzle, PuzzleError, _core, approximate
from penguins._native.outcome import MOVES, OUT_OF_EFFORT, SOLVED, UNSOLVABLE, Outcome

EFFORTS = [1, 2, 7, 30, 100, 400, 2000, 10**7]


def corridors(side, seed=1):
    return next(penguins.generate("maze", 1, seed=seed, size=side))


def in_the_core(task, effort, threads=1, tuning=USUAL):
    return Outcome(*_core.search([task], MOVES, 0, 0.0, 0, threads, None, tuning, effort)[0])


def assert_honest(outcomes, shortest, arrives):
    """`outcomes` are in the order of their efforts, of which the last is ample."""
    for outcome in outcomes:
        assert outcome.status in (UNSOLVABLE if shortest is None else SOLVED, OUT_OF_EFFORT)
        assert shortest is None or outcome.lower_bound <= len(shortest)
        assert (outcome.status == SOLVED) == bool(outcome.answer and arrives(outcome.answer[1]))
    lengths = [outcome.answer[0] if outcome.answer else float("inf") for outcome in outcomes]
    assert lengths == sorted(lengths, reverse=True)
    if shortest is None:
        assert outcomes[-1].status == UNSOLVABLE
    else:
        assert lengths[-1] == outcomes[-1].lower_bound == len(shortest)


@settings(max_examples=400)
@given(strategies.puzzles(), st.sampled_from([USUAL, AS_IF_LARGE]))
def test_strings_and_bounds_under_every_rule_and_effort(puzzle, tuning):
    def arrives(moves):
        places = oracle.starts(puzzle)
        for key in moves:
            places = places and oracle.press(puzzle, places, key)
        return bool(places) and oracle.finished(puzzle, places)

    outcomes = [in_the_core(puzzle._task, effort, tuning=tuning) for effort in EFFORTS]
    assert_honest(outcomes, oracle.moves(puzzle), arrives)
    assert all(outcome.states <= effort for outcome, effort in zip(outcomes, EFFORTS, strict=True))


@given(strategies.automata())
def test_automata_in_the_core(case):
    automata, keys = case

    def arrives(moves):
        for automaton in automata:
            state = automaton.start
            for key in moves:
                state = automaton.table[state][ord(key)]
            if state not in automaton.goals:
                return False
        return True

    task = penguins.AutomataPuzzle(automata, keys)._task
    outcomes = [in_the_core(task, effort) for effort in EFFORTS]
    assert_honest(outcomes, oracle.automata_moves(automata, keys), arrives)


@given(strategies.puzzles())
def test_in_time_a_small_puzzle_is_proved(puzzle):
    expected, found = oracle.solve(puzzle), approximate(puzzle)
    assert (found and found.steps) == (found and found.lower_bound) == (expected and expected[0])
    assert found is None or found.grids == penguins.replay(puzzle, found.moves).grids


def stayers(count, side):
    pairs = penguins.generate("scatter", count, seed=2, size=side)
    return Puzzle(
        Penguin(p.maze, p.start, p.goal, at_goal="stay") for p, _ in (q.penguins for q in pairs)
    )


@pytest.mark.parametrize("puzzle", [corridors(101), stayers(8, 20)], ids=["pair", "eight"])
def test_an_effort_gives_one_string_however_it_is_run_and_more_is_never_worse(puzzle):
    lengths = []
    for effort in [1, *(3**power for power in range(6, 14))]:
        ways = [(1, USUAL), (2, PORTABLE), (5, NO_AVX512)]
        outcomes = [in_the_core(puzzle._task, effort, *way) for way in ways]
        assert len({(outcome.answer, outcome.lower_bound) for outcome in outcomes}) == 1
        lengths.append(outcomes[0].answer[0])
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < 0.9 * lengths[0]


@pytest.mark.parametrize("tuning", [USUAL, AS_IF_LARGE])
def test_beams_alone_come_near_on_a_string_longer_than_their_memory(tuning):
    puzzle = corridors(121, seed=2)
    shortest = penguins.solve(puzzle).steps
    outcome = in_the_core(puzzle._task, 1_000_000, 2, tuning)
    assert outcome.lower_bound < shortest > 2000
    # As if large, a beam settles its keys after two levels, and so gains little from its width.
    assert shortest <= outcome.answer[0] <= (1.6 if tuning else 1.03) * shortest


@pytest.mark.parametrize("rules", [{"finish": "meet"}, {"finish": "cover"}, {"solid": True}])
def test_joint_rules_get_a_string_where_no_proof_is_in_reach(rules):
    maze = penguins.Maze(strategies.random_mirrored(4, 40, 40, 0.15).penguins[0].maze.rows)
    floor = [(r, c) for r in range(40) for c in range(40) if maze[r, c] == "."]
    meets = rules.get("finish") == "meet"
    goals = [None] * 3 if meets else floor[100::450]
    controls = ["same", "same", "RUDL" if meets else "same"]  # Rows then give no bound.
    puzzle = Puzzle(map(Penguin, [maze] * 3, floor[-50::-440], goals, controls), **rules)
    found = approximate(puzzle, effort=2_000_000)
    assert penguins.replay(puzzle, found.moves).solved
    assert found.lower_bound < found.steps


@pytest.mark.parametrize("finish", ["goals", "cover"])
@pytest.mark.parametrize(("controls", "goal"), [("same", (105, 105)), ("mirror", (105, 90))])
def test_on_open_ground_a_far_wall_is_found_to_bring_two_into_step(finish, controls, goal):
    ground = penguins.Maze(["." * 200] * 200)
    pair = Penguin(ground, (0, 0), (100, 100)), Penguin(ground, (66, 66), goal, controls)
    puzzle = Puzzle(pair, finish)
    assert penguins.replay(puzzle, approximate(puzzle, effort=500_000).moves).solved


def test_too_little_memory_narrows_the_search_and_keeps_the_string():
    puzzle = corridors(151)
    found = approximate(puzzle, max_memory=2 << 20, timeout=None)
    assert found.stats.memory <= 2 << 20
    assert found.lower_bound < found.steps < approximate(puzzle, effort=1).steps
    with pytest.raises(LimitExceeded) as caught:
        approximate(puzzle, max_memory=1000)
    assert (caught.value.limit, caught.value.best) == ("memory", None)


def test_no_string_within_the_effort_is_a_limit():
    # To send either one home takes the other away, for ever.
    puzzle = Puzzle([Penguin(["....."], (0, 2), (0, 1)), Penguin(["...."], (0, 1), (0, 2))])
    with pytest.raises(LimitExceeded, match="the effort of 1 ran out") as caught:
        approximate(puzzle, effort=1)
    assert (caught.value.limit, caught.value.best) == ("effort", None)


def test_an_unproved_solution_says_so_and_pickles_whole():
    found = approximate(corridors(61), effort=1)
    assert f"(at least {found.lower_bound})" in repr(found)
    assert f"at least {found.lower_bound} are needed" in found._repr_svg_()
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, copy.lower_bound, len(copy)) == (found, found.lower_bound, 3)
    assert copy.lower_bound < copy.steps


def test_grids_are_taken_as_solve_takes_them():
    assert approximate("..\n.#\n..", [list(".."), "..", ".."]).moves == "LUUR"
    assert approximate([".", "#", "."], ["."]) is None
    assert approximate(["."], ["."]).lower_bound == 0
    for grids in ([["..", "."], ["."]], [["."]]):
        with pytest.raises(PuzzleError):
            approximate(*grids)


@pytest.mark.parametrize(("effort", "error"), [(0, ValueError), (-1, ValueError), ("9", TypeError)])
def test_a_bad_effort_is_refused(effort, error):
    with pytest.raises(error, match="effort must be"):
        approximate(["."], ["."], effort=effort)


def test_progress_shows_the_best_and_the_bound_closing_in(capsys):
    reports = []

    def watch(progress):
        reports.append(progress)
        if sum(report.steps is not None for report in reports) == 4:
            raise KeyboardInterrupt

    found = approximate(corridors(401), timeout=None, progress=watch)
    lengths = [report.steps for report in reports if report.steps]
    assert lengths == sorted(lengths, reverse=True)
    assert all(len(report) == 4 for report in reports)
    assert (reports[-1].lower_bound, reports[-1].steps) == (found.lower_bound, found.steps)
    found = approximate(corridors(61), effort=1, progress=True)
    assert f"at least {found.lower_bound:,} moves, best {found.steps:,}" in capsys.readouterr().err


def test_any_other_error_of_the_callable_is_raised():
    with pytest.raises(ZeroDivisionError):
        approximate(corridors(401), progress=lambda progress: progress.steps and 1 / 0)


INTERRUPTED = """
import penguins, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
puzzle, told = next(penguins.generate("maze", 1, seed=1, size=501)), []
def tell(progress):
    if progress.steps and not told:
        told.append(True)
        print("searching", flush=True)
found = penguins.approximate(puzzle, timeout=None, max_memory=1 << 30, progress=tell)
print(penguins.replay(puzzle, found.moves).solved, found.lower_bound < found.steps)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_ctrl_c_returns_the_best_so_far():
    command = [sys.executable, "-c", INTERRUPTED]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "searching\n"
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == "True True\n"


def test_a_limit_of_solve_keeps_the_best_string_that_it_had_met():
    puzzle = corridors(151)
    grids = [penguin.maze.rows for penguin in puzzle.penguins]
    for ask in (
        lambda **limit: penguins.solve(puzzle, **limit),
        lambda **limit: penguins.solve(*grids, **limit),
        lambda **limit: penguins.analyze(puzzle, **limit).steps,
        lambda **limit: next(penguins.solve_many([puzzle], **limit)),
    ):
        with pytest.raises(LimitExceeded) as caught:
            ask(max_memory=4 << 20)
        best = pickle.loads(pickle.dumps(caught.value)).best
        played = penguins.replay(puzzle, best.moves)
        assert (played.solved, played.grids, best.puzzle) == (True, best.grids, puzzle)
        assert best.lower_bound == caught.value.lower_bound < best.steps


def test_an_exact_answer_is_its_own_bound():
    assert penguins.solve(["..", ".#", ".."], ["..", "..", ".."]).lower_bound == 4
    found = penguins.solve_automata([penguins.Automaton([[1], [2], [2]], 0, [2])], "a")
    assert (found, pickle.loads(pickle.dumps(found)).lower_bound) == ((2, "aa"), 2)
