"""Hypothesis strategies for small puzzles under every combination of rules."""

import random

from hypothesis import strategies as st

from benchmarks.boards import fenced_maze
from penguins import AutomataPuzzle, Automaton, Crowd, Maze, Penguin, Puzzle

# Hypothesis draws a seed and the shape; drawing each cell makes mostly trivial boards, slowly.
seeds = st.integers(0, 2**32)


def scatter(rng, height, width, density, floor=(), kinds="#"):
    """Rows with `kinds` at that density, and floor on the given cells."""
    return [
        "".join(
            rng.choice(kinds) if rng.random() < density and (row, column) not in floor else "."
            for column in range(width)
        )
        for row in range(height)
    ]


def corners(height, width):
    return {(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)}


def random_mirrored(seed, height, width, density):
    rng = random.Random(seed)
    floor = corners(height, width)
    return Puzzle.mirrored(*(scatter(rng, height, width, density, floor) for _ in "lr"))


@st.composite
def grid_pairs(draw, side=7):
    rng = random.Random(draw(seeds))
    density = draw(st.sampled_from([0, 0.1, 0.2, 0.3]))
    shapes = [(draw(st.integers(1, side)), draw(st.integers(1, side))) for _ in "lr"]
    return [scatter(rng, *shape, density, corners(*shape)) for shape in shapes]


def random_maze(rng, side, kinds, least):
    """A maze and its floor cells, of which there are at least `least`."""
    while True:
        height, width = (max(rng.randint(1, side), rng.randint(1, side)) for _ in "hw")
        rows = scatter(rng, height, width, rng.choice([0, 0.1, 0.25]), kinds=kinds)
        cells = [(row, column) for row in range(height) for column in range(width)]
        floor = [(row, column) for row, column in cells if rows[row][column] == "."]
        if len(floor) >= least:
            break
    share = rng.choice([0, 0, 0.1, 0.25])
    pairs = [((r, c), (r + dr, c + 1 - dr)) for r, c in cells for dr in (0, 1)]
    fences = [(a, b) for a, b in pairs if b[0] < height and b[1] < width and rng.random() < share]
    return Maze(rows, fences), floor


def random_puzzle(seed, count, finish="goals", solid=False, side=None, together=True):
    rng = random.Random(seed)
    side = side or {1: 8, 2: 6, 3: 4}.get(count, 3)
    kinds = rng.choice(["#", "###X"] if solid else ["#", "##O", "###X", "###OOX"])
    one_maze = solid or finish != "goals"
    maze, floor = random_maze(rng, side, kinds, count)
    starts, goals = rng.sample(floor, count), rng.sample(floor, count)
    at_goals = ["free", "free", "stay"] + ["together"] * together if finish == "goals" else ["free"]
    penguins = []
    for start, goal in zip(starts, goals, strict=True):
        if not one_maze:
            maze, floor = random_maze(rng, side, kinds, 1)
            start, goal = rng.choice(floor), rng.choice(floor)
        controls = rng.choice(["same", "same", "mirror", "flip", "opposite", shuffled_keys(rng)])
        goal = None if finish == "meet" else goal
        penguins.append(Penguin(maze, start, goal, controls, rng.choice(at_goals)))
    return Puzzle(penguins, finish, solid, rng.choice(["DLRU", shuffled_keys(rng)]))


def shuffled_keys(rng):
    return "".join(rng.sample("DLRU", 4))


@st.composite
def puzzles(draw):
    finish, solid = draw(
        st.sampled_from(
            [("goals", False), ("goals", True), ("cover", False), ("cover", True), ("meet", False)]
        )
    )
    return random_puzzle(draw(seeds), draw(st.sampled_from([2, 2, 3, 1, 4])), finish, solid)


