"""The timing that everything which moves in a picture shares.

Movement is SMIL, which plays inside an ``<img>``, where scripts do not.
"""

from collections.abc import Sequence

KEY_SECONDS, LONGEST_SECONDS, REST_SECONDS = 0.3, 60, 1.2


class Clock:
    """An animation rests, plays the keys, and rests again. It runs once or in a loop.

    Each method takes one value for the start and one for after each key. If ``halves`` is set, it
    also takes one for halfway through each key. Long strings play too fast for those to be seen.

    A picture shows every trail from the beginning. A player's clock ``reveals`` them key by key.
    """

    def __init__(self, keys: int, loops: bool, reveals: bool = False) -> None:
        self.keys, self.reveals = keys, reveals
        self._repeats = "indefinite" if loops else "1"
        self.halves = keys <= 1000
        self.key_seconds = min(KEY_SECONDS, LONGEST_SECONDS / max(keys, 1))
        rest = round(REST_SECONDS / self.key_seconds)
        self.rest_seconds = rest * self.key_seconds
        self._rest_frames = rest * (1 + self.halves)

    def slide(self, places: Sequence[str]) -> str:
        return self._animation(
            'animateTransform attributeName="transform" type="translate"', places
        )

    def jump(self, places: Sequence[str]) -> str:
        tag = 'animateTransform attributeName="transform" type="translate"'
        return self._animation(tag, places, "discrete")

    def fade(self, opacities: Sequence[str]) -> str:
        return self._animation('animate attributeName="opacity"', opacities)

    def since(self, time: float, figure: str, until: float | None = None) -> str:
        """The figure, which a player shows only once that many keys are played."""
        if not self.reveals:
            return figure
        end = "" if until is None else f' end="{self._seconds(until)}"'
        return (
            f'<g display="none"><set attributeName="display" to="inline" '
            f'begin="{self._seconds(time)}"{end}/>{figure}</g>'
        )

    def line(self, path: str, first_key: int, lengths: Sequence[float]) -> str:
        """A line that in a player has these lengths before that key and after each from there."""
        if not self.reveals:
            return f'<path d="{path}"/>'
        whole = lengths[-1] + 1
        offsets = ";".join(f"{whole - length:.2f}" for length in lengths)
        return self.since(
            first_key + 0.01,
            f'<path d="{path}" stroke-dasharray="{whole:.2f}">'
            f'<animate attributeName="stroke-dashoffset" begin="{self._seconds(first_key)}" '
            f'dur="{(len(lengths) - 1) * self.key_seconds:.6f}s" values="{offsets}" '
            'fill="freeze"/></path>',
        )

    def _seconds(self, time: float) -> str:
        return f"{self.rest_seconds + time * self.key_seconds:.6f}s"

    def _animation(self, tag: str, values: Sequence[str], mode: str = "linear") -> str:
        if not self.keys:
            return ""
        # SMIL divides the time into n - 1 intervals for n linear values, but n for discrete ones.
        after = self._rest_frames - (mode == "discrete")
        frames = ";".join([*[values[0]] * self._rest_frames, *values, *[values[-1]] * after])
        seconds = self.keys * self.key_seconds + 2 * self.rest_seconds
        return (
            f'<{tag} calcMode="{mode}" dur="{seconds:.6f}s" repeatCount="{self._repeats}" '
            f'values="{frames}"/>'
        )
