"""The animation as a GIF."""

import sys

import pytest
import strategies
from hypothesis import given, settings

import penguins
from penguins import Crowd, Maze, Penguin, Puzzle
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


def test_a_crowd_that_keeps_moving_stays_small(tmp_path):
    maze = next(penguins.generate("scatter", 1, seed=1, density=0.3)).penguins[0].maze
    penguins.replay(Puzzle([Crowd(maze)], "meet"), "DLUR" * 39).save(tmp_path / "crowd.gif")
    assert (tmp_path / "crowd.gif").stat().st_size < 1_000_000


def test_the_words_are_not_cut_off(tmp_path):
    penguins.replay(Puzzle([Penguin(["X.."], (0, 1), (0, 2))]), "L").save(tmp_path / "lost.gif")
    last = frames(tmp_path / "lost.gif")[-1]
    assert len(last.crop((last.width - 10, 0, *last.size)).getcolors()) == 1


def test_a_name_that_the_font_lacks_gives_way_to_the_caption():
    lone = [Penguin([".."], (0, 0), (0, 1))]
    named, unnamed = (Puzzle(lone, name=name)._scene() for name in ("\u4f01\u9e45", ""))
    assert saving.renderer("x.gif")(named) == saving.renderer("x.gif")(unnamed)


def test_under_cover_a_goal_has_no_owners_colour(tmp_path):
    Puzzle([Penguin(["..."], (0, 0), (0, 2))], "cover").save(tmp_path / "cover.gif")
    (picture,) = frames(tmp_path / "cover.gif")
    assert ORANGE not in {colour for _, colour in picture.crop((70, 0, *picture.size)).getcolors()}


def test_an_area_of_goals_has_not_the_colour_of_the_walkers(tmp_path):
    goals = [(row, column) for row in range(5) for column in range(6)]
    Puzzle([Crowd(["." * 12] * 5, [(0, 11)], goals)]).save(tmp_path / "area.gif")
    (picture,) = frames(tmp_path / "area.gif")
    left = picture.crop((0, 0, picture.width // 2, picture.height))
    assert ORANGE not in {colour for _, colour in left.getcolors()}


def test_many_tall_mazes_wrap_into_rows(tmp_path):
    Puzzle(Penguin(["."] * rows, (0, 0), (1, 0)) for rows in range(40, 100)).save(
        tmp_path / "x.gif"
    )
    width, height = frames(tmp_path / "x.gif")[0].size
    assert width <= 750 and height > 400


def test_a_search_has_a_frame_for_each_level_in_which_the_frontier_moves_on(tmp_path):
    penguins.analyze(Puzzle([Penguin(["." * 6], (0, 0), (0, 5))])).save(tmp_path / "x.gif")

    def frontier(frame):
        row = [frame.getpixel((x, 76)) for x in range(frame.width - 62)]
        return sum(x for x, colour in enumerate(row) if colour == ORANGE) / row.count(ORANGE)

    found = frames(tmp_path / "x.gif")
    assert len(found) == 6
    assert [round((frontier(frame) - 38) / 48) for frame in found[:5]] == [0, 1, 2, 3, 4]


def test_a_maze_of_more_cells_than_pixels(tmp_path):
    Maze(["." * 5000] * 3).save(tmp_path / "wide.gif")
    assert frames(tmp_path / "wide.gif")[0].width <= 750


def test_without_pillow_the_extra_is_named(monkeypatch, tmp_path):
    for name in [name for name in sys.modules if name.startswith("penguins._render.gif")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="pictures extra"):
        Maze(["."]).save(tmp_path / "x.gif")
