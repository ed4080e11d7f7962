"""What the picture of a verdict adds to that of the given keys.

The right path is a broad band under the given one. The key at fault is marked on the boards, whose
rows and columns are numbered as in the message, and in the key strings, which stand above one
another.
"""

from itertools import count

from . import shapes, walk
from .scene import Board, Review, Scene, Theme

# In pixels: the room for a board's numbers, a key's width, that of a label and a line's height.
RULER, KEY, LABEL, LINE = 18, 11, 58, 20

RING = (
    '<circle r="15" fill="none" stroke="#fff" stroke-width="5"/>'
    f'<circle r="15" fill="none" stroke="{shapes.RED}" stroke-width="3"/>'
)
# It stands on the ring, and points the way that the key sends the walker.
POINTER = (
    f'<path d="M14-7l11 7-11 7z" fill="{shapes.RED}" stroke="#fff" stroke-width="2" '
    'paint-order="stroke"/>'
)


def right_steps(review: Review, actor: int) -> list[walk.Step]:
    """Those of all its walkers along the right string. A large crowd's would cover the board."""
    own = review.right.actors[actor]
    if own.is_dots or not review.strings:
        return []
    return [step for walker in own.walkers for step in walk.steps_of(review.right, walker)]


def band(review: Review, actor: int, size: float) -> str:
    """``size`` is the width of a mark, in cells."""
    steps = [step for step in right_steps(review, actor) if step.crossed]
    width = max(0.62, 0.4 * size)
    walked = _lines([step for step in steps if not step.is_leap], width, 'class="right"')
    dotted = f'stroke-dasharray="0 {0.55 * width:.3g}"'
    return walked + _lines([step for step in steps if step.is_leap], 0.4 * width, dotted)


def _lines(steps: list[walk.Step], width: float, more: str) -> str:
    lines = dict.fromkeys("M{} {}L{:g} {:g}".format(s.x, s.y, *s.after(1)) for s in steps)
    style = f'fill="none" stroke="{shapes.GREEN}" stroke-width="{width:.3g}"'
    return f'<path {more} d="{"".join(lines)}" {style}/>' if lines else ""


def marked_places(scene: Scene, actor: int) -> list[tuple[int, int, int | None]]:
    """The (x, y) of each of its walkers before the marked key, and its heading if it has one."""
    assert scene.review
    marked, own = scene.review.marked, scene.actors[actor]
    if marked is None or own.is_dots:
        return []
    places = []
    for walker in own.walkers:
        y, x = scene.paths[walker][min(marked, len(scene.steps))]
        steps = walk.steps_of(scene, walker)[marked : marked + 1]
        places.append((x, y, walk.TURNS.get(steps[0][2:4]) if steps else None))
    return places


def marks(scene: Scene, actor: int, size: float) -> str:
    scale = max(size, 0.9) / shapes.FIGURE
    figures = (
        shapes.put(RING if turn is None else POINTER + RING, x, y, scale, turn or 0)
        for x, y, turn in marked_places(scene, actor)
    )
    return f'<g class="marked">{"".join(figures)}</g>'


def rulers(board: Board, cell: float, theme: Theme) -> str:
    """The numbers of rows and columns, to the left of (0, 0) and above it."""
    height, width = board.shape
    room = 6 * len(str(max(height, width) - 1)) + 4
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if stride * cell >= room)
    above = "".join(
        shapes.text(str(column), (column + 0.5) * cell, -6, 10, theme.dim)
        for column in range(0, width, stride)
    )
    beside = "".join(
        shapes.text(str(row), -5, (row + 0.5) * cell + 3.5, 10, theme.dim)
        for row in range(0, height, stride)
    )
    return (
        f'<g class="rulers"><g text-anchor="middle">{above}</g>'
        f'<g text-anchor="end">{beside}</g></g>'
    )


def strings_size(review: Review) -> tuple[float, float]:
    longest = max((len("".join(parts)) for parts in review.strings.values()), default=0)
    lines = len(review.strings) + (review.marked is not None)
    return LABEL + KEY * longest, LINE * lines


def strings(review: Review, theme: Theme) -> str:
    """Each letter is placed by itself, so that the columns are straight in any font."""
    labels, letters = [], []
    for line, (label, (before, key, after)) in enumerate(review.strings.items()):
        top, is_given = LINE * line, line == 0
        labels.append(shapes.text(label, 0, top + 14, 12, theme.dim))
        lit = range(len(before), len(before) + max(len(key), is_given))
        # Only a string that has come the same way has a key that is better there.
        is_last = line == len(review.strings) - 1
        if review.marked is None or not (is_given or is_last):
            lit = range(0)
        if lit:
            letters.append(
                f'<rect x="{LABEL + KEY * lit[0] - 1}" y="{top}" width="{KEY * len(lit) + 2}" '
                f'height="{LINE - 2}" rx="3" fill="{shapes.RED if is_given else shapes.GREEN}"/>'
            )
        for at, letter in enumerate(before + key + after):
            colour = theme.bright
            if at in lit:
                colour = shapes.SNOW if is_given else shapes.INK
            letters.append(shapes.text(letter, LABEL + KEY * (at + 0.5), top + 14, 14, colour))
        if is_given and lit:
            x, y = LABEL + KEY * lit[0], LINE * len(review.strings) + 11
            labels.append(shapes.text(f"index {review.marked:,}", x, y, 12, theme.dim))
    return (
        f'{"".join(labels)}<g font-family="{shapes.MONO}" text-anchor="middle">'
        f"{''.join(letters)}</g>"
    )


def legend(scene: Scene) -> list[tuple[str, str, bool]]:
    """A figure, a word and whether the picture has that mark."""
    if not (review := scene.review):
        return []
    actors = range(len(scene.actors))
    line = '<path d="M-{0} 0H{0}" stroke="{1}" stroke-width="{2}"/>'
    has_band = any(right_steps(review, actor) for actor in actors)
    return [
        (line.format(9, shapes.scarf(0), 3.5), "your path", has_band and bool(scene.moves)),
        (line.format(4, shapes.GREEN, 14), "right path", has_band),
        (shapes.put(RING, 0, 0, 0.6), review.mark, any(marked_places(scene, a) for a in actors)),
    ]
