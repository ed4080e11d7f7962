"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress


def refuse_read_only(path: str | os.PathLike[str]) -> None:
    """Raise `PermissionError` if the file exists and is not to be written.

    The system itself would let us rename over such a file, and lets root write to any.
    """
    if os.path.exists(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))


def write_whole(path: str | os.PathLike[str], chunks: Iterable[bytes]) -> None:
    """Write a draft beside the target, and then rename the draft over it."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device must not be replaced; a folder gives its usual error.
        with open(path, "wb") as stream:
            stream.writelines(chunks)
        return
    refuse_read_only(path)
    target = os.path.realpath(os.fsdecode(path))
    # `tempfile` would make a new file private, where `open` follows the user's umask.
    draft = os.path.join(os.path.dirname(target), f".penguins-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)
