"""``penguins solve``."""

import argparse
import os

from .._base.errors import LimitExceeded, PuzzleError
from .._model.base import BasePuzzle
from .._model.keys import keys_text
from .._solving.solution import BaseSolution
from . import console, inputs, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - or no file is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each puzzle")
    parser.epilog = parser.epilog or "example:\n  penguins solve --timeout 10 puzzle.txt"
    options.add_progress(parser)
    options.add_reading(parser, ends=True)
    options.add_limits(parser, near=True)


def run(args: argparse.Namespace) -> int:
    if args.files:
        _catch_mistyped_command(args.files[0])
    status = console.OK
    solution = None
    for label, puzzle in inputs.read_labelled(args, args.files):
        if solution and solution._was_interrupted:
            return console.INTERRUPTED
        try:
            solution = options.solution_for(label, puzzle, args)
        except LimitExceeded as error:
            if not args.json:
                # The text has no way to mark a missing answer, so later ones would be miscounted.
                raise LimitExceeded(f"{label}: {error}") from None
            _print_json(args, puzzle, "limit", None, str(error), error.lower_bound)
            console.report(f"{label}: {error}", "error")
            status = console.LIMIT
            continue
        reason = None if solution else options.why_unsolvable(puzzle, args)
        if args.json:
            bound = solution.lower_bound if solution else None
            found = "solved" if solution and bound == solution.steps else "approximate"
            _print_json(args, puzzle, found if solution else "unsolvable", solution, reason, bound)
        else:
            print(console.marked(solution._output()) if solution else -1, flush=True)
        if reason:
            console.report(f"{label}: unsolvable: {reason}")
            status = max(status, console.UNSOLVABLE)
    return status


def _catch_mistyped_command(word: str) -> None:
    if word.isalpha() and not os.path.lexists(word):
        from difflib import get_close_matches

        for command in get_close_matches(word, console.COMMANDS, n=1):
            raise PuzzleError(f"{word}: no such file. Did you mean `penguins {command} ...`?")


def _print_json(
    args: argparse.Namespace,
    puzzle: BasePuzzle,
    status: str,
    solution: BaseSolution | None,
    reason: str | None,
    lower_bound: int | None,
) -> None:
    import json

    record = {
        "name": puzzle.name,
        "id": puzzle.id,
        "status": status,
        "steps": solution and solution.steps,
        "moves": solution and keys_text(solution.moves),
        "grids": solution and solution.grids,
        "reason": reason,
        "stats": solution.stats._asdict() if solution else None,
    }
    if options.is_near(args):
        record["lower_bound"] = lower_bound
    print(json.dumps(record), flush=True)
