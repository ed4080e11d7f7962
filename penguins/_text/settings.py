"""Lines of settings beside the rows, such as ``controls=same,same at_goal=stay m=start``.

A slip in a setting must never pass for a title. So a line that shows any sign of a setting has to
be settings throughout.
"""

import re
from typing import NamedTuple

from .._base.errors import ErrorsAt, PuzzleError, brief
from .._native.alphabet import AT_GOAL, CONTROLS, FINISH, KEYS
from .legend import WORDS, Meanings, meanings_of
from .limits import whole_number

TRUE, FALSE = ("true", "yes", "1"), ("false", "no", "0")
_KEY_ORDER = f"the letters {KEYS} once each"
_EXPECTED = {
    "controls": f"{', '.join(CONTROLS)} or {_KEY_ORDER}",
    "at_goal": " or ".join(AT_GOAL),
    "finish": " or ".join(FINISH),
    "solid": "true or false",
    "order": _KEY_ORDER,
    "height": "a whole number from 1",
}
_WORDS_OF = {"controls": (*CONTROLS,), "at_goal": AT_GOAL, "finish": FINISH, "solid": TRUE + FALSE}
_ONE_FOR_EACH_GRID = ("controls", "at_goal")

_FULL_WIDTH = {ord(sign) + 0xFEE0: sign for sign in "=:,"}  # As East Asian keyboards type them.

_NAME = r"(?:[\w-]{2,}+|\S)"
# A comma joins two values, unless another pair begins after it.
_VALUE = rf"[^\s,;=#+]*+(?:\s*+[,+]\s*+(?!{_NAME}\s*+=)[^\s,;=#+]++)*+"
_PAIR = rf"[\s,;]*?({_NAME})\s*+=\s*+({_VALUE})"
_END = r"[\s,;]*+(#(?!\s*+=).*)?"
# A value after a sign, wherever it stands in a line. The name may have been typed as "at goal",
# and both may be quoted or bracketed as in a program.
_SIGN = r"""(?<![\w-])((?:at )?[\w-]*+)['"*`]?\*?\s*+([=:])\s*+(?=(?:[\[(](?!.?\d))?['"]?(\w*))"""
# A line of only a name and words, as in "controls same". "Solid 1" is a title, as "Level 1" is.
_NAME_AND_WORDS = re.compile(r"(?i)\s*+(at.goal|controls|finish|solid|order)[\s:]++([a-z,\s]++)")


class Settings(NamedTuple):
    """What one line says. A name has one value, or one for each grid."""

    values: dict[str, list[str]]
    meanings: Meanings


def settings_in(lines: list[str]) -> dict[int, Settings]:
    """The lines of settings, by their numbers."""
    found = {}
    for number, line in enumerate(lines, 1):
        if shows_a_setting(line):
            with ErrorsAt(f"line {number}"):
                found[number] = _parsed(" ".join(line.translate(_FULL_WIDTH).split()))
    return found


def shows_a_setting(line: str) -> bool:
    if not line.isascii():
        line = line.translate(_FULL_WIDTH)
    if found := _NAME_AND_WORDS.fullmatch(line):
        name, words = _near_name(found[1].lower()), found[2].replace(",", " ").split()
        are_values = bool(words) and all(_value(name, word) for word in words)
        if are_values or _value(name, "".join(words)):
            return True
    if "=" not in line and ":" not in line:
        return False
    for word, sign, value in re.findall(_SIGN, " ".join(line.lower().split())):
        typed = word.removeprefix("at ").replace("-", "_")
        if sign == "=" and (typed in _EXPECTED or (len(typed) <= 1 and value in WORDS)):
            return True
        meant = _near_name(typed)
        # "Height: 20" is how people give a size in a title.
        if meant and (meant, sign) != ("height", ":") and _value(meant, value):
            return True
    return False


def _parsed(line: str) -> Settings:
    values, legend = {}, {}
    pair, at = re.compile(_PAIR), 0
    while not at or not re.compile(_END).fullmatch(line, at):
        found = pair.match(line, at)
        if not found:
            raise _no_setting(re.findall(r"(?i)at goal|\S+", line[at:].strip(" ,;"))[0])
        name, text = found[1], "".join(found[2].split())
        if len(name) == 1:
            legend[name] = text.lower()
        else:
            name = _known_name(name)
            values[name] = _values(name, text)
        at = found.end()
    return Settings(values, meanings_of(legend))


def _no_setting(word: str) -> PuzzleError:
    meant = _near_name(re.split(r"[=:]", word.lower())[0])
    advice = f"Write {meant}=VALUE" if meant else "A remark goes after the settings and a #"
    return PuzzleError(
        f"{brief(word)} is no setting, but the line looks like settings. {advice}, "
        "or reword the line if it is a title"
    )


def _known_name(typed: str) -> str:
    name = typed.lower().replace("-", "_")
    if name not in _EXPECTED:
        raise _no_setting(typed)
    return name


def _values(name: str, text: str) -> list[str]:
    words = text.split(",") if name in _ONE_FOR_EACH_GRID else [text]
    values = [_value(name, word) for word in words]
    if "" in values:
        raise PuzzleError(f"{name} must be {_EXPECTED[name]}, not {brief(words[values.index('')])}")
    return values


def _value(name: str, word: str) -> str:
    """The word in its proper letter case, or nothing if it is no value of that setting."""
    if name in ("controls", "order") and sorted(word.upper()) == sorted(KEYS):
        return word.upper()
    if name == "height" and whole_number(word):
        return word
    return word.lower() if word.lower() in _WORDS_OF.get(name, ()) else ""


def _near_name(typed: str) -> str:
    """The setting that a word could be a slip for, or nothing."""
    if typed == "goal":
        return "at_goal"
    return next((name for name in _EXPECTED if _is_within(2, typed, name)), "")


def _is_within(edits: int, one: str, other: str) -> bool:
    """Whether that many insertions, deletions or changes of a letter turn one into the other."""
    if abs(len(one) - len(other)) > edits:
        return False
    if not one or not other:
        return True
    if one[0] == other[0]:
        return _is_within(edits, one[1:], other[1:])
    rests = ((one[1:], other), (one, other[1:]), (one[1:], other[1:]))
    return any(_is_within(edits - 1, *rest) for rest in rests)
