"""A file gives the puzzle that was meant, or an error whose advice leads to it."""

import json
import random
import re
import shlex
from functools import partial

import numpy as np
import pytest
import strategies
from hypothesis import given, settings

import penguins
from penguins import Crowd, Maze, Penguin, Puzzle, PuzzleError, loads, loads_all
from penguins._cli.main import main

ROCK = "S.G G.S\n.#. ...\n... ..."


def corridors(seed):
    """A closed maze of corridors, with S in its first corner and G in its last."""
    rng = random.Random(seed)
    height, width = rng.randrange(7, 14, 2), rng.randrange(7, 14, 2)
    cells = [["#"] * width for _ in range(height)]
    cells[1][1], path = "S", [(1, 1)]
    while path:
        r, c = path[-1]
        around = [(r + 2, c), (r - 2, c), (r, c + 2), (r, c - 2)]
        if ways := [(y, x) for y, x in around if 0 < y < height and 0 < x < width]:
            ways = [(y, x) for y, x in ways if cells[y][x] == "#"]
        if not ways:
            path.pop()
            continue
        y, x = rng.choice(ways)
        cells[y][x] = cells[(r + y) // 2][(c + x) // 2] = "."
        path.append((y, x))
    cells[-2][-2] = "G"
    return ["".join(row) for row in cells]


def puzzle_of(rows):
    bare = [re.sub("[SG]", ".", row) for row in rows]
    return Puzzle([Penguin(bare, (1, 1), (len(rows) - 2, len(rows[0]) - 2))])


def spelled(rows, letters, between=""):
    """The letters are those for wall, floor, start and goal."""
    table = str.maketrans("#.SG", letters)
    return "\n".join(between.join(row.translate(table)) for row in rows)


def nested(rows, letters):
    return [list(row) for row in spelled(rows, letters).split("\n")]


def with_index(rows):
    lines = spelled(rows, "10SG", ",").split("\n")
    header = "," + ",".join(map(str, range(len(rows[0]))))
    return "\n".join([header, *(f"{at},{line}" for at, line in enumerate(lines))])


BY_LINES = {
    "dots": lambda rows: spelled(rows, "#.SG"),
    "spaced dots": lambda rows: spelled(rows, "#.SG", " "),
    "spaces": lambda rows: spelled(rows, "# SG"),
    "spaced walls": lambda rows: spelled(rows, "# SG", " "),
    "blocks": lambda rows: spelled(rows, "█ SG"),
    "Pac-Man": lambda rows: spelled(rows, "% P."),
    "digits": lambda rows: spelled(rows, "10SG"),
    "spaced digits": lambda rows: spelled(rows, "10SG", " "),
    "CSV": lambda rows: spelled(rows, "10SG", ","),
    "CSV of cells": lambda rows: spelled(rows, "#.SG", ";"),
    "CSV with empty floor": lambda rows: spelled(rows, "1 SG", ",").replace(" ", ""),
    "copied from a sheet": lambda rows: spelled(rows, "# SG", "\t").replace(" ", ""),
    "pandas": with_index,
}
AS_LISTS = {
    "printed rows": lambda rows: "\n".join(map(str, nested(rows, "# SG"))),
    "JSON strings": lambda rows: json.dumps(rows, indent=2),
    "JSON blocks": lambda rows: json.dumps(spelled(rows, "█ SG").split("\n")),
    "Python strings": lambda rows: f"maze = {rows!r}",
    "Python cells": lambda rows: (
        "grid = [\n" + "".join(f"  {r},  # row\n" for r in nested(rows, "# SG")) + "]"
    ),
    "a cell on each line": lambda rows: json.dumps(nested(rows, "#.SG"), indent=2),
    "NumPy strings": lambda rows: str(np.array(rows)),
    "NumPy cells": lambda rows: str(np.array(nested(rows, "#.SG"))),
    "NumPy repr": lambda rows: repr(np.array(nested(rows, "10SG"))),
}
KINDS = BY_LINES | AS_LISTS


def refusal(data, **options):
    with pytest.raises(PuzzleError) as caught:
        loads_all(data, **options)
    return str(caught.value)


def true_or_refused(text, expected):
    try:
        found = loads_all(text)
    except PuzzleError as error:
        assert re.search(r"lines? \d+", str(error))
    else:
        assert found == [expected], text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_every_kind_reads_at_any_indentation(kind, seed):
    rows = corridors(seed)
    for indent in ("", " ", "    ", "\t", "  \t"):
        if kind != "pandas" or "\t" not in indent:
            text = "".join(f"{indent}{line}\n" for line in KINDS[kind](rows).split("\n"))
            assert loads(text) == loads(f"My maze\n{text}") == puzzle_of(rows)


def as_json(array, **options):
    return json.dumps(array.tolist(), **options)


@pytest.mark.parametrize("dtype", [int, float, bool, np.uint8])
@pytest.mark.parametrize("show", [str, repr, as_json, partial(as_json, indent=1)])
def test_an_array_reads_as_it_prints(maze_of, dtype, show):
    walls = np.array([[cell == "#" for cell in row * 4] for row in corridors(1)], dtype)
    assert maze_of(show(walls)) == Maze.from_array(walls)


@pytest.mark.parametrize("dtype", [int, float, bool])
@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("label", [None, "row", "y"])
def test_a_data_frame_reads_as_it_is_saved(dtype, index, header, label):
    pandas = pytest.importorskip("pandas")
    walls = np.array([[cell == "#" for cell in row] for row in corridors(2)], dtype)
    text = pandas.DataFrame(walls).to_csv(index=index, header=header, index_label=label)
    puzzle = loads(text, start=(1, 1), goal=(-2, -2))
    assert (puzzle, puzzle.name) == (puzzle_of(corridors(2)), "")


def test_a_short_wide_list_with_a_cell_on_each_line(maze_of):
    walls = [[row % 2 * column % 2 for column in range(12)] for row in range(4)]
    assert maze_of(json.dumps(walls, indent=2)) == Maze.from_array(walls)


@pytest.mark.parametrize(("letters", "gap"), [("10SG", "   "), ("#.SG", "\t")])
def test_a_wider_gap_among_spaced_cells_divides_two_grids(letters, gap):
    grids = zip(*(row.split() for row in ROCK.split("\n")), strict=True)
    left, right = (spelled(rows, letters, " ").split("\n") for rows in grids)
    assert loads("\n".join(map(gap.join, zip(left, right, strict=True)))) == loads(ROCK)


def test_digits_with_a_row_more_than_columns_are_not_bwinf():
    rows = ["0110", "0100", "1101", "0001", "0100"]
    text = "\n".join(["5 4", *map(" ".join, rows), "", "0 3", "3 0"])
    ends = {"start": (0, 3), "goal": (3, 0)}
    assert loads(text, **ends) == loads("\n".join(rows), **ends)


def test_an_array_that_was_printed_in_part_is_refused():
    assert "line 4: expected a row" in refusal(str(np.eye(50, dtype=int)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1, 0, 1],\n [1, 0, 1]],\n [1, 0, 1]]", "line 2: ] ends the list, but a row follows"),
        ('["S.#", "#.G"]\n"###"', "line 1: ] ends the list, but a row follows"),
        ("[[1, 0, 1], [1, 0], [1, 0, 1]]", "line 1, row 2 has 2 cells, expected 3"),
    ],
)
def test_a_damaged_list_is_refused(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("kind", BY_LINES)
@pytest.mark.parametrize("number", [0, -1])
def test_an_outer_row_with_only_its_ends_left_is_no_title(kind, number):
    rows = corridors(3)
    rows[number] = "#" + "x" * (len(rows[0]) - 2) + "#"
    assert re.match(r"line \d+", refusal(BY_LINES[kind](rows)))


@pytest.mark.parametrize("kind", ["digits", "CSV", "CSV of cells"])
def test_a_number_beside_a_row_takes_none_of_its_cells(kind):
    rows = corridors(3)
    first, *rest = lines = BY_LINES[kind](rows).split("\n")
    for damaged in (
        [f"1 {first}", *rest],
        [f"{first} {len(rows[0])}", *rest],
        [f"{number} {line}" for number, line in enumerate(lines)],
    ):
        true_or_refused("\n".join(damaged), puzzle_of(rows))


def test_a_word_over_the_first_cells_of_a_csv_is_no_title():
    lines = ["#;#;#;#;#;#;#", "#;S;.;.;.;G;#", "#;.;.;.;.;.;#", "abc;#;#;#;#;#"]
    assert "line 4" in refusal("\n".join(lines))


@pytest.mark.parametrize("kind", BY_LINES)
@settings(max_examples=60)
@given(seed=strategies.seeds)
def test_a_damaged_row_gives_the_true_maze_or_an_error(kind, seed):
    rng, rows = random.Random(seed), corridors(seed)
    lines = BY_LINES[kind](rows).split("\n")
    number = rng.choice([0, -1, rng.randrange(len(lines))])
    line = lines[number]
    at = rng.randrange(len(line))
    damages = [
        line[:at] + rng.choice("?xé") + line[at + 1 :],
        line[:at] + rng.choice("?xé") + line[at:],
        line[:at] + "abc" + line[at + 3 :],
        line + rng.choice(["  <- here", " # a row", '",', " oops"]),
        rng.choice(['maze = """', "row 7: ", '"', "> "]) + line,
        line[0] + line,
    ]
    lines[number] = rng.choice(damages)
    true_or_refused("\n".join(lines), puzzle_of(rows))


@pytest.mark.parametrize("kind", BY_LINES)
@given(seed=strategies.seeds)
def test_a_row_that_is_indented_otherwise_opens_no_way_round(kind, seed):
    rng, rows = random.Random(seed), corridors(seed)
    lines = BY_LINES[kind](rows).split("\n")
    number = rng.randrange(len(lines))
    usual, odd = rng.sample(["", " ", "  ", "    "], 2)
    text = "\n".join((odd if at == number else usual) + line for at, line in enumerate(lines))
    true_or_refused(text, puzzle_of(rows))


SETTINGS = ["controls=same,flip", "at_goal=stay", "order=URLD", "finish=goals", "X=wall"]
HOLES = "S.G G.S\n.X. ...\n... ..."


@pytest.mark.parametrize(
    "typed",
    [
        "Controls = Same, FLIP  at-goal=stay",
        "controls=same,flip,at_goal=stay",
        "controls\uff1dsame\uff0cflip at_goal\uff1dstay",
        "controls=same , flip, at_goal = stay,",
        "controls=same,flip; AT_GOAL=stay  # both, as in n=3",
        "controls=same,udlr controls=same,flip at_goal=stay #=wall # = wall",
    ],
)
def test_a_setting_may_be_typed_loosely(typed):
    assert loads(f"{typed}\n{ROCK}") == loads(f"controls=same,flip at_goal=stay\n{ROCK}")


@settings(max_examples=400)
@given(strategies.seeds)
def test_a_slip_in_a_setting_is_never_a_title(seed):
    rng = random.Random(seed)
    line = rng.choice(SETTINGS)
    name, value = line.split("=")
    at = rng.randrange(len(name))
    slips = [f"{line} please", f"rules: {line}", f"# {line}", f"{line} colour=blue"]
    if len(name) > 1:
        slips += [f"{name}: {value}", f"{name}={value[:-1]}", f"{name.replace('_', ' ')}={value}"]
        slips.append(
            f"{name[:at]}{rng.choice(['', 'q', 'qq', name[at] * 2])}{name[at + 1 :]}={value}"
        )
    true_or_refused(f"{rng.choice(slips)}\n{HOLES}", loads(f"{line}\n{HOLES}"))


@pytest.mark.parametrize(
    ("line", "word"),
    [("at_gaol=stay", "at_gaol"), ("solid=true please", "please"), ("controls: same", "controls:")],
)
def test_a_slip_is_named(line, word):
    assert f"line 1: '{word}' is no setting" in refusal(f"{line}\n{ROCK}")


@pytest.mark.parametrize("line", ['"controls": "same"', "control=[same, same]", "**solid**: true"])
def test_a_setting_in_quotes_or_brackets_is_no_title(line):
    assert "line 1: " in refusal(f"{line}\n{ROCK}")


ROWS = corridors(1)
MAZE = puzzle_of(ROWS)
TWO_STARTS = Puzzle([Crowd(["...."], [(0, 0), (0, 1)], [(0, 3)])])
THROUGH = "#.###\n#...#\n###.#"
OPEN = ["S..#", "##.#", "G..."]
FLOOR_ROW = "#####\n#S G#\n\n#S G#\n#####"


def walk(rows, start, goal):
    return Puzzle([Penguin(rows, start, goal)])


# Each has the puzzles that the options of its refusal lead to, in their order in the message.
TWO_READINGS = {
    "zero is the wall": (spelled(ROWS, "01SG"), [MAZE, None]),
    "O is floor": (spelled(ROWS, "#OSG"), [MAZE, None]),
    "B is the wall": (spelled(ROWS, "B.SG"), [MAZE, None]),
    "E is floor": (spelled(ROWS, "#ESG"), [None, MAZE]),
    "two letters": ("SP.G", [TWO_STARTS, walk(["...."], (0, 0), (0, 3))]),
    "a ghost": ("%%%%%\n%PG.%\n%%%%%", [None, walk(["#####", "#...#", "#####"], (1, 1), (1, 3))]),
    "tildes": ("~~~\nS.G\n~~~", [walk(["~~~", "...", "~~~"], (1, 0), (1, 2))]),
    "positions": (f"1 1\n1 3\n{THROUGH}", [walk(THROUGH, (0, 1), (2, 3))]),
    "two blocks": ("S.G\n.#.\n\nG.S\n...", [loads("S.G G.S\n.#. ...")]),
    "a blank row": (FLOOR_ROW, [loads(FLOOR_ROW.replace("\n\n", "\n.....\n").replace(" ", "."))]),
    "an empty cell": ("1,1,1\nS,,G\n1,0,1", [walk(["###", "...", "#.#"], (1, 0), (1, 2))]),
    "a filled row": ("S#G\n # \n   ", [walk([".#.", ".#.", "..."], (0, 0), (0, 2))]),
    "an empty column": ("S,,\n#,#,\nG,,", [walk(["...", "##.", "..."], (0, 0), (2, 0))]),
    "side by side": ("#####  #####\n#S G#  #G S#\n#####  #####", [None]),
    "a frame": ("+---+\n|S# |\n|  G|\n+---+", [walk(["#.#.#", "#...#"], (0, 1), (1, 3))]),
    "a legend in words": (
        f"wall=0 floor=1\n\n{spelled(OPEN, '01SG')}",
        [loads("\n".join(OPEN)), None],
    ),
    "X is the wall": (spelled(ROWS, "X SG"), [MAZE]),
    "bars": ("|S |\n| G|", [walk(["#..#", "#..#"], (0, 1), (1, 2))]),
    "spaces and dots": ("#####\n#S G#\n#...#", [walk(["#####", "#...#", "#...#"], (1, 1), (1, 3))]),
    "stacked": ("..\n#.\n..\n.#", [Puzzle.mirrored(["..", "#."], ["..", ".#"])]),
}


@pytest.mark.parametrize("case", TWO_READINGS)
def test_each_option_of_a_refusal_settles_it(tmp_path, capsys, case):
    text, readings = TWO_READINGS[case]
    message = refusal(text)
    assert re.match(r"lines? \d+", message)
    options = re.findall(r"give(?:, say,)? ((?:--\w+ (?:'.*?'|[^\s;)]*[^\s;),A-Z]) ?)+)", message)
    assert len(options) == len(readings), message
    (path := tmp_path / "maze.txt").write_text(text)
    for option, puzzle in zip(options, readings, strict=True):
        status = main(["solve", str(path), *shlex.split(option)])
        printed = capsys.readouterr().out
        assert status in (0, 1)
        if puzzle:
            assert printed == f"{penguins.solve(puzzle)}\n"


@pytest.mark.parametrize(
    ("text", "cause", "mended"),
    [
        ("#\n#####\n#S G#\n#####", "line 1 may be a comment", "#####\n#S G#\n#####"),
        ('"""\n#S.G#\n#####"""', "lines of their own", '"""\n#S.G#\n#####\n"""'),
        ("Hard.\nS...G\n.....", "put a blank line between", "Hard.\n\nS...G\n....."),
        ("S.G\n\nG.\n.S", "controls=same,mirror", "controls=same,mirror\nS.G\n\nG.\n.S"),
        ("S.G\n...\n\nS.G\n...", "a title above each", "one\n\nS.G\n...\n\ntwo\n\nS.G\n..."),
        ("   ##\n S#\n #G\n###", "spaces to one length", "   ##\n S#  \n #G  \n###  "),
        ("   ##\n  G #\n   ##\n##S", "spaces to one length", "   ##\n  G #\n   ##\n##S  "),
        ("#####\n  #S G#\n  #####", "line 1 is not indented", "  #####\n  #S G#\n  #####"),
    ],
)
def test_the_edit_that_a_refusal_asks_for_settles_it(text, cause, mended):
    assert cause in refusal(text)
    assert sum(len(puzzle.penguins) for puzzle in loads_all(mended)) == text.count("S")


@pytest.mark.parametrize(
    ("text", "flag"),
    [(ROCK, "--shape=3x3"), (penguins.dumps(MAZE), "--legend=x=wall"), ("1 1 0 0", "--height=1")],
)
def test_a_flag_that_fits_no_file_is_refused(tmp_path, capsys, text, flag):
    (path := tmp_path / "puzzle").write_text(text)
    assert main(["solve", str(path), flag]) == 2
    assert "there is none in the input" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command", ["solve", "analyze", "hint", "check {} DRR", "draw {} -o {}.svg"]
)
def test_the_commands_take_the_ends(tmp_path, command):
    (path := tmp_path / "room").write_text("...\n...")
    line = command if "{}" in command else command + " {}"
    words = [word.format(path) for word in line.split()]
    assert main(words) == 2
    assert main([*words, "--start", "0,0", "--goal=-1,-1"]) == 0


