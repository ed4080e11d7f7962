"""Running a person's own program on a puzzle, however it misbehaves."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple, TypeAlias

from .._model.puzzle import Puzzle
from .._solving.answers import Answer, read_answer
from .._solving.check import check
from .._solving.diagram import diagram
from .._solving.verdict import Verdict
from .._text.layout import side_by_side

# An answer is about as long as its puzzle. Output this much longer is taken to be endless.
SPARE_OUTPUT = 1 << 20
ERRORS_KEPT = 1000

Fault: TypeAlias = tuple[str, str]  # A kind and a message.


def contest_input(puzzle: Puzzle) -> bytes:
    """The rows of the two grids and no more. `dumps` adds a line above them at some sizes."""
    rows = side_by_side([penguin.maze.rows for penguin in puzzle.penguins])
    return "".join(f"{row}\n" for row in rows).encode()


def shell_line(words: Sequence[str]) -> str:
    """A command as it is typed into this platform's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


class Trial(NamedTuple):
    """How a program did on one puzzle."""

    kind: str  # That of its verdict, or how else it failed.
    message: str
    seconds: float
    verdict: Verdict | None  # None where there was no answer to judge.
    errors: bytes  # The end of its standard error.

    @property
    def passed(self) -> bool:
        return self.kind == "correct"

    def report(self) -> str:
        """All that is known of a failure."""
        parts = [f"{self.kind}: {self.message}"]
        if self.verdict is not None and not self.verdict:
            parts.append(diagram(self.verdict))
        if lines := self.errors.decode(errors="replace").splitlines():
            shown = ("".join(c if c.isprintable() else " " for c in line) for line in lines[-10:])
            parts.append("its standard error ends:\n  " + "\n  ".join(shown))
        return "\n\n".join(parts)


def trial_of(
    command: Sequence[str], puzzle: Puzzle, time_limit: float, *, strict: bool = False
) -> Trial:
    """Run the program, and judge it. `OSError` if it cannot start.

    With ``strict`` the right keys alone are not enough.
    """
    began = time.perf_counter()
    fault, output, errors = _run(command, contest_input(puzzle), time_limit)
    seconds = time.perf_counter() - began
    if fault := fault or _not_text(output):
        return Trial(*fault, seconds, None, errors)
    verdict = check(puzzle, output)
    # To print nothing is right where the penguins start at home.
    if not output and not verdict:
        return Trial("no-output", "it printed nothing", seconds, None, errors)
    if strict and verdict and _is_partial(read_answer(puzzle, output)):
        message = "the keys are right, but the whole output has their number and the marked grids"
        return Trial("incomplete", message, seconds, verdict, errors)
    return Trial(verdict.kind, verdict.message, seconds, verdict, errors)


def _not_text(output: bytes) -> Fault | None:
    try:
        output.decode()
    except UnicodeDecodeError as error:
        return "not-text", f"byte {error.start} of its output is {output[error.start]:#04x}"
    return None


def _is_partial(answer: Answer) -> bool:
    """`check` asks for the grids wherever an answer has its length."""
    return answer.moves is not None and answer.length is None


def _run(
    command: Sequence[str], text: bytes, time_limit: float
) -> tuple[Fault | None, bytes, bytes]:
    """How the run itself went wrong, if it did; its output; and the end of its standard error."""
    most = 4 * len(text) + SPARE_OUTPUT
    # The input is a file, since a pipe would block us or break if the program left it unread.
    with tempfile.TemporaryFile() as source:
        source.write(text)
        source.seek(0)
        # A new session lets us end the program with its children, and keeps Ctrl-C from it.
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + time_limit
        output = _Reader(process.stdout, most + 1, stop_when_full=True)
        errors = _Reader(process.stderr, ERRORS_KEPT, stop_when_full=False)
        with suppress(subprocess.TimeoutExpired):
            output.join(min(time_limit, threading.TIMEOUT_MAX))
            if len(output.data) <= most:
                process.wait(max(deadline - time.monotonic(), 0))
        status, still_open = process.poll(), output.is_alive()
    finally:
        _end(process)
    errors.join(0.5)  # A child that left the session may hold the pipe for ever.

    fault = None
    if len(output.data) > most:
        fault = "endless-output", f"it printed over {most:,} bytes"
    elif status:
        fault = "crash", _cause_of_death(status)
    elif status is None or still_open:
        who = "it" if status is None else "a process that it started"
        fault = "hang", f"{who} was still running after {time_limit:g} s"
    return fault, output.data, errors.data


class _Reader(threading.Thread):
    """Empties a pipe, keeping its last bytes. (`communicate` would keep all, without bound.)"""

    def __init__(self, pipe: IO[bytes] | None, keep: int, *, stop_when_full: bool) -> None:
        super().__init__(daemon=True)
        self.pipe, self.keep, self.stop_when_full = pipe, keep, stop_when_full
        self.data = b""
        self.start()

    def run(self) -> None:
        assert self.pipe
        with self.pipe:
            while chunk := self.pipe.read(1 << 16):
                self.data = (self.data + chunk)[-self.keep :]
                if self.stop_when_full and len(self.data) == self.keep:
                    break


def _end(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        # The group may be gone; macOS refuses to signal one that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _cause_of_death(status: int) -> str:
    with suppress(ValueError):
        return f"it was ended by {signal.Signals(-status).name}"
    return f"it exited with status {status}"
