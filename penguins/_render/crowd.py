"""What a large crowd has in place of rings and flags: specks for its starts, an area for goals."""

from collections.abc import Sequence

from . import shapes
from .scene import Actor, Position, Scene


def goal_area(goals: Sequence[Position]) -> str:
    squares = "".join(f"M{column - 0.5} {row - 0.5}h1v1h-1z" for row, column in goals)
    return f'<path class="goals" d="{squares}" fill="{shapes.SAND}" opacity=".85"/>'


def starts(scene: Scene, actor: Actor, colour: str, size: float) -> str:
    """A speck where each walker began."""
    specks = "".join(f"M{x} {y}h.01" for y, x in (scene.paths[at][0] for at in actor.walkers))
    return f'<path d="{specks}" stroke="{colour}" stroke-width="{0.16 * size:.3g}"/>'
