"""Experiments in bulk, on 20 x 20 boards with 30% of scattered walls.

Run it alone with `python -m benchmarks.batch`.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

from penguins._experiments.generate import generate
from penguins._experiments.many import solve_many
from penguins._puzzle import Puzzle
from penguins._solve import solve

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


def timed(work: Callable[[], Any], expected: Any) -> float:
    """Microseconds for each puzzle."""
    began = perf_counter()
    answer = work()
    seconds = perf_counter() - began
    if answer != expected:
        raise SystemExit("a wrong answer")
    return seconds / COUNT * 1e6


def speeds() -> None:
    puzzles = list(series(COUNT))
    moves = [moves_of(puzzle, "bfs") for puzzle in puzzles[:1000]]
    moves += map(moves_of, puzzles[1000:])
    names = [puzzle.name for puzzle in puzzles]
    # In turns, so that a busy moment of the machine does not fall on one of them alone.
    rounds = [
        (
            timed(lambda: [s and s.moves for s in map(solve, puzzles)], moves),
            timed(lambda: [result.moves for result in solve_many(puzzles, workers=2)], moves),
            timed(lambda: [puzzle.name for puzzle in series(COUNT)], names),
        )
        for _ in range(ROUNDS)
    ]
    loop, many, drawn = map(min, zip(*rounds, strict=True))
    print(f"a loop of solve          {loop:6.1f} us a puzzle")
    print(
        f"solve_many, two threads  {many:6.1f} us, {loop / many:.2f}x the loop's speed (aim: 1.6x)"
    )
    print(
        f"generate                 {drawn:6.1f} us, {drawn / loop:.2f}x the loop's cost "
        "(aim: at most 2x, or 30 us)"
    )


def record(count: int, path: Path) -> tuple[float, float]:
    """The seconds and the peak MiB of one batch, whose file is then checked."""
    command = [sys.executable, "-c", RECORDER, str(count), str(path)]
    seconds, peak = map(float, subprocess.check_output(command).split())
    lines = 0
    with path.open() as file:
        for lines, found in enumerate(map(json.loads, file), 1):
            right = found["index"] == lines - 1
            if lines % 1000 == 0:
                right &= found["moves"] == moves_of(next(series(1, lines - 1)), "bfs")
            if not right:
                raise SystemExit(f"a wrong record on line {lines}")
    if lines != count:
        raise SystemExit(f"{lines} records in place of {count}")
    return seconds, peak / 2**20


def growth(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tenth, peak = record(count // 10, Path(folder, "tenth.jsonl"))
        print(f"{count // 10:9,} recorded       {tenth:6.1f} s, {peak:.0f} MiB")
        for what in ("recorded", "resumed"):
            seconds, peak = record(count, Path(folder, "all.jsonl"))
            print(
                f"{count:9,} {what:14} {seconds:6.1f} s, {peak:.0f} MiB, {seconds / tenth:.1f}x "
                "the time of a tenth (aim: 10x, under 200 MiB)"
            )


def main(count: int = 1_000_000) -> None:
    speeds()
    if sys.platform != "win32":  # It has no resource module.
        growth(count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
