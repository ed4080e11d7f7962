"""The contest's text, as people save it and as it gets damaged."""

import itertools

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from penguins import Maze, Penguin, Puzzle, PuzzleError, dump_all, dumps, load_all, loads, loads_all


def sample(height=20, width=20, seed=1):
    return strategies.random_mirrored(seed, height, width, 0.25)


def grids(puzzle):
    return [list(penguin.maze.rows) for penguin in puzzle.penguins]


def lines(puzzle, gap=" "):
    return [gap.join(pair) for pair in zip(*grids(puzzle), strict=True)]


def text(rows):
    return "".join(f"{row}\n" for row in rows)


def refusal(data, **options):
    with pytest.raises(PuzzleError) as caught:
        loads_all(data, **options)
    return str(caught.value)


LAYOUTS = {
    "clean": lines,
    "tab": lambda p: lines(p, "\t"),
    "wide gap": lambda p: lines(p, " \xa0\u3000 "),
    "bar": lambda p: lines(p, "|"),
    "table": lambda p: [f"| {row} |" for row in lines(p, " | ")],
    "indented": lambda p: [f"\t  {row}  " for row in lines(p)],
    "spaced": lambda p: [" ".join(row) for row in lines(p, "")],
    "spaced with a bar": lambda p: [" ".join(row) for row in lines(p, "|")],
    "stacked": lambda p: [*grids(p)[0], "", *grids(p)[1]],
    "stacked, spaced": lambda p: [" ".join(row) for row in LAYOUTS["stacked"](p)],
    "stacked, double-spaced": lambda p: [f"{row}\n" for row in LAYOUTS["stacked"](p)],
}
CONTEST_LAYOUTS = {
    "no gap": lambda p: lines(p, ""),
    "some gaps": lambda p: lines(p, "")[:7] + lines(p)[7:],
    "one line": lambda p: [" ".join(lines(p))],
    "one line, no gap": lambda p: ["".join(lines(p, ""))],
    "double-spaced": lambda p: [f"{row}\n" for row in lines(p)],
    "blank in the middle": lambda p: [*lines(p)[:10], "", *lines(p)[10:]],
}
SPELLINGS = [{}, {".": "\uff0e", "#": "\uff03"}, {".": "A"}]
SURROUNDINGS = ["{}", "\n \n{}\n\n", "```text\n{}```", "1\n20 20\n{}", "# level 3\n{}the end"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("layout", "shape"),
    [
        *itertools.product(LAYOUTS, [(20, 20), (5, 7)]),
        *((name, (20, 20)) for name in CONTEST_LAYOUTS),
    ],
)
def test_every_way_of_saving_reads_alike(layout, shape):
    puzzle = sample(*shape)
    body = text((LAYOUTS | CONTEST_LAYOUTS)[layout](puzzle))
    encodings = itertools.cycle(ENCODINGS)
    for around, spelling, end in itertools.product(SURROUNDINGS, SPELLINGS, ["\n", "\r\n", "\r"]):
        saved = around.format(body.translate(str.maketrans(spelling))).replace("\n", end)
        encoding = next(encodings)
        mark = "\ufeff" * (encoding == "utf-16-be")
        assert loads((mark + saved).encode(encoding)) == puzzle


@pytest.mark.parametrize(
    ("saved", "encoding", "name"),
    [
        ("输入\n\uff0e\uff0e\u3000\uff0e\uff03", "utf-8", "输入"),
        ("Größe\n.. .#", "cp1252", "Gr\ufffd\ufffde"),
        ("Level 1\r\n.. .#\r\n", "utf-16-le", "Level 1"),
        ("Level 1\n```\n1 2\n.. .#\n```", "ascii", "Level 1"),
        ("Level 1\n=======\n.. .#\x1a", "ascii", "Level 1"),
        ("[level 1]\n.. .#", "ascii", "[level 1]"),
        ("12\nLUUR\nAA A#", "ascii", ""),
    ],
)
def test_a_title_becomes_the_name(saved, encoding, name):
    puzzle = loads(saved.encode(encoding))
    assert (puzzle, puzzle.name) == (Puzzle.mirrored([".."], [".#"]), name)


def test_the_gap_need_not_be_in_the_middle():
    puzzle = Puzzle.mirrored(["#...", "...."], [".#", ".."])
    assert loads("#\u2026 .#\n.... ..") == loads("# . . . | . #\n. . . . | . .") == puzzle


@pytest.mark.parametrize("gap", [" ", ""])
@pytest.mark.parametrize("count", [2, 3])
def test_blank_lines_divide_puzzles(gap, count):
    puzzles = [sample(seed=seed) for seed in range(count)]
    saved = "\n".join(text(lines(puzzle, gap)) for puzzle in puzzles)
    assert loads_all(saved) == loads_all(saved.replace("\n", "\n\n")) == puzzles


def test_titles_divide_puzzles_of_any_sizes():
    one, other = sample(3, 4), sample(5, 2)
    found = loads_all(text(["first", *lines(one), "second", *lines(other)]))
    assert [(puzzle, puzzle.name) for puzzle in found] == [(one, "first"), (other, "second")]
    assert "must be of one size" in refusal(text([*lines(one), "", *lines(other)]))


