"""The searches of one chunk, as a worker runs them: in this process, or on another machine."""

import os
import sys
from contextlib import suppress
from threading import Thread
from time import perf_counter
from typing import Any

from .._native.binding import core
from .._native.outcome import MOVES
from .._native.search import Options


class _Stop(Exception):
    pass


class Job:
    """Tasks for the core, and when to give them up.

    A job of several tasks stops after ``patience`` seconds. Any job stops when the ``lifeline``
    thread has ended. ``local`` says that all the ``workers`` are threads of this process.
    """

    def __init__(
        self,
        tasks: list[Any],
        options: Options,
        workers: int,
        patience: float,
        local: bool,
        lifeline: Thread | None,
    ) -> None:
        self.tasks, self.options, self.workers, self.patience = tasks, options, workers, patience
        self.local, self.lifeline = local, lifeline
        self.abandoned = False  # Only a worker in this process sees it change.
        self._token = os.urandom(16).hex()

    def __dask_tokenize__(self) -> str:
        """Dask merges jobs that look equal, and to cancel one would then cancel the other."""
        return self._token

    def run(self) -> tuple[list[Any], Options, float] | None:
        """The outcomes, the options that they ran under and the seconds taken; None if stopped."""
        options = self._share()
        began = perf_counter()

        def poll(*_: object) -> None:
            overdue = len(self.tasks) > 1 and perf_counter() - began > self.patience
            if overdue or self.abandoned or (self.lifeline and not self.lifeline.is_alive()):
                raise _Stop

        try:
            outcomes = core.search(self.tasks, MOVES, *options, poll, 0)
        except _Stop:
            return None
        # The snapshots of the grids need not travel back.
        return [(*outcome[:-1], None) for outcome in outcomes], options, perf_counter() - began

    def _share(self) -> Options:
        """The options, with this worker's share of its machine in place of the defaults."""
        threads, memory_limits = self.options.threads, _dask_memory()
        if self.workers > 1:
            cores, memory = core.machine()
            # An executor's workers may be spread over machines, which each run one to a core.
            sharing = self.workers if self.local else min(self.workers, cores)
            memory_limits.append(memory // sharing)
            threads = threads or 1
        max_memory = self.options.max_memory or min(memory_limits, default=0)
        return self.options._replace(threads=threads, max_memory=max_memory)


def _dask_memory() -> list[int]:
    """The bytes that one search may take, if it runs on a Dask worker that has a ``memory_limit``.

    Dask kills a worker that nears its limit, of which the system knows nothing. So the worker's
    threads share half of what is left, as the searches on a machine do.
    """
    if distributed := sys.modules.get("distributed"):
        with suppress(ValueError):  # This is not a worker.
            worker = distributed.get_worker()
            if limit := worker.memory_manager.memory_limit:
                spare = limit - worker.monitor.get_process_memory()
                return [max(min(spare // 2, core.machine()[1]) // worker.state.nthreads, 1)]
    return []
