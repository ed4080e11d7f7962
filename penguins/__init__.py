"""A solver for puzzles in which one input moves many walkers.

>>> import penguins
>>> steps, moves, (left, right) = penguins.solve(["..", ".#", ".."], ["..", "..", ".."])
>>> steps, moves
(4, 'LUUR')

PYTEST_DONT_REWRITE: pytest would warn when it starts after this package has been imported.
"""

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
