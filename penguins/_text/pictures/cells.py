"""Pictures of mazes, in which what is dark is a wall."""

from collections import Counter
from math import gcd
from operator import itemgetter
from typing import TYPE_CHECKING

from ..._base.errors import PuzzleError
from ..._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, WALL
from ..legend import Legend
from ..plan import LEFT_SIDE, OTHER_SIDE, RIGHT_SIDE, Opening, Plan
from .files import shades_of
from .lattice import Edges, centres, shape_of

if TYPE_CHECKING:
    from PIL.Image import Image

_DARK = 255  # In a mask of the walls.
_CELLS = bytes.maketrans(bytes([0, _DARK]), (FLOOR + WALL).encode())
_ASK = "--shape HxW (shape= in Python)"


def plan_of(data: bytes, shape: tuple[int, int] | None) -> Plan:
    shades = shades_of(data, bool(shape))
    walls = shades.point(lambda shade: _DARK * (shade < 128))
    counts = shades.histogram()
    used = sum(map(bool, counts))
    if used > 1 and not any(counts[128:]):
        raise PuzzleError("every pixel of the picture is dark, but floor must be light")
    if used > 1 and not any(counts[:128]):
        raise PuzzleError("every pixel of the picture is light, but walls must be dark")
    is_sharp = used <= 2
    pixels = walls.height, walls.width
    if shape == pixels or (not shape and min(pixels) < 4):
        plan = _blocks(walls, pixels)
    elif shape:
        plan = _as_told(walls.crop(walls.getbbox()), shape, is_sharp)
    else:
        plan = _as_found(walls, is_sharp)
    return plan


def _as_found(walls: "Image", is_sharp: bool) -> Plan:
    inner = walls.crop(walls.getbbox())
    # Without a wall all round, what looks like a margin may be floor.
    drawn = inner if _is_framed(inner) and _share(inner) < 1 else walls
    down, across = _edges(drawn, is_sharp)
    # With no fence between its rooms, it may as well be one wide room with pillars.
    if (rooms := _rooms(drawn, down, across)) and any(rooms[0].fences):
        return rooms[0]
    shape = shape_of(down, across)
    if shape and _is_made_of(drawn, shape):
        return _blocks(drawn, shape)
    if shape or _is_coarse(drawn, down, across):
        raise PuzzleError(
            f"the picture's cells are wider than a pixel, but their number is not plain: give it "
            f"with {_ASK}. {walls.height}x{walls.width} reads one pixel as one cell"
        )
    return _blocks(walls, (walls.height, walls.width))


def _as_told(walls: "Image", shape: tuple[int, int], is_sharp: bool) -> Plan:
    if rooms := _rooms(walls, *_edges(walls, is_sharp)):
        plan, sampled = rooms
        if shape == (len(plan.letters), len(plan.letters[0])):
            return plan
        if shape == (len(sampled), len(sampled[0])):
            return Plan(sampled, Legend({}))
    if not _is_made_of(walls, shape):
        raise PuzzleError(
            f"the picture, of {walls.height} x {walls.width} pixels without its margin, is not "
            f"made of {shape[0]} x {shape[1]} blocks. {_ASK} counts the walls' rows and columns too"
        )
    return _blocks(walls, shape)


def _is_made_of(walls: "Image", shape: tuple[int, int]) -> bool:
    """Whether that many blocks, drawn again at the picture's size, look like the picture."""
    from PIL import Image, ImageChops

    if shape[0] > walls.height or shape[1] > walls.width:
        return False
    small = walls.resize(shape[::-1], Image.Resampling.NEAREST)
    wrong = ImageChops.difference(small.resize(walls.size, Image.Resampling.NEAREST), walls)
    return _share(wrong) <= min(0.2, _share(walls) / 2)


def _blocks(walls: "Image", shape: tuple[int, int]) -> Plan:
    """Each block is what its middle pixel is."""
    from PIL import Image

    cells = walls.resize(shape[::-1], Image.Resampling.NEAREST).tobytes().translate(_CELLS).decode()
    return Plan([cells[at : at + shape[1]] for at in range(0, len(cells), shape[1])], Legend({}))


