"""What a picture says: its heading, the penguins' labels and the legend."""

from .._maze import Maze
from .._penguin import CONTROLS
from .._puzzle import Puzzle
from .._replay import Replay
from . import shapes

_CONTROL_NAMES = {directions: name for name, directions in CONTROLS.items()}
_FINISHES = {"goals": "", "cover": "cover every goal", "meet": "meet on one cell"}


def joined(*parts: str) -> str:
    return " \N{MIDDLE DOT} ".join(filter(None, parts))


def names(puzzle: Puzzle) -> list[str]:
    return [puzzle._who(index).removeprefix("the ") for index in range(len(puzzle.penguins))]


def labels(puzzle: Puzzle) -> list[str]:
    """Each penguin's name, and those of its rules that are not the default."""
    found = []
    for name, penguin in zip(names(puzzle), puzzle.penguins, strict=True):
        rules = _CONTROL_NAMES.get(penguin._directions, penguin._directions), penguin.at_goal
        found.append(joined(name, *(rule for rule in rules if rule not in ("same", "free"))))
    return found


def rules(puzzle: Puzzle) -> str:
    return joined(_FINISHES[puzzle.finish], "solid" if puzzle.solid else "")


def outcome(played: Replay) -> str:
    if not played.lost:
        return "solved" if played.solved else "not solved"
    cause = "fell in a hole" if played.lost.reason == "hole" else "is home too early"
    return f"lost at index {played.lost.index}: {names(played.puzzle)[played.lost.penguin]} {cause}"


def legend(mazes: list[Maze], played: Replay | None, tiny: bool) -> list[tuple[str, str]]:
    """A figure and a word for each kind of mark that the picture has."""
    tile = f'<rect x="-12" y="-12" width="24" height="24" rx="4" fill="{shapes.ICE}"/>'
    fence = f'<path d="M0-9v18" stroke="{shapes.FENCE}" stroke-width="3.5"/>'
    dot = f'<circle r="5" fill="{shapes.AMBER}" stroke="{shapes.INK}"/>'
    bump = dot if tiny else shapes.put(shapes.bump(shapes.FENCE), 4, 0, 1.3)
    kinds = [
        (shapes.start(shapes.FENCE), "start", played),
        (shapes.goal(shapes.FENCE), "goal", played and played.puzzle.finish != "meet"),
        (bump, "blocked", played and any(played.blocked)),
        (tile.replace(shapes.ICE, shapes.WALL), "wall", _holds(mazes, "#")),
        (fence, "fence", any(maze._fence_bits for maze in mazes)),
        (shapes.PIT, "pit", _holds(mazes, "O")),
        (shapes.HOLE, "hole", _holds(mazes, "X")),
    ]
    return [(tile + figure, word) for figure, word, shown in kinds if shown]


def _holds(mazes: list[Maze], kind: str) -> bool:
    return any(kind in row for maze in mazes for row in maze.rows)
