"""Pictures of mazes. Only `is_picture` is loaded with the package, since all text passes it.

`files` opens a picture, `colours` says how much wall each pixel holds, `grids` proposes where the
cells lie, `cells` checks a proposal by drawing it back, `margins` sees past what lies round the
maze, and `reading` chooses or refuses.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .files import is_picture, pixels_of

if TYPE_CHECKING:
    from ..plan import Plan

__all__ = ["is_picture", "read"]


def read(data: bytes, shape: tuple[int, int] | None, legend: Mapping[str, str]) -> "Plan":
    """The one grid of a picture. The keys of the caller's legend are CSS colours."""
    image = pixels_of(data, has_shape=shape is not None)  # It names the extra if Pillow is missing.
    from .reading import plan_of

    return plan_of(image, shape, legend)
