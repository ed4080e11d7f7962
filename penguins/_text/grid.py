"""Rows of cells in text: telling them from titles, and reading a single grid."""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from .._base.errors import ErrorsAt, PuzzleError, counted
from .._native.alphabet import CELL_LEGEND, CELLS, FLOOR, VISITED, WALL
from .limits import check_size
from .source import Source

# Other ways to write cells. East Asian keyboards type a full-width form of each character, and a
# word processor turns three dots into an ellipsis.
_SPELLINGS = {cell: cell for cell in CELLS} | {VISITED: FLOOR}
_SPELLINGS |= {chr(ord(letter) + 0xFEE0): cell for letter, cell in _SPELLINGS.items()}
_SPELLINGS["\N{HORIZONTAL ELLIPSIS}"] = 3 * FLOOR
_BARS = "|\uff5c"
_PLAIN = str.maketrans(_SPELLINGS | dict.fromkeys(_BARS, "  "))
_NOT_CELLS = str.maketrans("", "", CELLS)
# Nearly every row has this form, so it is worth a short cut.
_CLEAN = re.compile(f"([{FLOOR}{WALL}]++) ([{FLOOR}{WALL}]++)")

# The values of Row.gap where no single gap divides the row, as in these three:
#   ..#.       . . # .       .. #. ..
GAPLESS, SPACED, MANY_GAPS = 0, -1, -2


class Row(NamedTuple):
    """A line of the text that holds cells."""

    number: int
    line: str
    cells: str
    gap: int  # The number of cells before the gap.
    first: int = 0  # Where one line holds many rows, the number of its cells before this one.

    def place(self, cell: int) -> str:
        """The line and column of that cell, counted as an editor would."""
        columns = (
            column
            for column, letter in enumerate(self.line, 1)
            for _ in letter.translate(_PLAIN).strip()
        )
        return f"line {self.number}, column {next(islice(columns, self.first + cell, None))}"

    def size(self) -> str:
        """Its number of cells, for a message."""
        if self.gap > 0:
            return f"{self.gap} + {len(self.cells) - self.gap} = {len(self.cells)} cells"
        return counted(len(self.cells), "cell")


class Section(NamedTuple):
    """The rows up to the next title, and the titles above them."""

    titles: list[str]
    rows: list[Row]


def is_row(line: str) -> bool:
    """Whether over half of what is not space is cells."""
    letters = "".join(line.translate(_PLAIN).split())
    return 2 * len(letters.translate(_NOT_CELLS)) < len(letters)


def sections(text: str) -> list[Section]:
    """Sort the lines into rows and titles. Each run of titles begins a new section."""
    lines = text.split("\n")
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    spacing = min((below - above for above, below in pairwise(numbers)), default=1)
    found: list[Section] = []
    others: list[int] = []  # The numbers of the lines since the last row.
    for number in numbers:
        line = lines[number - 1]
        clean = _CLEAN.fullmatch(line)
        if not clean and not is_row(line):
            others.append(number)
            continue
        if others and found:
            # Lines between two rows that are as long as those are damaged rows, and not titles.
            # Reading the first as a row raises the error that names its stray character.
            run = [found[-1].rows[-1].number, *others, number]
            unbroken = run[-1] - run[0] == spacing * (len(run) - 1)
            if unbroken and len({len(lines[at - 1].strip()) for at in run}) == 1:
                _row(others[0], lines[others[0] - 1])
        if others or not found:
            found.append(Section([lines[at - 1].strip() for at in others], []))
            others = []
        row = Row(number, line, clean[1] + clean[2], clean.end(1)) if clean else _row(number, line)
        found[-1].rows.append(row)
    if not found:
        raise PuzzleError(
            f"no row of cells ({FLOOR!r} floor, {WALL!r} wall) was found in "
            f"{span(numbers[0], numbers[-1])}"
        )
    return found


def _row(number: int, line: str) -> Row:
    plain = line.translate(_PLAIN).strip()
    words = plain.split()
    cells = "".join(words)
    if stray := cells.translate(_NOT_CELLS):
        raise PuzzleError(
            f"line {number}, column {line.index(stray[0]) + 1}: {stray[0]!r} is not a cell "
            f"({CELL_LEGEND})"
        )
    if len(words) <= 2:
        gap = len(words[0]) if len(words) == 2 else GAPLESS
    elif len(words) == len(cells):
        halves = re.split(r"\s\s+", plain, maxsplit=2)
        gap = len(halves[0].split()) if len(halves) == 2 else SPACED
    else:
        gap = MANY_GAPS
    return Row(number, line, cells, gap)


def span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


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
                f"as on line {usual.number}"
            )
    return usual


def columns_of(rows: list[Row], start: int, end: int) -> tuple[str, ...]:
    """The grid that those columns of the rows hold."""
    with ErrorsAt(span(rows[0].number, rows[-1].number)):
        check_size(len(rows), end - start)
    return tuple(row.cells[start:end] for row in rows)


def read(source: Source) -> tuple[tuple[str, ...], bytes]:
    """A text that holds one grid."""
    rows, *more = (block for section in sections(source.text) for block in blocks(section.rows))
    if more:
        raise PuzzleError(f"line {more[0][0].number} starts a second grid, but a maze is one")
    usual = check_widths(rows)
    if usual.gap not in (GAPLESS, SPACED) and len(usual.cells) > 2:
        raise PuzzleError(
            f"line {usual.number} has grids side by side, but a maze is one: load reads a puzzle"
        )
    return columns_of(rows, 0, len(usual.cells)), b""
