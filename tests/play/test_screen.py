"""What stands on the boards of a game in a terminal."""

from penguins import Crowd, Game, Maze, Penguin, Puzzle
from penguins._play.screen import boards

PAIR = Puzzle.mirrored([".."] * 2, [".."] * 2)


def lines(puzzle, keys="", columns=80):
    game = Game(puzzle)
    game.press(keys)
    return ["".join(text for _, text in line).rstrip() for line in boards(game, columns, 20)]


def shown(puzzle, keys="", columns=78):
    """What is inside the frame of one board."""
    return [line[1:-1].rstrip() for line in lines(puzzle, keys, columns + 2)[1:-1]]


def test_each_board_has_a_frame_with_its_penguins_name_and_colour():
    puzzle = Puzzle.mirrored(["." * 8] * 2, ["..."])
    assert lines(puzzle) == [
        "┌─ left penguin ─┐  ┌right─┐",
        "│. . . . . . . G │  │* . . │",
        "│. . . . . . . P │  └──────┘",
        "└────────────────┘",
    ]
    walkers = [style for line in boards(Game(PAIR), 80, 20) for style, text in line if "P" in text]
    assert len(set(walkers)) == 2


def test_under_cover_any_goal_is_home():
    pair = [Penguin(["...."], (0, 0), (0, 3)), Penguin(["...."], (0, 1), (0, 2))]
    assert shown(Puzzle(pair, "cover", solid=True), "RR") == [". . *0*1"]


def test_numbers_tell_whose_goal_is_whose():
    pair = [Penguin(["...."], (0, 0), (0, 3)), Penguin(["...."], (0, 1), (0, 2))]
    assert shown(Puzzle(pair, solid=True)) == ["P0P1G1G0"]
    assert shown(Puzzle(pair, solid=True), "R") == [". P0*1G0"]


def test_a_walker_that_has_left_hides_no_one():
    members = [
        Penguin(["..."], (0, 0), "anywhere"),
        Penguin(["..."], (0, 1), (0, 2), "same", "leave"),
    ]
    assert shown(Puzzle(members, solid=True), "R") == [". B G"]
    assert shown(Puzzle(members, solid=True), "RR") == [". . B"]


def test_the_view_follows_a_walker_that_has_not_left():
    crowd = Crowd(["." * 40], [(0, 1), (0, 39)], [(0, 0)], at_goal="leave")
    assert shown(Puzzle([crowd]), "L", columns=5) == ["...P."]


def test_fences_keep_the_cells_wide():
    maze = Maze(["." * 9], [((0, 0), (0, 1))])
    assert shown(Puzzle([Penguin(maze, (0, 0), (0, 8))]), columns=6) == ["P|. ."]
