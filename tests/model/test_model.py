"""Mazes, penguins, puzzles and automata as values: what they accept and what they refuse."""

import copy
import io
import itertools
import re

import numpy as np
import oracle
import pytest

from penguins import Automaton, Maze, Penguin, Puzzle, PuzzleError, solve, solve_automata

ROWS = ("..#.", ".#..", "....")
WALLS = [[int(cell == "#") for cell in row] for row in ROWS]
OPEN = Maze(["...", "..."])


def refused(words):
    return pytest.raises(PuzzleError, match=re.escape(words))


def walker(start=(0, 0), goal=(1, 2), maze=OPEN, **settings):
    return Penguin(maze, start, goal, **settings)


FORMS = {
    "list": lambda: list(ROWS),
    "tuple": lambda: ROWS,
    "newlines": lambda: [row + "\n" for row in ROWS],
    "crlf": lambda: [row + "\r\n" for row in ROWS],
    "split": lambda: ("\n".join(ROWS) + "\n").split("\n"),
    "string": lambda: "\n".join(ROWS),
    "indented string": lambda: "\n" + "".join(f"    {row}\r\n" for row in ROWS) + "    ",
    "bytes": lambda: "\n".join(ROWS).encode("utf-8-sig"),
    "rows of bytes": lambda: [row.encode() for row in ROWS],
    "characters": lambda: [list(row) for row in ROWS],
    "characters with newlines": lambda: [list(row + "\r\n") for row in ROWS],
    "open file": lambda: io.StringIO("\n".join(ROWS)),
    "open file with a byte-order mark": lambda: io.StringIO("\ufeff" + "\n".join(ROWS)),
    "generator": lambda: (row for row in ROWS),
    "lazy rows": lambda: [map(int, row) for row in WALLS],
    "marked answer": lambda: [row.replace(".", "A", 1) for row in ROWS],
    "numbers": lambda: WALLS,
    "array": lambda: np.array(WALLS),
    "list of arrays": lambda: list(np.array(WALLS)),
    "array of rows": lambda: np.array(ROWS),
    "array of characters": lambda: np.array([list(row) for row in ROWS]),
    "maze": lambda: Maze(ROWS),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_a_grid_is_the_same_grid(form):
    assert Maze(form()).rows == ROWS
    assert solve(form(), form()) == oracle.solve(Puzzle.mirrored(ROWS, ROWS))


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQefdgFDO", "U1", "S1"])
def test_arrays_of_any_dtype(dtype):
    assert Maze.from_array(np.array(WALLS).astype(dtype)).rows == ROWS


@pytest.mark.parametrize("form", ["list", "newlines", "split", "characters with newlines", "array"])
def test_the_callers_grid_is_not_changed(form):
    grid = FORMS[form]()
    solve(grid, grid)
    assert repr(grid) == repr(FORMS[form]())


def test_values_do_not_follow_later_changes_to_the_input():
    rows = list(ROWS)
    maze, solution = Maze(rows), solve(rows, rows)
    rows[1] = "####"
    assert maze.rows == ROWS
    assert solution.puzzle == Puzzle.mirrored(ROWS, ROWS)


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ([], "empty"),
        ("", "empty"),
        ([[], []], "empty"),
        (np.zeros((0, 3)), "empty"),
        (["..", "."], "row 1 has 1 cell, but row 0 has 2"),
        (["..", "", ".."], "row 1 has 0 cells"),
        (["..", ".x"], "row 1, column 1: 'x'"),
        (["..", ". "], "row 1, column 1: ' '"),
        (["..", ".\0"], "row 1, column 1: '\\x00'"),
        (["..", ".\ud800"], "row 1, column 1: '\\ud800'"),
        ([[0, 0], [0, 2]], "row 1, column 1 is 2"),
        ([[0, None]], "row 0, column 1 is None"),
        ([[".", ".."]], "row 0, column 1 is '..'"),
        ([[[0]]], "row 0, column 0 is [0]"),
        ([0, 1], "row 0 is 0"),
        ([{0, 1}], "row 0 is {0, 1}"),
        ([{0: 1, 1: 0}], "row 0 is {0: 1, 1: 0}"),
        (np.zeros((2, 2, 2)), "2 dimensions, not 3"),
        ({"..", ".#"}, "a maze is a list of rows"),
        (7, "a maze is a list of rows"),
    ],
)
def test_a_bad_grid_is_refused_with_its_place_and_side(grid, words):
    with refused(words):
        Maze(grid)
    with refused(words) as caught:
        solve(ROWS, grid)
    assert str(caught.value).startswith("right penguin")


