"""What a newcomer sees of the package through help, editors and first mistakes."""

import inspect
import io
import pickle
import pydoc
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import penguins
from penguins import Penguin, Puzzle, PuzzleError
from penguins._base import unasked

ROOT = Path(__file__).parents[1]
PUBLIC = {name: getattr(penguins, name) for name in penguins.__all__}
CLASSES = [name for name, value in PUBLIC.items() if inspect.isclass(value)]
FUNCTIONS = [name for name, value in PUBLIC.items() if inspect.isfunction(value)]
GRID = ["..", ".."]


def test_the_help_opens_with_an_example():
    text = pydoc.render_doc(penguins, renderer=pydoc.plaintext)
    assert ">>> import penguins" in text[:300]
    assert "PYTEST" not in text


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_its_source_and_its_public_name(name):
    cls = PUBLIC[name]
    assert f"class {name}" in inspect.getsource(cls)
    assert repr(cls) == f"<class 'penguins.{name}'>"
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        stored = pickle.dumps(cls, protocol)
        assert pickle.loads(stored) is cls and b"penguins._" not in stored


@pytest.mark.parametrize("name", CLASSES)
def test_every_attribute_has_a_docstring(name):
    cls = PUBLIC[name]
    inherited = {*dir(tuple), *dir(Exception)} - {"index"}
    for attribute in {each for each in dir(cls) if each[0] != "_"} - inherited:
        value = getattr(cls, attribute)
        # A plain default has no place for one, so the class explains it.
        text = inspect.getdoc(value) if value is not None else attribute in cls.__doc__ and "Yes."
        assert text and not text.startswith("Alias for"), attribute


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_keyword_is_explained(name):
    function = PUBLIC[name]
    parameters = inspect.signature(function).parameters.values()
    keywords = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
    assert function.__doc__
    assert [keyword for keyword in keywords if keyword not in function.__doc__] == []


@pytest.mark.parametrize("function", [penguins.solve, penguins.approximate, penguins.analyze])
@pytest.mark.parametrize(
    ("given", "remedy"),
    [
        ("maze.txt", "penguins.load(path)"),
        (Path("maze.txt"), "penguins.load(path)"),
        (".. ..\n.. ..", "penguins.loads(text)"),
        (GRID, "Puzzle([Penguin(grid, start, goal)])"),
        (penguins.generate("maze"), "next(...)"),
        ([Puzzle.mirrored(GRID, GRID)], "solve_many"),
        (Penguin(GRID, (0, 0), (1, 1)), "into Puzzle(...)"),
    ],
)
def test_what_is_no_puzzle_gets_its_remedy(function, given, remedy):
    with pytest.raises(PuzzleError, match=re.escape(remedy)):
        function(given)


def test_other_first_mistakes_get_their_remedies():
    with pytest.raises(PuzzleError, match=r"Puzzle\.mirrored\(left, right\)"):
        Puzzle(GRID, GRID)
    with pytest.raises(PuzzleError, match=r"Maze\.load\(path\)"):
        penguins.solve("left.txt", "right.txt")
    with pytest.raises(TypeError, match="the rules belong to the Puzzle"):
        penguins.solve(GRID, GRID, solid=True)
    with pytest.raises(penguins.LimitExceeded, match=r"penguins\.approximate") as caught:
        penguins.solve(next(penguins.generate("maze", size=99)), max_memory=1)
    assert "0 moves" not in str(caught.value)


def test_load_and_loads_name_each_other():
    with pytest.raises(PuzzleError, match="loads and loads_all read a text"):
        penguins.load(".. ..\n" * 100)
    for path in ("levels/maze.txt", Path("maze")):
        with pytest.raises(PuzzleError, match="load and load_all read a file"):
            penguins.loads(path)


def test_generate_defaults_to_one_puzzle_of_seed_0():
    assert list(penguins.generate("maze")) == list(penguins.generate("maze", 1, seed=0))
    assert repr(penguins.generate("maze")) == "<iterator of maze-20x20-seed0: 1 left>"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "options", "is_shown"),
    [(Terminal, {}, True), (Terminal, {"progress": False}, False), (io.StringIO, {}, False)],
)
def test_a_long_search_shows_a_bar_unasked(monkeypatch, stream, options, is_shown):
    monkeypatch.setattr(unasked, "QUIET_SECONDS", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys, "stderr", stream())
    large = next(penguins.generate("maze", size=401))
    with pytest.raises(penguins.LimitExceeded):
        penguins.solve(large, engine="bfs", timeout=0.5, **options)
    assert ("at least" in sys.stderr.getvalue()) == is_shown
    assert not unasked.open_bars


def test_the_extra_named_all_has_all_that_users_need():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for_users = list(extras)[: list(extras).index("all")]
    assert set(extras["all"]) == {line for name in for_users for line in extras[name]}


def test_the_citation_names_this_version():
    assert f"\nversion: {penguins.__version__}\n" in (ROOT / "CITATION.cff").read_text()


def test_a_type_checker_passes_the_readme_and_flags_a_slip(tmp_path):
    pytest.importorskip("mypy")
    examples = re.findall(r"^```python\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)
    slip = 'penguins.Penguin([".."], (0, 0), (0, 1), controls="mirorr")'
    (tmp_path / "mine.py").write_text("\n".join([*examples, slip]))
    command = [sys.executable, "-m", "mypy", "--strict", "mine.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    (error,) = [line for line in report.splitlines() if "error:" in line]
    assert "mirorr" in error
