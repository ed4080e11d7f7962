"""Handing puzzles to an executor a chunk at a time, and taking the results back in order.

The chunks between the input and the caller wait in a window, in their order:

    caller <- [done] [running] [done] [running] <- input

A chunk that is done stays there until all before it have left.
"""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from time import perf_counter
from typing import Any

from .._native.search import Options
from .job import Job, Plan
from .result import Result

# A puzzle's weight is roughly the bytes that it holds: about 3,600 for one of the contest's.
CHUNK_WEIGHT = 4 << 20
WINDOW_WEIGHT = 16 * CHUNK_WEIGHT
# A chunk that takes this many times longer than was planned is taken apart.
PATIENCE = 10


class _Chunk:
    def __init__(self, results: list[Result], weight: int) -> None:
        self.results, self.weight, self.done = results, weight, False


class Pipeline:
    """Reads ahead of the caller, within bounds, to keep the workers busy.

    The core releases the GIL once for each chunk, so quick puzzles must go by the thousand. Slow
    ones must go alone, or they would neither stream nor spread over the workers. So each chunk
    is sized by the pace of the last, and one that turns out slow is sent again in single puzzles.
    """

    def __init__(self, options: Options, workers: int, executor: Executor | None) -> None:
        self._workers = workers
        self._executor = executor or ThreadPoolExecutor(workers, "penguins")
        # Sending a chunk to another process costs far more than waking a thread.
        self._seconds = 0.02 if executor is None else 0.1
        self._plan = Plan(options, workers, executor is None, PATIENCE * self._seconds)
        self._size = 1
        self._window: list[_Chunk] = []
        self._weight = 0
        self._running: dict[Future[Any], tuple[_Chunk, Job]] = {}
        self._more = True
        self._failure: BaseException | None = None

    def run(self, unsolved: Iterator[Result]) -> Generator[list[Result], None, None]:
        """The same results, settled, in lists. An error comes after the results before it."""
        window = self._window
        # At exit, Python tells the threads of every pool to end, and waits for them before it runs
        # `atexit` functions. An iterator left open would hold it up with searches nobody wants.
        # So jobs watch the thread of a pool that has no work, which ends as soon as it is told.
        idle_pool = ThreadPoolExecutor(1, "penguins-idle")
        try:
            if isinstance(self._executor, ThreadPoolExecutor):
                lifeline = idle_pool.submit(threading.current_thread).result()
                self._plan = self._plan._replace(lifeline=lifeline)
            while window or self._more:
                if window and window[0].done:
                    self._weight -= window[0].weight
                    yield window.pop(0).results
                if self._has_room():
                    self._read(unsolved)
                idle = window and not window[0].done and not self._has_room()
                # On Windows, Ctrl-C does not end a wait that has no timeout.
                wait(self._running, 0.2 if idle else 0, FIRST_COMPLETED)
                # `wait` never reports those that an executor cancels as it shuts down.
                for future in [future for future in self._running if future.done()]:
                    self._collect(future)
            if self._failure is not None:
                raise self._failure
        finally:
            self._drop(0)
            idle_pool.shutdown()
            if self._plan.local:
                self._executor.shutdown()

    def _has_room(self) -> bool:
        light = self._weight < WINDOW_WEIGHT or len(self._window) <= self._workers
        return self._more and light and len(self._running) < 2 * self._workers

    def _read(self, unsolved: Iterator[Result]) -> None:
        results, weight = [], 0
        size, deadline = self._size, perf_counter() + self._seconds
        try:
            for result in unsolved:
                results.append(result)
                weight += 400
                if result.puzzle is not None:
                    for rows in result.puzzle._task.grids:
                        weight += len(rows) * (len(rows[0]) + 60)
                if len(results) >= size or weight >= CHUNK_WEIGHT or perf_counter() > deadline:
                    break
            else:
                self._more = False
        except Exception as error:
            self._more, self._failure = False, error
        if results:
            self._place(len(self._window), [_Chunk(results, weight)])
            self._weight += weight

    def _place(self, at: int, chunks: list[_Chunk]) -> None:
        """Put chunks at that place of the window, over the one that is there, and start them."""
        self._window[at : at + 1] = chunks
        for offset, chunk in enumerate(chunks):
            tasks = [result.puzzle._task for result in chunk.results if result.puzzle is not None]
            job = Job(tasks, self._plan)
            try:
                self._running[self._executor.submit(Job.run, job)] = chunk, job
            except Exception as error:
                return self._fail(at + offset, error)

    def _collect(self, future: Future[Any]) -> None:
        if future not in self._running:  # It was dropped, since one before it failed.
            return
        chunk, _ = self._running.pop(future)
        try:
            answer = future.result()
        except Exception as error:
            return self._fail(self._window.index(chunk), error)
        if answer is None:
            self._size, count = 1, len(chunk.results)
            self._weight -= chunk.weight % count
            singles = [_Chunk([result], chunk.weight // count) for result in chunk.results]
            return self._place(self._window.index(chunk), singles)
        outcomes, options, seconds = answer
        searched = [result for result in chunk.results if result.puzzle is not None]
        for result, outcome in zip(searched, outcomes, strict=True):
            result._settle(outcome, options)
        chunk.done = True
        self._size = 1 + int(len(chunk.results) * min(4, self._seconds / max(seconds, 1e-9)) - 0.5)

    def _fail(self, at: int, error: Exception) -> None:
        self._more, self._failure = False, error
        self._drop(at)

    def _drop(self, at: int) -> None:
        """Give up the chunks from that place of the window on."""
        kept = set(self._window[:at])
        del self._window[at:]
        for future, (chunk, job) in list(self._running.items()):
            if chunk not in kept:
                job.abandoned = True
                future.cancel()
                del self._running[future]
