"""The work round a search for a crowd, and the puzzles that need no search."""

import itertools
import random

import oracle
import pytest
import strategies

import penguins
from penguins import Crowd, Penguin, Puzzle
from penguins._solving import replay as replay_module

# Too little for any search of these boards.
LITTLE = 1 << 20


@pytest.mark.parametrize("seed", range(40))
def test_a_dense_crowd_plays_as_its_walkers_do(seed):
    rng = random.Random(seed)
    height, width = rng.choice([(9, 15), (2, 70), (70, 2), (3, 64)])
    kinds = rng.choice(["#", "##O", "#~~~", "#~~~O", "#~" * 20 + "X"])
    maze = strategies.scatter(rng, height, width, rng.choice([0.1, 0.4]), {(0, 0)}, kinds)
    no_pits = [row.replace("O", "#") for row in maze]
    floor = sorted(Crowd(no_pits).starts)
    members = []
    for _ in range(rng.choice([1, 2])):
        rules = strategies.shuffled_keys(rng), rng.choice(["free", "stay", "leave"])
        if "O" in kinds:
            members.append(Penguin(maze, (0, 0), rng.choice(floor), *rules))
        members.append(Crowd(no_pits, rng.sample(floor, len(floor) // 3), floor[-2:], *rules))
    puzzle = Puzzle(members)
    keys = "".join(rng.choices("DLRU", k=25))
    position = oracle.starts(puzzle)
    crossed = oracle.walkers(puzzle, position)
    for index, key in enumerate(keys):
        position = oracle.press(puzzle, position, key, crossed)
        if position is None:
            assert penguins.replay(puzzle, keys).lost.index == index
            return
    played, game = penguins.replay(puzzle, keys), penguins.Game(puzzle)
    game.press(keys)
    assert game.positions == position
    assert set(crossed) == {
        (index, (row, column))
        for index, grid in enumerate(played.grids)
        for row, column in itertools.product(range(height), range(width))
        if grid[row][column] == "A"
    }


def test_a_game_makes_no_object_for_each_move_of_a_crowd(monkeypatch):
    monkeypatch.setattr(replay_module, "moves_of", None)
    game = penguins.Game(Puzzle([Crowd(["...", "..."])], finish="meet"))
    game.press("L")
    assert game.hint() == "D"


def test_a_slider_whose_goal_is_walled_off_needs_no_search():
    rows = strategies.scatter(random.Random(1), 18, 20, 0.15)
    maze = [*(row.replace(".", "~") for row in rows), "#" * 20, "~" * 20]
    starts = sorted(Crowd(maze).starts)[:300:20]
    puzzle = Puzzle(
        [Penguin(maze, starts[0], (19, 0)), Crowd(maze, starts[1:], "anywhere")], solid=True
    )
    assert penguins.solve(puzzle, max_memory=LITTLE) is None
    assert penguins.approximate(puzzle, effort=1) is None


def test_more_solid_walkers_than_goals_need_no_search():
    room = ["." * 30] * 30
    starts, goals = [(at, at) for at in range(5)], [(20, at) for at in range(9)]
    five = Crowd(room, starts, goals[:4])
    # In the second, the goals are enough in all and for each member, but not for two of them.
    for members in (
        [five],
        [
            Crowd(room, starts[:2], goals[:3]),
            Crowd(room, starts[2:4], goals[:3], "mirror"),
            Crowd(room, starts[4:], goals),
        ],
    ):
        assert penguins.solve(Puzzle(members, solid=True), max_memory=LITTLE) is None


def test_a_walker_gives_up_a_goal_that_another_needs():
    room = ["...."]
    members = [Crowd(room, [(0, 2)], [(0, 2), (0, 3)]), Crowd(room, [(0, 1)], [(0, 2)])]
    assert penguins.solve(Puzzle(members, solid=True)).moves == "R"
