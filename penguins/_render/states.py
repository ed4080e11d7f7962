"""What automata show in place of a board: a table of their states after each key."""

import re

from . import shapes
from .clock import Clock
from .scene import NO_BOARD, Scene

# In pixels.
ROW, LETTER = 19, 7.9
# Of a longer table, only the first and the last rows are shown.
MOST_ROWS, LAST_ROWS = 40, 8
LONGEST_KEY, LONGEST_LINE = 16, 84


def rows_of(scene: Scene) -> list[tuple[int | None, str]]:
    """Each line of the table, after the number of keys that it is for, if any."""
    if not scene.states:
        return []
    keys = [_cut(key, LONGEST_KEY) for key in ("start", *scene.moves)]
    played = scene.length
    times: list[int | None] = list(range(len(scene.states)))
    if scene.still:
        times = times[played:]
    elif len(times) <= played:
        times[MOST_ROWS:] = [None]
    elif len(times) > MOST_ROWS:
        times[MOST_ROWS - LAST_ROWS : -LAST_ROWS] = [None]
    width = max((len(keys[time]) for time in times if time is not None), default=0)

    def line(time: int | None) -> str:
        if time is None:
            return "\N{HORIZONTAL ELLIPSIS}"
        number = str(time).rjust(len(str(played)))
        return f"{number}  {keys[time].ljust(width)}  {_cut(scene.states[time], LONGEST_LINE)}"

    owners = [actor.name for actor in scene.actors if actor.board == NO_BOARD]
    indent = " " * (len(str(played)) + width + 4)
    heading = indent + _cut(" \N{MIDDLE DOT} ".join(owners), LONGEST_LINE)
    return [(None, heading), *((time, line(time)) for time in times)]


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "\N{HORIZONTAL ELLIPSIS}"


def width_of(rows: list[tuple[int | None, str]]) -> float:
    return LETTER * max((len(line) for _, line in rows), default=0)


def table(scene: Scene, rows: list[tuple[int | None, str]], clock: Clock) -> str:
    """A player lights up the row of the key that it has come to."""
    parts = []
    for at, (time, line) in enumerate(rows):
        if clock.reveals and time is not None:
            light = (
                f'<rect x="-4" y="{ROW * at}" width="{width_of(rows) + 8:g}" height="{ROW}" rx="3" '
                f'fill="{scene.theme.faint}"/>'
            )
            parts.append(clock.since(time - 0.5, light, time + 0.5))
        colour = scene.theme.dim if time is None else scene.theme.bright
        # Each word is put in its own column, since SVG would close up the spaces between them.
        for column, words in _columns(line):
            parts.append(shapes.text(words, LETTER * column, ROW * at + 14, 13, colour))
    return f'<g class="states" font-family="{shapes.MONO}">{"".join(parts)}</g>'


def _columns(line: str) -> list[tuple[int, str]]:
    return [(found.start(), found[0]) for found in re.finditer(r"\S+( \S+)*", line)]
