"""``penguins play``."""

import argparse
import os
import sys
from collections.abc import Iterator

from .._base.errors import PuzzleError
from .._base.extras import needing
from .._experiments.generate import generate
from .._model.base import BasePuzzle
from .._model.keys import keys_text
from .._play.game import Game
from .._render.saving import is_page
from .._render.scene import THEMES
from . import console, groups, inputs, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "examples:\n  penguins play\n  penguins play --size 12 --seed 7\n"
        "  penguins play levels.txt --number 3\n  penguins play puzzle.txt --save game.html"
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="the puzzle (a new random one)")
    parser.add_argument("--save", metavar="PAGE", help="write an .html page to play in a browser")
    parser.add_argument("--theme", choices=THEMES, help="of that page (dark)")
    add = groups.adder(parser, groups.SERIES)
    add("--size", type=options.shape, metavar="HxW", help="the height and width of each grid (8x8)")
    add("--seed", type=int, help="the same seed gives the same puzzles (a random one)")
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
    options.add_reading(parser, ends=True)


def run(args: argparse.Namespace) -> int:
    if args.file is None:
        why = "is for a puzzle from a file: name the file"
        groups.refuse(args, groups.READING, why)
        groups.refuse_flags(args, "--number", why)
    else:
        groups.refuse(args, groups.SERIES, "is for a random puzzle, and does not go with a file")
    if args.save is not None:
        return _save(args)
    groups.refuse_flags(args, "--theme", "is for a saved page: add --save")
    if not console.is_terminal(sys.stdin) or not console.is_terminal(sys.stdout):
        raise PuzzleError("play needs a terminal; --save and `penguins hint` work without one")
    with needing("play", "playing"):
        from .._play.terminal import play
    puzzles, is_endless = _puzzles(args), args.file is None
    puzzle = next(puzzles)
    while True:
        # A file's next puzzle is at hand, but a random one is made only when it is wanted.
        following = None if is_endless else next(puzzles, None)
        game = Game(puzzle, timeout=args.timeout)
        wants_next = play(game, puzzle.name or args.file, is_endless or following is not None)
        print(game._status_line(), keys_text(game.moves), sep="\n")
        if not wants_next:
            return console.OK
        puzzle = following or next(puzzles)


def _save(args: argparse.Namespace) -> int:
    if not is_page(args.save):
        raise PuzzleError(f"--save writes a page, so {args.save} must end in .html")
    puzzle = (
        inputs.read_one(args, "a page has one puzzle")[1] if args.file else next(_puzzles(args))
    )
    Game(puzzle, timeout=args.timeout).save(args.save, theme=args.theme or "dark")
    return console.OK


def _puzzles(args: argparse.Namespace) -> Iterator[BasePuzzle]:
    """The puzzle to play first, and those that follow it."""
    if args.file is None:
        seed = int.from_bytes(os.urandom(2)) if args.seed is None else args.seed
        return generate("scatter", None, seed=seed, size=args.size or 8, density=0.3)
    puzzles, number = inputs.read_puzzles(args, [args.file]), args.number or 1
    if number > len(puzzles):
        raise PuzzleError(f"{args.file}: choose a puzzle with --number, from 1 to {len(puzzles)}")
    return iter(puzzles[number - 1 :])
