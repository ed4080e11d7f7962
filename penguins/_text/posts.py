"""Mazes drawn with posts and fences, in which each room is a cell.

+---+---+       Lines of posts take turns with lines of rooms. The posts are a fixed pitch
| S     |       apart, so once the lines are joined, one slice with that step takes the same
+---+   +       character of every room. No loop in Python has to visit the rooms.
| G     |
+---+---+
"""

import re
from collections.abc import Iterable
from math import gcd
from typing import NoReturn

from .._base.errors import PuzzleError
from .._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, WALL
from .kind import Line, check_span, has_word
from .layout import in_rows
from .legend import Legend, holds, no_meaning
from .plan import LEFT_SIDE, OTHER_SIDE, RIGHT_SIDE, Opening, Plan
from .spaces import Spaces

_POSTS = "+o"
_FRAME = _POSTS + "-| "
_NOT_FRAME = str.maketrans("", "", _FRAME)
_IS_DRAWN = bytes(byte != ord(" ") for byte in range(256))


class Posts(Spaces):
    def votes(self, lines: list[Line]) -> float:
        """Lines of posts may be a box round something else, unless rooms lie between them."""
        posts = {line.number for line in lines if self.is_row(line)}
        rooms = sum(
            {line.number - 1, line.number + 1} <= posts and self._is_rooms(line.letters)
            for line in lines
        )
        # Rooms that are taller than a line are not read, but this reader can best say why.
        bars = sum("|" in line.text and FLOOR not in line.text for line in lines)
        return len(posts) / 2 + 2 * rooms + (bars if len(posts) > 2 else 0)

    def _is_rooms(self, text: str) -> bool:
        """A title or the contest's two grids may stand between bars too."""
        parts = text.replace(" ", "").strip("|").split("|")
        is_pair = len(parts) == 2 and all(parts) and FLOOR in text
        is_title = has_word(text) and self.legend.strays("".join(parts))
        return not is_title and not (is_pair and not holds(text, self.legend.marks))

    def is_row(self, line: Line) -> bool:
        """Whether it is a line of posts, perhaps with a mark or some damage."""
        text = line.letters.strip()
        if len(text) < 3 or text[0] not in _POSTS + "|" or text[-1] not in _POSTS + "-|":
            return False
        others = text.translate(_NOT_FRAME)
        is_title = len(others) > 2 and has_word(text)
        # Where the border runs straight on, it may have a bar in place of a post.
        has_posts = "+" in text if "|" in (text[0], text[-1]) else text.count(text[0]) > 1
        return has_posts and 2 * len(others) < len(text) and not is_title

    def is_drawn(self, line: Line) -> bool:
        return False

    def belongs(self, line: Line, row: Line) -> bool:
        text = line.letters
        is_framed = text.lstrip().startswith("|") or "+-" in text or "o--" in text
        return is_framed or (holds(text, "|+") and not has_word(text))

    def blank_rows(self, blanks: Iterable[Line], rows: list[Line]) -> list[Line]:
        return [line for line in blanks if rows[0].number < line.number < rows[-1].number]

    def height_of(self, rows: list[Line]) -> int:
        return len(rows) // 2

    def plans(self, rows: list[Line], legend: Legend) -> list[Plan]:
        return [_Drawing(rows, legend).plan()]


