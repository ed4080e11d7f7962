"""The limits on a JSON text, and the checks on the values in it."""

import re
from itertools import accumulate
from operator import indexOf
from typing import Any

from .._base.errors import PuzzleError, brief

# A state may be a number of many bits. Python can be set to read no more than 640 digits.
MAX_NESTING, MAX_DIGITS = 16, 600

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_ALL_ZEROS = bytes.maketrans(b"123456789", b"000000000")
# As signed bytes, an opening bracket becomes 1, a closing one -1, and the end of a line 0.
_NESTING = bytes.maketrans(b"[{]}\n", b"\1\1\xff\xff\0")
_NO_NESTING = bytes(set(range(256)) - set(b"[{]}\n"))


class Object(list[tuple[str, Any]]):
    """The pairs of a JSON object. A dict would hide a repeated key."""

    def __repr__(self) -> str:
        return "an object"


def has_key(value: Any, key: str) -> bool:
    return isinstance(value, Object) and any(name == key for name, _ in value)


def index_into(items: list[Any], index: Any, key: str) -> Any:
    if type(index) is not int or not 0 <= index < len(items):
        raise PuzzleError(f"{key} must be a number from 0 to {len(items) - 1}, not {brief(index)}")
    return items[index]


def check_limits(text: str) -> None:
    """The parser recurses on brackets, and takes quadratic time on digits."""
    bare = re.sub(_STRING, '"', text).encode(errors="replace")
    too_long = bare.translate(_ALL_ZEROS).find(b"0" * (MAX_DIGITS + 1))
    if too_long >= 0:
        line = bare.count(b"\n", 0, too_long) + 1
        raise PuzzleError(f"line {line}: a number is past the limit of {MAX_DIGITS} digits")
    changes = bare.translate(_NESTING, _NO_NESTING)
    try:
        too_deep = indexOf(accumulate(memoryview(changes).cast("b")), MAX_NESTING + 1)
    except ValueError:
        return
    line = changes.count(0, 0, too_deep) + 1
    raise PuzzleError(f"line {line}: the nesting is past the limit of {MAX_NESTING} levels")


def fields_of(value: Any, required: tuple[str, ...], optional: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(value, Object):
        raise PuzzleError(f"expected an object, found {brief(value)}")
    fields = {}
    for key, item in value:
        if key not in required + optional:
            raise PuzzleError(
                f"unknown field {brief(key)}; the fields here are {', '.join(required + optional)}"
            )
        if key in fields:
            raise PuzzleError(f"the field {key!r} is given twice")
        fields[key] = item
    for key in required:
        if key not in fields:
            raise PuzzleError(f"the field {key!r} is missing")
    return fields


def list_of(value: Any, key: str, most: int | None = None) -> list[Any]:
    if type(value) is not list:
        raise PuzzleError(f"{key} must be a list, not {brief(value)}")
    if most and not 1 <= len(value) <= most:
        raise PuzzleError(f"{key} must have 1 to {most:,} items, not {len(value):,}")
    return value
