"""Searching on a thread of its own, so that the terminal goes on taking keys."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from .._base.progress import ProgressOption


class _CalledOff(Exception):
    pass


class Errand:
    """Runs ``work``, which gives its argument to each of its searches as ``progress``."""

    def __init__(self, work: Callable[[ProgressOption], None]) -> None:
        self._called_off = Event()
        self._thread = Thread(target=self._run, args=[work], name="penguins-errand")
        self._thread.start()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def call_off(self) -> None:
        """Returns once it has ended. A search reports its progress twenty times a second."""
        self._called_off.set()
        self._thread.join()

    def _run(self, work: Callable[[ProgressOption], None]) -> None:
        with suppress(_CalledOff):
            work(self._check)

    def _check(self, _progress: object) -> None:
        if self._called_off.is_set():
            raise _CalledOff