@pytest.mark.parametrize("shape", [(10**5, 10**5), (10**12,), (10**12, 0)])
def test_a_huge_array_is_refused_before_it_is_copied(shape):
    huge = np.broadcast_to(False, shape)
    for grid in (huge, [huge]):
        with refused("limit"):
            Maze(grid)


def test_endless_rows_are_refused():
    with refused("limit"):
        Maze(itertools.repeat("." * 4096))


def test_fences_are_a_set_of_unordered_pairs():
    across, down = ((0, 0), (0, 1)), ((0, 2), (1, 2))
    maze = Maze(ROWS, [across, down])
    same = Maze(ROWS, np.array([down[::-1], across, across[::-1]]))
    assert maze == same and hash(maze) == hash(same)
    assert same.fences == {across, down}
    assert Maze(Maze(ROWS, [across]), [down]) == maze
    assert len({maze, Maze(ROWS), Maze(ROWS, [across]), Maze(ROWS, [down])}) == 4


@pytest.mark.parametrize(
    ("fence", "words"),
    [
        (((0, 0), (1, 1)), "not neighbours"),
        (((0, 0), (0, 0)), "not neighbours"),
        (((0, 3), (1, 0)), "not neighbours"),
        (((0, 3), (0, 4)), "(0, 4) is off the board"),
        ((0, 1), "(row, column)"),
        (((0, 0),), "a pair of cells"),
    ],
)
def test_a_bad_fence_is_named(fence, words):
    with refused(words) as caught:
        Maze(ROWS, [((0, 0), (0, 1)), fence])
    assert "fence 1" in str(caught.value)


@pytest.mark.parametrize(("name", "letters"), oracle.CONTROLS.items())
def test_named_controls_equal_their_letters(name, letters):
    named, spelled = walker(controls=name), walker(controls=letters)
    assert (named.controls, spelled.controls) == (name, letters)
    assert named == spelled and hash(named) == hash(spelled)
    assert Puzzle([named]).id == Puzzle([spelled]).id


def test_the_name_is_no_part_of_the_value():
    plain, named = Puzzle([walker()]), Puzzle([walker()], name="first")
    assert (plain, hash(plain), plain.id) == (named, hash(named), named.id)
    assert copy.deepcopy(named).name == "first"


def test_every_setting_counts_for_equality_and_id():
    other = walker((0, 1), (1, 1))
    firsts = [
        walker(),
        walker(start=(1, 0)),
        walker(goal=(1, 0)),
        walker(controls="flip"),
        walker(at_goal="stay"),
        walker(maze=["...", "#.."]),
        walker(maze=["...", "...", "..."]),
        walker(maze=Maze(OPEN, [((0, 0), (0, 1))])),
        walker(maze=Maze(OPEN, [((0, 0), (1, 0))])),
    ]
    puzzles = [Puzzle([first, other]) for first in firsts] + [Puzzle([other, walker()])]
    for setting in ({"finish": "cover"}, {"solid": True}, {"order": "URLD"}):
        puzzles.append(Puzzle([walker(), other], **setting))
    assert all(one != another for one, another in itertools.combinations(puzzles, 2))
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    assert all(re.fullmatch("[a-z][0-9a-f]{16,}", puzzle.id) for puzzle in puzzles)


