"""Two penguins on large boards: each engine's time and peak memory, within 2 GiB and 10 s."""

from collections.abc import Callable
from functools import partial
from typing import Any

import penguins
from penguins import Puzzle, Solution

from .boards import fenced_pair, scattered_pair
from .measure import Table, duration, mebibytes, ratio, require, timed

KINDS: dict[str, Callable[[int, int], Puzzle]] = {
    "fenced": fenced_pair,
    "loops": partial(fenced_pair, loops=0.1),
    "loops, pits": partial(fenced_pair, loops=0.3, pits=0.1),
    "20% walls": scattered_pair,
}
WAYS: dict[str, dict[str, Any]] = {
    "bfs": {"engine": "bfs"},
    "guided": {"engine": "guided"},
    "auto": {},
}


def attempt(puzzle: Puzzle, rounds: int, options: dict[str, Any]) -> tuple[float, Solution | str]:
    solve = partial(penguins.solve, puzzle, timeout=10, max_memory=2 << 30, **options)
    try:
        seconds, solution = timed(solve, rounds)
    except penguins.LimitExceeded as error:
        return 0.0, f"out of {error.limit}"
    require(solution and penguins.replay(puzzle, solution.moves).solved, "it does not arrive")
    assert solution
    return seconds, solution


def main() -> None:
    ways = (way.ljust(17) for way in WAYS)
    table = Table("Puzzle", "Keys", *ways, "auto chose", "bfs / auto", first=16)
    for kind, make in KINDS.items():
        for side in (64, 200, 512):
            puzzle = make(1, side)
            runs = [attempt(puzzle, 5 if side < 100 else 1, options) for options in WAYS.values()]
            found = [answer for _, answer in runs if not isinstance(answer, str)]
            require(all(answer == found[0] for answer in found), f"{kind} {side}")
            cells = [
                answer
                if isinstance(answer, str)
                else f"{duration(seconds)}, {mebibytes(answer.stats.memory)}"
                for seconds, answer in runs
            ]
            flat, (auto, best) = runs[0][0], runs[-1]
            steps, engine = ("", "") if isinstance(best, str) else (best.steps, best.stats.engine)
            gain = ratio(flat / auto) if flat and auto else ""
            table.row(f"{kind} {side}", steps, *cells, engine, gain)
