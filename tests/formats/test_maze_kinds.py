"""The kinds of text that hold one maze, as people save them and as they get damaged."""

import random

import pytest
import strategies
from hypothesis import given

from penguins import Maze, Penguin, Puzzle, PuzzleError, loads, loads_all
from penguins._text import limits

WALK = Puzzle([Penguin(["#####", "#...#", "#.#..", "#####"], (2, 1), (2, 4))])
ROOMS = Maze(["...", "..."], [((0, 0), (1, 0)), ((0, 1), (0, 2))])
THROUGH_ROOMS = Puzzle([Penguin(ROOMS, (0, 0), (1, 2))])
DIGITS = ["11111", "10001", "1S10G", "11111"]


def digits(between, rows=DIGITS):
    return "\n".join(map(between.join, rows))


KINDS = {
    "dots": ("#####\n#...#\n#S#.G\n#####", WALK),
    "spaces": ("#####\n#   #\n#A# B\n#####", WALK),
    "Pac-Man": ("%%%%%\n%   %\n%P% .\n%%%%%", WALK),
    "own letters": ("@=wall m=start c=goal\n@@@@@\n@   @\n@m@ c\n@@@@@", WALK),
    "ones for walls": ("1=wall\n11111\n1   1\n1S1 G\n11111", WALK),
    "zeros for walls": (
        "0=wall 1=floor\n" + digits(",", ["00000", "01110", "0S01G", "00000"]),
        WALK,
    ),
    **{f"digits {each!r}": (digits(each), WALK) for each in ("", " ", ",", ", ", ";", "\t", "  ")},
    "quoted digits": ("\n".join('"' + '","'.join(row) + '",,' for row in DIGITS), WALK),
    "MovingAI": (
        "S=start G=goal\ntype octile\nheight 4\nwidth 5\nmap\n@@@@@\n@...@\n@ST.G\n@@@@@",
        WALK,
    ),
    "+-+": ("+-+-+-+\n    | |\n+-+ + +\n|\n+---+-+", THROUGH_ROOMS),
    "+--+": ("+--+--+--+\nS     |  |\n+--+  +  +\n|        |\n+--+--+G +", THROUGH_ROOMS),
    "o---o": (
        "o---o---o---o\n| S     |   |\no---o   o   o\n|          G|\no---o---o---o",
        THROUGH_ROOMS,
    ),
}
TITLES = ["Maze 1", "maze1.txt", "# my maze", "### Maze", "100% fun", "4 5", "5 4", "2", "n=4 m=5"]
AROUND = ["{}", "\n \n{}\n\n", "```text\n{}\n```", "Hard\n\n```\n{}\n```\n", "~~~\n{}\n~~~"]
AROUND += [title + "\n{}" for title in TITLES]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("around", AROUND)
def test_every_kind_reads_alike_however_it_is_saved(maze_of, kind, around):
    text, puzzle = KINDS[kind]
    for end, encoding in [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("  \n", "utf-16")]:
        saved = around.format(text).replace("\n", end).encode(encoding)
        assert loads(saved) == puzzle
        assert maze_of(saved) == puzzle.penguins[0].maze


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"MovingAI"}))
def test_titles_divide_mazes_and_settings_apply(maze_of, kind):
    text, puzzle = KINDS[kind]
    text = text.replace("A", "S").replace("B", "G")
    both = f"The first maze\n{text}\n\nThe other maze\norder=URLD\n{text}"
    found = [(each.name, each.order, each.penguins) for each in loads_all(both)]
    assert found == [
        ("The first maze", "DLRU", puzzle.penguins),
        ("The other maze", "URLD", puzzle.penguins),
    ]
    with pytest.raises(PuzzleError, match=r"line \d+ starts a second grid"):
        maze_of(both)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("S.\n..\n.E", ["..", "..", ".."]),
        ("#####\n     \n#####", ["#####", ".....", "#####"]),
        ("###\n\n\n#\n###", ["###", "...", "...", "#..", "###"]),
        ("# #\n# #", ["#.#", "#.#"]),
        ("  #\n###", ["..#", "###"]),
        (" S\n# #\nG", ["...", "#.#", "..."]),
        ("#O~\n X#", ["#O~", ".X#"]),
        ("  ###\n  #A#", ["###", "#.#"]),
        ("Easy\n\n###\n#X#", ["###", "#X#"]),
        ("%%%\n. .\n%P%", ["###", "...", "#.#"]),
        ("01\n10", [".#", "#."]),
        ("0 1", [".#"]),
        ("Version 1.0\n1.0,0.0,1.0\n0.0,0.0,1.0", ["#.#", "..#"]),
        ("1.000e+00 0.000e+00\n0.000e+00 0.000e+00", ["#.", ".."]),
        ("S,1.0,0\n1,0.0,G", [".#.", "#.."]),
        ("1,1E+00\n0,0E+00", ["##", ".."]),
        ("#####\n\n101\n001\n100", ["#.#", "..#", "#.."]),
        ("0,1,2,3,4\n1,0,1,0,0", ["#.#.."]),
        ("1\n0\n1", ["#", ".", "#"]),
        ("3 2\n1 0 1\n0 0 1", ["#.#", "..#"]),
        ("10 2\n1010101010\n0000011111", ["#.#.#.#.#.", ".....#####"]),
        ("10\n1010101010\n0000011111", ["#.#.#.#.#.", ".....#####"]),
        ("c1,c2,c3\n1,0,1\n,,\n0,0,1\n,,", ["#.#", "..#"]),
        ("+-+-+\n\n+ +-+", [".."]),
        ("  +---+---+\n  | X  ### \n  +---+---+", ["X#"]),
    ],
)
def test_the_rows_of_a_maze(maze_of, text, rows):
    assert maze_of(text) == Maze(rows)


