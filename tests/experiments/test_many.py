import gc
import itertools
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import pytest
import strategies

from penguins import LimitExceeded, Penguin, Puzzle, PuzzleError, generate, solve, solve_many
from penguins._experiments import chunks
from penguins._native.binding import core

GOOD = (["..", "..", ".."], ["..", ".#", ".."])
SHUT = (["..", "##", ".."], ["..", "..", ".."])
# Eight penguins in a flat search: it ends only at a limit.
ENDLESS = Puzzle(
    Penguin(puzzle.penguins[0].maze, (19, 19), (0, 19)) for puzzle in generate("maze", 8, seed=1)
)


def mixed(count):
    return list(generate("scatter", count, seed=1, density=0.3, keep="all"))


def assert_like_solve(results, puzzles):
    assert [(r.index, r.puzzle, r.solution) for r in results] == [
        (index, puzzle, solve(puzzle)) for index, puzzle in enumerate(puzzles)
    ]


def worker_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("penguins")]


class Watched(ThreadPoolExecutor):
    def __init__(self, workers=2):
        super().__init__(workers)
        self.jobs = []

    def submit(self, function, job):
        self.jobs.append(job)
        return super().submit(function, job)


@pytest.mark.parametrize("workers", [None, 1, 5])
def test_results_come_in_order_and_agree_with_solve(workers):
    puzzles = mixed(3000)
    puzzles[::30] = [strategies.random_puzzle(seed, 1 + seed % 3) for seed in range(100)]
    assert_like_solve(solve_many(iter(puzzles), workers=workers), puzzles)
    assert not worker_threads()


def test_a_pair_in_any_form_is_the_mirrored_puzzle_as_it_was_when_read():
    rows = ["..", ".#", ".."]
    forms = [rows, tuple(rows), "\n".join(rows), [f"{row}\n" for row in rows], ["A.", ".#", "AA"]]
    expected = Puzzle.mirrored(rows, ["...", "..."])
    results = list(solve_many((form, ["...", "..."]) for form in forms))
    rows[0] = "##"
    assert [result.puzzle.id for result in results] == [expected.id] * len(forms)
    assert [result.puzzle for result in results] == [expected] * len(forms)


def test_no_puzzles_give_no_results():
    assert list(solve_many([])) == []


def test_each_status_has_its_own_fields():
    items = [GOOD, SHUT, ENDLESS, (["#"], ["."]), "nonsense", None, GOOD]
    results = list(solve_many(items, on_error="record", engine="bfs", max_memory=1 << 20))
    solved, unsolvable, limit, invalid, *_ = results
    statuses = ["solved", "unsolvable", "limit", "invalid", "invalid", "invalid", "solved"]
    assert [result.status for result in results] == statuses
    assert (solved.steps, solved.moves, solved.error) == (*solve(*GOOD)[:2], None)
    assert solved.solution.paths == solve(*GOOD).paths
    assert solved.solution.stats == solved.stats and solved.stats.states > 0
    assert (unsolvable.solution, unsolvable.steps, unsolvable.error) == (None, None, None)
    assert limit.solution is None and limit.error.limit == "memory" and limit.error.lower_bound > 0
    assert invalid.puzzle is None and str(invalid.error).startswith("puzzle 3: left penguin")
    assert [result.record()["status"] for result in results] == statuses
    assert len({tuple(result.record()) for result in results}) == 1


def test_results_pickle_through_public_names():
    items = [*generate("maze", 1, seed=1, start=7), SHUT, ENDLESS, None]
    results = list(solve_many(items, on_error="record", engine="bfs", max_memory=1 << 22))
    stored, unread = pickle.dumps(results), pickle.dumps(results[0])
    copies = pickle.loads(stored)
    assert copies == results and b"penguins._" not in stored
    assert [(r.record(), r.solution) for r in copies] == [(r.record(), r.solution) for r in results]
    assert pickle.dumps(results[0]) == unread


def failing_input():
    yield from mixed(500)
    raise OSError("the input broke")


@pytest.mark.parametrize(
    ("items", "error", "message"),
    [
        (lambda: [*mixed(500), ENDLESS, *mixed(500)], LimitExceeded, "puzzle 500 of the input"),
        (lambda: [*mixed(500), 7, *mixed(500)], PuzzleError, "puzzle 500: expected a Puzzle"),
        (failing_input, OSError, "the input broke"),
    ],
)
def test_an_error_comes_after_the_results_before_it(items, error, message):
    seen = []
    with pytest.raises(error, match=message):
        seen.extend(solve_many(items(), workers=3, engine="bfs", max_memory=1 << 22))
    assert [result.index for result in seen] == list(range(500))
    assert not worker_threads()


