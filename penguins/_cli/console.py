"""The process's side of the command line: its streams, its colours and its exit statuses."""

import os
import sys
from itertools import groupby

from .._native.alphabet import VISITED
from .._text.limits import read_limited

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from typing import TextIO

COMMANDS = {
    "solve": "print the shortest string of keys that solves each puzzle",
    "check": "judge your own answer, and say what is wrong first",
    "analyze": "count shortest strings and positions, or say why there is no answer",
    "draw": "save a picture, an animation or a step player",
    "play": "play a puzzle in the terminal, or save it as a page that plays",
    "hint": "print the next key after yours, and how many remain",
    "generate": "write seeded random puzzles",
    "hardest": "search for puzzles with long answers",
    "batch": "solve many puzzles into a file of records",
    "stress": "test your own program against the solver",
}

OK, UNSOLVABLE, BAD_INPUT, LIMIT = range(4)
WRONG = 1
# These are the statuses that a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED, CLOSED_PIPE = 130, 141

COLOURS = {"error": "1;31", "good": "1;32", "mark": "1;36"}


def read_bytes(path: str) -> bytes:
    if path != "-":
        with open(path, "rb") as stream:
            return read_limited(stream)
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return read_limited(sys.stdin.buffer)


def is_terminal(stream: "TextIO | None") -> bool:
    return stream is not None and stream.isatty()


def coloured(text: str, role: str, stream: "TextIO") -> str:
    """``text`` in the colour of its role, where the stream is a terminal that wants colour."""
    # The old Windows console sets no TERM, and would print the codes as they are.
    terminal = os.environ.get("TERM", "dumb" if os.name == "nt" else "")
    if os.environ.get("NO_COLOR") or terminal == "dumb" or not is_terminal(stream):
        return text
    return f"\x1b[{COLOURS[role]}m{text}\x1b[0m"


def marked(answer: str) -> str:
    """An answer for standard output, with the penguins' trails in colour where that is wanted."""
    if not is_terminal(sys.stdout):
        return answer
    runs = ("".join(run) for _, run in groupby(answer))
    return "".join(coloured(run, "mark", sys.stdout) if VISITED in run else run for run in runs)


def report(message: str, role: str | None = None) -> None:
    """Print one message on standard error. If that is closed, only the exit status is left."""
    if sys.stderr is not None:
        prefix = coloured("penguins:", role, sys.stderr) if role else "penguins:"
        try:
            print(prefix, message, file=sys.stderr, flush=True)
        except OSError:
            abandon(sys.stderr)


def abandon(stream: "TextIO") -> None:
    """Point a broken stream at the null device, or Python would fail to flush it again at exit."""
    from contextlib import suppress

    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
