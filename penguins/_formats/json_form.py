"""Our own JSON form, which can express every puzzle. docs/formats.md describes it."""

import json
import re
from typing import Any

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._model.crowd import Crowd
from .._model.maze import Maze
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._native.alphabet import ANYWHERE, MAX_MEMBERS
from .._text.json_text import MOST_IN_VERSION_1
from .._text.limits import MAX_DIGITS
from .._text.source import Source
from .json_fences import PLAIN_LIST, PlainList

# A puzzle is written in the lowest version that can express it. Version 2 adds crowds, ice,
# walkers that leave, blockers, and more members than version 1 allows.
VERSIONS = (1, 2)
MAX_NESTING = 16

# What `_prepare` looks for. A string is matched only so that its contents are passed over.
_TOKENS = (
    rf'(?P<key>"fences"[ \t\n]*+:[ \t\n]*+)(?P<fences>{PLAIN_LIST})'
    r'|"(?:[^"\\]++|\\.)*+"?'
    r"|(?P<opening>[\[{])|(?P<closing>[\]}])|(?P<nan>NaN)"
    rf"|(?P<long>[0-9]{{{MAX_DIGITS + 1}}})"
)
_SPACE = re.compile(r"\s*")


class _Object(list[tuple[str, Any]]):
    """The pairs of a JSON object. A dict would hide a repeated key."""

    def __repr__(self) -> str:
        return "an object"


def recognises(source: Source) -> bool:
    """Whether it starts as JSON does, or is our JSON after something else, such as a comment."""
    return bool(re.match(r"\s*+(\[\s*+)?\{", source.text)) or '"mazes":' in source.text


def read(source: Source) -> list[Puzzle]:
    text, values = _prepare(source.text)
    values.reverse()
    decoder = json.JSONDecoder(
        object_pairs_hook=_Object,
        parse_float=_number,
        parse_constant=lambda word: values.pop() if word == "NaN" else float(word),
    )
    puzzles = []
    line, counted_to, end = 1, 0, 0
    while (start := _skip_space(text, end)) < len(text):
        line, counted_to = line + text.count("\n", counted_to, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise _syntax_error(error, line) from None
        if type(value) is list and value:
            for index, item in enumerate(value):
                with ErrorsAt(f"puzzle {index + 1} of the list at line {line}"):
                    puzzles.append(_puzzle(item))
        else:
            with ErrorsAt(f"the puzzle at line {line}"):
                puzzles.append(_puzzle(value))
    return puzzles


def _number(word: str) -> float:
    """Read 3.0 as 3, since some programs write every number with a decimal point."""
    value = float(word)
    return int(value) if value.is_integer() else value


def _syntax_error(error: json.JSONDecodeError, first_line: int) -> PuzzleError:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    before, here = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 1]
    if before == "," and here in ("]", "}"):
        cause = f"no comma may come before {here}"
    elif here in ("#", "/"):
        cause = "there can be no comments"
    if 1 < first_line < error.lineno:  # A cut-off line is noticed only on the next one.
        cause += f", in the puzzle at line {first_line}"
    return PuzzleError(f"line {error.lineno}, column {error.colno}: not valid JSON: {cause}")


def _skip_space(text: str, start: int) -> int:
    match = _SPACE.match(text, start)
    assert match
    return match.end()


def _prepare(text: str) -> tuple[str, list[Any]]:
    """Check the limits, and take the plain lists of fences out of the parser's way.

    The parser recurses on brackets, and takes quadratic time on digits. Each list of fences becomes
    a NaN, padded so that later lines and columns stay as they are. This returns the new text, and
    the value that each NaN in it stands for.
    """
    values: list[Any] = []
    parts: list[str] = []
    copied = depth = 0
    for token in re.finditer(_TOKENS, text):
        kind = token.lastgroup
        if kind == "fences":
            fences = PlainList(token[kind])
            values.append(fences)
            lines, last_line = fences.count("\n"), len(fences) - fences.rfind("\n") - 1
            blank = "NaN" + "\n" * lines + " " * last_line if lines else "NaN".ljust(last_line)
            parts += text[copied : token.start(kind)], blank
            copied = token.end()
        elif kind == "nan":
            values.append(float("nan"))
        depth += (kind == "opening") - (kind == "closing" and depth > 0)
        if depth > MAX_NESTING or kind == "long":
            line = text.count("\n", 0, token.start()) + 1
            if kind == "long":
                raise PuzzleError(f"line {line}: a number is past the limit of {MAX_DIGITS} digits")
            raise PuzzleError(f"line {line}: the nesting is past the limit of {MAX_NESTING} levels")
    return "".join([*parts, text[copied:]]), values


