"""A kind of maze is an alphabet and a way to split a line. This has what all kinds share.

Marks are letters, so a row can look like a title: EGG may be three goals or a name. There are two
tests. `Kind.is_row` looks at a line alone, and `Kind.belongs` at a line that touches a row. A line
that passes either is read as a row, and is an error if it cannot be one.
"""

import re
from collections import Counter
from collections.abc import Iterable

from .._base.errors import ErrorsAt, PuzzleError, counted
from .._native.alphabet import FLOOR, ICE, WALL
from .legend import Legend, holds, no_meaning
from .limits import check_size
from .plan import Plan

# Titles such as "P.S." and "e.g." are made of marks and dots, but none is longer than this.
_LONGEST_ABBREVIATION = 5


class Line:
    """A line of the text. It has a part for each grid, with one character for each cell."""

    __slots__ = ("letters", "number", "parts", "shape", "text")

    def __init__(self, number: int, text: str, parts: list[str]) -> None:
        self.number = number
        self.text = text
        self.parts = parts
        self.letters = "".join(parts)
        self.shape = tuple(map(len, parts))

    def reading(self, letters: str) -> "Line":
        """The same line, with those cells."""
        return Line(self.number, self.text, [letters])

    def size(self) -> str:
        """Its number of cells, for a message."""
        total = counted(len(self.letters), "cell")
        return f"{' + '.join(map(str, self.shape))} = {total}" if 1 < len(self.parts) < 9 else total


def has_word(text: str) -> bool:
    """Whether three letters or digits stand together in it."""
    return bool(re.search(r"[^\W_]{3}", text))


def indent_of(lines: Iterable[str]) -> int:
    """The white space that they all begin with, blank lines aside."""
    return min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)


def split_at_gaps(text: str) -> list[str]:
    """Where a space follows every cell, only a wider space than the others is a gap."""
    narrowest = min(map(len, re.findall(r"\s+", text)))
    return re.split(rf"\s{{{narrowest + 1},}}", text)


