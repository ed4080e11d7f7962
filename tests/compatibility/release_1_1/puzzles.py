"""A puzzle for each rule that release 1.1 added, and many that it prints with marks."""

import random

from penguins import AutomataPuzzle, Automaton, Crowd, Maze, Penguin, Puzzle, PuzzleError, generate

ROOM = ["....", ".#..", "...#"]
RINK = Maze(["~~~X", "~#~~", "~~~~"], fences=[((0, 0), (1, 0))])

BEND = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."], name="bend \u4f01\u9e45")
SHUT = Puzzle.mirrored(["..", "##", ".."], ["..", "..", ".."])
LARGE = next(generate("maze", 1, seed=1, size=61))
TILT = Puzzle(
    [Crowd(RINK, [(0, 0), (2, 3)], [(0, 3)], at_goal="leave"), Penguin(RINK, (2, 0), "anywhere")],
    solid=True,
    name="tilt",
)
GATHERING = Puzzle([Crowd(ROOM)], finish="meet")
COVER = Puzzle([Crowd(ROOM, [(0, 0), (2, 0)], [(0, 3), (1, 3)], "mirror")], "cover", order="URLD")
MANY = Puzzle(
    [Crowd(ROOM, goals="anywhere"), *[Penguin(ROOM, (1, 0), (0, 2), "flip", "stay")] * 64]
)
ALL = [BEND, TILT, GATHERING, COVER, MANY]

CERNY = [[(state + 1) % 4, state or 1, state or None] for state in range(4)]
RESET = AutomataPuzzle([Automaton(CERNY, start=range(4))], "abc", finish="meet")
DIALS = AutomataPuzzle(
    [Automaton([[1, 2], [2, None], [0, 1]], 0, [2]), Automaton([[1, 0], [0, 1]], 0, {0})], "ab"
)

GROUNDS = [".", "....#", "..##", "......#OX", "~", "~~~~#.", "..~~#X", "#####."]
NAMES = ["", "", "", "Level 3", "Round the rock", "\u4f01\u9e45", "EGG", "n=3 m=2", "a.txt", "12"]
CONTROLS = ["same", "same", "mirror", "flip", "opposite", "RULD"]
AT_GOAL = ["free", "free", "stay", "together", "leave"]


def with_marks():
    """Seeded puzzles under every rule that rows with marks can express."""
    chance = random.Random(11)
    found = 0
    while found < 400:
        try:
            puzzle = _drawn(chance)
        except PuzzleError:
            continue
        if not str(puzzle).startswith("{"):
            found += 1
            yield puzzle
    # Nearly every cell of these is a mark.
    yield Puzzle([Crowd(["...."] * 4)], finish="meet")
    yield Puzzle([Crowd(ROOM, goals=[(1, 2)])])
    yield Puzzle([Crowd(["~~~"] * 3, goals=[(1, 1)])])
    yield Puzzle([Penguin(["."], (0, 0), (0, 0))])
    yield Puzzle([Penguin([".."], (0, 0), (0, 1))])
    yield Puzzle([Penguin([".", "."], (0, 0), (1, 0))])


def _drawn(chance):
    finish = chance.choice(["goals", "goals", "goals", "cover", "meet"])
    solid = finish != "meet" and chance.random() < 0.2
    height, ground = chance.randint(1, 7), chance.choice(GROUNDS)
    rows, members = None, []
    for _ in range(chance.choice([1, 1, 1, 2, 2, 2, 3, 5])):
        if rows is None or (finish == "goals" and not solid):
            width = chance.randint(1, 8)
            rows = ["".join(chance.choices(ground, k=width)) for _ in range(height)]
        members.append(_member(chance, rows, finish))
    order = chance.choice(["DLRU", "DLRU", "DLRU", "URLD"])
    return Puzzle(members, finish, solid, order, chance.choice(NAMES))


def _member(chance, rows, finish):
    def cells(kinds, count):
        found = [(y, x) for y, row in enumerate(rows) for x, at in enumerate(row) if at in kinds]
        if not found:
            raise PuzzleError("there is no such cell")
        return chance.sample(found, min(count, len(found)))

    controls = chance.choice(CONTROLS)
    at_goal = chance.choice(AT_GOAL) if finish == "goals" else "free"
    is_crowd = chance.random() < 0.35
    starts = cells(".~", chance.choice([2, 3, 99]) if is_crowd else 1)
    goals = cells(".~X" if at_goal == "leave" else ".~", chance.randint(1, 3) if is_crowd else 1)
    if is_crowd:
        return Crowd(rows, starts, () if finish == "meet" else goals, controls, at_goal)
    return Penguin(rows, starts[0], None if finish == "meet" else goals[0], controls, at_goal)
