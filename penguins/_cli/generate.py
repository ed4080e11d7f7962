"""penguins generate: seeded random puzzles, and the options that other commands share with it."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .._base.errors import PuzzleError
from .._base.files import write_whole
from .._experiments.generate import KEEP, KINDS, generate
from .._experiments.stress import contest_input
from .._formats.documents import texts
from .._model.puzzle import Puzzle
from .._solving.solve import solve
from . import groups
from .console import OK
from .options import positive, shape

SETTINGS = ("size", "density", "start", "keep")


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
    if args.tests is None:
        write(series(args, count), args.output, args.to, several=count > 1)
    elif args.output != "-" or args.to == "json":
        raise PuzzleError(
            "--tests writes the contest's text into a folder, and takes no -o or --to"
        )
    else:
        _write_tests(series(args, count), count, args.tests)
    return OK


def _write_tests(puzzles: Iterable[Puzzle], count: int, folder: Path) -> None:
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
    add("--size", type=shape, metavar="HxW", help="the height and width of each grid (20x20)")
    add("--density", type=float, help="each cell's chance of a wall in scatter and ice (0.2)")
    add("--start", type=int, metavar="INDEX", help="the number of the first puzzle (0)")
    add("--keep", choices=KEEP, help="all is the unfiltered draw, with no bias (solvable)")


def settings(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `generate` that were given."""
    return {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}


def series(args: argparse.Namespace, count: int) -> Iterator[Puzzle]:
    if args.kind == "maze" and args.density is not None:
        raise PuzzleError("--density is for scatter and ice; the corridors of a maze have none")
    return generate(args.kind or "scatter", count, seed=args.seed or 0, **settings(args))


def add_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("writing").add_argument
    add("-o", "--output", default="-", metavar="FILE", help="in place of standard output")
    add("--to", choices=("contest", "json"), help="the format (json for a .json or .jsonl file)")


def write(puzzles: Iterable[Puzzle], output: str, format: str | None, *, several: bool) -> None:
    format = format or ("json" if output.lower().endswith((".json", ".jsonl")) else "contest")
    parts = texts(puzzles, format, several=several, limited=output != "-")
    if output == "-":
        sys.stdout.writelines(parts)
    else:
        write_whole(output, map(str.encode, parts))
