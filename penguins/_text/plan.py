"""What every kind of maze is read into, and the one reader of marks."""

from collections.abc import Iterator
from itertools import compress, count
from typing import NamedTuple

from .._native.alphabet import FLOOR, ICE
from .legend import Legend, holds

Place = tuple[int, int]
Marks = tuple[list[int], list[int]]  # The cells of the starts and of the goals.
LEFT_SIDE, RIGHT_SIDE, OTHER_SIDE = range(3)


class Opening(NamedTuple):
    place: Place
    side: int


class Plan(NamedTuple):
    """One grid as it was drawn, with a character of the legend for each cell."""

    letters: list[str]
    legend: Legend
    fences: bytes = b""  # One byte a cell, or empty.
    gaps: list[Opening] | None = None  # Only where the border is a fence, and not cells.

    def rows(self) -> tuple[str, ...]:
        return tuple(map(self.legend.cells, self.letters))

    def find(self, letters: str) -> list[int]:
        """The cells on which any of those characters stands, as row * width + column."""
        found: list[int] = []
        for row, line in enumerate(self.letters):
            if holds(line, letters):
                found += compress(count(row * len(line)), map(letters.__contains__, line))
        return found

    def way_through(self) -> tuple[Place, Place] | None:
        """The way in and the way out, if the border has exactly two openings."""
        found = sorted(self._open_cells() if self.gaps is None else self.gaps)
        if len(found) != 2:
            return None
        (one, side), (other, other_side) = found
        if {side, other_side} == {LEFT_SIDE, RIGHT_SIDE}:
            return (one, other) if side == LEFT_SIDE else (other, one)
        # Two open cells side by side along the border are one wide opening.
        edges = (0, len(self.letters) - 1), (0, len(self.letters[0]) - 1)
        touch = any(
            one[axis] == other[axis] in edges[axis] and other[1 - axis] - one[1 - axis] == 1
            for axis in (0, 1)
        )
        return None if touch and self.gaps is None else (one, other)

    def _open_cells(self) -> Iterator[Opening]:
        bottom, right = len(self.letters) - 1, len(self.letters[0]) - 1
        sides = {0: LEFT_SIDE, right: RIGHT_SIDE}
        for row, line in enumerate(self.letters):
            for column in range(right + 1) if row in (0, bottom) else sides:
                if self.legend.cells(line[column]) in (FLOOR, ICE):
                    yield Opening((row, column), sides.get(column, OTHER_SIDE))


class Level(NamedTuple):
    """The grids of one puzzle, and what was written beside them."""

    plans: list[Plan]
    where: str  # Its place in the file, for a message.
    name: str = ""
    settings: dict[str, tuple[int, str]] | None = None  # Each value after the number of its line.

    def marks(self) -> list[Marks]:
        """The starts and the goals of each grid. An A and a B may share a grid, or the level."""
        found = [(p.find(p.legend.starts), p.find(p.legend.goals)) for p in self.plans]
        return _a_to_b(self.plans, found) or [
            (_a_to_b([plan], [own]) or [own])[0]
            for plan, own in zip(self.plans, found, strict=True)
        ]


def _a_to_b(plans: list[Plan], marks: list[Marks]) -> list[Marks] | None:
    """Where there are just one A and one B, and no other mark, A is the start and B the goal."""
    if sum(len(starts) + len(goals) for starts, goals in marks) != 2:
        return None
    if {"A", "B"} & plans[0].legend.given.keys():
        return None
    found = [(plan.find("A"), plan.find("B")) for plan in plans]
    return found if sum(len(a) for a, _ in found) == sum(len(b) for _, b in found) == 1 else None