def test_a_legend_can_make_spaces_floor_beside_dots(maze_of):
    assert maze_of("####\n#. #\n####", legend={" ": "floor"}) == Maze(["####", "#..#", "####"])


def test_each_dot_of_pac_man_is_a_goal():
    (crowd,) = loads("%%%%%\n%.P.%\n%%%%%").penguins
    assert (crowd.starts, crowd.goals) == ({(1, 2)}, {(1, 1), (1, 3)})


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("####\n#\n  ##\n####", (2, 0), (1, 3)),
        ("# #\n# #", (0, 1), (1, 1)),
        ("1011\n1000\n1111", (0, 1), (1, 3)),
        ("+-+-+\n|\n+ + +\n    |\n+-+-+", (1, 0), (0, 1)),
        ("+-+ +\n|   |\n+ + +\n|   |\n+ +-+", (0, 1), (1, 0)),
        ("3 4\n" + digits(" ", ["1011", "1001", "1101"]), (0, 1), (2, 2)),
        ("4 3\n" + digits(" ", ["101", "101", "101", "101"]), (0, 1), (3, 1)),
    ],
)
def test_an_unmarked_maze_is_walked_between_its_openings(text, start, goal):
    (penguin,) = loads(text).penguins
    assert (penguin.start, penguin.goal) == (start, goal)


@pytest.mark.parametrize("text", ["1 1\n0 0", "1 1 0 0", "2 1\n0 0\n0 0", "10\n1\n" + "0\n" * 20])
def test_bwinf_of_only_zeros_and_ones_is_still_bwinf(text):
    assert [penguin.at_goal for penguin in loads(text).penguins] == ["stay", "stay"]


def drawn_with_posts(maze, pitch):
    (height, width), inside = maze.shape, pitch - 1
    lines = ["+" + ("-" * inside + "+") * width]
    for r, row in enumerate(maze.rows):
        right = ["|" if ((r, c), (r, c + 1)) in maze.fences else " " for c in range(width - 1)]
        rooms = (cell.replace(".", " ").center(inside) for cell in row)
        lines.append("|" + "".join(map(str.__add__, rooms, [*right, "|"])))
        below = (r == height - 1 or ((r, c), (r + 1, c)) in maze.fences for c in range(width))
        lines.append("+" + "".join(" -"[is_fence] * inside + "+" for is_fence in below))
    return "\n".join(lines)


