"""Lines of settings beside the rows, such as ``controls=same,same at_goal=stay m=start``."""

from typing import NamedTuple

from .._base.errors import ErrorsAt, PuzzleError, brief
from .legend import WORDS, Meanings, meanings_of
from .limits import whole_number

NAMES = ("controls", "at_goal", "finish", "solid", "order", "height")


class Settings(NamedTuple):
    """What one line says. The values are checked where they are used."""

    values: dict[str, str]
    meanings: Meanings


def _name_and_value(word: str) -> tuple[str, str]:
    """The two sides of ``name=value``. The name may itself be ``=``."""
    name, _, value = word[1:].partition("=")
    return word[:1] + name, value


def settings_in(text: str) -> dict[int, Settings]:
    """The lines of settings, by their numbers."""
    found = {}
    for number, line in enumerate(text.split("\n") if "=" in text else (), 1):
        if "=" in line and all(map(_is_setting, words := line.split())):
            pairs = dict(map(_name_and_value, words))
            values = {name: pairs.pop(name) for name in NAMES if name in pairs}
            with ErrorsAt(f"line {number}"):
                found[number] = Settings(values, meanings_of(pairs))
    return found


def stated_height(values: dict[str, tuple[int, str]]) -> int | None:
    """The height among the values of a level, each of which follows the number of its line."""
    if "height" not in values:
        return None
    number, value = values["height"]
    if height := whole_number(value):
        return height
    raise PuzzleError(f"line {number}: height must be a whole number from 1, not {brief(value)}")


def _is_setting(word: str) -> bool:
    name, value = _name_and_value(word)
    if len(name) == 1:
        return set(value.split("+")).issubset(WORDS)
    return name in NAMES and "=" in word
