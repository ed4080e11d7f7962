"""One maze with the penguins that are in it."""

from . import crowd, search, shapes, walk
from .clock import Clock
from .ground import ground
from .scene import Scene

# The least and greatest width of a mark, and the least size of a penguin and a dot, in pixels.
# They keep all visible in tiny cells, and keep marks from filling large ones.
SMALL_MARK, LARGE_MARK, SMALL_PENGUIN, SMALL_DOT = 16, 30, 24, 10


def board(scene: Scene, index: int, cell: float, clock: Clock) -> str:
    """Draw one of the scene's mazes and the actors on it, at ``cell`` pixels a cell."""
    shading = search.shading(scene.shades[index], cell) if scene.is_shaded(index) else ""
    inside = ground(scene.boards[index], cell, shading)
    inside += _walkers(scene, index, cell, clock)
    return f'<g class="board">{shapes.put(inside, cell / 2, cell / 2, cell)}</g>'


def mark_size(cell: float) -> float:
    """The width of a mark, in cells."""
    return min(max(cell, SMALL_MARK), LARGE_MARK) / cell


def _walkers(scene: Scene, board: int, cell: float, clock: Clock) -> str:
    indices = scene.actors_on(board)
    shared = len(indices) > 1
    size = mark_size(cell)
    scale, cell_scale = size / shapes.FIGURE, max(size, 1) / shapes.FIGURE
    tall = max(0.85, min(1.2, 34 / cell), SMALL_PENGUIN / cell)
    goals, bumps, trails, marks, losses, walkers, flags = [], [], [], [], [], [], []
    tints: list[str] = []
    for place, index in enumerate(indices):
        actor, colour = scene.actors[index], shapes.scarf(index)
        badge = str(index) if shared else ""
        # A goal's badge would lie on the number of its distance.
        owner = colour, "" if scene.is_shaded(board) else badge
        if scene.finish == "cover":
            owner = shapes.FENCE, ""
        if len(actor.goals) > crowd.FLAGS:
            tints.append(crowd.goal_area(actor.goals))
        else:
            goals += [shapes.put(shapes.home(*owner), x, y, cell_scale) for y, x in actor.goals]
            flags += [shapes.put(shapes.flag(owner[0]), x, y, cell_scale) for y, x in actor.goals]
        if scene.lost and scene.lost[1] == index:
            losses.append(shapes.put(shapes.LOSS, *scene.lost[2][::-1], cell_scale))
        if search.omits_walkers(scene, board):
            continue
        if actor.crowd:
            if scene.moves and not shared:  # Several tints would only muddy one another.
                tints.insert(0, crowd.trodden(scene.grids[index], colour))
            if scene.moves:
                marks.append(crowd.starts(scene, actor, colour, size))
            small = tall if actor.crowd <= crowd.FIGURES else max(1, SMALL_DOT / cell)
            walkers.append(crowd.walkers(scene, actor, colour, small, clock))
            continue
        path, steps = scene.paths[actor.walkers[0]], walk.steps_of(scene, actor.walkers[0])
        lane = (0.08 + 0.15 * (place % 3) if shared else 0.14) * min(size, 1)
        trails.append(walk.trail(steps, path[0], colour, lane, size))
        marks.append(shapes.put(shapes.start(colour), *path[0][::-1], scale))
        bumps.append(walk.bumps(steps, colour, size))
        figure = shapes.penguin(colour, badge)
        if shared and not scene.solid:
            # Side by side, so that none is hidden when they stand on one cell.
            figure = shapes.put(figure, 12 * place / (len(indices) - 1) - 6, 0, 0.9)
        walkers.append(walk.walker(figure, scene, actor, actor.walkers[0], tall, clock))
    # In tiny cells the bumps are dots, which would hide the trail if they were drawn over it.
    layers = bumps + trails + goals if size > walk.CROWDED else trails + goals + bumps
    return "".join(tints + layers + marks + losses + walkers + flags)
