"""``penguins analyze``."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .._base.errors import LimitExceeded
from .._model.base import BasePuzzle
from .._solving.analyze import analyze
from . import console, inputs, options

# The cheapest first, so that they are on the screen before a costly one meets a limit.
FIGURES = {
    "solo": "solo distances",
    "steps": "steps",
    "reason": "unsolvable",
    "solution_count": "shortest strings",
    "reachable_count": "reachable positions",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - or no file is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each puzzle")
    parser.epilog = "example:\n  penguins analyze puzzle.txt"
    options.add_progress(parser)
    options.add_reading(parser, ends=True)
    options.add_limits(parser)


def run(args: argparse.Namespace) -> int:
    status = console.OK
    puzzles = inputs.read_labelled(args, args.files)
    for label, puzzle in puzzles:
        if len(puzzles) > 1 and not args.json:
            print(label)
        record: dict[str, Any] = {"name": puzzle.name, "id": puzzle.id}
        try:
            with _unlimited_digits():
                for name, value in _figures(puzzle, args):
                    record[name] = value
                    if not args.json and (value is not None or name != "reason"):
                        print(f"{FIGURES[name]}: {_text(value)}", flush=True)
        except LimitExceeded as error:
            console.report(f"{label}: {error}", "error")
            status = console.LIMIT
        if args.json:
            with _unlimited_digits():
                print(json.dumps(record), flush=True)
        if record.get("reason"):
            status = max(status, console.UNSOLVABLE)
    return status


def _figures(puzzle: BasePuzzle, args: argparse.Namespace) -> Iterator[tuple[str, Any]]:
    analysis = analyze(puzzle, progress=args.progress, **options.limits(args))
    for name in FIGURES:
        yield name, getattr(analysis, name)


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_text, value))
    return "none" if value is None else str(value)


@contextmanager
def _unlimited_digits() -> Iterator[None]:
    """A count of strings may have more digits than Python prints by default."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
