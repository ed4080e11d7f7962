"""Telling rows of cells from titles, so that no row is dropped in silence.

Marks are letters, and so a row can look like a title: EGG may be three goals or a name. Some lines
are surely rows. The others are judged by whether they fit the row next to them.
"""

import re
from itertools import pairwise

from .._native.alphabet import FLOOR, ICE, WALL
from .legend import Legend, holds
from .sections import has_word, never_rows
from .source import Source

# Nearly every row has this form, so it is worth a short cut.
CLEAN = re.compile(f"([{FLOOR}{WALL}]++) ([{FLOOR}{WALL}]++)")

# Titles such as "P.S." and "e.g." are made of marks and dots, but none is longer than this.
_LONGEST_ABBREVIATION = 5


def is_row(line: str, legend: Legend) -> bool:
    """Whether it is a row wherever it stands."""
    words = legend.words(line)
    letters = "".join(words)
    if legend.is_mostly_cells(letters):
        return True
    if not _is_drawn(letters, legend):
        return False
    if not holds(letters, legend.marks):
        return len(words) == 2  # The contest's two grids, with much ice.
    has_both = holds(letters, legend.starts) and holds(letters, legend.goals)
    return has_both or len(letters) > _LONGEST_ABBREVIATION


def _is_drawn(letters: str, legend: Legend) -> bool:
    """Whether it is all cells and marks, and neither a word such as "# BOSS" nor an underline."""
    if legend.strays(letters) or not letters.strip(ICE):
        return False
    core = letters.strip(FLOOR + WALL + ICE)
    if core.isalpha() and len(core) > 2 and holds(core, legend.marks):
        return False
    return holds(letters, legend.floors + legend.walls + legend.ice)


def _fits(line: str, row: str, legend: Legend, touches: bool) -> bool:
    """Whether a line belongs with the nearest row. If it is damaged, reading it will say how."""
    words = legend.words(line)
    letters = "".join(words)
    if legend.strays(letters) and has_word(line):
        return False
    model = legend.words(row)
    same_shape = list(map(len, words)) == list(map(len, model))
    if _is_drawn(letters, legend):
        nearly = len(words) == len(model) and abs(len(letters) - len("".join(model))) <= 1
        is_cut_short = len(words) == len(model) == 1 and holds(letters, legend.floors)
        is_abbreviation = re.fullmatch(r"(\w\.){1,2}", letters)
        is_long = len(letters) > _LONGEST_ABBREVIATION
        is_like_a_row = is_long or ((nearly or is_cut_short) and not is_abbreviation)
        return same_shape or (touches and is_like_a_row)
    if not (touches and same_shape):
        return False
    return not legend.strays(letters) or holds(letters, legend.floors + legend.walls)


def row_groups(source: Source, lines: list[str]) -> list[list[int]]:
    """The numbers of the lines that are rows, in the groups that titles divide them into."""
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    spacing = min((below - above for above, below in pairwise(numbers)), default=1)
    rows = _rows_among(numbers, source, lines, spacing)
    groups: list[list[int]] = []
    others: list[int] = []  # The lines since the last row.
    for number in numbers:
        if number not in rows:
            others.append(number)
            continue
        if others and groups:
            # Lines between two rows that are as long as those are damaged rows, and not titles.
            run = [groups[-1][-1], *others, number]
            unbroken = run[-1] - run[0] == spacing * (len(run) - 1)
            as_long = len({len(lines[at - 1].strip()) for at in run}) == 1
            if unbroken and as_long and not any(at in source.settings for at in others):
                groups[-1] += others
                others = []
        if others or not groups:
            groups.append([])
            others = []
        groups[-1].append(number)
    return groups


def _rows_among(numbers: list[int], source: Source, lines: list[str], spacing: int) -> set[int]:
    legend, titles = source.legend, never_rows(source, lines)
    rows = {n for n in numbers if CLEAN.fullmatch(lines[n - 1]) or is_row(lines[n - 1], legend)}
    rows -= titles
    doubtful = {n: "".join(legend.words(lines[n - 1])) for n in {*numbers} - rows - titles}
    known = {n for n, letters in doubtful.items() if letters and not legend.strays(letters)}
    drawn = {n for n in known if _is_drawn(doubtful[n], legend)}
    # Two doubtful lines that fit one another are rows, as "S." and ".E" are.
    rows |= {
        n
        for n in drawn
        for other in (n - spacing, n + spacing)
        if other in known and len(doubtful[other]) == len(doubtful[n])
    }
    rows = rows or drawn or known
    for order in (numbers, numbers[::-1]) if doubtful else ():
        for near, n in pairwise(order):
            if n in doubtful and near in rows and n not in rows:
                touches = abs(n - near) == spacing
                if _fits(lines[n - 1], lines[near - 1], legend, touches):
                    rows.add(n)
    return rows
