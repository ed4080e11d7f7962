"""Proposing where the cells of a picture lie.

Wall meets floor only where one cell ends and the next begins. So, one direction at a time, we count
how much of each line between pixels is such an edge, and look for the even spacing that agrees best
with the edges. That cuts the picture into bands.

    blocks          ####....####....####        five bands, each a cell
    thin walls      #....#....#....#....#       nine bands: four rooms, and the walls round them
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import ceil, cos, floor, gcd, log, tau
from statistics import fmean
from typing import NamedTuple

from PIL.Image import Image, Transpose

from .colours import FULL, Picture

# A pixel with more ink than this is wall. Blur leaves less of a thin wall than of a block.
BLOCK_INK, THIN_INK = 1 / 2, 1 / 4

Span = tuple[int, int]


class Grid(NamedTuple):
    """Where the bands begin and end, in pixels."""

    down: list[int]
    across: list[int]
    has_thin_walls: bool
    is_certain: bool = True


class _Profile:
    """The edges that lie between the rows of a mask."""

    def __init__(self, mask: Image) -> None:
        data, stride = mask.tobytes(), (mask.width + 7) // 8
        rows = [int.from_bytes(data[at : at + stride]) for at in range(0, len(data), stride)]
        self.cover = [row.bit_count() for row in rows]
        steps = [(at, pair) for at, pair in enumerate(pairwise(rows), 1) if pair[0] != pair[1]]
        # The pixels of wall that begin, and that end, just above each row.
        self.begins = +Counter({at: (row & ~last).bit_count() for at, (last, row) in steps})
        self.ends = +Counter({at: (last & ~row).bit_count() for at, (last, row) in steps})

    def frame(self, span: Span, breadth: int, depth: int) -> tuple[Span, float] | None:
        """The span from one outer wall to the other, and the share of them that is not open."""
        top = range(span[0], min(span[0] + depth, span[1]))
        bottom = [span[1] - 1 - (at - span[0]) for at in top]
        walls = [[at for at in side if 2 * self.cover[at] >= breadth] for side in (top, bottom)]
        if not all(walls):
            return None
        closed = fmean(max(self.cover[at] for at in side) / breadth for side in walls)
        return (walls[0][0], walls[1][0] + 1), closed


class _Blocks:
    """Cells of one width that fill a span."""

    wall = 0  # The thickness of a wall between two cells.

    def __init__(self, profile: _Profile, span: Span) -> None:
        self.start, self.end = span
        self.edges = self._inner(profile.begins + profile.ends)

    def _inner(self, edges: Counter[int]) -> Counter[int]:
        return Counter({at: n for at, n in edges.items() if self.start + 1 < at < self.end - 1})

    def pitch(self, count: int) -> float:
        return (self.end - self.start) / count

    def score(self, count: int, edges: Counter[int]) -> float:
        """1 if every edge lies between two of that many cells, and about 0 if by chance."""
        start, turn = self.start, tau / self.pitch(count)
        agreeing = sum([length * cos((at - start) * turn) for at, length in edges.items()])
        # Every multiple of the true count agrees as well, so each cell has a small price.
        return (agreeing / edges.total() if edges else 1) - log(count) / 100

    def best_count(self) -> int:
        """The number of cells with the best score."""
        strong, most = set(_strong(self.edges)), (self.end - self.start) // (2 * self.wall + 2)
        if len(strong) > 0.75 * self.pitch(1):  # The picture changes from pixel to pixel.
            return 1
        lines = sum(at - 1 not in strong for at in strong)
        if lines > 16 and self.score(lines + 1, self.edges) > 0.7:
            return lines + 1
        # A sample of the edges makes a short list, and all of them choose from it.
        sample = Counter(dict(self.edges.most_common()[:: len(self.edges) // 48 + 1]))
        counts = range(lines // 2 + 1, min(most, 4 * len(self.edges) + 16) + 1)
        short = sorted(counts, key=lambda count: -self.score(count, sample))[:12]
        return max(short, key=lambda count: self.score(count, self.edges), default=1)

    def lines(self, count: int) -> list[float]:
        return [self.start + line * self.pitch(count) for line in range(1, count)]

    def seen(self, count: int) -> int:
        """How many of the lines between the cells have an edge."""
        reach = self.pitch(count) / 4
        return sum(self.edges[_snapped(at, self.edges, reach)] > reach for at in self.lines(count))

    def cuts(self, count: int) -> list[int]:
        reach = self.pitch(count) * 0.45
        inner = [_snapped(at, self.edges, reach) for at in self.lines(count)]
        return [self.start, *inner, self.end]


class _Rooms(_Blocks):
    """Rooms between thin walls. A room and the wall after it are counted as one block."""

    def __init__(self, profile: _Profile, span: Span) -> None:
        self._profile, self._span = profile, span
        begins, ends = _strong(profile.begins), sorted(_strong(profile.ends))
        first, last = min(ends, default=span[1]), max(begins, default=span[0])
        # Long edges vote on the walls' thickness. A short one may be the end of a drawn line.
        votes: Counter[int] = Counter()
        for begin in (at for at in begins if first < at < last):
            after = bisect(ends, begin)
            for end in ends[after : after + 2]:
                votes[end - begin] += min(profile.begins[begin], profile.ends[end])
        popular = [width for width in votes if 3 * votes[width] > max(votes.values())]
        self.wall = min(popular, default=max(1, first - span[0]))
        self.start, self.end = first, max(first + 1, last + self.wall)
        shifted = Counter({at + self.wall: profile.begins[at] for at in begins})
        self.edges = self._inner(shifted + Counter({at: profile.ends[at] for at in ends}))

    def cuts(self, count: int) -> list[int]:
        # The outer wall may have any thickness, but what has room for cells holds solid ones.
        pitch, (top, bottom), shift = self.pitch(count), self._span, self.wall
        before, after = (
            int((self.start - top - 0.5) / pitch),
            int((bottom - self.end + shift - 0.5) / pitch),
        )
        cuts = [top]
        for room in range(-before, count + after):
            cuts.append(_snapped(self.start + room * pitch, self._profile.ends, pitch / 4))
            end = self.start + (room + 1) * pitch - shift
            cuts.append(_snapped(end, self._profile.begins, pitch / 4))
        return [*cuts, bottom]


def _strong(edges: Counter[int]) -> list[int]:
    longest = max(edges.values(), default=0)
    return [at for at, length in edges.items() if 8 * length >= longest]


def _snapped(place: float, edges: Counter[int], reach: float) -> int:
    """The longest edge nearby. Scaling by a fraction moves an edge by up to a pixel or so."""
    reach = min(reach, 1.5)
    near = range(ceil(place - reach), floor(place + reach) + 1)
    return max([round(place), *near], key=edges.__getitem__)


class Outline:
    """The edges of a picture's walls in both directions, and its outer wall if it has one."""

    def __init__(self, picture: Picture, level: float) -> None:
        mask = picture.ink.point([FULL * (ink > level * FULL) for ink in range(256)], "1")
        self.profiles = _Profile(mask), _Profile(mask.transpose(Transpose.TRANSPOSE))
        self.whole = (0, mask.height), (0, mask.width)
        self.frame: tuple[Span, Span] | None = None
        left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
        down = self.profiles[0].frame((top, bottom), right - left, picture.blur + 1)
        across = self.profiles[1].frame((left, right), bottom - top, picture.blur + 1)
        is_hollow = sum(self.profiles[0].cover) < 0.95 * (right - left) * (bottom - top)
        if down and across and is_hollow and down[1] + across[1] >= 1.5:
            self.frame = down[0], across[0]
        (top, bottom), (left, right) = self.frame or self.whole
        self.box = left, top, right, bottom

    def thicknesses(self) -> list[int]:
        """Those of the level and of the upright walls inside the maze."""
        spans = self.frame or self.whole
        walls = [_Rooms(*pair).wall for pair in zip(self.profiles, spans, strict=True)]
        # Where few walls run one way, the length of a crossing wall can pass for their thickness.
        return [wall if wall < 2.5 * min(walls) else min(walls) for wall in walls]

    def rooms(self, shape: tuple[int, int] | None) -> Iterator[Grid]:
        """Grids of rooms with thin walls, which need an outer wall."""
        if not self.frame:
            return
        axes = [_Rooms(*pair) for pair in zip(self.profiles, self.frame, strict=True)]
        if counts := _plain_counts(axes, 1):
            # Scaling down drops a line of single pixels whole, and leaves the spacing uneven.
            is_whole = all(
                axis.wall > 1 or axis.pitch(count).is_integer() or axis.seen(count) == count - 1
                for axis, count in zip(axes, counts, strict=True)
            )
            yield from filter(_has_wide_rooms, _grid(axes, counts, is_whole or bool(shape)))
        if shape:
            yield from _grid(axes, shape)
            yield from _grid(axes, [count // 2 for count in shape])

    def blocks(self, shape: tuple[int, int] | None) -> Iterator[Grid]:
        """Grids of even blocks. A shape may count the margin's cells too, but a guess does not."""
        extents = list(dict.fromkeys([self.frame or self.whole, self.whole]))
        for spans in reversed(extents) if shape else extents:
            axes = [_Blocks(*pair) for pair in zip(self.profiles, spans, strict=True)]
            if counts := shape or _plain_counts(axes, 2):
                yield from _grid(axes, counts)
            elif any(axis.edges for axis in axes):
                places = [at - axis.start for axis in axes for at in (*axis.edges, axis.end)]
                side = gcd(*places)
                counts = [(axis.end - axis.start) // side for axis in axes]
                yield from _grid(axes, counts, is_certain=False) if side > 1 else ()


class Outlines:
    """A blurred picture has one outline for thin walls and another for blocks."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture

    @cached_property
    def of_blocks(self) -> Outline:
        return Outline(self._picture, BLOCK_INK)

    def grids(self, shape: tuple[int, int] | None) -> Iterator[Grid]:
        """Every proposal, the likeliest first."""
        picture = self._picture
        if shape or min(picture.ink.size) > 3:
            thin = self.of_blocks if picture.is_sharp else Outline(picture, THIN_INK)
            yield from thin.rooms(shape)
            yield from (g for g in self.of_blocks.blocks(shape) if g.is_certain or picture.is_sharp)


def _has_wide_rooms(grid: Grid) -> bool:
    """A room must be plainly wider than a wall, or both are blocks that were scaled unevenly."""
    bands = [[b - a for a, b in pairwise(cuts)] for cuts in (grid.down, grid.across)]
    walls, rooms = ([fmean(widths[first:-1:2]) for widths in bands] for first in (2, 1))
    return all(room >= max(1.25 * wall, wall + 2) for wall, room in zip(walls, rooms, strict=True))


def _plain_counts(axes: Sequence[_Blocks], fewest: int) -> list[int] | None:
    """The rows and columns, if so many of the lines between them are seen that it is no chance."""
    counts = {axis: axis.best_count() for axis in axes}
    seen = {axis: axis.seen(counts[axis]) for axis in axes}
    is_plain = {axis: seen[axis] > 0.6 * (counts[axis] - 1) for axis in axes}
    other, lead = sorted(axes, key=lambda axis: (is_plain[axis], seen[axis]))
    pitch = lead.pitch(counts[lead])
    is_even = pitch.is_integer() and lead.score(counts[lead], lead.edges) > 0.85
    if not is_plain[lead] or seen[lead] < (fewest if is_even else 2 * fewest):
        return None
    # One direction may have too few edges to tell by itself. Its cells are then likely square.
    square = max(1, round(other.pitch(1) / pitch))
    if not is_plain[other] or seen[other] < 2 * fewest or abs(square - counts[other]) == 1:
        if other.score(square, other.edges) > other.score(counts[other], other.edges) - 0.2:
            counts[other] = square
        elif not is_plain[other]:
            return None
    return list(counts.values()) if min(counts.values()) > 1 else None


def _grid(axes: Sequence[_Blocks], counts: Sequence[int], is_certain: bool = True) -> list[Grid]:
    """One grid, or none if a band would have no pixels."""
    if not all(0 < n <= axis.pitch(1) for axis, n in zip(axes, counts, strict=True)):
        return []
    down, across = (axis.cuts(count) for axis, count in zip(axes, counts, strict=True))
    if any(a >= b for cuts in (down, across) for a, b in pairwise(cuts)):
        return []
    return [Grid(down, across, isinstance(axes[0], _Rooms), is_certain)]
