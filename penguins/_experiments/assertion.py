"""Showing where a wrong answer leaves the right one."""

from typing import Any

from .._model.base import BasePuzzle
from .._model.maze import Position
from .._model.puzzle import Puzzle
from .._native.alphabet import VISITED
from .._solving.answers import read_answer
from .._solving.check import Verdict, check
from .._solving.replay import replay
from .._solving.solve import solve
from .._text.layout import side_by_side, window

# A message shows at most this much of a long string, of a large board and of many penguins.
KEYS_EACH_SIDE, BOARD_SIDE, BOARDS = 35, 32, 4


def assert_solves(puzzle: BasePuzzle, answer: Any, **limits: Any) -> None:
    """Raise `AssertionError`, with the first wrong key and the boards, unless `check` agrees.

    The answer and the keywords are those of `check`.

    >>> assert_solves(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]), "LUUR")
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    if not (verdict := check(puzzle, answer, **limits)):
        if not isinstance(puzzle, Puzzle):  # They have no boards to show.
            raise AssertionError(f"{verdict.kind}: {verdict.message}")
        raise AssertionError(explain(puzzle, answer, verdict, **limits))


def explain(puzzle: Puzzle, answer: Any, verdict: Verdict, **limits: Any) -> str:
    """The verdict, both key strings, and the boards as they stand where the strings part."""
    solution = solve(puzzle, **limits)
    yours, right = read_answer(puzzle, answer).moves, None if solution is None else solution.moves
    # The verdict's own index will not do: a bad key may come after the first that differs.
    index = 0
    while yours and right and index < min(len(yours), len(right)) and yours[index] == right[index]:
        index += 1
    lines = [f"{verdict.kind}: {verdict.message}", ""]
    if yours == right:
        caption = "the right marks"
    else:
        caption = f"before index {index}" if index else "at the start"
        lines += [f"  yours  {_keys_near(yours, index)}", f"  right  {_keys_near(right, index)}"]
        if yours is not None and right is not None:
            column = len(_keys_near(right[:index], index))
            lines.append(f"         {' ' * column}^ index {index}")
        lines.append("")
        caption += " (P is a penguin, A where it has been)"
    played = replay(puzzle, (right or "")[:index])
    boards = [
        _board(grid, list(map(member._place, cells)), VISITED if yours == right else "P")
        for member, grid, cells in zip(
            puzzle.penguins[:BOARDS], played._grids, played._ends(), strict=False
        )
    ]
    if any(max(penguin.maze.shape) > BOARD_SIDE for penguin in puzzle.penguins[:BOARDS]):
        caption += ", cut to the cells near each penguin"
    if len(puzzle.penguins) > BOARDS:
        caption += f", for the first {BOARDS} penguins"
    return "\n".join([*lines, f"{caption}:", *(f"  {row}" for row in side_by_side(boards))])


def _keys_near(moves: str | None, index: int) -> str:
    if moves is None:
        return "-1 (no solution)"
    first, end = max(index - KEYS_EACH_SIDE, 0), index + KEYS_EACH_SIDE
    keys = "".join(key if key.isprintable() else "?" for key in moves[first:end])
    return ("..." if first else "") + keys + ("..." if moves[end:] else "")


def _board(grid: list[str], places: list[Position], mark: str) -> list[str]:
    rows = list(grid)
    for row, column in reversed(places):  # The window is then around the first of them.
        rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    columns = window(column, len(rows[0]), BOARD_SIDE)
    return [cells[columns] for cells in rows[window(row, len(rows), BOARD_SIDE)]]
