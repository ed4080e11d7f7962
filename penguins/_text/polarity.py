"""Whether a maze of digits or of two tones has been read with wall and floor the wrong way round.

A maze that is read so has an open ring where its outer wall was, and its corridors have become one
large wall.
"""

from collections.abc import Iterable, Sequence

from .._native.alphabet import FLOOR, WALL
from .plan import ring_of

_SOLID, _OPEN = b"1", b"0"
_FLAGS = bytes(ord(_SOLID if byte == ord(WALL) else _OPEN) for byte in range(256))


def looks_swapped(rows: Sequence[str], marks: Iterable[int]) -> bool:
    """The marks are the marked cells, each as row * width + column."""
    height, width = len(rows), len(rows[0])
    if min(height, width) < 3:
        return False
    ring = ring_of(rows)
    # Seven eighths leave room for the two openings of a maze as small as 5 x 5.
    if 8 * ring.count(FLOOR) < 7 * len(ring):
        return False
    # An open cell after each row, and an open row after the last, keep a piece from wrapping round.
    stride = width + 1
    flags = bytearray(FLOOR.join([*rows, FLOOR * stride]).encode().translate(_FLAGS))
    for mark in marks:
        flags[mark + mark // width] = ord(_SOLID)
    firsts = range(stride + 1, (height - 1) * stride, stride)
    inside = sum(flags.count(_SOLID, first, first + width - 2) for first in firsts)
    if 3 * inside < (height - 2) * (width - 2):
        return False
    return _fewest_pieces(flags, stride) <= 1 and _is_one_piece(flags, stride)


def _fewest_pieces(flags: bytearray, stride: int) -> int:
    """The Euler characteristic: the pieces less the holes in them. It takes no loop over cells."""
    cells = int(flags, 2)
    across = cells & cells >> 1
    down = cells & cells >> stride
    squares = across & across >> stride
    return cells.bit_count() - across.bit_count() - down.bit_count() + squares.bit_count()


def _is_one_piece(flags: bytearray, stride: int) -> bool:
    """Erases the first piece, a run of cells at a time, and sees whether any other is left."""
    waiting = [flags.index(_SOLID)]
    while waiting:
        cell = waiting.pop()
        start, end = flags.rfind(_OPEN, 0, cell + 1) + 1, flags.find(_OPEN, cell)
        flags[start:end] = _OPEN * (end - start)
        for step in (-stride, stride) if start >= stride else (stride,):
            found = flags.find(_SOLID, start + step, end + step)
            while found >= 0:
                waiting.append(found)
                found = flags.find(_SOLID, flags.find(_OPEN, found), end + step)
    return _SOLID not in flags