def _fields(value: Any, required: tuple[str, ...], optional: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(value, _Object):
        raise PuzzleError(f"expected an object, found {brief(value)}")
    fields = {}
    for key, item in value:
        if key not in required + optional:
            raise PuzzleError(
                f"unknown key {brief(key)}; the keys here are {', '.join(required + optional)}"
            )
        if key in fields:
            raise PuzzleError(f"the key {key!r} is given twice")
        fields[key] = item
    for key in required:
        if key not in fields:
            raise PuzzleError(f"the key {key!r} is missing")
    return fields


def _list(value: Any, key: str, most: int | None = None) -> list[Any]:
    if type(value) is not list:
        raise PuzzleError(f"{key} must be a list, not {brief(value)}")
    if most and not 1 <= len(value) <= most:
        raise PuzzleError(f"{key} must have 1 to {most:,} items, not {len(value):,}")
    return value


def _position(value: Any, key: str) -> tuple[int, int]:
    # Python would take true and false for numbers.
    if type(value) is not list or [type(item) for item in value] != [int, int]:
        raise PuzzleError(f"{key} must be [row, column] in whole numbers, not {brief(value)}")
    return value[0], value[1]


def _puzzle(value: Any) -> Puzzle:
    # The version comes first: a later one may well have keys that we do not know.
    for key, version in value if isinstance(value, _Object) else ():
        if key == "version" and type(version) is not int:
            raise PuzzleError(f"version must be a whole number, not {brief(version)}")
        if key == "version" and version not in VERSIONS:
            raise PuzzleError(
                f"version {brief(version)} is not known; "
                f"this release reads versions 1 to {VERSIONS[-1]}"
            )
    fields = _fields(value, ("version", "mazes", "penguins"), ("name", "finish", "solid", "order"))
    version = fields.pop("version")
    most = MOST_IN_VERSION_1 if version == 1 else MAX_MEMBERS
    mazes, penguins = [], []
    for index, item in enumerate(_list(fields.pop("mazes"), "mazes", most)):
        with ErrorsAt(f"mazes[{index}]"):
            mazes.append(_maze(item))
    for index, item in enumerate(_list(fields.pop("penguins"), "penguins", most)):
        with ErrorsAt(f"penguins[{index}]"):
            penguins.append(_member(item, mazes, version))
    if type(fields.get("solid", False)) is not bool:
        raise PuzzleError(f"solid must be true or false, not {brief(fields['solid'])}")
    return Puzzle(penguins, **fields)


def _maze(value: Any) -> Maze:
    fields = _fields(value, ("rows",), ("fences",))
    for index, row in enumerate(_list(fields["rows"], "rows")):
        if not isinstance(row, str) or not row:
            raise PuzzleError(f"rows[{index}] must be a string of cells, not {brief(row)}")
    with ErrorsAt("rows"):
        maze = Maze(fields["rows"])
    given = fields.get("fences", [])
    if isinstance(given, PlainList):
        if bits := given.bits(*maze.shape):
            return Maze._trusted(maze.rows, bits)
        given = json.loads(given)  # The slow way says which fence is wrong.
    fences = [
        [_position(cell, f"a cell of fences[{index}]") for cell in _list(fence, f"fences[{index}]")]
        for index, fence in enumerate(_list(given, "fences"))
    ]
    with ErrorsAt("fences"):
        return Maze(maze, fences)


def _member(value: Any, mazes: list[Maze], version: int) -> Penguin | Crowd:
    is_crowd = isinstance(value, _Object) and any(key == "starts" for key, _ in value)
    if is_crowd and version == 1:
        raise PuzzleError('a crowd, which has "starts", needs version 2')
    start, goal = ("starts", "goals") if is_crowd else ("start", "goal")
    fields = _fields(value, ("maze", start), (goal, "controls", "at_goal"))
    index = fields.pop("maze")
    if type(index) is not int or not 0 <= index < len(mazes):
        raise PuzzleError(f"maze must be a number from 0 to {len(mazes) - 1}, not {brief(index)}")
    for key in (start, goal):
        if fields.get(key) is None and key != "start":
            fields.pop(key, None)
        elif key == goal and fields[key] == ANYWHERE:
            continue
        elif is_crowd:
            places = enumerate(_list(fields[key], key))
            fields[key] = [_position(place, f"{key}[{at}]") for at, place in places]
        else:
            fields[key] = _position(fields[key], key)
    return (Crowd if is_crowd else Penguin)(mazes[index], **fields)


def write(puzzle: Puzzle, number: int | None) -> str:
    return puzzle._json_text(one_line=number is not None) + "\n"


def write_line(puzzle: Puzzle, _number: int | None) -> str:
    return puzzle._json_text(one_line=True) + "\n"
