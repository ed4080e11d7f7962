"""`load`, `dump` and their kin. A format's module is imported only when it is met."""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import TypeAlias

from .._base.errors import PuzzleError, brief
from .._model.puzzle import Puzzle
from .._text.decoding import DOUBLE_SPACED, check_extent, content, from_file, is_json

# The module that reads each format.
FORMATS = {"contest": "contest", "json": "json_form", "jsonl": "json_form", "bwinf": "bwinf"}

Path: TypeAlias = str | os.PathLike[str]


def load(path: Path, *, format: str | None = None, height: int | None = None) -> Puzzle:
    """Read the one puzzle of a file. The options are those of `loads_all`."""
    return from_file(path, lambda data: loads(data, format=format, height=height))


def load_all(path: Path, *, format: str | None = None, height: int | None = None) -> list[Puzzle]:
    """Read every puzzle of a file. The options are those of `loads_all`."""
    return from_file(path, lambda data: loads_all(data, format=format, height=height))


def loads(text: str | bytes, *, format: str | None = None, height: int | None = None) -> Puzzle:
    r"""Read the one puzzle of a text. The options are those of `loads_all`.

    >>> loads("Level 1\n.. ..\n.# ..\n.. ..")
    <Puzzle 'Level 1': 2 penguins in 3x2>
    """
    puzzles = loads_all(text, format=format, height=height)
    if len(puzzles) > 1:
        raise PuzzleError(
            f"there are {len(puzzles)} puzzles, not one: load_all and loads_all read several"
            + (f". {DOUBLE_SPACED}" if looks_double_spaced(puzzles) else "")
        )
    return puzzles[0]


def looks_double_spaced(puzzles: list[Puzzle]) -> bool:
    """Whether they are untitled mirrored puzzles of one row, which nobody needs solved."""
    return len(puzzles) > 1 and all(
        p.penguins[0].maze.shape[0] == 1 and not p.name and p._is_mirrored for p in puzzles[1:]
    )


def loads_all(
    text: str | bytes, *, format: str | None = None, height: int | None = None
) -> list[Puzzle]:
    """Read every puzzle of a text.

    ``format`` is ``"contest"``, ``"json"``, ``"jsonl"`` or ``"bwinf"``, and is otherwise recognised
    from the content. ``height`` gives each grid of contest text that many rows.
    """
    if format is not None and format not in list(FORMATS):
        raise PuzzleError(f"format must be one of {', '.join(FORMATS)}, not {brief(format)}")
    if height is not None and (not hasattr(height, "__index__") or height < 1):
        raise PuzzleError(f"height must be a whole number from 1, not {brief(height)}")
    text = content(text)
    format = format or _recognise(text)
    read: Callable[..., list[Puzzle]] = import_module(f"{__package__}.{FORMATS[format]}").read
    return read(text, height) if format == "contest" else read(text)


def _recognise(text: str) -> str:
    if text.isascii() and not text.encode().translate(None, b"0123456789 \t\n"):
        return "bwinf"
    if is_json(text):
        return "json"
    from .._text import grid, movingai

    if movingai.is_map(text):
        raise PuzzleError(
            "line 1: this is a MovingAI map, a maze with no start or goal: Maze.load reads it"
        )
    # A damaged BwInf file is still best explained by the reader of that format.
    digits, spaces = (sum(map(text.count, letters)) for letters in ("0123456789", " \t\n"))
    if 2 * digits > len(text) - spaces and not any(map(grid.is_row, text.split("\n"))):
        return "bwinf"
    return "contest"


def dumps(puzzle: Puzzle, *, format: str = "json") -> str:
    """The text of a puzzle, which reads back equal.

    ``format`` is ``"json"``, ``"jsonl"`` (the same on one line) or ``"contest"``, which raises
    `PuzzleError` for a puzzle that it cannot express.

    >>> dumps(Puzzle.mirrored(["..", "#."], [".#", ".."]), format="contest").splitlines()
    ['.. .#', '#. ..']
    """
    return "".join(texts([puzzle], format, several=False))


def dump(puzzle: Puzzle, path: Path, *, format: str = "json") -> None:
    """Write `dumps` to a file. A failure leaves the old file whole."""
    _to_file(path, [dumps(puzzle, format=format)])


def dump_all(puzzles: Iterable[Puzzle], path: Path, *, format: str = "json") -> None:
    """Write JSON Lines, or contest text with a title above each puzzle."""
    if not hasattr(puzzles, "__iter__") or isinstance(puzzles, str):
        raise PuzzleError(f"dump_all takes the puzzles and then the path, not {brief(puzzles)}")
    _to_file(path, texts(puzzles, format))


def _to_file(path: Path, parts: Iterable[str]) -> None:
    from .._base.files import write_whole

    write_whole(path, map(str.encode, parts))


def texts(
    puzzles: Iterable[Puzzle], format: str, *, several: bool = True, limited: bool = True
) -> Iterator[str]:
    """The text of each puzzle in turn. If ``limited``, no more than would read back as one file."""
    from . import contest, json_form

    if format not in ("json", "jsonl", "contest"):
        raise PuzzleError(f"format must be json, jsonl or contest to write, not {brief(format)}")
    size = lines = 0
    for number, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, Puzzle):
            raise PuzzleError(f"only a Puzzle can be written, not {brief(puzzle)}")
        if format == "contest":
            text = contest.write(puzzle, number if several else None)
        else:
            text = json_form.write(puzzle, one_line=several or format == "jsonl")
        size, lines = size + len(text.encode()), lines + text.count("\n")
        if limited:
            check_extent(size, lines)
        yield text
    if not size:
        raise PuzzleError("there are no puzzles to write")
