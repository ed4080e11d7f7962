"""A maze: floor, ice, walls, fences, pits and holes. A cell's centre is at (column, row)."""

import re
from collections.abc import Iterable

from .._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, HOLE, ICE, PIT, WALL
from . import shapes
from .scene import Board

# With fewer pixels to a cell than this, a figure in it could not be made out.
DETAILED = 9


def ground(maze: Board, cell: float, shading: str = "") -> str:
    """``cell`` is the width of a cell in pixels. The shading goes under the fences."""
    height, width = maze.shape
    rows = maze.rows
    parts = [f'<rect x="-.5" y="-.5" width="{width}" height="{height}" fill="{shapes.SNOW}"/>']
    if cell >= DETAILED:
        grid = [f"M-.5 {row - 0.5}h{width}" for row in range(1, height)]
        grid += [f"M{column - 0.5}-.5v{height}" for column in range(1, width)]
        parts.append(
            f'<g shape-rendering="crispEdges" stroke-linecap="butt">'
            f'{runs(rows, ICE, shapes.FROZEN)}<path d="{"".join(grid)}" '
            f'stroke="{shapes.GRID}" stroke-width="{0.9 / cell:.3g}"/>'
            f"{runs(rows, WALL, shapes.WALL)}"
            f"{runs(_feet(rows), WALL, shapes.WALL_FOOT, 0.16, shift=0.42)}</g>"
        )
        if shading:
            # The shading would hide the ice, so a band of each such cell is drawn again above it.
            band = runs(rows, ICE, shapes.FROZEN, 0.56)
            parts.append(f'{shading}<g class="ice" stroke-linecap="butt">{band}</g>')
        parts += [
            shapes.put(figure, found.start(), row, 1 / shapes.FIGURE)
            for kind, figure in ((PIT, shapes.PIT), (HOLE, shapes.HOLE), (ICE, shapes.GLINT))
            for row, cells in enumerate(rows)
            for found in re.finditer(kind, cells)
        ]
    else:
        kinds = ((ICE, shapes.FROZEN), (WALL, shapes.WALL), (PIT, shapes.WATER), (HOLE, shapes.INK))
        layers = "".join(runs(rows, kind, colour) for kind, colour in kinds)
        edges = "crispEdges" if cell >= 3 else "auto"
        parts.append(f'<g shape-rendering="{edges}" stroke-linecap="butt">{layers}</g>{shading}')
    return "".join(parts) + _fences(maze, cell)


def _feet(rows: tuple[str, ...]) -> list[str]:
    """The rows with only those walls that have no wall below them. These get a darker edge."""
    return [
        "".join(FLOOR if under == WALL else cell for cell, under in zip(row, below, strict=True))
        for row, below in zip(rows, [*rows[1:], FLOOR * len(rows[0])], strict=True)
    ]


def _fences(maze: Board, cell: float) -> str:
    if not maze.fences:
        return ""
    width = maze.shape[1]
    below, right = (
        maze.fences.translate(
            bytes(ord(WALL if bits & side else FLOOR) for bits in range(256))
        ).decode()
        for side in (FENCE_BELOW, FENCE_RIGHT)
    )
    rows = (below[at : at + width] for at in range(0, len(below), width))
    columns = (right[column::width] for column in range(width))
    thickness = 0.14 if cell >= DETAILED else 0.2
    across, down = (runs(lines, WALL, shapes.FENCE, thickness, 0.5) for lines in (rows, columns))
    return f'<g stroke-linecap="square">{across}<g transform="matrix(0 1 1 0 0 0)">{down}</g></g>'


def runs(
    rows: Iterable[str], kind: str, colour: str, thickness: float = 1, shift: float = 0
) -> str:
    """The cells of one kind, as one dashed line to a row: four bytes a run, not a shape each.

    ..##...#.###.   is a line from column 2 with the dashes "2 3 1 1 3".
    """
    lines = []
    split = re.compile(f"([^{kind}]+)").split
    for row, cells in enumerate(rows):
        first, last = cells.find(kind), cells.rfind(kind)
        if first >= 0:
            dashes = " ".join(map(str, map(len, split(cells[first : last + 1]))))
            lines.append(
                f'<path d="M{first - 0.5} {row + shift}H{last + 0.5}" stroke-dasharray="{dashes}"/>'
            )
    return f'<g stroke="{colour}" stroke-width="{thickness}">{"".join(lines)}</g>' if lines else ""
