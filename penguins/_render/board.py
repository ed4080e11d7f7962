"""One board of a picture: a maze, and in layers above it all that the walkers add."""

from . import crowd, search, shapes, verdict, walk
from .clock import Clock
from .ground import DETAILED, ground
from .scene import FIGURES, SOLID_TRAILS, Board, Scene
from .trail import trail

# The least and greatest width of a mark, and the least size of a penguin and a dot, in pixels.
# They keep all visible in tiny cells, and keep marks from filling large ones.
SMALL_MARK, LARGE_MARK, SMALL_PENGUIN, SMALL_DOT = 16, 30, 24, 10
# From the bottom up.
LAYERS = (
    "areas",
    "bands",
    "trails",
    "goals",
    "bumps",
    "starts",
    "signs",
    "numbers",
    "losses",
    "walkers",
    "flags",
    "faults",
)


def board(scene: Scene, index: int, cell: float, clock: Clock) -> str:
    """Draw one of the scene's mazes and the actors on it, at ``cell`` pixels a cell."""
    drawing = _Drawing(scene, index, cell, clock)
    drawing.add_signs()
    shading = ""
    if scene.is_shaded(index):
        shading = search.shading(scene.shades[index])
        drawing.layers["numbers"].append(search.numbers(scene.shades[index], cell))
    if scene.frontiers:
        shading = search.been(scene, index, clock)
    cast = [scene.actors[actor] for actor in scene.actors_on(index)]
    if cell < DETAILED and scene.moves and not all(actor.is_dots for actor in cast):
        shading = _veil(scene.boards[index])
    for actor in scene.actors_on(index):
        drawing.add_goals(actor)
        if scene.frontiers:
            drawing.layers["walkers"].append(search.frontier(scene, actor, clock))
        if scene.review:
            drawing.layers["bands"].append(verdict.band(scene.review, actor, mark_size(cell)))
            drawing.layers["faults"].append(verdict.marks(scene, actor, mark_size(cell)))
        if shows_starts_only(scene):
            drawing.add_starts(actor)
        else:
            drawing.add_walkers(actor)
    # A game's script puts its figures into this group.
    drawing.layers["walkers"] = ['<g class="walkers">', *drawing.layers["walkers"], "</g>"]
    above = "".join(part for layer in drawing.layers.values() for part in layer)
    height, width = scene.boards[index].shape
    edge = (
        f'<rect x="-.5" y="-.5" width="{width}" height="{height}" '
        f'stroke="{scene.theme.faint}" stroke-width="{3 / cell:.3g}"/>'
    )
    inside = edge + ground(scene.boards[index], cell, shading) + above
    return f'<g class="board">{shapes.put(inside, cell / 2, cell / 2, cell)}</g>'


def _veil(maze: Board) -> str:
    """It pales a maze whose walls are as thin as a trail, which would be lost among them."""
    height, width = maze.shape
    return f'<path class="veil" d="M-.5-.5h{width}v{height}H-.5z" fill="#fff" opacity=".45"/>'


def mark_size(cell: float) -> float:
    """The width of a mark, in cells."""
    return min(max(cell, SMALL_MARK), LARGE_MARK) / cell


def shows_starts_only(scene: Scene) -> bool:
    """In the picture of a search, a penguin would hide what its cell says."""
    return any(scene.shades) or bool(scene.frontiers)


def shows_starts(scene: Scene, board: int) -> bool:
    """Whether such a picture has few enough of them on that board."""
    return sum(actor.crowd or 1 for actor in scene.actors if actor.board == board) <= FIGURES


def figure_of(scene: Scene, index: int) -> str:
    """What stands for a walker of that actor. Penguins that share a board wear their numbers."""
    actor, colour = scene.actors[index], shapes.scarf(index)
    if actor.is_dots:
        return shapes.dot(colour)
    cast = scene.actors_on(actor.board)
    if len(cast) == 1:
        return shapes.penguin(colour)
    figure = shapes.penguin(colour, str(index))
    if scene.solid:
        return figure
    # Side by side, so that none is hidden when they stand on one cell.
    return shapes.put(figure, 12 * cast.index(index) / (len(cast) - 1) - 6, 0, 0.9)


def figure_size(scene: Scene, index: int, cell: float) -> float:
    """In cells."""
    if scene.actors[index].is_dots:
        return max(1, SMALL_DOT / cell)
    return max(0.85, min(1.2, 34 / cell), SMALL_PENGUIN / cell)


