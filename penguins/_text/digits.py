"""Mazes of ``0`` for floor and ``1`` for a wall, as programs and spreadsheets save them."""

import re
from collections import Counter
from itertools import islice, pairwise

from .._base.errors import PuzzleError, brief, counted
from .._native.alphabet import FLOOR, WALL
from .legend import Legend, holds
from .plan import Level, Plan
from .row_or_title import is_row
from .sections import Section, has_word, unbroken_sections
from .source import Source

_OWN = {"0": "floor", "1": "wall"}
_DELIMITERS = ",;\t"
_BETWEEN = _DELIMITERS + ' "\xa0'
_NOT_CELLS = str.maketrans("", "", _BETWEEN)
_IS_CELL = bytes(chr(byte) not in _BETWEEN for byte in range(256))
# What follows the first 0 or 1 of a row that has a point or an exponent, after any plain cells.
_DECIMALS = r'(?:[\s",;]|\w(?![\w.]))*+[01](\.0++(?:[eE]\+?0++)?|[eE]\+0++)(?![^\s",;])'


def _letters(line: str) -> str:
    return line.translate(_NOT_CELLS)


def _has_long_field(line: str) -> bool:
    """Whether something stands between its cells, and yet two characters stand together."""
    is_cell = line.encode("latin-1", "replace").translate(_IS_CELL).strip(b"\0")
    return b"\0" in is_cell and b"\1\1" in is_cell


def _is_digit_row(line: str, legend: Legend) -> bool:
    letters = _letters(line)
    if not holds(letters, "01") or holds(letters, FLOOR + WALL) or _has_long_field(line):
        return False
    strays = legend.strays(letters)
    # A year is no row, and nor is a name such as "maze10101".
    is_name = (
        strays and letters == line.strip() and (len(letters) < 5 or re.match(r"\D{3}", letters))
    )
    return 2 * len(strays) < len(letters) and not is_name


def _without_decimals(source: Source) -> Source:
    """NumPy and pandas write 1.0 or 1.000e+00. Spaces take the place of the rest of the number."""
    if ".0" not in source.text and "+0" not in source.text:
        return source
    lines = source.text.split("\n")
    for at, line in enumerate(lines):
        found = holds(line, ".+") and re.match(_DECIMALS, line)
        if found and found[1] + "0" not in line and found[1] + "1" not in line:
            lines[at] = line.replace(found[1], " " * len(found[1]))
    return source._replace(text="\n".join(lines))


def recognises(source: Source) -> bool:
    """Whether it has rows of digits, and no rows of other cells but for a banner's few."""
    if not holds(source.text, "01"):
        return False
    source, legend = _without_decimals(source), source.legend.within(_OWN)
    lines = source.lines()
    rows = {number: line for number, line in lines if _is_digit_row(line, legend)}
    if not rows or ("1" in legend.given and not holds("".join(rows.values()), "0" + _DELIMITERS)):
        return False  # A legend's wall with only spaces between is a maze with spaces for floor.
    wide = sum(len(_letters(line)) > 2 for line in rows.values())  # The rest may be sizes.
    others = (
        line
        for number, line in lines
        if number not in rows and number not in source.settings
        if not (wide and _letters(line).isdigit()) and _is_other_row(line, source.legend)
    )
    return not any(islice(others, max(wide - 1, 0) // 2, None))


def _is_other_row(line: str, legend: Legend) -> bool:
    letters = "".join(legend.words(line))
    is_drawn = holds(letters, FLOOR + WALL) and not legend.strays(letters) and "01" not in letters
    return not holds(line, ",;") and (is_row(line, legend) or (is_drawn and not has_word(line)))


def read(source: Source) -> list[Level]:
    source, legend = _without_decimals(source), source.legend.within(_OWN)
    # A narrow line is a size or a count, unless the maze itself is as narrow.
    wide = (line for line in source.text.split("\n") if len(_letters(line)) > 2)
    least = 3 if any(_is_digit_row(line, legend) for line in wide) else 1

    def joins(line: str, width: int) -> bool:
        letters = _letters(line)
        strays = legend.strays(letters)
        fields = re.split(r"[,;\t]" if holds(line, _DELIMITERS) else " +", line.strip(_BETWEEN))
        if len(fields) == width > 2 and 2 * sum(each.strip() in _OWN for each in fields) >= width:
            return True  # It is a row, even if one of its cells is a word such as NaN.
        if len(letters) != width:
            return not strays and holds(letters, "01")  # It may be a row that was cut off.
        has_cell = holds(letters, "01") or (letters.isdigit() and width > 2)
        is_title = _has_long_field(line) or re.search(r"[^\W\d_]{3}", line)
        return not strays or (has_cell and not is_title)

    sections = unbroken_sections(
        source,
        lambda line: len(_letters(line)) >= least and _is_digit_row(line, legend),
        lambda line: len(_letters(line)),
        joins,
    )
    return [section.level(_plan(section)) for section in sections]


def _plan(section: Section) -> Plan:
    legend = section.legend.within(_OWN)
    lines = [(number, line) for number, line in section.lines if _letters(line)]
    width = Counter(len(_letters(line)) for _, line in reversed(lines)).most_common(1)[0][0]
    while len(lines) > 1 and _is_heading(lines[0][1], len(lines) - 1, width):
        del lines[0]
    section.check_size(len(lines), width)
    spacing = min((below[0] - above[0] for above, below in pairwise(lines)), default=1)
    rows = []
    for index, (number, line) in enumerate(lines):
        if number != lines[0][0] + index * spacing:
            raise PuzzleError(
                f"line {number} starts a second grid, after an empty row: remove that, or put a "
                "title above each maze"
            )
        rows.append(row := _row(number, line))
        legend.check(row, number, line)
        if len(row) != width:
            raise PuzzleError(f"line {number} has {counted(len(row), 'cell')}, expected {width}")
    return Plan(rows, legend)


def _is_heading(line: str, height: int, width: int) -> bool:
    """Whether a line above the rows is a count, their size, a position, or numbers the columns."""
    numbers = re.findall(r"\w+", line)
    is_position = re.fullmatch(r"\d+,\d+|\d+,? +\d+", line.strip())
    if width > 4 and (is_position or numbers == list(map(str, range(width)))):
        return True
    if len(_letters(line)) == width and not _has_long_field(line):
        return False
    return numbers == ["1"] or {*numbers} <= {str(height), str(width)}


def _row(number: int, line: str) -> str:
    import csv

    line = line.strip()
    delimiter = next((each for each in _DELIMITERS if each in line), None)
    if delimiter is None:
        fields = line.replace('"', "").split()
        if len(fields) == 1:
            return fields[0]
    else:
        try:
            (fields,) = csv.reader([line.rstrip(_DELIMITERS).replace(" ", "")], delimiter=delimiter)
        except csv.Error as error:
            raise PuzzleError(f"line {number}: {error}") from None
    if len(row := "".join(fields)) == len(fields) and all(fields):
        return row
    index = next(index for index, field in enumerate(fields) if len(field) != 1)
    raise PuzzleError(
        f"line {number}, cell {index + 1}: expected 0, 1 or a mark, found {brief(fields[index])}"
    )
