"""Levels that people type: marks, settings and legends, and the text that a puzzle prints as."""

import random
import re

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import penguins
from penguins import Crowd, Maze, Penguin, Puzzle, PuzzleError, dumps, loads, loads_all

ROCK = "S.G G.S\n.#. ...\n... ..."


def ends(puzzle):
    return [
        (sorted(m.starts), sorted(m.goals)) if isinstance(m, Crowd) else (m.start, m.goal)
        for m in puzzle.penguins
    ]


def test_a_row_of_marks_is_no_title():
    puzzle = loads("G.S S.G\n.#. ...\n... ...")
    assert puzzle.penguins == (
        Penguin(["...", ".#.", "..."], (0, 2), (0, 0)),
        Penguin(["..."] * 3, (0, 0), (0, 2), "mirror"),
    )
    assert penguins.solve(puzzle).moves == "LL"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S.\n..\n.E", [((0, 0), (2, 1))]),
        ("Pg", [((0, 0), (0, 1))]),
        ("s . .\n. # e", [((0, 0), (1, 2))]),
        ("S .\n. G", [((0, 0), (1, 1))]),
        ("B..", [((0, 0), (0, 0))]),
        ("B.A", [((0, 2), (0, 0))]),
        ("BAA", [((0, 0), (0, 0))]),
        ("B.A\nS..", [([(0, 0), (1, 0)], [(0, 0)])]),
        ("SGG\n...", [([(0, 0)], [(0, 1), (0, 2)])]),
        ("\uff33\uff0e\uff27", [((0, 0), (0, 2))]),
        ("A.B B.A", [((0, 0), (0, 2)), ((0, 2), (0, 0))]),
        ("A. ..\n.. .B", [((0, 0), (0, 1)), ((1, 0), (1, 1))]),
        ("S. ..\n.. .G", [((0, 0), (0, 1)), ((1, 0), (1, 1))]),
        ("S . G   G . S", [((0, 0), (0, 2)), ((0, 2), (0, 0))]),
        ("S.G | GS", [((0, 0), (0, 2)), ((0, 1), (0, 0))]),
        ("height=2\nS.\n.G\n\n.S\nG.", [((0, 0), (1, 1)), ((0, 1), (1, 0))]),
        ("S.\n\n..\n\n.G", [((0, 0), (2, 1))]),
        ("S.G GS B.", [((0, 0), (0, 2)), ((0, 1), (0, 0)), ((0, 0), (0, 0))]),
        ("###\n#..\n..#\n###", [((2, 0), (1, 2))]),
        ("##.#\n...#\n####", [((0, 2), (1, 0))]),
        ("# . #\n# . #\n# . #", [((0, 1), (2, 1))]),
        ("finish=meet\n.. ..\n.. ..", [((1, 1), None), ((1, 0), None)]),
        ("finish=meet\nS.S", [([(0, 0), (0, 2)], [])]),
        ("~~ ~~\n~~ ~~", [((1, 1), (0, 1)), ((1, 0), (0, 0))]),
    ],
)
def test_starts_and_goals(text, expected):
    assert ends(loads(text)) == expected


def test_only_the_second_of_two_grids_is_mirrored():
    for count, expected in enumerate([["same"], ["same", "mirror"], ["same"] * 3], 1):
        assert [m.controls for m in loads("S.G " * count).penguins] == expected


@pytest.mark.parametrize("layout", ["{0}\n{1}", "{1}\n{0}", "{0}\n\n```\n{1}\n```", "{1}\n\n{0}"])
def test_settings_stand_above_or_below(layout):
    settings = "controls=flip,LDUR at_goal=stay\norder=URLD solid=False"
    puzzle = loads("Rock\n" + layout.format(settings, ROCK))
    rules = [(m.controls, m.at_goal) for m in puzzle.penguins]
    assert (rules, puzzle.order) == ([("flip", "stay"), ("LDUR", "stay")], "URLD")
    assert puzzle.name == "Rock"


