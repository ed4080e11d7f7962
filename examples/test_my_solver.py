"""Testing a solver of your own against penguins. Put yours in the place of `my_solver`.

Run: pytest examples/test_my_solver.py --penguins-count 200 --penguins-records runs.jsonl
"""

from collections import deque

import pytest

from penguins import assert_solves

# In the order that breaks ties. The right penguin takes the opposite step sideways.
KEYS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def walk(grid, here, down, across):
    row, column = here[0] + down, here[1] + across
    inside = 0 <= row < len(grid) and 0 <= column < len(grid[0])
    return (row, column) if inside and grid[row][column] == "." else here


def my_solver(left, right):
    """The smallest shortest key string, or None."""
    edge = len(left[0]) - 1
    start = (len(left) - 1, edge), (len(right) - 1, 0)
    moves, queue = {start: ""}, deque([start])
    while queue:
        state = one, other = queue.popleft()
        if state == ((0, edge), (0, 0)):
            return moves[state]
        for key, (down, across) in KEYS.items():
            after = walk(left, one, down, across), walk(right, other, down, -across)
            if after not in moves:
                moves[after] = moves[state] + key
                queue.append(after)
    return None


@pytest.mark.penguins("scatter", 20, size=(6, 9), density=0.25, keep="all")
@pytest.mark.penguins("maze", 10, size=(9, 9))
def test_my_solver(puzzle):
    left, right = (penguin.maze.rows for penguin in puzzle.penguins)
    assert_solves(puzzle, my_solver(left, right))
