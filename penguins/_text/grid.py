"""Rows in which every cell is written and spaces are gaps, as in the contest's text."""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from .._base.errors import ErrorsAt, PuzzleError, counted
from .._native.alphabet import FLOOR, WALL
from .legend import USUAL, Legend, holds
from .limits import check_size
from .plan import Level, Plan
from .row_or_title import CLEAN, row_groups
from .sections import Section, sections_of, span
from .source import Source

# The values of Row.gap where no single gap divides the row, as in these three:
#   ..#.       . . # .       .. #. ..
GAPLESS, SPACED, MANY_GAPS = 0, -1, -2

_IF_SPACES_ARE_FLOOR = (
    '. If spaces are floor, give --legend " =floor", or name a wall other than #, as in '
    "--legend X=wall (legend= in Python)"
)


class Row(NamedTuple):
    """A line of the text that holds cells."""

    number: int
    line: str
    cells: str  # Marks are replaced by what they stand on.
    gap: int  # The number of cells before the gap.
    legend: Legend = USUAL
    has_marks: bool = False
    first: int = 0  # Where one line holds many rows, the number of its cells before this one.

    def place(self, cell: int) -> str:
        """The line and column of that cell, counted as an editor would."""
        columns = (
            column for column, letter in enumerate(self.line, 1) for _ in self.legend.gapped(letter)
        )
        return f"line {self.number}, column {next(islice(columns, self.first + cell, None))}"

    def size(self) -> str:
        """Its number of cells, for a message."""
        if self.gap > 0:
            return f"{self.gap} + {len(self.cells) - self.gap} = {len(self.cells)} cells"
        return counted(len(self.cells), "cell")

    def parts(self) -> list[str]:
        """Its characters, divided at the gaps. With a space after every cell, a gap is wider."""
        words = self.legend.words(self.line)
        if len(words) < len(self.cells):
            return words
        return ["".join(part.split()) for part in re.split(r"\s\s+", self.legend.gapped(self.line))]


def sections(source: Source) -> list[Section]:
    """Each run of titles begins a new section."""
    lines = source.text.split("\n")
    if groups := row_groups(source, lines):
        return sections_of(source, lines, groups)
    raise no_rows(source)


def no_rows(source: Source) -> PuzzleError:
    written = source.lines()
    return PuzzleError(
        f"no row of cells ({FLOOR!r} floor, {WALL!r} wall) was found in "
        f"{span(written[0][0], written[-1][0])}. For other characters, give --legend C=MEANING "
        "(legend= in Python)"
    )


def rows_in(section: Section) -> list[Row]:
    legend = section.legend
    is_usual = FLOOR not in legend.given and WALL not in legend.given
    return [
        Row(number, line, clean[1] + clean[2], clean.end(1), legend)
        if is_usual and (clean := CLEAN.fullmatch(line))
        else _row(number, line, legend)
        for number, line in section.lines
    ]


def _row(number: int, line: str, legend: Legend) -> Row:
    plain = legend.gapped(line)
    words = plain.split()
    letters = "".join(words)
    legend.check(letters, number, line)
    if len(words) <= 2:
        gap = len(words[0]) if len(words) == 2 else GAPLESS
    elif len(words) == len(letters):
        halves = re.split(r"\s\s+", plain, maxsplit=2)
        gap = len(halves[0].split()) if len(halves) == 2 else SPACED
    else:
        gap = MANY_GAPS
    return Row(number, line, legend.cells(letters), gap, legend, holds(letters, legend.marks))


def blocks(rows: list[Row]) -> list[list[Row]]:
    """Divide the rows at blank lines. In double-spaced text, only a longer break divides."""
    spacing = min((below.number - above.number for above, below in pairwise(rows)), default=1)
    found = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.number - above.number > spacing:
            found.append([])
        found[-1].append(row)
    return found


def usual_row(rows: list[Row]) -> Row:
    """A row of the commonest shape. Comparing with the first row would blame the wrong lines
    whenever that one is damaged.
    """
    shapes = [(len(row.cells), row.gap) for row in rows]
    counts = Counter(shapes)
    return rows[shapes.index(max(counts, key=counts.__getitem__))]


def check_widths(rows: list[Row]) -> Row:
    """Return the usual row, once all are known to agree with it."""
    usual = usual_row(rows)
    for row in rows:
        if len(row.cells) != len(usual.cells) or (0 < row.gap != usual.gap > 0):
            raise PuzzleError(
                f"line {row.number} has {row.size()}, expected {usual.size()} "
                f"as on line {usual.number}" + _IF_SPACES_ARE_FLOOR * _may_have_floor_spaces(rows)
            )
    return usual


def _may_have_floor_spaces(rows: list[Row]) -> bool:
    """Whether the lines are of one length, and the first is an outer wall with no dot in it."""
    return len({len(row.line.strip()) for row in rows}) == 1 and FLOOR not in rows[0].cells


def check_one_size(blocks: list[list[Row]]) -> None:
    usuals = [check_widths(block) for block in blocks]
    sizes = [
        (len(block), len(usual.cells), usual.gap if 0 < 2 * usual.gap != len(usual.cells) else 0)
        for block, usual in zip(blocks, usuals, strict=True)
    ]
    for block, usual, size in zip(blocks, usuals, sizes, strict=True):
        if size != sizes[0]:
            raise PuzzleError(
                f"{span_of(block)}: found {counted(len(block), 'row')} of {usual.size()}, expected "
                f"{counted(len(blocks[0]), 'row')} of {usuals[0].size()} as in "
                f"{span_of(blocks[0])}. Blocks that only blank lines divide must be of one size: "
                "put a title above each puzzle, or give --height (height= in Python)"
            )


def span_of(rows: list[Row]) -> str:
    return span(rows[0].number, rows[-1].number)


def columns_of(rows: list[Row], start: int, end: int) -> tuple[str, ...]:
    """The grid that those columns of the rows hold."""
    with ErrorsAt(span_of(rows)):
        check_size(len(rows), end - start)
    return tuple(row.cells[start:end] for row in rows)


def plans_of(rows: list[Row]) -> list[Plan]:
    """The grids that the gaps of a block divide it into."""
    usual = check_widths(rows)
    widths = list(map(len, usual.parts()))
    parts = [row.parts() for row in rows]
    for row, own in zip(rows, parts, strict=True):
        if (found := list(map(len, own))) != widths:
            raise PuzzleError(
                f"line {row.number} has {_as_sum(found)} cells, expected {_as_sum(widths)} "
                f"as on line {usual.number}"
            )
    with ErrorsAt(span_of(rows)):
        check_size(len(rows), max(widths))
    return [Plan(list(letters), usual.legend) for letters in zip(*parts, strict=True)]


def _as_sum(widths: list[int]) -> str:
    return " + ".join(map(str, widths[:9])) + " ..." * (len(widths) > 9)


def read(source: Source) -> list[Level]:
    """Each block as one grid, which is how `Maze.load` takes it."""
    levels = []
    for section in sections(source):
        for rows in blocks(rows_in(section)):
            usual = check_widths(rows)
            if usual.gap not in (GAPLESS, SPACED) and len(usual.cells) > 2:
                raise PuzzleError(
                    f"line {usual.number} has grids side by side, but a maze is one: "
                    "load reads a puzzle"
                )
            plan = Plan(list(columns_of(rows, 0, len(usual.cells))), USUAL)
            levels.append(Level([plan], f"line {rows[0].number}", section.name))
    return levels
