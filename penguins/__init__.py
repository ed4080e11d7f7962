"""An exact solver for puzzles in which one input moves many walkers.

>>> import penguins
>>> steps, moves, (left, right) = penguins.solve(["..", ".#", ".."], ["..", "..", ".."])
>>> steps, moves
(4, 'LUUR')

PYTEST_DONT_REWRITE: pytest would warn when it starts after this package has been imported.
"""

__version__ = "1.0.0"

# Names load on first use: the pytest plugin imports this file in every pytest run.
_HOMES = {
    "_errors": ("LimitExceeded", "PuzzleError"),
    "_maze": ("Maze",),
    "_penguin": ("Penguin",),
    "_puzzle": ("Puzzle",),
    "_search": ("ENGINES", "Progress"),
    "_solve": ("Solution", "Stats", "solve"),
    "_automata": ("Automaton", "AutomataSolution", "solve_automata"),
    "_replay": ("Loss", "Replay", "replay"),
    "_analyze": ("Analysis", "analyze"),
    "_check": ("Verdict", "check"),
    "_formats": ("dump", "dump_all", "dumps", "load", "load_all", "loads", "loads_all"),
    "_experiments.generate": ("generate",),
    "_experiments.hardest": ("hardest",),
    "_experiments.many": ("solve_many",),
    "_experiments.result": ("Result",),
    "_experiments.records": ("batch",),
    "_experiments.shrink": ("shrink",),
    "_experiments.assertion": ("assert_solves",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> object:
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
