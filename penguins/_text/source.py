"""What every reader is given: bytes as people save them, turned into text."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from .._base.errors import ErrorsAt, PuzzleError, brief
from .limits import check_extent, read_limited

_Read = TypeVar("_Read")


class Source(NamedTuple):
    """The text of one file, and the options that say how to read it."""

    text: str
    height: int | None = None

    def lines(self) -> list[tuple[int, str]]:
        """The lines that are not blank, each after its number."""
        return [(at, line) for at, line in enumerate(self.text.split("\n"), 1) if line.strip()]


def source_of(data: str | bytes, height: int | None = None) -> Source:
    """The decoded text, without a code fence around the whole of it. Line numbers are kept."""
    if height is not None and (not hasattr(height, "__index__") or height < 1):
        raise PuzzleError(f"height must be a whole number from 1, not {brief(height)}")
    text = decode(data)
    if fence := re.match(r"(\s*+)```.*", text):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    return Source(text, height)


def from_file(path: str | os.PathLike[str], read: Callable[[bytes], _Read]) -> _Read:
    """Call ``read`` on the bytes of a file, and put the file's name in front of its error."""
    with ErrorsAt(os.fsdecode(path)), open(path, "rb") as stream:
        return read(read_limited(stream))


def decode(data: str | bytes) -> str:
    """Text whose lines end in LF, with no byte-order mark."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise PuzzleError(f"expected text or bytes, not {brief(data)}")
    check_extent(len(data))
    text = data if isinstance(data, str) else _characters(bytes(data))
    # Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_extent(len(text), text.count("\n"))
    return text


def _characters(data: bytes) -> str:
    for encoding in (json.detect_encoding(data), "gb2312"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("cp1252", "replace")