def span(rows: list[Line]) -> str:
    first, last = rows[0].number, rows[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"


def check_span(rows: list[Line], height: int, width: int) -> None:
    with ErrorsAt(span(rows)):
        check_size(height, width)


class Kind:
    """The base of the kinds. By itself it takes each character of a line for a cell."""

    sign = ""  # A row must hold one of these characters to speak for this kind.
    narrowest = 1  # A line with fewer cells is not a row by itself.
    is_ragged = False  # Whether spaces count, so that a row may be short or even blank.
    is_bracketed = False  # Whether brackets hold the rows together, on whatever lines they stand.

    def __init__(self, legend: Legend) -> None:
        self.legend = legend

    def split(self, text: str) -> list[str]:
        """The parts of a line. A blank line has none."""
        return [text.strip()] if text.strip() else []

    def votes(self, lines: list[Line]) -> float:
        """How many of the lines are whole rows of this kind. Walls alone may be a banner."""
        legend, votes = self.legend, 0.0
        for line in lines:
            letters = line.letters
            if len(letters) < self.narrowest or (
                self.sign and not holds(line.text + letters, self.sign)
            ):
                continue
            if not legend.strays(letters):
                is_banner = not line.text.strip().strip(legend.walls + ICE)
                votes += 0.5 if is_banner else 1
            elif self.is_row(line):
                votes += 0.01  # Where no row is whole, the damaged ones decide.
        return votes

    def is_row(self, line: Line) -> bool:
        """Whether it is a row wherever it stands."""
        legend, letters = self.legend, line.letters.replace(" ", "")
        if len(line.letters) < self.narrowest:
            return False
        if legend.is_mostly_cells(letters):
            return not (legend.strays(letters) and self._is_heading(line.text))
        if not self.is_drawn(line):
            return False
        has_both_ends = holds(letters, legend.starts) and holds(letters, legend.goals)
        is_long = len(letters) > _LONGEST_ABBREVIATION
        return has_both_ends or is_long or not holds(letters, legend.marks)

    def _is_heading(self, text: str) -> bool:
        """Whether it is like "#### Maze ####"."""
        core = text.strip().strip(self.legend.walls)
        return core[:1] == " " and has_word(core) and not holds(core, self.legend.walls)

    def is_drawn(self, line: Line) -> bool:
        """Whether it is all cells and marks, and not a word such as "# BOSS" or an underline."""
        legend, letters = self.legend, line.letters.replace(" ", "")
        if legend.strays(letters) or not letters.strip(ICE):
            return False
        core = letters.strip(FLOOR + WALL + ICE)
        if core.isalpha() and len(core) > 2 and holds(core, legend.marks):
            return False
        return holds(letters, legend.floors + legend.walls + legend.ice)

    def belongs(self, line: Line, row: Line) -> bool:
        """Whether a line that touches that row is a row too, though perhaps a damaged one."""
        legend, letters = self.legend, line.letters
        has_shape = self.have_one_shape(line, row)
        if not legend.strays(letters):
            return has_shape or self.is_cut_short(line, row)
        is_wordless = holds(letters, legend.ground) and not has_word(line.text)
        if has_shape and (is_wordless or self._ends_as_a_row(letters)):
            return True
        return self._holds_a_row(line.text, len(row.letters.strip()))

    def _ends_as_a_row(self, letters: str) -> bool:
        """A title such as "Maze1" may have one digit or letter of the ground at an end."""
        letters, ground = letters.strip(), self.legend.ground + FLOOR + WALL
        ends = [end for end in (letters[0], letters[-1]) if end in ground]
        return len(ends) == 2 or not all(map(str.isalnum, ends))

    def have_one_shape(self, line: Line, row: Line) -> bool:
        return line.shape == row.shape

    def is_cut_short(self, line: Line, row: Line) -> bool:
        """Whether a line of cells and marks is a row, although it has not that row's shape."""
        letters = line.letters
        if not self.is_drawn(line) or re.fullmatch(r"(\w\.){1,2}", letters):
            return False
        if len(line.parts) != len(row.parts):
            return len(letters) > _LONGEST_ABBREVIATION
        is_nearly_as_long = abs(len(letters) - len(row.letters)) <= 1
        return is_nearly_as_long or (len(row.parts) == 1 and holds(letters, self.legend.floors))

    def _holds_a_row(self, text: str, width: int) -> bool:
        """Whether that many cells stand together in it, with something before or after them."""
        legend = self.legend
        cell = f"[{re.escape(legend.letters.replace(' ', ''))}]"
        runs = re.findall(rf"(?<![^\W\d]){cell}(?:[\s,;|\"]*+{cell})*(?![^\W\d])", text)
        # Where spaces are floor they count too, but a stray one must not make fields of the cells.
        sizes = (
            max(len("".join(self.split(run))), len(run) - len(legend.strays(run)))
            for run in runs
            if holds(run, legend.ground)
        )
        return max(sizes, default=0) >= max(width, 3)

    def without_headings(self, rows: list[Line]) -> list[Line]:
        """Some kinds have lines that pass for rows, until all the rows are seen together."""
        return rows

    def blank_rows(self, blanks: Iterable[Line], rows: list[Line]) -> list[Line]:
        """Of the blank lines among and round the rows, those that may be rows of floor."""
        return []

    def height_of(self, rows: list[Line]) -> int:
        """The number of rows of the maze that those lines draw."""
        return len(rows)

    def check_letters(self, rows: list[Line], legend: Legend) -> None:
        if not legend.strays("".join(row.letters for row in rows)):
            return
        for row in rows:
            if stray := legend.strays(row.letters)[:1]:
                column = (row.text if stray in row.text else row.letters).index(stray) + 1
                place = f"line {row.number}, column {column}"
                raise PuzzleError(f"{place}: {no_meaning(stray)}{self.advice_on(row, rows)}")

    def advice_on(self, row: Line, rows: list[Line]) -> str:
        """What to add to an error about that row."""
        is_outermost = row is rows[0] or row is rows[-1]
        if is_outermost and re.search(r"\"{3}|'{3}", row.text):
            return ". If quotes enclose the rows, put them on lines of their own"
        if is_outermost and not self.is_row(row):
            return ". If the line is a title, put a blank line between it and the rows"
        return ""

    def usual_row(self, rows: list[Line]) -> Line:
        """A row of the commonest shape. The first row may be the one that is damaged."""
        shapes = [row.shape for row in rows]
        if shapes.count(shapes[0]) == len(shapes):
            return rows[0]
        ((commonest, _),) = Counter(shapes).most_common(1)
        return rows[shapes.index(commonest)]

    def wrong_size(self, row: Line, rows: list[Line]) -> PuzzleError:
        usual = self.usual_row(rows)
        return PuzzleError(
            f"line {row.number} has {row.size()}, expected {usual.size()} "
            f"as on line {usual.number}{self.advice_on(row, rows)}"
        )

    def plans(self, rows: list[Line], legend: Legend) -> list[Plan]:
        """The grids of one block of rows, from left to right."""
        self.check_letters(rows, legend)
        shape = self.usual_row(rows).shape
        for row in rows:
            if row.shape != shape:
                raise self.wrong_size(row, rows)
        check_span(rows, len(rows), max(shape))
        grids = zip(*(row.parts for row in rows), strict=True)
        return [Plan(list(letters), legend) for letters in grids]
