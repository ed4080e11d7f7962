"""One timeout for work that takes several searches, and Python between them."""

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

    def check(self) -> float:
        """Raise `LimitExceeded` if the time is up. Return the seconds left, or 0 for no limit."""
        if not self._options.timeout:
            return 0.0
        left = self._options.timeout - (perf_counter() - self._began)
        if left <= 0:
            raise self._ran_out()
        return left

    def ask(self, task: AnyTask, question: int) -> Any:
        """The core's answer."""
        options = self._options._replace(timeout=self.check())
        try:
            return search(task, question, options, self._progress).answer
        except LimitExceeded as error:
            if error.limit == "time":  # Its message names only the time that was left.
                raise self._ran_out() from None
            raise

    def _ran_out(self) -> LimitExceeded:
        return LimitExceeded(time_cause(self._options), 0, "time")