def test_mirrored_is_the_contests_puzzle_at_any_size():
    by_hand = Puzzle([Penguin(ROWS, (2, 3), (0, 3)), Penguin(OPEN, (1, 0), (0, 0), "mirror")])
    for puzzle in (Puzzle.mirrored(ROWS, OPEN), solve(ROWS, OPEN.rows).puzzle):
        assert (puzzle, hash(puzzle), puzzle.id) == (by_hand, hash(by_hand), by_hand.id)


@pytest.mark.parametrize(
    ("value", "names"),
    [
        (OPEN, "rows shape fences"),
        (walker(), "maze start goal controls at_goal"),
        (Puzzle([walker()]), "penguins finish solid order name id"),
        (Automaton([[0]], 0, [0]), "table start goals"),
    ],
)
def test_values_are_immutable(value, names):
    for name in names.split():
        hash(getattr(value, name))  # A list or a set could be changed in place.
    for name in [*names.split(), "colour"]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"start": (2, 0)}, "the start (2, 0) is off the board"),
        ({"goal": (0, 3)}, "the goal (0, 3) is off the board"),
        ({"start": (0.0, 0)}, "whole numbers"),
        ({"start": (0, 0, 0)}, "(row, column)"),
        ({"start": {0, 1}}, "(row, column)"),
        ({"controls": "DDRU"}, "controls must be"),
        ({"controls": ["same"]}, "controls must be"),
        ({"at_goal": "stop"}, "at_goal must be"),
    ],
)
def test_a_bad_penguin_is_refused(settings, words):
    with refused(words):
        walker(**settings)


SECOND = walker((0, 1), (1, 1))
ELSEWHERE = Maze(OPEN, [((0, 0), (0, 1))])
COVER, MEET, SOLID = {"finish": "cover"}, {"finish": "meet"}, {"solid": True}


@pytest.mark.parametrize(
    ("flock", "rules", "words"),
    [
        ([], {}, "at least one penguin"),
        ([walker()] * (2**20 + 1), {}, "at most 1,048,576"),
        ([walker(), OPEN], {}, "penguin 1 must be a Penguin"),
        (walker(), {}, "a list of Penguin"),
        ([walker()], {"finish": "all"}, "finish must be"),
        ([walker()], {"solid": "no"}, "solid must be"),
        ([walker()], {"order": "DLR"}, "order must be"),
        ([SECOND, walker(goal=None)], {}, "penguin 1 has no goal"),
        ([SECOND, walker(goal=None)], COVER, "penguin 1 has no goal"),
        ([SECOND, walker(goal=(1, 1))], COVER, "share the goal (1, 1)"),
        ([SECOND, walker(at_goal="stay")], COVER, "at_goal='stay'"),
        ([SECOND, walker(maze=ELSEWHERE)], COVER, "finish='cover' needs one maze"),
        ([walker()], MEET, "penguin 0 has a goal"),
        ([walker(goal=None, at_goal="together")], MEET, "at_goal='together'"),
        ([walker(goal=None), walker(goal=None, maze=ELSEWHERE)], MEET, "needs one maze"),
        ([walker(goal=None)], MEET | SOLID, "contradicts solid=True"),
        ([SECOND, walker(maze=ELSEWHERE)], SOLID, "solid=True needs one maze"),
        ([SECOND, walker(start=(0, 1))], SOLID, "share the start (0, 1)"),
        ([walker(maze=["...", "O.."])], SOLID, "no pits, but there is one at (1, 0)"),
    ],
)
def test_contradictory_settings_say_which(flock, rules, words):
    with refused(words):
        Puzzle(flock, **rules)


@pytest.mark.parametrize(
    ("flock", "rules"),
    [
        ([walker()] * 64, {}),
        ([walker()], SOLID),
        ([walker(goal=None)], MEET),
        ([SECOND, walker(maze=Maze(OPEN.rows))], COVER | SOLID),
        ([SECOND, walker(start=(0, 1))], COVER),
        ([SECOND, walker(goal=(1, 1))], SOLID),
        ([walker(maze=["...", "X.."], at_goal="stay")], SOLID),
    ],
)
def test_every_other_combination_is_allowed(flock, rules):
    puzzle = Puzzle(flock, **rules)
    assert solve(puzzle) == oracle.solve(puzzle)


