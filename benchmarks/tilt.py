"""Sliding: tilt boards beside a plain Python search, and tables on large sheets of ice."""

import math
import random
from collections import deque
from functools import partial

import penguins
from penguins import Crowd, Puzzle

from .measure import Table, duration, ratio, require, timed

Place = tuple[int, int]
# A position has the places of the sliders that must drop, and of those that must not.
Position = tuple[frozenset[Place], frozenset[Place]]
STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
BOARDS, FEWEST_KEYS = 20, 10
# The side, the sliders that must drop, and the blockers.
KINDS = ((5, 2, 2), (5, 2, 4), (7, 3, 3), (10, 3, 2), (12, 4, 3))


def tilt_board(rng: random.Random, side: int, sliders: int, blockers: int) -> Puzzle:
    """A solvable board with 15% walls and one hole, whose answer is not trivial."""
    places = [(row, column) for row in range(side) for column in range(side)]
    while True:
        hole, *others = rng.sample(places, 1 + sliders + blockers + side * side * 15 // 100)
        cells = dict.fromkeys(others[sliders + blockers :], "#") | {hole: "X"}
        rows = ["".join(cells.get((r, c), "~") for c in range(side)) for r in range(side)]
        green = Crowd(rows, others[:sliders], [hole], at_goal="leave")
        blue = Crowd(rows, others[sliders : sliders + blockers], "anywhere")
        puzzle = Puzzle([green, blue], solid=True)
        if (found := penguins.solve(puzzle)) and found.steps >= FEWEST_KEYS:
            return puzzle


def tilted(cells: dict[Place, str], position: Position, down: int, right: int) -> Position | None:
    """The sliders move one at a time, the foremost first."""
    stopped: dict[Place, bool] = {}
    for place in sorted(position[0] | position[1], key=lambda at: -down * at[0] - right * at[1]):
        must_drop, (row, column) = place in position[0], place
        while (
            cell := cells.get(ahead := (row + down, column + right))
        ) == "~" and ahead not in stopped:
            row, column = ahead
        if cell != "X":
            stopped[row, column] = must_drop
        elif not must_drop:
            return None
    green = frozenset(place for place, must_drop in stopped.items() if must_drop)
    return green, frozenset(stopped) - green


def python_search(puzzle: Puzzle) -> str | None:
    green, blue = puzzle.penguins
    assert isinstance(green, Crowd) and isinstance(blue, Crowd)
    rows = green.maze.rows
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    strings: dict[Position, str] = {(green.starts, blue.starts): ""}
    queue = deque(strings)
    while queue:
        position = queue.popleft()
        for key, step in STEPS.items():
            if (after := tilted(cells, position, *step)) and after not in strings:
                strings[after] = strings[position] + key
                if not after[0]:
                    return strings[after]
                queue.append(after)
    return None


def main() -> None:
    table, ratios = Table("Boards", "Keys", "Python", "solve", "Python / solve", first=34), []
    for seed, (side, sliders, blockers) in enumerate(KINDS):
        rng, slow, fast, keys = random.Random(seed), 0.0, 0.0, 0
        for _ in range(BOARDS):
            puzzle = tilt_board(rng, side, sliders, blockers)
            seconds, moves = timed(partial(python_search, puzzle))
            ours, found = timed(partial(penguins.solve, puzzle), rounds=3)
            require(found and found.moves == moves, f"a tilt board of side {side}")
            slow, fast, keys = slow + seconds, fast + ours, keys + len(moves or "")
        ratios.append(slow / fast)
        name = f"{side} x {side}, {sliders} sliders, {blockers} blockers"
        table.row(
            name,
            keys // BOARDS,
            duration(slow / BOARDS),
            duration(fast / BOARDS),
            ratio(ratios[-1]),
        )
    table.row("geometric mean", "", "", "", ratio(math.prod(ratios) ** (1 / len(ratios))))

    print()
    table = Table("Distances of all cells", "Floor", "Ice", "Ice, a cell")
    for side in (256, 1024, 4096):
        times = []
        for cell, steps in ((".", 2 * side - 2), ("~", 2)):
            puzzle = Puzzle([Crowd([cell * side] * side, goals=[(0, 0)])])
            seconds, solo = timed(lambda puzzle=puzzle: penguins.analyze(puzzle).solo)  # type: ignore[misc]
            require(solo == (steps,), f"a sheet of side {side}")
            times.append(seconds)
        table.row(side, *map(duration, times), f"{times[1] / side**2 * 1e9:.0f} ns")