class _Drawing:
    """The lines of one maze, without their indent, and padded to one length."""

    def __init__(self, rows: list[Line], legend: Legend) -> None:
        self._rows, self._legend = rows, legend
        lines = [row.letters for row in rows]
        self._indent = 0  # Until it is taken off, the columns are those of the file.
        self._check_turns(lines)
        indent = len(lines[0]) - len(lines[0].lstrip())
        length = max(map(len, lines[::2])) - indent
        # A post may be left out where a fence runs straight on, so several lines are looked at.
        sample = (line[indent:] for line in (*lines[:8:2], lines[-1]))
        columns = {at for line in sample for at, letter in enumerate(line) if letter in _POSTS}
        self._pitch = max(gcd(*columns), 2)
        self._height, self._width = len(lines) // 2, (length - 1) // self._pitch
        check_span(rows, self._height, self._width)
        self._check_ends(lines, indent, indent + self._width * self._pitch + 1)
        self._indent, self._lines = indent, [line[indent:].ljust(length) for line in lines]

    def _check_turns(self, lines: list[str]) -> None:
        for at, line in enumerate(lines):
            start = len(line) - len(line.lstrip())
            if at % 2 == 0 and not holds(line, _POSTS + "-"):
                self._refuse(at, start, "expected a line of posts, since a room is one line high")
            if at == len(lines) - 1 and (at % 2 or not at):
                self._refuse(at, start, "the maze must end in a line of posts, below its rooms")
            if not line and all(" " not in lines[near].strip() for near in (at - 1, at + 1)):
                self._refuse(at + 1, 0, "a second maze starts here: put a title above each")

    def _check_ends(self, lines: list[str], start: int, end: int) -> None:
        """A line of rooms may be short, since an opening on the right leaves only spaces."""
        for at, line in enumerate(lines):
            if line[:start].strip() or len(line) > end:
                column = len(line) - 1 if len(line) > end else len(line) - len(line.lstrip())
                self._refuse(at, column, f"{line[column]!r} is outside the maze's border")
            if at % 2 == 0 and len(line) < end:
                self._refuse(at, len(line), f"the line of posts ends, expected {end} columns")

    def _refuse(self, line: int, column: int, cause: str) -> NoReturn:
        number = self._rows[line].number
        raise PuzzleError(f"line {number}, column {self._indent + column + 1}: {cause}")

    def _slices(self, lines: list[str]) -> list[str]:
        """The first character of every room, then the second, up to the one right of the room."""
        joined = "".join(line[1:] for line in lines)
        return [joined[offset :: self._pitch] for offset in range(self._pitch)]

    def _place(self, first_line: int, index: int, offset: int) -> tuple[int, int]:
        """The line and the column of that character of one of the slices."""
        row, column = divmod(index, self._width)
        return first_line + 2 * row, 1 + column * self._pitch + offset

    def _expect(self, letters: str, allowed: str, first_line: int, offset: int) -> None:
        if stray := letters.translate(str.maketrans("", "", allowed))[:1]:
            expected = " or ".join(map(repr, allowed))
            cause = f"expected {expected} between the rooms, found {stray!r}"
            self._refuse(*self._place(first_line, letters.index(stray), offset), cause)

    def plan(self) -> Plan:
        *insides, _ = self._slices(self._lines[1::2])
        rows = in_rows(self._rooms(insides), self._width)
        return Plan(rows, self._legend, self._fences(), self._border(rows))

    def _rooms(self, insides: list[str]) -> str:
        """What each room holds, wherever in the room it is written."""
        rooms = " " * len(insides[0])
        for offset, letters in enumerate(insides):
            if stray := self._legend.strays(letters)[:1]:
                self._refuse(*self._place(1, letters.index(stray), offset), no_meaning(stray))
            if rooms.isspace():
                rooms = letters
            elif not letters.isspace():
                merged = list(rooms)
                for found in re.finditer("[^ ]", letters):
                    if merged[found.start()] not in (" ", found[0]):
                        place = self._place(1, found.start(), offset)
                        self._refuse(*place, "a room holds one character")
                    merged[found.start()] = found[0]
                rooms = "".join(merged)
        return rooms

    def _fences(self) -> bytes:
        pitch = self._pitch
        right = "".join(line[pitch:-1:pitch] + " " for line in self._lines[1::2])
        self._expect(right, "| ", 1, pitch - 1)
        below, *rest, posts = self._slices(self._lines[2:-1:2])
        self._expect(posts, _FRAME, 2, pitch - 1)
        self._expect(below, "- ", 2, 0)
        for offset, letters in enumerate(rest, 1):
            if letters != below:
                index = next(at for at, letter in enumerate(letters) if letter != below[at])
                self._refuse(*self._place(2, index, offset), "a fence must reach from post to post")
        # Read as long integers, the two sets of flags combine in one step.
        rights, belows = (
            int.from_bytes(letters.ljust(len(right)).encode().translate(_IS_DRAWN))
            for letters in (right, below)
        )
        return (rights * FENCE_RIGHT + belows * FENCE_BELOW).to_bytes(len(right))

    def _border(self, rows: list[str]) -> list[Opening]:
        """The gaps in the border. A mark in it is written into the room beside it."""
        pitch, last_line = self._pitch, 2 * self._height
        pieces = [
            (line, column * pitch + 1, pitch - 1, (row, column), OTHER_SIDE)
            for line, row in ((0, 0), (last_line, self._height - 1))
            for column in range(self._width)
        ] + [
            (2 * row + 1, at, 1, (row, column), side)
            for at, column, side in (
                (0, 0, LEFT_SIDE),
                (self._width * pitch, self._width - 1, RIGHT_SIDE),
            )
            for row in range(self._height)
        ]
        gaps = []
        for line, at, size, (row, column), side in pieces:
            piece = self._lines[line][at : at + size]
            if piece.isspace():
                gaps.append(Opening((row, column), side))
            elif mark := piece.strip("-| "):
                if stray := self._legend.strays(mark)[:1]:
                    self._refuse(line, at + piece.index(stray), no_meaning(stray))
                if len(mark) > 1 or rows[row][column] not in (" ", mark):
                    self._refuse(line, at, "a room and its border hold one character")
                if not holds(self._legend.cells(mark), WALL):
                    rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
        for line in (0, last_line):
            if stray := self._lines[line][::pitch].translate(_NOT_FRAME)[:1]:
                column = self._lines[line][::pitch].index(stray) * pitch
                self._refuse(line, column, f"expected a post, found {stray!r}")
        return gaps
