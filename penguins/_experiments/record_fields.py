"""The fields of a record in each version, and the key that says which work a record is of."""

import json
from hashlib import blake2b
from typing import Any

encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode

_FIRST_FIELDS = (
    *("penguins_record", "id", "name", "file", "kind", "height", "width", "density", "keep"),
    *("seed", "index", "engine", "timeout", "max_memory"),
    *("status", "steps", "moves", "states", "seconds", "error", "version"),
)
# Whatever else a record holds is a user's tag or column, so a new field needs a new version.
# Version 1 was written by exact runs, and version 2 by approximate ones.
FIELDS = {
    1: _FIRST_FIELDS,
    2: (*_FIRST_FIELDS, "effort", "lower_bound"),
    3: (*_FIRST_FIELDS, "effort", "lower_bound", "approximate", "penguins_key"),
}
VERSION = 3
KEY_LENGTH = 21


def circumstances(source: dict[str, Any], engine: Any, tags: dict[str, Any]) -> str:
    """The part of a key that neighbouring puzzles share, as text for `key_of`.

    Of a generated puzzle's source the kind is enough, since its name spells out the rest.
    """
    # A tag of None is no tag, and 2.0 is the tag 2.
    plain = {
        name: int(value) if isinstance(value, float) and value.is_integer() else value
        for name, value in sorted(tags.items())
        if value is not None
    }
    return encode([source.get("file"), source.get("kind"), engine, plain])


def key_of(id: str | None, name: str | None, circumstances: str) -> str:
    return key_of_json(id, encode(name) if name else "null", circumstances)


def key_of_json(id: str | None, name_as_json: str, circumstances: str) -> str:
    """Stored records hold this key, so it may never change. The letter keeps it text in pandas."""
    text = f"{id} {name_as_json} {circumstances}"
    return "k" + blake2b(text.encode(), digest_size=KEY_LENGTH // 2).hexdigest()


def stored_key(record: dict[str, Any]) -> str | None:
    """A record's key. Versions 1 and 2 have none, but may have a tag of that name."""
    key = record.get("penguins_key") if record["penguins_record"] >= 3 else None
    return key if isinstance(key, str) and len(key) == KEY_LENGTH else None


def key_from_fields(record: dict[str, Any], tags: dict[str, Any]) -> str:
    """The key of a record's work, if that was done under these tags."""
    shared = circumstances(record, record.get("engine"), tags)
    return key_of(record.get("id"), record.get("name"), shared)
