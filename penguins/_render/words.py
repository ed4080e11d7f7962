"""What a picture says: its heading, the penguins' labels and the legend."""

from .._native.alphabet import CONTROLS, HOLE, ICE, PIT, WALL
from . import search, shapes
from .board import shows_starts, shows_starts_only
from .crowd import goal_area
from .scene import Scene

_CONTROL_NAMES = {directions: name for name, directions in CONTROLS.items()}
_FINISHES = {"goals": "", "cover": "cover every goal", "meet": "meet on one cell"}


def joined(*parts: str) -> str:
    return " \N{MIDDLE DOT} ".join(filter(None, parts))


def names(scene: Scene) -> list[str]:
    return [actor.name.removeprefix("the ") for actor in scene.actors]


def own_rules(scene: Scene) -> list[tuple[str, list[str]]]:
    """Each penguin's name, and those of its rules that are not the default."""
    found = []
    for name, penguin in zip(names(scene), scene.actors, strict=True):
        rules = _CONTROL_NAMES.get(penguin.directions, penguin.directions), penguin.at_goal
        found.append((name, [rule for rule in rules if rule not in ("same", "free")]))
    return found


def labels(scene: Scene) -> list[str]:
    return [joined(name, *rules) for name, rules in own_rules(scene)]


def rules(scene: Scene) -> str:
    more = f"the first {len(scene.actors)}, and {scene.unshown:,} more not shown"
    return joined(
        _FINISHES[scene.finish], "solid" if scene.solid else "", more * bool(scene.unshown)
    )


def sample(scene: Scene) -> str:
    """How many walkers of its crowds a picture has, if that is not all."""
    drawn = sum(len(actor.walkers) for actor in scene.actors)
    whole = sum(actor.crowd or 1 for actor in scene.actors)
    is_told = drawn < whole and not shows_starts_only(scene)
    return f"{drawn:,} of {whole:,} walkers drawn" if is_told else ""


def outcome(scene: Scene) -> str:
    if not scene.lost:
        return "solved" if scene.solved else "not solved"
    index, member, _, reason = scene.lost
    cause = "fell in a hole" if reason == "hole" else "is home too early"
    who = names(scene)[member] if member < len(scene.actors) else f"member {member}"
    return f"lost at index {index}: {who} {cause}"


def headings(scene: Scene) -> tuple[str, str]:
    """The title, and the smaller line under it."""
    summary = joined(rules(scene), outcome(scene) if scene.judged else "", sample(scene))
    if scene.name.strip():
        return scene.name, joined(scene.caption, summary)
    return scene.caption, summary


def legend(scene: Scene, tiny: bool) -> list[tuple[str, str]]:
    """A figure and a word for each kind of mark that the picture has."""
    tile = f'<rect x="-12" y="-12" width="24" height="24" rx="4" fill="{shapes.SNOW}"/>'
    fence = f'<path d="M0-9v18" stroke="{shapes.FENCE}" stroke-width="3.5"/>'
    bump = shapes.put(shapes.bump(shapes.FENCE), 4, 0, 1.3)
    crowds = [shapes.scarf(index) for index, actor in enumerate(scene.actors) if actor.is_dots]
    has_rings = len(crowds) < len(scene.actors)
    if shows_starts_only(scene):
        crowds, has_rings = [], any(shows_starts(scene, actor.board) for actor in scene.actors)
    kinds = [
        (shapes.start(shapes.FENCE), "start", has_rings),
        *((shapes.dot(colour), "walker", True) for colour in crowds[:1]),
        *((shapes.speck(colour), "its start", bool(scene.moves)) for colour in crowds[:1]),
        (
            shapes.home(shapes.FENCE) + shapes.flag(shapes.FENCE),
            "goal",
            any(actor.goals and not actor.has_goal_area for actor in scene.actors),
        ),
        (
            shapes.put(goal_area([(0, 0)]), 0, 0, shapes.FIGURE - 2),
            "goals",
            any(actor.has_goal_area for actor in scene.actors),
        ),
        (bump, "blocked", not tiny and any(map(scene.blocks_a_penguin, range(len(scene.steps))))),
        (tile.replace(shapes.SNOW, shapes.WALL), "wall", _holds(scene, WALL)),
        (tile.replace(shapes.SNOW, shapes.FROZEN) + shapes.GLINT, "ice", _holds(scene, ICE)),
        (search.KEY, "near to far from the goal", any(scene.shades)),
        (fence, "fence", any(maze.fences for maze in scene.boards)),
        (shapes.PIT, "pit", _holds(scene, PIT)),
        (shapes.HOLE, "hole", _holds(scene, HOLE)),
    ]
    return [(tile + figure, word) for figure, word, shown in kinds if shown]


def _holds(scene: Scene, kind: str) -> bool:
    return any(kind in row for maze in scene.boards for row in maze.rows)
