"""`penguins draw`: save a picture or a step player."""

import argparse

from .._base.errors import PuzzleError
from .._model.drawable import Drawable
from .._render.saving import renderer
from .._render.scene import THEMES
from .._solving.analyze import analyze
from .._solving.answers import read_answer
from .._solving.replay import replay
from . import console, groups, inputs, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "examples:\n"
        "  penguins draw puzzle.txt -o answer.svg\n"
        "  penguins draw puzzle.txt --moves LUUR -o mine.html\n"
        "  ./mine < puzzle.txt | penguins draw puzzle.txt --moves - -o mine.gif\n\n"
        "An unsolvable puzzle is drawn without an answer, and the exit status is 1."
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="the puzzle (by default, or -: standard input)")
    add("-o", "--output", required=True, metavar="OUT", help=".svg, .png, .gif or .html (a player)")
    add("--number", type=options.positive, metavar="N", help="which puzzle of several, from 1")
    add("--theme", choices=THEMES, default="dark", help="light is for print and papers (dark)")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--moves", metavar="ANSWER", help="draw your own: keys, a file or -, as for check")
    instead("--unsolved", action="store_true", help="draw the puzzle alone")
    instead("--search", action="store_true", help="draw distances and the size of each level")
    instead("--maze", action="store_true", help="FILE is one maze, to draw as it is")
    options.add_reading(parser, ends=True)
    options.add_limits(parser, near=True)
    options.add_progress(parser)


def run(args: argparse.Namespace) -> int:
    renderer(args.output)  # Refuses a bad name before a long search rather than after it.
    _refuse_idle_flags(args)
    if args.maze:
        if args.file in (None, "-"):
            raise PuzzleError("--maze needs the name of a file")
        inputs.read_maze(args, args.file).save(args.output, theme=args.theme)
        return console.OK
    if args.moves == "-" and args.file in (None, "-"):
        raise PuzzleError("the puzzle and the answer cannot both be standard input")
    label, puzzle = inputs.read_one(args, "a picture shows one puzzle")
    thing: Drawable | None = puzzle
    if args.moves is not None:
        moves = read_answer(puzzle, inputs.answer_text(args.moves, puzzle._keys)).moves
        thing = puzzle if moves is None else replay(puzzle, moves)
    elif args.search:
        thing = analyze(puzzle, progress=args.progress, **options.limits(args))
    elif not args.unsolved:
        thing = options.solution_for(label, puzzle, args)
    if thing is None:
        puzzle.save(args.output, theme=args.theme)
        reason = options.why_unsolvable(puzzle, args)
        console.report(f"{label}: no solution, so the puzzle alone is drawn: {reason}")
        return console.UNSOLVABLE
    thing.save(args.output, theme=args.theme)
    return console.OK


def _refuse_idle_flags(args: argparse.Namespace) -> None:
    if args.search and options.is_near(args):
        raise PuzzleError("--search draws an exact search, and takes no --approximate or --effort")
    if args.maze:
        why = "is for puzzles, and does not go with --maze"
        groups.refuse_flags(args, "--number --format --height", why)
        if args.start_cell or args.goal_cell:
            raise PuzzleError(f"--{'start' if args.start_cell else 'goal'} {why}")
    if args.maze or args.unsolved or args.moves is not None:
        why = "is for a search, and --maze, --unsolved and --moves draw without one"
        groups.refuse(args, groups.SEARCH, why)
        groups.refuse_flags(args, "--progress", why)
