"""What lets mazes, puzzles, solutions and replays show themselves."""

import os


class Drawable:
    """Drawing sits above the model, so it is imported only when a picture is asked for."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from ._drawing import svg

        return svg(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a picture (``.svg``, ``.png``) or a step player (``.html``)."""
        from ._drawing import save

        save(self, path)
