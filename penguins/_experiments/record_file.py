"""A file of records, one JSON object a line, that one run at a time appends to."""

import codecs
import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from typing import Any, Self
from weakref import WeakSet

from .._base.errors import PuzzleError, brief
from .._base.files import refuse_read_only
from .record_fields import FIELDS, VERSION

# Every line that we write begins like this.
_OPENING = b'{"penguins_record":'
# A program that writes pandas' rows itself leaves NaN where ours have null.
_decode = json.JSONDecoder(parse_constant=lambda _: None).decode

# The lock is on the records themselves. A lock file beside them would be left behind, and would
# not keep out a run that reaches them by another link.
if sys.platform == "win32":
    import msvcrt

    def _lock(file: FileIO) -> None:
        # Windows keeps readers out of what is locked, so we lock a byte far past the end.
        file.seek(1 << 40)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise BlockingIOError from None
else:
    import fcntl

    _locked: WeakSet[FileIO] = WeakSet()

    def _close_inherited() -> None:
        """The workers of a process pool would inherit the lock, and hold it after we end."""
        for file in _locked:
            file.close()

    os.register_at_fork(after_in_child=_close_inherited)

    def _lock(file: FileIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        _locked.add(file)


class RecordFile:
    """Opens or makes the file, and locks it. Nothing is written before all of it has been read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(os.stat(path).st_mode):
                raise PuzzleError(f"{self._path} is not a regular file, so it cannot keep records")
        refuse_read_only(path)
        self._file = FileIO(path, "a+")
        self._end: int | None = None  # Where the last whole record ends, once that is known.
        self._lacks_line_end = False
        try:
            _lock(self._file)
        except OSError as error:
            self._file.close()
            if isinstance(error, BlockingIOError):
                raise PuzzleError(f"{self._path} is in use by another run") from None
            raise OSError(error.errno, f"cannot lock it: {error.strerror}", self._path) from None

    def read(self) -> Iterator[dict[str, Any]]:
        """Each record. A torn last line is passed over, and any other bad line raises an error."""
        with open(self._file.fileno(), "rb", closefd=False) as stream:
            stream.seek(0)
            end = 0
            # A line is read in two steps, lest a foreign file with no line end be read whole.
            for number, line in enumerate(iter(lambda: stream.readline(1 << 16), b""), 1):
                if not line.endswith(b"\n") and (number > 1 or b'"penguins_record"' in line):
                    line += stream.readline()
                text = line.removeprefix(codecs.BOM_UTF8).strip()
                if not line.endswith(b"\n") and _is_torn(text, number) and not stream.peek(1):
                    break
                if text:
                    yield self._parse(text, number)
                end += len(line)
                self._lacks_line_end = not line.endswith(b"\n")
        self._end = end

    def _parse(self, text: bytes, number: int) -> dict[str, Any]:
        try:
            record = _decode(text.decode())
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict) or "penguins_record" not in record:
            if text.startswith(_OPENING) and text.count(_OPENING) > 1:
                cause = "holds several records; each needs a line of its own, ending in LF or CRLF"
            elif text.startswith(_OPENING):
                cause = "is a damaged record; delete that line to have its puzzle solved again"
            else:
                shown = brief(text[:80].decode(errors="replace"))
                cause = f"is not a penguins record (one JSON object a line, in UTF-8): {shown}"
        elif record["penguins_record"] not in list(FIELDS):
            cause = (
                f"is a record of version {brief(record['penguins_record'])}, "
                f"but this release knows only versions 1 to {VERSION}"
            )
        else:
            return record
        raise PuzzleError(f"{self._path} was left untouched: line {number} {cause}")

    def append(self, lines: str) -> None:
        """Write these lines of ASCII at once. If that fails, the file keeps only whole lines."""
        if self._end is None:
            for _ in self.read():
                pass
        assert self._end is not None
        text = "\n" * self._lacks_line_end + lines
        rest = memoryview(text.encode())
        try:
            self._drop_torn_end()
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            with suppress(OSError):
                self._drop_torn_end()
            raise OSError(error.errno, error.strerror, self._path) from None
        self._end += len(text)
        self._lacks_line_end = False

    def _drop_torn_end(self) -> None:
        if self._file.seek(0, os.SEEK_END) > (self._end or 0):
            self._file.truncate(self._end)

    def close(self) -> None:
        with self._file:
            os.fsync(self._file.fileno())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _is_torn(text: bytes, number: int) -> bool:
    """Whether a last line is the start of one of ours, and no more than that."""
    if number > 1:
        text = text.rstrip(b"\0")  # A power cut can leave zeros at the end.
    if not _OPENING.startswith(text[: len(_OPENING)]) or b"\r" in text:
        return False
    try:
        json.JSONDecoder().raw_decode(text.decode(errors="replace"))
    except (ValueError, RecursionError):
        return True
    return False
