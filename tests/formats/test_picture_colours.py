"""Every colour of a picture is accounted for, and the advice of each refusal settles it."""

import re
import shlex
from contextlib import suppress

import pytest

import penguins
from penguins import Maze, PuzzleError, loads
from penguins._cli.main import main

Image = pytest.importorskip("PIL.Image")

from drawings import corridors, marked, picture, saved, squeezed, with_fences  # noqa: E402
from PIL import ImageDraw, ImageOps  # noqa: E402

ROWS = corridors(6, 9)
MARKED = marked(ROWS, S=(1, 3), G=(9, 15))
COLOURS = {"S": "#ff0000", "G": "#00ff00"}
ENDS = {"red": "start", "lime": "goal"}
LIGHT = {"#": "white", ".": "black"}
FORMS = {
    "sharp": saved,
    "JPEG": lambda image: saved(image, "JPEG"),
    "scaled": lambda image: saved(image.resize([round(side * 1.37) for side in image.size])),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def ends_of(data, **options):
    (penguin,) = loads(data, **options).penguins
    return penguin.maze, penguin.start, penguin.goal


def advice(data, pattern, **options):
    with pytest.raises(PuzzleError) as refusal:
        loads(data, **options)
    return re.findall(pattern, str(refusal.value))


@every_form
@pytest.mark.parametrize("colour", ["red", "navy", "yellow", "#cdcdcd", "#505050"])
@pytest.mark.parametrize(("meaning", "cell"), [("floor", "."), ("wall", "#")])
def test_a_third_colour_is_named_with_its_place(maze_of, form, colour, meaning, cell):
    data = form(picture(marked(ROWS, c=(3, 5)), 10, 10, {"c": colour}))
    ((code, x, y),) = advice(data, r"(#\w{6}) at pixel x=(\d+), y=(\d+).*--legend '\1=MEANING'")
    pitch = 13.7 if form is FORMS["scaled"] else 10
    assert (int(y) // pitch, int(x) // pitch) == (3, 5)
    assert maze_of(data, legend={code: meaning}) == Maze(marked(ROWS, **{cell: (3, 5)}))


@pytest.mark.parametrize("shape", [None, (13, 19)])
@pytest.mark.parametrize("colour", ["#cdcdcd", "#eeeeee", "#202020", "red"])
def test_one_pixel_of_a_third_colour_is_no_blur(shape, colour):
    data = saved(picture(marked(ROWS, c=(3, 5)), colours={"c": colour}))
    assert advice(data, "at pixel x=5, y=3 is neither", shape=shape)


@every_form
def test_colours_mark_the_ends(form):
    blocks, thin = (form(picture(MARKED, wall, 12, COLOURS)) for wall in (12, 2))
    assert ends_of(blocks, legend=ENDS) == (Maze(ROWS), (1, 3), (9, 15))
    assert ends_of(thin, legend=ENDS) == (with_fences(ROWS), (0, 1), (4, 7))
    assert advice(blocks, "#0.f.0. at pixel", legend={"red": "start"})


def test_marks_drop_the_margin_that_would_be_a_way_round():
    image = picture(marked(ROWS, S=(0, 1), G=(12, 17)), colours=COLOURS)
    data = saved(ImageOps.expand(image, 3, "white"))
    assert ends_of(data, legend=ENDS) == (Maze(ROWS), (0, 1), (12, 17))


def test_a_mark_in_a_thin_outer_wall_belongs_to_the_room_beside_it():
    data = saved(picture(marked(ROWS, G=(0, 1), S=(12, 17)), 2, 12, COLOURS))
    assert ends_of(data, legend=ENDS) == (with_fences(ROWS), (5, 8), (0, 0))


@every_form
def test_a_mark_may_be_a_dot_but_not_in_the_margin(form):
    image = ImageOps.expand(picture(ROWS, 2, 18), 20, "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((46, 26, 56, 36), "red")
    pen.ellipse((166, 106, 176, 116), "lime")
    assert advice(form(image), "is neither")
    assert ends_of(form(image), legend=ENDS) == (with_fences(ROWS), (0, 1), (4, 7))
    pen.ellipse((2, 2, 10, 10), "red")
    assert advice(saved(image), "lies in no cell", legend=ENDS)


@pytest.mark.parametrize(("colour", "cell"), [("blue", "."), ("#cdcdcd", "#")])
def test_a_named_colour_may_cover_nearly_all_of_a_tone(maze_of, colour, cell):
    rows = marked(
        [row.replace(cell, "c") for row in ROWS], **{cell: (1, 1) if cell == "." else (0, 0)}
    )
    data = saved(picture(rows, 4, 4, {"c": colour}))
    assert maze_of(data, legend={colour: "floor" if cell == "." else "wall"}) == Maze(ROWS)


def test_colours_may_be_other_ground(maze_of):
    rows = marked(ROWS, O=(1, 3), X=(3, 3), **{"~": (5, 3)})
    data = saved(picture(rows, 5, 5, {"O": "blue", "X": "brown", "~": "lightblue"}))
    assert maze_of(data, legend={"blue": "pit", "brown": "hole", "lightblue": "ice"}) == Maze(rows)


@every_form
@pytest.mark.parametrize("wall", [2, 8])
def test_light_walls_need_a_legend(maze_of, form, wall):
    data = form(picture(ROWS, wall, 8, LIGHT))
    light, _ = advice(data, r"--legend '(#\w{6})=wall'")
    for legend in ({light: "wall"}, {"black": "floor"}, {"white": "wall", "black": "floor"}):
        assert maze_of(data, legend=legend) == (Maze(ROWS) if wall == 8 else with_fences(ROWS))


@pytest.mark.parametrize("scale", [1, 6])
def test_a_light_outer_wall_is_no_margin(maze_of, scale):
    closed = ["#" * 19, *ROWS[1:-1], "#" * 19]
    data = saved(picture(closed, scale, scale, LIGHT))
    assert advice(data, "look swapped")
    assert maze_of(data, legend={"white": "wall"}) == Maze(closed)


def test_an_island_may_be_called_a_wall(maze_of):
    rows = [".......", ".###...", "..###..", "..##.#.", ".#####.", "......."]
    data = saved(picture(rows))
    _, dark = advice(data, r"--legend '(#\w{6})=wall'")
    assert maze_of(data, legend={dark: "wall"}) == Maze(rows)


def test_white_walls_on_nothing_are_not_lost(maze_of):
    image = Image.new("RGBA", (19, 13), "white")
    image.putalpha(ImageOps.invert(picture(ROWS).convert("L")))
    assert maze_of(saved(image), legend={"white": "wall"}) == Maze(ROWS)


@pytest.mark.parametrize("lines", ["#000000", "#808080", "#cccccc"])
def test_the_lines_of_a_grid_are_no_fences(maze_of, lines):
    image = Image.new("RGB", (19 * 20, 13 * 20), lines)
    for r, row in enumerate(ROWS):
        for c, cell in enumerate(row):
            box = (20 * c + 1, 20 * r + 1, 20 * c + 19, 20 * r + 19)
            image.paste("black" if cell == "#" else "white", box)
    if lines != "#000000":
        assert advice(saved(image), r"--legend '(#\w{6})=MEANING'") == [lines]
    assert maze_of(saved(image), legend={lines: "wall"}) == Maze(ROWS)


@pytest.mark.parametrize("suffix", ["png", "gif"])
@pytest.mark.parametrize("side", [5, 150])
def test_our_own_drawings_are_not_mazes_of_pixels(tmp_path, suffix, side):
    if suffix == "png":
        pytest.importorskip("resvg_py")
    (puzzle,) = penguins.generate("scatter", 1, seed=1, size=(side, side))
    puzzle.save(path := tmp_path / f"drawn.{suffix}")
    with pytest.raises(PuzzleError, match="is neither the wall's colour"):
        Maze.load(path)


BARE = ["#.#######", *["#.......#"] * 7, "#######.#"]


@pytest.mark.parametrize(
    ("image", "rows"),
    [
        (picture(MARKED, 8, 8, COLOURS), MARKED),
        (picture(ROWS, 4, 4, LIGHT), ROWS),
        (picture(BARE, 3, 3), BARE),
    ],
    ids=["colours", "light walls", "few edges"],
)
def test_following_the_commands_advice_gives_the_answer(tmp_path, capsys, image, rows):
    image.save(path := tmp_path / "maze.png")
    words = ["solve", str(path)]
    while main(words) == 2 and len(words) < 8:
        flag = re.search(r"--(legend '.*?'|shape \d+x\d+)", capsys.readouterr().err)[0]
        flag = flag.replace("ff0000=MEANING", "ff0000=start").replace("MEANING", "goal")
        words += shlex.split(flag)
    assert len(words) > 2
    assert penguins.solve(loads("\n".join(rows))).moves in capsys.readouterr().out.split()


def test_a_blurred_picture_with_no_grid_is_read_at_its_own_size_if_asked(maze_of):
    image = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(image).ellipse((20, 20, 180, 180), outline=0, width=16)
    data = saved(image.resize((50, 50)))
    assert advice(data, r"--shape (\d+)x(\d+)") == [("50", "50")]
    assert maze_of(data, shape=(50, 50)).rows[25] == "." * 5 + "####" + "." * 32 + "####" + "." * 5


@pytest.mark.parametrize("colour", ["#ff0000", "#808080"])
@pytest.mark.parametrize(("wall", "x"), [(10, 13), (10, 15), (10, 16), (2, 5), (2, 8)])
def test_a_thin_line_is_named_by_a_pixel_of_its_own(colour, wall, x):
    image = picture(ROWS, wall, 10)
    ImageDraw.Draw(image).line((x, 0, x, wall + 9), colour)
    assert advice(saved(image), r"(#\w{6}) at pixel x=(\d+)") == [(colour, str(x))]


def dotted(wall, room, spill, figure="ellipse"):
    """Marks in the rooms (1, 1) and (4, 7), which reach that many pixels past them."""
    image = picture(ROWS, wall, room)
    for colour, place in zip(ENDS, [(1, 1), (7, 4)], strict=True):
        corner = [wall + at * (wall + room) for at in place]
        box = [at - spill for at in corner] + [at + room - 1 + spill for at in corner]
        getattr(ImageDraw.Draw(image), figure)(box, colour)
    return image


@every_form
@pytest.mark.parametrize("figure", ["ellipse", "rectangle"])
@pytest.mark.parametrize(("side", "spill"), [(6, 1), (10, 1), (20, 2)])
@pytest.mark.parametrize("shape", [None, (13, 19)])
def test_a_mark_may_spill_a_little(form, figure, side, spill, shape):
    data = form(dotted(side, side, spill, figure))
    assert ends_of(data, legend=ENDS, shape=shape) == (Maze(ROWS), (3, 3), (9, 15))


def test_a_mark_may_spill_onto_thin_walls():
    data = saved(dotted(2, 14, 1))
    assert ends_of(data, legend=ENDS) == (with_fences(ROWS), (1, 1), (4, 7))


@every_form
@pytest.mark.parametrize("figure", ["ellipse", "rectangle"])
@pytest.mark.parametrize(("wall", "room"), [(6, 6), (1, 14), (2, 10)])
def test_a_large_mark_opens_no_wall_and_is_no_crowd(form, figure, wall, room):
    true = (Maze(ROWS), (3, 3), (9, 15)) if wall == room else (with_fences(ROWS), (1, 1), (4, 7))
    for spill in (1, 2, 3, 6):
        with suppress(PuzzleError):
            assert ends_of(form(dotted(wall, room, spill, figure)), legend=ENDS) == true


@pytest.mark.parametrize("scale", [1, 5])
def test_a_mark_of_several_cells_needs_a_shape(scale):
    rows = [ROWS[0], f"#SSS{ROWS[1][4:]}", *MARKED[2:]]
    data = saved(picture(rows, scale, scale, COLOURS))
    assert advice(data, r"covers several .* --shape (\d+x\d+)", legend=ENDS) == ["13x19"]
    assert loads(data, legend=ENDS, shape=(13, 19)).penguins == loads("\n".join(rows)).penguins


MARGINS = [1, 10, 13, 20, 90, (30, 7, 12, 50)]


@pytest.mark.parametrize("paper", ["black", "white"])
@pytest.mark.parametrize("margin", MARGINS, ids=str)
@pytest.mark.parametrize("wall", [2, 10])
@pytest.mark.parametrize("legend", [{}, ENDS], ids=["openings", "marks"])
def test_no_margin_hides_light_walls(paper, margin, wall, legend):
    image = picture(MARKED if legend else ROWS, wall, 10, LIGHT | COLOURS)
    data = saved(ImageOps.expand(image, margin, paper))
    (light,) = advice(data, r"look swapped.*?--legend '(#\w{6})=wall'", legend=legend)
    true = ends_of(saved(picture(MARKED if legend else ROWS, wall, 10, COLOURS)), legend=legend)
    for shape in (None, true[0].shape):
        assert ends_of(data, legend=legend | {light: "wall"}, shape=shape) == true


@every_form
@pytest.mark.parametrize("paper", ["black", "white"])
def test_light_walls_in_a_margin_may_be_blurred(maze_of, form, paper):
    data = form(ImageOps.expand(picture(ROWS, 10, 10, LIGHT), 23, paper))
    light, *_ = advice(data, r"--legend '(#\w{6})=wall'")
    assert maze_of(data, legend={light: "wall"}) == Maze(ROWS)


@pytest.mark.parametrize("scale", [1, 10])
@pytest.mark.parametrize("margin", [0, 15])
def test_a_dark_maze_may_have_a_thick_outer_wall(maze_of, scale, margin):
    for seed in range(10):
        inside = [f"#{row}#" for row in corridors(5, 7, seed)[1:-1]]
        rows = ["#" * 17] * 2 + inside + ["#" * 17] * 2
        data = saved(ImageOps.expand(picture(rows, scale, scale), margin, "white"))
        assert squeezed(maze_of(data).rows) == squeezed(rows)


def test_a_dark_margin_that_is_no_whole_cells_is_dropped(maze_of):
    data = saved(ImageOps.expand(picture(ROWS, 10, 10), (13, 4, 27, 16), "black"))
    assert maze_of(data) == maze_of(data, shape=(13, 19)) == Maze(ROWS)


def test_a_margin_that_may_be_part_of_the_maze_needs_a_shape(maze_of):
    rows = marked(ROWS, **{".": (0, 5)})
    data = saved(ImageOps.expand(picture(rows, 10, 10, LIGHT), 13, "white"))
    assert advice(data, r"may be 13 x 19 cells", legend={"white": "wall"})
    assert maze_of(data, legend={"white": "wall"}, shape=(13, 19)) == Maze(rows)


def test_a_grey_in_a_margin_of_wall_is_a_third_colour():
    image = ImageOps.expand(picture(ROWS, 10, 10, LIGHT), 23, "white")
    image.paste("#808080", (2, 2, 10, 10))
    assert advice(saved(image), "#808080 at pixel", legend={"white": "wall"})
