"""Records as lines of JSON."""

from collections.abc import Iterable
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

from .._model.keys import keys_text
from .._native.outcome import Outcome
from .record_fields import circumstances, encode, key_of_json
from .result import Result

# The fields that change from one puzzle of a series or a file to the next, in their order.
_VARYING = (
    *("id", "name", "height", "width", "index", "steps", "moves", "states", "seconds"),
    *("lower_bound", "penguins_key"),
)
_STATES, _SECONDS = map(Outcome._fields.index, ("states", "seconds"))


def lines_of(results: Iterable[Result], tags: dict[str, Any]) -> str:
    """For each result, ``encode(result._record(tags))`` and a line end.

    To do just that takes longer than to solve a small puzzle. But neighbours differ in few fields,
    so one record is cut into the pieces of text around those, and the others reuse the pieces.
    """
    lines = []
    last_source, shared = None, ""
    pieces: dict[str, list[str]] = {}  # For each status, since that is part of the pieces.
    for result in results:
        puzzle, status, moves = result.puzzle, result.status, result.moves
        if puzzle is None or result.error is not None:
            lines.append(encode(result._record(tags)) + "\n")
            continue
        source, index = puzzle._origin or (None, result.index)
        if source is not last_source:
            last_source, pieces = source, {}
        if status not in pieces:
            pieces[status] = _cut(result._record(tags))
            shared = circumstances(source or {}, result._settings["engine"], tags)
        a, b, c, d, e, f, g, h, i, j, k, end = pieces[status]
        height, width = puzzle._shape
        outcome = result._figures
        name = quoted(puzzle._name) if puzzle._name else "null"
        steps, moves = (
            ("null", "null") if moves is None else (result.steps, quoted(keys_text(moves)))
        )
        bound = "null" if result.lower_bound is None else result.lower_bound
        id = puzzle.id
        lines.append(
            f'{a}"{id}"{b}{name}{c}{height}{d}{width}{e}{index}'
            f"{f}{steps}{g}{moves}{h}{outcome[_STATES]}{i}{round(outcome[_SECONDS] * 1e9) / 1e9}"
            f'{j}{bound}{k}"{key_of_json(id, name, shared)}"{end}'
        )
    return "".join(lines)


def _cut(record: dict[str, Any]) -> list[str]:
    """The text of a record's line before, between and after the values that vary."""
    # JSON escapes every NUL, so a bare one can mark the places to cut.
    fields = (f"{encode(k)}:{chr(0) if k in _VARYING else encode(v)}" for k, v in record.items())
    return ("{" + ",".join(fields) + "}\n").split("\0")
