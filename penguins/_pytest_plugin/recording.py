"""Records of tests. Each is made where its test ran, and rides on a report to the one writer."""

import json
from pathlib import Path
from typing import Any

import pytest

from .._base.errors import PuzzleError
from .._experiments.many import solve_many
from .._experiments.record_file import RecordFile
from .._experiments.record_lines import encode
from .._experiments.tags import checked_tags
from .._model.puzzle import Puzzle

_TAGS = pytest.StashKey[dict[str, Any]]()
# A change in these does not make a test's record new. The seed is also in the puzzle's name.
_IGNORED = ("states", "seconds", "test_seconds", "version", "seed")


def records_path(config: pytest.Config) -> Path | None:
    name = config.getoption("penguins_records")
    return config.invocation_params.dir / Path(name).expanduser() if name else None


def note_outcome(item: pytest.Item, puzzle: Puzzle, report: pytest.TestReport) -> None:
    """Follow a test through set-up, call and teardown, and put its record on the last report."""
    fresh = {"test": item.nodeid, "outcome": "passed", "test_seconds": None}
    tags = item.stash.setdefault(_TAGS, fresh)
    if report.when == "call":
        tags["test_seconds"] = round(report.duration, 9)
    if tags["outcome"] != "failed":
        if report.failed:
            tags["outcome"] = "failed" if report.when == "call" else "error"
        elif hasattr(report, "wasxfail"):
            tags["outcome"] = "xpassed" if report.passed else "xfailed"
        elif report.skipped:
            tags["outcome"] = "skipped"
    if report.when == "teardown":
        del item.stash[_TAGS]  # Another plugin may run the test again.
        (result,) = solve_many([puzzle], workers=1, on_error="record")
        record = result.record() | tags
        for name, value in dict(item.user_properties).items():
            name = f"user_{name}" if name in record or not name else str(name)
            try:
                record |= checked_tags({name: value})
            except PuzzleError:
                record[name] = str(value)
        # It travels as text, since xdist cannot send a subclass of a built-in type, like an enum.
        vars(report)["penguins_record"] = encode(record) + "\n"


class Recorder:
    """Adds a test's record unless the file's latest for that test and puzzle says the same."""

    def __init__(self, config: pytest.Config) -> None:
        path = records_path(config)
        assert path
        try:
            self._file = RecordFile(path)
            config.add_cleanup(self._file.close)
            self._latest = dict(_summary(r) for r in self._file.read() if "test" in r)
        except (PuzzleError, OSError) as error:
            raise pytest.UsageError(f"--penguins-records: {error}") from None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if line := getattr(report, "penguins_record", None):
            question, answer = _summary(json.loads(line))
            try:
                self._file.append("" if self._latest.get(question) == answer else line)
            except OSError as error:
                pytest.exit(f"--penguins-records: {error}", pytest.ExitCode.INTERRUPTED)
            self._latest[question] = answer


def _summary(record: dict[str, Any]) -> tuple[str, int]:
    """Which test and puzzle a record is of, and a hash of what it says about them."""
    # A file that pandas saved has 3.0 for 3, rounded fractions, and null for others' properties.
    lasting = {
        name: f"{value:.14g}" if type(value) in (int, float) else value
        for name, value in record.items()
        if value is not None and name not in _IGNORED
    }
    return f"{record['test']} {record.get('id')}", hash(repr(sorted(lasting.items())))
