"""The rules and a breadth-first search in plain Python, to hold every engine against."""

from collections import Counter, deque

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
CONTROLS = {"same": "DLRU", "mirror": "DRLU", "flip": "ULRD", "opposite": "URLD"}


def is_crowd(member):
    return hasattr(member, "starts")


def goals_of(member):
    return member.goals if is_crowd(member) else {member.goal} - {None}


def walk(member, here, key):
    """Where one walker would go if it were alone, or None for a hole."""
    if member.at_goal == "stay" and here in goals_of(member):
        return here
    direction = CONTROLS.get(member.controls, member.controls)["DLRU".index(key)]
    there = row, column = here[0] + STEPS[direction][0], here[1] + STEPS[direction][1]
    maze = member.maze
    if not (0 <= row < maze.shape[0] and 0 <= column < maze.shape[1]):
        return here
    if (here, there) in maze.fences or (there, here) in maze.fences:
        return here
    cell = maze.rows[row][column]
    return member.start if cell == "O" else {".": there, "#": here, "X": None}[cell]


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
    return all(place in goals_of(members[index]) for index, place in everyone)


def press(puzzle, position, key):
    """The position after one key, or None if the game is lost."""
    owners, places = zip(*walkers(puzzle, position), strict=True)
    members = [puzzle.penguins[index] for index in owners]
    after = [walk(member, here, key) for member, here in zip(members, places, strict=True)]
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
    for position in history(puzzle, keys):
        for index, (row, column) in walkers(puzzle, position):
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

    def step(sets, key):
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
    return search(first, keys, step, done)