def _rooms(walls: "Image", down: Edges, across: Edges) -> tuple[Plan, list[str]] | None:
    """A maze whose walls are thin lines, both as rooms with fences and as blocks."""
    wall = min(down.strong() + across.strong(), default=0)
    if not wall or not _is_framed(walls) or not (shape := shape_of(down, across, wall)):
        return None
    pixels, pick = walls.tobytes(), itemgetter(*centres(walls.width, shape[1], wall))
    sampled = [
        bytes(pick(pixels[y * walls.width : (y + 1) * walls.width])).translate(_CELLS).decode()
        for y in centres(walls.height, shape[0], wall)
    ]
    height, width = shape
    fences = bytes(
        FENCE_RIGHT * (column < width - 1 and sampled[2 * row + 1][2 * column + 2] == WALL)
        + FENCE_BELOW * (row < height - 1 and sampled[2 * row + 2][2 * column + 1] == WALL)
        for row in range(height)
        for column in range(width)
    )
    border = [(0, 2 * c + 1, (0, c), OTHER_SIDE) for c in range(width)]
    border += [(-1, 2 * c + 1, (height - 1, c), OTHER_SIDE) for c in range(width)]
    border += [(2 * r + 1, 0, (r, 0), LEFT_SIDE) for r in range(height)]
    border += [(2 * r + 1, -1, (r, width - 1), RIGHT_SIDE) for r in range(height)]
    gaps = [Opening(place, side) for y, x, place, side in border if sampled[y][x] == FLOOR]
    return Plan([FLOOR * width] * height, Legend({}), fences, gaps), sampled


def _share(mask: "Image") -> float:
    return mask.histogram()[_DARK] / (mask.width * mask.height)


def _is_framed(walls: "Image") -> bool:
    """Whether each of its four sides is mostly wall. Blur may have eaten the outermost pixels."""
    width, height = walls.size

    def sides(at: int) -> list[tuple[int, int, int, int]]:
        rows = [(0, y, width, y + 1) for y in (at, height - 1 - at)]
        return rows + [(x, 0, x + 1, height) for x in (at, width - 1 - at)]

    pairs = zip(sides(0), sides(1), strict=True)
    shares = [max(_share(walls.crop(side)) for side in pair) for pair in pairs]
    return min(shares) >= 0.5 and sum(shares) >= 3


def _changes(mask: "Image", across: bool) -> "Image":
    """Where a pixel differs from the next one."""
    from PIL import ImageChops

    (width, height), x, y = mask.size, int(across), int(not across)
    return ImageChops.difference(
        mask.crop((0, 0, width - x, height - y)), mask.crop((x, y, width, height))
    )


def _edges(walls: "Image", is_sharp: bool) -> tuple[Edges, Edges]:
    from PIL import Image

    found = []
    for mask in (walls, walls.transpose(Image.Transpose.TRANSPOSE)):
        changes, width = _changes(mask, across=False).tobytes(), mask.width
        lengths = {
            y: length
            for y in range(1, mask.height)
            if (length := changes.count(_DARK, (y - 1) * width, y * width))
        }
        found.append(Edges(mask.height, dict(Counter(lengths).most_common()), is_sharp))
    return found[0], found[1]


def _is_coarse(walls: "Image", *both: Edges) -> bool:
    """Whether its edges all lie at multiples of one width, or are many, long and well apart."""
    places = [at for edges in both for at in edges.lengths]
    if places and gcd(*walls.size, *places) >= (2 if len(places) > 5 or _is_framed(walls) else 4):
        return True
    if not all(6 <= len(edges.strong()) <= edges.size / 2.5 for edges in both):
        return False
    corners = _changes(_changes(walls, across=True), across=False).histogram()[_DARK]
    return sum(sum(edges.lengths.values()) for edges in both) >= 4 * corners
