"""``penguins check``."""

import argparse
import json
import os
import re
import sys

from .._base.errors import ErrorsAt, PuzzleError
from .._model.keys import Keys, are_keys
from .._native.alphabet import KEYS
from .._solving.check import check
from .._solving.diagram import diagram
from .._text.source import decode
from . import console, inputs, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("puzzle", metavar="PUZZLE", help="a file of one puzzle, or -")
    parser.add_argument(
        "answer", metavar="ANSWER", help="a file of keys or of contest output, -, or the keys"
    )
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.epilog = (
        "examples:\n  penguins check puzzle.txt LUUR\n"
        "  ./mine < puzzle.txt | penguins check puzzle.txt -\n\n"
        "exit status: 0 right, 1 wrong, 2 bad input or usage, 3 a limit was reached"
    )
    options.add_progress(parser)
    options.add_reading(parser, ends=True)
    options.add_limits(parser)


def run(args: argparse.Namespace) -> int:
    if args.puzzle == args.answer == "-":
        raise PuzzleError("the puzzle and the answer cannot both be standard input")
    puzzle, *more = inputs.read_puzzles(args, [args.puzzle])
    if more:
        raise PuzzleError(f"{args.puzzle}: there are {len(more) + 1} puzzles, but check takes one")
    answer = _answer(args.answer, puzzle._keys)
    verdict = check(puzzle, answer, progress=args.progress, **options.limits(args))
    if args.json:
        print(json.dumps({"correct": bool(verdict), **verdict._asdict(), "wasted": verdict.wasted}))
    elif verdict:
        print(console.coloured(verdict.message, "good", sys.stdout))
    else:
        print(console.coloured(f"{verdict.kind}:", "error", sys.stdout), verdict.message)
        if drawn := diagram(verdict):
            print(f"\n{drawn}")
    return console.OK if verdict else console.WRONG


def _answer(word: str, keys: Keys) -> str:
    # A word of capitals counts as keys even if one is wrong, so that the verdict can name that one.
    # Any other word, such as "out", is more likely the name of a file.
    is_like_keys = re.fullmatch(f"-1|[A-Z ]*|[{KEYS.lower()}]+", word)
    if (is_like_keys or (word != "-" and are_keys(word, keys))) and not os.path.lexists(word):
        return word
    with ErrorsAt(word):
        return decode(console.read_bytes(word))
