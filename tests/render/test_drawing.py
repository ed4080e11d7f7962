"""Pictures, read back as XML, and the files and the command that save them."""

import base64
import errno
import io
import os
import random
import re
import sys
from functools import partial
from itertools import accumulate, pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

import penguins
from penguins import Crowd, Maze, Penguin, Puzzle, PuzzleError, generate, replay, solve
from penguins._cli.main import main
from penguins._render import shapes
from penguins._render.search import SHADES

PUZZLE = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])


def parsed(thing):
    return ElementTree.fromstring(thing._repr_svg_().encode())


def groups(root, name):
    return root.findall(f".//*[@class='{name}']")


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def position(text):
    x, y = numbers(text)[:2]
    return y, x


def dashed_cells(parent, colour):
    """The (line, place) of each cell under a dash of that colour."""
    for path in parent.findall(f"{{*}}g[@stroke='{colour}']/{{*}}path"):
        x, y, _ = numbers(path.get("d"))
        ends = [int(end) for end in accumulate([x + 0.5, *numbers(path.get("stroke-dasharray"))])]
        for first, last in list(pairwise(ends))[::2]:
            yield from ((int(y), place) for place in range(first, last))


@settings(max_examples=60)
@given(strategies.puzzles())
def test_walls_and_fences_are_where_the_maze_has_them(puzzle):
    maze = puzzle.penguins[0].maze
    layers = groups(parsed(maze), "board")[0].findall(".//{*}g")
    walls = {cell for layer in layers for cell in dashed_cells(layer, shapes.WALL)}
    assert walls == {
        (r, c) for r, row in enumerate(maze.rows) for c, cell in enumerate(row) if cell == "#"
    }
    fences = {
        ((place, line), (place, line + 1))
        if layer.get("transform")
        else ((line, place), (line + 1, place))
        for layer in layers
        for line, place in dashed_cells(layer, shapes.FENCE)
    }
    assert fences == maze.fences


@settings(max_examples=100)
@given(strategies.puzzles(), st.text("DLRU", min_size=1, max_size=20))
def test_penguins_walk_as_the_oracle_says_and_stand_at_the_end_in_a_still(puzzle, keys):
    played = replay(puzzle, keys)
    root = parsed(played)
    history = [places for places in oracle.history(puzzle, keys) if places]
    assert len(groups(root, "penguin")) == len(puzzle.penguins)
    for index, figure in enumerate(groups(root, "penguin")):
        frames = figure.find("{*}animateTransform").get("values").split(";")
        rest = (len(frames) - 2 * len(played.blocked) - 1) // 2
        walked = [position(frame) for frame in frames[rest::2]]
        assert walked[: len(history)] == [places[index] for places in history]
        assert position(figure.get("transform")) == played.paths[index][-1]
    shared = puzzle.solid or puzzle.finish != "goals"
    assert len(groups(root, "board")) == (1 if shared else len(puzzle.penguins))
    assert len(groups(root, "blocked")) == len(set().union(*played.blocked))


def test_a_blocked_mark_is_on_the_edge_that_the_mirrored_penguin_pushed():
    left, right = groups(parsed(replay(Puzzle.mirrored(["..."], [".#"]), "L")), "board")
    ((mark,),) = groups(right, "blocked")
    assert position(mark.get("transform")) == (0, 0.5)
    assert groups(left, "trail") and not groups(left, "blocked") and not groups(right, "trail")


@pytest.mark.parametrize(("keys", "sign"), [("R", 1), ("L", -1)])
def test_arrows_point_the_way_walked(keys, sign):
    (trail,) = groups(parsed(replay(Puzzle([Penguin(["..."], (0, 1), (0, 0))]), keys)), "trail")
    tip_x, _, to_base_x, *_ = numbers(trail[-1].get("d"))
    assert sign * (tip_x - 1) > 0.5 and sign * to_base_x < 0


def words(root):
    return [element.text for element in root.findall(".//{*}text")]