def test_settings_and_legends_belong_to_one_level():
    text = "one\nS.x.G\nat_goal=stay x=wall\n\ntwo\n.=ice\nS.x.G\nlast\nS...G"
    found = [(p.name, p.penguins[0].at_goal, str(p.penguins[0].maze)) for p in loads_all(text)]
    assert found == [("one", "stay", "..#.."), ("two", "free", ".~#~."), ("last", "free", ".....")]


@pytest.mark.parametrize("title", ["n=3 m=2", "x=1", "Order: 2", "kind=ice", "Height: 3", "=="])
def test_other_lines_with_an_equals_sign_are_titles(title):
    assert loads(f"{title}\n{ROCK}") == loads(ROCK)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("controls same", "controls"),
        (" Controls  same, mirror ", "controls"),
        ("at goal stay", "at_goal"),
        ("finish meet", "finish"),
        ("solid yes", "solid"),
        ("order URLD", "order"),
        ("order: R,U,L,D", "order"),
        ("Order: U R L D", "order"),
    ],
)
def test_a_setting_without_its_equals_sign_is_no_title(line, name):
    with pytest.raises(PuzzleError, match=f"line 1: .* Write {name}=VALUE"):
        loads(f"{line}\n{ROCK}")
    puzzle = Puzzle(loads(ROCK).penguins, name=line)
    assert loads(str(puzzle)) == puzzle


@pytest.mark.parametrize("title", ["Solid 1", "Solid ice", "Finish line", "Order and chaos"])
def test_a_title_may_begin_with_the_name_of_a_setting(title):
    assert loads(f"{title}\n{ROCK}").name == title


def test_a_legend():
    expected = Puzzle([Penguin([".~#", "O.X"], (0, 0), (0, 1))])
    legend = {"m": "start", "c": "goal+ice", "|": "wall", "G": "pit", "=": "floor"}
    line = " ".join(f"{letter}={meaning}" for letter, meaning in legend.items())
    assert loads("mc|\nG=X", legend=legend) == loads(f"{line}\nmc|\nG=X") == expected
    assert loads(f"{line} m=wall\nmc|\nG=X", legend={"m": "start"}) == expected
    assert loads("S~h\nh=goal+hole at_goal=leave").penguins[0].maze == Maze([".~X"])
    assert loads("-- --\n-x --\n-- --", legend={"-": "floor", "x": "wall"}) == loads(
        ".. ..\n.# ..\n.. .."
    )


