"""penguins generate: seeded random puzzles, and the options that other commands share with it."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .._base.errors import PuzzleError
from .._base.files import write_whole
from .._experiments.generate import KEEP, KINDS, MAZE_KINDS, generate
from .._experiments.stress import contest_input
from .._formats.documents import texts
from .._model.base import BasePuzzle
from .._solving.solve import solve
from . import groups
from .console import OK
from .options import positive, shape

SETTINGS = ("size", "density", "start", "keep", "keys")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  penguins generate maze --count 10 --seed 1 --size 12x30 -o ten.txt"
    parser.add_argument("kind", nargs="?", choices=KINDS, default="scatter")
    add_series(parser, count=1)
    add_output(parser)
    parser.add_argument(
        "--tests", type=Path, metavar="FOLDER", help="write 1.in, 1.out and so on, for a judge"
    )


def run(args: argparse.Namespace) -> int:
    count = args.count or 1
    is_maze = args.kind in MAZE_KINDS
    if args.tests is None:
        write(
            series(args, count),
            args.output,
            args.to or (None if is_maze else "json"),
            several=count > 1,
        )
    elif not is_maze:
        raise PuzzleError("--tests writes the contest's text, which has no automata")
    elif args.output != "-" or args.to not in (None, "contest"):
        raise PuzzleError(
            "--tests writes the contest's text into a folder, and takes no -o or --to"
        )
    else:
        _write_tests(series(args, count), count, args.tests)
    return OK


def _write_tests(puzzles: Iterable[Any], count: int, folder: Path) -> None:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if re.fullmatch(r"[1-9][0-9]*\.(in|out)", path.name) and int(path.stem) <= count:
            raise PuzzleError(f"{path} exists already, so nothing was written")
    for number, puzzle in enumerate(puzzles, 1):
        answer = f"{solve(puzzle) or -1}\n".encode()
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / f"{number}.in", [contest_input(puzzle)])
        write_whole(folder / f"{number}.out", [answer])


def add_series(parser: argparse.ArgumentParser, count: int) -> None:
    add = groups.adder(parser, groups.SERIES)
    add("-n", "--count", type=positive, metavar="N", help=f"how many ({count})")
    add("--seed", type=int, help="another seed gives other puzzles (0)")
    add("--size", type=shape, metavar="HxW", help="of each grid, or N states of an automaton (20)")
    add("--density", type=float, help="each cell's chance of a wall in scatter and ice (0.2)")
    add("--keys", type=positive, metavar="N", help="of each automaton (2)")
    add("--start", type=int, metavar="INDEX", help="the number of the first puzzle (0)")
    add("--keep", choices=KEEP, help="all is the unfiltered draw, with no bias (solvable)")


def settings(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `generate` that were given."""
    return {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}


def series(args: argparse.Namespace, count: int) -> Iterator[Any]:
    if args.kind in ("maze", "automaton") and args.density is not None:
        raise PuzzleError(f"--density is for scatter and ice; the kind {args.kind} has none")
    if args.kind != "automaton" and args.keys is not None:
        raise PuzzleError("--keys is for the kind automaton; a maze always has four")
    return generate(args.kind or "scatter", count, seed=args.seed or 0, **settings(args))


def add_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("writing").add_argument
    add("-o", "--output", default="-", metavar="FILE", help="in place of standard output")
    add(
        "--to",
        choices=("contest", "json", "reset"),
        help="the format (json for a .json file or automata)",
    )


def write(puzzles: Iterable[BasePuzzle], output: str, format: str | None, *, several: bool) -> None:
    format = format or ("json" if output.lower().endswith((".json", ".jsonl")) else "contest")
    parts = texts(puzzles, format, several=several, limited=output != "-")
    if output == "-":
        sys.stdout.writelines(parts)
    else:
        write_whole(output, map(str.encode, parts))
