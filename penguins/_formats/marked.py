"""Dividing rows that have marks into puzzles. Only a gap divides a block of them into grids."""

from .._base.errors import PuzzleError, counted
from .._model.puzzle import Puzzle
from .._text import grid
from .._text.grid import Row
from .._text.plan import Level
from .._text.sections import Section
from .members import puzzle_of


def read(section: Section, rows: list[Row], height: int | None) -> list[Puzzle]:
    section.check_titles(may_be_a_letter=any(row.has_marks for row in rows))
    blocks = _by_height(section, rows, height) if height else _by_blank_lines(rows)
    found = [
        Level(grid.plans_of(block), grid.span_of(block), "", section.settings) for block in blocks
    ]
    if len(found) > 1 and all(len(level.plans) == 1 for level in found):
        found = _stacked(section, found, height)
    return list(map(puzzle_of, [found[0]._replace(name=section.name), *found[1:]]))


def _by_height(section: Section, rows: list[Row], height: int) -> list[list[Row]]:
    if len(rows) % height:
        found = counted(len(rows), "row")
        raise PuzzleError(f"{section.where()}: {found} cannot be divided into grids of {height}")
    return [rows[at : at + height] for at in range(0, len(rows), height)]


def _by_blank_lines(rows: list[Row]) -> list[list[Row]]:
    blocks = grid.blocks(rows)
    grid.check_one_size(blocks)
    if len(blocks) == 1 and len(rows) > 1 and rows[1].number - rows[0].number > 1:
        # A blank line follows every row. Unless each could be a puzzle, it is only double-spaced.
        legend = rows[0].legend
        if all({*row.line} & {*legend.starts} and {*row.line} & {*legend.goals} for row in rows):
            return [[row] for row in rows]
    return blocks


def _stacked(section: Section, grids: list[Level], height: int | None) -> list[Level]:
    """Blocks of one grid each are a left and a right grid, as they are without marks."""
    if len(grids) == 2:
        return [Level(grids[0].plans + grids[1].plans, section.where(), "", section.settings)]
    if len(grids) % 2:
        return grids
    if not height:
        rows = len(grids[0].plans[0].letters)
        raise PuzzleError(
            f"{section.where()}: {len(grids)} blocks may be {len(grids) // 2} puzzles of stacked "
            f"grids (give --height {rows}, or height={rows} in Python), or {len(grids)} puzzles "
            "(put a title above each)"
        )
    pairs = zip(grids[::2], grids[1::2], strict=True)
    return [left._replace(plans=left.plans + right.plans) for left, right in pairs]
