"""What a picture says: its heading, the penguins' labels and the legend."""

from .._base.errors import counted
from .._native.alphabet import CONTROLS, HOLE, ICE, PIT, WALL
from . import search, shapes, verdict, walk
from .board import figure_of, shows_starts, shows_starts_only
from .crowd import goal_area
from .scene import NO_BOARD, Scene

_CONTROL_NAMES = {directions: name for name, directions in CONTROLS.items()}
_FINISHES = {"goals": "", "cover": "cover every goal", "meet": "meet {}"}
_STEERING = {
    "mirror": "left and right are swapped",
    "flip": "up and down are swapped",
    "opposite": "every direction is reversed",
}
_ARRIVING = {
    "stay": "it stays on its goal",
    "together": "it must not reach its goal before the end",
    "leave": "it leaves the board at its goal",
    "blocker": "it may end anywhere",
}
_LOSING = {"hole": "fell in a hole", "together": "is home too early", "table": "has no such move"}
LEGEND_WALKERS = 8
TILE = f'<rect x="-12" y="-12" width="24" height="24" rx="4" fill="{shapes.SNOW}"/>'


def joined(*parts: str) -> str:
    return " \N{MIDDLE DOT} ".join(filter(None, parts))


def names(scene: Scene) -> list[str]:
    return [actor.name.removeprefix("the ") for actor in scene.actors]


def own_rules(scene: Scene) -> list[tuple[str, list[str]]]:
    """Each penguin's name, and those of its rules that are not the default."""
    found = []
    for name, penguin in zip(names(scene), scene.actors, strict=True):
        rules = _CONTROL_NAMES.get(penguin.directions, penguin.directions), penguin.at_goal
        found.append((name, [rule for rule in rules if rule not in ("", "same", "free")]))
    return found


def labels(scene: Scene) -> list[str]:
    return [joined(name, *rules) for name, rules in own_rules(scene)]


def rules(scene: Scene) -> str:
    more = f"the first {len(scene.actors)}, and {scene.unshown:,} more not shown"
    return joined(
        _FINISHES[scene.finish].format(scene.meeting),
        "solid" if scene.solid else "",
        more * bool(scene.unshown),
    )


def aim(scene: Scene) -> str:
    """What a player must do, and what the words above the boards mean."""
    count = sum(actor.crowd or 1 for actor in scene.actors) + scene.unshown
    sentences = [f"Each key moves {'both' if count == 2 else 'everyone'}."] * (count > 1)
    if scene.finish == "meet":
        sentences.append(f"Bring all together {scene.meeting}.")
    elif scene.finish == "cover":
        sentences.append("Have someone on every goal.")
    elif count == 1:
        sentences.append("Reach the goal.")
    else:
        sentences.append("Have each on its goal at the same time.")
    sentences += [f"Goal of {a.name}: {a.goal_states}." for a in scene.actors if a.goal_states]
    if scene.solid:
        sentences.append("They block one another.")
    used = {rule for _, own in own_rules(scene) for rule in own}
    meanings = (_STEERING | _ARRIVING).items()
    sentences += [f"{rule.title()}: {meaning}." for rule, meaning in meanings if rule in used]
    if scene.unshown:
        sentences.append(f"Not shown: {scene.unshown:,} more.")
    return " ".join(sentences)


def level(scene: Scene, keys: int) -> str:
    """What the search has found after that many keys."""
    assert scene.chart
    sizes = scene.chart.values
    new = f"Level {keys}: {counted(sizes[keys], 'new position', ',')}"
    return joined(new, f"{sum(sizes[: keys + 1]):,} seen", "solved" * (keys == scene.chart.marked))


def sample(scene: Scene) -> str:
    """How many walkers of its crowds a picture has, if that is not all."""
    drawn = sum(len(actor.walkers) for actor in scene.actors)
    whole = sum(actor.crowd or 1 for actor in scene.actors if actor.board != NO_BOARD)
    is_told = drawn < whole and not shows_starts_only(scene)
    return f"{drawn:,} of {whole:,} walkers drawn" if is_told else ""


def outcome(scene: Scene) -> str:
    if not scene.lost:
        return "solved" if scene.solved else "not solved"
    index, member, _, reason = scene.lost
    cause = _LOSING[reason]
    who = names(scene)[member] if member < len(scene.actors) else f"member {member}"
    return f"lost at index {index}: {who} {cause}"


def headings(scene: Scene) -> tuple[str, str]:
    """The title, and the smaller line under it."""
    summary = joined(rules(scene), outcome(scene) if scene.judged else "", sample(scene))
    if scene.name.strip():
        return scene.name, joined(scene.caption, summary)
    return scene.caption, summary


def cast_legend(scene: Scene) -> list[tuple[str, str]]:
    """Actors that share a board wear their numbers, and are listed if their rules are unusual."""
    found = [
        (TILE + figure_of(scene, index), label)
        for index, (name, label) in enumerate(zip(names(scene), labels(scene), strict=True))
        if label != name and len(scene.actors_on(scene.actors[index].board)) > 1
    ]
    if len(found) > LEGEND_WALKERS:
        found[LEGEND_WALKERS:] = [("", "\N{HORIZONTAL ELLIPSIS}")]
    return found


def legend(scene: Scene, tiny: bool) -> list[tuple[str, str]]:
    """A figure and a word for each kind of mark that the picture has."""
    fence = f'<path d="M0-9v18" stroke="{shapes.FENCE}" stroke-width="3.5"/>'
    jump = "".join(f'<circle cx="{x}" r="2" fill="{shapes.FENCE}"/>' for x in (-7, 0, 7))
    bump = shapes.put(shapes.bump(shapes.FENCE), 4, 0, 1.3)
    crowds = [
        shapes.scarf(at)
        for at, one in enumerate(scene.actors)
        if one.is_dots and one.board != NO_BOARD
    ]
    has_rings = any(actor.walkers and not actor.is_dots for actor in scene.actors)
    if shows_starts_only(scene):
        crowds, has_rings = [], any(shows_starts(scene, at) for at in range(len(scene.boards)))
    is_search = bool(scene.frontiers and scene.boards)
    kinds = [
        *verdict.legend(scene),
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
        (shapes.piece(shapes.FENCE), "piece", any(scene.pieces)),
        (jump, "jump", _has_leaps(scene)),
        (TILE.replace(shapes.SNOW, shapes.WALL), "wall", _holds(scene, WALL)),
        (TILE.replace(shapes.SNOW, shapes.FROZEN) + shapes.GLINT, "ice", _holds(scene, ICE)),
        (
            f'<circle r="7" fill="{shapes.scarf(0)}"/>',
            "frontier (larger: more positions)",
            is_search,
        ),
        (TILE.replace(shapes.SNOW, shapes.BEEN), "reached", is_search),
        (search.KEY, "near to far from the goal", any(scene.shades)),
        (fence, "fence", any(maze.fences for maze in scene.boards)),
        (shapes.PIT, "pit", _holds(scene, PIT)),
        (shapes.HOLE, "hole", _holds(scene, HOLE)),
    ]
    return [(TILE + figure, word) for figure, word, shown in kinds if shown]


def _has_leaps(scene: Scene) -> bool:
    walkers = (at for actor in scene.actors if not actor.is_dots for at in actor.walkers)
    return bool(scene.pieces) and any(s.is_leap for at in walkers for s in walk.steps_of(scene, at))


def _holds(scene: Scene, kind: str) -> bool:
    return any(kind in row for maze in scene.boards for row in maze.rows)
