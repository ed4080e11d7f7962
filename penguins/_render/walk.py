"""One walker's part in a replay: where it was blocked, and its movement."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._native.alphabet import BLOCKED, BUMPED, FELL_IN_PIT, KEYS, WALKED
from . import shapes
from .clock import Clock
from .scene import HEADINGS, JUMPED, Actor, Position, Scene

# A mark is ``size`` cells wide. Past this size, marks on neighbouring cells would bury the
# trail, so it gets only a few arrows.
CROWDED = 1.5

TURNS = {heading: 90 * quarter for quarter, heading in enumerate(HEADINGS.values())}


class Step(NamedTuple):
    """What one key did: from the cell (x, y), the penguin headed along (dx, dy).

    For a jump, that is its whole way.
    """

    x: int
    y: int
    dx: int
    dy: int
    event: int
    crossed: int  # The cells that it entered.
    key: int  # Its index in the string.

    @property
    def blocked(self) -> bool:
        return self.event in (BLOCKED, BUMPED)

    @property
    def is_leap(self) -> bool:
        """Whether it is a jump that goes further than diagonally to the next cell."""
        return max(abs(self.dx), abs(self.dy)) > 1

    def after(self, share: float) -> tuple[float, float]:
        """Where it is when it has gone that share of its way."""
        return self.x + self.dx * self.crossed * share, self.y + self.dy * self.crossed * share

    def one_by_one(self) -> Iterator["Step"]:
        """A slide as single steps, of which only the last has its event."""
        for at in range(self.crossed):
            event = self.event if at == self.crossed - 1 else WALKED
            x, y = self.x + at * self.dx, self.y + at * self.dy
            yield self._replace(x=x, y=y, event=event, crossed=1)


def steps_of(scene: Scene, index: int) -> list[Step]:
    steps, path = [], scene.paths[index]
    for key, of_all in enumerate(scene.steps):
        (y, x), move = path[key], of_all[index]
        if move.event == JUMPED:
            way = path[key + 1][1] - x, path[key + 1][0] - y
        else:
            way = HEADINGS[KEYS[move.direction]]
        steps.append(Step(x, y, *way, move.event, move.crossed, key))
    return steps


def bumps(steps: Sequence[Step], colour: str, size: float, clock: Clock) -> str:
    """A mark against each edge that held the penguin back."""
    first_keys = {step[:4]: step.key for step in reversed(steps) if step.blocked}
    figure, scale = shapes.bump(colour), size / shapes.FIGURE
    marks = "".join(
        clock.since(key + 0.5, shapes.put(figure, x + dx / 2, y + dy / 2, scale, TURNS[dx, dy]))
        for (x, y, dx, dy), key in first_keys.items()
    )
    return marks and f'<g class="blocked">{marks}</g>'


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


def piece(figure: str, track: Sequence[Position | None], clock: Clock) -> str:
    """The animated figure of a further piece. While it is gone, it waits unseen where it was."""
    here = next(cell for cell in track if cell)
    places: list[str] = []
    seen: list[str] = []
    for cell in track:
        y, x = here
        here = cell or here
        if clock.halves and places:
            places.append(f"{(x + here[1]) / 2:g} {(y + here[0]) / 2:g}")
            seen.append(seen[-1])
        places.append(f"{here[1]} {here[0]}")
        seen.append("1" if cell else "0")
    fade = clock.fade(seen) if "0" in seen else ""
    return (
        f'<g class="piece" opacity="{seen[-1]}" transform="translate({places[-1]})">'
        f"{clock.slide(places)}{fade}{shapes.put(figure, 0, 0, 1 / shapes.FIGURE)}</g>"
    )
