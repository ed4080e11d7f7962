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

    def _stepped_scene(self) -> "Scene":
        """What a player or a GIF shows."""
        return self._scene()

    @property
    def _has_picture(self) -> bool:
        """If not, a notebook shows its text."""
        return True

    def _repr_svg_(self) -> str | None:
        from .._render.picture import Picture

        return Picture(self._scene()).svg if self._has_picture else None

    def _repr_html_(self) -> str | None:
        # Front ends prefer this to the SVG, which JupyterLab hides in an untrusted notebook.
        from .._render.picture import Picture
        from .._render.player import image_tag

        return image_tag(Picture(self._scene())) if self._has_picture else None

    def player(self) -> "Player":
        """A step player, which shows when it is the value of a notebook cell."""
        from .._render.player import Player

        return Player(self._stepped_scene())

    def save(self, path: str | os.PathLike[str], *, theme: str = "dark") -> None:
        """Write a picture (``.svg``, ``.png``, ``.gif``) or a step player (``.html``).

        The ``theme`` ``"light"`` has a white ground, for print.
        """
        from .._base.files import write_whole
        from .._render.saving import is_stepped, renderer, theme_named

        render, colours = renderer(path), theme_named(theme)
        scene = self._stepped_scene() if is_stepped(path) else self._scene()
        write_whole(path, [render(scene._replace(theme=colours))])
