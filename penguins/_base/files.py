"""Writing a file so that a failure leaves the old one whole."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress


def write_whole(path: str | os.PathLike[str], chunks: Iterable[bytes]) -> None:
    """Write beside the target, then rename over it."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device must not be replaced; a folder gives its usual error.
        with open(path, "wb") as stream:
            stream.writelines(chunks)
        return
    target = os.path.realpath(os.fsdecode(path))
    draft = os.path.join(os.path.dirname(target), f".penguins-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)