def test_an_unknown_alphabet_is_named_letter_by_letter():
    text, legend = "7\n" + spelled(ROWS, "x-mc"), {}
    meanings = {"x": "wall", "-": "floor", "m": "start", "c": "goal"}
    while legend != meanings:
        (letter,) = re.findall(r"(.)=MEANING", refusal(text, legend=legend))
        legend[letter] = meanings[letter]
    assert loads(text, legend=legend) == MAZE


def test_a_legacy_encoding_spoils_a_name_but_not_a_row():
    text = spelled(ROWS, "█ SG").encode("cp437")
    assert "--encoding" in refusal(text)
    assert loads(text, encoding="cp437") == MAZE
    assert "line 2, column 3: some bytes" in refusal(".. ..\n..\xa0.#".encode("cp1252"))


@pytest.mark.parametrize("kind", sorted(BY_LINES.keys() - {"pandas"}))
def test_two_closed_mazes_are_two_puzzles(kind):
    both = [corridors(1), corridors(2)]
    assert loads_all("\n\n".join(map(BY_LINES[kind], both))) == list(map(puzzle_of, both))


@pytest.mark.parametrize("kind", BY_LINES)
def test_a_double_spaced_maze_has_no_rows_of_floor(kind):
    assert loads(BY_LINES[kind](ROWS).replace("\n", "\n\n")) == MAZE


