"""Mazes as programs and spreadsheets save them: zeros and ones, or any cells as CSV."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

from .._base.errors import PuzzleError, brief
from .._native.alphabet import FLOOR, ICE, WALL
from .kind import Kind, Line, has_word, indent_of, split_at_gaps
from .legend import Legend, holds, legend_option
from .plan import Plan
from .polarity import looks_swapped

DELIMITERS = "\t;,"  # The comma is last, since beside another delimiter it is a decimal point.
LONG = "\N{OBJECT REPLACEMENT CHARACTER}"  # Stands for a field that is not one character.
# A title such as "0: wall", "0 is blocked" or "walls = 0", which is no line of settings.
_MEANS = r"""['"]? ?(?:[=:]|->|is|are|for|means) ?(?:an? |the )?['"]?"""
_WALL = r"(?:wall|block(?:ed)?|obstacle)s?"
_ZERO_IS_WALL = rf"(?i)(?<![\w.])(?:0{_MEANS}{_WALL}|{_WALL}{_MEANS}0)(?!\.?\w)"
_LONGEST_INDEX = 80  # A row's number and the delimiter after it are within so many characters.


def fields_of(text: str) -> list[str]:
    text = text.rstrip(DELIMITERS + " ")
    if "\t" not in text.lstrip() and len(text.lstrip()) > 1:
        text = text.lstrip()  # Here a tab in front is an indentation, and no empty field.
    for delimiter in DELIMITERS:
        if delimiter in text:
            return text.split(delimiter)
    return text.split()


@lru_cache(maxsize=256)
def letter_of(field: str) -> str:
    """The one character that a field stands for. An empty field is a space."""
    field = field.strip()
    if quoted := re.fullmatch(r"""b?(["'])(.*)\1""", field):
        field = quoted[2].strip()
    if number := re.fullmatch(r"(\d)([.,]0*)?([eE]\+?0+)?", field):
        return number[1]
    field = {"": " ", "false": "0", "true": "1"}.get(field.lower(), field)
    return field if len(field) == 1 else LONG


def digit_legend(legend: Legend) -> Legend:
    """A legend that makes 0 the wall, or 1 the floor, swaps the other digit too."""
    is_swapped = "0" in legend.walls or "1" in legend.floors
    meanings = ("wall", "floor") if is_swapped else ("floor", "wall")
    return legend.within(dict(zip("01", meanings, strict=True)), without=FLOOR + WALL)


def check_digits(plan: Plan, titles: Iterable[tuple[int, str]]) -> None:
    """Refuse zeros and ones that are said to be, or make a better maze, the other way round."""
    legend = plan.legend
    if {"0", "1"} & legend.given.keys() or "0" not in legend.floors or not plan.holds("0"):
        return
    readings = (
        "so the wall may be 0 (give --legend 0=wall,1=floor) or 1 (give --legend 0=floor,1=wall); "
        "in Python, legend="
    )
    for number, title in titles:
        if re.search(_ZERO_IS_WALL, title):
            raise PuzzleError(f"line {number} seems to call 0 a wall, {readings}")
    if looks_swapped(plan.rows(), plan.find(legend.marks)):
        raise PuzzleError(
            f"the outer ring is 0 and the ones hang together as corridors do, {readings}"
        )


class Csv(Kind):
    """The usual characters, with a delimiter between them."""

    sign = DELIMITERS
    narrowest = 2

    def split(self, text: str) -> list[str]:
        text = self.legend.spelled(text).rstrip()
        if text.endswith("]") and text.lstrip().startswith("["):  # Python printed each row so.
            text = text.lstrip()[1:-1]
        between = text[1::2]
        is_even = between[:1] in (" ", *DELIMITERS) and between.count(between[0]) == len(between)
        if is_even and not holds(text[::2], DELIMITERS + " "):
            return [text[::2]]  # Each field is one character, as in most files.
        fields = fields_of(text)
        if len(fields) == 1 and not re.match(r"\d[.,]\d", fields[0]):
            return [fields[0].strip(' "') or " "]  # Nothing stands between these cells.
        letters = "".join(map(letter_of, fields))
        return [letters] if letters.strip() else []

    def votes(self, lines: list[Line]) -> float:
        """An empty field may be floor, and the first field may be the row's number."""
        bare = [line.reading(unnumbered(line.letters).replace(" ", "")) for line in lines]
        return super().votes(bare)

    def is_row(self, line: Line) -> bool:
        # "start 1 1" and "maze10101" are mostly cells too.
        has_name = re.match(r"\s*[^\W\d]{3}", line.text) and self.legend.strays(line.letters)
        return not has_name and super().is_row(line)

    def belongs(self, line: Line, row: Line) -> bool:
        letters = line.letters.replace(" ", "")
        if not self.legend.strays(letters):
            is_word = has_word(line.text) and letters.isalpha()
            return line.shape == row.shape or not (is_word or letters.strip(ICE) == "")
        if line.shape == row.shape:
            # Above the rows, a line of other words names the columns.
            is_below = line.number > row.number and holds(line.text, DELIMITERS)
            cells = sum(each.isdigit() or each in self.legend.letters for each in letters)
            if is_below or (2 * cells >= len(letters) > 2) or self._ends_as_a_row(letters):
                return True
        # A word that has overwritten some cells has taken their delimiters with it.
        has_one_word = len(self.legend.strays(letters)) == 1 and holds(line.text, DELIMITERS)
        if has_one_word and max(len(row.letters) - 2, 5) <= len(letters) < len(row.letters):
            return True
        is_mostly_cells = self.legend.is_mostly_cells(letters) and not re.search(
            r"[^\W\d]{3}", line.text
        )
        return is_mostly_cells or self._holds_a_row(line.text, len(row.letters))

    def without_headings(self, rows: list[Line]) -> list[Line]:
        """Take off the lines that count, measure or number the rows, and a column of numbers."""
        width = len(self.usual_row(rows[len(rows) // 2 :]).letters)
        first = 0
        while first + 1 < len(rows) and self._is_figures(rows[first], len(rows) - first - 1, width):
            first += 1
        rows = rows[first:]
        fewest = 5 if "2" in self.legend.given else 3  # With fewer, 0, 1, 2 could be cells.
        heading = fields_of(rows[0].text)
        # Above the column of numbers there is nothing, or its name.
        corner = letter_of(heading[0])
        has_corner = corner == " " or (not corner.isdigit() and corner not in self.legend.letters)
        is_header = _counts_up(heading[has_corner:], 1 if corner == " " else fewest)
        is_header = is_header and len(heading) == len(rows[0].letters)
        if is_header and len(rows) > 1:
            rows = rows[1:]
        numbers = ["".join(fields_of(row.text[:_LONGEST_INDEX])[:1]) for row in rows]
        has_cells = all(len(row.letters) > 1 for row in rows)
        if has_cells and _counts_up(numbers, 1 if is_header and has_corner else fewest):
            return [_without_first_field(row) for row in rows]
        return rows

    def _is_figures(self, line: Line, height: int, width: int) -> bool:
        """Whether a line above the rows gives their count, their size or a position."""
        letters, numbers = line.letters, re.findall(r"\d+", line.text)
        is_long_numbers = LONG in letters and len(numbers) == len(letters)
        if len(letters) > 4 or (len(letters) == width and not is_long_numbers):
            return False
        if numbers and ({*numbers} <= {str(height), str(width)} or numbers == ["1"]):
            return len(numbers) <= 2
        is_pair = len(numbers) == len(letters) == 2
        has_strays = bool(self.legend.strays(letters))
        return (is_pair or has_strays) and max(len("".join(numbers)), 4) < width

    def check_letters(self, rows: list[Line], legend: Legend) -> None:
        for index, row in enumerate(rows):
            stray = legend.strays(row.letters)[:1]
            if stray not in (" ", LONG):
                super().check_letters(rows[index : index + 1], legend)
                continue
            cell = row.letters.index(stray)
            place = f"line {row.number}, cell {cell + 1}"
            if stray == " ":
                advice = f"if it is floor, give {legend_option(' =floor')} (legend= in Python)"
                raise PuzzleError(f"{place} is empty: {advice}")
            field = next(
                (f for f in fields_of(legend.spelled(row.text)) if letter_of(f) == LONG), stray
            )
            raise PuzzleError(
                f"{place}: expected one character, such as 0 or 1, found {brief(field.strip())}"
                + self.advice_on(row, rows)
            )

    def plans(self, rows: list[Line], legend: Legend) -> list[Plan]:
        if len(widths := _widths(rows[0])) > 1 and all(_widths(row) == widths for row in rows):
            rows = [_divided(row, widths) for row in rows]
        # A sheet may have empty columns in front of the maze.
        if indent := indent_of(row.letters for row in rows):
            rows = [row.reading(row.letters[indent:]) for row in rows]
        return super().plans(rows, legend)


class Digits(Csv):
    """Zeros and ones, with a delimiter, spaces or nothing between them."""

    sign = "01"
    narrowest = 3

    def __init__(self, legend: Legend) -> None:
        super().__init__(digit_legend(legend))

    def votes(self, lines: list[Line]) -> float:
        # A maze may be too narrow for any line to be a row by itself.
        narrow = [line for line in lines if holds(line.text, self.sign) and len(line.letters) < 3]
        whole = sum(not self.legend.strays(line.letters) for line in narrow)
        return super().votes(lines) + min(whole * 0.001, 0.009)


def _widths(row: Line) -> list[int]:
    """The cells of each grid in a row that has spaces between its cells, or nothing."""
    text = row.text.strip()
    if "  " not in text or holds(text, DELIMITERS):
        return []
    widths = [len(part.split()) for part in split_at_gaps(text)]
    # A table that is laid out in columns has uneven spaces too, but they set single cells apart.
    return widths if min(widths) > 1 and sum(widths) == len(row.letters) else []


def _divided(row: Line, widths: list[int]) -> Line:
    cuts = pairwise(accumulate(widths, initial=0))
    return Line(row.number, row.text, [row.letters[start:end] for start, end in cuts])


def unnumbered(letters: str) -> str:
    return letters[1:] if letters[0] in "23456789" + LONG and len(letters) > 3 else letters


def _counts_up(fields: list[str], fewest: int) -> bool:
    """Whether there are that many at least, and they are 0, 1, 2, ... or 1, 2, 3, ..."""
    numbers = [field.strip(' "') for field in fields]
    first = 1 if numbers[:1] == ["1"] else 0
    return len(numbers) >= fewest and all(n == str(at) for at, n in enumerate(numbers, first))


def _without_first_field(row: Line) -> Line:
    """Spaces take its place, so that the columns in a message are those of the file."""
    text = re.sub(r'^\s*"?\d+"?\s*[\t;,]?', lambda found: " " * len(found[0]), row.text)
    return Line(row.number, text, [row.letters[1:]])
