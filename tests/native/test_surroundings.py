"""Searches in processes with little stack or memory."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or "asan" in os.environ.get("LD_PRELOAD", ""),
    reason="these limits are Linux's, and a sanitizer needs more than they leave",
)

HELD = """
import penguins, resource
from penguins import Maze, Penguin, Puzzle

def held(label):
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) << 10 for line in status if line.startswith(label))

def allow(more):
    resource.setrlimit(resource.RLIMIT_AS, (held("VmSize") + more, resource.RLIM_INFINITY))

def say(call):
    try:
        call()
    except penguins.LimitExceeded as error:
        print(error.limit, error)
"""


def run(program):
    done = subprocess.run([sys.executable, "-c", HELD + program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_every_engine_runs_on_the_smallest_stack_that_python_allows():
    (line,) = run("""
import threading
pairs = [next(penguins.generate("maze", 1, seed=1, size=side)) for side in (20, 40, 90)]
puzzles = [*pairs, Puzzle(next(penguins.generate("scatter", 1, seed=1, size=5)).penguins * 32)]

def work():
    for puzzle in puzzles:
        for engine in penguins.ENGINES:
            moves = penguins.solve(puzzle, engine=engine).moves
            found.append(penguins.replay(puzzle, moves).solved)
        found.append(penguins.approximate(puzzle, effort=300_000, progress=len).steps >= len(moves))
    found.append(penguins.analyze(pairs[0]).solution_count > 0)

found = []
work()  # Imports need more stack than this test is about.
for size in (32768, 65536, 131072):  # Some builds of Python refuse the smallest.
    try:
        threading.stack_size(size)
        break
    except ValueError:
        pass
thread = threading.Thread(target=work)
thread.start()
thread.join()
print(len(found), all(found))
""")
    assert line == "50 True"


def test_a_limit_on_the_address_space_is_named_rightly():
    default, refused, played = run("""
puzzle = next(penguins.generate("maze", 1, seed=1, size=200))
penguins.solve(["."], ["."])
allow(100 << 20)
say(lambda: penguins.solve(puzzle, engine="bfs"))
say(lambda: penguins.solve(puzzle, engine="bfs", max_memory=8 << 30))
say(lambda: penguins.replay(Puzzle(puzzle.penguins * 32), "DU" * 40_000).paths)
""")
    # This has a process of its own, since the others leave freed memory that it could use.
    (copied,) = run("""
wide = ["." * 4096] * 4096
penguins.solve(["."], ["."])
allow(4 << 20)
say(lambda: penguins.solve(wide, wide))
""")
    limit = default.removeprefix("memory memory ran out (the default limit here is ").split()
    assert 30 < float(limit[0]) <= 50 and limit[1] == "MiB)"
    assert refused.startswith("memory the system refused more memory")
    assert played.startswith("memory memory ran out") and played.endswith("of 80,000 keys")
    assert copied.startswith("memory the system refused more memory")


def test_penguins_in_one_maze_share_it():
    (line,) = run("""
def peak(count):
    flock = [Penguin(Maze(["." * 1500] * 1500), (at, 0), (at, 1)) for at in range(count)]
    puzzle = Puzzle(flock)
    penguins.replay(Puzzle(flock[:1]), "")
    before = held("VmHWM")
    assert penguins.replay(puzzle, "R").solved
    grown = held("VmHWM") - before
    return grown, penguins.solve(puzzle, engine="bfs").stats.memory

print(*peak(64), peak(1)[1])
""")
    grown, many, one = map(int, line.split())
    cells = 1500 * 1500
    assert grown < 8 * cells
    # Each has a goal of its own, which takes a byte a cell.
    assert many < one + 64 * cells
