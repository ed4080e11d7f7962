"""What the colours of a picture mean: its two tones, and whatever the legend names."""

from collections.abc import Iterable, Mapping
from functools import reduce
from math import ceil, dist

from PIL import ImageChops, ImageColor, ImageFilter, ImageOps
from PIL.Image import Image, new

from ..._base.errors import PuzzleError, brief
from ..legend import meaning_of

Colour = tuple[int, ...]
FULL = 255  # The ink of a wall, and the value of a pixel that is in a mask.

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_WALL, _FLOOR = frozenset(["wall"]), frozenset(["floor"])
_FEW = 8  # Blur and noise leave more colours than this, so each of so few is meant.
_ALIKE = 32  # A colour that was named by eye may be this far from the picture's.


class Picture:
    """A picture taken apart into greyscale layers of its own size.

    ``ink`` runs from 0 for floor to FULL for wall, ``tint`` is how far a pixel is from every blend
    of the two, on the same scale, and ``marks`` has a mask for each other meaning in the legend.
    """

    def __init__(self, image: Image, legend: Mapping[str, str]) -> None:
        self.image = image.convert("RGB") if legend else image
        counts = _counts(self.image)
        if not legend and all(min(colour) == max(colour) for colour in counts):
            self.image = image.convert("L")  # One channel is less work than three.
        self.has_few_colours = len(counts) <= _FEW
        named = {_as_used(colour, counts): words for colour, words in _named(legend).items()}
        marked = [colour for colour, words in named.items() if words not in (_WALL, _FLOOR)]
        spread = 0.0 if self.has_few_colours else _ALIKE
        dark, light = _tones({c: n for c, n in counts.items() if _gap(c, marked) > spread})
        self.is_sharp = counts.keys() <= {dark, light, *named}
        spread = min(spread, dist(dark, light) / 8)
        of_dark, of_light = (_take(named, tone, spread) for tone in (dark, light))
        self.names_a_tone = bool(of_dark or of_light)
        if of_light == _WALL or (of_dark == _FLOOR and _WALL not in named.values()):
            dark, light, of_dark, of_light = light, dark, of_light, of_dark
        self.wall, self.floor = dark, light
        self.has_light_walls = _lightness(self.wall) > _lightness(self.floor)
        self.ink = _along(self.image, self.floor, self.wall)
        self.tint = new("L", image.size) if self.is_sharp else self._tint()
        self.blur = 0 if self.is_sharp else _blur(self.ink)
        self.marks: dict[frozenset[str], Image] = {}
        for colour, words in named.items():
            self._explain(colour, words, _gap(colour, {dark, light, *named} - {colour}))
        # The legend may call both tones floor, or both wall.
        if of_dark == _FLOOR:
            self.ink.paste(0, mask=_within(self.image, dark, spread))
        if of_light == _WALL:
            self.ink.paste(FULL, mask=_within(self.image, light, spread))

    def _tint(self) -> Image:
        contrast = max(abs(a - b) for a, b in zip(self.floor, self.wall, strict=True))
        if self.image.mode == "L":  # Every grey between the tones is a blend.
            low, high = sorted((self.floor[0], self.wall[0]))
            return self.image.point(lambda grey: max(low - grey, grey - high) * FULL // contrast)
        blends = ImageOps.colorize(self.ink, self.floor, self.wall)
        return _apart(self.image, blends).point(lambda gap: gap * FULL // contrast)

    def _explain(self, colour: Colour, words: frozenset[str], gap: float) -> None:
        """Where that colour is, and as far round it as blur reaches, it stands for one tone."""
        mask = _within(self.image, colour, 0 if self.has_few_colours else gap / 3)
        near = grown(mask, 0 if self.is_sharp else 2 * self.blur + 2)
        wall, floor = self.wall, self.floor
        if words == _WALL:
            own = _along(self.image, floor, _closest(floor, colour, wall))
            ink = ImageChops.lighter(self.ink, own)
        else:
            own = _along(self.image, _closest(wall, colour, floor), wall)
            ink = ImageChops.darker(self.ink, own)
        self.ink.paste(ink, mask=near)
        self.ink.paste(FULL * (words == _WALL), mask=mask)
        # Among few colours, a neighbour of another colour is no halo.
        self.tint.paste(0, mask=mask if self.has_few_colours else near)
        if words not in (_WALL, _FLOOR):
            self.marks[words] = ImageChops.lighter(mask, self.marks.get(words, mask))


def above(layer: Image, level: float) -> Image:
    """The mask of the pixels whose value is above that share of FULL."""
    return layer.point([FULL * (value > level * FULL) for value in range(256)])


def grown(mask: Image, radius: int) -> Image:
    """The mask with all that is within that many pixels of it, across and down."""
    for radii in ((radius, 0), (0, radius)) if radius else ():
        mask = above(mask.filter(ImageFilter.BoxBlur(radii)), 0)
    return mask


def crowded(mask: Image, radius: int, fewest: int) -> Image:
    """The pixels of a mask that have that many of it within the radius, themselves included."""
    means = ImageOps.expand(mask, radius).filter(ImageFilter.BoxBlur(radius))
    level = (fewest - 0.5) / (2 * radius + 1) ** 2
    return ImageChops.darker(mask, above(ImageOps.crop(means, radius), level))


def code_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _named(legend: Mapping[str, str]) -> dict[Colour, frozenset[str]]:
    named: dict[Colour, frozenset[str]] = {}
    for key, text in legend.items():
        try:
            colour = ImageColor.getrgb(key)[:3]
        except (ValueError, TypeError, AttributeError):
            colour = None
        if not colour or max(colour) > 255:
            raise PuzzleError(
                f"a picture's legend explains colours, such as 'red' or '#ff0000', not {brief(key)}"
            )
        named[colour] = meaning_of(key, text)
    return named


def _counts(image: Image) -> dict[Colour, int]:
    """The pixels of each colour. Where there are very many colours, close ones count as one."""
    if image.mode == "L":
        return {(grey,) * 3: count for grey, count in enumerate(image.histogram()) if count}
    found = image.getcolors(4096) or image.point(lambda v: round(v / 15) * 15).getcolors(18**3)
    return {colour: count for count, colour in found}  # type: ignore[misc, union-attr]


def _gap(colour: Colour, others: Iterable[Colour]) -> float:
    return min((dist(colour, other) for other in others), default=2 * FULL)


def _as_used(colour: Colour, counts: dict[Colour, int]) -> Colour:
    """Among few colours, a name means the closest."""
    closest = min(counts, key=lambda other: dist(colour, other))
    return closest if len(counts) <= _FEW and dist(colour, closest) <= _ALIKE else colour


def _take(named: dict[Colour, frozenset[str]], tone: Colour, spread: float) -> frozenset[str]:
    """Takes the name of a tone out of the legend. It is empty if the tone has none."""
    close = [c for c in named if dist(c, tone) <= spread and named[c] in (_WALL, _FLOOR)]
    return named.pop(close[0]) if close else frozenset()


def _lightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def _tones(counts: dict[Colour, int]) -> tuple[Colour, Colour]:
    """Black and white if both are meant, or else the darkest and lightest common colours."""
    first = max(counts, key=counts.__getitem__, default=_WHITE)
    if len(counts) < 2:
        return (_BLACK, first) if _lightness(first) >= 128 else (first, _WHITE)
    black, white = _as_used(_BLACK, counts), _as_used(_WHITE, counts)
    if len(counts) <= _FEW and black in counts and white in counts:
        return black, white
    # Distance keeps the blur and noise round the first tone from passing for the second.
    second = max(counts, key=lambda colour: counts[colour] * dist(colour, first) ** 2)
    common = [first, second] + [
        colour
        for colour, count in counts.items()
        if 2 * count > counts[second] and 6 * _gap(colour, (first, second)) > dist(first, second)
    ]
    common.sort(key=_lightness)
    return common[0], common[-1]


def _closest(tone: Colour, colour: Colour, other: Colour) -> Colour:
    """The blend of a named colour with the other tone that is most like this tone."""
    lean = dist(colour, tone) ** 2 - dist(other, tone) ** 2
    share = min(max(0.5 + lean / (2 * dist(colour, other) ** 2 or 1), 0), 1)
    closest = tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return closest if 3 * dist(closest, tone) > dist(other, tone) else colour


def _along(image: Image, start: Colour, end: Colour) -> Image:
    """How far each pixel's colour has come on the way from one colour to another."""
    scale = FULL / (dist(start, end) ** 2 or 1)
    weights = [(b - a) * scale for a, b in zip(start, end, strict=True)]
    offset = -sum(weight * a for weight, a in zip(weights, start, strict=True))
    if image.mode == "L":
        return image.point(lambda grey: round(grey * sum(weights) + offset))
    return image.convert("L", (*weights, offset))


def _apart(one: Image, other: Image) -> Image:
    """The greatest difference in any channel."""
    return reduce(ImageChops.lighter, ImageChops.difference(one, other).split())


def _within(image: Image, colour: Colour, spread: float) -> Image:
    return _apart(image, new("RGB", image.size, colour)).point(lambda gap: FULL * (gap <= spread))


def _blur(ink: Image) -> int:
    """The pixels that blur reaches on each side of an edge.

    An edge that is spread over n pixels has n steps of 1/n, whose sum is n times that of their
    squares.
    """
    steps = ImageChops.difference(ink, ImageChops.offset(ink, 1, 1)).histogram()
    total, squares = (sum(n * (at / FULL) ** k for at, n in enumerate(steps)) for k in (1, 2))
    return ceil(total / squares * 0.7) if squares else 0
