"""The frames of a GIF, painted with Pillow alone.

They are plainer than the SVG: flat colours, so that they share one small palette and compress well,
and a trail that grows as the keys are played.
"""

from collections.abc import Sequence
from itertools import chain
from math import ceil, sqrt

from PIL import Image, ImageColor, ImageDraw, ImageFont

from .._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, HOLE, ICE, PIT, WALL
from . import shapes, verdict, walk, words
from .scene import THEMES, Actor, Board, Position, Review, Scene

# In pixels.
WIDEST, TALLEST, LARGEST_CELL, MARGIN, HEADING = 720, 520, 48, 14, 52
# With more boards than this in a row, the margins would take most of the room.
MOST_COLUMNS = 16

_CELLS = {
    FLOOR: shapes.SNOW,
    WALL: shapes.WALL,
    PIT: shapes.WATER,
    HOLE: shapes.INK,
    ICE: shapes.FROZEN,
}
_PAINTS = [
    *dict.fromkeys(
        [
            *_CELLS.values(),
            *shapes.SCARVES,
            shapes.FENCE,
            shapes.AMBER,
            shapes.SAND,
            shapes.BEEN,
            shapes.RED,
            shapes.GREEN,
            *chain(*THEMES.values()),
        ]
    )
]
PAINT = {colour: index for index, colour in enumerate(_PAINTS)}
_CELL_PAINTS = bytes(PAINT[_CELLS.get(chr(byte), shapes.SNOW)] for byte in range(256))

Point = tuple[float, float]


