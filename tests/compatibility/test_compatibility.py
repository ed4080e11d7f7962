"""What earlier releases promised. The fixtures may gain entries, but never lose or change one."""

import inspect
import json
import os
import pickle
import re
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest

import penguins
from penguins import Crowd, Maze, Penguin, Puzzle

FIXTURES = Path(__file__).parents[1] / "fixtures"
PACKAGE = Path(penguins.__file__).parent
HERE = Path(__file__).parent
SURFACE = json.loads((FIXTURES / "surface.json").read_text())


@pytest.mark.parametrize(
    "expected", sorted(HERE.glob("release_*/*.out")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
def test_a_program_prints_what_it_did_under_its_release(expected, tmp_path):
    """Each .out file is the output of its program with that folder's release installed."""
    # The programs import their neighbours, also where PYTHONSAFEPATH is set.
    folders = filter(None, [str(expected.parent), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    command = [sys.executable, expected.with_suffix(".py")]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert lines_of(done.stdout) == lines_of(expected.read_text())


def lines_of(output):
    """A release writes JSON in its own version only, and 1.2 adds the wasted key to a verdict."""
    output = re.sub(r"; the first wasted key is [^']*", "", output)
    return re.sub(r'"version": \d+', '"version"', output).splitlines()


def test_what_release_1_1_printed_with_marks_reads_back():
    lines = (HERE / "release_1_1/files/marks.jsonl").read_text().splitlines()
    assert len(lines) > 400
    for stored in map(json.loads, lines):
        puzzle = penguins.loads(stored["text"])
        assert (puzzle.id, puzzle.name) == (stored["id"], stored["name"]), stored["text"]


def keeps_signature(function, released):
    """Whether it takes all that it did. It may gain keyword-only options, and defaults."""
    old = inspect.signature(eval(f"lambda {released[1:-1]}: None")).parameters
    kept = []
    for name, parameter in inspect.signature(function).parameters.items():
        if name in old:
            default = parameter.empty if old[name].default is parameter.empty else parameter.default
            kept.append(parameter.replace(annotation=parameter.empty, default=default))
        elif parameter.kind != parameter.KEYWORD_ONLY or parameter.default is parameter.empty:
            return False
    # The order of keyword-only parameters does not matter.
    return sorted(kept, key=_keyword_name) == sorted(old.values(), key=_keyword_name)


def _keyword_name(parameter):
    return parameter.name if parameter.kind == parameter.KEYWORD_ONLY else ""


@pytest.mark.parametrize("name", SURFACE)
def test_a_released_name_keeps_its_signature(name):
    assert name.partition(".")[0] in penguins.__all__
    thing = attrgetter(name)(penguins)
    assert not SURFACE[name] or keeps_signature(thing, SURFACE[name])


@pytest.mark.parametrize(
    ("function", "kept"),
    [
        (lambda a, b=1, *, c=2: None, True),
        (lambda a=0, b=1, *, new=3, c=2: None, True),
        (lambda a, b=1, new=3, *, c=2: None, False),
        (lambda a, b=1, *, new, c=2: None, False),
        (lambda a, b=5, *, c=2: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda b=1, a=0, *, c=2: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_which_changes_keep_a_signature(function, kept):
    assert keeps_signature(function, "(a, b=1, *, c=2)") == kept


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


def values_of_version_2():
    rink = Maze(["~~.X", "~#~~"], fences=[((0, 0), (1, 0))])
    leavers = Crowd(rink, [(0, 0), (1, 2)], [(0, 3), (1, 3)], "mirror", "leave")
    return {
        "tilt": Puzzle([leavers, Penguin(rink, (0, 1), "anywhere")], solid=True, name="tilt"),
        "gathering": Puzzle([Crowd(rink)], finish="meet"),
        "many": Puzzle([Crowd(rink, goals="anywhere"), *[Penguin(rink, (1, 0), (0, 2))] * 64]),
    }


def test_stored_crowds_and_ice():
    fresh = values_of_version_2()
    assert penguins.load_all(FIXTURES / "puzzles-v2.jsonl") == list(fresh.values())
    ids, stored = pickle.loads((FIXTURES / "crowds.pickle").read_bytes())
    assert ids == {name: puzzle.id for name, puzzle in fresh.items()}
    reset = penguins.AutomataPuzzle([penguins.Automaton([[1, 1], [0, 1]], [0, 1])], "ab", "meet")
    assert stored == fresh | {"reset": reset}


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


def test_the_stored_pickles_hold_every_released_class():
    paths = HERE.glob("release_*/files/protocol-5.pickle")
    stored = [value for path in paths for value in pickle.loads(path.read_bytes())]
    classes = {name for name in SURFACE if isinstance(getattr(penguins, name, None), type)}
    assert {type(value).__name__ for value in stored} >= classes | {"Crowd", "Game"}
    assert b"penguins._" not in pickle.dumps(stored)
