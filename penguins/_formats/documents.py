"""`load`, `dump` and their relatives, which work through the list of formats."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from .._base.errors import PuzzleError, brief
from .._model.base import BasePuzzle
from .._model.puzzle import Puzzle
from .._text.contest import DOUBLE_SPACED
from .._text.limits import check_extent
from .._text.source import from_file, source_of
from .table import WRITERS, format_of

Path: TypeAlias = str | os.PathLike[str]
# A file may hold an `AutomataPuzzle` too. A union with that would make every caller test for it.
Loaded: TypeAlias = Puzzle | Any


def load(
    path: Path,
    *,
    format: str | None = None,
    height: int | None = None,
    legend: Mapping[str, str] | None = None,
    encoding: str | None = None,
    shape: tuple[int, int] | None = None,
    start: tuple[int, int] | None = None,
    goal: tuple[int, int] | None = None,
) -> Loaded:
    """Read the one puzzle of the file at ``path``.

    `loads_all` explains ``format``, ``height``, ``legend``, ``encoding``, ``shape``, ``start`` and
    ``goal``.
    """
    options = format, height, legend, encoding, shape, start, goal
    return from_file(path, lambda data: _only(_read(data, *options)))


def load_all(
    path: Path,
    *,
    format: str | None = None,
    height: int | None = None,
    legend: Mapping[str, str] | None = None,
    encoding: str | None = None,
    shape: tuple[int, int] | None = None,
    start: tuple[int, int] | None = None,
    goal: tuple[int, int] | None = None,
) -> list[Loaded]:
    """Read the puzzles of the file at ``path``.

    `loads_all` explains ``format``, ``height``, ``legend``, ``encoding``, ``shape``, ``start`` and
    ``goal``.
    """
    options = format, height, legend, encoding, shape, start, goal
    return from_file(path, lambda data: _read(data, *options))


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    height: int | None = None,
    legend: Mapping[str, str] | None = None,
    encoding: str | None = None,
    shape: tuple[int, int] | None = None,
    start: tuple[int, int] | None = None,
    goal: tuple[int, int] | None = None,
) -> Loaded:
    r"""Read the one puzzle of a ``text``.

    `loads_all` explains ``format``, ``height``, ``legend``, ``encoding``, ``shape``, ``start`` and
    ``goal``.

    >>> loads("Level 1\n.. ..\n.# ..\n.. ..")
    <Puzzle 'Level 1': 2 penguins in 3x2>
    """
    return _only(_read_text(text, format, height, legend, encoding, shape, start, goal))


def loads_all(
    text: str | bytes,
    *,
    format: str | None = None,
    height: int | None = None,
    legend: Mapping[str, str] | None = None,
    encoding: str | None = None,
    shape: tuple[int, int] | None = None,
    start: tuple[int, int] | None = None,
    goal: tuple[int, int] | None = None,
) -> list[Loaded]:
    """Read every puzzle of a text, or of the bytes of a picture.

    ``format`` is ``"contest"``, ``"json"``, ``"jsonl"`` or ``"bwinf"``, and is otherwise recognised
    from the content. ``height`` is the number of rows of each grid, where several run together.
    ``format="reset"``, the text of reset-word programs, must be asked for.
    ``legend`` gives characters or colours a meaning, as in ``{"m": "start", "c": "goal+ice"}``.
    ``encoding`` is that of bytes, and ``shape`` is the (rows, columns) of a picture's cells.
    ``start`` and ``goal`` are (row, column) in a file of one grid, and replace its marks. They
    count from 0, or from the end if negative.
    """
    return _read_text(text, format, height, legend, encoding, shape, start, goal)


def _read_text(text: str | bytes, *options: Any) -> list[Loaded]:
    try:
        return _read(text, *options)
    except PuzzleError as error:
        has_a_suffix = isinstance(text, str) and re.fullmatch(r".*\w\.[a-z]{2,5}", text)
        if has_a_suffix or isinstance(text, os.PathLike):
            raise PuzzleError(
                f"{error}. If this is a path, load and load_all read a file"
            ) from None
        raise


def _read(data: str | bytes, format: str | None, *options: Any) -> list[Loaded]:
    source = source_of(data, *options)
    return format_of(source, format).read(source)


def _only(puzzles: list[Loaded]) -> Loaded:
    if len(puzzles) > 1:
        raise PuzzleError(
            f"there are {len(puzzles)} puzzles, not one: load_all and loads_all read several"
            + (f". {DOUBLE_SPACED}" if looks_double_spaced(puzzles) else "")
        )
    return puzzles[0]


def looks_double_spaced(puzzles: list[Loaded]) -> bool:
    """Whether they are untitled puzzles of one row each, as double-spaced text would give."""
    return len(puzzles) > 1 and all(
        p._has_mazes and p._shape[0] == 1 and not p.name and p._is_mirrored for p in puzzles[1:]
    )


def dumps(puzzle: BasePuzzle, *, format: str = "json") -> str:
    """The text of a puzzle, which reads back equal.

    ``format`` is ``"json"``, ``"jsonl"`` (the same on one line), ``"contest"`` or ``"reset"``.
    The last two raise `PuzzleError` for a puzzle that they cannot express.

    >>> dumps(Puzzle.mirrored(["..", "#."], [".#", ".."]), format="contest").splitlines()
    ['.. .#', '#. ..']
    """
    return "".join(texts([puzzle], format, several=False))


def dump(puzzle: BasePuzzle, path: Path, *, format: str = "json") -> None:
    """Write ``dumps(puzzle, format=format)`` to ``path``. A failure leaves the old file whole."""
    _to_file(path, [dumps(puzzle, format=format)])


def dump_all(puzzles: Iterable[BasePuzzle], path: Path, *, format: str = "json") -> None:
    """Write ``puzzles`` to ``path`` as JSON Lines, or in another ``format`` as `dumps` does."""
    if not hasattr(puzzles, "__iter__") or isinstance(puzzles, str):
        raise PuzzleError(f"dump_all takes the puzzles and then the path, not {brief(puzzles)}")
    _to_file(path, texts(puzzles, format))


def _to_file(path: Path, parts: Iterable[str]) -> None:
    from .._base.files import write_whole

    write_whole(path, map(str.encode, parts))


def texts(
    puzzles: Iterable[BasePuzzle], format: str, *, several: bool = True, limited: bool = True
) -> Iterator[str]:
    """The text of each puzzle in turn. If ``limited``, no more than would read back as one file."""
    if format not in list(WRITERS):
        raise PuzzleError(
            f"format must be one of {', '.join(WRITERS)} to write, not {brief(format)}"
        )
    size = lines = 0
    for number, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, BasePuzzle):
            raise PuzzleError(f"only a Puzzle can be written, not {brief(puzzle)}")
        text = WRITERS[format](puzzle, number if several else None)
        size, lines = size + len(text.encode()), lines + text.count("\n")
        if limited:
            check_extent(size, lines)
        yield text
    if not size:
        raise PuzzleError("there are no puzzles to write")
