"""Any bytes give puzzles or a PuzzleError, and what loads is written and read back equal."""

import tempfile
from contextlib import suppress
from pathlib import Path

from own_rules.samples import HANDSHAKE, RESET, box_puzzle

import penguins
from penguins import Maze, Penguin, Puzzle, PuzzleError

PAIR = Puzzle.mirrored(["...", ".#.", "..."], ["..#", "...", "..."], name="Level 1")
READINGS = [
    {},
    {"height": 2},
    *({"format": name} for name in ("contest", "json", "bwinf", "reset")),
]
READINGS += [{"legend": {"m": "start", "c": "goal+ice", "2": "wall"}, "shape": (3, 3)}]
READINGS += [{"start": (0, 0), "goal": (-1, -1)}, {"legend": {"0": "wall", " ": "floor"}}]
FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name, "input")


def seeds():
    maze = Maze(["..O", "X..", "..#"], fences=[((0, 0), (0, 1)), ((1, 1), (2, 1))])
    plain = Maze(["...", "..."])
    puzzles = [
        PAIR,
        Puzzle([Penguin(maze, (0, 0), (2, 1), "flip", "stay")], order="URLD"),
        Puzzle([Penguin(plain, (0, at), (1, at)) for at in (0, 2)], "cover", solid=True),
        Puzzle([Penguin(maze, (0, 0)), Penguin(maze, (1, 2), controls="LDUR")], "meet"),
        *(HANDSHAKE, RESET, box_puzzle()),
    ]
    lines = [penguins.dumps(puzzle, format="jsonl") for puzzle in puzzles]
    contest, solution = str(PAIR), penguins.solve(PAIR)
    texts = [
        *map(penguins.dumps, puzzles),
        "".join(lines),
        f"[{','.join(lines)}]",
        f"# One\r\n{contest}\r\n\r\n```\nheight=3\n{contest}\n",
        contest.replace(" ", "|").replace("#", "\uff03"),
        ". . # .\n. . . .\n",
        "..\n#.\n\n..\n.#\n",
        ("." * 40 + "\n") * 20,
        "3 2\n" + "0 1\n1 0\n0 0 0\n1\n1 0\n" * 2,
        "type octile\nheight 2\nwidth 3\nmap\n.@T\nG.W\n",
        "..O\nX#.\n",
        str(solution),
        solution.moves,
        "-1\n",
        "2 3\n1 0 2 1\n0 0\n1 2 1 1\n",
        "2\nSYN ACK\n",
        "Rock\ncontrols=same,same at_goal=stay x=wall\nS.G G.S\n.x. ~~~\n",
        "~~~\nfinish=meet\nS.S\n~~~\n",
        "#####\n#A  #\n\n# #B#\n",
        "%%%%%\n%P..%\n%%%%%\n",
        "3 3\n1,0,1\n1,m,c\n1,0,1\n",
        "101\n101\n",
        ",0,1,2\n0,1,0,1\n1,1,,1\n2,1.0,0,1\n",
        "maze = [\n  [1, 0, 1],  # top\n  [1, 0, 1],\n]\n",
        '["#S#", "# G"]',
        "[['#' 'S']\n ['.' 'G']]",
        "Controls = same, flip  # both\n0 = wall\nS.0 .G.\n",
        "  # # # #\n  # S G #\n  # # # #\n\n  ###\n  #B#\n",
        "+--+--+\nS  |  |\n+  +  +\n|    G|\n+--+--+\n",
        "o---o   o\n|       |\no   o---o\n",
        "P1\n3 3\n1 0 1\n1 0 1\n1 0 1\n",
    ]
    yield from map(str.encode, texts)
    yield from (f"\u00c9tape\n{contest}".encode(code) for code in ("utf-16", "utf-32", "cp1252"))
    # A binary Netpbm file is its pixels as they are, so a changed byte still gives a picture.
    for wall, room in ((2, 2), (1, 5)):
        lines = [0] * wall + ([255] * room + [0] * wall) * 3
        pixels = bytes(min(row, column) for row in lines for column in lines)
        yield b"P5 %d %d 255\n" % (len(lines), len(lines)) + pixels


def exercise(data):
    for reading in READINGS:
        try:
            puzzles = penguins.loads_all(data, **reading)
        except PuzzleError:
            continue
        assert puzzles
        for puzzle in puzzles[:3]:
            read_back(puzzle)
    FILE.write_bytes(data)
    with suppress(PuzzleError):
        maze = Maze.load(FILE)
        assert Maze(maze.rows, maze.fences) == maze
    with suppress(PuzzleError):
        for puzzle in (PAIR, HANDSHAKE):
            assert penguins.check(puzzle, data.decode(errors="replace")).message


def read_back(puzzle):
    if isinstance(puzzle, Puzzle):
        assert penguins.loads(str(puzzle)) == puzzle
    for form in ("json", "jsonl"):
        copy = penguins.loads(penguins.dumps(puzzle, format=form))
        assert (copy, copy.id, copy.name) == (puzzle, puzzle.id, puzzle.name)
    try:
        text = penguins.dumps(puzzle, format="contest" if isinstance(puzzle, Puzzle) else "reset")
    except PuzzleError:
        return
    if isinstance(puzzle, Puzzle):
        assert penguins.loads(text) == puzzle
    else:
        assert penguins.loads(text, format="reset").automata[0].table == puzzle.automata[0].table