@given(strategies.seeds)
def test_any_maze_reads_back_from_posts_and_fences(maze_of, seed):
    rng = random.Random(seed)
    maze, _ = strategies.random_maze(rng, 6, "#OX~", 1)
    assert maze_of(drawn_with_posts(maze, rng.randint(2, 5))) == maze


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#####\n#S ?#\n###G#", "line 2, column 4: '[?]' is not a cell .* --legend"),
        ("##?##\n#S G#\n#####", "line 1, column 3: '[?]'"),
        ("#####\n#S G#\n#x x#", "line 3, column 2: 'x'"),
        ("#####\n#   #\n#####", "lines 1 to 3: .* not exactly two openings. Mark a start"),
        ("#  #\n#  #\n####", "not exactly two openings"),
        ("%%%%%\n%Po.%\n%%%%%", "line 2, column 3: 'o'"),
        ("1,1,1\n0,2,0\n1,1,1", "line 2, column 3: '2' .* --legend"),
        ("2,2,2\n0,0,0\n1,1,1", "line 1, column 1: '2'"),
        ("1111\n0000\n1m1c", "line 3, column 2: 'm'"),
        ("1,,,,1\n1,0,0,0,1\n1,1,1,0,1", "line 1, cell 2"),
        ("1,1,1\n0,,0\n1,1,1", "line 2, cell 2 is empty"),
        ("NaN,1,1\n0,0,0\n1,1,1", "line 1, cell 1: .* found 'NaN'"),
        ("1.0,0.5,1.0\n0.0,0.0,0.0\n1.0,1.0,1.0", "line 1, cell 2: .* found '0.5'"),
        ("1,10,1\n0,0,0\n1,1,1", "line 1, cell 2: .* found '10'"),
        ("1 1 1\n0 0 0\n1 1", "line 3 has 2 cells, expected 3"),
        ("3 3\n1 1 1\n0 0\n1 1 1", "line 3 has 2 cells, expected 3"),
        ("111\n000\n\n111\n000", "2 blocks may be .* or 2 puzzles"),
        ("111\n\n000\n111\n000", "2 blocks may be .* or 2 puzzles"),
        ("1.0 0.0 1.0\n1.0 0.00\n1.0 0.0 1.0", "line 2 has 2 cells"),
        ("XXXXX\nXS GX\nXXXXX", "line 2 has .* --legend X=wall"),
        ("#####\n#S G#\n#...#", "line 2 has .* --legend ' =floor'"),
        ("+-+\n|S|\n| |\n+ +\n|G|\n| |\n+-+", "line 3, column 1: expected a line of posts"),
        ("+-+-+\n|b c|\n+-+-+", "line 2, column 2: 'b' .* --legend"),
        ("+-+-+\nb   |\n+-+-+", "line 2, column 1: 'b' .* --legend"),
        ("+--+--+\n|SG   |\n+--+--+", "line 2, column 3: a room holds one character"),
        ("+-+-+\n| S |\n+-+-+", "line 2, column 3: expected '[|]' or ' '"),
        ("+-+-+\n|S G|\n+-+", "line 3, column 4: the line of posts ends"),
        ("+-+-+\n|S G| x\n+-+-+", "line 2, column 7: 'x' is outside"),
        (" S\n+ +-+\n|  G|\n+-+-+", "line 1, column 2: 'S' is outside"),
        ("+-+-+\n|S G|\n+-+-+\n|   |", "line 4, column 1: the maze must end in a line of posts"),
        ("+-+\n|S|\n+ +\n| |\n|G|\n+-+", "line 5, column 1: expected a line of posts"),
        ("+--+\n|S |\n+- +\n|G |\n+--+", "line 3, column 3: a fence must reach"),
        ("+-+\n|S|\n+-+\n\n+-+\n|G|\n+-+", "lines 1 to 3: the maze has no goal"),
    ],
)
def test_damage_is_named(text, words):
    with pytest.raises(PuzzleError, match=words):
        loads(text)


