"""Crowds, many members and puzzles of automata, as their users meet them."""

import itertools
import pickle
import random

import oracle
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import penguins
from penguins import AutomataPuzzle, Automaton, Crowd, LimitExceeded, Penguin, Puzzle, PuzzleError

ROOM = ["....", ".#..", "...."]
any_crowds = strategies.crowds() | strategies.frozen(strategies.crowds() | strategies.puzzles())


def cerny(size):
    return [[(state + 1) % size, state or 1] for state in range(size)]


def gathering(side, seed=1):
    maze = next(penguins.generate("maze", 1, seed=seed, size=side)).penguins[0].maze
    return Puzzle([Crowd(maze)], finish="meet")


def test_a_crowd_is_a_value():
    everywhere = Crowd(ROOM, goals=[(0, 0)])
    listed = Crowd(ROOM, [*everywhere.starts, (0, 0)], {(0, 0)}, controls="DLRU")
    assert len(everywhere.starts) == 11 and everywhere.goals == frozenset({(0, 0)})
    assert everywhere == listed and hash(everywhere) == hash(listed)
    assert Puzzle([everywhere]).id == Puzzle([listed]).id
    assert Crowd(ROOM, [(0, 1)], [(0, 0)]) != Penguin(ROOM, (0, 1), (0, 0))
    assert repr(Puzzle([everywhere])) == "<Puzzle: 1 crowd of 11 in 3x4>"
    with pytest.raises(AttributeError):
        everywhere.starts = frozenset()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Crowd([".O"]), r"pit at \(0, 1\)"),
        (lambda: Crowd(["#"]), "no floor"),
        (lambda: Crowd(ROOM, []), "starts is empty"),
        (lambda: Crowd(ROOM, (0, 0)), "starts must be a collection"),
        (lambda: Crowd(ROOM, [(1, 1)]), r"the start \(1, 1\) is on a wall"),
        (lambda: Crowd(ROOM, goals=[(3, 0)]), "off the board"),
        (lambda: Crowd(ROOM, goals="all"), "goals must be a collection"),
        (lambda: Puzzle([Crowd(ROOM)]), "crowd 0 has no goal"),
        (lambda: Puzzle([Crowd(ROOM, goals=[(0, 0)])], "meet"), "crowd 0 has a goal"),
        (
            lambda: Puzzle(
                [Penguin(ROOM, (2, 2), (0, 0)), Crowd(ROOM, None, [(0, 0)])], solid=True
            ),
            r"penguin 0 and crowd 1 share the start \(2, 2\)",
        ),
        (lambda: Puzzle([Crowd(["." * 100] * 100)] * 7000, "meet"), "at most 67,108,864 walkers"),
        (lambda: Puzzle(itertools.repeat(Crowd(ROOM)), "meet"), "at most 1,048,576"),
        (lambda: Automaton(cerny(3), []), "at least one start"),
        (lambda: Automaton(cerny(3), [0, 3]), "a start is 3"),
        (
            lambda: AutomataPuzzle([Automaton(cerny(3), 0), Automaton(cerny(4), 0)], "ab", "meet"),
            "that of automaton 1 differs",
        ),
    ],
)
def test_bad_input_names_its_cause(make, words):
    with pytest.raises(PuzzleError, match=words):
        make()


@given(any_crowds)
def test_a_puzzle_comes_back_from_json_and_pickles(puzzle):
    for copy in (penguins.loads(penguins.dumps(puzzle)), pickle.loads(pickle.dumps(puzzle))):
        assert copy == puzzle and copy.id == puzzle.id


@given(any_crowds, any_crowds)
def test_only_equal_puzzles_share_an_id(one, other):
    assert (one.id == other.id) == (one == other)


