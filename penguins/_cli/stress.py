"""``penguins stress``."""

import argparse
import itertools
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from .._base.errors import PuzzleError, counted
from .._base.files import write_whole
from .._base.progress import bar
from .._experiments.generate import MAZE_KINDS
from .._experiments.mixture import mixture
from .._experiments.shrink import shrinking, walls
from .._experiments.stress import Trial, contest_input, shell_line, trial_of
from .._formats.text_writer import why_not_contest_text
from .._model.puzzle import Puzzle
from . import console, groups, inputs, options
from .generate import add_series, series, settings
from .signals import interrupted_by_any_signal

COUNT = 200


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION ...] -- PROGRAM [ARGUMENT ...]"
    parser.epilog = (
        "examples:\n  penguins stress -- ./a.out\n"
        "  penguins stress --files tests/*.in -- ./a.out\n"
        "  penguins stress --kind maze --count 1000 --timeout 5 -- python3 mine.py\n\n"
        "exit status: 0 no failure, 1 a failure was found, 2 bad usage"
    )
    add = parser.add_argument
    add("command", nargs="+", metavar="PROGRAM", help="reads one puzzle, and prints its answer")
    add(
        "--timeout",
        type=options.seconds,
        default=5.0,
        metavar="SECONDS",
        help="the program's time limit for each puzzle (5)",
    )
    add(
        "-o",
        "--output",
        type=Path,
        default="failure.txt",
        metavar="FILE",
        help="where the failure is saved; a number is added if the name is taken (failure.txt)",
    )
    add("--strict", action="store_true", help="ask for the whole contest output, not just keys")
    add("--all", action="store_true", help="go on after a failure, and print the score")
    add("--json", action="store_true", help="print a line of JSON for each puzzle")
    add("--kind", choices=MAZE_KINDS, help="of generated puzzles (a mixture)")
    add(
        "--files",
        nargs="+",
        action="extend",
        metavar="FILE",
        help="your own puzzles in place of generated ones",
    )
    add_series(parser, COUNT)
    options.add_progress(parser)
    options.add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if not args.timeout:
        raise PuzzleError("--timeout must be more than 0 seconds")
    if args.output.is_dir() or not args.output.parent.is_dir():
        raise PuzzleError(f"--output must name a file in a folder that exists, not {args.output}")
    own = list(_own_puzzles(args)) if args.files else []
    count = len(own) or args.count or COUNT
    kinds: Counter[str] = Counter()
    with interrupted_by_any_signal():
        puzzles = own or _generated(args, count)
        try:
            if failure := _first_failure(args, puzzles, count, kinds):
                _shrink_and_report(args, *failure)
        finally:
            if args.all and kinds:
                _say(args, _score(kinds))
    if not failure and not args.all:
        _say(args, f"no failure in {counted(count, 'puzzle')}", "good")
    return console.WRONG if failure else console.OK


def _first_failure(
    args: argparse.Namespace, puzzles: Iterable[Puzzle], count: int, kinds: Counter[str]
) -> tuple[Puzzle, Trial] | None:
    """Try the puzzles, report on them, and count how each turned out in ``kinds``."""
    first = None
    with _bar(args, total=count, unit=" puzzles") as meter:
        for puzzle in puzzles:
            trial = _trial(args, puzzle)
            kinds[trial.kind] += 1
            if args.json:
                meter.clear()
                print(json.dumps(_line(puzzle, trial)), flush=True)
            elif not trial.passed:
                meter.clear()
                print(f"{puzzle.name} fails: {trial.kind}: {trial.message}", flush=True)
            meter.update()
            if not trial.passed:
                first = first or (puzzle, trial)
                if not args.all:
                    break
    return first


def _line(puzzle: Puzzle, trial: Trial) -> dict[str, Any]:
    verdict = trial.verdict
    return {
        "name": puzzle.name,
        "id": puzzle.id,
        "correct": trial.passed,
        "kind": trial.kind,
        "index": None if verdict is None else verdict.index,
        "message": trial.message,
        "wasted": None if verdict is None else verdict.wasted,
        "answer": None if verdict is None else verdict._answer_text,
        "seconds": round(trial.seconds, 6),
    }


