"""Pictures of mazes: one pixel a cell, wide blocks, and thin walls."""

import io
import random
import struct
import sys
import zlib

import pytest
import strategies

from penguins import Maze, PuzzleError, loads

Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")
ImageOps = pytest.importorskip("PIL.ImageOps")


def corridors(height, width, seed=1):
    """Rows of a maze of that many rooms, with an opening at the top and at the bottom."""
    rng = random.Random(seed)
    cells = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    for row in range(1, 2 * height, 2):
        for column in range(1, 2 * width, 2):
            ways = [(row - 1, column)] * (row > 1) + [(row, column - 1)] * (column > 1)
            for r, c in [(row, column), rng.choice(ways or [(0, 1)])]:
                cells[r][c] = "."
    cells[-1][-2] = "."
    return list(map("".join, cells))


def picture(rows, wall=1, room=1):
    """The even rows and columns are ``wall`` pixels thick, and the others ``room``."""

    def stretched(items):
        return [item for at, item in enumerate(items) for _ in range((wall, room)[at % 2])]

    lines = [bytes(255 * (cell == ".") for cell in stretched(row)) for row in stretched(rows)]
    return Image.frombytes("L", (len(lines[0]), len(lines)), b"".join(lines))


def saved(image, format="PNG"):
    image.save(stream := io.BytesIO(), format)
    return stream.getvalue()


ROWS = corridors(6, 9)


@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", mode) for mode in ("1", "L", "P", "RGB", "RGBA")]
    + [("GIF", "L"), ("BMP", "RGB"), ("TIFF", "L"), ("JPEG", "L"), ("PCX", "L")]
    + [("PPM", mode) for mode in ("1", "L", "RGB")],
)
def test_dark_is_wall(maze_of, format, mode):
    data = saved(picture(ROWS).convert(mode), format)
    (penguin,) = loads(data).penguins
    assert maze_of(data) == penguin.maze == Maze(ROWS)
    assert (penguin.start, penguin.goal) == ((0, 1), (12, 17))


def test_other_ways_to_be_light(maze_of):
    clear = Image.new("RGBA", picture(ROWS).size)
    clear.putalpha(ImageOps.invert(picture(ROWS)))
    deep = picture(ROWS).convert("I").point(lambda shade: 200 * shade + 5000).convert("I;16")
    assert maze_of(saved(clear)) == maze_of(saved(deep)) == Maze(ROWS)
    assert maze_of(b"P2\n# grey\n3 1\n9\n0 9 0\n") == Maze(["#.#"])


@pytest.mark.parametrize("density", [0, 0.01, 0.1, 0.5, 0.95, 1])
@pytest.mark.parametrize("side", [1, 2, 5, 12, 64])
def test_scattered_pixels_are_cells(maze_of, density, side):
    for seed in range(10):
        rows = strategies.scatter(random.Random(seed), side, side + seed, density)
        assert maze_of(saved(picture(rows))) == Maze(rows)


@pytest.mark.parametrize("scale", [2, 3, 10, 4.5, 7.3, 16.2])
@pytest.mark.parametrize("margin", [0, 7])
@pytest.mark.parametrize("blur", ["NEAREST", "LANCZOS"])
def test_wide_blocks_are_read_as_cells(maze_of, scale, margin, blur):
    large = picture(ROWS, 30, 30)
    size = [round(side * scale / 30) for side in large.size]
    image = ImageOps.expand(large.resize(size, Image.Resampling[blur]), margin, 255)
    for data in (saved(image), saved(image, "JPEG")):
        assert maze_of(data) == maze_of(data, shape=(13, 19)) == Maze(ROWS)