def test_a_crowd_is_explained_and_seen_to_thin_out():
    puzzle = Puzzle([Crowd(["~~~.", ".#~~", "~~~~"])], "meet")
    played = replay(puzzle, "LURD")
    root, left = parsed(played), [len(cells) for cells in played.paths[0]]
    heights = [float(bar.get("height")) for bar in groups(root, "thinning")[0]]
    assert [round(height / heights[0] * left[0]) for height in heights] == left
    assert {"walker", "its start", f"Walkers left, from 11 to {left[-1]}"} <= set(words(root))
    assert {dot.get("fill") for dot in root.findall(".//{*}circle[@r='7']")} == {shapes.scarf(0)}
    assert "drawn" not in "".join(words(root))


def test_many_sliders_keep_their_trails_and_are_counted_out():
    starts = [divmod(at, 5) for at in range(9)]
    sliders = Crowd(["~~~~~"] * 4 + ["~~~~X"], starts, [(4, 4)], at_goal="leave")
    root = parsed(solve(Puzzle([sliders], solid=True)))
    assert len(groups(root, "trail")) == 9
    assert "Walkers left, from 9 to 0" in words(root)


def test_ice_is_drawn_above_the_shades_of_distance():
    svg = penguins.analyze(Puzzle([Penguin(["....", ".~~."], (0, 0), (1, 3))]))._repr_svg_()
    board = svg[svg.index('class="board"') : svg.index('class="distances"')]
    assert board.rindex(shapes.FROZEN) > max(map(board.rfind, SHADES)) > 0


def test_a_sample_of_a_crowd_says_how_many_it_has():
    root = parsed(replay(Puzzle([Crowd(["." * 40] * 25)], "meet"), "RD" * 350))
    assert f"{len(groups(root, 'penguin'))} of 1,000 walkers drawn" in "".join(words(root))
    assert "Walkers left, from 1,000 to 1" in words(root)


def test_each_slider_of_a_tilt_board_has_a_trail_and_the_hole_no_digit():
    rows = ["~~~", "~X~", "~~~"]
    green, blue = Crowd(rows, [(0, 0), (2, 0)], [(1, 1)], at_goal="leave"), [(0, 1)]
    root = parsed(replay(Puzzle([green, Crowd(rows, blue, "anywhere")], solid=True), "RD"))
    (board,) = groups(root, "board")
    assert len(groups(board, "trail")) == 3
    assert words(board) == [word for one in groups(board, "penguin") for word in words(one)]


def test_a_large_maze_has_few_arrows_and_no_blocked_marks():
    root = parsed(solve(next(penguins.generate("maze", 1, seed=1, size=100))))
    assert not groups(root, "blocked") and "blocked" not in words(root)
    assert all(0 < trail[-1].get("d").count("z") <= 8 for trail in groups(root, "trail"))


@pytest.mark.parametrize("ending", ["png", "gif"])
def test_the_light_theme_has_a_white_ground(ending, folder):
    pytest.importorskip("resvg_py" if ending == "png" else "PIL")
    assert main(["draw", "one.json", "--theme", "light", "-o", f"light.{ending}"]) == 0
    with pytest.importorskip("PIL.Image").open(f"light.{ending}") as image:
        assert image.convert("RGB").getpixel((3, image.height // 2)) == (255, 255, 255)
    with pytest.raises(PuzzleError, match="theme must be 'dark' or 'light'"):
        PUZZLE.save("a.svg", theme="paper")


def test_a_loss_is_explained():
    text = "".join(parsed(replay(Puzzle([Penguin([".X."], (0, 0), (0, 2))]), "LRR")).itertext())
    assert "lost at index 1: penguin 0 fell in a hole" in text


@pytest.mark.parametrize(
    "thing",
    [PUZZLE.penguins[0].maze, PUZZLE, solve(PUZZLE), replay(PUZZLE, ""), replay(PUZZLE, "R")],
)
def test_a_picture_has_nothing_that_a_front_end_strips_or_mixes_up(thing):
    for element in parsed(thing).iter():
        assert not element.tag.endswith(("script", "style"))
        assert not {"id", "href"} & set(element.attrib)
    (data,) = re.findall('^<img [^>]*src="data:image/svg.xml;base64,(.*)">$', thing._repr_html_())
    assert base64.b64decode(data).decode() == thing._repr_svg_()


def test_many_mazes_wrap_into_rows_without_overlap():
    root = parsed(
        Puzzle(
            Penguin(
                [*map("".join, (walls[:4], walls[4:] + (".",) * 2)), "....", "...."], (3, 0), (3, 3)
            )
            for walls in product(".#", repeat=6)
        )
    )
    holders = root.findall(".//*[@class='board']/..")
    corners = [position(holder.get("transform")) for holder in holders]
    side = 4 * numbers(holders[0][0][0].get("transform"))[2]
    rows, columns = (sorted(set(axis)) for axis in zip(*corners, strict=True))
    assert len(set(corners)) == 64 and len(rows) > 1 and len(columns) > 1
    assert all(b - a > side for axis in (rows, columns) for a, b in pairwise(axis))
    assert columns[-1] + side < int(root.get("width")) <= 960
    assert rows[-1] + side < int(root.get("height"))


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 1)])
def test_any_shape_fits_a_screen(shape):
    height, width = shape
    root = parsed(solve(Puzzle([Penguin(["." * width] * height, (0, 0), (height - 1, width - 1))])))
    assert int(root.get("width")) <= 960 and int(root.get("height")) <= 960


