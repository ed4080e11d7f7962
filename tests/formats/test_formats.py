"""JSON, BwInf and MovingAI, and what all readers share."""

import json
import random
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import penguins
from penguins import Maze, Penguin, Puzzle, PuzzleError, dumps, loads
from penguins._formats.table import FORMATS, WRITERS
from penguins._text import limits

FIXTURES = Path(__file__).parents[1] / "fixtures"

YARD = Maze(["..#", "O.X"], [((0, 0), (0, 1))])
THREE = Puzzle(
    [
        Penguin(YARD, (0, 0), (1, 1), "mirror", "stay"),
        Penguin(YARD, (0, 1), (0, 0), "LDUR", "together"),
        Penguin(["..."], (0, 0), (0, 2)),
    ],
    order="URLD",
    name="Três",
)
BWINF = "3 2\n1 0\n0 0\n0 0 1\n1\n1 1\n0 0\n0 1\n1 0 0\n2\n2 0\n0 1\n"
MAP = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"


def refusal(call, *arguments, **options):
    with pytest.raises(PuzzleError) as caught:
        call(*arguments, **options)
    return str(caught.value)


def load_maze(folder, content):
    (folder / "maze").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Maze.load(folder / "maze")


@given(strategies.puzzles(), st.text(st.characters()), st.sampled_from(["json", "jsonl"]))
def test_json_reads_back(puzzle, name, format):
    puzzle = Puzzle(puzzle.penguins, puzzle.finish, puzzle.solid, puzzle.order, name)
    written = dumps(puzzle, format=format)
    assert loads(written) == loads(written.encode()) == puzzle
    assert loads(written).name == json.loads(written)["name"]
    assert (written.count("\n") == 1) == (format == "jsonl")


def test_version_1_is_still_read():
    stored = FIXTURES / "puzzle-v1.json"
    assert (penguins.load(stored), penguins.load(stored).name) == (THREE, "Três")
    assert dumps(THREE) == stored.read_text("utf-8").replace('"version": 1', '"version": 3')
    puzzles = [THREE, Puzzle([Penguin([".."], (0, 0)), Penguin([".."], (0, 1))], "meet")]
    assert penguins.load_all(FIXTURES / "puzzles-v1.jsonl") == puzzles


def test_a_code_fence_and_decimal_points_change_nothing():
    assert loads(f"```json\n{dumps(THREE).replace('1', '1.0')}```\n") == THREE
    assert loads(f"\n```\n{BWINF}```") == loads(BWINF)


