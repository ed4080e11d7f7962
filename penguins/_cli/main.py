"""The entry point: it picks the command, parses its arguments and reports what stops it."""

import gc
import io
import os
import sys

from .._base.errors import ErrorsAt, LimitExceeded, PuzzleError
from . import console, shortcut
from .console import BAD_INPUT, CLOSED_PIPE, COMMANDS, INTERRUPTED, LIMIT, OK, abandon, report

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence
    from types import ModuleType

OVERVIEW = """\
Solve puzzles in which one input moves many walkers.

commands:
{}
  help      describe a command and its options, as in: penguins help check

examples:
  penguins < puzzle.txt
  penguins solve --json --timeout 10 a.txt b.json
  printf '.. ..\\n.# ..\\n.. ..\\n' | penguins

With no command it solves, and takes what follows.
"""
STATUSES = (
    "exit status: 0 all solved, 1 some unsolvable, 2 bad input or usage, 3 a limit was reached"
)


def main(argv: "Sequence[str] | None" = None) -> int:
    """Run one command, and turn whatever stops it into a message and an exit status."""
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            _flush()
            if argv is None:
                gc.freeze()  # The process is about to end, so skip Python's last collection.
    except BrokenPipeError:
        return CLOSED_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except (LimitExceeded, MemoryError) as error:
        report(str(error) or "memory ran out", "error")
        return LIMIT
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        report(f"{place}{error.strerror or error}", "error")
        return BAD_INPUT
    except (PuzzleError, ImportError) as error:
        report(str(error), "error")
        return BAD_INPUT


def _run(words: list[str]) -> int:
    if sys.stdout is None:
        raise OSError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A title may hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if words[:1] == ["help"]:
        words = _asking_for_help(words[1:])
    data = stdin = None
    if not words and not console.is_terminal(sys.stdin):
        with ErrorsAt("standard input"):
            data = stdin = console.read_bytes("-")
    elif len(words) == 1 and _is_small_file(words[0]):
        data = console.read_bytes(words[0])
    if data and (answer := shortcut.answer(data)):
        print(console.marked(answer))
        return OK

    from importlib import import_module

    name = words.pop(0) if words and words[0] in COMMANDS else None
    command = import_module(f"{__package__}.{name or 'solve'}")
    args = _parse(words, command, name)
    args.stdin = stdin  # It cannot be read a second time.
    status: int = command.run(args)
    return status


def _asking_for_help(topics: list[str]) -> list[str]:
    """The words that mean the same as ``penguins help`` with these after it."""
    if not topics or topics[0] in ("help", "-h", "--help"):
        return ["--help"]
    if topics[0] not in COMMANDS:
        raise PuzzleError(f"{topics[0]!r} is no command: they are {', '.join(COMMANDS)}")
    return [topics[0], "--help"]


def _is_small_file(word: str) -> bool:
    named = word not in COMMANDS and not word.startswith("-")
    return named and os.path.isfile(word) and os.path.getsize(word) <= shortcut.MAX_BYTES


def _parse(words: list[str], command: "ModuleType", name: str | None) -> "Namespace":
    from argparse import ArgumentParser, RawDescriptionHelpFormatter

    from .._base.version import __version__

    parser = ArgumentParser(f"penguins {name or ''}".strip(), add_help=False)
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument("-h", "--help", action="help", help="show this help and exit")
    parser.add_argument("--version", action="version", version=f"penguins {__version__}")
    if name:
        parser.description = f"{COMMANDS[name].capitalize()}."
    else:
        commands = "\n".join(f"  {word:10}{does}" for word, does in COMMANDS.items())
        parser.description, parser.epilog = OVERVIEW.format(commands), STATUSES
        parser.usage = "%(prog)s [COMMAND] [OPTION ...] [FILE ...]"
    command.configure(parser)
    args, left_over = parser.parse_known_args(words)
    # What is left over is a mistake, or files on both sides of an option.
    return parser.parse_intermixed_args(words) if left_over else args


def _flush() -> None:
    """Flush now, so that a closed pipe or a full disk raises where `main` can report it."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
        raise
