"""Seeing past a margin, which may have the wall's colour, or hide that the walls are light."""

from copy import copy
from itertools import groupby

from PIL import ImageChops, ImageDraw, ImageOps
from PIL.Image import Image, Transpose, frombytes, new

from ..._native.alphabet import FLOOR, WALL
from ..layout import in_rows
from ..plan import ring_of
from ..polarity import looks_swapped
from .colours import FULL, Picture, above
from .grids import BLOCK_INK, Outline


def trimmed(picture: Picture, outline: Outline) -> Picture | None:
    """The picture with floor for all the wall that lies beyond an outer wall, if there is any."""
    ink = picture.ink.crop(outline.box)
    floor = ImageOps.invert(above(ink, BLOCK_INK))
    if floor.getbbox() in (None, (0, 0, *ink.size)):
        return None
    level, upright = outline.thicknesses()
    top, bottom = _kept(floor, level)
    left, right = _kept(floor.transpose(Transpose.TRANSPOSE), upright)
    if (right - left, bottom - top) == ink.size:
        return None
    # Inverting the margin, where erasing it would do, keeps a grey in it from going unseen.
    inverted = ImageOps.invert(ink)
    inverted.paste(ink.crop((left, top, right, bottom)), (left, top))
    if blur := picture.blur:
        # Where an opening met the margin, its blur would now pass for a third colour.
        rim = new("L", ink.size)
        box = left - blur, top - blur, right + blur - 1, bottom + blur - 1
        ImageDraw.Draw(rim).rectangle(box, outline=FULL, width=2 * blur)
        inverted.paste(above(inverted, BLOCK_INK), mask=rim)
    result = copy(picture)
    result.ink = picture.ink.copy()
    result.ink.paste(inverted, outline.box)
    return result


def _kept(floor: Image, wall: int) -> tuple[int, int]:
    """The rows from one outer wall to the other. An opening shows where its wall ends."""
    left, top, right, bottom = floor.getbbox() or (0, 0, *floor.size)
    rows = top + wall // 2, bottom - 1 - wall // 2
    outermost = (floor.crop((left, at, right, at + 1)) for at in rows)
    before, after = (wall * (row.histogram()[FULL] > 0.4 * row.width) for row in outermost)
    return max(top - before, 0), min(bottom + after, floor.height)


def hides_light_walls(dark: Image) -> bool:
    """Whether the mask, margin and all, looks like the floor of a maze with light walls."""
    if (box := dark.getbbox()) is None:
        return False
    inner = dark.crop(box)
    light = ImageOps.invert(inner).getbbox()
    if light and light != (0, 0, *inner.size):
        # What passed for an outer wall may be a dark margin round a light one.
        within = inner.crop(light)
        if any(min(m.size) >= 5 and looks_swapped(_rows(m), []) for m in (within, _plain(within))):
            return True
    if inner.size == dark.size:
        return False
    # A light margin merges with a light wall. Unlike an island, the floor within is narrow paths,
    # and unlike a dark maze it has more than two gaps round it.
    whole, inner = _plain(dark), _plain(inner)
    has_gaps = inner.width * inner.height >= 16 and ring_of(_rows(inner)).count(FLOOR) > 2
    wide = ImageChops.darker(whole, ImageChops.offset(whole, 1, 0))
    wide = ImageChops.darker(wide, ImageChops.offset(wide, 0, 1))
    is_narrow = 4 * wide.histogram()[FULL] < whole.histogram()[FULL]
    return has_gaps and is_narrow and looks_swapped(_rows(whole), [])


def _plain(mask: Image) -> Image:
    """The mask without its scale: a run of equal rows, or of equal columns, is one."""
    for _ in range(2):
        data, width = mask.tobytes(), mask.width
        rows = [
            row for row, _ in groupby(data[at : at + width] for at in range(0, len(data), width))
        ]
        mask = frombytes("L", (width, len(rows)), b"".join(rows)).transpose(Transpose.TRANSPOSE)
    return mask


def _rows(mask: Image) -> list[str]:
    letters = mask.point(lambda ink: ord(WALL if ink else FLOOR))
    return in_rows(letters.tobytes().decode(), mask.width)
