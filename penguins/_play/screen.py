"""A game's boards as styled text that fits a terminal. Large boards scroll with their walkers."""

from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from typing import TypeAlias

from .._model.member import Member
from .._model.puzzle import Puzzle
from .._native.alphabet import CELL_NAMES, FENCE_BELOW, FENCE_RIGHT
from .._render.shapes import SCARVES
from .._text.layout import window
from .game import Game

# A piece of text, after the name of its style.
Piece: TypeAlias = tuple[str, str]
# The members on one board, each after its number and before the cells of its walkers.
Cast: TypeAlias = Sequence[tuple[int, Member, Sequence[int]]]

# In characters: the room between two boards, the least that a board gets, and what a frame adds.
GAP, NARROWEST, FRAME = 2, 14, 2
LEGEND = "P penguin  G goal  * home  B blocker"


def boards(game: Game, columns: int, lines: int) -> list[list[Piece]]:
    """The lines of as many boards as fit side by side."""
    puzzle = game.puzzle
    assert isinstance(puzzle, Puzzle)
    members = list(zip(count(), puzzle.penguins, game._course.stand.cells, strict=False))
    casts = [members] if puzzle._shares_one_maze else [[member] for member in members]
    shown = casts[: max(columns // (NARROWEST + GAP), 1)]
    unshown = [[("", f"and {len(casts) - len(shown):,} more boards")]] * (len(casts) > len(shown))
    width = max((columns + GAP) // len(shown) - GAP - FRAME, 2)
    height = max(lines - len(unshown) - FRAME, 1)
    drawn = [
        _framed(list(_board(cast, puzzle.finish, width, height)), cast, puzzle) for cast in shown
    ]
    return [
        [
            piece
            for own, rows in zip(line, drawn, strict=True)
            for piece in (*(own or _blank(rows)), ("", " " * GAP))
        ][:-1]
        for line in zip_longest(*drawn)
    ] + unshown


def _blank(rows: list[list[Piece]]) -> list[Piece]:
    return [("", " " * _width(rows[0]))]


def _width(line: list[Piece]) -> int:
    return sum(len(text) for _, text in line)


def colour_style(index: int) -> str:
    """The name of the style that gives a member the colour that it has in pictures."""
    return f"member{index % len(SCARVES)}"


def _framed(rows: list[list[Piece]], cast: Cast, puzzle: Puzzle) -> list[list[Piece]]:
    """The frame of a member's own board has its colour, and as much of its name as fits."""
    width, style, label = _width(rows[0]), "class:frame", ""
    if len(cast) == 1 < len(puzzle.penguins):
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


def _board(cast: Cast, finish: str, width: int, height: int) -> Iterator[list[Piece]]:
    """A cell is two characters wide, or one if room is short and the second would be empty.

    The second is a bar for a fence, or else the number of the member whose walker or goal it is.
    A fence below is a line under both.
    """
    first, maze = cast[0][1], cast[0][1].maze
    is_numbered = sum(not member._is_blocker for _, member, _ in cast) > 1
    goals, walkers = _marks(cast, finish, is_numbered)
    row, column = first._place(next(iter(walkers), cast[0][2][0]))
    rows, columns = map(range, maze.shape)
    each = 2 if is_numbered or maze._fence_bits or 2 * len(columns) <= width else 1
    for y in rows[window(row, len(rows), height)]:
        line = []
        for x in columns[window(column, len(columns), width // each)]:
            cell, kind = first._cell((y, x)), maze.rows[y][x]
            style, text = walkers.get(cell) or goals.get(cell) or (CELL_NAMES[kind], kind)
            fences = maze._fence_bits[cell] if maze._fence_bits else 0
            under = " underline" if fences & FENCE_BELOW else ""
            text = f"{text[0]}|" if fences & FENCE_RIGHT else text.ljust(each)
            line.append((f"class:{style}{under}", text))
        yield line


def _marks(cast: Cast, finish: str, is_numbered: bool) -> tuple[dict[int, Piece], dict[int, Piece]]:
    """What stands for the goals, and for the walkers that have not left, by cell."""
    everyones = {cell for _, member, _ in cast for cell in member._goal_cells}
    goals: dict[int, Piece] = {}
    walkers: dict[int, Piece] = {}
    for index, member, cells in cast:
        number = str(index % 10) if is_numbered else ""
        colour = colour_style(index)
        goal = ("goal", "G") if finish == "cover" else (f"goal,{colour}", f"G{number}")
        goals |= dict.fromkeys(member._goal_cells, goal)
        walker = ("blocker", "B") if member._is_blocker else (f"walker,{colour}", f"P{number}")
        homes = everyones if finish == "cover" else {*member._goal_cells}
        for cell in cells:
            if cell not in homes:
                walkers[cell] = walker
            elif member.at_goal != "leave":
                walkers[cell] = "home", f"*{number}"
    return goals, walkers
