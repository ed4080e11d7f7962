"""Handing puzzles to an executor a chunk at a time, and taking the results back in order.

The chunks between the input and the caller wait in a window, in their order:

    caller <- [done] [running] [done] [running] <- input

A chunk that is done stays there until all before it have left.
"""

import threading
from collections.abc import Generator, Iterator
from concurrent import futures
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from time import perf_counter
from typing import Any

from .._model.base import BasePuzzle
from .._native.search import Options
from .job import Job, Plan
from .result import Item

# A puzzle's weight is roughly the bytes that it holds: about 3,600 for one of the contest's.
CHUNK_WEIGHT = 4 << 20
WINDOW_WEIGHT = 16 * CHUNK_WEIGHT
# A chunk that takes this many times longer than was planned is taken apart.
PATIENCE = 10


class Chunk:
    """Items, and their places in the input. Once it is done, it has an outcome for each."""

    options: Options  # What the searches ran under, with the worker's share of memory filled in.

    def __init__(self, indexes: list[int], items: list[Item], weight: int) -> None:
        self.indexes, self.items, self.weight = indexes, items, weight
        self.tasks = [item._task for item in items if isinstance(item, BasePuzzle)]
        self.outcomes: list[Any] = []


def _shares_objects(executor: Executor) -> bool:
    """A pool of subinterpreters is a pool of threads too, but it gets copies of its jobs."""
    isolated = getattr(futures, "InterpreterPoolExecutor", ())
    return isinstance(executor, ThreadPoolExecutor) and not isinstance(executor, isolated)


class Pipeline:
    """Reads ahead of the caller, within bounds, to keep the workers busy.

    The core releases the GIL once for each chunk, so quick puzzles must go by the thousand. Slow
    ones must go alone, or they would neither stream nor spread over the workers. So each chunk
    is sized by the pace of the last, and one that turns out slow is sent again in single puzzles.
    """

    def __init__(
        self, question: int, options: Options, workers: int, executor: Executor | None
    ) -> None:
        self._workers = workers
        self._executor = executor or ThreadPoolExecutor(workers, "penguins")
        # Sending a chunk to another process costs far more than waking a thread.
        self._seconds = 0.02 if executor is None else 0.1
        self._plan = Plan(question, options, workers, executor is None, PATIENCE * self._seconds)
        self._size = 1
        self._window: list[Chunk] = []
        self._weight = 0
        self._running: dict[Future[Any], tuple[Chunk, Job]] = {}
        self._more = True
        self._failure: BaseException | None = None

    def run(self, unsolved: Iterator[tuple[int, Item]]) -> Generator[Chunk, None, None]:
        """Chunks that are done, in order. An error comes after the chunks before it."""
        window = self._window
        # At exit, Python tells the threads of every pool to end, and waits for them before it runs
        # `atexit` functions. An iterator left open would hold it up with searches nobody wants.
        # So jobs watch the thread of a pool that has no work, which ends as soon as it is told.
        idle_pool = ThreadPoolExecutor(1, "penguins-idle")
        try:
            if _shares_objects(self._executor):
                lifeline = idle_pool.submit(threading.current_thread).result()
                self._plan = self._plan._replace(lifeline=lifeline)
            while window or self._more:
                if window and window[0].outcomes:
                    self._weight -= window[0].weight
                    yield window.pop(0)
                if self._has_room():
                    self._read(unsolved)
                idle = window and not window[0].outcomes and not self._has_room()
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

    def _read(self, unsolved: Iterator[tuple[int, Item]]) -> None:
        indexes, items, weight = [], [], 0
        size, deadline = self._size, perf_counter() + self._seconds
        try:
            for index, item in unsolved:
                indexes.append(index)
                items.append(item)
                weight += 400
                if isinstance(item, BasePuzzle):
                    weight += item._weight
                if len(items) >= size or weight >= CHUNK_WEIGHT or perf_counter() > deadline:
                    break
            else:
                self._more = False
        except Exception as error:
            self._more, self._failure = False, error
        if items:
            self._place(len(self._window), [Chunk(indexes, items, weight)])
            self._weight += weight

    def _place(self, at: int, chunks: list[Chunk]) -> None:
        """Put chunks at that place of the window, over the one that is there, and start them."""
        self._window[at : at + 1] = chunks
        for offset, chunk in enumerate(chunks):
            job = Job(chunk.tasks, self._plan)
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
        count = len(chunk.items)
        if answer is None:
            self._size = 1
            self._weight -= chunk.weight % count
            pairs = zip(chunk.indexes, chunk.items, strict=True)
            singles = [Chunk([index], [item], chunk.weight // count) for index, item in pairs]
            return self._place(self._window.index(chunk), singles)
        outcomes, chunk.options, seconds = answer
        if len(outcomes) < count:  # Invalid items were not sent.
            found = iter(outcomes)
            outcomes = [
                next(found) if isinstance(item, BasePuzzle) else None for item in chunk.items
            ]
        chunk.outcomes = outcomes
        self._size = 1 + int(count * min(4, self._seconds / max(seconds, 1e-9)) - 0.5)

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
