"""Automata from functions and arrays: their tables, their states, and keys that are words."""

import dataclasses
import enum
import os
import pickle
import subprocess
import sys
from collections import Counter
from itertools import islice

import numpy as np
import oracle
import pytest
import strategies
from hypothesis import assume, given, settings

import penguins
from own_rules.samples import HANDSHAKE, RESET, door_puzzle, shake
from penguins import AutomataPuzzle, AutomataSolution, Automaton, Game, PuzzleError, solve

from_rule = Automaton.from_rule
built_in = strategies.puzzles() | strategies.frozen(strategies.puzzles() | strategies.crowds())


def turn(state, key):
    return (state + (key == "a")) % 3


@settings(max_examples=60)
@given(built_in)
def test_a_whole_built_in_puzzle_as_one_function(puzzle):
    joint = from_rule(
        lambda position, key: oracle.press(puzzle, position, key),
        puzzle.order,
        start=oracle.starts(puzzle),
        goals=lambda position: oracle.finished(puzzle, position),
    )
    own, theirs = solve(AutomataPuzzle([joint], puzzle.order)), solve(puzzle)
    assert len(joint.states) == penguins.analyze(puzzle).reachable_count
    assert own == (theirs and theirs[:2])
    assert not own or own.paths[0] == list(zip(*theirs.paths, strict=True))


@settings(max_examples=60)
@given(built_in)
def test_each_built_in_walker_as_a_function(puzzle):
    assume(puzzle.finish == "goals" and not puzzle.solid)
    assume(all(member.at_goal != "together" for member in puzzle.penguins))
    automata = [
        from_rule(
            lambda here, key, member=member: oracle.walk(member, here, key),
            puzzle.order,
            goals=(lambda _: True) if oracle.is_blocker(member) else oracle.goals_of(member),
            board=member.maze,
            **{"starts" if oracle.is_crowd(member) else "start": start},
        )
        for member, start in zip(puzzle.penguins, oracle.starts(puzzle), strict=True)
    ]
    same = AutomataPuzzle(automata, puzzle.order)
    own, theirs = solve(same), solve(puzzle)
    assert own == (theirs and theirs[:2])
    assert not own or own.paths == theirs.paths
    if own and not any(set("~O") & set(str(member.maze)) for member in puzzle.penguins):
        assert own.grids == theirs.grids
    listings = [list(islice(penguins.analyze(each).solutions(), 9)) for each in (same, puzzle)]
    assert listings[0] == listings[1]


def test_step_is_called_once_for_each_reachable_state_and_key():
    calls, reports = Counter(), []

    def step(state, key):
        calls[state, key] += 1
        return None if key == "b" and state else turn(state, key)

    dial = from_rule(step, "ab", start=0, goals={2, "out of reach"}, progress=reports.append)
    assert calls == Counter((state, key) for state in range(3) for key in "ab")
    assert dial == Automaton([[1, 0], [2, None], [0, None]], 0, [2])
    assert (dial.states, reports[-1].states) == ((0, 1, 2), 3)
    assert Automaton(dial.table, dial.start, dial.goals).states == range(3)


def test_a_bar_counts_the_states(capsys):
    from_rule(turn, "ab", start=0, progress=True)
    assert "3 states" in capsys.readouterr().err


def test_the_table_is_the_same_in_every_process():
    program = """if True:
        import dataclasses, enum, penguins
        Colour = enum.Enum("Colour", "red green blue")
        Bag = dataclasses.make_dataclass("Bag", ["things"], frozen=True)
        words = {"one", "two", "three", "four", "five"}
        for starts in (
            words,
            {frozenset(word) for word in words},
            {*words, 1, (2, "x"), (2, None), *Colour, *(Bag(frozenset(word)) for word in words)},
        ):
            step = lambda state, key: min(filter(starts.__contains__, [frozenset("one"), "one"]))
            goals = ["two", frozenset("five"), Colour.blue, Bag(frozenset("four")), (2, None)]
            crowd = penguins.Automaton.from_rule(step, "a", starts=starts, goals=goals)
            print(penguins.AutomataPuzzle([crowd], "a").id)
    """
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "123"
    ]
    assert len({*runs}) == 1 and len(runs[0].split()) == 3


@pytest.mark.parametrize("name", ["step", "goals", "place"])
def test_an_exception_reaches_the_caller_with_a_note(name):
    def fail(state, key=None):
        raise KeyError("mine")

    functions = {"step": lambda state, key: state, "goals": bool, "place": tuple, name: fail}
    with pytest.raises(KeyError, match="mine") as caught:
        from_rule(keys="ab", start=(0, 0), board=["."], **functions)
    key = " and the key 'a'" * (name == "step")
    assert caught.value.__notes__ == [f"{name} was given the state (0, 0){key}"]


