"""Telling pictures from text, and opening them. Pillow is loaded only for what may be a picture."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from ..._base.errors import PuzzleError
from ..limits import MAX_PIXELS, check_size

if TYPE_CHECKING:
    from PIL.Image import Image

# How PNG, JPEG, GIF, BMP, TIFF and WebP files begin.
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"II*\0", b"MM\0*", b"RIFF")

_NETPBM = rb"P[1-6](?:(?:\s++#.*+)*+\s++\d++){2}\s"


def is_picture(data: bytes) -> bool:
    """A title may begin as a picture does, so the data must also hold what no text would."""
    if data.startswith(b"P") and (header := re.match(_NETPBM, data)):
        pixels = data[header.end() :]
        if data[1] in b"123":
            return bool(pixels.strip()) and not pixels.translate(None, b"0123456789 \t\r\n")
        return not pixels.isascii() or b"\0" in pixels
    head = data[:1024]
    if not {*head.decode(json.detect_encoding(head), "replace")} & {*"\0\1\2\3\4\5\6\7"}:
        return False
    if data.startswith(_SIGNATURES):
        return True
    with suppress(ImportError, PuzzleError):
        return bool(_opened(data))
    return False


def shades_of(data: bytes, has_shape: bool) -> "Image":
    """The picture in 256 shades of grey. What is transparent is white."""
    image = _opened(data)
    if not has_shape:
        try:
            check_size(image.height, image.width)
        except PuzzleError as error:
            raise PuzzleError(
                f"at one pixel a cell, {error}. If its cells are wider, give their number with "
                "--shape HxW (shape= in Python)"
            ) from None
    if image.height * image.width > MAX_PIXELS:
        raise PuzzleError(f"the picture is past the limit of {MAX_PIXELS:,} pixels")
    from PIL import Image, ImageOps

    try:
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # Converting 16 bits to 8 clips them, and does not scale.
            image = image.convert("I").point(lambda shade: shade / 257)
        if not image.has_transparency_data:
            return image.convert("L")
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("L")
    except MemoryError:
        raise
    except Exception as error:  # Each of Pillow's decoders has its own ways to fail.
        raise PuzzleError(f"the picture is damaged: {error}") from None


def _opened(data: bytes) -> "Image":
    """The picture, of which only the header has been read."""
    import warnings
    from io import BytesIO

    try:
        from PIL import Image
    except ImportError as error:
        raise ImportError(
            'reading a picture needs the pictures extra: pip install ".[pictures]" in a clone of '
            "Penguins"
        ) from error
    try:
        # Our own limit is lower than the one at which Pillow warns.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data))
    except Image.DecompressionBombError:
        raise PuzzleError(f"the picture is past the limit of {MAX_PIXELS:,} pixels") from None
    except Exception:
        raise PuzzleError("it begins as a picture does, but Pillow cannot open it") from None
    if image.format == "EPS":  # It is a program, which Pillow would hand to Ghostscript to run.
        raise PuzzleError("PostScript is not read")
    return image
