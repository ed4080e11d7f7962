"""The time of `solve` at every side from 8 to 128, on one thread."""

import statistics
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import penguins
from penguins import Puzzle

from .measure import Table, duration, ratio, require, timed

SIDES = range(8, 129)
COUNT = 16
PLOT = Path("build/sides.svg")
KINDS: dict[str, dict[str, Any]] = {
    "20% walls": {"kind": "scatter", "density": 0.2},
    "30% walls": {"kind": "scatter", "density": 0.3},
    "corridors": {"kind": "maze"},
}


def seconds_of(puzzle: Puzzle) -> float:
    seconds, solution = timed(partial(penguins.solve, puzzle, threads=1))
    require(solution and penguins.replay(puzzle, solution.moves).solved, "it does not arrive")
    return seconds


def curve(settings: dict[str, Any]) -> list[float]:
    """For each side, the geometric mean over its puzzles of the least of three turns.

    Each turn goes through all sides, so that a slow spell of the machine is not taken for a cliff.
    """
    sets = [list(penguins.generate(count=COUNT, seed=1, size=side, **settings)) for side in SIDES]
    turns = [[[*map(seconds_of, puzzles)] for puzzles in sets] for _ in range(3)]
    return [statistics.geometric_mean(map(min, *side)) for side in zip(*turns, strict=True)]


def plot(curves: dict[str, list[float]]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.5), layout="constrained")
    axes = figure.add_subplot(xlabel="side", ylabel="microseconds", xscale="log", yscale="log")
    for name, times in curves.items():
        axes.plot(SIDES, [seconds * 1e6 for seconds in times], label=name)
    ticks = [8, 12, 20, 32, 48, 64, 96, 128]
    axes.set_xticks(ticks, map(str, ticks))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend()
    PLOT.parent.mkdir(exist_ok=True)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(PLOT, metadata={"Date": None})


def main() -> None:
    shown = (8, 16, 32, 64, 128)
    table = Table("Puzzles", *(f"Side {side}" for side in shown), "Steepest step", first=10)
    curves = {}
    for name, settings in KINDS.items():
        times = curves[name] = curve(settings)
        steps = zip(pairwise(times), SIDES, strict=False)
        growth, side = max((after / before, side) for (before, after), side in steps)
        cells = (duration(times[SIDES.index(side)]) for side in shown)
        table.row(name, *cells, f"{ratio(growth)}, {side} to {side + 1}")
    plot(curves)
    print(f"\nThe plot is {PLOT}.")
