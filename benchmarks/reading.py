"""`Maze.load` on each kind of file, beside a plain Python loop over the same maze's cells."""

import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from penguins import Maze

from .measure import Table, duration, ratio, require, timed

SIDES = (632, 2000)  # The larger has ten times the cells.


def scattered(side: int) -> list[str]:
    rng = random.Random(side)
    return ["#" + "".join(rng.choices("..#", k=side - 2)) + "#" for _ in range(side)]


def spelled(rows: list[str], letters: str, between: str = "") -> bytes:
    table = str.maketrans(".#", letters)
    return "\n".join(between.join(row.translate(table)) for row in rows).encode()


def moving_ai(rows: list[str]) -> bytes:
    return f"type octile\nheight {len(rows)}\nwidth {len(rows)}\nmap\n".encode() + spelled(
        rows, ".@"
    )


def posts(rows: list[str]) -> bytes:
    """Rooms with a fence to the right of, and below, each place where the rows have a wall."""
    right, below = (
        str.maketrans({".": "    ", "#": "   |"}),
        str.maketrans({".": "   +", "#": "---+"}),
    )
    border = "+" + "---+" * len(rows)
    lines = [
        line for row in rows for line in ("|" + row.translate(right), "+" + row.translate(below))
    ]
    return "\n".join([border, *lines[:-1], border]).encode()


def has_those_fences(maze: Maze, rows: list[str]) -> bool:
    """A set of millions of fences would take gigabytes, so the bits are compared."""
    inner = [row.replace("#", "\3")[:-1] + "\2" for row in rows[:-1]]
    bits = "".join([*inner, rows[-1].replace("#", "\1")[:-1] + "\0"]).replace(".", "\0")
    return maze._fence_bits == bits.encode() and set(maze.rows) == {"." * len(rows)}


def picture(rows: list[str], scale: int = 1) -> bytes:
    pixels = "".join(rows).encode().translate(bytes.maketrans(b".#", b"\xff\0"))
    image = Image.frombytes("L", (len(rows), len(rows)), pixels)
    with tempfile.TemporaryFile() as file:
        image.resize((scale * len(rows),) * 2, Image.Resampling.NEAREST).save(file, "PNG")
        file.seek(0)
        return file.read()


KINDS: dict[str, Callable[[list[str]], bytes]] = {
    "dots": partial(spelled, letters=".#"),
    "spaces for floor": partial(spelled, letters=" #"),
    "Pac-Man": partial(spelled, letters=".%"),
    "digits": partial(spelled, letters="01"),
    "digits and spaces": partial(spelled, letters="01", between=" "),
    "digits and commas": partial(spelled, letters="01", between=","),
    "posts and fences": posts,
    "MovingAI": moving_ai,
    "picture": picture,
    "picture, 2 x 2 blocks": partial(picture, scale=2),
}


def plain_loop(path: Path) -> list[list[bool]]:
    """What a script would do with the simplest kind, with no checks."""
    return [[cell == "#" for cell in line] for line in path.read_text().splitlines()]


def main() -> None:
    table = Table("Kind", *(f"{side} x {side}" for side in SIDES), "Growth", "Plain loop / ours")
    mazes = [scattered(side) for side in SIDES]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze")
        path.write_bytes(spelled(mazes[-1], ".#"))
        baseline, walls = timed(partial(plain_loop, path), 5)
        require(Maze.from_array(walls) == Maze(mazes[-1]), "the plain loop")
        for name, write in KINDS.items():
            times = []
            for rows in mazes:
                path.write_bytes(write(rows))
                seconds, maze = timed(partial(Maze.load, path), 5)
                require(
                    has_those_fences(maze, rows) if write is posts else maze == Maze(rows), name
                )
                times.append(seconds)
            small, large = times
            table.row(name, *map(duration, times), ratio(large / small), ratio(baseline / large))
