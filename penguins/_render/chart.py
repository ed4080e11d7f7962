"""A bar chart over the number of keys, with both axes."""

from collections.abc import Sequence
from itertools import count

from . import shapes
from .clock import Clock
from .scene import Chart, Theme

# In pixels: the room of the whole, of the title above the bars, and of the bars.
HEIGHT, TITLE_HEIGHT, BAR_HEIGHT = 166, 26, 100
DIGIT = 7


def ticks(most: int, room: int) -> range:
    """Round numbers from 0 up to ``most``, with at most ``room`` after the first."""
    steps = (factor * 10**power for power in count() for factor in (1, 2, 5))
    return range(0, most + 1, next(step for step in steps if most // step <= room))


def bars(values: Sequence[int], pixels: float) -> list[range]:
    """The keys that each bar stands for. Where pixels are too few, that is several."""
    each = -(-len(values) // int(pixels))
    return [range(len(values))[first : first + each] for first in range(0, len(values), each)]


def chart(figures: Chart, width: float, theme: Theme, clock: Clock) -> str:
    """A bar for several keys shows the largest of their values."""
    values, most = figures.values, max(figures.values)
    left, floor = DIGIT * len(f"{most:,}") + 6, TITLE_HEIGHT + BAR_HEIGHT
    step = (width - left) / len(values)
    parts = [shapes.text(figures.title, 0, 10, 12, theme.dim)]
    for value in ticks(most, 4):
        y = floor - BAR_HEIGHT * value / most
        parts.append(f'<path d="M{left} {y:.1f}H{width:g}" stroke="{theme.faint}"/>')
        parts.append(shapes.text(f"{value:,}", left - 6, y + 4, 11, theme.dim, 'text-anchor="end"'))
    drawn = []
    for keys in bars(values, width - left):
        height = max(BAR_HEIGHT * max(values[keys.start : keys.stop]) / most, 1)
        room = step * len(keys)
        filled = 0.85 * room if room > 4 else room
        drawn.append(
            f'<rect x="{left + step * keys.start + (room - filled) / 2:.2f}" '
            f'y="{floor - height:.2f}" width="{filled:.2f}" height="{height:.2f}" '
            f'fill="{shapes.AMBER if figures.marked in keys else shapes.WATER}"/>'
        )
    parts.append(f'<g class="{figures.kind}">{"".join(drawn)}</g>')
    middle = 'text-anchor="middle"'
    for key in ticks(len(values) - 1, int(width // 60)):
        parts.append(
            shapes.text(f"{key:,}", left + step * (key + 0.5), floor + 14, 11, theme.dim, middle)
        )
    parts.append(shapes.text("keys", (left + width) / 2, floor + 28, 11, theme.dim, middle))
    if clock.keys:
        places = [left + step * (min(key, len(values) - 1) + 0.5) for key in range(clock.keys + 1)]
        parts.append(_cursor(places, theme, clock))
    return "".join(parts)


def _cursor(places: list[float], theme: Theme, clock: Clock) -> str:
    """A line over the bar of the key that the animation has reached."""
    frames = [f"{x:.1f} 0" for x in places for _ in range(1 + clock.halves)][clock.halves :]
    return (
        f'<path class="cursor" d="M0 {TITLE_HEIGHT - 3}l-4-5h8zv{BAR_HEIGHT + 3}" '
        f'transform="translate({frames[-1]})" stroke="{theme.bright}" fill="{theme.bright}">'
        f"{clock.slide(frames)}</path>"
    )
