"""Every engine, and every path inside it, against the oracle."""

import itertools

import oracle
import pytest
import strategies
from hypothesis import example, given, settings
from hypothesis import strategies as st

import penguins
from benchmarks.tuning import AS_IF_LARGE, NO_AVX512, PORTABLE, SWITCHES, USUAL, off
from penguins import ENGINES, Penguin, Puzzle, _core
from penguins._native.outcome import MOVES, SOLUTION, SOLVED, UNSOLVABLE, Outcome

TUNINGS = [
    vectors | size for vectors in (USUAL, NO_AVX512, PORTABLE) for size in (USUAL, AS_IF_LARGE)
]


def every_way(task, question=SOLUTION):
    """The answer by each engine, with and without vectors, threads and the large-board paths."""
    for (number, engine), tuning in itertools.product(enumerate(ENGINES), TUNINGS):
        for threads in (1, 2, 3) if engine in ("levels", "sweep") else (1,):
            outcome = Outcome(
                *_core.search([task], question, number, 0.0, 0, threads, None, tuning)[0]
            )
            assert outcome.status in (SOLVED, UNSOLVABLE)
            yield (engine, tuning, threads), outcome


def claimed_by(puzzle, solvable, engine, tuning):
    """The method that must answer itself when its engine is asked for, if there is one.

    An engine hands on what it declines, so a right answer alone would not show that it works.
    """
    flock = puzzle.penguins
    cells = "".join(row for penguin in flock for row in penguin.maze.rows)
    leaves = any(p.at_goal == "leave" for p in flock)
    if any(map(oracle.is_blocker, flock)) or (puzzle.solid and (leaves or "~" in cells)):
        return None  # These go to the methods for crowds.
    joint = (
        puzzle.solid
        or puzzle.finish != "goals"
        or any(
            p.at_goal == "together" and (p.start == p.goal or p.maze[p.goal] == "~") for p in flock
        )
    )
    pair = len(flock) == 2 and not joint
    small = all(height <= 24 and width <= 21 for height, width in (p.maze.shape for p in flock))
    if engine == "bfs" and (AS_IF_LARGE.items() <= tuning.items() or not pair):
        return "queue"
    return {
        "bfs": pair
        and small
        and "X" not in cells
        and "together" not in [p.at_goal for p in flock]
        and "pair queue",
        "guided": "guided",
        "levels": pair and "levels",
        "sweep": pair and small and solvable and not {"O", "~"} & {*cells} and "sweep",
    }.get(engine)


def assert_all_agree(puzzle, expected):
    for (engine, tuning, threads), outcome in every_way(puzzle._task):
        assert outcome.answer == expected, (engine, tuning, threads)
        if method := claimed_by(puzzle, expected is not None, engine, tuning):
            assert ENGINES[outcome.engine] == engine
            # A puzzle that is settled at a glance meets no state, and so no method.
            assert _core.method_name(outcome.method) == method or not outcome.states


@given(strategies.grid_pairs())
@example([["."], ["."]])
@example([["....."], [".#."]])
@example([["."] * 5, ["."] * 2])
@example([[".", "#", "."], ["."]])
def test_the_contest_puzzle_at_any_size(grids):
    expected = oracle.solve(Puzzle.mirrored(*grids))
    for engine in ENGINES:
        assert penguins.solve(*grids, engine=engine) == expected
    assert_all_agree(Puzzle.mirrored(*grids), expected)


@settings(max_examples=600)
@given(strategies.puzzles())
def test_every_combination_of_rules(puzzle):
    assert_all_agree(puzzle, oracle.solve(puzzle))


@settings(max_examples=300)
@given(strategies.pairs())
def test_pairs(puzzle):
    assert_all_agree(puzzle, oracle.solve(puzzle))


@settings(max_examples=400)
@given(strategies.frozen(strategies.puzzles() | strategies.pairs()))
def test_ice_leaving_and_blockers(puzzle):
    assert_all_agree(puzzle, oracle.solve(puzzle))


@settings(max_examples=400)
@given(strategies.seeds.map(strategies.random_meeting))
def test_the_bound_of_rows_and_columns(puzzle):
    expected = oracle.moves(puzzle)
    guided = ENGINES.index("guided")
    outcome = Outcome(*_core.search([puzzle._task], MOVES, guided, 0.0, 0, 1, None, USUAL)[0])
    assert (outcome.answer and outcome.answer[1].translate("DLRU")) == expected
    assert expected is None or outcome.lower_bound == len(expected)


@pytest.mark.parametrize(
    ("starts", "controls", "steps"),
    [
        ([(0, 0), (299, 299)], "same", 598),
        ([(50, 60), (250, 270)], "same", 249 + 239),
        ([(50, 60), (250, 270)], "opposite", 100 + 105),
        ([(0, 0), (150, 150), (299, 299)], "same", 598),
    ],
)
def test_a_meeting_in_a_bare_room_needs_no_search(starts, controls, steps):
    room = ["." * 300] * 300
    first, *others = starts
    flock = [Penguin(room, first), *(Penguin(room, start, None, controls) for start in others)]
    solution = penguins.solve(Puzzle(flock, "meet"), max_memory=32 << 20)
    assert solution.steps == steps
    assert solution.stats.states < 2 * steps


@given(strategies.automata())
def test_automata(case):
    automata, keys = case
    expected = oracle.automata_moves(automata, keys)
    for engine in ENGINES:
        found = penguins.solve_automata(automata, keys, engine=engine)
        assert found == (None if expected is None else (len(expected), expected))
    task = penguins.AutomataPuzzle(automata, keys)._task
    for way, outcome in every_way(task, MOVES):
        assert (outcome.answer and outcome.answer[1].translate(keys)) == expected, way
        if way[0] in ("bfs", "guided") or (
            way[0] == "levels" and len(automata) == 2 and len(keys) <= 4
        ):
            assert ENGINES[outcome.engine] == way[0]


