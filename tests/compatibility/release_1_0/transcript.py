"""Printing what release 1.0 promised about a value, and nothing that a later one may add."""

import penguins

# The work and the time of a search are left out, since they change with every better method.
ATTRIBUTES = {
    "Maze": "rows shape fences",
    "Penguin": "maze start goal controls at_goal",
    "Puzzle": "id name finish solid order penguins",
    "Automaton": "table start goals",
    "Solution": "steps moves grids paths puzzle.id puzzle.name",
    "AutomataSolution": "steps moves",
    "Replay": "moves puzzle.id paths grids solved blocked lost",
    "Loss": "index penguin position reason",
    "Verdict": "kind index message",
    "Analysis": "puzzle.id steps solution_count reachable_count solo reason",
    "Stats": "engine states memory seconds",
    "Progress": "lower_bound states memory seconds",
    "Result": "index status steps moves solution error",
    "LimitExceeded": "limit",
    "PuzzleError": "",
}
RECORD = (
    "id name file kind height width density keep seed index engine timeout "
    "max_memory status steps moves"
)


def plain(value):
    for name, attributes in ATTRIBUTES.items():
        if isinstance(value, getattr(penguins, name)):
            return {name: [plain(_attribute(value, path)) for path in attributes.split()]}
    if isinstance(value, frozenset):
        return {"frozenset": sorted(value)}
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    return value


def _attribute(value, path):
    for name in path.split("."):
        value = getattr(value, name)
    return value


def show(label, *values):
    print(f"{label}:", *(ascii(plain(value)) for value in values))


def pick(record, keys=RECORD):
    return [record[key] for key in keys.split()]


def counted(counts):
    """What `batch` returned. Later releases count an invalid item again, where 1.0 skipped it."""
    return {**counts, "invalid": None, "skipped": counts["invalid"] + counts["skipped"]}


def raised(function, *args, **keywords):
    """Which of the documented exceptions a call raises."""
    try:
        function(*args, **keywords)
    except (penguins.PuzzleError, penguins.LimitExceeded) as error:
        return error
    except (AssertionError, IndexError, OSError, TypeError, ValueError) as error:
        return type(error).__name__
    return "nothing"
