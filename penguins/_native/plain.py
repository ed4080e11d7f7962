"""Solving with no limits. `_cli/shortcut.py` needs this module, so it imports next to nothing."""

from .._base.unasked import close, open_bars, report
from .binding import core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SOLUTION = 0  # As in outcome.py, which imports typing.


def solve_plainly(task: "tuple[Any, ...]", engine: int = 0) -> "tuple[Any, ...]":
    """The fields of an `Outcome`. A named tuple would take as long to make as a contest puzzle."""
    try:
        return core.search((task,), _SOLUTION, engine, 0.0, 0, 0, report, 0)[0]
    finally:
        if open_bars:
            close()
