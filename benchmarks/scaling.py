"""Reading and drawing at ten times the cells: linear growth is 10x."""

from functools import partial

import penguins
from penguins import Puzzle

from .boards import fenced_pair, scattered_pair
from .measure import Table, duration, ratio, require, timed

SIDES = (162, 512)


def reading(puzzle: Puzzle, form: str) -> tuple[float, int]:
    text = penguins.dumps(puzzle, format=form)
    seconds, read = timed(partial(penguins.loads, text), 5)
    require(read == puzzle, f"reading {form}")
    return seconds, len(text)


def drawing(thing: Puzzle | penguins.Solution | None) -> tuple[float, int]:
    assert thing
    seconds, picture = timed(thing._repr_svg_, 3)
    assert picture
    require(picture.rstrip().endswith("</svg>"), "drawing")
    return seconds, len(picture.encode())


def main() -> None:
    table = Table("Work", *(f"{side} x {side}" for side in SIDES), "Growth", "Size at 512")
    walls = [scattered_pair(1, side) for side in SIDES]
    fences = [fenced_pair(1, side) for side in SIDES]
    for name, figures in {
        "read contest text": [reading(puzzle, "contest") for puzzle in walls],
        "read JSON with fences": [reading(puzzle, "json") for puzzle in fences],
        "draw a solution": [drawing(penguins.solve(puzzle)) for puzzle in walls],
        "draw fenced corridors": [drawing(puzzle) for puzzle in fences],
    }.items():
        (small, _), (large, size) = figures
        growth = ratio(large / small)
        table.row(name, duration(small), duration(large), growth, f"{size / 1e6:.2f} MB")
