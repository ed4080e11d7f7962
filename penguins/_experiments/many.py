"""`solve_many`: a stream of puzzles in, a stream of results out."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import chain, repeat
from operator import length_hint
from os import PathLike
from typing import Any, Unpack

from .._base.errors import PuzzleError, brief, choice
from .._base.progress import bar
from .._model.base import BasePuzzle
from .._model.maze import Grid, Maze
from .._model.puzzle import Puzzle
from .._native.helpers import are_plain_grids, core_count
from .._native.limits import Limits, shows_limits
from .._native.outcome import ENGINES, TRAILS
from .._native.search import Options
from .chunks import Pipeline
from .generate import checked_integer
from .result import Item, Result

# An executor does not tell its size. Too high a guess only makes its queue longer.
EXECUTOR_WORKERS = 32
MAX_WORKERS = 1 << 16


@shows_limits()
def solve_many(
    puzzles: Iterable[BasePuzzle | Sequence[Grid]],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    on_error: str = "raise",
    approximate: bool = False,
    effort: int | None = None,
    progress: bool = False,
    **limits: Unpack[Limits],
) -> Generator[Result, None, None]:
    """A `Result` for each of ``puzzles`` or pairs of grids, in order, reading a little ahead.

    The work goes to ``workers`` threads, one for each core by default, or to any
    `concurrent.futures` ``executor``. The options of `solve` apply to each puzzle. A limit or an
    invalid item raises when its turn comes, unless ``on_error`` is ``"record"``. With
    ``approximate`` each puzzle is given to `approximate` instead, for 10 s unless a ``timeout`` or
    an ``effort`` is set.

    >>> open_board, shut = ["..", "..", ".."], ["..", "##", ".."]
    >>> list(solve_many([(open_board, open_board), (open_board, shut)]))
    [<Result 0: solved in 2 steps>, <Result 1: unsolvable>]
    """
    options = Options.checked(**limits)
    run = Run(puzzles, workers, executor, options, approximate, effort)
    raising = choice(on_error, ("raise", "record"), "on_error") == "raise"

    def results() -> Generator[Result, None, None]:
        with closing(run.chunks(TRAILS, progress)) as chunks:
            for result in chain.from_iterable(chunks):
                if result.error and raising:
                    raise result.error
                yield result

    return results()


class Run:
    """The checked arguments of `solve_many` or `batch`."""

    def __init__(
        self,
        puzzles: Iterable[Any],
        workers: int | None,
        executor: Any,
        options: Options,
        approximate: bool,
        effort: int | None,
    ) -> None:
        if isinstance(puzzles, str | bytes | PathLike) or not isinstance(puzzles, Iterable):
            raise PuzzleError(f"expected a list or an iterator of puzzles, not {brief(puzzles)}")
        if executor is not None and not isinstance(executor, Executor):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {brief(executor)}; "
                "a Dask client gives one from client.get_executor()"
            )
        if effort is not None and not approximate:
            raise ValueError("effort is for near-shortest answers: add approximate=True")
        self._options = options = options.near_in_bulk(effort) if approximate else options
        self._total = length_hint(puzzles) or None
        if workers is None:
            workers = core_count() if executor is None else EXECUTOR_WORKERS
        self._workers = min(
            checked_integer(workers, "workers", 1, MAX_WORKERS), self._total or MAX_WORKERS
        )
        self._executor = executor
        self.settings: dict[str, Any] = {
            "engine": ENGINES[options.engine],
            "timeout": options.timeout or None,
            "max_memory": options.max_memory or None,
            "effort": options.effort or None,
            "approximate": bool(approximate),
        }
        self._puzzles = iter(puzzles)

    def chunks(
        self, question: int, progress: bool, skip: Callable[[Item], bool] | None = None
    ) -> Generator[Iterator[Result], None, None]:
        """The results a chunk at a time, without the items that ``skip`` picks."""
        meter = bar(total=self._total, unit=" puzzles") if progress else None

        def wanted() -> Iterator[tuple[int, Item]]:
            for index, given in enumerate(self._puzzles):
                item = given if isinstance(given, BasePuzzle) else _item_of(given, index)
                if skip is None or not skip(item):
                    yield index, item
                elif meter is not None:
                    meter.update()

        chunks = Pipeline(question, self._options, self._workers, self._executor).run(wanted())
        try:
            for chunk in chunks:
                if meter is not None:
                    meter.update(len(chunk.items))
                # Results are made only as they are taken, which spares the garbage collector.
                shared = repeat(chunk.options), repeat(self.settings)
                yield map(Result, chunk.indexes, chunk.items, chunk.outcomes, *shared)
        finally:
            chunks.close()
            if meter is not None:
                meter.close()


def _item_of(pair: Any, index: int) -> Item:
    try:
        if isinstance(pair, str | bytes | Maze) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise PuzzleError(f"expected a Puzzle or a pair of grids, not {brief(pair)}")
        left, right = pair
        # The core checks plain rows many times faster than `Maze` does.
        if are_plain_grids(left, right):
            return Puzzle._trusted_mirrored(tuple(left), tuple(right))
        return Puzzle.mirrored(left, right)
    except PuzzleError as error:
        return PuzzleError(f"puzzle {index}: {error}")
