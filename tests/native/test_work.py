"""Pins the method that answers each puzzle, and the number of positions that it meets.

A heuristic that stops working changes no answer, so no other test notices. After a change that is
meant to alter the work, run this file as a program to rewrite the pins, and read their diff.
"""

from functools import partial
from pathlib import Path

import pytest

from benchmarks import crowd_kinds
from benchmarks.boards import fenced_pair, stayers
from benchmarks.choice import PITS, generated, scattered, with_companion, with_twin
from benchmarks.tuning import PORTABLE
from penguins import Penguin, Puzzle, _core
from penguins._native.outcome import MOVES, Outcome

PINS = Path(__file__).parents[1] / "fixtures" / "work.txt"
ICE = "~" * 14 + "...###"


def with_stayer(side):
    stayer = Penguin([".", "."], (1, 0), (0, 0), at_goal="stay")
    return Puzzle([*generated(1, "maze", side).penguins, stayer])


def alike(count):
    (crowd,) = crowd_kinds.unknown_start(1, 7, count, 1).penguins
    (goal,) = crowd.goals
    return Puzzle(Penguin(crowd.maze, start, goal) for start in crowd.starts)


EXACT = {
    "one, 100": partial(scattered, 1, 1, 100),
    **{f"scatter, {n}": partial(generated, 1, "scatter", n) for n in (8, 20, 25, 64, 80, 150)},
    **{f"corridors, {n}": partial(generated, 1, "maze", n) for n in (20, 36, 70)},
    **{f"fenced, {n}": partial(fenced_pair, 1, n) for n in (12, 50)},
    **{f"fenced with pits, {n}": partial(fenced_pair, 1, n, 0.1, 0.05) for n in (8, 20, 40)},
    "few walls, 100": partial(scattered, 2, 2, 100, "." * 19 + "#"),
    **{f"pits, {n}": partial(scattered, 4, 2, n, PITS) for n in (8, 20, 50)},
    "ice, 30": partial(generated, 1, "ice", 30),
    "together, 40": partial(generated, 1, "maze", 40, "together"),
    "three, 14": partial(scattered, 1, 3, 14),
    "five, 5": partial(scattered, 4, 5, 5),
    "three solid, 10": partial(scattered, 1, 3, 10, solid=True),
    "four cover, 6": partial(scattered, 1, 4, 6, finish="cover"),
    "two meet, 30": partial(scattered, 1, 2, 30, finish="meet"),
    "four meet, 14": partial(scattered, 1, 4, 14, finish="meet"),
    "eight stay, 5": partial(stayers, 1, 8, 5),
    "hard pair and a stayer, 41": partial(with_stayer, 41),
    "hard pair and a companion, 30": partial(with_companion, 1, 30),
    "hopeless twins, 30": partial(with_twin, 1, 30),
    **{f"alike, {n}": partial(alike, n) for n in (6, 7)},
    **{f"small mazes, {n}": partial(crowd_kinds.many_mazes, 1, 3, n) for n in (64, 65)},
    **{f"mazes of 4, {n}": partial(crowd_kinds.many_mazes, 1, 4, n) for n in (20, 21)},
    **{f"mazes of 7, {n}": partial(crowd_kinds.many_mazes, 1, 7, n) for n in (8, 9)},
    "larger mazes, 70": partial(crowd_kinds.many_mazes, 1, 4, 70),
    **{f"unknown start, {n}": partial(crowd_kinds.unknown_start, 1, 10, n, 1) for n in (3, 4, 30)},
    "gathering, 9": partial(crowd_kinds.gathering, 1, 9),
    "Cerny, 12": partial(crowd_kinds.cerny, 12),
    "reset word, 60": partial(crowd_kinds.random_automaton, 1, 60),
    "solid on ice, 8": partial(scattered, 2, 3, 8, ICE, solid=True),
}
# These get a fixed effort, and the length of the string is pinned too.
NEAR = {
    "near: corridors, 101": partial(generated, 1, "maze", 101),
    "near: twelve stay, 12": partial(stayers, 1, 12, 12),
    "near: six meet, 30": partial(scattered, 1, 6, 30, finish="meet"),
    "near: gathering, 21": partial(crowd_kinds.gathering, 1, 21),
    "near: larger mazes, 200": partial(crowd_kinds.many_mazes, 1, 5, 200),
}
PUZZLES = EXACT | NEAR


def work_of(name):
    """On one thread, and with the code that every processor runs."""
    task, effort = PUZZLES[name]()._task, 100_000 if name in NEAR else None
    (fields,) = _core.search([task], MOVES, 0, 0.0, 1 << 30, 1, None, PORTABLE, effort)
    outcome = Outcome(*fields)
    keys = f"{outcome.answer[0]} keys" if outcome.answer else "no string"
    if name in NEAR:
        return f"{keys}, at least {outcome.lower_bound}"
    return f"{_core.method_name(outcome.method)}, {outcome.states} positions, {keys}"


@pytest.mark.parametrize("name", PUZZLES)
def test_the_work_is_as_pinned(name):
    pins = dict(line.split(" = ") for line in PINS.read_text().splitlines())
    assert work_of(name) == pins[name]


if __name__ == "__main__":
    PINS.write_text("".join(f"{name} = {work_of(name)}\n" for name in PUZZLES))
