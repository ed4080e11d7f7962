"""Finding the cells of a picture in which they are wider than a pixel.

Dark meets light only where one cell ends and the next begins. So, taking one direction at a time,
we count how much of each line between pixels is such an edge, and look for the fewest evenly spaced
cells that account for all of the edges.

    blocks          ####....####....####        edges at 4, 8, 12 and 16: five cells
    thin walls      #....#....#....#....#       edges at 1, 5, 6, 10, 11...: four rooms, wall=1
"""

from typing import NamedTuple


class Edges(NamedTuple):
    """The edges that are met in one direction."""

    size: int  # In pixels.
    lengths: dict[int, int]  # The pixels of edge just before each position, the longest first.
    is_sharp: bool  # Whether the picture has only two shades, so that no edge is mere noise.

    def strong(self) -> list[int]:
        longest = max(self.lengths.values(), default=0)
        return [at for at, length in self.lengths.items() if 8 * length >= longest]

    def fit(self, count: int, wall: int = 0) -> float:
        """The share of the cells' borders that have an edge, or 0 if an edge lies in a cell.

        With a ``wall``, the cells are rooms that have walls of that thickness around them.
        """
        pitch = (self.size - wall) / count
        # Scaling a picture by a fraction moves an edge by up to a pixel, and blurs it.
        slack = (
            0 if self.is_sharp and pitch.is_integer() else max(0.75, min(pitch / 8, 1 + pitch / 24))
        )
        noise = 0 if self.is_sharp else pitch / 2
        used = set()
        for at, length in self.lengths.items():
            if length <= noise:
                break
            miss, border, face = min(
                (abs(at - face - (near := round((at - face) / pitch)) * pitch), near, face)
                for face in (0, wall)
            )
            if miss <= slack:
                used.add((border, face))
            elif at % pitch >= wall:  # A drawn line may end in the middle of a post.
                return 0
        return len(used) / (2 * count if wall else count - 1)

    def cells(self, wall: int = 0) -> int | None:
        """The number of cells, if the edges leave no doubt of it."""
        # A room must be plainly wider than a wall, or both are blocks that were scaled unevenly.
        least_pitch = max(2.25 * wall, 2 * wall + (2 if self.is_sharp else 2.5)) if wall else 2
        most = int((self.size - wall) / least_pitch)
        counts = range(2 if wall else 3, min(most, 2 * len(self.lengths) + 1) + 1)
        # Narrow cells fit a count that is one out, within the slack, so an exact fit outranks it.
        whole = (count for count in counts if self.is_sharp and (self.size - wall) % count == 0)
        exact = [count for count in whole if self.fit(count, wall)]
        return next((count for count in exact or counts if self.fit(count, wall) > 0.6), None)

    def cells_like(self, other: "Edges", count: int, wall: int = 0) -> int | None:
        """The number of cells, if they are as wide as the other direction's ``count`` are."""
        own = round(count * (self.size - wall) / (other.size - wall))
        return own if own > 1 and self.fit(own, wall) else None


def shape_of(down: Edges, across: Edges, wall: int = 0) -> tuple[int, int] | None:
    """The rows and columns of the cells. One direction may have too few edges to tell by itself."""
    rows, columns = down.cells(wall), across.cells(wall)
    if rows and not columns:
        columns = across.cells_like(down, rows, wall)
    elif columns and not rows:
        rows = down.cells_like(across, columns, wall)
    return (rows, columns) if rows and columns else None


def centres(size: int, count: int, wall: int) -> list[int]:
    """The middle pixel of each wall and each room, in turn."""
    half = (size - wall) / count / 2
    return [int(wall / 2 + step * half) for step in range(2 * count + 1)]
