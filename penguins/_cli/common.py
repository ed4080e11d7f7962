"""What the commands share: their options, and the reading of puzzles."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from .._base.errors import ErrorsAt, LimitExceeded, PuzzleError, brief
from .._base.progress import SearchBar
from .._formats.contest import DOUBLE_SPACED, looks_double_spaced
from .._formats.documents import loads_all
from .._formats.table import READERS
from .._model.puzzle import Puzzle
from .._native.outcome import ENGINES
from .._native.search import ProgressOption
from . import console

if TYPE_CHECKING:
    import argparse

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
    return console.is_terminal(sys.stderr) if args.progress is None else bool(args.progress)


@contextmanager
def search_progress(args: argparse.Namespace) -> Iterator[ProgressOption]:
    """The ``progress=`` of one search."""
    if args.progress is None and console.is_terminal(sys.stderr):
        with SearchBar(delay=1, leave=False) as bar:
            yield bar
    else:
        yield args.progress or None


def add_reading(parser: argparse.ArgumentParser) -> None:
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
    if not paths and console.is_terminal(sys.stdin):
        raise PuzzleError(NO_INPUT)
    found = []
    for path in paths or ["-"]:
        source = "standard input" if path == "-" else path
        with ErrorsAt(source):
            data = getattr(args, "stdin", None)  # What the shortcut has read already.
            data = console.read_bytes(path) if data is None else data
            puzzles = loads_all(data, format=args.format, height=args.height)
        if not args.height and looks_double_spaced(puzzles):
            console.report(f"{source}: read as {len(puzzles)} puzzles. {DOUBLE_SPACED}")
        for number, puzzle in enumerate(puzzles, 1):
            label = f"{source}: puzzle {number}" if len(puzzles) > 1 else source
            found.append((f"{label} ({brief(puzzle.name)})" if puzzle.name else label, puzzle))
    return found
