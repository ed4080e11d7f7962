"""`solve_many` on a Dask cluster of this machine's own processes."""

import os
import signal
import sys
from contextlib import contextmanager

import pytest

from penguins import AutomataPuzzle, Automaton, Penguin, Puzzle, batch, generate, solve, solve_many

distributed = pytest.importorskip("distributed")
dask = pytest.importorskip("dask")

# Eight penguins in a flat search: it ends only at a limit.
ENDLESS = Puzzle(
    Penguin(puzzle.penguins[0].maze, (19, 19), (0, 19)) for puzzle in generate("maze", 8, seed=1)
)


@contextmanager
def local_client(**settings):
    settings |= {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # Even with no dashboard, the scheduler would serve its status pages on port 8787.
    settings["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.http.routes": []}),
        distributed.LocalCluster(**settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_it_goes_on_when_a_worker_is_lost():
    puzzles = list(generate("scatter", 3000, seed=1, density=0.3, keep="all"))
    with local_client(n_workers=2, threads_per_worker=1) as client:
        address, victim = min(client.run(os.getpid).items())

        def killing():
            for index, puzzle in enumerate(puzzles):
                if index == 1500:
                    os.kill(victim, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
                yield puzzle

        try:
            results = list(solve_many(killing(), executor=client.get_executor(), workers=2))
        except AttributeError as error:
            if "with_traceback" not in str(error):
                raise
            pytest.xfail("Dask takes a result for an error if its worker dies as it is fetched")
        assert address not in client.run(os.getpid, on_error="ignore")
    assert [(r.puzzle, r.solution) for r in results] == [(p, solve(p)) for p in puzzles]


def test_a_batch_of_automata_whose_rules_cannot_be_pickled(tmp_path):
    dial = Automaton.from_rule(lambda state, key: (state + 1) % 3, ["turn"], start=0, goals=[2])
    puzzles = [AutomataPuzzle([dial], ["turn"]), *generate("automaton", 20, seed=1)]
    with local_client(n_workers=1, threads_per_worker=1) as client:
        results = list(solve_many(puzzles, executor=client.get_executor()))
        assert batch(puzzles, tmp_path / "records", executor=client.get_executor())["solved"] == 21
    assert [result.solution for result in results] == list(map(solve, puzzles))


def test_closing_one_run_does_not_cancel_an_equal_one():
    items = [*generate("maze", 1, seed=1), ENDLESS]
    options = {"engine": "bfs", "timeout": 0.5, "on_error": "record"}
    with local_client(n_workers=1, threads_per_worker=2) as client:
        first, second = (solve_many(items, executor=client.get_executor(), **options) for _ in "12")
        assert next(first).status == next(second).status == "solved"
        first.close()
        assert next(second).status == "limit"


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="freed memory is held back")
@pytest.mark.parametrize("count", [1, 3])
def test_a_search_stays_within_the_memory_limit_of_its_worker(count):
    with local_client(n_workers=1, threads_per_worker=2, memory_limit="400MiB") as client:
        before = client.run(os.getpid)
        options = {"executor": client.get_executor(), "engine": "bfs", "on_error": "record"}
        results = list(solve_many([ENDLESS] * count, **options))
        assert [result.error.limit for result in results] == ["memory"] * count
        assert client.run(os.getpid) == before
