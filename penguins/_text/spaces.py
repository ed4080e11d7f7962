"""Mazes in which ``#`` is a wall and a space is floor."""

from .._native.alphabet import ICE, VISITED
from .legend import Legend, holds
from .plan import Level, Plan
from .row_or_title import is_row
from .sections import Section, has_word, unbroken_sections
from .source import Source

SPACE_IS_FLOOR = {" ": "floor"}


def recognises(source: Source) -> bool:
    """Whether its rows have a wall, and nothing else that stands for floor."""
    legend = source.legend
    if " " in legend.given:
        return bool(sections(source, legend))
    # The first of these tests ends at once for most rows of dots. The second counts the As.
    lines = source.text.split("\n")
    if any(_has_floor(line, legend) and is_row(line, legend) for line in lines):
        return False
    visited = "".join(line for line in lines if VISITED in line and is_row(line, legend))
    if _has_floor(visited, legend):
        return False
    found = [([line.rstrip() for _, line in s.lines], s.legend) for s in sections(source, legend)]
    return any(holds("".join(rows), own.walls) for rows, own in found) and not any(
        _has_floor("".join(rows), own) or _is_solid_block(rows, own) for rows, own in found
    )


def _has_floor(text: str, legend: Legend) -> bool:
    """One A is a mark. More are the floor of an answer that was pasted back."""
    text = legend.spelled(text)
    is_answer = VISITED not in legend.given and text.count(VISITED) > 1
    return is_answer or holds(text, legend.floors)


def _is_solid_block(rows: list[str], legend: Legend) -> bool:
    """Whether it has no space but an indent, and no mark. Such rows are plain cells."""
    shapes = {(len(row), len(row.lstrip()), len(row.split())) for row in rows}
    is_block = len(shapes) == 1 and len(rows[0].split()) == 1
    return is_block and not holds("".join(rows), legend.marks)


def is_walled(line: str, legend: Legend) -> bool:
    """Whether it is a row with a wall. A heading, as in "#### Maze ####", has a word set apart."""
    letters = legend.spelled(line).replace(" ", "").strip()
    if not holds(letters, legend.walls):
        return False
    if not (strays := legend.strays(letters)):
        return True
    is_heading = any(has_word(word) and not holds(word, legend.walls) for word in line.split())
    return not is_heading and (legend.is_mostly_cells(letters) or 4 * len(strays) < len(letters))


def sections(source: Source, legend: Legend) -> list[Section]:
    floors = legend.floors.replace(" ", "")

    def joins(line: str, width: int) -> bool:
        line = legend.spelled(line).rstrip()
        if legend.strays(line.replace(" ", "")):
            has_cell = holds(line, legend.walls + floors)
            return len(line) == width and has_cell and not has_word(line)
        # Trailing spaces are often lost, so a short line is a row too, unless it reads as a title.
        is_title = has_word(line) or line.startswith(3 * ICE) or holds(line, floors)
        return len(line) == width or not is_title

    def is_sure(line: str) -> bool:
        if is_walled(line, legend):
            return True
        return is_row(line, source.legend) and not legend.strays("".join(legend.words(line)))

    return unbroken_sections(source, is_sure, lambda line: len(line.rstrip()), joins)


def read(source: Source, kind: dict[str, str] = SPACE_IS_FLOOR) -> list[Level]:
    """``kind`` has the characters that mean something of their own in this kind of maze."""
    levels = []
    for section in sections(source, source.legend.within(kind)):
        legend = section.legend.within(kind)
        rows = [legend.spelled(line).rstrip() for _, line in section.lines]
        width = max(map(len, rows))
        section.check_size(len(rows), width)
        for row, (number, line) in zip(rows, section.lines, strict=True):
            legend.check(row, number, line)
        levels.append(section.level(Plan([row.ljust(width) for row in rows], legend)))
    return levels
