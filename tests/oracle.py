"""The rules and a breadth-first search in plain Python, to hold every engine against."""

from collections import Counter, deque

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
CONTROLS = {"same": "DLRU", "mirror": "DRLU", "flip": "ULRD", "opposite": "URLD"}


def walk(penguin, here, key):
    """Where one penguin would go if it were alone, or None for a hole."""
    if penguin.at_goal == "stay" and here == penguin.goal:
        return here
    direction = CONTROLS.get(penguin.controls, penguin.controls)["DLRU".index(key)]
    there = row, column = here[0] + STEPS[direction][0], here[1] + STEPS[direction][1]
    maze = penguin.maze
    if not (0 <= row < maze.shape[0] and 0 <= column < maze.shape[1]):
        return here
    if (here, there) in maze.fences or (there, here) in maze.fences:
        return here
    return {".": there, "#": here, "O": penguin.start, "X": None}[maze.rows[row][column]]


def finished(puzzle, places):
    goals = tuple(penguin.goal for penguin in puzzle.penguins)
    if puzzle.finish == "meet":
        return len(set(places)) == 1
    return set(places) == set(goals) if puzzle.finish == "cover" else places == goals


def press(puzzle, places, key):
    """The positions after one key, or None if the game is lost."""
    penguins = puzzle.penguins
    after = [walk(penguin, here, key) for penguin, here in zip(penguins, places, strict=True)]
    if None in after:
        return None
    everyone = range(len(places))
    while puzzle.solid and (
        held := [
            i
            for i in everyone
            for j in everyone
            if i != j
            and after[i] != places[i]
            and (after[i] == after[j] or (after[i], after[j]) == (places[j], places[i]))
        ]
    ):
        for i in held:
            after[i] = places[i]
    after = tuple(after)
    early = any(p.at_goal == "together" and after[i] == p.goal for i, p in enumerate(penguins))
    return None if early and not finished(puzzle, after) else after


def starts(puzzle):
    return tuple(penguin.start for penguin in puzzle.penguins)


def search(first, keys, step, done):
    """The smallest shortest string from `first`, or None."""
    strings, queue = {first: ""}, deque([first])
    while queue:
        state = queue.popleft()
        if done(state):
            return strings[state]
        for key in keys:
            after = step(state, key)
            if after is not None and after not in strings:
                strings[after] = strings[state] + key
                queue.append(after)
    return None


def moves(puzzle, first=None):
    return search(
        first or starts(puzzle),
        puzzle.order,
        lambda places, key: press(puzzle, places, key),
        lambda places: finished(puzzle, places),
    )


def history(puzzle, keys):
    """The positions before the first key and after each, ending in None if the game is lost."""
    found = [starts(puzzle)]
    for key in keys:
        found.append(press(puzzle, found[-1], key))
        if found[-1] is None:
            break
    return found


def solve(puzzle):
    """(steps, moves, grids), or None."""
    keys = moves(puzzle)
    if keys is None:
        return None
    grids = [[list(row) for row in penguin.maze.rows] for penguin in puzzle.penguins]
    for places in history(puzzle, keys):
        for grid, (row, column) in zip(grids, places, strict=True):
            grid[row][column] = "A"
    return len(keys), keys, tuple(["".join(row) for row in grid] for grid in grids)


def levels(puzzle):
    """For each depth, the positions first reached there, with the number of ways to each."""
    level = Counter([starts(puzzle)])
    seen = set(level)
    while level:
        yield level
        coming = Counter()
        for places, ways in level.items():
            for key in "DLRU":
                after = press(puzzle, places, key)
                if after is not None and after not in seen:
                    coming[after] += ways
        seen.update(coming)
        level = coming


def solution_count(puzzle):
    for level in levels(puzzle):
        if ways := sum(ways for places, ways in level.items() if finished(puzzle, places)):
            return ways
    return 0


def automata_moves(automata, keys):
    tables, goals = [a.table for a in automata], [a.goals for a in automata]

    def step(states, key):
        after = tuple(table[s][keys.index(key)] for table, s in zip(tables, states, strict=True))
        return None if None in after else after

    def done(states):
        return all(state in goal for state, goal in zip(states, goals, strict=True))

    return search(tuple(a.start for a in automata), keys, step, done)
