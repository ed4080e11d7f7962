"""What every reader is given: bytes as people save them, turned into text."""

import json
import operator
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from .._base.errors import ErrorsAt, PuzzleError, brief
from .legend import USUAL, Legend, Meanings, meanings_of
from .limits import check_extent, check_size, read_limited
from .pictures import is_picture
from .settings import Settings, settings_in

_Read = TypeVar("_Read")


class Source(NamedTuple):
    """The content of one file, and the options that say how to read it."""

    text: str
    height: int | None = None
    shape: tuple[int, int] | None = None
    picture: bytes = b""  # A picture has no text.
    settings: Mapping[int, Settings] = {}  # By the number of the line.
    asked: Meanings = {}  # The caller's legend, which outranks the file's.  # noqa: RUF012
    legend: Legend = USUAL  # The caller's and all of the file's, by which rows are recognised.
    colours: Mapping[str, str] = {}  # The caller's legend, if this is a picture.

    def lines(self) -> list[tuple[int, str]]:
        """The lines that are not blank, each after its number."""
        return [(at, line) for at, line in enumerate(self.text.split("\n"), 1) if line.strip()]


def source_of(
    data: str | bytes,
    height: int | None = None,
    legend: Mapping[str, str] | None = None,
    encoding: str | None = None,
    shape: tuple[int, int] | None = None,
) -> Source:
    """The decoded text, without a code fence around the whole of it. Line numbers are kept."""
    if height is not None and (not hasattr(height, "__index__") or height < 1):
        raise PuzzleError(f"height must be a whole number from 1, not {brief(height)}")
    shape = None if shape is None else _checked_shape(shape)
    if isinstance(data, bytes | bytearray | memoryview) and is_picture(data := bytes(data)):
        check_extent(len(data))
        return Source("", height, shape, data, colours={} if legend is None else legend)
    asked = {} if legend is None else meanings_of(legend)
    text = decode(data, encoding)
    if fence := re.match(r"(\s*+)```.*", text):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    settings = settings_in(text)
    given = {key: words for line in settings.values() for key, words in line.meanings.items()}
    known = Legend(given | asked) if given or asked else USUAL
    return Source(text, height, shape, b"", settings, asked, known)


def _checked_shape(shape: Any) -> tuple[int, int]:
    rows = columns = 0
    with suppress(TypeError, ValueError):
        rows, columns = map(operator.index, shape)
    if min(rows, columns) < 1:
        raise PuzzleError(
            f"shape must be (rows, columns) in whole numbers from 1, not {brief(shape)}"
        )
    with ErrorsAt("shape"):
        check_size(rows, columns)
    return rows, columns


def from_file(path: str | os.PathLike[str], read: Callable[[bytes], _Read]) -> _Read:
    """Call ``read`` on the bytes of a file, and put the file's name in front of its error."""
    with ErrorsAt(os.fsdecode(path)), open(path, "rb") as stream:
        return read(read_limited(stream))


def decode(data: str | bytes, encoding: str | None = None) -> str:
    """Text whose lines end in LF, with no byte-order mark."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise PuzzleError(f"expected text or bytes, not {brief(data)}")
    check_extent(len(data))
    text = data if isinstance(data, str) else _characters(bytes(data), encoding)
    # Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_extent(len(text), text.count("\n"))
    return text


def _characters(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except (ValueError, LookupError, TypeError) as error:
        if encoding:
            raise PuzzleError(
                f"cannot read it with the encoding {brief(encoding)}: {error}"
            ) from None
    with suppress(UnicodeDecodeError):
        return data.decode("gb2312")
    return data.decode("cp1252", "replace")