@settings(max_examples=60)
@given(
    strategies.seeds,
    st.sampled_from([(20, 20), (24, 21), (25, 21), (16, 32), (32, 16), (8, 64), (64, 8), (7, 65)]),
    st.sampled_from([0.1, 0.25, 0.32]),
)
def test_boards_at_the_edges_of_the_sweep(seed, shape, density):
    # Too large for the oracle to be quick, so the flat queue, which it checks above, stands in.
    puzzle = strategies.random_mirrored(seed, *shape, density)
    assert_all_agree(puzzle, penguins.solve(puzzle, engine="bfs"))


def method_of(puzzle, engine="auto", tuning=USUAL, threads=1):
    """The method that answers. Its answer is checked against the flat queue's."""
    number = ENGINES.index(engine)
    (fields,) = _core.search([puzzle._task], SOLUTION, number, 0.0, 0, threads, None, tuning)
    assert Outcome(*fields).answer == penguins.solve(puzzle, engine="bfs")
    return _core.method_name(Outcome(*fields).method)


@settings(max_examples=40)
@given(strategies.seeds, st.sampled_from(TUNINGS), st.integers(1, 3), st.booleans())
def test_the_band_sweep_takes_boards_too_large_for_the_sweep(seed, tuning, threads, turned):
    # The sweep's sets would be too large for the first board, which is mostly solid wall.
    left, right = next(penguins.generate("scatter", 1, seed=seed, size=(14, 17))).penguins
    rows = [row + "#" * 400 for row in left.maze.rows] + ["#" * 417] * 50
    ends = [left.start, left.goal]
    if turned:
        rows, ends = [*map("".join, zip(*rows, strict=True))], [end[::-1] for end in ends]
    at_goal = ("free", "stay")[seed % 2]
    puzzle = Puzzle([Penguin(rows, *ends, "RUDL" if turned else "same", at_goal), right])
    assert method_of(puzzle, "sweep", tuning, threads) == "band sweep"


def hard_pair():
    return next(penguins.generate("maze", 1, seed=3, size=25)).penguins


def test_a_pair_settles_it_where_its_answer_suits_the_rest():
    assert method_of(Puzzle([*hard_pair(), Penguin(["."], (0, 0), (0, 0))])) == "each pair"


def test_a_pair_that_cannot_finish_settles_it():
    apart = [Penguin(["..."], (0, 1), (0, goal)) for goal in (0, 2)]
    assert method_of(Puzzle([*hard_pair(), *apart])) == "each pair"


def test_a_small_companion_is_folded_into_another_walker():
    companions = [Penguin(["..."] * 3, (1, 1), divmod(goal, 3)) for goal in range(9)]
    assert "folded" in {method_of(Puzzle([*hard_pair(), third])) for third in companions}


def snake(height, width, turn):
    gaps = itertools.cycle(["." + "#" * (width - 1), "#" * (width - 1) + "."][::turn])
    return [next(gaps) if row % 2 else "." * width for row in range(height)]


def test_an_answer_of_over_409_moves():
    puzzle = Puzzle.mirrored(snake(37, 24, 1), snake(25, 17, -1))
    expected = oracle.solve(puzzle)
    assert expected[0] > 409
    assert_all_agree(puzzle, expected)


def passable_grids(side):
    for cells in itertools.product(".#", repeat=side * side - 2):
        flat = "." + "".join(cells) + "."
        rows = [flat[at : at + side] for at in range(0, len(flat), side)]
        penguin = Penguin(rows, (0, 0), (side - 1, side - 1), at_goal="stay")
        if oracle.moves(Puzzle([penguin])) is not None:
            yield penguin


@pytest.mark.parametrize(("side", "count", "moves"), [(2, 3, "DRD"), (3, 51, "DRDDRUURRDD")])
def test_one_string_leads_out_of_every_maze(side, count, moves):
    flock = list(passable_grids(side))
    assert len(flock) == count
    for engine in ENGINES:
        assert penguins.solve(Puzzle(flock), engine=engine).moves == moves


@settings(max_examples=25)
@given(strategies.seeds, st.integers(20, 64))
def test_positions_wider_than_a_word(seed, count):
    few = strategies.random_puzzle(seed, 3, side=5, together=False).penguins
    expected = oracle.solve(Puzzle(few))
    # Copies of a walker change nothing but the number of grids.
    expected = expected and (*expected[:2], (expected[2] * count)[:count])
    assert_all_agree(Puzzle((few * count)[:count]), expected)


def test_sixty_four_solid_penguins_move_as_a_train():
    track = ["." * 66]
    train = Puzzle([Penguin(track, (0, at), (0, at + 2)) for at in range(64)], solid=True)
    assert_all_agree(train, oracle.solve(train))
    assert penguins.solve(train).moves == "RR"


@given(strategies.puzzles())
def test_no_bound_passes_the_true_length(puzzle):
    moves = oracle.moves(puzzle)
    if moves is not None:
        assert max(penguins.analyze(puzzle).solo) <= len(moves)
        for way, outcome in every_way(puzzle._task):
            assert outcome.lower_bound == len(moves), way


@settings(max_examples=100)
@given(strategies.frozen(strategies.pairs()) | strategies.puzzles() | strategies.crowds())
def test_no_switch_changes_an_answer(puzzle):
    expected = oracle.solve(puzzle)
    for tuning in [*map(off, SWITCHES), off(*SWITCHES)]:
        (fields,) = _core.search([puzzle._task], SOLUTION, 0, 0.0, 0, 1, None, tuning)
        assert Outcome(*fields).answer == expected, tuning
