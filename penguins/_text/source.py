"""What every reader is given: the text of a file, and the options that say how to read it."""

import json
import operator
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from .._base.errors import ErrorsAt, PuzzleError, brief
from .limits import check_extent, check_size, read_limited
from .pictures import is_picture

_Read = TypeVar("_Read")

# How some files that are not read begin, and the way to read their mazes all the same.
_FOREIGN = {
    rb"\x93NUMPY": "a NumPy .npy file is not read. Use Maze.from_array(numpy.load(path))",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook or archive is not read. Save the sheet as CSV",
    rb"(?s)(\xef\xbb\xbf)?\s*+<.{0,999}?(?<=<)svg\s": "SVG is not read. Export it as PNG",
}


class Source(NamedTuple):
    text: str
    picture: bytes = b""  # A picture has no text.
    legend: Mapping[str, str] = {}  # The caller's, which outranks the file's.
    height: int | None = None
    shape: tuple[int, int] | None = None
    start: tuple[int, int] | None = None
    goal: tuple[int, int] | None = None

    @property
    def has_ends(self) -> bool:
        return self.start is not None or self.goal is not None

    def lines(self) -> list[tuple[int, str]]:
        """The lines that are not blank, each after its number."""
        return [(at, line) for at, line in enumerate(self.text.split("\n"), 1) if line.strip()]


def source_of(
    data: str | bytes,
    height: int | None = None,
    legend: Mapping[str, str] | None = None,
    encoding: str | None = None,
    shape: tuple[int, int] | None = None,
    start: tuple[int, int] | None = None,
    goal: tuple[int, int] | None = None,
) -> Source:
    """The decoded text, without a code block's backquotes round it. Line numbers are kept."""
    if height is not None and (not hasattr(height, "__index__") or height < 1):
        raise PuzzleError(f"height must be a whole number from 1, not {brief(height)}")
    if legend is not None and not isinstance(legend, Mapping):
        raise PuzzleError(f"legend must be a dict such as {{'m': 'start'}}, not {brief(legend)}")
    ends = _pair(start, "start"), _pair(goal, "goal")
    options = Source("", b"", legend or {}, height, _shape(shape), *ends)
    if isinstance(data, bytes | bytearray | memoryview):
        data = bytes(data)
        check_extent(len(data))
        for beginning, refusal in _FOREIGN.items():
            if re.match(beginning, data):
                raise PuzzleError(refusal)
        if is_picture(data):
            return options._replace(picture=data)
    text = decode(data, encoding)
    if opening := re.match(r"(\s*+)```.*", text):
        text = opening[1] + text[opening.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    return options._replace(text=text)


def _pair(value: Any, name: str) -> tuple[int, int] | None:
    if value is None:
        return None
    with suppress(TypeError, ValueError):
        first, second = map(operator.index, value)
        return first, second
    raise PuzzleError(f"{name} must be two whole numbers, with the row first, not {brief(value)}")


def _shape(value: Any) -> tuple[int, int] | None:
    shape = _pair(value, "shape")
    if shape:
        if min(shape) < 1:
            raise PuzzleError(f"shape must be (rows, columns) from 1, not {brief(value)}")
        with ErrorsAt("shape"):
            check_size(*shape)
    return shape


def from_file(path: str | os.PathLike[str], read: Callable[[bytes], _Read]) -> _Read:
    """Call ``read`` on the bytes of a file, and put the file's name in front of its error."""
    name = os.fsdecode(path)
    if "\n" in name and not os.path.exists(name):
        raise PuzzleError(f"{brief(name)} is no file's path: loads and loads_all read a text")
    with ErrorsAt(name), open(path, "rb") as stream:
        return read(read_limited(stream))


def decode(data: str | bytes, encoding: str | None = None) -> str:
    """Text whose lines end in LF, with no byte-order mark."""
    if not isinstance(data, str | bytes):
        raise PuzzleError(f"expected text or bytes, not {brief(data)}")
    check_extent(len(data))
    if isinstance(data, bytes):
        try:
            data = data.decode(encoding or json.detect_encoding(data), "replace")
        except (ValueError, LookupError, TypeError) as error:
            raise PuzzleError(f"cannot use the encoding {brief(encoding)}: {error}") from None
    # Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    text = data.replace("\ufeff", "").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_extent(len(text), text.count("\n"))
    return text
