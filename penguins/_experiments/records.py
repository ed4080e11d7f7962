"""`batch`: solving into a file of records, and going on from where an earlier run stopped."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar, Unpack

from .._base.errors import PuzzleError
from .._formats.documents import load_all
from .._model.base import BasePuzzle
from .._model.maze import Grid
from .._native.limits import Limits, shows_limits
from .._native.outcome import MOVES
from .._native.search import Options
from .many import Run
from .record_file import RecordFile
from .record_lines import lines_of
from .result import Item
from .resume import Answered
from .tags import checked_tags, readable

_Puzzle = TypeVar("_Puzzle", bound=BasePuzzle)


@shows_limits()
def batch(
    puzzles: Iterable[BasePuzzle | Sequence[Grid] | os.PathLike[str]] | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    tags: Mapping[str, Any] | None = None,
    approximate: bool = False,
    effort: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    **limits: Unpack[Limits],
) -> dict[str, int]:
    """Append a JSON line to ``path`` for each puzzle that has none there yet.

    ``puzzles`` is as for `solve_many`, or a list of puzzle files. Each line is `Result.record`
    with the ``tags`` added. Returns how many items had each status, and how many puzzles were
    ``"skipped"`` as done before. ``approximate``, ``effort``, ``workers`` and ``executor`` are as
    for `solve_many`.
    """
    tags = checked_tags({} if tags is None else tags)
    if isinstance(puzzles, str | os.PathLike):
        puzzles = [puzzles]
    if isinstance(puzzles, list | tuple) and all(isinstance(p, str | os.PathLike) for p in puzzles):
        puzzles = [
            puzzle for file in puzzles for puzzle in with_file_origin(load_all(file), file, path)
        ]
    options = Options.checked(**limits)
    run = Run(puzzles, workers, executor, options, approximate, effort)
    counts = dict.fromkeys(("solved", "unsolvable", "limit", "invalid", "skipped"), 0)
    if approximate:
        counts["approximate"] = 0

    with RecordFile(path) as file:
        answered = Answered(file.read(), run.settings, tags)
        file.append("")  # This mends a torn last line, even if no puzzle is left to solve.

        def skip(item: Item) -> bool:
            found = bool(answered) and answered.take(item)
            # An invalid item has its line already, but it must not pass for one that is done.
            counts["invalid" if isinstance(item, PuzzleError) else "skipped"] += found
            return found

        with closing(run.chunks(MOVES, progress, skip if answered else None)) as chunks:
            for chunk in chunks:
                results = list(chunk)
                file.append(lines_of(results, tags))
                for result in results:
                    counts[result.status] += 1
    return counts


def with_file_origin(
    puzzles: Iterable[_Puzzle], file: str | os.PathLike[str], records: str | os.PathLike[str]
) -> Iterator[_Puzzle]:
    """The puzzles just read from a file, marked so that their records name it."""
    # A file has one spelling, so that a run resumes from any working folder. A pipe is "-".
    name, folder = Path(file).resolve(), Path(records).resolve().parent
    if not os.path.isfile(file):
        name = Path("-")
    elif name.is_relative_to(folder):
        name = name.relative_to(folder)
    source = {"file": readable(name.as_posix())}
    for index, puzzle in enumerate(puzzles):
        yield puzzle._with_origin((source, index))
