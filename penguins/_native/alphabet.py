"""The characters, names and numbers that Python shares with the core, each spelled once."""

from .binding import core

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from typing import Final

# An answer marks the floor that a penguin stood on as VISITED. The mark reads back as floor.
_NAMED, VISITED, KEYS = core.alphabet()
FLOOR, WALL, PIT, HOLE, ICE = (_NAMED[name] for name in ("floor", "wall", "pit", "hole", "ice"))
CELL_NAMES = {cell: name for name, cell in _NAMED.items()}
CELLS = "".join(CELL_NAMES)
CELL_LEGEND = ", ".join(f"{cell!r} {name}" for cell, name in CELL_NAMES.items())  # For messages.

# A maze's fences take one byte a cell, in which these bits may be set.
FENCE_RIGHT, FENCE_BELOW = 1, 2

DOWN, LEFT, RIGHT, UP = tuple(KEYS)
KEY_LIST = ", ".join(KEYS)  # For messages.
# The directions that a penguin takes on each of KEYS.
CONTROLS = {
    "same": KEYS,
    "mirror": DOWN + RIGHT + LEFT + UP,
    "flip": UP + LEFT + RIGHT + DOWN,
    "opposite": UP + RIGHT + LEFT + DOWN,
}

# The most members that a puzzle may have, and the most walkers in all of them.
MAX_MEMBERS, MAX_WALKERS = 1 << 20, 1 << 26

# The core numbers these rules in the same order.
AT_GOAL: "Final" = ("free", "stay", "together", "leave")
# The goal of a blocker. To the core that is one more value of at_goal.
ANYWHERE: "Final" = "anywhere"
BLOCKER = len(AT_GOAL)
FINISH: "Final" = ("goals", "cover", "meet")

# What one key did to one penguin, numbered as in the core. BLOCKED is by a wall, a fence or the
# border, and BUMPED by a solid penguin. RESTED is "stay" or "leave", and EARLY is "together".
WALKED, BLOCKED, BUMPED, RESTED, FELL_IN_PIT, FELL_IN_HOLE, EARLY = range(7)


def describe(cell: str) -> str:
    """A cell as a message names it: "floor", "a wall" and so on."""
    return CELL_NAMES[cell] if cell in (FLOOR, ICE) else f"a {CELL_NAMES[cell]}"
