"""The puzzles that a marker asks for, and what is added to the reports of their tests."""

import glob
import os
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pytest

from .._base.errors import PuzzleError, brief
from .._experiments.generate import checked_integer, generate
from .._experiments.mixture import mixture
from .._experiments.records import with_file_origin
from .._experiments.stress import shell_line
from .._formats.documents import load_all
from .._model.base import BasePuzzle
from .recording import note_outcome, noting_verdicts, records_path

# pytest holds every test in memory, at some kilobytes each.
MAX_COUNT = 1_000_000

# A test's id, its puzzle, and the options under which that puzzle is collected again.
Case = tuple[str, BasePuzzle, list[str]]


class Cases:
    def __init__(self, config: pytest.Config) -> None:
        self._seed = config.getoption("penguins_seed")
        self._count = config.getoption("penguins_count")
        self._records = records_path(config)
        # The key is the puzzle's identity, since equal puzzles can come from different places.
        self._cases: dict[int, Case] = {}
        self._in_phase = False

    def parametrize(self, metafunc: pytest.Metafunc) -> None:
        """Markers on one function add up, and replace those of its class or module."""
        test = metafunc.definition
        marks = list(test.iter_markers_with_node("penguins"))
        cases: dict[str, Case] = {}
        try:
            for mark in reversed([mark for node, mark in marks if node is marks[0][0]]):
                if "files" not in mark.kwargs:
                    found = self._generated(*mark.args, **mark.kwargs)
                elif mark.args:
                    raise PuzzleError("give a kind or files=; for both, use two markers")
                else:
                    found = self._read(test.path.parent, **mark.kwargs)
                cases.update((case[0], case) for case in found)
        except (PuzzleError, OSError, TypeError) as error:
            message = f"@pytest.mark.penguins on {test.name}: {error}"
            raise pytest.Collector.CollectError(message) from None
        self._cases.update((id(case[1]), case) for case in cases.values())
        metafunc.parametrize("puzzle", [case[1] for case in cases.values()], ids=list(cases))

    def _generated(
        self, kind: str | None = None, count: int = 20, *, seed: int = 0, **settings: Any
    ) -> Iterator[Case]:
        seed = seed if self._seed is None else self._seed
        count = checked_integer(
            count if self._count is None else self._count, "count", 0, MAX_COUNT
        )
        if kind is None and "density" not in settings:
            puzzles: Iterable[BasePuzzle] = mixture(count, seed, **settings)
        else:
            puzzles = generate("scatter" if kind is None else kind, count, seed=seed, **settings)
        for number, puzzle in enumerate(puzzles, 1):
            yield puzzle.name, puzzle, [f"--penguins-seed={seed}", f"--penguins-count={number}"]

    def _read(self, folder: Path, files: Any, **settings: Any) -> Iterator[Case]:
        patterns = [files] if isinstance(files, str | os.PathLike) else list(files)
        if not patterns:
            raise PuzzleError("files= is empty")
        for pattern in patterns:
            for path in _matches(os.fspath(pattern), folder):
                puzzles = load_all(path, **settings)
                if self._records:
                    puzzles = list(with_file_origin(puzzles, path, self._records))
                name = (path.relative_to(folder) if folder in path.parents else path).as_posix()
                for index, puzzle in enumerate(puzzles):
                    yield f"{name}-{index}", puzzle, []

    def _case_of(self, item: pytest.Item) -> Case | None:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        return self._cases.get(id(parameters.get("puzzle")))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Iterator[None]:
        """A test's own reports are made between its phases. One made during them is a subtest's."""
        self._in_phase = True
        case = self._case_of(item)
        with noting_verdicts(item, case[1]) if case and self._records else nullcontext():
            yield
        self._in_phase = False

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    # This is the outermost wrapper, so it sees the report after xfail has changed it.
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if not (case := self._case_of(item)):
            return
        _, puzzle, options = case
        if report.failed:
            section = "run this puzzle again", _command(item, options)
            if hasattr(report.longrepr, "addsection"):
                report.longrepr.addsection(*section)
            else:
                report.sections.append(section)
        # A subtest can fail its test, but one that is skipped or xfailed says nothing about it.
        if self._records and (report.failed or not self._in_phase):
            note_outcome(item, puzzle, report)


def _matches(pattern: str, folder: Path) -> list[Path]:
    if (folder / pattern).is_file():  # Its name may hold the characters of a pattern.
        return [folder / pattern]
    paths = [folder / name for name in sorted(glob.glob(pattern, root_dir=folder, recursive=True))]
    if not (paths := [path for path in paths if path.is_file()]):
        raise PuzzleError(f"no file matches {brief(pattern)} in {folder}")
    return paths


def _command(item: pytest.Item, options: list[str]) -> str:
    # The node id will not do: it starts from the root folder, and xdist may add a group's name.
    here = item.config.invocation_params.dir
    path = item.path.relative_to(here) if here in item.path.parents else item.path
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    test = "::".join([str(path), *classes, item.name])
    return shell_line([sys.executable, "-m", "pytest", test, *options])