def stay(state, key):
    return state


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: from_rule(turn, "ab"), "either start"),
        (lambda: from_rule(turn, "ab", start=0, starts=[0]), "either start"),
        (lambda: from_rule(turn, "ab", starts="idle"), "starts must be a collection"),
        (lambda: from_rule(turn, "ab", starts=[]), "at least one start"),
        (lambda: from_rule(turn, "ab", starts=[0, None]), "None, which is no state"),
        (lambda: from_rule(stay, "ab", starts={object(), object()}), "give them as a list"),
        (lambda: from_rule(turn, "ab", start=[0, 0]), "must be hashable"),
        (lambda: from_rule(lambda s, k: [s], "ab", start=0), r"step\(0, 'a'\) is \[0\]"),
        (lambda: from_rule(lambda s, k: s + 1, "a", start=0, max_states=50), "max_states=50"),
        (lambda: from_rule(turn, "ab", start=0, max_states=2), "max_states=2"),
        (lambda: from_rule(turn, "ab", start=0, max_states=None), "max_states must be"),
        (lambda: from_rule({}, "ab", start=0), "step must be a function"),
        (lambda: from_rule(turn, ["go on", "b"], start=0), "a key holds none"),
        (lambda: from_rule(turn, "ab", start=0, goals=2), r"such as \[2\]"),
        (lambda: from_rule(stay, "a", start=(0, 1), goals=(0, 1)), r"write \[\(0, 1\)\]"),
        (lambda: from_rule(turn, "ab", start=0, place=abs), "give a board"),
        (lambda: from_rule(turn, "ab", start=0, board=["."]), "state 0: the cell must be"),
        (lambda: from_rule(stay, "a", start=(0, 1), board=["."]), "off the board"),
        (lambda: from_rule(stay, "a", start=(0, 0), board="\n."), "first row is row 0"),
        (lambda: from_rule(stay, "a", start=(0, 0), board=[[0, 1]]), "rows of characters"),
        (lambda: AutomataPuzzle([from_rule(turn, "ab", start=0)], "ba"), "made for the keys 'ab'"),
        (lambda: AutomataPuzzle([from_rule(turn, "ab", start=0)], "ab"), 'finish="meet"'),
        (lambda: AutomataPuzzle([Automaton([[0]], 0)], "a"), 'finish="meet"'),
        (
            lambda: AutomataPuzzle(
                [from_rule(turn, "ab", start=at) for at in (0, 1)], "ab", "meet"
            ),
            "needs equal states.* as starts",
        ),
        (lambda: Automaton(np.zeros((2, 2)), 0), r"table.astype\(int\)"),
        (lambda: Automaton(np.array([[0], [-1]]), 0), r"table\[1\]\[0\] is -1.*Write None"),
        (lambda: Automaton([[0], [-1]], 0), "Write None"),
        (lambda: Automaton(np.array([[2**32]]), 0), "states are 0 to 0"),
        (lambda: Automaton(np.array([[False]]), 0), "is False"),
    ],
)
def test_bad_input_names_its_cause(make, words):
    with pytest.raises(PuzzleError, match=words):
        make()


def test_exactly_max_states_are_allowed_and_goals_may_be_empty_or_out_of_reach():
    for goals in ([], [7], lambda state: False):
        dial = from_rule(turn, "ab", start=0, goals=goals, max_states=3)
        assert solve(AutomataPuzzle([dial], "ab")) is None


def test_arrays_of_any_layout_and_the_advice_about_them():
    table = np.array([[1, 2], [-1, 0], [2, 2]])
    expected = Automaton([[1, 2], [None, 0], [2, 2]], [0, 2], [1])
    with np.errstate(invalid="ignore"):
        from_floats = np.ma.masked_invalid(np.where(table < 0, np.nan, table)).astype(int)
    for array in (np.ma.masked_less(table, 0), np.where(table < 0, None, table), from_floats):
        assert Automaton(array, np.array([2, 0, 2]), np.array([1])) == expected
    whole = abs(table)
    for array in (np.asfortranarray(whole), whole.astype(">u2"), whole.repeat(2, 1)[:, ::2]):
        assert Automaton(array, 0).table == ((1, 2), (1, 0), (2, 2))
    assert Automaton(np.ma.masked_all((1, 1), int), 0).table == ((None,),)


