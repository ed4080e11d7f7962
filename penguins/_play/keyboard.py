"""Which key of the keyboard plays each key of a puzzle, in a terminal."""

from collections.abc import Sequence
from string import ascii_letters, punctuation

from .._native.alphabet import DOWN, LEFT, RIGHT, UP

_ARROWS = {UP: ("up", "w"), LEFT: ("left", "a"), DOWN: ("down", "s"), RIGHT: ("right", "d")}
# The commands, each with the letter that the help names, and what stands in if a key has that.
_COMMANDS = {
    "undo": ("u", "Backspace"),
    "restart": ("r", ""),
    "hint": ("h", "?"),
    "quit": ("q", "Ctrl-D"),
}
_SPARE = [
    name for name in "1234567890" + ascii_letters + punctuation if name.lower() not in "wasduzrhqn?"
]


def bindings(keys: Sequence[str]) -> dict[str, str]:
    """D, L, R and U are the arrows. Another letter is typed as itself, and a word as a digit."""
    found = {
        spelling: key
        for key, (arrow, letter) in _ARROWS.items()
        if key in keys
        for spelling in (arrow, letter, letter.upper())
    }
    return found | _own(keys)


def _own(keys: Sequence[str]) -> dict[str, str]:
    spare = (name for name in _SPARE if name not in keys)
    own = (key for key in keys if key not in _ARROWS)
    return {key if len(key) == 1 and "!" <= key <= "~" else next(spare): key for key in own}


def help_line(keys: Sequence[str]) -> str:
    own = _own(keys)
    parts = []
    if any(key in _ARROWS for key in keys):
        parts.append("arrows move" if own else "arrows or WASD move")
    if typed := [name for name, key in own.items() if name == key]:
        parts.append(f"keys {' '.join(typed)}")
    parts += [f"{name} {key}" for name, key in own.items() if name != key]
    for command, (letter, other) in _COMMANDS.items():
        free = [name for name in (letter.upper(), letter, other) if name and name not in own]
        if free:
            is_shifted = letter in own and free[0] == letter.upper()
            parts.append(f"{'Shift-' if is_shifted else ''}{free[0]} {command}")
    return "  ".join(parts)