def test_a_second_maze_of_another_kind_is_no_title():
    assert "look like a maze" in refusal(f"{spelled(ROWS, '#.SG')}\n\n{spelled(ROWS, 'x-SG')}")


@pytest.mark.parametrize("legend", [{"0": "wall"}, {"1": "floor"}, {"0": "wall", "1": "floor"}])
def test_naming_one_digit_names_the_other(legend):
    assert loads(spelled(ROWS, "01SG", " "), legend=legend) == MAZE


def test_any_wall_may_go_with_spaces():
    assert loads(spelled(ROWS, "0 SG"), legend={"0": "wall"}) == MAZE


@pytest.mark.parametrize("letters", ["B.SG", "#OSG", "01SG"])
def test_a_maze_alone_is_checked_too(maze_of, letters):
    with pytest.raises(PuzzleError, match="--legend"):
        maze_of(spelled(ROWS, letters))


@pytest.mark.parametrize(
    ("text", "ends", "start", "goal"),
    [
        ("...\n...", {"start": (0, 0), "goal": (-1, -1)}, (0, 0), (1, 2)),
        ("SP.\n..G", {"start": (1, 0)}, (1, 0), (1, 2)),
        ("S.E\n..G", {"goal": (0, -2)}, (0, 0), (0, 1)),
        ("A..\n..B", {"goal": (0, 1)}, (0, 0), (0, 1)),
        (THROUGH, {"start": (2, 3)}, (2, 3), (0, 1)),
        (THROUGH, {"goal": (1, 2)}, (0, 1), (1, 2)),
        (("." * 40 + "\n") * 20, {"start": (0, 0), "goal": (19, 39)}, (0, 0), (19, 39)),
    ],
)
def test_given_ends_replace_the_marks(text, ends, start, goal):
    (penguin,) = loads(text, **ends).penguins
    assert (penguin.start, penguin.goal) == (start, goal)


