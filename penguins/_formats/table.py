"""The one list of formats. A new format is one module beside this one, and one row of FORMATS."""

from collections.abc import Callable
from typing import NamedTuple

from .._model.puzzle import Puzzle
from .._text.source import Source
from . import bwinf, contest, json_form, json_writer, single_maze


class Format(NamedTuple):
    """``read`` returns at least one puzzle, or raises a `PuzzleError` that names the line.

    ``write`` is given a puzzle and its number among several, or ``None`` if it stands alone.
    """

    name: str | None  # What format= calls it, if it can be asked for.
    recognises: Callable[[Source], bool]
    read: Callable[[Source], list[Puzzle]]
    write: Callable[[Puzzle, int | None], str] | None = None


# The first that recognises a text reads it. The last takes any text, and says what is wrong.
FORMATS = (
    Format("json", json_form.recognises, json_form.read, json_writer.write),
    Format("jsonl", json_form.recognises, json_form.read, json_writer.write_line),
    Format("bwinf", bwinf.recognises, bwinf.read),
    Format(None, single_maze.recognises, single_maze.read),
    Format("contest", lambda source: True, contest.read, contest.write),
)
READERS = {format.name: format.read for format in FORMATS if format.name}
WRITERS = {format.name: format.write for format in FORMATS if format.name and format.write}


def format_of(source: Source) -> Format:
    return next(format for format in FORMATS if format.recognises(source))
