"""Tags: the fields that a user adds to records."""

import math
import sys
from collections.abc import Mapping
from typing import Any

from .._base.errors import PuzzleError, brief
from .record_fields import FIELDS, VERSION

# These were free for tags before they became fields.
_LATER_FIELDS = frozenset(FIELDS[VERSION]) - frozenset(FIELDS[1])
_FIELD_SETS = {version: frozenset(fields) for version, fields in FIELDS.items()}


def checked_tags(tags: Mapping[str, Any]) -> dict[str, Any]:
    """Tags as plain values that keep a record flat, under the names that it gives them."""
    if not isinstance(tags, Mapping):
        raise PuzzleError(f"tags must be a dict such as {{'run': 'first'}}, not {brief(tags)}")
    checked = {}
    for name, value in tags.items():
        if not isinstance(name, str) or not name:
            raise PuzzleError(f"a tag's name must be a word, not {brief(name)}")
        if name in FIELDS[1]:
            raise PuzzleError(f"the tag {name!r} needs another name: every record has that field")
        if name in _LATER_FIELDS and written_name(name) in tags:
            raise PuzzleError(f"the tag {name!r} is written as 'user_{name}', which is another tag")
        if getattr(value, "ndim", None) == 0:  # It is a NumPy scalar.
            value = value.item()
        finite = isinstance(value, float) and math.isfinite(value)
        if not finite and not isinstance(value, str | int | None):
            raise PuzzleError(
                f"the tag {brief(name)} must be a string, a finite number, true, false or None, "
                f"not {brief(value)}"
            )
        checked[written_name(name)] = readable(value)
    return checked


def written_name(name: str) -> str:
    return f"user_{name}" if name in _LATER_FIELDS else name


def stored_tags(record: dict[str, Any]) -> dict[str, Any]:
    """What a record holds beside its fields, under the names that would be written today."""
    names = record.keys() - _FIELD_SETS[record["penguins_record"]]
    # A null is no tag, since pandas gives each line the columns of all the others.
    return {written_name(name): record[name] for name in names if record[name] is not None}


def readable(value: Any) -> Any:
    """The value, or text in place of one that would make pandas refuse the whole file.

    Those are numbers beyond the range of 64 bits, and the undecodable bytes of a name or argument.
    """
    if isinstance(value, str):
        return str.encode(value, errors="backslashreplace").decode()
    too_large = isinstance(value, int) and not -(2**63) <= value < 2**64
    too_small = isinstance(value, float) and 0 < abs(value) < sys.float_info.min
    return str(value) if too_large or too_small else value


def is_same(given: Any, stored: Any) -> bool:
    """Whether a stored value is the given one, to the precision at which pandas saves numbers.

    That is 15 decimals, or 15 digits of a very large or very small number.
    """
    if isinstance(given, bool) or isinstance(stored, bool):
        return given is stored
    if isinstance(given, int | float) and isinstance(stored, float):
        rounding = 6e-16 if abs(given) > 1e-15 else 0
        return math.isclose(given, stored, rel_tol=1e-14, abs_tol=rounding)
    return bool(given == stored or given == readable(stored))
