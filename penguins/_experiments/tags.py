"""The fields that a user adds to records, and what becomes of their values in pandas."""

import math
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from .._base.errors import PuzzleError, brief
from .result import FIELDS, NEAR_FIELDS


def checked_tags(tags: Mapping[str, Any], approximate: bool = False) -> dict[str, Any]:
    """Tags as plain values that keep a record flat."""
    if not isinstance(tags, Mapping):
        raise PuzzleError(f"tags must be a dict such as {{'run': 'first'}}, not {brief(tags)}")
    checked = {}
    for name, value in tags.items():
        if not isinstance(name, str) or not name:
            raise PuzzleError(f"a tag's name must be a word, not {brief(name)}")
        if name in FIELDS or (approximate and name in NEAR_FIELDS):
            raise PuzzleError(f"the tag {name!r} needs another name: every record has that field")
        if getattr(value, "ndim", None) == 0:  # It is a NumPy scalar.
            value = value.item()
        finite = isinstance(value, float) and math.isfinite(value)
        if not finite and not isinstance(value, str | int | None):
            raise PuzzleError(
                f"the tag {brief(name)} must be a string, a finite number, true, false or None, "
                f"not {brief(value)}"
            )
        checked[name] = readable(value)
    return checked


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
    """Whether a stored value is the given one. It may have been saved again by pandas.

    pandas makes floats of a column of whole numbers that has gaps, and writes at most 15 decimals,
    or 15 digits of a very large or very small number.
    """
    if isinstance(given, bool) or isinstance(stored, bool):
        return given is stored
    if isinstance(given, int | float) and isinstance(stored, float):
        rounding = 6e-16 if abs(given) > 1e-15 else 0
        return math.isclose(given, stored, rel_tol=1e-14, abs_tol=rounding)
    return bool(given == stored or given == readable(stored))


def looks_converted(given: Any, stored: Any) -> bool:
    """Whether pandas, with its default options, may have turned the given value into the stored.

    There is no telling: 1.1 may be what is left of "1.10", or the tag of another run.
    """
    if isinstance(stored, int | float):
        with suppress(TypeError, ValueError, OverflowError):
            if math.isclose(float(given), stored, rel_tol=1e-9):
                return True
        with suppress(TypeError, ValueError):
            return bool(datetime.fromisoformat(given))
    return False
