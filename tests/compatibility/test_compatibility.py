"""What earlier releases promised. The fixtures may gain entries, but never lose or change one."""

import inspect
import json
import pickle
import re
from pathlib import Path

import penguins
from penguins import Maze, Penguin, Puzzle

FIXTURES = Path(__file__).parents[1] / "fixtures"
PACKAGE = Path(penguins.__file__).parent
# Users receive these, and their constructors are not promised.
MADE_BY_US = {"Analysis", "PuzzleError", "Replay", "Result", "Solution"}


def signature_of(thing):
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return ""
    plain = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if not parameter.name.startswith("_")
    ]
    return str(inspect.Signature(plain))


def surface():
    """Each public name and member, with its signature."""
    found = {}
    for name in penguins.__all__:
        thing = getattr(penguins, name)
        found[name] = "" if name in MADE_BY_US else signature_of(thing)
        ours = [base for base in getattr(thing, "__mro__", ()) if "penguins" in base.__module__]
        for member in sorted({member for base in ours for member in vars(base)}):
            if not member.startswith("_"):
                found[f"{name}.{member}"] = signature_of(getattr(thing, member))
    return found


def test_public_names_and_signatures():
    assert surface() == json.loads((FIXTURES / "surface.json").read_text())


def test_type_checkers_see_every_public_name():
    stub = (PACKAGE / "__init__.pyi").read_text()
    assert sorted(re.findall(r" as (\w+)$", stub, re.M)) == penguins.__all__


def values():
    maze = Maze(["..O.", ".#..", "X..."], fences=[((0, 0), (0, 1)), ((1, 2), (2, 2))])
    penguin = Penguin(maze, (1, 3), (2, 1), "flip", "stay")
    mirrored = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."], name="small")
    rink = ["...", "..."]
    solid = [Penguin(rink, (0, 0), (1, 2)), Penguin(rink, (0, 1), (0, 2), "RULD")]
    return {
        "maze": maze,
        "penguin": penguin,
        "mirrored": mirrored,
        "fenced": Puzzle([penguin], order="URLD"),
        "cover": Puzzle(solid, finish="cover", solid=True),
        "meet": Puzzle([Penguin(rink, (0, 0)), Penguin(rink, (1, 1))], finish="meet"),
        "automaton": penguins.Automaton([[1, None], [0, 1]], 0, [1]),
        "solution": penguins.solve(mirrored),
        "verdict": penguins.check(mirrored, "LUUUR"),
    }


def test_puzzle_ids():
    ids = {name: value.id for name, value in values().items() if isinstance(value, Puzzle)}
    assert ids == json.loads((FIXTURES / "ids.json").read_text())


def test_pickles_of_release_1_0():
    stored = pickle.loads((FIXTURES / "values-1.0.pickle").read_bytes())
    fresh = values()
    assert {name: stored[name] for name in fresh} == fresh
    assert stored["solution"].puzzle.name == "small"
    assert stored["solution"].paths == fresh["solution"].paths
    assert stored["solution"].stats.engine == "sweep"
    assert (stored["result"].status, stored["result"].solution) == ("solved", fresh["solution"])
    assert stored["replay"].blocked == [(), (), (), ()]
    assert (stored["limit"].lower_bound, stored["limit"].limit) == (7, "time")
    assert str(stored["error"]) == "line 3: too short"


def test_pickles_name_no_private_module():
    assert b"penguins._" not in (FIXTURES / "values-1.0.pickle").read_bytes()
    assert b"penguins._" not in pickle.dumps(values())
