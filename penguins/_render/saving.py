"""Saving a scene as the kind of file that the name asks for."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .._base.errors import PuzzleError, choice
from .._base.extras import needing
from .picture import Picture
from .player import Player
from .scene import THEMES, Scene, Theme

_WAY_OUT = ".svg and .html need nothing"


def theme_named(name: str) -> Theme:
    return THEMES[choice(name, tuple(THEMES), "theme")]


def is_page(path: str | os.PathLike[str]) -> bool:
    return os.fsdecode(path).lower().endswith((".html", ".htm"))


def is_stepped(path: str | os.PathLike[str]) -> bool:
    """Whether a file of that name shows one step at a time."""
    return is_page(path) or os.fsdecode(path).lower().endswith(".gif")


def renderer(path: str | os.PathLike[str]) -> Callable[[Scene], bytes]:
    """What makes the bytes of a file of that name. Raises at once if nothing here can."""
    name = os.fsdecode(path)
    if name.lower().endswith(".svg"):
        return lambda scene: Picture(scene).svg.encode()
    if is_page(name):
        return lambda scene: Player(scene)._saved_page().encode()
    if name.lower().endswith(".png"):
        return _png_renderer()
    if name.lower().endswith(".gif"):
        return _gif_renderer()
    raise PuzzleError(f"cannot save {name!r}: the name must end in .svg, .html, .png or .gif")


def _gif_renderer() -> Callable[[Scene], bytes]:
    with needing("pictures", "saving a GIF", _WAY_OUT):
        from .gif import gif
    return gif


def _png_renderer() -> Callable[[Scene], bytes]:
    with needing("png", "saving a PNG", _WAY_OUT):
        from PIL import ImageFont
        from resvg_py import svg_to_bytes

    def png(scene: Scene) -> bytes:
        picture = Picture(scene)
        # Twice the size is sharp on dense screens; a large maze needs more to show its cells.
        zoom = 2 if picture.smallest_cell >= 2 else 4
        # A system may have none of the fonts that a picture names, so Pillow's own stands in.
        font: Any = ImageFont.load_default(12)
        family = font.getname()[0]
        with TemporaryDirectory() as folder:
            file = Path(folder, "font.ttf")
            file.write_bytes(font.font_bytes)
            return bytes(
                svg_to_bytes(
                    svg_string=picture.svg,
                    zoom=zoom,
                    font_files=[str(file)],
                    sans_serif_family=family,
                    monospace_family=family,
                )
            )

    return png
