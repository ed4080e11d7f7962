"""Dividing the rows between two titles into puzzles, at blank lines or by a given height."""

from contextlib import suppress
from itertools import pairwise
from operator import attrgetter

from .._base.errors import PuzzleError, counted
from .kind import Kind, Line, span
from .legend import holds
from .plan import Level, Plan
from .sections import Section


def blocks_of(rows: list[Line]) -> list[list[Line]]:
    """Divide the rows at blank lines. In double-spaced text, only a longer break divides."""
    spacing = min((below.number - above.number for above, below in pairwise(rows)), default=1)
    found = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.number - above.number > spacing:
            found.append([])
        found[-1].append(row)
    return found


def is_double_spaced(block: list[Line]) -> bool:
    return len(block) > 1 and block[1].number - block[0].number > 1


def of_height(rows: list[Line], height: int) -> list[list[Line]]:
    if len(rows) % height:
        found = counted(len(rows), "row")
        raise PuzzleError(f"{span(rows)}: {found} cannot be divided into grids of {height}")
    return [rows[at : at + height] for at in range(0, len(rows), height)]


def is_closed(block: list[Line], section: Section, kind: Kind) -> bool:
    if len(block[0].parts) == 1:
        with suppress(PuzzleError):  # If it is damaged, reading it will say how.
            return kind.plans(block, section.legend)[0].is_closed()
    return False


def check_one_size(blocks: list[list[Line]], sizes: list[object]) -> None:
    for block, size in zip(blocks, sizes, strict=True):
        if size != sizes[0]:
            raise PuzzleError(
                f"{span(block)}: found {counted(len(block), 'row')} of {block[0].size()}, expected "
                f"{counted(len(blocks[0]), 'row')} of {blocks[0][0].size()} as in "
                f"{span(blocks[0])}. Blocks that only blank lines divide must be of one size: "
                "remove the blank line, or put a title above each puzzle"
            )


def levels_of(section: Section, kind: Kind, height: int | None, may_stack: bool) -> list[Level]:
    """If ``may_stack``, two blocks can be the left and the right grid of one puzzle."""
    blocks = _blocks(section, kind, height, may_stack)
    levels = [section.level(kind.plans(block, section.legend), block) for block in blocks]
    if len(levels) == 1 or not may_stack:
        return levels
    is_single = all(len(level.plans) == 1 for level in levels)
    names_two = any(len(values) == 2 for _, values in section.settings.values())
    if is_single and not (height or names_two):
        if all(level.plans[0].is_closed() for level in levels):
            return levels
        if len(levels) % 2 == 0 and not (len(levels) == 2 and section.settings):
            raise _may_be_stacked(section, [level.plans[0] for level in levels])
    if is_single and len(levels) % 2 == 0:
        lefts, rights = range(0, len(levels), 2), range(1, len(levels), 2)
        return [
            section.level(levels[left].plans + levels[right].plans, blocks[left] + blocks[right])
            for left, right in zip(lefts, rights, strict=True)
        ]
    check_one_size(blocks, [(len(block), block[0].shape) for block in blocks])
    return levels


def _blocks(section: Section, kind: Kind, height: int | None, may_stack: bool) -> list[list[Line]]:
    rows, blocks = section.rows, blocks_of(section.rows)
    if section.blank_rows and (whole := _with_blank_rows(section, kind, blocks, height)):
        return [whole]
    if kind.is_ragged:
        return blocks
    if height:
        return of_height(rows, height)
    if kind.is_bracketed:
        return [rows]
    # If a blank line follows every row, it is only double-spaced, unless each could be a puzzle.
    may_be_rows = may_stack and len(blocks) == 1 and is_double_spaced(rows)
    if may_be_rows and all(_is_level([row], section) for row in rows):
        return [[row] for row in rows]
    return blocks


def _is_level(block: list[Line], section: Section) -> bool:
    letters = "".join(row.letters for row in block)
    return holds(letters, section.legend.starts) and holds(letters, section.legend.goals)


def _with_blank_rows(
    section: Section, kind: Kind, blocks: list[list[Line]], height: int | None
) -> list[Line] | None:
    """Where floor is blank, a blank line may be a row of one maze. None if it divides mazes."""
    rows = section.rows
    whole = sorted(rows + section.blank_rows, key=attrgetter("number"))
    if height:
        return whole if height == kind.height_of(whole) else None
    closed = [is_closed(block, section, kind) for block in blocks]
    among = [
        row.number for row in section.blank_rows if rows[0].number < row.number < rows[-1].number
    ]
    if all(closed) or (len(blocks) > 1 and not among):
        return None
    levels = [block for block in blocks if _is_level(block, section)]
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    may_be_spacing = len(gaps) > 1 and min(gaps) > 1
    if among and (any(closed) or len(levels) > 1 or may_be_spacing):
        raise PuzzleError(
            f"line {among[0]} is blank. It may be a row of floor (give --height "
            f"{kind.height_of(whole)}; in Python, height=), or divide two mazes (put a title "
            "there), or mean nothing (remove it)"
        )
    return whole


def _may_be_stacked(section: Section, plans: list[Plan]) -> PuzzleError:
    heights = {len(plan.letters) for plan in plans}
    option = "add the line controls=same,mirror"
    if len(heights) == 1:
        option = f"give --height {min(heights)}; in Python, height="
    return PuzzleError(
        f"{span(section.rows)}: {len(plans)} blocks may be {counted(len(plans) // 2, 'puzzle')} of "
        f"stacked grids ({option}), or {len(plans)} puzzles (put a title above each), or one "
        "maze (remove what is blank between them)"
    )