class Stage:
    """The boards in a grid under a heading, and the trails that have been walked so far."""

    def __init__(self, scene: Scene, room_below: int = 0) -> None:
        self._scene, count = scene, len(scene.boards)
        height, width = (max(board.shape[axis] for board in scene.boards) for axis in (0, 1))
        filling = ceil(sqrt(count * height / width * WIDEST / TALLEST))
        columns = min(count, max(2, filling), MOST_COLUMNS)
        rows = ceil(count / columns)
        fits = min(
            (WIDEST / columns - MARGIN) / width, (TALLEST / rows - MARGIN) / height, LARGEST_CELL
        )
        self._cell = int(fits) if fits >= 1 else max(fits, 1 / max(height, width))
        across, down = ceil(width * self._cell) + MARGIN, ceil(height * self._cell) + MARGIN
        self._corners = [
            (MARGIN + at % columns * across, HEADING + at // columns * down) for at in range(count)
        ]
        self._font = ImageFont.load_default(16)
        # Pillow's own font has few letters beyond ASCII, and shows boxes for the others.
        title = " ".join(words.headings(scene)[0].split())[:80]
        title = title if title.isascii() else scene.caption
        statuses = map(self._status, {scene.length // 2, scene.length * 3 // 4, scene.length})
        text = max(map(self._font.getlength, (title, *statuses)))
        whole = (
            max(columns * across, ceil(text) + MARGIN) + MARGIN,
            HEADING + rows * down + room_below,
        )
        self._ground = Image.new("P", whole, PAINT[scene.theme.ground])
        self._ground.putpalette([part for colour in _PAINTS for part in ImageColor.getrgb(colour)])
        self._pen = ImageDraw.Draw(self._ground)
        self._pen.text((MARGIN, 8), title, PAINT[scene.theme.bright], self._font)
        for index, (board, corner) in enumerate(zip(scene.boards, self._corners, strict=True)):
            cast = [scene.actors[at] for at in scene.actors_on(index)]
            area = [goal for actor in cast if actor.has_goal_area for goal in actor.goals]
            self._paint_board(board, corner, area)
        if scene.review:
            self._paint_review(scene.review)
        self._paint_goals()
        self._paint_signs()
        self._steps = [walk.steps_of(scene, at) for at in range(len(scene.paths))]
        self._trodden = 0

    def _paint_signs(self) -> None:
        """Pillow's font has little beyond ASCII, so another character, or a tiny one, is a dot."""
        font, ink = ImageFont.load_default(max(0.7 * self._cell, 1)), PAINT[shapes.INK]
        for board, (left, top) in enumerate(self._corners):
            for x, y, sign in self._scene.signs_on(board):
                middle = left + (x + 0.5) * self._cell, top + (y + 0.5) * self._cell
                if sign.isascii() and self._cell >= 12:
                    self._pen.text(middle, sign, ink, font, "mm")
                else:
                    self._pen.ellipse(self._box(middle, 0.15), ink)

    def _paint_review(self, review: Review) -> None:
        """The right path as a band, and a ring where the marked key is pressed."""
        for index, actor in enumerate(self._scene.actors):
            for step in verdict.right_steps(review, index):
                self._paint_step(actor, step, PAINT[shapes.GREEN], 1 / 2)
        for index, actor in enumerate(self._scene.actors):
            for x, y, _ in verdict.marked_places(self._scene, index):
                box = self._box(self._point(actor, x, y), 0.6)
                self._pen.ellipse(box, outline=PAINT[shapes.RED], width=ceil(self._cell / 8))

    def _paint_goals(self) -> None:
        scene = self._scene
        for index, actor in enumerate(scene.actors):
            colour = shapes.FENCE if scene.finish == "cover" else shapes.scarf(index)
            for row, column in actor.goals:
                box = self._box(self._point(actor, column, row), 0.5)
                if not actor.has_goal_area:
                    self._pen.rectangle(box, outline=PAINT[colour], width=ceil(self._cell / 8))

    def _paint_board(self, board: Board, corner: tuple[int, int], area: list[Position]) -> None:
        (height, width), cell = board.shape, self._cell
        cells = Image.frombytes(
            "P", (width, height), "".join(board.rows).encode().translate(_CELL_PAINTS)
        )
        for row, column in area:
            cells.putpixel((column, row), PAINT[shapes.SAND])
        (x, y), across, down = corner, ceil(width * cell), ceil(height * cell)
        self._pen.rectangle((x - 1, y - 1, x + across, y + down), PAINT[self._scene.theme.faint])
        self._ground.paste(cells.resize((across, down)), corner)
        for at, bits in enumerate(board.fences if cell >= 3 else b""):
            right, bottom = (
                corner[0] + (at % width + 1) * cell,
                corner[1] + (at // width + 1) * cell,
            )
            for side, start in (
                (FENCE_RIGHT, (right, bottom - cell)),
                (FENCE_BELOW, (right - cell, bottom)),
            ):
                if bits & side:
                    self._pen.line([start, (right, bottom)], PAINT[shapes.FENCE], ceil(cell / 8))

    def _point(self, actor: Actor, x: float, y: float) -> Point:
        left, top = self._corners[actor.board]
        return left + (x + 0.5) * self._cell, top + (y + 0.5) * self._cell

    def _box(self, middle: Point, reach: float) -> tuple[float, float, float, float]:
        size = reach * max(self._cell, 10)
        return middle[0] - size, middle[1] - size, middle[0] + size, middle[1] + size

    def _status(self, time: float) -> str:
        """The number and the letter of the key that is being played, and at last the outcome."""
        scene, keys, key = self._scene, len(self._scene.steps), ceil(time)
        outcome = words.outcome(scene) if time == keys else ""
        played = (
            f"{key} / {keys}   {''.join(scene.moves[key - 1 : key])[:20]}   {outcome}"
            if keys
            else ""
        )
        return words.joined(words.sample(scene), played)

    def _write_status(self, pen: ImageDraw.ImageDraw, time: float) -> None:
        pen.text((MARGIN, 28), self._status(time), PAINT[self._scene.theme.dim], self._font)

    def frame(self, time: float) -> Image.Image:
        """The picture after that many keys. Times must not go back."""
        scene, played = self._scene, int(time)
        for index, actor in enumerate(scene.actors):
            for walker in () if actor.is_dots else actor.walkers:
                for step in self._steps[walker][self._trodden : played]:
                    self._paint_step(actor, step, PAINT[shapes.scarf(index)])
        self._trodden = played
        image = self._ground.copy()
        pen = ImageDraw.Draw(image)
        self._write_status(pen, time)
        for index, actor in enumerate(scene.actors):
            for walker in actor.walkers:
                for track in scene.pieces[walker] if scene.pieces else ():
                    self._paint_piece(pen, index, track[played : ceil(time) + 1])
                row, column = place = scene.paths[walker][played]
                if actor.at_goal != "leave" or place not in actor.goals:
                    x, y = (
                        self._steps[walker][played].after(time - played)
                        if time > played
                        else (column, row)
                    )
                    self._paint_walker(
                        pen, self._point(actor, x, y), PAINT[shapes.scarf(index)], actor
                    )
        return image

    def _paint_step(self, actor: Actor, step: walk.Step, colour: int, width: float = 1 / 8) -> None:
        """The width of the line is in cells."""
        if not step.is_leap:
            ends = [self._point(actor, *step.after(share)) for share in (0, 1)]
            self._pen.line(ends, colour, ceil(self._cell * width))
            return
        dots = 4 * max(abs(step.dx), abs(step.dy))
        for at in range(dots + 1):
            self._pen.ellipse(self._box(self._point(actor, *step.after(at / dots)), 0.05), colour)

    def _paint_piece(
        self, pen: ImageDraw.ImageDraw, index: int, cells: Sequence[Position | None]
    ) -> None:
        """It is on the one cell, or halfway between two."""
        if before := cells[0]:
            after = cells[-1] or before
            x, y = (before[1] + after[1]) / 2, (before[0] + after[0]) / 2
            box = self._box(self._point(self._scene.actors[index], x, y), 0.32)
            pen.rectangle(box, PAINT[shapes.scarf(index)], PAINT[shapes.INK])

    def _paint_walker(
        self, pen: ImageDraw.ImageDraw, middle: Point, colour: int, actor: Actor
    ) -> None:
        ink, (x, y), size = PAINT[shapes.INK], middle, max(self._cell, 10)
        if actor.is_dots or size < 14:
            pen.ellipse(self._box(middle, 0.32), colour, ink)
            return
        pen.ellipse((x - 0.36 * size, y - 0.48 * size, x + 0.36 * size, y + 0.48 * size), ink)
        pen.ellipse(self._box((x, y + 0.18 * size), 0.22), PAINT[shapes.SNOW])
        for side in (-0.12, 0.12):
            pen.ellipse(self._box((x + side * size, y - 0.27 * size), 0.05), PAINT[shapes.SNOW])
        pen.ellipse(self._box((x, y - 0.18 * size), 0.05), PAINT[shapes.AMBER])
        pen.line(
            [(x - 0.34 * size, y - 0.05 * size), (x + 0.34 * size, y - 0.05 * size)],
            colour,
            ceil(size / 8),
        )
