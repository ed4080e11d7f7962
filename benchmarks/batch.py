"""Experiments in bulk, on 20 x 20 boards with 30% of scattered walls."""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from penguins import Puzzle, generate, solve, solve_many

from .measure import Table, duration, mebibytes, ratio, require, timed

COUNT, ROUNDS = 40_000, 5
# A process of its own, so that the peak of memory is that of the batch alone. On Linux, getrusage
# would still report the peak of the process that started it.
RECORDER = """
import pathlib, resource, sys, time, penguins
began = time.perf_counter()
penguins.batch(penguins.generate("scatter", int(sys.argv[1]), seed=1, density=0.3), sys.argv[2])
seconds = time.perf_counter() - began
if sys.platform == "linux":
    peak = 1024 * int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(seconds, peak)
"""


def series(count: int, start: int = 0) -> Iterator[Puzzle]:
    return generate("scatter", count, seed=1, density=0.3, start=start)


def moves_of(puzzle: Puzzle, engine: str = "auto") -> str | None:
    solution = solve(puzzle, engine=engine)
    return solution and solution.moves


def speeds() -> None:
    puzzles = list(series(COUNT))
    moves = [moves_of(puzzle, "bfs") for puzzle in puzzles[:1000]]
    moves += map(moves_of, puzzles[1000:])
    many = partial(solve_many, puzzles, workers=2)
    ways: dict[str, Callable[[], list[str | None]]] = {
        "a loop of solve": lambda: [s and s.moves for s in map(solve, puzzles)],
        "solve_many, reading .moves": lambda: [result.moves for result in many()],
        "solve_many, reading .solution": lambda: [r.solution and r.solution.moves for r in many()],
        "generate": lambda: [puzzle.name for puzzle in series(COUNT)],
    }
    best = dict.fromkeys(ways, math.inf)
    # In turns, so that a busy moment of the machine does not fall on one of them alone.
    for name in [*ways] * ROUNDS:
        seconds, found = timed(ways[name])
        require(found == ([p.name for p in puzzles] if name == "generate" else moves), name)
        best[name] = min(best[name], seconds)
    table = Table("Work", "A puzzle", "Loop / this", first=30)
    for name, seconds in best.items():
        table.row(name, duration(seconds / COUNT), ratio(best["a loop of solve"] / seconds))


def record(count: int, path: Path) -> tuple[float, float]:
    """The seconds and the peak bytes of one batch, whose file is then checked."""
    command = [sys.executable, "-c", RECORDER, str(count), str(path)]
    seconds, peak = map(float, subprocess.check_output(command).split())
    lines = 0
    with path.open() as file:
        for lines, found in enumerate(map(json.loads, file), 1):
            require(found["index"] == lines - 1, f"the index on line {lines}")
            if lines % 1000 == 0:
                expected = moves_of(next(series(1, lines - 1)), "bfs")
                require(found["moves"] == expected, f"the moves on line {lines}")
    require(lines == count, f"{lines} records in place of {count}")
    return seconds, peak


def growth() -> None:
    table = Table("Generated and solved", "Time", "Growth", "Peak RSS", first=30)
    with tempfile.TemporaryDirectory() as folder:
        first = 0.0
        for what, count in [("recorded", 10**5), ("recorded", 10**6), ("resumed", 10**6)]:
            seconds, peak = record(count, Path(folder, f"{count}.jsonl"))
            first = first or seconds
            table.row(
                f"{what}, {count:,}", duration(seconds), ratio(seconds / first), mebibytes(peak)
            )


def main() -> None:
    speeds()
    if sys.platform != "win32":  # It has no resource module.
        print()
        growth()
