"""What lets mazes, puzzles, solutions and replays show themselves."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .._render.player import Player
    from .._render.scene import Scene


class Drawable:
    """Each subclass describes itself as a `Scene`. Drawing is imported only on use."""

    __slots__ = ()

    def _scene(self) -> "Scene":
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        from .._render.picture import Picture

        return Picture(self._scene()).svg

    def _repr_html_(self) -> str:
        # Front ends prefer this to the SVG, which JupyterLab hides in an untrusted notebook.
        from .._render.picture import Picture
        from .._render.player import image_tag

        return image_tag(Picture(self._scene()))

    def player(self) -> "Player":
        """A step player, which shows when it is the value of a notebook cell."""
        from .._render.player import Player

        return Player(self._scene())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a picture (``.svg``, ``.png``) or a step player (``.html``)."""
        from .._render.saving import save

        save(self._scene(), path)
