"""The options of a search, and the one call into the core that they lead to."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .._base.errors import LimitExceeded, brief, size_text
from .._base.progress import Progress, SearchBar
from .binding import core

if TYPE_CHECKING:
    from .._core import Outcome

# These numbers, and the order of the engines, are those of csrc/penguins.h.
ENGINES = ("auto", "bfs", "guided", "sweep", "levels")
SOLVED, UNSOLVABLE, OUT_OF_TIME, OUT_OF_MEMORY, STOPPED, REJECTED = range(6)
# What is asked, and the answer: (steps, moves, grids); (steps, moves); a number; a number; a tuple.
SOLUTION, MOVES, COUNT, REACHABLE, SOLO = range(5)
# For tests: no vector instructions; the paths for large puzzles, however small this one is.
PORTABLE, AS_IF_LARGE = 1, 2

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
    task: tuple[Any, Any], question: int, options: Options, progress: ProgressOption = None
) -> "Outcome":
    """Ask one question. Raises `LimitExceeded`; other statuses are the caller's to read."""
    if callable(progress):
        outcome = _search_reporting(task, question, options, progress)
    elif progress:
        with SearchBar() as bar:
            outcome = _search_reporting(task, question, options, bar)
    else:
        (outcome,) = core.search((task,), question, *options, None, 0)
    if outcome[0] in (OUT_OF_TIME, OUT_OF_MEMORY):
        raise limit_error(outcome, options)
    return outcome


def _search_reporting(
    task: tuple[Any, Any], question: int, options: Options, show: Callable[[Progress], object]
) -> "Outcome":
    def report(*figures: Any) -> None:
        show(Progress(*figures))

    (outcome,) = core.search((task,), question, *options, report, 0)
    if outcome[0] in (SOLVED, UNSOLVABLE):
        report(outcome[6], *outcome[3:6])
    return outcome


def limit_error(outcome: Sequence[Any], options: Options) -> LimitExceeded:
    status, states, lower_bound = outcome[0], outcome[3], outcome[6]
    if status == OUT_OF_TIME:
        limit, cause = "time", f"the time limit of {round(options.timeout, 6):g} s ran out"
    elif options.max_memory:
        limit, cause = "memory", f"the memory limit of {size_text(options.max_memory)} ran out"
    else:
        limit = "memory"
        cause = f"memory ran out (the default limit here is {size_text(core.machine()[1])})"
    return LimitExceeded(
        f"{cause} after {states:,} states; a solution, if there is one, "
        f"has at least {lower_bound} moves",
        lower_bound,
        limit,
    )