@pytest.mark.parametrize(
    ("text", "start", "words"),
    [
        (ROCK, (0, 0), "side by side"),
        ("one\nS.G.\ntwo\nS.G.", (0, 0), "line 4 starts a second grid"),
        (penguins.dumps(MAZE), (1, 1), "its own starts"),
        ("S.G", (0, 3), "the start (0, 3) is off the maze"),
        ("S#GG", (0, 1), "(0, 1) is on a wall"),
        ("S.G", "0,0", "start must be two whole numbers"),
    ],
)
def test_given_ends_are_checked(text, start, words):
    assert words in refusal(text, start=start)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("┌───┬─┐\n│ S │ │\n│ ╷ ╵G│\n└─┴───┘", "box-drawing"),
        (" _ _ _\n|S|_  |\n|  _| |\n|_|__G|", "underscores"),
        (" _ _ _\n|  _  |\n|_ _|_|", "underscores"),
        (b"\x93NUMPY\x01\x00v\x00{'descr': '|b1'}", "Maze.from_array"),
        (b'<?xml version="1.0"?>\n<svg width="9">\n...\n</svg>', "SVG"),
        (b"PK\x03\x04\x14\x00", "Save the sheet as CSV"),
        ("101", "no row of cells"),
    ],
)
def test_other_kinds_are_refused_by_name(data, words):
    assert words in refusal(data)