def _score(kinds: Counter[str]) -> str:
    score = f"passed {kinds['correct']} of {counted(kinds.total(), 'puzzle')}"
    faults = [f"{number} {kind}" for kind, number in kinds.most_common() if kind != "correct"]
    return f"{score} ({', '.join(faults)})" if faults else score


def _say(args: argparse.Namespace, text: str, role: str | None = None) -> None:
    """Print for a person to read. With --json, standard output holds nothing but JSON."""
    if stream := sys.stderr if args.json else sys.stdout:
        print(console.coloured(text, role, stream) if role else text, file=stream, flush=True)


def _own_puzzles(args: argparse.Namespace) -> Iterator[Puzzle]:
    why = "is for generated puzzles, and does not go with --files"
    groups.refuse_flags(args, "--kind", why)
    groups.refuse(args, groups.SERIES, why)
    for name, puzzle in inputs.read_labelled(args, args.files):
        if reason := why_not_contest_text(puzzle):
            raise PuzzleError(
                f"{name} cannot be given to a program as the contest's input: {reason}"
            )
        yield Puzzle(cast(Puzzle, puzzle).penguins, name=name)


def _generated(args: argparse.Namespace, count: int) -> Iterator[Puzzle]:
    groups.refuse(args, groups.READING, "is for reading your own puzzles: add --files")
    if args.kind or args.density is not None:
        return series(args, count)
    return mixture(count, args.seed or 0, **settings(args))


def _trial(args: argparse.Namespace, puzzle: Puzzle) -> Trial:
    try:
        return trial_of(args.command, puzzle, args.timeout, strict=args.strict)
    except OSError as error:
        program, advice = args.command[0], ""
        if os.path.isfile(program):
            advice = "; give a compiled program with its path (./a.out), or a script after its "
            advice += "interpreter (python3 mine.py)"
        raise PuzzleError(f"cannot start {program!r}: {error.strerror}{advice}") from None


def _shrink_and_report(args: argparse.Namespace, first: Puzzle, failure: Trial) -> None:
    path = _save_under_free_name(args.output, first)
    best, how = first, "partly shrunk"

    def fails_alike(puzzle: Puzzle) -> bool:
        """A failure of another kind is likely another bug, and would hide the first."""
        meter.update()
        nonlocal best, failure
        trial = _trial(args, puzzle)
        if trial.kind != failure.kind:
            return False
        best, failure = puzzle, trial
        return True

    try:
        _say(args, f"shrinking {first.name}; Ctrl-C keeps the smallest so far")
        with _bar(args, unit=" runs") as meter:
            for smaller in shrinking(first, fails_alike):
                write_whole(path, [contest_input(smaller)])
        how = "shrunk"
    finally:
        write_whole(path, [contest_input(best)])
        _say(args, f"\n{failure.report()}\n")
        _say(args, f"saved in {path}, {how} (walls: {len(walls(first))} to {len(walls(best))})")
        _say(args, f"to see it again:\n  {_reproduction(args.command, path, best, failure.kind)}")


def _reproduction(command: list[str], path: Path, puzzle: Puzzle, kind: str) -> str:
    file = shell_line([os.path.join(os.curdir, path) if str(path)[0] == "-" else str(path)])
    line = f"{shell_line(command)} < {file}"
    if kind in ("crash", "hang", "incomplete"):  # There is no wrong answer to check.
        return line
    height = puzzle.penguins[0].maze.shape[0]
    option = "" if height == 20 else f" --height {height}"  # Some sizes are ambiguous without it.
    return f"{line} | penguins check{option} {file} -"


def _save_under_free_name(wanted: Path, puzzle: Puzzle) -> Path:
    path, numbers = wanted, itertools.count(2)
    while True:
        with suppress(FileExistsError), open(path, "xb") as stream:
            stream.write(contest_input(puzzle))
            return path
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")


def _bar(args: argparse.Namespace, **settings: Any) -> Any:
    shown = options.shows_progress(args)
    return bar(disable=not shown, delay=0 if args.progress else 1, leave=False, **settings)
