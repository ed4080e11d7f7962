"""``penguins check``."""

import argparse
import json
import sys

from .._base.errors import PuzzleError
from .._solving.check import check
from .._solving.diagram import diagram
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
    answer = inputs.answer_text(args.answer, puzzle._keys)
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
