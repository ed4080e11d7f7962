"""Records of tests. Each is made where its test ran, and rides on a report to the one writer."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from .._base.errors import PuzzleError
from .._experiments.many import solve_many
from .._experiments.record_fields import encode, key_from_fields, stored_key
from .._experiments.record_file import RecordFile
from .._experiments.tags import checked_tags, is_same, readable, stored_tags
from .._model.base import BasePuzzle
from .._solving.check import LISTENERS
from .._solving.verdict import Verdict

_TAGS = pytest.StashKey[dict[str, Any]]()


def records_path(config: pytest.Config) -> Path | None:
    name = config.getoption("penguins_records")
    return config.invocation_params.dir / Path(name).expanduser() if name else None


def _tags_of(item: pytest.Item) -> dict[str, Any]:
    fresh = {"test": item.nodeid, "outcome": "passed", "test_seconds": None}
    return item.stash.setdefault(_TAGS, fresh | {"verdict": None, "answer": None})


@contextmanager
def noting_verdicts(item: pytest.Item, puzzle: BasePuzzle) -> Iterator[None]:
    """Keep for the record the first wrong answer that a test checks, or else its last."""
    tags = _tags_of(item)

    def note(verdict: Verdict) -> None:
        if verdict._puzzle == puzzle and tags["verdict"] in (None, "correct"):
            tags.update(verdict=verdict.kind, answer=readable(verdict._answer_text))

    LISTENERS.append(note)
    try:
        yield
    finally:
        LISTENERS.remove(note)


def note_outcome(item: pytest.Item, puzzle: BasePuzzle, report: pytest.TestReport) -> None:
    """Follow a test through set-up, call and teardown, and put its record on the last report."""
    tags = _tags_of(item)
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
        # The same test of the same puzzle is the same work, whatever comes of it.
        record = result._record({"test": item.nodeid}) | tags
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
            self._latest = {_key(r): _findings(r) for r in self._file.read() if r.get("test")}
        except (PuzzleError, OSError) as error:
            raise pytest.UsageError(f"--penguins-records: {error}") from None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if line := getattr(report, "penguins_record", None):
            record = json.loads(line)
            key, found = _key(record), _findings(record)
            # What only the file has does not count, since it may be a column that a user added.
            latest = self._latest.get(key, {})
            is_known = all(_agrees(latest, name, value) for name, value in found.items())
            try:
                self._file.append("" if is_known else line)
            except OSError as error:
                pytest.exit(f"--penguins-records: {error}", pytest.ExitCode.INTERRUPTED)
            self._latest[key] = found


def _agrees(latest: dict[str, Any], name: str, value: Any) -> bool:
    if name in ("verdict", "answer") and "verdict" not in latest:
        return True  # Releases before 1.2 recorded neither.
    if name == "answer" and value is not None:
        # pandas makes numbers of a column that holds only such answers as "-1".
        return str(latest.get(name, "")).removesuffix(".0") == str(value)
    return is_same(value, latest.get(name))


def _key(record: dict[str, Any]) -> str:
    return stored_key(record) or key_from_fields(record, {"test": record["test"]})


def _findings(record: dict[str, Any]) -> dict[str, Any]:
    """What a record says of its test and puzzle, less what differs from run to run."""
    return stored_tags(record) | {"status": record.get("status"), "test_seconds": None}
