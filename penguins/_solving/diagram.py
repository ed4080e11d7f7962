"""A verdict as plain text: the key strings above one another, and both paths on the boards."""

from collections.abc import Sequence

from .._model.keys import excerpt
from .._model.maze import Position
from .._native.alphabet import VISITED
from .._text.layout import side_by_side, window
from .replay import Replay
from .verdict import Verdict

# It shows at most this much of a long string, of a large board and of many members.
KEYS_EACH_SIDE, BOARD_SIDE, BOARDS = 35, 32, 4
WALKER, ONLY_YOURS, ONLY_RIGHT = "P", "y", "r"


def explained(verdict: Verdict) -> str:
    """The kind, the message and the diagram of a wrong answer."""
    return f"{verdict.kind}: {verdict.message}\n\n{diagram(verdict)}".rstrip()


def diagram(verdict: Verdict) -> str:
    parts = [_key_lines(verdict), _board_lines(verdict)]
    return "\n\n".join("\n".join(line.rstrip() for line in lines) for lines in parts if lines)


def _key_lines(verdict: Verdict) -> list[str]:
    marked, lines = verdict._marked, []
    for label, moves in verdict._strings.items():
        lines.append(f"  {label:<7}{''.join(excerpt(moves, marked or 0, KEYS_EACH_SIDE))}")
    if marked is not None:
        before = excerpt(verdict._given, marked, KEYS_EACH_SIDE)[0]
        lines.append(f"{' ' * (9 + len(before))}^ index {marked}")
    return lines


def _board_lines(verdict: Verdict) -> list[str]:
    given, right = verdict._replays()
    puzzle, marked = given.puzzle, verdict._marked
    if verdict._right is None:
        right = given
    shown = [index for index, grid in enumerate(given._grids) if grid]
    if not shown:  # They are automata without boards.
        return []
    before = Replay(puzzle, given.moves[: marked or 0])
    ends, boards = list(before._ends()), []
    for index in shown[:BOARDS]:
        places = [puzzle._members[index]._pieces(cell)[0] for cell in ends[index]]
        rows = _both_paths(given._grids[index], right._grids[index])
        for row, column in places if marked is not None else ():
            rows[row] = rows[row][:column] + WALKER + rows[row][column + 1 :]
        boards.append(_numbered(rows, places[0]))

    if not verdict._strings:
        caption = "the right marks"
    elif verdict._right is None:
        caption = f"{VISITED} is your path"
    else:
        caption = f"{ONLY_YOURS} is your path, {ONLY_RIGHT} the right one, {VISITED} both"
    if marked is not None:
        caption += f"; {WALKER} is each {puzzle._walker_noun} before index {marked}"
    grids = [given._grids[index] for index in shown[:BOARDS]]
    if any(max(len(grid), len(grid[0])) > BOARD_SIDE for grid in grids):
        caption += ", with the cells near it" if marked is not None else ", near the start"
    if len(shown) > BOARDS:
        caption += f", on the first {BOARDS} boards"
    return [f"{caption}:", *filter(str.strip, side_by_side(boards))]


def _both_paths(given: Sequence[str], right: Sequence[str]) -> list[str]:
    """One grid from two marked ones."""

    def mark(yours: str, theirs: str) -> str:
        if yours == theirs:
            return yours
        return ONLY_YOURS if yours == VISITED else ONLY_RIGHT

    return [
        one if one == other else "".join(map(mark, one, other))
        for one, other in zip(given, right, strict=True)
    ]


def _numbered(grid: list[str], middle: Position) -> list[str]:
    """The cells round ``middle``, under the numbers of their columns and beside those of rows.

    A column's number ends above it, so that of column 10 is a 1 over a 0.
    """
    rows = range(len(grid))[window(middle[0], len(grid), BOARD_SIDE)]
    columns = range(len(grid[0]))[window(middle[1], len(grid[0]), BOARD_SIDE)]
    margin = len(str(rows[-1])) + 2
    # Every board has two lines of numbers, so that the rows of all lie level.
    tens = ""
    for at, column in enumerate(columns):
        if column % 10 == 0 and column:
            tens += str(column // 10).rjust(margin + 2 + at - len(tens))
    units = " " * (margin + 1) + "".join(str(column % 10) for column in columns)
    cells = [f"{row:>{margin}} {grid[row][columns.start : columns.stop]}" for row in rows]
    return [tens.ljust(len(units)), units, *cells]
