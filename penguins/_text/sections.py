"""What stands around the rows of any kind of maze: titles, code fences and settings."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .._base.errors import ErrorsAt, PuzzleError
from .._native.alphabet import FLOOR, ICE, KEYS, VISITED, WALL
from .legend import Legend, Meanings, holds
from .limits import check_size
from .plan import Level, Plan
from .source import Source

_DECORATION = re.compile(r"(```|~~~).*|[\W_]+")
_FIGURES = re.compile(rf"[\d\sx\xd7,]+|[{KEYS}]+")


class Section(NamedTuple):
    """The rows between two titles, and what the lines beside them say."""

    lines: list[tuple[int, str]]  # Each after its number.
    name: str
    settings: dict[str, tuple[int, str]]
    legend: Legend
    titles: Sequence[tuple[int, str]] = ()  # The other lines that are not blank, likewise.

    def where(self) -> str:
        return span(self.lines[0][0], self.lines[-1][0])

    def check_size(self, height: int, width: int) -> None:
        with ErrorsAt(self.where()):
            check_size(height, width)

    def check_titles(self, may_be_a_letter: bool = False) -> None:
        """Refuse a title that is only marks, as an S that points at an opening is.

        A word such as EGG is a title all the same, and so is a number whose digits are marks.
        """
        for number, line in self.titles:
            letters = re.sub(r"[\s,;]", "", self.legend.spelled(line))
            if not letters or letters.strip(self.legend.marks + VISITED) or letters.isdigit():
                continue
            is_word = has_word(line) and len(set(letters)) > 1
            if line[0].isspace() or not (is_word or (may_be_a_letter and len(letters) == 1)):
                column = len(line) - len(re.sub(r"^[\s,;]+", "", line))
                raise PuzzleError(
                    f"line {number}, column {column + 1}: {line[column]!r} is outside the maze. "
                    "Put a mark in one of its rows, or add a word to a title"
                )

    def level(self, plan: Plan) -> Level:
        self.check_titles()
        return Level([plan], self.where(), self.name, self.settings)


def span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


def has_word(line: str) -> bool:
    """Whether three letters or digits stand together in it."""
    return bool(re.search(r"[^\W_]{3}", line))


def sections_of(source: Source, lines: list[str], groups: Sequence[Sequence[int]]) -> list[Section]:
    """A section for each group of rows, which are given by the numbers of their lines."""
    found = []
    above = 1  # The first line that no earlier section has taken.
    for index, group in enumerate(groups):
        following = groups[index + 1][0] if index + 1 < len(groups) else None
        end = len(lines) + 1 if following is None else _own_end(source, group[-1], following)
        beside = (*range(above, group[0]), *range(group[-1] + 1, end))
        settings: dict[str, tuple[int, str]] = {}
        meanings: Meanings = {}
        titles = []
        for number in beside:
            if said := source.settings.get(number):
                settings |= {name: (number, value) for name, value in said.values.items()}
                meanings |= said.meanings
            elif lines[number - 1].strip():
                titles.append((number, lines[number - 1]))
        name = _name([title.strip() for number, title in titles if number < group[0]])
        legend = source.legend.for_level(meanings, source.asked)
        found.append(Section([(at, lines[at - 1]) for at in group], name, settings, legend, titles))
        above = end
    return found


def _own_end(source: Source, last: int, following: int) -> int:
    """Settings belong to the rows below them, unless they touch only the rows above."""
    end = last + 1
    while (said := source.settings.get(end)) and "height" not in said.values:
        end += 1
    return last + 1 if end == following else end


def _name(titles: list[str]) -> str:
    """The last title that holds words. A count or a size is a name only if it stands alone."""
    titles = [title for title in titles if not _DECORATION.fullmatch(title)]
    in_words = [title for title in titles if len(titles) == 1 or not _FIGURES.fullmatch(title)]
    return in_words[-1] if in_words else ""


def never_rows(source: Source, lines: list[str]) -> set[int]:
    """The numbers of the lines of settings, and of tildes that are a code fence and not ice."""
    found = set(source.settings)
    if 3 * ICE not in source.text or ICE in source.legend.given:
        return found
    legend = source.legend

    def cells_at(number: int) -> str:
        letters = "".join(legend.words(lines[number - 1])) if 0 < number <= len(lines) else ""
        return "" if legend.strays(letters) else letters

    fences = [at for at, line in enumerate(lines, 1) if re.fullmatch(r"\s*~{3,}+\w*\s*", line)]
    for top, bottom in pairwise(fences):
        if top in found or holds(cells_at(top - 1) + cells_at(bottom + 1), FLOOR + WALL + ICE):
            continue
        rows = "".join(map(cells_at, range(top + 1, bottom)))
        # Longer lines of tildes are a frame only around the contest's text, which has no marks.
        is_short = lines[bottom - 1].strip() == 3 * ICE
        if rows and not holds(rows, legend.ice) and (is_short or not holds(rows, legend.marks)):
            found |= {top, bottom}
    return found


def unbroken_sections(
    source: Source,
    is_row: Callable[[str], bool],
    width_of: Callable[[str], int],
    joins: Callable[[str, int], bool],
) -> list[Section]:
    """The sections of a kind of maze whose blank lines matter.

    ``is_row`` tells the lines that are surely rows. All between two of them is rows too, unless a
    title divides them. So is a line next to them that ``joins`` rows of their width.
    """
    lines = source.text.split("\n")
    others = never_rows(source, lines)

    def is_title(number: int, row: int) -> bool:
        line = lines[number - 1]
        if number in others or line.lstrip().startswith("```"):
            return True
        if width_of(line) == width_of(lines[row - 1]) or line.lstrip().startswith("|"):
            return False
        if re.fullmatch(r"\d+( \d+)? *", line) and not holds(lines[row - 1], "01"):
            return True  # A count or a size, where the rows are not digits themselves.
        return has_word(line) and bool(source.legend.strays("".join(line.split())))

    ends: list[list[int]] = []
    for number, line in enumerate(lines, 1):
        if line and number not in others and is_row(line):
            if ends and not any(is_title(at, number) for at in range(ends[-1][1] + 1, number)):
                ends[-1][1] = number
            else:
                ends.append([number, number])

    def is_beside(number: int, width: int) -> bool:
        line = lines[number - 1]
        return bool(line.strip()) and number not in others and joins(line, width)

    groups: list[range] = []
    for index, (first, last) in enumerate(ends):
        width = max(map(width_of, lines[first - 1 : last]))
        while first > (groups[-1].stop if groups else 1) and is_beside(first - 1, width):
            first -= 1
        limit = ends[index + 1][0] - 1 if index + 1 < len(ends) else len(lines)
        while last < limit and is_beside(last + 1, width):
            last += 1
        groups.append(range(first, last + 1))
    return sections_of(source, lines, groups)
