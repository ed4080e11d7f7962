"""Pictures and the step player, for a maze, a puzzle, a solution or a replay."""

import os
from collections.abc import Callable

from .._errors import PuzzleError
from .._files import write_whole
from .picture import Picture
from .player import Player, image_tag

__all__ = ["Player", "image", "renderer", "save", "svg"]


def svg(thing: object) -> str:
    return Picture(thing).svg


def image(thing: object) -> str:
    return image_tag(Picture(thing))


def save(thing: object, path: str | os.PathLike[str]) -> None:
    write_whole(path, [renderer(path)(thing)])


def renderer(path: str | os.PathLike[str]) -> Callable[[object], bytes]:
    """What makes the bytes of a file of that name. Raises at once if nothing here can."""
    name = os.fsdecode(path)
    if name.lower().endswith(".svg"):
        return lambda thing: svg(thing).encode()
    if name.lower().endswith((".html", ".htm")):
        return lambda thing: Player(thing)._page().encode()
    if name.lower().endswith(".png"):
        return _png_renderer()
    raise PuzzleError(f"cannot save {name!r}: the name must end in .svg, .html or .png")


def _png_renderer() -> Callable[[object], bytes]:
    try:
        from resvg_py import svg_to_bytes
    except ImportError as error:
        raise ImportError(
            'saving a PNG needs the png extra: pip install ".[png]" in a clone of Penguins; '
            ".svg and .html need nothing"
        ) from error

    def png(thing: object) -> bytes:
        picture = Picture(thing)
        # Twice the size is sharp on dense screens; a large maze needs more to show its cells.
        zoom = 2 if picture.smallest_cell >= 2 else 4
        return bytes(svg_to_bytes(svg_string=picture.svg, zoom=zoom))

    return png
