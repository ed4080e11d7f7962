"""Mazes in which a space is floor: those with ``#`` for a wall, and Pac-Man's layouts."""

import re
from collections import Counter
from collections.abc import Iterable
from math import gcd

from .._base.errors import PuzzleError
from .._native.alphabet import FLOOR, ICE, WALL
from .blanks import SPACE_IS_FLOOR, without_margin
from .kind import Kind, Line, check_span, has_word, indent_of, span
from .legend import Legend, holds
from .plan import Plan

# Fewer walls and marks than this may all stand in every other column by chance.
_FEWEST_SPACED = 8


class Spaces(Kind):
    is_ragged = True

    def __init__(self, legend: Legend) -> None:
        super().__init__(legend.within(SPACE_IS_FLOOR))

    def split(self, text: str) -> list[str]:
        text = self.legend.spelled(text).rstrip()
        if "\t" in text:  # An editor may have indented the maze so.
            indent = len(text) - len(text.lstrip())
            text = text[:indent].expandtabs() + text[indent:]
        return [text] if text else []

    def have_one_shape(self, line: Line, row: Line) -> bool:
        """Splitting takes off the spaces with which rows were filled up to one length."""
        is_filled = line.text.endswith(" ") and len(line.text) == len(row.text)
        return is_filled or super().have_one_shape(line, row)

    def is_cut_short(self, line: Line, row: Line) -> bool:
        """Spaces at the end of a line are often lost, so it is a row unless it reads as a title."""
        text, legend = line.letters.strip(), self.legend
        is_word = has_word(text) and holds(text, legend.marks) and not text.endswith(WALL)
        is_underline = text.startswith(3 * ICE) and not text.strip(ICE)
        return not (is_word or is_underline or holds(text, legend.floors.replace(" ", "")))

    def blank_rows(self, blanks: Iterable[Line], rows: list[Line]) -> list[Line]:
        """Above and below the rows, a blank line counts only if it is filled up as they are."""
        lengths = {len(row.text) for row in rows}
        among = range(rows[0].number, rows[-1].number)
        return [line for line in blanks if line.number in among or {len(line.text)} == lengths]

    def plans(self, rows: list[Line], legend: Legend) -> list[Plan]:
        self.check_letters(rows, legend)
        written = [row for row in rows if row.parts]
        self._check_edges(written, legend)
        indent = indent_of(row.letters for row in written)
        pitch = _pitch(written, indent)
        ends = {len(row.letters) + len(row.text) - len(row.text.rstrip(" ")) for row in written}
        end = ends.pop() if len(ends) == 1 else max(len(row.letters) for row in written)
        check_span(rows, len(rows), len(range(indent, end, pitch)))
        lines = [row.letters.ljust(end)[indent::pitch] for row in rows]
        return [without_margin(Plan(lines, legend), span(rows))]

    def _check_edges(self, rows: list[Line], legend: Legend) -> None:
        """Short rows are filled up with floor. That must not make a way round a damaged maze."""
        if len(rows) < 3 or len({len(row.text) for row in rows}) == 1:  # Then none is short.
            return
        ends = Counter(len(row.letters) for row in rows)
        ((usual, count),) = ends.most_common(1)
        longest = max(rows, key=lambda row: len(row.letters))
        sticks_out = ends[len(longest.letters)] == 1 and longest.letters[-1] in legend.walls
        advice = "If it is meant so, fill the rows up with spaces to one length"
        if sticks_out and 2 * count > len(rows):
            raise PuzzleError(f"{self.wrong_size(longest, rows)}. {advice}")
        leftmost, following, *_ = sorted(rows, key=_indent)
        shift = _indent(following) - _indent(leftmost)
        if shift and len(leftmost.letters) + shift == usual:
            raise PuzzleError(
                f"line {leftmost.number} is not indented as the other rows are. {advice}"
            )
        for row in (rows[0], rows[-1]):
            is_comment = re.fullmatch(r"\s*[#%]( [^#%]*)?", row.letters)
            if is_comment and len(row.letters) < usual - 1 and len(row.text) < usual:
                raise PuzzleError(
                    f"line {row.number} may be a comment (remove it), or a row that ends in "
                    f"floor (fill it up with spaces to {usual} characters)"
                )


def _indent(row: Line) -> int:
    return len(row.letters) - len(row.letters.lstrip())


def _pitch(rows: list[Line], indent: int) -> int:
    """How many columns a cell takes: more than one where spaces follow every cell."""
    lines = [row.letters[indent:] for row in rows]
    pitch = 0
    for line in lines:
        if not pitch or any(line[offset::pitch].strip() for offset in range(1, pitch)):
            pitch = gcd(pitch, *(found.start() for found in re.finditer(r"\S", line)))
    if pitch < 2 or max(map(len, lines)) <= 2 * pitch:
        return 1
    if sum(len(line) - line.count(" ") for line in lines) < _FEWEST_SPACED:
        raise PuzzleError(
            f"{span(rows)}: the spaces may all be floor, or one may follow every cell. Draw the "
            f"floor with {FLOOR!r}"
        )
    return pitch


class PacMan(Spaces):
    sign = "%"

    def __init__(self, legend: Legend) -> None:
        super().__init__(legend.within({"%": "wall", FLOOR: "goal"}, without=WALL))
