"""The entry point: it picks the command, parses its arguments and reports what stops it."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from .._base.errors import LimitExceeded, PuzzleError
from .._base.version import __version__
from .common import BAD_INPUT, CLOSED_PIPE, COMMANDS, INTERRUPTED, LIMIT, abandon, report

OVERVIEW = """\
examples:
  penguins < puzzle.txt
  penguins solve --json --timeout 10 a.txt b.json
  printf '.. ..\\n.# ..\\n.. ..\\n' | penguins

commands (solve is the default; penguins COMMAND --help describes each):
{}

exit status: 0 all solved, 1 some unsolvable, 2 bad input or usage, 3 a limit was reached
"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and turn whatever stops it into a message and an exit status."""
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            _flush()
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
    named = bool(words) and words[0] in COMMANDS
    name = words.pop(0) if named else "solve"
    command = import_module(f"{__package__}.{name}")
    args = _parse(words, command, name if named else None) if words or named else _NoOptions()
    status: int = command.run(args)
    return status


class _NoOptions:
    """The arguments of a bare ``penguins``. Loading argparse takes longer than most searches."""

    engine = "auto"

    def __getattr__(self, _name: str) -> None:
        return None


def _parse(words: list[str], command: ModuleType, name: str | None) -> object:
    from argparse import ArgumentParser, RawDescriptionHelpFormatter

    parser = ArgumentParser(f"penguins {name or ''}".strip())
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument("--version", action="version", version=f"penguins {__version__}")
    if name:
        parser.description = f"{COMMANDS[name].capitalize()}."
    else:
        parser.description = "Solve puzzles in which one input moves many walkers."
        parser.usage = "%(prog)s [COMMAND] [OPTION ...] [FILE ...]"
        parser.epilog = OVERVIEW.format("\n".join(f"  {n:10}{s}" for n, s in COMMANDS.items()))
    command.configure(parser)
    args, left_over = parser.parse_known_args(words)
    # What is left over is a mistake, or files on both sides of an option.
    return parser.parse_intermixed_args(words) if left_over else args


def _flush() -> None:
    """Meet a closed pipe or a full disk here, rather than while Python shuts down."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
        raise
