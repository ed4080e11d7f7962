"""A game's boards as styled text that fits a terminal. Large boards scroll with their walkers."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TypeAlias

from .._base.errors import brief, counted
from .._model.base import BaseMember, BasePuzzle
from .._model.maze import Position
from .._native.alphabet import CELL_NAMES, FENCE_BELOW, FENCE_RIGHT, FLOOR, WALL
from .._render.shapes import SCARVES
from .._text.layout import window
from .game import Game

# A piece of text, after the name of its style.
Piece: TypeAlias = tuple[str, str]
# The members on one board, each after its number and before the cells of its walkers.
Cast: TypeAlias = Sequence[tuple[int, BaseMember, Sequence[int]]]

# In characters: the room between two boards, the least that a board gets, and what a frame adds.
GAP, NARROWEST, FRAME = 2, 14, 2
LEGEND = "P penguin  G goal  * home  B blocker"
OWN_LEGEND = "P walker  G goal  * home  @ piece"
# Of the automata that have no board, this many are listed, each with at most so many states.
MOST_LISTED, MOST_STATES = 8, 6


def boards(game: Game, columns: int, lines: int) -> list[list[Piece]]:
    """The lines of as many boards as fit side by side."""
    puzzle = game.puzzle
    by_board: dict[object, list[tuple[int, BaseMember, Sequence[int]]]] = {}
    listed: list[list[Piece]] = []
    for index, (member, cells) in enumerate(
        zip(puzzle._members, game._course.stand.cells, strict=True)
    ):
        if rows := member._board[0]:
            board = rows if puzzle._shares_boards else index
            by_board.setdefault(board, []).append((index, member, cells))
        elif len(listed) < MOST_LISTED:
            listed.append([("", f"{puzzle._member_name(index)}: {_states(member, cells)}")])
    if not by_board:
        return listed
    casts = list(by_board.values())
    shown = casts[: max(columns // (NARROWEST + GAP), 1)]
    more = len(casts) - len(shown)
    unshown = [[("", f"and {counted(more, 'more board', ',')}")]] if more else []
    width = max((columns + GAP) // len(shown) - GAP - FRAME, 2)
    height = max(lines - len(unshown) - len(listed) - FRAME, 1)
    drawn = [_framed(list(_board(cast, puzzle, width, height)), cast, puzzle) for cast in shown]
    return (
        [
            [
                piece
                for own, rows in zip(line, drawn, strict=True)
                for piece in (*(own or _blank(rows)), ("", " " * GAP))
            ][:-1]
            for line in zip_longest(*drawn)
        ]
        + unshown
        + listed
    )


def _states(member: BaseMember, cells: Sequence[int]) -> str:
    if len(cells) > MOST_STATES:
        return counted(len(cells), "state")
    return printable(", ".join(brief(member._place(cell)) for cell in cells))


def printable(text: str) -> str:
    """Text from a file must not pass for the terminal's own codes."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _blank(rows: list[list[Piece]]) -> list[Piece]:
    return [("", " " * _width(rows[0]))]


def _width(line: list[Piece]) -> int:
    return sum(1 + _is_wide(letter) for _, text in line for letter in text)


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in ("W", "F")


def colour_style(index: int) -> str:
    """The name of the style that gives a member the colour that it has in pictures."""
    return f"member{index % len(SCARVES)}"


def _framed(rows: list[list[Piece]], cast: Cast, puzzle: BasePuzzle) -> list[list[Piece]]:
    """The frame of a member's own board has its colour, and as much of its name as fits."""
    width, style, label = _width(rows[0]), "class:frame", ""
    if len(cast) == 1 < len(puzzle._members):
        index = cast[0][0]
        name = puzzle._member_name(index).removeprefix("the ")
        labels = (f" {name} ", name.replace("penguin", "").strip(), str(index))
        style = f"class:{colour_style(index)}"
        label = next((label for label in labels if len(label) <= width), "")
    side = style, "\u2502"
    return [
        [(style, "\u250c" + label.center(width, "\u2500") + "\u2510")],
        *([side, *row, side] for row in rows),
        [(style, "\u2514" + "\u2500" * width + "\u2518")],
    ]


def _board(cast: Cast, puzzle: BasePuzzle, width: int, height: int) -> Iterator[list[Piece]]:
    """A cell is two characters wide, or one if room is short and the second would be empty.

    The second is a bar for a fence, or else the number of the member whose walker or goal it is.
    A fence below is a line under both.
    """
    _, first, cells = cast[0]
    ground, fence_bits = first._board
    is_numbered = sum(not member._is_blocker for _, member, _ in cast) > 1
    goals, walkers = _marks(cast, puzzle.finish, is_numbered)
    row, column = next(iter(walkers), first._pieces(cells[0])[0])
    rows, columns = range(len(ground)), range(len(ground[0]))
    each = 2 if is_numbered or fence_bits or 2 * len(columns) <= width else 1
    for y in rows[window(row, len(rows), height)]:
        line = []
        for x in columns[window(column, len(columns), width // each)]:
            mark = walkers.get((y, x)) or goals.get((y, x))
            style, text = mark or _cell(ground[y][x], puzzle, each)
            fences = fence_bits[y * len(columns) + x] if fence_bits else 0
            under = " underline" if fences & FENCE_BELOW else ""
            if fences & FENCE_RIGHT:
                text = f"{text[0]}|"
            elif not _is_wide(text[0]):
                text = text.ljust(each)
            line.append((f"class:{style}{under}", text))
        yield line


def _cell(letter: str, puzzle: BasePuzzle, room: int) -> Piece:
    """On an automaton's board, any character but a wall or floor stands for itself."""
    if puzzle._has_mazes or letter in (WALL, FLOOR):
        return CELL_NAMES[letter], letter
    return "sign", printable(letter) if room > _is_wide(letter) else "?"


def _marks(
    cast: Cast, finish: str, is_numbered: bool
) -> tuple[dict[Position, Piece], dict[Position, Piece]]:
    """What stands for the goals and further pieces, and for the walkers that have not left."""
    everyones = {cell for _, member, _ in cast for cell in member._goal_cells}
    goals: dict[Position, Piece] = {}
    pieces: dict[Position, Piece] = {}
    walkers: dict[Position, Piece] = {}
    for index, member, cells in cast:
        number = str(index % 10) if is_numbered else ""
        colour = colour_style(index)
        goal = ("goal", "G") if finish == "cover" else (f"goal,{colour}", f"G{number}")
        if finish != "meet":
            goals |= dict.fromkeys(member._goal_places, goal)
        walker = ("blocker", "B") if member._is_blocker else (f"walker,{colour}", f"P{number}")
        homes = everyones if finish == "cover" else {*member._goal_cells}
        for cell in cells:
            place, *others = member._pieces(cell)
            pieces |= dict.fromkeys(others, (f"sign,{colour}", "@"))
            if cell not in homes or finish == "meet":
                walkers[place] = walker
            elif not member._leaves:
                walkers[place] = "home", f"*{number}"
    return goals | pieces, walkers