@pytest.mark.parametrize("kind", KINDS)
def test_the_limit_on_cells_holds_for_every_kind(maze_of, monkeypatch, kind):
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    for read in (loads, maze_of):
        with pytest.raises(PuzzleError, match="past the limit"):
            read(KINDS[kind][0])


def test_a_setting_that_looks_like_a_row_is_no_maze(tmp_path):
    text, legend = "finish=%" + "c" * 20, {"c": "goal"}
    (path := tmp_path / "maze.txt").write_text(text)
    with pytest.raises(PuzzleError, match="line 1: finish must be"):
        loads_all(text, legend=legend)
    with pytest.raises(PuzzleError, match="line 1: finish must be"):
        Maze.load(path, legend=legend)


def test_empty_lines_are_not_padded_past_the_limit():
    with pytest.raises(PuzzleError, match="100002 x 100000 cells is past the limit"):
        loads("#" * 100_000 + "\n" * 100_001 + "#")


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"MovingAI"}))
@pytest.mark.parametrize(("marks", "column"), [(" S", 2), ("G  G", 1), ("GGG", 1), ("  SSG", 3)])
def test_marks_outside_the_maze_are_refused(kind, marks, column):
    text, _ = KINDS[kind]
    below = text.count("\n") + 3
    for number, whole in ((1, f"{marks}\n\n{text}"), (below, f"{text}\n\n{marks}")):
        with pytest.raises(PuzzleError, match=f"line {number}, column {column}: '.' is outside"):
            loads(whole)


@pytest.mark.parametrize("rows", ["#.#\n#.#", "101\n101", "+ +-+\n|   |\n+-+ +", "\n# #\n# #"])
def test_a_mark_that_points_at_an_opening_is_not_passed_over(rows):
    with pytest.raises(PuzzleError, match=r"line 1(, column 1: 'G' is outside| has 1 cell)"):
        loads(f"G\n{rows}")


@pytest.mark.parametrize("kind", KINDS)
def test_a_word_made_of_marks_is_a_title(kind):
    text, puzzle = KINDS[kind]
    assert (loads(f"EGGS\n\n{text}"), loads(f"EGGS\n\n{text}").name) == (puzzle, "EGGS")


def test_a_size_is_a_title_even_if_its_digits_are_marks():
    (penguin,) = loads("2 3\n111\n203", legend={"2": "start", "3": "goal"}).penguins
    assert penguin == Penguin(["###", "..."], (1, 0), (1, 2))


def test_a_row_of_a_legends_digits_is_one_of_the_rows(maze_of):
    assert maze_of("1 1 1\n1 0 1\n2 2 2", legend={"2": "floor"}) == Maze(["###", "#.#", "..."])


@pytest.mark.parametrize("positions", ["0 1\n2 3", "1 1\n1 0"])
def test_positions_above_digits_are_no_rows(positions):
    rows = digits(" ", ["10111", "10001", "11101"])
    expected = Puzzle([Penguin(["#.###", "#...#", "###.#"], (0, 1), (2, 3))])
    assert loads(f"5 3\n{positions}\n{rows}", start=(0, 1), goal=(2, 3)) == expected


@pytest.mark.parametrize("kind", ["spaces", "Pac-Man", "+--+"])
def test_sizes_divide_mazes(kind):
    text, puzzle = KINDS[kind]
    text = text.replace("A", "S").replace("B", "G")
    assert loads_all(f"2\n4 5\n{text}\n4 5\n{text}\n0 0") == [puzzle] * 2


@pytest.mark.parametrize("kind", ["spaces", "Pac-Man", "digits ','"])
def test_a_title_in_a_box_is_no_maze_of_posts(kind):
    text, puzzle = KINDS[kind]
    assert loads(f"+---------+\n| My maze |\n+---------+\n{text}") == puzzle


def test_the_border_may_have_bars_in_place_of_posts():
    assert loads("+--+--+--+\n|S    |  |\n|--+  +  |\n|       G|\n+--------+") == THROUGH_ROOMS
