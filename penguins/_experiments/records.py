"""`batch`: solving into a file of records, and going on from where an earlier run stopped."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import Any

from .._base.errors import PuzzleError, brief
from .._formats.documents import load_all
from .._model.puzzle import Puzzle
from .many import Run
from .record_file import RecordFile
from .result import FIELDS, Result

# The fields that do not tell one question from another.
_ANSWER = {"status", "steps", "moves", "states", "seconds", "error", "version"}
_LIMITS = {"timeout", "max_memory"}


def batch(
    puzzles: Iterable[Any],
    path: str | os.PathLike[str],
    *,
    tags: Mapping[str, Any] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> dict[str, int]:
    """Append a JSON line to ``path`` for each puzzle that has none there yet.

    ``puzzles`` is as for `solve_many`, or a list of puzzle files. Each line is `Result.record`
    with the ``tags`` added. Returns how many lines of each status were written, and how many
    puzzles were ``"skipped"`` as done before.
    """
    tags = checked_tags({} if tags is None else tags)
    if isinstance(puzzles, str | os.PathLike):
        puzzles = [puzzles]
    if isinstance(puzzles, list | tuple) and all(isinstance(p, str | os.PathLike) for p in puzzles):
        puzzles = [puzzle for file in puzzles for puzzle in filed(load_all(file), file, path)]
    run = Run(puzzles, workers, executor, "record", engine, timeout, max_memory, threads)
    counts = dict.fromkeys(("solved", "unsolvable", "limit", "invalid", "skipped"), 0)

    with RecordFile(path) as file:
        done = _Done(file.read())
        file.append([])  # Mends the last line, even if nothing is left to do.

        def skip(result: Result) -> bool:
            found = bool(done) and done.take(result._question() | tags)
            counts["skipped"] += found
            return found

        with closing(run.chunks(progress, skip)) as chunks:
            for chunk in chunks:
                file.append([result.record() | tags for result in chunk])
                for result in chunk:
                    counts[result.status] += 1
    return counts


def filed(
    puzzles: Iterable[Puzzle], file: str | os.PathLike[str], records: str | os.PathLike[str]
) -> Iterator[Puzzle]:
    """The puzzles just read from a file, marked so that their records name it."""
    # One spelling for each file, so that a run resumes from any working folder. A pipe has none.
    name, folder = Path(file).resolve(), Path(records).resolve().parent
    if not os.path.isfile(file):
        name = Path("-")
    elif name.is_relative_to(folder):
        name = name.relative_to(folder)
    source = {"file": name.as_posix()}
    for index, puzzle in enumerate(puzzles):
        puzzle._origin = (source, index)
        yield puzzle


def checked_tags(tags: Mapping[str, Any]) -> dict[str, Any]:
    """Tags as plain values that keep a record flat."""
    if not isinstance(tags, Mapping):
        raise PuzzleError(f"tags must be a dict such as {{'run': 'first'}}, not {brief(tags)}")
    checked = {}
    for name, value in tags.items():
        if not isinstance(name, str) or not name:
            raise PuzzleError(f"a tag's name must be a word, not {brief(name)}")
        if name in FIELDS:
            raise PuzzleError(f"the tag {name!r} needs another name: every record has that field")
        if getattr(value, "ndim", None) == 0:  # A NumPy scalar.
            value = value.item()
        finite = isinstance(value, float) and math.isfinite(value)
        if not finite and not isinstance(value, str | int | None):
            raise PuzzleError(
                f"the tag {brief(name)} must be a string, a finite number, true, false or None, "
                f"not {brief(value)}"
            )
        checked[name] = value
    return checked


class _Done:
    """The questions that a file has answered, each as often as it has, in 16 bytes apiece."""

    def __init__(self, records: Iterable[dict[str, Any]]) -> None:
        # A set of a million digests would take over 100 MiB.
        self._buckets: defaultdict[bytes, bytearray] = defaultdict(bytearray)
        self._left = 0
        self._any_limited = False
        for record in records:
            limited = record.get("status") == "limit"
            digest = _digest(record, limited)
            self._buckets[digest[:2]] += digest
            self._left += 1
            self._any_limited |= limited

    def __bool__(self) -> bool:
        return self._left > 0

    def take(self, question: dict[str, Any]) -> bool:
        """Strike out one record of this question, if one is left.

        An answer holds under any limits. A search that ran out is not tried again under the same.
        """
        for limited in (False, True) if self._any_limited else (False,):
            digest = _digest(question, limited)
            bucket = self._buckets[digest[:2]]
            if (at := bucket.find(digest)) >= 0:
                del bucket[at : at + len(digest)]
                self._left -= 1
                return True
        return False


def _digest(record: dict[str, Any], with_limits: bool) -> bytes:
    ignored = _ANSWER if with_limits else _ANSWER | _LIMITS
    # In a list or a file, a puzzle is the same question at any place; copies are counted.
    if record.get("kind") is None:
        ignored = ignored | {"index"}
    # A file that went through pandas has 3.0 for 3, and null for the tags of other runs.
    question = [
        (name, int(value) if isinstance(value, float) and value.is_integer() else value)
        for name, value in record.items()
        if value is not None and name not in ignored
    ]
    return blake2b(json.dumps(sorted(question)).encode(), digest_size=16).digest()
