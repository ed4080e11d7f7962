"""Each cell's distance for a walker alone, found by putting a crowd on all of them."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, compress, count
from typing import Any

from .._model.base import BasePuzzle
from .._native.outcome import DISTANCES, FAR
from .._native.task import packed, unpacked
from .allowance import Allowance

# Python goes through this many cells, in a few milliseconds, between two looks at the clock.
STRETCH = 1 << 16


def distances_of(puzzle: BasePuzzle, allowance: Allowance, most: int | None = None) -> list[Any]:
    """For the first ``most`` members, or for all."""
    to_cover = puzzle._cells_to_cover()
    known: dict[Hashable, tuple[Any, ...]] = {}
    distances = []
    for index, member in enumerate(puzzle._members[:most]):
        allowance.check()
        if (likeness := member._likeness) not in known:
            flags = member._standing()
            cells = b"".join(
                packed(compress(count(first), part)) for first, part in _stretches(flags, allowance)
            )
            found = allowance.ask(puzzle._task_alone(index, cells, to_cover), DISTANCES)
            by_cell = chain.from_iterable(_with_gaps(unpacked(found), flags, allowance))
            known[likeness] = tuple(member._laid_out(by_cell))
        distances.append(known[likeness])
    return distances


def _stretches(flags: bytes, allowance: Allowance) -> Iterator[tuple[int, bytes]]:
    for first in range(0, len(flags), STRETCH):
        allowance.check()
        yield first, flags[first : first + STRETCH]


def _with_gaps(found: Sequence[int], flags: bytes, allowance: Allowance) -> Iterator[list[Any]]:
    """The distances a stretch at a time, with ``None`` where there is no walker or no way."""
    remaining = (None if distance == FAR else distance for distance in found)
    for _, part in _stretches(flags, allowance):
        yield [next(remaining) if flag else None for flag in part]