def random_crowds(seed, finish, solid):
    """A small puzzle of one to three members, of which the first is a crowd."""
    rng = random.Random(seed)
    count = rng.choice([1, 1, 2, 3])
    side, most = ({1: 4, 2: 3, 3: 3}[count], {1: 16, 2: 4, 3: 2}[count])
    at_goals = ["free", "free", "stay", "stay", "together"] if finish == "goals" else ["free"]
    members = []
    for index in range(count):
        if not index or (not solid and finish == "goals" and rng.random() < 0.6):
            maze, floor = random_maze(rng, side, rng.choice(["#", "#", "####X"]), 2 * count)
            free, unclaimed = rng.sample(floor, len(floor)), rng.sample(floor, len(floor))
        size = min(rng.randint(1, most), max(len(floor) // count - solid, 1))
        starts = [free.pop() for _ in range(size)] if solid else rng.sample(floor, size)
        controls = rng.choice(["same", "same", "same", "mirror", shuffled_keys(rng)])
        if index and rng.random() < 0.4:
            goal = None if finish == "meet" else unclaimed.pop()
            members.append(Penguin(maze, starts[0], goal, controls, rng.choice(at_goals)))
            continue
        wanted = 0 if finish == "meet" else rng.randint(1, 3) + size * (solid and finish == "goals")
        goals = rng.sample(floor, min(wanted, len(floor)))
        members.append(Crowd(maze, starts, goals, controls, rng.choice(at_goals)))
    return Puzzle(members, finish, solid, rng.choice(["DLRU", shuffled_keys(rng)]))


def on_ice(puzzle, seed):
    """The puzzle with some of its floor frozen, some members leaving, and some made blockers."""
    rng = random.Random(seed)
    share, frozen, members = rng.choice([0, 0.5, 0.8, 1]), {}, []
    for old in puzzle.penguins:
        if old.maze not in frozen:
            rows = [
                "".join("~" if c == "." and rng.random() < share else c for c in row)
                for row in old.maze.rows
            ]
            frozen[old.maze] = Maze(rows, old.maze.fences)
        maze, is_crowd, at_goal = frozen[old.maze], isinstance(old, Crowd), old.at_goal
        start, goal = (old.starts, old.goals) if is_crowd else (old.start, old.goal)
        if members and puzzle.finish != "meet" and rng.random() < 0.25:
            goal, at_goal = "anywhere", "free"
        elif puzzle.finish == "goals" and rng.random() < 0.4:
            at_goal = "leave"
            holes = [
                (r, c)
                for r, row in enumerate(maze.rows)
                for c, cell in enumerate(row)
                if cell == "X"
            ]
            if holes and rng.random() < 0.7:
                goal = [*goal, rng.choice(holes)] if is_crowd else rng.choice(holes)
        controls = "same" if seed % 2 else old.controls
        members.append(type(old)(maze, start, goal, controls, at_goal))
    return Puzzle(members, puzzle.finish, puzzle.solid, puzzle.order)


def frozen(puzzles):
    return st.builds(on_ice, puzzles, seeds)


def crowds():
    rules = [("goals", False)] * 2 + [
        ("goals", True),
        ("cover", False),
        ("cover", True),
        ("meet", False),
    ]
    return st.builds(lambda seed, rule: random_crowds(seed, *rule), seeds, st.sampled_from(rules))


@st.composite
def automata_crowds(draw):
    rng = random.Random(draw(seeds))
    finish, keys = draw(st.sampled_from(["meet", "goals", "cover"])), "ab1 -"[: rng.randint(1, 5)]
    found = []
    for index in range(rng.choice([1, 1, 2])):
        if not index or (finish == "goals" and rng.random() < 0.5):
            states, losing = range(rng.randint(1, 9)), rng.choice([0, 0, 0.05])
            table = [
                [None if rng.random() < losing else rng.choice(states) for _ in keys]
                for _ in states
            ]
        start = rng.choice([states, rng.choices(states, k=3), rng.choice(states)])
        found.append(Automaton(table, start, rng.choices(states, k=rng.randint(1, 3))))
    return AutomataPuzzle(found, keys, finish)


def pairs(side=8):
    """Two penguins with no joint rule: what the engines for pairs take."""
    return seeds.map(lambda seed: random_puzzle(seed, 2, side=side, together=False))


def random_corridors(seed, side=7):
    """Two penguins in mazes that are mostly dead ends, with any cells and any rule at the goal."""
    rng = random.Random(seed)
    kinds = rng.choice([".", "O", "X", "~", "OOX~"])
    flock = []
    for _ in "ab":
        size = rng.randint(2, side)
        fences = fenced_maze(rng, size, rng.choice([0, 0, 0.03, 0.15]), 0).fences
        start, goal = (divmod(rng.randrange(size * size), size) for _ in "sg")
        rows = scatter(rng, size, size, rng.choice([0.03, 0.08]), {start, goal}, kinds)
        at_goal = rng.choice(["free", "free", "stay", "leave", "together"])
        flock.append(Penguin(Maze(rows, fences), start, goal, shuffled_keys(rng), at_goal))
    return Puzzle(flock)


def corridors():
    return seeds.map(random_corridors)


def random_meeting(seed):
    """Walkers who must meet among few obstacles, mostly with their keys on the same axes."""
    rng = random.Random(seed)
    count = rng.choice([2, 2, 2, 3, 5])
    maze, floor = random_maze(rng, {2: 8, 3: 5, 5: 3}[count], rng.choice(["#", "#X", "#OX~"]), 1)
    controls = ["same"] * 6 + ["mirror", "flip", "opposite", shuffled_keys(rng)]
    flock = [Penguin(maze, rng.choice(floor), None, rng.choice(controls)) for _ in range(count)]
    return Puzzle(flock, "meet")


def random_trees(seed):
    """Two automata whose keys lead to a child, to the parent or back to the start, or lose."""
    rng = random.Random(seed)
    keys, found = "abcd"[: rng.randint(2, 4)], []
    for _ in "ab":
        table = [[0 for _ in keys]]
        for child in range(1, rng.randint(2, 25)):
            parent = max(child - rng.choice([1, 1, 1, 2, 4]), 0)
            unused = [key for key, to in enumerate(table[parent]) if to is None or to <= parent]
            table[parent][rng.choice(unused or [0])] = child
            table.append(rng.choices([child, parent, 0, None], (8, 6, 1, 1), k=len(keys)))
        found.append(Automaton(table, 0, rng.choices(range(len(table)), k=rng.randint(1, 2))))
    return found, keys


@st.composite
def automata(draw):
    rng = random.Random(draw(seeds))
    keys = "".join(chr(0x3B1 + key) for key in range(draw(st.sampled_from([1, 2, 3, 4, 5, 64]))))
    found = []
    for _ in range(draw(st.sampled_from([2, 1, 3]))):
        states = range(rng.randint(1, 12))
        table = [
            [None if rng.random() < 0.08 else rng.choice(states) for _ in keys] for _ in states
        ]
        found.append(Automaton(table, rng.choice(states), rng.choices(states, k=rng.randint(1, 2))))
    return found, keys
