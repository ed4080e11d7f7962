"""The animation as a GIF."""

import sys

import pytest
import strategies
from hypothesis import given, settings

import penguins
from penguins import Maze, Penguin, Puzzle
from penguins._cli.main import main
from penguins._render import saving

Image = pytest.importorskip("PIL.Image")
ORANGE = (0xEE, 0x5F, 0x1B)


def frames(path):
    with Image.open(path) as image:
        return [image.seek(at) or image.convert("RGB") for at in range(image.n_frames)]


def test_the_penguin_walks_and_leaves_a_trail(tmp_path):
    penguins.solve(Puzzle([Penguin(["...."], (0, 0), (0, 3))])).save(tmp_path / "walk.gif")
    found = frames(tmp_path / "walk.gif")
    trail = [{colour: count for count, colour in frame.getcolors()}[ORANGE] for frame in found]
    assert len(found) == 7 and trail[0] < trail[2] < trail[4]


def test_a_long_answer_skips_frames_and_stays_small(tmp_path):
    penguins.dump(next(penguins.generate("maze", 1, seed=1, size=40)), tmp_path / "maze.json")
    assert main(["draw", str(tmp_path / "maze.json"), "-o", str(tmp_path / "maze.gif")]) == 0
    assert 50 < len(frames(tmp_path / "maze.gif")) <= 160
    assert (tmp_path / "maze.gif").stat().st_size < 1_000_000


@settings(max_examples=40)
@given(strategies.puzzles() | strategies.frozen(strategies.crowds()))
def test_every_kind_of_scene(puzzle):
    for thing in (puzzle, puzzle.penguins[0].maze, penguins.replay(puzzle, "DRUL")):
        assert saving.renderer("x.gif")(thing._scene()).startswith(b"GIF8")


def test_a_maze_of_more_cells_than_pixels(tmp_path):
    Maze(["." * 5000] * 3).save(tmp_path / "wide.gif")
    assert frames(tmp_path / "wide.gif")[0].width <= 750


def test_without_pillow_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "penguins._render.gif", raising=False)
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="pictures extra"):
        Maze(["."]).save(tmp_path / "x.gif")