@given(any_crowds, st.text("DLRU", max_size=12))
def test_replay(puzzle, keys):
    history, played = oracle.history(puzzle, keys), penguins.replay(puzzle, keys)
    positions = list(zip(*played.paths, strict=True))
    assert len(positions) == len(history)
    if history[-1] is None:
        assert played.lost.index == len(history) - 2 and not played.solved
        assert positions[:-1] == history[:-1]
        assert (played.lost.penguin, played.lost.position) in oracle.walkers(puzzle, positions[-1])
    else:
        assert positions == history and played.lost is None
        assert played.solved == oracle.finished(puzzle, history[-1])
    assert "<svg" in played._repr_svg_() and "iframe" in played.player()._repr_html_()


@given(any_crowds, st.text("DLRU", max_size=5))
def test_hints_and_verdicts(puzzle, keys):
    if (position := oracle.history(puzzle, keys)[-1]) is not None:
        rest = oracle.moves(puzzle, position)
        assert penguins.analyze(puzzle).hint(position) == (rest and rest[0])
    assert bool(penguins.check(puzzle, keys)) == (keys == oracle.moves(puzzle))
    assert penguins.check(puzzle, penguins.solve(puzzle))
    assert (penguins.analyze(puzzle).reason is None) == (oracle.moves(puzzle) is not None)


def test_a_loss_names_the_first_walker_and_blocked_names_the_crowd():
    crowd = Crowd(["...", "X.X"], [(0, 2), (0, 1), (0, 0)], [(1, 1)])
    played = penguins.replay(Puzzle([crowd]), "UDU")
    assert played.lost == (1, 0, (1, 0), "hole")
    assert played.blocked == [(0,), ()]
    assert "a walker of crowd 0 falls into the hole at (1, 0)" in str(
        penguins.check(played.puzzle, "UD")
    )


def test_a_crowd_of_two_meets_as_cheaply_as_two_penguins():
    puzzle = Puzzle([Crowd(["." * 80] * 80, [(0, 0), (20, 20)])], "meet")
    assert penguins.solve(puzzle, max_memory=1 << 26).moves == "L" * 20 + "U" * 20


def test_the_walkers_of_two_equal_crowds_are_told_apart_when_positions_are_counted():
    rows = ["..."]
    one, two = Crowd(rows, [(0, 0), (0, 2)]), [Crowd(rows, [(0, 0)]), Crowd(rows, [(0, 2)])]
    for members in ([one], two, [one, one]):
        puzzle = Puzzle(members, "meet")
        assert penguins.analyze(puzzle).reachable_count == sum(map(len, oracle.levels(puzzle)))


def test_penguins_who_are_alike_are_searched_as_a_crowd():
    crowd = gathering(7, seed=3)
    maze, starts = crowd.penguins[0].maze, sorted(crowd.penguins[0].starts)
    found = penguins.solve(
        Puzzle([Penguin(maze, start) for start in starts], "meet"), max_memory=1 << 24
    )
    assert (
        len(found.grids) == len(starts) > 30
        and found.moves == penguins.solve(crowd, engine="guided").moves
    )
    automata = [Automaton(cerny(12), start, [1]) for start in range(12)]
    assert penguins.solve_automata(automata, "ab", max_memory=1 << 24).steps == 11**2


def test_more_members_than_a_position_has_places_for():
    floor = sorted(Crowd(ROOM).starts)
    few = [Penguin(ROOM, start, goal, at_goal="stay") for start in floor[:3] for goal in floor[-2:]]
    puzzle = Puzzle(few * 500)
    found, expected = penguins.solve(puzzle), oracle.solve(Puzzle(few))
    assert found == (*expected[:2], expected[2] * 500)
    assert penguins.analyze(puzzle).solo == penguins.analyze(Puzzle(few)).solo * 500
    assert penguins.loads(penguins.dumps(puzzle)) == puzzle
    assert found._repr_svg_().count('class="penguin"') == 12
    assert "2,988 more" in found._repr_svg_()
    (result,) = penguins.solve_many([puzzle])
    assert result.solution == found and result.record()["id"] == puzzle.id


