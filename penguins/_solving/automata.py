"""A short way to solve automata."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from .._base.progress import ProgressOption
from .._model.automata import AutomataPuzzle
from .._model.automaton import Automaton
from .._native.limits import Limits, shows_limits
from .solution import AutomataSolution
from .solve import solve


@shows_limits()
def solve_automata(
    automata: Iterable[Automaton],
    keys: Sequence[str],
    *,
    progress: ProgressOption = None,
    **limits: Unpack[Limits],
) -> AutomataSolution | None:
    """Short for ``solve(AutomataPuzzle(automata, keys))``, which puts all in a goal state at once.

    >>> clocks = [Automaton([[(s + 1) % n, (s + 2) % n] for s in range(n)], 0, [n - 1])
    ...           for n in (2, 3)]
    >>> solve_automata(clocks, "ab")
    AutomataSolution(steps=3, moves='abb')
    """
    return solve(AutomataPuzzle(automata, keys), progress=progress, **limits)