def test_height_divides_marked_rows():
    assert loads_all(f"{ROCK}\n{ROCK}", height=3) == [loads(ROCK)] * 2
    assert loads_all("height=1\n" + "S.G\n" * 4) == [loads("S.G S.G")] * 2
    assert loads("S.\n.G", height=2) == loads("S.\n.G")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S?G G.S\n.#. ...", "line 1, column 2: '[?]' is not a cell .* --legend"),
        ("... ...\nm.c c.m", "line 2, column 1: 'm'"),
        ("S.G G.S.\n.#. ...\n... ...", "line 1 has 3 \\+ 4 = 7 cells"),
        ("S.GG.S\n.#. ...\n... ...", "line 1 has 6 cells, expected 3 \\+ 3"),
        ("S..\n...", "lines 1 to 2: the maze has no goal. Mark a start with S"),
        ("S.G .G. S.G", "grid 2 has no start"),
        ("...\n...\n...", "one maze with no start or goal. Mark a start with S"),
        ("#..#\n#..#\n####", "Mark a start"),
        ("S. ..\n.. #.", "the right grid: the start \\(1, 0\\) is on a wall"),
        ("S.\n.G\n\n" * 4, "2 puzzles of stacked grids .*--height 2.* 4 puzzles"),
        ("height=2\n" + ROCK, "3 rows cannot be divided"),
        ("height=tall\n" + ROCK, "line 1: height must be"),
        (ROCK + "\ncontrols=same,same,same", "line 4: controls has 3 values for 2 grids"),
        ("controls=backwards\n" + ROCK, "line 1: controls must be"),
        ("at_goal=rest\n" + ROCK, "line 1: at_goal must be"),
        ("finish=soon\n" + ROCK, "line 1: finish must be"),
        ("solid=very\n" + ROCK, "line 1: solid must be"),
        ("order=UP\n" + ROCK, "line 1: order must be"),
        ("solid=true\n" + ROCK, "lines 2 to 4: solid=True needs one maze"),
        ("S....\n.....\nGG.", "line 3 has 3 cells, expected 5"),
        (".G\nS....\n.....", "line 1 has 2 cells, expected 5"),
        ("x=start+wall\n" + ROCK, "line 1: .* a start is on floor or ice"),
    ],
)
def test_an_error_names_the_place_and_the_cause(text, words):
    with pytest.raises(PuzzleError, match=words):
        loads_all(text)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"legend": "m=start"}, "legend must be a dict"),
        ({"legend": {"me": "start"}}, "single characters"),
        ({"legend": {"m": "lava"}}, "the meanings are"),
        ({"legend": {"m": None}}, "the meanings are"),
        ({"legend": {"m": "wall+ice"}}, "one kind of cell"),
        ({"legend": {"m": "goal+pit"}}, "a goal is on"),
        ({"encoding": "klingon"}, "unknown encoding"),
        ({"encoding": "utf-32"}, "no characters in this encoding"),
        ({"shape": 3}, "shape must be"),
        ({"shape": (0, 3)}, "shape must be"),
        ({"shape": (5000, 5000)}, "past the limit"),
    ],
)
def test_options_are_checked(options, words):
    with pytest.raises(PuzzleError, match=words):
        loads(ROCK.encode(), **options)


def test_an_encoding():
    assert loads(f"迷路\n{ROCK}".encode("shift_jis"), encoding="shift_jis").name == "迷路"


TITLES = ["Case #1", "maze1.txt", "EGGS", "e.g.", "P.S.", "# BOSS", "B", "1 1", "10 10", "1 0 1"]
TITLES += ["100% hard", "%%%%%%%%%", "+---+---+", "~~~~~~~~~", "~~~", "P1\n3 3", "GIF89a", "v1.2"]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("rows", [ROCK, "... ...\n.#. ...\n... ...", "AAA AAA\n#AA A##"])
def test_a_title_is_no_row_and_does_not_decide_the_kind(title, rows):
    assert loads(f"{title}\n{rows}") == loads(f"{rows}\n{title}") == loads(rows)


@pytest.mark.parametrize("rows", [["| .. | .. |"], ["| .. | .. |", "| #. | .# |"]])
def test_a_box_around_the_contests_text_is_no_maze_of_posts(rows):
    assert loads("\n".join(["+----+----+", *rows, "+----+----+"])) == loads("\n".join(rows))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("~~~text\nS..G\n~~~", ["...."]),
        ("Title\n~~~\n#  #\n~~~", ["#..#"]),
        ("~=ice\n~~~\nS.G\n~~~", ["~~~", "...", "~~~"]),
        ("~~~\nS~.G\n~~~", [".~.."]),
        ("~~~~\n.#..\n~~~~", ["~~~~", ".#..", "~~~~"]),
        ("~~~\nS.G", ["~~~", "..."]),
        ("~~~\nS~G\n~~~", ["~~~", ".~.", "~~~"]),
        ("~~~\nS.G\n~~~\n...\n~~~", ["~~~", "...", "~~~", "...", "~~~"]),
        ("~~~~\nS..G\n~~~~", ["~~~~", "....", "~~~~"]),
    ],
)
def test_tildes_are_a_code_fence_or_ice(maze_of, text, rows):
    assert maze_of(text) == Maze(rows)


