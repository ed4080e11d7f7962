"""penguins hardest: a search for a puzzle with a long answer."""

import argparse

from .._base.errors import PuzzleError, counted
from .._experiments.hardest import DEFAULT_SECONDS, hardest
from .._formats.text_writer import why_not_contest_text
from . import console, groups, inputs, options
from .generate import add_output, write

EXAMPLES = f"""\
examples:
  penguins hardest --seconds 60 -o long.txt
  penguins hardest --start long.txt --tries 1000000 --seed 2 -o longer.txt

With no budget it runs for {DEFAULT_SECONDS} seconds. Ctrl-C ends it and keeps the best so far.
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    begin = parser.add_mutually_exclusive_group().add_argument
    begin(
        "--size", type=options.shape, metavar="HxW", help="begin from scratch at this size (20x20)"
    )
    begin("--start", metavar="FILE", help="begin from this puzzle, and keep its rules")
    add = parser.add_argument
    add("--seed", type=int, default=0, help="another seed gives another search (0)")
    add("--seconds", type=options.seconds, help="the budget in time")
    add(
        "--tries",
        type=options.positive,
        metavar="N",
        help="the budget in edits, for a repeatable run",
    )
    add(
        "--keep",
        type=options.position,
        action="append",
        metavar="ROW,COLUMN",
        help="a cell that may not change",
    )
    add("--symmetric", action="store_true", help="the right maze is the left one's mirror image")
    add("--progress", action=argparse.BooleanOptionalAction, help="show a bar (at a terminal)")
    add_output(parser)
    options.add_reading(parser)
    options.add_limits(parser)


def run(args: argparse.Namespace) -> int:
    if args.start is None:
        groups.refuse(args, groups.READING, "is for reading a puzzle to begin from: add --start")
    start, *others = [None] if args.start is None else inputs.read_puzzles(args, [args.start])
    if others:
        raise PuzzleError(f"{args.start} has {len(others) + 1} puzzles, but --start takes one")
    best = hardest(
        args.size,
        seed=args.seed,
        seconds=args.seconds,
        tries=args.tries,
        start=start,
        keep=args.keep or (),
        symmetric=args.symmetric,
        progress=options.shows_progress(args),
        **options.limits(args),
    )
    console.report(f"the longest answer found has {counted(best.steps, 'move')}")
    format = "json" if why_not_contest_text(best.puzzle) else None
    try:
        write([best.puzzle], args.output, args.to or format, several=False)
    except (OSError, PuzzleError):
        # A mistyped path must not cost the whole search.
        write([best.puzzle], "-", format, several=False)
        raise
    return console.OK
