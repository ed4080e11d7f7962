"""One timeout for work that takes several searches, and Python between them."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from .._base.errors import LimitExceeded
from .._base.progress import ProgressOption
from .._native.search import Options, search, time_cause
from .._native.task import AnyTask


class Allowance:
    """The clock runs from its making, but for the time between `pause` and `resume`."""

    def __init__(self, options: Options, progress: ProgressOption = None) -> None:
        self._options, self._progress = options, progress
        self._began = self._paused = perf_counter()

    def pause(self) -> None:
        self._paused = perf_counter()

    def resume(self) -> None:
        self._began += perf_counter() - self._paused

    def check(self) -> None:
        """Raise `LimitExceeded` if the time is up."""
        if self._options.timeout and self._left() <= 0:
            raise LimitExceeded(time_cause(self._options), 0, "time")

    @contextmanager
    def spending(self) -> Iterator[Options]:
        """The options for one call into the core, whose timeout is the time that is left."""
        left = max(self._left(), 1e-9) if self._options.timeout else 0.0
        within = self._options._replace(timeout=left)
        try:
            yield within
        except LimitExceeded as error:
            # Its message should name the timeout that the caller gave.
            error.args = (str(error).replace(time_cause(within), time_cause(self._options)),)
            raise

    def ask(self, task: AnyTask, question: int) -> Any:
        """The core's answer."""
        self.check()
        with self.spending() as options:
            return search(task, question, options, self._progress).answer

    def _left(self) -> float:
        return self._options.timeout - (perf_counter() - self._began)
