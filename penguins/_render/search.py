"""The picture of an analysis: cells shaded by distance, and a chart of the search's levels."""

from collections.abc import Sequence

from . import shapes
from .crowd import FIGURES
from .ground import runs
from .scene import Scene

# From near the goal to far. Each is darker than the last, so the order shows without colour too.
SHADES = ("#fff7c2", "#feeaa0", "#fdd985", "#fcc572", "#f9ad68", "#f39464", "#e87c65", "#d9676a")
KEY = "".join(
    f'<rect x="{3 * at - 12}" y="-12" width="3.2" height="24" fill="{shade}"/>'
    for at, shade in enumerate(SHADES)
)
# In pixels: the smallest cell that shows its number, and the room of the chart and of its bars.
NUMBERED, CHART_HEIGHT, BAR_HEIGHT = 20, 160, 110


def shading(distances: Sequence[Sequence[int | None]], cell: float) -> str:
    furthest = max(distance or 0 for row in distances for distance in row)
    digits = {None: " "} | {d: str(d * len(SHADES) // (furthest + 1)) for d in range(furthest + 1)}
    rows = ["".join(map(digits.__getitem__, row)) for row in distances]
    layers = "".join(runs(rows, str(at), shade) for at, shade in enumerate(SHADES))
    numbers = "".join(
        f'<text x="{10 * x}" y="{10 * y + 1.5}">{distance}</text>'
        for y, row in enumerate(distances if cell >= NUMBERED and furthest < 1000 else ())
        for x, distance in enumerate(row)
        if distance is not None
    )
    return (
        f'<g class="distances"><g shape-rendering="crispEdges" stroke-linecap="butt">{layers}</g>'
        f'<g transform="scale(.1)" font-size="4" text-anchor="middle" fill="{shapes.INK}">'
        f"{numbers}</g></g>"
    )


def omits_walkers(scene: Scene, board: int) -> bool:
    """Whether that board has distances, and so many walkers that they would hide them."""
    walkers = sum(actor.crowd or 1 for actor in scene.actors if actor.board == board)
    return scene.is_shaded(board) and walkers > FIGURES


def chart(scene: Scene, width: float) -> str:
    """A bar for each level. Where pixels are too few, a bar is the largest of several."""
    sizes, most = scene.levels, max(scene.levels)
    each = -(-len(sizes) // int(width))
    step, floor = width * each / len(sizes), 20 + BAR_HEIGHT
    bars = []
    for first in range(0, len(sizes), each):
        height = max(BAR_HEIGHT * max(sizes[first : first + each]) / most, 1)
        colour = shapes.AMBER if scene.answer_level in range(first, first + each) else shapes.WATER
        bars.append(
            f'<rect x="{step * first / each:.2f}" y="{floor - height:.2f}" '
            f'width="{step * (0.85 if step > 4 else 1):.2f}" '
            f'height="{height:.2f}" fill="{colour}"/>'
        )
    last = f"{len(sizes) - 1:,} key{'s' * (len(sizes) != 2)}"
    answer = "" if scene.answer_level is None else "; amber is the answer"
    return (
        shapes.text(f"New positions, at most {most:,} a level{answer}", 0, 10, 12, shapes.DIM)
        + f'<g class="levels">{"".join(bars)}</g>'
        + shapes.text("0", 0, floor + 15, 12, shapes.DIM)
        + shapes.text(last, width, floor + 15, 12, shapes.DIM, 'text-anchor="end"')
    )