def test_height_settles_what_is_ambiguous():
    one, other = sample(), sample(seed=2)
    assert loads_all(text(lines(one) + lines(other)), height=20) == [one, other]
    assert loads(text(lines(one) + lines(other)), height=40).penguins[0].maze.shape == (40, 20)
    stacked = [row for puzzle in (one, other) for grid in grids(puzzle) for row in grid]
    assert loads_all(text(stacked), height=20) == [one, other]
    assert loads(text(lines(one, "")), height=20) == one
    assert loads("\n\n".join(lines(sample(9, 9))), height=9) == sample(9, 9)
    assert "60 rows" in refusal(text(stacked[:60]), height=20)
    assert "20 rows" in refusal(text(lines(one)), height=7)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (lines(sample()) * 2, ["two puzzles", "one puzzle", "--height 20", "--height 40"]),
        (grids(sample())[0] * 2, ["stacked", "side by side", "--height 20"]),
        (lines(sample(6, 4), ""), ["stacked", "side by side", "--height 3"]),
        ([*grids(sample())[0], ""] * 4, ["2 puzzles of stacked", "--height 20"]),
        ([".. ..", "", ".# ..", "", ".. .."], ["line 3", "double-spaced", "--height"]),
        ([".. .. ..", ".. .. .."], ["line 1", "several gaps"]),
        ([". . . . ."], ["line 1", "middle"]),
        ([], ["empty"]),
        (["hello", " " * 30 + "world"], ["no row of cells", "lines 1 to 2"]),
    ],
)
def test_what_is_ambiguous_is_refused(rows, words):
    message = refusal(text(rows))
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("line", "damage", "words"),
    [
        (1, lambda row: row[1:], "line 1 has 19 + 20 = 39 cells, expected 20 + 20 = 40"),
        (12, lambda row: row + ".", "line 12 has 20 + 21 = 41 cells, expected 20 + 20 = 40"),
        (20, lambda row: row[:20], "line 20 has 20 cells, expected 20 + 20 = 40"),
        (9, lambda row: row[1:] + ".", "line 9 has 19 + 21 = 40 cells, expected 20 + 20"),
        (1, lambda row: row[:3] + "," + row[4:], "line 1, column 4: ','"),
        (5, lambda row: "\t" + row[:30] + "é" + row[31:], "line 5, column 32: 'é'"),
        (6, lambda row: "?" * 41, "line 6, column 1: '?'"),
        (6, lambda row: "?" * 41 + "\n" + "!" * 41, "line 6, column 1: '?'"),
        (20, lambda row: row[:19] + "#" + row[20:], "line 20, column 20: the left penguin's start"),
        (1, lambda row: row[:21] + "O" + row[22:], "line 1, column 22: the right penguin's goal"),
    ],
)
def test_damage_is_named(line, damage, words):
    rows = lines(sample())
    rows[line - 1] = damage(rows[line - 1])
    assert words in refusal(text(rows))


def test_damage_is_named_in_other_layouts():
    rows = lines(sample())
    assert "line 11, column 1" in refusal("\n\n".join([*rows[:5], "?" * 41, *rows[6:]]))
    rows[19] = rows[19][:21] + "#" + rows[19][22:]
    assert f"line 1, column {19 * 42 + 22}: the right penguin's start" in refusal(" ".join(rows))


SIZES = [(1, 1, 1), (1, 6, 2), (7, 1, 1), (20, 20, 20), (20, 15, 25), (1, 400, 400)]
SIZES += [(40, 20, 20), (40, 10, 10), (40, 1, 39), (40, 7, 7)]


def of_size(height, left, right, name=""):
    mazes = (sample(height, width).penguins[0].maze for width in (left, right))
    return Puzzle.mirrored(*mazes, name=name)


@pytest.mark.parametrize("size", SIZES)
def test_every_size_reads_back(size):
    puzzle = of_size(*size)
    assert loads(dumps(puzzle, format="contest")) == loads(str(puzzle)) == puzzle


ODD_NAMES = [
    "",
    "{",
    "[ {",
    'a "mazes":',
    "...",
    "A",
    "a\nb",
    "1 2",
    "height=3",
    "type octile",
    "```",
    "\ud800",
]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(SIZES), st.sampled_from(ODD_NAMES) | st.text()),
        min_size=1,
        max_size=3,
    )
)
def test_several_read_back_whatever_their_names(tmp_path_factory, items):
    path = tmp_path_factory.getbasetemp() / "several.txt"
    puzzles = [of_size(*size, name) for size, name in items]
    dump_all(puzzles, path, format="contest")
    assert load_all(path) == puzzles


def test_names_are_written_as_titles(tmp_path):
    dump_all(
        [of_size(1, 2, 2, "hello"), of_size(1, 2, 2, "world"), sample()],
        tmp_path / "a",
        format="contest",
    )
    assert [puzzle.name for puzzle in load_all(tmp_path / "a")] == ["hello", "world", "puzzle 3"]
    assert dumps(of_size(1, 2, 2, "hello"), format="contest") == ".. ..\n"


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (Puzzle([Penguin([".."], (0, 0), (0, 1))]), "not the mirrored"),
        (Puzzle.mirrored(Maze([".."], [((0, 0), (0, 1))]), [".."]), "fences"),
        (Puzzle.mirrored([".."], ["..", ".."]), "height"),
    ],
)
def test_what_the_text_cannot_express_is_refused_but_prints(puzzle, cause):
    with pytest.raises(PuzzleError, match=cause):
        dumps(puzzle, format="contest")
    assert loads(str(puzzle)) == puzzle
