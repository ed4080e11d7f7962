"""The options of a search, and the one call into the core that they lead to."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from .._base.errors import LimitExceeded, brief, size_text
from .._base.progress import Progress, SearchBar
from .binding import core
from .outcome import ENGINES, OUT_OF_MEMORY, OUT_OF_TIME, SOLVED, UNSOLVABLE, Outcome
from .task import AutomataTask, Task

# The flags of csrc/include/penguins.h, for tests and benchmarks.
PORTABLE, AS_IF_LARGE, NO_AVX512 = 1, 2, 4

ENGINE_NUMBERS = {name: number for number, name in enumerate(ENGINES)}
MAX_THREADS = 64


ProgressOption: TypeAlias = bool | Callable[[Progress], object] | None


class Options(NamedTuple):
    """The checked options, in the order in which the core takes them. Zero means the default."""

    engine: int = 0
    timeout: float = 0.0
    max_memory: int = 0
    threads: int = 0

    @classmethod
    def checked(
        cls,
        engine: str = "auto",
        timeout: float | None = None,
        max_memory: float | None = None,
        threads: int | None = None,
    ) -> "Options":
        if engine not in ENGINES:
            raise ValueError(f"engine must be one of {', '.join(ENGINES)}, not {brief(engine)}")
        if threads is not None and not hasattr(threads, "__index__"):
            raise TypeError(f"threads must be a whole number, not {brief(threads)}")
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {brief(threads)}")
        return cls(
            ENGINE_NUMBERS[engine],
            0.0 if timeout is None else max(amount(timeout, "timeout", "seconds"), 1e-9),
            0 if max_memory is None else max(int(amount(max_memory, "max_memory", "bytes")), 1),
            0 if threads is None else min(operator.index(threads), MAX_THREADS),
        )


def amount(value: Any, name: str, unit: str) -> float:
    if not hasattr(value, "__float__") or isinstance(value, str):
        raise TypeError(f"{name} must be a number of {unit}, not {brief(value)}")
    if not value >= 0:
        raise ValueError(f"{name} must be zero or more {unit}, not {brief(value)}")
    return float(min(value, 2**62))


def search(
    task: Task | AutomataTask, question: int, options: Options, progress: ProgressOption = None
) -> Outcome:
    """Ask one question. Raises `LimitExceeded`; other statuses are the caller's to read."""
    if progress and not callable(progress):
        with SearchBar() as bar:
            return search(task, question, options, bar)
    show = progress if callable(progress) else None
    report = None if show is None else lambda *figures: show(Progress(*figures))
    outcome = Outcome._make(core.search((task,), question, *options, report, 0)[0])
    if outcome.status in (OUT_OF_TIME, OUT_OF_MEMORY):
        raise limit_error(outcome, options)
    if show is not None and outcome.status in (SOLVED, UNSOLVABLE):
        show(Progress(outcome.lower_bound, outcome.states, outcome.memory, outcome.seconds))
    return outcome


def play(task: Task, moves: str) -> Outcome:
    """Replay the keys. The status is SOLVED or UNSOLVABLE."""
    outcome = Outcome._make(core.replay(task, moves))
    if outcome.status == OUT_OF_MEMORY:
        cause = _memory_cause(outcome, Options())
        raise LimitExceeded(f"{cause} in a replay of {len(moves):,} keys")
    return outcome


def limit_error(outcome: Outcome, options: Options) -> LimitExceeded:
    if outcome.status == OUT_OF_TIME:
        limit, cause = "time", f"the time limit of {round(options.timeout, 6):g} s ran out"
    else:
        limit, cause = "memory", _memory_cause(outcome, options)
    return LimitExceeded(
        f"{cause} after {outcome.states:,} states; a solution, if there is one, "
        f"has at least {outcome.lower_bound} moves",
        outcome.lower_bound,
        limit,
    )


def _memory_cause(outcome: Outcome, options: Options) -> str:
    if not outcome.memory_limit:
        return "the system refused more memory"
    if options.max_memory:
        return f"the memory limit of {size_text(options.max_memory)} ran out"
    return f"memory ran out (the default limit here is {size_text(outcome.memory_limit)})"
