"""What every kind of maze is read into."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count
from typing import NamedTuple

from .._native.alphabet import FLOOR, ICE, WALL
from .legend import Legend, holds

Place = tuple[int, int]
LEFT_SIDE, RIGHT_SIDE, OTHER_SIDE = range(3)


def ring_of(rows: Sequence[str]) -> str:
    """The characters of the outermost cells."""
    return rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])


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
        return tuple(self.legend.cells("\n".join(self.letters)).split("\n"))

    def holds(self, letters: str) -> bool:
        return holds("".join(self.letters), letters)

    def find(self, letters: str) -> list[int]:
        """The cells on which any of those characters stands, as row * width + column."""
        found: list[int] = []
        for row, line in enumerate(self.letters):
            if holds(line, letters):
                found += compress(count(row * len(line)), map(letters.__contains__, line))
        return found

    def is_closed(self) -> bool:
        """Whether it is a maze with floor inside, and walls all round but for its two ends."""
        legend = self.legend
        if self.gaps is not None:
            return len(self.gaps) <= 2
        inside = "".join(line[1:-1] for line in self.letters[1:-1])
        if not holds(inside, legend.floors):
            return False
        if not ring_of(self.letters).strip(legend.walls + legend.marks):
            return True
        corners = "".join(self.letters[row][column] for row in (0, -1) for column in (0, -1))
        may_have_openings = not self.holds(legend.marks) and legend.cells(corners) == 4 * WALL
        return may_have_openings and self.way_through() is not None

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
    settings: Mapping[str, tuple[int, list[str]]] = {}  # The values after their line's number.
    titles: tuple[tuple[int, str], ...] = ()  # Each after its number.
    is_unmarked_pair: bool = False  # If so, the contest's corners are known to be free.
