"""Keys that are letters or words, and sequences of them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

from .._base.errors import PuzzleError, brief

MAX_KEYS = 64

# A string where every key is one character, and otherwise a tuple of words. Both are sliced,
# joined and compared alike, which a type checker cannot follow through a union.
Keys: TypeAlias = Any


def checked_keys(given: Any) -> Keys:
    """The names of an automaton's keys, in the order that breaks ties."""
    if isinstance(given, Mapping | Set) or not hasattr(given, "__len__"):
        raise PuzzleError(f"keys must be a list, not {brief(given)}")
    if not 1 <= len(given) <= MAX_KEYS:
        raise PuzzleError(f"keys has {len(given):,} keys, but must have 1 to {MAX_KEYS}")
    keys = list(given)
    for index, key in enumerate(keys):
        if not isinstance(key, str) or not key:
            raise PuzzleError(f"key {index} must be a character or a word, not {brief(key)}")
        if (first := keys.index(key)) != index:
            raise PuzzleError(f"keys {first} and {index} are both {brief(key)}")
    if all(len(key) == 1 for key in keys):
        return "".join(keys)
    for index, key in enumerate(keys):
        if key.split() != [key]:
            raise PuzzleError(
                f"key {index} is {brief(key)}, but spaces come between words, so a key holds none"
            )
    return tuple(map(str, keys))


def joined(keys: Keys, moves: Iterable[str]) -> Keys:
    """Those moves as a string or a tuple, whichever the ``keys`` are."""
    return "".join(moves) if isinstance(keys, str) else tuple(moves)


def keys_text(moves: Keys) -> str:
    """As text and records hold them."""
    return moves if isinstance(moves, str) else " ".join(moves)


def shared_length(one: Keys, other: Keys) -> int:
    """How many keys two strings have in common at their start."""
    differences = (at for at, (key, own) in enumerate(zip(one, other, strict=False)) if key != own)
    return next(differences, min(len(one), len(other)))


def excerpt(moves: Keys | None, index: int, room: int) -> tuple[str, str, str]:
    """The text before a key, the key, and the text after it, of about ``room`` characters each."""
    if moves is None:
        return "", "", "-1 (no solution)"
    gap = "" if isinstance(moves, str) else " "
    before = "".join(key + gap for key in moves[max(index - room - 1, 0) : index])
    marked = "".join(moves[index : index + 1])[:room]
    after = "".join(gap + key for key in moves[index + 1 : index + room + 2])
    if len(before) > room:
        before = "..." + before[-room:]
    if len(after) > room:
        after = after[:room] + "..."
    return _printable(before), _printable(marked), _printable(after)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def key_list(keys: Keys) -> str:
    """For a message."""
    return ", ".join(sorted(keys))


def first_stray(keys: Keys, moves: Any) -> int | None:
    """The index of the first of the moves that is no key."""
    if isinstance(moves, str):
        strays = moves.translate(dict.fromkeys(map(ord, keys)))
        return moves.index(strays[0]) if strays else None
    known = tuple(keys)
    return next((index for index, move in enumerate(moves) if move not in known), None)


def checked_moves(keys: Keys, moves: Any) -> Keys:
    """What a user wants pressed: a sequence of keys, or their text."""
    if not isinstance(moves, str | list | tuple):
        kind = "string" if isinstance(keys, str) else "list"
        raise PuzzleError(f"moves must be a {kind} of {key_list(keys)}, not {brief(moves)}")
    if isinstance(moves, str) and not isinstance(keys, str):
        moves = moves.split()
    if (index := first_stray(keys, moves)) is not None:
        raise PuzzleError(
            f"index {index} of the moves is {brief(moves[index])}, "
            f"which is not one of the keys {key_list(keys)}"
        )
    return moves if isinstance(moves, str) else joined(keys, moves)


def keys_in(moves: Any, keys: Keys) -> Keys:
    """Keys as a person typed them, without the spaces. What is no key is kept, to be named."""
    if not isinstance(moves, str):
        are_letters = all(len(key) == 1 for key in moves)
        return joined(keys, moves) if are_letters else tuple(moves)
    if isinstance(keys, str):
        return "".join(key for key in moves if key in keys or not key.isspace())
    return tuple(moves.split())


def are_keys(text: str, keys: Keys) -> bool:
    return set(keys_in(text, keys)) <= set(keys)
