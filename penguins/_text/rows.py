"""Turning what people pass for a grid into checked rows of cells."""

import os
import re
from collections.abc import Mapping, Set
from itertools import islice
from typing import Any

from .._base.errors import PuzzleError, brief, counted
from .._native.alphabet import CELL_LEGEND, CELLS, FLOOR, VISITED, WALL
from .limits import MAX_CELLS, check_size

_NOT_CELLS = str.maketrans("", "", CELLS)
_LETTERS = {"0": FLOOR, "1": WALL, VISITED: FLOOR} | {cell: cell for cell in CELLS}
# What an item of an array may be. 0 and 1 also match False, True, floats and NumPy scalars.
_ARRAY_CELLS: dict[object, str] = {0: FLOOR, 1: WALL}
for letter, cell in _LETTERS.items():
    _ARRAY_CELLS[letter] = _ARRAY_CELLS[letter.encode()] = cell


def rows_of(grid: Any) -> tuple[str, ...]:
    """Rows from one string, a sequence of rows or of lists of cells, or a 2-D array."""
    if isinstance(grid, bytes | bytearray):
        grid = grid.decode("utf-8", "replace")
    is_file_name = isinstance(grid, str) and re.fullmatch(r"[^\n]*\.[a-z]{2,5}", grid)
    if is_file_name or isinstance(grid, os.PathLike):
        raise PuzzleError(f"{brief(grid)} is a path, and no maze; Maze.load(path) reads one")
    if isinstance(grid, str):
        return _checked([line.strip() for line in grid.lstrip("\ufeff").strip().splitlines()])
    if hasattr(grid, "shape"):
        grid = _unwrap_array(grid)
    if isinstance(grid, Mapping | Set) or not hasattr(grid, "__iter__"):
        raise PuzzleError(f"a maze is a list of rows, a string or a 2-D array, not {brief(grid)}")
    rows = []
    cells = 0
    for index, item in enumerate(grid):
        rows.append(_row(index, item))
        cells += len(rows[-1]) or 1
        if cells > MAX_CELLS:
            raise PuzzleError(f"row {index} takes the maze past the limit of {MAX_CELLS:,} cells")
    while rows and not rows[-1]:
        rows.pop()
    return _checked(rows)


def _unwrap_array(array: Any) -> Any:
    shape = tuple(array.shape)
    if len(shape) not in (1, 2):
        raise PuzzleError(f"an array of walls has 2 dimensions, not {len(shape)}: shape {shape}")
    check_size(*(*shape, 1)[:2])
    if hasattr(array, "to_numpy"):  # Iterating over a data frame would give its column names.
        array = array.to_numpy()
    return array.tolist() if hasattr(array, "tolist") else array


def _row(index: int, item: Any) -> str:
    if isinstance(item, bytes | bytearray):
        item = item.decode("utf-8", "replace")
    if isinstance(item, str):
        return str(item).lstrip("\ufeff").rstrip("\r\n")
    try:
        if isinstance(item, Mapping | Set):
            raise TypeError
        cells = _unwrap_array(item) if getattr(item, "shape", ()) else item
        values = list(islice(cells, MAX_CELLS + 1))
    except TypeError:
        raise PuzzleError(
            f"row {index} is {brief(item)}: expected a string or a list of cells, in 2 dimensions"
        ) from None
    while values and isinstance(values[-1], str) and values[-1] in ("\r", "\n"):
        values.pop()
    try:
        return "".join(map(_ARRAY_CELLS.__getitem__, values))
    except (KeyError, TypeError):
        column = next(at for at, value in enumerate(values) if not _is_array_cell(value))
        raise PuzzleError(
            f"row {index}, column {column} is {brief(values[column])}: expected true or 1 for a "
            f"wall, false or 0 for floor, or one of the cells {' '.join(CELLS)}"
        ) from None


def _is_array_cell(value: object) -> bool:
    try:
        return value in _ARRAY_CELLS
    except TypeError:
        return False


def _checked(rows: list[str]) -> tuple[str, ...]:
    if not any(rows):
        raise PuzzleError("the maze is empty: it needs at least one row of at least one cell")
    width = len(rows[0])
    check_size(len(rows), width)
    for index, row in enumerate(rows):
        rows[index] = row = row.replace(VISITED, FLOOR)
        if stray := row.translate(_NOT_CELLS):
            raise PuzzleError(
                f"row {index}, column {row.index(stray[0])}: {stray[0]!r} is not a cell "
                f"({CELL_LEGEND})"
            )
        if len(row) != width:
            raise PuzzleError(f"row {index} has {counted(len(row), 'cell')}, but row 0 has {width}")
    return tuple(rows)
