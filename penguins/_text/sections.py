"""Accounting for every line of a text: it is a row, a line of settings, a title, or blank."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import compress, groupby, pairwise, takewhile
from operator import attrgetter, sub
from typing import NamedTuple

from .._base.errors import PuzzleError
from .._native.alphabet import ICE, KEYS, VISITED
from .kind import Kind, Line, has_word, span
from .legend import USUAL, Legend, Meanings, holds, meanings_of, no_meaning
from .plan import Level, Plan
from .settings import settings_in
from .source import Source

_DECORATION = re.compile(r"(```|~~~).*|[^\w\ufffd]+|_+|.*=.*[\[{(]")
_COLUMN_NUMBERS = re.compile(r"\W*(\w++[,;\t])?0\W+1\W+2\W+3[\W\d]*")
_FIGURES = re.compile(rf"[\d\sx\xd7,]+|[{KEYS}]+")


class Section(NamedTuple):
    """The rows between two titles, and what the lines beside them say."""

    rows: list[Line]
    legend: Legend
    name: str
    settings: dict[str, tuple[int, list[str]]]
    titles: tuple[tuple[int, str], ...]
    blank_rows: list[Line]  # The blank lines that may be rows of floor.

    def level(self, plans: list[Plan], rows: list[Line], is_unmarked_pair: bool = False) -> Level:
        """A puzzle made of those of its rows. Only the first has the name."""
        name = self.name if rows[0].number <= self.rows[0].number else ""
        return Level(plans, span(rows), name, self.settings, self.titles, is_unmarked_pair)


class Page:
    """The lines of a text, and its settings."""

    def __init__(self, source: Source) -> None:
        self.texts = source.text.split("\n")
        self.settings = settings_in(self.texts)
        self._asked = meanings_of(source.legend)
        given: Meanings = {}
        for said in self.settings.values():
            given |= said.meanings
        # Rows are recognised by all the file's legends together, and read by their own.
        self.legend = Legend(given | self._asked) if given or self._asked else USUAL

    def account_for(self, lines: list[Line]) -> None:
        """A reader has understood these lines, so they are no titles. One may be wrapped."""
        for line in lines:
            for number in range(line.number, line.number + line.text.count("\n") + 1):
                self.texts[number - 1] = ""

    def lines(self, kind: Kind, numbers: list[int] | None = None) -> list[Line]:
        """The lines that are not blank, as that kind splits them. Settings are left out."""
        found = []
        for number in numbers or range(1, len(self.texts) + 1):
            text = self.texts[number - 1]
            if number not in self.settings and (parts := kind.split(text)):
                found.append(Line(number, text, parts))
        return found

    def groups(self, kind: Kind) -> list[list[Line]]:
        """The rows, in the groups that titles and settings divide them into."""
        lines = self.lines(kind)
        settings = list(self.settings)
        written = sorted([*(line.number for line in lines), *settings])
        spacing = min(map(sub, written[1:], written), default=1)
        # No row is judged by another that lies beyond a line of settings.
        cuts = [bisect(lines, number, key=attrgetter("number")) for number in settings]
        stretches = [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]
        # Where no line is surely a row, less will do: "S." has floor, and "SG" could be a row.
        tests: tuple[Callable[[Line], bool], ...] = (
            kind.is_row,
            kind.is_drawn,
            lambda line: not kind.legend.strays(line.letters),
        )
        for test in tests:
            rows = {row.number: row for run in stretches for row in _rows(run, kind, test, spacing)}
            if rows:
                break
        runs = groupby(written, rows.__contains__)
        return [kind.without_headings([rows[n] for n in run]) for flag, run in runs if flag]

    def sections(self, groups: list[list[Line]], kind: Kind) -> list[Section]:
        found = []
        above = 1  # The first line that no earlier section has taken.
        for index, rows in enumerate(groups):
            first, last = rows[0].number, rows[-1].number
            end = len(self.texts) + 1
            if index + 1 < len(groups):
                end = self._own_end(last, groups[index + 1][0].number)
            found.append(self._section(rows, [*range(above, first), *range(last + 1, end)], kind))
            above = end
        return found

    def _own_end(self, last: int, following: int) -> int:
        """Settings belong to the rows below them, unless they touch only the rows above."""
        end = last + 1
        while (said := self.settings.get(end)) and "height" not in said.values:
            end += 1
        return last + 1 if end == following else end

    def _section(self, rows: list[Line], beside: list[int], kind: Kind) -> Section:
        settings: dict[str, tuple[int, list[str]]] = {}
        meanings: Meanings = {}
        titles = []
        for number in beside:
            text = self.texts[number - 1]
            if said := self.settings.get(number):
                settings |= {name: (number, values) for name, values in said.values.items()}
                meanings |= said.meanings
            elif text.strip(" \t,;") and not _COLUMN_NUMBERS.fullmatch(text):
                titles.append((number, text))
        refuse_another_maze(titles, min(len(rows), 3) + 1, kind.legend)
        name = _name([title.strip() for number, title in titles if number < rows[0].number])
        legend = kind.legend.for_level(meanings, self._asked)
        blank_rows = kind.blank_rows(self._blanks(rows, kind), rows)
        return Section(rows, legend, name, settings, tuple(titles), blank_rows)

    def _blanks(self, rows: list[Line], kind: Kind) -> Iterator[Line]:
        """The blank lines above, among and below the rows, as far as any other line."""
        first, last = rows[0].number, rows[-1].number
        runs = (
            range(first - 1, 0, -1),
            *(range(above.number + 1, below.number) for above, below in pairwise(rows)),
            range(last + 1, len(self.texts) + 1),
        )
        for run in runs:
            lines = (Line(number, self.texts[number - 1], []) for number in run)
            yield from takewhile(lambda line: not kind.split(line.text), lines)


def _rows(lines: list[Line], kind: Kind, test: Callable[[Line], bool], spacing: int) -> list[Line]:
    """The lines that pass the test, and those that belong with them.

    Two lines touch if their numbers differ by the ``spacing``.
    """
    legend = kind.legend
    is_row = list(map(test, lines))
    if all(is_row):
        return lines
    doubtful = [at for at, flag in enumerate(is_row) if not flag]
    known = {at for at in doubtful if not legend.strays(lines[at].letters)}
    drawn = {at for at in known if kind.is_drawn(lines[at])}

    def touch(one: int, other: int) -> bool:
        return abs(lines[one].number - lines[other].number) == spacing * abs(one - other)

    # Two doubtful lines that fit one another are rows, as "S." and ".E" are.
    for at in drawn:
        twins = (near for near in (at - 1, at + 1) if near in known and touch(at, near))
        is_wide = len(lines[at].letters) >= kind.narrowest
        is_row[at] = is_wide and any(kind.have_one_shape(lines[at], lines[n]) for n in twins)
    # Rows spread downward, and then upward, over the lines that belong with them.
    for step in (1, -1):
        for at in doubtful[::step]:
            near = at - step
            if is_row[at] or not (0 <= near < len(lines) and is_row[near]):
                continue
            if touch(at, near):
                # A ragged row may be short, so the one behind it is looked at too.
                behind = near - step if kind.is_ragged else near
                behind = behind if 0 <= behind < len(lines) and is_row[behind] else near
                row = max(lines[near], lines[behind], key=lambda line: len(line.letters))
                is_row[at] = kind.belongs(lines[at], row)
            else:
                is_row[at] = at in drawn and kind.have_one_shape(lines[at], lines[near])
    # Between two rows, lines that are as long as those are damaged rows.
    for above, below in pairwise([at for at, flag in enumerate(is_row) if flag]):
        if below > above + 1 and touch(above, below):
            between = range(above + 1, below)
            lengths = {len(lines[at].text.strip()) for at in (above, *between, below)}
            if len(lengths) == 1 or (kind.is_ragged and known.issuperset(between)):
                is_row[above:below] = [True] * (below - above)
    return list(compress(lines, is_row))


def _name(titles: list[str]) -> str:
    """The last title that holds words. A count or a size is a name only if it stands alone."""
    titles = [title for title in titles if not _DECORATION.fullmatch(title)]
    in_words = [title for title in titles if len(titles) == 1 or not _FIGURES.fullmatch(title)]
    return in_words[-1] if in_words else ""


def refuse_another_maze(titles: list[tuple[int, str]], fewest: int, legend: Legend) -> None:
    """Lines of one length and of few different characters are a maze that was not understood."""
    if len(titles) < 3:
        return
    runs = groupby(enumerate(titles), lambda each: (each[1][0] - each[0], len(each[1][1].rstrip())))
    for (_, length), run in runs:
        block = [(number, legend.spelled(text)) for _, (number, text) in run]
        letters = "".join(text.strip() for _, text in block)
        if len(block) < max(fewest, 3) or length < 4 or len(set(letters)) > 7:
            continue
        if stray := legend.strays(re.sub(r"[\s,;]", "", letters))[:1]:
            number, text = next((number, text) for number, text in block if stray in text)
            raise PuzzleError(
                f"line {number}, column {text.find(stray) + 1}: lines {block[0][0]} to "
                f"{block[-1][0]} look like a maze, but {no_meaning(stray)}"
            )


def refuse_marks_outside(section: Section, may_be_a_letter: bool) -> None:
    """Refuse a title that is only marks, as an S that points at an opening is.

    A word such as EGG is a title all the same, and so is a number whose digits are marks.
    """
    for number, line in section.titles:
        letters = re.sub(r"[\s,;]", "", section.legend.spelled(line))
        if not letters or letters.strip(section.legend.marks + VISITED) or letters.isdigit():
            continue
        is_word = has_word(line) and len(set(letters)) > 1
        if line[0].isspace() or not (is_word or (may_be_a_letter and len(letters) == 1)):
            column = len(line) - len(re.sub(r"^[\s,;]+", "", line))
            raise PuzzleError(
                f"line {number}, column {column + 1}: {line[column]!r} is outside the maze. "
                "Put a mark in one of its rows, or add a word to a title"
            )


def may_be_a_code_block(rows: list[str], legend: Legend) -> bool:
    """Whether the first and last rows could be Markdown's three tildes round the others."""
    is_framed = len(rows) > 2 and rows[-1].strip() == 3 * ICE
    is_framed = is_framed and bool(re.fullmatch(r"~~~([a-z]{2,})?", rows[0].strip()))
    return is_framed and ICE not in legend.given and not holds("".join(rows[1:-1]), legend.ice)