@given(strategies.seeds)
def test_no_line_of_the_rows_shape_is_dropped(maze_of, seed):
    rng = random.Random(seed)
    widths = rng.choices(range(2, 7), k=rng.choice([1, 2, 3]))

    def line(letters):
        return " ".join("".join(rng.choices(letters, k=width)) for width in widths)

    lines = [
        line(rng.choice([".#", "SGEPBsge", ".SG", "#.OX~SG"])) for _ in range(rng.randint(1, 5))
    ]
    lines.insert(rng.randint(0, len(lines)), line("."))
    if len(widths) == 1:
        assert maze_of("\n".join(lines)).shape == (len(lines), widths[0])
    marked = [*lines, line("B")][:: rng.choice([1, -1])]
    no_pits = "\n".join(marked).translate(str.maketrans("OEPsge", "XGSSGG"))
    assert [m.maze.shape for m in loads(no_pits).penguins] == [(len(marked), w) for w in widths]

    damaged = "?." + line(".#SG?")[2:]
    if not re.search(r"\w{3}", damaged):
        number = rng.randint(1, len(lines) + 1)
        lines.insert(number - 1, damaged)
        with pytest.raises(PuzzleError, match=f"line {number}, column 1: '[?]'"):
            loads("\n".join(lines))


def test_a_puzzle_prints_as_it_is_typed():
    text = f"Round the rock\ncontrols=same,same at_goal=stay\n{ROCK}"
    assert str(loads(text)) == text
    icy = "g=goal+ice s=start+ice\ns~.\nS#g"
    assert str(loads(icy)) == icy


NAMES = ["", "Level 1", "S.G", "EGG", "...", "{", "solid=true", "1 0", "a\nb", "```", "\ud800"]
NAMES += ["B", "GG", "S G"]


@given(
    strategies.frozen(strategies.puzzles() | strategies.crowds())
    | strategies.puzzles()
    | strategies.crowds(),
    st.sampled_from(NAMES) | st.text(),
    st.booleans(),
)
def test_every_puzzle_reads_back_from_its_text(puzzle, name, keeps_fences):
    members = puzzle.penguins
    if not keeps_fences:
        members = [member._in(Maze(member.maze.rows)) for member in members]
    puzzle = Puzzle(members, puzzle.finish, puzzle.solid, puzzle.order, name)
    assert loads(str(puzzle)) == loads(str(puzzle).encode()) == puzzle


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle([Penguin(Maze([".."], [((0, 0), (0, 1))]), (0, 0), (0, 1))]),
        Puzzle([Penguin([".."], (0, 0), (0, 1))] * 100),
        Puzzle([Penguin([".", "."], (0, 0), (1, 0))] * 3),
        Puzzle([Crowd([".."], [(0, 0)], [(0, 1)])]),
        Puzzle([Penguin([".."], (0, 0), "anywhere")]),
        Puzzle([Penguin([".#."], (0, 0), (0, 2))] * 2),
        Puzzle.mirrored(["#~"], ["~#"]),
    ],
)
def test_what_rows_cannot_express_prints_as_json(puzzle):
    assert str(puzzle) + "\n" == dumps(puzzle)


@given(strategies.seeds)
def test_contest_text_with_ice_reads_back(tmp_path_factory, seed):
    rng = random.Random(seed)
    height, width = rng.randint(1, 3), rng.randint(2, 5)

    def side():
        return ["".join(rng.choices("~~~~#XO", k=width - 1)) + "~" for _ in range(height)]

    left, right = side(), [row[::-1] for row in side()]
    left[-1] = left[-1][:-1] + "."
    puzzles = [Puzzle.mirrored(left, right), loads(".. ..")] * 2
    path = tmp_path_factory.getbasetemp() / "icy.txt"
    penguins.dump_all(puzzles, path, format="contest")
    assert penguins.load_all(path) == puzzles
