"""What each heuristic is worth: the same puzzles with it switched off, on one thread."""

import itertools
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from penguins import AutomataPuzzle, Automaton, Crowd, Penguin, Puzzle, _core
from penguins._model.types import Finish
from penguins._native.outcome import MOVES, RAN_OUT, Outcome

from . import crowd_kinds as kinds
from .boards import fenced_pair, stayers
from .choice import PITS, alike, generated, scattered, with_companion, with_twin
from .measure import Table, duration, ratio, require
from .naive import boards_that_random_keys_finish
from .tuning import CONSTANTS, SWITCHES, off

MOST_SECONDS = 10.0
MOST_BYTES = 2 << 30


class Case(NamedTuple):
    """Puzzles on which a heuristic should matter. With an effort, near strings are compared."""

    name: str
    make: Callable[[int], Puzzle | AutomataPuzzle]
    effort: int | None = None
    compares_bounds: bool = False  # in place of the strings
    timeout: float = MOST_SECONDS  # With an effort of 0, this alone limits a near search.
    is_cut_short: bool = False  # The timeout ends an exact search, whose best strings are compared.
    seeds: range = range(1, 5)


def contest(side: int, kind: str = "scatter") -> Case:
    return Case(f"{kind}, {side}", partial(generated, kind=kind, side=side))


def with_pits(side: int) -> Case:
    return Case(f"pits, {side}", partial(scattered, walkers=2, side=side, cells=PITS))


def walkers(count: int, side: int, finish: Finish = "goals", solid: bool = False) -> Case:
    name = f"{count} {'solid' if solid else finish}, {side}"
    return Case(name, partial(scattered, walkers=count, side=side, finish=finish, solid=solid))


def side_by_side(seed: int, side: int) -> Puzzle:
    """Two penguins who cross a bare room together, so that no bound ever misleads."""
    return Puzzle(Penguin(["." * side] * side, (0, seed), (side - 1, side - 1)) for _ in range(2))


def converging(seed: int, count: int = 3, side: int = 20) -> Puzzle:
    """Penguins head for one corner of a bare room, by any of a great many strings."""
    room, corner = ["." * side] * side, (side - 1, side - 1)
    return Puzzle(Penguin(room, (0, seed + at), corner) for at in range(count))


def meeting_in_corridors(seed: int, side: int) -> Puzzle:
    maze = fenced_pair(seed, side).penguins[0].maze
    return Puzzle([Penguin(maze, (0, 0)), Penguin(maze, (side - 1, side - 1))], "meet")


