"""The options of a search, and the one call into the core that they lead to."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from .._base import unasked
from .._base.errors import LimitExceeded, brief, counted, size_text
from .._base.progress import ProgressOption, SearchBar, progress_of
from .binding import core
from .limits import LIMITS, refuse_unknown
from .outcome import (
    ENGINES,
    MOVES,
    OUT_OF_EFFORT,
    OUT_OF_TIME,
    RAN_OUT,
    REJECTED,
    Outcome,
)
from .task import AnyTask

MAX_THREADS = 64
DEFAULT_SECONDS = 10.0  # For a near-shortest string.


class Options(NamedTuple):
    """The checked options. Zero means the default."""

    engine: int = 0
    timeout: float = 0.0
    max_memory: int = 0
    threads: int = 0
    effort: int | None = None  # None asks for an exact answer, and 0 for a near one at any effort.

    @classmethod
    def checked(
        cls,
        engine: str = "auto",
        timeout: float | None = None,
        max_memory: float | None = None,
        threads: int | None = None,
        **unknown: object,
    ) -> "Options":
        refuse_unknown(unknown, LIMITS)
        if engine not in ENGINES:
            raise ValueError(f"engine must be one of {', '.join(ENGINES)}, not {brief(engine)}")
        if threads is not None and not hasattr(threads, "__index__"):
            raise TypeError(f"threads must be a whole number, not {brief(threads)}")
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {brief(threads)}")
        return cls(
            ENGINES.index(engine),
            0.0 if timeout is None else max(amount(timeout, "timeout", "seconds"), 1e-9),
            0 if max_memory is None else max(int(amount(max_memory, "max_memory", "bytes")), 1),
            0 if threads is None else min(operator.index(threads), MAX_THREADS),
        )

    def near(self, effort: int | None) -> "Options":
        """These options, for a near-shortest string."""
        if effort is not None and amount(effort, "effort", "positions") < 1:
            raise ValueError(f"effort must be at least 1, not {brief(effort)}")
        return self._replace(effort=int(min(effort or 0, 2**62)))

    def near_in_bulk(self, effort: int | None) -> "Options":
        """The same, where to give no limit means the default time rather than no end."""
        near = self.near(effort)
        return near if near.timeout or near.effort else near._replace(timeout=DEFAULT_SECONDS)


def amount(value: Any, name: str, unit: str) -> float:
    if not hasattr(value, "__float__") or isinstance(value, str):
        raise TypeError(f"{name} must be a number of {unit}, not {brief(value)}")
    if not value >= 0:
        raise ValueError(f"{name} must be zero or more {unit}, not {brief(value)}")
    return float(min(value, 2**62))


def search(
    task: AnyTask,
    question: int,
    options: Options,
    progress: ProgressOption = False,
    best_of: Callable[[Outcome], object] | None = None,
) -> Outcome:
    """Ask one question. Raises `LimitExceeded`; other statuses are the caller's to read.

    With ``progress=None``, a long search shows a bar where somebody would see it.
    """
    if progress and not callable(progress):
        with SearchBar() as bar:
            return search(task, question, options, bar, best_of)
    show = progress if callable(progress) else None
    report = None if show is None else lambda *figures: show(progress_of(*figures))
    by_default = unasked.report if progress is None else None
    try:
        (fields,) = search_all((task,), question, options, report or by_default)
    finally:
        unasked.close()
    outcome = Outcome._make(fields)
    if outcome.status in RAN_OUT:
        raise limit_error(outcome, options, best_of)
    if report is not None and outcome.status != REJECTED:
        steps = outcome.answer[0] if outcome.answer and question <= MOVES else 0
        report(outcome.lower_bound, outcome.states, outcome.memory, outcome.seconds, steps)
    return outcome


def search_all(
    tasks: Sequence[Any], question: int, options: Options, report: Callable[..., object] | None
) -> list[tuple[Any, ...]]:
    """The fields of an `Outcome` for each task."""
    engine, timeout, max_memory, threads, effort = options
    return core.search(tasks, question, engine, timeout, max_memory, threads, report, 0, effort)


def play(task: AnyTask, moves: str, with_history: bool = False, timeout: float = 0.0) -> Outcome:
    """Replay the keys. The status is SOLVED or UNSOLVABLE.

    The answer has the marked grids and the moves of the last key, or else the moves of every key.
    """
    outcome = Outcome._make(core.replay(task, moves, with_history, timeout))
    if outcome.status in RAN_OUT:
        limit, cause = _limit_and_cause(outcome, Options(timeout=timeout))
        raise LimitExceeded(f"{cause} in a replay of {counted(len(moves), 'key', ',')}", 0, limit)
    return outcome


def limit_error(
    outcome: Outcome, options: Options, best_of: Callable[[Outcome], object] | None = None
) -> LimitExceeded:
    """``best_of`` makes a solution of the string that the search had met, if there is one."""
    limit, cause = _limit_and_cause(outcome, options)
    message = f"{cause} after {counted(outcome.states, 'state', ',')}"
    if bound := outcome.lower_bound:
        message += f"; a solution, if there is one, has at least {counted(bound, 'move')}"
    error = LimitExceeded(message, bound, limit)
    if best_of is not None and options.effort is None:
        error.add_note("penguins.approximate settles for a near-shortest string.")
    if best_of is not None and outcome.answer:
        error._find_best = partial(_best_or_none, best_of, outcome)
    return error


def _best_or_none(best_of: Callable[[Outcome], object], outcome: Outcome) -> object:
    with suppress(LimitExceeded, MemoryError):  # There may be no room to mark the grids.
        return best_of(outcome)
    return None


def _limit_and_cause(outcome: Outcome, options: Options) -> tuple[str, str]:
    if outcome.status == OUT_OF_TIME:
        return "time", time_cause(options)
    if outcome.status == OUT_OF_EFFORT:
        return "effort", f"the effort of {options.effort:,} ran out"
    return "memory", _memory_cause(outcome, options)


def time_cause(options: Options) -> str:
    return f"the time limit of {round(options.timeout, 6):g} s ran out"


def _memory_cause(outcome: Outcome, options: Options) -> str:
    if not outcome.memory_limit:
        return "the system refused more memory"
    if options.max_memory:
        return f"the memory limit of {size_text(options.max_memory)} ran out"
    return f"memory ran out (the default limit here is {size_text(outcome.memory_limit)})"
