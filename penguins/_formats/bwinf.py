"""The BwInf format: two mazes of fences and pits, as whole numbers.

For speed, the file is read as a stream of words. Its lines are looked at only to word an error.
"""

import re
from contextlib import suppress
from itertools import chain, repeat

from .._base.errors import PuzzleError, brief, counted
from .._model.maze import Maze
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, PIT, WALL
from .._text.layout import in_rows
from .._text.limits import MAX_DIGITS, check_size, whole_number
from .._text.source import Source

_FLAGS = bytes.maketrans(b"01", b"\0\1")


class _Words:
    """The words of a text, taken a part at a time."""

    def __init__(self, source: Source) -> None:
        self._source, self._rest = source, source.text
        # The numbers of words before the last part that was taken, and up to its end.
        self._before = self._taken = 0
        self._parts: list[tuple[int, int, str]] = []

    def take(self, lines: int, each: int, what: str) -> list[str]:
        """The part that is usually written as ``lines`` lines of ``each`` words."""
        count = lines * each
        words = self._rest.split(maxsplit=count)
        self._rest = words.pop() if len(words) > count else ""
        self._before, self._taken = self._taken, self._taken + count
        self._parts.append((lines if each else 0, each, what))
        if len(words) < count:
            raise self.error(len(words), f"the text ends, expected {what}")
        return words

    def finish(self) -> None:
        if self._rest.strip():
            extra = self.take(1, 1, "")[0]
            self._parts.pop()
            raise self.error(0, f"expected the end after the second maze, found {brief(extra)}")

    def error(self, index: int, cause: str) -> PuzzleError:
        """An error at that word of the last part.

        A missing or extra word shifts all that follow, so an earlier line of the wrong length is
        the real cause, and is reported instead.
        """
        layout = chain.from_iterable(repeat(part[1:], part[0]) for part in self._parts)
        lines = self._source.lines()
        seen = 0
        for number, line in lines:
            found = len(line.split())
            each, what = next(layout, (found, ""))
            if found != each and len(lines) > 1:
                cause = f"found {counted(found, 'number')}, expected {each} for {what}"
                return PuzzleError(f"line {number}: {cause} (BwInf format)")
            seen += found
            if seen > self._before + index:
                break
        return PuzzleError(f"line {number}: {cause} (BwInf format)")

    def numbers(self, words: list[str], what: str) -> dict[str, int]:
        """The value of each word of the last part."""
        distinct = set(words)
        values = {word: value for word in distinct if (value := whole_number(word)) is not None}
        if len(values) < len(distinct):
            index = next(index for index, word in enumerate(words) if word not in values)
            cause = f"expected a whole number of at most {MAX_DIGITS} digits for {what}"
            raise self.error(index, f"{cause}, found {brief(words[index])}")
        return values

    def take_numbers(self, count: int, what: str) -> list[int]:
        words = self.take(1, count, what)
        return list(map(self.numbers(words, what).__getitem__, words))


def recognises(source: Source) -> bool:
    """Whether it is nearly all digits. This reader can best say how such a file is damaged."""
    text = source.text
    if not re.match(r"\s*+\d++\s++\d", text) or FLOOR in text or WALL in text:
        return False
    others = text.encode("ascii", "replace").translate(None, b"0123456789 \t\n")
    if 16 * len(others) > len(text):
        return False
    # The words may be laid out in any way, even as a rectangle of zeros and ones. Someone who gives
    # a legend expects rows of cells, so then only a whole file will do.
    with suppress(PuzzleError):
        return (not source.legend and _is_laid_out(source)) or bool(read(source))
    return False