class _Drawing:
    """The layers of one board, filled actor by actor."""

    def __init__(self, scene: Scene, board: int, cell: float, clock: Clock) -> None:
        self._scene, self._board, self._cell, self._clock = scene, board, cell, clock
        self._size = mark_size(cell)
        self._whole_cell = max(self._size, 1) / shapes.FIGURE
        self._cast = [scene.actors[index] for index in scene.actors_on(board)]
        self._trails = 0
        self.layers: dict[str, list[str]] = {name: [] for name in LAYERS}

    def add_signs(self) -> None:
        """They go into the corner where a cell has a distance too, and become specks if tiny."""
        signs = list(self._scene.signs_on(self._board))
        if self._cell < DETAILED and signs:
            specks = "".join(f"M{x} {y}h.01" for x, y, _ in signs)
            speck = f'<path d="{specks}" stroke="{shapes.FENCE}" stroke-width=".7"/>'
            self.layers["signs"].append(speck)
            return
        aside, size = (0.3, 0.5) if self._scene.is_shaded(self._board) else (0, 1)
        for x, y, sign in signs:
            figure = shapes.put(shapes.sign(sign), x + aside, y - aside, size / shapes.FIGURE)
            self.layers["signs"].append(figure)

    def add_goals(self, index: int) -> None:
        scene, actor = self._scene, self._scene.actors[index]
        if actor.has_goal_area:
            self.layers["areas"].append(crowd.goal_area(actor.goals))
            return
        colour, badge = shapes.scarf(index), ""
        if scene.finish == "cover":
            colour = shapes.FENCE
        elif sum(bool(one.goals) for one in self._cast) > 1 and not scene.is_shaded(self._board):
            badge = str(index)
        for y, x in actor.goals:
            self._put("goals", shapes.home(colour, badge), x, y)
            self._put("flags", shapes.flag(colour), x, y)

    def add_starts(self, index: int) -> None:
        if shows_starts(self._scene, self._board):
            for walker in self._scene.actors[index].walkers:
                y, x = self._scene.paths[walker][0]
                self._put("starts", shapes.ring(shapes.scarf(index)), x, y)

    def add_walkers(self, index: int) -> None:
        scene, clock = self._scene, self._clock
        actor, colour = scene.actors[index], shapes.scarf(index)
        if scene.lost and scene.lost[1] == index:
            key, _, (y, x), _ = scene.lost
            star = shapes.put(shapes.LOSS, x, y, self._whole_cell)
            self.layers["losses"].append(clock.since(key + 0.9, star))
        if actor.is_dots and scene.moves:
            self.layers["starts"].append(crowd.starts(scene, actor, colour, self._size))
        figure, size = figure_of(scene, index), figure_size(scene, index, self._cell)
        for walker in actor.walkers:
            for track in scene.pieces[walker] if scene.pieces else ():
                self.layers["walkers"].append(walk.piece(shapes.piece(colour), track, clock))
            self.layers["walkers"].append(walk.walker(figure, scene, actor, walker, size, clock))
            if not actor.is_dots or (scene.solid and actor.crowd <= SOLID_TRAILS):
                self._add_way(index, walker)

    def _add_way(self, index: int, walker: int) -> None:
        scene, size, colour = self._scene, self._size, shapes.scarf(index)
        start, steps = scene.paths[walker][0], walk.steps_of(scene, walker)
        is_alone = len(self._cast) == 1 and not self._cast[0].crowd
        lane = (0.14 if is_alone else 0.08 + 0.15 * (self._trails % 3)) * min(size, 1)
        self._trails += 1
        self.layers["trails"].append(trail(steps, start, colour, lane, size, self._clock))
        if scene.actors[index].is_dots:  # Its start has a speck already.
            return
        ring = shapes.put(shapes.start(colour), start[1], start[0], size / shapes.FIGURE)
        self.layers["starts"].append(ring)
        if size <= walk.CROWDED and not scene.actors[index].crowd:
            self.layers["bumps"].append(walk.bumps(steps, colour, size, self._clock))

    def _put(self, layer: str, figure: str, x: int, y: int) -> None:
        self.layers[layer].append(shapes.put(figure, x, y, self._whole_cell))
