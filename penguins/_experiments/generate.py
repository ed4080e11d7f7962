"""Seeded random puzzles. Mazes are drawn in csrc/generate/."""

import operator
import struct
from collections.abc import Iterator
from hashlib import blake2b, shake_128
from numbers import Number
from typing import Any, TypeAlias

from .._base.errors import LimitExceeded, PuzzleError, brief, choice
from .._model.keys import MAX_KEYS
from .._model.puzzle import Puzzle
from .._model.table import MAX_STATES
from .._native.helpers import draw_grids
from .._native.outcome import MOVES, SOLVED
from .._native.search import Options, search
from .._native.task import MIRRORED, AnyTask, Task
from .._text.limits import check_size

# In the order of csrc/include/generate.h.
MAZE_KINDS = ("scatter", "maze", "ice")
KINDS = (*MAZE_KINDS, "automaton")
KEEP = ("solvable", "all")
MAX_INDEX = 2**63 - 1

Rows: TypeAlias = tuple[str, ...]


def generate(
    kind: str,
    count: int | None = 1,
    *,
    seed: int = 0,
    size: int | tuple[int, int] = (20, 20),
    density: float = 0.2,
    start: int = 0,
    keep: str = "solvable",
    keys: int = 2,
) -> Iterator[Puzzle | Any]:
    """``count`` random puzzles of a ``kind``, numbered from ``start``; endless if it is ``None``.

    In a ``"scatter"`` each cell is a wall with the chance ``density``. A ``"maze"`` is corridors,
    is always solvable, and takes no notice of ``density``. ``"ice"`` is a scatter in which seven
    in eight of the other cells are ice. ``size`` is (height, width).
    Those three are mirrored puzzles. An ``"automaton"`` is the search for a reset word of a
    uniformly random table of ``size`` states and that many ``keys``.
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
    seed, density = seed_of(seed), _density_of(density)
    if kind == "automaton":
        states, keys = _state_count(size), checked_integer(keys, "keys", 1, MAX_KEYS)
        return _Series(_Automata(seed, states, keys, keep), start, count)
    if keys != 2:
        raise PuzzleError(f"keys is for the kind 'automaton', and a {kind} always has four")
    return _Series(_Mazes(kind, seed, shape_of(size), density, keep), start, count)


class _Series(Iterator[Any]):
    """The puzzles of `generate`. Unlike a generator, it can tell a bar how many are left."""

    def __init__(self, source: "_Mazes | _Automata", start: int, count: int | None) -> None:
        self._draw, self._label = source.draw, source.label
        self._index, self._end = start, None if count is None else start + count

    def __repr__(self) -> str:
        left = "endless" if self._end is None else f"{self._end - self._index:,} left"
        return f"<iterator of {self._label}: {left}>"

    def __length_hint__(self) -> int:
        return 0 if self._end is None else self._end - self._index

    def __next__(self) -> Any:
        index = self._index
        if index == self._end:
            raise StopIteration
        self._index += 1
        return self._draw(index)


class _Automata:
    """Stored records name these puzzles by their settings, so the draw may never change."""

    def __init__(self, seed: int, states: int, keys: int, keep: str) -> None:
        self._states, self._keys, self._seed, self._keep = states, keys, seed, keep
        self._fields = {"kind": "automaton", "density": None, "keep": keep, "seed": seed}
        self.label = f"automaton-{states}x{keys}-seed{seed}{'-all' if keep == 'all' else ''}"

    def draw(self, index: int) -> Any:
        from .._model.automata import AutomataPuzzle

        states, keys, name = self._states, self._keys, f"{self.label}-{index}"
        attempts = max(100, 2**22 // (states * keys + 100))
        for attempt in range(attempts):
            settings = f"automaton {states} {keys} {self._seed} {index} {attempt}"
            stream = shake_128(settings.encode()).digest(8 * states * keys)
            # With 64 bits to a number, no state is likelier than another by one part in 10^12.
            entries = [number % states for (number,) in struct.iter_unpack("<Q", stream)]
            puzzle = AutomataPuzzle._reset(entries, keys, name)
            if self._keep == "all" or _is_solvable(puzzle._task, effort=64):
                return puzzle._with_origin((self._fields, index))
        raise PuzzleError(
            f"{name}: none of {attempts:,} draws had a reset word; "
            "give it more keys, or keep 'all' to allow unsolvable puzzles"
        )


class _Mazes:
    def __init__(
        self, kind: str, seed: int, shape: tuple[int, int], density: float, keep: str
    ) -> None:
        height, width = shape
        scatter = kind != "maze"
        self._must_solve = kind == "ice" and keep == "solvable"
        self._fields = {
            "kind": kind,
            "density": density if scatter else None,
            "keep": keep,
            "seed": seed,
        }
        self.label = f"{kind}-{height}x{width}{f'-{density}' if scatter else ''}-seed{seed}"
        if keep == "all":
            self.label += "-all"

        # A mirrored puzzle is solvable when each penguin can get home alone, so each side is drawn
        # until it can. Small boards get more attempts, for about the same work.
        self._attempts = max(100, 2**26 // (height * width + 100))
        attempts = 0 if scatter and keep == "all" else self._attempts
        walls = round(density * 2**32) if scatter else 0
        # Every setting goes into the seed, so that the points of a sweep are independent samples.
        digest = blake2b(f"{kind} {height} {width} {walls} {seed}".encode(), digest_size=8).digest()
        stream = int.from_bytes(digest, "little")
        self._settings = (MAZE_KINDS.index(kind), height, width, walls, attempts, stream)

    def draw(self, index: int) -> Puzzle:
        left, right = draw_grids(*self._settings, index)
        if self._must_solve:
            left, right = self._first_solvable(index, left, right)
        name = f"{self.label}-{index}"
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


def _is_solvable(task: AnyTask, effort: int = 1 << 16) -> bool:
    """Any string settles that, and on a large board one is found much sooner than the shortest."""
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


def _state_count(size: Any) -> int:
    if isinstance(size, tuple) and len(size) == 2 and size[0] == size[1]:
        size = size[0]  # Such is the default, and what --size N gives.
    return checked_integer(size, "the size of an automaton, which is its states,", 1, MAX_STATES)


def _density_of(value: Any) -> float:
    try:
        if 0 <= value <= 1:
            # Rounding makes 0.1 * 3 and 0.3 one setting, in draws, names and records alike.
            return abs(round(float(value), 7))
    except (TypeError, ValueError):
        pass
    raise PuzzleError(f"density must be a share from 0 to 1, such as 0.3, not {brief(value)}")
