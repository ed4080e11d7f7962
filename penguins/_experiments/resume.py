"""Which puzzles a file of records has answered already, so that a run can pass over them."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from .._base.errors import PuzzleError
from .record_fields import circumstances, key_from_fields, key_of, stored_key
from .result import Item
from .tags import is_same, stored_tags


class Answered:
    """The keys of the records that spare this run a search. Equal keys are counted."""

    def __init__(
        self, records: Iterable[dict[str, Any]], settings: dict[str, Any], tags: dict[str, Any]
    ) -> None:
        self._engine, self._tags = settings["engine"], tags
        self._source: dict[str, Any] = {}
        self._circumstances = circumstances(self._source, self._engine, tags)
        # A set of a million keys would take over 100 MiB. So the keys that begin alike are laid
        # end to end in one bucket.
        self._buckets: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._left = 0
        for record in records:
            if _settles(record, settings) and (key := stored_key(record) or self._old_key(record)):
                self._buckets[key[:5]] += key.encode(errors="replace")
                self._left += 1

    def _old_key(self, record: dict[str, Any]) -> str | None:
        """The key that a record without one would have, if its tags are those of this run."""
        stored, given = stored_tags(record), self._tags
        if all(is_same(given.get(name), stored.get(name)) for name in stored | given):
            return key_from_fields(record, given)
        return None

    def __bool__(self) -> bool:
        return self._left > 0

    def take(self, item: Item) -> bool:
        """Strike out one record of this item, if one is left."""
        key = self._key(item)
        bucket = self._buckets[key[:5]]
        if (at := bucket.find(key.encode())) < 0:
            return False
        del bucket[at : at + len(key)]
        self._left -= 1
        return True

    def _key(self, item: Item) -> str:
        if isinstance(item, PuzzleError):
            return key_of(None, None, circumstances({}, self._engine, self._tags))
        source = item._origin[0] if item._origin else {}
        if source != self._source:
            self._source = source
            self._circumstances = circumstances(source, self._engine, self._tags)
        return key_of(item.id, item.name, self._circumstances)


def _settles(record: dict[str, Any], settings: dict[str, Any]) -> bool:
    """Whether a run with these settings has nothing to add to the record."""
    status, version = record.get("status"), record["penguins_record"]
    was_approximate = bool(record.get("approximate")) if version >= 3 else version == 2
    if status == "invalid":
        return True
    if status not in ("limit", "approximate"):
        # An answer holds under any limits, but an approximate run's need not be the smallest.
        return bool(settings["approximate"] or not was_approximate)
    if was_approximate != settings["approximate"] or _lacked_free_memory(record):
        return False
    limits = ("timeout", "max_memory", "effort") if was_approximate else ("timeout", "max_memory")
    return all(_is_same_limit(settings[name], record.get(name)) for name in limits)


def _lacked_free_memory(record: dict[str, Any]) -> bool:
    """Whether a search ran out of what happened to be free, of which there may be more today."""
    error = str(record.get("error"))
    return "memory" in error and (record.get("max_memory") is None or "system" in error)


def _is_same_limit(given: float | None, stored: Any) -> bool:
    if given is None or not isinstance(stored, float):
        return bool(given == stored)
    return math.isclose(given, stored, abs_tol=1e-10)  # By default pandas saves ten decimals.
