"""Which puzzles a file of records has answered already, so that a run can pass over them."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from .._base.errors import PuzzleError
from .result import FIELDS, NEAR_FIELDS, NEAR_VERSION, Item
from .tags import is_same, looks_converted

_FIELDS, _NEAR_FIELDS = frozenset(FIELDS), frozenset(FIELDS + NEAR_FIELDS)


class Answered:
    """The records that have this run's engine and tags, held as a 16-byte digest each.

    An answer holds under any limits. A search that ran out, or did not prove its length, counts
    only under the same limits. An exact run takes no record of an approximate one, whose string
    need not be the smallest. An approximate run takes an exact run's answers, but not its failures.
    """

    def __init__(
        self, records: Iterable[dict[str, Any]], settings: dict[str, Any], tags: dict[str, Any]
    ) -> None:
        # A set of a million digests would take over 100 MiB. So the digests that share their
        # first two bytes are laid end to end in one bucket.
        self._buckets: defaultdict[bytes, bytearray] = defaultdict(bytearray)
        self._left = 0
        with_limits, without_limits = settings | tags, {"engine": settings["engine"]} | tags
        doubt = None
        for record in records:
            is_near = record["penguins_record"] == NEAR_VERSION
            is_open = record.get("status") in ("limit", "approximate")
            if is_near != ("effort" in settings) and (is_near or is_open):
                continue
            run = with_limits if is_open else without_limits
            # A tag that is null is no tag: pandas gives each line the columns of all the others.
            names = (record.keys() - (_NEAR_FIELDS if is_near else _FIELDS)).union(run)
            differing = [name for name in names if not is_same(run.get(name), record.get(name))]
            if not differing:
                digest = _digest(*map(record.get, ("id", "name", "file", "kind")))
                self._buckets[digest[:2]] += digest
                self._left += 1
            elif not doubt and all(looks_converted(run.get(n), record.get(n)) for n in differing):
                name = min(differing)
                doubt = f"{name}={record[name]!r} are not taken for {name}={run[name]!r}"
        if doubt and not self._left:
            warnings.warn(
                f"the records with {doubt}, so their puzzles are solved again. If pandas changed "
                "that value, read with pd.DataFrame(map(json.loads, file)) and save with "
                "double_precision=15",
                stacklevel=3,
            )

    def __bool__(self) -> bool:
        return self._left > 0

    def take(self, item: Item) -> bool:
        """Strike out one record of this item, if one is left."""
        if isinstance(item, PuzzleError):
            digest = _digest(None, None, None, None)
        else:
            source = item._origin[0] if item._origin else {}
            digest = _digest(item.id, item.name or None, source.get("file"), source.get("kind"))
        bucket = self._buckets[digest[:2]]
        if (at := bucket.find(digest)) < 0:
            return False
        del bucket[at : at + len(digest)]
        self._left -= 1
        return True


def _digest(*fields: Any) -> bytes:
    """A puzzle's id, name, file and kind are enough to tell it from the others of a run.

    The name of a generated puzzle spells out its settings, its seed and its number, which is safer
    than their own fields, since pandas rounds a large seed. In a list or a file a puzzle may move
    to another place, and its copies are counted.
    """
    text = "\0".join(["\0" if field is None else str(field) for field in fields])
    return blake2b(text.encode(errors="backslashreplace"), digest_size=16).digest()
