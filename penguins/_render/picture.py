"""A whole picture: a heading, the boards in rows, the keys and a legend, from the top down."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from math import prod

from . import chart, shapes, states, verdict, words
from .board import board, mark_size
from .clock import Clock
from .scene import Board, Review, Scene
from .walk import CROWDED

# In pixels. The widths of letters are generous guesses, since fonts differ.
WIDEST, NARROWEST, MARGIN, GAP, LINE = 900, 300, 20, 20, 22
LETTER, TITLE_LETTER, KEY = 6.4, 9.5, 13
LARGEST_CELL, LARGEST_CELL_OF_MANY, SMALLEST_BOARD = 56, 32, 72
KEY_LINES, KEY_LETTER, LONGEST_KEY = 6, 9, 16
NARROWEST_VERDICT = 440  # Its message would take many lines in less.
# A browser repaints every wall for each frame, so a larger picture plays once and then rests.
LOOPED_CELLS = 30_000

Size = tuple[float, float]
# The room for the boards, to which each board adds a little height.
DESK, PHONE = (WIDEST, 540), (340, 380)


class Picture:
    """``svg`` is ``width`` by ``height`` pixels. A player adds keys of its own."""

    def __init__(self, scene: Scene, *, for_player: bool = False, room: Size = DESK) -> None:
        self.scene, mazes = scene, scene.boards
        self.title, summary = words.headings(scene)
        loops = sum(prod(maze.shape) for maze in mazes) <= LOOPED_CELLS
        self.clock = Clock(0 if scene.still else scene.length, loops, for_player)
        # An actor with a board to itself is named above it.
        casts = [scene.actors_on(index) for index in range(len(mazes))]
        full = words.labels(scene)
        labels = [full[cast[0]] if len(cast) == 1 else "" for cast in casts]
        labels = labels if any(labels) else []

        self._parts: list[str] = []
        self._y: float = 0
        self._ruler = verdict.RULER if scene.review else 0
        self._cells, sizes = fit(mazes, labels, self._ruler, room)
        self._widest = room[0]
        headings = max(TITLE_LETTER * min(len(self.title), 60), 1.1 * LETTER * len(summary))
        # The picture of a search is of all strings at once, and so of no one row of states.
        rows = [] if scene.chart and not scene.moves else states.rows_of(scene)
        widths = min(headings, WIDEST), _flow(sizes, room[0], GAP)[1][0], states.width_of(rows)
        self._width = max(NARROWEST, *widths)
        if scene.review:
            least = min(NARROWEST_VERDICT, room[0])
            self._width = max(self._width, least, verdict.strings_size(scene.review)[0])
        self._heading(summary)
        if scene.review:
            self._message(scene.review)
        if mazes:
            self._boards(labels, sizes)
        if rows:
            self._parts.append(shapes.put(states.table(scene, rows, self.clock), 0, self._y))
            self._y += states.ROW * len(rows) + 14
        if scene.chart:
            drawn = chart.chart(scene.chart, self._width, scene.theme, self.clock)
            self._parts.append(shapes.put(drawn, 0, self._y))
            self._y += chart.HEIGHT
        if scene.review and scene.review.strings:
            self._parts.append(shapes.put(verdict.strings(scene.review, scene.theme), 0, self._y))
            self._y += verdict.strings_size(scene.review)[1] + 8
        elif scene.moves and not rows and not scene.still and not for_player:
            self._keys(scene)
        self._legend(words.cast_legend(scene))
        self._legend(
            words.legend(scene, mark_size(max(self._cells, default=LARGEST_CELL)) > CROWDED)
        )

        self.description = words.joined(
            self.title, summary, scene.review.message if scene.review else ""
        )
        self.width, self.height = round(self._width + 2 * MARGIN), round(self._y + 2 * MARGIN - 12)
        self.svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" role="img" font-family="{shapes.SANS}" '
            'stroke-linecap="round" stroke-linejoin="round">'
            f"<title>{shapes.escaped(self.description)}</title>"
            f'<rect width="100%" height="100%" rx="12" fill="{scene.theme.ground}"/>'
            f"{shapes.put(''.join(self._parts), MARGIN, MARGIN - 2)}</svg>\n"
        )

    @property
    def smallest_cell(self) -> float:
        return min(self._cells, default=LARGEST_CELL)

    def _heading(self, summary: str) -> None:
        title = _shortened(self.title, self._width / TITLE_LETTER)
        self._parts.append(
            shapes.text(title, 0, 14, 16, self.scene.theme.bright, 'font-weight="bold"')
        )
        self._y = LINE
        if summary:
            self._parts.append(shapes.text(summary, 0, self._y + 12, 13, self.scene.theme.dim))
            self._y += LINE
        self._y += 9

    def _message(self, review: Review) -> None:
        self._y -= 9
        # A line does not break inside a position.
        message = re.sub(r"(?<=\d,) (?=-?\d)", "\N{NO-BREAK SPACE}", review.message)
        for line in textwrap.wrap(message, int(self._width / (1.05 * LETTER))):
            self._parts.append(shapes.text(line, 0, self._y + 12, 13, self.scene.theme.dim))
            self._y += 18
        self._y += 12

    def _boards(self, labels: list[str], sizes: list[Size]) -> None:
        places, (width, height) = _flow(sizes, self._widest, GAP)
        for index, (cell, (x, y)) in enumerate(zip(self._cells, places, strict=True)):
            x, y = round(x + (self._width - width) / 2), round(y + self._y)
            x += self._ruler
            if labels:
                self._parts.append(shapes.text(labels[index], x, y + 9, 12, self.scene.theme.dim))
                y += LINE
            y += self._ruler
            if self._ruler:
                numbers = verdict.rulers(self.scene.boards[index], cell, self.scene.theme)
                self._parts.append(shapes.put(numbers, x, y))
            self._parts.append(shapes.put(board(self.scene, index, cell, self.clock), x, y))
        self._y += height + 14

    def _keys(self, scene: Scene) -> None:
        """The string, amber where a key blocks a penguin, with a cursor that follows the walk."""
        shown = [_shortened(key, LONGEST_KEY) for key in scene.moves[: WIDEST * KEY_LINES]]
        room = KEY + KEY_LETTER * (max(map(len, shown)) - 1)  # That of the longest key.
        columns = int(self._width // room)
        is_whole = len(scene.moves) <= columns * KEY_LINES
        if not is_whole:
            shown = [*shown[: columns - 1], "\N{HORIZONTAL ELLIPSIS}"]
        places = [
            (room * (at % columns + 0.5), round(self._y) + LINE * (at // columns))
            for at in range(len(shown))
        ]
        letters = []
        for at, (key, (x, y)) in enumerate(zip(shown, places, strict=True)):
            colour = scene.theme.bright if at < self.clock.keys else shapes.WALL_FOOT
            if at < self.clock.keys and scene.blocks_a_penguin(at):
                colour = scene.theme.blocked
                letters.append(f'<path d="M{x - 4:g} {y + 18}h8" stroke="{colour}"/>')
            letters.append(shapes.text(key, x, y + 14, 14, colour))
        if is_whole:
            # The clock has two frames for each key of a string that is short enough to show.
            stops = [f"{x:g} {y}" for x, y in places[: self.clock.keys] for _ in range(2)]
            letters.insert(
                0,
                f'<rect x="{-room / 2}" y="-1" width="{room}" height="{LINE}" rx="3" opacity="0" '
                f'fill="{scene.theme.faint}">{self.clock.jump([*stops, stops[-1]])}'
                f"{self.clock.fade(['0'] + ['1'] * len(stops))}</rect>",
            )
        self._parts.append(
            f'<g font-family="{shapes.MONO}" text-anchor="middle">{"".join(letters)}</g>'
        )
        self._y = places[-1][1] + LINE + 10

    def _legend(self, legend: list[tuple[str, str]]) -> None:
        sizes = [(24 + LETTER * len(word), 16.0) for _, word in legend]
        places, (_, height) = _flow(sizes, self._width, 8)
        for (figure, word), (x, y) in zip(legend, places, strict=True):
            self._parts.append(shapes.put(figure, x + 8, self._y + y + 8, 16 / shapes.FIGURE))
            self._parts.append(
                shapes.text(word, x + 21, self._y + y + 12, 12, self.scene.theme.dim)
            )
        self._y += height and height + 8


def fit(
    mazes: Sequence[Board], labels: list[str], ruler: int = 0, room: Size = DESK
) -> tuple[list[float], list[Size]]:
    """The largest cells with which the boards fit on a screen, or on two if they are many."""
    cell: float = LARGEST_CELL if len(mazes) <= 6 else LARGEST_CELL_OF_MANY
    while True:
        # A small maze does not shrink to a speck beside a large one.
        cells = [max(cell, min(SMALLEST_BOARD // max(m.shape), LARGEST_CELL)) for m in mazes]
        sizes = [(m.shape[1] * c, m.shape[0] * c) for m, c in zip(mazes, cells, strict=True)]
        if labels:
            least = LETTER * max(map(len, labels))
            sizes = [(max(width, least), height + LINE) for width, height in sizes]
        sizes = [(width + ruler, height + ruler) for width, height in sizes]
        width, height = _flow(sizes, room[0], GAP)[1]
        if width <= room[0] and height <= room[1] + (30 + ruler) * len(mazes):
            return cells, sizes
        # Whole pixels keep the edges sharp, while there are enough of them.
        cell = cell - 1 if cell > 3 else cell * 0.97


def _flow(sizes: Sequence[Size], width: float, gap: float) -> tuple[list[Size], Size]:
    """Set boxes like words in lines. Returns the corner of each, and the size of the whole."""
    places = []
    x = y = right = bottom = 0.0
    for box_width, box_height in sizes:
        if x and x + box_width > width:
            x, y = 0, bottom + gap
        places.append((x, y))
        right, bottom = max(right, x + box_width), max(bottom, y + box_height)
        x += box_width + gap
    return places, (right, bottom)


def _shortened(title: str, room: float) -> str:
    for at, letter in enumerate(title):
        room -= 1.7 if unicodedata.east_asian_width(letter) in "WF" else 1
        if room < 0:
            return title[: at - 1] + "\N{HORIZONTAL ELLIPSIS}"
    return title
