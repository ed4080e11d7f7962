"""penguins batch: many puzzles into a file of records."""

import argparse
import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from .._base.errors import PuzzleError, brief
from .._experiments.generate import KINDS
from .._experiments.records import batch, with_file_origin
from .._model.base import BasePuzzle
from . import console, groups, inputs, options
from .generate import add_series, series

COUNT = 1000
EXAMPLES = """\
examples:
  penguins batch --kind scatter --count 100000 --density 0.3 --keep all -o sweep.jsonl
  penguins batch a.txt b.json --tag source=contest -o sweep.jsonl

Run the same command again to resume. Unsolvable puzzles are results like any other:
the exit status is 0, or 3 if a search of this run reached a limit.
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="puzzles to solve (by default: standard input)")
    add("--kind", choices=KINDS, help="solve generated puzzles in place of files")
    add("-o", "--output", required=True, metavar="FILE", help="the records to make or go on with")
    add("--tag", type=tag, action="append", metavar="NAME=VALUE", help="add this to each record")
    add("--workers", type=options.positive, metavar="N", help="threads (one for each core)")
    add("--progress", action=argparse.BooleanOptionalAction, help="show a bar (at a terminal)")
    add_series(parser, COUNT)
    options.add_reading(parser)
    options.add_limits(parser, near=True)


def tag(text: str) -> tuple[str, Any]:
    """An argparse type. A value becomes a number only if it prints the same, so 1.10 stays text."""
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {brief(text)}")
    with suppress(ValueError, RecursionError):
        number = json.loads(value)
        if isinstance(number, int | float) and json.dumps(number, allow_nan=False) == value:
            return name, number
    return name, value


def run(args: argparse.Namespace) -> int:
    if args.output == "-":
        raise PuzzleError("records go to a file, so that a run can resume: name one after -o")
    counts = batch(
        _puzzles(args),
        args.output,
        tags=_tags(args.tag or ()),
        approximate=options.is_near(args),
        effort=args.effort,
        workers=args.workers,
        progress=options.shows_progress(args),
        **options.limits(args),
    )
    near = f"{counts['approximate']:,} approximate, " if options.is_near(args) else ""
    console.report(
        f"{args.output}: {counts['solved']:,} solved, {near}{counts['unsolvable']:,} unsolvable, "
        f"{counts['limit']:,} reached a limit, {counts['skipped']:,} recorded before"
    )
    if counts["limit"] and not near:
        console.report("--approximate settles for a near-shortest string where a limit is reached")
    return console.LIMIT if counts["limit"] else console.OK


def _tags(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    tags: dict[str, Any] = {}
    for name, value in pairs:
        if tags.setdefault(name, value) != value:
            raise PuzzleError(f"--tag gives {brief(name)} two values, and a record holds one")
    return tags


def _puzzles(args: argparse.Namespace) -> Iterable[BasePuzzle]:
    if args.kind and args.files:
        raise PuzzleError("give files or --kind, not both; two runs may share one file of records")
    if args.kind:
        groups.refuse(args, groups.READING, "is for files, and does not go with --kind")
        return series(args, args.count or COUNT)
    groups.refuse(args, groups.SERIES, "is for generated puzzles: add --kind in place of files")
    puzzles: list[BasePuzzle] = []
    for file, found in zip(args.files or ["-"], inputs.read_each(args, args.files), strict=True):
        puzzles += with_file_origin((puzzle for _, puzzle in found), file, args.output)
    return puzzles
