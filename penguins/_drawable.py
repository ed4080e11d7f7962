"""What lets mazes, puzzles, solutions and replays show themselves."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._drawing import Player


class Drawable:
    """Drawing sits above the model, so it is imported only when a picture is asked for."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from ._drawing import svg

        return svg(self)

    def _repr_html_(self) -> str:
        # Front ends prefer this to the SVG, which JupyterLab hides in an untrusted notebook.
        from ._drawing import image

        return image(self)

    def player(self) -> "Player":
        """A step player, which shows when it is the value of a notebook cell."""
        from ._drawing import Player

        return Player(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a picture (``.svg``, ``.png``) or a step player (``.html``)."""
        from ._drawing import save

        save(self, path)
