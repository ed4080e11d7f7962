"""The rules and a breadth-first search in plain Python, to hold every engine against."""

from collections import Counter, deque

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
CONTROLS = {"same": "DLRU", "mirror": "DRLU", "flip": "ULRD", "opposite": "URLD"}


def is_crowd(member):
    return hasattr(member, "starts")


def is_blocker(member):
    return (member.goals if is_crowd(member) else member.goal) == "anywhere"


def goals_of(member):
    if is_blocker(member):
        return set()
    return member.goals if is_crowd(member) else {member.goal} - {None}


def step(member, here, key):
    """Where one step would take a walker if it were alone, or None for a hole; and onto what."""
    if member.at_goal in ("stay", "leave") and here in goals_of(member):
        return here, None
    direction = CONTROLS.get(member.controls, member.controls)["DLRU".index(key)]
    there = row, column = here[0] + STEPS[direction][0], here[1] + STEPS[direction][1]
    maze = member.maze
    if not (0 <= row < maze.shape[0] and 0 <= column < maze.shape[1]):
        return here, None
    if (here, there) in maze.fences or (there, here) in maze.fences:
        return here, None
    cell = maze.rows[row][column]
    if cell == "X" and not (member.at_goal == "leave" and there in goals_of(member)):
        return None, cell
    return member.start if cell == "O" else here if cell == "#" else there, cell


def walk(member, here, key):
    """Where a key would take one walker if it were alone, or None for a hole."""
    while True:
        here, cell = step(member, here, key)
        if cell != "~":
            return here


def tick(members, places, moving, key, solid):
    """Each of the moving walkers tries one step. Returns all places, and who is still moving."""
    steps = {i: step(members[i], places[i], key) for i in moving}
    after = [steps[i][0] if i in moving else place for i, place in enumerate(places)]
    if None in after:
        return None, ()
    on_board = [
        i
        for i, m in enumerate(members)
        if solid and not (m.at_goal == "leave" and places[i] in goals_of(m))
    ]
    while held := [
        i
        for i in on_board
        for j in on_board
        if i != j
        and after[i] != places[i]
        and (after[i] == after[j] or (after[i], after[j]) == (places[j], places[i]))
    ]:
        for i in held:
            after[i] = places[i]
    return after, [i for i in moving if steps[i][1] == "~" and after[i] != places[i]]


def walkers(puzzle, position):
    """A position has a place for each penguin and a frozenset for each crowd. This lists every
    walker in it, as the index of its member and its place."""
    return [
        (index, place)
        for index, (member, own) in enumerate(zip(puzzle.penguins, position, strict=True))
        for place in (own if is_crowd(member) else [own])
    ]


def finished(puzzle, position):
    members, everyone = puzzle.penguins, walkers(puzzle, position)
    places = {place for _, place in everyone}
    if puzzle.finish == "meet":
        return len(places) == 1
    if puzzle.finish == "cover":
        return all(goals_of(member) <= places for member in members)
    return all(
        is_blocker(members[index]) or place in goals_of(members[index]) for index, place in everyone
    )


def press(puzzle, position, key, crossed=None):
    """The position after one key, or None if the game is lost. `crossed` is a list that gets each
    walker as it stands after each tick."""
    owners, after = zip(*walkers(puzzle, position), strict=True)
    members, moving = [puzzle.penguins[index] for index in owners], range(len(owners))
    while moving:
        after, moving = tick(members, after, moving, key, puzzle.solid)
        if after is None:
            return None
        if crossed is not None:
            crossed += zip(owners, after, strict=True)
    gathered = [[] for _ in position]
    for index, place in zip(owners, after, strict=True):
        gathered[index].append(place)
    position = tuple(
        frozenset(own) if is_crowd(member) else own[0]
        for member, own in zip(puzzle.penguins, gathered, strict=True)
    )
    early = any(m.at_goal == "together" and after[i] in goals_of(m) for i, m in enumerate(members))
    return None if early and not finished(puzzle, position) else position


def starts(puzzle):
    return tuple(member.starts if is_crowd(member) else member.start for member in puzzle.penguins)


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
    position = starts(puzzle)
    crossed = walkers(puzzle, position)
    for key in keys:
        position = press(puzzle, position, key, crossed)
    for index, (row, column) in crossed:
        grids[index][row][column] = "A"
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


def automata_moves(automata, keys, finish="goals"):
    tables, goals = [a.table for a in automata], [a.goals for a in automata]

    def move(sets, key):
        after = tuple(
            frozenset(table[state][keys.index(key)] for state in states)
            for table, states in zip(tables, sets, strict=True)
        )
        return None if any(None in states for states in after) else after

    def done(sets):
        if finish == "goals":
            return all(states <= own for states, own in zip(sets, goals, strict=True))
        everyone = frozenset().union(*sets)
        return len(everyone) == 1 if finish == "meet" else all(own <= everyone for own in goals)

    first = tuple(frozenset([a.start]) if type(a.start) is int else a.start for a in automata)
    return search(first, keys, move, done)
