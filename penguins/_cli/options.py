"""The options that several commands share, and what they mean for a search."""

import argparse
import re
import sys
from contextlib import suppress
from typing import Any

from .._base.errors import LimitExceeded, brief, counted
from .._formats.table import FORMATS
from .._model.base import BasePuzzle
from .._native.outcome import ENGINES
from .._native.search import Options
from .._solving.approximate import near_solution
from .._solving.solve import solve
from . import console, groups


def _expected(what: str, text: str) -> Exception:
    return argparse.ArgumentTypeError(f"expected {what}, not {brief(text)}")


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    with suppress(ValueError):
        if int(text) >= 1:
            return int(text)
    raise _expected("a whole number from 1", text)


def seconds(text: str) -> float:
    """An argparse type: a time."""
    with suppress(ValueError):
        if (value := float(text.removesuffix("s"))) >= 0:
            return value
    raise _expected("seconds, such as 10 or 0.5", text)


def size(text: str) -> int:
    """An argparse type: bytes, or K, M, G or T of them in powers of 1024."""
    number = text.strip().upper().removesuffix("IB").removesuffix("B")
    power = " KMGT".find(number[-1:] or "?")
    with suppress(ValueError, OverflowError):
        if (value := float(number[:-1]) * 1024**power if power > 0 else float(number)) >= 0:
            return int(value)
    raise _expected("a size, such as 512M or 2G", text)


def shape(text: str) -> tuple[int, int]:
    """An argparse type: a board's size."""
    if match := re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX\u00d7*, ]\s*(\d{1,9}))?\s*", text):
        return int(match[1]), int(match[2] or match[1])
    raise _expected("HEIGHTxWIDTH, such as 20x30", text)


def position(text: str) -> tuple[int, int]:
    """An argparse type: a cell's row and column."""
    if match := re.fullmatch(r"[\s(]*(-?\d{1,9})\s*,\s*(-?\d{1,9})[\s)]*", text):
        return int(match[1]), int(match[2])
    raise _expected("ROW,COLUMN from 0, such as 3,4", text)


def legend(text: str) -> list[tuple[str, str]]:
    """An argparse type: one or more C=MEANING. C is a colour or any character, even a comma."""
    entry = r"(#\w++|[A-Za-z]++(?:\([^)]*\))?|.)=([a-z+]++)[ ,]?"
    if not re.fullmatch(f"({entry})+", text):
        raise _expected("a character or colour and its meaning, such as m=start", text)
    return re.findall(entry, text)


def add_limits(parser: argparse.ArgumentParser, *, near: bool = False) -> None:
    """With ``near``, the command can also settle for a near-shortest string."""
    add = groups.adder(parser, groups.SEARCH)
    if near:
        add(
            "--approximate",
            action="store_true",
            help="take the best string found in 10 s or --timeout",
        )
        add("--effort", type=positive, metavar="N", help="the same, within N positions instead")
    engines = f"{', '.join(ENGINES)}: all give the same answer"
    add("--engine", choices=ENGINES, metavar="NAME", help=engines)
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for each puzzle")
    add("--max-memory", type=size, metavar="SIZE", help="the memory limit, such as 512M or 2G")
    add("--threads", type=positive, metavar="N", help="the most threads that one search may use")


def limits(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `solve`."""
    given = {name: getattr(args, name) for name in ("timeout", "max_memory", "threads")}
    return {"engine": args.engine or "auto", **given}


def is_near(args: argparse.Namespace) -> bool:
    return bool(args.approximate or args.effort)


def solution_for(label: str, puzzle: BasePuzzle, args: argparse.Namespace) -> Any:
    """Solve or approximate, as the options say. The bound goes to standard error."""
    try:
        if not is_near(args):
            return solve(puzzle, progress=args.progress, **limits(args))
        near = Options.checked(**limits(args)).near_in_bulk(args.effort)
        solution = near_solution(puzzle, None, near, args.progress)
    except LimitExceeded as error:
        advice = "" if is_near(args) else "; --approximate settles for a near-shortest string"
        raise LimitExceeded(f"{error}{advice}", error.lower_bound) from None
    if solution is not None:
        steps, bound = solution.steps, solution.lower_bound
        proof = "and none is shorter" if bound == steps else "not proved the shortest"
        console.report(f"{label}: {counted(steps, 'move')}, {proof}: the lower bound is {bound}")
    return solution


def why_unsolvable(puzzle: BasePuzzle, args: argparse.Namespace) -> str:
    from .._solving.analyze import analyze

    try:
        return analyze(puzzle, **limits(args))._why_unsolvable()
    except LimitExceeded:  # The proof stands, even if there is no room left to explain it.
        return "no key string finishes it"


def add_progress(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show progress on standard error (by default: at a terminal, if it takes long)",
    )


def shows_progress(args: argparse.Namespace) -> bool:
    return console.is_terminal(sys.stderr) if args.progress is None else bool(args.progress)


def add_reading(parser: argparse.ArgumentParser, *, ends: bool = False) -> None:
    """With ``ends``, the command takes --start and --goal. Others have a --start of their own."""
    add = groups.adder(parser, groups.READING)
    formats = sorted(FORMATS)
    add("--format", choices=formats, help="the input's format (by default: from the content)")
    add("--height", type=positive, metavar="N", help="the rows of each grid in contest text")
    add(
        "--legend",
        type=legend,
        action="extend",
        metavar="C=MEANING",
        help="what a character, or a picture's colour, means: wall, floor, ice, pit, hole, start "
        "or goal; + joins them",
    )
    add("--encoding", metavar="NAME", help="the text's encoding, such as shift_jis")
    add("--shape", type=shape, metavar="HxW", help="the rows and columns of a picture's blocks")
    parser.set_defaults(start_cell=None, goal_cell=None)
    for end in ("start", "goal") if ends else ():
        words = f"the {end} of a single maze, from 0; --{end}=-1,-1 is the last cell"
        add(f"--{end}", dest=f"{end}_cell", type=position, metavar="R,C", help=words)