def test_a_crowd_draws_as_one_board_with_a_sample_of_its_walkers():
    svg = penguins.replay(gathering(9), "DDRR")._repr_svg_()
    assert svg.count('class="board"') == 1
    assert svg.count('class="penguin"') == len(gathering(9).penguins[0].starts)
    large = Puzzle([Crowd(["." * 200] * 200)], "meet")
    assert len(penguins.replay(large, "DR" * 200)._repr_svg_()) < 5_000_000


def test_a_puzzle_of_automata():
    puzzle = AutomataPuzzle([Automaton(cerny(4), range(4))], "ab", finish="meet")
    found, analysis = penguins.solve(puzzle), penguins.analyze(puzzle)
    assert found == (9, "baaabaaab") and found.lower_bound == 9
    assert penguins.approximate(puzzle).steps == analysis.steps == 9
    assert (analysis.solution_count, analysis.reachable_count, analysis.solo) == (1, 15, (0,))
    assert [analysis.hint([states]) for states in ({0, 1}, [2], (0, 3))] == ["b", "", "a"]
    assert penguins.replay(puzzle, "ba").paths == ([{0, 1, 2, 3}, {1, 2, 3}, {2, 3, 0}],)
    assert penguins.check(puzzle, found) and penguins.check(puzzle, "baaa baaa b\n")
    kinds = [
        penguins.check(puzzle, answer).kind
        for answer in ("bD", "b", None, "a" + found.moves, (8, found.moves))
    ]
    assert kinds == ["bad-key", "does-not-arrive", "solvable", "not-shortest", "wrong-length"]
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_an_automaton_loses_in_a_state():
    puzzle = AutomataPuzzle([Automaton([[1, 0], [None, 0]], 0, [1])], "xy")
    played = penguins.replay(puzzle, "xxy")
    assert played.lost == (1, 0, 1, "table") and played.grids == ()
    assert "automaton 0 has no move in state 1" in penguins.check(puzzle, "xx").message


def test_a_large_gathering_gets_a_string_and_a_bound():
    puzzle = gathering(20)
    lengths = []
    for effort in (1, 3000, 30_000, 300_000):
        found, again = (penguins.approximate(puzzle, effort=effort, threads=n) for n in (1, 2))
        assert found == again and found.stats.states <= effort
        assert penguins.replay(puzzle, found.moves).solved and found.lower_bound < found.steps
        lengths.append(found.steps)
    assert lengths == sorted(lengths, reverse=True) and lengths[-1] < lengths[0] / 2


def many_mazes(seed, side, count):
    rng, members, corner = random.Random(seed), [], (side - 1, side - 1)
    while len(members) < count:
        maze = strategies.scatter(rng, side, side, 0.25, {(0, 0), corner})
        penguin = Penguin(maze, (0, 0), corner, at_goal="stay")
        members += [penguin] * (oracle.moves(Puzzle([penguin])) is not None)
    return Puzzle(members)


def test_one_string_for_many_mazes_shortens_with_effort():
    puzzle = many_mazes(1, 5, 2000)
    lengths = []
    for effort in (1, 100_000, 300_000):
        found, again = (penguins.approximate(puzzle, effort=effort, threads=n) for n in (1, 2))
        assert found == again and found.stats.states <= effort
        assert penguins.replay(puzzle, found.moves).solved and found.lower_bound < found.steps
        lengths.append(found.steps)
    # Beams alone stay above 90 keys here.
    assert lengths == sorted(lengths, reverse=True) and lengths[-1] < 70


def test_a_limit_keeps_the_best_string():
    with pytest.raises(LimitExceeded) as caught:
        penguins.solve(gathering(20), max_memory=1 << 20)
    assert caught.value.limit == "memory" and caught.value.best._replay.solved


def test_a_maze_in_two_parts_cannot_gather_however_large():
    assert (
        penguins.approximate(Puzzle([Crowd(["." * 60 + "#" + "." * 60] * 90)], "meet"), effort=1)
        is None
    )
