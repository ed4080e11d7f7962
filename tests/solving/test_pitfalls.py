"""What trips other grid libraries."""

import multiprocessing
import pickle
import pickletools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import oracle
import pytest
from strategies import random_mirrored, random_puzzle

import penguins
from penguins import ENGINES, Maze, Penguin, Puzzle, PuzzleError, analyze, replay, solve

WIDE = ("...#.", ".#...")
WALLS = np.array([[cell == "#" for cell in row] for row in WIDE])
PUZZLE = Puzzle.mirrored(WIDE, ["..", "#.", ".."])
every_engine = pytest.mark.parametrize("engine", ENGINES)


def test_positions_are_row_then_column():
    maze = Maze(WIDE)
    assert (maze.shape, maze[0, 3], maze[1, 0]) == ((2, 5), "#", ".")
    puzzle = Puzzle([Penguin(maze, (1, 0), (0, 2))])
    assert solve(puzzle).paths == ([(1, 0), (0, 0), (0, 1), (0, 2)],)
    assert analyze(puzzle).hint([(0, 1)]) == "R"
    assert puzzle.with_cells({(0, 1): "#"}).penguins[0].maze.rows == (".#.#.", ".#...")
    with pytest.raises(PuzzleError, match="rows 0 to 1 and columns 0 to 4"):
        Penguin(maze, (0, 1), (2, 0))


@every_engine
@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (3, 11), (11, 3), (2, 70), (70, 2)])
def test_boards_that_are_not_square(engine, shape):
    left = random_mirrored(1, *shape, 0.1).penguins[0].maze
    right = random_mirrored(2, 4, 6, 0.1).penguins[1].maze
    for puzzle in (Puzzle.mirrored(left, right), Puzzle.mirrored(right, left)):
        assert solve(puzzle, engine=engine) == oracle.solve(puzzle)


@pytest.mark.parametrize(
    ("array", "rows"),
    [
        (WALLS.T, ("..", ".#", "..", "#.", "..")),
        (WALLS[::-1], (".#...", "...#.")),
        (WALLS[:, ::-1], (".#...", "...#.")),
        (WALLS[:, :3:2], ("..", "..")),
        (np.asfortranarray(WALLS), WIDE),
        (WALLS.astype(">i4"), WIDE),
        (WALLS.astype("<i4"), WIDE),
        (WALLS.astype(">f8"), WIDE),
        (np.broadcast_to(WALLS[0], (2, 5)), (WIDE[0], WIDE[0])),
    ],
)
def test_arrays_read_as_they_print_whatever_their_layout(array, rows):
    assert Maze.from_array(array).rows == rows
    assert solve(array, array) == solve(rows, rows)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpy_integers_are_positions(kind):
    # In eight bits, row * width would overflow.
    rows = ["." * 100] * 100
    penguin = Penguin(rows, np.array([99, 98], kind), (kind(97), kind(99)))
    plain = Puzzle([Penguin(rows, (99, 98), (97, 99))])
    assert {type(number) for number in penguin.start + penguin.goal} == {int}
    assert Puzzle([penguin]).id == plain.id
    assert analyze(plain).hint(np.array([[98, 99]], kind)) == "U"
    edited = plain.with_cells({(kind(98), kind(99)): "#"}, penguin=kind(0))
    assert edited.penguins[0].maze[kind(98), kind(99)] == "#"


@pytest.mark.parametrize("place", [(-1, 0), (0, -1), (2**32, 0), (0, -(2**64))])
def test_negative_and_huge_positions_do_not_wrap_round(place):
    for attempt in (
        lambda: Penguin(WIDE, place, (0, 0)),
        lambda: Penguin(WIDE, (0, 0), place),
        lambda: Maze(WIDE, [(place, (0, 0))]),
        lambda: PUZZLE.with_cells({place: "#"}),
        lambda: analyze(PUZZLE).hint([place, (0, 0)]),
    ):
        with pytest.raises(PuzzleError, match="off the board"):
            attempt()
    with pytest.raises(IndexError, match="off the board"):
        Maze(WIDE)[place]


@pytest.mark.parametrize("value", [np.nan, np.inf, 0.5, -1, np.ma.masked])
def test_a_cell_that_is_neither_wall_nor_floor_is_not_guessed_at(value):
    array = np.ma.array(WALLS, float)
    array[1, 2] = value
    with pytest.raises(PuzzleError, match="row 1, column 2"):
        Maze.from_array(array)


@every_engine
@pytest.mark.parametrize("at_goal", ["free", "stay", "together"])
def test_start_equal_to_goal(engine, at_goal):
    home = Penguin(["..."], (0, 0), (0, 0), at_goal=at_goal)
    solution = solve(Puzzle([home, home]), engine=engine)
    assert solution == (0, "", (["A.."], ["A.."]))
    assert solution.paths == ([(0, 0)], [(0, 0)])
    assert analyze(solution.puzzle, engine=engine).solution_count == 1
    one_away = Puzzle([home, Penguin(["..."], (0, 0), (0, 1))])
    assert solve(one_away, engine=engine) == oracle.solve(one_away)


@pytest.mark.parametrize(("cell", "name"), [("#", "a wall"), ("O", "a pit"), ("X", "a hole")])
def test_a_start_or_goal_off_the_floor_is_an_error_and_not_unsolvable(cell, name):
    with pytest.raises(PuzzleError, match=rf"left penguin: the start \(1, 1\) is on {name}"):
        solve(["..", "." + cell], WIDE)
    with pytest.raises(PuzzleError, match=rf"right penguin: the goal \(0, 0\) is on {name}"):
        solve(WIDE, [cell + ".", ".."])


