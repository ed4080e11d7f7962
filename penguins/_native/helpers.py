"""What the core does beside searching and playing."""

from typing import Any

from .binding import core
from .outcome import SOLVED, UNSOLVABLE
from .task import MIRRORED, Task

draw_grids = core.draw


def core_count() -> int:
    """The cores that this process may use."""
    return core.machine()[0]


def default_memory() -> int:
    """The bytes that a search may take if it is given no limit."""
    return core.machine()[1]


def marked_grids(task: Task, trails: bytes) -> tuple[list[str], ...]:
    """From the trails that a search for TRAILS gave."""
    return core.mark(task, trails)


def are_plain_grids(left: Any, right: Any) -> bool:
    """Whether the core takes these for the contest's puzzle as they are. It plays no keys."""
    return core.replay(((left, right), MIRRORED), "")[0] in (SOLVED, UNSOLVABLE)