@pytest.mark.parametrize(("wall", "room"), [(1, 3), (1, 15), (2, 4), (2, 14), (4, 6), (5, 20)])
def test_thin_walls_are_fences(maze_of, wall, room):
    data = saved(ImageOps.expand(picture(ROWS, wall, room), 5, 255))
    cells = [(r, c) for r in range(6) for c in range(9)]
    pairs = [(a, b) for a in cells for b in [(a[0] + 1, a[1]), (a[0], a[1] + 1)] if b in cells]
    fences = [(a, b) for a, b in pairs if ROWS[a[0] + b[0] + 1][a[1] + b[1] + 1] == "#"]
    (penguin,) = loads(data).penguins
    assert penguin.maze == maze_of(data, shape=(6, 9)) == Maze(["." * 9] * 6, fences)
    assert (penguin.start, penguin.goal) == ((0, 0), (5, 8))
    assert maze_of(data, shape=(13, 19)) == Maze(ROWS)


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5])
def test_thin_walls_may_be_lines_that_end_in_the_middle_of_a_post(maze_of, width):
    image = Image.new("L", (200, 140), 255)
    for r, row in enumerate(ROWS):
        for c, cell in enumerate(row):
            if cell == "#" and (r + c) % 2:
                ends = [10 + at // 2 * 20 for at in (c, r, c + 1, r + 1)]
                ImageDraw.Draw(image).line(ends, fill=0, width=width)
    assert maze_of(saved(image)) == maze_of(saved(picture(ROWS, 2, 18)))


@pytest.mark.parametrize("scale", [0.8, 1, 1.37, 2.2])
def test_thin_walls_may_be_blurred(maze_of, scale):
    image = picture(ROWS, 2, 18)
    scaled = image.resize([round(side * scale) for side in image.size], Image.Resampling.LANCZOS)
    assert maze_of(saved(scaled, "JPEG")) == maze_of(saved(image))


@pytest.mark.parametrize(("height", "width"), [(4, 2), (6, 2), (4, 3), (2, 8)])
def test_blocks_of_two_pixels_are_counted_exactly(maze_of, height, width):
    for seed in range(40):
        rows = corridors(height, width, seed)
        assert maze_of(saved(picture(rows, 2, 2))) == Maze(rows)


def test_a_few_wide_blocks_are_not_read_as_pixels(maze_of):
    rows = ["#....", ".....", ".....", ".....", "....#"]
    with pytest.raises(PuzzleError, match="--shape"):
        maze_of(saved(picture(rows, 8, 8)))
    assert maze_of(saved(picture(rows, 8, 8)), shape=(5, 5)) == Maze(rows)


@pytest.mark.parametrize("scale", [2, 3, 7])
@pytest.mark.parametrize("middle", ["#.......#", "#...#...#"])
def test_a_bare_room_is_neither_pixels_nor_fenced_rooms(maze_of, scale, middle):
    rows = ["#" * 9, *["#.......#"] * 4, middle, *["#.......#"] * 8, "#" * 9]
    data = saved(picture(rows, scale, scale))
    with pytest.raises(PuzzleError, match="--shape"):
        maze_of(data)
    assert maze_of(data, shape=(15, 9)) == Maze(rows)


def test_shape_settles_what_is_not_plain(maze_of):
    image = picture(ROWS, 12, 12)
    image.paste(0, (13, 13, 16, 17))  # A speck in the first room.
    with pytest.raises(PuzzleError, match=r"wider than a pixel.*--shape"):
        maze_of(saved(image))
    assert maze_of(saved(image), shape=(13, 19)) == Maze(ROWS)
    assert maze_of(saved(image), shape=(156, 228)).shape == (156, 228)
    with pytest.raises(PuzzleError, match="not made of 6 x 9 blocks"):
        maze_of(saved(image), shape=(6, 9))


def claiming(side):
    """A PNG file whose header claims that size, and whose pixels could not be decoded."""
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (claiming(5000), {}, "5000 x 5000 cells is past the limit.*--shape"),
        (claiming(10_000), {"shape": (9, 9)}, "past the limit of 67,108,864 pixels"),
        (claiming(100_000), {}, "past the limit"),
        (saved(picture(ROWS))[:60], {}, "damaged"),
        (saved(picture(ROWS))[:14], {}, "cannot open"),
        (saved(picture(ROWS).point(lambda shade: shade // 255)), {}, "every pixel .* is dark"),
        (saved(picture(ROWS).point(lambda shade: shade | 160)), {}, "every pixel .* is light"),
        (saved(picture(ROWS)), {"format": "json"}, "this is a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_is_refused(data, options, words):
    with pytest.raises(PuzzleError, match=words):
        loads(data, **options)


def test_without_pillow_the_extra_is_named(monkeypatch):
    data = saved(picture(ROWS))
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match=r"\[pictures\]"):
        loads(data)


def test_the_manuals_advice_for_an_array_of_pixels():
    numpy = pytest.importorskip("numpy")
    assert Maze.from_array(numpy.asarray(picture(ROWS).convert("L")) < 128) == Maze(ROWS)
