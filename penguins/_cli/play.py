"""``penguins play``."""

import argparse
import os
import sys

from .._base.errors import PuzzleError
from .._experiments.generate import generate
from .._play.game import Game
from . import console, groups, inputs, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  penguins play\n  penguins play levels.txt --number 3"
    parser.add_argument("file", nargs="?", metavar="FILE", help="the puzzle (a new random one)")
    add_game(parser)


def add_game(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--number", type=options.positive, metavar="N", help="which puzzle of several, from 1")
    add(
        "--timeout",
        type=options.seconds,
        default=2.0,
        metavar="SECONDS",
        help="the time for each search, after which a hint is approximate (2)",
    )
    options.add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.file is None:
        why = "is for a puzzle from a file: name the file"
        groups.refuse(args, groups.READING, why)
        groups.refuse_flags(args, "--number", why)
    if not console.is_terminal(sys.stdin) or not console.is_terminal(sys.stdout):
        raise PuzzleError("play needs a terminal; `penguins hint FILE KEYS` works without one")
    try:
        from .._play.terminal import play
    except ImportError as error:
        raise ImportError(
            'playing needs the play extra: pip install ".[play]" in a clone of Penguins'
        ) from error
    if args.file is None:
        puzzle = next(
            generate("scatter", 1, seed=int.from_bytes(os.urandom(2)), size=8, density=0.3)
        )
    else:
        _, puzzle = inputs.read_one(args, "a game has one puzzle")
    game = Game(puzzle, timeout=args.timeout)
    print(play(game, puzzle.name or args.file), game.moves, sep="\n")
    return console.OK
