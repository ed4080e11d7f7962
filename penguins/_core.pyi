"""The compiled core. Private: its calls may change in any release.

A task is ``(grids, settings)``:

* ``grids`` is a tuple with one list or tuple of row strings for each penguin.
* ``settings`` is ``(order, finish, solid, walkers)``, with a fifth item, a tuple of
  ``(row, column)``, where the search begins somewhere other than on the starts.
* A walker is ``(start_row, start_column, goal_row, goal_column, controls, at_goal, fences)``.
  Negative places count from the far edge. ``fences`` has one byte a cell, or is empty.

A task for automata is ``(automata, key_count)``, an automaton being ``(table, start, goals)``:
``table`` holds native 32-bit integers, -1 where the key loses, and ``goals`` one byte a state.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

# status, answer, engine, states, peak bytes, seconds, lower bound, a snapshot of the grids
Outcome: TypeAlias = tuple[int, Any, int, int, int, float, int, Any]

def search(
    tasks: Sequence[tuple[Any, Any]],
    question: int,
    engine: int,
    timeout: float,
    max_memory: int,
    threads: int,
    report: Callable[[int, int, int, float], object] | None,
    flags: int,
    /,
) -> list[Outcome]: ...
def replay(task: tuple[Any, Any], moves: str, /) -> tuple[bytes, bytes, bool, Any]: ...
def draw(
    kind: int, height: int, width: int, walls: int, attempts: int, seed: int, index: int, /
) -> tuple[tuple[str, ...] | None, tuple[str, ...] | None]: ...
def machine() -> tuple[int, int]: ...