@pytest.mark.parametrize(
    ("member", "legend"),
    [
        (Penguin([".OO", "OO."], (0, 0), (1, 2)), "O=pit"),
        (Penguin(["~~~", "...", "~~~"], (1, 0), (1, 2)), "~=ice"),
        (Crowd(["..."] * 3, *[{divmod(at, 3) for at in range(9) if at != 4}] * 2), "B=start+goal"),
    ],
)
def test_a_puzzle_prints_a_legend_where_it_must(member, legend):
    puzzle = Puzzle([member])
    assert str(puzzle).startswith(legend + "\n")
    assert loads(str(puzzle)) == puzzle


@pytest.mark.parametrize("letters", ["+-", "o-", "0 ", "1 "])
def test_a_legend_outranks_the_look_of_another_format(letters):
    rows = ["#.#####", "#...#.#", "###.#.#", "#.....#", "#####.#"]
    legend = {letters[0]: "wall", letters[1]: "floor"}
    assert loads(spelled(rows, letters + "SG"), legend=legend) == walk(rows, (0, 1), (4, 5))


@pytest.mark.parametrize("text", ["2 4\n1 1 2 1 3 2 0 3\n", "2 3\n1 0\n2 1\n0 0", "2 2 1 0 0 0"])
def test_a_reset_table_that_was_not_asked_for_names_its_format(tmp_path, capsys, text):
    assert 'format="reset"' in refusal(text)
    assert "BwInf" not in refusal(text)
    (path := tmp_path / "table.txt").write_text(text)
    assert main(["solve", str(path)]) == 2
    assert "--format reset" in capsys.readouterr().err
    assert main(["solve", str(path), "--format", "reset"]) == 0


@pytest.mark.parametrize("name", ["S, G", "G,,S", "B;B"])
def test_a_name_of_marks_and_commas_does_not_spoil_the_printed_puzzle(name):
    puzzle = Puzzle(MAZE.penguins, name=name)
    assert loads(str(puzzle)) == puzzle


@pytest.mark.parametrize("first", ["S,NaN,1", "1,NA,G", "3,NaN,S"])
def test_a_narrow_first_row_with_a_missing_value_is_no_count(first):
    with pytest.raises(PuzzleError, match="line 1"):
        loads(f"{first}\nS,0,1\n0,0,1\n1,0,G")
