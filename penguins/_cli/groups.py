"""Groups of flags. A command that has no use for a group refuses it, and so ignores no flag."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from .._base.errors import PuzzleError

# These are the headings in the help.
READING, SEARCH, SERIES = "reading", "search", "generated puzzles"


def adder(parser: ArgumentParser, title: str) -> Callable[..., None]:
    """The ``add_argument`` of a new group. A flag of it that is not given is ``None``."""
    group = parser.add_argument_group(title)
    actions: list[Action] = []
    parser.set_defaults(**{f"{title} flags": actions})

    def add(*names: str, **settings: Any) -> None:
        actions.append(group.add_argument(*names, default=None, **settings))

    return add


def refuse(args: Namespace, title: str, why: str) -> None:
    """Raise if a flag of that group was given. ``why`` follows its name in the message."""
    for action in getattr(args, f"{title} flags"):
        if getattr(args, action.dest) is not None:
            raise PuzzleError(f"{action.option_strings[-1]} {why}")


def refuse_flags(args: Namespace, flags: str, why: str) -> None:
    """The same for single flags, which are named with spaces between."""
    for flag in flags.split():
        if getattr(args, flag.removeprefix("--")):
            raise PuzzleError(f"{flag} {why}")
