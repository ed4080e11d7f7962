"""A game's boards as styled text that fits a terminal. Large boards scroll with their walkers."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TypeAlias

from .._model.member import Member
from .._model.puzzle import Puzzle
from .._native.alphabet import CELL_NAMES, FENCE_BELOW, FENCE_RIGHT
from .._text.layout import window
from .game import Game

# A piece of text, after the name of its style.
Piece: TypeAlias = tuple[str, str]
Cast: TypeAlias = Sequence[tuple[Member, list[int]]]

GAP, NARROWEST = 3, 7
LEGEND = "P penguin  G goal  * home  B blocker"


def boards(game: Game, columns: int, lines: int) -> list[list[Piece]]:
    """The lines of as many boards as fit side by side."""
    assert isinstance(game.puzzle, Puzzle)
    members = zip(game.puzzle.penguins, game._played._ends(), strict=True)
    casts = [list(members)] if game.puzzle._shares_one_maze else [[member] for member in members]
    shown = casts[: max(columns // (2 * NARROWEST + GAP), 1)]
    unshown = [[("", f"and {len(casts) - len(shown):,} more boards")]] * (len(casts) > len(shown))
    width = max((columns + GAP) // len(shown) - GAP, 2) // 2
    drawn = [list(_board(cast, width, max(lines - len(unshown), 1))) for cast in shown]
    return [
        [
            piece
            for own, rows in zip(line, drawn, strict=True)
            for piece in (*(own or _blank(rows)), ("", " " * GAP))
        ][:-1]
        for line in zip_longest(*drawn)
    ] + unshown


def _blank(rows: list[list[Piece]]) -> list[Piece]:
    return [("", " " * sum(len(text) for _, text in rows[0]))]


def _board(cast: Cast, width: int, height: int) -> Iterator[list[Piece]]:
    """A cell is two characters wide. A fence is a bar in the second, or a line under both."""
    first, (leader, *_) = cast[0]
    maze, (row, column) = first.maze, first._place(leader)
    marks = {cell: ("goal", "G") for member, _ in cast for cell in member._goal_cells}
    for member, cells in cast:
        goals = {*member._goal_cells}
        walker = ("blocker", "B") if member._is_blocker else ("walker", "P")
        marks |= {cell: ("home", "*") if cell in goals else walker for cell in cells}
    rows, columns = map(range, maze.shape)
    for y in rows[window(row, len(rows), height)]:
        line = []
        for x in columns[window(column, len(columns), width)]:
            cell, kind = first._cell((y, x)), maze.rows[y][x]
            fences = maze._fence_bits[cell] if maze._fence_bits else 0
            style, text = marks.get(cell, (CELL_NAMES[kind], kind))
            under = " underline" if fences & FENCE_BELOW else ""
            line.append((f"class:{style}{under}", text + ("|" if fences & FENCE_RIGHT else " ")))
        yield line
