"""A grid of cells, with fences between some of them."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from .._base.errors import PuzzleError, brief
from .._base.public_name import public
from .._native.alphabet import CELL_NAMES, CELLS, FENCE_BELOW, FENCE_RIGHT, FLOOR, ICE, WALL
from .._text.rows import rows_of
from .drawable import Drawable
from .types import Array

if TYPE_CHECKING:
    from .._render.scene import Scene

Position: TypeAlias = tuple[int, int]
Fence: TypeAlias = tuple[Position, Position]
Grid: TypeAlias = "Maze | str | bytes | Iterable[str | bytes | Iterable[str | float]] | Array"


def position_of(value: Any, shape: tuple[int, int], what: str) -> Position:
    """``value`` as a (row, column) of plain integers on a board of that shape."""
    try:
        if isinstance(value, set | frozenset | dict | bytes):
            raise TypeError
        row, column = value
        row, column = operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise PuzzleError(
            f"{what} must be (row, column) in whole numbers, not {brief(value)}"
        ) from None
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise PuzzleError(
            f"{what} ({brief(row)}, {brief(column)}) is off the board, which has rows 0 to "
            f"{shape[0] - 1} and columns 0 to {shape[1] - 1}"
        )
    return row, column


@public
class Maze(Drawable):
    """Rows of ``.`` (floor), ``#`` (wall), ``O`` (pit), ``X`` (hole) and ``~`` (ice).

    ``rows`` is a list of strings, one string of lines, nested lists or a 2-D array. Each of
    ``fences`` is a pair of neighbouring cells with a thin wall between them.

    >>> maze = Maze(["..#", "..."], fences=[((0, 0), (1, 0))])
    >>> maze.shape, maze[0, 2]
    ((2, 3), '#')
    """

    __slots__ = ("_fence_bits", "_fences", "_hash", "_rows")
    _rows: tuple[str, ...]
    _fence_bits: bytes  # One byte a cell, or empty where there is no fence at all.
    _fences: frozenset[Fence] | None
    _hash: int | None  # It is kept because a million members may share one large maze.

    def __new__(cls, rows: Grid, fences: Iterable[Iterable[Iterable[int]]] = ()) -> Self:
        if isinstance(rows, Maze):
            cells, bits = rows._rows, rows._fence_bits
        else:
            cells, bits = rows_of(rows), b""
        return cls._trusted(cells, _add_fences(bits, fences, (len(cells), len(cells[0]))))

    @classmethod
    def _trusted(cls, rows: tuple[str, ...], fence_bits: bytes = b"") -> Self:
        """Skip the checks, for parts that are known to be valid. No fence may lie on the border."""
        self = object.__new__(cls)
        self._rows = rows
        self._fence_bits = fence_bits if fence_bits.strip(b"\0") else b""
        self._fences = self._hash = None
        return self

    @classmethod
    def from_array(cls, walls: Grid) -> Self:
        """From ``walls``, a 2-D array or nested list in which true or 1 is a wall.

        For the grey pixels of a picture whose walls are dark, pass ``pixels < 128``.
        """
        return cls(walls)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        legend: Mapping[str, str] | None = None,
        encoding: str | None = None,
        shape: tuple[int, int] | None = None,
    ) -> "Maze":
        """Read the one grid of the file at ``path``. A mark reads as the cell that it stands on.

        ``legend``, ``encoding`` and ``shape`` are as for `loads_all`.
        """
        from .._text import mazes
        from .._text.source import from_file, source_of

        source = partial(source_of, legend=legend, encoding=encoding, shape=shape)
        (plan,) = from_file(path, lambda data: mazes.read_one(source(data))).plans
        return Maze._trusted(plan.rows(), plan.fences)

    @property
    def rows(self) -> tuple[str, ...]:
        """One string a row, from the top."""
        return self._rows

    @property
    def shape(self) -> tuple[int, int]:
        """(height, width)."""
        return len(self._rows), len(self._rows[0])

    @property
    def fences(self) -> frozenset[Fence]:
        """Each fence once, with its upper or left cell first."""
        if self._fences is None:
            self._fences = frozenset(chain.from_iterable(self._fences_by_row()))
        return self._fences

    def _find(self, cell: str) -> Position | None:
        """The first place that holds that kind of cell."""
        for row, cells in enumerate(self._rows):
            if cell in cells:
                return row, cells.index(cell)
        return None

    def _count(self, cell: str) -> int:
        return sum(cells.count(cell) for cells in self._rows)

    @property
    def _ground(self) -> str:
        """What is left where a wall is taken away: floor, or ice if it has more of that."""
        return max(FLOOR, ICE, key=self._count)

    def _fences_by_row(self) -> Iterator[list[Fence]]:
        """The fences in reading order, a row at a time, since there may be millions."""
        width = self.shape[1]
        for row in range(len(self._fence_bits) // width):
            found = []
            for column, bits in enumerate(self._fence_bits[row * width : (row + 1) * width]):
                if bits & FENCE_RIGHT:
                    found.append(((row, column), (row, column + 1)))
                if bits & FENCE_BELOW:
                    found.append(((row, column), (row + 1, column)))
            yield found

    def _with_cells(self, cells: Mapping[Position, str]) -> "Maze":
        if not isinstance(cells, Mapping):
            raise PuzzleError(
                f"cells must be a dict such as {{(0, 1): {WALL!r}}}, not {brief(cells)}"
            )
        rows = list(self._rows)
        edited: dict[int, list[str]] = {}
        for place, cell in cells.items():
            row, column = position_of(place, self.shape, "the edited cell")
            if not isinstance(cell, str) or cell not in CELL_NAMES:
                raise PuzzleError(
                    f"the cell at {(row, column)} must be one of {' '.join(CELLS)}, "
                    f"not {brief(cell)}"
                )
            if row not in edited:
                edited[row] = list(rows[row])
            edited[row][column] = cell
        for row, letters in edited.items():
            rows[row] = "".join(letters)
        return self._trusted(tuple(rows), self._fence_bits)

    def _scene(self) -> "Scene":
        from .._render.scene import Board, Scene

        caption = "{} \N{MULTIPLICATION SIGN} {} maze".format(*self.shape)
        return Scene(caption, [Board(self._rows, self._fence_bits)])

    def __getitem__(self, position: Position) -> str:
        try:
            row, column = position_of(position, self.shape, "the cell")
        except PuzzleError as error:
            raise IndexError(str(error)) from None
        return self._rows[row][column]

    # Without this, Python would try to iterate with maze[0], and the maze would seem empty.
    __iter__ = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return self is other or (self._rows, self._fence_bits) == (other._rows, other._fence_bits)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self._rows, self._fence_bits))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._rows,), self._fence_bits or None

    def __setstate__(self, fence_bits: bytes) -> None:
        self._fence_bits, self._hash = fence_bits, None

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        height, width = self.shape
        if height * width <= 36 and not self._fence_bits:
            return f"Maze({list(self._rows)})"
        return f"<Maze {height}x{width}{' with fences' if self._fence_bits else ''}>"


def _add_fences(old: bytes, fences: Iterable[Any], shape: tuple[int, int]) -> bytes:
    if not hasattr(fences, "__iter__"):
        raise PuzzleError(f"fences must be a list of pairs of cells, not {brief(fences)}")
    bits = bytearray(old)
    for index, fence in enumerate(fences):
        try:
            one, other = fence
        except (TypeError, ValueError):
            raise PuzzleError(
                f"fence {index} must be a pair of cells, ((r, c), (r, c)), not {brief(fence)}"
            ) from None
        what = f"fence {index}: its cell"
        one, other = sorted((position_of(one, shape, what), position_of(other, shape, what)))
        step = (other[0] - one[0], other[1] - one[1])
        if step not in ((0, 1), (1, 0)):
            raise PuzzleError(f"fence {index}: the cells {one} and {other} are not neighbours")
        bits = bits or bytearray(shape[0] * shape[1])
        bits[one[0] * shape[1] + one[1]] |= FENCE_BELOW if step[0] else FENCE_RIGHT
    return bytes(bits)
