"""A crowd's part in a picture: the ground that it covered, its goals, and a dot for each walker.

Walkers that merge are drawn on top of one another from then on, so the crowd is seen to thin out.
"""

import re
from collections.abc import Sequence

from .._native.alphabet import VISITED
from . import shapes, walk
from .clock import Clock
from .scene import Actor, Position, Scene

# More goals than this are drawn as an area, and more walkers as dots.
FLAGS, FIGURES = 24, 8


def trodden(grid: Sequence[str], colour: str) -> str:
    """A tint on the cells that are marked in the grid."""
    runs = "".join(
        f"M{run.start() - 0.5} {row - 0.5}h{len(run[0])}v1h-{len(run[0])}z"
        for row, cells in enumerate(grid)
        for run in re.finditer(f"{VISITED}+", cells)
    )
    return f'<path class="trodden" d="{runs}" fill="{colour}" opacity=".2"/>'


def goal_area(goals: Sequence[Position]) -> str:
    squares = "".join(f"M{column - 0.5} {row - 0.5}h1v1h-1z" for row, column in goals)
    return f'<path class="goals" d="{squares}" fill="{shapes.AMBER}" opacity=".7"/>'


def starts(scene: Scene, actor: Actor, colour: str, size: float) -> str:
    """A speck where each walker began."""
    specks = "".join(f"M{x} {y}h.01" for y, x in (scene.paths[at][0] for at in actor.walkers))
    return f'<path d="{specks}" stroke="{colour}" stroke-width="{0.16 * size:.3g}"/>'


def walkers(scene: Scene, actor: Actor, colour: str, size: float, clock: Clock) -> str:
    figure = shapes.penguin(colour) if actor.crowd <= FIGURES else shapes.dot(colour)
    return "".join(walk.walker(figure, scene, actor, at, size, clock) for at in actor.walkers)
