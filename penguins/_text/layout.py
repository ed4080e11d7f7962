"""Laying grids out as lines of text."""

from itertools import zip_longest

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from collections.abc import Sequence

SIDE = 20  # The height and width of the contest's own grids.


def side_by_side(grids: "Sequence[Sequence[str]]") -> list[str]:
    """The lines of grids with one space between them, shorter grids padded with spaces."""
    widths = [len(grid[0]) for grid in grids]
    return [" ".join(map(str.ljust, rows, widths)) for rows in zip_longest(*grids, fillvalue="")]


def in_rows(cells: str, width: int) -> list[str]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def window(middle: int, length: int, size: int) -> slice:
    """Up to ``size`` of that many rows or columns, as nearly around ``middle`` as they fit."""
    first = max(min(middle - size // 2, length - size), 0)
    return slice(first, first + size)


def is_one_long_line(height: int, width: int) -> bool:
    """Whether cells of that shape may be a whole contest puzzle with its line ends lost."""
    return (height, width) == (1, 2 * SIDE * SIDE)


def is_forty_rows(height: int, width: int) -> bool:
    """Whether cells of that shape may be two of the contest's puzzles or grids, stacked."""
    return height == 2 * SIDE and width in (SIDE, 2 * SIDE)


def contest_lines(left: "Sequence[str]", right: "Sequence[str]") -> list[str]:
    """Two grids of one height, with that height above them where a reader could not tell it."""
    size = len(left), len(left[0]) + len(right[0])
    ambiguous = is_forty_rows(*size) or is_one_long_line(*size)
    return [f"height={len(left)}"] * ambiguous + side_by_side([left, right])
