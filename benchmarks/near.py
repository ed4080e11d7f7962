"""`approximate`: length against time, beside sending each penguin home in turn."""

from collections.abc import Callable
from functools import partial
from typing import Any

import penguins
from penguins import Puzzle

from .baselines import home_in_turn
from .boards import stayers
from .measure import Table, duration, mebibytes, require, timed

SHARES = (0.03, 0.1, 0.3, 1)
# The baseline's tables would take gigabytes past this many cells.
MOST_BASELINE_CELLS = 2000 * 2000


def contest(kind: str, side: int, **settings: Any) -> Puzzle:
    return next(penguins.generate(kind, 1, seed=1, size=side, **settings))


# The puzzle, the seconds and the GiB.
CASES: dict[str, tuple[Callable[[], Puzzle], float, int]] = {
    "corridors 200": (partial(contest, "maze", 200), 1, 1),
    "corridors 1,000": (partial(contest, "maze", 1000), 10, 1),
    "corridors 4,096": (partial(contest, "maze", 4096), 60, 4),
    "30% walls 2,000": (partial(contest, "scatter", 2000, density=0.3), 10, 4),
    **{f"eight who stay, seed {seed}": (partial(stayers, seed, 8, 20), 5, 4) for seed in (1, 2, 3)},
}


def baseline(puzzle: Puzzle) -> str:
    height, width = puzzle.penguins[0].maze.shape
    if height * width > MOST_BASELINE_CELLS:
        return ""
    seconds, moves = timed(partial(home_in_turn, puzzle))
    require(penguins.replay(puzzle, moves).solved, "the baseline does not arrive")
    return f"{len(moves):,} in {duration(seconds)}"


def main() -> None:
    shares = (f"At {share:.0%}" for share in SHARES)
    headings = "Time", "In turn, in Python".ljust(20), *shares, "Bound", "Solo", "Took", "Memory"
    table = Table("Puzzle", *headings)
    for name, (make, timeout, gibibytes) in CASES.items():
        puzzle, reports = make(), list[penguins.Progress]()
        seconds, found = timed(
            partial(
                penguins.approximate,
                puzzle,
                timeout=timeout,
                max_memory=gibibytes << 30,
                progress=reports.append,
            )
        )
        require(found and penguins.replay(puzzle, found.moves).solved, name)
        assert found
        lengths = [
            min((r.steps for r in reports if r.steps and r.seconds <= share * timeout), default=0)
            for share in SHARES[:-1]
        ]
        solo = max(distance or 0 for distance in penguins.analyze(puzzle).solo)
        figures = (f"{n:,}" if n else "" for n in (*lengths, found.steps, found.lower_bound, solo))
        cost = f"{seconds:.2f} s", mebibytes(found.stats.memory)
        table.row(name, f"{timeout} s", baseline(puzzle), *figures, *cost)
