"""One penguin's part in a replay: its trail, where it was blocked, and its movement."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import hypot
from typing import NamedTuple

from .._native.alphabet import BLOCKED, BUMPED, DOWN, FELL_IN_PIT, KEYS, LEFT, RIGHT, UP, WALKED
from . import shapes
from .clock import Clock
from .scene import Actor, Position, Scene

# A mark is ``size`` cells wide. Past this size, marks on neighbouring cells would overlap, so
# fewer and simpler ones are drawn.
CROWDED = 1.5

HEADINGS = {RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0), UP: (0, -1)}
TURNS = {heading: 90 * quarter for quarter, heading in enumerate(HEADINGS.values())}


class Step(NamedTuple):
    """What one key did: from the cell (x, y), the penguin headed along (dx, dy)."""

    x: int
    y: int
    dx: int
    dy: int
    event: int
    crossed: int  # The cells that it entered.

    @property
    def blocked(self) -> bool:
        return self.event in (BLOCKED, BUMPED)

    def after(self, share: float) -> tuple[float, float]:
        """Where it is when it has gone that share of its way."""
        return self.x + self.dx * self.crossed * share, self.y + self.dy * self.crossed * share

    def one_by_one(self) -> Iterator["Step"]:
        """A slide as single steps, of which only the last has its event."""
        for at in range(self.crossed):
            event = self.event if at == self.crossed - 1 else WALKED
            yield Step(self.x + at * self.dx, self.y + at * self.dy, self.dx, self.dy, event, 1)


def steps_of(scene: Scene, index: int) -> list[Step]:
    moves = (of_all[index] for of_all in scene.steps)
    return [
        Step(x, y, *HEADINGS[KEYS[move.direction]], move.event, move.crossed)
        for (y, x), move in zip(scene.paths[index], moves, strict=False)
    ]


def trail(steps: Sequence[Step], start: Position, colour: str, lane: float, size: float) -> str:
    """The line walked, with arrows, and a dotted way back from each pit."""
    walked = [one for step in steps for one in step.one_by_one()]
    if not walked:
        return ""
    pits = dict.fromkeys((s.x + s.dx, s.y + s.dy) for s in walked if s.event == FELL_IN_PIT)
    returns = "".join(_arc(x, y, start[1], start[0]) for x, y in pits)
    return (
        f'<g class="trail" fill="none" stroke="{colour}" stroke-width="{0.11 * size:.3g}">'
        f'<path d="{"".join(_line(walked, lane))}"/>'
        f'<path d="{returns}" stroke-dasharray="{0.01 * size:.3g} {0.22 * size:.3g}"/>'
        f"{_arrows(walked, colour, lane, size)}</g>"
    )


def _line(walked: Sequence[Step], lane: float) -> Iterator[str]:
    """The line keeps to the right of the centres, so that a way back lies beside the way out:

    ---->----+
             |
    ----<----+
    """
    last = None
    for step in walked:
        x, y, dx, dy, event, _ = step
        if last is None:
            yield f"M{x - dy * lane:g} {y + dx * lane:g}"
        elif (dx, dy) == (-last.dx, -last.dy):
            yield _reach(last, 0) + (f"V{y + dx * lane:g}" if dx else f"H{x - dy * lane:g}")
        elif (dx, dy) != (last.dx, last.dy):
            yield _reach(last, (dx - dy) * lane)
        last = step
        if event == FELL_IN_PIT:
            yield _reach(step, 0)
            last = None
    if last is not None:
        yield _reach(last, 0)


def _reach(step: Step, aside: float) -> str:
    """Extend the line to the cell that ``step`` enters, and ``aside`` further."""
    return f"H{step.x + step.dx + aside:g}" if step.dx else f"V{step.y + step.dy + aside:g}"


def _arrows(walked: Sequence[Step], colour: str, lane: float, size: float) -> str:
    """An arrow on about every other step; where cells are tiny, a few large ones."""
    arrows = []
    if size > CROWDED:
        # Draw one arrow on each patch of the board, along the trail's overall direction there.
        span, patches = round(size), set()
        for here, later in zip(
            walked[span :: 3 * span], walked[2 * span :: 3 * span], strict=False
        ):
            dx, dy = later.x - here.x, later.y - here.y
            patch = here.x // (2 * span), here.y // (2 * span)
            if patch not in patches and 0 < hypot(dx, dy) <= span:  # A longer jump is by a pit.
                patches.add(patch)
                grow = 0.7 * size / hypot(dx, dy)
                arrows.append(_arrow(here.x + dx / 2, here.y + dy / 2, dx * grow, dy * grow))
    else:
        # Each arrow claims the places around it, in half cells, or arrows would run together where
        # the path winds or doubles back.
        claimed: set[tuple[int, int]] = set()
        for x, y, dx, dy, *_ in walked:
            half_x, half_y = 2 * x + dx, 2 * y + dy
            if (half_x, half_y) in claimed:
                continue
            claimed.update(product(range(half_x - 2, half_x + 3), range(half_y - 2, half_y + 3)))
            middle = x + dx / 2 - dy * lane, y + dy / 2 + dx * lane
            arrows.append(_arrow(*middle, 0.28 * size * dx, 0.28 * size * dy))
    return (
        f'<path d="{"".join(dict.fromkeys(arrows))}" fill="{colour}" '
        f'stroke="{shapes.SNOW if size > CROWDED else colour}" stroke-width="{size / 16:.3g}"/>'
    )


def _arrow(x: float, y: float, dx: float, dy: float) -> str:
    """A triangle about (x, y) that is (dx, dy) from base to tip."""
    return (
        f"M{x + dx / 2:g} {y + dy / 2:g}l{-dx - dy / 2:.3g} {dx / 2 - dy:.3g} {dy:.3g} {-dx:.3g}z"
    )


def _arc(x: int, y: int, to_x: int, to_y: int) -> str:
    bend_x, bend_y = (to_y - y) / 8, (x - to_x) / 8
    return f"M{x} {y}Q{(x + to_x) / 2 + bend_x:g} {(y + to_y) / 2 + bend_y:g} {to_x} {to_y}"


def bumps(steps: Sequence[Step], colour: str, size: float) -> str:
    """A mark against each edge that held the penguin back; where cells are tiny, a dot."""
    places = dict.fromkeys(step[:4] for step in steps if step.blocked)
    if size > CROWDED:
        near = size / 6
        spots = {(x // near, y // near): (x, y) for x, y, _, _ in places}
        dots = "".join(f"M{x} {y}h.01" for x, y in spots.values())
        marks = "".join(
            f'<path d="{dots}" stroke="{paint}" stroke-width="{width * size:.3g}"/>'
            for paint, width in ((shapes.INK, 0.36), (shapes.AMBER, 0.29))
        )
    else:
        figure = shapes.bump(colour)
        marks = "".join(
            shapes.put(figure, x + dx / 2, y + dy / 2, size / shapes.FIGURE, TURNS[dx, dy])
            for x, y, dx, dy in places
        )
    return f'<g class="blocked">{marks}</g>' if places else ""


def walker(figure: str, scene: Scene, actor: Actor, index: int, size: float, clock: Clock) -> str:
    """The animated figure of a walker. In a still picture, such as a PNG, it stands at the end."""
    steps, path = steps_of(scene, index), scene.paths[index]
    frames, blocked = [], ["0"]
    for step in steps:
        x, y, dx, dy = step[:4]
        frames.append(f"{x} {y}")
        if clock.halves:
            # Halfway through a key it has leant on what blocks it, or is in the pit.
            reach = step.crossed / (1 if step.event == FELL_IN_PIT else 2) or 0.22 * step.blocked
            frames.append(f"{x + dx * reach:g} {y + dy * reach:g}")
            blocked += [f"{step.blocked:d}"] * 2
    frames.append(f"{path[-1][1]} {path[-1][0]}")
    # Nearly every key holds back some of a crowd, so its walkers get no halo for that.
    if "1" in blocked and not actor.crowd:
        figure = f'<g class="halo" opacity="0">{clock.fade(blocked)}{shapes.HALO}</g>{figure}'
    if actor.at_goal == "leave" and path[-1] in actor.goals:
        # It is seen until it arrives, or until just before that if the last key brings it there.
        seen = min(path.index(path[-1]) * (1 + clock.halves) + 1, len(frames) - 1)
        fade = clock.fade(["1"] * seen + ["0"] * (len(frames) - seen))
        figure = f'<g class="leaving" opacity="0">{fade}{figure}</g>'
    return (
        f'<g class="penguin" transform="translate({frames[-1]})">{clock.slide(frames)}'
        f"{shapes.put(figure, 0, 0, size / shapes.FIGURE)}</g>"
    )
