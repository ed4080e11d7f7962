"""Reading the puzzles that a command is given."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._formats.contest import DOUBLE_SPACED, looks_double_spaced
from .._formats.documents import loads_all
from .._model.puzzle import Puzzle
from .._native.alphabet import FLOOR, WALL
from . import console

if TYPE_CHECKING:
    import argparse

NO_INPUT = f"""\
no puzzle was given. Name a file, or send one to standard input:

  penguins solve puzzle.txt
  penguins < puzzle.txt

A puzzle is two grids of {FLOOR} (floor) and {WALL} (wall), side by side. To type or paste one,
give - as the file, and end with Ctrl-D (Ctrl-Z and Enter on Windows). See penguins --help."""


def maze_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords that every reader takes."""
    return {"legend": dict(args.legend or ()), "encoding": args.encoding, "shape": args.shape}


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
            data = console.read_bytes(path) if args.stdin is None else args.stdin
            puzzles = loads_all(data, format=args.format, height=args.height, **maze_options(args))
        if not args.height and looks_double_spaced(puzzles):
            console.report(f"{source}: read as {len(puzzles)} puzzles. {DOUBLE_SPACED}")
        for number, puzzle in enumerate(puzzles, 1):
            label = f"{source}: puzzle {number}" if len(puzzles) > 1 else source
            found.append((f"{label} ({brief(puzzle.name)})" if puzzle.name else label, puzzle))
    return found


def read_one(args: argparse.Namespace, why: str) -> tuple[str, Puzzle]:
    """The puzzle of ``args.file``, or the one of several that ``args.number`` chooses."""
    puzzles = read_labelled(args, [args.file] if args.file else [])
    number = args.number or 1
    if number > len(puzzles) or (len(puzzles) > 1 and not args.number):
        raise PuzzleError(
            f"{args.file or 'standard input'}: {why}; "
            f"choose it with --number, from 1 to {len(puzzles)}"
        )
    return puzzles[number - 1]
