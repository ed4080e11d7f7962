"""The searches of one chunk, as a worker runs them: in this process, or on another machine."""

import os
import sys
from contextlib import suppress
from threading import Thread
from time import perf_counter
from typing import Any, NamedTuple

from .._native.helpers import core_count, default_memory
from .._native.search import Options, search_all


class _Stop(Exception):
    pass


class Plan(NamedTuple):
    """What all the jobs of a run have in common."""

    question: int
    options: Options
    workers: int
    local: bool  # Whether all the workers are threads of this process.
    patience: float  # A job of several tasks stops after this many seconds.
    lifeline: Thread | None = None  # Any job stops once this thread has ended.


class Job:
    """Tasks for the core, with the means to give them up."""

    def __init__(self, tasks: list[Any], plan: Plan) -> None:
        self.tasks, self.plan = tasks, plan
        self.abandoned = False  # Only a worker in this process sees it change.
        self._token = os.urandom(16).hex()

    def __dask_tokenize__(self) -> str:
        """Dask merges jobs that look equal, and to cancel one would then cancel the other."""
        return self._token

    def run(self) -> tuple[list[Any], Options, float] | None:
        """The outcomes, the options that they ran under and the seconds taken; None if stopped."""
        options, lifeline = _share(self.plan), self.plan.lifeline
        began = perf_counter()

        def poll(*_: object) -> None:
            overdue = len(self.tasks) > 1 and perf_counter() - began > self.plan.patience
            if overdue or self.abandoned or (lifeline and not lifeline.is_alive()):
                raise _Stop

        try:
            outcomes = search_all(self.tasks, self.plan.question, options, poll)
        except _Stop:
            return None
        return outcomes, options, perf_counter() - began


def _share(plan: Plan) -> Options:
    """The options, with one worker's share of its machine in place of the defaults."""
    threads, memory_limits = plan.options.threads, _dask_memory()
    if plan.workers > 1:
        # An executor's workers may be spread over machines, which each run one to a core.
        sharing = plan.workers if plan.local else min(plan.workers, core_count())
        memory_limits.append(default_memory() // sharing)
        threads = threads or 1
    max_memory = plan.options.max_memory or min(memory_limits, default=0)
    return plan.options._replace(threads=threads, max_memory=max_memory)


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
                return [max(min(spare // 2, default_memory()) // worker.state.nthreads, 1)]
    return []
