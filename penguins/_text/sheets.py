"""CSV and cells copied from a spreadsheet, where only the walls and marks are filled in."""

from collections.abc import Iterable

from .._native.alphabet import FLOOR, WALL
from .blanks import SPACE_IS_FLOOR, has_outer_wall, without_margin
from .fields import DELIMITERS, LONG, Csv, digit_legend, letter_of, unnumbered
from .kind import Kind, Line, check_span, span
from .legend import Legend, holds
from .plan import Plan


class Sheet(Csv):
    """An empty field is floor, even at the end of a line. A wall is ``#`` or ``1``."""

    def __init__(self, legend: Legend) -> None:
        super().__init__(digit_legend(legend).within({WALL: "wall", FLOOR: "floor"}))

    def split(self, text: str) -> list[str]:
        ending = text[len(text.rstrip(DELIMITERS + " ")) :]
        empty_fields = " " * len(ending.replace(" ", ""))
        parts = super().split(text)
        if parts and empty_fields and not holds(text.removesuffix(ending), DELIMITERS):
            parts = [letter_of(self.legend.spelled(text.removesuffix(ending)))]
        return [letters + empty_fields for letters in parts]

    def votes(self, lines: list[Line]) -> float:
        """Other kinds take most of these rows too, so each counts for more here."""
        rows = [line for line in lines if self._is_whole(line)]
        # A 0 in front is passed over, since it may be the row's number.
        cells = [row.letters.removeprefix("0") for row in rows]
        # One line with no mark may be a title, such as "1,,".
        signs = self.legend.marks + " " * (len(rows) > 1)
        is_drawn = any(holds(row.letters, signs) for row in rows)
        return 1.5 * len(rows) if is_drawn and self.legend.leaves_floor_blank(cells) else 0

    def _is_whole(self, line: Line) -> bool:
        """Whether it is fields, and each is a cell, a mark, empty, or the row's number."""
        text = line.text.strip()
        if len(text) == 1:  # The tabs round a lone cell divide fields, and are no indentation.
            text = line.text
        is_title = line.letters.startswith(LONG) and not text[0].isdigit()
        cells = unnumbered(line.letters).replace(" ", "")
        return holds(text, DELIMITERS) and not is_title and not self.legend.strays(cells)

    def is_row(self, line: Line) -> bool:
        return self._is_whole(line) or super().is_row(line)

    def belongs(self, line: Line, row: Line) -> bool:
        """A sheet fills a title up with empty fields too, which gives it the shape of a row."""
        return line.letters.strip() != LONG and super().belongs(line, row)

    def without_headings(self, rows: list[Line]) -> list[Line]:
        """A lone number outside an outer wall is a count or a remark, and no wall."""
        first, last = (row.text.strip(DELIMITERS + " ").isdigit() for row in (rows[0], rows[-1]))
        inner = rows[first : len(rows) - last]
        if len(inner) > 2 and has_outer_wall([row.letters for row in inner], self.legend):
            return inner
        return super().without_headings(rows)

    def blank_rows(self, blanks: Iterable[Line], rows: list[Line]) -> list[Line]:
        return [line for line in blanks if holds(line.text, DELIMITERS)]

    def plans(self, rows: list[Line], legend: Legend) -> list[Plan]:
        # Only some rows may end in a delimiter too many, and then it adds no cell.
        written = [row.letters for row in rows if row.letters]
        width = max(min(map(len, written)), *(len(letters.rstrip()) for letters in written))
        check_span(rows, len(rows), width)
        rows = [row.reading(row.letters[:width] or " " * width) for row in rows]
        if not legend.leaves_floor_blank(row.letters for row in rows):
            self.check_letters(rows, legend)
        (plan,) = Kind.plans(self, rows, legend.within(SPACE_IS_FLOOR))
        return [without_margin(plan, span(rows))]
