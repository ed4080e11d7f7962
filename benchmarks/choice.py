"""`auto` beside the best named engine for each puzzle; five solvable puzzles a row.

A second table has up to a hundred walkers, and sets `auto` beside each of the two solvers.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

import penguins
from penguins import Penguin, Puzzle, _core
from penguins._model.types import AtGoal, Finish
from penguins._native.outcome import MOVES, RAN_OUT, Outcome

from .baselines import penguins_of
from .boards import fenced_pair, stayers
from .crowd_kinds import many_mazes, unknown_start
from .measure import Table, duration, ratio, require, timed
from .tuning import USUAL, off

NAMED = [engine for engine in penguins.ENGINES if engine != "auto"]
MOST_SECONDS = 3


def scattered(
    seed: int,
    walkers: int,
    side: int,
    cells: str = "....#",
    at_goal: AtGoal = "free",
    finish: Finish = "goals",
    solid: bool = False,
) -> Puzzle:
    """Random starts and goals on boards of random ``cells``; every second penguin is mirrored."""
    rng, flock = random.Random(seed), list[Penguin]()
    for index in range(walkers):
        if index == 0 or (finish == "goals" and not solid):
            rows = ["".join(rng.choices(cells, k=side)) for _ in range(side)]
            floor = [(r, c) for r in range(side) for c in range(side) if rows[r][c] == "."]
            rng.shuffle(floor)
        goal = None if finish == "meet" else floor.pop()
        flock.append(Penguin(rows, floor.pop(), goal, ("same", "mirror")[index % 2], at_goal))
    return Puzzle(flock, finish, solid)


def generated(seed: int, kind: str, side: int, at_goal: AtGoal = "free") -> Puzzle:
    pair = penguins_of(next(penguins.generate(kind, 1, seed=seed, size=side)))
    return Puzzle(Penguin(p.maze, p.start, p.goal, p.controls, at_goal) for p in pair)


def with_companion(seed: int, side: int) -> Puzzle:
    companion = Penguin(["..", ".."], (0, 0), (1, 1))
    return Puzzle([*generated(seed, "maze", side).penguins, companion])


def with_twin(seed: int, side: int) -> Puzzle:
    """Twins with two goals never finish, so these puzzles are the one unsolvable kind."""
    left, right = penguins_of(generated(seed, "scatter", side))
    return Puzzle([left, right, Penguin(left.maze, left.start, left.start)])


PITS = "." * 14 + "####OX"
KINDS: dict[str, Callable[[int], Puzzle]] = {
    "one, 100": partial(scattered, walkers=1, side=100),
    **{f"two, {n}": partial(scattered, walkers=2, side=n) for n in (6, 20, 50, 150)},
    "two, few walls, 300": partial(scattered, walkers=2, side=300, cells="." * 19 + "#"),
    **{f"two, pits, {n}": partial(scattered, walkers=2, side=n, cells=PITS) for n in (8, 20, 80)},
    **{f"contest, {n}": partial(generated, kind="scatter", side=n) for n in (40, 70, 150)},
    **{f"corridors, {n}": partial(generated, kind="maze", side=n) for n in (20, 36, 70)},
    **{f"fenced, {n}": partial(fenced_pair, side=n) for n in (12, 24, 50)},
    **{
        f"together, {n}": partial(generated, kind="maze", side=n, at_goal="together")
        for n in (20, 50)
    },
    **{
        f"{name} {label}, {side}": partial(scattered, walkers=walkers, side=side, **rules)  # type: ignore[arg-type]
        for label, rules in {
            "free": {},
            "stay": {"at_goal": "stay"},
            "solid": {"solid": True},
            "meet": {"finish": "meet"},
            "cover": {"finish": "cover"},
        }.items()
        for name, walkers, side in (
            ("two", 2, 30),
            ("three", 3, 6),
            ("three", 3, 14),
            ("five", 5, 5),
        )
    },
    "four meet, 20": partial(scattered, walkers=4, side=20, finish="meet"),
    "hard pair and one, 50": partial(with_companion, side=50),
    "hopeless twins, 40": partial(with_twin, side=40),
}


FINISHES: dict[str, Finish] = {"": "goals", " meet": "meet"}


def alike(seed: int, count: int, side: int, finish: Finish = "goals") -> Puzzle:
    """Single penguins who differ only in their starts."""
    (crowd,) = unknown_start(seed, side, count, 1).penguins
    assert isinstance(crowd, penguins.Crowd) and isinstance(crowd.goals, frozenset)
    goal = min(crowd.goals) if finish == "goals" else None
    return Puzzle((Penguin(crowd.maze, start, goal) for start in sorted(crowd.starts)), finish)


MANY: dict[str, Callable[[int], Puzzle]] = {
    **{
        f"{count} mazes, {side}": partial(many_mazes, side=side, count=count)
        for side, counts in {
            3: (8, 40),
            4: (8, 16, 40, 64, 65, 100),
            5: (8, 16, 24),
            7: (5, 8, 12),
            10: (5, 8),
            14: (5,),
        }.items()
        for count in counts
    },
    **{
        f"{count} stay, {side}": partial(stayers, count=count, side=side)
        for count, side in ((8, 4), (24, 4), (8, 6))
    },
    **{
        f"{count} alike{label}, {side}": partial(alike, count=count, side=side, finish=finish)
        for label, finish in FINISHES.items()
        for count, side in ((4, 12), (6, 12), (8, 7), (24, 7), (5, 20))
    },
    "five solid, 5": KINDS["five solid, 5"],
    "five cover, 5": KINDS["five cover, 5"],
}
# The solver for a few takes no more walkers than this. No method for crowds has the number 9, so
# that one asks for all of them.
MOST_FEW = 64
SOLVERS = {
    "auto": USUAL,
    "few": off("choice_fewest_alike", "choice_fewest_mazes"),
    "crowd": {"crowd_method": 9},
}


def settled(make: Callable[[int], Puzzle], solvable: bool) -> Iterator[Puzzle]:
    for puzzle in map(make, count(1)):
        try:
            if (penguins.solve(puzzle, timeout=MOST_SECONDS) is not None) == solvable:
                yield puzzle
        except penguins.LimitExceeded:
            continue


def seconds_by_engine(puzzle: Puzzle) -> dict[str, float]:
    """The least of several turns. An engine is cut off once it has taken much longer than auto."""
    first, expected = timed(partial(penguins.solve, puzzle))
    least = dict.fromkeys(penguins.ENGINES, float("inf"))
    for _ in range(3 if first > 0.02 else 9):
        for engine in least:
            try:
                seconds, found = timed(
                    partial(penguins.solve, puzzle, engine=engine, timeout=2 * first)
                )
            except penguins.LimitExceeded:
                continue
            require(found == expected, f"{engine} on {puzzle!r}")
            least[engine] = min(least[engine], seconds)
    return least


def seconds_by_solver(puzzle: Puzzle) -> dict[str, float]:
    """The least processor time of some turns on one thread. A solver that lags far is cut off."""
    least = dict.fromkeys(SOLVERS, float("inf"))
    answers = set()
    for name, tuning in [*SOLVERS.items()] * 3:
        if name == "few" and len(puzzle.penguins) > MOST_FEW:
            continue
        timeout = 0.0 if name == "auto" else 0.1 + 4 * least["auto"]
        began = time.process_time()
        (fields,) = _core.search([puzzle._task], MOVES, 0, timeout, 0, 1, None, tuning)
        seconds, outcome = time.process_time() - began, Outcome._make(fields)
        if outcome.status not in RAN_OUT:
            least[name] = min(least[name], seconds)
            answers.add(outcome.answer)
    require(len(answers) == 1, f"the solvers differ on {puzzle!r}")
    return least


def solvers() -> None:
    table = Table("Walkers, side", "auto", "For a few", "For crowds", "In sum", "At worst")
    for name, make in MANY.items():
        turns = [*map(seconds_by_solver, islice(settled(make, True), 5))]
        means = [sum(turn[solver] for turn in turns) / 5 for solver in SOLVERS]
        auto = [turn["auto"] for turn in turns]
        best = [min(turn["few"], turn["crowd"]) for turn in turns]
        worst = max(mine / theirs for mine, theirs in zip(auto, best, strict=True))
        times = ("" if mean == float("inf") else duration(mean) for mean in means)
        table.row(name, *times, ratio(sum(auto) / sum(best)), ratio(worst))


def engines() -> None:
    table = Table("Puzzles, side", "auto", "Best named", "Most often", "In sum", "At worst")
    for name, make in KINDS.items():
        turns = [*map(seconds_by_engine, islice(settled(make, "hopeless" not in name), 5))]
        winners = [min(NAMED, key=turn.__getitem__) for turn in turns]
        auto = [turn["auto"] for turn in turns]
        best = [turn[engine] for turn, engine in zip(turns, winners, strict=True)]
        worst = max(mine / theirs for mine, theirs in zip(auto, best, strict=True))
        times = duration(sum(auto) / 5), duration(sum(best) / 5)
        table.row(
            name,
            *times,
            Counter(winners).most_common()[0][0],
            ratio(sum(auto) / sum(best)),
            ratio(worst),
        )


def main() -> None:
    engines()
    print()
    solvers()
