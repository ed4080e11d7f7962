"""Pictures of mazes: one pixel a cell, wide blocks, and thin walls."""

import random
import struct
import sys
import warnings
import zlib
from contextlib import suppress

import pytest
import strategies

from penguins import Maze, PuzzleError, loads

Image = pytest.importorskip("PIL.Image")

from drawings import corridors, drawing, picture, saved, scribble, squeezed, with_fences  # noqa: E402
from PIL import ImageDraw, ImageOps  # noqa: E402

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
    grey = picture(ROWS).convert("L")
    clear.putalpha(ImageOps.invert(grey))
    deep = grey.convert("I").point(lambda shade: 200 * shade + 5000).convert("I;16")
    shallow = grey.convert("I").convert("I;16")
    dim, pale = grey.point(lambda shade: shade // 255), grey.point(lambda shade: shade | 160)
    for image in (clear, deep, shallow, dim, pale):
        assert maze_of(saved(image)) == Maze(ROWS)


@pytest.mark.parametrize("at", range(1, 6))
def test_a_plain_pgm_may_have_a_comment_anywhere(maze_of, at):
    lines = [b"P2", b"3", b"1", b"1", b"0 1 0", b""]
    lines.insert(at, b"# 2 by hand")
    assert maze_of(b"\n".join(lines)) == Maze(["#.#"])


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
    image = ImageOps.expand(large.resize(size, Image.Resampling[blur]), margin, "white")
    for data in (saved(image), saved(image, "JPEG")):
        assert maze_of(data) == maze_of(data, shape=(13, 19)) == Maze(ROWS)


@pytest.mark.parametrize(("wall", "room"), [(1, 3), (1, 15), (2, 4), (2, 14), (4, 6), (5, 20)])
def test_thin_walls_are_fences(maze_of, wall, room):
    data = saved(ImageOps.expand(picture(ROWS, wall, room), 5, "white"))
    (penguin,) = loads(data).penguins
    assert penguin.maze == maze_of(data, shape=(6, 9)) == with_fences(ROWS)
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


def test_a_shape_must_draw_back_as_the_picture(maze_of):
    image = picture(ROWS, 12, 12)
    for shape in [(6, 10), (12, 19), (13, 20), (200, 300)]:
        with pytest.raises(PuzzleError, match=f"not made of {shape[0]} x {shape[1]} blocks"):
            maze_of(saved(image), shape=shape)
    image.paste("black", (13, 13, 16, 17))  # A speck in the first room.
    with pytest.raises(PuzzleError, match=r"not made of 13 x 19 .* --shape 156x228"):
        maze_of(saved(image), shape=(13, 19))
    assert maze_of(saved(image)) == maze_of(saved(image), shape=(156, 228))


def test_with_no_outer_wall_there_is_no_margin(maze_of):
    rows = ["......", ".##.#.", ".#..#.", "...##.", ".#....", "......"]
    data = saved(picture(rows, 10, 10))
    assert maze_of(data) == maze_of(data, shape=(6, 6)) == Maze(rows)


def test_a_door_in_a_long_wall_is_kept(maze_of):
    rooms = ["#.......#.......#"] * 3
    half = [*rooms, "#...............#", *rooms]
    rows = ["#" * 17, *half, "###.#########.###", *half, "#" * 17]
    data = saved(picture(rows, 10, 10))
    assert maze_of(saved(picture(rows))) == maze_of(data, shape=(17, 17)) == Maze(rows)
    with pytest.raises(PuzzleError, match="--shape 17x17"):
        maze_of(data)


@pytest.mark.parametrize("seed", range(0, 160, 40))
def test_a_changed_picture_is_the_true_maze_or_an_error(maze_of, seed):
    refused = 0
    for drawn in map(drawing, range(seed, seed + 40)):
        if drawn.finest < 1 and drawn.how["blur"] in ("NEAREST", "BOX"):
            continue  # Whole walls may be gone, so that the picture shows another maze.
        try:
            maze = maze_of(drawn.data, legend=drawn.legend)
        except PuzzleError:
            refused += drawn.finest >= 4 and drawn.how["kind"] != "open thin"
            continue
        if maze != drawn.maze:
            assert not maze.fences, drawn.how
            assert squeezed(maze.rows) == squeezed(drawn.rows), drawn.how
        elif drawn.ends:
            (penguin,) = loads(drawn.data, legend=drawn.legend).penguins
            assert [penguin.start, penguin.goal] == drawn.ends, drawn.how
    assert refused <= 3


@pytest.mark.filterwarnings("ignore")  # Pillow remarks on some of the damage.
def test_any_picture_is_a_maze_or_an_error(maze_of):
    mazes = []
    for data, options in map(scribble, range(300)):
        with suppress(PuzzleError):
            mazes.append(maze := maze_of(data, **options))
            assert options["shape"] in (None, maze.shape)
            assert Maze(maze.rows, maze.fences) == maze
    assert len(mazes) > 50


def test_reading_leaves_the_filters_of_warnings_alone(monkeypatch):
    data, real_open, filters = saved(picture(ROWS)), Image.open, list(warnings.filters)
    during = []

    def spying_open(stream):
        during.append(list(warnings.filters))
        return real_open(stream)

    monkeypatch.setattr(Image, "open", spying_open)
    loads(data)
    assert during == [filters]


FRAMES = saved(picture(ROWS), "GIF", save_all=True, append_images=[picture(ROWS[::-1])])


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
        (FRAMES, {}, "several frames"),
        (saved(picture(ROWS)), {"legend": {"m": "start"}}, "colours, such as 'red'.*not 'm'"),
        (saved(picture(ROWS)), {"legend": {"red": "lava"}}, "gives 'red' the meaning 'lava'"),
        (saved(picture(ROWS)), {"legend": ["red"]}, "legend must be a dict"),
        (saved(picture(ROWS)), {"format": "json"}, "this is a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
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
