"""A solver for puzzles in which one input moves many walkers.

>>> import penguins
>>> steps, moves, (left, right) = penguins.solve(["..", ".#", ".."], ["..", "..", ".."])
>>> steps, moves
(4, 'LUUR')

In a grid, ``.`` is floor and ``#`` is a wall. ``help(penguins.solve)`` has the rules.

- To solve: `solve`, or `approximate` where the shortest string is out of reach.
- To make a puzzle: `load` a file, `generate` one, or build a `Puzzle` of `Penguin` objects.
  `Automaton.from_rule` takes rules of your own.
- To look into one: `check` an answer, `replay` keys, `analyze` the search, or play a `Game`.
- For many: `solve_many` and `batch`.
"""


class _Docstring(str):
    """Tells pytest to leave this package alone, without telling those who read the help.

    Pytest looks for a word in the docstring, and warns without it if we were imported before it.
    """

    def __contains__(self, word: object) -> bool:
        return word == "PYTEST_DONT_REWRITE" or str.__contains__(self, str(word))


__doc__ = _Docstring(__doc__)

# Names load on first use: the pytest plugin imports this file in every pytest run.
_HOMES = {
    "_base.version": ("__version__",),
    "_base.progress": ("Progress",),
    "_base.errors": ("LimitExceeded", "PuzzleError"),
    "_model.maze": ("Maze",),
    "_model.penguin": ("Penguin",),
    "_model.crowd": ("Crowd",),
    "_model.automaton": ("Automaton",),
    "_model.automata": ("AutomataPuzzle",),
    "_model.puzzle": ("Puzzle",),
    "_native.outcome": ("ENGINES",),
    "_solving.solution": ("AutomataSolution", "Solution", "Stats"),
    "_solving.solve": ("solve",),
    "_solving.approximate": ("approximate",),
    "_solving.automata": ("solve_automata",),
    "_solving.replay": ("Loss", "Replay", "replay"),
    "_solving.analyze": ("Analysis", "analyze"),
    "_solving.check": ("check",),
    "_solving.verdict": ("Verdict",),
    "_play.game": ("Game",),
    "_formats.documents": ("dump", "dump_all", "dumps", "load", "load_all", "loads", "loads_all"),
    "_experiments.generate": ("generate",),
    "_experiments.hardest": ("hardest",),
    "_experiments.many": ("solve_many",),
    "_experiments.result": ("Result",),
    "_experiments.records": ("batch",),
    "_experiments.shrink": ("shrink",),
    "_experiments.assertion": ("assert_solves",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names if name != "__version__")


def __getattr__(name: str) -> object:
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
