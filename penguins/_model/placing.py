"""Where an automaton's states lie on a board. It is for showing only, and no rule reads it."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple

from .._base.errors import PuzzleError, brief
from .._native.alphabet import VISITED
from .._text.limits import check_size
from .maze import Maze, Position, position_of


class Placing(NamedTuple):
    rows: tuple[str, ...]
    # For each state, the walker's (row, column), and then those of any further pieces.
    places: tuple[tuple[Position, ...], ...]

    def goal_places(self, goals: bytes) -> list[Position]:
        """The cells to show as goals, given a flag for each state.

        With further pieces, they are those that hold one in every goal, such as the targets of
        boxes. Otherwise they are where the walker may end, unless that is anywhere.
        """
        homes = list(compress(self.places, goals))
        if any(home[1:] for home in homes) and (always := set(homes[0]).intersection(*homes)):
            return sorted(always)
        cells = {home[0] for home in homes}
        is_anywhere = len(cells) > 1 and cells == {place[0] for place in self.places}
        return [] if is_anywhere else sorted(cells)

    def marked(self, cells: Iterable[int]) -> list[str]:
        """The rows, with a mark wherever the walker is in one of those states."""
        rows = list(map(list, self.rows))
        for cell in cells:
            row, column = self.places[cell][0]
            rows[row][column] = VISITED
        return list(map("".join, rows))


def board_rows(board: Any) -> tuple[str, ...]:
    """Rows of any characters. Short ones are filled up with spaces, which an editor may trim."""
    if isinstance(board, Maze):
        return board.rows
    try:
        lines = board.splitlines() if isinstance(board, str) else board
        rows = [row if isinstance(row, str) else _joined(row) for row in lines]
    except TypeError:
        raise PuzzleError(f"board must be rows of characters, not {brief(board)}") from None
    rows = [row.rstrip("\r\n") for row in rows]
    if not rows or not rows[0]:
        raise PuzzleError("the board begins with no cells: its first row is row 0")
    width = max(map(len, rows))
    check_size(len(rows), width)
    return tuple(str(row).ljust(width) for row in rows)


def _joined(cells: Any) -> str:
    if any(len(cell) != 1 for cell in cells):
        raise TypeError
    return "".join(cells)


def placing_of(rows: tuple[str, ...], states: Sequence[Any], places: Iterable[Any]) -> Placing:
    """Each of the ``places`` is a (row, column) or a list of them."""
    shape = len(rows), len(rows[0])
    pairs = zip(states, places, strict=True)
    return Placing(rows, tuple([_pieces(place, shape, state) for state, place in pairs]))


def _pieces(place: Any, shape: tuple[int, int], state: Any) -> tuple[Position, ...]:
    if type(place) is tuple and len(place) == 2:  # Most places pass this quick test.
        row, column = place
        if type(row) is type(column) is int and 0 <= row < shape[0] and 0 <= column < shape[1]:
            return (place,)
    is_list = isinstance(place, list | tuple) and place and hasattr(place[0], "__len__")
    try:
        return tuple(
            [position_of(one, shape, "the cell") for one in (place if is_list else [place])]
        )
    except PuzzleError as error:
        raise PuzzleError(
            f"the place of the state {brief(state)}: {error}. "
            "place(state) gives the walker's cell, or a list that begins with it"
        ) from None
