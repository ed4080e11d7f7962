"""Mazes drawn with posts and fences, in which each room is a cell.

+---+---+       Lines of posts take turns with lines of rooms. The posts are a fixed pitch
| S     |       apart, so once the lines are joined, one slice with that step takes the same
+---+   +       character of every room. No loop in Python has to visit the rooms.
| G     |
+---+---+
"""

import re
from math import gcd
from typing import NoReturn

from .._base.errors import PuzzleError
from .._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, VISITED, WALL
from .legend import Legend, holds
from .plan import LEFT_SIDE, OTHER_SIDE, RIGHT_SIDE, Level, Opening, Plan
from .row_or_title import is_row
from .sections import Section, has_word, unbroken_sections
from .source import Source
from .spaces import SPACE_IS_FLOOR

_POSTS = "+o"
_FRAME = _POSTS + "-| "
_NOT_FRAME = str.maketrans("", "", _FRAME)
_IS_DRAWN = bytes(byte != ord(" ") for byte in range(256))


def _is_posts(line: str) -> bool:
    """Whether it is a line of posts, perhaps with a mark or some damage."""
    line = line.strip()
    if len(line) < 3 or line[0] not in _POSTS + "|" or line[-1] not in _POSTS + "-|":
        return False
    others = line.translate(_NOT_FRAME)
    is_title = len(others) > 2 and has_word(line)
    # Where the border runs straight on, it may have a bar in place of a post.
    has_posts = "+" in line if "|" in (line[0], line[-1]) else line.count(line[0]) > 1
    return has_posts and 2 * len(others) < len(line) and not is_title


def _is_rooms(line: str, legend: Legend) -> bool:
    """Whether a line between two of posts holds rooms, and not a title in a box."""
    if "|" not in line:
        return not line.strip(legend.marks + " ")
    return not (has_word(line) and legend.strays("".join(legend.words(line))))


def recognises(source: Source) -> bool:
    """Whether rooms lie between lines of posts. A box around the contest's text holds no rooms."""
    if not any(post + "-" in source.text for post in _POSTS if post not in source.legend.given):
        return False
    lines = source.text.split("\n")
    posts = [at for at, line in enumerate(lines) if _is_posts(line)]
    rooms = {at + 1 for at in posts} & {at - 1 for at in posts}
    legend = source.legend
    if not any(_is_rooms(lines[at], legend) for at in rooms):
        # A drawing whose rooms are taller than a line is still best explained by this reader.
        has_bars = len(posts) > 2 and any(line.lstrip().startswith("|") for line in lines)
        return not rooms and has_bars and not any(is_row(line, legend) for line in lines)
    dotted = {
        at: legend.words(line)
        for at, line in enumerate(lines)
        if holds(legend.spelled(line), FLOOR + VISITED) and is_row(line, legend)
    }
    pairs = [w for w in dotted.values() if len(w) == 2 and not holds("".join(w), legend.marks)]
    is_boxed = 0 < len(pairs) == sum("|" in lines[at] for at in rooms)
    return dotted.keys() <= rooms and not (is_boxed and (len(pairs) == 1 or len(pairs[0][0]) > 1))


def read(source: Source) -> list[Level]:
    def joins(line: str, width: int) -> bool:
        """Whether it is a damaged line of the maze."""
        return len(line.rstrip()) <= width and holds(line, "|+") and not has_word(line)

    sections = unbroken_sections(source, _is_posts, lambda line: len(line.rstrip()), joins)
    return [section.level(plan_of(section)) for section in sections]


def plan_of(section: Section) -> Plan:
    return _Drawing(section).plan()


class _Drawing:
    """The lines of one maze, without their indent, and padded to one length."""

    def __init__(self, section: Section) -> None:
        self._first, self._legend = section.lines[0][0], section.legend.within(SPACE_IS_FLOOR)
        lines = [self._legend.spelled(line).rstrip() for _, line in section.lines]
        self._indent = 0  # Until it is taken off, the columns are those of the file.
        self._check_turns(lines)
        indent = len(lines[0]) - len(lines[0].lstrip())
        length = max(map(len, lines[::2])) - indent
        # A post may be left out where a fence runs straight on, so several lines are looked at.
        sample = (line[indent:] for line in (*lines[:8:2], lines[-1]))
        columns = {at for line in sample for at, letter in enumerate(line) if letter in _POSTS}
        self._pitch = max(gcd(*columns), 2)
        self._height, self._width = len(lines) // 2, (length - 1) // self._pitch
        section.check_size(self._height, self._width)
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
        raise PuzzleError(f"line {self._first + line}, column {self._indent + column + 1}: {cause}")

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
        width = self._width
        *insides, _ = self._slices(self._lines[1::2])
        rooms = self._rooms(insides)
        rows = [rooms[at : at + width] for at in range(0, len(rooms), width)]
        return Plan(rows, self._legend, self._fences(), self._border(rows))

    def _rooms(self, insides: list[str]) -> str:
        """What each room holds, wherever in the room it is written."""
        rooms = " " * len(insides[0])
        for offset, letters in enumerate(insides):
            if stray := self._legend.strays(letters)[:1]:
                line, column = self._place(1, letters.index(stray), offset)
                # Only the stray is shown to the legend, since a fence may be the same character.
                self._legend.check(
                    stray, self._first + line, stray.rjust(self._indent + column + 1)
                )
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
                self._legend.check(mark, self._first + line, piece.rjust(self._indent + at + size))
                if len(mark) > 1 or rows[row][column] not in (" ", mark):
                    self._refuse(line, at, "a room and its border hold one character")
                if not holds(self._legend.cells(mark), WALL):
                    rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
        for line in (0, last_line):
            if stray := self._lines[line][::pitch].translate(_NOT_FRAME)[:1]:
                column = self._lines[line][::pitch].index(stray) * pitch
                self._refuse(line, column, f"expected a post, found {stray!r}")
        return gaps
