"""Reading the puzzles that a command is given."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._formats.documents import looks_double_spaced
from .._formats.table import format_of
from .._model.base import BasePuzzle
from .._model.keys import Keys, are_keys
from .._model.maze import Maze
from .._native.alphabet import FLOOR, KEYS, WALL
from .._text import mazes
from .._text.contest import DOUBLE_SPACED
from .._text.source import Source, decode, source_of
from . import console, groups

if TYPE_CHECKING:
    import argparse
import os
import re

NO_INPUT = f"""\
no puzzle was given. Name a file, or send one to standard input:

  penguins solve puzzle.txt
  penguins < puzzle.txt

A puzzle is two grids of {FLOOR} (floor) and {WALL} (wall), side by side. To type or paste one,
give - as the file, and end with Ctrl-D (Ctrl-Z and Enter on Windows). See penguins --help."""

_PURPOSES = {"--shape": "a picture", "--encoding": "text"}
_PURPOSES |= dict.fromkeys(("--legend", "--height"), "a drawn maze")


def _source(args: argparse.Namespace, data: bytes) -> Source:
    legend, ends = dict(args.legend or ()), (args.start_cell, args.goal_cell)
    return source_of(data, args.height, legend, args.encoding, args.shape, *ends)


def _flags_for(source: Source, is_drawn: bool) -> set[str]:
    """The flags that can change how that file is read."""
    flags = {"--shape"} if source.picture else {"--encoding"}
    return flags | {"--legend", "--height"} if is_drawn else flags


def _refuse_other_flags(args: argparse.Namespace, used: set[str]) -> None:
    for flag, purpose in _PURPOSES.items():
        if flag not in used:
            groups.refuse_flags(args, flag, f"is for {purpose}, and there is none in the input")


def read_maze(args: argparse.Namespace, path: str) -> Maze:
    with ErrorsAt(path):
        source = _source(args, console.read_bytes(path))
        (plan,) = mazes.read_one(source).plans
    _refuse_other_flags(args, _flags_for(source, is_drawn=True))
    return Maze._trusted(plan.rows(), plan.fences)


def read_puzzles(args: argparse.Namespace, paths: Sequence[str]) -> list[Any]:
    """Every puzzle of every file, all validated. ``-``, or no path at all, is standard input."""
    return [puzzle for _, puzzle in read_labelled(args, paths)]


def read_labelled(args: argparse.Namespace, paths: Sequence[str]) -> list[tuple[str, BasePuzzle]]:
    """`read_puzzles`, each with the words that start a message about it."""
    return [labelled for of_file in read_each(args, paths) for labelled in of_file]


def read_each(args: argparse.Namespace, paths: Sequence[str]) -> list[list[tuple[str, BasePuzzle]]]:
    """The same, file by file. A flag need be of use for only one of them."""
    if not paths and console.is_terminal(sys.stdin):
        raise PuzzleError(NO_INPUT)
    found: list[list[tuple[str, BasePuzzle]]] = []
    used: set[str] = set()
    for path in paths or ["-"]:
        source = "standard input" if path == "-" else path
        with ErrorsAt(source):
            data = console.read_bytes(path) if args.stdin is None else args.stdin
            content = _source(args, data)
            format = format_of(content, args.format)
            puzzles = format.read(content)
        used |= _flags_for(content, format.is_drawn)
        if not args.height and looks_double_spaced(puzzles):
            console.report(f"{source}: read as {len(puzzles)} puzzles. {DOUBLE_SPACED}")
        found.append([])
        for number, puzzle in enumerate(puzzles, 1):
            label = f"{source}: puzzle {number}" if len(puzzles) > 1 else source
            found[-1].append((f"{label} ({brief(puzzle.name)})" if puzzle.name else label, puzzle))
    _refuse_other_flags(args, used)
    return found


def read_one(args: argparse.Namespace, why: str) -> tuple[str, BasePuzzle]:
    """The puzzle of ``args.file``, or the one of several that ``args.number`` chooses."""
    puzzles = read_labelled(args, [args.file] if args.file else [])
    number = args.number or 1
    if number > len(puzzles) or (len(puzzles) > 1 and not args.number):
        raise PuzzleError(
            f"{args.file or 'standard input'}: {why}; "
            f"choose it with --number, from 1 to {len(puzzles)}"
        )
    return puzzles[number - 1]


def answer_text(word: str, keys: Keys) -> str:
    """The text of an answer that is given as a file, as ``-`` or as the keys themselves."""
    # A word that looks like keys counts as such even if one is wrong, so that the message can
    # name that one. Any other word, such as "out", is more likely the name of a file.
    is_mostly_keys = word.isalpha() and 2 * sum(map(word.count, KEYS)) > len(word)
    is_like_keys = is_mostly_keys or re.fullmatch(f"-1|[A-Z ]*|[{KEYS.lower()}]+", word)
    if (is_like_keys or (word != "-" and are_keys(word, keys))) and not os.path.lexists(word):
        return word
    with ErrorsAt(word):
        return decode(console.read_bytes(word))