def test_paths_losses_hints_and_positions_speak_in_states():
    solution = solve(HANDSHAKE)
    assert solution == (2, ("SYN", "ACK")) and solution.puzzle is HANDSHAKE
    assert (solution.paths, solution.grids) == ((["closed", "waiting", "open"],), ())
    assert solution.stats.states > 0
    assert penguins.replay(HANDSHAKE, ["RST", "ACK"]).lost == (1, 0, "closed", "table")
    analysis = penguins.analyze(HANDSHAKE)
    assert [analysis.hint([state]) for state in ("closed", "waiting", "open")] == ["SYN", "ACK", ""]
    assert (list(analysis.solutions()), analysis.distances) == ([("SYN", "ACK")], ((2, 1, 0),))
    with pytest.raises(PuzzleError, match="automaton 0: the position is 0, which is none"):
        analysis.hint([0])
    hopeless = AutomataPuzzle([from_rule(shake, ["RST"], start="closed", goals=[])], ["RST"])
    assert "cannot reach any goal from 'closed'" in penguins.analyze(hopeless).reason


def test_a_game_of_words():
    game = Game(HANDSHAKE)
    assert (game.moves, game.hint(), game.remaining) == ((), "SYN", 2)
    game.press(["SYN", "RST"])
    game.undo()
    assert (game.moves, game.positions, game.hint()) == (("SYN",), ("waiting",), "ACK")
    game.press("ACK")
    assert game.solved and game.hint() == "" and pickle.loads(pickle.dumps(game)).solved
    with pytest.raises(PuzzleError, match="index 1 of the moves is 'FIN'"):
        game.press("SYN FIN")


@pytest.mark.parametrize(
    ("answer", "kind", "index"),
    [
        (["SYN", "ACK"], "correct", None),
        ("SYN ACK\n", "correct", None),
        ("2\nSYN ACK\n", "correct", None),
        ((2, ("SYN", "ACK")), "correct", None),
        ((3, ["SYN", "ACK"]), "wrong-length", None),
        (("SYN", "FIN"), "bad-key", 1),
        (["ACK"], "lost", 0),
        ([], "does-not-arrive", 0),
        ("RST SYN ACK", "not-shortest", 0),
        (None, "solvable", None),
        ("-1\n", "solvable", None),
    ],
)
def test_checking_words(answer, kind, index):
    assert penguins.check(HANDSHAKE, answer)[:2] == (kind, index)


def test_checking_keys_that_are_digits():
    counter = from_rule(lambda n, key: (2 * n + int(key)) % 8, "01", start=0, goals=[5])
    puzzle = AutomataPuzzle([counter], "01")
    for answer in ("101", "1\n01", "3\n101\n", ["1", "0", "1"], solve(puzzle)):
        assert penguins.check(puzzle, answer), answer


def test_a_board_is_marked_where_the_walker_stood():
    assert solve(door_puzzle()).grids == (["AA#A", "#AAA", "AA#."],)


def test_states_boards_and_names_count_for_neither_equality_nor_the_id():
    puzzle = door_puzzle()
    (hero,) = puzzle.automata
    plain = AutomataPuzzle([Automaton(hero.table, hero.start, hero.goals)], "DLRU", name="other")
    assert (plain, hash(plain), plain.id) == (puzzle, hash(puzzle), puzzle.id)
    table = [[1, 0], [0, 0]]
    others = [
        AutomataPuzzle([Automaton(table, start, goals)] * count, keys, finish)
        for start in (0, 1, [0], [0, 1])
        for goals in ([], [1])
        for count in (1, 2)
        for keys in ("ab", "ba", ["a", "bb"], ["ab", "b"])
        for finish in ("goals", "meet")
    ]
    assert len({other.id for other in others}) == len({*others}) == len(others)


def test_ids_never_change():
    assert [HANDSHAKE.id, RESET.id] == ["p49385812bf9bcd702dae", "p8af9188206355e169565"]


class Side(enum.Enum):
    LEFT, RIGHT = 0, 1


@dataclasses.dataclass(frozen=True)
class Lamp:
    side: Side


def test_pickles_keep_states_boards_and_names():
    solution = solve(door_puzzle())
    stored = pickle.dumps(solution)
    copy = pickle.loads(stored)
    assert b"penguins._" not in stored and copy.puzzle.name == "door"
    assert (copy.paths, copy.grids, copy.stats) == (solution.paths, solution.grids, solution.stats)
    lamp = from_rule(lambda state, key: Lamp(Side.RIGHT), "a", start=Lamp(Side.LEFT))
    assert pickle.loads(pickle.dumps(lamp)).states == (Lamp(Side.LEFT), Lamp(Side.RIGHT))


def test_a_solution_shows_an_unproved_bound_and_may_lack_its_puzzle():
    near = penguins.approximate(next(penguins.generate("automaton", 1, seed=1, size=150)), effort=9)
    assert repr(near).endswith(f", lower_bound={near.lower_bound})")
    bare = pickle.loads(pickle.dumps(AutomataSolution(1, "a")))
    assert (bare.puzzle, bare.stats, bare._repr_svg_()) == (None, None, None)
    with pytest.raises(PuzzleError, match="replay"):
        _ = bare.paths
