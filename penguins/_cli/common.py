"""What the commands share: exit statuses, options, reading and messages."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TextIO

from .._base.errors import ErrorsAt, LimitExceeded, PuzzleError, brief

if TYPE_CHECKING:
    import argparse

    from .._model.puzzle import Puzzle
    from .._native.search import ProgressOption

COMMANDS = {
    "solve": "print the smallest shortest key string of each puzzle",
    "check": "judge your own answer, and say what is wrong first",
    "analyze": "count shortest strings and positions, or say why there is no answer",
    "draw": "save a picture or a step player",
    "generate": "write seeded random puzzles",
    "hardest": "search for puzzles with long answers",
    "batch": "solve many puzzles into a file of records",
    "stress": "test your own program against the solver",
}

OK, UNSOLVABLE, BAD_INPUT, LIMIT = range(4)
WRONG = 1
# As a shell reports a program that SIGINT or SIGPIPE ended.
INTERRUPTED, CLOSED_PIPE = 130, 141

COLOURS = {"error": "1;31", "good": "1;32", "mark": "1;36"}
NO_INPUT = """\
no puzzle was given. Name a file, or send one to standard input:

  penguins solve puzzle.txt
  penguins < puzzle.txt

A puzzle is two grids of . (floor) and # (wall), side by side. To type or paste one,
give - as the file, and end with Ctrl-D (Ctrl-Z and Enter on Windows). See penguins --help."""


def _expected(what: str, text: str) -> Exception:
    from argparse import ArgumentTypeError

    return ArgumentTypeError(f"expected {what}, not {brief(text)}")


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    with suppress(ValueError):
        if int(text) >= 1:
            return int(text)
    raise _expected("a whole number from 1", text)


def seconds(text: str) -> float:
    """An argparse type: a time."""
    with suppress(ValueError):
        if (value := float(text.removesuffix("s"))) >= 0:
            return value
    raise _expected("seconds, such as 10 or 0.5", text)


def size(text: str) -> int:
    """An argparse type: bytes, or K, M, G or T of them in powers of 1024."""
    number = text.strip().upper().removesuffix("IB").removesuffix("B")
    power = " KMGT".find(number[-1:] or "?")
    with suppress(ValueError, OverflowError):
        if (value := float(number[:-1]) * 1024**power if power > 0 else float(number)) >= 0:
            return int(value)
    raise _expected("a size, such as 512M or 2G", text)


def add_limits(parser: argparse.ArgumentParser) -> None:
    from .._native.outcome import ENGINES

    add = parser.add_argument_group("search").add_argument
    add("--engine", choices=ENGINES, default="auto", help="all give the same answer")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for each puzzle")
    add("--max-memory", type=size, metavar="SIZE", help="the memory limit, such as 512M or 2G")
    add("--threads", type=positive, metavar="N", help="the most threads that one search may use")


def limits(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `solve`."""
    return {name: getattr(args, name) for name in ("engine", "timeout", "max_memory", "threads")}


def why_unsolvable(puzzle: Puzzle, args: argparse.Namespace) -> str:
    from .._solving.analyze import analyze

    try:
        return analyze(puzzle, **limits(args))._why_unsolvable()
    except LimitExceeded:  # The proof stands, even if there is no room left to explain it.
        return "no key string finishes it"


def add_progress(parser: argparse.ArgumentParser) -> None:
    from argparse import BooleanOptionalAction

    parser.add_argument(
        "--progress",
        action=BooleanOptionalAction,
        help="show progress on standard error (by itself: at a terminal, after a second)",
    )


def shows_progress(args: argparse.Namespace) -> bool:
    return is_terminal(sys.stderr) if args.progress is None else bool(args.progress)


@contextmanager
def search_progress(args: argparse.Namespace) -> Iterator[ProgressOption]:
    """The ``progress=`` of one search."""
    if args.progress is None and is_terminal(sys.stderr):
        from .._base.progress import SearchBar

        with SearchBar(delay=1, leave=False) as bar:
            yield bar
    else:
        yield args.progress or None


def add_reading(parser: argparse.ArgumentParser) -> None:
    from .._formats.table import READERS

    add = parser.add_argument_group("reading").add_argument
    add(
        "--format", choices=sorted(READERS), help="the input's format (by itself: from the content)"
    )
    add("--height", type=positive, metavar="N", help="the rows of each grid in contest text")


def read_puzzles(args: argparse.Namespace, paths: Sequence[str]) -> list[Puzzle]:
    """Every puzzle of every file, all validated. ``-``, or no path at all, is standard input."""
    return [puzzle for _, puzzle in read_labelled(args, paths)]


def read_labelled(args: argparse.Namespace, paths: Sequence[str]) -> list[tuple[str, Puzzle]]:
    """`read_puzzles`, each with the words that start a message about it."""
    from .._formats.contest import DOUBLE_SPACED, looks_double_spaced
    from .._formats.documents import loads_all

    if not paths and is_terminal(sys.stdin):
        raise PuzzleError(NO_INPUT)
    found = []
    for path in paths or ["-"]:
        source = "standard input" if path == "-" else path
        with ErrorsAt(source):
            puzzles = loads_all(read_bytes(path), format=args.format, height=args.height)
        if not args.height and looks_double_spaced(puzzles):
            report(f"{source}: read as {len(puzzles)} puzzles. {DOUBLE_SPACED}")
        for number, puzzle in enumerate(puzzles, 1):
            label = f"{source}: puzzle {number}" if len(puzzles) > 1 else source
            found.append((f"{label} ({brief(puzzle.name)})" if puzzle.name else label, puzzle))
    return found


def read_bytes(path: str) -> bytes:
    from .._text.limits import read_limited

    if path != "-":
        with open(path, "rb") as stream:
            return read_limited(stream)
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return read_limited(sys.stdin.buffer)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def coloured(text: str, role: str, stream: TextIO) -> str:
    """``text`` in the colour of its role, where the stream is a terminal that wants colour."""
    # The old Windows console sets no TERM, and would print the codes as they are.
    terminal = os.environ.get("TERM", "dumb" if os.name == "nt" else "")
    if os.environ.get("NO_COLOR") or terminal == "dumb" or not is_terminal(stream):
        return text
    return f"\x1b[{COLOURS[role]}m{text}\x1b[0m"


def report(message: str, role: str | None = None) -> None:
    """One message on standard error. If that is closed too, the exit status must do."""
    if sys.stderr is not None:
        prefix = coloured("penguins:", role, sys.stderr) if role else "penguins:"
        try:
            print(prefix, message, file=sys.stderr, flush=True)
        except OSError:
            abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Give up on a stream: what it still holds would fail once more at exit, past all handlers."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
