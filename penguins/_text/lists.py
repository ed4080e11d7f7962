"""Mazes written as nested lists or as lists of strings, as JSON, Python and NumPy print them."""

import re

from .._base.errors import PuzzleError, brief
from .blanks import SPACE_IS_FLOOR
from .fields import LONG, digit_legend, letter_of
from .kind import Kind, Line
from .legend import Legend, holds, no_meaning
from .plan import Plan
from .sections import Page
from .spaces import PacMan

# Perhaps "maze = np.array(" or the like, and then a bracket before the first row or a remark.
BEGINNING = r"""(?m)^(?:[^\n=]*+=)?[ \t]*+(?:[\w.]++\()?[\[{(](?=\s*+(?:[\[{("']|#\s|//))"""
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_ROW = rf"""(?P<string>{_STRING})|[\[{{(](?P<cells>(?:[^\[\]{{}}()"']++|{_STRING})*+)[\]}})]"""
_BETWEEN = r"(?:[\s,]++|(?:#|//).*+)*+"
_CLOSING = ("]", "}", ")")


def lists_in(page: Page) -> list[list[Line]]:
    """The rows of each list. Several rows have one number if they stand on one line."""
    text = "\n".join(page.texts)
    beginning, between, next_row = map(re.compile, (BEGINNING, _BETWEEN, _ROW))
    found = []
    number, at = 1, 0
    while opening := beginning.search(text, at):
        rows = []
        number += text.count("\n", at, opening.end())
        at = opening.end()
        while True:
            gap = between.match(text, at)
            assert gap
            number += gap[0].count("\n")
            at = gap.end()
            row = next_row.match(text, at)
            if not row:
                break
            rows.append(Line(number, row[0], [_letters(row)]))
            number += row[0].count("\n")
            at = row.end()
        # A flat list of single characters is one row, and no maze of one column.
        if any(len(row.letters) > 1 or row.text[0] in "[{(" for row in rows):
            # What ends the list too early is kept as a row, which `List.plans` will refuse.
            rest = text[at : at + 20].split("\n")[0]
            is_whole = rest.startswith(_CLOSING) and not _has_row(text, at + 1, rows[-1])
            found.append(rows if is_whole else [*rows, Line(number, rest, [])])
    return found


def _has_row(text: str, at: int, last: Line) -> bool:
    """Whether a row like the last comes next, as it does after a bracket too many."""
    row = re.compile(f"{_BETWEEN}(?:{_ROW})").match(text, at)
    letters = _letters(row) if row else ""
    return len(letters) == len(last.letters) and LONG not in letters


def _letters(row: re.Match[str]) -> str:
    if row["string"]:
        return _unquoted(row["string"])
    cells = row["cells"]
    if holds(cells, "\"'"):
        fields = re.findall(rf"{_STRING}|[^\s,]+", cells)
        return "".join(letter_of(f"'{_unquoted(f)}'" if "\\" in f else f) for f in fields)
    return "".join(map(letter_of, cells.replace(",", " ").split()))


def _unquoted(string: str) -> str:
    """JSON writes a block as an escape, and a row that was read from a file may keep its end."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), string[1:-1])
    return text.removesuffix("\\n").removesuffix("\\r")


class List(Kind):
    """Every item of a list is a row, so there is nothing to tell from titles."""

    is_bracketed = True

    def __init__(self, legend: Legend, groups: list[list[Line]]) -> None:
        letters = "".join(row.letters for rows in groups for row in rows)
        if PacMan.sign in letters:
            legend = PacMan(legend).legend
        elif holds(letters, "01") and not holds(letters, ".#"):
            legend = digit_legend(legend)
        super().__init__(legend)

    def votes(self, lines: list[Line]) -> float:
        """Brackets are a sure sign, so they settle a tie, and a damaged row counts for much."""
        votes = 0.0
        for line in lines:
            if letters := line.letters.replace(" ", ""):
                weight = 0.5 if self.legend.strays(letters) else 1.01
                votes += weight * (line.text.count("\n") + 1)  # NumPy wraps a long row.
        return votes

    def sound_lines(self, groups: list[list[Line]]) -> set[int]:
        """The numbers of the lines of each list that holds only cells, marks and spaces."""
        numbers: set[int] = set()
        for rows in groups:
            if not self.legend.strays("".join(row.letters for row in rows).replace(" ", "")):
                numbers.update(
                    range(rows[0].number, rows[-1].number + rows[-1].text.count("\n") + 1)
                )
        return numbers

    def plans(self, rows: list[Line], legend: Legend) -> list[Plan]:
        """Every space in a list was put there as a cell, so none is a margin."""
        if legend.leaves_floor_blank(row.letters for row in rows):
            legend = legend.within(SPACE_IS_FLOOR)
        return super().plans(rows, legend)

    def check_letters(self, rows: list[Line], legend: Legend) -> None:
        if not rows[-1].parts:
            number, rest = rows[-1].number, rows[-1].text
            if rest.startswith(_CLOSING):
                raise PuzzleError(f"line {number}: {rest[0]} ends the list, but a row follows it")
            found = brief(rest) if rest else "the end of the text"
            raise PuzzleError(f"line {number}: expected a row or a bracket, found {found}")
        for index, row in enumerate(rows, 1):
            if stray := legend.strays(row.letters)[:1]:
                place = f"line {row.number}, row {index}, cell {row.letters.index(stray) + 1}"
                cause = (
                    "expected one character, such as 0 or 1" if stray == LONG else no_meaning(stray)
                )
                raise PuzzleError(f"{place}: {cause}")

    def wrong_size(self, row: Line, rows: list[Line]) -> PuzzleError:
        """One line may hold several rows, so the row is named too."""
        place = f"line {row.number}, row {rows.index(row) + 1}"
        return PuzzleError(f"{place} has {row.size()}, expected {self.usual_row(rows).size()}")
