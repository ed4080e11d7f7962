"""What a user would otherwise write. Pits, holes, fences and other finishes are not needed here."""

from collections import deque
from typing import Any

from penguins import Penguin, Puzzle

STEPS = {"same": ((1, 0), (0, -1), (0, 1), (-1, 0)), "mirror": ((1, 0), (0, 1), (0, -1), (-1, 0))}
State = tuple[int, ...]


def move_table(penguin: Penguin) -> list[list[int]]:
    """``table[key][cell]``, a cell being ``row * width + column``."""
    rows, (height, width) = penguin.maze.rows, penguin.maze.shape

    def walk(row: int, column: int, down: int, right: int) -> int:
        rests = penguin.at_goal == "stay" and (row, column) == penguin.goal
        r, c = row + down, column + right
        if not rests and 0 <= r < height and 0 <= c < width and rows[r][c] != "#":
            return r * width + c
        return row * width + column

    return [
        [walk(row, column, *step) for row in range(height) for column in range(width)]
        for step in STEPS[penguin.controls]
    ]


def penguins_of(puzzle: Puzzle) -> list[Penguin]:
    """The members of a puzzle that has no crowd."""
    members = [member for member in puzzle.penguins if isinstance(member, Penguin)]
    assert len(members) == len(puzzle.penguins)
    return members


def ends(puzzle: Puzzle) -> tuple[State, State]:
    """The first and the finishing state."""
    starts, goals = [], []
    for penguin in penguins_of(puzzle):
        assert isinstance(penguin.goal, tuple)
        width = penguin.maze.shape[1]
        starts.append(penguin.start[0] * width + penguin.start[1])
        goals.append(penguin.goal[0] * width + penguin.goal[1])
    return tuple(starts), tuple(goals)


def home_in_turn(puzzle: Puzzle) -> str:
    """Send the first penguin who is not home there by a shortest way, until all are."""
    tables = [move_table(penguin) for penguin in penguins_of(puzzle)]
    state, goals = ends(puzzle)
    distances = []
    for penguin, table, goal in zip(puzzle.penguins, tables, goals, strict=True):
        flat = "".join(penguin.maze.rows)
        # Every step but one off a goal can be walked back, so the neighbours are the sources.
        beside = [
            cell
            for cell, nexts in enumerate(zip(*table, strict=True))
            if goal in nexts and flat[cell] != "#"
        ]
        distance = dict.fromkeys(beside, 1) | {goal: 0}
        queue = deque(cell for cell in beside if cell != goal)
        while queue:
            cell = queue.popleft()
            for column in table:
                if column[cell] not in distance:
                    distance[column[cell]] = distance[cell] + 1
                    queue.append(column[cell])
        distances.append(distance)
    keys = []
    while away := [i for i, goal in enumerate(goals) if state[i] != goal]:
        leader = away[0]
        while state[leader] != goals[leader]:
            ahead = [distances[leader][column[state[leader]]] for column in tables[leader]]
            keys.append(key := ahead.index(min(ahead)))
            state = tuple(table[key][cell] for table, cell in zip(tables, state, strict=True))
    return "".join("DLRU"[key] for key in keys)


def collide(before: State, after: State) -> State:
    while held := [
        i
        for i, cell in enumerate(after)
        if cell != before[i]
        and (after.count(cell) > 1 or (cell in before and after[before.index(cell)] == before[i]))
    ]:
        after = tuple(before[i] if i in held else cell for i, cell in enumerate(after))
    return after


def python_bfs(puzzle: Puzzle, most_states: int = 10**9) -> tuple[str | None, int]:
    """The moves, or ``None`` if it ran out of states; and the states that it met."""
    by_key = list(zip("DLRU", zip(*map(move_table, penguins_of(puzzle)), strict=True), strict=True))
    first, goal = ends(puzzle)
    parents: dict[State, tuple[State, str]] = {first: (first, "")}
    queue, solid = deque([first]), puzzle.solid
    while queue and goal not in parents and len(parents) < most_states:
        state = queue.popleft()
        for key, tables in by_key:
            after = tuple(map(list.__getitem__, tables, state))
            if solid:
                after = collide(state, after)
            if after not in parents:
                parents[after] = (state, key)
                queue.append(after)
    if goal not in parents:
        return None, len(parents)
    keys = []
    while goal != first:
        goal, key = parents[goal]
        keys.append(key)
    return "".join(reversed(keys)), len(parents)


def scipy_bfs(puzzle: Puzzle) -> int:
    """The length alone, by a breadth-first search of the product graph of two penguins."""
    import numpy
    from scipy.sparse import csgraph, csr_array  # type: ignore[import-untyped]

    left, right = (numpy.array(move_table(penguin)).T for penguin in penguins_of(puzzle))
    size = len(left) * len(right)
    targets: Any = (left[:, None, :] * len(right) + right[None, :, :]).ravel().astype("i4")
    offsets = numpy.arange(0, 4 * size + 1, 4, dtype="i4")
    graph = csr_array((numpy.ones(4 * size), targets, offsets), shape=(size, size))
    first, state = (a * len(right) + b for a, b in ends(puzzle))
    _, parents = csgraph.breadth_first_order(graph, first)
    steps = 0
    while state != first:
        state, steps = parents[state], steps + 1
    return steps
