"""The examples of the README, the docs and the docstrings run, and their links lead somewhere."""

import doctest
import importlib
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import penguins

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.M | re.S)
NEEDS = {"experiments.md": "pandas"}
NEED_AN_EXTRA = ("penguins._play.terminal", "penguins._render.gif")  # They have no examples.


def run_examples(text, names, where):
    """The number of examples, all of which must pass."""
    test = doctest.DocTestParser().get_doctest(text, names, where, where, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    assert not result.failed
    names.update(test.globs)
    return result.attempted


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_a_page(page, tmp_path, monkeypatch):
    if page.name in NEEDS:
        pytest.importorskip(NEEDS[page.name])
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            assert run_examples(code, names, page.name)


def test_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public = {name: getattr(penguins, name) for name in penguins.__all__} | {"penguins": penguins}
    found = pkgutil.walk_packages(penguins.__path__, "penguins.")
    names = [module.name for module in found if not module.name.startswith(NEED_AN_EXTRA)]
    modules = [penguins, *map(importlib.import_module, names)]
    tests = {test.name: test for module in modules for test in doctest.DocTestFinder().find(module)}
    examples = [run_examples(t.docstring, public | t.globs, name) for name, t in tests.items()]
    assert sum(examples) > 15


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