@every_engine
def test_no_state_is_left_from_the_previous_call(engine):
    puzzles = [random_puzzle(seed, 1 + seed % 3) for seed in range(12)]
    puzzles += [random_mirrored(seed, side, side, 0.25) for seed in (1, 2) for side in (2, 9)]
    cases = [(puzzle, oracle.solve(puzzle)) for puzzle in puzzles] * 3
    random.Random(0).shuffle(cases)
    large = random_mirrored(0, 40, 40, 0.05)
    for puzzle, expected in cases:
        with pytest.raises(penguins.LimitExceeded):
            solve(large, engine=engine, max_memory=2000)
        assert solve(puzzle, engine=engine) == expected


def test_changing_an_answer_does_not_change_the_next():
    solve(PUZZLE).grids[0].clear()
    solve(PUZZLE).paths[0].clear()
    assert solve(PUZZLE) == oracle.solve(PUZZLE)
    assert solve(PUZZLE).paths[0][0] == (1, 4)


@pytest.mark.parametrize("kind", ["scatter", "maze"])
def test_the_seed_decides_and_nothing_else_does(kind):
    def drawn(seed):
        return tuple(penguins.generate(kind, 3, seed=seed))

    seeds = [0, 1, 2, 2**32, 2**32 + 1, 2**63]
    assert len({puzzle for seed in seeds for puzzle in drawn(seed)}) == 3 * len(seeds)
    state = random.getstate()
    assert drawn(1) == drawn(np.int64(1))
    assert random.getstate() == state


def values():
    maze = Maze(["..O", "X.."], [((0, 1), (1, 1))])
    penguin = Penguin(maze, (0, 0), (1, 2), "flip", "stay")
    automaton = penguins.Automaton([[1, None], [0, 1]], 0, [1])
    return [
        maze,
        penguin,
        Puzzle([penguin], order="URLD"),
        solve(PUZZLE),
        solve(WIDE, WIDE),
        automaton,
        penguins.solve_automata([automaton], "ab"),
        next(penguins.solve_many([PUZZLE])),
    ]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_values_pickle_through_public_names(protocol):
    for value in values():
        data = pickle.dumps(value, protocol)
        copy = pickle.loads(data)
        assert (type(copy), copy) == (type(value), value)
        assert not [part for _, part, _ in pickletools.genops(data) if "penguins." in str(part)]


def test_a_pickled_solution_keeps_its_puzzle_and_no_cached_value():
    solution = solve(Puzzle.mirrored(Maze(WIDE, [((0, 0), (0, 1))]), WIDE, name="fenced"))
    fresh = pickle.dumps(solution)
    paths, fences = solution.paths, solution.puzzle.penguins[0].maze.fences
    assert pickle.dumps(solution) == fresh
    copy = pickle.loads(fresh)
    assert (copy.paths, copy.stats, copy.puzzle.name) == (paths, solution.stats, "fenced")
    assert copy.puzzle.penguins[0].maze.fences == fences


def test_errors_pickle_with_their_attributes():
    for error in (PuzzleError("row 3"), penguins.LimitExceeded("too slow", 17, "time")):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


@every_engine
def test_many_threads_on_one_puzzle(engine):
    puzzle = random_mirrored(3, 10, 10, 0.15)
    expected, shared = oracle.solve(puzzle), analyze(puzzle)

    def work(_):
        solution = solve(puzzle, engine=engine)
        return solution, replay(puzzle, solution.moves).solved, shared.steps

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(200))) == [(expected, True, expected[0])] * 200


def solve_on_two_threads():
    return solve(random_mirrored(0, 48, 48, 0.1), engine="levels", threads=2)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_solving_after_fork():
    before = solve_on_two_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(solve_on_two_threads).get(60) == before
    assert before.steps >= 47


@every_engine
@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, StopIteration])
def test_a_progress_callback_that_raises(engine, error):
    def progress(_):
        raise error

    with pytest.raises(error):
        solve(PUZZLE, engine=engine, progress=progress)
    assert solve(PUZZLE, engine=engine) == oracle.solve(PUZZLE)


def test_a_progress_callback_that_solves_and_then_raises_in_mid_search():
    inner = []

    def progress(_):
        inner.append(solve(PUZZLE))
        if len(inner) == 2:  # One call could be the last report, made after the search.
            raise ZeroDivisionError

    endless = random_mirrored(0, 200, 200, 0.1)
    with pytest.raises(ZeroDivisionError):
        solve(endless, engine="bfs", progress=progress)
    assert inner == [oracle.solve(PUZZLE)] * 2


@every_engine
def test_a_progress_callback_that_solves(engine):
    inner = []
    outer = solve(PUZZLE, engine=engine, progress=lambda _: inner.append(solve(WIDE, WIDE)))
    assert outer == oracle.solve(PUZZLE)
    assert inner[-1] == oracle.solve(Puzzle.mirrored(WIDE, WIDE))


def test_changing_a_list_that_a_result_gave_does_not_change_the_result():
    solution = penguins.solve(["..", ".#", ".."], ["..", "..", ".."])
    played = penguins.replay(solution.puzzle, "LL")
    picture = solution._repr_svg_()
    for lists in (solution.paths, played.paths, played.grids, [played.blocked]):
        lists[0].clear()
    assert solution.paths[0] == [(2, 1), (2, 0), (1, 0), (0, 0), (0, 1)]
    assert played.paths[0] == [(2, 1), (2, 0), (2, 0)]
    assert (played.grids[0], played.blocked) == (["..", ".#", "AA"], [(), (0, 1)])
    assert solution._repr_svg_() == picture
