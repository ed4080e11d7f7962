"""Seeded mazes, drawn as pictures and then resized, recoloured or saved as JPEG."""

import io
import random
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageOps

from penguins import Maze

TONES = [("black", "white"), ("#012169", "white"), ("#333333", "#f4ecd8"), ("#808080", "#e0e0e0")]
MARKS = [("#ff0000", "#00ff00"), ("#00a000", "#e02020"), ("#ff8000", "#00bfff")]


def corridors(height, width, seed=1, loops=0):
    """Rows of a maze of that many rooms, with an opening at the top and at the bottom."""
    rng = random.Random(seed)
    cells = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    trail = [(1, 1)]
    cells[0][1] = cells[1][1] = cells[-1][-2] = "."
    while trail:
        row, column = trail[-1]
        near = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        near = [(r, c) for r, c in near if 0 < r < 2 * height and 0 < c < 2 * width]
        if ways := [(r, c) for r, c in near if cells[r][c] == "#" or rng.random() < loops]:
            r, c = rng.choice(ways)
            trail += [(r, c)] * (cells[r][c] == "#")
            cells[r][c] = cells[(r + row) // 2][(c + column) // 2] = "."
        else:
            trail.pop()
    return list(map("".join, cells))


def picture(rows, wall=1, room=1, colours=None):
    """The even rows and columns are ``wall`` pixels thick, and the others ``room``."""

    def stretched(items):
        return [item for at, item in enumerate(items) for _ in range((wall, room)[at % 2])]

    colours = {"#": "black", ".": "white"} | (colours or {})
    paints = {cell: Image.new("RGB", (1, 1), colour).tobytes() for cell, colour in colours.items()}
    lines = stretched([b"".join(map(paints.get, stretched(row))) for row in rows])
    return Image.frombytes("RGB", (len(lines[0]) // 3, len(lines)), b"".join(lines))


def saved(image, format="PNG", **options):
    image.save(stream := io.BytesIO(), format, **options)
    return stream.getvalue()


def marked(rows, **places):
    cells = list(map(list, rows))
    for letter, (row, column) in places.items():
        cells[row][column] = letter
    return list(map("".join, cells))


def with_fences(rows):
    """The maze in which the even rows and columns are thin walls."""
    height, width = len(rows) // 2, len(rows[0]) // 2
    rooms = {(r, c) for r in range(height) for c in range(width)}
    pairs = [((r, c), b) for r, c in rooms for b in rooms & {(r + 1, c), (r, c + 1)}]
    fences = [(a, b) for a, b in pairs if rows[a[0] + b[0] + 1][a[1] + b[1] + 1] == "#"]
    return Maze(["." * width] * height, fences)


def squeezed(rows):
    """Rows without their scale: a run of equal rows or columns is one, and a margin is none."""
    for _ in range(2):
        rows = [row for row, _ in groupby(rows)]
        rows = rows["#" not in rows[0] : len(rows) - ("#" not in rows[-1])] or ["."]
        rows = list(map("".join, zip(*rows, strict=True)))
    return rows


def scribble(seed):
    """Any small picture, perhaps damaged, and any options to read it with."""
    rng = random.Random(seed)
    colours = rng.sample(["black", "white", "red", "lime", "grey", "navy", "#fefefe"], 4)
    paints = dict(zip("#.SG", colours, strict=True))
    height, width = rng.randint(1, 5), rng.randint(1, 5)
    rows = corridors(height, width, seed)
    letters, damage = "#.SG"[: rng.randint(1, 4)], rng.choice([0, 0.05, 1])
    rows = ["".join(rng.choice(letters) if rng.random() < damage else c for c in r) for r in rows]
    image = picture(rows, rng.randint(1, 4), rng.randint(1, 8), paints)
    image = ImageOps.expand(image, rng.choice([0, 0, 1, 5]), paints["."])
    if rng.random() < 0.4:
        image = image.resize((rng.randint(1, 70), rng.randint(1, 70)), rng.choice([0, 2, 3]))
    format = rng.choice(["PNG", "PNG", "JPEG", "GIF", "BMP", "TIFF", "PPM"])
    data = bytearray(saved(image.convert(rng.choice(["RGB", "RGB", "L"])), format))
    for _ in range(rng.choice([0, 0, 0, 1, 4])):
        data[rng.randrange(len(data))] = rng.randrange(256)
    named = rng.sample(colours, rng.randint(0, 4))
    legend = {c: rng.choice(["wall", "floor", "start", "goal", "ice", "pit"]) for c in named}
    shapes = [(height, width), (len(rows), len(rows[0])), image.size[::-1], (1, rng.randint(1, 9))]
    return bytes(data), {"legend": legend, "shape": rng.choice([None, rng.choice(shapes)])}


class Drawing(NamedTuple):
    data: bytes
    rows: list[str]  # As blocks, with no marks.
    maze: Maze
    legend: dict[str, str]
    ends: list[tuple[int, int]]  # In the maze, if they are marked.
    finest: float  # The pixels of the thinnest wall.
    how: dict


def drawing(seed):
    rng = random.Random(seed)
    kind = rng.choice(["blocks", "blocks", "thin", "thin", "scattered", "unframed", "open thin"])
    height, width = rng.randint(3, 12), rng.randint(3, 12)
    rows = corridors(height, width, seed, rng.choice([0, 0, 0.1]))
    wall = room = rng.choice([1, 2, 3, 4, 5, 8, 12])
    if "thin" in kind:
        wall = rng.choice([1, 2, 2, 3, 4])
        room = rng.randint(2 * wall + 2, 20)
    if kind == "scattered":
        share = rng.uniform(0.1, 0.4)
        rows = ["".join(".#"[rng.random() < share] for _ in row) for row in rows]
    elif kind == "unframed":
        rows = [row[1:-1] for row in rows[1:-1]]
    elif kind == "open thin":
        rows = ["." * len(rows[0]), *(f".{row[1:-1]}." for row in rows[1:-1]), "." * len(rows[0])]
    colours = dict(zip("#.SG", rng.choice(TONES[:1] + TONES) + rng.choice(MARKS), strict=True))
    floor = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."]
    floor = [(r, c) for r, c in floor if r * c % 2 or "thin" not in kind]
    ends = rng.sample(floor, 2) if rng.random() < 0.3 else []
    image = picture(marked(rows, **dict(zip("SG", ends, strict=False))), wall, room, colours)
    margin = rng.choice([0, rng.randint(1, 20)]) if kind in ("blocks", "thin") else 0
    image = ImageOps.expand(image, margin, colours["."])
    factor = rng.choice(
        [1, rng.uniform(0.3, 1), rng.uniform(1, 3), rng.randint(2, 8 // min(room, 3) + 1)]
    )
    blur = Image.Resampling(rng.randrange(6))
    image = image.resize([max(1, round(side * factor)) for side in image.size], blur)
    quality = rng.choice([0, 0, 0, 50, 75, 95])
    data = saved(image, "JPEG", quality=quality) if quality else saved(image, compress_level=1)
    how = {"kind": kind, "wall": wall, "room": room, "margin": margin, "factor": factor}
    how |= {"blur": blur.name, "quality": quality, "colours": colours, "ends": ends}
    legend = {colours["S"]: "start", colours["G"]: "goal"} if ends else {}
    if kind == "thin":
        ends = [(r // 2, c // 2) for r, c in ends]
    maze = with_fences(rows) if kind == "thin" else Maze(rows)
    return Drawing(data, rows, maze, legend, ends, wall * factor, how)