def test_json_may_be_joined_or_listed():
    one = dumps(THREE)
    assert (
        penguins.loads_all(one + "\ufeff" + one)
        == penguins.loads_all(f"[{one},{one}]")
        == [THREE] * 2
    )
    assert "load_all and loads_all" in refusal(loads, one + one)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 3', '"ice": 0, "version": 4', "version 4 is not known"),
        ('"version": 3', '"version": true', "version must be a whole number"),
        ('"version": 3,', "", "'version' is missing"),
        ('"order"', '"ordre"', "unknown field 'ordre'"),
        ('"solid": false', '"solid": false, "solid": true', "'solid' is given twice"),
        ('"solid": false', '"solid": 0', "solid must be true or false"),
        ('"solid": false', '"solid": true', "solid=True needs one maze"),
        ('"finish": "goals"', '"finish": {}', "finish must be"),
        ('"fences"', '"fence"', "mazes[0]: unknown field 'fence'"),
        ('"O.X"', '"O.?"', "mazes[0]: rows: row 1, column 2: '?'"),
        ('"O.X"', "[0, 0, 1]", "mazes[0]: rows[1] must be a string"),
        ("[[0, 0], [0, 1]]", "[[0, 0], [1, 1]]", "mazes[0]: fences: fence 0"),
        ("[[0, 0], [0, 1]]", "[[0, 0], [0, 0]]", "fence 0: the cells (0, 0) and (0, 0) are not"),
        ("[[0, 0], [0, 1]]", "[[0, 1], [1, 0]]", "fence 0: the cells (0, 1) and (1, 0) are not"),
        ("[[0, 0], [0, 1]]", "[[0, 2], [0, 3]]", "fence 0: its cell (0, 3) is off the board"),
        ("[[0, 0], [0, 1]]", "[[2, 0], [1, 0]]", "fence 0: its cell (2, 0) is off the board"),
        ("[[0, 0], [0, 1]]", "[[0, 0], [0, 01]]", "line 14, column 23: not valid JSON"),
        ("[[0, 0], [0, 1]]", "[[0, 0], [0, true]]", "fences[0] must be [row, column]"),
        ('"solid": false', '"solid": NaN', "solid must be true or false, not nan"),
        ('"maze": 1', '"maze": NaN', "maze must be a number from 0 to 1, not nan"),
        ("[[0, 0], [0, 1]]", "[0, 0, 0, 1]", "fences[0] must be [row, column]"),
        ('"maze": 1', '"maze": -1', "penguins[2]: maze must be a number from 0 to 1"),
        ('"goal": [1, 1]', '"goal": [true, 1]', "penguins[0]: goal must be [row, column]"),
        ('"goal": [1, 1]', '"goal": [0, 2]', "penguins[0]: the goal (0, 2) is on a wall"),
        ('"O.X"', '"O.X",', "comma"),
        ('{\n  "version"', '// mine\n{"version"', "line 1, column 1: not valid JSON: there can"),
        ('"URLD",', '"URLD"', "line 7, column 3: not valid JSON"),
        ('"URLD"', "[" * 10_000, "line 6: the nesting is past the limit"),
        ('"URLD"', "9" * 10_000, "line 6: a number is past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_damaged_json_names_its_line_or_key(old, new, words):
    assert words in refusal(loads, dumps(THREE).replace(old, new))


def many_fences(side):
    rng = random.Random(side)
    cells = [(row, column) for row in range(side - 1) for column in range(side - 1)]
    fences = [rng.sample([(r, c), rng.choice([(r + 1, c), (r, c + 1)])], 2) for r, c in cells]
    rng.shuffle(fences)
    maze = {"rows": ["." * side] * side, "fences": fences}
    penguin = {"maze": 0, "start": [0, 0], "goal": [0, 1]}
    return {
        "version": 1,
        "mazes": [maze],
        "penguins": [penguin],
        "name": '"fences": [[[0,0],[0,1]]]',
    }


@pytest.mark.parametrize("layout", [{}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_fences_in_any_order_and_layout(layout):
    form = many_fences(90)
    puzzle = loads(json.dumps(form, **layout))
    assert (puzzle.penguins[0].maze, puzzle.name) == (Maze(**form["mazes"][0]), form["name"])


def test_damaged_json_lines_name_their_line():
    line = dumps(THREE, format="jsonl")
    assert "line 3: unknown field" in refusal(loads, line * 2 + line.replace("name", "nom") + line)
    assert "at line 2" in refusal(loads, line + line[:50] + "\n" + line)


@pytest.mark.parametrize("end", ["\n", " \r\n", "\n\n", "\t"])
def test_bwinf(end):
    first = Maze(["...", ".O."], [((0, 0), (0, 1)), ((0, 2), (1, 2))])
    second = Maze(["..O", "O.."], [((1, 1), (1, 2)), ((0, 0), (1, 0))])
    expected = Puzzle(Penguin(maze, (0, 0), (1, 2), at_goal="stay") for maze in (first, second))
    assert loads(BWINF.replace("\n", end)) == expected


def test_bwinf_of_one_row_or_column():
    assert loads("1 1\n0\n0").penguins[0].maze == Maze(["."])
    assert loads("2 1\n1\n0\n0\n0").penguins[0].maze == Maze([".."], [((0, 0), (0, 1))])
    assert loads("1 2\n1\n0\n0\n0").penguins[0].maze == Maze([".", "."], [((0, 0), (1, 0))])


@pytest.mark.parametrize(
    ("line", "new", "words"),
    [
        (1, "3 0", "line 1: the width and the height must be at least 1"),
        (1, "3 " + "9" * 5000, "line 1: expected a whole number of at most 18 digits"),
        (1, "99999 99999", "line 1: a maze of 99999 x 99999 cells is past the limit"),
        (2, "1", "line 2: found 1 number, expected 2"),
        (3, "0 2", "line 3: expected 0 or 1"),
        (4, "0 0 1 0", "line 4: found 4 numbers, expected 3"),
        (4, "0 01", "line 4: found 2 numbers, expected 3"),
        (4, "0 l 1", "line 4: expected 0 or 1"),
        (5, "99", "line 5: 99 pits"),
        (6, "3 0", "line 6: the pit at x=3, y=0 is off the board"),
        (6, "0 2", "line 6: the pit at x=0, y=2 is off the board"),
        (6, "-1 1", "line 6: expected a whole number"),
        (11, "0 0", "line 11: the pit at x=0, y=0 is on the start"),
        (12, "2 1", "line 12: the pit at x=2, y=1 is on the goal"),
        (12, "", "line 11: the text ends"),
        (13, "7", "line 13: expected the end"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_damaged_bwinf_names_its_line(line, new, words):
    lines = BWINF.split("\n")
    lines[line - 1] = new
    assert words in refusal(loads, "\n".join(lines))


def test_maze_files(tmp_path):
    for content in (MAP, MAP.replace("\n", " \r\n").encode("utf-16"), "a title\n..##\n#.#.\n"):
        assert load_maze(tmp_path, content) == Maze(["..##", "#.#."])
    assert load_maze(tmp_path, ". O X\n\n# A .") == Maze([".OX", "#.."])
    assert "Maze.load" in refusal(loads, MAP)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (MAP.replace("height 2", "height two"), "line 2: expected 'height'"),
        (MAP.replace("width 4", "height 4"), "line 3: expected 'width'"),
        (MAP.replace("map\n", ""), "line 4: expected 'map'"),
        (MAP.replace("@", "?"), "line 5, column 3: '?'"),
        (MAP.replace("W.", "W"), "line 6 has 3 cells, expected 4"),
        (MAP.replace("TSW.\n", ""), "line 5: the map ends after 1 row, expected 2"),
        (MAP.replace("width 4", "width 99999999"), "past the limit"),
        (MAP + "....", "line 7: more rows"),
        ("type octile", "line 1: the map ends"),
        ("...\n..\n...", "line 2 has 2 cells, expected 3"),
        ("..\n..\n\n..\n..", "line 4 starts a second grid"),
        (".. ..\n.. ..", "side by side"),
    ],
)
def test_a_damaged_maze_file_names_its_line(tmp_path, content, words):
    message = refusal(load_maze, tmp_path, content)
    assert message.startswith(str(tmp_path / "maze"))
    assert words in message


def test_a_huge_header_allocates_nothing(tmp_path):
    load_maze(tmp_path, MAP), loads(BWINF)  # The readers are imported by now.
    tracemalloc.start()
    try:
        assert "line 2" in refusal(loads, "4000 4000\n0 1 0\n")
        assert "line 5" in refusal(
            load_maze, tmp_path, "type octile\nheight 4000\nwidth 4000\nmap\n."
        )
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()


def test_the_limits_hold_for_reading_and_writing(tmp_path, monkeypatch):
    assert "lines for one file" in refusal(loads, "\r" * (limits.MAX_LINES + 1))
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    (tmp_path / "big").write_bytes(bytes(3 << 20))
    assert "past the limit" in refusal(penguins.load, tmp_path / "big")
    assert "past the limit" in refusal(penguins.dump_all, [THREE] * 9, tmp_path / "out")


def test_a_path_may_be_bytes(tmp_path):
    penguins.dump(THREE, bytes(tmp_path / "three"))
    assert penguins.load(bytes(tmp_path / "three")) == THREE


def test_a_refused_write_leaves_the_old_file(tmp_path):
    path, mirrored = tmp_path / "puzzles", Puzzle.mirrored(["."], ["."])
    penguins.dump(THREE, path)
    assert "puzzle 2" in refusal(penguins.dump_all, [mirrored, THREE], path, format="contest")
    assert "no puzzles" in refusal(penguins.dump_all, [], path)
    assert "only a Puzzle" in refusal(penguins.dump, YARD, path)
    assert (list(tmp_path.iterdir()), penguins.load(path)) == ([path], THREE)


def test_options_are_checked_and_format_overrides():
    assert loads("{level}\n. .", format="contest").name == "{level}"
    assert "not valid JSON" in refusal(loads, ". .", format="json")
    assert "format must be" in refusal(loads, ". .", format="yaml")
    assert "format must be" in refusal(dumps, THREE, format="bwinf")
    assert "height must be" in refusal(loads, ". .", height=0)
    assert "text or bytes" in refusal(loads, None)


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"reset"}))
def test_each_format_is_recognised_and_reads_what_it_writes(name):
    puzzle = loads(BWINF if name == "bwinf" else ".. .#\n.. ..")
    written = WRITERS[name](puzzle, None) if name in WRITERS else BWINF
    assert loads(written) == loads(written, format=name) == puzzle


SAMPLES = [BWINF, MAP, dumps(THREE), "one\n.. .#\n.. ..\n\n.# ..\n.. ..\n", "..\n..\n\n..\n.."]
PIECES = [*'\n\r\t .#|AO{}[]",:019-\0\x85\xa0²\u2026\ufeff', "\n\n", "null", "1e999", "height=1\n"]


@pytest.mark.parametrize("sample", SAMPLES, ids=["bwinf", "map", "json", "two", "stacked"])
def test_any_damage_gives_a_puzzle_or_a_puzzle_error(tmp_path, sample):
    rng = random.Random(sample)
    for _ in range(400):
        data = bytearray(sample.encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            piece = rng.choice([b"", rng.randbytes(1), rng.choice(PIECES).encode()])
            data[at : at + rng.choice([0, 1, 1, 5, 999])] = piece
        puzzles, maze = [], YARD
        with suppress(PuzzleError):
            puzzles = penguins.loads_all(data, height=rng.choice([None, None, 1, 2]))
        with suppress(PuzzleError):
            maze = load_maze(tmp_path, bytes(data))
        # These go through the model's checks, which the readers skip.
        assert [loads(dumps(puzzle)) for puzzle in puzzles] == puzzles
        assert Maze(maze.rows, maze.fences) == maze
