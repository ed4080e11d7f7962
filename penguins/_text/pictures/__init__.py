"""Pictures of mazes. Only `is_picture` is loaded with the package, since all text passes it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .files import is_picture

if TYPE_CHECKING:
    from ..plan import Plan

__all__ = ["is_picture", "read"]


def read(data: bytes, shape: tuple[int, int] | None, legend: Mapping[str, str]) -> "Plan":
    """The one grid of a picture. The keys of the caller's legend are CSS colours."""
    from .cells import plan_of

    return plan_of(data, shape)
