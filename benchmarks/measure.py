"""Timing, checking and printing, for all suites."""

import statistics
import sys
import time
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


def timed(work: Callable[[], Answer], rounds: int = 1) -> tuple[float, Answer]:
    """The median seconds, and the last answer."""
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - began)
    return statistics.median(times), answer


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"wrong answer: {what}")


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} us"


def ratio(value: float) -> str:
    return f"{value:,.0f}x" if value >= 10 else f"{value:.2f}x"


def mebibytes(size: float) -> str:
    return f"{size / 2**20:,.0f} MiB" if size >= 10 << 20 else f"{size / 2**20:.1f} MiB"


class Table:
    """A Markdown table, printed a row at a time."""

    def __init__(self, *headings: str, first: int = 24) -> None:
        self.widths = [first, *(max(len(heading), 9) for heading in headings[1:])]
        self.row(*headings)
        self.row(*("-" * width for width in self.widths))

    def row(self, *cells: object) -> None:
        padded = map(str.ljust, map(str, cells), self.widths)
        print("|", " | ".join(padded), "|", flush=True)
