"""Puzzles with crowds, each made from a seed or from its definition."""

import itertools
import random
from collections.abc import Iterable, Iterator

import penguins
from penguins import AutomataPuzzle, Automaton, Crowd, Maze, Penguin, Puzzle

Place = tuple[int, int]


def part_around(maze: Maze, place: Place) -> list[Place]:
    """The cells that a walker can reach from there."""
    found, (height, width) = {place: None}, maze.shape
    for here in (queue := [place]):
        row, column = here
        for there in ((row + 1, column), (row, column - 1), (row, column + 1), (row - 1, column)):
            is_floor = 0 <= there[0] < height and 0 <= there[1] < width and maze[there] == "."
            if (
                is_floor
                and there not in found
                and (min(here, there), max(here, there)) not in maze.fences
            ):
                found[there] = None
                queue.append(there)
    return sorted(found)


def unknown_start(seed: int, side: int, starts: int | None, goals: int) -> Puzzle:
    """A walker somewhere among 25% walls, on one of some cells or on any, must end on a goal."""
    rng = random.Random(seed)
    maze = (
        next(penguins.generate("scatter", 1, seed=seed, size=side, density=0.25)).penguins[0].maze
    )
    floor = part_around(maze, (0, side - 1))
    return Puzzle([Crowd(maze, rng.sample(floor, starts or len(floor)), rng.sample(floor, goals))])


def gathering(seed: int, side: int) -> Puzzle:
    """A walker on every cell of a corridor maze, and all must meet."""
    maze = next(penguins.generate("maze", 1, seed=seed, size=side)).penguins[0].maze
    return Puzzle([Crowd(maze, part_around(maze, (0, side - 1)))], finish="meet")


def sliders(seed: int, side: int, count: int) -> Puzzle:
    """Solid walkers on ice among 15% walls. The goals are where some random keys leave them."""
    rng = random.Random(seed)
    rows = ["".join(rng.choices("~#", (85, 15), k=side)) for _ in range(side)]
    starts = rng.sample(sorted(Crowd(rows).starts), count)
    unaimed = Puzzle([Crowd(rows, starts, starts)], solid=True)
    goals = penguins.replay(unaimed, "".join(rng.choices("DLRU", k=60))).paths[0][-1]
    return Puzzle([Crowd(rows, starts, goals)], solid=True)


def droppers(seed: int, side: int, count: int) -> Puzzle:
    """A tilt board with 15% walls, all of whose sliders must drop into one hole. Not all can."""
    rng = random.Random(seed)
    places = list(itertools.product(range(side), range(side)))
    hole, *others = rng.sample(places, 1 + count + side * side * 15 // 100)
    cells = dict.fromkeys(others[count:], "#") | {hole: "X"}
    rows = ["".join(cells.get((r, c), "~") for c in range(side)) for r in range(side)]
    return Puzzle([Crowd(rows, others[:count], [hole], at_goal="leave")], solid=True)


def bare_room(side: int) -> Puzzle:
    """A walker anywhere in a room with no walls must end on its centre."""
    return Puzzle([Crowd(["." * side] * side, goals=[(side // 2, side // 2)])])


def swarm(seed: int, side: int, scale: int, walkers: int = 1000) -> AutomataPuzzle:
    """Particles in corridors ``scale`` cells wide, moved in eight directions to near one corner."""
    maze = next(penguins.generate("maze", 1, seed=seed, size=side)).penguins[0].maze
    blocks = itertools.product(part_around(maze, (0, side - 1)), range(scale), range(scale))
    cells = [(row * scale + down, column * scale + right) for (row, column), down, right in blocks]
    number = {cell: index for index, cell in enumerate(cells)}
    steps = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
    table = [[number.get((r + dr, c + dc), number[r, c]) for dr, dc in steps] for r, c in cells]
    goals = [number[r, c] for r, c in cells if r < 2 * scale and c >= (side - 2) * scale]
    starts = random.Random(seed).sample(range(len(cells)), walkers)
    return AutomataPuzzle([Automaton(table, starts, goals)], "78946123")


def crossers(side: int, grids: Iterable[Iterable[str]]) -> Iterator[Penguin]:
    """A penguin for each grid whose top left reaches its bottom right.

    A grid is given as its cells in reading order, without those two corners.
    """
    corner = (side - 1, side - 1)
    for cells in grids:
        flat = "." + "".join(cells) + "."
        maze = Maze([flat[at : at + side] for at in range(0, len(flat), side)])
        if corner in part_around(maze, (0, 0)):
            yield Penguin(maze, (0, 0), corner, at_goal="stay")


def every_maze(side: int) -> Puzzle:
    """One penguin in each grid of walls that can be crossed."""
    return Puzzle(crossers(side, itertools.product(".#", repeat=side * side - 2)))


def many_mazes(seed: int, side: int, count: int) -> Puzzle:
    """One penguin in each of some grids with 25% walls that can be crossed."""
    rng = random.Random(seed)
    grids = (rng.choices(".#", (3, 1), k=side * side - 2) for _ in itertools.count())
    return Puzzle(itertools.islice(crossers(side, grids), count))


def every_fenced_maze(side: int) -> Puzzle:
    """One penguin for each way to place fences, a start and another cell that it can reach."""
    cells = list(itertools.product(range(side), range(side)))
    edges = [
        (a, b)
        for a, b in itertools.combinations(cells, 2)
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
    ]
    mazes = (
        Maze(["." * side] * side, itertools.compress(edges, chosen))
        for chosen in itertools.product((False, True), repeat=len(edges))
    )
    return Puzzle(
        Penguin(maze, start, goal, at_goal="stay")
        for maze in mazes
        for start in cells
        for goal in part_around(maze, start)
        if goal != start
    )


def reset(table: list[list[int]]) -> AutomataPuzzle:
    keys = "abcdefgh"[: len(table[0])]
    return AutomataPuzzle([Automaton(table, range(len(table)))], keys, finish="meet")


def cerny(states: int) -> AutomataPuzzle:
    """Černý's automaton, whose shortest reset word has (states - 1) ** 2 keys."""
    return reset([[(state + 1) % states, state or 1] for state in range(states)])


def random_automaton(seed: int, states: int, keys: int = 2) -> AutomataPuzzle:
    rng = random.Random(seed)
    return reset([[rng.randrange(states) for _ in range(keys)] for _ in range(states)])


def rings(seed: int, sizes: Iterable[int]) -> AutomataPuzzle:
    """A walker on each of some rings of states. One key turns them all, and the other rests.

    The sizes must share no divisor. The string is then long, though it passes few positions.
    """
    rng = random.Random(seed)
    table, starts, goals = list[list[int]](), list[int](), list[int]()
    for size in sizes:
        first = len(table)
        table += [[first + (at + 1) % size, first + at] for at in range(size)]
        starts.append(first)
        goals.append(first + rng.randrange(size))
    return AutomataPuzzle([Automaton(table, starts, goals)], "ab")


def double_cover(seed: int, states: int) -> AutomataPuzzle:
    """A random automaton with each state doubled. No key merges two twins, so it has no reset word.

    Nothing simpler shows that: other states do merge, and all can reach the same ones.
    """
    rng = random.Random(seed)
    rows = [[rng.randrange(states) for _ in "ab"] for _ in range(states // 2)]
    return reset([[target ^ twin for target in row] for row in rows for twin in (0, 1)])