def test_with_cells_edits_one_penguins_maze_and_keeps_the_rest():
    def make(rows):
        fenced = walker(maze=Maze(rows, ELSEWHERE.fences), controls="flip", at_goal="stay")
        return Puzzle([walker(maze=ELSEWHERE), fenced], order="ULRD", name="level")

    puzzle = make(OPEN.rows)
    edited = puzzle.with_cells({(0, 1): "#", (0, 2): "O", (1, 0): "X"}, penguin=1)
    assert (edited, edited.name) == (make([".#O", "X.."]), "level")
    assert puzzle == make(OPEN.rows)
    assert solve(edited) == oracle.solve(edited) != solve(puzzle)


@pytest.mark.parametrize("rules", [COVER, SOLID, MEET])
def test_with_cells_edits_everyones_maze_where_there_is_one(rules):
    flock = [walker(start, None if rules is MEET else start) for start in [(0, 0), (1, 1)]]
    edited = Puzzle(flock, **rules).with_cells({(0, 2): "#"}, penguin=1)
    assert [penguin.maze.rows for penguin in edited.penguins] == [("..#", "...")] * 2


@pytest.mark.parametrize(
    ("cells", "penguin", "words"),
    [
        ({(0, 1): "#"}, 0, "penguin 1: the start (0, 1) is on a wall"),
        ({(1, 0): "O"}, 0, "no pits"),
        ({(2, 0): "#"}, 0, "(2, 0) is off the board"),
        ({(1, 0): "##"}, 0, "must be one of"),
        ([(1, 0)], 0, "must be a dict"),
        ({}, 2, "from 0 to 1"),
        ({}, -1, "from 0 to 1"),
    ],
)
def test_with_cells_refuses_what_the_constructors_would(cells, penguin, words):
    with refused(words):
        Puzzle([walker(), SECOND], solid=True).with_cells(cells, penguin)


def test_automata_are_values():
    automaton = Automaton([[1, None], [0, 1]], 0, [1])
    same = Automaton(((np.int8(1), None), np.array([0, 1])), np.int64(0), {1})
    assert automaton == same and hash(automaton) == hash(same)
    assert (same.table, same.start, same.goals) == (((1, None), (0, 1)), 0, {1})
    assert automaton != Automaton(automaton.table, 0, [0, 1])


@pytest.mark.parametrize(
    ("table", "start", "goals", "words"),
    [
        ([], 0, [], "the table has 0 states"),
        ([[0] * 65], 0, [0], "table[0] has 65 keys"),
        ([[0, 0], [0]], 0, [0], "table[1] has 1 key,"),
        ([[0, 1]], 0, [0], "table[0][1] is 1"),
        ([[-1]], 0, [0], "table[0][0] is -1"),
        ([[2**32]], 0, [0], "table[0][0] is 4294967296"),
        ([[0.0]], 0, [0], "table[0][0] is 0.0"),
        ([[0]], 1, [0], "the start is 1"),
        ([[0]], 0, [-1], "a goal is -1"),
        ([[0]], 0, 0, "goals must be a list"),
        ([[0], [1]], 0, [True, False], "a goal is True"),
    ],
)
def test_no_index_can_leave_a_table(table, start, goals, words):
    with refused(words):
        Automaton(table, start, goals)


@pytest.mark.parametrize(
    ("count", "keys", "words"),
    [
        (0, "ab", "at least one automaton"),
        (2**20 + 1, "ab", "at most 1,048,576 automata"),
        (1, "abc", "a table for 2 keys, but there are 3"),
        (1, "aa", "both 'a'"),
        (1, ["up", ""], "a character or a word"),
        (1, {"a", "b"}, "keys must be a list"),
    ],
)
def test_keys_must_fit_the_automata(count, keys, words):
    with refused(words):
        solve_automata([Automaton([[0, 0]], 0, [0])] * count, keys)
