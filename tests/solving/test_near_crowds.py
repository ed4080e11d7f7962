"""Near answers for crowds: the bounds that prove them, and the naive rules that they must beat.

Each search has an effort and no timeout, so every machine finds the same strings.
"""

import itertools
import random

import oracle
import pytest
import strategies
from hypothesis import given, settings

import penguins
from benchmarks import crowd_kinds as kinds
from benchmarks.crowd_baselines import backward_beam, furthest_first, tables_of
from benchmarks.naive import boards_that_random_keys_finish
from benchmarks.tuning import AS_IF_LARGE, USUAL, off
from penguins import Crowd, Maze, Penguin, Puzzle, _core
from penguins._native.outcome import MOVES, UNSOLVABLE, Outcome

AS_SETS = {"crowd_method": 5}
# With this, no search raises the bound before an effort of 1 is spent.
NO_PAIRS_YET = {"crowd_pair_wait_percent": 1 << 20}


def near(puzzle, effort, tuning=USUAL):
    (fields,) = _core.search([puzzle._task], MOVES, 0, 0.0, 0, 1, None, tuning | AS_SETS, effort)
    return Outcome(*fields)


def striped_room(seed):
    """Members in a room whose rows are all alike, or nearly, so that its axes count for much."""
    rng = random.Random(seed)
    height, width = rng.randint(1, 4), rng.randint(2, 5)
    row = [".", *rng.choices(".~XO", (12, 2, 1, 1), k=width - 1)]
    rng.shuffle(row)
    cells = [list(row) for _ in range(height)]
    if rng.random() < 0.3 and height > 1:
        cells[rng.randrange(height)][rng.randrange(width)] = rng.choice("#XO~")
    maze = Maze(["".join(row) for row in cells])
    has_pits = any("O" in row for row in cells)
    floor = [at for at in itertools.product(range(height), range(width)) if maze[at] in ".~"]
    finish, members = rng.choice(["goals", "meet"]), []
    for _ in range(rng.randint(2, 3) if has_pits else rng.randint(1, 2)):
        controls = rng.choice(["same", "same", "mirror", "opposite", strategies.shuffled_keys(rng)])
        at_goals = ["free"] * 3 + ["stay", "leave", "together"] * (finish == "goals")
        rules = controls, rng.choice(at_goals)
        goals = rng.sample(floor, min(rng.randint(1, 3), len(floor))) * (finish == "goals")
        starts = rng.sample(floor, min(rng.randint(1, 5), len(floor)))
        if has_pits:
            members.append(Penguin(maze, starts[0], goals[0] if goals else None, *rules))
        else:
            members.append(Crowd(maze, starts, goals, *rules))
    return Puzzle(members, finish)


def assert_bounds_hold(puzzle):
    shortest = oracle.moves(puzzle)
    for tuning, effort in itertools.product((USUAL, AS_IF_LARGE), (1, 300)):
        outcome = near(puzzle, effort, tuning)
        if shortest is None:
            assert outcome.answer is None
            continue
        assert outcome.status != UNSOLVABLE
        assert outcome.lower_bound <= len(shortest)
        assert not outcome.answer or penguins.replay(puzzle, outcome.answer[1]).solved


@settings(max_examples=1000)
@given(strategies.seeds.map(striped_room))
def test_no_bound_passes_the_shortest_length_in_a_striped_room(puzzle):
    assert_bounds_hold(puzzle)


@settings(max_examples=500)
@given(strategies.frozen(strategies.crowds() | strategies.puzzles()) | strategies.puzzles())
def test_no_bound_passes_the_shortest_length_under_any_rules(puzzle):
    assert_bounds_hold(puzzle)


@pytest.mark.parametrize("switch", ["axes_most_flocks", "meeting_walkers"])
def test_the_striped_rooms_put_each_bound_to_use(switch):
    others = off(*{"axes_most_flocks", "meeting_walkers"} - {switch}) | NO_PAIRS_YET
    raised = sum(
        near(puzzle, 1, others).lower_bound > near(puzzle, 1, others | off(switch)).lower_bound
        for puzzle in map(striped_room, range(300))
    )
    assert raised >= 10


def test_a_bare_room_is_proved_by_its_axes():
    found = penguins.approximate(kinds.bare_room(96), effort=100_000)
    assert found.lower_bound == found.steps == 284
    found = penguins.approximate(Puzzle([Crowd(["." * 150] * 90)], "meet"), effort=1)
    assert found.lower_bound == found.steps == 149 + 89


def test_a_gathering_is_bounded_by_half_the_longest_way():
    puzzle = kinds.gathering(1, 31)
    (crowd,) = puzzle.penguins

    def furthest_from(goal):
        analysis = penguins.analyze(Puzzle([Crowd(crowd.maze, crowd.starts, [goal])]))
        return analysis.solo[0]

    assert near(puzzle, 1, NO_PAIRS_YET).lower_bound == min(map(furthest_from, crowd.starts))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_first_string_of_a_gathering_beats_sending_the_furthest_walker(seed):
    puzzle = kinds.gathering(seed, 61)
    assert penguins.approximate(puzzle, effort=1).steps < len(furthest_first(tables_of(puzzle)))


def test_tilt_boards_that_random_keys_finish_get_shorter_strings():
    for puzzle, moves, _ in itertools.islice(boards_that_random_keys_finish(10), 4):
        found, again = (penguins.approximate(puzzle, effort=200_000, threads=n) for n in (1, 2))
        assert found == again
        assert penguins.replay(puzzle, found.moves).solved
        assert found.steps < len(moves) / 3


@pytest.mark.parametrize("states", [200, 301])
def test_cerny_s_automata_get_no_more_than_four_times_the_shortest(states):
    assert penguins.approximate(kinds.cerny(states), effort=1000).steps <= 4 * (states - 1) ** 2


def test_reset_words_are_as_short_as_a_plain_beam_s():
    puzzles = [kinds.random_automaton(seed, 500) for seed in range(4)]
    ours = sum(penguins.approximate(puzzle, effort=300_000).steps for puzzle in puzzles)
    assert ours <= sum(len(backward_beam(tables_of(puzzle), 100)) for puzzle in puzzles)


def test_an_automaton_too_large_for_the_usual_table_of_pairs_is_shown_to_have_no_reset_word():
    puzzle, tuning = kinds.double_cover(1, 400), {"crowd_pair_most_states": 300}
    assert near(puzzle, 10**6, tuning).status == UNSOLVABLE
    tuning |= off("crowd_pair_most_unsolved_states", "both_ways_most_states")
    assert near(puzzle, 10**4, tuning).status != UNSOLVABLE


def test_the_last_walker_is_sent_to_a_far_goal_with_no_search():
    assert penguins.approximate(kinds.bare_room(300), effort=1).steps == 2 * (299 + 149)
