"""`approximate` on one thread, beside the naive rule that suits each kind of crowd."""

import itertools
import random
import statistics
from collections.abc import Callable, Iterator
from functools import partial

import penguins
from penguins import AutomataPuzzle, Crowd, Puzzle

from . import crowd_kinds as kinds
from .crowd_baselines import Tables, backward_beam, furthest_first, pair_by_pair, tables_of
from .measure import Table, duration, require, timed
from .tilt import STEPS, Position, tilted

MOST_RANDOM_KEYS = 10_000
# A puzzle, the rule's string, and the seconds that the rule took.
Run = tuple[Puzzle | AutomataPuzzle, str, float]


def random_keys(puzzle: Puzzle) -> str | None:
    """Keys by lot until every slider has dropped, or ``None`` if that takes too long."""
    (crowd,) = puzzle.penguins
    assert isinstance(crowd, Crowd)
    cells = {(r, c): cell for r, row in enumerate(crowd.maze.rows) for c, cell in enumerate(row)}
    keys = "".join(random.Random(0).choices("DLRU", k=MOST_RANDOM_KEYS))
    position: Position | None = (crowd.starts, frozenset())
    for pressed, key in enumerate(keys, 1):
        assert position
        position = tilted(cells, position, *STEPS[key])
        if position and not position[0]:
            return keys[:pressed]
    return None


def boards_that_random_keys_finish(sliders: int) -> Iterator[Run]:
    for seed in itertools.count(1):
        puzzle = kinds.droppers(seed, 20, sliders)
        seconds, moves = timed(partial(random_keys, puzzle))
        if moves:
            yield puzzle, moves, seconds


def by_rule(rule: Callable[[Tables], str], *puzzles: Puzzle | AutomataPuzzle) -> Iterator[Run]:
    for puzzle in puzzles:
        seconds, moves = timed(partial(rule, tables_of(puzzle)))
        yield puzzle, moves, seconds


def compare(table: Table, name: str, rule: str, runs: Iterator[Run], timeout: float) -> None:
    """Prints the means of some puzzles."""
    figures = []
    for puzzle, moves, seconds in runs:
        require(penguins.replay(puzzle, moves).solved, f"{rule} on {name}")
        found = penguins.approximate(puzzle, timeout=timeout, threads=1)
        require(found and penguins.replay(puzzle, found.moves).solved, name)
        assert found
        figures.append((seconds, len(moves), found.steps, found.lower_bound))
    seconds, *lengths = map(statistics.mean, zip(*figures, strict=True))
    naive, ours, bound = (f"{round(length, 1):,g}" for length in lengths)
    table.row(name, rule, naive, duration(seconds), ours, duration(timeout), bound)


def rules() -> None:
    headings = "Puzzles", "Rule, in Python".ljust(22), "Keys", "Took", "approximate", "In", "Bound"
    row = partial(compare, Table(*headings, first=36))
    for sliders in (10, 20):
        boards = itertools.islice(boards_that_random_keys_finish(sliders), 8)
        row(f"8 tilt boards, 20 x 20, {sliders} sliders", "random keys", boards, 1)
    runs = by_rule(furthest_first, kinds.gathering(1, 200))
    row("gather 200 x 200 corridors", "furthest walker first", runs, 10)
    for states in (200, 400):
        runs = by_rule(pair_by_pair, kinds.cerny(states))
        row(f"Černý, {states} states", "nearest pair first", runs, 5)
    automata = (kinds.random_automaton(seed, 1000) for seed in range(1, 6))
    runs = by_rule(partial(backward_beam, width=1000), *automata)
    row("5 random resets, 1,000 states", "backward beam of 1,000", runs, 0.1)


def proofs() -> None:
    table = Table("Puzzle", "Proved".ljust(13), "Took", first=36)
    puzzle = kinds.double_cover(1, 10_000)
    seconds, word = timed(partial(penguins.approximate, puzzle, timeout=60, threads=1))
    require(word is None, "a reset word that merges twins")
    table.row("reset, 10,000 states in twins", "no reset word", duration(seconds))
    room = kinds.bare_room(96)
    seconds, found = timed(partial(penguins.approximate, room, threads=1))
    require(found and penguins.replay(room, found.moves).solved, "the bare room")
    assert found
    # For each axis, 95 keys bring all walkers to the far wall, and 47 back to the centre.
    require(found.lower_bound == found.steps == 284, "the bare room's length")
    table.row("unknown start, bare 96 x 96", f"{found.steps} keys", duration(seconds))


def main() -> None:
    rules()
    print()
    proofs()
