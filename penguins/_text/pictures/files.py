"""Telling pictures from text, and opening them. Pillow is loaded only for what may be a picture."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from ..._base.errors import PuzzleError
from ..._base.extras import needing
from ..limits import MAX_PIXELS, check_size

if TYPE_CHECKING:
    from PIL.Image import Image

# How PNG, JPEG, GIF, BMP, TIFF and WebP files begin.
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"II*\0", b"MM\0*", b"RIFF")

_COMMENT = rb"#[^\r\n]*+"
_NETPBM = rb"P[1-6](?:(?:\s|%b)++\d++){2}" % _COMMENT


def is_picture(data: bytes) -> bool:
    """A title may begin as a picture does, so the data must also hold what no text would."""
    if data.startswith(b"P") and (header := re.match(_NETPBM, data)):
        pixels = data[header.end() :]
        if data[1] in b"123":
            return re.sub(_COMMENT, b"", pixels).translate(None, b" \t\r\n").isdigit()
        return not pixels.isascii() or b"\0" in pixels
    head = data[:1024]
    if not {*head.decode(json.detect_encoding(head), "replace")} & {*"\0\1\2\3\4\5\6\7"}:
        return False
    if data.startswith(_SIGNATURES):
        return True
    with suppress(ImportError, PuzzleError):
        return bool(_opened(data))
    return False


def pixels_of(data: bytes, has_shape: bool) -> "Image":
    """The picture in 8-bit grey or RGB. Its ``format`` is still that of the file."""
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
    try:
        has_frames = getattr(image, "is_animated", False)
        plain = _in_plain_colours(image)
    except MemoryError:
        raise
    except Exception as error:  # Each of Pillow's decoders has its own ways to fail.
        raise PuzzleError(f"the picture is damaged: {error}") from None
    if has_frames:
        raise PuzzleError("the picture has several frames: save the one with the maze by itself")
    plain.format = image.format
    return plain


def _in_plain_colours(image: "Image") -> "Image":
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16 bits to 8 clips them, which is right only if they use no more than 8.
        image = image.convert("I")
        if image.getextrema()[1] > 255:  # type: ignore[operator]
            image = image.point(lambda shade: shade / 257)
    if not image.has_transparency_data:
        return image.convert("L" if Image.getmodebase(image.mode) == "L" else "RGB")
    image = image.convert("RGBA")
    # What is transparent is white, unless that would hide a drawing in white.
    for colour in ("white", "black"):
        paper = Image.new("RGB", image.size, colour)
        paper.paste(image, mask=image)
        if ImageOps.invert(paper).getbbox() or not image.getbbox():
            break
    return paper


def _opened(data: bytes) -> "Image":
    """The picture, of which only the header has been read."""
    from io import BytesIO

    with needing("pictures", "reading a picture"):
        from PIL import Image
    try:
        image = Image.open(BytesIO(data))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PuzzleError(f"the picture is past the limit of {MAX_PIXELS:,} pixels") from None
    except Exception:
        raise PuzzleError("it begins as a picture does, but Pillow cannot open it") from None
    if image.format == "EPS":  # It is a program, which Pillow would hand to Ghostscript to run.
        raise PuzzleError("PostScript is not read")
    return image
