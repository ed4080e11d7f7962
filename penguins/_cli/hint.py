"""``penguins hint``."""

import argparse

from .._model.keys import keys_in
from .._play import words
from .._play.game import Game
from .._solving.check import loss_text
from . import console, inputs
from .play import add_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "example:\n  penguins hint puzzle.txt LU\n\n"
        "exit status: 0 a hint or a finish, 1 no way on, 2 bad input or usage, 3 no string in time"
    )
    parser.add_argument("file", metavar="FILE", help="the puzzle, or -")
    parser.add_argument("keys", nargs="?", default="", metavar="KEYS", help="those played so far")
    add_game(parser)


def run(args: argparse.Namespace) -> int:
    _, puzzle = inputs.read_one(args, "a hint is for one puzzle")
    game = Game(puzzle, timeout=args.timeout)
    game.press(keys_in(args.keys.upper() if puzzle._has_mazes else args.keys, puzzle._keys))
    rest, is_exact = game._rest()
    print(loss_text(game._replay()) if game.lost else words.hint(rest, is_exact, {}))
    return console.UNSOLVABLE if rest is None else console.OK
