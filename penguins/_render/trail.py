"""The line that a walker has walked, with arrows, and dotted ways for jumps and pits."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from math import hypot

from .._native.alphabet import FELL_IN_PIT
from . import shapes
from .clock import Clock
from .scene import JUMPED, Position
from .walk import CROWDED, Step

# Where cells are tiny, a trail has at most this many arrows.
FEW_ARROWS = 8


def trail(
    steps: Sequence[Step], start: Position, colour: str, lane: float, size: float, clock: Clock
) -> str:
    walked = [one for step in steps for one in step.one_by_one()]
    if not walked:
        return ""
    # A stretch that repeats an earlier one, as after a pit, would add nothing but bytes.
    stretches = {tuple(s[:4] for s in one): one for one in reversed(list(_stretches(walked)))}
    lines = "".join(_line(stretch, lane, clock) for stretch in stretches.values())
    falls = (step for step in reversed(walked) if step.event == FELL_IN_PIT)
    arcs = {_arc(s.x + s.dx, s.y + s.dy, start[1], start[0]): s.key + 0.6 for s in falls}
    for step in reversed(walked):
        if step.is_leap:
            arcs[_arc(step.x, step.y, step.x + step.dx, step.y + step.dy)] = step.key + 0.6
    walked = [step for step in walked if not step.is_leap]
    slants = {_slant(s, lane): s.key + 0.6 for s in reversed(walked) if s.event == JUMPED}
    if slants:
        lines += _marks(slants, "", clock)
    dotted = f'stroke-dasharray="{0.01 * size:.3g} {0.22 * size:.3g}"'
    if size > CROWDED:
        arrows, edge = _few_arrows(walked, size), shapes.SNOW
    else:
        arrows, edge = _many_arrows(walked, lane, size), colour
    solid = f'fill="{colour}" stroke="{edge}" stroke-width="{size / 16:.3g}"'
    return (
        f'<g class="trail" fill="none" stroke="{colour}" stroke-width="{0.11 * size:.3g}">'
        f"{lines}{_marks(arcs, dotted, clock)}{_marks(arrows, solid, clock)}</g>"
    )


def _marks(times: dict[str, float], style: str, clock: Clock) -> str:
    """Shapes in one style, each with the time at which a player reveals it."""
    if not clock.reveals:
        return f'<path d="{"".join(times)}" {style}/>' if times else ""
    paths = (clock.since(time, f'<path d="{shape}"/>') for shape, time in times.items())
    return f"<g {style}>{''.join(paths)}</g>"


def _stretches(walked: Sequence[Step]) -> Iterator[Sequence[Step]]:
    """The unbroken parts of the way that run along rows and columns."""
    first = 0
    for at, step in enumerate(walked):
        if step.event in (FELL_IN_PIT, JUMPED):
            if stretch := walked[first : at + (step.event == FELL_IN_PIT)]:
                yield stretch
            first = at + 1
    if walked[first:]:
        yield walked[first:]


def _slant(step: Step, lane: float) -> str:
    """A diagonal step, which keeps to the right as the line does."""
    return f"M{step.x - step.dy * lane:g} {step.y + step.dx * lane:g}l{step.dx} {step.dy}"


def _line(stretch: Sequence[Step], lane: float, clock: Clock) -> str:
    """The line keeps to the right of the centres, so that a way back lies beside the way out:

    ---->----+
             |
    ----<----+
    """
    first = last = stretch[0]
    pen = _Pen(first.x - first.dy * lane, first.y + first.dx * lane)
    lengths = [0.0] * (stretch[-1].key - first.key + 2)
    for step in stretch:
        x, y, dx, dy = step[:4]
        if (dx, dy) == (-last.dx, -last.dy):
            pen.go(*_entered(last, 0))
            pen.go(*(("V", y + dx * lane) if dx else ("H", x - dy * lane)))
        elif (dx, dy) != (last.dx, last.dy):
            pen.go(*_entered(last, (dx - dy) * lane))
        lengths[step.key - first.key + 1] = pen.length_at(*_entered(step, 0))
        last = step
    pen.go(*_entered(last, 0))
    # A key that held the walker back leaves the line as long as it was.
    return clock.line("".join(pen.parts), first.key, list(accumulate(lengths, max)))


def _entered(step: Step, aside: float) -> tuple[str, float]:
    """Where a pen goes to reach the cell that ``step`` enters, and ``aside`` further."""
    return ("H", step.x + step.dx + aside) if step.dx else ("V", step.y + step.dy + aside)


class _Pen:
    """Draws a path of SVG's horizontal and vertical lines, and measures it."""

    def __init__(self, x: float, y: float) -> None:
        self.parts = [f"M{x:g} {y:g}"]
        self._at, self._length = {"H": x, "V": y}, 0.0

    def length_at(self, axis: str, to: float) -> float:
        return self._length + abs(to - self._at[axis])

    def go(self, axis: str, to: float) -> None:
        self._length = self.length_at(axis, to)
        self._at[axis] = to
        self.parts.append(f"{axis}{to:g}")


def _many_arrows(walked: Sequence[Step], lane: float, size: float) -> dict[str, float]:
    """One on about every other step.

    Each claims the places around it, in half cells, or arrows would run together where the path
    winds or doubles back.
    """
    arrows = {}
    claimed: set[tuple[int, int]] = set()
    for step in walked:
        x, y, dx, dy = step[:4]
        half_x, half_y = 2 * x + dx, 2 * y + dy
        if (half_x, half_y) not in claimed:
            claimed.update(product(range(half_x - 2, half_x + 3), range(half_y - 2, half_y + 3)))
            middle = x + dx / 2 - dy * lane, y + dy / 2 + dx * lane
            arrows[_arrow(*middle, 0.28 * size * dx, 0.28 * size * dy)] = step.key + 0.9
    return arrows


def _few_arrows(walked: Sequence[Step], size: float) -> dict[str, float]:
    """Larger ones, far apart, each along the trail's overall direction there."""
    arrows, patches, span = {}, set(), round(size)
    apart = max(len(walked) // FEW_ARROWS + 1, 6 * span)
    for here, later in zip(
        walked[apart // 2 :: apart], walked[apart // 2 + span :: apart], strict=False
    ):
        dx, dy = later.x - here.x, later.y - here.y
        patch = here.x // (3 * span), here.y // (3 * span)
        if patch not in patches and 0 < hypot(dx, dy) <= span:  # A longer jump is by a pit.
            patches.add(patch)
            grow = 0.6 * size / hypot(dx, dy)
            arrows[_arrow(here.x + dx / 2, here.y + dy / 2, dx * grow, dy * grow)] = later.key + 0.9
    return arrows


def _arrow(x: float, y: float, dx: float, dy: float) -> str:
    """A triangle about (x, y) that is (dx, dy) from base to tip."""
    return (
        f"M{x + dx / 2:g} {y + dy / 2:g}l{-dx - dy / 2:.3g} {dx / 2 - dy:.3g} {dy:.3g} {-dx:.3g}z"
    )


def _arc(x: int, y: int, to_x: int, to_y: int) -> str:
    bend_x, bend_y = (to_y - y) / 8, (x - to_x) / 8
    return f"M{x} {y}Q{(x + to_x) / 2 + bend_x:g} {(y + to_y) / 2 + bend_y:g} {to_x} {to_y}"