def merging(seed: int) -> AutomataPuzzle:
    """Two rings of states, in each of which the last key leads from nearly everywhere to one."""

    def ring(size: int) -> Automaton:
        hub, goal = size // 2 + seed, size - 1
        table = [[(state + 1) % size, hub if state > size // 4 else 0] for state in range(size)]
        return Automaton(table, 0, [goal])

    return AutomataPuzzle([ring(4000), ring(4002)], "ab")


FENCED_PITS = Case("fenced with pits, 20", partial(fenced_pair, side=20, pits=0.1))


def reset(states: int) -> Case:
    return Case(f"reset word, {states} states", partial(kinds.random_automaton, states=states))


def mazes(count: int, side: int, effort: int | None = None) -> Case:
    return Case(f"{count} mazes, {side}", partial(kinds.many_mazes, side=side, count=count), effort)


def unknown_start(count: int | None, side: int, effort: int | None = None) -> Case:
    make = partial(kinds.unknown_start, side=side, starts=count, goals=2)
    return Case(f"{count or 'all'} starts, {side}", make, effort)


def gathering(side: int, effort: int | None = None) -> Case:
    return Case(f"gathering, {side}", partial(kinds.gathering, side=side), effort)


def few_alike(count: int, side: int, finish: Finish = "goals", effort: int | None = None) -> Case:
    name = f"{count} alike, {side}"
    return Case(name, partial(alike, count=count, side=side, finish=finish), effort)


def droppers(seed: int) -> Puzzle | AutomataPuzzle:
    puzzle, _, _ = next(itertools.islice(boards_that_random_keys_finish(10), seed, None))
    return puzzle


def open_gathering(seed: int) -> Puzzle:
    (crowd,) = kinds.unknown_start(seed, 60, None, 1).penguins
    assert isinstance(crowd, Crowd)
    return Puzzle([Crowd(crowd.maze, crowd.starts)], "meet")


def large_reset(effort: int) -> Case:
    return Case("reset word, 1000 states", reset(1000).make, effort)


def some_states(seed: int) -> AutomataPuzzle:
    """Only some states of a random automaton must merge, so no wide beam is tried early."""
    rng = random.Random(seed)
    table = [[rng.randrange(1000) for _ in "ab"] for _ in range(1000)]
    return AutomataPuzzle([Automaton(table, rng.sample(range(1000), 300))], "ab", finish="meet")


DROPPERS = Case("10 sliders drop, 20", droppers, 100_000)
SLIDERS = Case("4 sliders, 12", partial(kinds.sliders, side=12, count=4))
SWARM = Case("300 particles, 5 wide", partial(kinds.swarm, side=7, scale=5, walkers=300), 30_000)

CASES = {
    "avx2": contest(20),
    "avx512": contest(20, "maze"),
    "huge_page_bytes": Case("bare room, 1500", partial(side_by_side, side=1500)),
    "store_array_bits": walkers(2, 20, "cover"),
    "tiny_pair_bits": with_pits(8),
    "small_pair_bits": with_pits(14),
    "first_try": Case("bare room, 300", partial(side_by_side, side=300)),
    "level_search": contest(70, "maze"),
    "each_pair_walkers": Case("hopeless twins, 25", partial(with_twin, side=25)),
    "folded_growth": Case("hard pair and one, 40", partial(with_companion, side=40)),
    "queue_first_to_meet": Case("2 meet in corridors, 40", partial(meeting_in_corridors, side=40)),
    "last_queue_bits": walkers(3, 10, solid=True),
    "patch_states": contest(300, "ice"),
    "pair_queue_bits": FENCED_PITS,
    "guided_dives": Case("3 in a bare room, 20", converging),
    "line_pairs_per_cell": walkers(2, 60, "meet"),
    "pattern_positions": walkers(4, 8),
    "sweep_set_bytes": contest(20),
    "sweep_small_sets": contest(20),
    "sweep_guess_divisor": contest(44, "maze"),
    "band_slices_per_state": contest(150),
    "band_bytes_per_beam_state": contest(512),
    "band_guess_divisor": contest(80, "maze"),
    "cut_kept_percent": contest(300, "maze"),
    "supersequence_percent": contest(150, "maze"),
    "straying_gap_divisor": contest(150, "maze"),
    "levels_second_beam": Case("loops, 100", partial(fenced_pair, side=100, loops=0.05)),
    "levels_few_pairs": contest(70, "maze"),
    "levels_all_kept_states": Case("merging automata", merging),
    "turns_to_go_home": Case("12 stay, 30", partial(stayers, count=12, side=30), 2000),
    "near_styles": Case("12 stay, 12", partial(stayers, count=12, side=12), 100_000),
    "near_supersequence_work": Case("maze, 300", contest(300, "maze").make, 3_000_000),
    "hand_back": unknown_start(2, 60),
    "choice_fewest_alike": few_alike(24, 7, "meet"),
    "choice_alike_cells": few_alike(24, 7, "meet"),
    "choice_fewest_mazes": mazes(24, 5),
    "choice_maze_cells": mazes(24, 5),
    "choice_tiny_size": mazes(40, 3),
    "choice_try_work": Case("9 in a bare room, 60", partial(converging, count=9, side=60)),
    "tilt": SLIDERS,
    "set_list_ratio": unknown_start(4, 30),
    "crowd_pair_most_states": unknown_start(4, 30)._replace(timeout=1),
    "crowd_pair_most_unsolved_states": Case(
        "twins, 6200 states", partial(kinds.double_cover, states=6200), seeds=range(1, 2)
    ),
    "meeting_walkers": gathering(121, 1000)._replace(compares_bounds=True),
    "axes_most_flocks": Case("bare room, 96", lambda _: kinds.bare_room(96), 100_000, True),
    "crowd_pair_wait_percent": mazes(70, 4),
    "crowd_largest_share": mazes(100, 4),
    "crowd_near_percent": gathering(21)._replace(timeout=0.2, is_cut_short=True),
    "crowd_near_delay": SLIDERS,
    "crowd_first_proof_work": Case("reset word, 300 states", reset(300).make, 100_000, True),
    "set_queue_least_growth": Case("5 rings", partial(kinds.rings, sizes=(3, 5, 7, 11, 13))),
    "both_ways_most_states": reset(80),
    "both_ways_even_walkers": reset(100),
    "both_ways_beam_percent": reset(120),
    "sieve_percent": reset(120),
    "sieve_most_depth_per_key": Case("Černý, 50 states", lambda _: kinds.cerny(50)),
    "transpose_fewest_sets": reset(120),
    "join_fewest_sets": reset(100),
    "join_unsplit_parts": reset(150),
    "join_unsorted_wholes": reset(280)._replace(seeds=range(4, 6)),
    "ida_fewest_flocks": mazes(100, 4),
    "ida_table_percent": mazes(40, 5),
    "crowd_pattern_work_per_entry": mazes(40, 5),
    "greedy_first_pairs": gathering(41, 10_000),
    "greedy_fewest_legs": gathering(61, 10_000),
    "wander_percent": DROPPERS,
    "shortcut_percent": Case("12 sliders, 20", lambda at: kinds.sliders(11 + at, 20, 12), 400_000),
    "slider_detour": DROPPERS,
    "crowd_near_most_stride": SWARM,
    "crowd_near_by_pairs": gathering(21, 300_000),
    "crowd_near_furthest_weight": gathering(31, 400_000)._replace(seeds=range(1, 9)),
    "crowd_near_from_the_end": Case("300 of 1000 states", some_states, 200_000),
    "back_beam_drift": large_reset(100_000),
    "wide_beam_sets": large_reset(0)._replace(timeout=0.1),
    "far_meeting_percent": Case("gathering, scatter 60", open_gathering, 200_000),
    "stretch_percent": gathering(31, 300_000),
    "edit_fewest_flocks": mazes(1000, 5, 200_000),
    "edit_seated_at_once": mazes(1000, 5, 200_000),
    "edit_fading_steps": mazes(200, 8, 700_000)._replace(seeds=range(1, 7)),
}


def run(
    puzzle: Puzzle | AutomataPuzzle, case: Case, tuning: dict[str, int]
) -> tuple[float, Outcome]:
    """The least processor time of some turns, and the outcome."""
    times = list[float]()
    while sum(times) < 0.05:
        began = time.process_time()
        (fields,) = _core.search(
            [puzzle._task], MOVES, 0, case.timeout, MOST_BYTES, 1, None, tuning, case.effort
        )
        times.append(time.process_time() - began)
    return min(times), Outcome._make(fields)


def worth(switch: str, case: Case) -> tuple[str, str]:
    """What the puzzles cost as a rule, and how many times that without the heuristic."""
    on = {switch: CONSTANTS[switch].usual}  # It takes as long to hand over as the other.
    puzzles = [*map(case.make, case.seeds)]
    turns = [(run(puzzle, case, on), run(puzzle, case, off(switch))) for puzzle in puzzles]
    outcomes = [(usual, without) for (_, usual), (_, without) in turns]
    if case.compares_bounds:
        bound = statistics.mean(usual.lower_bound for usual, _ in outcomes)
        bound_without = statistics.mean(without.lower_bound for _, without in outcomes)
        return f"at least {bound:.0f}", f"at least {bound_without:.0f}"
    if case.effort is not None or case.is_cut_short:
        keys = statistics.mean(usual.answer[0] for usual, _ in outcomes)
        if not all(without.answer for _, without in outcomes):
            return f"{keys:.0f} keys", "no string"
        keys_without = statistics.mean(without.answer[0] for _, without in outcomes)
        return f"{keys:.0f} keys", ratio(keys_without / keys)
    for usual, without in outcomes:
        require(usual.status not in RAN_OUT, f"{case.name} reached a limit")
        require(without.status in RAN_OUT or without[:2] == usual[:2], f"{switch} on {case.name}")
    seconds = statistics.mean(usual[0] for usual, _ in turns)
    seconds_without = statistics.mean(without[0] for _, without in turns)
    was_cut_off = any(without.status in RAN_OUT for _, without in outcomes)
    return duration(seconds), ("over " if was_cut_off else "") + ratio(seconds_without / seconds)


def main() -> None:
    table = Table("Switch", "Puzzles, side".ljust(22), "Usual", "Switched off", first=26)
    for switch in SWITCHES:
        if case := CASES.get(switch):
            table.row(switch, case.name, *worth(switch, case))
        else:
            table.row(switch, "not measured", "", "")
