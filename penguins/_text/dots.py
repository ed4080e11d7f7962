"""Rows in which every cell is written, so that spaces are gaps between grids."""

from .._base.errors import PuzzleError
from .._native.alphabet import FLOOR, WALL
from .kind import Kind, Line, span, split_at_gaps
from .legend import Legend, legend_option

_BARS = "|\N{FULLWIDTH VERTICAL LINE}"


class Dots(Kind):
    def __init__(self, legend: Legend) -> None:
        super().__init__(legend)
        self._bars = [bar for bar in _BARS if bar not in legend.given]

    def gapped(self, text: str) -> str:
        """The line in the usual spelling, with two spaces for each bar."""
        if "|" in text or not text.isascii():
            text = self.legend.spelled(text)
            for bar in self._bars:
                text = text.replace(bar, "  ")
        return text.strip()

    def split(self, text: str) -> list[str]:
        text = self.gapped(text)
        words = text.split()
        if len(words) < 2 or len(words[0]) > 1:
            return words
        letters = "".join(words)
        if len(words) < len(letters):
            return words
        # A space follows every cell. A tab counts as a wide one.
        text = text.replace("\t", "    ")
        if len(text) == 2 * len(letters) - 1:
            return [letters]
        return ["".join(part.split()) for part in split_at_gaps(text)]

    def is_spaced(self, row: Line) -> bool:
        """Whether a space follows every cell, and none is wide enough to be a gap."""
        return len(row.parts) == 1 and len(self.gapped(row.text)) > len(row.letters)

    def have_one_shape(self, line: Line, row: Line) -> bool:
        return line.shape == row.shape and self.is_spaced(line) == self.is_spaced(row)

    def is_row(self, line: Line) -> bool:
        # Nearly every row has only these two characters, and then needs no closer look.
        is_plain = line.letters.count(FLOOR) + line.letters.count(WALL) == len(line.letters)
        return (is_plain and not self.legend.given) or super().is_row(line)

    def check_letters(self, rows: list[Line], legend: Legend) -> None:
        """Where bars frame rows with no floor, their spaces are floor and must not be dropped."""
        super().check_letters(rows, legend)
        is_framed = "|" in self._bars and all(row.text.lstrip().startswith("|") for row in rows)
        if is_framed and not any(row.letters.strip(legend.marks + legend.walls) for row in rows):
            raise PuzzleError(
                f"{span(rows)}: there is no floor between the bars. If spaces are floor, give "
                f"{legend_option('|=wall')} (legend= in Python), or remove the bars"
            )

    def advice_on(self, row: Line, rows: list[Line]) -> str:
        """Lines of one length below a line with no floor suggest that spaces are meant as floor."""
        outer = rows[0].letters
        if len({len(each.text.strip()) for each in rows}) > 1 or FLOOR in outer:
            return super().advice_on(row, rows)
        entry = " =floor" if WALL in outer else f"{outer[0]}=wall"
        return f". If spaces are floor, give {legend_option(entry)} (legend= in Python)"
