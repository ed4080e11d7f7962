"""Dividing the contest's text, which has no marks, into pairs of grids.

The numbered rules are those of docs/formats.md.
"""

from itertools import islice
from typing import NamedTuple

from .._base.errors import PuzzleError, counted
from .._native.alphabet import FLOOR, ICE, describe
from .blocks import blocks_of, check_one_size, is_closed, is_double_spaced, of_height
from .dots import Dots
from .ends import HOW_TO_MARK
from .kind import Line, check_span, span
from .layout import SIDE, is_forty_rows, is_one_long_line
from .plan import Level, Plan
from .sections import Section

DOUBLE_SPACED = (
    "The blank lines make each row a puzzle; if the text is only double-spaced, "
    "give the rows of a grid with --height (height= in Python)"
)


class _Grid(NamedTuple):
    rows: list[Line]
    start: int  # The columns of those rows that it takes.
    end: int
    step: int = 0  # Where one line holds a whole puzzle, how much further on each row begins.


class Contest:
    """The rows between two titles."""

    def __init__(self, section: Section, dots: Dots, height: int | None) -> None:
        self._section, self._dots, self._height = section, dots, height
        self._rows = section.rows
        self._usual = dots.usual_row(section.rows)
        self._width = len(self._usual.letters)

    def is_single_mazes(self) -> bool:
        """Whether walls stand where the penguins would, so that they cannot be pairs of grids."""
        rows = self._rows
        if len(self._usual.parts) > 1 or self._height not in (None, len(rows)):
            return False
        blocks = blocks_of(rows)
        if all(is_closed(block, self._section, self._dots) for block in blocks):
            return True
        if len(blocks) > 1 or (len(rows) == 1 and self._dots.is_spaced(rows[0])):
            return False
        if len(rows) <= 2 and (is_double_spaced(rows) or self._width > SIDE * len(rows)):
            return False  # These are two stacked grids of one row, or a puzzle on one line.
        self._checked(rows)
        return Plan([row.letters for row in rows], self._section.legend).way_through() is not None

    def levels(self) -> list[Level]:
        rows, height, width = self._rows, self._height, self._width
        if height in (None, SIDE) and is_one_long_line(len(rows), width):
            return [self._level(*(_Grid(rows * SIDE, at, at + SIDE, 2 * SIDE) for at in (0, SIDE)))]
        if height in (None, SIDE) and (len(rows), width) == (SIDE, 2 * SIDE):
            return [self._side_by_side(rows, is_loose=True)]
        return self._by_height(height) if height else self._by_blank_lines()

    def _may_stack(self, height: int) -> bool:
        """Whether a block of that height may be one grid, with its partner in the block below.

        A row with a gap holds both grids. A space after every cell hides the gap, so then the shape
        decides: a block that is twice as wide as it is high is taken for both grids.
        """
        is_pair = self._dots.is_spaced(self._usual) and self._width == 2 * height
        return len(self._usual.parts) == 1 and not is_pair

    def _is_gapless(self) -> bool:
        return len(self._usual.parts) == 1 and not self._dots.is_spaced(self._usual)

    def _by_height(self, height: int) -> list[Level]:
        rows = self._rows
        if not (self._may_stack(height) and (self._is_gapless() or len(rows) > height)):
            return [self._side_by_side(block) for block in of_height(rows, height)]
        if len(rows) % (2 * height):
            raise PuzzleError(
                f"{span(rows)}: {counted(len(rows), 'row')} cannot be divided into puzzles of "
                f"{2 * height}: without a gap, two grids of height {height} are stacked"
            )
        return [self._stacked(both[:height], both[height:]) for both in of_height(rows, 2 * height)]

    def _by_blank_lines(self) -> list[Level]:
        rows, blocks = self._rows, blocks_of(self._rows)
        if len(blocks) > 1:
            sizes = [(len(block), *self._sides(self._checked(block))) for block in blocks]
            check_one_size(blocks, [*sizes])
        count, height, width = len(blocks), len(blocks[0]), self._width
        if count == 1 and is_double_spaced(rows) and not is_forty_rows(height, width):
            return self._one_row_each()
        if count == 1 and (is_forty_rows(height, width) or self._is_gapless()):
            raise self._unbroken()
        if count == 2 and self._may_stack(height) and (height, width) != (SIDE, 2 * SIDE):
            return [self._stacked(*blocks)]
        if count % 2 == 0 and self._may_stack(height) and height == width:
            raise PuzzleError(
                f"{span(rows)}: {count} square blocks may be {count // 2} puzzles of stacked grids "
                f"(give --height {height}; in Python, height=), "
                f"or {count} puzzles (put a space between their grids)"
            )
        return [self._side_by_side(block) for block in blocks]

    def _one_row_each(self) -> list[Level]:
        """A blank line follows every row, so each is a puzzle. An error suggests double spacing."""
        rows = self._rows
        if len(rows) == 2 and self._is_gapless():
            return [self._stacked(rows[:1], rows[1:])]
        self._checked(rows)
        try:
            return [self._side_by_side([row]) for row in rows]
        except PuzzleError as error:
            raise PuzzleError(f"{error}. {DOUBLE_SPACED}") from None

    def _unbroken(self) -> PuzzleError:
        usual = self._checked(self._rows)
        height, half = len(self._rows), len(self._rows) // 2
        found = f"{span(self._rows)}: {counted(height, 'unbroken row')} of {usual.size()} may be"
        if not self._may_stack(half):
            return PuzzleError(
                f"{found} two puzzles of {counted(half, 'row')} (give --height {half}), "
                f"or one puzzle of {height} rows (give --height {height}); in Python, height="
            )
        stacked = (
            f"two stacked grids, the left one first (give --height {half}; in Python, height=)"
        )
        readings = [stacked] if height % 2 == 0 else []
        if self._width % 2 == 0:
            readings.append("two grids side by side (put a space between them)")
        readings.append("one maze with no start or goal")
        return PuzzleError(f"{found} {', or '.join(readings)}. {HOW_TO_MARK}")

    def _checked(self, rows: list[Line]) -> Line:
        """The usual row, once all have its width. A row may have lost its gap, but not moved it."""
        usual = self._dots.usual_row(rows)
        shape = usual.shape
        for row in rows:
            if row.shape != shape:
                has_moved = len(row.parts) == len(shape) == 2
                if has_moved or len(row.letters) != sum(shape):
                    raise self._dots.wrong_size(row, rows)
        return usual

    def _sides(self, row: Line) -> tuple[int, int]:
        """The widths of its two grids: the gap divides it, or else the middle."""
        width = len(row.letters)
        left = len(row.parts[0]) if len(row.parts) == 2 else width // 2
        return left, width - left

    def _stacked(self, upper: list[Line], lower: list[Line]) -> Level:
        grids = (_Grid(rows, 0, len(self._checked(rows).letters)) for rows in (upper, lower))
        return self._level(*grids)

    def _side_by_side(self, rows: list[Line], is_loose: bool = False) -> Level:
        """``is_loose`` lets spaces stand anywhere, as the contest's own program does."""
        usual = self._checked(rows)
        if len(usual.parts) > 2 and not is_loose:
            raise PuzzleError(
                f"line {usual.number} has {usual.size()} and several gaps, expected two grids with "
                f"one gap between them, or a whole puzzle of {2 * SIDE * SIDE} cells"
            )
        left, right = self._sides(usual)
        if len(usual.parts) != 2 and left != right:
            raise PuzzleError(
                f"line {usual.number} has {usual.size()} and no gap, so the middle cannot divide "
                f"it, and as one maze it has no start or goal. {HOW_TO_MARK}"
            )
        return self._level(_Grid(rows, 0, left), _Grid(rows, left, left + right))

    def _level(self, left: _Grid, right: _Grid) -> Level:
        plans = [self._plan(left, "left", left.end - 1), self._plan(right, "right", right.start)]
        return self._section.level(plans, [left.rows[0], right.rows[-1]], is_unmarked_pair=True)

    def _plan(self, grid: _Grid, side: str, home: int) -> Plan:
        """``home`` is the column of the penguin's start and goal."""
        rows, start, end, step = grid
        legend = self._section.legend
        check_span(rows, len(rows), end - start)
        for what, index in (("start", len(rows) - 1), ("goal", 0)):
            row, at = rows[index], home + index * step
            if (cell := legend.cells(row.letters[at])) not in (FLOOR, ICE):
                raise PuzzleError(
                    f"line {row.number}, column {self._column(row, at)}: the {side} penguin's "
                    f"{what} is on {describe(cell)}, and must be on floor"
                )
        if step:
            shifts = range(0, len(rows) * step, step)
            return Plan([rows[0].letters[start + by : end + by] for by in shifts], legend)
        return Plan([row.letters[start:end] for row in rows], legend)

    def _column(self, row: Line, cell: int) -> int:
        """Where that cell of a row stands, counted as an editor would."""
        columns = (at for at, letter in enumerate(row.text, 1) for _ in self._dots.gapped(letter))
        return next(islice(columns, cell, None))
