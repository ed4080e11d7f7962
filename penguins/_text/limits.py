"""The limits on the size of what is read, which keep damaged or endless input cheap to refuse."""

from .._base.errors import PuzzleError, brief

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from typing import BinaryIO

MAX_BYTES = 128 << 20
MAX_LINES = 1 << 22
MAX_CELLS = 1 << 24
MAX_PIXELS = 1 << 26
MAX_DIGITS = 18

_CHUNK = 1 << 20


def check_extent(size: int, lines: int = 0) -> None:
    if size > MAX_BYTES:
        raise PuzzleError(f"the text is past the limit of {MAX_BYTES >> 20} MiB for one file")
    if lines > MAX_LINES:
        raise PuzzleError(f"the text is past the limit of {MAX_LINES:,} lines for one file")


def check_size(height: int, width: int) -> None:
    if max(height, 1) * max(width, 1) > MAX_CELLS:
        raise PuzzleError(
            f"a maze of {brief(height)} x {brief(width)} cells is past the limit of "
            f"{MAX_CELLS:,} cells"
        )


def read_limited(stream: "BinaryIO") -> bytes:
    """All of a buffered stream, which may be endless."""
    chunks = [stream.read(_CHUNK)]
    while len(chunks[-1]) == _CHUNK:
        chunks.append(stream.read(_CHUNK))
        check_extent(_CHUNK * (len(chunks) - 1) + len(chunks[-1]))
    return b"".join(chunks)


def whole_number(word: str) -> int | None:
    """The value of plain digits, or ``None`` for anything else and for too many."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS else None
