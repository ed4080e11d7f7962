"""The answers to puzzles of automata."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from .._base.public_name import public
from .._model.automata import AutomataPuzzle, Automaton
from .._native.outcome import SOLUTION, UNSOLVABLE, Outcome
from .._native.search import Options, ProgressOption, search


class _Moves(NamedTuple):
    steps: int
    moves: str


@public
class AutomataSolution(_Moves):
    """The answer to an `AutomataPuzzle`: the tuple ``(steps, moves)``."""

    @cached_property
    def lower_bound(self) -> int:
        """No string is shorter. It equals ``steps`` exactly when that length is proved."""
        return self.steps


def automata_solution(puzzle: AutomataPuzzle, outcome: Outcome) -> AutomataSolution:
    steps, key_indices = outcome.answer
    solution = AutomataSolution(steps, key_indices.translate(puzzle.keys))
    solution.lower_bound = outcome.lower_bound
    return solution


def answer_for(
    puzzle: AutomataPuzzle, options: Options, progress: ProgressOption
) -> AutomataSolution | None:
    outcome = search(puzzle._task, SOLUTION, options, progress, partial(automata_solution, puzzle))
    return None if outcome.status == UNSOLVABLE else automata_solution(puzzle, outcome)


def solve_automata(
    automata: Iterable[Automaton],
    keys: Sequence[str],
    *,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> AutomataSolution | None:
    """Short for ``solve(AutomataPuzzle(automata, keys))``, which puts all in a goal state at once.

    >>> clocks = [Automaton([[(s + 1) % n, (s + 2) % n] for s in range(n)], 0, [n - 1])
    ...           for n in (2, 3)]
    >>> solve_automata(clocks, "ab")
    AutomataSolution(steps=3, moves='abb')
    """
    puzzle = AutomataPuzzle(automata, keys)
    return answer_for(puzzle, Options.checked(engine, timeout, max_memory, threads), progress)
