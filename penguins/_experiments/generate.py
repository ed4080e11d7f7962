"""Seeded random puzzles. The drawing itself is in csrc/generate/."""

import operator
from collections.abc import Iterator
from hashlib import blake2b
from numbers import Number
from typing import Any, TypeAlias

from .._base.errors import LimitExceeded, PuzzleError, brief, choice
from .._model.puzzle import Puzzle
from .._native.helpers import draw_grids
from .._native.outcome import MOVES, SOLVED
from .._native.search import Options, search
from .._native.task import MIRRORED, Task
from .._text.limits import check_size

# In the order of csrc/include/generate.h.
KINDS = ("scatter", "maze", "ice")
KEEP = ("solvable", "all")
MAX_INDEX = 2**63 - 1

Rows: TypeAlias = tuple[str, ...]


def generate(
    kind: str,
    count: int | None,
    *,
    seed: int,
    size: int | tuple[int, int] = (20, 20),
    density: float = 0.2,
    start: int = 0,
    keep: str = "solvable",
) -> Iterator[Puzzle]:
    """``count`` mirrored puzzles, numbered from ``start``; endlessly many if it is ``None``.

    In a ``"scatter"`` each cell is a wall with the chance ``density``. A ``"maze"`` is corridors,
    is always solvable, and takes no notice of ``density``. ``"ice"`` is a scatter in which seven
    in eight of the other cells are ice. ``size`` is (height, width).
    ``keep="all"`` is the unfiltered draw; ``"solvable"`` draws again, which biases a sweep.

    A puzzle depends only on these settings and its number, so it can be made again alone:

    >>> puzzles = list(generate("scatter", 10, seed=1, density=0.3))
    >>> puzzles[7]
    <Puzzle 'scatter-20x20-0.3-seed1-7': 2 penguins in 20x20>
    >>> next(generate("scatter", 1, seed=1, density=0.3, start=7)) == puzzles[7]
    True
    """
    kind, keep = choice(kind, KINDS, "kind"), choice(keep, KEEP, "keep")
    start = checked_integer(start, "start", 0, MAX_INDEX)
    room = MAX_INDEX - start
    count = None if count is None else checked_integer(count, "count", 0, room)
    return _Series(kind, seed_of(seed), shape_of(size), _density_of(density), keep, start, count)


class _Series(Iterator[Puzzle]):
    """The puzzles of `generate`. Unlike a generator, it can tell a bar how many are left."""

    def __init__(
        self,
        kind: str,
        seed: int,
        shape: tuple[int, int],
        density: float,
        keep: str,
        start: int,
        count: int | None,
    ) -> None:
        height, width = shape
        scatter = kind != "maze"
        self._must_solve = kind == "ice" and keep == "solvable"
        self._index, self._end = start, None if count is None else start + count
        self._fields = {
            "kind": kind,
            "density": density if scatter else None,
            "keep": keep,
            "seed": seed,
        }
        self._label = f"{kind}-{height}x{width}{f'-{density}' if scatter else ''}-seed{seed}"
        if keep == "all":
            self._label += "-all"

        # A mirrored puzzle is solvable when each penguin can get home alone, so each side is drawn
        # until it can. Small boards get more attempts, for about the same work.
        self._attempts = max(100, 2**26 // (height * width + 100))
        attempts = 0 if scatter and keep == "all" else self._attempts
        walls = round(density * 2**32) if scatter else 0
        # Every setting goes into the seed, so that the points of a sweep are independent samples.
        digest = blake2b(f"{kind} {height} {width} {walls} {seed}".encode(), digest_size=8).digest()
        stream = int.from_bytes(digest, "little")
        self._settings = (KINDS.index(kind), height, width, walls, attempts, stream)

    def __length_hint__(self) -> int:
        return 0 if self._end is None else self._end - self._index

    def __next__(self) -> Puzzle:
        index = self._index
        if index == self._end:
            raise StopIteration
        self._index += 1
        left, right = draw_grids(*self._settings, index)
        if self._must_solve:
            left, right = self._first_solvable(index, left, right)
        name = f"{self._label}-{index}"
        if left is None or right is None:
            raise PuzzleError(
                f"{name}: nothing solvable turned up in {self._attempts:,} draws; "
                "lower the density, or keep 'all' to allow unsolvable puzzles"
            )
        return Puzzle._trusted_mirrored(left, right, name, (self._fields, index))

    def _first_solvable(
        self, index: int, left: Rows | None, right: Rows | None
    ) -> tuple[Rows | None, Rows | None]:
        """On ice, two penguins that can each get home may be unable to do so together."""
        settings, stream = self._settings[:5], self._settings[5]
        for attempt in range(1, self._attempts // 16 + 100):
            if left is None or right is None or _is_solvable(Task((left, right), MIRRORED)):
                return left, right
            left, right = draw_grids(*settings, (stream + attempt) % 2**64, index)
        return None, None


def _is_solvable(task: Task) -> bool:
    """Any string settles that, and on a large board one is found much sooner than the shortest."""
    effort = 1 << 16
    while True:
        try:
            return search(task, MOVES, Options(threads=1, effort=effort)).status == SOLVED
        except LimitExceeded as error:
            if error.limit != "effort":
                raise
            effort *= 8


def checked_integer(value: Any, name: str, least: int, most: int = MAX_INDEX) -> int:
    """``value`` as a plain integer in that range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise PuzzleError(f"{name} must be a whole number, not {brief(value)}") from None
    if not least <= number <= most:
        bound = f"at least {least:,}" if number < least else f"at most {most:,}"
        raise PuzzleError(f"{name} must be {bound}, not {brief(number)}")
    return int(number)


def seed_of(value: Any) -> int:
    # A seed goes into records, and pandas cannot read a number beyond 64 bits.
    return checked_integer(value, "seed", -(2**63), 2**64 - 1)


def shape_of(size: Any) -> tuple[int, int]:
    """(height, width) from that pair, or from the side of a square."""
    try:
        height, width = (size, size) if isinstance(size, Number) else size
    except (TypeError, ValueError):
        raise PuzzleError(f"size must be (height, width), not {brief(size)}") from None
    shape = checked_integer(height, "the height", 1), checked_integer(width, "the width", 1)
    check_size(*shape)
    return shape


def _density_of(value: Any) -> float:
    try:
        if 0 <= value <= 1:
            # Rounding makes 0.1 * 3 and 0.3 one setting, in draws, names and records alike.
            return abs(round(float(value), 7))
    except (TypeError, ValueError):
        pass
    raise PuzzleError(f"density must be a share from 0 to 1, such as 0.3, not {brief(value)}")
