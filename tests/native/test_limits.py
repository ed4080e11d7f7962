"""Time and memory limits, progress, threads and Ctrl-C."""

import os
import signal
import subprocess
import sys

import pytest

import penguins
from penguins import ENGINES, Automaton, LimitExceeded, Penguin, Puzzle


class Enough(Exception):
    pass


def clocks():
    """Automata whose only answer has about a billion keys."""
    return [Automaton([[(s + 1) % n] for s in range(n)], 0, [n - 1]) for n in (31607, 31627)]


def medium():
    return next(penguins.generate("maze", 1, seed=3, size=(90, 90)))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_limit_is_an_error_and_not_an_answer(engine):
    with pytest.raises(LimitExceeded, match=r"time limit of 0\.05 s") as caught:
        penguins.solve_automata(clocks(), "t", engine=engine, timeout=0.05)
    assert caught.value.limit == "time"
    assert caught.value.lower_bound < 31607 * 31627
    assert penguins.solve(["."] * 3, ["."] * 2, engine=engine).moves == "UU"


@pytest.mark.parametrize("engine", ENGINES)
def test_any_memory_limit_gives_the_answer_or_an_error(engine):
    puzzle = next(penguins.generate("scatter", 1, seed=8))
    expected, outcomes = penguins.solve(puzzle), set()
    for limit in (int(1.6**power) for power in range(35)):
        try:
            solution = penguins.solve(puzzle, engine=engine, max_memory=limit)
        except LimitExceeded as error:
            assert error.limit == "memory"
            assert error.lower_bound <= expected.steps
            outcomes.add("error")
        else:
            assert solution == expected
            assert solution.stats.memory <= limit
            outcomes.add("answer")
    assert outcomes == {"error", "answer"}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_contest_puzzle_takes_under_four_mebibytes(engine):
    for puzzle in penguins.generate("scatter", 5, seed=1, density=0.05):
        assert penguins.solve(puzzle, engine=engine).stats.memory < 4 << 20


def test_memory_follows_the_states_visited():
    solution = penguins.solve(["." * 700] * 700, ["." * 700] * 700, engine="levels")
    assert solution.moves == "U" * 699
    assert solution.stats.memory < 128 << 20  # One bit for each pair would be 28 GiB.


def test_the_string_does_not_depend_on_the_threads():
    solutions = [penguins.solve(medium(), threads=threads) for threads in (1, 2, 5)]
    assert {solution.stats.engine for solution in solutions} == {"levels"}
    assert solutions == [penguins.solve(medium(), engine="bfs")] * 3
    assert penguins.replay(medium(), solutions[0].moves).solved


def test_auto_says_what_it_chose():
    open_ground = ["." * 300] * 300
    meeting = Puzzle([Penguin(["...O"], (0, 0)), Penguin(["...O"], (0, 2))], finish="meet")
    assert penguins.solve([".."], [".."]).stats.engine == "sweep"
    assert penguins.solve(open_ground, open_ground).stats.engine == "guided"
    assert penguins.solve(meeting).stats.engine == "bfs"


@pytest.mark.parametrize("engine", ENGINES)
def test_progress_rises_and_can_stop_the_search(engine):
    reports = []

    def watch(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise Enough

    with pytest.raises(Enough):
        penguins.solve_automata(clocks(), "t", engine=engine, progress=watch)
    bounds = [report.lower_bound for report in reports]
    assert len(bounds) == 3
    assert bounds == sorted(bounds)
    assert reports[-1].memory > 0


def test_a_bar_shows_the_length_ruled_out(capsys):
    penguins.solve(["."] * 6, ["."] * 2, progress=True)
    assert "at least 5 moves" in capsys.readouterr().err


@pytest.mark.parametrize(
    "option",
    [
        {"timeout": -1},
        {"timeout": float("nan")},
        {"timeout": "1"},
        {"max_memory": "2G"},
        {"threads": 0},
        {"threads": 1.5},
        {"engine": "quick"},
        {"engine": None},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises((TypeError, ValueError), match=next(iter(option))):
        penguins.solve(["."], ["."], **option)


INTERRUPTED = """
import signal, sys, penguins
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
puzzle = next(penguins.generate("maze", 1, seed=1, size=(600, 600)))
def tell(progress):
    if progress.states > 300_000:
        print("searching", flush=True)
try:
    penguins.solve(puzzle, engine=sys.argv[1], threads=2, max_memory=1 << 30, progress=tell)
except KeyboardInterrupt:
    print(penguins.solve(["."] * 3, ["."]).moves)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
@pytest.mark.parametrize("engine", ["bfs", "guided", "levels"])
def test_ctrl_c_stops_a_search_and_the_next_call_works(engine):
    command = [sys.executable, "-c", INTERRUPTED, engine]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "searching\n"
        child.send_signal(signal.SIGINT)
        assert child.stdout.read().split()[-1] == "UU"
    assert child.returncode == 0
