"""The characters, names and numbers that Python shares with the core, each spelled once."""

FLOOR, WALL, PIT, HOLE = ".", "#", "O", "X"
CELL_NAMES = {FLOOR: "floor", WALL: "wall", PIT: "pit", HOLE: "hole"}
CELLS = "".join(CELL_NAMES)
# An answer marks the floor that a penguin stood on. The mark reads back as floor.
VISITED = "A"

# A maze's fences take one byte a cell, in which these bits may be set.
FENCE_RIGHT, FENCE_BELOW = 1, 2

DOWN, LEFT, RIGHT, UP = "D", "L", "R", "U"
KEYS = DOWN + LEFT + RIGHT + UP
# The directions that a penguin takes on each of KEYS.
CONTROLS = {
    "same": KEYS,
    "mirror": DOWN + RIGHT + LEFT + UP,
    "flip": UP + LEFT + RIGHT + DOWN,
    "opposite": UP + RIGHT + LEFT + DOWN,
}

# The core numbers these rules in the same order.
AT_GOAL = ("free", "stay", "together")
FINISH = ("goals", "cover", "meet")

# What one key did to one penguin, numbered as in the core. BLOCKED is by a wall, a fence or the
# border, and BUMPED by a solid penguin. RESTED is at_goal="stay", and EARLY is "together".
WALKED, BLOCKED, BUMPED, RESTED, FELL_IN_PIT, FELL_IN_HOLE, EARLY = range(7)


def describe(cell: str) -> str:
    """A cell as a message names it: "floor", "a wall" and so on."""
    return CELL_NAMES[cell] if cell == FLOOR else f"a {CELL_NAMES[cell]}"