@pytest.mark.parametrize("fenced", [False, True])
def test_two_boards_of_512_with_15000_keys_take_under_2_mb(fenced):
    rng, side = random.Random(1), 512
    if fenced:
        # Each cell is open to the right or below: corridors with as many fences as a maze can have.
        inner = [[*rng.choices(b"\1\2", k=side - 1), 0] for _ in range(side - 1)]
        maze = Maze._trusted(("." * side,) * side, b"".join(map(bytes, inner)) + bytes(side))
        puzzle = Puzzle.mirrored(maze, maze)
    else:
        puzzle = strategies.random_mirrored(1, side, side, 0.3)
    played = replay(puzzle, "".join(rng.choices("DLLRUU", k=15_000)))
    assert len(played._repr_svg_().encode()) < 2_000_000
    assert len(repr(played.player())) < 80


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("</title><script>1</script> & \"a\" 'b' ]]> $game", None),
        ("企鹅 \N{PENGUIN}", None),
        ("a\0b\x1b[0m\udcff\uffff\r\nc", "a\ufffdb\ufffd[0m\ufffd\ufffd c"),
    ],
)
def test_a_title_stays_text(name, shown, tmp_path):
    solution = solve(Puzzle(PUZZLE.penguins, name=name))
    assert parsed(solution).find("{*}title").text.startswith(shown or name)
    assert solution._repr_html_().count("<") == 1
    assert solution.player()._repr_html_().encode().count(b"<") == 3
    solution.save(tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text("utf-8").count("<script>") == 1


def test_save_goes_by_the_ending_of_the_name(tmp_path):
    PUZZLE.save(tmp_path / "a & 'b'.SVG")
    assert (tmp_path / "a & 'b'.SVG").read_bytes() == PUZZLE._repr_svg_().encode()
    with pytest.raises(PuzzleError, match=r"a\.jpg.*\.svg, \.html, \.png or \.gif"):
        PUZZLE.save(tmp_path / "a.jpg")
    assert len(os.listdir(tmp_path)) == 1


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    for name, error, words in [
        ("a.svg", OSError, "No space"),
        ("a.png", ImportError, r"\.\[png\]"),
    ]:
        (tmp_path / name).write_text("old")
        with pytest.raises(error, match=words):
            PUZZLE.save(tmp_path / name)
        assert (tmp_path / name).read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["a.png", "a.svg"]


def test_a_png_shows_each_kind_of_cell_in_its_place(tmp_path):
    pytest.importorskip("resvg_py")
    image_module = pytest.importorskip("PIL.Image")
    maze = Maze(["#.O", ".X."])
    maze.save(tmp_path / "a.png")
    root, image = parsed(maze), image_module.open(tmp_path / "a.png")
    zoom = image.width / int(root.get("width"))
    margin = numbers(root.find("{*}g").get("transform"))
    holder = root.find(".//*[@class='board']/..")
    corner, cell = numbers(holder.get("transform")), numbers(holder[0][0].get("transform"))[2]
    colours = {"#": shapes.WALL, ".": shapes.SNOW, "O": shapes.WATER, "X": shapes.INK}
    for row, cells in enumerate(maze.rows):
        for column, kind in enumerate(cells):
            x = margin[0] + corner[0] + (column + 0.5) * cell
            y = margin[1] + corner[1] + (row + 0.15) * cell
            assert "#" + bytes(image.getpixel((x * zoom, y * zoom))[:3]).hex() == colours[kind]


def test_a_png_has_its_words_where_the_system_has_no_font(tmp_path, monkeypatch):
    resvg = pytest.importorskip("resvg_py")
    monkeypatch.setattr(resvg, "svg_to_bytes", partial(resvg.svg_to_bytes, skip_system_fonts=True))
    shut = Puzzle([Penguin([".#."], (0, 0), (0, 2), "mirror", "stay")], name="ab")
    things = [
        replay(shut, "DU"),
        replay(shut, "UD"),
        replay(Puzzle(shut.penguins, name="ba"), "DU"),
    ]
    for thing in things:
        thing.save(tmp_path / f"{thing.puzzle.name}{thing.moves}.png")
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 3


def test_the_picture_in_the_readme_is_what_the_product_draws():
    """docs/notebooks.md has the code that makes it again."""
    (seeded,) = penguins.generate("scatter", 1, seed=1186, size=(10, 14), density=0.3)
    puzzle = Puzzle(seeded.penguins, name="One key, two penguins")
    stored = Path(__file__).parents[2] / "docs" / "solution.svg"
    assert stored.read_text("utf-8") == solve(puzzle)._repr_svg_()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    penguins.dump(PUZZLE, "one.json")
    penguins.dump_all([PUZZLE.with_cells({(1, 0): "#"}), PUZZLE], "two.jsonl")
    Path("maze.txt").write_text(".#\n..\n")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "thing", "status"),
    [
        ("one.json", solve(PUZZLE), 0),
        ("-", solve(PUZZLE), 0),
        ("one.json --unsolved", PUZZLE, 0),
        ("maze.txt --maze", Maze([".#", ".."]), 0),
        ("one.json --moves UUL", replay(PUZZLE, "UUL"), 0),
        ("one.json --moves mine.txt", replay(PUZZLE, solve(PUZZLE).moves), 0),
        ("one.json --moves -1", PUZZLE, 0),
        ("one.json --theme dark", solve(PUZZLE), 0),
        ("two.jsonl --number 2", solve(PUZZLE), 0),
        ("two.jsonl --number 1", PUZZLE.with_cells({(1, 0): "#"}), 1),
    ],
)
def test_the_command_draws(words, thing, status, folder, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(str(PUZZLE).encode())))
    (folder / "mine.txt").write_text(str(solve(PUZZLE)))
    assert main(["draw", *words.split(), "-o", "out.svg"]) == status
    assert (folder / "out.svg").read_text("utf-8") == thing._repr_svg_()
    assert ("left penguin cannot reach" in capsys.readouterr().err) == bool(status)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("two.jsonl -o out.svg", "--number, from 1 to 2"),
        ("two.jsonl --number 3 -o out.svg", "--number, from 1 to 2"),
        ("one.json --moves UxL -o out.svg", "index 1"),
        ("--moves - -o out.svg", "both be standard input"),
        ("one.json -o out.jpg", ".svg, .html, .png or .gif"),
        ("one.json -o nowhere/out.svg", "nowhere/out.svg"),
        ("--maze -o out.svg", "name of a file"),
        ("missing.txt -o out.svg", "missing.txt"),
    ],
)
def test_the_command_refuses(words, message, folder, capsys):
    assert main(["draw", *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert sorted(os.listdir(folder)) == ["maze.txt", "one.json", "two.jsonl"]


def test_a_large_maze_pales_under_a_trail():
    small, large = (next(generate("maze", size=size)) for size in (20, 80))
    things = solve(large), large, solve(small)
    assert ['class="veil"' in thing._repr_svg_() for thing in things] == [True, False, False]
