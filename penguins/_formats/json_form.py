"""Reading our own JSON form, which can express every puzzle. docs/formats.md describes it."""

import json
import re
from typing import Any

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._model.base import BasePuzzle
from .._model.crowd import Crowd
from .._model.maze import Maze
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._native.alphabet import ANYWHERE, FENCE_BELOW, FENCE_RIGHT, MAX_MEMBERS
from .._text.source import Source
from .json_values import Object, check_limits, fields_of, has_key, index_into, list_of
from .json_writer import VERSION

_SPACE = re.compile(r"\s*")


def recognises(source: Source) -> bool:
    """Whether it starts as JSON does, or is our JSON after something else, such as a comment."""
    return bool(re.match(r"\s*+(\[\s*+)?\{(?!\s*+\{)", source.text)) or '"mazes":' in source.text


def read(source: Source) -> list[Any]:
    text = source.text
    check_limits(text)
    decoder = json.JSONDecoder(object_pairs_hook=Object, parse_float=_number)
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


def _position(value: Any, key: str) -> tuple[int, int]:
    # Python would take true and false for numbers.
    if type(value) is not list or list(map(type, value)) != [int, int]:
        raise PuzzleError(f"{key} must be [row, column] in whole numbers, not {brief(value)}")
    return value[0], value[1]


def _puzzle(value: Any) -> BasePuzzle:
    # The version comes first: a later one may well have keys that we do not know.
    for key, version in value if isinstance(value, Object) else ():
        if key == "version" and type(version) is not int:
            raise PuzzleError(f"version must be a whole number, not {brief(version)}")
        if key == "version" and not 1 <= version <= VERSION:
            raise PuzzleError(
                f"version {brief(version)} is not known; this release reads versions 1 to {VERSION}"
            )
    if has_key(value, "automata") or has_key(value, "tables"):
        from .json_automata import automata_puzzle

        return automata_puzzle(value)
    fields = fields_of(
        value, ("version", "mazes", "penguins"), ("name", "finish", "solid", "order")
    )
    del fields["version"]  # Each version only adds to the one before.
    mazes, penguins = [], []
    for index, item in enumerate(list_of(fields.pop("mazes"), "mazes", MAX_MEMBERS)):
        with ErrorsAt(f"mazes[{index}]"):
            mazes.append(_maze(item))
    for index, item in enumerate(list_of(fields.pop("penguins"), "penguins", MAX_MEMBERS)):
        with ErrorsAt(f"penguins[{index}]"):
            penguins.append(_member(item, mazes))
    if type(fields.get("solid", False)) is not bool:
        raise PuzzleError(f"solid must be true or false, not {brief(fields['solid'])}")
    return Puzzle(penguins, **fields)


def _maze(value: Any) -> Maze:
    fields = fields_of(value, ("rows",), ("fences",))
    for index, row in enumerate(list_of(fields["rows"], "rows")):
        if not isinstance(row, str) or not row:
            raise PuzzleError(f"rows[{index}] must be a string of cells, not {brief(row)}")
    with ErrorsAt("rows"):
        maze = Maze(fields["rows"])
    fences = list_of(fields.get("fences", []), "fences")
    if bits := _fence_bits(fences, *maze.shape):
        return Maze._trusted(maze.rows, bits)
    for index, fence in enumerate(fences):  # The slow way says which fence is wrong.
        for cell in list_of(fence, f"fences[{index}]"):
            _position(cell, f"a cell of fences[{index}]")
    with ErrorsAt("fences"):
        return Maze(maze, fences)


def _fence_bits(fences: list[Any], height: int, width: int) -> bytes | None:
    """One byte a cell, if there are fences and each is between two neighbours on the board."""
    bits = bytearray(height * width if fences else 0)
    try:
        for (top, left), (bottom, right) in fences:
            if not type(top) is type(left) is type(bottom) is type(right) is int:
                return None
            if bottom < top or right < left:
                top, left, bottom, right = bottom, right, top, left
            if 0 <= top == bottom < height and 0 < left + 1 == right < width:
                bits[top * width + left] |= FENCE_RIGHT
            elif 0 <= left == right < width and 0 < top + 1 == bottom < height:
                bits[top * width + left] |= FENCE_BELOW
            else:
                return None
    except (TypeError, ValueError):
        return None
    return bytes(bits)


def _member(value: Any, mazes: list[Maze]) -> Penguin | Crowd:
    is_crowd = has_key(value, "starts")
    start, goal = ("starts", "goals") if is_crowd else ("start", "goal")
    fields = fields_of(value, ("maze", start), (goal, "controls", "at_goal"))
    maze = index_into(mazes, fields.pop("maze"), "maze")
    for key in (start, goal):
        if fields.get(key) is None and key != "start":
            fields.pop(key, None)
        elif key == goal and fields[key] == ANYWHERE:
            continue
        elif is_crowd:
            places = enumerate(list_of(fields[key], key))
            fields[key] = [_position(place, f"{key}[{at}]") for at, place in places]
        else:
            fields[key] = _position(fields[key], key)
    return (Crowd if is_crowd else Penguin)(maze, **fields)
