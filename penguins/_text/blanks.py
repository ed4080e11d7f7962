"""Rows and columns that are wholly blank, in a maze whose floor is a space or an empty field.

Round an outer wall they are a margin. Beside a maze that has none they may be floor or padding, and
between closed mazes they may be floor or a gap. A legend that names the space settles both.
"""

from itertools import pairwise

from .._base.errors import PuzzleError
from .kind import indent_of
from .legend import Legend, legend_option
from .plan import Plan

SPACE_IS_FLOOR = {" ": "floor"}


def without_margin(plan: Plan, where: str) -> Plan:
    """The plan has all the blanks that were written, and ``where`` is its place in the file."""
    lines, legend = plan.letters, plan.legend
    written = [at for at, line in enumerate(lines) if line.strip()]
    if not written:
        return plan
    top, bottom = written[0], written[-1] + 1
    left, right = _columns(lines)
    inner = [line[left:right] for line in lines[top:bottom]]
    if " " not in legend.given and _is_side_by_side(inner, legend):
        raise _two_readings(
            f"{where}: the blank columns between two closed mazes",
            "a gap between two grids (draw their floor with '.')",
        )

    if has_outer_wall(inner, legend):
        return Plan(inner, legend)
    blanks = {
        "row at the top": top,
        "row at the bottom": len(lines) - bottom,
        "column on the left": left,
        "column on the right": len(lines[0]) - right,
    }
    for side, count in blanks.items():
        if count and " " not in legend.given:
            raise _two_readings(f"{where}: the blank {side}", "no part of the maze (remove it)")
    return plan


def _columns(lines: list[str]) -> tuple[int, int]:
    """The first column in which anything is written, and the one after the last."""
    return indent_of(lines), max(len(line.rstrip()) for line in lines)


def has_outer_wall(lines: list[str], legend: Legend) -> bool:
    """Whether each side of what is written is mostly wall, and reaches both its corners."""
    if not lines[0].strip():
        return False
    left, right = _columns(lines)
    rows = [line.ljust(right)[left:right] for line in lines]
    sides = rows[0], rows[-1], *("".join(row[at] for row in rows) for at in (0, -1))
    return all(
        side == side.strip() and 2 * sum(map(side.count, legend.walls)) > len(side)
        for side in sides
    )


def _is_side_by_side(lines: list[str], legend: Legend) -> bool:
    """Whether blank columns divide the lines into closed mazes."""
    width = len(lines[0])
    gaps = [at for at in range(width) if all(line[at] == " " for line in lines)]
    pieces = (
        [line[gap + 1 : end] for line in lines if line[gap + 1 : end].strip()]
        for gap, end in pairwise([-1, *gaps, width])
    )
    return bool(gaps) and all(Plan(piece, legend).is_closed() for piece in pieces if piece)


def _two_readings(blank: str, other: str) -> PuzzleError:
    option = legend_option(" =floor")
    return PuzzleError(f"{blank} may be floor (give {option}; in Python, legend=), or {other}")
