"""What the pictures of a search add: cells shaded by distance, or the frontier of each level."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, sqrt

from . import shapes
from .clock import Clock
from .ground import runs
from .scene import Chart, Position, Scene

# From near the goal to far. Each is darker than the last, so the order shows without colour too.
SHADES = ("#fff7c2", "#feeaa0", "#fdd985", "#fcc572", "#f9ad68", "#f39464", "#e87c65", "#d9676a")
KEY = "".join(
    f'<rect x="{3 * at - 12}" y="-12" width="3.2" height="24" fill="{shade}"/>'
    for at, shade in enumerate(SHADES)
)
NUMBERED = 20  # In pixels: the smallest cell that shows its number.
DOT_SIZES = 5


def shading(distances: Sequence[Sequence[int | None]]) -> str:
    furthest = max(distance or 0 for row in distances for distance in row)
    digits = {None: " "} | {d: str(d * len(SHADES) // (furthest + 1)) for d in range(furthest + 1)}
    rows = ["".join(map(digits.__getitem__, row)) for row in distances]
    layers = "".join(runs(rows, str(at), shade) for at, shade in enumerate(SHADES))
    return f'<g shape-rendering="crispEdges" stroke-linecap="butt">{layers}</g>'


def numbers(distances: Sequence[Sequence[int | None]], cell: float) -> str:
    furthest = max(distance or 0 for row in distances for distance in row)
    numbers = "".join(
        f'<text x="{10 * x}" y="{10 * y + 1.5}">{distance}</text>'
        for y, row in enumerate(distances if cell >= NUMBERED and furthest < 1000 else ())
        for x, distance in enumerate(row)
        if distance is not None
    )
    return (
        '<g class="distances" transform="scale(.1)" font-size="4" text-anchor="middle" '
        f'fill="{shapes.INK}">{numbers}</g>'
    )


def level_chart(sizes: Sequence[int], answer: int | None) -> Chart:
    amber = "" if answer is None else "; amber is the answer"
    return Chart("levels", f"New positions in each level{amber}", sizes, answer)


def been(scene: Scene, board: int, clock: Clock) -> str:
    """A tint on each cell of the board, from the first level that has a walker there."""
    seen: set[Position] = set()
    cast, parts = scene.actors_on(board), []
    for level, frontier in enumerate(scene.frontiers):
        if fresh := {cell for index in cast for cell in frontier[index]} - seen:
            parts.append(clock.since(level - 0.5, f'<path d="{"".join(_dots(sorted(fresh)))}"/>'))
            seen |= fresh
    style = f'stroke="{shapes.BEEN}" stroke-width=".86" stroke-linecap="square"'
    return f'<g class="been" {style}>{"".join(parts)}</g>'


def frontier(scene: Scene, index: int, clock: Clock) -> str:
    """For each level in turn, a dot wherever one of its positions has a walker of that actor."""
    aside, width = dot_layout(scene, index)
    levels = []
    for level, cells in enumerate(scene.frontiers):
        dots = "".join(
            f'<path d="{"".join(_dots(alike))}" stroke-width="{size * width:.2g}"/>'
            for size, alike in by_size(cells[index]).items()
        )
        levels.append(clock.since(level - 0.5, dots, level + 0.5))
    return (
        f'<g class="frontier" transform="translate({aside:g})" stroke="{shapes.scarf(index)}">'
        f"{''.join(levels)}</g>"
    )


def by_size(counts: Mapping[Position, int]) -> dict[float, list[Position]]:
    """The cells by the share of the full width that their dots have. An area shows a count."""
    most = max(counts.values(), default=1)
    sizes: dict[float, list[Position]] = {}
    for cell, count in sorted(counts.items()):
        sizes.setdefault(ceil(DOT_SIZES * sqrt(count / most)) / DOT_SIZES, []).append(cell)
    return sizes


def dot_layout(scene: Scene, index: int) -> tuple[float, float]:
    """How far from a cell's middle an actor's dots lie, and their width. Several share a cell."""
    cast = scene.actors_on(scene.actors[index].board)
    if len(cast) == 1:
        return 0, 0.72
    return 0.44 * cast.index(index) / (len(cast) - 1) - 0.22, 0.38


def _dots(cells: Iterable[Position]) -> Iterator[str]:
    return (f"M{column} {row}h0" for row, column in cells)
