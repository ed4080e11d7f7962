"""A puzzle for each rule of release 1.0."""

from penguins import Automaton, Maze, Penguin, Puzzle

LEFT, RIGHT = ["..", ".#", ".."], ["..", "..", ".."]
RINK = ["....", ".#..", "...."]
FENCED = Maze(rows=["..O.", ".#..", "X..."], fences=[((0, 1), (0, 0)), ((1, 2), (2, 2))])

BEND = Puzzle.mirrored(left=LEFT, right=RIGHT, name="bend \u4f01\u9e45")
SHUT = Puzzle.mirrored(["..", "##", ".."], RIGHT)
HAZARDS = Puzzle(
    penguins=[
        Penguin(maze=FENCED, start=(1, 3), goal=(2, 1), controls="flip", at_goal="stay"),
        Penguin(RINK, (0, 0), (2, 3), "opposite"),
    ],
    order="URLD",
)
TOGETHER = Puzzle(
    [
        Penguin(RINK, (0, 0), (0, 2), at_goal="together"),
        Penguin(RINK, (2, 0), (1, 3), at_goal="together"),
    ]
)
COVER = Puzzle(
    [Penguin(RINK, (0, 0), (2, 3)), Penguin(RINK, (0, 1), (1, 2), "RULD")],
    finish="cover",
    solid=True,
)
MEET = Puzzle([Penguin(RINK, place) for place in ((0, 0), (2, 1), (1, 3))], "meet")
ALL = [BEND, SHUT, HAZARDS, TOGETHER, COVER, MEET]

DIALS = [
    Automaton(table=[[1, 2], [2, None], [0, 1]], start=0, goals=[2]),
    Automaton([[1, 3], [2, 0], [3, 1], [0, 2]], 0, {1}),
]

BWINF = "3 2\n0 1\n0 0\n0 0 0\n0\n0 0\n1 0\n1 0 0\n1\n2 0\n"
MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSWO.\n"
