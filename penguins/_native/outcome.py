"""What the core returns. The numbers and the orders here are those of csrc/include/penguins.h."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from struct import Struct
from typing import Any, NamedTuple

ENGINES = ("auto", "bfs", "guided", "sweep", "levels")
SOLVED, UNSOLVABLE, OUT_OF_TIME, OUT_OF_MEMORY, STOPPED, REJECTED, OUT_OF_EFFORT = range(7)
RAN_OUT = (OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_EFFORT)
# What is asked, and the answer: (steps, moves, grids); (steps, moves); a number; the positions
# that up to 0, 1, 2, ... keys reach, as bytes of 64-bit numbers; bytes of 32-bit numbers; a tuple.
SOLUTION, MOVES, COUNT, REACHABLE, DISTANCES, SOLO = range(6)
FAR = 2**31 - 1  # Among the DISTANCES, that of a walker who cannot get home.
# This answers (steps, moves, trails). The core's `mark` makes the grids from those bytes.
TRAILS = SOLO + 1


class Move(NamedTuple):
    """What one key did to one walker, as the core's step function reports it."""

    end: int  # row * width + column
    crossed: int  # How many cells it entered, in a line from where it stood.
    event: int
    direction: int  # An index into KEYS.
    has_merged: bool  # Into an earlier walker of its crowd, so it makes no more moves.
    member: int


# A replay answers with (moves, grids, keys played). The moves are bytes of this layout.
MOVE = Struct("IIBB?xI")
_SHAPE = Struct("II")


def moves_of(moves: bytes) -> Iterator[Move]:
    return map(Move._make, MOVE.iter_unpack(moves))


def ends_by_member(moves: bytes) -> Iterator[Sequence[int]]:
    """The ends of each member's moves. A crowd may have millions, so no `Move` is made."""
    numbers, each = memoryview(moves).cast("I"), MOVE.size // 4
    ends, members = numbers[::each], numbers[each - 1 :: each]
    begin = 0
    while begin < len(ends):
        end = bisect_right(members, members[begin], begin)
        yield ends[begin:end]
        begin = end


def events_of(moves: bytes) -> bytes:
    return moves[8 :: MOVE.size]


def merges_of(moves: bytes) -> bytes:
    return moves[10 :: MOVE.size]


class Outcome(NamedTuple):
    """The core returns these fields as a plain tuple, which is quicker to make."""

    status: int
    answer: Any  # After a limit, the best (steps, moves) that the search had met, or None.
    engine: int
    states: int
    memory: int
    seconds: float
    lower_bound: int
    method: int
    memory_limit: int  # The limit that ran out, or 0 if the system refused memory below it.
    cells: Any  # Only with the SOLUTION of two penguins: the core's copy of their grids.

    def grids(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The two grids as they were when the core read them. One grid may stand for both."""
        grids, at = [], 0
        while at < len(self.cells):
            height, width = _SHAPE.unpack_from(self.cells, at)
            at += _SHAPE.size + height * width
            text = self.cells[at - height * width : at].decode()
            grids.append(tuple(text[row * width : (row + 1) * width] for row in range(height)))
        return grids[0], grids[-1]