def test_the_time_limit_is_for_each_puzzle():
    items = [ENDLESS, GOOD] * 3
    results = list(solve_many(items, workers=1, on_error="record", engine="bfs", timeout=0.1))
    assert [result.status for result in results] == ["limit", "solved"] * 3
    assert all(result.stats.seconds >= 0.1 for result in results[::2])


def test_workers_share_the_default_memory(monkeypatch):
    monkeypatch.setattr(core, "machine", lambda: (4, 8 << 20))
    with pytest.raises(LimitExceeded, match="memory limit of 2 MiB"):
        list(solve_many([ENDLESS] * 4, engine="bfs"))
    with pytest.raises(LimitExceeded, match="memory limit of 1 MiB"):
        list(solve_many([ENDLESS] * 8, engine="bfs", workers=8))


def test_an_executor_that_is_shut_down_midway_raises():
    busy = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(busy.wait, 20)

        def items():
            yield GOOD
            pool.shutdown(wait=False, cancel_futures=True)
            busy.set()

        with pytest.raises(CancelledError):
            list(solve_many(items(), executor=pool))


@pytest.mark.parametrize("head", [[], [ENDLESS]])
def test_endless_input_is_read_only_a_little_ahead(head):
    read = itertools.count()
    items = itertools.chain(head, (puzzle for puzzle in itertools.cycle(mixed(50)) if next(read)))
    results = solve_many(items, workers=2, on_error="record", timeout=0.5)
    for _ in itertools.islice(results, 1 if head else 30_000):
        pass
    results.close()
    assert next(read) < (0 if head else 30_000) + 25_000


def test_quick_puzzles_go_in_chunks_and_slow_ones_alone(monkeypatch):
    monkeypatch.setattr(chunks, "PATIENCE", 0.2)
    items = [Puzzle.mirrored(*GOOD)] * 2000 + [ENDLESS] * 4
    with Watched() as pool:
        options = {"workers": 2, "on_error": "record", "engine": "bfs", "timeout": 0.2}
        results = list(solve_many(items, executor=pool, **options))
    assert [result.status for result in results] == ["solved"] * 2000 + ["limit"] * 4
    assert max(len(job.tasks) for job in pool.jobs) > 50
    assert sum(job.tasks == [ENDLESS._task] for job in pool.jobs) == 4


@pytest.mark.parametrize("leave", [lambda results: results.close(), lambda results: None])
def test_leaving_early_stops_the_searches(leave):
    results = solve_many([GOOD, ENDLESS, ENDLESS, ENDLESS], workers=2, engine="bfs")
    assert next(results).status == "solved"
    leave(results)
    del results
    gc.collect()
    assert not worker_threads()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize("executor", ["None", "ThreadPoolExecutor(2)"])
@pytest.mark.parametrize("waiting", ["next(results)", "while True: time.sleep(0.01)"])
def test_ctrl_c_ends_the_program_wherever_it_waits(waiting, executor):
    code = f"""
import pickle, signal, time, penguins
from concurrent.futures import ThreadPoolExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)
items = [{GOOD}] + [pickle.loads({pickle.dumps(ENDLESS)})] * 9
results = penguins.solve_many(items, engine="bfs", executor={executor})
print(next(results).status, flush=True)
{waiting}
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        try:
            assert process.stdout.readline() == "solved\n"
            time.sleep(0.1)  # Let it begin to wait: Python's own pools can hang if hit in submit.
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20)[1].endswith("KeyboardInterrupt\n")
        finally:
            process.kill()


def test_the_bar_counts_to_the_total(capsys):
    list(solve_many(generate("maze", 40, seed=1), progress=True))
    assert "40/40" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"puzzles": ENDLESS}, "expected a list or an iterator of puzzles"),
        ({"puzzles": "puzzles.txt"}, "expected a list or an iterator of puzzles"),
        ({"workers": 0}, "workers must be at least 1"),
        ({"on_error": "ignore"}, "on_error must be 'raise' or 'record'"),
        ({"engine": "fast"}, "engine must be one of"),
        ({"executor": "dask"}, "executor must be"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        solve_many(**{"puzzles": []} | arguments)


def test_a_process_pool_gives_the_same_results_and_stays_open():
    puzzles = mixed(2000)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_like_solve(solve_many(puzzles, executor=pool), puzzles)
        with pytest.raises(LimitExceeded, match="time limit"):
            list(solve_many([ENDLESS], executor=pool, engine="bfs", timeout=0.01))
        assert pool.submit(abs, -1).result() == 1


def test_a_broken_pool_is_an_error_even_when_errors_are_recorded():
    seen = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        endless = generate("scatter", None, seed=1)
        with pytest.raises(BrokenExecutor):
            for result in solve_many(endless, executor=pool, workers=1, on_error="record"):
                seen.append(result.index)
                if result.index == 10:
                    pool.submit(os._exit, 1)
    assert seen == list(range(len(seen))) and len(seen) > 10