def _is_laid_out(source: Source) -> bool:
    """Whether it begins with a size, and the lines below are no maze of digits of that size."""
    first, *rest = (line for _, line in source.lines())
    words = first.split(maxsplit=2)
    if len(words) != 2 or not "".join(words).isdigit() or {*words} <= {"0", "1"} or not rest:
        return False
    size = [whole_number(word) or 0 for word in words]
    width, last_width = _cell_count(rest[0]), _cell_count(rest[-1])
    is_rectangle = len(rest) > 1 and all(_cell_count(line) == width for line in reversed(rest))
    if is_rectangle:
        return width == size[0] - 1 and len(rest) <= size[1]
    # Positions may stand between a maze's size and its rows, or below them.
    if len(rest) <= size[0] + 3 and [*map(_cell_count, rest[: size[0]])].count(size[1]) == size[0]:
        return False
    tail = [_cell_count(line) for line in rest[-3:]]
    if last_width > 2 and tail == [last_width] * 3 and width <= 2:
        return False
    return width == size[0] - 1 or not {width, *tail} & {each for each in size if each > 2}


def _cell_count(line: str) -> int:
    words = line.split()
    return len(words) if len(words) > 1 else len(words[0])


def read(source: Source) -> list[Puzzle]:
    words = _Words(source)
    width, height = words.take_numbers(2, "the width and the height")
    if not width or not height:
        raise words.error(0, "the width and the height must be at least 1")
    try:
        check_size(height, width)
    except PuzzleError as error:
        raise words.error(0, str(error)) from None
    mazes = [_maze(words, height, width, which) for which in ("the first maze", "the second maze")]
    words.finish()
    goal = (height - 1, width - 1)
    return [Puzzle(Penguin(maze, (0, 0), goal, at_goal="stay") for maze in mazes)]


def _maze(words: _Words, height: int, width: int, which: str) -> Maze:
    right = _flags(words, height, width - 1, f"a row of {which}'s fences to the right")
    below = _flags(words, height - 1, width, f"a row of {which}'s fences below")
    # Pad both to one byte a cell. Read as two long integers, they then combine in one step,
    # with no loop over the cells.
    short = width - 1
    right = b"".join(right[row * short : (row + 1) * short] + b"\0" for row in range(height))
    bits = int.from_bytes(right) * FENCE_RIGHT + int.from_bytes(below + bytes(width)) * FENCE_BELOW
    cells = _cells(words, height, width, which)
    return Maze._trusted(tuple(in_rows(cells, width)), bits.to_bytes(len(cells)))


def _flags(words: _Words, lines: int, each: int, what: str) -> bytes:
    part = words.take(lines, each, what)
    flags = "".join(part).encode("ascii", "replace")
    if len(flags) != len(part) or flags.translate(None, b"01"):
        index = next(index for index, word in enumerate(part) if word not in ("0", "1"))
        raise words.error(index, f"expected 0 or 1 in {what}, found {brief(part[index])}")
    return flags.translate(_FLAGS)


def _cells(words: _Words, height: int, width: int, which: str) -> str:
    (count,) = words.take_numbers(1, f"the number of {which}'s pits")
    if count > height * width:
        room = counted(height * width, "cell")
        raise words.error(0, f"{count} pits are more than the {room} of {which}")
    what = f"the x and y of one of {which}'s {counted(count, 'pit')}"
    part = words.take(count, 2, what)
    values = words.numbers(part, what)
    columns = {word: x for word, x in values.items() if x < width}
    rows = {word: y * width for word, y in values.items() if y < height}
    cells, pit = bytearray(FLOOR.encode() * (height * width)), ord(PIT)
    with suppress(KeyError):
        for x, y in zip(part[::2], part[1::2], strict=True):
            cells[rows[y] + columns[x]] = pit
        if pit not in (cells[0], cells[-1]):
            return cells.decode()

    corners = {(width - 1, height - 1): "on the goal", (0, 0): "on the start"}
    index, place = next(
        (index, (values[x], values[y]))
        for index, (x, y) in enumerate(zip(part[::2], part[1::2], strict=True))
        if x not in columns or y not in rows or (values[x], values[y]) in corners
    )
    where = corners.get(place, f"off the board of width {width} and height {height}")
    raise words.error(2 * index, f"the pit at x={place[0]}, y={place[1]} is {where}")
