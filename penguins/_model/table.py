"""Checking a table that a user wrote, and packing it for the core."""

import operator
from array import array
from collections.abc import Mapping, Sequence, Set
from itertools import chain
from typing import Any

from .._base.errors import PuzzleError, brief, counted
from .keys import MAX_KEYS

MAX_STATES = 1 << 24
LOSES = -1  # The core's entry for a key that loses.


def packed_table(table: Any) -> tuple[bytes, int]:
    """The entries as the core takes them, and the number of keys."""
    count = _length(table, "the table", MAX_STATES, "states")
    if hasattr(table, "dtype") and table.ndim == 2:
        width = _length(table[0], "table[0]", MAX_KEYS, "keys")
        return _packed_array(table, width), width
    rows = list(table)
    width = _length(rows[0], "table[0]", MAX_KEYS, "keys")
    if not {*map(type, rows)} <= {list, tuple} or {*map(len, rows)} != {width}:
        for state, row in enumerate(rows):
            if _length(row, f"table[{state}]", MAX_KEYS, "keys") != width:
                found = counted(len(row), "key")
                raise PuzzleError(f"table[{state}] has {found}, but table[0] has {width}")
    return _packed_entries(list(chain.from_iterable(rows)), count, width), width


def _packed_array(table: Any, width: int) -> bytes:
    """A NumPy array is asked through its own methods, so that NumPy is never imported."""
    if table.dtype.kind == "f":
        raise PuzzleError(
            f"the table is an array of {table.dtype}, but states are whole numbers: pass "
            "table.astype(int), or numpy.ma.masked_invalid(table).astype(int) if NaN loses"
        )
    if table.dtype.kind in "iu" and table.min() >= 0 and table.max() < len(table):
        entries = table.astype("=i4")
        return bytes((entries.filled(LOSES) if hasattr(entries, "mask") else entries).tobytes())
    return _packed_entries(list(chain.from_iterable(table.tolist())), len(table), width)


def _packed_entries(entries: list[Any], count: int, width: int) -> bytes:
    if not _are_numbers([entry for entry in entries if entry is not None], count):
        for at, entry in enumerate(entries):
            if entry is not None:
                entries[at] = _entry(entry, count, "table[{}][{}]".format(*divmod(at, width)))
    return array("i", [LOSES if entry is None else entry for entry in entries]).tobytes()


def _entry(value: Any, count: int, what: str) -> int:
    try:
        return number_of(value, count, what)
    except PuzzleError as error:
        if hasattr(value, "__index__") and operator.index(value) == LOSES:
            raise PuzzleError(
                f"{error}. Write None where a key loses, or pass an array as "
                "numpy.ma.masked_less(table, 0)"
            ) from None
        raise


def _are_numbers(values: Sequence[Any], count: int) -> bool:
    """The quick test, for plain integers. `number_of` takes more, and words the error."""
    return {*map(type, values)} == {int} and min(values) >= 0 and max(values) < count


def number_of(value: Any, count: int, what: str) -> int:
    """``value`` as the number of one of that many states."""
    try:
        # A list of flags, given as the goals, must not pass for the states 0 and 1.
        if not isinstance(value, bool) and 0 <= (state := operator.index(value)) < count:
            return state
    except TypeError:
        pass
    raise PuzzleError(f"{what} is {brief(value)}, but the states are 0 to {count - 1}")


def numbers_of(values: Any, count: int, what: str) -> Sequence[int]:
    """A collection of such numbers, in rising order and each once."""
    if isinstance(values, range) and values == range(count):
        return values
    values = values.tolist() if hasattr(values, "dtype") else list(values)
    if not _are_numbers(values, count):
        values = [number_of(value, count, what) for value in values]
    is_rising = all(map(operator.lt, values, values[1:]))
    return list(values) if is_rising else sorted(set(values))


def is_collection(value: object) -> bool:
    is_scalar = isinstance(value, str) or getattr(value, "ndim", None) == 0
    return hasattr(value, "__iter__") and not is_scalar


def _length(items: Any, what: str, most: int, unit: str) -> int:
    try:
        if isinstance(items, str | Mapping | Set):
            raise TypeError
        count = len(items)
    except TypeError:
        raise PuzzleError(f"{what} must be a list, not {brief(items)}") from None
    if not 1 <= count <= most:
        raise PuzzleError(f"{what} has {count:,} {unit}, but must have 1 to {most:,}")
    return count
