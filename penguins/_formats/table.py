"""The one list of formats. A new format is one module beside this one, and one row of FORMATS."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .._base.errors import PuzzleError, brief
from .._model.puzzle import Puzzle
from .._text.source import Source
from . import bwinf, json_form, json_writer, levels, reset


class Format(NamedTuple):
    """``read`` returns at least one puzzle, or raises a `PuzzleError` that names the line.

    ``write`` is given a puzzle and its number among several, or ``None`` if it stands alone.
    """

    read: Callable[[Source], list[Any]]
    recognises: Callable[[Source], bool] | None = None  # Without it, it must be asked for.
    write: Callable[[Any, int | None], str] | None = None
    is_drawn: bool = False  # Whether it is rows of cells, to which a legend and the like apply.


def _write_contest(puzzle: Puzzle, number: int | None) -> str:
    from .text_writer import write_contest  # Reading starts sooner without it.

    return write_contest(puzzle, number)


FORMATS = {
    "json": Format(json_form.read, json_form.recognises, json_writer.write),
    "jsonl": Format(json_form.read, None, json_writer.write_line),
    "bwinf": Format(bwinf.read, bwinf.recognises),
    "reset": Format(reset.read, None, reset.write),
    "contest": Format(partial(levels.read, only_dots=True), None, _write_contest, is_drawn=True),
}
WRITERS = {name: format.write for name, format in FORMATS.items() if format.write}


def format_of(source: Source, name: str | None) -> Format:
    """The format of that name, or else the one that the content shows."""
    if name is None:
        # What no format recognises is a drawing of mazes, and their reader says what is wrong.
        found = (each for each in FORMATS.values() if each.recognises and each.recognises(source))
        format = next(found, Format(levels.read, is_drawn=True))
        format = format._replace(read=partial(_read_as_guessed, format))
    elif name not in list(FORMATS):
        raise PuzzleError(f"format must be one of {', '.join(FORMATS)}, not {brief(name)}")
    elif source.picture:
        raise PuzzleError(f"this is a picture, but the format {name!r} was asked for")
    else:
        format = FORMATS[name]
    if source.has_ends and not format.is_drawn:
        raise PuzzleError("this format has its own starts and goals, so none can be given")
    return format


def _read_as_guessed(format: Format, source: Source) -> list[Any]:
    """The text of reset-word programs is never guessed, so an error has to point to it."""
    try:
        return format.read(source)
    except PuzzleError as error:
        if not reset.is_whole(source):
            raise
        # A maze of digits below its size is also a table, so its own fault comes first.
        opening = f"{error}. Or the" if format.is_drawn else "the"
        raise PuzzleError(
            f"{opening} numbers may be the table of a reset-word program, which is read only with "
            '--format reset (format="reset" in Python)'
        ) from None
