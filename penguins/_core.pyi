"""The compiled core. Private: its calls may change in any release.

It takes the tasks of `_native.task`, and returns plain tuples of the fields of `_native.outcome`.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal

def search(
    tasks: Sequence[tuple[Any, ...]],
    question: int,
    engine: int,
    timeout: float,
    max_memory: int,
    threads: int,
    report: Callable[[int, int, int, float, int], object] | None,
    tuning: dict[str, int] | Literal[0],
    effort: int | None = None,
    /,
) -> list[tuple[Any, ...]]: ...
def mark(task: tuple[Any, Any], trails: bytes, /) -> tuple[list[str], ...]: ...
def replay(
    task: tuple[Any, ...], moves: str, with_history: bool = False, timeout: float = 0.0, /
) -> tuple[Any, ...]: ...
def survey(
    task: tuple[Any, ...],
    most_walkers: int,
    may_part: bool,
    timeout: float,
    max_memory: int,
    report: Callable[[int, int, int, float, int], object] | None,
    /,
) -> tuple[Any, ...]: ...
def draw(
    kind: int, height: int, width: int, walls: int, attempts: int, seed: int, index: int, /
) -> tuple[tuple[str, ...] | None, tuple[str, ...] | None]: ...
def machine() -> tuple[int, int]: ...
def alphabet() -> tuple[dict[str, str], str, str]: ...
def tuning() -> list[tuple[str, int, int, int, str]]: ...
def method_name(number: int, /) -> str | None: ...
