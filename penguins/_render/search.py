"""The picture of an analysis: cells shaded by distance."""

from collections.abc import Sequence

from . import shapes
from .ground import runs
from .scene import Chart

# From near the goal to far. Each is darker than the last, so the order shows without colour too.
SHADES = ("#fff7c2", "#feeaa0", "#fdd985", "#fcc572", "#f9ad68", "#f39464", "#e87c65", "#d9676a")
KEY = "".join(
    f'<rect x="{3 * at - 12}" y="-12" width="3.2" height="24" fill="{shade}"/>'
    for at, shade in enumerate(SHADES)
)
NUMBERED = 20  # In pixels: the smallest cell that shows its number.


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
