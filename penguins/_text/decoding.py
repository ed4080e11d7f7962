"""From bytes as people save them to text, within the limits of size."""

import codecs
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, TypeVar

from .._base.errors import PuzzleError, brief

MAX_BYTES = 128 << 20
MAX_LINES = 1 << 22
MAX_DIGITS = 18

DOUBLE_SPACED = (
    "The blank lines make each row a puzzle; if the text is only double-spaced, "
    "give the rows of a grid with --height (height= in Python)"
)

# The mark of UTF-32 LE starts with that of UTF-16 LE, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CHUNK = 1 << 20
_Read = TypeVar("_Read")


def check_extent(size: int, lines: int = 0) -> None:
    if size > MAX_BYTES:
        raise PuzzleError(f"the text is past the limit of {MAX_BYTES >> 20} MiB for one file")
    if lines > MAX_LINES:
        raise PuzzleError(f"the text is past the limit of {MAX_LINES:,} lines for one file")


def read_limited(stream: BinaryIO) -> bytes:
    """All of a buffered stream, which may be endless."""
    chunks = [stream.read(_CHUNK)]
    while len(chunks[-1]) == _CHUNK:
        chunks.append(stream.read(_CHUNK))
        check_extent(_CHUNK * (len(chunks) - 1) + len(chunks[-1]))
    return b"".join(chunks)


def from_file(path: str | os.PathLike[str], read: Callable[[bytes], _Read]) -> _Read:
    name = os.fsdecode(path)
    try:
        with open(path, "rb") as stream:
            return read(read_limited(stream))
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def decode(data: str | bytes) -> str:
    """Text whose lines end in LF, with no byte-order mark."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise PuzzleError(f"expected text or bytes, not {brief(data)}")
    check_extent(len(data))
    text = data if isinstance(data, str) else _characters(bytes(data))
    # Files that were joined keep their marks, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_extent(len(text), text.count("\n"))
    return text


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without its mark, UTF-16 shows by a zero in most of the odd bytes or of the even ones.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if 4 * abs(even - odd) > len(data[:400]):
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    check_extent(len(data), max(data.count(b"\n"), data.count(b"\r")))
    return "".join(map(_legacy_line, data.splitlines(keepends=True)))


def _legacy_line(line: bytes) -> str:
    """One line of a file that is not UTF-8 throughout. A wrong guess garbles only a title."""
    for encoding in ("utf-8", "gb2312"):
        with suppress(UnicodeDecodeError):
            return line.decode(encoding)
    return line.decode("cp1252", "replace")


def content(data: str | bytes) -> str:
    """The decoded text, less a code fence around the whole of it. Line numbers are kept."""
    text = decode(data)
    if fence := re.match(r"(\s*+)```.*", text):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    return text


def is_json(text: str) -> bool:
    """Whether it starts as JSON does, or is ours with something in the way."""
    return bool(re.match(r"\s*+(\[\s*+)?\{", text)) or '"mazes":' in text


def whole_number(word: str) -> int | None:
    """The value of plain digits, or ``None`` for anything else and for too many."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS else None
